//! Runs a program once: a submission on an input, or a helper.

use std::fs::File;
use std::os::fd::OwnedFd;
use std::time::Duration;

use anyhow::{Result, bail};

use super::ending::{self, OutputLimits};
use super::exchange::{Answer, Exchange};
use super::{CaseResult, CaseRunner, Verdict, trouble};
use crate::language::{Cause, Program};
use crate::problem::{Data, Limits, MB};
use crate::process::{Ending, Exceeded, Files, Job, Launcher, Outcome, Printed};
use crate::store::MAX_FILE_SIZE;

/// For checkers and generators.
const HELPER_LIMITS: Limits = Limits { time: Duration::from_secs(10), memory: 1024 * MB };

#[derive(Clone, Copy, PartialEq)]
pub enum Prints {
    Kept,
    PassedOn,
}

impl CaseRunner<'_> {
    /// For a program that gave no answer.
    fn hint_at_files(&self, program: &Program) -> Option<String> {
        let name = program
            .opens
            .as_ref()
            .filter(|_| self.problem.io.is_stdio() && self.problem.files.input != program.opens)?;
        let output = name.replace(".in", ".out").replace("input", "output").replace("in.", "out.");
        Some(format!(
            "It seems to open {name}. If the contest uses files, add files: {{input: {name}, output: {output}}} to problem.yaml."
        ))
    }

    /// The answer is there exactly if the run has not failed.
    pub(super) fn execute(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        input: &Data,
        expected: Option<&Data>,
        prints: Prints,
    ) -> Result<(CaseResult, Option<Answer>)> {
        let limits = self.problem.limits;
        let exchange = Exchange::open(self.problem, input, expected)?;
        let output = exchange.output_limits();
        let job = Job { links: exchange.links(), ..job(program, limits, output) };
        let allowance = job.allowance;
        let mut outcome = match prints {
            Prints::Kept => launcher.run(job, exchange.files())?,
            Prints::PassedOn => run_in_the_open(launcher, job, exchange.files())?,
        };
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
            outcome.stdout = exchange.printed()?.filter(|_| prints == Prints::Kept).unwrap_or(outcome.stdout);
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
        let hint = self.hint_at_files(program).filter(|_| answer_size == 0 && stdout.total_bytes == 0);
        Ok((CaseResult { usage, hint, overflowed_stack, method_time, stdout, stderr, ..judgement }, answer))
    }
}

/// What a program prints goes to the judge's own streams as it comes.
fn run_in_the_open(launcher: &mut Launcher, job: Job, files: Files) -> Result<Outcome> {
    let limit = job.allowance.file_size;
    let pipe = || std::io::pipe().map(|(reader, writer)| (OwnedFd::from(reader), File::from(OwnedFd::from(writer))));
    let (out_reader, out_writer) = pipe()?;
    let (error_reader, error_writer) = pipe()?;
    launcher.start(job, Files { stdout: Some(&out_writer), stderr: Some(&error_writer), ..files })?;
    drop((out_writer, error_writer));
    // The pipes close only when the job has ended, so after Ctrl-C nothing waits for these.
    let stdout = std::thread::spawn(move || Printed::relayed(out_reader, std::io::stdout(), limit));
    let stderr = std::thread::spawn(move || Printed::relayed(error_reader, std::io::stderr(), limit));
    let outcome = launcher.wait()?;
    let [stdout, stderr] = [stdout, stderr].map(|relay| relay.join().unwrap_or_default());
    let too_much = (stdout.total_bytes.max(stderr.total_bytes) > limit).then_some(Exceeded::FileSize);
    Ok(Outcome { stdout, stderr, exceeded: too_much.or(outcome.exceeded), ..outcome })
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
