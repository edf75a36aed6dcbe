//! Reads statements and tests from other tools' formats. A format is one file, and one line in [`FORMATS`].

#[macro_use]
mod patterns;

mod companion;
mod constraints;
mod examples;
mod gettc;
mod greed;
mod html;
mod merge;
mod notation;
mod statement;

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use walkdir::WalkDir;

pub use merge::{Merged, merge};

use crate::problem::literal::{LiteralError, clean_paste};
use crate::problem::{Case, Data, Limits, Origin, Problem, Signature};
use crate::store::{self, FileError, Library};

/// What a source says.
#[derive(Default)]
pub struct Draft {
    /// The name for its folder.
    pub name: String,
    pub origin: Origin,
    pub signature: Option<Signature>,
    pub limits: Limits,
    /// The statement's constraints.
    pub sentences: Vec<String>,
    pub examples: Vec<Example>,
    pub warnings: Vec<String>,
}

pub struct Example {
    /// Its number in the archive, if the source tells.
    pub number: Option<u32>,
    pub case: Case,
}

impl Draft {
    fn of_class(signature: Signature) -> Self {
        Self { name: signature.class.to_lowercase(), signature: Some(signature), ..Self::default() }
    }

    /// For cases that come without a statement.
    fn of_problem(problem: &Problem) -> Self {
        Self { name: problem.name.clone(), signature: problem.io.signature().cloned(), ..Self::default() }
    }
}

impl Example {
    fn new(number: Option<u32>, input: Data, expected: Data) -> Self {
        Self { number, case: Case::new(String::new(), input, expected) }
    }
}

pub struct Input<'a> {
    pub path: &'a Path,
    pub text: &'a str,
    pub library: &'a Library,
    /// The problem that cases with no statement belong to, as far as the command line tells.
    pub target: &'a dyn Fn() -> Result<Problem>,
}

/// Gives `None` for text that is not in its format.
type Format = fn(&Input) -> Option<Result<Draft>>;

const FORMATS: [Format; 5] = [companion::read, html::read, greed::read, gettc::read_statement, statement::read];

/// `None` if the source is in no known format. A bare list of examples counts only if `named`.
pub fn read(
    path: &Path,
    library: &Library,
    target: &dyn Fn() -> Result<Problem>,
    named: bool,
) -> Option<Result<Draft>> {
    if gettc::is_folder(path) {
        return Some(gettc::read_folder(path).map_err(|error| located(path, error)));
    }
    let (path, text) = match path.to_str() {
        Some("-") => (Path::new("standard input"), store::read_stdin()),
        _ => (path, store::read_lenient(path)),
    };
    let text = match text {
        Ok(text) => text,
        Err(error) => return named.then(|| Err(error.into())),
    };
    let input = Input { path, text: &text, library, target };
    let draft = FORMATS.iter().find_map(|format| format(&input)).or_else(|| named.then(|| bare_list(&input))?);
    draft.map(|draft| draft.map_err(|error| located(path, error)))
}

fn bare_list(input: &Input) -> Option<Result<Draft>> {
    let text = clean_paste(input.text);
    text.lines().any(|line| line.trim_start().starts_with("Returns:")).then(|| {
        let mut draft = Draft::of_problem(&(input.target)()?);
        let signature =
            draft.signature.as_ref().ok_or_else(|| anyhow!("{} has no signature to read examples by", draft.name))?;
        draft.examples = examples::read(&text, 0, signature)?;
        Ok(draft)
    })
}

fn located(path: &Path, error: anyhow::Error) -> anyhow::Error {
    match error.downcast::<LiteralError>() {
        Ok(LiteralError { line, cause, .. }) => FileError { path: path.to_owned(), line: Some(line), cause }.into(),
        Err(error) if error.is::<FileError>() => error,
        Err(error) => FileError::new(path, format!("{error:#}")).into(),
    }
}

/// What may be a source in a folder. Statements come before the tests that need them.
pub fn sources_in(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let visible = entries.filter_entry(|entry| {
        entry.depth() == 0 || !(store::is_ignored(entry.file_name()) || gettc::is_part(entry.path()))
    });
    let paths = visible.flatten().map(walkdir::DirEntry::into_path);
    let mut sources: Vec<PathBuf> = paths.filter(|path| path.is_file() || gettc::is_folder(path)).collect();
    sources.sort_by_key(|path| store::extension(path) == "sample");
    sources
}
