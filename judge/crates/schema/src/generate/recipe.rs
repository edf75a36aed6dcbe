//! Says in a few plain values how a large input is made.

use serde::{Deserialize, Serialize};

use super::attacks::Attack;
use super::pattern::{Band, Listing, Odd, Pattern, TreeShape};
use crate::model::FieldId;

/// The longest period, or the most values to draw from.
const MOST_FAVOURITES: usize = 1000;

/// The same recipe always gives the same input. It belongs to one schema, whose rules come before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub scale: Scale,
    /// One for each field, in the order in which they are read.
    pub fields: Vec<Ingredient>,
    /// Whether rows and fields that repeat a few values repeat the same ones.
    pub shares_values: bool,
    pub tree: TreeShape,
    pub listing: Listing,
    /// How the forms of an `either` follow each other.
    pub forms: Pattern,
    /// For all that is left to chance.
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ingredient {
    /// For a count, or the length of a word.
    pub sizing: Sizing,
    /// The rest are for any other value, or the letters of a word.
    pub pattern: Pattern,
    pub band: Band,
    pub odd: Option<Odd>,
    /// From halfway through a loop, or a word.
    pub later: Option<(Pattern, Band)>,
}

/// What can be changed in a recipe on its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Sizing(FieldId),
    /// The next three, and its pattern.
    Values(FieldId),
    Band(FieldId),
    Odd(FieldId),
    Later(FieldId),
    Tree,
    Listing,
    Forms,
}

impl Ingredient {
    pub const RANDOM: Self =
        Self { sizing: Sizing::Fair, pattern: Pattern::Uniform, band: Band::Whole, odd: None, later: None };
}

impl Recipe {
    /// With that part as it is in `donor`.
    pub fn taking(&self, part: Part, donor: &Self) -> Self {
        let mut new = self.clone();
        match part {
            Part::Sizing(field) => new.fields[field].sizing = donor.fields[field].sizing,
            Part::Values(field) => {
                new.fields[field] = Ingredient { sizing: self.fields[field].sizing, ..donor.fields[field] }
            }
            Part::Band(field) => new.fields[field].band = donor.fields[field].band,
            Part::Odd(field) => new.fields[field].odd = donor.fields[field].odd,
            Part::Later(field) => new.fields[field].later = donor.fields[field].later,
            Part::Tree => new.tree = donor.tree,
            Part::Listing => new.listing = donor.listing,
            Part::Forms => new.forms = donor.forms,
        }
        new
    }

    pub fn attack(&self) -> Option<Attack> {
        self.fields
            .iter()
            .find_map(|field| if let Pattern::Attack(attack) = field.pattern { Some(attack) } else { None })
    }

    /// With values of the same sort in no special order, to tell whether the attack is what matters.
    pub fn disarmed(&self) -> Self {
        let mut new = self.clone();
        for field in new.fields.iter_mut().filter(|field| matches!(field.pattern, Pattern::Attack(_))) {
            field.pattern = Pattern::Shuffled;
        }
        new
    }

    /// For one that a user has typed.
    pub(super) fn suits(&self, fields: usize) -> bool {
        let suits_field = |(field, ingredient): (FieldId, &Ingredient)| {
            let mut looks = [(ingredient.pattern, ingredient.band)].into_iter().chain(ingredient.later);
            looks.all(|(pattern, band)| {
                is_sound(pattern, field) && !matches!(band, Band::Small(..0) | Band::Low(..0) | Band::High(..0))
            })
        };
        let is_power = |power: f64| (0.0..=1.0).contains(&power);
        self.fields.len() == fields
            && self.fields.iter().enumerate().all(suits_field)
            && is_sound(self.forms, 0)
            && is_power(self.scale.lengths)
            && is_power(self.scale.numbers)
    }
}

fn is_sound(pattern: Pattern, field: FieldId) -> bool {
    match pattern {
        Pattern::Few(count) | Pattern::Period(count) => (1..=MOST_FAVOURITES).contains(&count),
        Pattern::Multiples(factor) | Pattern::Attack(Attack::Buckets(factor)) => factor > 1,
        Pattern::CopyOf(source) | Pattern::After(source) | Pattern::Among(source) => source < field,
        _ => true,
    }
}

/// How a size is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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
    /// Of what is fair.
    Half,
    /// So few that all pairs of them are about as many as the greatest: a dense graph.
    Root,
    /// At any scale, or the nearest that is allowed.
    Exactly(i64),
}

/// Powers from 0 to 1 to which the greatest values are raised.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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
