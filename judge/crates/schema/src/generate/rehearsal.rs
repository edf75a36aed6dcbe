//! Tries a planned array against the rules on its positions, before any of it is drawn.

use fastrand::Rng;

use super::pattern::{Pattern, Ranks};
use crate::guards::Guards;
use crate::model::FieldId;
use crate::state::State;

/// For each element, besides a pass through the array for a few that have only one place.
const SWAPS_TRIED: usize = 8;

/// The field's column, with values in it that are only supposed. They go when it does.
struct Rehearsal<'r, 's> {
    guards: &'r Guards,
    state: &'r mut State<'s>,
    field: FieldId,
    start: usize,
}

impl<'r, 's> Rehearsal<'r, 's> {
    fn new(guards: &'r Guards, state: &'r mut State<'s>, field: FieldId, ranks: impl Iterator<Item = i64>) -> Self {
        let column = &mut state.input.columns[field];
        let start = column.len();
        column.extend(ranks.map(|rank| guards.schema.fields[field].domain.value(rank)));
        Self { guards, state, field, start }
    }

    fn fits(&mut self, position: usize) -> bool {
        self.guards.allows_at(self.state, self.field, self.start + position)
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.state.input.columns[self.field].swap(self.start + a, self.start + b);
    }
}

impl Drop for Rehearsal<'_, '_> {
    fn drop(&mut self) {
        self.state.input.columns[self.field].truncate(self.start);
    }
}

/// Swaps the values that cannot stay where they are. Changing them could make two of them equal.
pub fn rearrange(guards: &Guards, state: &mut State, field: FieldId, rows: &mut [Vec<i64>], rng: &mut Rng) {
    let count = rows.len();
    let mut rehearsal = Rehearsal::new(guards, state, field, rows.iter().map(|row| row[0]));
    let mut tries = 0..SWAPS_TRIED * count + 200;
    for here in 0..count {
        if rehearsal.fits(here) {
            continue;
        }
        let first = rng.usize(..count);
        for (there, _) in (first..count).chain(0..first).zip(&mut tries) {
            rehearsal.swap(here, there);
            if rehearsal.fits(here) && (there > here || rehearsal.fits(there)) {
                rows.swap(here, there);
                break;
            }
            rehearsal.swap(here, there);
        }
    }
}

/// The order that the rules force on neighbours, and whether they must differ. Drawn one by one, such values would
/// run into the end of their range at once.
pub fn forced_order(
    guards: &Guards,
    state: &mut State,
    field: FieldId,
    (low, high): Ranks,
    count: usize,
) -> Option<(Pattern, bool)> {
    let here = Some(count / 2).filter(|&here| here > 0 && low < high)?;
    let middle = low.midpoint(high - 1);
    let mut can_follow = |earlier: i64, later: i64| {
        let mut rehearsal = Rehearsal::new(guards, state, field, std::iter::repeat_n(earlier, here).chain([later]));
        rehearsal.fits(here)
    };
    // A rule on one element alone would take or refuse a value whatever comes before it.
    let order = match [(low, middle), (middle + 1, middle), (high, middle + 1), (middle, middle + 1)]
        .map(|(a, b)| can_follow(a, b))
    {
        [true, false, false, _] => Pattern::Ascending,
        [false, _, true, false] => Pattern::Descending,
        _ => return None,
    };
    Some((order, !can_follow(middle, middle)))
}
