//! `judge check --validators`: a package's input validators, on each of its cases.

use std::ops::ControlFlow;

use anyhow::Result;

use super::session::Session;
use crate::judging::{BuiltChecker, in_order};
use crate::report::safe;
use judge_language::Unsupported;
use judge_problem::{Case, Problem, counted};
use judge_process::{Confinement, Launcher};
use judge_store as store;

const LINES_OF_A_REFUSAL: usize = 6;

impl Session<'_> {
    /// The faults that they find.
    pub fn run_validators(&self, problem: &Problem, cases: &[Case]) -> Result<Vec<String>> {
        let all = problem.package.as_ref().map_or(&[][..], |package| &package.input_validators);
        let mut faults = Vec::new();
        let mut ran = 0;
        for validator in all {
            match self.referee("input validator", validator, problem) {
                Ok(built) => {
                    faults.extend(self.refusals(&built, &validator.source, problem, cases)?);
                    ran += 1;
                }
                Err(error) => {
                    let Unsupported(reason) = error.downcast()?;
                    self.terminal.warn(&format!("{} is not run: {reason}", store::shown(&validator.source)));
                }
            }
        }
        match ran {
            0 if all.is_empty() => self.terminal.warn(&format!("{} has no input validators", problem.name)),
            0 => faults.push(format!("{}: none of its input validators can be run", store::shown(problem.root()))),
            _ => self.terminal.say(safe(&format!(
                "  {} ran on {}",
                counted(ran, "input validator"),
                counted(cases.len(), "case")
            ))),
        }
        Ok(faults)
    }

    fn refusals(
        &self,
        validator: &BuiltChecker,
        source: &std::path::Path,
        problem: &Problem,
        cases: &[Case],
    ) -> Result<Vec<String>> {
        let launchers = (0..self.flags.jobs().min(cases.len())).map(|_| self.host.launcher(Confinement::Submission));
        let work = |launcher: &mut Launcher, case: &Case| {
            let arguments = problem.settings_of(&case.name).arguments_for_validator(source);
            let said = validator.validate(launcher, &case.input, &arguments)?;
            Ok(said.map(|said| {
                let lines = Vec::from_iter(said.lines().take(LINES_OF_A_REFUSAL)).join("\n    ");
                format!(
                    "{}/{}: {} refuses it: {lines}",
                    store::shown(&problem.folder),
                    case.name,
                    validator.program.label
                )
            }))
        };
        let mut refusals = Vec::new();
        in_order(&mut launchers.collect::<Result<Vec<_>>>()?, cases.iter(), work, |refusal| {
            refusals.extend(refusal);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(refusals)
    }
}
