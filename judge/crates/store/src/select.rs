//! Picks cases by `--case`.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, bail};

use super::cases::{CaseFile, natural_order};
use super::extension;
use judge_problem::excerpt;

/// The cases that any pattern names: by name, number, folder or glob.
pub fn select(cases: Vec<CaseFile>, patterns: &[String]) -> Result<Vec<CaseFile>> {
    if patterns.is_empty() {
        return Ok(cases);
    }
    let mut wanted = HashSet::new();
    for pattern in patterns {
        let chosen = named_by(pattern, &cases);
        if chosen.is_empty() {
            let names: Vec<&str> = cases.iter().take(3).map(|case| case.name.as_str()).collect();
            bail!("no case matches {}; the names look like {}", excerpt(pattern), names.join(", "));
        }
        wanted.extend(chosen);
    }
    Ok(cases.into_iter().enumerate().filter(|(at, _)| wanted.contains(at)).map(|(_, case)| case).collect())
}

/// Their positions. A pattern that is a case's whole name names no other.
fn named_by(pattern: &str, cases: &[CaseFile]) -> Vec<usize> {
    let is_name = |text: &str| cases.iter().any(|case| case.name == text);
    let has_extension = ["yaml", "yml", "in", "out", "ans", "txt"].contains(&extension(Path::new(pattern)).as_str());
    let names_file = has_extension && !is_name(pattern);
    let bare = if names_file { &pattern[..pattern.rfind('.').unwrap_or(0)] } else { pattern };
    let bare = bare.trim_end_matches('/');
    if bare.is_empty() {
        return Vec::new();
    }
    let is_exact = is_name(bare);
    let glob = glob::Pattern::new(bare).ok();
    let fits = |text: &str| natural_order(text, bare).is_eq() || glob.as_ref().is_some_and(|glob| glob.matches(text));
    let matches = |name: &str| {
        if is_exact {
            return name == bare;
        }
        let last = name.rsplit('/').next().unwrap_or(name);
        let is_its_path = bare.ends_with(&format!("/{name}"));
        let is_its_folder = Path::new(name).starts_with(bare);
        fits(name) || fits(last) || is_its_path || is_its_folder
    };
    (0..cases.len()).filter(|&at| matches(&cases[at].name)).collect()
}
