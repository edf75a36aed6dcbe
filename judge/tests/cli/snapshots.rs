//! The main reports, whole. Their texts are in `snapshots/`.
//!
//! After changing a report on purpose, run `INSTA_UPDATE=always cargo test --test cli snapshots`, and read the diff.
//! The submissions fail only in ways that the judge puts in its own words, since an interpreter's change by version.

use regex_lite::Regex;

use crate::support::*;

/// Patterns, and what stands in their place. A figure takes its padding with it.
type Masks = [(&'static str, &'static str)];

const MACHINE: &Masks = &[
    (r"(?m)^warning: (this kernel cannot .*|.*, which can make a right program fail)\n", ""),
    (r" *([\d.]+–)?([\d.]+ [µm]s|\d+\.\d\d s)\b", " [time]"),
    (r" *\d+\.\d MB", " [memory]"),
    (r#" time="[\d.]+""#, r#" time="[time]""#),
    (r#""(cpu_ms|wall_ms|memory_kib|median|low|high|ratio)": [\d.e-]+"#, r#""$1": "[figure]""#),
];

/// In the tables of `judge time`, the figures also decide the order of the cases and the width of the columns.
const TIMING: &Masks = &[
    (r"small/one|large/two", "[case]"),
    (r"[█▉▊▋▌▍▎▏]+", "[bar]"),
    (r"[\d.]+× (.*) \(95%: .*\)", "[ratio]× $1 (95%: [interval])"),
    (r"[\d.]+%( of the| \[memory\]| \|)", "[share]$1"),
    (r"(\S)  +", "$1 "),
];

const ADDER: &str = "print(sum(map(int, input().split())))";
/// Right only for two numbers.
const PAIR_ADDER: &str = "print(sum(map(int, input().split()[:2])))";

const STATEMENT: &str = r"# B - Owls

Time Limit: 3 sec / Memory Limit: 1024 MiB

## Constraints

- $1 \leq N \leq 2 \times 10^5$
- $-10^9 \leq A_i \leq 10^9$
- The owls are wise.

## Input

> $N$
>
> $A_1$ $\ldots$ $A_N$

## Output

Print the age of the oldest.

```input1
3
1 5 2
```

```output1
5
```
";

fn masked(text: String, masks: &Masks) -> String {
    masks.iter().fold(text, |text, (pattern, mask)| Regex::new(pattern).unwrap().replace_all(&text, *mask).into_owned())
}

/// Each command, what it printed, and its exit status. JSON is spread over lines, and the escape character is `␛`.
fn transcript(project: &Project, lines: &[&str]) -> String {
    let mut text = String::new();
    for line in lines {
        let run = project.judge(line);
        let out = if line.ends_with("--format json") { format!("{:#}\n", run.json()) } else { run.out.clone() };
        let err = masked(run.err, MACHINE);
        text += &format!("$ judge {line}\n{}", masked(out, MACHINE));
        text.extend(err.lines().map(|line| format!("[stderr] {line}\n")));
        text += &format!("[exit {}]\n\n", run.code.unwrap());
    }
    text.replace('\x1b', "␛")
}

#[track_caller]
fn assert_snapshot(name: &str, text: &str) {
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}

/// A standard-input problem, with `right.py` and `wrong.py`. `rest` is more of its problem.yaml.
fn sums(rest: &str) -> Project {
    let project = Project::empty();
    project.write("cases/sums/problem.yaml", format!("io: stdio\n{rest}"));
    project.write("cases/sums/small/one.in", "1 2\n").write("cases/sums/small/one.out", "3\n");
    project.write("cases/sums/large/two.in", "10 20 30\n").write("cases/sums/large/two.out", "60\n");
    project.write("right.py", ADDER).write("wrong.py", PAIR_ADDER);
    project
}

/// `A.f` in Python.
fn method(parameters: &str, result: &str) -> String {
    format!("class A:\n    def f(self, {parameters}):\n        return {result}\n")
}

/// A method's problem, with `right.py`, and a `wrong.py` that loses numbers that repeat.
fn sorting() -> Project {
    let project = Project::with_problem("A", "int[] f(int[] a)", "constraints: {a: {count: 1..50, range: 0..99}}");
    project.case("1", "{a: [2, 1]}", "[1, 2]");
    let noted = "input: {a: [9, 7, 5, 7, 3, 1, 0]}\nexpected: [0, 1, 3, 5, 7, 7, 9]\nnote: A number may repeat.\n";
    project.write("cases/p/2.yaml", noted);
    project.write("right.py", method("a", "sorted(a)")).write("wrong.py", method("a", "sorted(set(a))"));
    project
}

#[track_caller]
fn assert_plain_and_coloured(name: &str, project: &Project) {
    assert_snapshot(name, &transcript(project, &["wrong.py", "wrong.py --color always"]));
}

#[test]
fn a_passing_run() {
    need!("py");
    assert_snapshot("passing", &transcript(&sums(""), &["right.py", "right.py --case one"]));
}

#[test]
fn a_wrong_scalar() {
    need!("py");
    let project = Project::with_problem("A", "string f(string word, int times)", "");
    project.case("short", "{word: ab, times: 2}", "abab");
    project.case("long", "{word: banana, times: 20}", &"banana".repeat(20));
    project.write("wrong.py", method("word, times", "word * (times - 1) + word[::-1]"));
    assert_plain_and_coloured("wrong_scalar", &project);
}

#[test]
fn a_wrong_array() {
    need!("py");
    assert_plain_and_coloured("wrong_array", &sorting());
}

#[test]
fn a_wrong_text() {
    need!("py");
    let project = Project::echoing(&String::from_iter((1..=20).map(|number| format!("line {number} of twenty\n"))));
    let wrong =
        "import sys\nprint('thinking', file=sys.stderr)\nprint(sys.stdin.read().replace('5 of', '5 off'), end='')";
    project.write("wrong.py", wrong);
    assert_plain_and_coloured("wrong_text", &project);
}

#[test]
fn a_runtime_error() {
    need!("py");
    let project = Project::echoing("1\n");
    project.write("a.py", "import sys\nprint('so far')\nprint('giving up', file=sys.stderr)\nsys.exit(3)");
    assert_snapshot("runtime_error", &transcript(&project, &["a.py"]));
}

#[test]
fn a_time_limit() {
    need!("py");
    let project = Project::echoing("1\n");
    project.write("a.py", "while True: pass");
    assert_snapshot("time_limit", &transcript(&project, &["a.py --time-limit 1s"]));
}

#[test]
fn a_compile_error() {
    need!("py");
    let project = sorting();
    project.write("a.py", "class A:\n    pass\n");
    assert_snapshot("compile_error", &transcript(&project, &["a.py"]));
}

#[test]
fn several_submissions() {
    need!("py");
    let project = sorting();
    project.write("idle.py", method("a", "a"));
    assert_snapshot("several", &transcript(&project, &["right.py wrong.py idle.py"]));
}

#[test]
fn scores() {
    need!("py");
    let project = sums("points: {small: 30, large: 70}");
    project.write("class/ann/sums.py", ADDER).write("class/bo/sums.py", PAIR_ADDER).write("class/cy/sums.pas", "");
    assert_snapshot("scores", &transcript(&project, &["wrong.py", "class", "class --format csv"]));
}

#[test]
fn json_and_junit() {
    need!("py");
    let project = sorting();
    project.write("a.py", "class A:\n    pass\n");
    assert_snapshot("json", &transcript(&project, &["wrong.py a.py --format json"]));
    assert_snapshot("junit", &transcript(&project, &["wrong.py a.py --format junit"]));
}

#[test]
fn stress() {
    need!("py");
    let lines = [
        "stress wrong.py --against right.py --seed 1",
        "stress wrong.py --against right.py --seed 1 --format json",
        "stress right.py --seed 1 --runs 3",
    ];
    assert_snapshot("stress", &transcript(&sorting(), &lines));
}

/// With so few runs, no difference is claimed, and noise is not mentioned.
#[test]
fn time() {
    need!("py");
    let project = sums("");
    project.write("other.py", ADDER);
    let lines = [
        "time right.py --runs 1",
        "time right.py other.py wrong.py --runs 1",
        "time right.py --runs 1 --format markdown",
    ];
    assert_snapshot("time", &masked(transcript(&project, &lines), TIMING));
    let json = transcript(&project, &["time right.py other.py --runs 1 --case one --format json"]);
    assert_snapshot("time_json", &json);
}

#[test]
fn cases() {
    let of_method = transcript(&sorting(), &["check", "show", "show 2", "show 2 --input"]);
    let of_program = transcript(&sums(""), &["check", "show", "show two"]);
    assert_snapshot("cases", &(of_method + &of_program));
}

#[test]
fn import() {
    let project = Project::empty();
    project.write("saved/owls.md", STATEMENT).write("saved/notes.txt", "Buy milk.");
    assert_snapshot(
        "import",
        &transcript(&project, &["import saved/owls.md", "import saved", "import saved/notes.txt"]),
    );
}
