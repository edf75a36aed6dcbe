//! Finds the ranks that the guards allow.

use super::Guards;
use crate::model::{Domain, FieldId};
use crate::number::{Interval, Number};
use crate::sieve::Sieve;
use crate::state::{State, Target};

/// How many values in a row a rule such as `prime(p + 2)` may rule out.
const LONGEST_GAP: usize = 2000;

impl Guards {
    /// The ranks that are left by solving each guard for the field. That is quicker than a search, and less exact.
    fn solved(&self, state: &mut State, field: FieldId, (low, high): (i64, i64)) -> Option<(i64, i64)> {
        if !matches!(self.schema.fields[field].domain, Domain::Whole(_) | Domain::Word { .. }) {
            return Some((low, high));
        }
        let target = Target::Next(field);
        let mut left = Interval::between(low, high);
        for &guard in &self.of_field[field] {
            left = left.meet(state.confine_by(&self.all[guard].comparison, target));
        }
        for (count, wanted) in self.wishes(state) {
            left = left.meet(state.confine(count, wanted, target));
        }
        // A double may have rounded either end inward.
        let slack = |end: Number| if let Number::Real(real) = end { (real.abs() * 1e-15) as i64 } else { 0 };
        let least = left.low.whole(f64::floor).saturating_sub(slack(left.low)).max(low);
        let greatest = left.high.whole(f64::ceil).saturating_add(slack(left.high)).min(high);
        (least <= greatest).then_some((least, greatest))
    }

    /// The first rank on the way from `from` to `to` that is not ruled out together with all before it.
    fn first_possible(&self, state: &mut State, field: FieldId, from: i64, to: i64, budget: u64) -> Option<i64> {
        let mut is_ruled_out = |end: i64| !self.allows(state, field, (from.min(end), from.max(end)), budget);
        if !is_ruled_out(from) {
            return Some(from);
        }
        let last_ruled_out = last_where(from, to, &mut is_ruled_out);
        (last_ruled_out != to).then(|| if to < from { last_ruled_out - 1 } else { last_ruled_out + 1 })
    }

    /// The range without the ends that are ruled out. It may still have gaps.
    pub fn narrowed(
        &self,
        state: &mut State,
        field: FieldId,
        (low, high): (i64, i64),
        budget: u64,
    ) -> Option<(i64, i64)> {
        let (low, high) = self.solved(state, field, (low, high))?;
        let least = self.first_possible(state, field, low, high, budget)?;
        Some((least, self.first_possible(state, field, high, least, budget)?))
    }

    /// The first allowed rank on the way from `from` to `to`.
    fn first_allowed(&self, state: &mut State, field: FieldId, mut from: i64, to: i64, budget: u64) -> Option<i64> {
        for _ in 0..LONGEST_GAP {
            from = self.sieves[field].map_or(Some(from), |sieve| sieve.first(from, to))?;
            match self.first_possible(state, field, from, to, budget)? {
                same if same == from => return Some(from),
                further => from = further,
            }
        }
        None
    }

    /// The nearest rank that the field's sieve lets through. Other rules may still refuse it.
    pub fn sifted(&self, field: FieldId, wanted: i64, (low, high): (i64, i64)) -> i64 {
        let nearest = |sieve: Sieve| sieve.first(wanted, low).or_else(|| sieve.first(wanted, high));
        self.sieves[field].and_then(nearest).unwrap_or(wanted)
    }

    /// The allowed rank that is nearest to `wanted`, preferring those below it.
    pub fn settle(&self, state: &mut State, field: FieldId, wanted: i64, budget: u64) -> Option<i64> {
        let (low, high) = state.ranks(field);
        if low >= high {
            return (low == high).then_some(low);
        }
        let wanted = wanted.clamp(low, high);
        if self.allows(state, field, (wanted, wanted), budget) {
            return Some(wanted);
        }
        let (low, high) = self.solved(state, field, (low, high))?;
        let wanted = wanted.clamp(low, high);
        self.first_allowed(state, field, wanted, low, budget)
            .or_else(|| self.first_allowed(state, field, wanted, high, budget))
    }
}

/// The furthest point from `from` toward `to` at which `holds` still does, given that it holds at `from`.
pub fn last_where(from: i64, to: i64, holds: &mut dyn FnMut(i64) -> bool) -> i64 {
    let next = from + (i128::from(to) - i128::from(from)).signum() as i64;
    if from == to || !holds(next) {
        return from;
    }
    if holds(to) {
        return to;
    }
    let mut good = next;
    let mut bad = to;
    while good.abs_diff(bad) > 1 {
        // The answer is often near, so the steps start short.
        let step = (good.abs_diff(bad) / 2).min(good.abs_diff(from).saturating_mul(7)) as i64;
        let middle = if bad < good { good - step } else { good + step };
        if holds(middle) { good = middle } else { bad = middle }
    }
    good
}
