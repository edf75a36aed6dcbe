//! `judge check`.

use anyhow::Result;

use super::catalog::Catalog;
use super::inputs::invalid_cases;
use super::{Exit, Flags};
use crate::problem::schema::Generator;
use crate::problem::{Problem, counted};
use crate::report::{Terminal, listing};
use crate::store::{self, FileError, Listing};

pub fn execute(flags: &Flags, terminal: &Terminal) -> Result<Exit> {
    let catalog = Catalog::open(flags, terminal)?;
    let is_about_one = flags.problem.is_some() || flags.layout.is_some() || !flags.rule.is_empty();
    let (problems, mut faults): (Vec<Problem>, Vec<String>) = match is_about_one {
        true => (vec![catalog.problem_or_layout()?], Vec::new()),
        false => (
            catalog.beside(None).map_or_else(|| catalog.library.problems.clone(), |local| vec![local]),
            catalog.library.broken.iter().map(FileError::to_string).collect(),
        ),
    };
    if problems.is_empty() && faults.is_empty() {
        return Err(catalog.no_problems());
    }
    for problem in &problems {
        // Released problems with constraints alone stay valid, whatever those say.
        let schema = problem.io.schema().filter(|schema| schema.has_layout_or_rules());
        let clash = schema.and_then(Generator::contradiction);
        faults.extend(clash.map(|clash| format!("{}: {clash}", catalog.described_in(problem))));
        if problem.is_new {
            terminal.say("There are no cases to hold against the layout.");
            continue;
        }
        let Listing { cases, mut errors, left_over } = store::list_cases(problem);
        let cases = store::read_cases(problem, cases, &mut errors);
        catalog.name_left_over(&left_over);
        terminal.say(listing::problem(problem, cases.len()));
        let folder = store::shown(&problem.folder);
        // Without an interactor, cases would be of no use.
        let needs_cases = !problem.io.is_interactive() || problem.io.interactor().is_some();
        if cases.is_empty() && errors.is_empty() && needs_cases {
            faults.push(format!("{folder}: has no cases"));
        }
        faults.extend(problem.empty_group().map(|fault| format!("{folder}: {fault}")));
        faults.extend(errors.iter().map(FileError::to_string));
        faults.extend(invalid_cases(problem, &cases).iter().map(|fault| format!("{folder}/{fault}")));
        let clashes = store::contradictions(problem, &cases).into_iter();
        faults
            .extend(clashes.map(|(a, b)| {
                format!("{folder}: {} and {} have the same input and different answers", a.name, b.name)
            }));
        for (role, missing) in problem.referees().filter(|(_, own)| !own.source.exists()) {
            faults.push(format!("{folder}: its {role} {} does not exist", store::shown(&missing.source)));
        }
        // Running the cases does not need these, so a copy of cases/ is still valid.
        let generator = problem.generator.as_ref().map(|generator| &generator.source);
        for (role, path) in [("reference", problem.reference.as_ref()), ("generator", generator)] {
            if let Some(path) = path.filter(|path| !path.exists()) {
                terminal.warn(&format!("{folder}: its {role} {} does not exist", store::shown(path)));
            }
        }
    }
    if faults.is_empty() {
        return Ok(Exit::Success);
    }
    terminal.error(&format!("{}:\n  {}", counted(faults.len(), "fault"), faults.join("\n  ")));
    Ok(Exit::JudgeFailed)
}
