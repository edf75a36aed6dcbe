//! A short cut for a program that is run on many small inputs. It can tell that a run passes, and never that it fails.

use anyhow::Result;

use super::compare::compare;
use super::exchange::{Answer, Exchange};
use super::{CaseResult, CaseRunner, Question};
use judge_language::Program;
use judge_problem::{Data, Problem, Verdict};
use judge_process::{Launcher, Warm};
use judge_store as store;

/// In bytes. A larger input takes longer to work through than the program takes to start.
const LARGEST_INPUT: u64 = 16 * 1024;
/// Each miss wastes a start. This many runs must have gone well for each one after the first few.
const HITS_PER_MISS: u64 = 10;
const FREE_MISSES: u64 = 3;

/// One worker's warm process for one program.
#[derive(Default)]
pub struct Shortcut {
    process: Option<Warm>,
    hits: u64,
    misses: u64,
    /// The first run is a fresh one, which shows that the program can even start within its limits.
    was_offered: bool,
}

impl Shortcut {
    /// The program's answer as [`CaseRunner::solve`] gives it, or `None` if it must be run afresh.
    pub fn solve(&mut self, runner: &CaseRunner, program: &Program, input: &Data) -> Result<Option<CaseResult>> {
        let Some((result, answer)) = self.execute(runner, program, input)? else { return Ok(None) };
        Ok(answer.into_data(program).ok().map(|actual| CaseResult { actual: Some(actual), ..result }))
    }

    /// What [`CaseRunner::judge_input`] gives, but to be believed only if it has not failed.
    pub fn judge(
        &mut self,
        runner: &CaseRunner,
        launcher: &mut Launcher,
        program: &Program,
        input: &Data,
        expected: Option<&Data>,
    ) -> Result<Option<CaseResult>> {
        let Some((mut result, answer)) = self.execute(runner, program, input)? else { return Ok(None) };
        compare(runner, launcher, Question::of_input(runner.problem, input, expected), answer, &mut result)?;
        Ok(Some(result))
    }

    fn pays(&self) -> bool {
        self.misses < FREE_MISSES + self.hits / HITS_PER_MISS
    }

    fn execute(
        &mut self,
        runner: &CaseRunner,
        program: &Program,
        input: &Data,
    ) -> Result<Option<(CaseResult, Answer)>> {
        let CaseRunner { problem, host, .. } = *runner;
        let is_first = !std::mem::replace(&mut self.was_offered, true);
        let Some(renewal) = program.renewal() else { return Ok(None) };
        if is_first || !self.pays() || !can_run_warm(problem, input) {
            return Ok(None);
        }
        host.cancel.check()?;
        let exchange = Exchange::open(problem, input, None)?;
        let output = exchange.output_limits();
        if self.process.is_none() {
            self.process = Warm::start(host, output.applied_to(program.job(problem.limits)), renewal)?;
        }
        let usage = match &mut self.process {
            Some(warm) => warm.run(exchange.files())?,
            None => None,
        };
        let Some(usage) = usage else {
            self.process = None;
            self.misses += 1;
            return Ok(None);
        };
        self.hits += 1;
        // A warm run skips most of the runtime's shutdown, so no output may be output that was never flushed.
        if !(1..=output.file_size).contains(&exchange.answer_size()?) {
            return Ok(None);
        }
        let result = CaseResult { usage, ..CaseResult::new(Verdict::Accepted, None) };
        Ok(exchange.answer()?.ok().map(|answer| (result, answer)))
    }
}

fn can_run_warm(problem: &Problem, input: &Data) -> bool {
    let is_plain =
        problem.settings_of("").arguments.is_empty() && !problem.files.are_used() && !problem.io.is_interactive();
    is_plain && store::size(input) <= LARGEST_INPUT
}
