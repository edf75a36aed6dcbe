//! Picks cases by `--case`.

use std::path::Path;

use anyhow::{Result, bail};

use super::cases::{CaseFile, natural_order};
use super::extension;
use judge_problem::excerpt;

/// The cases that any pattern names: by name, number, folder or glob.
pub fn select(mut cases: Vec<CaseFile>, patterns: &[String]) -> Result<Vec<CaseFile>> {
    if patterns.is_empty() {
        return Ok(cases);
    }
    let mut wanted = vec![false; cases.len()];
    for pattern in patterns {
        let names_file = ["yaml", "yml", "in", "out", "ans", "txt"].contains(&extension(Path::new(pattern)).as_str())
            && cases.iter().all(|case| case.name != *pattern);
        let bare = if names_file { &pattern[..pattern.rfind('.').unwrap_or(0)] } else { pattern };
        let bare = bare.trim_end_matches('/');
        let exact = cases.iter().any(|case| case.name == bare);
        let glob = glob::Pattern::new(bare).ok();
        let matches = |name: &str| {
            let last = name.rsplit('/').next().unwrap_or(name);
            let same = |own| natural_order(own, bare).is_eq() || glob.as_ref().is_some_and(|glob| glob.matches(own));
            let as_path = bare.ends_with(&format!("/{name}"));
            if exact { name == bare } else { same(name) || same(last) || as_path || Path::new(name).starts_with(bare) }
        };
        let chosen: Vec<usize> =
            (0..cases.len()).filter(|&index| !bare.is_empty() && matches(&cases[index].name)).collect();
        if chosen.is_empty() {
            let names: Vec<&str> = cases.iter().take(3).map(|case| case.name.as_str()).collect();
            bail!("no case matches {}; the names look like {}", excerpt(pattern), names.join(", "));
        }
        chosen.into_iter().for_each(|index| wanted[index] = true);
    }
    let mut wanted = wanted.into_iter();
    cases.retain(|_| wanted.next() == Some(true));
    Ok(cases)
}
