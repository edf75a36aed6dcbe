//! Hands a program its input, and turns how it ended into a verdict.

use std::fs::File;
use std::io::Seek;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};

use super::{CaseResult, CaseRunner, Verdict};
use crate::language::{Crash, Program, pattern};
use crate::problem::wire::{self, BadReply};
use crate::problem::{Data, Limits, MAX_VALUES, MB, format_memory, format_time};
use crate::process::{Ending, Exceeded, Files, Launcher, MAX_THREADS, Outcome, SCRATCH_BYTES, SCRATCH_FILES, files};
use crate::store::{self, MAX_FILE_SIZE};

const MAX_PRINTS: u64 = 64 * MB;
const MAX_RESULT: u64 = 64 * MB;
/// Or twice the expected output, if that is more.
const MAX_OUTPUT: u64 = 256 * MB;
/// Slow printing runs out of time long before it reaches a limit on size.
const RUNAWAY_OUTPUT: u64 = MB / 2;

/// For checkers and generators.
const HELPER_LIMITS: Limits = Limits { time: Duration::from_secs(10), memory: 1024 * MB };

pub enum Answer {
    Returned { value: Data, valid_text: bool },
    Output(File),
}

impl Answer {
    pub fn into_data(self, program: &Program) -> Result<Data> {
        let not_text = || anyhow!("{} answered with text that is not UTF-8", program.label);
        match self {
            Self::Returned { value, valid_text } => valid_text.then_some(value).ok_or_else(not_text),
            Self::Output(file) if file.metadata()?.len() > MAX_FILE_SIZE => {
                bail!("{} printed more than a case may hold, {}", program.label, format_memory(MAX_FILE_SIZE))
            }
            Self::Output(file) => {
                String::from_utf8(files::read_start(&file, MAX_FILE_SIZE)?).map(Data::Text).map_err(|_| not_text())
            }
        }
    }
}

impl CaseRunner<'_> {
    /// The answer is there exactly if the run has not failed.
    pub(super) fn execute(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        input: &Data,
        expected: Option<&Data>,
    ) -> Result<(CaseResult, Option<Answer>)> {
        let (limits, signature) = (self.problem.limits, self.problem.signature.as_ref());
        let mut job = program.job(limits);
        let input = store::open(input)?;
        let (mut output, file_size, runaway_output) = match (signature, expected.map_or(0, store::size)) {
            (Some(_), _) => (files::in_memory(&[])?, MAX_RESULT, RUNAWAY_OUTPUT),
            (None, size) => (
                tempfile::tempfile_in(self.builder.workspace.path())?,
                MAX_OUTPUT.max(2 * size),
                RUNAWAY_OUTPUT + 2 * size,
            ),
        };
        job.allowance.file_size = file_size;
        job.allowance.prints = signature.map(|_| MAX_PRINTS);
        let channels = [&input, &output];
        let files = match signature {
            Some(_) => Files { extra: &channels, ..Files::default() },
            None => Files { stdin: Some(&input), stdout: Some(&output), extra: &[] },
        };
        let mut outcome = launcher.run(job, files)?;
        program.unalias(&mut outcome.stderr.text);
        if output.metadata()?.len() > file_size {
            outcome.exceeded = Some(Exceeded::FileSize);
        }
        let mut result = CaseResult {
            usage: outcome.usage,
            method_time: outcome.usage.cpu,
            ..CaseResult::new(Verdict::Accepted, None)
        };
        let answer = match (failure(&outcome, program, limits, file_size, runaway_output), signature) {
            (Some(failure), _) => Err(failure),
            (None, None) => output.rewind().map(|()| Ok(Answer::Output(output)))?,
            (None, Some(signature)) => {
                let bytes = files::read_start(&output, MAX_RESULT)?;
                wire::read_reply(&bytes, &signature.returns).map_err(|bad| bad_reply(&bad, &bytes)).map(|reply| {
                    result.method_time = reply.method_time.min(outcome.usage.wall);
                    Answer::Returned { value: Data::result(signature, &reply.value), valid_text: reply.valid_text }
                })
            }
        };
        (result.stdout, result.stderr) = (outcome.stdout, outcome.stderr);
        match answer {
            Ok(answer) => Ok((result, Some(answer))),
            Err((verdict, message)) => Ok((CaseResult { verdict, message: Some(message), ..result }, None)),
        }
    }
}

type Failure = (Verdict, String);

fn bad_reply(bad: &BadReply, bytes: &[u8]) -> Failure {
    match bad {
        BadReply::TooManyValues => (Verdict::OutputLimit, format!("returned more than {MAX_VALUES} elements")),
        BadReply::Garbled if bytes.is_empty() => {
            (Verdict::RuntimeError, "exited without returning a value, or closed the judge's descriptors".into())
        }
        BadReply::Garbled => {
            (Verdict::RuntimeError, "wrote to descriptor 4, which carries its result to the judge".into())
        }
    }
}

fn failure(
    outcome: &Outcome,
    program: &Program,
    limits: Limits,
    file_size: u64,
    runaway_output: u64,
) -> Option<Failure> {
    let (time, memory) = (format_time(limits.time), format_memory(limits.memory));
    let printed = outcome.still_printing.unwrap_or(0);
    let output_limit = |message| (Verdict::OutputLimit, message);
    let crash = (outcome.ending != Ending::SUCCESS).then(|| program.language.diagnose(&outcome.stderr.text)).flatten();
    Some(match outcome.exceeded {
        None | Some(Exceeded::Memory) if matches!(crash, Some(Crash::StackOverflow)) => {
            (Verdict::RuntimeError, explain("stack overflow".into(), false, outcome, program))
        }
        Some(Exceeded::Cpu | Exceeded::Idle) if printed > runaway_output => output_limit(format!(
            "was still printing when its {time} ran out, after {:.1} MB",
            printed as f64 / MB as f64
        )),
        Some(Exceeded::Cpu) => (Verdict::TimeLimit, format!("used more than {time} of CPU time")),
        Some(Exceeded::Idle) => {
            let wall = outcome.usage.wall.as_secs_f64();
            (Verdict::TimeLimit, format!("was idle (asleep or blocked), and was stopped after {wall:.1} s"))
        }
        Some(Exceeded::Memory) => (Verdict::MemoryLimit, format!("used more than {memory}")),
        Some(Exceeded::Prints) => output_limit(format!("printed more than {}", format_memory(MAX_PRINTS))),
        Some(Exceeded::FileSize) => {
            output_limit(format!("its answer, or a file, grew past {}", format_memory(file_size)))
        }
        Some(Exceeded::Scratch) => output_limit(format!(
            "kept more than {} or {SCRATCH_FILES} files in its scratch folder",
            format_memory(SCRATCH_BYTES)
        )),
        Some(Exceeded::Threads) => (Verdict::RuntimeError, format!("started more than {MAX_THREADS} threads")),
        None if outcome.ending == Ending::SUCCESS => return None,
        None => match crash {
            Some(Crash::OutOfMemory) => (Verdict::MemoryLimit, format!("asked for more memory than its {memory}")),
            Some(Crash::Other(cause)) => (Verdict::RuntimeError, explain(cause, false, outcome, program)),
            _ => (Verdict::RuntimeError, explain(outcome.ending.describe(), program.reaches_out, outcome, program)),
        },
    })
}

/// Adds the user's own line, and says if the sandbox may be to blame.
fn explain(cause: String, suspect_sandbox: bool, outcome: &Outcome, program: &Program) -> String {
    let mut message: String = cause.chars().take(300).collect();
    let (file, stderr) = (regex_lite::escape(&program.file), &outcome.stderr.text);
    // Most traces start at the failing line. Python's ends there.
    let first = pattern(&format!(r"{file}:(\d+)")).captures(stderr);
    if let Some(place) = pattern(&format!(r#""{file}", line (\d+)"#)).captures_iter(stderr).last().or(first) {
        message += &format!(" at {}:{}", program.file, &place[1]);
    }
    let refused = pattern("(?i)permission ?denied|not permitted|PermissionError|AccessDenied|error=1,");
    let said_so = refused.is_match(stderr) || refused.is_match(&outcome.stdout.text);
    if program.sandboxed && (said_so || suspect_sandbox) {
        message +=
            "\nthe sandbox may be why: it refuses the user's files, sockets and new processes (see --no-sandbox)";
    }
    message
}

/// Runs a checker or a generator. Going past a limit is an error, since it is no verdict on a submission.
pub fn run_helper(launcher: &mut Launcher, program: &Program, arguments: &[String], files: Files) -> Result<Outcome> {
    let mut job = program.job(HELPER_LIMITS);
    job.command.extend_from_slice(arguments);
    (job.allowance.file_size, job.allowance.prints) = (MAX_FILE_SIZE, Some(MAX_PRINTS));
    let mut outcome = launcher.run(job, files)?;
    program.unalias(&mut outcome.stderr.text);
    match outcome.exceeded.and_then(|_| failure(&outcome, program, HELPER_LIMITS, MAX_FILE_SIZE, RUNAWAY_OUTPUT)) {
        Some((_, cause)) => bail!("{} {cause}", program.label),
        None => Ok(outcome),
    }
}
