//! Starts a job: `vfork`, set the limits, enter the sandbox, `exec`.

use std::ffi::{CString, c_char, c_int, c_void};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::ptr::null;
use std::time::Duration;

use rustix::io::fcntl_dupfd_cloexec;
use rustix::process::{Pid, Resource, Rlimit, WaitOptions, setrlimit, waitpid};

use super::kernel::checked;
use super::syscalls::Filter;
use super::{Job, access, resources};

/// Above every descriptor that a job is given.
const FIRST_SPARE_DESCRIPTOR: i32 = 16;

/// Everything that the child needs, prepared so that it does not allocate.
struct Plan<'a> {
    command: Vec<*const c_char>,
    environment: Vec<*const c_char>,
    folder: CString,
    files: Vec<(i32, OwnedFd)>,
    limits: [(Resource, Rlimit); 4],
    ruleset: Option<&'a OwnedFd>,
    inspects_itself: bool,
    filter: &'a Filter,
    /// Written by the child, which shares this memory until it execs.
    failure: Option<io::Error>,
}

pub fn start(
    job: &Job,
    scratch: &Path,
    files: &[(i32, OwnedFd)],
    ruleset: Option<&OwnedFd>,
    filter: &Filter,
) -> io::Result<Pid> {
    let c_strings =
        |texts: &[String]| texts.iter().map(|text| CString::new(text.as_str())).collect::<Result<Vec<_>, _>>();
    let pointers = |texts: &[CString]| texts.iter().map(|text| text.as_ptr()).chain([null()]).collect();
    let command = c_strings(&job.command)?;
    let environment = c_strings(&job.environment)?;
    let spare = |(to, file): &(i32, OwnedFd)| Ok((*to, fcntl_dupfd_cloexec(file, FIRST_SPARE_DESCRIPTOR)?));
    let mut plan = Plan {
        command: pointers(&command),
        environment: pointers(&environment),
        folder: CString::new(job.folder.as_deref().unwrap_or(scratch).as_os_str().as_bytes())?,
        files: files.iter().map(spare).collect::<io::Result<_>>()?,
        limits: resources::for_job(&job.allowance),
        ruleset,
        inspects_itself: job.inspects_itself,
        filter,
        failure: None,
    };
    loop {
        let child = plan.launch()?;
        let Some(failure) = plan.failure.take() else { return Ok(child) };
        waitpid(Some(child), WaitOptions::empty())?;
        // A process forked while the judge wrote the program holds it open until its own exec.
        if failure.kind() != io::ErrorKind::ExecutableFileBusy {
            return Err(failure);
        }
        std::thread::sleep(Duration::from_millis(1));
    }
}

impl Plan<'_> {
    fn launch(&mut self) -> io::Result<Pid> {
        extern "C" fn child(plan: *mut c_void) -> c_int {
            // SAFETY: the parent passed its plan, and sleeps until this process execs or exits.
            let plan = unsafe { &mut *plan.cast::<Plan>() };
            plan.failure = plan.enter().err();
            127
        }
        let mut stack = [MaybeUninit::<u128>::uninit(); 2048];
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        let password = self.filter.password();
        let plan = std::ptr::from_mut(self).cast();
        // SAFETY: the stack is aligned and outlives the child's use of it. Without
        // CLONE_PARENT_SETTID the kernel ignores the argument that carries the password.
        let pid = unsafe { libc::clone(child, stack.as_mut_ptr_range().end.cast(), flags, plan, password) };
        checked(pid.into())?;
        Pid::from_raw(pid).ok_or_else(io::Error::last_os_error)
    }

    /// Runs in the child, and returns only if something failed.
    fn enter(&mut self) -> io::Result<()> {
        if let Some(ruleset) = self.ruleset {
            access::enter(ruleset, self.inspects_itself)?;
        }
        rustix::process::chdir(&self.folder)?;
        for (resource, limit) in self.limits {
            setrlimit(resource, limit)?;
        }
        self.filter.confine_signals()?;
        // SAFETY: these are plain system calls, on descriptors and strings that the plan keeps alive.
        unsafe {
            for (to, file) in &self.files {
                checked(libc::dup2(file.as_raw_fd(), *to).into())?;
            }
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            libc::signal(libc::SIGXFSZ, libc::SIG_DFL);
            libc::sigprocmask(libc::SIG_SETMASK, &signal_set(&[]), std::ptr::null_mut());
            self.filter.trusted(libc::SYS_setsid, [0; 3])?;
            self.filter.trusted(libc::SYS_prctl, [libc::PR_SET_PDEATHSIG as usize, libc::SIGKILL as usize, 0])?;
            let program = self.command[0] as usize;
            self.filter.trusted(
                libc::SYS_execve,
                [program, self.command.as_ptr() as usize, self.environment.as_ptr() as usize],
            )
        }
    }
}

fn signal_set(signals: &[c_int]) -> libc::sigset_t {
    // SAFETY: all zeros is the empty set.
    let mut set = unsafe { std::mem::zeroed() };
    for &signal in signals {
        // SAFETY: `set` is a valid set.
        unsafe { libc::sigaddset(&mut set, signal) };
    }
    set
}

/// A descriptor that becomes readable when a child ends. Unlike a pidfd, every kernel has it.
pub fn child_signals() -> io::Result<OwnedFd> {
    let set = signal_set(&[libc::SIGCHLD]);
    // SAFETY: `set` is valid, and the new descriptor has no other owner.
    unsafe {
        libc::sigprocmask(libc::SIG_BLOCK, &set, std::ptr::null_mut());
        let descriptor = libc::signalfd(-1, &set, libc::SFD_CLOEXEC | libc::SFD_NONBLOCK);
        checked(descriptor.into())?;
        Ok(OwnedFd::from_raw_fd(descriptor))
    }
}
