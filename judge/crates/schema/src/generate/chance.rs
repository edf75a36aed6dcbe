//! Makes up recipes, and the patterns of small inputs.

use super::numbers::Numbers;
use super::pattern::{Band, Listing, Odd, Pattern, Ranks, TreeShape};
use super::recipe::{Ingredient, Recipe, Scale, Sizing};
use super::shape::is_lone_number;
use super::sizes::counted_sizes;
use crate::guards::Guards;
use crate::model::{FieldId, Role, Schema};
use crate::state::State;

pub fn any_recipe(guards: &Guards, numbers: &mut Numbers) -> Recipe {
    use Pattern::*;
    // An overflow may need every number at its bound, which choosing them one by one would hardly ever give.
    let is_extreme = numbers.one_in(8);
    let ingredient = |field| {
        let ingredient = any_ingredient(guards, numbers, field);
        match is_extreme && !guards.schema.fields[field].domain.is_word() {
            true => Ingredient { pattern: Uniform, band: Band::Furthest, ..ingredient },
            false => ingredient,
        }
    };
    let mut fields: Vec<Ingredient> = (0..guards.schema.fields.len()).map(ingredient).collect();
    let has_small_size = fields
        .iter()
        .zip(&guards.is_size)
        .any(|(field, &is_size)| is_size && matches!(field.sizing, Sizing::Any | Sizing::Half | Sizing::Root));
    if let Some(leader) = leading_size(guards, numbers).filter(|_| has_small_size) {
        fields[leader].sizing = Sizing::Greatest;
    }
    Recipe {
        scale: Scale::FULL,
        fields,
        shares_values: !numbers.one_in(3),
        tree: numbers.pick(&TreeShape::USUAL),
        listing: numbers.pick(&Listing::USUAL),
        forms: numbers.pick(&[Uniform, Uniform, Uniform, Sparse, Dense, Ascending, Descending, Ramp(1), Runs]),
        seed: numbers.rng.u32(..).into(),
    }
}

/// One of the sizes that can be greatest. It keeps the input large where another size is small.
fn leading_size(guards: &Guards, numbers: &mut Numbers) -> Option<FieldId> {
    let state = &mut State::new(&guards.schema);
    let is_innermost = |&field: &FieldId| {
        guards.is_size[field] && guards.affects_size[field] && counted_sizes(guards, field).is_empty()
    };
    let sizes = (0..guards.schema.fields.len()).filter(is_innermost);
    sizes.map(|field| (state.ranks(field).1, numbers.rng.u32(..), field)).max().map(|(.., field)| field)
}

fn any_ingredient(guards: &Guards, numbers: &mut Numbers, field: FieldId) -> Ingredient {
    use Sizing::*;
    let schema = &guards.schema;
    let ranks = match schema.fields[field].domain.letters().len() {
        0 => State::new(schema).nonempty_ranks(field),
        letters => (0, letters as i64 - 1),
    };
    let sizing = numbers.pick(&[Fair, Fair, Fair, Fair, Fair, NearlyFair, Greatest, Yielding, Any, Half, Root]);
    let width = any_width(numbers, ranks);
    if is_lone_number(guards, field) {
        let pattern =
            borrowing(schema, numbers, field).unwrap_or_else(|| numbers.pick(&[Pattern::Uniform, Pattern::Mixed]));
        let band = numbers.pick(&[
            Band::Whole,
            Band::Whole,
            Band::Small(width),
            Band::High(width),
            Band::Furthest,
            Band::Middle,
        ]);
        return Ingredient { sizing, pattern, band, ..Ingredient::RANDOM };
    }
    let pattern = match numbers.one_in(8) {
        true => Pattern::Constant(numbers.mixed(ranks)),
        false => borrowing(schema, numbers, field).unwrap_or_else(|| any_pattern(numbers)),
    };
    let narrow = numbers.pick(&[Band::Small(width), Band::Small(width), Band::High(width), Band::Low(width)]);
    let band = numbers.pick(&[Band::Whole, narrow]);
    let later = (
        numbers.pick(&[Pattern::Uniform, Pattern::Ramp(1), Pattern::Ramp(-1)]),
        numbers.pick(&[Band::Whole, Band::Low(0), Band::High(0)]),
    );
    Ingredient { sizing, pattern, band, odd: any_odd(numbers), later: numbers.one_in(8).then_some(later) }
}

/// Each number of digits is as likely as any other.
fn any_width(numbers: &mut Numbers, (low, high): Ranks) -> i64 {
    let any = (high.abs_diff(low) as f64).powf(numbers.rng.f64()) as i64;
    numbers.pick(&[1, any, any])
}

/// One that suits any field.
pub fn any_pattern(numbers: &mut Numbers) -> Pattern {
    use Pattern::*;
    let short = numbers.rng.usize(2..=5);
    let factor = numbers.mixed((2, 1 << 20));
    let rare = [Period(2), Period(short), Ramp(1), Ramp(-1), Multiples(short as i64), Multiples(factor)];
    match numbers.rng.u8(..18) {
        0..4 => Uniform,
        4..7 => Mixed,
        7..9 => numbers.pick(&rare),
        _ => numbers.pick(&[Few(1), Few(2), Few(3), Runs, Ascending, Descending, Shuffled, Sparse, Dense, Edges]),
    }
}

/// Now and then, a pattern that takes the values of an earlier field of the same kind.
pub fn borrowing(schema: &Schema, numbers: &mut Numbers, field: FieldId) -> Option<Pattern> {
    if !numbers.one_in(6) {
        return None;
    }
    let kind = |field: FieldId| std::mem::discriminant(&schema.fields[field].domain);
    let is_alike = |&other: &FieldId| schema.fields[other].role == Role::Value && kind(other) == kind(field);
    let alike: Vec<FieldId> = (0..field).filter(is_alike).collect();
    // One with the same range is likely to be the same sort of thing.
    let twin = alike.iter().rfind(|&&other| schema.fields[other].domain == schema.fields[field].domain);
    let source = *twin.filter(|_| !numbers.one_in(3)).or_else(|| numbers.rng.choice(&alike))?;
    Some(numbers.pick(&[
        Pattern::CopyOf(source),
        Pattern::CopyOf(source),
        Pattern::Among(source),
        Pattern::Among(source),
        Pattern::After(source),
    ]))
}

pub fn any_odd(numbers: &mut Numbers) -> Option<Odd> {
    let step = numbers.pick(&[1, -1, i64::MAX, -i64::MAX]);
    numbers.one_in(5).then(|| Odd { is_last: !numbers.one_in(3), step })
}
