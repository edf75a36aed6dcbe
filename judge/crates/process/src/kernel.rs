//! What this kernel can do to confine a program.

use std::ffi::c_long;
use std::io;

pub struct Protection {
    /// What a submission could do without it.
    pub prevents: &'static str,
    pub needs: &'static str,
    pub works: bool,
}

pub fn protections() -> [Protection; 4] {
    let landlock = landlock_version();
    let seccomp = has_seccomp();
    let filters = "a kernel with seccomp filters";
    [
        ("reading and writing files", "Linux 5.13 or later, with landlock in the lsm= boot option", landlock >= 1),
        ("emptying files that it can read", "Landlock in Linux 6.2 or later", landlock >= 3),
        ("sockets and new processes", filters, seccomp),
        ("signals to other processes", filters, seccomp || confines_signals()),
    ]
    .map(|(prevents, needs, works)| Protection { prevents, needs, works })
}

pub fn landlock_version() -> c_long {
    const ASK_FOR_VERSION: usize = 1;
    // SAFETY: with this flag the kernel reads no memory.
    unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, ASK_FOR_VERSION) }
}

pub fn confines_signals() -> bool {
    landlock_version() >= 6
}

pub fn has_seccomp() -> bool {
    // SAFETY: the kernel only reads the action.
    unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_GET_ACTION_AVAIL, 0, &libc::SECCOMP_RET_ERRNO) == 0 }
}

/// The error that a raw system call left, if it failed.
pub fn checked(result: c_long) -> io::Result<()> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
