//! What `earlier` comes to. Each turn is entered once, so a whole loop takes linear time.

use std::borrow::Cow;
use std::collections::HashMap;

use judge_value::Value;

use super::{ANY, Covered, State, text_of};
use crate::model::{Domain, ScopeId, Term};
use crate::number::{Interval, Number};
use crate::term::{Earlier, Turn};

/// A value that can be hashed.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Key<'a> {
    Bits(u64),
    Text(Cow<'a, str>),
}

impl<'a> Key<'a> {
    pub fn of(value: &'a Value) -> Self {
        Number::of(value).map_or_else(|| Self::Text(text_of(value)), Self::of_number)
    }

    /// The value of the domain's kind that it stands for.
    pub fn value(&self, domain: &Domain) -> Option<Value> {
        match (self, domain) {
            (_, Domain::Choice { values, .. }) => values.iter().find(|value| Key::of(value) == *self).cloned(),
            (Self::Bits(bits), Domain::Whole(_)) => Some(Value::Int(*bits as i64)),
            (Self::Bits(bits), Domain::Real { .. }) => Some(Value::Double(f64::from_bits(*bits))),
            (Self::Text(text), Domain::Word { .. }) => Some(Value::String(text.to_string())),
            _ => None,
        }
    }

    fn of_number(number: Number) -> Self {
        match number {
            Number::Whole(number) => Self::Bits(number as u64),
            Number::Real(number) => Self::Bits(number.to_bits()),
        }
    }
}

/// The turns on which a condition held, in order.
#[derive(Clone)]
pub struct Ledger {
    pub(super) covered: Covered,
    turns: Vec<usize>,
    /// The keys of each, if there are any.
    entries: Vec<Vec<Key<'static>>>,
    by_keys: HashMap<Vec<Key<'static>>, Vec<usize>>,
}

impl State<'_> {
    pub(super) fn earlier(&mut self, earlier: &Earlier) -> Interval {
        let now = self.current[earlier.over];
        let Some(turns) = self.instances(earlier.over).filter(|_| now != ANY) else {
            return Interval { low: Number::ZERO, ..self.count(earlier.over) };
        };
        let keys = self.keys(&earlier.keys);
        let are_new = self.supposes_new_keys;
        let ledger = self.ledger(earlier, turns.start, now);
        let before_now = |turns: &Vec<usize>| turns.partition_point(|&turn| turn < now);
        match keys {
            _ if earlier.keys.is_empty() => Interval::point(before_now(&ledger.turns)),
            Some(keys) => Interval::point(ledger.by_keys.get(&keys).map_or(0, before_now)),
            None if are_new => Interval::point(0i64),
            None => Interval::between(0i64, before_now(&ledger.turns)),
        }
    }

    /// The keys of the turns that it counts, up to the current one.
    pub fn entries(&mut self, earlier: &Earlier) -> &[Vec<Key<'static>>] {
        let now = self.current[earlier.over];
        let Some(turns) = self.instances(earlier.over).filter(|_| now != ANY) else { return &[] };
        &self.ledger(earlier, turns.start, now).entries
    }

    /// `None` if one of them is not known yet.
    fn keys(&mut self, keys: &[Term]) -> Option<Vec<Key<'static>>> {
        let key = |term: &Term| match self.schema.is_text(term) {
            true => self.word(term).map(|word| Key::Text(word.into())),
            false => Some(self.evaluate(term)).filter(|number| number.is_point()).map(|it| Key::of_number(it.low)),
        };
        keys.iter().map(key).collect()
    }

    /// With the turns from `start` up to `end` entered.
    fn ledger(&mut self, earlier: &Earlier, start: usize, end: usize) -> &Ledger {
        let over = earlier.over;
        let covered = Covered { over, parent: self.current[self.schema.scopes[over].parent], end: start };
        let kept = self.ledgers[earlier.slot.0].take().filter(|ledger| ledger.covered.parent == covered.parent);
        let mut ledger = kept.unwrap_or_else(|| {
            Ledger { covered, turns: Vec::new(), entries: Vec::new(), by_keys: HashMap::new() }.into()
        });
        for turn in ledger.covered.end..end {
            let mut kinds = earlier.turns.iter();
            let keys = kinds.find_map(|kind| self.in_instance(over, turn, |state| state.entry(kind, &kind.forms)));
            ledger.turns.extend(keys.as_ref().map(|_| turn));
            if let Some(keys) = keys.filter(|keys| !keys.is_empty()) {
                ledger.entries.push(keys.clone());
                ledger.by_keys.entry(keys).or_default().push(turn);
            }
            ledger.covered.end = turn + 1;
        }
        self.ledgers[earlier.slot.0].insert(ledger)
    }

    /// The keys of the current turn, if it takes these forms and meets the condition.
    fn entry(&mut self, kind: &Turn, forms: &[ScopeId]) -> Option<Vec<Key<'static>>> {
        match forms.split_first() {
            Some((&form, below)) => {
                self.in_instance(form, self.instances(form)?.next()?, |state| state.entry(kind, below))
            }
            None if self.evaluate(&kind.condition).low > Number::ZERO => self.keys(&kind.keys),
            None => None,
        }
    }
}
