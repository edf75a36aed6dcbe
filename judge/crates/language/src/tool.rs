//! Finds a language's compiler.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};

use judge_process::files;

#[derive(Default)]
pub struct Tool {
    /// Its full path, then any arguments that belong to it, as in `ccache g++`.
    pub command: Vec<String>,
    pub version: String,
    /// What a program that it built reads when it runs.
    pub runtime: Vec<PathBuf>,
    /// Where an interpreter looks for modules, in order.
    pub module_path: Vec<PathBuf>,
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
            return Self::named(command)
                .with_context(|| format!("its tool in judge.yaml is {command}, which was not found"));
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
    pub fn ask(&self, arguments: &[&str]) -> Result<String> {
        let mut command = Command::new(self.path());
        let output = command.args(&self.command[1..]).args(arguments).stdin(Stdio::null()).output();
        let output = output.with_context(|| format!("cannot run {}", self.command[0]))?;
        if !output.status.success() {
            bail!("{} does not work: {}", self.command[0], String::from_utf8_lossy(&output.stderr).trim());
        }
        Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    /// Where ccache keeps its results, if the tool is or calls that.
    pub fn ccache_folder(&self) -> Option<PathBuf> {
        let real = self.path().canonicalize().ok()?;
        let start = files::read_start(&std::fs::File::open(&real).ok()?, 4096).ok()?;
        let calls_it = start.starts_with(b"#!") && String::from_utf8_lossy(&start).contains("ccache");
        let ccache =
            if real.ends_with("ccache") { real } else { files::find_program("ccache").filter(|_| calls_it)? };
        Self::at(&ccache).ask(&["--get-config", "cache_dir"]).ok().map(PathBuf::from)
    }

    /// Changes when the tool does.
    pub fn identity(&self) -> String {
        format!("{:?}", (&self.command, &self.version, &self.runtime, &self.module_path, files::stamp(self.path())))
    }
}
