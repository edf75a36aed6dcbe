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
    let cases = run.cases();
    assert_eq!(cases.len(), endings.len());
    for (case, (cause, place)) in cases.iter().zip(endings) {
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

#[test]
fn the_place_is_the_crashs_own_and_not_an_earlier_prints() {
    need!("cpp", "java", "py");
    let sources = [
        ("a.rs", "fn main() {\ndbg!(1);\npanic!(\"boom\") }"),
        (
            "a.cpp",
            "#include <cassert>\n#include <cstdio>\nint main() { fputs(\"a.cpp:1\\n\", stderr); assert(!\"boom\"); }",
        ),
        ("a.py", "import sys\nprint('File \"a.py\", line 1', 'a.py:1', file=sys.stderr)\nassert 0, 'boom'"),
        (
            "a.java",
            "class A { public static void main(String[] a) {\nnew Error().printStackTrace();\nthrow new Error(\"boom\"); } }",
        ),
    ];
    let project = Project::echoing("");
    for (file, source) in sources {
        let run = project.write(file, source).judge(&format!("{file} --format json"));
        assert_messages(&run, &[("boom", &format!("at {file}:3"))]);
    }
}

#[test]
fn a_backtrace_names_the_file_once() {
    let project = Project::echoing("");
    let run = project.write("my/a.rs", "fn main() { panic!() }").judge("my/a.rs --debug --case 1").says("at my/a.rs:1");
    assert!(!run.out.contains("my/my/"), "{}", run.out);
}

#[test]
fn a_guarded_freopen_does_not_blame_the_sandbox() {
    need!("cpp");
    let source = "#include <cstdio>\nint main() {\n#ifndef ONLINE_JUDGE\nfreopen(\"in.txt\", \"r\", stdin);\n#endif\n*(volatile int*)8 = 1; }";
    let run = Project::echoing("").write("a.cpp", source).judge("a.cpp").exits(1).says("segmentation fault");
    assert!(!run.out.contains("sandbox"), "{}", run.out);
}

#[test]
fn endless_recursion_in_python_is_a_stack_overflow_however_slowly_it_unwinds() {
    need!("py");
    let project = project();
    // Summing in a finaliser stands in for a slow machine: no bytecode runs, so no signal handler does either.
    let slow = "import functools\nclass Slow:\n __del__ = functools.partial(sum, range(4 * 10**7))\n\
                class A:\n def f(self, n):\n  import sys; sys.setrecursionlimit(99)\n  return [Slow(), dive()]\ndef dive(): dive()";
    let plain = "class A:\n def f(self, n): return self.f(n)";
    let cached = "import functools\nclass A:\n @functools.lru_cache(None)\n def f(self, n): return self.f(n + 1)";
    for (source, limit) in [(slow, "200ms"), (plain, "2s"), (cached, "20s")] {
        let run = project.write("a.py", source).judge(&format!("a.py --case 0 --time-limit {limit} --format json"));
        assert_eq!(run.says("stack overflow").verdicts(), "RE", "{source}");
    }
}

#[test]
fn warnings_that_were_asked_for_are_shown() {
    need!("cpp", "java");
    let project = Project::echoing("");
    for (file, source, flags, warning) in [
        ("a.cpp", "int main() { int idle; }", "-Wall", "-Wunused-variable"),
        ("a.rs", "fn main() { let idle = 1; }", "-Wunused", "unused variable"),
        (
            "a.java",
            "class A { public static void main(String[] a) { java.util.List idle; } }",
            "-Xlint:all",
            "[rawtypes]",
        ),
    ] {
        assert_eq!(project.write(file, source).judge(file).exits(0).err, "");
        project.judge(&format!("{file} --flags {flags}")).exits(0).warns(&format!("{file}:1")).warns(warning);
    }
}

#[test]
fn a_crash_is_run_again_to_name_its_line() {
    need!("cpp");
    let project = Project::echoing("7");
    let crashes = [
        ("a.cpp", "int a[5];\nint main(int n, char**) {\n  a[n << 28] = 1; }", "segmentation fault"),
        ("b.cpp", "#include <vector>\nint main() {\n  return std::vector<int>(2).at(5); }", "out_of_range"),
        ("c.c", "int main(int n, char** v) {\n  n--;\n  return 7 / n; }", "division by zero"),
    ];
    for (file, source, cause) in crashes {
        let run = project.write(file, source).judge(&format!("{file} --problem p --format json"));
        assert_messages(&run, &[(cause, &format!("at {file}:3"))]);
        assert_eq!(run.cases()[0]["location"], serde_json::json!({"file": file, "line": 3}));
    }
    project.judge("a.cpp --problem p").exits(1).says("line 3     a[n << 28] = 1; }");
}

#[test]
fn a_crash_cannot_make_the_judge_show_another_file() {
    need!("py");
    let project = Project::echoing("");
    project.write("private", "secret");
    project.write("a.py", "import os\nopen('.judge-crash', 'w').write('message x\\nplace private:1')\nos._exit(1)");
    assert!(!project.judge("a.py").exits(1).says("at private:1").out.contains("secret"));
}
