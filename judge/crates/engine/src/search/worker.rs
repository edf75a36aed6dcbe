//! What one thread of a search runs programs with.

use anyhow::Result;

use crate::judging::{CaseResult, CaseRunner, Shortcut};
use judge_language::Program;
use judge_problem::Data;
use judge_process::Launcher;

pub struct Worker {
    pub launcher: Launcher,
    pub submission: Shortcut,
    pub reference: Shortcut,
}

impl Worker {
    pub fn new(runner: &CaseRunner) -> Result<Self> {
        Ok(Self { launcher: runner.launcher()?, submission: Shortcut::default(), reference: Shortcut::default() })
    }

    /// A result that `matters` always comes from a fresh process.
    pub fn judge(
        &mut self,
        runner: &CaseRunner,
        submission: &Program,
        input: &Data,
        expected: Option<&Data>,
        matters: impl Fn(&CaseResult) -> bool,
    ) -> Result<CaseResult> {
        match self.submission.judge(runner, &mut self.launcher, submission, input, expected)? {
            Some(result) if !matters(&result) => Ok(result),
            _ => runner.judge_input(&mut self.launcher, submission, input, expected),
        }
    }
}
