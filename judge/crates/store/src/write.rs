//! Adds cases and problems, never destroying a file that exists.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::draft::create_folder;
use super::duplicates::{fingerprint, is_same_case, same_answer};
use super::removal::{remove_case, was_removed};
use super::zips::refuse_change;
use super::{MAX_FILE_SIZE, all_errors, case_file, load_cases, problem_file, shown};
use judge_problem::{Case, Data, MAX_VALUES, Problem, Storage};
use judge_process::files;

pub enum Added {
    New(PathBuf),
    /// The named case has this input and answer.
    Duplicate(String),
    /// The named case has this input, and another answer.
    Conflict(String),
    /// A case with another input has this name.
    NameTaken(String),
}

/// A problem's folder, locked so that judges adding at once see each other's cases.
pub struct CaseFolder<'a> {
    problem: &'a Problem,
    cases: Vec<Case>,
    by_input: HashMap<blake3::Hash, usize>,
    _lock: File,
}

impl<'a> CaseFolder<'a> {
    pub fn open(problem: &'a Problem) -> Result<Self> {
        refuse_change(&problem.folder)?;
        let lock = File::open(&problem.folder).with_context(|| format!("cannot open {}", shown(&problem.folder)))?;
        // Where the file system has no locks, creating files exclusively still loses nothing.
        let _ = lock.lock();
        let (cases, errors) = load_cases(problem);
        if !errors.is_empty() {
            return Err(all_errors(&errors));
        }
        let by_input = cases.iter().enumerate().rev().map(|(index, case)| (fingerprint(&case.input), index)).collect();
        Ok(Self { problem, cases, by_input, _lock: lock })
    }

    /// What a case called `name` in `group` is named. Loose cases have no folders.
    pub fn name_in(&self, group: &str, name: &str) -> String {
        match &self.problem.storage {
            Storage::Loose { named_after: Some(stem) } => format!("{stem}-{group}-{}", name.replace('/', "-")),
            Storage::Loose { named_after: None } => format!("{group}-{}", name.replace('/', "-")),
            Storage::Described | Storage::Pairs => format!("{group}/{name}"),
        }
    }

    /// The first name in `group` whose number is above all that are there.
    pub fn next_name(&self, group: &str) -> String {
        let prefix = self.name_in(group, "");
        let numbers = self.cases.iter().filter_map(|case| case.name.strip_prefix(&prefix)?.parse::<u32>().ok());
        let first = numbers.max().map_or(1, |last| u64::from(last) + 1);
        let mut names = (first..).map(|number| format!("{prefix}{number:02}"));
        names.find(|name| !was_removed(self.problem, name)).unwrap_or_default()
    }

    /// Whether a case differs from this one at most in the space at its end.
    pub fn has(&self, case: &Case) -> bool {
        matches!(case.input, Data::Text(_)) && self.cases.iter().any(|own| is_same_case(self.problem, own, case))
    }

    pub fn add(&mut self, case: Case) -> Result<Added> {
        let input = fingerprint(&case.input);
        if let Some(existing) = self.by_input.get(&input).map(|&index| &self.cases[index]) {
            let agrees = same_answer(self.problem, &existing.expected, &case.expected);
            let name = existing.name.clone();
            return Ok(if agrees { Added::Duplicate(name) } else { Added::Conflict(name) });
        }
        if self.cases.iter().any(|existing| existing.name == case.name) {
            return Ok(Added::NameTaken(case.name));
        }
        let contents = self.contents(&case)?;
        let mut path = PathBuf::new();
        for (extension, text) in contents {
            path = self.problem.folder.join(format!("{}.{extension}", case.name));
            let created =
                fs::create_dir_all(path.parent().unwrap_or(&path)).map(|()| files::create_new(&path, text.as_bytes()));
            match created {
                Ok(Err(error)) if error.kind() == ErrorKind::AlreadyExists => return Ok(Added::NameTaken(case.name)),
                other => other.flatten().with_context(|| format!("cannot write {}", shown(&path)))?,
            }
        }
        self.by_input.insert(input, self.cases.len());
        self.cases.push(case);
        Ok(Added::New(path))
    }

    /// Gives the named case the answer of `case`. Returns where it is, and where the old one went.
    pub fn replace(&mut self, name: &str, case: Case) -> Result<(PathBuf, PathBuf)> {
        let old = self.cases.iter_mut().find(|own| own.name == name).context("the case is gone")?;
        let new = Case { name: std::mem::take(&mut old.name), note: case.note.or(old.note.take()), ..case };
        self.by_input.remove(&fingerprint(&new.input));
        // A case that is too large must be refused while the old one is still in place.
        self.contents(&new)?;
        let (_, kept) = remove_case(self.problem, name)?.pop().context("the case is gone")?;
        match self.add(new)? {
            Added::New(path) => Ok((path, kept)),
            _ => bail!("another file has taken the name {name}; the old case is in {}", shown(&kept)),
        }
    }

    /// The case's files, by extension. An answer comes first, since alone it is not yet a case.
    fn contents(&self, case: &Case) -> Result<Vec<(&'static str, String)>> {
        if let (Data::Text(input), Data::Text(answer)) = (&case.input, &case.expected)
            && self.problem.storage != Storage::Described
        {
            return Ok(vec![("out", answer.clone()), ("in", input.clone())]);
        }
        let text = case_file::render(case, self.problem);
        let values: usize = [&case.input, &case.expected]
            .iter()
            .filter_map(|data| data.values())
            .flatten()
            .map(|value| value.parts().count() + 1)
            .sum();
        if text.len() as u64 > MAX_FILE_SIZE || values + 16 > MAX_VALUES {
            bail!("the case is larger than a case file may be (64 MB, {MAX_VALUES} values)");
        }
        Ok(vec![("yaml", text)])
    }
}

/// Creates the problem's folder with its cases, whole or not at all.
pub fn create_problem(problem: &Problem, add_cases: impl FnOnce(&mut CaseFolder) -> Result<()>) -> Result<()> {
    refuse_change(&problem.folder)?;
    create_folder(&problem.folder, |draft| {
        fs::write(draft.join("problem.yaml"), problem_file::render(problem))?;
        add_cases(&mut CaseFolder::open(&Problem { folder: draft.to_owned(), ..problem.clone() })?)
    })
}
