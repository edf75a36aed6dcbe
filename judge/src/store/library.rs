//! Finds the problems in a folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::layouts::{self, pairs};
use super::{FileError, is_ignored, natural_order, shown};
use crate::problem::Problem;

pub struct Library {
    /// One problem's folder, or a folder of problems.
    pub root: PathBuf,
    pub problems: Vec<Problem>,
    /// If nothing says whether the folders are problems or parts of one: that one.
    pub whole: Option<Problem>,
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
        Self { root: root.to_owned(), problems: Vec::new(), whole: None, broken: Vec::new() }
    }

    /// An empty folder gives a library with no problems.
    pub fn open(root: &Path) -> Result<Self> {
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
