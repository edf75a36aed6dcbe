//! Finds the problems in a folder.

use std::fs::DirEntry;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::layouts::{self, pairs};
use super::solutions::Solutions;
use super::zips::{is_zip, paths_in};
use super::{FileError, is_ignored, natural_order, shown, through_zips, visible_entries};
use crate::problem::{Problem, numbered};

/// Packages may lie in folders such as `2024/day1/problems/`, and must not be taken for plain cases.
const PACKAGE_DEPTH: usize = 8;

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
            self.problems.iter().all(|problem| problem.folder != self.root && problem.root() != self.root),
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
        root.read_dir().with_context(|| format!("cannot read the cases folder {}", shown(root)))?;
        let mut library = Self::empty(root);
        if let Some(problem) = layouts::read_declared(root) {
            library.add(problem);
            return Ok(library);
        }
        let mut entries = visible_entries(root);
        entries.sort_by(|a, b| natural_order(a, b));
        let declared_in = |entry: &PathBuf| match entry.is_dir().then(|| layouts::read_declared(entry)).flatten() {
            Some(problem) => vec![problem],
            None => packages_in(entry, PACKAGE_DEPTH),
        };
        let declared: Vec<_> = entries.iter().map(declared_in).collect();
        if declared.iter().all(Vec::is_empty) {
            return Ok(Self::of_pairs(root));
        }
        for (entry, declared) in entries.iter().zip(declared) {
            let plain = (declared.is_empty() && entry.is_dir()).then(|| pairs::read(entry)).flatten();
            declared.into_iter().chain(plain.map(Ok)).for_each(|problem| library.add(problem));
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

/// The package that `path` is, or those down to `depth` folders below it.
fn packages_in(path: &Path, depth: usize) -> Vec<Result<Problem, FileError>> {
    if is_zipped_package(path) {
        return match through_zips(path) {
            Ok(unpacked) => packages_in(&unpacked, PACKAGE_DEPTH),
            Err(error) => vec![Err(FileError::new(path, error.root_cause()))],
        };
    }
    if let Some(package) = layouts::read_package(path) {
        return vec![package];
    }
    let entries = path.read_dir().into_iter().flatten().flatten().filter(|_| depth > 0);
    // There may be thousands of cases, so a plain file is passed over without a look at it.
    let may_hold = |entry: &DirEntry| entry.file_type().is_ok_and(|kind| kind.is_dir()) || is_zip(&entry.path());
    let mut below: Vec<PathBuf> =
        entries.filter(|entry| !is_ignored(&entry.file_name()) && may_hold(entry)).map(|entry| entry.path()).collect();
    below.sort_by(|a, b| natural_order(a, b));
    below.iter().flat_map(|entry| packages_in(entry, depth - 1)).collect()
}

/// Not if it lies unpacked beside itself.
fn is_zipped_package(path: &Path) -> bool {
    let paths = if is_zip(path) && !path.with_extension("").is_dir() { paths_in(path) } else { Vec::new() };
    let has = |name: &str| paths.iter().any(|path| path.iter().any(|own| own == name));
    has("problem.xml") || (has("problem.yaml") && has("secret"))
}
