//! `judge time`. Its calibration is a benchmark; these use differences that no noise can hide.

use crate::support::*;

/// The method spins until it has used `milliseconds` of CPU time, after a slow start that must not count.
fn spinner(milliseconds: &str) -> String {
    format!(
        "#include <ctime>\n#include <vector>\nvoid spin(double ms) {{ for (long end = clock() + ms * 1000; clock() < end;); }}\n\
         struct A {{ A() {{ spin(START); }} int f(std::vector<int> a) {{ double n = a.size(); spin({milliseconds}); return 1; }} }};"
    )
}

fn project() -> Project {
    let project = Project::with_problem("A", "int f(int[] a)", "constraints: {a: {count: 1..1000, range: 0..9}}");
    project.case("small", "{a: [1]}", "1").case("large<&>|", "{a: [1, 1, 1, 1, 1, 1, 1, 1]}", "1");
    project.write("a.cpp", spinner("n / 10"));
    project
}

#[test]
fn the_method_is_timed_apart_from_the_process() {
    need!("cpp");
    let project = project();
    let case = &project.judge("time a.cpp --runs 9 --case small --format json --flags -DSTART=40").exits(0).json()["results"]
        [0]["cases"][0];
    let figure = |kind: &str, key: &str| case[kind][key].as_f64().unwrap();
    assert!((0.09..30.0).contains(&figure("method_ms", "median")) && figure("cpu_ms", "low") >= 40.0, "{case}");
    // Nine samples give the interval from the second to the eighth, and no two are equal to the nanosecond.
    let [low, median, high] = ["low", "median", "high"].map(|key| figure("method_ms", key));
    assert!(0.09 < low && low < median && median < high, "{case}");
    assert!((1000..20_000).contains(&case["memory_kib"].as_u64().unwrap()), "{case}");
    let run = project.judge("time a.cpp --flags -DSTART=0").exits(0).says("Worst case: large");
    assert!(run.out.find("  large").unwrap() < run.out.find("  small").unwrap());
}

#[test]
fn a_comparison_ranks_only_those_that_pass() {
    need!("cpp");
    let project = project();
    project
        .write("slow.cpp", spinner("n"))
        .write("wrong.cpp", spinner("0").replace("return 1", "return n"))
        .write("broken.cpp", "?");
    let line = "time wrong.cpp a.cpp slow.cpp broken.cpp --runs 15 --flags -DSTART=0";
    let report = project.judge(&format!("{line} --format json")).exits(1).json();
    let [comparison] = report["comparisons"].as_array().unwrap().as_slice() else { panic!("{report}") };
    assert!(
        comparison["baseline"] == "a.cpp"
            && comparison["other"] == "slow.cpp"
            && comparison["ratio"].as_f64() > Some(1.5),
        "{report}"
    );
    assert_eq!(
        (report["results"][0]["verdict"].as_str(), report["results"][3]["verdict"].as_str()),
        (Some("WA"), Some("CE"))
    );
    project.judge("time a.cpp slow.cpp --runs 15 --flags -DSTART=0").exits(0).says("× the time of a.cpp");
    project.judge("time a.cpp slow.cpp --runs 2 --flags -DSTART=0").exits(0).says("no measurable difference");
}

#[test]
fn markdown_and_plots_keep_names_as_text() {
    need!("cpp");
    let project = project();
    let run =
        project.judge("time a.cpp --runs 6 --format markdown --plot t.svg --color always --flags -DSTART=0").exits(0);
    let run = run.says("| case | method | 95% interval |").says(r"| large\<\&\>\| | ");
    assert!(!run.out.contains('\x1b'));
    let picture = project.read("t.svg");
    assert!(["large&lt;&amp;&gt;|", "limit 2 s", "method time"].iter().all(|text| picture.contains(text)), "{picture}");
    project.judge("time a.cpp --plot a.cpp").exits(2).warns(".svg");
}

#[test]
fn growth_follows_whichever_of_length_and_number_matters() {
    need!("cpp");
    let project = Project::with_problem(
        "A",
        "int f(int k, int[] a)",
        "constraints: {k: {range: 1..100000}, a: {count: 1..50, range: 0..9}}",
    );
    for (work, words) in [("k / 1e5", " k  worst shape"), ("n / 50", "count(a)  worst shape")] {
        project.write("a.cpp", spinner(work).replace("f(std", "f(int k, std"));
        project.judge("time --scale a.cpp --flags -DSTART=0").exits(0).says(words);
    }
}

#[test]
fn growth_is_measured_and_stops_at_the_limit() {
    need!("cpp");
    let project = project();
    project
        .write("linear.cpp", spinner("n / 2000"))
        .write("quadratic.cpp", spinner("n * n / 2000000"))
        .write("slow.cpp", spinner("n"));
    let report = project
        .judge("time --scale linear.cpp quadratic.cpp --format json --plot s.svg --flags -DSTART=0")
        .exits(0)
        .json();
    let exponents = [0, 1].map(|index| report["results"][index]["exponent"].as_f64().unwrap());
    assert!(exponents[0] < 1.5 && exponents[1] > 1.5, "{exponents:?}");
    assert_eq!(report["results"][0]["sizes"].as_array().unwrap().last().unwrap()["size"], 1000);
    assert!(project.read("s.svg").contains("limit 2 s"));
    let run = project.judge("time --scale slow.cpp --runs 1 --time-limit 40ms --flags -DSTART=0").exits(1);
    run.says("Stopped at count(a) = ").says("TLE").says("not a proof of the worst case");
}

#[test]
fn a_slow_constant_is_called_constant() {
    need!("cpp");
    project()
        .write("a.cpp", spinner("20"))
        .judge("time --scale a.cpp --runs 3 --flags -DSTART=0")
        .exits(0)
        .says("Growth: about ");
}
