//! Shows a problem's cases, and takes cases out.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::catalog::{Catalog, cases};
use crate::engine::{Engine, Job};
use crate::events::{Event, LibraryEvent, Status};
use judge_problem::Data;
use judge_store::{self as store, CaseFile, Change};

pub struct Show {
    /// A name, a number, a folder or a glob. With none, it is all.
    pub pattern: Option<String>,
    /// With one, the pattern must pick a single case.
    pub part: Option<Part>,
}

pub enum Part {
    Input,
    Expected,
}

impl Job for Show {
    fn work(self, engine: &Engine) -> Result<Status> {
        let events = engine.events;
        let catalog = Catalog::open(engine)?;
        let problem = &catalog.problem_for(None)?;
        if let Some((name, part)) = self.pattern.as_ref().zip(self.part) {
            let case = cases::one(events, problem, name)?;
            let data = match part {
                Part::Input => case.input,
                Part::Expected => case.expected.with_context(|| format!("{} has no expected answer", case.name))?,
            };
            let text = data.values().map_or(data, |values| Data::Text(problem.io.conventions().lines(&values)));
            events.send(Event::Library(LibraryEvent::Text(&text)));
            return Ok(Status::Success);
        }
        events.send(Event::Library(match &cases::of(events, problem, self.pattern.as_slice())?[..] {
            [only] if self.pattern.is_some() => LibraryEvent::Case(problem, only),
            several => LibraryEvent::Cases(problem, several),
        }));
        Ok(Status::Success)
    }
}

pub struct Remove {
    /// Names, numbers, folders or globs.
    pub patterns: Vec<String>,
}

impl Job for Remove {
    /// The cases are not read, so that a broken one can go too.
    fn work(self, engine: &Engine) -> Result<Status> {
        let catalog = Catalog::open(engine)?;
        let problem = catalog.problem_for(None)?;
        let is_builtin = catalog.is_builtin(&problem);
        ensure!(!is_builtin, "there is no cases folder here, and the built-in cases cannot be removed");
        let mut change = Change::begin(&problem.folder)?;
        let picked = |patterns: &[String]| {
            store::select(store::list_cases_before(&change, &problem).cases, |case| &case.name, patterns)
        };
        for pattern in &self.patterns {
            refuse_ambiguous(pattern, &picked(std::slice::from_ref(pattern))?)?;
        }
        let mut removed = Vec::new();
        for case in picked(&self.patterns)? {
            let files = store::remove_case(&mut change, &problem, &case.files())?;
            removed.push((case.name, files));
        }
        change.commit().context("nothing was removed")?;
        for (name, files) in &removed {
            engine.events.send(Event::Library(LibraryEvent::CaseRemoved { name, files }));
        }
        Ok(Status::Success)
    }
}

/// `1` may be `archived/01` and `custom/01`. A folder or a glob is meant to pick several.
fn refuse_ambiguous(pattern: &str, cases: &[CaseFile]) -> Result<()> {
    let is_folder = cases.iter().all(|case| Path::new(&case.name).starts_with(pattern));
    if cases.len() > 1 && !is_folder && !pattern.contains(['*', '?', '[']) {
        let names = Vec::from_iter(cases.iter().take(5).map(|case| case.name.as_str())).join(", ");
        bail!("{pattern} may be any of {names}; nothing was removed");
    }
    Ok(())
}
