//! `judge check`.

use anyhow::Result;

use super::{flags, perform};
use crate::report::{LibraryText, Reporter, Terminal};
use judge_engine::{Status, jobs};

/// List the problems and validate their cases
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  judge check --cases cases/\n  judge check --cases package.zip --validators")]
pub struct Check {
    /// Also run a package's input validators; without this, none of a package's code runs
    #[arg(long)]
    validators: bool,
    #[command(flatten)]
    problem: flags::WholeProblem,
    #[command(flatten)]
    validator: flags::Validator,
    #[command(flatten)]
    jobs: flags::Jobs,
    #[command(flatten)]
    sandbox: flags::Sandbox,
}

impl Check {
    pub fn execute(self, terminal: &Terminal) -> Result<Status> {
        let options = &flags::options(&[&self.problem, &self.validator, &self.jobs, &self.sandbox])?;
        perform(jobs::Check { validators: self.validators }, options, Reporter::new(terminal).with(LibraryText))
    }
}
