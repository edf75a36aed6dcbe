//! The flags that several commands share, in groups. A command takes only the groups that it uses.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};

use judge_engine::Options;
use judge_problem::{Compare, Protocol, Tolerance, parse_memory, parse_time};

const PROBLEM: &str = "The problem";
const SETTINGS: &str = "In place of its settings";
const RUNNING: &str = "Building and running";

pub trait Group {
    fn fill(&self, options: &mut Options);
}

pub fn options(groups: &[&dyn Group]) -> Result<Options> {
    let mut options = Options::default();
    groups.iter().for_each(|group| group.fill(&mut options));
    let overrides = &options.overrides;
    if overrides.protocol.is_some() && overrides.checker.is_none() && overrides.interactor.is_none() {
        bail!("--protocol needs --checker or --interactor");
    }
    Ok(options)
}

#[derive(clap::Args)]
pub struct Library {
    /// One problem's folder, a package, or a folder or zip of those [default: the nearest cases/]
    #[arg(long, value_name = "DIR", help_heading = PROBLEM)]
    cases: Option<PathBuf>,
}

impl Group for Library {
    fn fill(&self, options: &mut Options) {
        options.cases = self.cases.clone();
    }
}

#[derive(clap::Args)]
pub struct Choice {
    #[command(flatten)]
    library: Library,
    /// The problem, by folder or class name
    #[arg(long, value_name = "NAME", help_heading = PROBLEM)]
    problem: Option<String>,
}

impl Group for Choice {
    fn fill(&self, options: &mut Options) {
        self.library.fill(options);
        options.problem = self.problem.clone();
    }
}

/// What a single run depends on.
#[derive(clap::Args)]
pub struct Conditions {
    /// CPU time for each case, such as 2s or 500ms
    #[arg(long, value_name = "TIME", value_parser = parse_time, help_heading = SETTINGS)]
    time_limit: Option<Duration>,
    /// Memory for each case, such as 256MB
    #[arg(long, value_name = "SIZE", value_parser = parse_memory, help_heading = SETTINGS)]
    memory_limit: Option<u64>,
    /// Let this program talk to the submission
    #[arg(long, value_name = "FILE", help_heading = SETTINGS)]
    interactor: Option<PathBuf>,
    /// How the interactor, or else the checker, is called [default: told from its source]
    #[arg(long, help_heading = SETTINGS)]
    protocol: Option<Protocol>,
}

impl Group for Conditions {
    fn fill(&self, Options { overrides, .. }: &mut Options) {
        overrides.time_limit = self.time_limit;
        overrides.memory_limit = self.memory_limit;
        overrides.interactor = self.interactor.clone();
        overrides.protocol = self.protocol;
    }
}

#[derive(clap::Args)]
pub struct Answers {
    /// Let this program decide whether an answer is right
    #[arg(long, value_name = "FILE", help_heading = SETTINGS)]
    checker: Option<PathBuf>,
    /// Accept numbers within this absolute or relative error
    #[arg(long, value_name = "ERROR", value_parser = Tolerance::parse, help_heading = SETTINGS)]
    tolerance: Option<Tolerance>,
    /// How answers are compared [default: tokens]
    #[arg(long, value_name = "MODE", help_heading = SETTINGS)]
    compare: Option<Compare>,
    /// Accept an answer in any letter case
    #[arg(long, help_heading = SETTINGS)]
    ignore_case: bool,
}

impl Group for Answers {
    fn fill(&self, Options { overrides, .. }: &mut Options) {
        overrides.checker = self.checker.clone();
        overrides.tolerance = self.tolerance;
        overrides.compare = self.compare;
        overrides.ignore_case = self.ignore_case;
    }
}

#[derive(clap::Args)]
pub struct Inputs {
    /// What a valid standard input is, such as 'n=1..2e5; a[n]=1..1e9'
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = SETTINGS)]
    layout: Option<String>,
    /// What else holds of a valid input, such as 'distinct(a)'; may repeat
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = SETTINGS)]
    rule: Vec<String>,
}

impl Group for Inputs {
    fn fill(&self, Options { overrides, .. }: &mut Options) {
        overrides.layout = self.layout.clone();
        overrides.rules = self.rule.clone();
    }
}

/// For the commands that make or take in inputs.
#[derive(clap::Args)]
pub struct Validator {
    /// Let this program decide whether an input is valid: it reads one, and exits 0 or 42 if so
    #[arg(long, value_name = "FILE", help_heading = SETTINGS)]
    validator: Option<PathBuf>,
}

impl Group for Validator {
    fn fill(&self, Options { overrides, .. }: &mut Options) {
        overrides.validator = self.validator.clone();
    }
}

/// A problem, and all that a flag can say of it.
#[derive(clap::Args)]
pub struct WholeProblem {
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    conditions: Conditions,
    #[command(flatten)]
    answers: Answers,
    #[command(flatten)]
    inputs: Inputs,
}

impl Group for WholeProblem {
    fn fill(&self, options: &mut Options) {
        self.choice.fill(options);
        self.conditions.fill(options);
        self.answers.fill(options);
        self.inputs.fill(options);
    }
}

#[derive(clap::Args)]
pub struct Compiler {
    /// Extra compiler flags, such as '-std=c++20 -DLOCAL'
    #[arg(long, allow_hyphen_values = true, help_heading = RUNNING)]
    flags: Vec<String>,
}

impl Group for Compiler {
    fn fill(&self, options: &mut Options) {
        options.compiler_flags = self.flags.join(" ");
    }
}

#[derive(clap::Args)]
pub struct Jobs {
    /// How many cases run at once [default: every core]
    #[arg(short, long, value_name = "N", help_heading = RUNNING)]
    jobs: Option<NonZeroUsize>,
}

impl Group for Jobs {
    fn fill(&self, options: &mut Options) {
        options.jobs = self.jobs;
    }
}

#[derive(clap::Args)]
pub struct Sandbox {
    /// Keep the limits, but let submissions use files, sockets and processes
    #[arg(long, help_heading = RUNNING)]
    no_sandbox: bool,
}

impl Group for Sandbox {
    fn fill(&self, options: &mut Options) {
        options.no_sandbox = self.no_sandbox;
    }
}
