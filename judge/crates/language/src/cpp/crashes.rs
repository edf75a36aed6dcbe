//! What the C++ library and the sanitizers print when a program dies.

use crate::{Cause, Crash, captured, pattern};

const OUT_OF_MEMORY: &str = r"(?m)^terminate called after throwing an instance of 'std::bad_alloc'|AddressSanitizer: (out of memory|requested allocation)";

const CANNOT_START: &str =
    r": error while loading shared libraries: |ReserveShadowMemoryRange failed|Shadow memory range interleaves";
/// Each matches from the start of the line where the report begins, and captures the cause.
const FAILED_ASSERTION: &str = r"(?m)^.*?(Assertion .* failed)";
const FAILED_CHECKS: [&str; 2] = [r"(?ms)^Error: (.*?)\.\n\n", r"(?m)^.*?runtime error: (.*)"];
const BAD_ACCESS: &str = r"ERROR: AddressSanitizer: ([\w-]+)";

pub fn read(stderr: &str, file: &str) -> Option<Crash> {
    if pattern(CANNOT_START).is_match(stderr) {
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
    let find = |report: &str| {
        let found = pattern(report).captures(stderr)?;
        let words = Vec::from_iter(found[1].split_whitespace()).join(" ");
        Some((words, &stderr[found.get(0)?.start()..]))
    };
    if let Some((words, trace)) = find(FAILED_ASSERTION) {
        // libstdc++ quotes its own in this way, and glibc the program's in another.
        let cause =
            if words.starts_with("Assertion '") { Cause::Undefined(plainly(&words)) } else { Cause::Other(words) };
        return Some(Crash::traced(cause, trace, file));
    }
    if let Some((words, trace)) = FAILED_CHECKS.into_iter().find_map(find) {
        return Some(Crash::traced(Cause::Undefined(plainly(&words)), trace, file));
    }
    let (kind, report) = find(BAD_ACCESS)?;
    // The later paragraphs tell where the array was declared, or freed.
    let trace = report.split("\n\n").next()?;
    Some(Crash::traced(bad_access(&kind, report), trace, file))
}

/// In place of the words that only the library's authors understand.
fn plainly(words: &str) -> String {
    let meanings = [
        (
            "irreflexive requirements",
            "the comparator is no order: it says that a value comes before itself; use < for <=",
        ),
        ("__n < this->size()", "an index outside a container"),
        ("are not partitioned by", "a binary search in a range that is not sorted"),
        ("with insufficient space for an object", "an access outside an array"),
    ];
    meanings.into_iter().find(|(sign, _)| words.contains(sign)).map_or(words, |(_, meaning)| meaning).to_owned()
}

/// `kind` is AddressSanitizer's name for what `report` tells of.
fn bad_access(kind: &str, report: &str) -> Cause {
    let access = if report.contains("WRITE") { "a write" } else { "a read" };
    let name = captured(r"of global variable '(\w+)", report).or_else(|| captured(r"'(\w+)'.* <== Memory", report));
    let array = name.map_or("an array".into(), |name| format!("the array {name}"));
    Cause::Undefined(match kind {
        "stack-overflow" => return Cause::StackOverflow,
        "SEGV" => format!("{access} at an invalid address"),
        "FPE" => "an arithmetic error, such as division by zero".into(),
        "ABRT" => return Cause::Other("aborted".into()),
        _ if kind.contains("-buffer-") => format!("{access} outside {array} ({kind})"),
        _ if kind.contains("-use-after-") => format!("{access} of what no longer exists ({kind})"),
        _ => kind.into(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cause_and_the_place_come_from_the_report_and_not_from_earlier_prints() {
        let other = |words: &str| Cause::Other(words.into());
        let undefined = |words: &str| Cause::Undefined(words.into());
        let thrown = "terminate called after throwing an instance of";
        for (report, cause, place) in [
            ("p: a.cpp:3: int main(): Assertion `n' failed.", other("Assertion `n' failed"), Some("a.cpp:3")),
            (&format!("{thrown} 'E'\n  what():  bad"), other("uncaught exception E: bad"), None),
            (&format!("{thrown} 'std::bad_alloc'"), Cause::OutOfMemory, None),
            ("Error: attempt to\nsubscript.\n\n#4 a.cpp:5", undefined("attempt to subscript"), Some("a.cpp:5")),
            ("a.cpp:4:9: runtime error: overflow", undefined("overflow"), Some("a.cpp:4")),
            (
                "ERROR: AddressSanitizer: global-buffer-overflow\nWRITE of size 4\n#0 a.cpp:7\nof global variable 'dp'",
                undefined("a write outside the array dp (global-buffer-overflow)"),
                Some("a.cpp:7"),
            ),
            ("ERROR: AddressSanitizer: x\n#0 0x1\n\ndefined in 'a.cpp:2:5'", undefined("x"), None),
            ("ERROR: AddressSanitizer: stack-overflow on\n#0 a.cpp:2", Cause::StackOverflow, Some("a.cpp:2")),
            ("p: error while loading shared libraries: libn.so", Cause::CannotStart, None),
        ] {
            let crash = read(&format!("a.cpp:1\n{report}"), "a.cpp").unwrap();
            assert_eq!((crash.cause, crash.place.as_deref()), (Some(cause), place), "{report}");
        }
        assert!(read("a.cpp:1 n = 7", "a.cpp").is_none());
    }
}
