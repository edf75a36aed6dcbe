//! Turns the way that a program ended into a verdict.

use super::Verdict;
use crate::language::{Crash, Program, pattern};
use crate::problem::{Limits, MB, format_memory, format_time};
use crate::process::{Ending, Exceeded, MAX_THREADS, Outcome, SCRATCH_BYTES, SCRATCH_FILES};

const MAX_PRINTS: u64 = 64 * MB;

pub struct Failure {
    pub verdict: Verdict,
    pub message: String,
}

impl Failure {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self { verdict, message: message.into() }
    }
}

/// In bytes.
#[derive(Clone, Copy)]
pub struct OutputLimits {
    pub file_size: u64,
    /// On the captured streams together.
    pub prints: Option<u64>,
    /// Slow printing runs out of time long before it reaches a limit on size. Past this, it is OLE all the same.
    pub runaway: u64,
}

impl OutputLimits {
    pub const RUNAWAY: u64 = MB / 2;

    /// For a program whose prints are not its answer.
    pub fn with_prints(file_size: u64) -> Self {
        Self { file_size, prints: Some(MAX_PRINTS), runaway: Self::RUNAWAY }
    }
}

pub fn failure(outcome: &Outcome, program: &Program, limits: Limits, output: OutputLimits) -> Option<Failure> {
    let crash = (outcome.ending != Ending::SUCCESS).then(|| program.language.diagnose(&outcome.stderr.text)).flatten();
    let crashed =
        |cause, suspect_sandbox| Failure::new(Verdict::RuntimeError, explain(cause, suspect_sandbox, outcome, program));
    Some(match (outcome.exceeded, crash) {
        (None | Some(Exceeded::Memory), Some(Crash::StackOverflow)) => crashed("stack overflow".into(), false),
        (Some(exceeded), _) => past_limit(exceeded, outcome, limits, output),
        (None, _) if outcome.ending == Ending::SUCCESS => return None,
        (None, Some(Crash::OutOfMemory)) => Failure::new(
            Verdict::MemoryLimit,
            format!("asked for more memory than its {}", format_memory(limits.memory)),
        ),
        (None, Some(Crash::Other(cause))) => crashed(cause, false),
        (None, None) => crashed(outcome.ending.describe(), program.reaches_out),
    })
}

pub fn past_limit(exceeded: Exceeded, outcome: &Outcome, limits: Limits, output: OutputLimits) -> Failure {
    use Verdict::*;
    let time = format_time(limits.time);
    let printed = outcome.still_printing.unwrap_or(0);
    let (verdict, message) = match exceeded {
        Exceeded::Cpu | Exceeded::Idle if printed > output.runaway => {
            let megabytes = printed as f64 / MB as f64;
            (OutputLimit, format!("was still printing when its {time} ran out, after {megabytes:.1} MB"))
        }
        Exceeded::Cpu => (TimeLimit, format!("used more than {time} of CPU time")),
        Exceeded::Idle => {
            let wall = outcome.usage.wall.as_secs_f64();
            (TimeLimit, format!("was idle (asleep or blocked), and was stopped after {wall:.1} s"))
        }
        Exceeded::Memory => (MemoryLimit, format!("used more than {}", format_memory(limits.memory))),
        Exceeded::Prints => (OutputLimit, format!("printed more than {}", format_memory(MAX_PRINTS))),
        Exceeded::FileSize => {
            (OutputLimit, format!("its answer, or a file, grew past {}", format_memory(output.file_size)))
        }
        Exceeded::Scratch => {
            let size = format_memory(SCRATCH_BYTES);
            (OutputLimit, format!("kept more than {size} or {SCRATCH_FILES} files in its scratch folder"))
        }
        Exceeded::Threads => (RuntimeError, format!("started more than {MAX_THREADS} threads")),
    };
    Failure { verdict, message }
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
