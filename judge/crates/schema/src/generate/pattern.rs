//! What the values of one field look like.

use serde::{Deserialize, Serialize};

use super::attacks::Attack;
use crate::model::FieldId;

/// The least and the greatest, both included.
pub type Ranks = (i64, i64);

/// How the elements of an array, or the characters of a word, relate to each other.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pattern {
    Uniform,
    /// Each one of many kinds: small, at an edge, near an earlier value or a constant of the source.
    Mixed,
    /// This rank, or the nearest that is allowed.
    Constant(i64),
    /// Drawn from this many values.
    Few(usize),
    /// This many values, again and again.
    Period(usize),
    /// Long runs of one value.
    Runs,
    /// Random values, sorted.
    Ascending,
    Descending,
    /// Even steps from one end of the range, starting over at the other.
    Ramp(i64),
    /// The least values, each as often as the others, in any order.
    Shuffled,
    Multiples(i64),
    /// Nearly all the least value.
    Sparse,
    /// Nearly all the greatest value.
    Dense,
    /// The bounds and their neighbours.
    Edges,
    Primes,
    /// Products of two primes of about one size.
    Semiprimes,
    /// The one that has the most divisors.
    Divisible,
    Attack(Attack),
    /// One more than an earlier field, place by place.
    After(FieldId),
    /// The values of an earlier field, place by place.
    CopyOf(FieldId),
    /// Drawn from the values of an earlier field. An array of the same length takes each once.
    Among(FieldId),
}

/// The part of its range that a field's values come from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Band {
    Whole,
    UpperHalf,
    /// At most this far from zero, or from the bound that is nearest to zero.
    Small(i64),
    /// At most this far from the least value.
    Low(i64),
    /// At most this far from the greatest value.
    High(i64),
    /// The bound that is furthest from zero.
    Furthest,
    Middle,
}

impl Band {
    pub(super) fn of(self, (low, high): Ranks) -> Ranks {
        let around = |centre: i64, by| (centre.saturating_sub(by).max(low), centre.saturating_add(by).min(high));
        match self {
            Self::Whole => (low, high),
            Self::UpperHalf => (low.midpoint(high), high),
            Self::Small(by) => around(0.clamp(low, high), by),
            Self::Low(by) => around(low, by),
            Self::High(by) => around(high, by),
            Self::Furthest if low.unsigned_abs() > high.unsigned_abs() => (low, low),
            Self::Furthest => (high, high),
            Self::Middle => around(low.midpoint(high), 0),
        }
    }
}

/// One element, at an end, that breaks the pattern.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Odd {
    pub is_last: bool,
    /// How far it is from what the pattern gives.
    pub step: i64,
}

impl Odd {
    pub(super) fn position(self, count: usize) -> usize {
        if self.is_last { count.saturating_sub(1) } else { 0 }
    }

    /// It goes the other way if the bound is in its way.
    pub(super) fn moved(self, rank: i64, (low, high): Ranks) -> i64 {
        match rank.saturating_add(self.step).clamp(low, high) {
            same if same == rank => rank.saturating_sub(self.step).clamp(low, high),
            moved => moved,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TreeShape {
    Random,
    Path,
    Star,
    Caterpillar,
    Binary,
    /// A path that ends in a star.
    Broom,
    /// A path, with the other edges between vertices that are near each other on it.
    Strip,
    /// A broom, with the other edges from each vertex to the middle of its star.
    Funnel,
}

/// How a graph's vertices are numbered, and its edges listed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Listing {
    Jumbled,
    /// This and the rest number the vertices in the order in which it grew.
    Numbered,
    InOrder,
    Backward,
    /// In order, with the new vertex of each edge first.
    Turned,
}

impl Listing {
    /// Each as often as it should be drawn.
    pub(super) const USUAL: [Self; 9] = {
        use Listing::*;
        [Jumbled, Jumbled, Jumbled, Jumbled, Numbered, InOrder, InOrder, Backward, Turned]
    };
}

impl TreeShape {
    /// Each as often as it should be drawn.
    pub(super) const USUAL: [Self; 10] = {
        use TreeShape::*;
        [Random, Random, Random, Random, Path, Star, Caterpillar, Binary, Broom, Strip]
    };
}
