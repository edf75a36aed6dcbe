//! Finds, measures and ends the processes below a launcher.

use std::fs;
use std::time::Duration;

use rustix::process::{Pid, Signal, getpid, kill_process, kill_process_group};

use super::Ending;

/// The fields of `/proc/PID/stat` that matter here; see proc_pid_stat(5).
#[derive(Clone, Copy, Default)]
pub struct Status {
    pub runnable: bool,
    pub threads: u64,
    pub resident: u64,
    parent: i32,
}

fn read_status(path: impl AsRef<std::path::Path>) -> Option<Status> {
    let bytes = fs::read(path).ok()?;
    // The second field is the program's name, which may hold anything.
    let after_name = str::from_utf8(bytes.rsplit(|&byte| byte == b')').next()?).ok()?;
    let fields: Vec<&str> = after_name.split_ascii_whitespace().collect();
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    Some(Status {
        runnable: *fields.first()? == "R",
        parent: field(4)? as i32,
        threads: field(20)?,
        resident: field(24)? * rustix::param::page_size() as u64,
    })
}

/// A process is runnable if any of its threads is.
pub fn status(process: Pid) -> Status {
    let mut status = read_status(format!("/proc/{process}/stat")).unwrap_or_default();
    if status.threads > 1 && !status.runnable {
        let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
        for thread in threads.filter_map(|thread| read_status(thread.path().join("stat"))) {
            // If the first thread has exited, only the others show the memory.
            status.resident = status.resident.max(thread.resident);
            status.runnable = thread.runnable;
            if status.runnable {
                break;
            }
        }
    }
    status
}

/// Of its first thread, in bytes.
pub fn stack_size(process: Pid) -> Option<u64> {
    size_in_status(process, "VmStk:")
}

/// Resident bytes, since it started.
pub fn peak_memory(process: Pid) -> Option<u64> {
    size_in_status(process, "VmHWM:")
}

fn size_in_status(process: Pid, label: &str) -> Option<u64> {
    let status = String::from_utf8_lossy(&fs::read(format!("/proc/{process}/status")).ok()?).into_owned();
    let kilobytes = status.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?;
    Some(kilobytes.parse::<u64>().ok()? << 10)
}

/// Of all its threads, to the nanosecond.
pub fn cpu_time(process: Pid) -> Duration {
    let mut clock = 0;
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: both calls write only to the variables that they are given.
    unsafe {
        if libc::clock_getcpuclockid(process.as_raw_pid(), &mut clock) == 0 {
            libc::clock_gettime(clock, &mut time);
        }
    }
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// A launcher adopts orphans, so nothing that a job started can leave this list.
pub fn descendants() -> Vec<Pid> {
    descendants_of(getpid())
}

pub fn descendants_of(first: Pid) -> Vec<Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let parents: Vec<(Pid, i32)> = entries
        .filter_map(|entry| {
            let process = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
            Some((process, read_status(entry.path().join("stat"))?.parent))
        })
        .collect();
    let mut family = vec![first];
    let mut next = 0;
    while let Some(ancestor) = family.get(next).map(|process| process.as_raw_pid()) {
        family.extend(parents.iter().filter(|(_, parent)| *parent == ancestor).map(|(process, _)| process));
        next += 1;
    }
    family.split_off(1)
}

pub struct Reaped {
    pub ending: Ending,
    pub cpu: Duration,
    pub peak_memory: u64,
}

enum Wait {
    Ended(Reaped),
    Running,
    NoChildren,
}

fn try_wait(process: i32) -> Wait {
    let mut status = 0;
    // SAFETY: all zeros is a valid rusage.
    let mut usage = unsafe { std::mem::zeroed::<libc::rusage>() };
    let duration = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    // SAFETY: wait4 writes only to its arguments.
    match unsafe { libc::wait4(process, &mut status, libc::WNOHANG, &mut usage) } {
        0 => Wait::Running,
        -1 => Wait::NoChildren,
        _ => Wait::Ended(Reaped {
            ending: match libc::WIFEXITED(status) {
                true => Ending::Exit(libc::WEXITSTATUS(status)),
                false => Ending::Signal(libc::WTERMSIG(status)),
            },
            cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
            peak_memory: usage.ru_maxrss as u64 * 1024,
        }),
    }
}

pub fn reap(child: Pid) -> Option<Reaped> {
    match try_wait(child.as_raw_pid()) {
        Wait::Ended(reaped) => Some(reaped),
        Wait::Running | Wait::NoChildren => None,
    }
}

/// Kills and reaps every descendant, and returns the CPU time that they used.
pub fn end_all(group: Option<Pid>) -> Duration {
    let mut cpu = Duration::ZERO;
    loop {
        match try_wait(-1) {
            Wait::NoChildren => return cpu,
            Wait::Ended(reaped) => cpu += reaped.cpu,
            Wait::Running => {
                // A group dies at once, however fast its members fork.
                let _ = group.map(|group| kill_process_group(group, Signal::KILL));
                for process in descendants() {
                    let _ = kill_process(process, Signal::KILL);
                }
                std::thread::sleep(Duration::from_millis(1));
            }
        }
    }
}
