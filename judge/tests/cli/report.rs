//! What `judge run` prints.

use serde_json::json;

use crate::support::*;

/// One failing case, whose solution returns `actual`.
fn failing(kind: &str, expected: &str, actual: &str) -> Project {
    let project = Project::with_problem("A", &format!("{kind} f({kind} x)"), "");
    project.case("1", &format!("{{x: {actual}}}"), expected).write("a.py", "class A:\n def f(self, x): return x");
    project
}

#[test]
fn a_failure_shows_all_that_is_needed_and_its_command_works() {
    need!("cpp");
    let project = Project::unjumpers();
    let run = project.write("my try.cpp", wrong()).judge("run 'my try.cpp' --time-limit 1500ms").exits(1);
    let details = "    note       Catches putting the empty start in class 0.\n    start      \".\"\n    \
                   targets    {\"***\", \"*..*\"}\n    - expected 0\n    + actual   2\n    \
                   rerun      judge run 'my try.cpp' --case extra/empty-to-zero --time-limit 1.5s\n";
    let run = run.says(details);
    let last = run.out.lines().last().unwrap();
    assert!(
        last.starts_with("WA  35/39 passed; failed archived/07, extra/class-0, ")
            && last.contains("slowest")
            && last.contains("peak"),
        "{last}"
    );
    assert_eq!(run.out.lines().filter(|line| line.ends_with(" MB") && line.starts_with("  ")).count(), 39);
    let command = run.out.lines().find_map(|line| line.trim().strip_prefix("rerun")).unwrap();
    project.shell(command).exits(1).says("0/1 passed");
    project.judge("'my try.cpp' --fail-fast").exits(1).says("6/39 passed; failed archived/07; 32 not run");
}

#[test]
fn the_diff_marks_characters_and_shows_invisible_ones() {
    need!("py");
    let diff = "      [0] \"same\"\n    - [1] \"abcd\"\n    + [1] \"abXd\"\n             ^\n";
    failing("string[]", "[same, abcd]", "[same, abXd]").judge("a.py").says("first difference at [1]").says(diff);
    failing("string", "a b", r#""a\u00a0b\t\u200b""#).judge("a.py").says(r#"+ actual   "a\u00a0b\t\u200b""#);
    failing("int[]", "[1, 2, 3]", "[1, 3]")
        .judge("a.py")
        .says("expected 3 elements, got 2")
        .says("    - [1] 2\n      [1] 3\n");
}

#[test]
fn a_long_value_is_cut_unless_its_case_is_picked() {
    need!("py");
    let long = "x".repeat(500);
    let project = failing("string", &format!("{long}a{long}"), &format!("{long}b{long}"));
    let run = project.judge("a.py").says("first difference at character [500]").says("489 equal …xxxxxxxxxxxxb");
    assert!(run.out.lines().all(|line| line.chars().count() <= 100), "{}", run.out);
    project.judge("a.py --case 1").says(&format!("+ actual   \"{long}b{long}\""));
}

#[test]
fn control_characters_never_get_through() {
    need!("py");
    let project = failing("string", r#""\e[1m<&]]>""#, r#""\e]0;\a\x9b\0""#);
    project.write("a.py", "class A:\n def f(self, x): print(x, '\\r\\uffff'); return x");
    project.write("cases/p/\x1b[31m\".yaml", format!("note: \"\\e[2J\"\n{}", project.read("cases/p/1.yaml")));
    for format in ["text", "json", "junit"] {
        let run = project.judge(&format!("a.py --format {format}")).exits(1).says("\\u001b]0;");
        assert!(!run.out.contains(|character: char| character.is_control() && character != '\n'), "{}", run.out);
    }
    assert_eq!(project.judge("a.py --format json").cases()[0]["actual"], "\x1b]0;\x07\u{9b}\0");
    project.write("report.xml", project.judge("a.py --format junit --color always").out);
    let reader = "import xml.etree.ElementTree as E; s = E.parse('report.xml').find('testsuite'); f = s.find('testcase/failure'); \
                  assert float(s.get('time')) > float(s[0].get('time')) > 0; print(s.get('tests'), s.get('failures'), f.get('type'), '<&]]>' in f.text)";
    Run::of(project.command_of("python3").args(["-c", reader])).says("2 2 WA True");
    assert!(!project.write("cases/p/\x1b[31m\".yaml", "[").judge("a.py").exits(2).err.contains('\x1b'));
}

#[test]
fn json_has_the_promised_keys() {
    need!("py");
    let mut report = failing("int[]", "[4]", "[5]").judge("a.py --format json").exits(1).json();
    for key in ["cpu_ms", "wall_ms", "memory_kib"] {
        assert!(report["results"][0]["cases"][0][key].take().as_f64().unwrap() > 0.0);
    }
    let message = "first difference at [0]: expected 4, got 5";
    let case = json!({"name": "1", "verdict": "WA", "cpu_ms": null, "wall_ms": null, "memory_kib": null, "expected": [4], "actual": [5], "message": message});
    let result = json!({"submission": "a.py", "problem": "p", "language": "python", "verdict": "WA", "passed": 0, "total": 1, "score": 0, "max_score": 100, "message": message, "cases": [case]});
    assert_eq!(report, json!({"format": 1, "results": [result]}));
}

#[test]
fn colour_is_for_terminals_and_for_those_who_ask() {
    let project = Project::empty();
    assert!(!project.judge("").exits(0).out.contains('\x1b'));
    project.judge("--color always").says("\x1b[1;32mAC");
    if installed("script") {
        project.shell("TERM=xterm script -qec judge /dev/null").exits(0).says("\x1b[1;32mAC");
        assert!(!project.shell("TERM=xterm NO_COLOR=1 script -qec judge /dev/null").says("AC").out.contains("32m"));
    }
}

#[test]
fn a_closed_pipe_is_quiet_and_a_full_disk_is_not() {
    let project = Project::empty();
    let mut judge = project.command("").spawn().unwrap();
    drop(judge.stdout.take());
    assert_eq!(Run::finish(judge).exits(0).err, "");
    project.shell("judge > /dev/full").exits(2).warns("cannot write the report");
}

#[test]
fn past_a_hundred_cases_only_failures_are_listed() {
    need!("cpp");
    let deeds: Vec<_> = (0..101).map(|number| if number == 50 { "wrong" } else { "fresh" }).collect();
    let run =
        Project::acting(&deeds).judge(&format!("'{}'", fixture("Actor.cpp"))).says("  50   WA").says("100/101 passed");
    assert!(!run.out.contains("AC"));
}

#[test]
fn one_large_case_keeps_to_a_screen_at_a_terminal() {
    if have("py") && installed("script") {
        let project = Project::echoing(&"1234567\n".repeat(30_000));
        project.write("a.py", "import sys\nprint(open(0).read(), file=sys.stderr)\nprint('1234567\\n' * 900, 8)");
        let run =
            project.shell("script -qec 'stty rows 24 cols 80; judge a.py --case 1 --color never' /dev/null").exits(1);
        let run = run.says("line 901, token 1").says("901 | 8").says("the rest   judge run a.py --case 1 | less");
        assert!(run.out.lines().count() < 24, "{}", run.out);
        assert!(project.judge("a.py --case 1").out.lines().count() > 30_000);
    }
}

#[test]
fn an_error_does_not_echo_a_huge_line() {
    let parameters: String = (0..3000).map(|number| format!("int argument_number_{number}, ")).collect();
    let statement = format!("Class: A\nMethod signature: int f({parameters} float x)\nExamples\n");
    let import = Project::empty().pipe("import -", statement).exits(2).warns("unknown type \"float\"");
    let project = Project::with_problem("A", &format!("int f({parameters} int x)"), "");
    let add = project.judge("add 1").exits(2).warns("takes 3001 values");
    assert!(import.err.len() + add.err.len() + project.judge("check").out.len() < 4000);
}
