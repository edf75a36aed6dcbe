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
    /// The program that the environment variable names, or else judge.yaml, or else the first of `defaults` on the PATH.
    pub fn locate(variable: Option<&str>, setting: Option<&str>, defaults: &[&str]) -> Result<Self> {
        let found = |path: PathBuf, arguments: &[String]| Self {
            command: [&[path.to_string_lossy().into_owned()], arguments].concat(),
            ..Self::default()
        };
        let from_variable =
            variable.and_then(|name| Some((name, std::env::var(name).ok().filter(|value| !value.is_empty())?)));
        let Some((variable, setting)) = from_variable.or(setting.map(|own| ("its tool in judge.yaml", own.into())))
        else {
            let path = defaults.iter().find_map(|name| files::find_program(name));
            return Ok(found(path.with_context(|| format!("{} was not found", defaults[0]))?, &[]));
        };
        let words = shlex::split(&setting).unwrap_or_default();
        let whole = files::find_program(&setting).map(|path| found(path, &[]));
        whole
            .or_else(|| Some(found(files::find_program(words.first()?)?, &words[1..])))
            .with_context(|| format!("{variable} is {setting}, which was not found"))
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
        let ccache = Self { command: vec![ccache.to_str()?.into()], ..Self::default() };
        ccache.ask(&["--get-config", "cache_dir"]).ok().map(PathBuf::from)
    }

    /// Changes when the tool does.
    pub fn identity(&self) -> String {
        format!("{:?}", (&self.command, &self.version, &self.runtime, &self.module_path, files::stamp(self.path())))
    }
}
