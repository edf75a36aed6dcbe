//! Adds what a source says to the cases folder, overwriting nothing.

mod cases;
mod existing;
mod keys;

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::Draft;
use judge_problem::{MB, Problem, format_memory, leading_label};
use judge_store::{self as store, Change, Library, ProblemFile};

/// An empty program takes 3 MB here, and 9 MB in Python. A site whose limit is near that does not count those.
const LEAST_MEMORY: u64 = 16 * MB;

#[derive(Default)]
pub struct Merged {
    pub folder: PathBuf,
    pub is_new: bool,
    /// How many constraint sentences were understood, out of how many, if any were written down.
    pub understood: Option<(usize, usize)>,
    /// The layout or the method that was written, and then its rules.
    pub layout: Option<String>,
    /// The lines that were written on limits, and on how answers are judged.
    pub settings: String,
    pub added: usize,
    pub present: usize,
    pub conflicts: Vec<String>,
    pub warnings: Vec<String>,
}

/// `name` overrides the name of the problem's folder.
pub fn merge(mut draft: Draft, library: &mut Library, name: Option<&str>) -> Result<Merged> {
    // Some sites show no samples.
    ensure!(!draft.examples.is_empty() || draft.origin.url.is_some() || draft.is_interactive, "it has no cases");
    cases::number_where_certain(&mut draft.examples);
    raise_memory(&mut draft);
    loop {
        let mut merged = Merged { warnings: draft.warnings.clone(), ..Merged::default() };
        if let Some(problem) = existing::find(&draft, library, name)? {
            join(problem, &draft, &mut merged)?;
            if merged.conflicts.is_empty() {
                keys::add_unfinished_layout(problem, &draft)?;
            }
            return Ok(Merged { folder: problem.folder.clone(), ..merged });
        }
        // A few classes were used for two different problems.
        let name = library.free_name(name.unwrap_or(&draft.name))?;
        let problem = Problem { folder: library.root.join(&name), name, ..keys::described_by(&draft, &mut merged) };
        if let Some(mut change) = library.begin_problem(&problem, &keys::unstated_limits(&draft))? {
            cases::add_all(&mut change, &problem, &draft.examples, &mut merged)?;
            change.commit()?;
            keys::add_unfinished_layout(&problem, &draft)?;
            let folder = problem.folder.clone();
            library.problems.push(problem);
            return Ok(Merged { folder, is_new: true, ..merged });
        }
    }
}

fn raise_memory(draft: &mut Draft) {
    if draft.limits.memory < LEAST_MEMORY {
        let [stated, least] = [draft.limits.memory, LEAST_MEMORY].map(format_memory);
        draft.warnings.push(format!(
            "the memory limit of {stated} is taken as {least}, since here it also counts what a program needs to start"
        ));
        draft.limits.memory = LEAST_MEMORY;
    }
}

/// Adds the draft to a stored problem.
fn join(problem: &Problem, draft: &Draft, merged: &mut Merged) -> Result<()> {
    let mut change = Change::begin(&problem.folder)?;
    let Some(mut file) = ProblemFile::open(&change, problem)? else {
        merged.conflicts.extend(keys::settings_without_a_place(problem, draft));
        cases::add_all(&mut change, problem, &draft.examples, merged)?;
        return change.commit();
    };
    let has_cases = !store::list_cases_before(&change, problem).cases.is_empty();
    keys::complete(&mut file, has_cases, draft, merged)?;
    // The samples are held against the stored cases by the comparison that has just been read.
    let Problem { mut answers, no_answer, .. } = file.problem.clone();
    let has_other_letter = leading_label(&draft.name).zip(leading_label(&problem.name)).is_some_and(|(a, b)| a != b);
    answers.are_several &= problem.answers.are_several || !has_other_letter;
    cases::add_all(&mut change, &Problem { answers, no_answer, ..problem.clone() }, &draft.examples, merged)?;
    if merged.conflicts.is_empty() {
        file.write(&mut change)?;
    } else {
        // It may be another problem's statement.
        merged.settings.clear();
        (merged.layout, merged.understood) = (None, None);
    }
    change.commit()
}
