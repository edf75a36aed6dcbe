//! Runs a program once: a submission on an input, or a helper.

use std::time::Duration;

use anyhow::{Result, bail};

use super::ending::{self, OutputLimits};
use super::exchange::{Answer, Exchange};
use super::{CaseResult, CaseRunner, Verdict, trouble};
use crate::language::{Cause, Program};
use crate::problem::{Data, Limits, MB};
use crate::process::{Ending, Exceeded, Files, Job, Launcher, Outcome};
use crate::store::MAX_FILE_SIZE;

/// For checkers and generators.
const HELPER_LIMITS: Limits = Limits { time: Duration::from_secs(10), memory: 1024 * MB };

impl CaseRunner<'_> {
    /// The answer is there exactly if the run has not failed.
    pub(super) fn execute(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        input: &Data,
        expected: Option<&Data>,
    ) -> Result<(CaseResult, Option<Answer>)> {
        let limits = self.problem.limits;
        let exchange = Exchange::open(&self.problem.io, input, expected)?;
        let output = exchange.output_limits();
        let job = job(program, limits, output);
        let allowance = job.allowance;
        let mut outcome = launcher.run(job, exchange.files())?;
        outcome.stderr.text = program.unalias(&outcome.stderr.text);
        let answer_size = exchange.answer_size()?;
        trouble::check_answer_size(program, &allowance, answer_size)?;
        if answer_size > output.file_size {
            outcome.exceeded = Some(Exceeded::FileSize);
        }
        let mut overflowed_stack = false;
        let answer = if outcome.ending == Ending::SUCCESS && outcome.exceeded.is_none() {
            exchange.answer()?
        } else {
            outcome.stdout = exchange.printed()?.unwrap_or(outcome.stdout);
            let crash = program.crash(&outcome, launcher.scratch());
            overflowed_stack = matches!(crash.cause, Some(Cause::StackOverflow));
            trouble::check_crash(self.host, program, &allowance, &outcome, &crash)?;
            Err(ending::failure(&outcome, &crash, limits, output))
        };
        let method_time = match &answer {
            Ok(Answer::Returned { method_time, .. }) => outcome.usage.wall.min(*method_time),
            _ => outcome.usage.cpu,
        };
        let (judgement, answer) = match answer {
            Ok(answer) => (CaseResult::new(Verdict::Accepted, None), Some(answer)),
            Err(failure) => (CaseResult::new(failure.verdict, Some(failure.message)), None),
        };
        let Outcome { usage, stdout, stderr, .. } = outcome;
        Ok((CaseResult { usage, overflowed_stack, method_time, stdout, stderr, ..judgement }, answer))
    }
}

pub(super) fn job(program: &Program, limits: Limits, output: OutputLimits) -> Job {
    let mut job = program.job(limits);
    job.allowance.file_size = output.file_size;
    job.allowance.prints = output.prints;
    job
}

/// Runs a checker or a generator. Going past a limit is an error, since it is no verdict on a submission.
pub fn run_helper(launcher: &mut Launcher, program: &Program, arguments: &[String], files: Files) -> Result<Outcome> {
    let output = OutputLimits::with_prints(MAX_FILE_SIZE);
    let mut job = job(program, HELPER_LIMITS, output);
    job.command.extend_from_slice(arguments);
    let mut outcome = launcher.run(job, files)?;
    outcome.stderr.text = program.unalias(&outcome.stderr.text);
    if let Some(exceeded) = outcome.exceeded {
        bail!("{} {}", program.label, ending::past_limit(exceeded, &outcome, HELPER_LIMITS, output).message);
    }
    Ok(outcome)
}
