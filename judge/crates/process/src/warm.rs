//! A program that is started once, and forks a copy of itself for each run. Its other end is `judge_warm.py`.
//!
//! This is only a short cut for quick runs that end well. For anything else it gives no outcome, and the caller runs
//! the program afresh, under the full watch of a launcher.

use std::fs::File;
use std::io::Read;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Allowance, Confinement, Files, Host, Job, Launcher, Usage, channel, files, syscalls};

/// After this long, the start that a warm run saves no longer matters.
const LONGEST_RUN: Duration = Duration::from_millis(100);
const MOST_PRINTS: u64 = 64 * 1024;
const FOREVER: Duration = Duration::from_secs(1 << 30);

pub struct Warm {
    /// Dropping it ends the program and any copy.
    launcher: Launcher,
    socket: UnixStream,
    /// Of each copy.
    allowance: Allowance,
    /// What its driver left in the scratch folder when it started.
    scratch_files: usize,
}

impl Warm {
    /// `None` if the program does not get ready within its time limit.
    pub fn start(host: &Host, mut job: Job) -> Result<Option<Self>> {
        let allowance = job.allowance;
        let filter = if host.sandboxed { syscalls::fork_filter()? } else { String::new() };
        job.environment.push(format!("JUDGE_FORK_FILTER={filter}"));
        job.allowance = Allowance { cpu: FOREVER, idle: FOREVER, prints: None, ..allowance };
        let mut launcher = host.launcher(Confinement::Warm)?;
        let (mut socket, theirs) = UnixStream::pair()?;
        launcher.start(job, Files { extra: vec![&File::from(OwnedFd::from(theirs))], ..Files::default() })?;
        socket.set_read_timeout(Some(allowance.cpu.min(Duration::from_secs(2))))?;
        if socket.read_exact(&mut [0]).is_err() {
            return Ok(None);
        }
        socket.set_read_timeout(Some(LONGEST_RUN.min(allowance.cpu / 10).max(Duration::from_millis(1))))?;
        let scratch_files = launcher.scratch().read_dir()?.count();
        Ok(Some(Self { launcher, socket, allowance, scratch_files }))
    }

    /// `None` unless the copy exits with 0, far within its limits, and leaves no file. After that, it must not be used.
    pub fn run(&mut self, given: Files) -> Result<Option<Usage>> {
        let prints = files::in_memory(&[])?;
        let given = Files { stdout: given.stdout.or(Some(&prints)), ..given };
        let (targets, sent): (Vec<u8>, Vec<_>) = given.numbered().chain([(2, prints.as_fd())]).unzip();
        let started = Instant::now();
        let mut reply = [0; 24];
        if channel::send_bytes(&self.socket, &targets, &sent).and_then(|()| self.socket.read_exact(&mut reply)).is_err()
        {
            return Ok(None);
        }
        let words = reply.as_chunks().0;
        let [status, microseconds, kibibytes] = [0, 1, 2].map(|index| u64::from_ne_bytes(words[index]));
        let usage = Usage {
            cpu: Duration::from_micros(microseconds),
            wall: started.elapsed(),
            memory: kibibytes.saturating_mul(1024),
        };
        let is_clean = status == 0
            && usage.memory <= self.allowance.memory / 2
            && prints.metadata()?.len() <= MOST_PRINTS
            && self.launcher.scratch().read_dir()?.count() == self.scratch_files;
        Ok(is_clean.then_some(usage))
    }
}
