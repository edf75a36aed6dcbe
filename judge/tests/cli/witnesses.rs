//! What `judge stress` finds with no second solution, and what it must leave in peace.

use serde_json::{Value, json};

use crate::support::*;

const ARRAY: &str = "--layout 'n=1..2e4; a[n]=1..1e9'";
const TESTS: &str = "--layout 't=1..20; repeat t { n=1..9; a[n]=1..99 }'";

fn search(project: &Project, file: &str, source: &str, flags: &str) -> Run {
    project.write(file, source).judge(&format!("stress {file} --seed 1 --format json {flags}"))
}

#[track_caller]
fn assert_found(run: &Run, verdict: &str, witness: &str, cause: &str, line: u64) -> Value {
    let failure = run.json()["failure"].clone();
    assert_eq!([&failure["verdict"], &failure["witness"]], [verdict, witness], "{failure:.900}");
    assert!(failure["message"].as_str().unwrap().contains(cause), "{}", failure["message"]);
    assert_eq!(failure["location"]["line"], line, "{}", failure["message"]);
    failure
}

#[test]
fn undefined_behaviour_that_the_plain_build_survives_is_unsure_and_has_its_line() {
    need!("cpp");
    let faults = [
        ("a.c", "int big = 2147483000;", "big + n", "signed integer overflow", "648"),
        ("b.c", "char s[1000];", "s[n]", "index 1000 out of bounds", "1000"),
        ("c.c", "", "n < 99 ? 1 << n : 0", "shift exponent 32", "32"),
        ("d.cpp", "", "n > 6 ? *std::set<int>().begin() % 1 : 0", "past-the-end iterator", "7"),
    ];
    for (file, global, answer, cause, smallest) in faults {
        let header = if file.ends_with("pp") { "set" } else { "stdlib.h" };
        let source = format!(
            "#include <stdio.h>\n#include <{header}>\n{global} int main() {{ int n; scanf(\"%d\", &n);\n\
             printf(\"%d\", {answer}); }}"
        );
        let run = search(&Project::empty(), file, &source, "--layout n=1..1000").exits(3);
        let failure = assert_found(&run, "UNSURE", "sanitizer", cause, 4);
        assert_eq!(failure["input"], format!("{smallest}\n"));
    }
}

#[test]
fn rust_is_checked_for_overflow() {
    let source = "fn main() { let n: i32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();\n\
                  println!(\"{}\", n * 1_000_000); }";
    let run = search(&Project::empty(), "a.rs", source, "--layout n=1..1e5").exits(3);
    assert_eq!(assert_found(&run, "UNSURE", "sanitizer", "multiply with overflow", 2)["input"], "2148\n");
}

#[test]
fn an_array_that_is_too_small_is_found_early_and_named_before_it_is_shrunk() {
    need!("cpp");
    let source = "#include <stdio.h>\nint a[19990]; int main() { int n; scanf(\"%d\", &n); for (int i = 0; i < n; i++)\n\
                  scanf(\"%d\", a + i); }";
    let run = search(&Project::empty(), "a.c", source, ARRAY).exits(3).warns("at a.c:3; looking for");
    let failure = assert_found(&run, "UNSURE", "sanitizer", "a write outside the array a", 3);
    assert!(failure["input"].as_str().unwrap().starts_with("19991\n1 1 1 ") && run.json()["runs"].as_u64() < Some(300));
}

#[test]
fn a_stray_write_is_named_at_once_though_the_program_then_blocks() {
    need!("cpp");
    let source = "#include <stdio.h>\n#include <unistd.h>\nvolatile int a[19990]; int main() { int n; scanf(\"%d\", &n);\n\
                  if (n > 19990) { a[19990 + n % 2] = 1; pause(); } }";
    let options = format!("{ARRAY} --time-limit 100ms --for 15s");
    search(&Project::empty(), "a.c", source, &options).exits(1).warns("at a.c:4; looking for a simpler input");
}

#[test]
fn a_wrong_answer_or_a_crash_gets_its_line_from_the_sanitizers() {
    need!("cpp", "py");
    let project = Project::empty();
    project.write("right.py", "print(int(input()) ** 2)");
    let square = "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n);\nprintf(\"%d\", n * n); }";
    let run = search(&project, "a.c", square, "--layout n=1..1e5 --against right.py").exits(1);
    assert_eq!(assert_found(&run, "WA", "reference", "46341 * 46341", 3)["input"], "46341\n");
    project.judge("stress a.c --layout n=1..1e5 --against right.py").says("line 3     printf(");

    let sorts = "#include <bits/stdc++.h>\nint main() { int n; std::cin >> n; std::vector<int> a(n);\n\
                 sort(a.begin(), a.end(), [](int x, int y) { return x >= y; }); }";
    let failure = &search(&project, "b.cpp", sorts, "--layout n=1..99").json()["failure"];
    assert!(failure["message"].as_str().unwrap().contains("the comparator is no order"), "{failure}");
    assert_eq!(failure["location"], json!({"file": "b.cpp", "line": 3}));
}

#[test]
fn a_value_that_was_never_set_is_found_on_the_stack_and_on_the_heap() {
    need!("cpp");
    let start = "#include <stdio.h>\n#include <stdlib.h>\nint main() { int n, x, best; scanf(\"%d\", &n);";
    let local = format!("{start} while (n--) if (scanf(\"%d\", &x), x % 2 == 0) best = x;\nprintf(\"%d\", best); }}");
    let run = search(&Project::empty(), "a.c", &local, ARRAY).exits(3);
    assert_eq!(assert_found(&run, "UNSURE", "itself", "suspects best", 4)["input"], "1\n1\n");

    let counts = format!("{start} int* volatile c = malloc(40); printf(\"%d\", n > 3 ? c[4] : 0); }}");
    let failure = &search(&Project::empty(), "a.c", &counts, "--layout n=1..9").exits(3).json()["failure"];
    assert_eq!([&failure["witness"], &failure["input"]], ["itself", "4\n"]);
}

#[test]
fn right_programs_raise_no_alarm_and_are_checked_at_full_size() {
    need!("cpp");
    let source = "#include <bits/stdc++.h>\nusing namespace std;
        int main() { int n; cin >> n; vector<int> a(n); priority_queue<int> heap; unsigned hash = 1 << 31;
            for (int& x : a) cin >> x, heap.push(x), hash = hash * 1000003 + x;
            sort(a.begin(), a.end());
            for (int x : a) hash += lower_bound(a.begin(), a.end(), x) - a.begin();
            cout << hash << ' ' << random_device()() % 2 << ' ' << (long)&a[0]; }";
    let project = Project::empty();
    project
        .write("a.cpp", source)
        .judge(&format!("stress a.cpp {ARRAY} --runs 12"))
        .exits(0)
        .says("of up to 20001 values");
}

fn in_each_test(before: &str, body: &str, after: &str) -> String {
    format!(
        "import sys\ntokens = map(int, sys.stdin.read().split())\n{before}\nfor t in range(next(tokens)):\n \
         n = next(tokens)\n {body}\n{after}"
    )
}

const READ: &str = "a = [next(tokens) for _ in range(n)]";

#[test]
fn a_test_must_get_the_same_answer_alone() {
    need!("py");
    let faults = [
        in_each_test("seen = set()", &format!("{READ}; seen |= set(a); print(f'Case #{{t + 1}}:', len(seen))"), ""),
        in_each_test("", &format!("if n == 2: print(0); continue\n {READ}; print(a[0])"), ""),
        in_each_test("", &format!("{READ}; print(n)\n if n == 2: break"), ""),
    ];
    for source in faults {
        let project = Project::empty();
        let source =
            source.replace("map(int, sys.stdin.read().split())", "map(int, sys.stdin.read().split() + [1] * 9999)");
        let run = search(&project, "a.py", &source, &format!("{TESTS} --save")).exits(1).warns("Nothing was saved");
        let failure = &run.json()["failure"];
        assert_eq!([&failure["verdict"], &failure["witness"]], ["WA", "itself"]);
        assert!(failure["input"].as_str().unwrap().starts_with("2\n"), "{failure}");
    }
}

#[test]
fn labels_totals_and_chance_are_not_held_against_a_program() {
    need!("py");
    let right = [
        in_each_test("", &format!("{READ}; print(f'Case #{{t + 1}}:', len(set(a)))"), ""),
        in_each_test("best = 0", &format!("{READ}; best = max(best, *a)"), "print(best)"),
        in_each_test("all = []", &format!("{READ}; all += a"), "print(*sorted(all))"),
        in_each_test("", READ, "print('YES')"),
        in_each_test("print('THE ANSWERS')", &format!("{READ}; print(n)"), ""),
        in_each_test("", &format!("{READ}; print('---' * (t > 0), n)"), ""),
        in_each_test("import random; random.seed(1)", &format!("{READ}; print(random.choice(a))"), ""),
    ];
    for source in right {
        search(&Project::empty(), "a.py", &source, &format!("{TESTS} --runs 60")).exits(0);
    }
    let any_order = in_each_test("", &format!("{READ}; print(*sorted(a, reverse=t > 0))"), "");
    search(&Project::empty(), "a.py", &any_order, &format!("{TESTS} --runs 60"))
        .exits(3)
        .says("Only the order differs");
}

#[test]
fn the_stored_cases_tell_tests_from_queries() {
    need!("py");
    let running = "total = 0\nfor _ in range(int(input())): total += int(input()) % 5; print(total)";
    let with = |count: &str, sample: &str, answer: &str| {
        let project = Project::empty();
        project.write("cases/a/problem.yaml", format!("io: stdio\nlayout: {count}=1..9; repeat {count} {{ x=1..9 }}"));
        project.write("cases/a/1.in", sample).write("cases/a/1.out", answer);
        search(&project, "a.py", running, "--runs 60")
    };
    with("t", "2 \n1\n2", "1 3").exits(0);
    with("q", "1\n1", "1").exits(0);
    with("q", "2\n5\n2", "0 2").exits(3).says("only if q counts separate tests");
    with("t", "2\n5\n2", "0 2").exits(1);
}

#[test]
fn an_endless_loop_is_shrunk_and_a_slow_program_stays_clearly_too_slow() {
    need!("cpp");
    let start = "#include <stdio.h>\nint main() { volatile int n, x, sum = 0; scanf(\"%d\", &n);";
    let endless = format!("{start} for (int i = 0; i < n; i++) for (scanf(\"%d\", &x); x > 5;); }}");
    let project = Project::empty();
    let run = search(&project, "a.c", &endless, &format!("{ARRAY} --time-limit 200ms --save")).exits(1);
    assert_eq!([&run.json()["failure"]["witness"], &run.json()["failure"]["input"]], ["limit", "1\n6\n"]);
    project.judge("a.c").exits(1).says("TLE");

    let square = format!("{start} for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) sum ^= j; }}");
    search(&project, "b.c", &square, "--layout n=1..2e5 --time-limit 200ms --save").exits(1);
    project.judge("b.c").exits(1).says("TLE");
}

#[test]
fn the_usual_multiset_of_pb_ds_is_left_in_peace() {
    need!("cpp");
    let source = "#include <cstdio>\n#include <vector>\n#include <ext/pb_ds/assoc_container.hpp>\nusing namespace __gnu_pbds;
        int main() { tree<int, null_type, std::less_equal<int>> set; int n; scanf(\"%d\", &n); set.insert(n); set.insert(n);
            std::vector<int> a(5); a.reserve(9); printf(\"%d\", a[n] * 0); }";
    let run = search(&Project::empty(), "a.cpp", source, "--layout n=0..5").exits(3);
    assert_eq!(assert_found(&run, "UNSURE", "sanitizer", "an index outside a container", 6)["input"], "5\n");
}
