//! Proposes smaller valid inputs, the boldest first.
//!
//! Every edit removes something or moves a value toward the simplest one, so shrinking ends.

use super::span::Measure;
use super::{Constraints, Rule};
use crate::problem::{Signature, Value};

type Input = Vec<Value>;
type Candidates<'a, T> = Box<dyn Iterator<Item = T> + Send + 'a>;

const COPIED_VALUES: usize = 20_000_000;

pub fn smaller_inputs<'a>(
    signature: &'a Signature,
    constraints: &'a Constraints,
    input: &'a [Value],
) -> impl Iterator<Item = Input> + Send + 'a {
    // Every candidate is a copy, and most may be invalid, so a huge input gets only the boldest.
    let size: usize = input.iter().flat_map(Value::elements).map(Value::length).sum();
    let most = (COPIED_VALUES / size.max(1)).max(30);
    let parameters = 0..input.len();
    let removals = parameters.clone().flat_map(move |index| removals(constraints, input, index).take(most));
    let simplifications =
        parameters.flat_map(move |index| simplifications(&constraints.rules[index], input, index).take(most));
    let candidates = removals
        .chain(together(constraints, input).take(most))
        .chain(simplifications)
        .map(move |candidate| trimmed(constraints, candidate));
    candidates.filter(move |candidate| candidate != input && constraints.check(signature, candidate).is_ok())
}

/// Runs to cut from a sequence: all of it, halves, quarters and so on, then short runs at every place.
fn cuts(length: usize) -> impl Iterator<Item = std::ops::Range<usize>> + Send {
    let halving = std::iter::successors(Some(length), |size| Some(size / 2)).take_while(|&size| size > 3);
    let long = halving.flat_map(move |size| (0..=length - size).step_by(size).map(move |start| start..start + size));
    let short =
        (1..=length.min(3)).rev().flat_map(move |size| (0..=length - size).map(move |start| start..start + size));
    long.chain(short)
}

fn without(text: &str, cut: &std::ops::Range<usize>) -> String {
    text.chars().enumerate().filter(|(at, _)| !cut.contains(at)).map(|(_, character)| character).collect()
}

/// Removes elements or columns, and the same ones from whatever must keep the same size.
fn removals<'a>(constraints: &'a Constraints, input: &'a [Value], index: usize) -> Candidates<'a, Input> {
    let value = &input[index];
    let count = if matches!(value, Value::Array(_)) { value.elements().len() } else { 0 };
    let width = match value.elements().first() {
        Some(first @ Value::String(_)) => first.length(),
        _ => 0,
    };
    let dimensions = [(Measure::Count, count), (Measure::Length, width)];
    Box::new(dimensions.into_iter().flat_map(move |(measure, size)| {
        let group = tied(constraints, (index, measure));
        cuts(size).flat_map(move |cut| {
            let groups = [&[(index, measure)][..], &group];
            groups[..group.len().min(2)].iter().map(|group| remove(input, group, &cut)).collect::<Vec<_>>()
        })
    }))
}

/// Makes long runs of elements as simple as they can be, then each element a little simpler.
fn simplifications<'a>(rule: &'a Rule, input: &'a [Value], index: usize) -> impl Iterator<Item = Input> + Send + 'a {
    let elements = input[index].elements();
    let runs = cuts(elements.len()).filter(|run| run.len() > 3).filter_map(move |run| {
        let simplest = run.filter_map(|at| {
            Some((at, simpler(&elements[at], rule, input).find(|value| rule.fault(value, input).is_none())?))
        });
        Some(simplest.collect::<Vec<_>>()).filter(|changes| !changes.is_empty())
    });
    let singles = elements
        .iter()
        .enumerate()
        .flat_map(move |(at, element)| simpler(element, rule, input).map(move |value| vec![(at, value)]));
    runs.chain(singles).map(move |changes| {
        let mut smaller = input.to_vec();
        changes.into_iter().for_each(|(at, value)| smaller[index].elements_mut()[at] = value);
        smaller
    })
}

/// Simplifies every copy of a repeated value at once, for failures that need them equal.
fn together<'a>(constraints: &'a Constraints, input: &'a [Value]) -> impl Iterator<Item = Input> + Send + 'a {
    const FIRST_ELEMENTS: usize = 50;
    let ruled = input.iter().zip(&constraints.rules);
    let all: Vec<_> = ruled
        .flat_map(|(value, rule)| value.elements().iter().take(FIRST_ELEMENTS).map(move |element| (element, rule)))
        .collect();
    let is_first_of_several = |&at: &usize| {
        let is_copy = |other: &(&Value, &Rule)| other.0 == all[at].0;
        !all[..at].iter().any(is_copy) && all[at + 1..].iter().any(is_copy)
    };
    let repeated: Vec<_> = (0..all.len()).filter(is_first_of_several).map(|at| all[at]).collect();
    repeated.into_iter().flat_map(move |(old, rule)| {
        simpler(old, rule, input).map(move |new| {
            let mut smaller = input.to_vec();
            smaller
                .iter_mut()
                .flat_map(Value::elements_mut)
                .filter(|element| *element == old)
                .for_each(|element| *element = new.clone());
            smaller
        })
    })
}

/// The sizes and numbers that bounds link with `first`, itself included.
fn tied(constraints: &Constraints, first: (usize, Measure)) -> Vec<(usize, Measure)> {
    let mut links = Vec::new();
    for (index, rule) in constraints.rules.iter().enumerate() {
        links.extend(rule.count.references().map(|other| [(index, Measure::Count), other]));
        links.extend(rule.length.references().map(|other| [(index, Measure::Length), other]));
    }
    let mut group = vec![first];
    while let Some(link) = links.iter().find(|[a, b]| group.contains(a) != group.contains(b)) {
        group.push(if group.contains(&link[0]) { link[1] } else { link[0] });
    }
    group
}

fn remove(input: &[Value], group: &[(usize, Measure)], cut: &std::ops::Range<usize>) -> Input {
    let mut smaller = input.to_vec();
    for &(index, measure) in group {
        match (measure, &mut smaller[index]) {
            (Measure::Count, Value::Array(elements)) => {
                elements.drain(cut.start.min(elements.len())..cut.end.min(elements.len()));
            }
            (Measure::Value, Value::Int(number)) if *number >= cut.len() as i64 => *number -= cut.len() as i64,
            (Measure::Length, value) => {
                for element in value.elements_mut() {
                    if let Value::String(text) = element {
                        *text = without(text, cut);
                    }
                }
            }
            _ => {}
        }
    }
    smaller
}

/// Pulls down whatever an edit left above a bound that names another argument.
fn trimmed(constraints: &Constraints, mut input: Input) -> Input {
    for (index, rule) in constraints.rules.iter().enumerate() {
        let [count, range, length] = rule.spans().map(|span| span.wholes(&|other| input.get(other)).1.max(0));
        if let Value::Array(elements) = &mut input[index] {
            elements.truncate(count as usize);
        }
        for element in input[index].elements_mut() {
            match element {
                Value::Int(number) => *number = range.min(*number),
                Value::String(text) if text.len() as i64 > length => {
                    *text = text.chars().take(length as usize).collect()
                }
                _ => {}
            }
        }
    }
    input
}

fn simpler<'a>(value: &'a Value, rule: &'a Rule, input: &[Value]) -> Candidates<'a, Value> {
    let alphabet = rule.chars.as_ref().map_or(&[][..], |alphabet| alphabet.characters());
    match *value {
        Value::Int(number) => {
            let (low, high) = rule.range.wholes(&|other| input.get(other));
            let distance = i128::from(number) - i128::from(0.max(low).min(high));
            let steps = std::iter::successors(Some(distance), |step| Some(step / 2)).take_while(|&step| step != 0);
            Box::new(steps.map(move |step| Value::Int((i128::from(number) - step) as i64)))
        }
        Value::Double(number) => {
            let (low, high) = rule.range.reals(&|other| input.get(other));
            let rounded =
                [0f64.max(low).min(high), (number / 2.0).trunc(), number.trunc(), (number * 100.0).trunc() / 100.0];
            Box::new(rounded.into_iter().filter(move |real| real.abs() < number.abs()).map(Value::Double))
        }
        Value::Bool(true) => Box::new([Value::Bool(false)].into_iter()),
        Value::Char(character) => {
            Box::new(alphabet.iter().take(2).filter(move |&&first| first < character).map(|&first| Value::Char(first)))
        }
        Value::String(ref text) => Box::new(simpler_strings(text, alphabet).map(Value::String)),
        _ => Box::new(std::iter::empty()),
    }
}

fn simpler_strings<'a>(text: &'a str, alphabet: &'a [char]) -> impl Iterator<Item = String> + Send + 'a {
    let length = text.chars().count();
    // Cutting alone gets stuck where only a different short string also fails.
    let mut tiny = vec![String::new()];
    let mut extended = 0;
    while extended < tiny.len() && tiny.len() + alphabet.len() <= 16 {
        let stem = tiny[extended].clone();
        tiny.extend(alphabet.iter().map(|character| format!("{stem}{character}")));
        extended += 1;
    }
    tiny.retain(|short| short.chars().count() < length);
    let shorter = cuts(length).map(move |cut| without(text, &cut));
    let plainer = alphabet.first().into_iter().flat_map(move |&first| {
        let filled = move |cut: std::ops::Range<usize>| {
            text.chars().enumerate().map(|(at, character)| if cut.contains(&at) { first } else { character }).collect()
        };
        cuts(length).map(filled).filter(move |plain: &String| plain != text)
    });
    tiny.into_iter().chain(shorter).chain(plainer)
}

#[cfg(test)]
mod tests {
    use super::super::tests::{constrained, linked};
    use super::super::{Generator, Scale, Shape};
    use super::*;

    fn shrunk((signature, constraints): (Signature, Constraints), fails: fn(&[Value]) -> bool) -> String {
        let mut input = Generator::new(&signature, &constraints).unwrap().scaled(Scale::FULL, Shape::Random).unwrap();
        assert!(fails(&input));
        loop {
            let Some(smaller) = smaller_inputs(&signature, &constraints, &input).find(|input| fails(input)) else {
                break;
            };
            input = smaller;
        }
        Value::Array(input).to_string()
    }

    #[test]
    fn linked_arguments_shrink_together() {
        assert_eq!(shrunk(linked(), |_| true), r#"{1, {0}, {0}, {"a"}, 1}"#);
        let large = |input: &[Value]| input[2].elements().iter().any(|number| *number >= Value::Int(1234));
        assert_eq!(shrunk(linked(), large), r#"{1, {0}, {1234}, {"a"}, 1}"#);
    }

    #[test]
    fn a_huge_array_that_must_keep_its_count_is_simplified_in_bulk() {
        let huge = constrained("int f(int[] a)", &[("a", "count", "30000"), ("a", "range", "5..999")]);
        assert_eq!(shrunk(huge, |_| true), format!("{{{{{}}}}}", vec!["5"; 30000].join(", ")));
    }

    #[test]
    fn equal_values_shrink_together() {
        let pair = constrained("int f(int lo, int hi)", &[("lo", "range", "1..10^9"), ("hi", "range", "lo..10^9")]);
        assert_eq!(shrunk(pair, |input| input[0] == input[1] && input[0] > Value::Int(1000)), "{1001, 1001}");
    }

    #[test]
    fn a_square_stays_square() {
        let square = constrained(
            "int f(int n, String[] g)",
            &[("n", "range", "1..9"), ("g", "count", "n"), ("g", "length", "n"), ("g", "chars", "ab")],
        );
        assert_eq!(shrunk(square, |input| input[1].elements().len() >= 2), r#"{2, {"aa", "aa"}}"#);
    }
}
