//! Says in a few plain values how a large input is made.

use super::pattern::{Band, Odd, Pattern, TreeShape};

/// The same recipe always gives the same input. It belongs to one schema, whose rules come before it.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    pub scale: Scale,
    /// One for each field, in the order in which they are read.
    pub fields: Vec<Ingredient>,
    /// Whether rows and fields that repeat a few values repeat the same ones.
    pub shares_values: bool,
    pub tree: TreeShape,
    /// Whether a tree's vertices and edges stay in the order in which it grew.
    pub is_tree_in_order: bool,
    /// How the forms of an `either` follow each other.
    pub forms: Pattern,
    /// For all that is left to chance.
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ingredient {
    /// For a count, or the length of a word.
    pub sizing: Sizing,
    /// These three are for any other value, or the letters of a word.
    pub pattern: Pattern,
    pub band: Band,
    pub odd: Option<Odd>,
}

impl Ingredient {
    pub const RANDOM: Self = Self { sizing: Sizing::Fair, pattern: Pattern::Uniform, band: Band::Whole, odd: None };
}

/// How a size is chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sizing {
    /// As large as leaves the other sizes their share: few large tests, or a square grid.
    Fair,
    /// Just below that, since the bounds are nearly always round and even.
    NearlyFair,
    /// As large as it can be: many small tests, or a tall grid.
    Greatest,
    /// The least, if that lets a later size be larger: a wide grid.
    Yielding,
    /// For a number of tests, from fair to the greatest. For another size, up to fair.
    Any,
}

/// Powers from 0 to 1 to which the greatest values are raised.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    /// For counts and lengths.
    pub lengths: f64,
    /// For the other integers.
    pub numbers: f64,
}

impl Scale {
    pub const FULL: Self = Self { lengths: 1.0, numbers: 1.0 };
}

impl std::str::FromStr for Scale {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (what, power) = text.split_once('=').unwrap_or_default();
        match (what, power.parse()) {
            ("lengths", Ok(lengths @ 0.0..=1.0)) => Ok(Self { lengths, ..Self::FULL }),
            ("numbers", Ok(numbers @ 0.0..=1.0)) => Ok(Self { numbers, ..Self::FULL }),
            _ => Err("write lengths=POWER or numbers=POWER, with a power from 0 to 1".into()),
        }
    }
}

/// Keeps the sign, and is exact for the power 1.
pub fn raised(number: i64, power: f64) -> i64 {
    if power >= 1.0 { number } else { number.signum() * (number as f64).abs().powf(power).round() as i64 }
}
