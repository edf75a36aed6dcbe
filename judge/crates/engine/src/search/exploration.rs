//! Tries input after input until the submission fails.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::failure::{Failure, is_large};
use super::finding::{Ending, Finding, Origin};
use super::inputs::{Inputs, Proposal};
use super::ladder::{Place, Slot};
use super::matchup::{Examined, Interest, Matchup};
use super::reference::ReferenceWatch;
use super::worker::Worker;
use crate::judging::in_order;
use judge_problem::{Data, Verdict};
use judge_process::Cancelled;
use judge_schema::Extent;
use judge_store as store;

/// After a failing input that is large, or cannot be shrunk, this many more are tried for a smaller one.
const RUNS_AFTER_FAILURE: u64 = 200;
const RUNS_AFTER_SLOW_FAILURE: u64 = 5;
/// One repeat in this many is run all the same, since a program may fail by chance.
const REPEATS_PER_RUN: u64 = 8;
/// In bytes, of an input with its answer. Longer ones hardly come twice.
const LONGEST_REMEMBERED: u64 = 100;
const MOST_REMEMBERED: usize = 100_000;

/// A sanitized run costs as much as ten plain ones. So it is for the first inputs, and then for one in a few.
struct Sampling {
    first: u64,
    then_one_in: u64,
}

const SANITIZED_UNAIDED: Sampling = Sampling { first: 1000, then_one_in: 3 };
/// Most of what sanitizers find also gives a wrong answer.
const SANITIZED_BESIDE_REFERENCE: Sampling = Sampling { first: 48, then_one_in: 31 };

/// When a search ends, if it finds nothing.
#[derive(Clone, Copy)]
pub struct Budget {
    pub runs: u64,
    pub deadline: Option<Instant>,
}

pub enum Step<'a> {
    /// With the share of the budget that is spent.
    Ran(f64),
    /// The first of its kind, if the report is still some time off.
    Found(&'a Failure),
    /// `size` is that of the smallest failing input so far.
    Shrinking { runs: u64, size: u64 },
}

/// What the runs so far have decided about the next ones.
#[derive(Clone, Copy, PartialEq)]
struct Policy {
    /// What the reference can finish.
    most: Extent,
    /// In bytes: only a smaller input is of interest if its answer is UNSURE, or if it shows a latent fault.
    unsure_below: u64,
    latent_below: u64,
    wants_large: bool,
    /// Large inputs get half of the time. After that only the preset shapes are run, and not under sanitizers.
    has_time_for_large: bool,
}

/// What stays the same through a search, and is shared by its workers.
struct Course<'a> {
    matchup: &'a Matchup<'a>,
    inputs: &'a Inputs,
    seed: u64,
    budget: Budget,
    /// What became of short inputs that passed.
    passed: Mutex<HashMap<(blake3::Hash, Interest), Examined>>,
}

struct Run {
    proposal: Proposal,
    fingerprint: blake3::Hash,
    examined: Examined,
    took: Duration,
}

impl Course<'_> {
    fn run(&self, worker: &mut Worker, index: u64, policy: Policy) -> Result<Run> {
        let started = Instant::now();
        // However short the time, one input is tried.
        worker.launcher.set_deadline(self.budget.deadline.filter(|_| index > 0));
        let place = Place { seed: self.seed, index, runs: self.budget.runs };
        let slot = match self.inputs.slot(place) {
            slot @ Slot::Preset(_) if policy.wants_large => slot,
            slot if policy.wants_large && policy.has_time_for_large => slot,
            _ => Slot::Small,
        };
        let proposal = self.inputs.make(self.matchup.runner.problem, &mut worker.launcher, place, slot, policy.most)?;
        let fingerprint = store::fingerprint(&proposal.input);
        let interest = self.interest(&proposal, index, policy);
        let key = (fingerprint, interest);
        let passed = || self.passed.lock().expect("nothing panics with the lock");
        let may_recall = !index.is_multiple_of(REPEATS_PER_RUN) && !self.matchup.runner.problem.io.is_interactive();
        let recalled = may_recall.then(|| passed().get(&key).cloned()).flatten();
        let examined = recalled.map_or_else(|| self.examine(worker, &proposal.input, interest), Ok)?;

        let size = store::size(&proposal.input) + examined.reference_run.answer().map_or(0, store::size);
        if examined.failure.is_none() && size <= LONGEST_REMEMBERED && passed().len() < MOST_REMEMBERED {
            passed().insert(key, examined.clone());
        }
        Ok(Run { proposal, fingerprint, examined, took: started.elapsed() })
    }

    fn interest(&self, proposal: &Proposal, index: u64, policy: Policy) -> Interest {
        let size = store::size(&proposal.input);
        let is_compared = self.matchup.reference.is_some() && !self.matchup.is_own_reference;
        let sampling = if is_compared { SANITIZED_BESIDE_REFERENCE } else { SANITIZED_UNAIDED };
        let is_sampled = index < sampling.first || index.is_multiple_of(sampling.then_one_in);
        let is_due = match proposal.slot {
            _ if is_large(&proposal.input) => policy.has_time_for_large,
            Slot::Preset(_) => true,
            Slot::Large => is_sampled || !is_compared,
            Slot::Small | Slot::Medium => is_sampled,
        };
        Interest {
            asks_reference: proposal.extent.is_within(policy.most),
            keeps_unsure: size < policy.unsure_below,
            sanitizes: is_due && size < policy.latent_below,
            parts_tests: index > 0,
        }
    }

    fn examine(&self, worker: &mut Worker, input: &Data, interest: Interest) -> Result<Examined> {
        let mut examined = self.matchup.examine(worker, input, interest)?;
        // Close to the limit, a neighbour on the machine can tip one run over.
        if examined.failure.as_ref().is_some_and(|failure| failure.result.verdict == Verdict::TimeLimit) {
            let again = self.matchup.examine(worker, input, Interest::default())?;
            examined.failure.take_if(|_| again.failure.is_none());
        }
        if let Some(failure) = examined.failure.as_mut().filter(|failure| failure.is_worth_announcing()) {
            worker.launcher.set_deadline(None);
            self.matchup.explain(worker, failure)?;
        }
        Ok(examined)
    }
}

/// What a search has seen so far.
struct Exploration<'a> {
    course: &'a Course<'a>,
    can_shrink: &'a (dyn Fn(&Data) -> bool + Sync),
    /// The number of runs after which it ends.
    last: u64,
    finding: Finding,
    reference: ReferenceWatch<'a>,
    seen: HashSet<blake3::Hash>,
    sanitized: HashSet<blake3::Hash>,
    repeats_in_a_row: u64,
    /// Summed over the workers. `None` if there is no end to it.
    time_for_large: Option<Duration>,
    /// The smallest of each kind, the gravest first. The search goes on past the last two, for a sure one.
    sure: Option<(Failure, Origin)>,
    latent: Option<(Failure, Origin)>,
    unsure: Option<(Failure, Origin)>,
}

/// `can_shrink` says whether a failing input is worth more than the chance of a smaller one.
pub(super) fn explore(
    matchup: &Matchup,
    inputs: &Inputs,
    seed: u64,
    budget: Budget,
    workers: &mut [Worker],
    can_shrink: &(dyn Fn(&Data) -> bool + Sync),
    on_step: &(impl Fn(Step) + Sync),
) -> Result<Finding> {
    let may_be_invalid = matches!(inputs, Inputs::Schema(_)) && !matchup.runner.problem.unchecked.is_empty();
    let time = budget.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
    let mut exploration = Exploration {
        course: &Course { matchup, inputs, seed, budget, passed: Mutex::default() },
        can_shrink,
        last: budget.runs,
        finding: Finding { ended_by: Ending::Runs, ..Finding::default() },
        reference: ReferenceWatch::new(matchup, seed, may_be_invalid),
        seen: HashSet::new(),
        sanitized: HashSet::new(),
        repeats_in_a_row: 0,
        time_for_large: time.map(|time| time * workers.len() as u32 / 2),
        sure: None,
        latent: None,
        unsure: None,
    };
    let ending = exploration.run(workers, on_step);
    exploration.into_finding(ending)
}

impl Exploration<'_> {
    /// A round ends with any change of policy, so what a seed gives does not depend on the number of workers.
    fn run(&mut self, workers: &mut [Worker], on_step: &(impl Fn(Step) + Sync)) -> Result<()> {
        let course = self.course;
        let started = Instant::now();
        while self.finding.runs < self.last {
            let policy = self.policy();
            let work = |worker: &mut Worker, index| course.run(worker, index, policy);
            in_order(workers, self.finding.runs..self.last, work, |run| {
                self.take_in(run, on_step)?;
                let of_time =
                    course.budget.deadline.map_or(0.0, |end| started.elapsed().div_duration_f64(end - started));
                on_step(Step::Ran(of_time.max(self.finding.runs as f64 / course.budget.runs as f64)));
                let is_over = self.finding.runs >= self.last || self.policy() != policy;
                Ok(if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            })?;
        }
        Ok(())
    }

    fn policy(&self) -> Policy {
        let size = |kept: &Option<(Failure, Origin)>| kept.as_ref().map_or(u64::MAX, |(failure, _)| failure.size());
        let will_shrink = |(failure, _): &(Failure, Origin)| !is_large(&failure.input) && self.course.inputs.are_made();
        let has_latent_enough = self.sure.is_some() || self.latent.as_ref().is_some_and(will_shrink);
        Policy {
            most: self.reference.most(),
            unsure_below: size(&self.unsure),
            latent_below: if has_latent_enough { 0 } else { size(&self.latent) / 2 },
            wants_large: self.sure.is_none(),
            has_time_for_large: self.time_for_large != Some(Duration::ZERO),
        }
    }

    fn take_in(&mut self, run: Run, on_step: &impl Fn(Step)) -> Result<()> {
        self.count(&run);
        let Run { proposal, examined, .. } = run;
        let has_failure = self.sure.is_some();
        if !self.reference.take_in(&examined.reference_run, &proposal, has_failure, &mut self.finding)? {
            return Ok(());
        }
        let Some(failure) = examined.failure else { return Ok(()) };
        let is_first = !has_failure && (failure.result.failed() || self.latent.is_none());
        if is_first && failure.is_worth_announcing() {
            on_step(Step::Found(&failure));
        }
        if let Some(more) = self.runs_after(&failure) {
            self.last = self.last.min(self.finding.runs.saturating_add(more));
            self.finding.ended_by = Ending::Failure;
        }
        let kept = match failure.result.failed() {
            true => &mut self.sure,
            false if failure.is_latent() => &mut self.latent,
            false => &mut self.unsure,
        };
        if kept.as_ref().is_none_or(|(best, _)| failure.size() < best.size()) {
            *kept = Some((failure, proposal.generator_seed.map_or(Origin::Search, Origin::Generator)));
        }
        Ok(())
    }

    fn count(&mut self, Run { proposal, fingerprint, examined, took }: &Run) {
        let finding = &mut self.finding;
        finding.runs += 1;
        finding.checked += u64::from(examined.is_answer_checked);
        let is_new = self.seen.insert(*fingerprint);
        finding.tried.largest += u64::from(is_new && matches!(proposal.slot, Slot::Preset(_) | Slot::Large));
        finding.tried.parted += u64::from(is_new && examined.is_parted);
        if examined.is_sanitized && self.sanitized.insert(*fingerprint) {
            finding.tried.sanitized += 1;
            finding.tried.largest_sanitized = finding.tried.largest_sanitized.max(proposal.extent.size);
        }
        if is_large(&proposal.input) {
            self.time_for_large = self.time_for_large.map(|left| left.saturating_sub(*took));
        }
        self.repeats_in_a_row = if is_new { 0 } else { self.repeats_in_a_row + 1 };
        // With no deadline, the user has asked for this many runs. An interactor may draw its own secret.
        let may_end = self.course.budget.deadline.is_some() && !self.course.matchup.runner.problem.io.is_interactive();
        if self.repeats_in_a_row == self.course.inputs.most_repeats() && may_end {
            self.last = finding.runs;
            finding.ended_by = Ending::Repeats;
        }
    }

    /// How many more inputs are worth trying. `None` if all are.
    fn runs_after(&self, failure: &Failure) -> Option<u64> {
        if !failure.result.failed() {
            // All that could outrank it is a crash or a limit, and the largest inputs come soon.
            let is_enough = failure.is_latent() && !self.course.matchup.can_tell_wrong_answers();
            return is_enough.then(|| Place::END_OF_PRESETS.saturating_sub(self.finding.runs).max(RUNS_AFTER_FAILURE));
        }
        Some(match (self.can_shrink)(&failure.input) {
            true if is_large(&failure.input) && self.sure.is_none() => RUNS_AFTER_FAILURE,
            true => 0,
            false if failure.result.verdict.is_past_limit() => RUNS_AFTER_SLOW_FAILURE,
            false => RUNS_AFTER_FAILURE,
        })
    }

    /// `ending` is what [`Self::run`] gave. An error is no longer fatal once there is a failure to show.
    fn into_finding(self, ending: Result<()>) -> Result<Finding> {
        let Self { course, mut finding, .. } = self;
        let matchup = course.matchup;
        match ending {
            Ok(()) => {}
            Err(error) if matchup.runner.host.cancel.check().is_err() => {
                finding.ended_by = Ending::Interrupt;
                finding.cut_short_by = Some(error.context(Cancelled));
            }
            Err(_) if course.budget.deadline.is_some_and(|end| Instant::now() >= end) && finding.runs > 0 => {
                finding.ended_by = Ending::Time
            }
            Err(error) if self.sure.is_some() => finding.cut_short_by = Some(error),
            Err(error) => return Err(error),
        }
        if let Some(blame) = self.reference.blame_for_no_answer()
            && self.sure.is_none()
            && finding.ended_by != Ending::Interrupt
        {
            bail!("{blame}");
        }
        if let Some(alone) = matchup.alone.as_ref().filter(|alone| alone.is_given_up()) {
            finding.tried.parted = 0;
            finding.tried.not_parted = alone.obstacle();
        }
        let (failure, origin) = self.sure.or(self.latent).or(self.unsure).unzip();
        Ok(Finding {
            distinct: self.seen.len(),
            reached: self.reference.finished(),
            failure,
            origin: origin.unwrap_or_default(),
            ..finding
        })
    }
}
