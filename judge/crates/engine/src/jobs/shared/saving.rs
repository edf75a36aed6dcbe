//! Writes a case of the user's own: one that they add, or one that a search has found.

use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::catalog::Catalog;
use crate::engine::Engine;
use crate::events::{Event, SaveEvent};
use judge_problem::{Case, Data, Problem};
use judge_store::{self as store, Added, CaseFolder, Change};
use judge_value::excerpt;
use judge_value::literal::parse_whole;

const FOLDER: &str = "custom";

#[derive(Default)]
pub struct Saving {
    /// From [`case_name`]. With none, it takes the next number.
    pub name: Option<String>,
    /// Whether a case with the same input and another answer gives way.
    pub replaces: bool,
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
    let saved = put(CaseFolder::open(&mut change, &problem)?, case, saving)?;
    change.commit()?;

    if is_created {
        note_created(engine, &problem);
    }
    engine.events.send(Event::Save(saved));
    Ok(())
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
