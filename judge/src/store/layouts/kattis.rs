//! Kattis packages. Only their `data/` can be judged, as plain pairs, so this refuses what that would get wrong.

use std::path::Path;

use regex_lite::Regex;

use crate::problem::Problem;
use crate::store::{FileError, read_text};

pub fn read(folder: &Path) -> Option<Result<Problem, FileError>> {
    refuse_package(folder).or_else(|| refuse_interactive_data(folder)).map(Err)
}

fn has_line(file: &Path, line: &str) -> Option<bool> {
    Some(Regex::new(&format!("(?mi){line}")).ok()?.is_match(&read_text(file).ok()?))
}

fn refuse_package(folder: &Path) -> Option<FileError> {
    let file = folder.join("problem.yaml");
    let is_package = folder.join("data/secret").is_dir() && !has_line(&file, r#"(^|[{,])\s*["']?(io|class)["']?\s*:"#)?;
    is_package.then(|| FileError::new(&file, "this is a Kattis package; give its data/ folder to --cases"))
}

fn refuse_interactive_data(folder: &Path) -> Option<FileError> {
    let real = folder.canonicalize().ok()?;
    let file = real.ancestors().find(|folder| folder.ends_with("data"))?.with_file_name("problem.yaml");
    has_line(&file, r"^(type|validation):[^#\n]*interactive")?
        .then(|| FileError::new(&file, "interactive problems are not supported"))
}
