//! Whatever is generated or shrunk, of any layout, passes the checker and reads back as it was printed.

use super::*;

/// Each with its rules. `@` becomes a suffix that keeps the names apart.
const PIECES: &[(&str, &[&str])] = &[
    ("n@=1..9; a@[n@]=-50..99; b@[n@]=-50..99", &["prime(a@)", "b@ % 7 == 3", "distinct(a@)"]),
    ("x@=-5..10^12 y@=x@..x@+9", &["x@ != y@"]),
    ("n@=0..30; a@[n@]=-9..9", &["sorted(a@)"]),
    ("n@=1..30; a@[n@]=1..40", &["distinct(a@)", "sum(a@) <= 500"]),
    ("n@=1..30; a@[n@]=0..40", &["increasing(a@)"]),
    ("n@=1..30 k@=1..n@; p@[n@]=1..n@", &["permutation(p@)"]),
    ("n@=2..30; p@[k@ in 2..n@]=1..k@-1", &[]),
    ("n@=1..20; repeat n@-1 { u@=1..n@ v@=1..n@ }", &["tree(n@, u@, v@)", "u@ < v@"]),
    ("n@=1..9 m@=0..20; repeat m@ { u@=0..n@-1 v@=0..n@-1 }", &["simple(u@, v@)", "connected(n@, u@, v@)"]),
    ("h@=1..9 w@=1..9; repeat h@ { r@=chars(\"#.S\", w@) }", &["occurs(r@, \"S\") == 1", "h@*w@ <= 30"]),
    ("s@=chars(a-c, 1..20); t@=chars(01, length(s@))", &[]),
    ("c@=oneof(L, R, 7) z@=real(-1..1, 3) \"?\"", &[]),
    ("n@=1..9 q@=1..9; repeat q@ { either { 1 i@=1..n@ } or { 2 l@=1..n@ r@=l@..n@ } or { \"pop\" } }", &[]),
    ("n@=1..9; repeat i@ in 1..n@ { a@[i@]=0..i@ }", &[]),
    ("n@=1..20; repeat n@ { x@=0..4 y@=0..4 }", &["distinct(x@, y@)"]),
    ("n@=2..30; a@[n@]=0..9", &["n@ % 2 == 0", "sum(a@) == 12"]),
    ("n@=1..9; w@[n@]=chars(ab, 1..3)", &["distinct(w@)", "sum(length(w@)) <= 15"]),
    ("repeat 1..9 { n@=0..3; a@[n@]=0..9 }; 0", &["sum(n@) <= 12"]),
    ("n@=2..30; a@[n@]=0..9", &["all(i in 2..n@: a@[i] != a@[i-1])", "a@[1] == 1", "count(a@ == 0) <= 1"]),
    ("n@=2..30; p@[k@ in 2..n@]=1..n@", &["tree(n@, k@, p@)"]),
    ("n@=2..9 m@=0..20; repeat m@ { u@=1..n@ v@=1..n@ }", &["acyclic(n@, u@, v@)", "reaches(u@, v@, 1, n@)"]),
    ("s@=chars(\"()x\", 1..30)", &["brackets(s@)"]),
    ("s@=chars(0-9, 1..30)", &["s@[1] != '0'", "matches(s@, '.*[05]')"]),
    (
        "n@=1..20; repeat n@ { either { t@=1 x@=1..5 } or { t@=2 x@=1..5 } }",
        &["t@ == 2 implies earlier(t@ == 1, x@) > earlier(t@ == 2, x@)", "any(t@ == 1)"],
    ),
    ("repeat 0..9 { x@=0..1 y@=-1..1 }; 0 0", &[]),
    ("repeat 1..9 { a@[2]=0..1 }; 0 0", &[]),
    ("repeat 1..9 { either { s@=chars(ab, 1..2) } or { 1 x@=0..1 } }; \"b\"", &[]),
];

fn random_layout(rng: &mut Rng) -> (String, Vec<String>) {
    let mut rules = Vec::new();
    let mut lines = Vec::new();
    for suffix in 0..rng.usize(1..=3) {
        let (text, own_rules) = PIECES[rng.usize(..PIECES.len())];
        let named = |text: &str| text.replace('@', &suffix.to_string());
        rules.extend(own_rules.iter().filter(|_| rng.u8(..4) > 0).map(|rule| named(rule)));
        if rng.u8(..3) > 0 {
            lines.push(named(text));
            continue;
        }
        lines.push(named(&format!("tests@=1..5; repeat tests@ {{ {text} }}")));
        rules.extend((text.starts_with("n@") && rng.bool()).then(|| named("sum(n@) <= 25")));
    }
    (lines.join("\n"), rules)
}

#[test]
fn inputs_are_valid_and_read_back() {
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let (text, rules) = random_layout(rng);
        let schema = layout(&text, &Vec::from_iter(rules.iter().map(String::as_str)));
        let about = format!("seed {seed}: {text} {rules:?}");
        let check = |input: &Input| assert_eq!(schema.read_text(&schema.text_of(input)).as_ref(), Ok(input), "{about}");
        let generator = Generator::new(&schema).expect(&about);
        for reach in 1..8 {
            let input = generator.varied(rng, reach, Extent::UNLIMITED);
            check(&input);
            check(&generator.mutated(rng, &input));
            let (large, followed) = generator.make(&generator.any_recipe(rng)).expect(&about);
            check(&large);
            assert_eq!(generator.make(&followed), Ok((large, followed.clone())), "{about}");
        }
        let largest = generator.scaled(Scale::FULL, seed).expect(&about);
        for theme in rng.choose_multiple(generator.themes(seed), 4) {
            let (input, followed) = generator.make(&theme).expect(&about);
            check(&input);
            generator.describe(&followed, &input);
        }
        check(&largest);
        let mut tries = 0;
        check(&shrink(&schema, largest, &mut |candidate| {
            check(candidate);
            tries += 1;
            match tries {
                100.. => Trial::Stop,
                _ if rng.u8(..3) == 0 => Trial::Fails,
                _ => Trial::Passes,
            }
        }));
    }
}
