//! Trouble on the judge's own side.

use crate::support::*;

fn running(project: &Project, word: &str) -> bool {
    project.processes().iter().any(|line| line.contains(word))
}

#[test]
fn nothing_survives_an_interrupt_or_a_kill() {
    need!("cpp");
    for (flags, is_killed) in [("", false), ("", true), ("--no-sandbox", true)] {
        let project = Project::acting(&["stubborn", "sleep"]);
        let mut judge =
            project.command(&format!("'{}' --time-limit 50s {flags}", fixture("Actor.cpp"))).spawn().unwrap();
        wait_until("a case runs", || project.processes().iter().any(|line| line.ends_with("/program\0")));
        if is_killed {
            judge.kill().and_then(|()| judge.wait()).unwrap();
        } else {
            interrupt(&judge);
            assert!(!Run::finish(judge).exits(130).out.contains("TLE"));
        }
        wait_until("nothing is left", || project.processes().is_empty());
    }
}

#[test]
fn a_judge_killed_during_a_build_leaves_no_compiler_and_no_bad_entry() {
    need!("cpp");
    let project = Project::unjumpers();
    project.write("a.cpp", format!("#include <regex>\n{RIGHT}"));
    let mut judge = project.command("a.cpp").spawn().unwrap();
    wait_until("the compiler runs", || running(&project, "cc1plus"));
    judge.kill().and_then(|()| judge.wait()).unwrap();
    wait_until("nothing is left", || project.processes().is_empty());
    project.shell("touch -d '1 hour ago' .tmp/* && judge a.cpp").exits(0);
    assert_eq!(std::fs::read_dir(project.path(".tmp")).unwrap().count(), 0);
}

#[test]
fn odd_paths_work_in_every_language() {
    for extension in LANGUAGES.into_iter().filter(|extension| have(extension)) {
        let project = Project::acting(&["throw"]);
        let file = format!("-a \"b\" 'é' $x\\/-x y.{extension}");
        project.write(&file, std::fs::read(fixture(&format!("Actor.{extension}"))).unwrap()).write("té mp's/.keep", "");
        std::fs::rename(project.path("cases"), project.path("-ca ses é")).unwrap();
        let mut command = project.command("run '--cases=-ca ses é' --");
        let run = Run::of(command.arg(&file).env("TMPDIR", project.path("té mp's"))).exits(1).says("boom");
        project
            .shell(run.out.lines().find_map(|line| line.trim().strip_prefix("rerun")).unwrap())
            .exits(1)
            .says("boom");
    }
}

#[test]
fn odd_files_among_the_cases_neither_hang_nor_hide() {
    let project = Project::unjumpers();
    project
        .shell(
            "cd cases/unjumpers && ln -s .. archived/loop && ln -s gone notes && ln -s gone .#00.yaml && mkfifo pipe",
        )
        .exits(0);
    project.judge("").exits(0).says("39/39");
    project.shell("cd cases/unjumpers && ln -s gone a.yaml && ln -s b.yaml b.yaml && mkfifo c.yaml").exits(0);
    project
        .judge("")
        .exits(2)
        .warns("3 bad files")
        .warns("a.yaml: a link that leads to no file")
        .warns("c.yaml: not a regular file");
}

#[test]
fn a_compiler_out_of_disk_space_is_not_a_compile_error() {
    let project = Project::acting(&["fresh"]);
    project
        .write("a.cpp", "")
        .write("cxx", "[ $1 = --version ] || { echo 'fatal error: No space left on device' >&2; exit 1; }");
    Run::of(project.command("a.cpp").env("CXX", "sh cxx")).exits(2).warns("ran out of disk space");
    Run::of(project.command("a.cpp").env("TMPDIR", "/nowhere")).exits(2).warns("TMPDIR");
}

#[test]
fn a_full_disk_gives_no_verdict_and_no_half_file() {
    let project = Project::unjumpers();
    let on_small_disk = |folder: &str, size: &str, script: &str| {
        project.shell(&format!(
            "mkdir -p {folder} && unshare -rm sh -c 'mount -t tmpfs -o size={size} none {folder} && {script}'"
        ))
    };
    if on_small_disk("probe", "4k", "true").code != Some(0) && !skip("user namespaces") {
        return;
    }
    on_small_disk("cache", "4k", "JUDGE_CACHE_DIR=cache judge").exits(0).warns("No space left");
    on_small_disk("small", "64k", "TMPDIR=small judge").exits(2).warns("space");
    let script = "(cat /dev/zero > cases/unjumpers/custom/.filler; judge add . [..]; ls -A cases/unjumpers/custom)";
    assert_eq!(
        on_small_disk("cases/unjumpers/custom", "4k", script).warns("cannot write").out,
        "solution answers 1\n.filler\n"
    );
    project.write("t/1.in", "").write("t/1.out", "x".repeat(9_000_000));
    project.write(
        "x.rs",
        "fn main() { use std::io::Write; let _ = std::io::stdout().write_all(&vec![b'x'; 9_000_000]); }",
    );
    project.judge("x.rs --cases t").exits(0);
    on_small_disk("small", "4m", "TMPDIR=small judge x.rs --cases t").exits(0);
    project.write("x.rs", "fn main() { if std::fs::write(\"notes\", vec![1; 9_000_000]).is_ok() { print!(\"{}\", \"x\".repeat(9_000_000)) } }");
    project.judge("x.rs --cases t").exits(0);
    on_small_disk("small", "4m", "TMPDIR=small judge x.rs --cases t").exits(2).warns("No space left");
}

#[test]
fn bad_usage_is_exit_2() {
    let project = Project::unjumpers();
    project.write("a.txt", "").judge("--flags --no-such-flag").exits(2).warns("does not take these --flags");
    let mistakes = [
        ("--jobs 0", "--jobs"),
        ("--time-limit x", "not a time"),
        ("a.cpp", "a.cpp: No such file"),
        ("chek", "--help"),
        ("a.txt", ".cpp"),
    ];
    for (line, message) in mistakes {
        project.judge(line).exits(2).warns(message);
    }
}
