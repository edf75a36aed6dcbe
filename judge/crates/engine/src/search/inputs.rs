//! Where a search's inputs come from.

use anyhow::{Context, Result, anyhow, bail};

use super::ladder::{Ladder, Place, Slot};
use crate::judging::{CaseRunner, HELPER_LIMITS, run_helper};
use judge_language::Program;
use judge_problem::{Data, Io, Problem};
use judge_process::{Ending, Files, Launcher, files};
use judge_schema::{Extent, Generator, Input, Recipe};
use judge_store as store;
use judge_value::Value;
use judge_value::literal::{Cursor, Notation};

pub enum Inputs {
    Schema(Box<Ladder>),
    /// It gets a seed and then the arguments, and prints one input.
    Program(Box<Program>, Vec<String>),
    /// For an interactor that draws its own secret.
    Empty,
}

pub(super) struct Proposal {
    pub input: Data,
    pub extent: Extent,
    /// For one that was made to be large.
    pub recipe: Option<Recipe>,
    /// What the user's generator was given.
    pub generator_seed: Option<u64>,
}

impl Proposal {
    pub fn of(problem: &Problem, generator: &Generator, input: &Input, recipe: Option<Recipe>) -> Self {
        let schema = generator.schema();
        let extent = input.extent(schema);
        Self { input: Data::of_input(schema, problem.io.signature(), input), extent, recipe, generator_seed: None }
    }
}

impl Inputs {
    pub(super) fn ladder(&self) -> Option<&Ladder> {
        if let Self::Schema(ladder) = self { Some(ladder) } else { None }
    }

    /// Whether the judge makes them, and so chooses their sizes.
    pub fn are_made(&self) -> bool {
        matches!(self, Self::Schema(_))
    }

    /// After this many inputs in a row that have all been seen, there are few others.
    pub(super) fn most_repeats(&self) -> u64 {
        if self.are_made() { 1000 } else { 200 }
    }

    pub(super) fn slot(&self, place: Place) -> Slot {
        if let Self::Schema(ladder) = self { ladder.slot(place) } else { Slot::Small }
    }

    /// `most` is what the reference can finish. Some inputs go beyond it, for the submission alone.
    pub(super) fn make(
        &self,
        problem: &Problem,
        launcher: &mut Launcher,
        place: Place,
        slot: Slot,
        most: Extent,
    ) -> Result<Proposal> {
        match self {
            Self::Schema(ladder) => {
                let (input, recipe) = ladder.input(place, slot, most);
                Ok(Proposal::of(problem, &ladder.generator, &input, recipe))
            }
            Self::Empty => Ok(Proposal {
                input: Data::Text(String::new()),
                extent: Extent::default(),
                recipe: None,
                generator_seed: None,
            }),
            Self::Program(program, arguments) => {
                // Small enough for an int, and far apart for neighbouring seeds.
                let first = fastrand::Rng::with_seed(place.seed).u32(..1_000_000_000);
                let seed = (u64::from(first) + place.index) % (1 << 31);
                let arguments = [&[seed.to_string()], &arguments[..]].concat();
                let (input, extent) = generate(problem, launcher, program, &arguments)
                    .with_context(|| format!("the generator {} failed on seed {seed}", program.label))?;
                Ok(Proposal { input, extent, recipe: None, generator_seed: Some(seed) })
            }
        }
    }

    /// As they do from a generator that seeds itself.
    pub fn differ_for_one_seed(&self, runner: &CaseRunner, seed: u64) -> Result<bool> {
        const TRIES: usize = 6;
        let launcher = &mut runner.launcher()?;
        let place = Place { seed, index: 0, runs: 1 };
        let made =
            (0..TRIES).map(|_| Ok(self.make(runner.problem, launcher, place, Slot::Small, Extent::UNLIMITED)?.input));
        let made = made.collect::<Result<Vec<_>>>()?;
        Ok(made.iter().any(|input| *input != made[0]))
    }
}

fn generate(
    problem: &Problem,
    launcher: &mut Launcher,
    program: &Program,
    arguments: &[String],
) -> Result<(Data, Extent)> {
    let output = files::in_memory(&[])?;
    let outcome =
        run_helper(launcher, program, HELPER_LIMITS, arguments, Files { stdout: Some(&output), ..Files::default() })?;
    if outcome.ending != Ending::SUCCESS {
        bail!("{}\n{}", outcome.ending.describe(), outcome.stderr.text);
    }
    let text = String::from_utf8(files::read_start(&output, store::MAX_FILE_SIZE)?)?;
    let Io::Call(method) = &problem.io else {
        let extent = Extent::of_text(&text);
        return Ok((Data::Text(text), extent));
    };
    let mut cursor = Cursor::new(&text, Notation::Typed);
    cursor.example_title();
    let arguments = cursor.arguments(&method.signature)?;
    cursor.end()?;
    method.check(&arguments).map_err(|violation| anyhow!(violation.message))?;
    let extent = Extent::of(arguments.iter().flat_map(Value::parts).filter(|part| !matches!(part, Value::Array(_))));
    Ok((Data::arguments(&method.signature, &arguments), extent))
}
