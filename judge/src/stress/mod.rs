//! Looks for an input on which a submission fails, and shrinks it.

mod inputs;

use std::collections::HashSet;
use std::ops::ControlFlow;

use anyhow::{Result, bail};

pub use inputs::Inputs;

use crate::judging::{CaseResult, CaseRunner, Verdict, in_order};
use crate::language::Program;
use crate::problem::constraints::smaller_inputs;
use crate::problem::{Case, Data, Io, Method, Value};
use crate::process::{Cancelled, Launcher};
use crate::store;

pub const DEFAULT_RUNS: u64 = 2000;

/// Shrinking is bounded in tries, not in time, so that a seed always gives the same result.
const SHRINK_TRIES: usize = 10_000;
/// For a failure that takes the whole time limit to show.
const SLOW_SHRINK_TRIES: usize = 30;
/// A generator's input cannot be shrunk, so this many more are tried for a smaller one.
const RUNS_AFTER_FAILURE: u64 = 200;

pub struct Stress<'a> {
    pub judge: &'a CaseRunner<'a>,
    pub submission: &'a Program,
    pub reference: Option<&'a Program>,
    pub inputs: Inputs<'a>,
    pub seed: u64,
}

pub struct Failure {
    pub input: Data,
    /// `None` without a reference.
    pub expected: Option<Data>,
    pub result: CaseResult,
}

pub struct Finding {
    pub runs: u64,
    pub distinct: usize,
    pub failure: Option<Failure>,
    /// What went wrong after the failure was found.
    pub cut_short_by: Option<anyhow::Error>,
}

pub enum Event {
    Ran,
    Shrinking,
}

enum Trial {
    Passed,
    Failed(Box<Failure>),
    ReferenceFailed(Box<CaseResult>),
}

impl Stress<'_> {
    pub fn run(&self, runs: u64, jobs: usize, on_event: impl Fn(Event) + Sync) -> Result<Finding> {
        let mut launchers = self.judge.launchers(jobs)?;
        let can_shrink = matches!(self.inputs, Inputs::Constraints(..));
        let (mut seen, mut done, mut last) = (HashSet::new(), 0, runs);
        let mut smallest: Option<Failure> = None;
        let work = |launcher: &mut Launcher, index| {
            let input = self.inputs.make(self.judge.problem, launcher, self.seed, index)?;
            Ok((self.trial(launcher, &input)?, input))
        };
        let searched = in_order(&mut launchers, 0..runs, work, |(trial, input)| {
            done += 1;
            seen.insert(store::fingerprint(&input));
            on_event(Event::Ran);
            match trial {
                Trial::ReferenceFailed(result) if smallest.is_none() => {
                    bail!(self.blame_reference(&result, &input, done))
                }
                Trial::Failed(failure)
                    if smallest.as_ref().is_none_or(|best| store::size(&input) < store::size(&best.input)) =>
                {
                    let more = if is_slow(&failure.result) { 5 } else { RUNS_AFTER_FAILURE };
                    last = last.min(if can_shrink { done } else { done + more });
                    smallest = Some(*failure);
                }
                _ => {}
            }
            Ok(if done >= last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        });
        let cut_short_by = match searched {
            Err(error) if smallest.is_none() || error.is::<Cancelled>() => return Err(error),
            other => other.err(),
        };
        if can_shrink && let Some(failure) = smallest.take() {
            on_event(Event::Shrinking);
            smallest = Some(self.shrink(&mut launchers, failure)?);
        }
        Ok(Finding { runs: done, distinct: seen.len(), failure: smallest, cut_short_by })
    }

    fn trial(&self, launcher: &mut Launcher, input: &Data) -> Result<Trial> {
        let (result, expected) = match self.reference {
            None => (self.judge.solve(launcher, self.submission, input)?, None),
            Some(reference) => {
                let mut trusted = self.judge.solve(launcher, reference, input)?;
                let Some(expected) = trusted.actual.take() else {
                    return Ok(Trial::ReferenceFailed(Box::new(trusted)));
                };
                let case = Case::new("generated".into(), input.clone(), expected);
                (self.judge.judge(launcher, self.submission, &case)?, Some(case.expected))
            }
        };
        Ok(if result.passed() {
            Trial::Passed
        } else {
            Trial::Failed(Box::new(Failure { input: input.clone(), expected, result }))
        })
    }

    /// Takes the first smaller input that gets the same verdict, until there is none.
    fn shrink(&self, launchers: &mut [Launcher], mut failure: Failure) -> Result<Failure> {
        let Io::Call(Method { signature, constraints }) = &self.judge.problem.io else { return Ok(failure) };
        // Every try copies and sends the whole input.
        let cost = |input: &Data| 1 + store::size(input) as usize / 100_000;
        let mut tries_left = if is_slow(&failure.result) { SLOW_SHRINK_TRIES } else { SHRINK_TRIES };
        let mut tried = HashSet::new();
        // The edits before the last one that worked have just failed, so they go to the back.
        let mut resume = 0;
        while tries_left > 0 {
            let (values, verdict) = (failure.input.values().unwrap_or_default(), failure.result.verdict);
            let edits = || smaller_inputs(signature, constraints, &values).enumerate();
            let rotated = edits().skip(resume).chain(edits().take(resume));
            let candidates = rotated.map(|(place, values)| (place, Data::arguments(signature, &values)));
            let mut offered = tried.clone();
            let fresh = candidates.filter(move |(_, input)| offered.insert(store::fingerprint(input)));
            let mut smaller = None;
            let work = |launcher: &mut _, (place, input)| Ok((place, self.trial(launcher, &input)?, input));
            in_order(launchers, fresh, work, |(place, trial, input)| {
                tried.insert(store::fingerprint(&input));
                match trial {
                    Trial::Failed(found) if found.result.verdict == verdict => {
                        tries_left = tries_left.saturating_sub(cost(&input));
                        smaller = Some((place, *found));
                    }
                    // An input that passes does so quickly.
                    Trial::Passed if is_slow(&failure.result) && tried.len() < 10 * SLOW_SHRINK_TRIES => {}
                    _ => tries_left = tries_left.saturating_sub(cost(&input)),
                }
                Ok(if smaller.is_some() || tries_left == 0 {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                })
            })?;
            let Some(found) = smaller else { break };
            (resume, failure) = found;
        }
        Ok(failure)
    }

    fn blame_reference(&self, result: &CaseResult, input: &Data, run: u64) -> String {
        let shown = match input.values() {
            Some(values) => values.iter().map(Value::to_string).collect::<Vec<_>>().join(" "),
            None => store::start_of(input, 1000),
        };
        let cut = if shown.chars().count() > 300 { "…" } else { "" };
        format!(
            "the reference {} failed on run {run} of seed {}, so the fault is the reference's\n  {}\n  input: {shown:.300}{cut}",
            self.reference.map_or("", |reference| &reference.label),
            self.seed,
            result.summary(),
        )
    }
}

fn is_slow(result: &CaseResult) -> bool {
    matches!(result.verdict, Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit)
}
