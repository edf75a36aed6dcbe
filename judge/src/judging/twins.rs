//! A package links one case into several groups, and lets a judge run it once.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::Result;

use super::CaseResult;
use judge_problem::{Case, Data, Problem};

pub struct Twins {
    /// For each case that has a twin, the place of the first of them.
    firsts: HashMap<usize, usize>,
    results: HashMap<usize, OnceLock<CaseResult>>,
}

impl Twins {
    pub fn among(problem: &Problem, cases: &[Case]) -> Self {
        let real = |data: &Data| if let Data::File(path) = data { path.canonicalize().ok() } else { None };
        let mut seen: HashMap<(PathBuf, PathBuf), Vec<usize>> = HashMap::new();
        let mut firsts = HashMap::new();
        for (at, case) in cases.iter().enumerate().filter(|_| problem.package.is_some()) {
            let Some(files) = real(&case.input).zip(real(&case.expected)) else { continue };
            let earlier = seen.entry(files).or_default();
            let own = problem.settings_of(&case.name);
            match earlier.iter().find(|&&other| problem.settings_of(&cases[other].name).judges_as(own)) {
                Some(&first) => firsts.extend([(first, first), (at, first)]),
                None => earlier.push(at),
            }
        }
        Self { results: firsts.values().map(|&first| (first, OnceLock::new())).collect(), firsts }
    }

    pub fn result(&self, at: usize, judge: impl FnOnce() -> Result<CaseResult>) -> Result<CaseResult> {
        let Some(shared) = self.firsts.get(&at).map(|first| &self.results[first]) else { return judge() };
        match shared.get() {
            Some(known) => Ok(known.clone()),
            None => judge().map(|result| shared.get_or_init(|| result).clone()),
        }
    }
}
