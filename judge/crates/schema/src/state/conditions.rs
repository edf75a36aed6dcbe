//! Whether a comparison holds, or still can.

use super::{ANY, State, text_of};
use crate::expression::Relation;
use crate::model::{Comparison, Domain, Place, ScopeId, Term};
use crate::number::{Interval, Number};

/// How many positions a quantifier may go through to look ahead, which happens for every value.
const POSITIONS_AHEAD: u64 = 5000;

/// What a word can still be.
enum Words {
    Missing,
    Any,
    /// In the order of a dictionary.
    Between(String, String),
}

impl State<'_> {
    /// Whether the comparison holds, or still can, in every instance.
    pub fn can_meet(&mut self, comparison: &Comparison) -> bool {
        self.tries += 1;
        self.positions_left = POSITIONS_AHEAD;
        self.allows(comparison, &mut |_| ())
    }

    /// The same, and `on_breach` sees the first instance in which it cannot.
    pub fn allows(&mut self, comparison: &Comparison, on_breach: &mut dyn FnMut(&mut Self)) -> bool {
        self.allows_below(&comparison.path, comparison, on_breach)
    }

    fn allows_below(
        &mut self,
        path: &[ScopeId],
        comparison: &Comparison,
        on_breach: &mut dyn FnMut(&mut Self),
    ) -> bool {
        let Some((&scope, below)) = path.split_first() else {
            let holds = self.compare(&comparison.left.term, comparison.relation, &comparison.right.term);
            let is_possible = holds.high > Number::ZERO;
            if !is_possible {
                on_breach(self);
            }
            return is_possible;
        };
        if self.current[scope] != ANY {
            return self.allows_below(below, comparison, on_breach);
        }
        let Some(mut instances) = self.instances(scope) else {
            return self.count(scope).low == Number::ZERO || self.allows_below(below, comparison, on_breach);
        };
        instances
            .all(|instance| self.in_instance(scope, instance, |state| state.allows_below(below, comparison, on_breach)))
    }

    pub(super) fn compare(&mut self, left: &Term, relation: Relation, right: &Term) -> Interval {
        if !(self.schema.is_text(left) || self.schema.is_text(right)) {
            let [left, right] = [self.evaluate(left), self.evaluate(right)];
            return truth([&left.low, &left.high], relation, [&right.low, &right.high]);
        }
        match (self.words(left), self.words(right)) {
            (Words::Missing, _) | (_, Words::Missing) => Interval::point(0i64),
            (Words::Between(a, b), Words::Between(c, d)) => truth([&a, &b], relation, [&c, &d]),
            _ => Interval::UNDECIDED,
        }
    }

    /// `None` for a number, or a word that is not known yet.
    pub fn word(&mut self, term: &Term) -> Option<String> {
        match self.words(term) {
            Words::Between(first, last) if first == last => Some(first),
            _ => None,
        }
    }

    /// Whether it is an element that is not there.
    pub fn is_missing(&mut self, term: &Term) -> bool {
        if self.schema.is_text(term) {
            matches!(self.words(term), Words::Missing)
        } else {
            self.evaluate(term).is_missing()
        }
    }

    fn words(&mut self, term: &Term) -> Words {
        match term {
            Term::Text(text) => Words::Between(text.clone(), text.clone()),
            Term::Value(place) if self.schema.is_text(term) => self.words_at(place),
            Term::Letter(..) => {
                let codes = self.evaluate(term);
                let spelled = |code: Number| char::from_u32(code.whole(f64::floor) as u32).into_iter().collect();
                if codes.is_missing() {
                    Words::Missing
                } else {
                    Words::Between(spelled(codes.low), spelled(codes.high))
                }
            }
            Term::Whichever(terms) => terms.iter().map(|term| self.words(term)).fold(Words::Missing, either),
            _ => Words::Any,
        }
    }

    fn words_at(&mut self, place: &Place) -> Words {
        let Some(instance) = self.instance_of(place) else { return Words::Missing };
        let domain = &self.schema.fields[place.field].domain;
        let [first, last] = match (self.input.columns[place.field].get(instance), domain) {
            (Some(known), _) => [known; 2],
            (None, Domain::Choice { values, .. }) => {
                let ranks = self.on_trial((place.field, instance)).unwrap_or(Interval::between(0i64, values.len() - 1));
                [ranks.low, ranks.high].map(|rank| &values[(rank.whole(f64::floor) as usize).min(values.len() - 1)])
            }
            (None, _) => return Words::Any,
        };
        Words::Between(text_of(first).into(), text_of(last).into())
    }
}

fn either(one: Words, other: Words) -> Words {
    match (one, other) {
        (Words::Missing, words) | (words, Words::Missing) => words,
        (Words::Between(a, b), Words::Between(c, d)) => Words::Between(a.min(c), b.max(d)),
        _ => Words::Any,
    }
}

/// Each side is the least and the greatest that it can be.
fn truth<T: PartialOrd>(left: [&T; 2], relation: Relation, right: [&T; 2]) -> Interval {
    let ([left_low, left_high], [right_low, right_high]) = (left, right);
    let is_possible = |relation| match relation {
        Relation::Less => left_low < right_high,
        Relation::AtMost => left_low <= right_high,
        Relation::Equal => left_low <= right_high && left_high >= right_low,
        Relation::Unequal => left_low < right_high || left_high > right_low,
        Relation::AtLeast => left_high >= right_low,
        Relation::Greater => left_high > right_low,
    };
    let can_hold = is_possible(relation);
    Interval::between(i64::from(can_hold && !is_possible(relation.opposite())), i64::from(can_hold))
}
