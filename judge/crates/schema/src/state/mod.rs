//! An input that is being read or made, and what its terms come to.
//!
//! Whatever has not been reached yet counts as the interval of all that it may be. So one evaluation both checks a
//! finished input and tells whether an unfinished one can still be completed.

mod conditions;
mod confine;
mod history;
mod places;
mod totals;

use std::borrow::Cow;
use std::ops::Range;

use judge_value::Value;

pub use confine::Target;
pub use history::Key;
pub use places::Spelling;

use crate::fold::Fold;
use crate::input::Input;
use crate::model::{Domain, FieldId, Place, ROOT, Schema, ScopeId, Term};
use crate::number::{Interval, Number, Operator};
use history::Ledger;
use totals::Tally;

/// The instance of a scope that is not being passed through, or one that lies ahead.
pub const ANY: usize = usize::MAX;

pub struct State<'a> {
    pub schema: &'a Schema,
    pub input: Input,
    /// The current instance of each scope.
    pub current: Vec<usize>,
    /// How many instances of each scope have ended.
    pub finished: Vec<usize>,
    /// What the next value of a field, or a word's length, is supposed to be.
    pub trial: Option<(FieldId, Interval)>,
    /// The same for all the values of each field that lie ahead.
    pub assumed: Vec<Option<Interval>>,
    /// How many tokens and empty rows have been passed, and how many of them were empty rows.
    pub steps: usize,
    pub empty_rows: usize,
    /// The word whose letters are being chosen.
    pub spelling: Option<Spelling>,
    pub wishes: Vec<Wish>,
    /// How often a guard has been tried.
    pub tries: usize,
    /// Whether a key that is not known yet is taken for one that no earlier turn had.
    pub supposes_new_keys: bool,
    /// How many more positions quantifiers may go through. Past that, one counts as all that it may be.
    pub positions_left: u64,
    pub ran_out_of_positions: bool,
    /// How many they have gone through to check the rules.
    pub positions_checked: u64,
    /// Those of the quantifiers that are being gone through.
    variables: Vec<Interval>,
    /// Whether a field has had a word that is not ASCII, whose letters cannot be counted by its bytes.
    is_wide: Vec<bool>,
    /// These three are by slot.
    tallies: Vec<Option<Tally>>,
    ledgers: Vec<Option<Box<Ledger>>>,
    results: Vec<Option<(usize, Interval)>>,
}

/// What the count of a quota should come to, as far as the current instance of a scope can help it.
pub struct Wish {
    pub quota: usize,
    pub scope: ScopeId,
    pub wanted: Interval,
}

/// The instances of a loop, in one of its parent, that something has been worked out for.
#[derive(Clone, Copy)]
struct Covered {
    over: ScopeId,
    parent: usize,
    end: usize,
}

impl<'a> State<'a> {
    pub fn new(schema: &'a Schema) -> Self {
        let mut current = vec![ANY; schema.scopes.len()];
        current[ROOT] = 0;
        Self {
            schema,
            input: Input::empty(schema),
            current,
            finished: vec![0; schema.scopes.len()],
            trial: None,
            assumed: vec![None; schema.fields.len()],
            steps: 0,
            empty_rows: 0,
            spelling: None,
            wishes: Vec::new(),
            tries: 0,
            supposes_new_keys: false,
            positions_left: 0,
            ran_out_of_positions: false,
            positions_checked: 0,
            variables: Vec::new(),
            is_wide: Vec::from_iter(schema.fields.iter().map(|field| field.domain.letters().last() > Some(&'\x7f'))),
            tallies: vec![None; schema.slots],
            ledgers: vec![None; schema.slots],
            results: vec![None; schema.slots],
        }
    }

    pub fn push(&mut self, field: FieldId, value: Value) {
        self.is_wide[field] |= matches!(&value, Value::String(word) if !word.is_ascii());
        self.input.columns[field].push(value);
    }

    /// Call this after changing values.
    pub fn forget_all(&mut self) {
        self.tallies.fill(None);
        self.ledgers.fill(None);
        self.results.fill(None);
    }

    /// Call this after removing all but `kept` instances of a scope. What is known of the others saves a pass.
    pub fn forget(&mut self, scope: ScopeId, kept: usize) {
        let scopes = &self.schema.scopes;
        let is_stale = |covered: &Covered| {
            (covered.over == scope && covered.end > kept)
                || (scopes[covered.over].parent == scope && covered.parent >= kept)
        };
        self.tallies.iter_mut().for_each(|tally| _ = tally.take_if(|tally| is_stale(&tally.covered)));
        self.ledgers.iter_mut().for_each(|ledger| _ = ledger.take_if(|ledger| is_stale(&ledger.covered)));
        self.results.fill(None);
    }

    /// Those of `scope` in the current instance of its parent.
    pub fn instances(&self, scope: ScopeId) -> Option<Range<usize>> {
        let parent = self.current[self.schema.scopes[scope].parent];
        match self.schema.scopes[scope].word {
            Some(word) => self.length_of((word, parent)).map(|length| 0..length),
            None => self.input.instances(scope, parent),
        }
    }

    /// Runs `action` with this as the scope's current instance.
    pub fn in_instance<T>(&mut self, scope: ScopeId, instance: usize, action: impl FnOnce(&mut Self) -> T) -> T {
        let outside = std::mem::replace(&mut self.current[scope], instance);
        let result = action(self);
        self.current[scope] = outside;
        result
    }

    /// The cells of a field in the current instance of a scope around it.
    pub fn cells_within(&self, field: FieldId, outer: ScopeId) -> Range<usize> {
        self.input.cells_within(self.schema, field, outer, self.current[outer])
    }

    /// All that its bounds may allow.
    pub fn hull(&mut self, field: FieldId) -> Interval {
        let domain = &self.schema.fields[field].domain;
        let mut hull = match domain {
            Domain::Whole(_) => Interval::ALL_WHOLES,
            Domain::Real { .. } => Interval::ALL_REALS,
            Domain::Word { .. } => Interval::between(0i64, i64::MAX),
            Domain::Choice { values, .. } if domain.is_numeric() => domain.numbers(0, values.len() as i64 - 1),
            Domain::Choice { values, .. } => {
                Interval::between(0i64, values.iter().map(Value::length).max().unwrap_or(0))
            }
        };
        if let Some(bounds) = domain.bounds() {
            for bound in &bounds.low {
                hull.low = hull.low.max(self.evaluate(&bound.term).low);
            }
            for bound in &bounds.high {
                hull.high = hull.high.min(self.evaluate(&bound.term).high);
            }
        }
        if let Domain::Real { .. } = domain {
            // Whole ends would be taken for those of an integer.
            hull = hull.to_real();
        }
        hull
    }

    /// The least and the greatest rank in the field's hull.
    pub fn ranks(&mut self, field: FieldId) -> (i64, i64) {
        let domain = &self.schema.fields[field].domain;
        let hull = self.hull(field);
        match domain {
            Domain::Choice { values, .. } => (0, values.len() as i64 - 1),
            Domain::Whole(_) | Domain::Word { .. } => (hull.low.whole(f64::ceil), hull.high.whole(f64::floor)),
            Domain::Real { .. } => {
                let [low, high] = [hull.low, hull.high].map(|end| domain.rank(&Value::Double(end.real())));
                // Rounding may have put either end just outside.
                let nearest = domain.numbers(low, high);
                let low = if nearest.low < hull.low { low.saturating_add(1) } else { low };
                let high = if nearest.high > hull.high { high.saturating_sub(1) } else { high };
                (low, high)
            }
        }
    }

    /// The same, with the greatest raised to the least if there are none.
    pub fn nonempty_ranks(&mut self, field: FieldId) -> (i64, i64) {
        let (low, high) = self.ranks(field);
        (low, high.max(low))
    }

    /// The least that the term can be, rounded down. Once all that it names is known, that is its value.
    pub fn least(&mut self, term: &Term) -> i64 {
        self.evaluate(term).low.whole(f64::floor)
    }

    pub fn evaluate(&mut self, term: &Term) -> Interval {
        match term {
            Term::Constant(number) => Interval::point(*number),
            Term::Text(_) => Interval::ALL_REALS,
            Term::Value(place) => self.number(place),
            Term::Length(place) => self.length(place),
            Term::Occurs(place, wanted) => self.occurs(place, wanted),
            Term::Matches(place, matcher) => self.matches(place, matcher),
            Term::Letter(place, _, index) => self.letter(place, index),
            Term::Whichever(terms) => {
                let present = terms.iter().map(|term| self.evaluate(term)).filter(|value| !value.is_missing());
                present.reduce(Interval::union).unwrap_or(Interval::MISSING)
            }
            Term::Variable(variable) => self.variables.get(*variable).copied().unwrap_or(Interval::ALL_WHOLES),
            Term::Position(scope) => self.position(*scope),
            Term::Binary(left, operator, right) => match self.evaluate(left) {
                // What a condition rules out need not be there.
                no if *operator == Operator::Multiply && no.high == Number::ZERO && left.is_logic() => no,
                left => left.apply(*operator, self.evaluate(right)),
            },
            Term::Min(terms) => self.joined(Fold::Min, terms),
            Term::Max(terms) => self.joined(Fold::Max, terms),
            Term::Gcd(terms) => self.joined(Fold::Gcd, terms),
            Term::Abs(term) => self.evaluate(term).abs(),
            Term::Prime(term) => match self.evaluate(term) {
                known if known.is_point() || known.is_missing() => Interval::point(i64::from(known.low.is_prime())),
                _ => Interval::UNDECIDED,
            },
            Term::Compare(left, relation, right) => self.compare(left, *relation, right),
            Term::Not(term) => Interval::point(1i64).apply(Operator::Subtract, self.evaluate(term)),
            Term::And(terms) => self.connected(Fold::All, terms),
            Term::Or(terms) => self.connected(Fold::Any, terms),
            Term::Total(total) => self.total(total),
            Term::Quantified(quantified) => self.quantified(quantified),
            Term::Earlier(earlier) => self.earlier(earlier),
        }
    }

    fn joined(&mut self, fold: Fold, terms: &[Term]) -> Interval {
        let join = |a, b: Interval| if b.is_missing() { b } else { fold.join(a, b) };
        terms.iter().map(|term| self.evaluate(term)).reduce(join).unwrap_or(Interval::ALL_WHOLES)
    }

    /// How many instances a scope will have, once it is reached.
    pub fn count(&mut self, scope: ScopeId) -> Interval {
        let count = match (self.schema.count_of(scope), self.schema.scopes[scope].word) {
            (Some(count), _) => self.evaluate(count),
            (None, Some(word)) => self.length(&Place::of(word)),
            (None, None) => return Interval::between(0i64, 1i64),
        };
        Interval::between(count.low.whole(f64::floor).max(0), count.high.whole(f64::floor).max(0))
    }
}

pub fn text_of(value: &Value) -> Cow<'_, str> {
    match value {
        Value::String(text) => text.into(),
        Value::Char(character) => character.to_string().into(),
        other => other.to_string().into(),
    }
}

/// 0 for any other value.
pub fn integer_of(value: &Value) -> i64 {
    if let Value::Int(number) = value { *number } else { 0 }
}
