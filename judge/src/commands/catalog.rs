//! Works out which files to judge, and against which problem.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use walkdir::WalkDir;

use super::Flags;
use crate::language::{Cache, Source, language_of};
use crate::problem::{Case, Io, Method, Problem};
use crate::process::Workspace;
use crate::store::{self, Library};

pub struct Submissions<'a> {
    pub matched: Vec<(Source, &'a Problem)>,
    /// The labels of files in a folder that belong to no problem.
    pub unmatched: Vec<String>,
    pub any_folder: bool,
}

/// The source files and crates in a folder, in natural order.
pub fn submissions_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    let mut entries = WalkDir::new(folder)
        .min_depth(1)
        .sort_by(|a, b| store::natural_order(a.file_name(), b.file_name()))
        .into_iter();
    while let Some(entry) = entries.next() {
        let entry = entry?;
        let (path, is_ignored) = (entry.path(), store::is_ignored(entry.file_name()));
        let is_crate = entry.file_type().is_dir() && Source::crate_root(path).is_some();
        if entry.file_type().is_dir() && (is_ignored || is_crate || path.join("CACHEDIR.TAG").exists()) {
            entries.skip_current_dir();
        }
        if !is_ignored && (is_crate || (language_of(path).is_some() && path.is_file())) {
            found.push(entry.into_path());
        }
    }
    Ok(found)
}

pub fn read_source(path: &Path) -> Result<Source> {
    if path.symlink_metadata().is_err() && path.extension().is_none() {
        bail!("{}: no such file, folder or command (see judge --help)", store::shown(path));
    }
    let mut source = Source::read(path)?;
    if Workspace::holds(&source.path) {
        source.label = Source::BUILT_IN.into();
        source.shown = "solution/src/lib.rs".into();
    }
    Ok(source)
}

/// The problems that a command can see.
pub struct Catalog<'a> {
    flags: &'a Flags,
    pub library: Library,
    /// With no cases folder, the library is a copy of Unjumpers in here.
    builtin: Option<Workspace>,
}

impl<'a> Catalog<'a> {
    pub fn open(flags: &'a Flags) -> Result<Self> {
        let (root, builtin) = match flags.cases.clone().or_else(store::nearest_cases) {
            Some(root) => (root, None),
            None => {
                let place = Workspace::create(&Cache::locate().root)?;
                (store::unpack_builtin(place.path())?, Some(place))
            }
        };
        let mut library = Library::open(&root)?;
        library.problems.iter_mut().for_each(|problem| flags.apply(problem));
        Ok(Self { flags, library, builtin })
    }

    pub fn is_builtin(&self) -> bool {
        self.builtin.is_some()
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

    pub fn submissions(&self, paths: &[PathBuf]) -> Result<Submissions<'_>> {
        let mut all = Submissions { matched: Vec::new(), unmatched: Vec::new(), any_folder: false };
        let default = paths.is_empty().then(|| self.default_submission()).transpose()?;
        for path in paths.iter().chain(&default) {
            if !path.is_dir() || Source::crate_root(path).is_some() {
                let source = read_source(path)?;
                let problem = self.problem_for(Some(&source))?;
                all.matched.push((source, problem));
                continue;
            }
            all.any_folder = true;
            // A broken problem would leave its solutions unmatched, and the run looking fine.
            let named = match &self.flags.problem {
                Some(_) => Some(self.problem_for(None)?),
                None if !self.library.broken.is_empty() => return Err(store::all_errors(&self.library.broken)),
                None => None,
            };
            let choices: Vec<&Problem> =
                named.map_or_else(|| self.library.problems.iter().collect(), |problem| vec![problem]);
            for file in submissions_in(path)? {
                let source = read_source(&file)?;
                match (owners(&choices, &source).as_slice(), choices.as_slice()) {
                    ([problem], _) | ([], [problem @ Problem { io: Io::Stdio, .. }]) => {
                        all.matched.push((source, problem))
                    }
                    _ => all.unmatched.push(source.label),
                }
            }
        }
        if all.matched.is_empty() {
            let files: String = all.unmatched.iter().map(|label| format!("\n  {label}")).collect();
            bail!("no submission there matches a problem in {}{files}", self.root_in_words());
        }
        Ok(all)
    }

    /// `--problem`, else the problem whose class the source defines, else the only one.
    pub fn problem_for(&self, source: Option<&Source>) -> Result<&Problem> {
        let all: Vec<&Problem> = self.library.problems.iter().collect();
        let fitting = match (&self.flags.problem, source) {
            (Some(name), _) => self.problems_called(name),
            (None, Some(source)) => owners(&all, source),
            (None, None) => Vec::new(),
        };
        let list = |problems: &[&Problem]| {
            let names: Vec<&str> = problems.iter().take(30).map(|problem| problem.name.as_str()).collect();
            names.join(", ")
                + &if problems.len() > 30 { format!(" and {} more", problems.len() - 30) } else { String::new() }
        };
        match (fitting.as_slice(), all.as_slice(), &self.flags.problem) {
            ([problem], ..) => Ok(problem),
            ([], ..) if !self.library.broken.is_empty() => Err(store::all_errors(&self.library.broken)),
            (_, [], _) => Err(self.no_problems()),
            ([], _, Some(name)) => bail!("no problem is called {name}; the choices are {}", list(&all)),
            ([], [only], None) => Ok(only),
            ([], ..) => bail!("say which problem with --problem; the choices are {}", list(&all)),
            (several, ..) => bail!("several problems fit; pick one with --problem: {}", list(several)),
        }
    }

    /// A folder's name wins over a class's, since two folders can share a class.
    pub fn problems_called(&self, name: &str) -> Vec<&Problem> {
        let called = self.library.problems.iter().filter(|problem| problem.is_called(name)).collect();
        preferring(called, |problem| problem.name.eq_ignore_ascii_case(name))
    }

    pub fn no_problems(&self) -> anyhow::Error {
        anyhow!(
            "{} has no cases: a problem is a folder with a problem.yaml, or with NAME.in and NAME.out files",
            self.root_in_words()
        )
    }

    pub fn root_in_words(&self) -> String {
        if self.is_builtin() { "the built-in cases".into() } else { store::shown(&self.library.root) }
    }

    /// The `solution/` crate beside the cases, or else the problem's reference.
    fn default_submission(&self) -> Result<PathBuf> {
        let root = self.library.root.canonicalize()?;
        let beside = root
            .ancestors()
            .take(2)
            .map(Path::to_owned)
            .chain(store::nearest_cases())
            .map(|cases| cases.with_file_name("solution"));
        match beside.into_iter().find(|folder| Source::crate_root(folder).is_some()) {
            Some(solution) => Ok(solution),
            None => self.problem_for(None)?.reference.clone().context("name a submission, as in: judge run a.cpp"),
        }
    }
}

/// Those that pass `test`, unless none does.
fn preferring(problems: Vec<&Problem>, test: impl Fn(&Problem) -> bool) -> Vec<&Problem> {
    let passing: Vec<&Problem> = problems.iter().copied().filter(|problem| test(problem)).collect();
    if passing.is_empty() { problems } else { passing }
}

/// The problems that a source is written for. A whole program tells only by its file's or folder's name.
fn owners<'a>(problems: &[&'a Problem], source: &Source) -> Vec<&'a Problem> {
    let classes = source.classes();
    let names = source.names();
    let fitting = problems.iter().copied().filter(|problem| match &problem.io {
        // A macro may stand for the class's name.
        Io::Call(Method { signature, .. }) => {
            classes.contains(&signature.class) || (signature.class == names[0] && source.mentions(&signature.method))
        }
        Io::Stdio => names.iter().any(|name| problem.is_called(name)),
    });
    // A helper class may share its name with another problem.
    let with_method = preferring(fitting.collect(), |problem| {
        problem.io.signature().is_some_and(|signature| source.mentions(&signature.method))
    });
    preferring(with_method, |problem| problem.is_called(&names[0]))
}
