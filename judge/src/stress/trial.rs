//! One input, put to the reference and then to the submission.

use std::time::Duration;

use anyhow::Result;

use crate::judging::{CaseResult, CaseRunner, Shortcut, Verdict};
use judge_language::Program;
use judge_problem::{Case, Data};
use judge_process::Launcher;

pub struct Contest<'a> {
    pub judge: &'a CaseRunner<'a>,
    pub submission: &'a Program,
    pub reference: Option<&'a Program>,
}

/// What one thread runs programs with.
pub struct Worker {
    pub launcher: Launcher,
    submission: Shortcut,
    reference: Shortcut,
}

pub struct Failure {
    pub input: Data,
    /// `None` if no reference gave an answer.
    pub expected: Option<Data>,
    pub result: CaseResult,
}

impl Failure {
    pub fn is_wrong_answer(&self) -> bool {
        self.result.verdict == Verdict::WrongAnswer
    }
}

/// What the reference made of an input.
pub enum Opinion {
    Answer { expected: Data, cpu: Duration },
    PastLimit(Box<CaseResult>),
    Crashed(Box<CaseResult>),
    NotAsked,
}

impl Opinion {
    fn of(mut result: CaseResult) -> Self {
        match result.actual.take() {
            Some(expected) => Self::Answer { expected, cpu: result.usage.cpu },
            // The stack is a limit too.
            None if is_past_limit(result.verdict) || result.overflowed_stack => Self::PastLimit(Box::new(result)),
            None => Self::Crashed(Box::new(result)),
        }
    }

    pub fn answer(&self) -> Option<&Data> {
        if let Self::Answer { expected, .. } = self { Some(expected) } else { None }
    }
}

impl Contest<'_> {
    pub fn can_tell_wrong_answers(&self) -> bool {
        self.reference.is_some() || self.judge.problem.io.is_interactive()
    }

    pub(super) fn workers(&self, count: usize) -> Result<Vec<Worker>> {
        let worker = |launcher| Worker { launcher, submission: Shortcut::default(), reference: Shortcut::default() };
        Ok(self.judge.launchers(count)?.into_iter().map(worker).collect())
    }

    /// A failure, and the answer that it is held against, always come from fresh processes.
    pub(super) fn examine(
        &self,
        worker: &mut Worker,
        input: &Data,
        asks_reference: bool,
    ) -> Result<(Opinion, Option<Failure>)> {
        let warm_opinion = match self.reference.filter(|_| asks_reference) {
            Some(reference) => self.judge.solve_warm(&mut worker.reference, reference, input)?.map(Opinion::of),
            None => None,
        };
        let is_warm = warm_opinion.is_some();
        let opinion = match warm_opinion {
            Some(opinion) => opinion,
            None if asks_reference => self.ask_reference(&mut worker.launcher, input)?,
            None => Opinion::NotAsked,
        };
        if matches!(opinion, Opinion::Crashed(_)) || self.passes_warm(worker, input, opinion.answer())? {
            return Ok((opinion, None));
        }
        let failure = self.try_submission(&mut worker.launcher, input, opinion.answer())?;
        if failure.is_none() || !is_warm {
            return Ok((opinion, failure));
        }
        let fresh = self.ask_reference(&mut worker.launcher, input)?;
        let failure = match fresh.answer() == opinion.answer() {
            true => failure,
            false => self.try_submission(&mut worker.launcher, input, fresh.answer())?,
        };
        Ok((fresh, failure))
    }

    fn passes_warm(&self, worker: &mut Worker, input: &Data, expected: Option<&Data>) -> Result<bool> {
        let Worker { launcher, submission: shortcut, .. } = worker;
        match expected {
            _ if !self.submission.can_fork_itself() => Ok(false),
            Some(expected) => self.judge.passes_warm(shortcut, launcher, self.submission, &generated(input, expected)),
            None => Ok(self.judge.solve_warm(shortcut, self.submission, input)?.is_some()),
        }
    }

    pub(super) fn ask_reference(&self, launcher: &mut Launcher, input: &Data) -> Result<Opinion> {
        let Some(reference) = self.reference else { return Ok(Opinion::NotAsked) };
        Ok(Opinion::of(self.judge.solve(launcher, reference, input)?))
    }

    /// With no `expected`, only a crash or an exceeded limit is a failure.
    pub(super) fn try_submission(
        &self,
        launcher: &mut Launcher,
        input: &Data,
        expected: Option<&Data>,
    ) -> Result<Option<Failure>> {
        let result = match expected {
            Some(expected) => self.judge.judge(launcher, self.submission, &generated(input, expected))?,
            None => self.judge.solve(launcher, self.submission, input)?,
        };
        Ok((!result.passed()).then(|| Failure { input: input.clone(), expected: expected.cloned(), result }))
    }
}

fn generated(input: &Data, expected: &Data) -> Case {
    Case::new("generated".into(), input.clone(), expected.clone())
}

pub fn is_past_limit(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit)
}
