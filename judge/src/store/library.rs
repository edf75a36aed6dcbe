//! Finds the problems in a folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::{FileError, cases, is_ignored, problem_file, shown};
use crate::problem::Problem;

pub struct Library {
    /// One problem's folder, or a folder of problems.
    pub root: PathBuf,
    pub problems: Vec<Problem>,
    /// The problems that could not be read.
    pub broken: Vec<FileError>,
}

/// The nearest `cases/`, from the current folder upward.
pub fn nearest_cases() -> Option<PathBuf> {
    let here = std::env::current_dir().ok()?;
    here.ancestors().map(|folder| folder.join("cases")).find(|cases| cases.is_dir())
}

impl Library {
    pub fn empty(root: &Path) -> Self {
        Self { root: root.to_owned(), problems: Vec::new(), broken: Vec::new() }
    }

    /// An empty folder gives a library with no problems.
    pub fn open(root: &Path) -> Result<Self> {
        let entries = root.read_dir().with_context(|| format!("cannot read the cases folder {}", shown(root)))?;
        let mut library = Self::empty(root);
        if let Some(file) = problem_file::find(root) {
            library.add(problem_file::read(&file));
            return Ok(library);
        }
        let visible = entries.flatten().filter(|entry| !is_ignored(&entry.file_name()));
        let mut folders: Vec<PathBuf> = visible.map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
        folders.sort_by(|a, b| cases::natural_order(a, b));
        let files: Vec<_> = folders.iter().map(|folder| problem_file::find(folder)).collect();
        if files.iter().all(Option::is_none) {
            folders = vec![root.to_owned()];
            refuse_interactive_package(root)?;
        }
        for (index, folder) in folders.iter().enumerate() {
            match files.get(index) {
                Some(Some(file)) => library.add(problem_file::read(file)),
                _ if cases::has_input_files(folder) => library.add(Ok(problem_file::plain(folder))),
                _ => {}
            }
        }
        Ok(library)
    }

    fn add(&mut self, problem: Result<Problem, FileError>) {
        match problem {
            Ok(problem) => self.problems.push(problem),
            Err(error) => self.broken.push(error),
        }
    }
}

/// The `data/` of an interactive Kattis package looks like any other, and would give wrong verdicts.
fn refuse_interactive_package(root: &Path) -> Result<()> {
    let real = root.canonicalize()?;
    let Some(data) = real.ancestors().find(|folder| folder.ends_with("data")) else { return Ok(()) };
    let file = data.with_file_name("problem.yaml");
    let says_so = regex_lite::Regex::new(r"(?m)^(type|validation):[^#\n]*interactive")?;
    if super::read_text(&file).is_ok_and(|text| says_so.is_match(&text)) {
        bail!("{}: interactive problems are not supported", shown(&file));
    }
    Ok(())
}
