//! Walks a problem's folder for its cases.

use std::ffi::OsStr;
use std::fs::File;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{FileError, case_file, extension, is_ignored, problem_file, read_text, shown};
use crate::problem::{Case, Data, Problem, Storage};
use crate::process::files;

const ANSWER_EXTENSIONS: [&str; 2] = ["ans", "out"];

/// Whether a file could hold a case's input or answer.
pub fn is_case_file(path: &Path) -> bool {
    matches!(extension(path).as_str(), "yaml" | "yml" | "in" | "out" | "ans")
}

fn walk(folder: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    walk_to(folder, usize::MAX)
}

fn walk_to(folder: &Path, depth: usize) -> impl Iterator<Item = walkdir::Result<DirEntry>> + use<> {
    let entries = WalkDir::new(folder).min_depth(1).max_depth(depth).follow_links(true).into_iter();
    entries.filter_entry(|entry| !is_ignored(entry.file_name()))
}

/// Every file that a change to the cases at `place`, a folder or a file, would touch.
pub fn case_files(place: &Path) -> impl Iterator<Item = PathBuf> {
    let below = walk(place).flatten().map(DirEntry::into_path);
    below.chain([place.to_owned()]).filter(|path| is_case_file(path))
}

/// The files among the cases that give no answer away, such as a checker and its headers.
pub fn other_files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(folder).max_depth(4).into_iter();
    let visible = entries.filter_entry(|entry| entry.depth() == 0 || !is_ignored(entry.file_name())).flatten();
    visible.filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path).filter(|path| !is_case_file(path))
}

/// Where the links among the cases lead.
fn linked_places(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let links = walk(folder).flatten().filter(DirEntry::path_is_symlink);
    links.filter(|link| link.file_type().is_dir() || is_case_file(link.path())).map(DirEntry::into_path)
}

/// A file that should hold a case, or its input.
pub struct CaseFile {
    pub name: String,
    path: PathBuf,
    /// Another file that gives the same name.
    twin: Option<PathBuf>,
}

impl CaseFile {
    pub fn read(self, problem: &Problem) -> Result<Case, FileError> {
        let path = &self.path;
        match self.twin {
            Some(twin) => Err(FileError::new(path, format!("has the same name as {}", shown(&twin)))),
            None if !path.exists() => Err(FileError::new(path, "a link that leads to no file")),
            None if extension(path) == "in" => read_pair(path, self.name),
            None => case_file::read(path, self.name, problem),
        }
    }
}

/// Every file that is part of one of the problem's cases, and the folders that cannot be listed.
fn files_of(problem: &Problem) -> (Vec<PathBuf>, Vec<FileError>) {
    let is_loose = matches!(problem.storage, Storage::Loose { .. });
    let mut files = Vec::new();
    let mut errors = Vec::new();
    for entry in walk_to(&problem.folder, if is_loose { 1 } else { usize::MAX }) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push(entry.into_path()),
            // A loop hides no case. A dangling link is a file like any other, until it is read.
            Err(error) => match error.path().zip(error.io_error()) {
                Some((path, _)) if path.file_name().is_some_and(is_ignored) => {}
                Some((path, _)) if path.is_symlink() && !path.exists() => files.push(path.to_owned()),
                Some((path, cause)) => errors.push(FileError::new(path, cause)),
                None => {}
            },
        }
    }
    files.retain(|file| belongs_to(problem, file));
    (files, errors)
}

fn belongs_to(problem: &Problem, file: &Path) -> bool {
    let is_description =
        file.parent() == Some(&problem.folder) && file.file_name().is_some_and(problem_file::is_problem_file);
    match (extension(file).as_str(), &problem.storage) {
        ("yaml" | "yml", storage) => *storage == Storage::Described && !is_description,
        ("in" | "out" | "ans", Storage::Loose { named_after: Some(stem) }) => is_named_after(file, stem),
        ("in" | "out" | "ans", _) => problem.io.is_stdio(),
        _ => false,
    }
}

/// `a.in`, `a1.in` and `A-2.in` are named after `a`, and `a1-2.in` after `a1`, but `a12.in` is not.
fn is_named_after(file: &Path, stem: &str) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let next = name.strip_prefix(&stem.to_lowercase()).and_then(|rest| rest.chars().next());
    next.is_some_and(|next| !next.is_alphanumeric() || (next.is_ascii_digit() && !stem.ends_with(char::is_numeric)))
}

/// Those of one case: its YAML file, or its input and its answer.
pub fn files_of_case(problem: &Problem, name: &str) -> Vec<PathBuf> {
    let stem = problem.folder.join(name);
    let mut files = files_of(problem).0;
    files.retain(|file| file.with_extension("") == stem);
    files.sort_by_key(|file| ANSWER_EXTENSIONS.contains(&extension(file).as_str()));
    files
}

/// What to keep from a submission, and to watch for changes.
pub fn case_places(problem: &Problem) -> Vec<PathBuf> {
    match problem.storage {
        Storage::Loose { .. } => files_of(problem).0,
        Storage::Described | Storage::Pairs => linked_places(&problem.folder).chain([problem.folder.clone()]).collect(),
    }
}

/// The problem's cases in natural order, unread, and the folders that cannot be listed.
pub fn list_cases(problem: &Problem) -> (Vec<CaseFile>, Vec<FileError>) {
    let (files, errors) = files_of(problem);
    let inputs = files.into_iter().filter(|file| !ANSWER_EXTENSIONS.contains(&extension(file).as_str()));
    let named = inputs.map(|path| {
        let below = path.strip_prefix(&problem.folder).unwrap_or(&path);
        CaseFile { name: below.with_extension("").to_string_lossy().into_owned(), path, twin: None }
    });
    let mut cases: Vec<CaseFile> = named.collect();
    cases.sort_by(|a, b| natural_order(&a.name, &b.name).then_with(|| (&a.name, &a.path).cmp(&(&b.name, &b.path))));
    for later in 1..cases.len() {
        if cases[later].name == cases[later - 1].name {
            cases[later].twin = Some(cases[later - 1].path.clone());
        }
    }
    (cases, errors)
}

/// The valid cases among `files`. The others go to `errors`.
pub fn read_cases(problem: &Problem, files: Vec<CaseFile>, errors: &mut Vec<FileError>) -> Vec<Case> {
    let mut cases = Vec::with_capacity(files.len());
    for file in files {
        match file.read(problem) {
            Ok(case) => cases.push(case),
            Err(error) => errors.push(error),
        }
    }
    cases
}

/// All of the problem's cases, and the files that are not valid ones.
pub fn load_cases(problem: &Problem) -> (Vec<Case>, Vec<FileError>) {
    let (files, mut errors) = list_cases(problem);
    (read_cases(problem, files, &mut errors), errors)
}

/// Numbers compare by value, so `9` comes before `010`.
pub fn natural_order(a: impl AsRef<OsStr>, b: impl AsRef<OsStr>) -> std::cmp::Ordering {
    fn pieces(name: &OsStr) -> impl Iterator<Item = (usize, &[u8])> {
        name.as_encoded_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(|piece| {
            let digits = &piece[piece.iter().take_while(|&&byte| byte == b'0').count()..];
            if piece[0].is_ascii_digit() { (digits.len(), digits) } else { (usize::MAX, piece) }
        })
    }
    pieces(a.as_ref()).cmp(pieces(b.as_ref()))
}

fn read_pair(input: &Path, name: String) -> Result<Case, FileError> {
    let spellings =
        ANSWER_EXTENSIONS.into_iter().flat_map(|extension| [extension.to_owned(), extension.to_uppercase()]);
    let answer = spellings.map(|extension| input.with_extension(extension)).find(|answer| answer.exists());
    let answer = answer.ok_or_else(|| FileError::new(input, "has no answer beside it, in a .out or .ans file"))?;
    Ok(Case::new(name, text_file(input)?, text_file(&answer)?))
}

/// A file with a BOM, as Windows programs write them, is decoded. Any other stays on disk.
fn text_file(path: &Path) -> Result<Data, FileError> {
    if !path.is_file() {
        return Err(FileError::new(path, "not a regular file"));
    }
    let start =
        File::open(path).and_then(|file| files::read_start(&file, 3)).map_err(|cause| FileError::new(path, cause))?;
    match start[..] {
        [0xef, 0xbb, 0xbf] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => read_text(path).map(Data::Text),
        _ => Ok(Data::File(path.to_owned())),
    }
}
