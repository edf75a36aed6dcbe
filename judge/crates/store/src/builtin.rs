//! The Unjumpers problem and its solution, embedded so that an installed judge needs no checkout.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use include_dir::{Dir, include_dir};

use super::draft::{clear_drafts, create_folder};

static PROBLEM: Dir = include_dir!("$CARGO_MANIFEST_DIR/cases/unjumpers");
const SOLUTION: &str = include_str!("../solution/lib.rs");

/// Lays out `cases/` and `solution/` below `folder` as in the repository, and returns the first.
pub fn unpack_builtin(folder: &Path) -> Result<PathBuf> {
    let cases = folder.join("cases");
    let source = folder.join("solution/src");
    fs::create_dir_all(cases.join("unjumpers"))?;
    PROBLEM.extract(cases.join("unjumpers"))?;
    fs::create_dir_all(&source)?;
    fs::write(source.join("lib.rs"), SOLUTION)?;
    Ok(cases)
}

/// Creates the folder `cases` for the user to keep, with the solution inside as its reference.
pub fn install_builtin(cases: &Path) -> Result<()> {
    clear_drafts(&Path::new(".").join(cases).with_file_name(""));
    create_folder(cases, |draft| {
        let folder = draft.join("unjumpers");
        fs::create_dir(&folder)?;
        PROBLEM.extract(&folder)?;
        fs::write(folder.join("reference.rs"), SOLUTION)?;
        let description = folder.join("problem.yaml");
        Ok(fs::write(&description, fs::read_to_string(&description)?.replace("../../solution", "reference.rs"))?)
    })
}
