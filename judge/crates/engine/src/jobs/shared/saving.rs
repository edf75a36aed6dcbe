//! Writes a case of the user's own: one that they add, or one that a search has found.

use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::catalog::{Catalog, cases};
use crate::engine::Engine;
use crate::events::{Event, SaveEvent};
use judge_problem::{Case, Data, Problem};
use judge_store::{self as store, Added, CaseFolder, Change, ProblemFile};
use judge_value::excerpt;
use judge_value::literal::parse_whole;

const FOLDER: &str = "custom";

#[derive(Default)]
pub struct Saving {
    /// From [`case_name`]. With none, it takes the next number.
    pub name: Option<String>,
    /// Whether a case with the same input and another answer gives way.
    pub replaces: bool,
    /// Whether problem.yaml gets the layout, the comparison and the programs that it lacks, and that the job was given.
    pub keeps_settings: bool,
}

/// Reads the name that the user wants for a case.
pub fn case_name(given: &str) -> Result<String> {
    let name = given.strip_suffix(".yaml").or(given.strip_suffix(".yml")).unwrap_or(given);
    let name = name.strip_prefix("custom/").unwrap_or(name);
    let is_unfit = |part: &str| part.is_empty() || store::is_ignored(part.as_ref()) || part.contains(char::is_control);
    if name.split('/').any(is_unfit) {
        bail!("--name {} is not a visible file inside the problem's {FOLDER}/ folder", excerpt(given));
    }
    Ok(name.to_owned())
}

/// An interactor can rule by itself, so with no reference its cases have empty answers.
pub fn stand_in_answer(problem: &Problem) -> Option<Data> {
    (problem.io.is_interactive() && problem.reference.is_none()).then(|| Data::Text(String::new()))
}

/// Writes the case under `custom/`.
pub fn save(catalog: &Catalog, problem: &Problem, case: Case, saving: Saving) -> Result<()> {
    let engine = catalog.engine;
    check_fits(catalog, problem, &case)?;
    let mut problem = problem.clone();
    if catalog.is_builtin(&problem) {
        problem.folder = install_builtin(engine)?.join(&problem.name);
    }
    let mut change = Change::begin(&problem.folder)?;
    let unset = engine.options.overrides.unset_limits();
    let is_created = problem.is_new && store::create_problem(&mut change, &problem, &unset)?;
    let may_complete = saving.keeps_settings && !is_created;
    let file = may_complete.then(|| completed_file(&change, &problem)).transpose()?.flatten();
    let saved = put(CaseFolder::open(&mut change, &problem)?, case, saving)?;
    let added_keys = file.map(|(file, keys)| file.write(&mut change).map(|()| keys)).transpose()?;
    change.commit()?;

    if is_created {
        note_created(engine, &problem);
    }
    if let Some(keys) = added_keys {
        engine.events.note(format!(
            "set {} in {}",
            keys.join(", "),
            store::shown(&problem.folder.join("problem.yaml"))
        ));
    }
    engine.events.send(Event::Save(saved));
    Ok(())
}

/// The problem's file with the keys that it lacked, and those keys. `None` if it lacks none, or there can be no file.
fn completed_file(change: &Change, problem: &Problem) -> Result<Option<(ProblemFile, Vec<&'static str>)>> {
    let Some(mut file) = ProblemFile::open(change, problem)? else { return Ok(None) };
    let stored = &file.problem;
    let cases = store::read_cases(stored, store::list_cases_before(change, stored).cases, &mut Vec::new());
    let schema = problem.io.schema().filter(|_| stored.io.schema().is_none());
    // One that is narrower than the stored cases was only meant for this search.
    let schema = schema.filter(|_| cases::violations(problem, &cases).is_empty());
    let given = [
        ("layout", schema.is_some()),
        ("rules", schema.is_some_and(|schema| !schema.written_rules.is_empty())),
        // Without these, the case that is saved could fail a right program.
        ("tolerance", problem.answers.tolerance != stored.answers.tolerance),
        ("compare", problem.answers.compare != stored.answers.compare),
        ("ignore_case", problem.answers.ignores_case != stored.answers.ignores_case),
        ("reference", problem.reference.is_some()),
        ("generator", problem.generator.is_some()),
        ("validator", problem.validator.is_some()),
        ("checker", problem.checker.is_some()),
        ("interactor", problem.io.interactor().is_some() && stored.io.is_interactive()),
    ];
    let keys =
        Vec::from_iter(given.into_iter().filter(|(key, is_given)| *is_given && !file.has(key)).map(|(key, _)| key));
    file.set(problem, &keys)?;
    Ok((!keys.is_empty()).then_some((file, keys)))
}

fn put(mut folder: CaseFolder, mut case: Case, saving: Saving) -> Result<SaveEvent<'static>> {
    if folder.lacks_answer(&case) || (saving.replaces && folder.has_other_answer(&case)) {
        let (file, old_case) = folder.replace(case)?;
        return Ok(SaveEvent::Replaced { file, old_case });
    }
    case.name = saving.name.map_or_else(|| folder.next_name(FOLDER), |name| folder.name_in(FOLDER, &name));
    match folder.add(case)? {
        Added::New(file) => Ok(SaveEvent::Added(file)),
        Added::Duplicate(name) => Ok(SaveEvent::Known(name)),
        Added::Conflict(name, path) => bail!(
            "{name} has the same input and a different answer; nothing was added\n  \
             it is in {}; if it is wrong, correct it with judge add --replace",
            store::shown(&path)
        ),
        Added::NameTaken(name) => bail!("there is already a case called {name}; nothing was added"),
    }
}

fn check_fits(catalog: &Catalog, problem: &Problem, case: &Case) -> Result<()> {
    // An override may have allowed what the problem itself does not.
    let stored = catalog.library.problems.iter().find(|stored| stored.place() == problem.place());
    if let Some(Err(violation)) = stored.and_then(|stored| stored.io.read(&case.input)) {
        bail!("nothing was added, since {}'s problem.yaml does not allow this input: {violation}", problem.name);
    }
    if let Some((signature, value)) = problem.io.signature().zip(case.expected.as_ref().and_then(Data::value))
        && let Err(cause) = parse_whole(&case.input.result_type(signature), &value.to_string())
    {
        bail!("nothing was added, since the answer is not of the type that {signature} returns: {cause}");
    }
    Ok(())
}

fn note_created(engine: &Engine, problem: &Problem) {
    let file = store::shown(&problem.folder.join("problem.yaml"));
    let rules = match &engine.options.overrides.rules[..] {
        [] => String::new(),
        rules => format!(", with {}; remove any rule that is not the statement's", rules.join(" and ")),
    };
    engine.events.note(format!("created {file}{rules}"));
}

/// Gives the built-in problem a place here, so that it can be added to.
pub fn install_builtin(engine: &Engine) -> Result<PathBuf> {
    let cases = engine.places.here.join("cases");
    if store::install_builtin(&cases)? {
        engine.events.note("created cases/ from the built-in Unjumpers, with its solution as the reference");
    }
    Ok(cases)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_inside_the_folder() {
        for (given, name) in [("big", "big"), ("custom/big.yaml", "big"), ("edge/1.yml", "edge/1")] {
            assert_eq!(case_name(given).unwrap(), name);
        }
        for given in ["", "../big", "/big", "a//b", ".hidden", "backup~", "a\nb"] {
            assert!(case_name(given).is_err(), "{given:?}");
        }
    }
}
