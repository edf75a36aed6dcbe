//! Takes cases out of a problem without destroying them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::cases::files_of_case;
use super::shown;
use super::zips::refuse_change;
use judge_problem::{Problem, numbered};

/// Hidden, so that no judge reads it.
const FOLDER: &str = ".removed";

/// Whether a removed case had this name, which must stay free for its return.
pub fn was_removed(problem: &Problem, name: &str) -> bool {
    let extensions = ["yaml", "yml", "in"];
    extensions.iter().any(|extension| problem.folder.join(FOLDER).join(format!("{name}.{extension}")).exists())
}

/// Where each of the case's files was, and where it is now.
pub fn remove_case(problem: &Problem, name: &str) -> Result<Vec<(PathBuf, PathBuf)>> {
    refuse_change(&problem.folder)?;
    let files = files_of_case(problem, name);
    let places = |suffix: String| Vec::from_iter(files.iter().map(|file| place_for(problem, file, &suffix)));
    let are_free = |places: &Vec<PathBuf>| places.iter().all(|place| place.symlink_metadata().is_err());
    let free = numbered("", '-').map(places).find(are_free);
    let moves: Vec<(PathBuf, PathBuf)> = files.iter().cloned().zip(free.unwrap_or_default()).collect();
    for (from, to) in &moves {
        let moved = fs::create_dir_all(to.parent().unwrap_or(to)).and_then(|()| fs::rename(from, to));
        moved.with_context(|| format!("cannot move {} to {}", shown(from), shown(to)))?;
    }
    Ok(moves)
}

/// Where a removed file goes, with `suffix` before its extension.
fn place_for(problem: &Problem, file: &Path, suffix: &str) -> PathBuf {
    let below = file.strip_prefix(&problem.folder).unwrap_or(file);
    let mut name = below.file_stem().unwrap_or_default().to_owned();
    name.push(suffix);
    if let Some(extension) = below.extension() {
        name.push(".");
        name.push(extension);
    }
    problem.folder.join(FOLDER).join(below).with_file_name(name)
}
