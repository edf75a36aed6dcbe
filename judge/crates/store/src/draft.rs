//! Folders that appear whole or not at all.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result};

use super::shown;
use judge_process::CleanUp;

const PREFIX: &str = ".judge-draft-";

/// Lets `fill` write a hidden folder, which then takes the name `folder`.
pub fn create_folder(folder: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let _clean_up = CleanUp::begin();
    let absolute = std::path::absolute(folder)?;
    let parent = absolute.parent().unwrap_or(&absolute);
    let is_parent_new = !parent.exists();
    let created = fs::create_dir_all(parent).map_err(Into::into).and_then(|()| fill_and_rename(&absolute, fill));
    if created.is_err() && is_parent_new {
        let _ = fs::remove_dir(parent);
    }
    created.with_context(|| format!("cannot create {}", shown(folder)))
}

/// The same, for an absolute path whose parent exists.
pub fn fill_and_rename(folder: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let parent = folder.parent().unwrap_or(folder);
    // A shared lock on the parent says that a draft in it is alive.
    let lock = File::open(parent)?;
    let _ = lock.lock_shared();
    let draft = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?;
    fill(draft.path())?;
    // A rename replaces only an empty folder.
    Ok(fs::rename(draft.path(), folder)?)
}

/// Removes the drafts that killed judges left in `parent`, unless another judge is writing one now.
pub fn clear_drafts(parent: &Path) {
    let Some(_lock) = File::open(parent).ok().filter(|parent| parent.try_lock().is_ok()) else { return };
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(PREFIX) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
