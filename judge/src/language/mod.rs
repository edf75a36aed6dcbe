//! Turns a source file into something to run. A language is one file, and one line in [`LANGUAGES`].

mod build;
mod builder;
mod cache;
mod cpp;
mod java;
mod python;
mod rust;
mod source;
mod tool;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use regex_lite::Regex;

pub use builder::{Builder, Built, Options};
pub use cache::Cache;
pub use cpp::precompile_if_asked;
pub use source::Source;
pub use tool::Tool;

use crate::problem::{Limits, MB, Signature};
use crate::process::{Allowance, Job, files};
use build::Build;

pub static LANGUAGES: [&dyn Language; 4] = [&rust::Rust, &cpp::Cpp, &java::Java, &python::Python];

pub struct Facts {
    /// As in JSON.
    pub id: &'static str,
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    pub takes_flags: bool,
    /// What to do when its tool is missing.
    pub install: &'static str,
}

pub trait Language: Sync {
    fn facts(&self) -> Facts;

    fn find_tool(&self) -> Result<Tool>;

    /// Leaves all that the program needs in `build.out`. A compile error is a [`CompileError`].
    fn compile(&self, build: &mut Build) -> Result<()>;

    /// Fills in the command, and whatever else the language's runtime needs.
    fn prepare(&self, program: &Program, job: &mut Job);

    /// Why a program that failed did so, going by its standard error.
    fn diagnose(&self, stderr: &str) -> Option<Crash>;

    /// An empty solution; without a signature, an empty program for a file with this `stem`.
    fn template(&self, signature: Option<&Signature>, stem: &str) -> String;
}

#[derive(Debug)]
pub struct CompileError(pub String);

impl std::fmt::Display for CompileError {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for CompileError {}

pub enum Crash {
    OutOfMemory,
    StackOverflow,
    Other(String),
}

pub fn language_of(path: &Path) -> Option<&'static dyn Language> {
    let extension = crate::store::extension(path);
    LANGUAGES.into_iter().find(|language| language.facts().extensions.contains(&extension.as_str()))
}

/// A built submission, checker or generator.
pub struct Program {
    /// As the user named it.
    pub label: String,
    /// Its main source file, as messages name it.
    pub file: String,
    pub language: &'static dyn Language,
    /// Those that nearly always mean a bug.
    pub warnings: String,
    pub sandboxed: bool,
    /// Whether its source names a call that the sandbox may refuse, which C and C++ do silently.
    pub reaches_out: bool,
    debug: bool,
    has_own_flags: bool,
    has_driver: bool,
    tool: Arc<Tool>,
    folder: PathBuf,
    hidden: Vec<PathBuf>,
    /// What the compiler knew the source file as, if not as `file`.
    alias: Option<String>,
    /// The class that starts it, in a language that has one.
    entry: String,
    is_static: bool,
}

impl Program {
    pub fn job(&self, limits: Limits) -> Job {
        let allowance = Allowance {
            cpu: limits.time,
            idle: limits.time + std::time::Duration::from_millis(500),
            memory: limits.memory,
            // A little under the memory limit, so that endless recursion is a stack overflow.
            stack: (limits.memory / 16 * 15).min(1024 * MB),
            ..Allowance::default()
        };
        // Every path allowed costs a little in every case.
        let system = if self.is_static { files::LOCALES } else { files::SYSTEM_LIBRARIES };
        let libraries = system.iter().map(PathBuf::from);
        let mut job = Job {
            environment: vec!["LANG=C.UTF-8".into()],
            allowance,
            readable: libraries.chain(self.tool.runtime.iter().cloned()).chain([self.folder.clone()]).collect(),
            hidden: self.hidden.clone(),
            ..Job::default()
        };
        self.language.prepare(self, &mut job);
        job
    }

    /// Puts the user's own file name into something that the program printed.
    pub fn unalias(&self, text: &mut String) {
        if let Some(alias) = self.alias.as_deref().filter(|alias| text.contains(alias)) {
            *text = text.replace(alias, &self.file);
        }
    }

    fn path(&self, name: &str) -> String {
        self.folder.join(name).to_string_lossy().into_owned()
    }
}

/// For patterns that are part of the source, or escaped.
pub fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// The first group of the first match.
fn captured<'a>(regex: &str, text: &'a str) -> Option<&'a str> {
    Some(pattern(regex).captures(text)?.get(1)?.as_str())
}
