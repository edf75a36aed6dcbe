//! Where a stress test's inputs come from.

use anyhow::{Context, Result, anyhow, bail};

use crate::judging::run_helper;
use crate::language::Program;
use crate::problem::constraints::Generator;
use crate::problem::literal::{Cursor, Notation};
use crate::problem::{Data, Io, Method, Problem, Signature};
use crate::process::{Ending, Files, Launcher, files};
use crate::store;

pub enum Inputs<'a> {
    Constraints(&'a Signature, Generator<'a>),
    /// Gets a seed as its argument, and prints one input.
    Program(&'a Program),
}

impl Inputs<'_> {
    pub(super) fn make(&self, problem: &Problem, launcher: &mut Launcher, seed: u64, index: u64) -> Result<Data> {
        match self {
            Self::Constraints(signature, generator) => {
                Ok(Data::arguments(signature, &generator.varied(seed, index).map_err(|cause| anyhow!(cause))?))
            }
            Self::Program(program) => {
                // Small enough for an int, and far apart for neighbouring seeds.
                let seed = (u64::from(fastrand::Rng::with_seed(seed).u32(..1_000_000_000)) + index) % (1 << 31);
                generate(problem, launcher, program, seed)
                    .with_context(|| format!("the generator {} failed on seed {seed}", program.label))
            }
        }
    }
}

fn generate(problem: &Problem, launcher: &mut Launcher, program: &Program, seed: u64) -> Result<Data> {
    let output = files::in_memory(&[])?;
    let outcome =
        run_helper(launcher, program, &[seed.to_string()], Files { stdout: Some(&output), ..Files::default() })?;
    if outcome.ending != Ending::SUCCESS {
        bail!("{}\n{}", outcome.ending.describe(), outcome.stderr.text);
    }
    let text = String::from_utf8(files::read_start(&output, store::MAX_FILE_SIZE)?)?;
    let Io::Call(method @ Method { signature, .. }) = &problem.io else { return Ok(Data::Text(text)) };
    let mut cursor = Cursor::new(&text, Notation::Typed);
    let arguments = cursor.arguments(signature)?;
    cursor.end()?;
    method.check(&arguments).map_err(|violation| anyhow!(violation.message))?;
    Ok(Data::arguments(signature, &arguments))
}
