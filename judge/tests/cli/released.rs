//! Files that a release wrote must open, whole, for good. Never regenerate a fixture: add one for each format.

use serde_json::json;

use crate::support::*;

/// Written by `import`, `add` and `stress --save` at commit 6b100ce.
fn format_1() -> Project {
    let project = Project::empty();
    project.shell(&format!("cp -r '{}'/* .", fixture("format-1"))).exits(0);
    project
}

#[test]
fn format_1_keeps_its_problems_and_constraints() {
    let project = format_1();
    project
        .judge("check")
        .exits(0)
        .says("a-echo: 4 cases, 1.5 s, 512 MB")
        .says("ledger: 4 cases, 3 s, 128 MB, 1 unchecked constraint")
        .says("pairs: 2 cases");
    for (values, cause) in [
        ("1 [1,2] [.] 1 a true", "sums has 2 elements; at most n, which is 1"),
        ("2 [1,1] [.] 1 a true", "sums[1] repeats sums[0]"),
        ("1 [] [.,..] 1 a true", "grid[1] has 2 characters"),
        ("1 [] [x] 1 a true", "grid[0] has the character 'x'"),
        ("1 [] [.] 0.4 a true", "rate is 0.4; at least 0.5"),
        ("1 [] [.] 1 A true", "mark has the character 'A'"),
    ] {
        project.judge(&format!("add --problem ledger --expected [] {values}")).exits(2).warns(cause);
    }
}

#[test]
fn format_1_keeps_every_value() {
    need!("py");
    let project = format_1();
    assert_eq!(project.judge("Ledger.py --format json").verdicts(), "AC AC AC AC");
    project.judge("Ledger.py --case custom/01").says("no: \"é\" # kept").says("1000000014}");
    project.judge("Ledger.py --case archived/00").says("{-1000000000000000000, 7}").says("Two lines of reasons.");
    let outputs = |flags: &str| {
        let cases = project.judge(&format!("a-echo.py --format json {flags}")).exits(0).cases();
        json!(cases.iter().map(|case| &case["actual"]).collect::<Vec<_>>())
    };
    assert_eq!(outputs(""), json!(["3 3\n###\n#.#\n\n", " 007\n\n\n", "a\tb: #c\n\n", "xxx\n\n"]));
    assert_eq!(outputs("--problem pairs"), json!(["1\n\n", "2 3\n\n"]));
}
