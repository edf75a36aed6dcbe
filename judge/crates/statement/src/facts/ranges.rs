//! Chooses which rules are the bounds of a value.

use super::printing::printed;
use crate::formula::{Formula, apply};
use crate::inputs::{Inputs, Kind};

/// How many comparisons a bound may pass through.
const LONGEST_CHAIN: usize = 6;

pub struct Ranges<'a> {
    pub inputs: &'a Inputs,
    /// Each rule, with its index among the facts.
    pub rules: &'a [(usize, &'a Formula)],
    /// Whether the subject's range may have this bound, in this relation.
    pub may_bound: &'a dyn Fn(&str, &Formula) -> bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Low,
    High,
}

impl Side {
    /// The function that gives the tightest of several bounds, and the one that gives the loosest.
    fn extremes(self) -> [&'static str; 2] {
        if self == Self::Low { ["max", "min"] } else { ["min", "max"] }
    }
}

impl Ranges<'_> {
    /// The range as it is written, and the indices of the rules that it says in full.
    pub fn of(&self, subject: &Formula) -> (String, Vec<usize>) {
        let mut said = Vec::new();
        let [low, high] = [Side::Low, Side::High].map(|side| {
            let mut ends = Vec::new();
            for (index, rule) in self.rules {
                if let Some(end) = self.end(rule, subject, side, true) {
                    ends.extend(
                        end.split(side.extremes()[0])
                            .iter()
                            .filter(|end| !self.is_inherited(subject, side, end))
                            .cloned(),
                    );
                    said.push(*index);
                }
            }
            let stated = combined(side.extremes()[0], ends);
            let end = stated
                .or_else(|| {
                    self.along_chain(subject, side, LONGEST_CHAIN).filter(|end| !end.descendants().contains(&subject))
                })
                .or_else(|| self.loosest(subject, side));
            end.map_or(String::new(), |end| printed(self.inputs, &end))
        });
        (if low == high && !low.is_empty() { low } else { format!("{low}..{high}") }, said)
    }

    /// Whether the subject equals something that has this constant bound, or a tighter one.
    fn is_inherited(&self, subject: &Formula, side: Side, end: &Formula) -> bool {
        let equals = self.rules.iter().filter_map(|(_, rule)| {
            rule.about(subject).filter(|(relation, other)| *relation == "==" && (self.may_bound)("==", other))
        });
        let mut their_ends = equals
            .flat_map(|(_, other)| self.rules.iter().filter_map(move |(_, rule)| self.end(rule, other, side, false)));
        end.is_constant()
            && their_ends.any(|theirs| combined(side.extremes()[0], vec![theirs.clone(), end.clone()]) == Some(theirs))
    }

    /// What a comparison makes the subject's end on this side. Only among integers is `<n` the same as `≤n-1`.
    fn end(&self, rule: &Formula, subject: &Formula, side: Side, must_be_known: bool) -> Option<Formula> {
        let (relation, bound) = rule.about(subject).filter(|(_, bound)| !bound.descendants().contains(&subject))?;
        let is_whole = [subject, bound].iter().all(|term| self.inputs.kind(term) == Kind::Integer);
        let offset = match (relation, side) {
            ("==", _) | (">=", Side::Low) | ("<=", Side::High) => 0,
            (">", Side::Low) if is_whole => 1,
            ("<", Side::High) if is_whole => -1,
            _ => return None,
        };
        let shifted = bound.split(side.extremes()[0]).iter().map(|part| part.plus(offset));
        combined(side.extremes()[0], shifted.collect()).filter(|_| !must_be_known || (self.may_bound)(relation, bound))
    }

    /// In `l≤r≤n`, `l` is at most `n`. The schema would derive that, but a reader should see it.
    fn along_chain(&self, subject: &Formula, side: Side, steps: usize) -> Option<Formula> {
        let relation = if side == Side::Low { ">=" } else { "<=" };
        let ends = Vec::from_iter(self.rules.iter().filter_map(|(_, rule)| self.end(rule, subject, side, false)));
        // A method draws its arguments in any order, so only a number is sure to be known.
        let known = ends
            .iter()
            .find(|end| (self.may_bound)(relation, end) && (end.is_constant() || !self.inputs.is_method))
            .cloned();
        known.or_else(|| {
            ends.iter().find_map(|end| {
                let (next, offset) = end.shift();
                Some(self.along_chain(next?, side, steps.checked_sub(1)?)?.plus(offset))
            })
        })
    }

    /// Where only cases are bounded, as in `a=-1 or 1≤a≤n`, the range is what they span together.
    fn loosest(&self, subject: &Formula, side: Side) -> Option<Formula> {
        let general = |part: &Formula| {
            part.as_cell().map(|(own, indices)| Formula::Cell(own, vec![Formula::Each; indices.len()]))
        };
        let cases =
            Vec::from_iter(self.rules.iter().flat_map(|(_, rule)| cases(rule)).map(|case| case.replaced(&general)));
        let ends = Vec::from_iter(
            cases.iter().filter_map(|case| Some((case.operator(), self.end(case, subject, side, true)?))),
        );
        if ends.iter().all(|(relation, _)| *relation == "==") {
            return None;
        }
        let has_variable = ends.iter().any(|(_, end)| !end.is_constant());
        let is_surpassed =
            |end: &Formula| has_variable && side == Side::High && end.as_whole().is_some_and(|end| end <= 0);
        combined(side.extremes()[1], ends.into_iter().map(|(_, end)| end).filter(|end| !is_surpassed(end)).collect())
    }
}

/// The comparisons that a rule makes under some condition.
fn cases(rule: &Formula) -> Vec<&Formula> {
    fn inner(claim: &Formula) -> Vec<&Formula> {
        Some(cases(claim)).filter(|cases| !cases.is_empty()).unwrap_or_else(|| vec![claim])
    }
    match rule.parts() {
        ("or" | "and", parts) => parts.iter().flat_map(inner).collect(),
        ("implies" | "all", [_, consequence]) => inner(consequence),
        _ if !rule.is_bare() => vec![rule],
        _ => Vec::new(),
    }
}

/// The `min` or `max` of the ends, without those that another surely beats.
fn combined(extreme: &'static str, ends: Vec<Formula>) -> Option<Formula> {
    let beats = |ours: &Formula, theirs: &Formula| {
        let difference = match (ours, theirs) {
            (Formula::Number(ours), Formula::Number(theirs)) => ours.partial_cmp(theirs),
            _ => ours.minus(theirs).map(|difference| difference.cmp(&0)),
        };
        difference.is_some_and(|order| if extreme == "min" { order.is_le() } else { order.is_ge() })
    };
    let mut kept: Vec<Formula> = Vec::new();
    for end in ends {
        if !kept.iter().any(|other| beats(other, &end)) {
            kept.retain(|other| !beats(&end, other));
            kept.push(end);
        }
    }
    if kept.len() > 1 { Some(apply(extreme, kept)) } else { kept.pop() }
}
