//! Adds a layout to a problem.yaml that has none, leaving the rest of the file as it is.

use std::fs::{self, OpenOptions};
use std::io::Write;

use anyhow::{Context, Result, ensure};

use super::text::read_bytes;
use super::{description, problem_file, shown};
use judge_problem::{Io, Problem};

/// The `unchecked` sentences go with it, since it is not the whole truth without them.
pub fn append_layout(problem: &Problem, io: &Io, unchecked: &[String]) -> Result<()> {
    let keys = description::render(io) + &description::render_list("unchecked_constraints", unchecked);
    let by_hand =
        || format!("add this to {} yourself:\n{}", shown(&problem.folder.join("problem.yaml")), keys.trim_end());
    let path = problem_file::find(&problem.folder).with_context(by_hand)?;
    let old = read_bytes(&path)?;
    let start = if old.ends_with(b"\n") { "" } else { "\n" };
    let ending = if old.contains(&b'\r') { "\r\n" } else { "\n" };
    let addition = format!("{start}{keys}").replace('\n', ending);
    // The file may be in braces or UTF-16, or have one of the keys.
    let trial = tempfile::NamedTempFile::new()?;
    fs::write(&trial, [&old, addition.as_bytes()].concat())?;
    ensure!(problem_file::read(trial.path()).is_ok_and(|read| read.io == *io), by_hand());
    let appended = OpenOptions::new().append(true).open(&path).and_then(|mut file| file.write_all(addition.as_bytes()));
    appended.with_context(|| format!("cannot write {}", shown(&path)))
}
