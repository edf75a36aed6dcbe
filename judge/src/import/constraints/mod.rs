//! Turns a statement's sentences into constraints.
//!
//! A sentence is understood whole or not at all, and is adopted only if every example agrees with it.

mod characters;
mod sentence;

use std::collections::{BTreeSet, HashMap};

use crate::problem::schema::{Alphabet, Constraint, Expression};
use crate::problem::{Method, Signature, Value};

/// What the sentences so far say.
#[derive(Clone)]
struct Reader<'a> {
    signature: &'a Signature,
    /// Of each argument, but for its characters.
    facts: Vec<Constraint>,
    characters: Vec<Option<BTreeSet<char>>>,
    /// Letters that stand for a bound, as in "where N is the number of elements in a".
    variables: HashMap<String, Expression>,
}

/// The method with its constraints, and the sentences that they do not express.
pub fn understand(signature: &Signature, sentences: &[String], inputs: &[Vec<Value>]) -> (Method, Vec<String>) {
    let mut method = Method::unconstrained(signature.clone());
    let facts = method.constraints.clone();
    let mut reader = Reader { signature, characters: vec![None; facts.len()], facts, variables: HashMap::new() };
    let mut unchecked = sentences.to_vec();
    // A sentence may use a letter that a later one defines.
    for _ in 0..2 {
        for sentence in std::mem::take(&mut unchecked) {
            let mut trial = reader.clone();
            let meaning = trial.read(&sentence).and_then(|()| trial.method());
            let fits_examples = |meaning: &Method| inputs.iter().all(|input| meaning.check(input).is_ok());
            match meaning.filter(fits_examples) {
                Some(meaning) => {
                    reader = trial;
                    method = meaning;
                }
                None => unchecked.push(sentence),
            }
        }
    }
    (method, unchecked)
}

impl Reader<'_> {
    /// `None` if a fact does not suit its argument's type.
    fn method(&self) -> Option<Method> {
        let mut constraints = self.facts.clone();
        for (index, (constraint, allowed)) in constraints.iter_mut().zip(&self.characters).enumerate() {
            let alphabet = allowed.as_ref().map(|allowed| Alphabet::parse(&characters::spell(allowed)));
            constraint.chars = alphabet.transpose().ok()?;
            constraint.suits(self.signature, index).then_some(())?;
        }
        Method::new(self.signature.clone(), constraints).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::literal::{Cursor, Notation};
    use crate::problem::schema::tests::constrained;

    const SIGNATURE: &str = "int f(int n, int[] a, int[] b, String[] grid, String s)";

    fn understood(sentences: &[&str]) -> (Method, Vec<String>) {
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
            assert_eq!(understood(&[sentence]), (constrained(SIGNATURE, rules), Vec::new()), "{sentence}");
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
            let (method, unchecked) = understood(&[sentence]);
            assert_eq!(unchecked, [sentence]);
            assert!(method.constraints.iter().all(|constraint| *constraint == Constraint::default()), "{sentence}");
        }
    }
}
