//! The recipes that have names.

use judge_value::Value;

use super::pattern::{Band, Listing, Pattern, TreeShape};
use super::recipe::{Ingredient, Recipe, Scale, Sizing};
use super::sizes::counted_sizes;
use crate::guards::Guards;
use crate::model::{Domain, FieldId, Role};
use crate::state::State;

/// One way to be as large as possible.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Random,
    Equal,
    Ascending,
    Descending,
    Sparse,
    Dense,
    Path,
    Star,
    /// Many small tests, where the other shapes have few large ones.
    Many,
    /// Of two sizes that limit each other, the first is largest, or least. The other shapes balance them.
    Tall,
    Wide,
}

impl Shape {
    pub const ALL: [Self; 11] = [
        Self::Random,
        Self::Equal,
        Self::Ascending,
        Self::Descending,
        Self::Sparse,
        Self::Dense,
        Self::Path,
        Self::Star,
        Self::Many,
        Self::Tall,
        Self::Wide,
    ];

    pub fn of_seed(seed: u64) -> Self {
        Self::ALL[(seed % Self::ALL.len() as u64) as usize]
    }

    /// The least seed that has this shape.
    pub fn seed(self) -> u64 {
        self as u64
    }

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub(super) fn recipe(self, guards: &Guards, scale: Scale, seed: u64) -> Recipe {
        Recipe {
            scale,
            fields: (0..guards.schema.fields.len()).map(|field| self.ingredient(guards, field)).collect(),
            shares_values: true,
            tree: self.tree(),
            listing: if self == Self::Ascending { Listing::InOrder } else { Listing::Jumbled },
            forms: if matches!(self, Self::Sparse | Self::Dense) { self.pattern() } else { Pattern::Uniform },
            seed,
        }
    }

    fn ingredient(self, guards: &Guards, field: FieldId) -> Ingredient {
        let counts_tests = !counted_sizes(guards, field).is_empty();
        let sizing = match (self, counts_tests) {
            (Self::Many, true) | (Self::Tall, false) => Sizing::Greatest,
            (Self::Wide, false) => Sizing::Yielding,
            _ => Sizing::Fair,
        };
        let (pattern, band) = match self {
            Self::Equal => (Pattern::Constant(common_rank(guards, field)), Band::Whole),
            _ if is_lone_number(guards, field) => (Pattern::Uniform, self.lone_band(guards, field)),
            _ => (self.pattern(), Band::Whole),
        };
        Ingredient { sizing, pattern, band, ..Ingredient::RANDOM }
    }

    fn lone_band(self, guards: &Guards, field: FieldId) -> Band {
        match (self, field % 2) {
            // Neighbours go to opposite ends, since the work may lie in their difference.
            (Self::Ascending, 0) | (Self::Descending, 1) => Band::Low(0),
            (Self::Ascending | Self::Descending, _) => Band::High(0),
            (Self::Sparse, _) => Band::Whole,
            (Self::Dense, _) => Band::Furthest,
            // With no count or length, the numbers are what makes an input large.
            _ if !guards.is_size.contains(&true) => Band::Furthest,
            _ => Band::UpperHalf,
        }
    }

    fn pattern(self) -> Pattern {
        match self {
            Self::Ascending => Pattern::Ascending,
            Self::Descending => Pattern::Descending,
            Self::Sparse => Pattern::Sparse,
            Self::Dense => Pattern::Dense,
            _ => Pattern::Uniform,
        }
    }

    fn tree(self) -> TreeShape {
        match self {
            Self::Path => TreeShape::Path,
            Self::Star => TreeShape::Star,
            Self::Sparse => TreeShape::Caterpillar,
            Self::Dense => TreeShape::Binary,
            _ => TreeShape::Random,
        }
    }
}

/// Whether there is one of it in the input, or in each test.
pub fn is_lone_number(guards: &Guards, field: FieldId) -> bool {
    let schema = &guards.schema;
    let is_count = |other: FieldId| guards.is_size[other] && schema.fields[other].domain.is_whole();
    let around = schema.loop_around(schema.fields[field].scope);
    !schema.fields[field].domain.is_word()
        && around.is_none_or(|scope| schema.scopes[scope].fields.clone().any(is_count))
}

/// For a number, the greatest that the other integers can be too. For anything else, the first.
fn common_rank(guards: &Guards, field: FieldId) -> i64 {
    let schema = &guards.schema;
    let state = &mut State::new(schema);
    let is_integer = |&other: &FieldId| {
        schema.fields[other].role == Role::Value && schema.fields[other].domain.is_whole() && !guards.is_size[other]
    };
    let ranges = (0..schema.fields.len()).filter(is_integer).map(|other| state.ranks(other));
    let overlap =
        ranges.reduce(|a, b| Some((a.0.max(b.0), a.1.min(b.1))).filter(|(low, high)| low <= high).unwrap_or(a));
    let greatest = overlap.map_or(i64::MAX, |(_, high)| high);
    match &schema.fields[field].domain {
        Domain::Whole(_) => greatest,
        real @ Domain::Real { .. } => real.rank(&Value::Double(greatest as f64)),
        Domain::Choice { .. } | Domain::Word { .. } => 0,
    }
}
