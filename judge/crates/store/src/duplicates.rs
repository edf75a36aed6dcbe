//! Tells when two cases are the same.

use std::collections::HashMap;
use std::io::{self, BufReader, Write};

use judge_problem::{Answers, Case, Data, Problem, no_answer, tokens};

const CHUNK: usize = 64 << 10;

/// Pairs of cases with one input, and answers that cannot both be right.
pub fn contradictions<'a>(problem: &Problem, cases: &'a [Case]) -> Vec<(&'a Case, &'a Case)> {
    let mut first_with_input = HashMap::new();
    let mut clashes = Vec::new();
    for case in cases.iter().filter(|case| case.expected.is_some()) {
        let first = *first_with_input.entry(fingerprint(&case.input)).or_insert(case);
        let are_judged_alike = problem.settings_of(&first.name).judges_as(problem.settings_of(&case.name));
        if first.name != case.name && are_judged_alike && !can_both_be_right(problem, first, case) {
            clashes.push((first, case));
        }
    }
    clashes
}

/// Equal for equal inputs, wherever they are kept.
pub fn fingerprint(input: &Data) -> blake3::Hash {
    Fingerprints::of(input).whole.finalize()
}

/// But for the space at their ends.
pub(super) fn are_identical(a: &Data, b: &Data) -> bool {
    Fingerprints::of(a).trimmed == Fingerprints::of(b).trimmed
}

#[derive(Default)]
struct Fingerprints {
    whole: blake3::Hasher,
    /// Without the space at its end, in which the tools that take a sample from a page differ.
    trimmed: Option<blake3::Hash>,
}

impl Fingerprints {
    fn of(input: &Data) -> Self {
        let mut prints = Self::default();
        match input {
            Data::Values(packed) => prints.trimmed = Some(prints.whole.update(packed.bytes()).finalize()),
            Data::Text(text) => prints.add(text.as_bytes()),
            Data::File(_) => {
                _ = super::open(input).map(|file| io::copy(&mut BufReader::with_capacity(CHUNK, file), &mut prints))
            }
        }
        prints
    }

    fn add(&mut self, text: &[u8]) {
        let (words, space) = text.split_at(text.trim_ascii_end().len());
        if !words.is_empty() {
            self.trimmed = Some(self.whole.update(words).finalize());
        }
        self.whole.update(space);
    }
}

impl Write for Fingerprints {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.add(text);
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Cases that can be looked up by their input.
#[derive(Default)]
pub struct KnownCases {
    cases: Vec<Case>,
    by_input: HashMap<blake3::Hash, usize>,
    by_trimmed_input: HashMap<Option<blake3::Hash>, Vec<usize>>,
}

impl KnownCases {
    pub fn of(cases: Vec<Case>) -> Self {
        let mut known = Self::default();
        cases.into_iter().for_each(|case| known.insert(case));
        known
    }

    pub fn is_empty(&self) -> bool {
        self.cases.is_empty()
    }

    pub(super) fn insert(&mut self, case: Case) {
        let Fingerprints { whole, trimmed } = Fingerprints::of(&case.input);
        let first = self.by_input.entry(whole.finalize()).or_insert(self.cases.len());
        if self.cases.get(*first).is_some_and(|stored| is_completed_by(stored, &case)) {
            *first = self.cases.len();
        }
        self.by_trimmed_input.entry(trimmed).or_default().push(self.cases.len());
        self.cases.push(case);
    }

    /// The first that has exactly this input, and an answer if any has.
    pub fn with_input(&self, input: &Data) -> Option<&Case> {
        self.by_input.get(&fingerprint(input)).map(|&at| &self.cases[at])
    }

    /// Whether one has the input of `case`, but for the space at its end, and no answer that contradicts it.
    pub fn has(&self, problem: &Problem, case: &Case) -> bool {
        let alike = self.by_trimmed_input.get(&Fingerprints::of(&case.input).trimmed).into_iter().flatten();
        let mut alike = alike.map(|&at| &self.cases[at]);
        alike.any(|stored| !is_completed_by(stored, case) && can_both_be_right(problem, stored, case))
    }
}

pub(super) fn is_completed_by(stored: &Case, new: &Case) -> bool {
    stored.expected.is_none() && new.expected.is_some()
}

pub(super) fn answers_of<'a>(a: &'a Case, b: &'a Case) -> Option<(&'a Data, &'a Data)> {
    a.expected.as_ref().zip(b.expected.as_ref())
}

/// Of the answers of two cases with one input: whether a program that gave one could escape WA on the other.
pub(super) fn can_both_be_right(problem: &Problem, a: &Case, b: &Case) -> bool {
    let Some((first, second)) = answers_of(a, b) else { return true };
    let loosest = problem.answers.doubts().pop().map_or(problem.answers, |doubt| doubt.answers);
    problem.checker.is_some()
        || problem.io.is_interactive()
        || are_alike(problem, loosest, first, second)
        || (problem.answers.are_several && !disagree_on_existence(problem, &a.input, first, second))
}

fn disagree_on_existence(problem: &Problem, input: &Data, a: &Data, b: &Data) -> bool {
    let Some(word) = &problem.no_answer else { return false };
    if let (Some(signature), Some(first), Some(second)) = (problem.io.signature(), a.value(), b.value()) {
        return no_answer::values_disagree(word, &input.result_type(signature), &first, &second);
    }
    let (Ok(first), Ok(second)) = (super::open(a), super::open(b)) else { return true };
    no_answer::texts_disagree(word, BufReader::new(first), BufReader::new(second)).unwrap_or(true)
}

fn are_alike(problem: &Problem, answers: Answers, a: &Data, b: &Data) -> bool {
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
