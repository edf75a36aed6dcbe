//! Programs that say whether an input is valid: the user's, and a package's.

use crate::kattis::package;
use crate::support::*;

const MAJORITY: &str = "io: stdio\nlayout: n=1..30; a[n]=1..3\nunchecked_constraints: [One value is the majority.]\n";
const READ: &str = "n = int(input()); a = input().split(); most = max(a, key=a.count)\n";

/// `right.py` and `ref.py` differ only where no value is the majority.
fn majority(more_keys: &str) -> Project {
    let project = Project::empty();
    project.write("cases/p/problem.yaml", format!("{MAJORITY}{more_keys}")).case("1", "\"3\\n1 1 2\"", "1");
    project.write("valid.py", format!("{READ}assert 2 * a.count(most) > n, 'no majority'"));
    project.write("ref.py", format!("{READ}print(sorted(a)[n // 2])"));
    project.write("right.py", format!("{READ}print(most)"));
    project.write("wrong.py", format!("{READ}print(a[n // 2])"));
    project
}

#[test]
fn a_finding_is_valid_and_sure_and_saving_it_stores_the_validator() {
    need!("py");
    let project = majority("");
    let run = project.judge("stress wrong.py --against ref.py --validator valid.py --seed 1 --save --format json");
    let failure = &run.exits(1).json()["failure"];
    assert_eq!(failure["verdict"], "WA");
    assert!(failure["input"].as_str().unwrap().starts_with("3\n"), "{failure}");
    assert!(project.read("cases/p/problem.yaml").contains("validator: \"../../valid.py\""));
    project.judge("check").exits(0).says("1 input validator ran on 2 cases");
}

#[test]
fn no_program_is_blamed_on_a_rejected_input() {
    need!("py");
    let project = majority("validator: ../../valid.py");
    project.write("picky.py", format!("{READ}print([x for x in a if 2 * a.count(x) > n][0])"));
    project.write(
        "check.py",
        "import sys\nn, *a = open(sys.argv[1]).read().split()\ngot = open(sys.argv[2]).read().strip()\n\
        [most] = {x for x in a if 2 * a.count(x) > int(n)}\nsys.exit(got != most)",
    );
    // Enough for the later ones to be validated only once something has come of them.
    let report = project.judge("stress right.py --against picky.py --seed 1 --runs 300 --format json").exits(0).json();
    let count = |key: &str| report[key].as_u64().unwrap();
    assert!(count("valid") > 64 && count("rejected") > 0, "{report}");
    assert!(count("checked") + count("rejected") <= count("runs"), "{report}");
    for programs in ["picky.py --against ref.py", "ref.py --checker check.py"] {
        project.judge(&format!("stress {programs} --seed 1 --runs 24")).exits(0).says("that the validator rejected");
    }
}

#[test]
fn a_generators_input_is_validated_and_shrunk() {
    need!("py");
    let project = majority("validator: ../../valid.py");
    project
        .write("gen.py", "import random, sys\nrandom.seed(sys.argv[1]); print(9); print(*random.choices('123', k=9))");
    let run = project.judge("stress wrong.py --against ref.py --generator gen.py --problem p --seed 1 --format json");
    let failure = &run.exits(1).json()["failure"];
    let input = failure["input"].as_str().unwrap();
    assert!(input.len() < "9\n1 2 3 1 2 3 1 2 3".len(), "{failure}");
    project.pipe("add --from ref.py", input).exits(0);
}

#[test]
fn a_search_says_so_when_few_inputs_are_valid_or_none() {
    need!("py");
    let _transcript = Transcript::start();
    let project = Project::empty();
    project.write("a.py", "print(1)").write("few.py", "exit(int(input()) != 1)").write("none.py", "exit('too small')");
    let stress = |validator| project.judge(&format!("stress a.py --layout n=1..1e9 --seed 1 --runs 60 {validator}"));
    stress("--validator few.py").exits(0).warns("so little was tried");
    stress("--validator none.py").exits(3).says("too small").says("no valid input was made");
    assert_eq!(stress("--validator none.py --format json").exits(3).json()["doubts"].as_array().unwrap().len(), 2);
    project.judge("generate --layout n=1..1 --validator none.py").reports(2);
}

#[test]
fn generate_add_check_and_time_keep_to_it() {
    need!("py");
    let project = majority("validator: ../../valid.py\nreference: ../../ref.py");
    for flags in ["--seed 1", "--seed 2", "--seed 3", "--seed 0 --largest"] {
        let run = project.judge(&format!("generate {flags}")).exits(0);
        assert_eq!(run.err, "");
        project.pipe("add", run.out).exits(0);
    }
    project.pipe("add", "2\n1 2\n").exits(2).warns("valid.py rejects it: valid.py:2: assert 2 * a.count(most) > n");
    project.case("tie", "\"2\\n1 2\"", "1").judge("check").exits(2).warns("cases/p/tie: valid.py rejects it");
    project.judge("stress right.py").exits(2).warns("the validator does not accept a stored case");
    project.judge("time ref.py --validator valid.py").exits(2).warns("--validator needs --scale");
}

#[test]
fn a_slow_input_is_valid_too() {
    need!("py");
    let project = Project::empty();
    project.write("cases/p/problem.yaml", "io: stdio\nlayout: n=1..99\nunchecked_constraints: [It is odd.]");
    project.write("odd.py", "assert int(input()) % 2").write("a.py", "1 // (int(input()) % 2)");
    project.judge("time a.py --scale --runs 1 --validator odd.py").exits(0).warns("that the validator did not accept");
    project.write("a.py", "1 // (int(input()) - 99)").judge("time a.py --scale --runs 1 --validator odd.py").exits(1);
}

#[test]
fn a_methods_arguments_come_one_a_line() {
    need!("py");
    let keys = "constraints: {a: {count: 1..3, range: 1..3}, s: {length: 1..1, chars: x}}\nvalidator: ../../valid.py";
    let project = Project::with_problem("P", "int f(int[] a, String s)", keys);
    project.write("valid.py", "assert (input(), input()) == ('{2}', '\"x\"')");
    assert_eq!(project.judge("generate --seed 1").exits(0).out, "{2}\n\"x\"\n");
}

#[test]
fn only_a_status_an_assertion_or_a_throw_rejects() {
    need!("py");
    let _transcript = Transcript::start();
    let project = Project::empty();
    for code in [
        "exit(43)",
        "print('FAIL too small'); exit(3)",
        "raise ValueError('too small')",
        "int(input()); chek()",
        "import os; os.abort()",
        "int(input()); print('Invalid')",
    ] {
        project.write("v.py", code).judge("generate --layout n=1..1 --validator v.py").reports(2);
    }
    for code in ["int(input()); exit(42)", "if int(input()) > 1: exit(42)"] {
        project.write("v.py", code).judge("generate --layout n=1..1 --validator v.py").exits(0);
    }
}

#[test]
fn assertions_count_in_compiled_languages() {
    let project = Project::empty();
    let java =
        "class V { public static void main(String[] a) { assert new java.util.Scanner(System.in).nextInt() == 2; } }";
    let cpp = "#include <cassert>\n#include <cstdio>\nint main() { assert(getchar() == '2'); }";
    for (extension, code) in [("java", java), ("cpp", cpp)].into_iter().filter(|(extension, _)| have(extension)) {
        project.write(&format!("V.{extension}"), code);
        let generate = |layout| project.judge(&format!("generate --layout {layout} --validator V.{extension}"));
        generate("n=1..1").exits(2).warns("rejects it");
        generate("n=2..2").exits(0);
    }
}

#[test]
fn a_broken_validator_gives_no_verdict() {
    need!("py");
    let project = majority("");
    let stress =
        |code: &str| project.write("v.py", code).judge("stress right.py --against ref.py --validator v.py --seed 1");
    stress("def").exits(2).warns("the validator v.py does not compile");
    stress("assert input() == '3' or chek()").exits(2).warns("the validator is broken").warns("NameError");
    stress("pass").exits(3).warns("accepts empty input and nonsense alike").says("does not check");
}

#[test]
fn a_failure_on_an_input_that_it_cannot_finish_is_unsure() {
    need!("py");
    let project = Project::empty();
    project.write(
        "deep.py",
        "import sys; sys.setrecursionlimit(1000)\ndef down(n): return n and down(n - 1)\ndown(int(input()))",
    );
    project.write("a.py", "assert int(input()) < 4000");
    let stress =
        |layout| project.judge(&format!("stress a.py --layout '{layout}' --validator deep.py --seed 1 --runs 40"));
    stress("n=1..5000; a[n]=1..9").exits(3).says("deep.py did not finish");
    stress("n=5000..5001").exits(2).warns("the validator is broken");
}

#[test]
fn a_packages_validators_take_the_arguments_of_any_group() {
    need!("py");
    let project = package("", &[("sample/1", "50\n"), ("secret/a/1", "2\n"), ("secret/b/1", "12\n")]);
    let validator = "import sys\nexit(42 if int(sys.argv[1]) <= int(input()) <= int(sys.argv[2]) else 43)";
    project.write("p/.timelimit", "5").write("p/input_validators/range.py", validator);
    for (group, flags) in [("sample", "1 99"), ("secret/a", "1 3"), ("secret/b", "11 13")] {
        project.write(&format!("p/data/{group}/testdata.yaml"), format!("input_validator_flags: {flags}"));
    }
    project.write("p/input_validators/form.viva", "").write("p/input_validators/old.py", "print 'yes'");
    let stress = |code: &str| {
        project.write("a.py", code).judge("stress a.py --cases p --layout n=1..99 --seed 1 --runs 30 --against echo.py")
    };
    stress("n = int(input()); print(n if n <= 3 or 11 <= n <= 13 else 0)")
        .exits(0)
        .warns("form.viva is not run: the judge cannot run VIVA")
        .warns("old.py is not run");
    stress("n = int(input()); print(n if n != 2 else 0)").exits(1);
    project.pipe("add --cases p --expected 7", "7\n").exits(2).warns("range.py rejects it");
    assert_eq!(project.judge("echo.py --cases p").exits(0).err, "");
}
