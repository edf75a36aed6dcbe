//! What a search has tried, and what came of it.

use serde::Serialize;

use super::census::Census;
use super::costliest::Costly;
use super::failure::Failure;
use judge_problem::Verdict;
use judge_schema::{Extent, Recipe};

#[derive(Default)]
pub struct Finding {
    pub runs: u64,
    pub distinct: usize,
    /// With a validator, `checked` and `tried` count only inputs that it has accepted.
    pub census: Option<Census>,
    /// Why the search shows nothing, though it found no failure.
    pub doubts: Vec<String>,
    /// Runs whose answer was held to be right.
    pub checked: u64,
    /// Inputs that were too large for the reference.
    pub skipped: u64,
    /// Inputs that the reference failed on, and that may break an unchecked constraint.
    pub doubted: u64,
    /// The largest size and the largest number that the reference finished.
    pub reached: Option<Extent>,
    pub tried: Tried,
    pub ended_by: Ending,
    pub failure: Option<Failure>,
    pub origin: Origin,
    /// What the failing input is, if a random one of its size does not fail. With no failure, the slowest input.
    pub costliest: Option<Costly>,
    /// Whether `costliest` is the failing input.
    pub is_failure_described: bool,
    /// With no failure, the input that takes most memory, if that is notably more.
    pub hungriest: Option<Costly>,
    /// That of the stored case from which `failure` was shrunk.
    pub stored_verdict: Option<Verdict>,
    pub shrink_runs: u64,
    pub is_shrinking_out_of_time: bool,
    /// Why the failing input could not be shrunk, though there is a schema.
    pub misfit: Option<String>,
    /// What ended the work early, if that is not the clock.
    pub cut_short_by: Option<anyhow::Error>,
}

/// Counts of distinct inputs.
#[derive(Default)]
pub struct Tried {
    /// At or near the greatest size.
    pub largest: u64,
    /// Whether the validator has rejected any such.
    pub has_rejected_largest: bool,
    /// In the search for the costliest.
    pub climbed: u64,
    pub sanitized: u64,
    /// In values.
    pub largest_sanitized: u64,
    /// Those whose last test was also run alone.
    pub parted: u64,
    /// Why there were none, if the input is a list of tests.
    pub not_parted: Option<&'static str>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    #[default]
    Failure,
    Runs,
    Time,
    /// No new input has come for a long time.
    Repeats,
    Interrupt,
}

/// Where the failing input came from, before it was shrunk.
#[derive(Clone, Default)]
pub enum Origin {
    #[default]
    Search,
    /// The user's, with this seed.
    Generator(u64),
    Recipe(Recipe),
    Case(String),
    /// The search of the submission with this label.
    Other(String),
}

impl Finding {
    /// For one input that was given.
    pub fn of_input(failure: Option<Failure>, origin: Origin) -> Self {
        let checked = failure.as_ref().is_none_or(Failure::is_about_answer).into();
        Self { runs: 1, distinct: 1, checked, failure, origin, ..Self::default() }
    }

    pub fn verdict(&self) -> Verdict {
        let found = self.failure.iter().map(|failure| failure.result.verdict);
        let doubted = (!self.doubts.is_empty()).then_some(Verdict::Unsure);
        Verdict::overall(found.chain(self.stored_verdict).chain(doubted))
    }
}
