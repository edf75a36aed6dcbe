//! Resource limits: those that a job gets, and those that the judge itself was started under.

use std::fmt;
use std::time::Duration;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::Allowance;
use judge_problem::{MB, format_time};

/// A hard limit that the judge was started under, and that keeps a job from its allowance. Sizes are in bytes.
#[derive(Clone, Copy, Debug)]
pub enum Shortfall {
    Stack(u64),
    AddressSpace(u64),
    Data(u64),
    FileSize(u64),
    Cpu(Duration),
}

pub fn shortfalls(allowance: &Allowance) -> Vec<Shortfall> {
    let below = |resource, wanted| ceiling(resource).filter(|&ceiling| ceiling < wanted);
    let found = [
        below(Resource::Stack, allowance.stack).map(Shortfall::Stack),
        // Reserving memory is free, so no size is sure to be enough.
        ceiling(Resource::As).map(Shortfall::AddressSpace),
        ceiling(Resource::Data).map(Shortfall::Data),
        below(Resource::Fsize, allowance.file_size).map(Shortfall::FileSize),
        below(Resource::Cpu, allowance.cpu.as_secs() + 1).map(Duration::from_secs).map(Shortfall::Cpu),
    ];
    found.into_iter().flatten().collect()
}

impl fmt::Display for Shortfall {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let size = |bytes: u64| format!("{:.1} MB", bytes as f64 / MB as f64);
        let (option, what, limit) = match *self {
            Self::Stack(bytes) => ('s', "the stack", size(bytes)),
            Self::AddressSpace(bytes) => ('v', "the address space", size(bytes)),
            Self::Data(bytes) => ('d', "the heap", size(bytes)),
            Self::FileSize(bytes) => ('f', "the output", size(bytes)),
            Self::Cpu(time) => ('t', "CPU time", format_time(time)),
        };
        write!(out, "a hard limit (ulimit -{option}) holds {what} to {limit}")
    }
}

/// How many processes the kernel has killed for lack of memory since it started.
pub fn memory_kills() -> u64 {
    let counters = std::fs::read_to_string("/proc/vmstat").unwrap_or_default();
    counters.lines().find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok()).unwrap_or(0)
}

fn ceiling(resource: Resource) -> Option<u64> {
    getrlimit(resource).maximum
}

/// A soft limit of the user's shell should not become a verdict.
pub fn lift_soft_limits() {
    for resource in [Resource::As, Resource::Data, Resource::Cpu, Resource::Nproc, Resource::Nofile] {
        let _ = setrlimit(resource, Rlimit { current: ceiling(resource), maximum: ceiling(resource) });
    }
}

/// There is none on CPU time: one would make the job's own clock() advance only at scheduler ticks.
pub fn for_job(allowance: &Allowance) -> [(Resource, Rlimit); 4] {
    let within_ceiling = |resource, wanted: u64| Some(wanted.min(ceiling(resource).unwrap_or(u64::MAX)));
    let fixed = |resource, wanted| {
        let limit = within_ceiling(resource, wanted);
        (resource, Rlimit { current: limit, maximum: limit })
    };
    // Programs raise their own stack limit. The stack counts as memory all the same.
    let stack = Rlimit { current: within_ceiling(Resource::Stack, allowance.stack), maximum: ceiling(Resource::Stack) };
    [
        (Resource::Stack, stack),
        // One byte over, so that a file which hit the limit can be told from one that fits.
        fixed(Resource::Fsize, allowance.file_size + 1),
        // 1 also stops a dump to a crash reporter's pipe, which 0 does not.
        fixed(Resource::Core, 1),
        fixed(Resource::Nofile, 1024),
    ]
}
