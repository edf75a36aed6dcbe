//! The ways in which problems lie in a folder. A layout is one file, and one line in [`LAYOUTS`].

mod described;
mod kattis;
pub mod pairs;

use std::path::Path;

use super::FileError;
use crate::problem::Problem;

/// Gives `None` for a folder that is not in its layout.
type Layout = fn(&Path) -> Option<Result<Problem, FileError>>;

/// Those in which a file says what the folder is. Any other folder can only be [`pairs`].
const LAYOUTS: [Layout; 2] = [kattis::read, described::read];

pub fn read_declared(folder: &Path) -> Option<Result<Problem, FileError>> {
    LAYOUTS.iter().find_map(|layout| layout(folder))
}
