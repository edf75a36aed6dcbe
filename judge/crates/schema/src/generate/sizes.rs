//! Chooses counts and lengths, and shares a limit among the values that it binds.

use super::numbers::Numbers;
use super::pattern::Ranks;
use super::recipe::{Recipe, Sizing, raised};
use crate::guards::{Guards, last_where};
use crate::model::FieldId;
use crate::number::Interval;
use crate::state::State;

pub struct Room<'a> {
    pub guards: &'a Guards,
    /// The most that the input's size may be.
    pub budget: u64,
}

impl Room<'_> {
    /// The greatest rank that the field could have, here and in every later instance, and the sizes beside it too.
    pub fn fair_share(&self, state: &mut State, field: FieldId, (low, high): Ranks) -> i64 {
        let scope = state.schema.fields[field].scope;
        let is_beside = |&other: &FieldId| self.guards.is_size[field] && state.schema.fields[other].scope == scope;
        let sharers: Vec<FieldId> = [field].into_iter().chain(self.sizes_after(field).filter(is_beside)).collect();
        last_where(low, high, &mut |rank| self.is_within_limits(state, field, rank, &sharers, rank))
    }

    /// What a size is in an input from `recipe`.
    pub fn size(&self, state: &mut State, numbers: &mut Numbers, field: FieldId, ranks: Ranks, recipe: &Recipe) -> i64 {
        let sizing = recipe.fields[field].sizing;
        let power = recipe.scale.lengths;
        let largest = self.largest(state, numbers, field, ranks, sizing);
        match sizing {
            Sizing::Exactly(_) => largest,
            Sizing::Half => raised(largest, power) / 2,
            // What a root leaves room for has been scaled with it, as the edges of a dense graph have.
            Sizing::Fair if recipe.fields.iter().any(|other| other.sizing == Sizing::Root) => {
                largest.min(raised(State::new(&self.guards.schema).ranks(field).1, power))
            }
            _ => raised(largest, power),
        }
    }

    /// At full scale.
    fn largest(
        &self,
        state: &mut State,
        numbers: &mut Numbers,
        field: FieldId,
        (low, high): Ranks,
        sizing: Sizing,
    ) -> i64 {
        let inner = counted_sizes(self.guards, field);
        let greatest = self.guards.settle(state, field, high, self.budget).unwrap_or(high);
        let fair = match inner.is_empty() {
            true => self.fair_share(state, field, (low, greatest)),
            false => last_where(low, greatest, &mut |rank| self.is_within_limits(state, field, rank, &inner, i64::MAX)),
        };
        match sizing {
            Sizing::Greatest => greatest,
            Sizing::NearlyFair => fair - numbers.rng.i64(0..=((fair - low) / 20).min(9)),
            Sizing::Yielding if fair < greatest && self.sizes_after(field).next().is_some() => low,
            Sizing::Any if inner.is_empty() => numbers.mixed((low, fair)),
            Sizing::Any => numbers.mixed((fair, greatest)),
            Sizing::Root => (greatest.max(0).saturating_mul(2).isqrt() + 1).min(greatest).max(low),
            Sizing::Exactly(size) => size.min(greatest).max(low),
            Sizing::Fair | Sizing::Half | Sizing::Yielding => fair,
        }
    }

    fn sizes_after(&self, field: FieldId) -> impl Iterator<Item = FieldId> {
        (field + 1..self.guards.is_size.len()).filter(|&other| self.guards.is_size[other])
    }

    /// With the field at `rank`, and the `others` ahead as near to `theirs` as they can be.
    fn is_within_limits(&self, state: &mut State, field: FieldId, rank: i64, others: &[FieldId], theirs: i64) -> bool {
        let point = |field: FieldId, rank| -> Interval { self.guards.schema.fields[field].domain.numbers(rank, rank) };
        state.trial = Some((field, point(field, rank)));
        for &other in others {
            let (low, high) = state.ranks(other);
            state.assumed[other] = Some(point(other, theirs.min(high).max(low)));
        }
        let is_within = self.guards.is_within_limits(state, field, rank, self.budget);
        state.trial = None;
        others.iter().for_each(|&other| state.assumed[other] = None);
        is_within
    }
}

/// The sizes inside the loops that the field counts, as n is inside the t tests.
pub fn counted_sizes(guards: &Guards, field: FieldId) -> Vec<FieldId> {
    let schema = &guards.schema;
    let is_counted = |&scope: &usize| schema.count_of(scope).is_some_and(|count| count.fields().contains(&field));
    let inside = (0..schema.scopes.len()).filter(is_counted).flat_map(|scope| schema.scopes[scope].fields.clone());
    inside.filter(|&inner| guards.is_size[inner]).collect()
}
