//! Walks the schema with the values of an edited input, and bends each as little as it takes to stay valid.

use std::collections::HashSet;
use std::ops::Range;

use judge_value::Value;

use super::brackets;
use super::guards::Guards;
use super::input::Input;
use super::model::{Domain, Field, FieldId, PropertyKind, ROOT, ScopeId};
use super::properties::first_number;
use super::squares;
use super::state::{ANY, State, text_of};
use super::violation::{Violation, fault};
use super::walk::{Source, walk};

/// An edit may make an input grow, but by no more than this many values.
const MOST_ADDED: usize = 10_000;

/// Where whatever has become shorter loses its part. By default, that is its end.
#[derive(Default)]
pub struct Cut {
    /// Of the dimension, before the cut.
    pub size: i64,
    pub positions: Range<i64>,
    /// Instances that go, wherever they are.
    pub dropped: HashSet<(ScopeId, usize)>,
}

impl Cut {
    /// Shortens `items` to `count`, or repeats the last one.
    fn fit<T: Clone>(&self, items: &mut Vec<T>, count: usize, filler: T) {
        let Some(excess) = items.len().checked_sub(count) else {
            return items.resize(count, items.last().cloned().unwrap_or(filler));
        };
        let length = items.len() as i64;
        let start = match self.positions.end - self.positions.start {
            0 => length,
            // A list of n-1 things lines up with the last n-1 positions.
            removed if removed == excess as i64 => self.positions.start - (self.size - length).max(0),
            _ => (i128::from(self.positions.start) * i128::from(length) / i128::from(self.size.max(1))) as i64,
        };
        let start = start.clamp(0, count as i64) as usize;
        items.drain(start..start + excess);
    }
}

pub fn replay(guards: &Guards, old: &Input, cut: &Cut) -> Option<Input> {
    let scopes = guards.schema.scopes.len();
    let mut replay = Replay {
        guards,
        old,
        cut,
        at: vec![0; scopes],
        kept: vec![Vec::new(); scopes],
        permutations: vec![Vec::new(); guards.schema.fields.len()],
        room: MOST_ADDED + 2 * old.extent(&guards.schema).size as usize,
    };
    walk(&guards.schema, &mut replay).ok()
}

struct Replay<'a> {
    guards: &'a Guards,
    old: &'a Input,
    cut: &'a Cut,
    /// The old instance that each scope is copying, and those that it still has to copy, last first.
    at: Vec<usize>,
    kept: Vec<Vec<usize>>,
    /// The values to come of each permutation, renumbered to close its gaps, last first.
    permutations: Vec<Vec<i64>>,
    /// How many more values it may make.
    room: usize,
}

impl Replay<'_> {
    fn old_instances(&self, scope: ScopeId) -> Range<usize> {
        self.old.instances(scope, self.at[self.guards.schema.scopes[scope].parent]).unwrap_or_default()
    }

    /// Whether the keys that a form would get still suit `earlier`. A removal whose addition was cut takes another form.
    fn has_keys(&self, state: &mut State, form: ScopeId) -> bool {
        let (open, keyed) = self.guards.open_keys(state, state.schema.scopes[form].fields.clone());
        let old = self.old_instances(form).next();
        let keys = open.iter().filter_map(|&key| Some((key, self.old.columns[key].get(old?)?.clone())));
        open.is_empty() || self.guards.refusing(state, &keyed, &keys.collect()).is_none()
    }

    fn spend(&mut self, values: usize) -> Result<(), Violation> {
        self.room = self.room.checked_sub(values).ok_or_else(invalid)?;
        Ok(())
    }

    fn close_gaps(&mut self, state: &mut State, scope: ScopeId) {
        let schema = state.schema;
        for (_, permutation) in schema.properties() {
            let field = permutation.fields[0];
            let Field { scope: own_scope, domain, .. } = &schema.fields[field];
            if permutation.kind != PropertyKind::Permutation || *own_scope != scope {
                continue;
            }
            let old_values = &self.old.columns[field];
            let old_rank = |&place: &usize| old_values.get(self.kept[scope][place]).map(|value| domain.rank(value));
            let mut places: Vec<usize> = (0..self.kept[scope].len()).collect();
            places.sort_by_key(old_rank);
            self.permutations[field] = vec![0; places.len()];
            for (number, place) in (first_number(state, permutation)..).zip(places) {
                self.permutations[field][place] = number;
            }
        }
    }
}

fn invalid() -> Violation {
    Violation::of_whole(String::new())
}

impl Source for Replay<'_> {
    fn end_instance(&mut self, state: &mut State, scope: ScopeId) {
        squares::mend(state, scope);
    }

    fn value(&mut self, state: &mut State, field: FieldId) -> Result<Value, Violation> {
        self.spend(1)?;
        let domain = &state.schema.fields[field].domain;
        let renumbered = self.permutations[field].pop().map(Value::Int);
        let old = renumbered.as_ref().or(self.old.columns[field].get(self.at[state.schema.fields[field].scope]));
        let wanted = old.map_or(0, |old| domain.rank(old));
        let rank = self.guards.settle(state, field, wanted, u64::MAX);
        match (domain, old) {
            (Domain::Word { .. }, _) => {
                let mut letters: Vec<char> = old.map(|old| text_of(old).chars().collect()).unwrap_or_default();
                let length = rank.map_or(letters.len(), |rank| rank as usize);
                self.spend(length.saturating_sub(letters.len()))?;
                self.cut.fit(&mut letters, length, domain.letters().first().copied().unwrap_or('a'));
                brackets::mend(state.schema, field, &mut letters);
                self.guards.respell(state, field, &mut letters, None);
                Ok(Value::String(letters.into_iter().collect()))
            }
            // A method's double may lie between two ranks.
            (_, Some(old)) if rank.is_none_or(|rank| rank == wanted) && fault(state, field, old).is_none() => {
                Ok(old.clone())
            }
            _ => rank.map(|rank| domain.value(rank)).ok_or_else(invalid),
        }
    }

    fn form(&mut self, state: &mut State, forms: &[ScopeId]) -> Result<ScopeId, Violation> {
        let old = forms.iter().filter(|&&form| !self.old_instances(form).is_empty());
        let is_possible = |&form: &ScopeId| {
            self.guards.allows_form(state, forms, form)
                && self.guards.in_form(state, forms, form, |state| self.has_keys(state, form))
        };
        old.chain(forms).copied().find(is_possible).ok_or_else(invalid)
    }

    fn begin_scope(&mut self, state: &mut State, scope: ScopeId) {
        if scope == ROOT {
            return;
        }
        let is_kept = |&instance: &usize| self.cut.dropped.is_empty() || !self.cut.dropped.contains(&(scope, instance));
        let mut kept: Vec<usize> = self.old_instances(scope).filter(is_kept).collect();
        let count = state.instances(scope).map_or(0, |range| range.len());
        self.cut.fit(&mut kept, count.min(self.room + 1), ANY);
        kept.reverse();
        self.kept[scope] = kept;
        self.close_gaps(state, scope);
    }

    fn begin_instance(&mut self, _state: &mut State, scope: ScopeId) {
        if scope != ROOT {
            self.at[scope] = self.kept[scope].pop().unwrap_or(ANY);
        }
    }
}
