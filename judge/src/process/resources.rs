//! Resource limits: those that a job gets, and those that the judge itself was started under.

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::Allowance;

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
