//! Ctrl-C, and calling off work that is no longer wanted.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// How many [`CleanUp`]s there are.
static CLEAN_UPS: AtomicUsize = AtomicUsize::new(0);

/// While one lives, Ctrl-C waits for the work to notice and undo itself, however long that takes.
pub struct CleanUp(());

impl CleanUp {
    pub fn begin() -> Self {
        CLEAN_UPS.fetch_add(1, Ordering::Relaxed);
        Self(())
    }
}

impl Drop for CleanUp {
    fn drop(&mut self) {
        CLEAN_UPS.fetch_sub(1, Ordering::Relaxed);
    }
}

/// Makes Ctrl-C cancel all work, so that the judge cleans up and exits with 130.
pub fn prepare_signals() {
    extern "C" fn on_interrupt(_: libc::c_int) {
        INTERRUPTED.store(true, Ordering::Relaxed);
        // A judge that is blocked, as at a prompt, never looks at the flag.
        let pause = libc::timeval { tv_sec: 0, tv_usec: 400_000 };
        let grace = libc::itimerval { it_interval: pause, it_value: pause };
        // SAFETY: both are plain system calls, and `grace` outlives the second.
        unsafe {
            libc::signal(libc::SIGALRM, give_up as *const () as libc::sighandler_t);
            libc::setitimer(libc::ITIMER_REAL, &grace, std::ptr::null_mut());
        }
    }
    extern "C" fn give_up(_: libc::c_int) {
        if CLEAN_UPS.load(Ordering::Relaxed) == 0 {
            // SAFETY: `_exit` is async-signal-safe.
            unsafe { libc::_exit(130) }
        }
    }
    // SAFETY: the handler only stores an atomic and makes system calls.
    unsafe {
        libc::signal(libc::SIGINT, on_interrupt as *const () as libc::sighandler_t);
        // A write past `ulimit -f` should fail with a message, not kill the judge.
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
        // If the caller ignored SIGCHLD, children would vanish without a status.
        libc::signal(libc::SIGCHLD, libc::SIG_DFL);
    }
}

/// From now on Ctrl-C is for a program that the user is working in.
pub fn leave_interrupts_to_child() {
    // SAFETY: ignoring a signal touches no memory.
    unsafe { libc::signal(libc::SIGINT, libc::SIG_IGN) };
}

pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

#[derive(Clone, Default)]
pub struct Cancel {
    is_set: Arc<AtomicBool>,
    pub(super) deadline: Option<Instant>,
}

impl Cancel {
    pub fn set(&self) {
        self.is_set.store(true, Ordering::Relaxed);
    }

    pub fn check(&self) -> Result<(), Cancelled> {
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if interrupted() || is_late || self.is_set.load(Ordering::Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    /// Waits for a message, unless the work is called off first.
    pub fn receive<T>(&self, receiver: &Receiver<T>) -> anyhow::Result<T> {
        loop {
            self.check()?;
            match receiver.recv_timeout(Duration::from_millis(50)) {
                Err(RecvTimeoutError::Timeout) => {}
                received => return Ok(received?),
            }
        }
    }
}

#[derive(Debug)]
pub struct Cancelled;

impl std::fmt::Display for Cancelled {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("cancelled")
    }
}

impl std::error::Error for Cancelled {}
