//! What a term comes to over the instances of a loop, or the positions of a quantifier.

use std::ops::Range;

use super::{ANY, Covered, State};
use crate::fold::Fold;
use crate::model::{ScopeId, Term};
use crate::number::{Interval, Number, Operator};
use crate::term::{Known, Quantified, Total};

/// A total so far.
#[derive(Clone, Copy)]
pub struct Tally {
    pub(super) covered: Covered,
    result: Interval,
}

impl State<'_> {
    pub(super) fn total(&mut self, total: &Total) -> Interval {
        let (others, current) = self.total_apart(total);
        current.map_or(others, |current| total.fold.join(others, self.term_in(total, current)))
    }

    /// The total without the instance that is being made, and that instance.
    pub(super) fn total_apart(&mut self, total: &Total) -> (Interval, Option<usize>) {
        let fold = total.fold;
        let Some(mut range) = self.instances(total.over) else {
            let count = self.count(total.over);
            let count = if total.first_only { count.min(Interval::point(1i64)) } else { count };
            return (fold.repeat(self.term_in(total, ANY), count), None);
        };
        if total.first_only {
            range.end = range.end.min(range.start + 1);
        }
        let current = self.finished_in(total.over).clamp(range.start, range.end);
        let is_too_early = current < range.end && total.known != Known::WithInstance;
        let is_constant = matches!(total.term, Term::Constant(_));
        if is_too_early
            || is_constant
            || (total.known == Known::ByPosition && !self.spend_positions(range.len() as u64))
        {
            return (fold.repeat(self.term_in(total, ANY), Interval::point(range.len())), None);
        }
        let finished = self.total_of_finished(total, range.start..current);
        match range.end - current {
            0 => (finished, None),
            1 => (finished, Some(current)),
            left => {
                let ahead = fold.repeat(self.term_in(total, ANY), Interval::point(left - 1));
                (fold.join(finished, ahead), Some(current))
            }
        }
    }

    fn finished_in(&self, scope: ScopeId) -> usize {
        let Some(word) = self.schema.scopes[scope].word else { return self.finished[scope] };
        let cell = (word, self.current[self.schema.scopes[scope].parent]);
        self.spelling_of(cell).map_or(usize::MAX, |spelling| spelling.done)
    }

    /// Goes on from the last call, which keeps a running total linear.
    fn total_of_finished(&mut self, total: &Total, range: Range<usize>) -> Interval {
        let parent = self.current[self.schema.scopes[total.over].parent];
        let is_kept = total.known <= Known::WithLoop;
        let earlier = self.tallies[total.slot.0].filter(|earlier| is_kept && earlier.covered.parent == parent);
        let (start, mut result) = earlier.map_or((range.start, total.fold.empty()), |it| (it.covered.end, it.result));
        // What is kept must not rest on a trial.
        let trial = self.trial.take_if(|_| is_kept);
        for instance in start..range.end {
            result = total.fold.join(result, self.term_in(total, instance));
        }
        self.trial = self.trial.or(trial);
        let covered = Covered { over: total.over, parent, end: range.end };
        self.tallies[total.slot.0] = Some(Tally { covered, result });
        result
    }

    pub(super) fn term_in(&mut self, total: &Total, instance: usize) -> Interval {
        self.in_instance(total.over, instance, |state| state.evaluate(&total.term))
    }

    pub(super) fn quantified(&mut self, quantified: &Quantified) -> Interval {
        let Some((slot, scope)) = quantified.kept else { return self.over_positions(quantified) };
        let instance = self.current[scope];
        let known = self.results[slot.0].filter(|(known_in, _)| *known_in == instance);
        let result = known.map_or_else(|| self.over_positions(quantified), |(_, result)| result);
        self.results[slot.0] = (result.is_point() && self.trial.is_none()).then_some((instance, result));
        result
    }

    fn over_positions(&mut self, quantified: &Quantified) -> Interval {
        let fold = quantified.fold;
        let [first, last] = [&quantified.first, &quantified.last].map(|end| self.evaluate(end));
        let count = last.apply(Operator::Subtract, first).apply(Operator::Add, Interval::point(1i64));
        let count = Interval::between(count.low.whole(f64::floor).max(0), count.high.whole(f64::floor).max(0));
        if !(first.is_point() && last.is_point() && self.spend_positions(count.high.whole(f64::floor) as u64)) {
            let each = self.at_position(quantified, Interval::between(first.low, last.high), Self::evaluate);
            return fold.repeat(each, count);
        }
        let mut result = fold.empty();
        for position in first.low.whole(f64::ceil)..=last.low.whole(f64::floor) {
            result = fold.join(result, self.at_position(quantified, Interval::point(position), Self::evaluate));
            if is_decided(fold, result) {
                break;
            }
        }
        result
    }

    /// Says whether there were as many left.
    fn spend_positions(&mut self, needed: u64) -> bool {
        let left = self.positions_left.checked_sub(needed);
        self.ran_out_of_positions |= left.is_none();
        self.positions_left = left.unwrap_or(0);
        left.is_some()
    }

    /// Runs `action` on the body, with the variable at this position.
    pub fn at_position<T>(
        &mut self,
        quantified: &Quantified,
        position: Interval,
        action: impl FnOnce(&mut Self, &Term) -> T,
    ) -> T {
        self.variables.resize(self.variables.len().max(quantified.variable + 1), Interval::ALL_WHOLES);
        let outside = std::mem::replace(&mut self.variables[quantified.variable], position);
        let result = action(self, &quantified.body);
        self.variables[quantified.variable] = outside;
        result
    }

    /// Of `and` and `or`.
    pub(super) fn connected(&mut self, fold: Fold, conditions: &[Term]) -> Interval {
        let mut result = fold.empty();
        for condition in conditions {
            result = fold.join(result, self.evaluate(condition));
            if is_decided(fold, result) {
                break;
            }
        }
        result
    }
}

fn is_decided(fold: Fold, result: Interval) -> bool {
    (fold == Fold::All && result.high == Number::ZERO) || (fold == Fold::Any && result.low > Number::ZERO)
}
