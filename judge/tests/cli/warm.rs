//! `judge stress` runs Python and Java in a warm process, and no program can tell by its verdict.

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

const JAVA_STRESS: &str = "--runs 40 --time-limit 20s -j 1 --format json";

/// Prints n in one of the usual ways. It is wrong for some n in a fresh JVM, so a search passes only if it stays warm.
const USUAL_JAVA: &str = r#"import java.io.*;
import java.util.*;
class Main {
    static int[] seen = new int[2_000_000];
    public static void main(String[] arguments) throws Exception {
        InputStream input = INPUT;
        int n = new Scanner(input).nextInt();
        input.close();
        int answer = n + seen[0]++ + (n > 2 && n < 900 && System.getenv("JUDGE_WARM") == null ? 1 : 0);
        Locale.setDefault(Locale.US);
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> System.exit(1));
        PrintWriter out = new PrintWriter(OUTPUT);
        if (n % 3 == 0) {
            new Thread(null, () -> { out.println(answer); out.close(); }, "deep", 1 << 28).start();
            return;
        }
        try {
            out.println(answer);
            out.flush();
            if (n % 3 == 1) System.exit(0);
        } finally {
            out.print(n % 3 == 1 ? "never" : "");
            out.close();
        }
    }
}"#;

/// A busy machine may send a run to a fresh process, so there are a few tries.
fn stays_warm(project: &Project, search: &str, jdk: Option<&str>) {
    let search_with = |seed| {
        let mut command = project.command(&format!("stress {search} {JAVA_STRESS} --seed {seed}"));
        Run::of(command.envs(jdk.map(|home| ("JAVA_HOME", home)))).json()
    };
    let mut report = search_with(1);
    for seed in 2..=3 {
        if !report["failure"].is_null() {
            report = search_with(seed);
        }
    }
    assert!(report["failure"].is_null() && report["runs"].as_u64() > Some(20), "{jdk:?}: {report}");
}

#[test]
fn usual_java_stays_warm() {
    need!("java", "py");
    let with_streams = |input, output| USUAL_JAVA.replace("INPUT", input).replace("OUTPUT", output);
    let project = against_echo("");
    project.write("system.java", with_streams("System.in", "System.out"));
    let descriptors =
        with_streams("new FileInputStream(FileDescriptor.in)", "new FileOutputStream(FileDescriptor.out)");
    project.write("descriptors.java", descriptors);
    stays_warm(&project, "system.java --against right.py --layout n=1..1000", None);
    stays_warm(&project, "right.py --against descriptors.java --layout n=1..1000", None);
    for home in ["JDK_8", "JDK_25"].into_iter().filter_map(toolchain) {
        stays_warm(&project, "system.java --against descriptors.java --layout n=1..1000", Some(&home));
    }
}

#[test]
fn a_java_method_stays_warm() {
    need!("java", "py");
    let project = Project::with_problem("Echo", "int of(int n)", "constraints: {n: {range: 1..1000}}");
    let answer = r#"n + calls++ + (n > 2 && n < 900 && System.getenv("JUDGE_WARM") == null ? 1 : 0)"#;
    project.write("Echo.java", format!("class Echo {{ static int calls; int of(int n) {{ return {answer}; }} }}"));
    project.write("Echo.py", "class Echo:\n def of(self, n): return n");
    stays_warm(&project, "Echo.java --against Echo.py", None);
}

/// Goes wrong for n over 8, in a way that a JVM shared with earlier runs could hide.
const LATE_FAULTS_IN_JAVA: &str = r#"import java.io.*;
import java.util.*;
class Main {
    static int runs;
    public static void main(String[] arguments) throws Exception {
        String[] words = new BufferedReader(new InputStreamReader(System.in)).readLine().split(" ");
        int fault = Integer.parseInt(words[0]);
        int n = Integer.parseInt(words[1]);
        boolean isLate = n > 8;
        PrintWriter out = new PrintWriter(System.out, !isLate || fault != 0);
        boolean isFirst = false;
        if (fault == 1) isFirst = runs++ == 0;
        if (fault == 2) isFirst = Property.isFirst();
        if (fault == 3) isFirst = !Locale.getDefault().equals(Locale.ITALY);
        if (fault == 4) isFirst = new File("note").createNewFile();
        Locale.setDefault(Locale.ITALY);
        try {
            if (isLate && fault == 5) System.exit(0);
        } finally {
            out.println(String.join(" ", words[0], isLate && isFirst ? "0" : words[1]));
        }
        if (!isLate) return;
        if (fault == 6) System.exit(1);
        if (fault == 7) later(() -> out.println(n / (n - n)));
        if (fault == 8) later(() -> out.println("more"));
        if (fault == 9) Hook.add(() -> out.println("more"));
    }
    static void later(Runnable task) {
        Thread main = Thread.currentThread();
        new Thread(() -> { while (main.isAlive()) Thread.yield(); task.run(); }).start();
    }
}
class Property { static boolean isFirst() { return System.setProperty("seen", "") == null; } }
class Hook { static void add(Runnable task) { Runtime.getRuntime().addShutdownHook(new Thread(task)); } }"#;

#[test]
fn nothing_carries_over_in_a_jvm_and_nothing_is_let_off() {
    need!("java", "py");
    let project = against_echo("");
    project.write("a.java", LATE_FAULTS_IN_JAVA);
    for (fault, verdict) in ["WA", "WA", "WA", "WA", "WA", "WA", "RE", "RE", "WA", "WA"].into_iter().enumerate() {
        let layout = format!("'fault={fault}..{fault} n=1..9'");
        let search = format!("stress a.java --against right.py --layout {layout} {JAVA_STRESS} --seed 1");
        let failure = &project.judge(&search).exits(1).json()["failure"];
        assert!(failure["verdict"] == verdict && failure["input"] == format!("{fault} 9\n"), "{fault}: {failure}");
    }
}
