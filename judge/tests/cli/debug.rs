//! `--debug`, and warnings.

use crate::support::*;

fn project() -> Project {
    let project = Project::with_problem("A", "int f(int n)", "");
    for n in 0..5 {
        project.case(&n.to_string(), &format!("{{n: {n}}}"), "1");
    }
    project
}

#[track_caller]
fn assert_messages(run: &Run, endings: &[(&str, &str)]) {
    for (case, (cause, place)) in run.cases().iter().zip(endings) {
        let message = case["message"].as_str().unwrap_or_default();
        assert!(message.contains(cause) && message.ends_with(place), "{case}");
    }
}

#[test]
fn cpp_mistakes_get_the_users_line() {
    need!("cpp");
    let source = "#include <vector>
        struct A { int f(int n) {
            if (n == 0) return std::vector<int>(2)[5];
            if (n == 1) return n + 2147483647;
            if (n == 2) { int* none = 0; return *none; }
            if (n == 3) return (new int[2])[n];
        } };";
    let run =
        project().write("a.cpp", source).judge("a.cpp --debug --format json").exits(1).warns("relaxes the limits");
    assert_eq!(run.verdicts(), "RE RE RE RE RE");
    let endings = [
        ("out-of-bounds index 5", "at a.cpp:3"),
        ("signed integer overflow", "at a.cpp:4"),
        ("null pointer", "at a.cpp:5"),
        ("heap-buffer-overflow", "at a.cpp:6"),
        ("without returning a value", "at a.cpp:2"),
    ];
    assert_messages(&run, &endings);
}

#[test]
fn rust_mistakes_get_the_users_line_and_a_crash_offers_the_command() {
    let project = project();
    project.write(
        "a.rs",
        "struct A; impl A { fn f(n: i32) -> i32 {\nlet big = i32::MAX - 3 + n;\n[1; 3][n as usize % 4] + big % 1 } }",
    );
    let run = project.judge("a.rs").exits(1).says("4/5 passed").says("debug      judge run a.rs --case 3 --debug");
    assert!(!run.out.contains("<anon>"));
    let run = project.judge("a.rs --case 3 --case 4 --debug --format json").says("stack backtrace");
    assert_messages(&run, &[("index out of bounds", "at a.rs:3"), ("add with overflow", "at a.rs:2")]);
}

#[test]
fn a_likely_bug_is_shown_even_from_the_cache() {
    need!("cpp");
    let project = project();
    project.write("a.cpp", "struct A { int f(int n) { char* quiet = \"x\";\nif (n < 9) return 1; } };");
    for _ in 0..2 {
        let run = project.judge("a.cpp").exits(0).warns("a.cpp:2:").warns("-Wreturn-type");
        assert!(!run.err.contains("write-strings"));
    }
}
