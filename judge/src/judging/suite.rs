//! One submission on all its cases.

use std::ops::ControlFlow;

use anyhow::Result;

use super::{Judge, Judged, Verdict, in_order};
use crate::language::{Program, Source};
use crate::problem::{Case, Problem};
use crate::process::Printed;

/// Later failures keep their verdict and cause, but not their prints.
const FAILURES_KEPT_WHOLE: usize = 100;

pub struct Graded<'a> {
    pub source: &'a Source,
    pub problem: &'a Problem,
    pub total: usize,
    pub compile_error: Option<String>,
    /// In order. With `--fail-fast`, fewer than `total`.
    pub results: Vec<(&'a Case, Judged)>,
}

impl<'a> Graded<'a> {
    pub fn failures(&self) -> impl Iterator<Item = &(&'a Case, Judged)> {
        self.results.iter().filter(|(_, judged)| !judged.passed())
    }

    pub fn passed(&self) -> usize {
        self.results.len() - self.failures().count()
    }

    pub fn verdict(&self) -> Verdict {
        let first_failure = self.failures().next().map(|(_, judged)| judged.verdict);
        self.compile_error.as_ref().map(|_| Verdict::CompileError).or(first_failure).unwrap_or(Verdict::Accepted)
    }
}

impl Judge<'_> {
    /// Calls `on_result` in the cases' order, as results arrive.
    pub fn judge_all<'c>(
        &self,
        program: &Program,
        cases: &'c [Case],
        jobs: usize,
        fail_fast: bool,
        mut on_result: impl FnMut(&Case, &Judged) + Send,
    ) -> Result<Vec<(&'c Case, Judged)>> {
        let (mut results, mut failures) = (Vec::with_capacity(cases.len()), 0);
        let work = |launcher: &mut _, case| Ok((case, self.judge(launcher, program, case)?));
        in_order(&mut self.launchers(jobs.min(cases.len()))?, cases.iter(), work, |(case, mut judged)| {
            on_result(case, &judged);
            failures += usize::from(!judged.passed());
            if judged.passed() || failures > FAILURES_KEPT_WHOLE {
                (judged.stdout, judged.stderr, judged.mismatch) = (Printed::default(), Printed::default(), None);
            }
            results.push((case, judged));
            Ok(if fail_fast && failures > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok(results)
    }
}
