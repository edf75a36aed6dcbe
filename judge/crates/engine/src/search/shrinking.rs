//! Runs the candidates that a schema offers in place of a failing input.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::Result;

use super::failure::{Failure, Witness};
use super::matchup::{Examined, Interest, Matchup, ReferenceRun};
use super::worker::Worker;
use judge_problem::{Data, Verdict};
use judge_schema::{Input, Schema, Trial};
use judge_store as store;

const TRIES: u64 = 10_000;
/// A candidate for TLE gets this part of the time limit, so that an endless loop shrinks quickly.
const PARTS_OF_TIME_LIMIT: u32 = 4;
const LONGEST_TRIAL: Duration = Duration::from_millis(500);
/// The one that is kept must outlast this many limits, so that it fails on a faster machine too.
const CLEAR_EXCESS: u32 = 2;

pub struct Shrunk {
    pub failure: Failure,
    pub runs: u64,
    /// The worker's deadline, Ctrl-C, or trouble with the machine.
    pub cut_short_by: Option<anyhow::Error>,
}

struct Shrinking<'a> {
    matchup: &'a Matchup<'a>,
    worker: &'a mut Worker,
    schema: &'a Schema,
    best: Shrunk,
    tried: HashSet<blake3::Hash>,
    /// The least size that the reference could not finish.
    too_large: u64,
    /// Ever smaller candidates for TLE that have used up their part of the limit.
    slow: Vec<Data>,
}

/// Keeps the verdict and its witness, unless a sure one turns up in place of UNSURE.
/// `on_run` gets the number of runs, and the size of the smallest failing input.
pub(super) fn shrink(
    matchup: &Matchup,
    worker: &mut Worker,
    schema: &Schema,
    input: Input,
    failure: Failure,
    on_run: impl Fn(u64, u64),
) -> Shrunk {
    let mut size = input.extent(schema).size;
    let best = Shrunk { failure, runs: 0, cut_short_by: None };
    let mut shrinking =
        Shrinking { matchup, worker, schema, best, tried: HashSet::new(), too_large: u64::MAX, slow: Vec::new() };
    judge_schema::shrink(schema, input, &mut |candidate| {
        let trial = shrinking.test(candidate).unwrap_or_else(|error| {
            shrinking.best.cut_short_by = Some(error);
            Trial::Stop
        });
        if trial == Trial::Fails {
            size = candidate.extent(schema).size;
        }
        on_run(shrinking.best.runs, size);
        trial
    });
    if shrinking.best.cut_short_by.is_none() {
        shrinking.best.cut_short_by = shrinking.confirm_slow().err();
    }
    shrinking.best
}

impl Shrinking<'_> {
    fn test(&mut self, candidate: &Input) -> Result<Trial> {
        let size = candidate.extent(self.schema).size;
        if self.best.runs >= TRIES {
            return Ok(Trial::Stop);
        }
        if size >= self.too_large {
            return Ok(Trial::TooLarge);
        }
        let input = Data::of_input(self.schema, self.matchup.runner.problem.io.signature(), candidate);
        if !self.tried.insert(store::fingerprint(&input)) {
            return Ok(Trial::Passes);
        }
        self.best.runs += 1;
        let best = &self.best.failure;
        if best.result.verdict == Verdict::TimeLimit {
            return self.test_time(input);
        }
        let interest = Interest {
            // Any other failure shows without an answer.
            asks_reference: best.is_about_answer(),
            keeps_unsure: best.is_about_answer() && !best.result.failed(),
            sanitizes: best.is_latent(),
            parts_tests: best.witness == Witness::Itself,
            validates: false,
        };
        let Examined { reference_run, failure, .. } = self.matchup.examine(self.worker, &input, interest)?;
        if matches!(reference_run, ReferenceRun::PastLimit(_)) {
            self.too_large = size;
            return Ok(Trial::TooLarge);
        }
        let Some(failure) = failure.filter(|failure| can_replace(best, failure)) else { return Ok(Trial::Passes) };
        self.best.failure = failure;
        Ok(Trial::Fails)
    }

    fn test_time(&mut self, input: Data) -> Result<Trial> {
        let time = (self.matchup.runner.problem.limits.time / PARTS_OF_TIME_LIMIT).min(LONGEST_TRIAL);
        // What is left of the time is for confirming.
        if self.worker.launcher.time_left().is_some_and(|left| left < self.time_to_confirm()) {
            return Ok(Trial::Stop);
        }
        if !self.matchup.runner.admits(&mut self.worker.launcher, &input)? {
            return Ok(Trial::Passes);
        }
        let run = self.run_within(time, input)?;
        if run.result.verdict != Verdict::TimeLimit {
            // If the time grows with the input, a smaller one would only be closer to the limit.
            return Ok(if run.result.usage.cpu > time / 3 { Trial::Stop } else { Trial::Passes });
        }
        if let [.., before, _] = &self.slow[..]
            && store::size(before) < 2 * store::size(&run.input)
        {
            self.slow.pop();
        }
        self.slow.push(run.input);
        Ok(Trial::Fails)
    }

    fn time_to_confirm(&self) -> Duration {
        2 * CLEAR_EXCESS * self.matchup.runner.problem.limits.time
    }

    fn confirm_slow(&mut self) -> Result<()> {
        while let Some(input) = self.slow.pop() {
            let run = self.run_within(CLEAR_EXCESS * self.matchup.runner.problem.limits.time, input)?;
            if run.result.verdict == Verdict::TimeLimit {
                self.best.failure = run;
                break;
            }
        }
        Ok(())
    }

    /// It is a failure only if its result says so.
    fn run_within(&mut self, time: Duration, input: Data) -> Result<Failure> {
        let Matchup { runner, submission, .. } = self.matchup;
        let result = runner.judge_input(&mut self.worker.launcher, &submission.allowed(time), &input, None)?;
        Ok(Failure::of_run(runner.problem, input, None, result))
    }
}

fn can_replace(best: &Failure, candidate: &Failure) -> bool {
    let is_alike = (candidate.result.verdict, candidate.witness) == (best.result.verdict, best.witness);
    let is_as_valid = candidate.unvalidated.is_none() || best.unvalidated.is_some();
    is_as_valid && (is_alike || (candidate.result.failed() && !best.result.failed()))
}
