//! What the commands share: the problems, and the means to build and judge.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};

use super::Flags;
use crate::judging::CaseRunner;
use crate::language::{Builder, Built, Options, Program, Source};
use crate::problem::constraints::Generator;
use crate::problem::{Case, Method, Problem};
use crate::process::{Cancel, protections};
use crate::report::Terminal;
use crate::store::{self, Library};

pub struct Session<'a> {
    pub flags: &'a Flags,
    pub terminal: &'a Terminal,
    pub library: Library,
    /// Whether there was no cases folder, so that the library is a temporary copy of Unjumpers.
    pub is_builtin: bool,
    pub builder: Builder,
    /// `--flags` are for one compiler: that of the first submission that has one.
    flags_language: std::sync::OnceLock<&'static str>,
}

impl<'a> Session<'a> {
    pub fn open(flags: &'a Flags, terminal: &'a Terminal) -> Result<Self> {
        Self::with_cancel(flags, terminal, Cancel::default())
    }

    pub fn with_cancel(flags: &'a Flags, terminal: &'a Terminal, cancel: Cancel) -> Result<Self> {
        let builder = Builder::new(!flags.no_sandbox, cancel)?;
        let found = flags.cases.clone().or_else(store::nearest_cases);
        let is_builtin = found.is_none();
        let root = found.map_or_else(|| store::unpack_builtin(&builder.workspace.folder("builtin")?), Ok)?;
        let mut library = Library::open(&root)?;
        library.problems.iter_mut().for_each(|problem| flags.apply(problem));
        Ok(Self { flags, terminal, library, is_builtin, builder, flags_language: std::sync::OnceLock::new() })
    }

    /// Reads a submission. The first one read decides which compiler gets `--flags`.
    pub fn source(&self, path: &Path) -> Result<Source> {
        if path.symlink_metadata().is_err() && path.extension().is_none() {
            bail!("{}: no such file, folder or command (see judge --help)", store::shown(path));
        }
        let mut source = Source::read(path)?;
        if source.path.starts_with(self.builder.workspace.path()) {
            (source.label, source.shown) = (Source::BUILT_IN.into(), "solution/src/lib.rs".into());
        }
        if source.language.facts().takes_flags {
            self.flags_language.get_or_init(|| source.language.facts().id);
        }
        Ok(source)
    }

    /// The cases that `patterns` pick, or all. Any bad file is an error, and so is having none.
    pub fn cases(&self, problems: &[&Problem], patterns: &[String]) -> Result<Vec<Vec<Case>>> {
        let (loaded, errors): (Vec<_>, Vec<_>) = problems.iter().map(|problem| store::load_cases(problem)).unzip();
        let errors: Vec<_> = errors.into_iter().flatten().collect();
        if !errors.is_empty() {
            return Err(store::all_errors(&errors));
        }
        let picked = problems.iter().zip(loaded).map(|(problem, cases)| match cases.is_empty() {
            true => bail!("{} has no cases; judge add writes one", store::shown(&problem.folder)),
            false => store::select(cases, patterns),
        });
        picked.collect()
    }

    fn options(&self, problem: &Problem) -> Options {
        let roots = [self.library.root.clone()].into_iter().chain(store::nearest_cases());
        let hidden: Vec<PathBuf> = roots.chain(store::linked_places(&problem.folder)).collect();
        Options { hidden, problem_folder: Some(problem.folder.clone()), ..Options::default() }
    }

    /// Builds a solution to the problem, and passes on the compiler's serious warnings.
    pub fn build(&self, source: &Source, problem: &Problem, debug: bool) -> Result<Built> {
        let takes_flags = self.flags_language.get() == Some(&source.language.facts().id);
        let flags = if takes_flags { self.flags.compiler_flags()? } else { Vec::new() };
        let built =
            self.builder.build(source, problem.io.signature(), &Options { flags, debug, ..self.options(problem) })?;
        if let Some(program) = built.program.as_ref().ok().filter(|program| !program.warnings.is_empty()) {
            self.terminal.note(&format!("the compiler suspects a bug in {}\n{}", source.label, program.warnings));
        }
        if let Some(fault) = self.builder.cache_fault.get() {
            self.terminal.warn(&format!("{fault}; every run will build again"));
        }
        Ok(built)
    }

    /// Builds the problem's trusted solution, or another that stands in for it.
    pub fn reference(&self, path: &Path, problem: &Problem) -> Result<Program> {
        let source = self.source(path).context("cannot read the reference")?;
        let program = self.build(&source, problem, false)?.program;
        program.map_err(|error| anyhow!("the reference {} does not compile:\n{error}", source.label))
    }

    /// Builds a checker or a generator.
    pub fn helper(&self, role: &str, path: &Path, problem: &Problem) -> Result<Program> {
        let source = Source::read(path).with_context(|| format!("cannot read the {role}"))?;
        let program = self.builder.build(&source, None, &self.options(problem))?.program;
        program.map_err(|error| anyhow!("the {role} {} does not compile:\n{error}", source.label))
    }

    pub fn judge<'s>(&'s self, problem: &'s Problem) -> Result<CaseRunner<'s>> {
        let missing: Vec<_> = protections()
            .into_iter()
            .filter(|protection| !protection.works)
            .map(|protection| protection.prevents)
            .collect();
        if self.builder.sandbox && !missing.is_empty() {
            self.terminal
                .warn(&format!("this kernel cannot keep submissions from: {} (see judge doctor)", missing.join("; ")));
        }
        let checker = problem.checker.as_ref().map(|checker| self.helper("checker", &checker.source, problem));
        Ok(CaseRunner { problem, builder: &self.builder, checker: checker.transpose()? })
    }

    /// Makes inputs from the constraints, with a warning if those are not the whole truth.
    pub fn generator<'p>(&self, problem: &Problem, method: &'p Method) -> Result<Generator<'p>> {
        let file = store::shown(&problem.folder.join("problem.yaml"));
        let sentences: String = problem.unchecked.iter().map(|sentence| format!("\n  - {sentence}")).collect();
        if !sentences.is_empty() {
            self.terminal.warn(&format!(
                "generated inputs may break these constraints, which the judge does not understand:{sentences}"
            ));
        }
        Generator::new(&method.signature, &method.constraints)
            .map_err(|advice| anyhow!("{file} has too few constraints to make inputs from; {advice}"))
    }
}
