//! `--format events`, and the warnings in `--format json`.

use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use crate::support::*;

const SHELL: &str = "languages: {shell: {name: Shell, extensions: [sh], run: 'sh {source}'}}";

/// Its problem is to print the number that it reads, which `a.sh` does only below 7.
fn project() -> Project {
    let project = Project::echoing("3\n");
    project.write("judge.yaml", SHELL).write("cases/p/2.in", "9\n").write("cases/p/2.out", "9\n");
    project.write("a.sh", "read n; echo $((n < 7 ? n : 0))").write("right.sh", "read n; echo $n");
    project
}

/// Without the progress, and without what this machine is warned of.
#[track_caller]
fn events(project: &Project, line: &str, status: i32) -> Vec<Value> {
    let out = project.judge(&format!("{line} --format events")).exits(status).out;
    let all = Vec::from_iter(out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert_eq!(all.last(), Some(&json!({"event": "end", "status": status})));
    all.into_iter().filter(|event| event["event"] != "progress" && event["topic"] != "machine").collect()
}

fn names(events: &[Value]) -> String {
    Vec::from_iter(events.iter().map(|event| event["event"].as_str().unwrap())).join(" ")
}

#[test]
fn a_run_has_a_line_for_each_case() {
    let project = project();
    project.write("all/a.sh", project.read("a.sh")).write("all/b.hs", "");
    let mut events = events(&project, "run all --tolerance 1e-9", 1);
    for case in events.iter_mut().filter(|event| event["event"] == "case") {
        ["cpu_ms", "wall_ms", "memory_kib"].iter().for_each(|key| assert!(case[key].take().is_number()));
    }
    let lines = Vec::from_iter(events.iter().map(Value::to_string)).join("\n");
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!("events__run", lines);
    });
}

#[test]
fn a_search_and_a_timing_end_with_their_json() {
    let project = project();
    let search = "stress a.sh --against right.sh --layout n=1..99 --seed 1";
    let mut expected = project.judge(&format!("{search} --format json")).exits(1).json();
    let found = events(&project, &format!("{search} --save"), 1);
    assert_eq!(names(&found), "start result note saved end");
    assert_eq!(found[1]["failure"], expected["failure"].take());
    assert_eq!(found[3]["file"], "cases/p/custom/01.yaml");
    assert_eq!(events(&project, &format!("{search} --save"), 1)[2], json!({"event": "unsaved", "reason": "known"}));

    let timed = events(&project, "time right.sh --runs 2", 0);
    assert_eq!(names(&timed), "start result warning end");
    assert_eq!((&timed[1]["runs"], &timed[2]["topic"]), (&json!(2), &json!("timing")));
}

#[test]
fn trouble_is_an_event() {
    let events = events(&project(), "run missing.sh", 2);
    assert_eq!(names(&events), "error end");
    assert!(events[0]["message"].as_str().unwrap().contains("missing.sh"));
}

#[test]
fn a_case_is_reported_while_the_next_still_runs() {
    let project = project();
    project.write("a.sh", "read n; while [ $n = 9 ]; do :; done; echo $n");
    let mut judge = project.command("run a.sh --time-limit 500s --format events").spawn().unwrap();
    let mut lines = BufReader::new(judge.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.contains(r#""percent":50"#)));
    interrupt(&judge);
    assert_eq!(lines.last().unwrap(), r#"{"event":"end","status":130}"#);
    assert_eq!(judge.wait().unwrap().code(), Some(130));
}

#[test]
fn json_has_the_warnings_that_come_before_and_after_its_result() {
    let project = project();
    let run = project.judge("time right.sh --runs 2 --tolerance 5 --format json").exits(0);
    let report = run.json();
    let warnings = report["warnings"].as_array().unwrap().iter().filter(|warning| warning["topic"] != "machine");
    let (topics, messages): (Vec<_>, Vec<_>) = warnings.map(|warning| (&warning["topic"], &warning["message"])).unzip();
    assert_eq!(topics, ["problem", "timing"]);
    assert!(messages.iter().all(|message| run.err.contains(message.as_str().unwrap())));
}

#[test]
fn an_interrupted_search_waits_for_a_slow_reader_of_its_json() {
    let project = project();
    // Its first run fails, and the first that shrinks the input never ends.
    let marker = project.path("shrinking");
    project.write("a.sh", format!("read n; [ $n = 20000 ] && exit; : > {}; while :; do :; done", marker.display()));
    project.write("cases/p/2.in", format!("20000\n{}", "12345 ".repeat(20000)));
    let flags = "--layout 'n=1..2e4; a[n]=1..1e5' --case 2 --time-limit 500s --no-sandbox --format json";
    let judge = project.command(&format!("stress a.sh --against right.sh {flags}")).spawn().unwrap();
    wait_until("it shrinks", || marker.exists());
    interrupt(&judge);
    std::thread::sleep(std::time::Duration::from_secs(1));
    let report = Run::finish(judge).exits(130).json();
    assert!(report["failure"]["input"].as_str().unwrap().len() > 100_000);
}

#[test]
fn watching_sees_new_settings_and_ends_with_its_reader() {
    let project = project();
    project.write("inner/right.sh", "echo $WORD");
    let mut command = project.command("run right.sh --case 1 --watch --format events");
    let mut judge = command.current_dir(project.path("inner")).spawn().unwrap();
    let lines = BufReader::new(judge.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut ends = lines.filter(|line| line.contains(r#""event":"end""#));
    assert!(ends.next().unwrap().contains(r#""status":1"#));
    project.write("inner/judge.yaml", SHELL.replace("'sh", "'WORD=3 sh"));
    assert!(ends.any(|end| end.contains(r#""status":0"#)));

    drop(ends);
    project.write("inner/right.sh", "");
    wait_until("it ends", || judge.try_wait().unwrap().is_some());
}

#[test]
fn a_failure_has_its_hint() {
    let project = project();
    let cases =
        project.write("cases/p/1.out", "YES").write("a.sh", "echo yes").judge("a.sh --format json").exits(1).cases();
    assert!(cases[0]["hint"].as_str().unwrap().contains("ignore_case"));
    assert_eq!(cases[1].get("hint"), None);
}
