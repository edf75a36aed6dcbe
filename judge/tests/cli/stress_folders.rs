//! `judge stress FOLDER`.

use serde_json::Value;

use crate::support::*;

/// Each prints its input, unless the condition holds.
fn class(conditions: &[(&str, &str)]) -> Project {
    let project = Project::empty();
    project.write("right.py", "print(input())");
    for (name, condition) in conditions {
        project.write(&format!("class/{name}.py"), format!("n = int(input())\nprint(n + ({condition}))"));
    }
    project
}

fn verdicts(report: &Value) -> String {
    let entry = |result: &Value| {
        format!(
            "{} {}",
            result["submission"].as_str().unwrap(),
            result["failure"]["verdict"].as_str().unwrap_or("none")
        )
    };
    Vec::from_iter(report["results"].as_array().unwrap().iter().map(entry)).join(", ")
}

#[test]
fn few_cases_are_saved_that_break_all_that_can_be_broken() {
    need!("py");
    let _transcript = Transcript::start();
    let project = class(&[("ann", "n >= 20"), ("bob", "n >= 50"), ("cy", "n == 1"), ("di", "0"), ("ed", "n > 9")]);
    project.write("class/flo.py", "print(");
    let search = "stress class --against right.py --layout n=1..99 --seed 1 --runs 100";
    let report = project.judge(&format!("{search} --format json")).exits(1).json();
    let all = "class/ann.py WA, class/bob.py WA, class/cy.py WA, class/di.py none, class/ed.py WA, class/flo.py CE";
    assert_eq!(verdicts(&report), all);
    assert_eq!(report["results"][4]["failure"]["found_for"], "class/ann.py");

    project.judge(&format!("{search} --save")).reports(1);
    assert_eq!(project.files("cases/class/custom"), ["01.yaml", "02.yaml"]);
    let judged = project.judge("class --format json").json();
    assert_eq!(judged["results"].as_array().unwrap().iter().filter(|result| result["verdict"] == "AC").count(), 1);

    let again = project.judge("stress class --runs 100 --save --format json").exits(1).json();
    assert_eq!(again["results"][1]["failure"]["case"], "custom/01");
    assert_eq!(project.files("cases/class/custom").len(), 2);
}

#[test]
fn a_later_finding_breaks_one_whose_own_search_found_nothing() {
    need!("py");
    // Only the second names the number, and so only its search comes upon it.
    let project = class(&[("ann", "n == 7777 * 1234 + 56"), ("bob", "n == 9596874")]);
    project.write("class/brute.py", "print(input())");
    let search = "stress class --against class/brute.py --layout n=1..1e9 --seed 1 --runs 300";
    let report = project.judge(&format!("{search} --format json")).exits(1).json();
    assert_eq!(verdicts(&report), "class/ann.py WA, class/bob.py WA");
    assert_eq!(report["results"][0]["failure"]["found_for"], "class/bob.py");
    let events = project.judge(&format!("{search} --format events")).out;
    let count = |name: &str| events.matches(&format!("{{\"event\":\"{name}\"")).count();
    assert_eq!(["start", "submission", "result"].map(count), [1, 3, 1]);
}

#[test]
fn a_problem_that_cannot_be_searched_does_not_stop_the_others() {
    need!("py");
    let project = Project::empty();
    project.write("cases/a/problem.yaml", "io: stdio").write("cases/b/problem.yaml", "io: stdio\nlayout: n=0..9");
    project.write("a.py", "").write("b.py", "1 // int(input())");
    project.judge("stress .").exits(2).warns("a has no layout").says("ZeroDivisionError");
}

#[test]
fn a_failure_that_cannot_be_saved_is_named() {
    need!("py");
    let project = Project::empty();
    project.write("class/ann.py", "sum = 0\nfor _ in range(int(input())): sum += int(input()); print(sum)");
    let run = project.judge("stress class --layout 't=1..9; repeat t { n=1..9 }' --save").exits(1);
    run.warns("nothing was saved for class/ann.py, since only the right answer");
}
