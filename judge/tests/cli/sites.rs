//! Programs are built and run as their site does.

use crate::support::*;

/// With a problem whose one answer is 7. An empty `site` is none.
fn at(site: &str) -> Project {
    let project = Project::echoing("7");
    if !site.is_empty() {
        project.write("cases/p/problem.yaml", format!("io: stdio\nconventions: {site}"));
    }
    project
}

fn verdict(site: &str, file: &str, source: &str) -> String {
    let run = at(site).write(file, source).judge(&format!("{file} --time-limit 20s --format json"));
    run.json()["results"][0]["verdict"].as_str().unwrap().to_owned()
}

fn on_leetcode(signature: &str) -> Project {
    Project::with_problem("Solution", signature, "conventions: leetcode")
}

#[test]
fn cpp_has_the_newest_gnu_dialect() {
    need!("cpp");
    let source = "#include <algorithm>\n#include <cstdio>\n#include <string>\n\
        int main() { std::string s = \"ba\"; std::ranges::sort(s); int unix = std::abs((__int128) -7);\n\
        if constexpr (std::is_integral_v<__int128>) if (s.contains(\"ab\")) std::printf(\"%d\", unix); }";
    assert_eq!(verdict("", "a.cpp", source), "AC");
    let is_gnu = "#include <cstdio>\n#include <type_traits>\nint main() { printf(std::is_integral_v<__int128> ? \"7\" : \"8\"); }";
    assert_eq!(["atcoder", "codeforces"].map(|site| verdict(site, "a.cpp", is_gnu)), ["AC", "WA"]);
}

#[test]
fn cpp_falls_back_to_17_unless_the_user_chose_and_topcoder_stays_there() {
    need!("cpp");
    let project = at("");
    project.write("a.cpp", "#include <cstdio>\nint main() { int concept = 7; printf(\"%d\", concept); }");
    project.judge("a.cpp").exits(0).warns("so it has -std=gnu++17");
    project.judge("a.cpp --flags -std=c++20").exits(1).says("CE");
    let method = Project::with_problem("A", "long f()", "");
    method.case("1", "{}", "201703").write("a.cpp", "struct A { long f() { return __cplusplus; } };");
    method.judge("a.cpp").exits(0);
}

#[test]
fn each_site_has_its_own_macros() {
    need!("cpp");
    let source = "#include <stdio.h>\nint main() {\n#if ATCODER && ONLINE_JUDGE\nputs(\"7\");\n#endif\n}";
    for file in ["a.cpp", "a.c"] {
        assert_eq!(["atcoder", ""].map(|site| verdict(site, file, source)), ["AC", "WA"]);
    }
}

#[test]
fn rust_has_its_sites_cfg_and_either_edition() {
    let chained = "fn main() { #[cfg(not(ONLINE_JUDGE))] print!(\"debug\");\n\
        if let Some(n) = Some(7) && n > 0 { print!(\"{n}\") } }";
    assert_eq!(["", "atcoder", "kattis"].map(|site| verdict(site, "a.rs", chained)), ["AC", "WA", "CE"]);
    assert_eq!(verdict("atcoder", "a.rs", "fn main() { let gen = 7; #[cfg(atcoder)] print!(\"{gen}\") }"), "AC");
}

#[test]
fn python_recurses_as_deep_as_it_does_alone() {
    need!("py");
    let project = at("");
    let dive = "def dive(n): return dive(n - 1) if n else 7\n";
    project.write("a.py", format!("{dive}print(dive(5000))"));
    project.judge("a.py").exits(1).says("RE").says("sys.setrecursionlimit");
    project.write("a.py", format!("import sys\n{dive}dive(997)\nsys.setrecursionlimit(5003)\nprint(dive(5000))"));
    Run::of(project.command_of("python3").arg("a.py")).exits(0);
    project.judge("a.py").exits(0);
    let check = format!("import sys\n{dive}sys.exit(int(open(sys.argv[2]).read().split() != [str(dive(5000))]))");
    project.write("check.py", check).judge("a.py --checker check.py").exits(0);
    project.write("a.py", "import sys\nsys.setrecursionlimit(9999)\ndef f(): f()\nf()");
    assert!(!project.judge("a.py").exits(1).says("stack overflow").out.contains("hint"));
}

#[test]
fn python_on_atcoder_reads_any_number_of_digits() {
    need!("py");
    let source = "import os\nprint(int('7' * 5000) % 10 * int(os.environ['ATCODER']))";
    assert_eq!(verdict("atcoder", "a.py", source), "AC");
    let capped = "import sys\nprint(7 if getattr(sys, 'get_int_max_str_digits', lambda: 4300)() == 4300 else 0)";
    assert_eq!(verdict("codeforces", "a.py", capped), "AC");
}

#[test]
fn leetcode_runs_sanitizers_and_they_cost_no_time_or_memory() {
    need!("cpp");
    precompile_for_leetcode();
    let project = on_leetcode("int f(int what, int n)");
    let source = "struct Solution { int f(int what, int n) {\n\
        if (what == 1) { vector<int> p(n); p[n] = 7; return 7; }\n\
        if (what == 2) return (n + INT_MAX) ? 7 : 8;\n\
        deque<unique_ptr<long>> all; for (int i = 0; i < n; i++) all.emplace_back(new long(7)); return *all[0]; } };";
    // The third needs 40 MB, and over 64 with the sanitizers. The fourth needs 120.
    for (name, input) in
        ["{what: 1, n: 3}", "{what: 2, n: 3}", "{what: 3, n: 1000000}", "{what: 3, n: 3000000}"].iter().enumerate()
    {
        project.case(&name.to_string(), input, "7");
    }
    let run = project.write("a.cpp", source).judge("a.cpp --memory-limit 64MB --time-limit 20s --format json");
    assert_eq!(
        run.says("(heap-buffer-overflow) at a.cpp:2").says("signed integer overflow").verdicts(),
        "RE RE AC MLE"
    );
    project.judge("time a.cpp --case 0 --runs 1").exits(0);
}

#[test]
fn leetcode_allows_python_more_unless_a_limit_is_set() {
    need!("py");
    let project = on_leetcode("int f()");
    let slow = "import time\nclass Solution:\n def f(self):\n  time.sleep(3)\n  return 7";
    project.case("1", "{}", "7").write("a.py", slow).judge("a.py").exits(0).says("10 s");
    project.write("a.py", "class Solution:\n def f(self): return 7").judge("a.py --time-limit 2s").says(" 2 s,");
    project.write("cases/p/problem.yaml", project.read("cases/p/problem.yaml") + "\ntime_limit: 3s");
    project.judge("a.py").says(" 3 s,");
}

#[test]
fn java_may_hold_its_limit_in_small_objects_and_no_more() {
    need!("java");
    let source = "class Main { Main next; long value = 7; public static void main(String[] a) {\n\
        Main all = null; long count = (new java.util.Scanner(System.in).nextLong() << 20) / 24;\n\
        while (count-- > 0) { Main one = new Main(); one.next = all; all = one; } System.out.print(all.value); } }";
    let project = at("");
    project.write("cases/p/1.in", "124").write("cases/p/2.in", "133").write("cases/p/2.out", "7");
    let run = project.write("a.java", source).judge("a.java --memory-limit 128MB --time-limit 20s --format json");
    assert_eq!(run.verdicts(), "AC MLE");
}

#[test]
fn java_on_atcoder_must_be_main() {
    need!("java");
    let body = "{ public static void main(String[] a) { System.out.print(7); } }";
    at("atcoder").write("A.java", format!("public class A {body}")).judge("A.java").exits(1).says("the class Main");
}

#[test]
fn a_java_starter_compiles_under_its_own_name_and_the_sites() {
    need!("java");
    let project = at("atcoder");
    project.judge("new A.java 1001-sum.java long.java").exits(0);
    let starter = project.read("A.java");
    assert_eq!([project.read("1001-sum.java"), project.read("long.java")], [starter.as_str(); 2]);
    project.shell("mkdir site; cp A.java site/Main.java; javac site/Main.java && java -cp site Main").exits(0);
    let project = at("kattis");
    project.judge("new hello.java long.java").exits(0);
    assert_eq!(project.read("long.java"), starter);
    project.shell("javac hello.java long.java && java hello && java Main").exits(0);
}

#[test]
fn a_java_starter_for_leetcode_has_lists_where_the_sites_has() {
    need!("java");
    let project = Project::empty();
    let declaration = "public List<List<Long>> f(int[][] a, List<String> b, List<int[]> c)";
    let example = "Example 1:\nInput: a = [[1]], b = [\"x\"], c = [[2]]\nOutput: []";
    let text = format!("Return nothing.\n\n{example}\n\nclass Solution {{\n    {declaration} {{\n    }}\n}}");
    project.pipe("import - --problem p", text).exits(0);
    project.judge("new a.java").exits(0);
    assert!(project.read("a.java").starts_with(&format!("class Solution {{\n    {declaration} {{")));
    project.judge("a.java --time-limit 20s").exits(0);
    let project = on_leetcode("vector<int> f(int a)");
    project.judge("new a.java").exits(0);
    assert!(project.read("a.java").starts_with("// Only LeetCode's Java starter tells"));
}

#[test]
fn c_takes_paths_from_the_current_folder_and_sees_every_header_change() {
    need!("cpp");
    let project = at("");
    let main = "#include <stdio.h>\n#include <a.h>\nint add(int);\nint main(void) { printf(\"%d\", add(A)); }";
    project.write("src/main.c", main).write("add.c", "#include \"b.h\"\nint add(int a) { return a + B; }");
    let answer = || {
        project.judge("src/main.c --flags '-I inc add.c -include stdlib.h' --format json").cases()[0]["actual"].clone()
    };
    project.write("inc/a.h", "#include \"deep.h\"").write("inc/deep.h", "#define A 1").write("b.h", "#define B 10");
    assert_eq!(answer(), "11");
    project.write("inc/deep.h", "#define A 2");
    assert_eq!(answer(), "12");
    project.write("b.h", "#define B 20");
    assert_eq!(answer(), "22");
    project.write("inc/a.h", "#define NAME \"deep.h\"\n#include NAME");
    assert_eq!(answer(), "22");
    project.write("inc/deep.h", "#define A 3");
    assert_eq!(answer(), "23");
}

#[test]
fn node_has_its_sites_stack() {
    if installed("node") {
        let source = "const dive = n => n ? dive(n - 1) + 0 : 7; console.log(dive(1000000));";
        assert_eq!(["kattis", "atcoder"].map(|site| verdict(site, "a.js", source)), ["RE", "AC"]);
        let endless =
            at("atcoder").write("a.js", "const dive = () => dive() + 1; dive();").judge("a.js --time-limit 20s");
        endless.exits(1).says("MLE");
    }
}

#[test]
fn a_library_that_only_the_site_has_is_no_verdict() {
    need!("cpp", "py", "java");
    let bare = at("");
    bare.shell("python3 -m venv --without-pip bare").exits(0);
    let judge = |site, file, source| {
        Run::of(at(site).write(file, source).command(file).env("PYTHON", bare.path("bare/bin/python3")))
    };
    for (file, source, library) in [
        ("a.cpp", "#include <LightGBM/c_api.h>", "LightGBM"),
        ("a.rs", "use proconio::input;\nfn main() {}", "proconio"),
        ("a.rs", "fn main() { proconio::input!(n: u8); }", "proconio"),
        ("a.java", "import ac_library.*;\nclass Main {}", "ac_library"),
        ("a.py", "from scipy.sparse import csgraph", "scipy"),
        ("a.py", "def main():\n import numpy\nmain()", "numpy"),
        ("a.py", "import threading\nthreading.Thread(target=lambda: __import__('torch')).start()", "torch"),
        ("a.py", "from numba import njit", "numba"),
    ] {
        judge("atcoder", file, source).exits(2).warns(&format!("it uses {library}, which AtCoder has"));
    }
    judge("codeforces", "a.cpp", "#include <LightGBM/c_api.h>").exits(1).says("CE");
    judge("codeforces", "a.py", "import numpy").exits(1).says("RE");
    assert_eq!(verdict("atcoder", "a.py", "try: import polars\nexcept ImportError: pass\nprint(7)"), "AC");
}

#[test]
fn cpp_that_only_an_older_compiler_rejects_is_no_verdict() {
    need!("cpp");
    for source in [
        "#include <print>\nint main() { std::print(\"7\"); }",
        "#include <cstdio>\n#include <ranges>\nint main() { int a[] = {7}; for (auto [i, n] : std::views::enumerate(a)) printf(\"%d\", n); }",
        "#include <cstdio>\nint main() { printf(\"%d\", [](this auto&&) { return 7; }()); }",
    ] {
        let project = at("codeforces");
        let alone = project.write("a.cpp", source).shell("g++ -std=c++2b -fsyntax-only a.cpp");
        match alone.code {
            Some(0) => project.judge("a.cpp").exits(0),
            _ => project.judge("a.cpp").exits(2).warns("GCC 14 or later"),
        };
    }
    let project = at("codeforces");
    project.write("a.cpp", "#include <print>\nint main() { std::print(\"7\"); }");
    project.judge("a.cpp --flags -std=c++17").exits(1).says("CE");
}

#[test]
fn python_that_only_an_older_version_rejects_is_no_verdict_or_has_a_hint() {
    let (Some(old), Some(new)) = (toolchain("PYTHON_3_8"), toolchain("PYTHON_3_14")) else { return };
    let judge = |site, python: &str, source: &str| {
        Run::of(at(site).write("a.py", format!("{source}\nprint(7)")).command("a.py").env("PYTHON", python))
    };
    for source in ["from itertools import batched", "import math\nmath.lcm(2, 3)", "(5).bit_count()"] {
        judge("atcoder", &old, source).exits(2).warns("has Python 3.8").warns("AtCoder has 3.13");
        judge("atcoder", &new, source).exits(0);
        judge("", &old, source).exits(1).says("RE");
    }
    for (source, verdict) in [("d = {'a': 1}\nf'{d['a']}'", "CE"), ("zip([], strict=True)", "RE")] {
        judge("codeforces", &old, source).exits(1).says(verdict).says("Codeforces has 3.13");
    }
    for (python, mistake) in [(&old, "1 / 0"), (&new, "from math import batched"), (&new, "(")] {
        assert!(!judge("atcoder", python, mistake).exits(1).out.contains("hint"), "{mistake}");
    }
}

#[test]
fn java_that_only_an_older_version_rejects_is_no_verdict_or_has_a_hint() {
    let (Some(old), Some(new)) = (toolchain("JDK_8"), toolchain("JDK_25")) else { return };
    let judge = |jdk: &str, body: &str| {
        let source = format!(
            "import java.util.*;\nclass Main {{ public static void main(String[] a) {{\n\
            List<Integer> all = new ArrayList<>();\n{body}\n}} }}"
        );
        Run::of(at("atcoder").write("a.java", source).command("a.java --time-limit 20s").env("JAVA_HOME", jdk))
    };
    let right = "all.addLast(7);\nMath.clamp(9, 0, 7);\nMath.ceilDiv(13, 2);\nnew ArrayDeque<>(all).reversed();\n\
        new TreeSet<>(all).getFirst();\nSystem.out.print(all.getLast());";
    judge(&new, right).exits(0);
    judge(&old, right).exits(2).warns("AtCoder has 24");
    judge(&old, "all.getLast();\nint n = \"\";").exits(1).says("CE").says("AtCoder has 24");
}

#[test]
fn a_header_that_only_one_sites_gcc_has_is_no_verdict_there() {
    need!("cpp");
    let source = "#include <flat_set>\nint main() {}";
    let project = at("atcoder");
    if project.write("a.cpp", source).shell("g++ -std=c++2b -fsyntax-only a.cpp").code != Some(0) {
        project.judge("a.cpp").exits(2).warns("AtCoder has 15");
    }
}

#[test]
fn python_on_kattis_is_pypy_unless_the_user_chose() {
    let Some(pypy) = toolchain("PYPY") else { return };
    let run = |site, python: &str| {
        let project = at(site);
        project.write("a.py", "import sys\nprint(7 if sys.implementation.name == 'pypy' else 8)");
        project.shell(&format!("mkdir tools; ln -s '{pypy}' tools; PATH=$PWD/tools:$PATH PYTHON={python} judge a.py"))
    };
    run("kattis", "").exits(0);
    run("kattis", "python3").exits(1).says("WA");
    run("atcoder", "").exits(1).says("WA");
}

#[test]
fn codeforces_has_the_formats_of_windows() {
    need!("cpp");
    let source =
        "#include <stdio.h>\nint main() { long long n = -1; scanf(\"%I64d\", &n); printf(\"%2I64d\", n % 10); }";
    assert_eq!(["a.c", "a.cpp"].map(|file| verdict("codeforces", file, source)), ["AC", "AC"]);
    assert_eq!(verdict("kattis", "a.c", source), "WA");
}
