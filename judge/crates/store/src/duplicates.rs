//! Tells when two cases are the same.

use std::collections::HashMap;

use judge_problem::{Case, Data, Problem, tokens};

/// Pairs of cases with one input and different answers.
pub fn contradictions<'a>(problem: &Problem, cases: &'a [Case]) -> Vec<(&'a Case, &'a Case)> {
    let mut first_with_input = HashMap::new();
    let mut clashes = Vec::new();
    for case in cases {
        let first = *first_with_input.entry(fingerprint(&case.input)).or_insert(case);
        let are_judged_alike = problem.settings_of(&first.name).judges_as(problem.settings_of(&case.name));
        if first.name != case.name && are_judged_alike && !same_answer(problem, &first.expected, &case.expected) {
            clashes.push((first, case));
        }
    }
    clashes
}

/// Equal for equal inputs, wherever they are kept.
pub fn fingerprint(input: &Data) -> blake3::Hash {
    match input {
        Data::Values(packed) => blake3::hash(packed.bytes()),
        Data::Text(text) => blake3::hash(text.as_bytes()),
        Data::File(_) => {
            let mut hasher = blake3::Hasher::new();
            if let Ok(file) = super::open(input) {
                let _ = hasher.update_reader(file);
            }
            hasher.finalize()
        }
    }
}

/// Tools that take a sample from a page differ in the space that they leave at its end.
pub fn is_same_case(problem: &Problem, a: &Case, b: &Case) -> bool {
    const MOST_SPACE: u64 = 8;
    let trimmed = |input: &Data| match super::loaded(input).ok()?.as_ref() {
        Data::Text(text) => Some(fingerprint(&Data::Text(text.trim_end().into()))),
        other => Some(fingerprint(other)),
    };
    let is_same_input = super::size(&a.input).abs_diff(super::size(&b.input)) <= MOST_SPACE
        && trimmed(&a.input).is_some_and(|own| Some(own) == trimmed(&b.input));
    is_same_input && same_answer(problem, &a.expected, &b.expected)
}

/// With a checker, different answers can both be right.
pub(super) fn same_answer(problem: &Problem, a: &Data, b: &Data) -> bool {
    if problem.checker.is_some() || problem.io.is_interactive() {
        return true;
    }
    let answers = problem.answers;
    if let (Some(a), Some(b)) = (a.normalised(answers), b.normalised(answers)) {
        return a.accepts(&b, problem.double_tolerance());
    }
    if answers.compare.ignores_order() {
        let [a, b] = [a, b].map(|text| super::start_of(text, u64::MAX));
        return answers.difference_in_any_order(a.as_bytes(), b.as_bytes()).is_none();
    }
    let (Ok(a), Ok(b)) = (super::open(a), super::open(b)) else { return false };
    matches!(tokens::first_difference(&mut &a, &mut &b, answers), Ok(None))
}
