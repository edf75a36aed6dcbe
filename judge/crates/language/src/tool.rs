//! Finds a language's compiler.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::captured;
use judge_problem::MB;
use judge_process::{Allowance, Confinement, Files, Host, Job, Outcome, files};

pub const COMPILER_ALLOWANCE: Allowance = Allowance {
    cpu: Duration::from_secs(60),
    idle: Duration::from_secs(20),
    memory: 2048 * MB,
    headroom: 0,
    stack: 64 * MB,
    file_size: 512 * MB,
    grace: Duration::ZERO,
    is_stopped_by_abort: false,
    prints: Some(4 * MB),
};

#[derive(Default)]
pub struct Tool {
    /// Its full path, then any arguments that belong to it, as in `ccache g++`.
    pub command: Vec<String>,
    pub version: String,
    /// What a program that it built reads when it runs.
    pub runtime: Vec<PathBuf>,
    /// Where an interpreter looks for modules, in order.
    pub module_path: Vec<PathBuf>,
    /// Then neither it nor anything beside it may ever run unconfined.
    pub is_from_settings: bool,
}

impl Tool {
    pub fn at(path: &Path) -> Self {
        Self { command: vec![path.to_string_lossy().into_owned()], ..Self::default() }
    }

    /// The program that the environment variable names, or else judge.yaml, or else the first of `defaults` on the PATH.
    pub fn locate(variable: Option<&str>, setting: Option<&str>, defaults: &[&str]) -> Result<Self> {
        if let Some(variable) = variable
            && let Ok(command) = std::env::var(variable)
            && !command.is_empty()
        {
            return Self::named(&command).with_context(|| format!("{variable} is {command}, which was not found"));
        }
        if let Some(command) = setting {
            let missing = || format!("its tool in judge.yaml is {command}, which was not found");
            return Ok(Self { is_from_settings: true, ..Self::named(command).with_context(missing)? });
        }
        let path = defaults.iter().find_map(|name| files::find_program(name));
        Ok(Self::at(&path.with_context(|| format!("{} was not found", defaults[0]))?))
    }

    /// `command` is a path, which may have spaces, or a program and its arguments.
    fn named(command: &str) -> Option<Self> {
        if let Some(path) = files::find_program(command) {
            return Some(Self::at(&path));
        }
        let words = shlex::split(command)?;
        let (program, arguments) = words.split_first()?;
        let mut tool = Self::at(&files::find_program(program)?);
        tool.command.extend_from_slice(arguments);
        Some(tool)
    }

    pub fn path(&self) -> &Path {
        Path::new(&self.command[0])
    }

    /// What it prints when run with `arguments`.
    pub fn ask(&self, host: &Host, arguments: &[&str]) -> Result<String> {
        let outcome = self.run_confined(host, arguments)?;
        if !outcome.is_success() {
            bail!("{} does not work: {}", self.command[0], outcome.stderr.text.trim());
        }
        Ok(outcome.stdout.text.trim().to_owned())
    }

    /// As a compiler is, but in the user's folder and environment, by which a version manager picks what to run.
    pub fn run_confined(&self, host: &Host, arguments: &[&str]) -> Result<Outcome> {
        let temporary = host.workspace.folder("tool")?;
        let inherited = std::env::vars_os().filter(|(name, _)| name != "TMPDIR");
        let inherited = inherited.filter_map(|(name, value)| Some(format!("{}={}", name.to_str()?, value.to_str()?)));
        let job = Job {
            command: self.command_with(arguments),
            environment: inherited.chain([format!("TMPDIR={}", temporary.display())]).collect(),
            folder: Some(std::env::current_dir()?),
            allowance: COMPILER_ALLOWANCE,
            readable: files::EVERYTHING.iter().map(PathBuf::from).collect(),
            hidden: vec![files::DEVICES.into()],
            writable: vec![temporary],
            ..Job::default()
        };
        host.launcher(Confinement::Compiler)?.run(job, Files::default())
    }

    pub fn command_with(&self, arguments: &[&str]) -> Vec<String> {
        self.command.iter().cloned().chain(arguments.iter().map(|word| word.to_string())).collect()
    }

    /// Whether it is ccache, or a script that calls that.
    pub fn uses_ccache(&self) -> bool {
        let mut buffer = [0; 4096];
        let start = files::peek(self.path(), &mut buffer).unwrap_or_default();
        let calls_it = start.starts_with(b"#!") && String::from_utf8_lossy(start).contains("ccache");
        calls_it || self.path().canonicalize().is_ok_and(|real| real.ends_with("ccache"))
    }

    /// Of a version such as `g++ (Debian) 12.2.0`.
    pub fn major_version(&self) -> Option<u32> {
        captured(r" (\d+)\.\d+\.\d+", &self.version)?.parse().ok()
    }

    /// Changes when the tool does.
    pub fn identity(&self) -> String {
        format!("{:?}", (&self.command, &self.version, &self.runtime, &self.module_path, files::stamp(self.path())))
    }
}
