//! One submission on all its cases.

use std::collections::HashMap;
use std::ops::ControlFlow;

use anyhow::{Result, anyhow};

use super::{CaseResult, CaseRunner, Verdict, in_order};
use crate::language::{Program, Source};
use crate::problem::scoring::{Mark, Score};
use crate::problem::{Case, Problem};
use crate::process::Printed;

/// Later failures keep their verdict and cause, but not their prints.
const FAILURES_KEPT_WHOLE: usize = 100;

pub struct SubmissionResult<'a> {
    pub source: &'a Source,
    pub problem: &'a Problem,
    pub total: usize,
    pub compile_error: Option<String>,
    /// In order. With `--fail-fast`, fewer than `total`.
    pub results: Vec<(&'a Case, CaseResult)>,
    pub score: Score,
}

impl<'a> SubmissionResult<'a> {
    /// Fills in `score`. A case that was not run counts as failed.
    pub fn add_up(&mut self) -> Result<()> {
        let Some(root) = &self.problem.scoring else {
            self.score = Score::all_or_nothing(self.verdict() == Verdict::Accepted);
            return Ok(());
        };
        let mark = |result: &CaseResult| Mark { passed: result.passed(), award: result.award };
        let marks: HashMap<&str, Mark> =
            self.results.iter().map(|(case, result)| (case.name.as_str(), mark(result))).collect();
        let score = root.score(&|case| marks.get(case).copied().unwrap_or_default());
        self.score = score.map_err(|fault| anyhow!("cannot score {}: {fault}", self.source.label))?;
        // Even where a rejected case is worth something.
        if self.compile_error.is_some() || (root.stops_at_failure && !self.score.is_accepted) {
            self.score.points = 0.0;
        }
        Ok(())
    }

    pub fn failures(&self) -> impl Iterator<Item = &(&'a Case, CaseResult)> {
        self.results.iter().filter(|(_, result)| !result.passed())
    }

    pub fn passed(&self) -> usize {
        self.results.len() - self.failures().count()
    }

    pub fn verdict(&self) -> Verdict {
        match (&self.compile_error, self.failures().next()) {
            (Some(_), _) => Verdict::CompileError,
            (None, Some((_, first_failure))) => first_failure.verdict,
            (None, None) => Verdict::Accepted,
        }
    }
}

impl CaseRunner<'_> {
    /// Calls `on_result` in the cases' order, as results arrive.
    pub fn judge_all<'c>(
        &self,
        program: &Program,
        cases: &'c [Case],
        jobs: usize,
        fail_fast: bool,
        mut on_result: impl FnMut(&Case, &CaseResult) + Send,
    ) -> Result<Vec<(&'c Case, CaseResult)>> {
        let (mut results, mut failures) = (Vec::with_capacity(cases.len()), 0);
        let work = |launcher: &mut _, case| Ok((case, self.judge(launcher, program, case)?));
        in_order(&mut self.launchers(jobs.min(cases.len()))?, cases.iter(), work, |(case, mut result)| {
            on_result(case, &result);
            failures += usize::from(!result.passed());
            if result.passed() || failures > FAILURES_KEPT_WHOLE {
                result.stdout = Printed::default();
                result.stderr = Printed::default();
                result.mismatch = None;
                result.transcript = None;
            }
            results.push((case, result));
            Ok(if fail_fast && failures > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok(results)
    }
}
