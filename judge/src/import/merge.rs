//! Adds what a source says to the cases folder, overwriting nothing.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::{Draft, Example, constraints};
use crate::problem::{Case, Io, Origin, Problem, Signature, counted};
use crate::process::Cancel;
use crate::store::{self, Added, CaseFolder, Library};

/// For cases whose number in the archive is known, and for the others.
const NUMBERED: &str = "archived";
const UNNUMBERED: &str = "examples";

#[derive(Default)]
pub struct Merged {
    pub folder: PathBuf,
    /// For a new problem: how many constraint sentences were understood, out of how many.
    pub created: Option<(usize, usize)>,
    pub added: usize,
    pub present: usize,
    pub conflicts: Vec<String>,
    pub warnings: Vec<String>,
}

/// `name` overrides the name of the problem's folder.
pub fn merge(mut draft: Draft, library: &mut Library, name: Option<&str>) -> Result<Merged> {
    ensure!(!draft.examples.is_empty(), "it has no cases");
    let mut merged = Merged { warnings: std::mem::take(&mut draft.warnings), ..Merged::default() };
    let mut examples = std::mem::take(&mut draft.examples);
    number_where_certain(&mut examples);
    let wanted = name.unwrap_or(&draft.name);
    if let Some(problem) = existing(&draft, &examples, library, name) {
        merged.folder = problem.folder.clone();
        add_all(&mut CaseFolder::open(problem)?, problem, examples, &mut merged)?;
        return Ok(merged);
    }
    ensure!(
        library.problems.iter().all(|problem| problem.folder != library.root),
        "{} is another problem's folder",
        store::shown(&library.root)
    );
    ensure!(
        !wanted.contains('/') && !store::is_ignored(wanted.as_ref()),
        "{wanted} cannot be the name of a problem's folder"
    );
    // A few classes were used for two different problems.
    let is_free = |name: &String| library.problems.iter().all(|problem| !problem.name.eq_ignore_ascii_case(name));
    let name = [wanted.to_owned()]
        .into_iter()
        .chain((2..).map(|number| format!("{wanted}-{number}")))
        .find(is_free)
        .unwrap_or_default();
    let mut problem = Problem {
        folder: library.root.join(&name),
        name,
        limits: draft.limits,
        origin: draft.origin,
        ..Problem::default()
    };
    if let Some(signature) = draft.signature {
        let inputs: Vec<_> = examples.iter().filter_map(|example| example.case.input.values()).collect();
        let (method, unchecked) = constraints::understand(&signature, &draft.sentences, &inputs);
        problem.io = Io::Call(method);
        problem.unchecked = unchecked;
    }
    store::create_problem(&problem, |folder| add_all(folder, &problem, examples, &mut merged))?;
    merged.created = Some((draft.sentences.len() - problem.unchecked.len(), draft.sentences.len()));
    merged.folder = problem.folder.clone();
    library.problems.push(problem);
    Ok(merged)
}

/// The problem that the draft is another copy of. `name` is the one that the user gave.
fn existing<'a>(draft: &Draft, examples: &[Example], library: &'a Library, name: Option<&str>) -> Option<&'a Problem> {
    let shape = |signature: &Signature| {
        (signature.class.clone(), signature.method.clone(), signature.returns.clone(), signature.parameter_types())
    };
    let could_be = |problem: &&Problem| {
        problem.io.signature().map(shape) == draft.signature.as_ref().map(shape)
            && (name.is_some() || !problem.origin.contradicts(&draft.origin))
    };
    let wanted = name.unwrap_or(&draft.name);
    let has_origin = draft.origin != Origin::default();
    let by_origin = library.problems.iter().filter(|problem| {
        name.is_none() && has_origin && problem.origin == draft.origin && is_numbered_copy(&problem.name, wanted)
    });
    let by_folder = library.problems.iter().filter(|problem| problem.name.eq_ignore_ascii_case(wanted));
    // A problem stored with no origin may be any that has its name, so its cases must tell.
    let by_folder = by_folder.filter(|problem| {
        name.is_some() || !has_origin || problem.origin != Origin::default() || shares_a_case(problem, examples)
    });
    let by_class = library
        .problems
        .iter()
        .filter(|problem| draft.signature.is_some() && name.is_none_or(|name| problem.is_called(name)));
    by_origin.chain(by_folder).chain(by_class).find(could_be)
}

/// Whether `name` is `stem`, or `stem-2` and so on.
fn is_numbered_copy(name: &str, stem: &str) -> bool {
    name.strip_prefix(stem).is_some_and(|rest| {
        rest.is_empty() || rest.strip_prefix('-').is_some_and(|number| number.parse::<u32>().is_ok())
    })
}

/// Also if it has no cases yet.
fn shares_a_case(problem: &Problem, examples: &[Example]) -> bool {
    let (cases, _) = store::load_cases(problem);
    cases.is_empty()
        || cases.iter().any(|case| examples.iter().any(|example| store::is_same_case(problem, case, &example.case)))
}

/// Numbers a run of unnumbered examples only if it exactly fills the gap before a numbered one.
fn number_where_certain(examples: &mut [Example]) {
    let mut next = 0;
    for run in examples.split_inclusive_mut(|example| example.number.is_some()) {
        let Some(last) = run.last().and_then(|example| example.number).map(u64::from) else { return };
        if next + run.len() as u64 == last + 1 {
            (next..).zip(run).for_each(|(number, example)| example.number = Some(number as u32));
        }
        next = last + 1;
    }
}

fn add_all(folder: &mut CaseFolder, problem: &Problem, examples: Vec<Example>, merged: &mut Merged) -> Result<()> {
    let mut unnumbered = 0;
    for (place, Example { number, case }) in (1..).zip(examples) {
        Cancel::default().check()?;
        let which = number.map_or(format!("the example in place {place}"), |number| format!("case {number}"));
        if let (Io::Call(method), Some(arguments)) = (&problem.io, case.input.values())
            && let Err(violation) = method.check(&arguments)
            && !violation.is_of_rule
        {
            merged.conflicts.push(format!("{which} breaks the problem's constraints: {}", violation.message));
            continue;
        }
        let name = number.map_or_else(|| folder.next_name(UNNUMBERED), |number| format!("{NUMBERED}/{number:02}"));
        let mut added = folder.add(Case { name, ..case.clone() })?;
        if let Added::NameTaken(taken) = &added {
            let name = folder.next_name(UNNUMBERED);
            merged.warnings.push(format!("{taken} holds another input, so {which} is {name}"));
            added = folder.add(Case { name, ..case })?;
        }
        match added {
            Added::New(_) => {
                merged.added += 1;
                unnumbered += usize::from(number.is_none());
            }
            Added::Duplicate(_) => merged.present += 1,
            Added::Conflict(name) => {
                merged.conflicts.push(format!("{which} has the input of {name}, and a different answer"))
            }
            Added::NameTaken(name) => bail!("{name} is in the way"),
        }
    }
    if unnumbered > 0 {
        merged
            .warnings
            .push(format!("{} had no certain number, and went under {UNNUMBERED}/", counted(unnumbered, "case")));
    }
    Ok(())
}
