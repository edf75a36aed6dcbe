//! Finds the stored problem that a draft is another copy of.

use super::{Draft, Example, Identity};
use judge_problem::{Case, Origin, Problem, Signature};
use judge_store::{self as store, Library};

/// `name` is the one that the user gave.
pub fn find<'a>(draft: &Draft, examples: &[Example], library: &'a Library, name: Option<&str>) -> Option<&'a Problem> {
    let shape = |signature: &Signature| {
        let callables =
            signature.callables().map(|own| (own.name.to_lowercase(), Vec::from_iter(own.types().cloned())));
        (signature.class.clone(), Vec::from_iter(callables))
    };
    let could_be = |problem: &&Problem| {
        problem.io.signature().map(shape) == draft.signature.as_ref().map(shape)
            && (name.is_some() || !problem.origin.contradicts(&draft.origin))
    };
    let wanted = name.unwrap_or(&draft.name);
    if name.is_none() && draft.identity != Identity::Name {
        let candidates = || library.problems.iter().filter(could_be);
        let by_name =
            candidates().find(|problem| is_numbered_copy(&problem.name, wanted) && shares_an_input(problem, examples));
        return by_name
            .or_else(|| candidates().find(|problem| draft.identity == Identity::Cases && has_all(problem, examples)));
    }
    let has_origin = draft.origin != Origin::default();
    let by_origin = library.problems.iter().filter(|problem| {
        name.is_none() && has_origin && problem.origin == draft.origin && is_numbered_copy(&problem.name, wanted)
    });
    let by_folder = library.problems.iter().filter(|problem| problem.name.eq_ignore_ascii_case(wanted));
    // A problem stored with no origin may be any that has its name, so its cases must tell.
    let by_folder = by_folder.filter(|problem| {
        name.is_some()
            || !has_origin
            || problem.origin != Origin::default()
            || shares_a_case(problem, &store::load_cases(problem).0, examples)
    });
    let by_class = library.problems.iter().filter(|problem| {
        draft.signature.as_ref().is_some_and(|own| !own.is_leetcode() || name.is_some())
            && name.is_none_or(|name| problem.is_called(name))
    });
    by_origin.chain(by_folder).chain(by_class).find(could_be)
}

/// Whether `name` is `stem`, or `stem-2` and so on.
fn is_numbered_copy(name: &str, stem: &str) -> bool {
    name.strip_prefix(stem).is_some_and(|rest| {
        rest.is_empty() || rest.strip_prefix('-').is_some_and(|number| number.parse::<u32>().is_ok())
    })
}

/// Also if it has no cases yet.
fn shares_a_case(problem: &Problem, cases: &[Case], examples: &[Example]) -> bool {
    cases.is_empty()
        || cases.iter().any(|case| examples.iter().any(|example| store::is_same_case(problem, case, &example.case)))
}

/// With another answer, that is a conflict to report.
fn shares_an_input(problem: &Problem, examples: &[Example]) -> bool {
    let (cases, _) = store::load_cases(problem);
    let inputs = Vec::from_iter(examples.iter().map(|example| store::fingerprint(&example.case.input)));
    let is_shared = |case: &Case| inputs.contains(&store::fingerprint(&case.input));
    cases.iter().any(is_shared) || shares_a_case(problem, &cases, examples)
}

fn has_all(problem: &Problem, examples: &[Example]) -> bool {
    let (cases, _) = store::load_cases(problem);
    examples.iter().all(|example| cases.iter().any(|case| store::is_same_case(problem, case, &example.case)))
}
