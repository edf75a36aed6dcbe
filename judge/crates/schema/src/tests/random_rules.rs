//! Rules put together at random are checked as a plain reading of them has it, and what is generated keeps them.

use super::*;

/// An array, a word of digits, and the variables around.
#[derive(Clone)]
struct World {
    a: Vec<i64>,
    s: Vec<i64>,
    variables: Vec<i64>,
    /// The position that a bare `a` is at.
    here: usize,
}

type Meaning<T> = Box<dyn Fn(&World) -> T>;
type Phrase<T> = (String, Meaning<T>);

const VARIABLES: [&str; 2] = ["i", "j"];

/// `None` if it is not there.
fn element(values: &[i64], index: Option<i64>) -> Option<i64> {
    values.get(usize::try_from(index? - 1).ok()?).copied()
}

fn index(rng: &mut Rng, variables: usize) -> Phrase<Option<i64>> {
    let [offset, constant] = [rng.i64(-1..=1), rng.i64(1..=2)];
    let variable = rng.usize(..variables.max(1));
    let name = VARIABLES[variable];
    match rng.u8(..if variables == 0 { 2 } else { 8 }) {
        0 => (constant.to_string(), Box::new(move |_| Some(constant))),
        1 => ("n".into(), Box::new(|it| Some(it.a.len() as i64))),
        2 => (format!("n+1-{name}"), Box::new(move |it| Some(it.a.len() as i64 + 1 - it.variables[variable]))),
        _ => (format!("{name}+({offset})"), Box::new(move |it| Some(it.variables[variable] + offset))),
    }
}

fn number(rng: &mut Rng, variables: usize, is_in_count: bool) -> Phrase<Option<i64>> {
    let (text, index) = index(rng, variables);
    match rng.u8(..8) {
        0 | 1 => (text, index),
        2 => ("max(a)".into(), Box::new(|it| it.a.iter().max().copied())),
        3 if variables < 2 && !is_in_count => {
            let (text, holds) = over_positions(rng, variables);
            (
                format!("count({text})"),
                Box::new(move |it| Some(holds(it).into_iter().filter(|&yes| yes).count() as i64)),
            )
        }
        4 if variables == 0 && !is_in_count => {
            let (text, limit) = number(rng, 0, true);
            let count = move |it: &World| it.a.iter().filter(|&&a| limit(it).is_some_and(|limit| a < limit)).count();
            (format!("count(a < {text})"), Box::new(move |it| Some(count(it) as i64)))
        }
        5 if variables == 0 && !is_in_count => ("a".into(), Box::new(|it| Some(it.a[it.here]))),
        _ => (format!("a[{text}]"), Box::new(move |it| element(&it.a, index(it)))),
    }
}

fn over_positions(rng: &mut Rng, variables: usize) -> Phrase<Vec<bool>> {
    let [first, short] = [rng.i64(1..=2), rng.i64(0..=1)];
    let (text, body) = condition(rng, variables + 1, 1);
    let at =
        move |it: &World, position| body(&World { variables: [&it.variables[..], &[position]].concat(), ..it.clone() });
    let each = move |it: &World| (first..=it.a.len() as i64 - short).map(|position| at(it, position)).collect();
    (format!("{} in {first}..n-{short}: {text}", VARIABLES[variables]), Box::new(each))
}

fn condition(rng: &mut Rng, variables: usize, depth: usize) -> Phrase<bool> {
    match rng.u8(..if depth == 0 { 4 } else { 10 }) {
        0 => {
            let (text, index) = index(rng, variables);
            (format!("s[{text}] == '1'"), Box::new(move |it| element(&it.s, index(it)) == Some(1)))
        }
        4 => {
            let (text, inner) = condition(rng, variables, depth - 1);
            (format!("not ({text})"), Box::new(move |it| !inner(it)))
        }
        5 | 6 => {
            let [(left, a), (right, b)] = [(); 2].map(|()| condition(rng, variables, depth - 1));
            let which = rng.usize(..3);
            let holds = move |it: &World| [a(it) && b(it), a(it) || b(it), !a(it) || b(it)][which];
            (format!("({left}) {} ({right})", ["and", "or", "implies"][which]), Box::new(holds))
        }
        7.. if variables < 2 => {
            let (text, holds) = over_positions(rng, variables);
            match rng.bool() {
                true => (format!("all({text})"), Box::new(move |it| !holds(it).contains(&false))),
                false => (format!("any({text})"), Box::new(move |it| holds(it).contains(&true))),
            }
        }
        _ => {
            let [(left, a), (right, b)] = [(); 2].map(|()| number(rng, variables, false));
            let which = rng.usize(..4);
            let holds = move |it: &World| a(it).zip(b(it)).is_some_and(|(a, b)| [a < b, a >= b, a == b, a != b][which]);
            (format!("{left} {} {right}", ["<", ">=", "==", "!="][which]), Box::new(holds))
        }
    }
}

fn keeps(text: &str, holds: &Meaning<bool>) -> bool {
    let lines = Vec::from_iter(text.lines().skip(1));
    lines.chunks(3).all(|test| {
        let (a, s) = (numbers(test[1]), Vec::from_iter(test[2].bytes().map(|digit| i64::from(digit - b'0'))));
        (0..a.len()).all(|here| holds(&World { a: a.clone(), s: s.clone(), variables: Vec::new(), here }))
    })
}

#[test]
fn rules_mean_what_they_say() {
    const LAYOUT: &str = "t=1..2; repeat t { n=1..5; a[n]=0..4; s=chars(01, n) }";
    let free = layout(LAYOUT, &[]);
    let rng = &mut Rng::with_seed(1);
    let generator = Generator::new(&free).unwrap();
    let texts = Vec::from_iter((0..60).map(|_| free.text_of(&generator.varied(rng, 4, Extent::UNLIMITED))));
    for _ in 0..400 {
        let (rule, holds) = condition(rng, 0, 2);
        let schema = layout(LAYOUT, &[&rule]);
        for text in &texts {
            assert_eq!(schema.read_text(text).is_ok(), keeps(text, &holds), "{rule}: {text}");
        }
        let Some(valid) = texts.iter().find(|text| keeps(text, &holds)) else { continue };
        let generator = Generator::new(&schema).unwrap_or_else(|cause| panic!("{cause}, though this does: {valid}"));
        let check = |input: &Input| assert!(keeps(&schema.text_of(input), &holds), "{rule}: {input:?}");
        (0..5).for_each(|reach| check(&generator.varied(rng, reach, Extent::UNLIMITED)));
        shrink(&schema, schema.read_text(valid).unwrap(), &mut |candidate| {
            check(candidate);
            verdict(rng.bool())
        });
    }
}
