//! A program that is started once, and runs the submission anew for each request. Its other end is `judge_warm.py` or
//! `Warm.java`.
//!
//! A JVM cannot be handed a descriptor, so the process keeps the same files as descriptors 0 to 4, and the judge refills
//! them. A request is a byte on descriptor 5. The process writes a byte to 6 when it is ready, and then three words for
//! each run: its wait status, and the microseconds and peak kibibytes of the copy that made it, if one did.
//!
//! This is only a short cut for quick runs that end well. For anything else it gives no outcome, and the caller runs
//! the program afresh, under the full watch of a launcher.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::unix::fs::FileExt;
use std::time::{Duration, Instant};

use anyhow::Result;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::pipe::{PipeFlags, pipe_with};
use rustix::process::Pid;
use serde::{Deserialize, Serialize};

use super::{Allowance, Confinement, Files, Host, Job, Launcher, Usage, family, files, syscalls};

const LONGEST_START: Duration = Duration::from_secs(2);
/// Once a run takes this many times as long as a start, the start that it saves no longer matters.
const STARTS_PER_RUN: u32 = 5;
const LEAST_PATIENCE: Duration = Duration::from_millis(100);
const MOST_PRINTS: u64 = 64 * 1024;
const FOREVER: Duration = Duration::from_secs(1 << 30);

/// How a warm process keeps one run from the next.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Renewal {
    /// It forks a copy of itself.
    Fork,
    /// It loads the submission again.
    Reload,
}

pub struct Warm {
    /// Dropping it ends the program and any copy.
    launcher: Launcher,
    process: Pid,
    streams: Streams,
    requests: Pipe,
    replies: File,
    /// Of each run.
    allowance: Allowance,
    /// The longest run that is worth waiting for.
    patience: Duration,
    has_run: bool,
    /// What its driver left in the scratch folder when it started.
    scratch_files: usize,
}

impl Warm {
    /// `None` if the program does not get ready within its time limit, or prints as it does so.
    pub fn start(host: &Host, mut job: Job, renewal: Renewal) -> Result<Option<Self>> {
        let (confinement, filter) = match renewal {
            Renewal::Fork if host.sandboxed => (Confinement::Warm, syscalls::fork_filter()?),
            _ => (Confinement::Submission, String::new()),
        };
        let allowance = job.allowance;
        job.environment.push(format!("JUDGE_WARM={filter}"));
        job.allowance = Allowance { cpu: FOREVER, prints: None, ..allowance };
        job.converses = true;

        let streams = Streams::new()?;
        let requests = Pipe::new()?;
        let Pipe { reader: replies, writer: their_replies } = Pipe::new()?;
        let mut given = streams.files();
        given.extra.extend([&requests.reader, &their_replies]);
        let mut launcher = host.launcher(confinement)?;
        let started = Instant::now();
        launcher.start(job, given)?;
        drop(their_replies);
        // A fresh run will say why it cannot start.
        let Some(process) = launcher.started().ok().and_then(|started| Pid::from_raw(started.process)) else {
            return Ok(None);
        };
        let is_ready = receive(&replies, &mut [0], allowance.cpu.min(LONGEST_START));
        if !is_ready || size(&streams.stdout)? > 0 {
            return Ok(None);
        }
        let patience = LEAST_PATIENCE.max(started.elapsed() * STARTS_PER_RUN);
        let scratch_files = launcher.scratch().read_dir()?.count();
        Ok(Some(Self {
            launcher,
            process,
            streams,
            requests,
            replies,
            allowance,
            patience,
            has_run: false,
            scratch_files,
        }))
    }

    /// `None` unless the run exits with 0, far within its limits, and leaves no file. After that, it must not be used.
    pub fn run(&mut self, given: Files) -> Result<Option<Usage>> {
        self.streams.refill(&given)?;
        let Some(usage) = self.request()? else { return Ok(None) };
        let is_clean = usage.cpu <= self.allowance.cpu / 2
            && usage.memory <= self.allowance.memory / 2
            && self.streams.printed(&given)? <= MOST_PRINTS
            && self.launcher.scratch().read_dir()?.count() == self.scratch_files;
        if is_clean {
            self.streams.hand_back(&given)?;
        }
        Ok(is_clean.then_some(usage))
    }

    /// `None` unless the run exits with 0 in time.
    fn request(&mut self) -> Result<Option<Usage>> {
        // The first run loads libraries as a fresh one does. Later ones gain from that, so they need a wider margin.
        let margin = if std::mem::replace(&mut self.has_run, true) { 10 } else { 2 };
        let earlier_cpu = family::cpu_time(self.process);
        let started = Instant::now();
        self.requests.writer.write_all(&[0])?;
        let mut reply = [0; 24];
        if !receive(&self.replies, &mut reply, self.patience.min(self.allowance.cpu / margin)) {
            return Ok(None);
        }
        let wall = started.elapsed();
        let words = reply.as_chunks().0;
        let [status, microseconds, kibibytes] = [0, 1, 2].map(|index| u64::from_ne_bytes(words[index]));
        let cpu = Duration::from_micros(microseconds) + family::cpu_time(self.process).saturating_sub(earlier_cpu);
        let memory = family::peak_memory(self.process).map(|own| own.max(kibibytes.saturating_mul(1024)));
        Ok(memory.filter(|_| status == 0).map(|memory| Usage { cpu, wall, memory }))
    }
}

/// The judge keeps both ends of the requests, so that writing to a process that has ended raises no signal.
struct Pipe {
    reader: File,
    writer: File,
}

impl Pipe {
    fn new() -> io::Result<Self> {
        let (reader, writer) = pipe_with(PipeFlags::CLOEXEC)?;
        Ok(Self { reader: reader.into(), writer: writer.into() })
    }
}

/// Whether a whole message came in time.
fn receive(mut pipe: &File, message: &mut [u8], timeout: Duration) -> bool {
    let mut events = [PollFd::new(pipe, PollFlags::IN)];
    let ready = rustix::io::retry_on_intr(|| poll(&mut events, timeout.try_into().ok().as_ref()));
    ready == Ok(1) && pipe.read(message).is_ok_and(|length| length == message.len())
}

/// The process's descriptors 0 to 4, which stand in for the files of each run.
struct Streams {
    stdin: File,
    stdout: File,
    stderr: File,
    arguments: File,
    result: File,
}

impl Streams {
    fn new() -> io::Result<Self> {
        let empty = || files::in_memory(&[]);
        Ok(Self { stdin: empty()?, stdout: empty()?, stderr: empty()?, arguments: empty()?, result: empty()? })
    }

    fn files(&self) -> Files<'_> {
        Files {
            stdin: Some(&self.stdin),
            stdout: Some(&self.stdout),
            stderr: Some(&self.stderr),
            extra: vec![&self.arguments, &self.result],
        }
    }

    fn refill(&self, given: &Files) -> io::Result<()> {
        for mut file in [&self.stdin, &self.stdout, &self.stderr, &self.arguments, &self.result] {
            file.set_len(0)?;
            file.rewind()?;
        }
        given.stdin.map_or(Ok(()), |stdin| copy(stdin, &self.stdin))?;
        given.extra.first().map_or(Ok(()), |arguments| copy(arguments, &self.arguments))
    }

    fn hand_back(&self, given: &Files) -> io::Result<()> {
        given.stdout.map_or(Ok(()), |stdout| copy(&self.stdout, stdout))?;
        given.extra.get(1).map_or(Ok(()), |result| copy(&self.result, result))
    }

    /// The bytes that are no part of the answer.
    fn printed(&self, given: &Files) -> io::Result<u64> {
        let on_stdout = if given.stdout.is_some() { 0 } else { size(&self.stdout)? };
        Ok(on_stdout + size(&self.stderr)?)
    }
}

fn size(file: &File) -> io::Result<u64> {
    Ok(file.metadata()?.len())
}

/// Leaves both positions alone.
fn copy(from: &File, to: &File) -> io::Result<()> {
    to.write_all_at(&files::read_start(from, u64::MAX)?, 0)
}
