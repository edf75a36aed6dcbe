//! The judge's end of a launcher.

use std::ffi::OsStr;
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::channel::{self, Report, Request, Response, Started};
use super::{Cancel, Confinement, Files, Job, Outcome, Workspace, server};

const LOST: &str = "the judge's launcher stopped unexpectedly";
const CANCEL_CHECK: Timespec = Timespec { tv_sec: 0, tv_nsec: 20_000_000 };

pub struct Launcher {
    process: Child,
    socket: UnixStream,
    scratch: PathBuf,
    cancel: Cancel,
}

/// The judge again, even if its file has been replaced, out of reach of the terminal's signals.
fn own_command() -> Command {
    let mut command = Command::new(super::files::OWN_PROGRAM);
    command.arg0("judge").process_group(0).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

/// Starts the judge with `arguments` at the lowest priority, and lets it outlive this one.
pub fn detach(arguments: &[impl AsRef<OsStr>]) {
    if let Ok(mut child) = own_command().args(arguments).stdin(Stdio::null()).spawn() {
        let _ = rustix::process::setpriority_process(Some(rustix::process::Pid::from_child(&child)), 19);
        std::thread::spawn(move || child.wait());
    }
}

impl Launcher {
    pub(super) fn new(confinement: Confinement, workspace: &Workspace, cancel: &Cancel) -> Result<Self> {
        let scratch = workspace.folder("scratch")?;
        let (socket, theirs) = UnixStream::pair()?;
        let process = own_command()
            .args([server::FLAG, &serde_json::to_string(&confinement)?])
            .arg(&scratch)
            .stdin(OwnedFd::from(theirs))
            .spawn()
            .context("cannot start the judge's launcher")?;
        Ok(Self { process, socket, scratch, cancel: cancel.clone() })
    }

    /// Holds what the last job wrote, until the next one starts.
    pub fn scratch(&self) -> &Path {
        &self.scratch
    }

    /// From then on its jobs are cancelled, as by Ctrl-C. After one has been, it must not be used.
    /// Returns the one that it had.
    pub fn set_deadline(&mut self, deadline: Option<Instant>) -> Option<Instant> {
        std::mem::replace(&mut self.cancel.deadline, deadline)
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.cancel.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub fn run(&mut self, job: Job, files: Files) -> Result<Outcome> {
        self.start(job, files)?;
        self.wait()
    }

    /// Returns at once, so that two jobs can talk. Dropping the launcher stops the job.
    pub fn start(&mut self, job: Job, files: Files) -> Result<()> {
        self.cancel.check()?;
        job.folder
            .iter()
            .chain(&job.readable)
            .chain(&job.hidden)
            .chain(&job.writable)
            .try_for_each(|path| super::files::require_utf8(path))?;
        let (descriptors, files): (_, Vec<_>) = files.numbered().map(|(to, file)| (i32::from(to), file)).unzip();
        channel::send(&self.socket, &Request::Run { job: job.into(), descriptors }, &files).context(LOST)
    }

    /// For the job that was started last.
    pub fn wait(&mut self) -> Result<Outcome> {
        let Report::Ended(outcome) = self.next_report()? else { bail!(LOST) };
        Ok(outcome)
    }

    /// For a job that converses, once it has been started.
    pub(super) fn started(&mut self) -> Result<Started> {
        let Report::Started(started) = self.next_report()? else { bail!(LOST) };
        Ok(started)
    }

    /// Kills the job, unless it has just ended.
    pub(super) fn stop(&mut self) -> Result<Outcome> {
        channel::send(&self.socket, &Request::Stop, &[]).context(LOST)?;
        self.wait()
    }

    /// Ready once there is no more waiting for the job.
    pub(super) fn readiness(&self) -> PollFd<'_> {
        PollFd::new(&self.socket, PollFlags::IN)
    }

    pub fn check_cancel(&self) -> Result<()> {
        Ok(self.cancel.check()?)
    }

    fn next_report(&mut self) -> Result<Report> {
        while poll(&mut [self.readiness()], Some(&CANCEL_CHECK)) != Ok(1) {
            self.cancel.check()?;
        }
        let (response, _) = channel::receive::<Response>(&self.socket).context(LOST)?;
        response.map_err(|cause| anyhow!(cause))
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}
