//! The recipes that a search for a costly input starts from. Each is one idea, applied to every field that it suits.

use super::attacks::{Attack, BLOCK, Tables};
use super::pattern::{Band, Listing, Odd, Pattern, TreeShape};
use super::recipe::{Ingredient, Recipe, Scale, Sizing};
use super::shape::{Shape, is_lone_number};
use crate::guards::Guards;
use crate::input::Input;
use crate::model::{Domain, FieldId, Role};
use crate::state::State;

/// With fewer values, a quadratic program is quick too.
const FEWEST_ATTACKED: usize = 1000;

type Look = (Pattern, Band);

const LOW: Look = (Pattern::Uniform, Band::Low(0));
const HIGH: Look = (Pattern::Uniform, Band::High(0));
const UP: Look = (Pattern::Ramp(1), Band::Whole);
const DOWN: Look = (Pattern::Ramp(-1), Band::Whole);

pub struct Themes<'a> {
    guards: &'a Guards,
    random: Recipe,
    sizes: Vec<FieldId>,
    /// Numbers that there is one of, in the input or in each test.
    lone: Vec<FieldId>,
    /// Words, and numbers that there are many of.
    columns: Vec<FieldId>,
}

impl<'a> Themes<'a> {
    pub fn new(guards: &'a Guards, seed: u64) -> Self {
        let fields = &guards.schema.fields;
        let is_value = |&field: &FieldId| {
            let is_count = guards.is_size[field] && !fields[field].domain.is_word();
            matches!(fields[field].role, Role::Value | Role::Depth) && !is_count
        };
        let (lone, columns) = (0..fields.len()).filter(is_value).partition(|&field| is_lone_number(guards, field));
        let sizes = (0..fields.len()).filter(|&field| guards.is_size[field]).collect();
        Self { guards, random: Shape::Random.recipe(guards, Scale::FULL, seed), sizes, lone, columns }
    }

    /// The likeliest first.
    pub fn all(&self) -> Vec<Recipe> {
        let mut all = Vec::new();
        for recipe in [self.of_graphs(), self.of_order(), self.of_sizes(), self.of_rows(), self.of_numbers()].concat() {
            for forms in self.orders_of_forms() {
                all.push(Recipe { forms, ..recipe.clone() });
            }
        }
        all.sort_by_key(|recipe| recipe.forms != Pattern::Uniform);
        all.dedup();
        all
    }

    fn orders_of_forms(&self) -> Vec<Pattern> {
        match self.guards.schema.has_forms() {
            true => vec![Pattern::Uniform, Pattern::Ascending, Pattern::Descending],
            false => vec![Pattern::Uniform],
        }
    }

    fn with(&self, fields: &[FieldId], change: impl Fn(FieldId, &mut Ingredient)) -> Recipe {
        let mut recipe = self.random.clone();
        fields.iter().for_each(|&field| change(field, &mut recipe.fields[field]));
        recipe
    }

    fn all_like(&self, fields: &[FieldId], (pattern, band): Look) -> Recipe {
        self.with(fields, |_, ingredient| (ingredient.pattern, ingredient.band) = (pattern, band))
    }

    /// Equal, sorted, periodic, and nearly equal.
    fn of_order(&self) -> Vec<Recipe> {
        let two_values = Band::Low(1);
        let looks = [
            LOW,
            HIGH,
            (Pattern::Ascending, Band::Whole),
            (Pattern::Descending, Band::Whole),
            UP,
            DOWN,
            (Pattern::Ramp(1), two_values),
            (Pattern::Uniform, two_values),
            (Pattern::Uniform, Band::Small(2)),
            (Pattern::Period(2), Band::Whole),
            (Pattern::Edges, Band::Whole),
            (Pattern::Mixed, Band::Whole),
            (Pattern::Shuffled, Band::Whole),
        ];
        let mut all = Vec::from_iter(looks.map(|look| self.all_like(&self.columns, look)));
        for (first, later) in [(LOW, HIGH), (HIGH, LOW), (UP, DOWN)] {
            let halves = |_, it: &mut Ingredient| (it.pattern, it.band, it.later) = (first.0, first.1, Some(later));
            all.push(self.with(&self.columns, halves));
        }
        let ones = self.all_like(&self.columns, (Pattern::Constant(1), Band::Whole));
        for is_last in [true, false] {
            for (equal, step) in [(ones.clone(), 1), (self.all_like(&self.columns, LOW), 1), (self.equal(), -1)] {
                for &field in &self.columns {
                    let mut nearly = equal.clone();
                    nearly.fields[field].odd = Some(Odd { is_last, step });
                    all.push(nearly);
                }
            }
        }
        all
    }

    fn equal(&self) -> Recipe {
        Shape::Equal.recipe(self.guards, Scale::FULL, self.random.seed)
    }

    /// Each size at an extreme, with random values and with equal ones. A pattern costs most at half of its text.
    fn of_sizes(&self) -> Vec<Recipe> {
        let mut nearly_equal = self.all_like(&self.columns, LOW);
        if let Some(&last) = self.columns.last() {
            nearly_equal.fields[last].odd = Some(Odd { is_last: true, step: 1 });
        }
        let mut all = Vec::new();
        for sizing in [Sizing::Greatest, Sizing::Half, Sizing::Exactly(1), Sizing::Root] {
            for base in [&self.random, &nearly_equal] {
                for &size in &self.sizes {
                    let mut recipe = base.clone();
                    recipe.fields[size].sizing = sizing;
                    all.push(recipe);
                }
            }
        }
        all
    }

    /// Where a graph grew in order, its ends are the least and the greatest vertex, which the queries then ask about.
    fn of_graphs(&self) -> Vec<Recipe> {
        use {Listing::*, TreeShape::*};
        let schema = &self.guards.schema;
        let Some([from, to]) = schema.edges() else { return Vec::new() };
        let mut far_apart = self.in_turn(LOW, |_| HIGH);
        for (&field, band) in self.lone.iter().zip([Band::Low(0), Band::High(0)]) {
            far_apart.fields[field].band = band;
        }
        // With twice as many edges as vertices, the tree's are light and the others heavy,
        // so a path is often bettered.
        let mut weighted = far_apart.clone();
        for &weight in
            self.columns.iter().filter(|&&field| field > to && schema.fields[field].scope == schema.fields[to].scope)
        {
            far_apart.fields[weight] = Ingredient::RANDOM;
            weighted.fields[weight] =
                Ingredient { band: Band::Small(9), later: Some((Pattern::Uniform, Band::Whole)), ..Ingredient::RANDOM };
        }
        let counts_vertices = schema.fields[from].domain.bounds().into_iter().flat_map(|bounds| &bounds.high);
        for size in counts_vertices.flat_map(|bound| bound.term.fields()) {
            weighted.fields[size].sizing = Sizing::Half;
        }

        let mut all = Vec::from_iter([Strip, Funnel].map(|tree| Recipe { tree, listing: InOrder, ..weighted.clone() }));
        // A funnel's short cuts get heavier toward its start, so each is bettered by the next.
        for (pattern, _) in all[1].fields.iter_mut().flat_map(|field| &mut field.later) {
            *pattern = Pattern::Ramp(20);
        }
        let mut randomly_weighted = Recipe { tree: Strip, listing: Numbered, ..far_apart.clone() };
        self.sizes.iter().for_each(|&size| randomly_weighted.fields[size] = weighted.fields[size]);
        all.push(randomly_weighted);
        for (base, listing) in [(&far_apart, InOrder), (&self.random, Jumbled), (&far_apart, Backward)] {
            all.extend([Path, Star, Strip, Broom, Caterpillar, Binary].map(|tree| Recipe {
                tree,
                listing,
                ..base.clone()
            }));
        }
        all.extend([Path, Star].map(|tree| Recipe { tree, listing: Turned, ..self.all_like(&self.columns, HIGH) }));
        all
    }

    /// The two ends of a range, or of an edge.
    fn of_rows(&self) -> Vec<Recipe> {
        let next = |before| (Pattern::After(before), Band::Whole);
        let near = |band: fn(i64) -> Band| (Pattern::Uniform, band(100));
        vec![
            self.in_turn(LOW, |_| HIGH),
            self.in_turn(near(Band::Low), |_| near(Band::High)),
            self.in_turn(HIGH, |_| LOW),
            self.in_turn(UP, next),
            self.in_turn(DOWN, next),
            self.in_turn(LOW, |_| UP),
            self.in_turn(UP, |_| LOW),
            self.in_turn(UP, |_| HIGH),
            self.in_turn(UP, |_| DOWN),
            self.in_turn((Pattern::Uniform, Band::Whole), |before| (Pattern::CopyOf(before), Band::Whole)),
        ]
    }

    /// Each second value of a row, or each second array, is `second` of the one before it.
    fn in_turn(&self, first: Look, second: impl Fn(FieldId) -> Look) -> Recipe {
        let schema = &self.guards.schema;
        let row_of = |field: FieldId| Some(schema.fields[field].scope).filter(|&scope| !schema.is_array(scope));
        let mut recipe = self.random.clone();
        for row in self.columns.chunk_by(|&a, &b| row_of(a) == row_of(b)) {
            for pair in row.chunks(2) {
                for (&field, look) in pair.iter().zip([first, second(pair[0])]) {
                    (recipe.fields[field].pattern, recipe.fields[field].band) = look;
                }
            }
        }
        recipe
    }

    /// Numbers that are hard to factor or have many divisors, and each lone one at its extremes.
    fn of_numbers(&self) -> Vec<Recipe> {
        let is_whole = |field: &&FieldId| self.guards.schema.fields[**field].domain.is_whole();
        let numbers = Vec::from_iter(self.lone.iter().chain(&self.columns).filter(is_whole).copied());
        let kinds = [Pattern::Primes, Pattern::Semiprimes, Pattern::Divisible];
        let mut all = Vec::from_iter(kinds.map(|pattern| self.all_like(&numbers, (pattern, Band::UpperHalf))));
        for band in [Band::Low(0), Band::High(0), Band::Middle, Band::Small(3)] {
            all.extend(self.lone.iter().map(|&field| self.all_like(&[field], (Pattern::Uniform, band))));
        }
        all
    }

    /// `random` is the largest random input, which tells how many values each field has.
    pub fn attacks(&self, random: &Input, tables: &Tables) -> Vec<Recipe> {
        let schema = &self.guards.schema;
        let mut targets: Vec<(Attack, Vec<FieldId>)> = Vec::new();
        for &field in self.columns.iter().filter(|&&field| schema.fields[field].domain.is_whole()) {
            let count = random.columns[field].len();
            let ranks = State::new(schema).nonempty_ranks(field);
            for attack in Attack::on_numbers(tables, ranks, count).into_iter().filter(|_| count >= FEWEST_ATTACKED) {
                match targets.iter_mut().find(|(known, _)| *known == attack) {
                    Some((_, fields)) => fields.push(field),
                    None => targets.push((attack, vec![field])),
                }
            }
        }
        let attacked =
            |(attack, fields): &(Attack, Vec<FieldId>)| self.all_like(fields, (Pattern::Attack(*attack), Band::Whole));
        self.against_hashes().into_iter().chain(targets.iter().map(attacked)).collect()
    }

    /// Just long enough, so that a slow reference can answer: two words, and one word of two blocks with many queries.
    fn against_hashes(&self) -> Vec<Recipe> {
        let schema = &self.guards.schema;
        let is_long_word = |&field: &FieldId| {
            matches!(schema.fields[field].domain, Domain::Word { .. }) && State::new(schema).ranks(field).1 >= BLOCK / 2
        };
        let words = Vec::from_iter(self.columns.iter().copied().filter(is_long_word));
        let Some(&first_word) = words.first() else { return Vec::new() };
        let bounds =
            words.iter().flat_map(|&word| schema.fields[word].domain.bounds()).flat_map(|bounds| bounds.terms());
        let lengths = Vec::from_iter(bounds.flat_map(|term| term.fields()).chain(words.iter().copied()));
        let counts_words = |size: FieldId| size < first_word;
        let recipe = |length, queries| {
            let mut recipe = self.all_like(&self.columns, (Pattern::Attack(Attack::ThueMorse), Band::Whole));
            for &size in &self.sizes {
                let count = if counts_words(size) && length == BLOCK { 2 } else { queries };
                recipe.fields[size].sizing = Sizing::Exactly(if lengths.contains(&size) { length } else { count });
            }
            self.lone.iter().for_each(|&field| recipe.fields[field].pattern = Pattern::Constant(BLOCK));
            self.lone.iter().for_each(|&field| recipe.fields[field].band = Band::Whole);
            recipe
        };
        let has_many_words = words.iter().any(|&word| schema.loop_around(schema.fields[word].scope).is_some());
        vec![recipe(BLOCK, 2), recipe(2 * BLOCK, if has_many_words { 20 } else { 2000 })]
    }
}
