//! Turns a statement's sentences into constraints.
//!
//! A sentence is understood whole or not at all, and is adopted only if every example agrees with it.

mod characters;
mod sentence;

use std::collections::{BTreeSet, HashMap};

use crate::problem::constraints::Rule;
use crate::problem::{Constraints, Signature, Value};

/// The bounds of one span, as `problem.yaml` spells them.
#[derive(Clone, Default)]
struct Bounds {
    low: Vec<String>,
    high: Vec<String>,
}

/// What the sentences so far say of one argument.
#[derive(Clone, Default)]
struct Facts {
    count: Bounds,
    range: Bounds,
    length: Bounds,
    chars: Option<BTreeSet<char>>,
    distinct: bool,
    rectangular: bool,
}

#[derive(Clone)]
struct Reader<'a> {
    signature: &'a Signature,
    facts: Vec<Facts>,
    /// Letters that stand for a bound, as in "where N is the number of elements in a".
    variables: HashMap<String, String>,
}

/// The constraints, and the sentences that they do not express.
pub fn understand(signature: &Signature, sentences: &[String], inputs: &[Vec<Value>]) -> (Constraints, Vec<String>) {
    let mut reader =
        Reader { signature, facts: vec![Facts::default(); signature.parameters.len()], variables: HashMap::new() };
    let mut constraints = Constraints::none(signature);
    let mut unchecked = sentences.to_vec();
    // A sentence may use a letter that a later one defines.
    for _ in 0..2 {
        for sentence in std::mem::take(&mut unchecked) {
            let mut trial = reader.clone();
            let meaning = trial.read(&sentence).and_then(|()| trial.constraints());
            let fits_examples =
                |meaning: &Constraints| inputs.iter().all(|input| meaning.check(signature, input).is_ok());
            match meaning.filter(fits_examples) {
                Some(meaning) => {
                    reader = trial;
                    constraints = meaning;
                }
                None => unchecked.push(sentence),
            }
        }
    }
    (constraints, unchecked)
}

impl Bounds {
    fn add(&mut self, low: Option<&str>, high: Option<&str>) {
        for (side, bound) in [(&mut self.low, low), (&mut self.high, high)] {
            side.extend(bound.filter(|bound| !side.iter().any(|known| known == bound)).map(String::from));
        }
    }

    fn text(&self) -> Option<String> {
        (self.low.len() + self.high.len() > 0)
            .then(|| format!("max({})..min({})", self.low.join(","), self.high.join(",")))
    }
}

impl Reader<'_> {
    /// `None` if a fact does not suit its argument's type.
    fn constraints(&self) -> Option<Constraints> {
        let mut constraints = Constraints::none(self.signature);
        for (index, facts) in self.facts.iter().enumerate() {
            let flag = |set: bool| set.then(|| "true".to_owned());
            let chars = facts.chars.as_ref().map(characters::spell);
            let texts = [
                facts.count.text(),
                facts.range.text(),
                facts.length.text(),
                chars,
                flag(facts.distinct),
                flag(facts.rectangular),
            ];
            for (key, text) in Rule::KEYS.into_iter().zip(texts).filter_map(|(key, text)| Some((key, text?))) {
                constraints.rules[index].set(key, &text, self.signature, index).ok()?;
            }
        }
        Some(constraints)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::constraints::tests::constrained;
    use crate::problem::literal::{Cursor, Notation};

    const SIGNATURE: &str = "int f(int n, int[] a, int[] b, String[] grid, String s)";

    fn understood(sentences: &[&str]) -> (Constraints, Vec<String>) {
        let signature = Signature::parse("A", SIGNATURE).unwrap();
        let example = Cursor::new("2 {0,1} {1,1} {ab,ba} a", Notation::Typed).arguments(&signature).unwrap();
        understand(&signature, &sentences.iter().map(|sentence| sentence.to_string()).collect::<Vec<_>>(), &[example])
    }

    #[test]
    fn common_sentences() {
        type Rules<'a> = &'a [(&'a str, &'a str, &'a str)];
        let table: &[(&str, Rules)] = &[
            ("n will be between 1 and 1,000,000,000 (10^9), inclusive.", &[("n", "range", "1..1000000000")]),
            ("n is less than the number of elements in grid + 1", &[("n", "range", "..count(grid)")]),
            ("a and b will each contain between 1 and 9 elements.", &[("a", "count", "1..9"), ("b", "count", "1..9")]),
            ("Each element of a will be between 0 and n-1, inclusive.", &[("a", "range", "0..n-1")]),
            ("b will contain the same number of elements as a.", &[("b", "count", "count(a)")]),
            ("No two elements of a will be equal.", &[("a", "distinct", "true")]),
            ("All elements of grid will have the same length.", &[("grid", "rectangular", "true")]),
            ("Each character in each element of grid will be 'a', 'b', '-' or a space.", &[("grid", "chars", " ab-")]),
            ("s will consist of lowercase letters ('a'-'e') and digits only.", &[("s", "chars", "0-9a-e")]),
            (
                "s will contain between 1 and 5 lowercase letters, inclusive.",
                &[("s", "length", "1..5"), ("s", "chars", "a-z")],
            ),
            (
                "Each element of grid will contain exactly M characters, where M is the number of elements in grid.",
                &[("grid", "length", "count(grid)")],
            ),
            ("a will contain K elements, where K is between 2 and 7, inclusive.", &[("a", "count", "2..7")]),
        ];
        for (sentence, rules) in table {
            assert_eq!(understood(&[sentence]), (constrained(SIGNATURE, rules).1, Vec::new()), "{sentence}");
        }
    }

    #[test]
    fn anything_doubtful_stays_text() {
        for sentence in [
            "n will be between 3 and 9, inclusive.",
            "n will be between 1 and 9, inclusive, and will be even.",
            "n will be between 1 and 9, exclusive.",
            "n will be between 1 and M, inclusive.",
            "s will contain at least one 'a'.",
            "s will contain exactly one 'a' character.",
            "s will be between 0 and 9, inclusive.",
            "a and b will be distinct.",
            "All elements of a and grid will be distinct.",
            "Each element of b will be distinct.",
        ] {
            let (constraints, unchecked) = understood(&[sentence]);
            assert_eq!(unchecked, [sentence]);
            assert!(constraints.rules.iter().all(|rule| *rule == Rule::default()), "{sentence}");
        }
    }
}
