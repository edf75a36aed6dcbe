//! Finds the problems in a folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::layouts::{self, pairs};
use super::solutions::Solutions;
use super::{FileError, is_ignored, natural_order, shown, through_zips};
use crate::problem::{Problem, numbered};

pub struct Library {
    /// One problem's folder, or a folder of problems.
    pub root: PathBuf,
    pub problems: Vec<Problem>,
    /// If nothing says whether the folders are problems or parts of one: that one.
    pub whole: Option<Problem>,
    /// The problems that could not be read.
    pub broken: Vec<FileError>,
    pub solutions: Solutions,
}

/// The nearest `cases/`, from the current folder upward.
pub fn nearest_cases() -> Option<PathBuf> {
    let here = std::env::current_dir().ok()?;
    here.ancestors().map(|folder| folder.join("cases")).find(|cases| cases.is_dir())
}

impl Library {
    pub fn empty(root: &Path) -> Self {
        Self {
            root: root.to_owned(),
            problems: Vec::new(),
            whole: None,
            broken: Vec::new(),
            solutions: Solutions::of(root),
        }
    }

    /// The folder that new problems go into, which need not exist yet.
    pub fn for_writing(named: Option<&Path>) -> Result<Self> {
        let root = named.map(Path::to_owned).or_else(nearest_cases).unwrap_or_else(|| "cases".into());
        super::draft::clear_drafts(&root);
        if root.exists() { Self::open(&root) } else { Ok(Self::empty(&root)) }
    }

    /// `wanted`, or else `wanted-2` and so on.
    pub fn free_name(&self, wanted: &str) -> Result<String> {
        ensure!(
            self.problems.iter().all(|problem| problem.folder != self.root),
            "{} is another problem's folder",
            shown(&self.root)
        );
        ensure!(
            !wanted.contains('/') && !is_ignored(wanted.as_ref()),
            "{wanted} cannot be the name of a problem's folder"
        );
        let is_free = |name: &String| self.problems.iter().all(|problem| !problem.name.eq_ignore_ascii_case(name));
        Ok(numbered(wanted, '-').find(is_free).unwrap_or_default())
    }

    /// The problem that the source file was made for.
    pub fn made_for(&self, source: &Path) -> Option<&Problem> {
        let name = self.solutions.problem_of(source)?;
        self.problems.iter().find(|problem| problem.name == name)
    }

    /// An empty folder gives a library with no problems.
    pub fn open(root: &Path) -> Result<Self> {
        let root = &through_zips(root)?;
        let entries = root.read_dir().with_context(|| format!("cannot read the cases folder {}", shown(root)))?;
        let mut library = Self::empty(root);
        if let Some(problem) = layouts::read_declared(root) {
            library.add(problem);
            return Ok(library);
        }
        let visible = entries.flatten().filter(|entry| !is_ignored(&entry.file_name()));
        let mut folders: Vec<PathBuf> = visible.map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
        folders.sort_by(|a, b| natural_order(a, b));
        let declared: Vec<_> = folders.iter().map(|folder| layouts::read_declared(folder)).collect();
        if declared.iter().all(Option::is_none) {
            return Ok(Self::of_pairs(root));
        }
        for (folder, declared) in folders.iter().zip(declared) {
            if let Some(problem) = declared.or_else(|| pairs::read(folder).map(Ok)) {
                library.add(problem);
            }
        }
        Ok(library)
    }

    fn of_pairs(root: &Path) -> Self {
        let whole = pairs::read(root);
        match whole.iter().flat_map(pairs::parts).collect::<Vec<_>>() {
            parts if parts.is_empty() => Self { problems: Vec::from_iter(whole), ..Self::empty(root) },
            parts => Self { problems: parts, whole, ..Self::empty(root) },
        }
    }

    fn add(&mut self, problem: Result<Problem, FileError>) {
        match problem {
            Ok(problem) => self.problems.push(problem),
            Err(error) => self.broken.push(error),
        }
    }
}
