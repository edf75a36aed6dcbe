//! What the C++ library and the sanitizers print when a program dies.

use crate::{Cause, Crash, captured, pattern};

const OUT_OF_MEMORY: &str = r"(?m)^terminate called after throwing an instance of 'std::bad_alloc'|AddressSanitizer: (out of memory|requested allocation)";

/// Each matches from the start of the line where the report begins, and captures the cause.
const REPORTS: [&str; 4] = [
    r"(?m)^.*?(Assertion .* failed)",
    r"(?m)^.*?runtime error: (.*)",
    r"(?ms)^Error: (.*?)\.\n\n",
    r"ERROR: AddressSanitizer: (\S+)",
];

pub fn read(stderr: &str, file: &str) -> Option<Crash> {
    if stderr.contains(": error while loading shared libraries: ") {
        return Some(Crash::of(Cause::CannotStart));
    }
    if pattern(OUT_OF_MEMORY).is_match(stderr) {
        return Some(Crash::of(Cause::OutOfMemory));
    }
    if let Some(found) = pattern(r"terminate called after throwing an instance of '(.*)'").captures(stderr) {
        let trace = &stderr[found.get(0)?.start()..];
        let what = captured(r"(?m)^  what\(\): +(.*)", trace).map(|what| format!(": {what}")).unwrap_or_default();
        return Some(Crash::traced(Cause::Other(format!("uncaught exception {}{what}", &found[1])), trace, file));
    }
    let found = REPORTS.iter().find_map(|report| pattern(report).captures(stderr))?;
    let cause = found[1].split_whitespace().collect::<Vec<_>>().join(" ");
    Some(Crash::traced(Cause::Other(cause), &stderr[found.get(0)?.start()..], file))
}
