//! The judge's own layout: a folder with a problem.yaml.

use std::path::Path;

use crate::problem::Problem;
use crate::store::{FileError, problem_file};

pub fn read(folder: &Path) -> Option<Result<Problem, FileError>> {
    problem_file::find(folder).map(|file| problem_file::read(&file))
}
