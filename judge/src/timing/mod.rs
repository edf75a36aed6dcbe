//! Times submissions: a fresh process for every sample, one at a time, in shuffled rounds.

pub mod scale;
mod statistics;

use std::time::{Duration, Instant};

use anyhow::Result;

pub use statistics::{Estimate, FEWEST_SAMPLES, Ratio};

use crate::judging::{CaseResult, CaseRunner};
use judge_language::{CompileError, Program};
use judge_problem::Case;

/// Sampling ends after this long for each submission, once there are enough rounds for an interval.
pub const BUDGET: Duration = Duration::from_secs(2);
/// For slow submissions it ends after this long for each, even if there are not.
const LONGEST: Duration = Duration::from_secs(30);
/// It ends sooner, after at least this many rounds, if every interval is this narrow.
const STABLE_ROUNDS: usize = 30;
const STABLE_SPREAD: f64 = 0.01;
/// Wider intervals than this draw a warning.
const NOISY_SPREAD: f64 = 0.05;

pub struct CaseTiming<'a> {
    pub case: &'a Case,
    /// Both in milliseconds.
    pub method: Estimate,
    pub cpu: Estimate,
    pub memory: u64,
}

pub struct Timed<'a> {
    pub label: String,
    /// Empty for a submission that failed.
    pub cases: Vec<CaseTiming<'a>>,
    /// The method's time summed over the cases.
    pub total: Estimate,
    /// With the case, unless it is a compile error.
    pub failure: Option<(Option<&'a Case>, CaseResult)>,
    /// To the baseline: the first submission that did not fail.
    pub ratio: Option<Ratio>,
}

pub struct Timing<'a> {
    pub submissions: Vec<Timed<'a>>,
    pub rounds: usize,
    pub stable: bool,
}

impl<'a> Timing<'a> {
    pub fn passing(&self) -> impl Iterator<Item = &Timed<'a>> {
        self.submissions.iter().filter(|timed| timed.failure.is_none())
    }

    /// The widest interval, as a share of its median, if that is too wide to trust.
    pub fn noise(&self) -> Option<f64> {
        let spreads = self.passing().map(|timed| timed.ratio.map_or(timed.total, |ratio| ratio.estimate).spread());
        spreads.reduce(f64::max).filter(|&spread| spread > NOISY_SPREAD)
    }
}

#[derive(Clone, Copy)]
struct Sample {
    method: f64,
    cpu: f64,
    memory: u64,
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

struct Entrant<'a> {
    /// By case, then by round.
    samples: Vec<Vec<Sample>>,
    failure: Option<(Option<&'a Case>, CaseResult)>,
}

impl Entrant<'_> {
    /// The method's time in each round.
    fn totals(&self) -> Vec<f64> {
        (0..self.samples[0].len()).map(|round| self.samples.iter().map(|samples| samples[round].method).sum()).collect()
    }
}

/// `on_progress` gets the share of the work that is done, from 0 to 1.
pub fn measure<'a>(
    judge: &CaseRunner,
    programs: &[(String, Result<Program, CompileError>)],
    cases: &'a [Case],
    runs: Option<usize>,
    on_progress: impl Fn(f64),
) -> Result<Timing<'a>> {
    let mut launcher = judge.launcher()?;
    let compile_failure = |error: &CompileError| (None, CaseResult::from(error));
    let mut entrants: Vec<Entrant> = programs
        .iter()
        .map(|(_, program)| Entrant {
            samples: vec![Vec::new(); cases.len()],
            failure: program.as_ref().err().map(compile_failure),
        })
        .collect();
    let (mut case_order, mut entrant_order): (Vec<_>, Vec<_>) =
        ((0..cases.len()).collect(), (0..programs.len()).collect());
    let (budget, longest) = (BUDGET * programs.len() as u32, LONGEST * programs.len() as u32);
    let (mut started, mut stable) = (Instant::now(), false);
    let mut rounds = 0;
    // Round 0 warms up, and goes in order, so that a failure is the first one.
    loop {
        for (step, &case) in case_order.iter().enumerate() {
            // Samples that will be compared are taken next to each other.
            fastrand::shuffle(&mut entrant_order);
            for &index in &entrant_order {
                let (Ok(program), entrant @ Entrant { failure: None, .. }) = (&programs[index].1, &mut entrants[index])
                else {
                    continue;
                };
                let result = judge.judge(&mut launcher, program, &cases[case])?;
                if !result.passed() {
                    entrant.failure = Some((Some(&cases[case]), result));
                } else if rounds > 0 {
                    let (method, cpu) = (milliseconds(result.method_time), milliseconds(result.usage.cpu));
                    entrant.samples[case].push(Sample { method, cpu, memory: result.usage.memory });
                }
            }
            let done = rounds as f64 + (step + 1) as f64 / cases.len() as f64;
            let by_rounds = done / (runs.unwrap_or(FEWEST_SAMPLES) + 1) as f64;
            on_progress(if runs.is_some() {
                by_rounds
            } else {
                by_rounds.min(started.elapsed().div_duration_f64(budget))
            });
        }
        if rounds == 0 {
            started = Instant::now();
        }
        // Summing every round again after each one would cost more than the rounds.
        if runs.is_none() && rounds >= STABLE_ROUNDS && rounds % 10 == 0 {
            stable = summarise(&entrants)
                .iter()
                .all(|(total, ratio)| ratio.map_or(*total, |ratio| ratio.estimate).spread() <= STABLE_SPREAD);
        }
        let spent = started.elapsed() > if rounds < FEWEST_SAMPLES { longest } else { budget };
        if runs.map_or(stable || spent, |runs| rounds >= runs)
            || entrants.iter().all(|entrant| entrant.failure.is_some())
        {
            break;
        }
        rounds += 1;
        fastrand::shuffle(&mut case_order);
    }
    let summaries = summarise(&entrants);
    let timed = entrants.into_iter().zip(programs).zip(summaries).map(|((entrant, (label, _)), (total, ratio))| {
        let timings = cases.iter().zip(&entrant.samples).map(|(case, samples)| CaseTiming {
            case,
            method: Estimate::of(samples.iter().map(|sample| sample.method)),
            cpu: Estimate::of(samples.iter().map(|sample| sample.cpu)),
            memory: samples.iter().map(|sample| sample.memory).max().unwrap_or(0),
        });
        let cases = if entrant.failure.is_none() { timings.collect() } else { Vec::new() };
        Timed { label: label.clone(), cases, total, failure: entrant.failure, ratio }
    });
    Ok(Timing { submissions: timed.collect(), rounds, stable })
}

/// Each entrant's total and its ratio to the baseline.
fn summarise(entrants: &[Entrant]) -> Vec<(Estimate, Option<Ratio>)> {
    let mut baseline: Option<Vec<f64>> = None;
    let summary = |entrant: &Entrant| {
        if entrant.failure.is_some() {
            return (Estimate::default(), None);
        }
        let totals = entrant.totals();
        let summary = (
            Estimate::of(totals.iter().copied()),
            baseline.as_ref().map(|baseline| statistics::ratio(baseline, &totals)),
        );
        baseline.get_or_insert(totals);
        summary
    };
    entrants.iter().map(summary).collect()
}
