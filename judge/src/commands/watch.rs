//! `judge run --watch`.
//!
//! It polls, which sees saves by renaming and works on WSL's Windows drives, where inotify does not.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;

use super::choose::submissions_in;
use super::run::{Format, Run};
use super::{Exit, Flags};
use crate::judging::Judged;
use crate::language::{Source, language_of};
use crate::problem::Case;
use crate::process::{Cancel, Cancelled, files, interrupted};
use crate::report::Terminal;
use crate::store;

const POLL: Duration = Duration::from_millis(100);
/// Lets an editor finish a save that takes several steps.
const SETTLE: Duration = Duration::from_millis(50);
/// A large folder of cases is scanned this many times less often than a scan takes.
const REST_PER_SCAN: u32 = 200;

/// What one run leaves for the next.
#[derive(Default)]
pub struct Memory(Mutex<Remembered>);

#[derive(Default)]
struct Remembered {
    files: BTreeSet<PathBuf>,
    /// A failed build does not say what it missed, so all the sources in these count.
    suspect_folders: BTreeSet<PathBuf>,
    failures: HashSet<String>,
}

impl Memory {
    fn lock(&self) -> MutexGuard<'_, Remembered> {
        self.0.lock().expect("nothing panics with the lock")
    }

    pub fn read_files(&self, paths: impl IntoIterator<Item = PathBuf>) {
        self.lock().files.extend(paths);
    }

    pub fn failed_to_compile(&self, source: &Source) {
        self.lock().suspect_folders.insert(source.folder().to_owned());
    }

    pub fn judged(&self, case: &Case, judged: &Judged) {
        let failures = &mut self.lock().failures;
        match judged.passed() {
            true => failures.remove(&case.name),
            false => failures.insert(case.name.clone()),
        };
    }

    pub fn put_failures_first(&self, cases: &mut [Case]) {
        let failures = &self.lock().failures;
        cases.sort_by_key(|case| !failures.contains(&case.name));
    }

    fn sources(&self, named: &[PathBuf]) -> Vec<PathBuf> {
        let remembered = self.lock();
        let neighbours =
            remembered.suspect_folders.iter().flat_map(|folder| folder.read_dir().into_iter().flatten().flatten());
        let is_source = |path: &PathBuf| language_of(path).is_some() || store::extension(path).starts_with('h');
        let neighbours = neighbours
            .filter(|entry| !store::is_ignored(&entry.file_name()))
            .map(|entry| entry.path())
            .filter(is_source);
        let named = named
            .iter()
            .flat_map(|path| if path.is_dir() { submissions_in(path).unwrap_or_default() } else { vec![path.clone()] });
        neighbours.chain(named.filter(|path| !path.is_dir())).chain(remembered.files.iter().cloned()).collect()
    }
}

/// The state of some files since a run began.
struct Snapshot {
    stamps: BTreeMap<PathBuf, Option<[i64; 4]>>,
    taken: SystemTime,
    next_scan: Instant,
}

impl Snapshot {
    fn take(paths: Vec<PathBuf>) -> Self {
        let taken = SystemTime::now();
        Self {
            stamps: paths.into_iter().map(|path| (path.clone(), files::stamp(&path))).collect(),
            taken,
            next_scan: Instant::now(),
        }
    }

    /// A file that joins the list, such as a header that the build has just named, counts if it is newer than the run.
    fn is_stale(&mut self, list: impl FnOnce() -> Vec<PathBuf>) -> bool {
        let started = Instant::now();
        if started < self.next_scan {
            return false;
        }
        let joined: Vec<PathBuf> = list().into_iter().filter(|path| !self.stamps.contains_key(path)).collect();
        self.stamps.extend(Self::take(joined.clone()).stamps);
        let stale = joined.iter().any(|path| files::changed_since(path, self.taken))
            || self.stamps.iter().any(|(path, stamp)| files::stamp(path) != *stamp);
        self.next_scan = started + (started.elapsed() * REST_PER_SCAN).min(Duration::from_secs(3));
        stale
    }
}

pub fn repeat(run: &Run, flags: &Flags, terminal: &Terminal) -> Result<Exit> {
    let memory = Memory::default();
    let case_files =
        || flags.cases.clone().or_else(store::nearest_cases).iter().flat_map(|root| store::case_files(root)).collect();
    // The built-in solution is a temporary file, and would seem to change on every run.
    let lasting = |path: &PathBuf| !crate::process::Workspace::holds(path);
    let source_files = || memory.sources(&run.submissions).into_iter().filter(lasting).collect();
    while !interrupted() && terminal.write_error().is_none() {
        memory.lock().suspect_folders.clear();
        let (mut cases, mut sources) = (Snapshot::take(case_files()), Snapshot::take(source_files()));
        let cancel = Cancel::default();
        if run.format == Format::Text {
            terminal.clear_screen();
        }
        std::thread::scope(|scope| {
            scope.spawn(|| {
                match run.once(flags, terminal, cancel.clone(), &memory) {
                    Err(error) if error.is::<Cancelled>() => return,
                    Err(error) => terminal.error(&format!("{error:#}")),
                    Ok(_) => {}
                }
                terminal.note("watching for changes; Ctrl-C stops");
            });
            while !(interrupted() || sources.is_stale(source_files) || cases.is_stale(case_files)) {
                std::thread::sleep(POLL);
            }
            cancel.set();
        });
        std::thread::sleep(SETTLE);
    }
    Ok(Exit::Success)
}
