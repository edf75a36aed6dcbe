//! `judge import`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::catalog::Catalog;
use super::saving::install_builtin;
use super::{Exit, Flags};
use crate::report::{Terminal, listing};
use judge_import::{self as import, Merged};
use judge_problem::{Signature, counted};
use judge_process::interrupted;
use judge_store::{self as store, Library};

/// Read statements and tests into the cases folder
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  judge import statement.txt\n  judge import statement.txt --signature starter.cpp\n  judge import - < system-tests.txt\n  judge import ~/topcoder/"
)]
pub struct Import {
    /// Files, folders, or - for standard input
    #[arg(value_name = "SOURCE", required = true)]
    sources: Vec<PathBuf>,
    /// Take a LeetCode statement's signature from this starter code or solution
    #[arg(long, value_name = "FILE")]
    signature: Option<PathBuf>,
}

#[derive(Default)]
struct Totals {
    imported: usize,
    failed: usize,
    skipped: usize,
    problems: usize,
    cases: usize,
}

impl Import {
    pub fn execute(&self, flags: &Flags, terminal: &Terminal) -> Result<Exit> {
        let mut library = Library::for_writing(flags.cases.as_deref())?;
        let signature = self.signature.as_deref().map(store::read_lenient).transpose()?;
        let mut totals = Totals::default();
        let sources = self.sources.iter().flat_map(|source| match source.is_dir() {
            true => import::sources_in(source).into_iter().map(|path| (path, false)).collect(),
            false => vec![(source.clone(), true)],
        });
        let sources: Vec<(PathBuf, bool)> = sources.collect();
        let progress = terminal.progress("importing", Some(sources.len() as u64));
        for (path, named) in sources.iter().take_while(|_| !interrupted()) {
            let source = if path == Path::new("-") { "standard input".into() } else { store::shown(path) };
            match import_one(path, *named, signature.as_deref(), &mut library, flags, terminal) {
                Ok(None) => totals.skipped += 1,
                Ok(Some(merged)) => {
                    terminal.say(listing::imported(&merged));
                    if let Some(layout) = listing::imported_layout(&merged).filter(|_| *named) {
                        terminal.say(layout);
                    }
                    merged.warnings.iter().for_each(|warning| terminal.warn(&format!("{source}: {warning}")));
                    merged
                        .conflicts
                        .iter()
                        .for_each(|conflict| terminal.error(&format!("{source}: {conflict}; not added")));
                    match merged.conflicts.is_empty() {
                        true => totals.imported += 1,
                        false => totals.failed += 1,
                    }
                    totals.problems += usize::from(merged.is_new);
                    totals.cases += merged.added;
                }
                Err(_) if interrupted() => break,
                Err(error) => {
                    terminal.error(&format!("{error:#}"));
                    totals.failed += 1;
                }
            }
            progress.advance();
        }
        drop(progress);
        let Totals { imported, failed, skipped, problems, cases } = totals;
        if sources.len() != 1 || skipped > 0 {
            let (sources, problems, cases) =
                (counted(imported, "source"), counted(problems, "new problem"), counted(cases, "new case"));
            terminal.say(format!(
                "{sources} imported, {failed} failed, {} skipped; {problems}, {cases}",
                counted(skipped, "other file")
            ));
        }
        anyhow::ensure!(imported + failed > 0, "found no statement or tests there");
        Ok(if failed == 0 { Exit::Success } else { Exit::JudgeFailed })
    }
}

/// `None` for a file in a folder that is in no known format.
fn import_one(
    path: &Path,
    named: bool,
    signature: Option<&str>,
    library: &mut Library,
    flags: &Flags,
    terminal: &Terminal,
) -> Result<Option<Merged>> {
    // A format may ask for the target, and then not use it.
    let builtin = std::cell::Cell::new(None);
    let target = || {
        let catalog = Catalog::open(flags, terminal)?;
        let problem = catalog.problem_for(None)?;
        builtin.set(catalog.is_builtin(&problem).then(|| problem.name.clone()));
        Ok(problem)
    };
    let draft = match import::read(path, library, &target, signature, named) {
        Some(draft) => draft?,
        None if !named => return Ok(None),
        None => {
            let known = "a statement with its samples, blocks headed Input and Output, examples with Returns: lines, \
                 a Greed .sample or Competitive Companion's JSON";
            return Err(anyhow!(
                "{}: not in a known format; from its first line, expected {known}",
                store::shown(path)
            ));
        }
    };
    if signature.is_some() && !draft.signature.as_ref().is_some_and(Signature::is_leetcode) {
        terminal
            .warn(&format!("{}: --signature was not used, since this is no LeetCode statement", store::shown(path)));
    }
    if builtin.take().is_some_and(|name| name == draft.name) {
        *library = Library::open(install_builtin(terminal)?)?;
    }
    import::merge(draft, library, flags.problem.as_deref()).map(Some).with_context(|| store::shown(path))
}
