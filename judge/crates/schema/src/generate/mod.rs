//! Makes valid inputs from a schema.

mod chance;
mod draw;
mod graphs;
mod mutate;
mod numbers;
mod pattern;
mod plan;
mod recipe;
mod shape;
mod sizes;
mod words;

use fastrand::Rng;
use judge_value::MAX_VALUES;

pub use pattern::{Band, Odd, Pattern, TreeShape};
pub use recipe::{Ingredient, Recipe, Scale, Sizing};
pub use shape::Shape;

use crate::guards::Guards;
use crate::input::{Extent, Input};
use crate::model::Schema;
use crate::violation::Violation;
use crate::walk::walk;
use draw::{Draw, MOST_WORK, Size};
use numbers::Numbers;
use sizes::Room;

/// In values and characters: what a method's case may hold, less the counts.
const LARGEST_CALL: u64 = MAX_VALUES as u64 - 1000;
/// Room for a grid of 2000 by 2000.
const LARGEST_TEXT: u64 = 5_000_000;
const ATTEMPTS: usize = 300;

pub struct Generator {
    guards: Guards,
    /// It shows that the rules can hold together, and stands in when no other input is found.
    first: Input,
    largest: u64,
    /// Numbers to stay near now and then, such as those in the programs' sources.
    pub constants: Vec<i64>,
}

impl Generator {
    /// Fails if a bound is missing, or the rules cannot hold together.
    pub fn new(schema: &Schema) -> Result<Self, String> {
        if let Some(advice) = &schema.missing {
            return Err(format!("too few bounds to make inputs from; {advice}"));
        }
        let guards = Guards::new(schema);
        if let Some(contradiction) = guards.contradiction() {
            return Err(contradiction);
        }
        let largest = if schema.layout.is_some() { LARGEST_TEXT } else { LARGEST_CALL };
        if guards.least_size() > largest {
            return Err(format!(
                "every input has more than {largest} values and characters, the most that are generated"
            ));
        }
        let mut generator = Self { first: Input::empty(schema), guards, largest, constants: Vec::new() };
        let size = Size::Varied { reach: 2, most: Extent::UNLIMITED };
        let first = generator.search(&mut Rng::with_seed(0), size, 10 * ATTEMPTS);
        generator.first = first.map_err(|clash| format!("found no input that meets all the rules: {clash}"))?;
        Ok(generator)
    }

    /// Why the rules cannot hold together, if that is certain.
    pub fn contradiction(schema: &Schema) -> Option<String> {
        Guards::new(schema).contradiction()
    }

    pub fn schema(&self) -> &Schema {
        &self.guards.schema
    }

    /// Its sizes are at most `reach` above their least, and it keeps to `most` where the rules allow.
    pub fn varied(&self, rng: &mut Rng, reach: i64, most: Extent) -> Input {
        self.search(rng, Size::Varied { reach, most }, ATTEMPTS).unwrap_or_else(|_| self.first.clone())
    }

    /// The seed picks the shape too.
    pub fn scaled(&self, scale: Scale, seed: u64) -> Result<Input, String> {
        // Shapes that make no difference to this schema then give the same input.
        let chance = seed / Shape::ALL.len() as u64;
        self.make(&Shape::of_seed(seed).recipe(&self.guards, scale, chance))
    }

    /// Any input at or near the largest size.
    pub fn large(&self, rng: &mut Rng) -> Result<Input, String> {
        self.make(&Recipe::random(self, rng))
    }

    /// If the rules stand in the recipe's way, the input is a random one of about that size.
    pub fn make(&self, recipe: &Recipe) -> Result<Input, String> {
        self.search(&mut Rng::with_seed(recipe.seed), Size::Large(recipe.clone()), ATTEMPTS)
            .map_err(|clash| format!("found no input of that size that meets all the rules: {clash}"))
    }

    /// The most values and characters that are generated, if `input` has about as many.
    pub fn cut_off(&self, input: &Input) -> Option<u64> {
        (input.extent(self.schema()).size > self.largest / 100 * 99).then_some(self.largest)
    }

    /// `input` with a few small changes.
    pub fn mutated(&self, rng: &mut Rng, input: &Input) -> Input {
        let numbers = &mut Numbers::new(rng.fork(), &self.constants);
        let changes = rng.usize(1..=4);
        (0..changes).fold(input.clone(), |input, _| mutate::mutated(&self.guards, numbers, &input).unwrap_or(input))
    }

    /// Looking ahead leaves few dead ends. After one, it tries again with more freedom.
    fn search(&self, rng: &mut Rng, mut size: Size, attempts: usize) -> Result<Input, Violation> {
        let mut work = 0;
        let mut attempt = 0;
        loop {
            attempt += 1;
            let budget = match size {
                Size::Varied { reach, most } => (200 + 64 * reach as u64).min(most.size),
                Size::Large(_) => self.largest,
            };
            let room = Room { guards: &self.guards, budget: budget.clamp(self.guards.least_size(), self.largest) };
            let mut draw = Draw::new(room, Numbers::new(rng.fork(), &self.constants), &size);
            let made = walk(self.schema(), &mut draw);
            let last_work = draw.work;
            work += last_work;
            if made.is_ok() || attempt == attempts || work > MOST_WORK {
                return made;
            }
            size = self.loosened(size, attempt, last_work, rng);
        }
    }

    /// The size to try after this many attempts, of which the last took this much work.
    fn loosened(&self, size: Size, attempts: usize, work: usize, rng: &mut Rng) -> Size {
        match size {
            Size::Varied { reach, most } if work > 10_000 => Size::Varied { reach: reach / 2, most },
            Size::Varied { reach, most } if attempts < 20 => Size::Varied { reach: reach + 1, most },
            Size::Varied { reach, .. } => {
                Size::Varied { reach: rng.i64(1..=reach.min(100) + 5), most: Extent::UNLIMITED }
            }
            Size::Large(_) if attempts < 3 && work < 10_000 => size,
            Size::Large(Recipe { scale, seed, .. }) => {
                let shape = [Shape::Random, Shape::Sparse, Shape::Dense][(attempts - 1) % 3];
                Size::Large(shape.recipe(&self.guards, Scale { lengths: scale.lengths * 0.98, ..scale }, seed))
            }
        }
    }
}

impl Recipe {
    /// Its sizes, its values and what its fields share vary independently.
    pub fn random(generator: &Generator, rng: &mut Rng) -> Self {
        chance::any_recipe(&generator.guards, &mut Numbers::new(rng.fork(), &generator.constants))
    }
}
