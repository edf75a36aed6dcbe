//! One build in progress: generated files, and the compiler under limits.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::cache::{self, Cache, Record};
use super::deferred::Deferred;
use super::{CompileError, Source, Tool};
use judge_problem::{MB, Signature, format_memory, format_time};
use judge_process::{Allowance, Confinement, Ending, Exceeded, Files, Host, Job, Launcher, files, shortfalls};
use judge_store as store;

const COMPILER_ALLOWANCE: Allowance = Allowance {
    cpu: Duration::from_secs(60),
    idle: Duration::from_secs(20),
    memory: 2048 * MB,
    headroom: 0,
    stack: 64 * MB,
    file_size: 512 * MB,
    grace: Duration::ZERO,
    prints: Some(4 * MB),
};

const BAD_FLAG: &str =
    r"(?m)^\S* ?error: (unrecognized command-line option|unknown argument|Unrecognized option|invalid flag)";

/// What compilers and their runtimes say when the machine refuses them. A line with `|` quotes the source.
const STARVED: &str = concat!(
    r"(?m)^[^|\n]*(No space left on device|Disk quota exceeded|Killed signal|File size limit exceeded|File too large",
    r"|CPU time limit exceeded|Cannot allocate memory|virtual memory exhausted|out of memory allocating",
    r"|failed to map segment|memory allocation of \d+ bytes failed|LLVM ERROR: out of memory",
    r"|Error occurred during initialization of VM|insufficient memory for the Java Runtime|failed to spawn)",
);

/// How many of [`COMPILER_VARIABLES`] say where headers and libraries are.
const SEARCH_PATH_VARIABLES: usize = 4;

/// The only variables that a compiler sees, so that `env!` cannot copy the others into a program.
const COMPILER_VARIABLES: [&str; 10] = [
    "CPATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "LD_LIBRARY_PATH",
    "PATH",
    "HOME",
    "RUSTUP_HOME",
    "RUSTUP_TOOLCHAIN",
    "CARGO_HOME",
    "JAVA_HOME",
];

#[derive(Clone, Default)]
pub struct Options {
    pub flags: Vec<String>,
    pub debug: bool,
    /// Folders of cases, which neither the compiler nor the program may read.
    pub hidden: Vec<PathBuf>,
    /// The problem's own folder, whose other files a source may include.
    pub problem_folder: Option<PathBuf>,
}

/// One command of a build. It may write only to the build's folder and to its `cache`.
pub struct Step<'a> {
    pub command: Vec<String>,
    pub folder: &'a Path,
    /// `NAME=value` entries.
    pub environment: Vec<String>,
    pub stdin: Option<&'a File>,
    pub cache: Option<PathBuf>,
    pub allowance: Allowance,
}

impl<'a> Step<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self {
            command: Vec::new(),
            folder,
            environment: Vec::new(),
            stdin: None,
            cache: None,
            allowance: COMPILER_ALLOWANCE,
        }
    }
}

/// What a language's `compile` works with.
pub struct Compilation<'a> {
    pub host: &'a Host,
    pub cache: &'a Cache,
    pub deferred: &'a Deferred,
    pub tool: Arc<Tool>,
    pub source: &'a Source,
    pub text: Vec<u8>,
    pub signature: Option<&'a Signature>,
    pub options: &'a Options,
    /// For generated and intermediate files.
    pub folder: PathBuf,
    pub out: PathBuf,
    /// The canonical forms of `options.hidden`.
    pub hidden: Vec<PathBuf>,
    /// The files whose change, or arrival, calls for a new build.
    pub inputs: Vec<PathBuf>,
    /// Those to show with every run.
    pub warnings: String,
    pub(super) launcher: Option<Launcher>,
}

impl<'a> Compilation<'a> {
    /// A cache key of `parts`, and of all else that shapes a build. The drivers are part of the judge.
    pub fn key(&self, parts: &[&[u8]]) -> String {
        let search_paths: Vec<_> = COMPILER_VARIABLES[..SEARCH_PATH_VARIABLES].iter().map(std::env::var_os).collect();
        // Flags may hold relative paths.
        let here = std::env::current_dir().ok().filter(|_| !self.options.flags.is_empty());
        let judge = files::stamp(Path::new(files::OWN_PROGRAM));
        let setting =
            format!("{:?}", (judge, self.tool.identity(), &self.options.flags, self.options.debug, search_paths, here));
        cache::key(&[&[setting.as_bytes()], parts].concat())
    }

    /// A key for what depends on no submission and no flag.
    pub fn tool_key(&self, parts: &[&[u8]]) -> String {
        cache::key(&[&[self.tool.identity().as_bytes()], parts].concat())
    }

    /// Fills the folder `out`, from the cache or else by `make`.
    pub fn cached<T: Serialize + DeserializeOwned>(
        &mut self,
        key: &str,
        out: &Path,
        make: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let cannot_write = || format!("cannot write to {}", out.display());
        fs::create_dir_all(out).with_context(cannot_write)?;
        if let Some(Record { inputs, product }) = self.cache.fetch(key, out).with_context(cannot_write)? {
            self.inputs.extend(inputs);
            return Ok(product);
        }
        let earlier_inputs = self.inputs.len();
        let started = SystemTime::now();
        let product = make(self)?;
        let record = Record { inputs: self.inputs[earlier_inputs..].to_vec(), product };
        self.cache.store(key, out, &record, started);
        Ok(record.product)
    }

    pub fn path(&self, name: &str) -> String {
        self.folder.join(name).to_string_lossy().into_owned()
    }

    /// Writes a file below the build's folder, and returns its path.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<String> {
        let path = self.folder.join(name);
        let written =
            fs::create_dir_all(path.parent().unwrap_or(&self.folder)).and_then(|()| fs::write(&path, contents));
        written.with_context(|| format!("cannot write {}", path.display()))?;
        Ok(self.path(name))
    }

    /// Records the local files among those that a compiler, run in `base`, says it read.
    pub fn note_inputs(&mut self, base: &Path, paths: impl IntoIterator<Item = PathBuf>) {
        let own = [self.host.workspace.path(), Path::new("/usr/include"), Path::new("/usr/lib"), &self.source.path];
        let local =
            paths.into_iter().map(|path| base.join(path)).filter(|path| !own.iter().any(|own| path.starts_with(own)));
        self.inputs.extend(BTreeSet::from_iter(local));
    }

    /// Runs the language's tool in `folder`, and returns what it printed: as an error if it failed.
    pub fn run(&mut self, folder: &Path, arguments: &[&str], stdin: Option<&File>) -> Result<Result<String, String>> {
        let command = self.tool.command.iter().cloned().chain(arguments.iter().map(|word| word.to_string())).collect();
        self.run_step(Step { command, stdin, ..Step::new(folder) })
    }

    pub fn run_step(&mut self, step: Step) -> Result<Result<String, String>> {
        let Step { stdin, allowance, .. } = step;
        let job = self.job(step)?;
        let launcher = match &mut self.launcher {
            Some(launcher) => launcher,
            absent => absent.insert(self.host.launcher(Confinement::Compiler)?),
        };
        let outcome = launcher.run(job, Files { stdin, ..Files::default() })?;
        let printed = outcome.stderr.text + &outcome.stdout.text;
        let stopped = |cause: String| {
            Err(CompileError(format!("{printed}\nthe compiler was stopped: it {cause}").trim().into()).into())
        };
        match (outcome.exceeded, outcome.ending) {
            (Some(Exceeded::Cpu), _) => stopped(format!("ran for more than {}", format_time(allowance.cpu))),
            (Some(Exceeded::Idle), _) => stopped(format!("waited for more than {}", format_time(allowance.idle))),
            (Some(Exceeded::Memory), _) => stopped(format!("used more than {}", format_memory(allowance.memory))),
            (Some(_), _) => stopped("wrote too much".into()),
            (None, Ending::SUCCESS) => Ok(Ok(printed)),
            (None, Ending::Exit(_))
                if !self.options.flags.is_empty() && super::pattern(BAD_FLAG).is_match(&printed) =>
            {
                bail!("the compiler does not take these flags, from --flags or judge.yaml:\n{printed}")
            }
            // The compiler's driver survives the signal, which only its assembler gets.
            (None, _) if printed.contains("File size limit exceeded") && shortfalls(&allowance).is_empty() => {
                stopped(format!("wrote a file of more than {}", format_memory(allowance.file_size)))
            }
            (None, _) if super::pattern(STARVED).is_match(&printed) => {
                let limits: String = shortfalls(&allowance).iter().map(|shortfall| format!("; {shortfall}")).collect();
                bail!("the machine ran out of disk space or memory{limits}:\n{printed}")
            }
            // A shell's statuses for a command that it cannot start, as in a wrapper script.
            (None, Ending::Exit(126 | 127)) => bail!("the compiler could not be started:\n{printed}"),
            (None, Ending::Exit(_)) => self.host.workspace.check_room().map(|()| Err(printed)),
            (None, ending) => bail!("the compiler failed: {}\n{printed}", ending.describe()),
        }
    }

    fn job(&self, step: Step) -> Result<Job> {
        let inherited =
            COMPILER_VARIABLES.iter().filter_map(|name| Some(format!("{name}={}", std::env::var(name).ok()?)));
        let mut fixed = vec!["LC_ALL=C.UTF-8".to_owned()];
        fixed.extend(["TMPDIR", "CCACHE_TEMPDIR"].map(|name| format!("{name}={}", self.folder.display())));
        let ccache = self.tool.ccache_folder();
        fixed.extend(ccache.iter().map(|folder| format!("CCACHE_DIR={}", folder.display())));
        let writable: Vec<PathBuf> = [self.folder.clone()].into_iter().chain(ccache).chain(step.cache).collect();
        for folder in &writable {
            fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
        }
        let mut readable: Vec<PathBuf> = files::EVERYTHING.iter().map(PathBuf::from).collect();
        readable.extend([self.folder.clone(), self.cache.root.clone()]);
        // Sources and headers may lie among the cases.
        for near in self.options.problem_folder.iter().map(PathBuf::as_path).chain([self.source.folder()]) {
            match near.canonicalize() {
                Ok(near) if self.hidden.iter().any(|hidden| near.starts_with(hidden)) => {
                    readable.extend(store::other_files(&near))
                }
                _ => readable.push(near.to_owned()),
            }
        }
        let is_set =
            |entry: &String| step.environment.iter().any(|own| own.split('=').next() == entry.split('=').next());
        Ok(Job {
            command: step.command,
            environment: inherited
                .chain(fixed)
                .filter(|entry| !is_set(entry))
                .chain(step.environment.clone())
                .collect(),
            folder: Some(step.folder.to_owned()),
            allowance: step.allowance,
            readable,
            hidden: self.hidden.iter().cloned().chain([files::DEVICES.into()]).collect(),
            writable,
            ..Job::default()
        })
    }

    /// The source's name, with the first line that matches `regex` if one does.
    pub fn place_of(&self, regex: &str) -> String {
        let wanted = super::pattern(regex);
        let line = String::from_utf8_lossy(&self.text).lines().position(|line| wanted.is_match(line));
        line.map_or_else(|| self.source.shown.clone(), |index| format!("{}:{}", self.source.shown, index + 1))
    }

    pub fn flags(&self) -> Vec<&'a str> {
        self.options.flags.iter().map(String::as_str).collect()
    }
}

/// The prerequisites in a makefile's first rule, as compilers write them.
pub fn prerequisites(makefile: &str) -> Vec<PathBuf> {
    let text = fs::read_to_string(makefile).unwrap_or_default().replace("\\\n", " ");
    let rule = text.lines().next().and_then(|rule| rule.split_once(": ")).unwrap_or_default().1;
    let plain = rule.replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    plain.split(' ').filter(|path| !path.is_empty()).map(|path| path.replace('\0', " ").into()).collect()
}
