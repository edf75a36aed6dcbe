//! The launcher's own process.

use std::fs::{self, File};
use std::io;
use std::os::fd::{FromRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::OFlags;
use rustix::pipe::{PipeFlags, pipe_with};
use rustix::process::{Pid, WaitOptions, getpid, set_child_subreaper, waitpid};

use super::access::Rules;
use super::capture::Capture;
use super::channel::{self, Report, Request, Response, Started};
use super::monitor::Monitor;
use super::syscalls::Filter;
use super::{Confinement, Job, Outcome, access, family, resources, spawn, workspace};

pub const FLAG: &str = "--internal-launcher";

/// If this process was started as a launcher, serves until the judge hangs up, and exits.
pub fn serve_if_launcher() {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [flag, confinement, scratch] = arguments.as_slice() else { return };
    let Ok(confinement) = serde_json::from_slice(confinement.as_encoded_bytes()) else { return };
    if flag != FLAG {
        return;
    }
    // SAFETY: nothing else in this process uses standard input, which is the judge's socket.
    let socket = unsafe { UnixStream::from_raw_fd(0) };
    let _ = set_child_subreaper(Some(getpid()));
    // Forking resets the peak memory that jobs inherit, and leaves a parent to clean up after
    // a server that was killed.
    // SAFETY: the process has one thread.
    match unsafe { libc::fork() } {
        0 => serve(socket, confinement, Path::new(scratch)),
        -1 => {}
        server => {
            drop(socket);
            let _ = waitpid(Pid::from_raw(server), WaitOptions::empty());
            family::end_all(None);
            workspace::remove(Path::new(scratch));
        }
    }
    std::process::exit(0);
}

fn serve(socket: UnixStream, confinement: Confinement, scratch: &Path) {
    let mut server = Server::new(confinement, scratch);
    while let Ok((request, files)) = next_request(&socket) {
        let Request::Run { job, descriptors } = request else { continue };
        let files = descriptors.into_iter().zip(files).collect();
        let response: Response = match &mut server {
            Ok(server) => server.run(*job, files, &socket).map(Report::Ended).map_err(|error| format!("{error:#}")),
            Err(error) => Err(format!("cannot set up the sandbox (--no-sandbox goes without): {error:#}")),
        };
        if channel::send(&socket, &response, &[]).is_err() {
            return;
        }
    }
}

/// It polls first, because a blocked read is also woken whenever the judge takes a report.
fn next_request(socket: &UnixStream) -> io::Result<(Request, Vec<OwnedFd>)> {
    rustix::io::retry_on_intr(|| poll(&mut [PollFd::new(socket, PollFlags::IN)], None))?;
    channel::receive(socket)
}

struct Server {
    confinement: Confinement,
    scratch: PathBuf,
    filter: Filter,
    /// Readable when a child has ended.
    child_signals: OwnedFd,
    empty_input: OwnedFd,
    /// Those of the last job.
    rules: Option<Rules>,
}

impl Server {
    fn new(confinement: Confinement, scratch: &Path) -> Result<Self> {
        set_child_subreaper(Some(getpid()))?;
        resources::lift_soft_limits();
        close_inherited_on_exec()?;
        let child_signals = spawn::child_signals()?;
        let empty_input = File::open("/dev/null")?.into();
        if confinement != Confinement::None {
            access::drop_privileges()?;
        }
        let filter = match confinement {
            Confinement::Submission | Confinement::Warm => Filter::install(confinement == Confinement::Warm)?,
            Confinement::Compiler => Filter::without_sockets()?,
            Confinement::None => Filter::default(),
        };
        Ok(Self { confinement, scratch: scratch.to_owned(), filter, child_signals, empty_input, rules: None })
    }

    fn run(&mut self, mut job: Job, mut files: Vec<(i32, OwnedFd)>, socket: &UnixStream) -> Result<Outcome> {
        self.prepare_scratch(&mut job)?;
        self.prepare_rules(&job, &files)?;
        let ruleset = self.rules.as_ref().map(|rules| &rules.descriptor);
        let output = given(&files, 1).map(OwnedFd::try_clone).transpose()?.map(File::from);
        if given(&files, 0).is_none() {
            files.push((0, self.empty_input.try_clone()?));
        }
        let captures = [capture_unless_given(&mut files, 1)?, capture_unless_given(&mut files, 2)?];
        let started = Instant::now();
        // The pipes stay open here as well, which spares being woken when the job closes them.
        let child = spawn::start(&job, &self.scratch, &files, ruleset, &self.filter)
            .with_context(|| format!("cannot start {}", job.command[0]))?;
        let may_fork = !self.filter.is_installed() || self.confinement == Confinement::Warm;
        if job.converses {
            files.retain(|(descriptor, _)| *descriptor > 1);
            let started = Started { process: child.as_raw_pid(), may_fork };
            // If the judge has hung up, the monitor sees that.
            let _ = channel::send(socket, &Response::Ok(Report::Started(started)), &[]);
        }
        let monitor = Monitor {
            child,
            started,
            allowance: job.allowance,
            may_fork,
            converses: job.converses,
            scratch: job.folder.is_none().then_some(self.scratch.as_path()),
            captures,
            output: output.filter(|_| !job.converses),
        };
        monitor.watch(socket, &self.child_signals)?.context("the judge hung up")
    }

    fn prepare_scratch(&self, job: &mut Job) -> Result<()> {
        workspace::empty(&self.scratch, &|folder| self.filter.open_up(folder))
            .context("cannot empty the scratch folder")?;
        if job.folder.is_none() {
            job.environment.extend(["HOME", "TMPDIR"].map(|name| format!("{name}={}", self.scratch.display())));
        }
        for (name, descriptor) in &job.links {
            let link = self.scratch.join(name);
            self.filter.link(&link, *descriptor).with_context(|| format!("cannot provide {name}"))?;
        }
        Ok(())
    }

    fn prepare_rules(&mut self, job: &Job, files: &[(i32, OwnedFd)]) -> Result<()> {
        // First, since they hold descriptors that new ones may need.
        self.rules.take_if(|rules| !rules.fit(job));
        if self.rules.is_none() {
            self.rules = access::rules(self.confinement, job, &self.scratch)?;
        }
        if let Some(rules) = &mut self.rules {
            rules.add_own(job, files);
        }
        Ok(())
    }
}

fn given(files: &[(i32, OwnedFd)], descriptor: i32) -> Option<&OwnedFd> {
    files.iter().find(|(to, _)| *to == descriptor).map(|(_, file)| file)
}

fn capture_unless_given(files: &mut Vec<(i32, OwnedFd)>, descriptor: i32) -> Result<Capture> {
    if given(files, descriptor).is_some() {
        return Ok(Capture::new(None));
    }
    let (reader, writer) = pipe_with(PipeFlags::CLOEXEC)?;
    rustix::fs::fcntl_setfl(&reader, OFlags::NONBLOCK)?;
    files.push((descriptor, writer));
    Ok(Capture::new(Some(reader)))
}

/// The judge's caller may have left descriptors open, and no job should get them.
fn close_inherited_on_exec() -> Result<()> {
    for entry in fs::read_dir("/proc/self/fd")? {
        let descriptor = entry?.file_name().to_string_lossy().parse::<i32>()?;
        // SAFETY: setting a flag on a descriptor touches no memory.
        unsafe { libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC) };
    }
    Ok(())
}
