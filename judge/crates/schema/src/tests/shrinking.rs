use std::collections::BTreeSet;

use judge_value::Value;

use super::*;

/// The smallest text, and how many tries it took.
fn shrunk_from(schema: &Schema, text: &str, fails: impl Fn(&[i64]) -> bool) -> (String, usize) {
    assert!(fails(&numbers(text)));
    let mut tries = 0;
    let smallest = shrink(schema, schema.read_text(text).unwrap(), &mut |input| {
        tries += 1;
        verdict(fails(&numbers(&schema.text_of(input))))
    });
    (schema.text_of(&smallest), tries)
}

fn shrunk_text(schema: &Schema, fails: impl Fn(&[i64]) -> bool) -> (String, usize) {
    let largest = Generator::new(schema).unwrap().scaled(Scale::FULL, 0).unwrap();
    shrunk_from(schema, &schema.text_of(&largest), fails)
}

fn shrunk_arguments(Method { signature, schema, .. }: Method, fails: fn(&[Value]) -> bool) -> String {
    let largest = Generator::new(&schema).unwrap().scaled(Scale::FULL, 0).unwrap();
    assert!(fails(&schema.arguments_of(&signature, &largest)));
    let smallest = shrink(&schema, largest, &mut |input| verdict(fails(&schema.arguments_of(&signature, input))));
    Value::Array(schema.arguments_of(&signature, &smallest)).to_string()
}

#[test]
fn linked_arguments_shrink_together() {
    assert_eq!(shrunk_arguments(linked(), |_| true), r#"{1, {0}, {0}, {"a"}, 1}"#);
    let large = |input: &[Value]| input[2].elements().iter().any(|number| *number >= Value::Int(1234));
    assert_eq!(shrunk_arguments(linked(), large), r#"{1, {0}, {1234}, {"a"}, 1}"#);
}

#[test]
fn a_huge_array_that_must_keep_its_count_is_simplified_in_bulk() {
    let huge = constrained("int f(int[] a)", &[("a", "count", "30000"), ("a", "range", "5..999")]);
    assert_eq!(shrunk_arguments(huge, |_| true), format!("{{{{{}}}}}", vec!["5"; 30000].join(", ")));
}

#[test]
fn equal_values_shrink_together() {
    let pair = constrained("int f(int lo, int hi)", &[("lo", "range", "1..10^9"), ("hi", "range", "lo..10^9")]);
    assert_eq!(shrunk_arguments(pair, |input| input[0] == input[1] && input[0] > Value::Int(1000)), "{1001, 1001}");
}

#[test]
fn a_square_stays_square() {
    let keys = [("n", "range", "1..9"), ("g", "count", "n"), ("g", "length", "n"), ("g", "chars", "ab")];
    let square = constrained("int f(int n, String[] g)", &keys);
    assert_eq!(shrunk_arguments(square, |input| input[1].elements().len() >= 2), r#"{2, {"aa", "aa"}}"#);
}

#[test]
fn a_permutation_and_a_tree_stay_what_they_are() {
    let permutation = layout("n=1..500; p[n]=1..n", &["permutation(p)"]);
    let falls_twice = |input: &[i64]| input[1..].windows(3).any(|three| three[0] > three[1] && three[1] > three[2]);
    assert_eq!(shrunk_text(&permutation, falls_twice).0, "3\n3 2 1\n");
    let tree = layout("n=1..500; repeat n-1 { u=1..n v=1..n }", &["tree(n, u, v)"]);
    let forks =
        |input: &[i64]| input[1..].iter().any(|end| input[1..].iter().filter(|other| *other == end).count() > 2);
    assert_eq!(shrunk_text(&tree, forks).0, "4\n1 2\n1 3\n1 4\n");
}

#[test]
fn every_kind_of_item_shrinks_to_its_least() {
    let schema = layout(&EVERYTHING.replace("10^5", "50"), &["tree(n, u, v)", "sum(n) <= 100"]);
    let (smallest, _) = shrunk_text(&schema, |_| true);
    let query = smallest.strip_prefix("1\n2 1\n0 0\naa\n1 2\n");
    assert!(matches!(query, Some("1 1 0\n" | "2 1 1\n")), "{smallest}");
}

#[test]
fn two_culprits_among_many_are_found_in_few_tries() {
    let schema = layout("n=1..2e5; a[n]=-1e9..1e9", &[]);
    let values: Vec<String> = (0..20_000).map(|index| (index * 7919 + 11).to_string()).collect();
    let culprits = [3_331 * 7919 + 11, 17_002 * 7919 + 11];
    let fails = |input: &[i64]| culprits.iter().all(|culprit| input[1..].contains(culprit));
    let (text, tries) = shrunk_from(&schema, &format!("20000 {}", values.join(" ")), fails);
    assert_eq!(numbers(&text), [2, culprits[0], culprits[1]]);
    assert!(tries <= 150, "{tries}");
}

#[test]
fn a_failure_that_needs_many_large_elements_keeps_no_more() {
    let schema = layout("n=1..2e4; a[n]=1..5e5", &[]);
    let (text, _) = shrunk_text(&schema, |input| input[1..].iter().sum::<i64>() > i32::MAX.into());
    assert_eq!(numbers(&text)[0], 4295);
}

fn shrunk_words(text: &str, start: &str, fails: fn(&[&str]) -> bool) -> String {
    let schema = layout(text, &[]);
    let test = &mut |input: &Input| verdict(fails(&Vec::from_iter(schema.text_of(input).split_whitespace())));
    schema.text_of(&shrink(&schema, schema.read_text(start).unwrap(), test))
}

#[test]
fn equal_words_shrink_together() {
    let repeats = |words: &[&str]| (2..words.len()).any(|at| words[1..at].contains(&words[at]));
    let list = "n=1..9; w[n]=chars(a-z, 1..50)";
    assert_eq!(shrunk_words(list, "3 aaaaaa xyz aaaaaa", repeats), "2\na a\n");
    let long_repeat = |words: &[&str]| words[0] == words[1] && words[0].len() > 20 && words[0].contains('q');
    let word = "thequickbrownfoxjumpsoverthelazydog";
    let shrunk = shrunk_words("s=chars(a-z, 1..50) t=chars(a-z, 1..50)", &format!("{word} {word}"), long_repeat);
    assert_eq!(shrunk.replace('a', ""), "q q\n");
    assert_eq!(shrunk.len(), 44);
}

#[test]
fn equal_arrays_and_rows_shrink_together() {
    let are_equal = |input: &[i64]| {
        let (first, second) = input.split_at(input.len() / 2);
        first == second && first[1..].iter().any(|&number| number > 70)
    };
    for text in ["n=1..9; a[n]=1..99; m=1..9; b[m]=1..99", "repeat 2 { n=1..9; a[n]=1..99 }"] {
        let (shrunk, _) = shrunk_from(&layout(text, &[]), "5 8 3 95 14 6 5 8 3 95 14 6", are_equal);
        assert_eq!(numbers(&shrunk), [1, 71, 1, 71]);
    }
}

#[test]
fn an_input_that_fails_by_its_size_alone_ends_at_that_size_in_few_tries() {
    let lines = |line: &dyn Fn(usize) -> String, count: usize| String::from_iter((1..=count).map(|at| line(at) + "\n"));
    let ones = vec!["1"; 10_001].join(" ");
    let ramp = Vec::from_iter((1..=10_001).map(|number| number.to_string())).join(" ");
    let edges = "n=2..2e4; repeat n-1 { u=1..n v=1..n }";
    let queries = "q=1..2e4 n=1..2e4; a[n]=1..9; repeat q { either { 1 at=1..n x=0..9 } or { 2 l=1..n r=l..n } }";
    let table: [(&str, &[&str], String); 8] = [
        ("n=1..2e4; a[n]=1..1e9", &[], format!("{ones}\n")),
        ("n=1..2e4; p[n]=1..n", &["permutation(p)"], format!("{ramp}\n")),
        ("n=1..2e4; a[n]=1..1e9", &["distinct(a)"], format!("{ramp}\n")),
        (edges, &["tree(n, u, v)"], lines(&|at| format!("1 {}", at + 1), 10_000)),
        ("n=1..2e4; s=chars(a-z, n)", &[], "a".repeat(10_001) + "\n"),
        ("n=1..2e4; repeat n { s=chars(a-z, 1..9) }", &[], "a\n".repeat(10_001)),
        ("t=1..2e4; repeat t { n=1..5; a[n]=1..9 }", &[], "1\n1\n".repeat(10_001)),
        (queries, &[], format!("1\n1\n{}", "2 1 1\n".repeat(10_001))),
    ];
    for (text, rules, rest) in table {
        let (shrunk, tries) = shrunk_text(&layout(text, rules), |input| input[0] > 10_000);
        assert!(shrunk.strip_prefix("10001").is_some_and(|end| end[1..] == rest), "{text}: {shrunk:.60}");
        assert!(tries <= 60, "{text}: {tries}");
    }
}

#[test]
fn a_grid_that_fails_by_its_area_ends_plain_in_few_tries() {
    let schema = layout("h=1..500 w=1..500; repeat h { row=chars(\"#.\", w) }", &[]);
    let (shrunk, tries) = shrunk_text(&schema, |input| input[0] * input[1] > 100_000);
    assert_eq!(shrunk, format!("201 498\n{}", ("#".repeat(498) + "\n").repeat(201)));
    assert!(tries <= 60, "{tries}");
}

#[test]
fn a_tree_that_must_be_deep_ends_as_a_path_in_order() {
    let schema = layout("n=2..2e4; repeat n-1 { u=1..n v=1..n }", &["tree(n, u, v)"]);
    let is_deep = |input: &[i64]| {
        let mut neighbours = vec![Vec::new(); input[0] as usize + 1];
        for edge in input[1..].chunks(2) {
            neighbours[edge[0] as usize].push(edge[1] as usize);
            neighbours[edge[1] as usize].push(edge[0] as usize);
        }
        let mut level = vec![1];
        for _ in 0..5000 {
            let next = level.iter().flat_map(|&vertex| std::mem::take(&mut neighbours[vertex])).collect();
            level = next;
            level.retain(|&vertex| !neighbours[vertex].is_empty());
        }
        !level.is_empty()
    };
    let path = Generator::new(&schema).unwrap().scaled(Scale::FULL, Shape::Path.seed()).unwrap();
    let (shrunk, tries) = shrunk_from(&schema, &schema.text_of(&path), is_deep);
    assert_eq!(
        numbers(&shrunk),
        Vec::from_iter([5001].into_iter().chain((1..=5000).flat_map(|from| [from, from + 1])))
    );
    assert!(tries <= 100, "{tries}");
}

#[test]
fn a_size_that_must_be_even_or_values_that_must_differ_take_few_tries_too() {
    let schema = layout("n=1..2e4; a[n]=1..1e9", &[]);
    let (even, tries) = shrunk_text(&schema, |input| input[0] > 1000 && input[0] % 2 == 0);
    assert_eq!(numbers(&even), [&[1002][..], &[1; 1002]].concat());
    assert!(tries <= 60, "{tries}");
    let (different, tries) = shrunk_text(&schema, |input| BTreeSet::from_iter(&input[1..]).len() > 10_000);
    assert_eq!(numbers(&different), Vec::from_iter([10_001].into_iter().chain(1..=10_001)));
    assert!(tries <= 70, "{tries}");
}
