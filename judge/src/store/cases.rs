//! Walks a problem's folder for its cases.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use walkdir::{DirEntry, WalkDir};

use super::{FileError, case_file, extension, is_ignored, problem_file, read_text, shown};
use crate::problem::{Case, Data, Io, Problem, excerpt, tokens};
use crate::process::files;

const ANSWER_EXTENSIONS: [&str; 2] = ["ans", "out"];

/// Whether a file could hold a case's input or answer.
pub fn is_case_file(path: &Path) -> bool {
    matches!(extension(path).as_str(), "yaml" | "yml" | "in" | "out" | "ans")
}

fn walk(folder: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    let entries = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
    entries.filter_entry(|entry| !is_ignored(entry.file_name()))
}

pub(super) fn has_input_files(folder: &Path) -> bool {
    walk(folder).flatten().any(|entry| extension(entry.path()) == "in")
}

/// Every file that a change to the cases would touch.
pub fn case_files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    walk(folder).flatten().map(DirEntry::into_path).filter(|path| is_case_file(path))
}

/// The files among the cases that give no answer away, such as a checker and its headers.
pub fn other_files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(folder).max_depth(4).into_iter();
    let visible = entries.filter_entry(|entry| entry.depth() == 0 || !is_ignored(entry.file_name())).flatten();
    visible.filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path).filter(|path| !is_case_file(path))
}

/// Where the links among the cases lead.
pub fn linked_places(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let links = walk(folder).flatten().filter(DirEntry::path_is_symlink);
    links.filter(|link| link.file_type().is_dir() || is_case_file(link.path())).map(DirEntry::into_path)
}

/// The problem's cases in natural order, and the files that are not valid ones.
pub fn load_cases(problem: &Problem) -> (Vec<Case>, Vec<FileError>) {
    let (mut found, mut errors) = (Vec::new(), Vec::new());
    // Without a problem.yaml, any YAML file is another tool's.
    let has_yaml_cases = problem_file::find(&problem.folder).is_some();
    for entry in walk(&problem.folder) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) if entry.depth() == 1 && problem_file::is_problem_file(entry.file_name()) => {}
            Ok(entry) => match extension(entry.path()).as_str() {
                "yaml" | "yml" if has_yaml_cases => found.push(entry.into_path()),
                "in" if problem.io == Io::Stdio => found.push(entry.into_path()),
                _ => {}
            },
            Err(error) => errors.extend(walk_error(&error)),
        }
    }
    let named = found.into_iter().map(|path| {
        let below = path.strip_prefix(&problem.folder).unwrap_or(&path);
        (below.with_extension("").to_string_lossy().into_owned(), path)
    });
    let mut named: Vec<(String, PathBuf)> = named.collect();
    named.sort_by(|a, b| natural_order(&a.0, &b.0).then_with(|| a.cmp(b)));
    let mut cases = Vec::with_capacity(named.len());
    for (index, (name, path)) in named.iter().enumerate() {
        let case = match named[..index].last().filter(|(previous, _)| previous == name) {
            Some((_, twin)) => Err(FileError::new(path, format!("has the same name as {}", shown(twin)))),
            None if extension(path) == "in" => read_pair(path, name.clone()),
            None => case_file::read(path, name.clone(), problem),
        };
        match case {
            Ok(case) => cases.push(case),
            Err(error) => errors.push(error),
        }
    }
    (cases, errors)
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

/// A loop hides no case, and neither does a dangling link that is not named like one.
fn walk_error(error: &walkdir::Error) -> Option<FileError> {
    let (path, cause) = (error.path()?, error.io_error()?);
    if is_ignored(path.file_name()?) {
        return None;
    }
    if path.is_symlink() && !path.exists() {
        return is_case_file(path).then(|| FileError::new(path, "a link that leads to no file"));
    }
    Some(FileError::new(path, cause))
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

/// Pairs of cases with one input and different answers.
pub fn contradictions<'a>(problem: &Problem, cases: &'a [Case]) -> Vec<(&'a Case, &'a Case)> {
    let mut first_with_input = HashMap::new();
    let clashes = cases.iter().filter_map(|case| {
        let first = *first_with_input.entry(fingerprint(&case.input)).or_insert(case);
        (first.name != case.name && !same_answer(problem, &first.expected, &case.expected)).then_some((first, case))
    });
    clashes.collect()
}

/// Equal for equal inputs, wherever they are kept.
pub fn fingerprint(input: &Data) -> blake3::Hash {
    match input {
        Data::Values(packed) => blake3::hash(packed.bytes()),
        Data::Text(text) => blake3::hash(text.as_bytes()),
        Data::File(_) => {
            let mut hasher = blake3::Hasher::new();
            let _ = super::open(input).map(|file| hasher.update_reader(file).map(drop));
            hasher.finalize()
        }
    }
}

/// With a checker, different answers can both be right.
pub(super) fn same_answer(problem: &Problem, a: &Data, b: &Data) -> bool {
    if problem.checker.is_some() {
        return true;
    }
    if let (Some(a), Some(b)) = (a.value(), b.value()) {
        return a.accepts(&b, problem.double_tolerance());
    }
    let (Ok(a), Ok(b)) = (super::open(a), super::open(b)) else { return false };
    matches!(tokens::first_difference(&a, &b, problem.tolerance), Ok(None))
}

/// The cases that any pattern names: by name, number, folder or glob.
pub fn select(mut cases: Vec<Case>, patterns: &[String]) -> Result<Vec<Case>> {
    if patterns.is_empty() {
        return Ok(cases);
    }
    let mut wanted = vec![false; cases.len()];
    for pattern in patterns {
        let bare = if is_case_file(Path::new(pattern)) { &pattern[..pattern.rfind('.').unwrap_or(0)] } else { pattern };
        let bare = bare.trim_end_matches('/');
        let exact = cases.iter().any(|case| case.name == bare);
        let glob = glob::Pattern::new(bare).ok();
        let matches = |name: &str| {
            let last = name.rsplit('/').next().unwrap_or(name);
            let same = |own| natural_order(own, bare).is_eq() || glob.as_ref().is_some_and(|glob| glob.matches(own));
            let as_path = bare.ends_with(&format!("/{name}"));
            if exact { name == bare } else { same(name) || same(last) || as_path || Path::new(name).starts_with(bare) }
        };
        let chosen: Vec<usize> =
            (0..cases.len()).filter(|&index| !bare.is_empty() && matches(&cases[index].name)).collect();
        if chosen.is_empty() {
            let names: Vec<&str> = cases.iter().take(3).map(|case| case.name.as_str()).collect();
            bail!("no case matches {}; the names look like {}", excerpt(pattern), names.join(", "));
        }
        chosen.into_iter().for_each(|index| wanted[index] = true);
    }
    let mut wanted = wanted.into_iter();
    cases.retain(|_| wanted.next() == Some(true));
    Ok(cases)
}
