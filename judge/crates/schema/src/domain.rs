//! The values that a field may have.

use judge_value::Value;

use super::alphabet::Alphabet;
use super::number::{Interval, Number};
use super::term::Term;

#[derive(Clone, Debug, PartialEq)]
pub enum Domain {
    Whole(Bounds),
    /// Values are made with `decimals`; a method's may have more.
    Real {
        bounds: Bounds,
        decimals: i32,
    },
    /// In ascending order, with the words that say which they are.
    Choice {
        values: Vec<Value>,
        written: String,
    },
    Word {
        length: Bounds,
        alphabet: Option<Alphabet>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bounds {
    pub low: Vec<Written>,
    pub high: Vec<Written>,
    /// Whether the lower end was left out, and the upper one. Such an end has only the bound of a method's type, if any.
    pub is_open: [bool; 2],
}

/// A term, and how messages spell it.
#[derive(Clone, Debug, PartialEq)]
pub struct Written {
    pub term: Term,
    pub text: String,
}

impl Domain {
    /// On its value, or on a word's length.
    pub fn bounds(&self) -> Option<&Bounds> {
        match self {
            Self::Whole(bounds) | Self::Real { bounds, .. } | Self::Word { length: bounds, .. } => Some(bounds),
            Self::Choice { .. } => None,
        }
    }

    pub fn bounds_mut(&mut self) -> Option<&mut Bounds> {
        match self {
            Self::Whole(bounds) | Self::Real { bounds, .. } | Self::Word { length: bounds, .. } => Some(bounds),
            Self::Choice { .. } => None,
        }
    }

    pub fn is_whole(&self) -> bool {
        matches!(self, Self::Whole(_))
    }

    pub fn is_word(&self) -> bool {
        matches!(self, Self::Word { .. })
    }

    pub fn is_numeric(&self) -> bool {
        match self {
            Self::Whole(_) | Self::Real { .. } => true,
            Self::Choice { values, .. } => values.iter().all(|value| Number::of(value).is_some()),
            Self::Word { .. } => false,
        }
    }

    pub fn letters(&self) -> &[char] {
        match self {
            Self::Word { alphabet: Some(alphabet), .. } => alphabet.characters(),
            _ => &[],
        }
    }

    /// A rank is an integer that stands for a value, in the same order. A word's is its length.
    pub fn rank(&self, value: &Value) -> i64 {
        match (self, value) {
            (Self::Choice { values, .. }, _) => values.iter().position(|choice| choice == value).unwrap_or(0) as i64,
            (Self::Real { decimals, .. }, Value::Double(number)) => (number * 10f64.powi(*decimals)).round() as i64,
            (_, Value::Int(number)) => *number,
            _ => value.length() as i64,
        }
    }

    /// For a word, its length.
    pub fn value(&self, rank: i64) -> Value {
        match self {
            Self::Whole(_) | Self::Word { .. } => Value::Int(rank),
            Self::Real { decimals, .. } => Value::Double(rank as f64 / 10f64.powi(*decimals)),
            Self::Choice { values, .. } => values[rank.clamp(0, values.len() as i64 - 1) as usize].clone(),
        }
    }

    /// The numbers that the ranks from `low` to `high` stand for. Where they stand for words, it is the ranks.
    pub fn numbers(&self, low: i64, high: i64) -> Interval {
        let number = |rank| Number::of(&self.value(rank)).unwrap_or(rank.into());
        Interval { low: number(low), high: number(high) }
    }
}

impl Bounds {
    pub fn new(low: Vec<Written>, high: Vec<Written>) -> Self {
        Self { is_open: [low.is_empty(), high.is_empty()], low, high }
    }

    /// For a count or a length, whose lower end is never open.
    pub fn with_least(mut self, least: Written) -> Self {
        self.low.push(least);
        self.is_open[0] = false;
        self
    }

    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.low.iter().chain(&self.high).map(|bound| &bound.term)
    }

    /// The greatest of the lower bounds, and the least of the upper ones.
    pub fn ends(&self) -> (Term, Term) {
        let joined = |bounds: &[Written], join: fn(Vec<Term>) -> Term| match bounds {
            [only] => only.term.clone(),
            _ => join(bounds.iter().map(|bound| bound.term.clone()).collect()),
        };
        (joined(&self.low, Term::Max), joined(&self.high, Term::Min))
    }
}

impl Written {
    pub fn whole(number: i64) -> Self {
        Self { term: Term::whole(number.into()), text: number.to_string() }
    }

    pub fn is_constant(&self) -> bool {
        matches!(self.term, Term::Constant(_) | Term::Text(_))
    }
}
