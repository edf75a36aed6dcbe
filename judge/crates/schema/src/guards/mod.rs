//! Looks ahead: which values of a field leave room for the rest of the input.
//!
//! Every rule, and what every range and property implies, becomes a comparison. It guards each field that it
//! depends on, and is tried on intervals for what has not been chosen yet.

mod anchors;
mod guesses;
mod implied;
mod indices;
mod letters;
mod limits;
mod placing;
mod quotas;
mod recall;
mod running;
mod search;

pub use quotas::wishes_aside;
pub use recall::{Keys, Recall};
pub use search::last_where;

use crate::measures::{influences, size_of, sizes};
use crate::model::{Comparison, Condition, FieldId, ROOT, Schema, ScopeId, Term};
use crate::number::Number;
use crate::sentinels;
use crate::sieve::Sieve;
use crate::state::State;
use crate::term::Earlier;
use implied::{ALL_FIELDS, Implied};
use quotas::Quota;

struct Guard {
    comparison: Comparison,
    text: String,
    /// Whether it tells one instance of a loop from another, and so says nothing of a value on its own.
    is_by_position: bool,
    is_limit: bool,
    /// Those in it that have keys.
    earlier: Vec<Earlier>,
}

pub struct Guards {
    /// With the totals that the guards add.
    pub schema: Schema,
    /// Whether a field sets a count or a length. A word of no fixed length does.
    pub is_size: Vec<bool>,
    all: Vec<Guard>,
    /// By field: those that bear on its rank, on its letters, and on it as a key of `earlier`.
    of_field: Vec<Vec<usize>>,
    of_letters: Vec<Vec<usize>>,
    of_key: Vec<Vec<usize>>,
    /// By field: those that can be tried on any one of its elements.
    of_element: Vec<Vec<usize>>,
    /// By scope: those that bear on choosing it as the form.
    of_form: Vec<Vec<usize>>,
    quotas: Vec<Quota>,
    sieves: Vec<Option<Sieve>>,
    /// What [`Extent::size`](crate::Extent) will be, and whether each field affects that.
    size: Term,
    pub affects_size: Vec<bool>,
}

impl Guards {
    pub fn new(schema: &Schema) -> Self {
        let mut schema = schema.clone();
        schema.rules.extend(sentinels::rules(&schema));
        let size = size_of(&mut schema, ROOT);
        let influences = influences(&schema, [&size]);
        let by_field = vec![Vec::new(); schema.fields.len()];
        let mut guards = Self {
            is_size: sizes(&schema),
            all: Vec::new(),
            of_field: by_field.clone(),
            of_letters: by_field.clone(),
            of_key: by_field.clone(),
            of_element: by_field,
            of_form: vec![Vec::new(); schema.scopes.len()],
            quotas: Vec::new(),
            sieves: (0..schema.fields.len()).map(|field| Sieve::of_field(&schema, field)).collect(),
            affects_size: (0..schema.fields.len()).map(|field| influences.contains(&field)).collect(),
            size,
            schema,
        };
        let implied = implied::of_ranges_and_properties(&mut guards.schema);
        for Implied { comparison, text, end } in implied.into_iter().chain(implied::of_work(&mut guards.schema)) {
            guards.add(comparison, false, &text, end);
        }
        for rule in guards.schema.rules.clone() {
            let Condition::Comparison(comparison) = &rule.condition else { continue };
            for comparison in [comparison.clone()].into_iter().chain(anchors::witness(&mut guards.schema, comparison)) {
                for (restated, is_anchored) in anchors::restated(&mut guards.schema, &comparison) {
                    guards.add(restated, is_anchored, &rule.text, ALL_FIELDS);
                }
            }
        }
        guards
    }

    fn meet(&self, state: &mut State, guards: &[usize]) -> bool {
        guards.iter().all(|&guard| state.can_meet(&self.all[guard].comparison))
    }

    /// Names the first rule that no input can meet, even on its own.
    pub fn contradiction(&self) -> Option<String> {
        let state = &mut State::new(&self.schema);
        let impossible = self.all.iter().find(|guard| !state.can_meet(&guard.comparison))?;
        Some(format!("no input can meet {}", impossible.text))
    }

    /// The rules that keep the field from either end of its range.
    pub fn binding_rules(&self, state: &mut State, field: FieldId) -> Vec<&str> {
        let (low, high) = state.ranks(field);
        let mut binding = Vec::new();
        for guard in self.of_field[field].iter().chain(&self.of_key[field]).map(|&guard| &self.all[guard]) {
            let is_allowed =
                |rank| self.with_trial(state, field, (rank, rank), |state| state.can_meet(&guard.comparison));
            if ![low, high].into_iter().all(is_allowed) && !binding.contains(&guard.text.as_str()) {
                binding.push(guard.text.as_str());
            }
        }
        binding
    }

    pub fn least_size(&self) -> u64 {
        State::new(&self.schema).evaluate(&self.size).low.whole(f64::ceil).max(0) as u64
    }

    /// Runs `action` as if one of the `forms` had been chosen.
    pub fn in_form<T>(
        &self,
        state: &mut State,
        forms: &[ScopeId],
        form: ScopeId,
        action: impl FnOnce(&mut State) -> T,
    ) -> T {
        forms
            .iter()
            .for_each(|&other| state.input.ends[other].push(state.finished[other] + usize::from(other == form)));
        let result = state.in_instance(form, state.finished[form], action);
        forms.iter().for_each(|&other| _ = state.input.ends[other].pop());
        result
    }

    /// Whether a form, once chosen, can be completed.
    pub fn allows_form(&self, state: &mut State, forms: &[ScopeId], form: ScopeId) -> bool {
        self.in_form(state, forms, form, |state| self.meet(state, &self.of_form[form]) && self.grants_wishes(state))
    }

    pub fn has_rules_on_positions(&self, field: FieldId) -> bool {
        !self.of_element[field].is_empty()
    }

    /// Whether the value that the field has in this instance keeps those rules.
    pub fn allows_at(&self, state: &mut State, field: FieldId, instance: usize) -> bool {
        state.in_instance(self.schema.fields[field].scope, instance, |state| self.meet(state, &self.of_element[field]))
    }

    fn with_trial(
        &self,
        state: &mut State,
        field: FieldId,
        (low, high): (i64, i64),
        test: impl FnOnce(&mut State) -> bool,
    ) -> bool {
        state.trial = Some((field, self.schema.fields[field].domain.numbers(low, high)));
        let passes = test(state);
        state.trial = None;
        passes
    }

    fn is_within_budget(&self, state: &mut State, field: FieldId, budget: u64) -> bool {
        !self.affects_size[field]
            || budget == u64::MAX
            || state.evaluate(&self.size).low <= Number::Whole(budget.into())
    }

    pub fn is_guarded(&self, field: FieldId) -> bool {
        self.affects_size[field] || !self.of_field[field].is_empty()
    }

    /// Whether the field's next value may have a rank in this range, in an input whose size is at most `budget`.
    pub fn allows(&self, state: &mut State, field: FieldId, ranks: (i64, i64), budget: u64) -> bool {
        let test = |state: &mut State| {
            self.meet(state, &self.of_field[field])
                && self.grants_wishes(state)
                && self.is_within_budget(state, field, budget)
        };
        !self.is_guarded(field) || self.with_trial(state, field, ranks, test)
    }

    /// Whether these ranks may be a row of these fields, wherever it comes. The loop must be at its next instance.
    pub fn allows_row(&self, state: &mut State, fields: &[FieldId], ranks: &[i64]) -> bool {
        let scope = self.schema.fields[fields[0]].scope;
        let outside = std::mem::replace(&mut state.current[scope], state.finished[scope]);
        let mut cells: Vec<(FieldId, i64)> = fields.iter().copied().zip(ranks.iter().copied()).collect();
        cells.retain(|&(field, _)| self.schema.fields[field].scope == scope);
        cells.sort_unstable();
        let mut placed = 0;
        for &(field, rank) in &cells {
            let (low, high) = state.ranks(field);
            let mut guards =
                self.of_field[field].iter().map(|&guard| &self.all[guard]).filter(|guard| !guard.is_by_position);
            let meets_guards = |state: &mut State| guards.all(|guard| state.can_meet(&guard.comparison));
            if !((low..=high).contains(&rank) && self.with_trial(state, field, (rank, rank), meets_guards)) {
                break;
            }
            state.input.columns[field].push(self.schema.fields[field].domain.value(rank));
            placed += 1;
        }
        for &(field, _) in &cells[..placed] {
            state.input.columns[field].pop();
        }
        state.current[scope] = outside;
        placed == cells.len()
    }
}
