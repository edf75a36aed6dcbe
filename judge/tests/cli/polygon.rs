//! Polygon packages.

use serde_json::json;

use crate::interactive::{SEARCH, interactor};
use crate::kattis::picked;
use crate::support::*;

/// Takes any number with the answer's parity.
const CHECKER: &str =
    "import sys\ngot, wanted = (int(open(name).read()) for name in sys.argv[2:4])\nsys.exit((got - wanted) % 2)";

/// In `p/`, with three tests whose input and answer are their number.
fn package(tests: &str, assets: &str) -> Project {
    let project = Project::empty();
    let xml = format!(
        r#"<?xml version="1.0" encoding="utf-8"?>
        <problem short-name="parity"><judging input-file="" output-file=""><testset name="tests">
          <time-limit>1500</time-limit><memory-limit>134217728</memory-limit><test-count>3</test-count>
          <input-path-pattern>tests/%02d</input-path-pattern>{tests}
        </testset></judging>
        <assets>{assets}</assets></problem>"#
    );
    for number in ["1", "2", "3"] {
        project.write(&format!("p/tests/0{number}"), number).write(&format!("p/tests/0{number}.a"), number);
    }
    project.write("p/problem.xml", xml);
    project
}

fn solutions(tagged: &[(&str, &str)]) -> String {
    let one =
        |(tag, file): &(&str, &str)| format!(r#"<solution tag="{tag}"><source path="solutions/{file}"/></solution>"#);
    format!("<solutions>{}</solutions>", tagged.iter().map(one).collect::<String>())
}

#[test]
fn limits_the_checker_and_the_tags_are_read() {
    need!("py");
    let tagged = solutions(&[
        ("wrong-answer", "one.py"),
        ("main", "a.py"),
        ("time-limit-exceeded", "one.py"),
        ("do-not-run", "no.py"),
    ]);
    let project = package("", &format!(r#"<checker><source path="files/check.py"/></checker>{tagged}"#));
    project
        .write("p/files/check.py", CHECKER)
        .write("p/solutions/a.py", "print(int(input()) + 2)")
        .write("p/solutions/one.py", "print(1)");
    let run = project.judge("--cases p --format json").exits(1);
    let filed = json!([["main", true, 100], ["wrong-answer", true, 0], ["time-limit-exceeded", false, 0]]);
    assert_eq!(picked(&run, &["filed_as", "as_filed", "score"]), filed);
    project.judge("--cases p").says("p: 3 cases, 1.5 s, 128 MB").says("a.py (main)");
    assert_eq!(project.write("b.py", "print(1)").judge("b.py --cases p/tests --format json").verdicts(), "AC WA AC");
    project.shell("rm p/tests/02.a").exits(0);
    project.judge("b.py --cases p").exits(2).warns("p/tests/02 or its answer is missing; download the full package");
}

#[test]
fn groups_score_by_their_policy_and_their_dependencies() {
    need!("py");
    let tests = r#"<tests><test group="a" points="10"/><test group="b" points="20.0"/><test group="c"/></tests>
        <groups><group name="a" points-policy="each-test"/>
        <group name="b" points-policy="complete-group"><dependencies><dependency group="a"/></dependencies></group>
        <group name="c" points="70" points-policy="complete-group"><dependencies><dependency group="b"/></dependencies></group></groups>"#;
    let project = package(tests, r#"<validators><validator><source path="v.py"/></validator></validators>"#);
    for (wrong, score) in [("0", 100), ("1", 0), ("2", 10), ("3", 30)] {
        project.write("a.py", format!("print(input().replace('{wrong}', 'x'))"));
        assert_eq!(
            picked(&project.judge("a.py --cases p --format json"), &["score", "max_score"]),
            json!([[score, 100]])
        );
    }
    project.write("p/v.py", "import sys; sys.exit(sys.argv[1:] == ['--testset', 'tests', '--group', 'b'])");
    project.judge("check --cases p --validators").exits(2).warns("1 fault").warns("p/tests/02: p/v.py rejects it");
}

#[test]
fn an_interactor_is_used_and_what_is_not_supported_is_refused() {
    need!("py");
    let _transcript = Transcript::start();
    let project =
        package("", &format!(r#"<interactor><source path="i.py"/></interactor>{}"#, solutions(&[("main", "a.py")])));
    project.write("p/i.py", interactor("0", "1", "0")).write("p/solutions/a.py", SEARCH);
    project.judge("--cases p").exits(0).says("3/3");
    let xml = project.read("p/problem.xml");
    for (from, to) in [
        ("<judging ", "<judging run-count=\"2\" "),
        ("\"i.py\"", "\"../i.py\""),
        ("<source path=\"i.py\"/>", ""),
        ("1500", "soon"),
        ("</assets>", ""),
    ] {
        project.write("p/problem.xml", xml.replace(from, to)).judge("--cases p").reports(2);
    }
}

#[test]
fn a_checkers_points_count_against_what_the_test_is_worth() {
    need!("py");
    // As quitp does, unless the output is the jury's own.
    let checker = "import sys\ngot, wanted = (open(name).read().strip() for name in sys.argv[2:4])\n\
        if got != wanted: print('points', got, file=sys.stderr); exit(7)";
    let outcome = |worth: &str, points: &str| {
        let tests = format!("<tests>{}</tests>", format!(r#"<test points="{worth}"/>"#).repeat(3));
        let project = package(&tests, r#"<checker><source path="check.py"/></checker>"#);
        project.write("p/check.py", checker).write("a.py", format!("print({points})"));
        picked(&project.judge("a.py --cases p --format json"), &["verdict", "score", "max_score"])[0].clone()
    };
    assert_eq!(outcome("10", "10"), json!(["AC", 30, 30]));
    assert_eq!(outcome("10", "4"), json!(["WA", 12, 30]));
    assert_eq!(outcome("0.0", "4"), json!(["AC", 12, null]));
}
