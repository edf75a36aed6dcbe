//! How GCC and Clang are asked to expose undefined behaviour, in C and in C++.

use anyhow::Result;

use super::compilation::{BuildKind, Compilation, Fill};
use super::pattern;
use super::program::{Invocation, Suspect};

/// With more optimisation, a stray write may be dropped unseen. Clang's `undefined` includes casts from floats.
pub const SANITIZED: &[&str] =
    &["-Og", "-g1", "-pipe", "-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all"];
/// Both compilers give `1 << 31`, `int a[0]` and `memset(NULL, 0, 0)` the meaning that programs expect.
const HARMLESS: &str = "-fno-sanitize=shift-base,vla-bound,nonnull-attribute";
pub const CHECKED_CONTAINERS: &str = "-D_GLIBCXX_DEBUG";

const ADDRESS_OPTIONS: &str = "ASAN_OPTIONS=detect_leaks=0:handle_abort=1:print_legend=0:symbolize=1";
/// No site minds how memory is freed. All that is allocated gets garbage, and not only its start.
const SEARCH_OPTIONS: &str = ":alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:max_malloc_fill_size=1000000";

/// libstdc++ checks the whole range at each `lower_bound` or `push_heap`, which makes a right program quadratic.
const QUICK_CHECKS: &str = include_str!("../drivers/cpp/quick_checks.hpp");

/// The flags of a build that only a search, or the explanation of a crash, asks for. Any other has none.
pub fn flags(build: &mut Compilation) -> Result<Vec<&'static str>> {
    // pb_ds would check a whole tree at every step, and refuse the usual multiset with less_equal.
    let has_pb_ds = pattern(r"pb_ds|pbds|extc\+\+").is_match(&String::from_utf8_lossy(&build.text));
    let containers = if has_pb_ds { "-D_GLIBCXX_ASSERTIONS" } else { CHECKED_CONTAINERS };
    let (mut flags, fill) = match build.options.kind {
        BuildKind::Checked => ([SANITIZED, &[HARMLESS, containers]].concat(), Fill::Garbage),
        BuildKind::Filled(fill) => (vec!["-O2", "-Wuninitialized", "-Wformat"], fill),
        _ => return Ok(Vec::new()),
    };
    let filling = match fill {
        Fill::Zeros => "-ftrivial-auto-var-init=zero",
        Fill::Garbage => "-ftrivial-auto-var-init=pattern",
    };
    // It came with GCC 12 and Clang 16.
    let empty = build.write("empty.c", "")?;
    let is_known = build.run(&build.folder.clone(), &[filling, "-fsyntax-only", &empty])?.is_ok();
    flags.extend(is_known.then_some(filling));
    Ok(flags)
}

/// What a compiler that is given `flags` needs besides, for checked containers that are still quick.
pub fn search_path(build: &Compilation, flags: &[&str]) -> Result<Vec<String>> {
    if !flags.contains(&CHECKED_CONTAINERS) {
        return Ok(Vec::new());
    }
    build.write("checks/debug/debug.h", QUICK_CHECKS)?;
    Ok(vec!["-isystem".into(), build.path("checks")])
}

/// Sets up the runtime of what was built. `printed` holds the compiler's warnings.
pub fn prepare(invocation: &mut Invocation, kind: BuildKind, printed: &str) {
    let more_options = if kind == BuildKind::Checked { SEARCH_OPTIONS } else { "" };
    invocation.environment.push(format!("{ADDRESS_OPTIONS}{more_options}"));
    invocation.environment.push("UBSAN_OPTIONS=print_stacktrace=1".into());
    if let BuildKind::Filled(fill) = kind {
        // glibc fills with the complement of this byte, but not what it takes from a thread's cache.
        let byte = if fill == Fill::Zeros { 255 } else { 1 };
        invocation.environment.push(format!("GLIBC_TUNABLES=glibc.malloc.tcache_count=0:glibc.malloc.perturb={byte}"));
        invocation.suspects = suspects(printed);
    }
}

fn suspects(printed: &str) -> Vec<Suspect> {
    let warning = pattern(r"(?m)^(.+:\d+):\d+: warning: (?:variable )?['‘](.+?)['’] .*uninitialized");
    // `scanf("%d")` sets only half of a long long.
    let format = pattern(r"(?m)^(.+:\d+):\d+: warning: (format ['‘].+?['’]) expects argument of type");
    let found = warning.captures_iter(printed).chain(format.captures_iter(printed));
    found.map(|found| Suspect { place: found[1].into(), name: found[2].into() }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_compilers_name_their_suspects() {
        let printed = "a.c:3:9: warning: ‘best’ may be used uninitialized [-Wmaybe-uninitialized]\n\
                       a.c:2:5: note: ‘best’ was declared here\n\
                       my a.c:7:1: warning: variable 'x' is uninitialized when used here [-Wuninitialized]\n\
                       a.c:1:1: warning: format '%d' expects argument of type 'int *', but argument 2 has type 'long *'\n\
                       a.c:9:1: warning: 'y' is unused";
        let found = Vec::from_iter(suspects(printed).into_iter().map(|it| format!("{} {}", it.name, it.place)));
        assert_eq!(found, ["best a.c:3", "x my a.c:7", "format '%d' a.c:1"]);
    }
}
