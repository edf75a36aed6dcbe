//! Case files as people type them, and as they get them wrong.

use serde_json::json;

use crate::support::*;

/// The solution returns its arguments, so the report shows what was read.
fn echoing() -> Project {
    let project = Project::with_problem(
        "A",
        "string[] f(string start, string[] targets, int n)",
        "constraints: {n: {range: 0..9}, targets: {length: 0..9}}",
    );
    project.write("a.py", "class A:\n def f(self, start, targets, n): return (start, *targets, str(n))");
    project
}

#[test]
fn every_spelling_reads_the_same() {
    need!("py");
    let project = echoing();
    let clean =
        "input:\n  start: \"*..*\"\n  targets: [\"**.\", \"007\", \"no\", \"1e3\", \"~\"]\n  n: 7\nexpected: []\n";
    let utf16 = |unit: fn(u16) -> [u8; 2]| format!("\u{feff}{clean}").encode_utf16().flat_map(unit).collect::<Vec<_>>();
    let spellings = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('"', ""),
        format!("```yaml\n{}```\n", clean.replace(' ', "\u{a0}")),
        clean.replace('"', "'").replace("7\n", "07 #seven\n"),
        format!("# a comment\n\n---\n{}\n\t\n...\n", clean.replace('\n', " # it's [so]\n\n")),
        "Expected: []\nINPUT:\n  N: +7\n  Targets:\n  - **.\n  - 007\n  - no\n  - 1e3\n  - ~\n  Start: *..*".into(),
        "{input: {start: *..*, targets: {\"**.\", \"007\", \"no\", \"1e3\", \"~\"}, n: 7}, expected: []}".into(),
        serde_json::to_string(&serde_yaml::from_str::<serde_json::Value>(clean).unwrap()).unwrap(),
        clean.replace("input:", "note: &why one\n  * two\nexpected_from: *why\ninput:").replace("\"007\"", "!!str 007"),
    ];
    for (number, text) in spellings.iter().enumerate() {
        project.write(&format!("cases/p/{number}.yaml"), text);
    }
    project.write("cases/p/10.yml", utf16(u16::to_le_bytes)).write("cases/p/sub/11.YAML", utf16(u16::to_be_bytes));
    for ignored in [".hidden.yaml", "1.yaml~", "#1.yaml#", ".git/1.yaml", "1.yaml.bak", "notes.txt"] {
        project.write(&format!("cases/p/{ignored}"), "[");
    }
    let cases = project.judge("a.py --format json").cases();
    let names: Vec<_> = cases.iter().map(|case| case["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["0", "1", "2", "3", "4", "5", "6", "7", "8", "10", "sub/11"]);
    for case in cases {
        assert_eq!(case["actual"], json!(["*..*", "**.", "007", "no", "1e3", "~", "7"]), "{}", case["name"]);
    }
}

#[test]
fn every_bad_file_is_listed_with_its_line_and_cause() {
    let _transcript = Transcript::start();
    let project = echoing();
    let good = "input:\n  start: a\n  targets:\n    - b\n    - c\n  n: 1\nexpected: []\n";
    let mistakes = [
        ("start: a", "start: #.#"),
        ("start: a", "start: .# #."),
        ("start: a", "start: a: b"),
        ("[]", "[..., # #,\n]"),
        ("start: a", "start: &ab"),
        ("start: a", "start: !ab"),
        ("start: a", "start: >"),
        ("- c", "- #.#"),
        ("[]", "[.#.,\n  #.#,\n  ...]"),
        ("n: 1", "n: one"),
        ("n: 1", "n: 1.0"),
        ("n: 1", "n: 2147483648"),
        ("n: 1", "n: [1]"),
        ("[]", "x"),
        ("n: 1", "n: 1\n  N: 2"),
        ("n: 1", "m: 1"),
        ("  n: 1\n", ""),
        ("n: 1", "n: 10"),
        ("- c", "- cccccccccc"),
        ("start: a", "start: \"a"),
        ("  n: 1", "\tn: 1"),
        (good, ""),
    ];
    for (number, (right, wrong)) in mistakes.iter().enumerate() {
        project.write(&format!("cases/p/{number}.yaml"), good.replace(right, wrong));
    }
    project.write("cases/p/latin.yaml", b"input:\n  start: \xe9\n").write("cases/p/good.yaml", good);
    project.judge("check").reports(2);
    project.write("a.rs", "").judge("a.rs").exits(2).warns("23 bad files");
}

#[test]
fn a_bad_problem_file_is_explained() {
    let _transcript = Transcript::start();
    let mistakes = [
        "format: 2\nshiny: yes",
        "class: A\nsignature: int f(float x)",
        "class: A\nsignature: int f()\ntime_limit: soon",
        "class: A\nsignature: int f(int n)\nconstraints:\n  n: {length: 1..2}",
        "class: A",
        "name: Hello\nsource: Kattis",
        "io: files",
    ];
    for text in mistakes {
        Project::empty().write("cases/p/problem.yaml", text).judge("check").reports(2);
    }
}

#[test]
fn no_cases_is_never_a_pass() {
    let _transcript = Transcript::start();
    let project = Project::with_problem("A", "int f()", "");
    project.write("a.rs", "").judge("a.rs").reports(2);
    project.write("none/readme.txt", "").judge("a.rs --cases none").reports(2);
    project.judge("a.rs --cases absent").reports(2);
}

#[test]
fn check_lists_problems_and_finds_contradictions() {
    let _transcript = Transcript::start();
    let project = Project::unjumpers();
    project.judge("check").reports(0);
    project.write("cases/unjumpers/mine.yaml", project.read("cases/unjumpers/archived/00.yaml").replace(": 3", ": 2"));
    project.judge("check").reports(2);
}

#[test]
fn cases_are_picked_by_name_number_folder_or_glob() {
    let project = Project::unjumpers();
    let picked = |flags: &str| {
        project
            .judge(&format!("--format json {flags}"))
            .cases()
            .iter()
            .map(|case| case["name"].to_string())
            .collect::<String>()
    };
    for flags in ["--case 7", "--case archived/07", "--case archived/7", "--case cases/unjumpers/archived/07.yaml"] {
        assert_eq!(picked(flags), "\"archived/07\"");
    }
    assert_eq!(picked("--case 'archived/2*' --case mirror"), "\"archived/20\"\"archived/25\"\"extra/mirror\"");
    assert_eq!(picked("--case archived/").matches("archived").count(), 18);
    project.judge("--case 7 --case 5").exits(2).warns("no case matches \"5\"");
}

#[test]
fn oversized_files_are_refused_under_a_cap_on_memory_and_time() {
    let _transcript = Transcript::start();
    let project = echoing();
    let aliases = format!("{{start: &a {}, n: 1, targets: [{}]}}", "x".repeat(100_000), "*a,".repeat(100_000));
    let nested: String =
        (1..12).map(|level| format!("k{level}: &k{level} [{}]\n", format!("*k{},", level - 1).repeat(9))).collect();
    project.case("aliases", &aliases, "[]").write("cases/p/laughs.yaml", format!("k0: &k0 [x]\n{nested}"));
    project.case("deep", &"[".repeat(1_000_000), "[]").case("dashes", &format!("\n{}", "- ".repeat(500_000)), "[]");
    project.case("many", &format!("[{}]", "1,".repeat(4_100_000)), "[]").case("huge", "", "");
    std::fs::File::create(project.path("cases/p/huge.yaml")).unwrap().set_len(1 << 34).unwrap();
    project.shell("ulimit -v 1000000 -t 60; judge check").reports(2);
}

#[test]
fn half_a_million_numbers_are_ordinary_and_their_diff_is_short() {
    let project = Project::with_problem("A", "int[] f(int[] a)", "");
    let numbers = format!("{:?}", (1..=500_000).collect::<Vec<_>>());
    project.case("1", &format!("{{a: {numbers}}}"), &numbers);
    project.write("a.rs", "struct A; impl A { fn f(a: Vec<i32>) -> Vec<i32> { a.iter().map(|x| -x).collect() } }");
    let run = project
        .shell("ulimit -t 60; judge a.rs")
        .exits(1)
        .says("first difference at [0]")
        .says("more actual elements cut");
    assert!(run.out.lines().count() < 40);
}

#[test]
fn a_case_with_no_answer_checks_for_crashes_until_it_gets_one() {
    need!("py");
    let described = Project::empty();
    described.write("cases/p/problem.yaml", "io: stdio").write("cases/p/1.yaml", "input: 0");
    let plain = Project::empty();
    plain.write("cases/p/1.in", "0").write("cases/p/1.noanswer", "");
    for project in [described, plain] {
        project.write("p.py", "print(1 // int(input()))").judge("p.py").exits(1).says("ZeroDivisionError");
        project.write("p.py", "print(7)").judge("p.py").exits(0).says("1 had no answer to compare with");
        assert!(project.judge("p.py --format json").cases()[0]["expected"].is_null());
        project.judge("show").exits(0).says("(no answer)");
        project.judge("show 1 --expected").exits(2).warns("1 has no expected answer");
        project.judge("check").exits(0);

        project.pipe("add --expected 8", "0").exits(0);
        assert_eq!(project.judge("p.py --format json").exits(1).verdicts(), "WA");
        assert!(!project.path("cases/p/1.noanswer").exists());
    }
}
