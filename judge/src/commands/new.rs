//! `judge new`.

use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::catalog::Catalog;
use super::{Exit, Flags};
use crate::language::{Source, language_of};
use crate::process::files;
use crate::report::{Terminal, safe};
use crate::store;

/// Write an empty solution; the extension picks the language
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  judge new Unjumpers.cpp\n  judge new a.py --problem unjumpers")]
pub struct New {
    /// A .cpp, .rs, .java or .py file that does not exist yet
    file: PathBuf,
}

impl New {
    pub fn execute(&self, flags: &Flags, terminal: &Terminal) -> Result<Exit> {
        let catalog = Catalog::open(flags, terminal)?;
        let shown = store::shown(&self.file);
        let language = language_of(&self.file).with_context(|| format!("{shown}: {}", Source::unknown_language()))?;
        let stem = self.file.file_stem().unwrap_or_default().to_string_lossy();
        let problem = match catalog.problems_called(&stem).as_slice() {
            [named] if flags.problem.is_none() => (*named).clone(),
            _ => catalog.problem_for(None)?,
        };
        let template = language.template(problem.io.signature(), &stem);
        self.file.parent().map(std::fs::create_dir_all).transpose().with_context(|| format!("cannot write {shown}"))?;
        match files::create_new(&self.file, template.as_bytes()) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                bail!("{shown} already exists, and was left as it is")
            }
            written => written.with_context(|| format!("cannot write {shown}"))?,
        }
        terminal.say(safe(&format!("Wrote {shown}, an empty solution to {}", problem.name)));
        Ok(Exit::Success)
    }
}
