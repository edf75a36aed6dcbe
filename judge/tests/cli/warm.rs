//! `judge stress` forks Python from a warm process, and no program can tell by its verdict.

use crate::support::*;

const STRESS: &str = "stress a.py --against right.py --layout n=1..1000 --runs 60 --seed 1 -j 1 --format json";

fn against_echo(submission: &str) -> Project {
    let project = Project::empty();
    project.write("right.py", "print(input())").write("a.py", submission);
    project
}

#[test]
fn a_failure_that_only_a_warm_copy_has_is_none() {
    need!("py");
    let tells = "import sys\nprint(int(input()) + ('judge_warm' in sys.modules))";
    against_echo(tells).judge(STRESS).exits(0);
    against_echo("print(input())").write("right.py", tells).judge(STRESS).exits(0);
}

#[test]
fn imports_are_made_once_for_many_runs() {
    need!("py");
    let project = against_echo("import counted\nprint(input())");
    project.write("library/counted.py", format!("open({:?}, 'a').write('x')", project.path("imports")));
    Run::of(project.command(&format!("{STRESS} --no-sandbox")).env("PYTHONPATH", project.path("library"))).exits(0);
    assert!(project.read("imports").len() < 30, "{}", project.read("imports"));
}

#[test]
fn nothing_carries_over_from_run_to_run_and_nothing_is_let_off() {
    need!("py");
    let late_faults = [
        (
            "import collections\nseen = vars(collections).setdefault('seen', [])\nseen.append(1)\nprint(n + (n > 500 and len(seen) == 1))",
            "WA",
        ),
        ("import os\nprint(n + (n > 500 and not os.path.exists('note')))\nopen('note', 'w')", "WA"),
        ("print(n)\nexit(n > 500)", "RE"),
        ("print(n)\nexit(0.0 if n > 500 else 0)", "RE"),
        ("class A:\n def __del__(self):\n  if n > 500: print('more')\na = A()\nprint(n)", "WA"),
        ("import threading\nprint(n)\nthreading.Timer(0.001, lambda: 1 // (n <= 500)).start()", "RE"),
        ("import atexit\nprint(n)\nif n > 500: atexit.register(print, 'more')", "WA"),
        ("print(n, flush=True)\nout = open(1, 'w')\nout.write('more' * (n > 500))", "WA"),
    ];
    for (body, verdict) in late_faults {
        let report = against_echo(&format!("n = int(input())\n{body}")).judge(STRESS).exits(1).json();
        assert!(report["failure"]["verdict"] == verdict && report["failure"]["input"] == "501\n", "{body}: {report}");
    }
}

#[test]
fn a_warm_copy_cannot_fork() {
    need!("py");
    if sandbox_works() {
        let forks = "import os\nn = int(input())\nif n > 500 and os.fork() == 0: os._exit(0)\nprint(n)";
        let report = against_echo(forks).judge(STRESS).exits(1).json();
        assert!(report["failure"]["verdict"] == "RE" && report["failure"]["input"] == "501\n", "{report}");
    }
}
