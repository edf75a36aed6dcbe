//! Looks for an input on which a submission fails, and shrinks it.

mod exploration;
mod inputs;
mod ladder;
mod matchup;
mod reach;
mod shrinking;

use anyhow::{Result, bail};

pub use inputs::Inputs;
pub use ladder::{Ladder, constants_in};
pub use matchup::{Failure, Matchup};

use exploration::Exploration;
use judge_problem::{Case, Data, Verdict};
use judge_schema::{Extent, Schema};
use judge_store as store;
use matchup::Worker;

pub const DEFAULT_RUNS: u64 = 2000;

pub struct Search<'a> {
    pub matchup: Matchup<'a>,
    /// What a smaller input must keep to. `None` if that is not known in full.
    pub schema: Option<&'a Schema>,
    pub seed: u64,
}

#[derive(Default)]
pub struct Finding {
    pub runs: u64,
    pub distinct: usize,
    /// Runs whose answer was held to be right.
    pub checked: u64,
    /// Inputs that were too large for the reference.
    pub skipped: u64,
    /// Inputs that the reference failed on, and that may break an unchecked constraint.
    pub doubted: u64,
    /// The largest size and the largest number that the reference finished.
    pub reached: Option<Extent>,
    pub failure: Option<Failure>,
    /// That of the stored case from which `failure` was shrunk.
    pub stored_verdict: Option<Verdict>,
    pub shrink_runs: u64,
    /// Why the failing input could not be shrunk, though there is a schema.
    pub misfit: Option<String>,
    /// What ended the work after the failure was found.
    pub cut_short_by: Option<anyhow::Error>,
}

impl Finding {
    pub fn verdict(&self) -> Verdict {
        Verdict::overall(self.failure.iter().map(|failure| failure.result.verdict).chain(self.stored_verdict))
    }
}

pub enum Step {
    Ran,
    /// `size` is that of the smallest failing input so far.
    Shrinking {
        runs: u64,
        size: u64,
    },
}

impl Search<'_> {
    pub fn explore(&self, inputs: &Inputs, runs: u64, jobs: usize, on_step: impl Fn(Step) + Sync) -> Result<Finding> {
        let mut workers = self.matchup.workers(jobs)?;
        let mut exploration = Exploration::new(&self.matchup, self.seed, runs);
        let io = &self.matchup.runner.problem.io;
        let can_shrink = |input: &Data| self.schema.is_some() && io.read(input).is_some_and(|read| read.is_ok());
        let ending = exploration.run(&mut workers, inputs, can_shrink, || on_step(Step::Ran));
        let finding = exploration.into_finding(ending)?;
        let shrunk = self.shrink(&mut workers[0], finding, on_step);
        self.doubt_input(&mut workers[0], shrunk)
    }

    pub fn shrink_case(&self, case: &Case, on_step: impl Fn(Step)) -> Result<Finding> {
        let worker = &mut self.matchup.workers(1)?[0];
        let failure = self.failure_on(worker, case)?;
        let verdict = failure.as_ref().map_or(Verdict::Accepted, |failure| failure.result.verdict);
        let found = Finding { runs: 1, distinct: 1, checked: 1, stored_verdict: Some(verdict), ..Finding::default() };
        let is_wrong = failure.as_ref().is_some_and(Failure::is_about_answer);
        if is_wrong && !self.matchup.can_tell_wrong_answers() {
            bail!(
                "shrinking a wrong answer needs the right ones: give --against SUBMISSION, or set reference in problem.yaml"
            );
        }
        let shrunk = self.shrink(worker, Finding { failure, ..found }, on_step);
        self.doubt_input(worker, shrunk)
    }

    /// A generator's input is valid, and so is a stored one. One that the schema made is only as good as the schema,
    /// so a stored case that fails takes its place.
    fn doubt_input(&self, worker: &mut Worker, mut finding: Finding) -> Result<Finding> {
        let problem = self.matchup.runner.problem;
        let may_be_invalid = self.schema.is_some() && !problem.unchecked.is_empty();
        let Some(failure) = finding.failure.as_mut().filter(|_| may_be_invalid) else { return Ok(finding) };
        let (mut stored, _) = store::load_cases(problem);
        let found = store::fingerprint(&failure.input);
        if stored.iter().any(|case| store::fingerprint(&case.input) == found) {
            return Ok(finding);
        }
        failure.result.doubt_input(&problem.unchecked);
        if finding.stored_verdict.is_some() || finding.cut_short_by.is_some() {
            return Ok(finding);
        }
        stored.sort_by_key(|case| store::size(&case.input));
        for case in &stored {
            if let Some(failure) = self.failure_on(worker, case)?.filter(|failure| failure.result.failed()) {
                return Ok(Finding { failure: Some(failure), shrink_runs: 0, ..finding });
            }
        }
        Ok(finding)
    }

    fn failure_on(&self, worker: &mut Worker, case: &Case) -> Result<Option<Failure>> {
        let result = self.matchup.runner.judge(&mut worker.launcher, self.matchup.submission, case)?;
        if result.passed() {
            return Ok(None);
        }
        let input = store::loaded(&case.input)?.into_owned();
        Ok(Some(Failure { input, expected: case.expected.clone(), result }))
    }

    fn shrink(&self, worker: &mut Worker, mut finding: Finding, on_step: impl Fn(Step)) -> Finding {
        let Some(schema) = self.schema.filter(|_| finding.cut_short_by.is_none()) else { return finding };
        let Some(failure) = finding.failure.take() else { return finding };
        match self.matchup.runner.problem.io.read(&failure.input) {
            Some(Ok(input)) => {
                let on_run = |runs, size| on_step(Step::Shrinking { runs, size });
                let shrunk = shrinking::shrink(&self.matchup, worker, schema, input, failure, on_run);
                Finding {
                    failure: Some(shrunk.failure),
                    shrink_runs: shrunk.runs,
                    cut_short_by: shrunk.cut_short_by,
                    ..finding
                }
            }
            unread => {
                let misfit = unread.and_then(Result::err).map(|violation| violation.to_string());
                Finding { failure: Some(failure), misfit, ..finding }
            }
        }
    }
}
