//! A package links one case into several groups, and lets a judge run it once.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::Result;

use super::CaseResult;
use judge_problem::{Case, Data, Problem};

/// For each case that has a twin, the place of the first of them.
pub struct Twins(HashMap<usize, usize>);

/// One submission's results on the twins.
pub struct SharedResults<'a> {
    twins: &'a Twins,
    /// By the place of the first twin.
    results: HashMap<usize, OnceLock<CaseResult>>,
}

impl Twins {
    pub fn among(problem: &Problem, cases: &[Case]) -> Self {
        let mut firsts = HashMap::new();
        if problem.package.is_none() {
            return Self(firsts);
        }
        let mut seen: HashMap<(PathBuf, PathBuf), Vec<usize>> = HashMap::new();
        for (at, case) in cases.iter().enumerate() {
            let Some(files) = real_path(&case.input).zip(case.expected.as_ref().and_then(real_path)) else { continue };
            let earlier = seen.entry(files).or_default();
            let settings = problem.settings_of(&case.name);
            match earlier.iter().find(|&&other| problem.settings_of(&cases[other].name).judges_as(settings)) {
                Some(&first) => firsts.extend([(first, first), (at, first)]),
                None => earlier.push(at),
            }
        }
        Self(firsts)
    }
}

impl<'a> SharedResults<'a> {
    pub fn new(twins: &'a Twins) -> Self {
        Self { twins, results: twins.0.values().map(|&first| (first, OnceLock::new())).collect() }
    }

    /// Calls `judge` unless a twin of the case at this place is done.
    pub fn result(&self, at: usize, judge: impl FnOnce() -> Result<CaseResult>) -> Result<CaseResult> {
        let Some(shared) = self.twins.0.get(&at).map(|first| &self.results[first]) else { return judge() };
        if let Some(known) = shared.get() {
            return Ok(known.clone());
        }
        let result = judge()?;
        Ok(shared.get_or_init(|| result).clone())
    }
}

fn real_path(data: &Data) -> Option<PathBuf> {
    if let Data::File(path) = data { path.canonicalize().ok() } else { None }
}
