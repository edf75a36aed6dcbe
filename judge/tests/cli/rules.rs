//! Rules on positions and on earlier turns, and bounds that are left out.

use crate::support::*;

fn with_keys(keys: &str) -> Project {
    let project = Project::empty();
    project.write("cases/p/problem.yaml", format!("io: stdio\n{keys}"));
    project
}

#[test]
fn a_case_that_breaks_a_rule_is_refused_with_its_values() {
    let project = with_keys("layout: n=1..9; a[n]=1..9\nrules: ['all(i in 2..n: a[i] != a[i-1])']");
    project.write("cases/p/1.in", "3\n1 2 2\n").write("cases/p/1.out", "1\n");
    let run = project.judge("check").exits(2);
    let said = run.out + &run.err;
    assert!(said.contains("a[3] is 2 and a[2] is 2, which breaks all(i in 2..n: a[i] != a[i-1])"), "{said}");
}

#[test]
fn a_parenthesis_in_quotes_joins_no_two_rules() {
    let project = with_keys("layout: s=chars('()', 2)\nrules:\n  - s[1] == '('\n  - s[2] == ')'");
    assert_eq!(project.judge("generate").exits(0).out, "()\n");
}

#[test]
fn a_search_removes_only_what_is_present() {
    need!("py");
    let project = with_keys(
        "layout: 'repeat 1..50 { either { t=1 x=1..1e9 } or { t=2 x=1..1e9 } }; 0'\n\
         rules: ['t == 2 implies earlier(t == 1, x) > earlier(t == 2, x)']",
    );
    // A set forgets that a value was added twice.
    let program = "s = set()\nwhile (line := input()) != '0':\n    (s.add if line[0] == '1' else s.remove)(line[2:])";
    let run = project.write("a.py", program).judge("stress a.py --seed 1 --format json").exits(1);
    assert_eq!(run.json()["failure"]["input"], "1 1\n1 1\n2 1\n2 1\n0\n");
}

#[test]
fn a_finding_that_rests_on_a_guess_is_unsure() {
    need!("py");
    let project = with_keys("layout: k=1..\nunchecked_constraints: [k is lucky]");
    project.write("a.py", "assert int(input()) < 50");
    let guess = "k has no upper bound; 100 is a guess";
    project.judge("generate").exits(0).warns(guess).warns("k is lucky");
    project.judge("stress a.py --seed 1").exits(3).says("UNSURE").says(guess);
    project.write("cases/p/problem.yaml", "io: stdio\nlayout: k=1..\nrules: [3*k <= 200]");
    project.judge("stress a.py --seed 1").exits(1);
}

#[test]
fn a_method_with_no_constraints_gets_inputs() {
    let project = Project::with_problem("A", "int f(int[] a, string s)", "");
    project.judge("generate").exits(0).warns("count(a) has no upper bound").warns("s has no alphabet; a-z is a guess");
}
