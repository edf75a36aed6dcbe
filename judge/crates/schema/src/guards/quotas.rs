//! Spreads what a rule counts over its loop.
//!
//! Looking ahead alone would put a needed element last, and spend an allowance first. So each turn draws lots, and may
//! come with a wish: that it counts, or that it does not.

use fastrand::Rng;

use super::Guards;
use crate::expression::Relation;
use crate::fold::Fold;
use crate::model::{Comparison, Schema, ScopeId, Term};
use crate::number::{Interval, Number};
use crate::state::{ANY, State, Wish};

/// A comparison such as `count(a == 0) <= 2`, with the count on the left.
pub struct Quota {
    pub count: Term,
    relation: Relation,
    amount: Term,
    /// If one of these holds, it need not.
    excuses: Vec<Term>,
    /// The innermost loop or word that it counts in.
    scope: ScopeId,
}

impl Quota {
    pub fn of(schema: &Schema, comparison: &Comparison) -> Option<Self> {
        let mut excuses = Vec::new();
        let mut condition = comparison.logic();
        while let Some(Term::Or(terms)) = condition {
            let (last, others) = terms.split_last()?;
            excuses.extend_from_slice(others);
            condition = Some(last);
        }
        let (left, relation, right) = match condition {
            Some(Term::Compare(left, relation, right)) => (&**left, *relation, &**right),
            Some(_) => return None,
            None => (&comparison.left.term, comparison.relation, &comparison.right.term),
        };
        let (count, relation, amount) =
            if left.is_count() { (left, relation, right) } else { (right, relation.mirrored(), left) };
        let repeats = |scope: &ScopeId| schema.count_of(*scope).is_some() || schema.scopes[*scope].word.is_some();
        let mut counted = count.all_nodes().into_iter().filter_map(|node| match node {
            Term::Total(total) if total.fold == Fold::Count => Some(total.over),
            _ => None,
        });
        let scope = counted.rfind(repeats)?;
        let is_inside = comparison.path.iter().all(|&outer| outer != scope && schema.encloses(outer, scope));
        (count.is_count() && is_inside).then(|| Self {
            count: count.clone(),
            relation,
            amount: amount.clone(),
            excuses,
            scope,
        })
    }

    /// What the count should still be able to reach after this turn. Every turn that is left has the same chance.
    fn wish(&self, state: &mut State, rng: &mut Rng) -> Option<Interval> {
        if self.excuses.iter().any(|excuse| state.evaluate(excuse).high > Number::ZERO) {
            return None;
        }
        let [count, amount] = [&self.count, &self.amount].map(|term| state.evaluate(term));
        let (least, most) = match self.relation {
            Relation::Less => (0.0, amount.high.real() - 1.0),
            Relation::AtMost => (0.0, amount.high.real()),
            Relation::Equal => (amount.low.real(), amount.high.real()),
            Relation::Unequal => return None,
            Relation::AtLeast => (amount.low.real(), f64::MAX),
            Relation::Greater => (amount.low.real() + 1.0, f64::MAX),
        };
        let lot = count.low.real() + rng.f64() * (count.high.real() - count.low.real());
        let wanted = if lot < least { Some(count.high) } else { (lot >= most).then_some(count.low) };
        wanted.map(Interval::point)
    }
}

impl Guards {
    /// At the start of an instance. Those for instances that are over lapse.
    pub fn make_wishes(&self, state: &mut State, scope: ScopeId, rng: &mut Rng) {
        let current = &state.current;
        state.wishes.retain(|wish| wish.scope != scope && current[wish.scope] != ANY);
        for (id, quota) in self.quotas.iter().enumerate().filter(|(_, quota)| quota.scope == scope) {
            let wish = quota.wish(state, rng).map(|wanted| Wish { quota: id, scope, wanted });
            state.wishes.extend(wish);
        }
    }

    /// Each count that has a wish, and what it should come to.
    pub(super) fn wishes(&self, state: &State) -> Vec<(&Term, Interval)> {
        let live = state.wishes.iter().filter(|wish| state.current[wish.scope] != ANY);
        live.map(|wish| (&self.quotas[wish.quota].count, wish.wanted)).collect()
    }

    pub(super) fn grants_wishes(&self, state: &mut State) -> bool {
        state.wishes.is_empty()
            || self.wishes(state).into_iter().all(|(count, wanted)| state.evaluate(count).overlaps(wanted))
    }
}

/// Tries again without the wishes, if they stand in the way.
pub fn wishes_aside<T>(state: &mut State, mut attempt: impl FnMut(&mut State) -> Option<T>) -> Option<T> {
    let found = attempt(state);
    if found.is_some() || state.wishes.is_empty() {
        return found;
    }
    state.wishes.clear();
    attempt(state)
}
