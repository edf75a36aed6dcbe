//! Builds a source, from the cache if it can.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Context, Result, anyhow};

use super::build::Build;
use super::cache::{Cache, Record};
use super::{CompileError, Language, Program, Source, Tool};
use crate::problem::Signature;
use crate::process::{Cancel, Confinement, Launcher, Workspace};

#[derive(Clone, Default)]
pub struct Options {
    pub flags: Vec<String>,
    pub debug: bool,
    /// Folders of cases, which neither the compiler nor the program may read.
    pub hidden: Vec<PathBuf>,
    /// The problem's own folder, whose other files a source may include.
    pub problem_folder: Option<PathBuf>,
}

pub struct Built {
    pub program: Result<Program, CompileError>,
    /// The local files that the compiler read, besides the source.
    pub inputs: Vec<PathBuf>,
}

pub struct Builder {
    pub workspace: Workspace,
    pub cache: Cache,
    pub sandbox: bool,
    pub cancel: Cancel,
    /// Why a build could not be cached, for the first that could not.
    pub cache_fault: OnceLock<String>,
    tools: Mutex<HashMap<&'static str, Arc<Tool>>>,
    /// Commands that speed up later builds, to start once every verdict is out.
    afterwards: Mutex<Vec<Vec<String>>>,
}

impl Builder {
    pub fn new(sandbox: bool, cancel: Cancel) -> Result<Self> {
        let cache = Cache::locate();
        let workspace = Workspace::create(&cache.root)?;
        Ok(Self {
            workspace,
            cache,
            sandbox,
            cancel,
            cache_fault: OnceLock::new(),
            tools: Mutex::default(),
            afterwards: Mutex::default(),
        })
    }

    pub fn launcher(&self, confinement: Confinement) -> Result<Launcher> {
        Launcher::start(if self.sandbox { confinement } else { Confinement::None }, &self.workspace, &self.cancel)
    }

    pub fn tool(&self, language: &dyn Language) -> Result<Arc<Tool>> {
        let facts = language.facts();
        let mut tools = self.tools.lock().expect("finding a tool does not panic");
        if !tools.contains_key(facts.id) {
            let tool = language
                .find_tool()
                .map_err(|error| anyhow!("cannot judge {}: {error:#}; {}", facts.name, facts.install))?;
            tools.insert(facts.id, Arc::new(tool));
        }
        Ok(tools[facts.id].clone())
    }

    /// With a signature, the program calls that method; without one, it is the source's own `main`.
    pub fn build(&self, source: &Source, signature: Option<&Signature>, options: &Options) -> Result<Built> {
        let tool = self.tool(source.language)?;
        let mut build = Build::new(self, source, signature, options, &tool)?;
        // The built-in solution lies in a new place on every run, and includes nothing.
        let place = Some(source.folder()).filter(|folder| !folder.starts_with(self.workspace.path()));
        let key = build.key(&[format!("{:?}", (&source.shown, place, signature)).as_bytes(), &source.bytes]);
        let out = build.out.clone();
        let compiled = build.cached(&key, &out, |build| {
            source.language.compile(build).or_else(|error| {
                // Some solutions were submitted whole, and use what is in their cut blocks.
                if !error.is::<CompileError>() || build.text == source.bytes {
                    return Err(error);
                }
                build.text = source.bytes.clone();
                source.language.compile(build).map_err(|_| error)
            })
        });
        let Record { inputs, warnings, alias, entry, is_static } = std::mem::take(&mut build.record);
        let hidden = std::mem::take(&mut build.hidden);
        drop(build);
        let program = match compiled {
            Ok(()) => Ok(Program {
                label: source.label.clone(),
                file: source.shown.clone(),
                language: source.language,
                warnings,
                sandboxed: self.sandbox,
                reaches_out: source.reaches_out(),
                debug: options.debug,
                has_own_flags: !options.flags.is_empty(),
                has_driver: signature.is_some(),
                tool,
                folder: out,
                hidden,
                alias,
                entry,
                is_static,
            }),
            Err(error) => Err(error.downcast().with_context(|| format!("cannot build {}", source.label))?),
        };
        Ok(Built { program, inputs })
    }

    /// Asks for the judge to be run with `arguments` once every verdict is out, and says how often
    /// that has been asked.
    pub(super) fn afterwards(&self, arguments: Vec<String>) -> usize {
        let mut commands = self.afterwards.lock().expect("pushing does not panic");
        commands.push(arguments.clone());
        commands.iter().filter(|command| **command == arguments).count()
    }
}

impl Drop for Builder {
    fn drop(&mut self) {
        if let (Ok(commands), Ok(())) = (self.afterwards.get_mut(), self.cancel.check()) {
            commands.dedup();
            commands.iter().for_each(|arguments| crate::process::detach(arguments));
        }
    }
}
