//! The guards that values use up, such as a bound on their sum.

use super::Guards;
use crate::expression::Relation;
use crate::fold::Fold;
use crate::model::{Comparison, FieldId, Term, Written};
use crate::state::State;

impl Guards {
    /// Whether no upper limit is passed if the field has this rank, and what lies ahead is as the state assumes.
    pub fn is_within_limits(&self, state: &mut State, field: FieldId, rank: i64, budget: u64) -> bool {
        let test = |state: &mut State| {
            let guards = self.of_field[field].iter().map(|&guard| &self.all[guard]).filter(|guard| guard.is_limit);
            let mut limits = guards.filter_map(|guard| sides(&guard.comparison));
            limits.all(|(used, most)| state.evaluate(&used.term).low <= state.evaluate(&most.term).high)
                && self.is_within_budget(state, field, budget)
        };
        !self.is_guarded(field) || self.with_trial(state, field, (rank, rank), test)
    }
}

/// Whether the comparison is like `n * m <= 10^6` or `sum(n) == k`.
pub fn is_limit(comparison: &Comparison) -> bool {
    let shrinks = |node: &Term| matches!(node, Term::Total(total) if matches!(total.fold, Fold::Min | Fold::Gcd));
    sides(comparison).is_some_and(|(used, most)| {
        let is_used_up = has_total(used) || matches!(most.term, Term::Constant(_));
        let is_amount = !used.text.is_empty() && !used.is_constant() && !used.term.is_logic();
        is_used_up && is_amount && !comparison.all_nodes().any(shrinks)
    })
}

fn has_total(side: &Written) -> bool {
    side.term.nodes().iter().any(|node| matches!(node, Term::Total(_)))
}

/// What is used up, and the most there is.
fn sides(comparison: &Comparison) -> Option<(&Written, &Written)> {
    Some(match comparison.relation {
        Relation::Equal if !has_total(&comparison.left) => (&comparison.right, &comparison.left),
        Relation::Less | Relation::AtMost | Relation::Equal => (&comparison.left, &comparison.right),
        Relation::AtLeast | Relation::Greater => (&comparison.right, &comparison.left),
        Relation::Unequal => return None,
    })
}
