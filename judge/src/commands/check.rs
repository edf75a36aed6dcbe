//! `judge check`.

use anyhow::Result;

use super::catalog::Catalog;
use super::{Exit, Flags};
use crate::problem::{Problem, counted};
use crate::report::{Terminal, listing};
use crate::store::{self, FileError};

pub fn execute(flags: &Flags, terminal: &Terminal) -> Result<Exit> {
    let catalog = Catalog::open(flags, terminal)?;
    let (problems, mut faults): (Vec<Problem>, Vec<String>) = match flags.problem {
        Some(_) => (vec![catalog.problem_for(None)?], Vec::new()),
        None => (
            catalog.beside(None).map_or_else(|| catalog.library.problems.clone(), |local| vec![local]),
            catalog.library.broken.iter().map(FileError::to_string).collect(),
        ),
    };
    if problems.is_empty() && faults.is_empty() {
        return Err(catalog.no_problems());
    }
    for problem in &problems {
        let (cases, errors) = store::load_cases(problem);
        terminal.say(listing::problem(problem, cases.len()));
        let folder = store::shown(&problem.folder);
        if cases.is_empty() && errors.is_empty() {
            faults.push(format!("{folder}: has no cases"));
        }
        faults.extend(errors.iter().map(FileError::to_string));
        let clashes = store::contradictions(problem, &cases).into_iter();
        faults
            .extend(clashes.map(|(a, b)| {
                format!("{folder}: {} and {} have the same input and different answers", a.name, b.name)
            }));
        if let Some(checker) = problem.checker.as_ref().filter(|checker| !checker.source.exists()) {
            faults.push(format!("{folder}: its checker {} does not exist", store::shown(&checker.source)));
        }
        // Running the cases does not need it, so a copy of cases/ is still valid.
        if let Some(reference) = problem.reference.as_ref().filter(|reference| !reference.exists()) {
            terminal.warn(&format!("{folder}: its reference {} does not exist", store::shown(reference)));
        }
    }
    if faults.is_empty() {
        return Ok(Exit::Success);
    }
    terminal.error(&format!("{}:\n  {}", counted(faults.len(), "fault"), faults.join("\n  ")));
    Ok(Exit::JudgeFailed)
}
