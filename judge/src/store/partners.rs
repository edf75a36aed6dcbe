//! Finds each input's answer among the names of a folder's files.
//!
//! There is one rule: an answer's path is its input's, with words for "input" swapped for words for "answer".
//! A bare number has no such word, so its answer adds one as an extension.

use std::collections::{BTreeMap, HashSet};

const INPUT_WORDS: [&str; 4] = ["in", "inp", "input", "inputs"];
/// Beside one of these, an output is only an example, or some program's.
const ANSWER_WORDS: [&str; 4] = ["ans", "answer", "answers", "expected"];
const OUTPUT_WORDS: [&str; 5] = ["out", "output", "outputs", "sol", "ok"];
const PLAIN_EXTENSIONS: [&str; 2] = [".txt", ".dat"];

/// Paths are given by their place in the list.
pub struct Pair {
    pub name: String,
    pub input: usize,
    /// All that fit, the best first.
    pub answers: Vec<usize>,
    /// Whether the second fits as well as the first.
    pub is_ambiguous: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Input,
    Answer,
    Output,
}

/// A path, cut into words, numbers and single other characters.
struct Spelling<'a> {
    path: &'a str,
    pieces: Vec<(&'a str, Option<Role>)>,
}

/// Whether the name says that the file is an input or an answer.
pub fn is_data(path: &str) -> bool {
    Spelling::of(path).is_some()
}

/// An input that has no answer is listed too, with none.
pub fn pairs(paths: &[String]) -> Vec<Pair> {
    let mut alike: BTreeMap<String, Vec<(usize, Spelling)>> = BTreeMap::new();
    for (place, path) in paths.iter().enumerate() {
        if let Some(spelling) = Spelling::of(path) {
            alike.entry(spelling.outline()).or_default().push((place, spelling));
        }
    }
    alike.values().flat_map(|files| pairs_among(files)).filter(|pair| !pair.name.is_empty()).collect()
}

fn pairs_among(files: &[(usize, Spelling)]) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for (input, spelling) in files.iter().filter(|(_, spelling)| spelling.may_be_input()) {
        let fitting = files.iter().filter_map(|(answer, other)| Some((spelling.swaps_to(other)?, *answer, other)));
        let mut fitting: Vec<_> = fitting.collect();
        let distance = |(swaps, _, other): &(Vec<usize>, usize, &Spelling)| {
            let (word, role) = other.pieces[swaps[swaps.len() - 1]];
            (swaps.len(), role, word.contains(char::is_uppercase))
        };
        fitting.sort_by_key(distance);
        pairs.push(Pair {
            name: spelling.without(fitting.first().map_or(&spelling.last_input_word(), |(swaps, ..)| swaps)),
            input: *input,
            answers: fitting.iter().map(|(_, answer, _)| *answer).collect(),
            is_ambiguous: matches!(&fitting[..], [best, next, ..] if distance(best) == distance(next)),
        });
    }
    let answers: HashSet<usize> = pairs.iter().flat_map(|pair| pair.answers.clone()).collect();
    pairs.retain(|pair| !answers.contains(&pair.input));
    pairs
}

fn role_of(word: &str, is_extension: bool) -> Option<Role> {
    let is_among = |words: &[&str]| words.iter().any(|own| own.eq_ignore_ascii_case(word));
    let roles = [
        (is_among(&INPUT_WORDS), Role::Input),
        (is_among(&ANSWER_WORDS) || (is_extension && word == "a"), Role::Answer),
        (is_among(&OUTPUT_WORDS), Role::Output),
    ];
    roles.into_iter().find_map(|(fits, role)| fits.then_some(role))
}

fn cut(path: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut rest = path;
    while let Some(first) = rest.chars().next() {
        let continues =
            |next: char| (first.is_alphabetic() && next.is_alphabetic()) || (first.is_numeric() && next.is_numeric());
        let end = rest.char_indices().skip(1).find(|&(_, next)| !continues(next)).map_or(rest.len(), |(at, _)| at);
        pieces.push(&rest[..end]);
        rest = &rest[end..];
    }
    pieces
}

impl<'a> Spelling<'a> {
    /// `None` for a file that is no data, such as `input_validator.cpp` or `notes.txt`.
    fn of(path: &'a str) -> Option<Self> {
        let words = cut(path);
        let is_extension = |at: usize| at > 0 && at + 1 == words.len() && words[at - 1] == ".";
        let pieces = words.iter().enumerate().map(|(at, word)| (*word, role_of(word, is_extension(at))));
        let mut spelling = Self { path, pieces: pieces.collect() };
        let file_name = path.rsplit('/').next()?;
        let has_role = spelling.pieces.iter().any(|(_, role)| role.is_some());
        if !has_role && file_name.bytes().all(|byte| byte.is_ascii_digit()) {
            spelling.pieces.extend([(".", None), ("", Some(Role::Input))]);
            return Some(spelling);
        }
        let extension = file_name.rsplit_once('.').and_then(|(_, extension)| cut(extension).first().copied());
        let is_plain = extension.is_none_or(|word| word.starts_with(char::is_numeric) || role_of(word, true).is_some());
        (has_role && (is_plain || without_plain_extension(path) != path)).then_some(spelling)
    }

    /// The same for an input and its answer.
    fn outline(&self) -> String {
        self.pieces.iter().map(|(piece, role)| if role.is_some() { "\0" } else { piece }).collect()
    }

    /// An extension outweighs the other words.
    fn role_by_extension(&self) -> Option<Role> {
        if let [.., (".", _), (_, role)] = self.pieces[..] { role } else { None }
    }

    fn may_be_input(&self) -> bool {
        !self.last_input_word().is_empty() && self.role_by_extension().is_none_or(|role| role == Role::Input)
    }

    fn last_input_word(&self) -> Vec<usize> {
        Vec::from_iter(self.pieces.iter().rposition(|(_, role)| *role == Some(Role::Input)))
    }

    /// The pieces that differ, if `other` is an answer to this.
    fn swaps_to(&self, other: &Self) -> Option<Vec<usize>> {
        let differing = (0..self.pieces.len()).filter(|&at| self.pieces[at].0 != other.pieces[at].0);
        let swaps: Vec<usize> = differing.collect();
        let is_swap = |&at: &usize| self.pieces[at].1 == Some(Role::Input) && other.pieces[at].1 != Some(Role::Input);
        let is_answer = !swaps.is_empty() && swaps.iter().all(is_swap);
        (is_answer && other.role_by_extension() != Some(Role::Input)).then_some(swaps)
    }

    /// A case's name: its path without these words, each with the character that sets it apart.
    fn without(&self, words: &[usize]) -> String {
        let mut pieces: Vec<&str> = self.pieces.iter().map(|(piece, _)| *piece).collect();
        let is_joint = |piece: &str| ["-", "_", ".", " "].contains(&piece);
        let plain_extension = self.path.len() - without_plain_extension(self.path).len();
        pieces.truncate(pieces.len() - if plain_extension > 0 { 2 } else { 0 });
        for &at in words {
            pieces[at] = "";
            if at > 0 && is_joint(pieces[at - 1]) {
                pieces[at - 1] = "";
            } else if let Some(next) = pieces.get_mut(at + 1).filter(|next| is_joint(next) || **next == "/") {
                *next = "";
            }
        }
        pieces.concat().trim_end_matches('/').to_owned()
    }
}

fn without_plain_extension(path: &str) -> &str {
    let stem = |extension: &&str| {
        let (stem, end) = path.split_at_checked(path.len().checked_sub(extension.len())?)?;
        end.eq_ignore_ascii_case(extension).then_some(stem)
    };
    PLAIN_EXTENSIONS.iter().find_map(stem).unwrap_or(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paired(paths: &str) -> String {
        let paths: Vec<String> = paths.split(' ').map(String::from).collect();
        let shown = |pair: Pair| format!("{}={}", pair.name, pair.answers.first().map_or("", |&at| &paths[at]));
        Vec::from_iter(pairs(&paths).into_iter().map(shown)).join(" ")
    }

    #[test]
    fn one_rule_pairs_what_contests_publish() {
        for (paths, pairs) in [
            ("in/01.txt out/01.txt", "01=out/01.txt"),
            ("in/ans_0.txt out/ans_0.txt", "ans_0=out/ans_0.txt"),
            ("in/big_input out/big_input", "big_input=out/big_input"),
            ("in/01 out/01", "01=out/01"),
            ("input/input00.txt output/output00.txt", "00=output/output00.txt"),
            ("t/01 t/01.a t/02", "t/01=t/01.a t/02="),
            ("in_1.txt out_1.txt ans_1.txt", "1=ans_1.txt"),
            ("a.in1 a.ans1 b.in.2c b.out.2c", "a1=a.ans1 b.2c=b.out.2c"),
            ("7/input.txt 7/output.txt", "7=7/output.txt"),
            ("in1.in in1.out out1.in out1.out", "in1=in1.out out1=out1.out"),
            ("a_.IN a_.OUT", "a_=a_.OUT"),
            ("input.txt output.txt a a.out input_gen.py output_gen.py", ""),
        ] {
            assert_eq!(paired(paths), pairs, "{paths}");
        }
    }
}
