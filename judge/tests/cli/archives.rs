//! Archives of cases as contests publish them.

use crate::support::*;

const ECHO: &str = "print(input())";

#[test]
fn inputs_find_their_answers_however_a_contest_names_them() {
    need!("py");
    for (input, answer, name) in [
        ("in/#.txt", "out/#.txt", "2"),
        ("input/input0#.txt", "output/output0#.txt", "02"),
        ("0#", "0#.a", "02"),
        ("in#.txt", "ans#.txt", "2"),
        ("in_#.txt", "out_#.txt", "2"),
        ("a.in#", "a.ans#", "a2"),
    ] {
        let project = Project::empty();
        for (number, expected) in [("1", "1"), ("2", "3")] {
            project.write(&format!("t/{}", input.replace('#', number)), number);
            project.write(&format!("t/{}", answer.replace('#', number)), expected);
        }
        let run = project.write("a.py", ECHO).judge("a.py --cases t --format json").exits(1);
        assert_eq!((run.verdicts().as_str(), &run.cases()[1]["name"], run.err.as_str()), ("AC WA", &name.into(), ""));
        project.judge(&format!("remove {name} --cases t")).exits(0);
        project.judge("a.py --cases t").exits(0).says("1/1");
        assert_eq!(project.read(&format!("t/.removed/{}", answer.replace('#', "2"))), "3");
    }
}

#[test]
fn what_is_left_over_or_ambiguous_is_named() {
    need!("py");
    let project = Project::empty();
    project.write("a.py", ECHO).write("t/in1.txt", "1").write("t/out1.txt", "1");
    project.write("t/in2.txt", "2").write("t/out3.txt", "3").write("t/readme.txt", "");
    project.judge("a.py --cases t").exits(0).says("1/1").warns("input or answer: t/in2.txt, t/out3.txt\n");
    project.judge("check --cases t").exits(0).warns("t/in2.txt");
    project.write("t/output1.txt", "1").judge("a.py --cases t").exits(2).warns("t/in1.txt: its answer may be");
}

#[test]
fn an_answer_under_any_name_is_hidden_from_the_compiler() {
    need!("cpp");
    let project = Project::empty();
    project.write("t/in/1.txt", "").write("t/out/1.txt", "7");
    project.write("a.cpp", "#include <cstdio>\nint main() { printf(\"%d\",\n#include \"t/out/1.txt\"\n); }");
    project.judge("a.cpp --cases t --no-sandbox").exits(0);
    if sandbox_works() {
        project.write("b.cpp", project.read("a.cpp")).judge("b.cpp --cases t").exits(1).says("CE");
    }
}
