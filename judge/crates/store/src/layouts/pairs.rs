//! Folders of inputs and answers, with nothing to describe them.

use std::path::Path;

use regex_lite::Regex;

use crate::{list_cases, problem_file};
use judge_problem::{Problem, Storage};

/// Where other tools keep the samples of the submission beside them.
pub const SAMPLE_FOLDERS: [&str; 3] = ["test", "tests", "samples"];

/// Names of folders that hold part of one problem's cases.
const GROUP: &str = r"(?i)^(samples?|secret|examples?|archived|public|private|hidden|small|medium|large|easy|hard|(pre)?tests?|(group|subtask|batch)[-_ ]?\d*)$";

pub fn read(folder: &Path) -> Option<Problem> {
    stored_as(folder, Storage::Pairs)
}

/// Those that lie in the folder itself.
pub fn loose_in(folder: &Path) -> Option<Problem> {
    stored_as(folder, Storage::Loose { named_after: None })
}

/// `None` if that gives no case.
fn stored_as(folder: &Path, storage: Storage) -> Option<Problem> {
    let problem = Problem { storage, ..problem_file::named_after(folder) };
    (!list_cases(&problem).cases.is_empty()).then_some(problem)
}

/// The problems in the folders of `whole`, if they may each be one of their own.
pub fn parts(whole: &Problem) -> Vec<Problem> {
    let cases = list_cases(whole).cases;
    let folders: Option<Vec<&str>> = cases.iter().map(|case| Some(case.name.split_once('/')?.0)).collect();
    let mut folders = folders.unwrap_or_default();
    folders.dedup();
    // `judge add` makes this one, which says nothing of the others.
    folders.retain(|&folder| folder != "custom");
    let group = Regex::new(GROUP).expect("the pattern is valid");
    let is_package = folders.iter().any(|folder| ["sample", "secret"].contains(folder));
    if is_package || folders.iter().filter(|folder| !group.is_match(folder)).count() < 2 {
        return Vec::new();
    }
    folders.into_iter().filter_map(|folder| read(&whole.folder.join(folder))).collect()
}

/// The cases in `folder` of a submission with this `stem`: loose ones named after it, samples, or any loose ones.
pub fn beside(folder: &Path, stem: Option<&str>) -> Option<Problem> {
    let own = || {
        let stem = stem?;
        let problem = stored_as(folder, Storage::Loose { named_after: Some(stem.into()) })?;
        Some(Problem { name: stem.into(), ..problem })
    };
    let samples = || {
        let whole = SAMPLE_FOLDERS.iter().find_map(|name| read(&folder.join(name)))?;
        Some(parts(&whole).into_iter().find(|part| stem.is_some_and(|stem| part.is_called(stem))).unwrap_or(whole))
    };
    own().or_else(samples).or_else(|| loose_in(folder))
}
