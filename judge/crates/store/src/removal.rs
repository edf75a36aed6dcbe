//! Takes cases out of a problem without destroying them.

use std::fs;
use std::path::PathBuf;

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
    let places = |suffix: String| {
        let place = |file: &PathBuf| {
            let below = file.strip_prefix(&problem.folder).unwrap_or(file);
            let mut name = below.file_stem().unwrap_or_default().to_owned();
            name.push(&suffix);
            name.extend(below.extension().into_iter().flat_map(|extension| [".".as_ref(), extension]));
            problem.folder.join(FOLDER).join(below).with_file_name(name)
        };
        Vec::from_iter(files.iter().map(place))
    };
    let free =
        numbered("", '-').map(places).find(|places| places.iter().all(|place| place.symlink_metadata().is_err()));
    let moves: Vec<(PathBuf, PathBuf)> = files.iter().cloned().zip(free.unwrap_or_default()).collect();
    for (from, to) in &moves {
        let moved = fs::create_dir_all(to.parent().unwrap_or(to)).and_then(|()| fs::rename(from, to));
        moved.with_context(|| format!("cannot move {} to {}", shown(from), shown(to)))?;
    }
    Ok(moves)
}
