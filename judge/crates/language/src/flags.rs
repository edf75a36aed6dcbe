//! The user's own compiler flags, and the files that they name.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use judge_store as store;

/// Splits as a shell would, and expands `~`.
pub fn split_flags(text: &str) -> Result<Vec<String>> {
    let words = shlex::split(text).context("--flags has a quote that is never closed")?;
    Ok(words.iter().map(|word| store::with_home(word)).collect())
}

/// The values of an option, whether it is written `-I x`, `-Ix` or `--extern=x`.
pub fn values<'a>(flags: &[&'a str], option: &str) -> Vec<&'a str> {
    let mut values = Vec::new();
    let mut words = flags.iter().copied();
    while let Some(word) = words.next() {
        match word.strip_prefix(option) {
            Some("") => values.extend(words.next()),
            Some(attached) => values.push(attached.strip_prefix('=').unwrap_or(attached)),
            None => {}
        }
    }
    values
}

pub fn libraries_in(folder: &Path) -> Vec<PathBuf> {
    let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    files.filter(|file| ["a", "so", "rlib"].contains(&store::extension(file).as_str())).collect()
}
