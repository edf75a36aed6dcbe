//! The user's own compiler flags, and the files that they name.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::pattern;
use crate::store;

/// Splits as a shell would. Inside quotes no shell has expanded `~`, so this does, wherever a path can start.
pub fn split_flags(text: &str) -> Result<Vec<String>> {
    let words = shlex::split(text).context("--flags has a quote that is never closed")?;
    let Some(home) = std::env::home_dir() else { return Ok(words) };
    let tilde = pattern("(^|^-[a-zA-Z]+|[=:,])~(/|$)");
    let expand = |found: &regex_lite::Captures| format!("{}{}{}", &found[1], home.display(), &found[2]);
    // A macro's value is no path.
    Ok(words
        .into_iter()
        .map(|word| if word.starts_with("-D") { word } else { tilde.replace_all(&word, expand).into_owned() })
        .collect())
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
