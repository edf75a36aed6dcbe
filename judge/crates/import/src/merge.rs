//! Adds what a source says to the cases folder, overwriting nothing.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::existing;
use super::shape::Described;
use super::{Draft, Example, constraints};
use judge_problem::schema::Schema;
use judge_problem::{Answers, Case, Io, Problem, counted, format_memory, format_time};
use judge_process::Cancel;
use judge_store::{self as store, Added, CaseFolder, Library};

/// For cases whose number in the archive is known, and for the others.
const NUMBERED: &str = "archived";
const UNNUMBERED: &str = "examples";

const NEEDS_CHECKER: &str =
    "several answers may be right, so this problem needs a checker; without one, a right answer may be called wrong";

const INTERACTIVE: &str = "it is interactive, so its samples are dialogues and not cases; \
    judge try lets you play the other side, and judge run needs an interactor";

#[derive(Default)]
pub struct Merged {
    pub folder: PathBuf,
    pub is_new: bool,
    /// How many constraint sentences were understood, out of how many, if any were written down.
    pub understood: Option<(usize, usize)>,
    /// The layout or the method that was written, and then its rules.
    pub layout: Option<String>,
    /// The lines that were written on how answers are judged.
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
    let mut merged = Merged { warnings: std::mem::take(&mut draft.warnings), ..Merged::default() };
    let mut examples = std::mem::take(&mut draft.examples);
    number_where_certain(&mut examples);
    if let Some(problem) = existing::find(&draft, &examples, library, name) {
        merged.folder = problem.folder.clone();
        // The folder stays locked until its description is complete too.
        let mut folder = CaseFolder::open(problem)?;
        add_all(&mut folder, problem, examples, &mut merged)?;
        complete(problem, draft, &mut merged);
        return Ok(merged);
    }
    // A few classes were used for two different problems.
    let name = library.free_name(name.unwrap_or(&draft.name))?;
    let mut problem = Problem {
        folder: library.root.join(&name),
        name,
        limits: draft.limits,
        origin: draft.origin,
        answers: draft.answers,
        files: draft.files,
        ..Problem::default()
    };
    merged.settings = store::render_answers(draft.answers);
    merged.warnings.extend(draft.limit_warning);
    merged.warnings.extend(problem.lacks_checker().then(|| NEEDS_CHECKER.into()));
    if let Some(described) = draft.layout.and_then(|layout| report_layout(layout, &mut merged)) {
        problem.io = Io::Stdio { layout: Some(described.schema) };
        problem.unchecked = described.unchecked;
    }
    if draft.is_interactive {
        problem.io.make_interactive(None);
        merged.warnings.push(INTERACTIVE.into());
    }
    if let Some(signature) = draft.signature {
        let inputs: Vec<_> = examples.iter().filter_map(|example| example.case.input.values()).collect();
        let (method, unchecked) = constraints::understand(&signature, &draft.said, &inputs);
        problem.io = Io::Call(method);
        merged.understood = Some((draft.said.sentences.len() - unchecked.len(), draft.said.sentences.len()));
        problem.unchecked = unchecked;
        // The signature and the names of columns were worked out, so the user should see them.
        if signature.is_leetcode() {
            merged.layout = Some(store::render_method(&problem.io));
            warn_of_gaps(&problem.unchecked, problem.io.schema(), &mut merged);
        }
    }
    store::create_problem(&problem, |folder| add_all(folder, &problem, examples, &mut merged))?;
    merged.is_new = true;
    merged.folder = problem.folder.clone();
    library.problems.push(problem);
    Ok(merged)
}

/// Says what there is to know of a layout that is about to be written.
fn report_layout(layout: Result<Described, String>, merged: &mut Merged) -> Option<Described> {
    let described = match layout {
        Ok(described) => described,
        Err(cause) => {
            merged.warnings.push(format!("no layout was written: {cause}; stress needs one, or a generator"));
            return None;
        }
    };
    let schema = &described.schema;
    merged.understood = Some((described.sentences - described.unchecked.len(), described.sentences));
    merged.layout =
        Some(Vec::from_iter(schema.layout.iter().chain(&schema.written_rules).map(String::as_str)).join("\n"));
    warn_of_gaps(&described.unchecked, Some(schema), merged);
    Some(described)
}

fn warn_of_gaps(unchecked: &[String], schema: Option<&Schema>, merged: &mut Merged) {
    if !unchecked.is_empty() {
        merged.warnings.push(format!("not understood, and so not checked:\n  - {}", unchecked.join("\n  - ")));
    }
    let advice = schema.and_then(|schema| schema.missing.as_ref());
    merged.warnings.extend(advice.map(|advice| format!("before inputs can be made, in problem.yaml: {advice}")));
}

/// Gives a stored problem the layout that it lacks, and names the settings that it lacks.
fn complete(problem: &Problem, draft: Draft, merged: &mut Merged) {
    let lacking = Answers {
        tolerance: draft.answers.tolerance.filter(|_| problem.answers.tolerance.is_none()),
        ignores_case: draft.answers.ignores_case && !problem.answers.ignores_case,
        are_several: draft.answers.are_several && !problem.answers.are_several,
        ..Answers::default()
    };
    if lacking != Answers::default() && problem.checker.is_none() {
        let lines = store::render_answers(lacking).trim_end().replace('\n', "\n  ");
        merged
            .warnings
            .push(format!("the statement also calls for this, which you can add to problem.yaml:\n  {lines}"));
        merged.warnings.extend(lacking.are_several.then(|| NEEDS_CHECKER.into()));
    }
    if draft.layout.is_some() && draft.limit_warning.is_none() && draft.limits != problem.limits {
        let time = format_time(draft.limits.time);
        let memory = format_memory(draft.limits.memory);
        merged.warnings.push(format!("the statement's limits are {time} and {memory}; problem.yaml keeps its own"));
    }
    if let (Some(Ok(described)), Some(own)) = (&draft.layout, problem.io.schema())
        && described.schema != *own
    {
        merged.warnings.push("the statement gives another layout or other rules; problem.yaml keeps its own".into());
    }
    let layout = draft.layout.filter(|_| problem.io == Io::default());
    let Some(described) = layout.and_then(|layout| report_layout(layout, merged)) else { return };
    let io = Io::Stdio { layout: Some(described.schema) };
    if let Err(error) = store::append_layout(problem, &io, &described.unchecked) {
        merged.layout = None;
        merged.understood = None;
        merged.warnings.push(format!("the layout was not written; {error:#}"));
    }
}

/// Numbers a run of unnumbered examples only if it exactly fills the gap before a numbered one.
fn number_where_certain(examples: &mut [Example]) {
    let mut next = 0;
    for run in examples.split_inclusive_mut(|example| example.number.is_some()) {
        let Some(last) = run.last().and_then(|example| example.number).map(u64::from) else { return };
        if next + run.len() as u64 == last + 1 {
            for (number, example) in (next..).zip(run) {
                example.number = Some(number as u32);
            }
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
        if folder.has(&case) {
            merged.present += 1;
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
                let path =
                    store::files_of_case(problem, &name).first().map(|path| store::shown(path)).unwrap_or(name.clone());
                merged.conflicts.push(format!(
                    "{which} has the input of {name}, and a different answer (if {path} is wrong, judge remove it)"
                ))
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
