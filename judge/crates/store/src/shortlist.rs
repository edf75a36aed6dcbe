//! Tells at a glance which problems a submission cannot be for, so that a large library need not be parsed.
//!
//! It errs only toward keeping a problem. Which of those kept is meant is for the caller to settle.

use std::collections::HashSet;
use std::path::Path;

use judge_problem::letters;
use judge_process::files;

/// The keys that matter are at the top of a problem.yaml, and any that is not found keeps the problem.
const GLANCE: usize = 2048;

pub struct Clues {
    /// What the problem's folder may be called.
    names: Vec<String>,
    /// What its class may be called, or on LeetCode its method.
    words: HashSet<String>,
    /// What the user calls it.
    asked_for: Option<String>,
}

impl Clues {
    pub fn new(names: &[&str], code: &str, asked_for: Option<&str>) -> Self {
        let words = code.split(|character: char| !is_in_word(character));
        Self {
            names: names.iter().map(|name| letters(name)).collect(),
            words: words.chain(names.iter().copied()).map(letters).collect(),
            asked_for: asked_for.map(letters),
        }
    }

    pub(super) fn rule_out(&self, folder: &Path) -> bool {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let mut buffer = [0; GLANCE];
        !self.fit_folder(&name)
            && files::peek(&folder.join("problem.yaml"), &mut buffer).is_ok_and(|start| self.rule_out_file(start))
            // A problem is named after the folder that a link leads to.
            && !folder.is_symlink()
    }

    /// A file's name may have a number before the title, and a folder's a title after the label.
    fn fit_folder(&self, name: &str) -> bool {
        let whole = letters(name);
        let label = name.split_once('-').map(|(label, _)| letters(label));
        self.names.iter().any(|own| own.ends_with(&whole) || Some(own) == label.as_ref())
    }

    fn rule_out_file(&self, start: &[u8]) -> bool {
        let text = String::from_utf8_lossy(start);
        let whole_lines = text.rsplit_once('\n').unwrap_or_default().0;
        let value = |key: &str| whole_lines.lines().find_map(|line| line.strip_prefix(key)).map(str::trim);
        if matches!(value("io:"), Some("stdio" | "interactive")) {
            return true;
        }
        if self.asked_for.is_some() && self.asked_for == value("class:").map(letters) {
            return false;
        }
        let telling_word = match (value("conventions:"), value("signature:")) {
            (Some("leetcode"), Some(signature)) => method_in(signature),
            (Some("leetcode"), None) | (None, Some(_)) => value("class:"),
            _ => None,
        };
        let is_plain = |word: &&str| !word.is_empty() && word.chars().all(is_in_word);
        telling_word.filter(is_plain).is_some_and(|word| !self.words.contains(&letters(word)))
    }
}

fn method_in(signature: &str) -> Option<&str> {
    signature.split_once('(')?.0.rsplit(' ').next()
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
