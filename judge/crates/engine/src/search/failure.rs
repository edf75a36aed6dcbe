//! An input on which a submission fails, and what shows that.

use serde::Serialize;

use crate::judging::{CaseResult, Diagnosis};
use judge_problem::{Data, Problem, Verdict};
use judge_store as store;

/// In bytes. A larger input takes longer to work through than a program takes to start.
const LARGEST_SMALL: u64 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Witness {
    Reference,
    /// Or the interactor.
    Checker,
    Crash,
    Limit,
    Sanitizer,
    /// The submission, which answers in another way when nothing that matters has changed.
    Itself,
}

/// A sure one, or one that is UNSURE.
#[derive(Clone)]
pub struct Failure {
    pub input: Data,
    /// `None` if no reference gave an answer.
    pub expected: Option<Data>,
    pub result: CaseResult,
    pub witness: Witness,
    /// Why the validator has not ruled on its input, if it passed a limit.
    pub(super) unvalidated: Option<String>,
    /// Whether its cause has been looked for.
    pub(super) is_explained: bool,
}

impl Failure {
    /// For a `result` that has not passed.
    pub fn of_run(problem: &Problem, input: Data, expected: Option<Data>, result: CaseResult) -> Self {
        let witness = match result.verdict {
            Verdict::RuntimeError if result.is_undefined() => Witness::Sanitizer,
            Verdict::RuntimeError => Witness::Crash,
            verdict if verdict.is_past_limit() => Witness::Limit,
            _ if problem.referees().next().is_some() => Witness::Checker,
            _ => Witness::Reference,
        };
        Self { input, expected, result, witness, unvalidated: None, is_explained: false }
    }

    /// For a run that nothing else has found wrong. With a `doubt`, it is UNSURE.
    pub(super) fn witnessed(self, witness: Witness, diagnosis: Diagnosis, doubt: Option<&str>) -> Self {
        let mut result = self.result;
        result.verdict = if doubt.is_some() { Verdict::Unsure } else { Verdict::WrongAnswer };
        result.message = Some(diagnosis.sentence);
        result.location = diagnosis.location;
        result.doubts = Vec::from_iter(doubt.map(String::from));
        result.mismatch = None;
        Self { result, witness, is_explained: witness == Witness::Itself, ..self }
    }

    pub fn is_about_answer(&self) -> bool {
        matches!(self.witness, Witness::Reference | Witness::Checker)
    }

    /// Whether it shows a fault in the program, though perhaps none that the site would see.
    pub(super) fn is_latent(&self) -> bool {
        !self.result.failed() && !self.is_about_answer()
    }

    /// Whether the search goes on after it, or shrinking it will take a while.
    pub(super) fn is_worth_announcing(&self) -> bool {
        self.is_latent() || (self.result.failed() && is_large(&self.input))
    }

    /// Whether `judge run` would fail on it, once it is a case.
    pub fn can_be_case(&self) -> bool {
        self.result.failed() && self.witness != Witness::Itself
    }

    pub(super) fn size(&self) -> u64 {
        store::size(&self.input)
    }
}

pub(super) fn is_large(input: &Data) -> bool {
    store::size(input) > LARGEST_SMALL
}
