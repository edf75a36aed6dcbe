//! Makes one valid input.

use anyhow::{Context, Result, anyhow};

use crate::catalog::{Catalog, inputs};
use crate::engine::{Engine, Job};
use crate::events::{Event, LibraryEvent, Status};
use crate::search::read_recipe;
use judge_problem::Data;
use judge_schema::{Extent, Scale};

/// About how long the arrays of an input with no scale are.
const SMALL_LENGTH: i64 = 8;

#[derive(Default)]
pub struct Generate {
    pub seed: Option<u64>,
    /// With none, it is small.
    pub scale: Option<Scale>,
    /// As a report has given it, in place of the other two.
    pub recipe: Option<String>,
}

impl Job for Generate {
    fn work(self, engine: &Engine) -> Result<Status> {
        let catalog = Catalog::open(engine)?;
        let problem = catalog.problem_or_layout()?;
        let generator = inputs::generator(engine, &problem)?;
        let seed = self.seed.unwrap_or_else(inputs::random_seed);
        let recipe = self.recipe.map(|text| read_recipe(&generator, &text)).transpose().context("--recipe")?;
        let input = match recipe.or(self.scale.map(|scale| generator.preset(scale, seed))) {
            Some(recipe) => {
                let place = engine.options.overrides.place_of_layout(&problem);
                generator.make(&recipe).map_err(|cause| anyhow!("{place}: {cause}"))?.0
            }
            None => generator.varied(&mut fastrand::Rng::with_seed(seed), SMALL_LENGTH, Extent::UNLIMITED),
        };
        inputs::warn_if_cut(engine.events, &generator, &input);
        let mut text = match problem.io.signature() {
            Some(signature) => signature.conventions.lines(&generator.schema().arguments_of(signature, &input)),
            None => generator.schema().text_of(&input),
        };
        if !text.ends_with('\n') {
            text.push('\n');
        }
        engine.events.send(Event::Library(LibraryEvent::Text(&Data::Text(text))));
        Ok(Status::Success)
    }
}
