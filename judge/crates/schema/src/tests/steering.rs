//! Rules that chance would hardly ever meet are met at full size, in many ways, and by whatever is shrunk.

use std::collections::{BTreeMap, BTreeSet};

use judge_value::{Callable, Conventions, Value};

use super::*;

type Oracle = fn(&[i64]) -> bool;

fn occurrences(values: &[i64], wanted: i64) -> usize {
    values.iter().filter(|&&value| value == wanted).count()
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

/// The range of the elements, the rules, what they mean, and how many different values a large array has at least.
const ARRAYS: &[(&str, &[&str], Oracle, usize)] = &[
    ("1..3", &["all(i in 2..n: a[i] != a[i-1])"], |a| a.windows(2).all(|it| it[0] != it[1]), 3),
    (
        "1..1e9",
        &["all(i in 1..n-1: abs(a[i+1] - a[i]) <= 5)"],
        |a| a.windows(2).all(|it| it[0].abs_diff(it[1]) <= 5),
        20,
    ),
    ("1..1e9", &["all(i in 2..n: a[i] <= a[i-1])"], |a| a.is_sorted_by(|a, b| a >= b), 500),
    ("1..1e9", &["all(i in 2..n: a[i-1] < a[i])"], |a| a.is_sorted_by(|a, b| a < b), 500),
    ("1..1e9", &["a[1] == 7", "a[n] <= 9"], |a| a[0] == 7 && a[a.len() - 1] <= 9, 500),
    ("1..1e9", &["all(i in 1..n: a[i] == a[n+1-i])"], |a| a.iter().eq(a.iter().rev()), 200),
    ("1..1e9", &["all(i in 1..n/2: a[2*i] == a[2*i-1])"], |a| a.chunks_exact(2).all(|it| it[0] == it[1]), 200),
    ("1..1e9", &["all(i in 1..n: a[i] <= i)"], |a| (1..).zip(a).all(|(i, &it)| it <= i), 100),
    ("1..n", &["all(i in 1..n: a[i] != i)", "permutation(a)"], |a| (1..).zip(a).all(|(i, &it)| it != i), 600),
    ("1..n", &["a[1] == 1 and a[n] == n", "permutation(a)"], |a| a[0] == 1 && a[a.len() - 1] == a.len() as i64, 600),
    ("0..1e9", &["any(a == 5)"], |a| a.contains(&5), 500),
    ("0..1e9", &["any(i in 2..n: a[i] == a[i-1])"], |a| a.windows(2).any(|it| it[0] == it[1]), 500),
    ("0..1e9", &["count(a == 5) == 1"], |a| occurrences(a, 5) == 1, 500),
    ("0..2", &["count(i in 1..n: a[i] == 0) <= 2"], |a| occurrences(a, 0) <= 2, 2),
    ("0..1", &["count(a == 1) == n/2"], |a| occurrences(a, 1) == a.len() / 2, 2),
    ("0..1e9", &["not all(a == a[1])"], |a| occurrences(a, a[0]) < a.len(), 500),
    (
        "-1..1e9",
        &["a == -1 or 1 <= a <= n"],
        |a| a.iter().all(|&it| it == -1 || (1..=a.len() as i64).contains(&it)),
        300,
    ),
    ("-9..9", &["a != 0", "a % 2 == 0"], |a| a.iter().all(|it| *it != 0 && it % 2 == 0), 8),
    ("1..1e9", &["product(a) <= 1e12"], |a| a.iter().map(|&it| it as f64).product::<f64>() <= 1e12, 3),
    ("0..1e9", &["sum(a) == n"], |a| a.iter().sum::<i64>() == a.len() as i64, 3),
    ("1..1e9", &["sum(a) % 2 == 0"], |a| a.iter().sum::<i64>() % 2 == 0, 500),
    ("2..1e9", &["gcd(a) == 1"], |a| a.iter().fold(0, |all, &it| gcd(all, it)) == 1, 500),
    ("1..1e9", &["min(a) == 1", "max(a) == 1e9"], |a| a.contains(&1) && a.contains(&1_000_000_000), 500),
    ("1..1e9", &["max(a) - min(a) <= 99"], |a| a.iter().max().unwrap() - a.iter().min().unwrap() <= 99, 50),
];

#[test]
fn arrays_keep_their_rules() {
    for (range, rules, holds, variety) in ARRAYS {
        let schema = layout(&format!("n=2..600; a[n]={range}"), rules);
        let largest = numbers(&survey(&schema, &mut |text| assert!(holds(&numbers(text)[1..]), "{rules:?}: {text}")));
        assert_eq!(largest[0], 600, "{rules:?}");
        assert!(BTreeSet::from_iter(&largest[1..]).len() >= *variety, "{rules:?}: {largest:?}");
        assert!(numbers(&smallest(&schema, |_| true))[0] <= 3, "{rules:?}");
    }
}

#[test]
fn each_of_many_tests_keeps_them() {
    for (range, rules, holds, _) in ARRAYS {
        let mut schema = layout(&format!("t=1..40; repeat t {{ n=2..200; a[n]={range} }}"), rules);
        schema.add_rule("sum(n) <= 200").unwrap();
        survey(&schema, &mut |text| {
            let mut arrays = text.lines().skip(2).step_by(2);
            assert!(arrays.all(|array| holds(&numbers(array))), "{rules:?}: {text}");
        });
    }
}

#[test]
fn what_must_come_once_may_come_anywhere() {
    for (text, rule) in [
        ("a[90]=0..1e9", "count(a == 5) == 1"),
        ("a[90]=4..5", "count(i in 1..90: a[i] == 5) == 1"),
        ("repeat 90 { either { t=4 } or { t=5 } }", "count(t == 5) == 1"),
        ("repeat 9 { s=chars(0-9, 10) }", "sum(i in 1..9: count(j in 1..10: s[i][j] == '5')) == 1"),
    ] {
        let schema = layout(text, &[rule]);
        let generator = Generator::new(&schema).unwrap();
        let third = |seed| {
            let text = schema.text_of(&generator.scaled(Scale::FULL, seed * Shape::ALL.len() as u64).unwrap());
            let tokens = Vec::from_iter(text.split_whitespace());
            let at = tokens.iter().position(|token| *token == "5" || (token.len() == 10 && token.contains('5')));
            3 * at.unwrap() / tokens.len()
        };
        assert_eq!(BTreeSet::from_iter((0..30).map(third)).len(), 3, "{rule}");
    }
}

#[test]
fn a_grid_has_its_border_and_a_matrix_its_symmetry() {
    let rules = [
        "all(i in 1..h: row[i][1] == '#' and row[i][w] == '#')",
        "all(j in 1..w: row[1][j] == '#' and row[h][j] == '#')",
        "any(i in 1..h: any(j in 1..w: row[i][j] == '.'))",
    ];
    let grid = layout("h=3..30 w=3..30; repeat h { row=chars(\"#.x\", w) }", &rules);
    let largest = survey(&grid, &mut |text| {
        let rows = Vec::from_iter(text.lines().skip(1));
        assert!(rows.iter().all(|row| row.starts_with('#') && row.ends_with('#')) && text.contains('.'), "{text}");
        assert!([rows[0], rows[rows.len() - 1]].concat().chars().all(|letter| letter == '#'), "{text}");
    });
    assert!(largest.starts_with("30 30") && largest.matches('x').count() > 100);

    let rules = ["all(i in 1..n: all(j in 1..n: a[i][j] == a[j][i]))", "all(i in 1..n: a[i][i] == 0)"];
    let matrix = layout("n=1..30; repeat n { a[n]=0..1e9 }", &rules);
    let largest = survey(&matrix, &mut |text| {
        let rows = Vec::from_iter(text.lines().skip(1).map(numbers));
        let is_mirrored = |i: usize| rows[i][i] == 0 && (0..i).all(|j| rows[i][j] == rows[j][i]);
        assert!((0..rows.len()).all(is_mirrored), "{text}");
    });
    assert!(BTreeSet::from_iter(numbers(&largest)).len() > 400);
    assert_eq!(smallest(&matrix, |text| numbers(text).iter().any(|&it| it > 99)), "2\n0 100\n100 0\n");
}

#[test]
fn rows_and_forms_keep_their_conditions() {
    let points = layout("n=1..500; repeat n { x=-1..1 y=-1..1 }", &["x != 0 or y != 0"]);
    survey(&points, &mut |text| assert!(text.lines().all(|line| line != "0 0")));
    for text in
        ["q=1..500; repeat q { t=1..2 x=0..1e9 }", "q=1..500; repeat q { either { t=1 x=0..1e9 } or { t=2 x=0..1e9 } }"]
    {
        let schema = layout(text, &["t == 2 implies x == 0", "count(t == 2) >= 1"]);
        let largest = survey(&schema, &mut |text| {
            assert!(
                text.contains("\n2 0\n")
                    && text.matches("\n2 ").count() == text.lines().filter(|it| *it == "2 0").count()
            );
        });
        assert!((100..400).contains(&largest.matches("\n2 ").count()));
    }
    let moves = layout("n=1..500; repeat n { c=oneof(L, R, U) k=0..9 }", &["c == 'L' implies k == 0", "c != 'U'"]);
    survey(&moves, &mut |text| assert!(text.lines().skip(1).all(|line| line == "L 0" || line.starts_with('R'))));
}

#[test]
fn words_are_drawn_from_their_pattern() {
    for (words, pattern, variety) in [
        ("chars(\"0-9:\", 1..9)", "([01][0-9]|2[0-3]):[0-5][0-9]", 40),
        ("chars(a-z, 1..9)", "push|undo|pop", 2),
        ("chars(a-z, 1..999)", "(ab|cd?e)*z", 45),
        ("chars(\"0-9.\", 1..99)", "[0-9]{1,3}([.][0-9]{1,3}){3}", 45),
    ] {
        let regex = regex_lite::Regex::new(&format!("^({pattern})$")).unwrap();
        let schema = layout(&format!("repeat 50 {{ s={words} }}"), &[&format!("matches(s, '{pattern}')")]);
        let largest = survey(&schema, &mut |text| assert!(text.lines().all(|word| regex.is_match(word)), "{text}"));
        assert!(BTreeSet::from_iter(largest.lines()).len() >= variety, "{largest}");
    }
    let schema = layout("s=chars(ab, 1..999)", &["not matches(s, '.*aaa.*')", "matches(s, '(..)*')"]);
    assert_eq!(survey(&schema, &mut |text| assert!(!text.contains("aaa"))).len(), 999);
}

#[test]
fn a_rule_on_all_pairs_keeps_the_input_small_enough_to_check() {
    let schema = layout("n=1..2e5; a[n]=1..9", &["all(i in 1..n: count(a == a[i]) >= 1)"]);
    assert_eq!(numbers(&schema.text_of(&Generator::new(&schema).unwrap().scaled(Scale::FULL, 0).unwrap()))[0], 2236);
}

/// How many removals there are. Panics at one of something absent, or for a set at an addition of something present.
fn removals(text: &str, is_set: bool) -> usize {
    let mut present: BTreeMap<&str, usize> = BTreeMap::new();
    for (kind, key) in text.lines().skip(1).filter_map(|line| line.split_once(' ')) {
        let copies = present.entry(key).or_default();
        assert!(if kind == "1" { !is_set || *copies == 0 } else { *copies > 0 }, "{text}");
        *copies = if kind == "1" { *copies + 1 } else { *copies - 1 };
    }
    text.matches("\n2 ").count()
}

#[test]
fn only_what_is_present_is_removed() {
    for (turn, keys) in [
        ("either { t=1 x=1..1e9 } or { t=2 x=1..1e9 } or { t=3 }", "x"),
        ("either { t=1 x=1..3 } or { t=2 x=1..3 }", "x"),
        ("t=1..2 x=1..1e9", "x"),
        ("either { t=1 u=1..99 v=u..99 } or { t=2 u=1..99 v=u..99 }", "u, v"),
        ("either { t=1 s=chars(a-z, 1..9) } or { t=2 s=chars(a-z, 1..9) }", "s"),
    ] {
        let rules = [
            format!("t == 2 implies earlier(t == 1, {keys}) > earlier(t == 2, {keys})"),
            format!("t == 1 implies earlier(t == 1, {keys}) == earlier(t == 2, {keys})"),
        ];
        for is_set in [false, true] {
            let rules = Vec::from_iter(rules.iter().take(1 + usize::from(is_set)).map(String::as_str));
            let schema = layout(&format!("q=1..600; repeat q {{ {turn} }}"), &rules);
            let largest = survey(&schema, &mut |text| _ = removals(text, is_set));
            assert!(largest.starts_with("600\n") && removals(&largest, is_set) > 120, "{turn}");
            let shrunk = smallest(&schema, |text| removals(text, is_set) >= 2);
            assert_eq!(numbers(&shrunk)[0], 4, "{turn}: {shrunk}");
        }
    }
}

#[test]
fn a_class_is_popped_only_when_it_is_not_empty() {
    let methods =
        ["Stack()", "void push(int x)", "int pop()", "int peek(int k)"].map(|text| Callable::parse(text).unwrap());
    let signature = Signature::of_class("Stack", Conventions::LeetCode, methods.into()).unwrap();
    let mut method =
        constrained_by(signature, &[("calls", "count", "1..500"), ("x", "range", "1..9"), ("k", "range", "1..500")]);
    method.schema.add_rule("calls == 'pop' implies earlier(calls == 'push') > earlier(calls == 'pop')").unwrap();
    method.schema.add_rule("k <= earlier(calls == 'push') - earlier(calls == 'pop')").unwrap();
    let generator = Generator::new(&method.schema).unwrap();
    for shape in Shape::ALL {
        let input = generator.scaled(Scale::FULL, shape.seed()).unwrap();
        let calls = method.schema.arguments_of(&method.signature, &input);
        let mut height = 0;
        for (name, arguments) in calls[0].elements().iter().zip(calls[1].elements()).skip(1) {
            height += i64::from(name.to_string() == "\"push\"") - i64::from(name.to_string() == "\"pop\"");
            assert!(height >= 0 && (name.to_string() != "\"peek\"" || arguments.elements()[0] <= Value::Int(height)));
        }
        assert_eq!(calls[0].elements().len(), 501);
    }
    let fault = arguments_fault(&method, "[\"Stack\", \"pop\"] [[], []]");
    assert!(fault.starts_with("calls is \"pop\", which breaks"), "{fault}");
    assert!(method.schema.add_rule("calls != 'top'").unwrap_err().cause.contains("one of push, pop, peek"));
}
