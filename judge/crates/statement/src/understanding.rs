//! What has come of a statement's sentences.

use judge_schema::{Generator, Schema};

use crate::facts::Fact;
use crate::formula::distinct;
use crate::reading::Reader;
use crate::sentence::Sentence;
use crate::story::Story;

/// Each takes a whole search for an input.
const MOST_SUSPECTS: usize = 4;

pub struct Understanding<T> {
    /// A schema, or a method that has one.
    pub described: T,
    /// The sentences that it does not say in full, of how many that restrict the input.
    pub unchecked: Vec<String>,
    pub sentences: usize,
    guesses: usize,
}

impl<T> Understanding<T> {
    pub(crate) fn of_nothing(described: T, sentences: &[String]) -> Self {
        Self { described, unchecked: sentences.to_vec(), sentences: sentences.len(), guesses: 0 }
    }

    pub(crate) fn gaps(&self) -> usize {
        self.unchecked.len() + self.guesses
    }
}

/// A rule that no input can be made for would stop every search, so its sentence stays text.
pub fn settled<T>(
    reader: &Reader,
    sentences: &[Sentence],
    mut unread: Vec<usize>,
    story: &Story,
    fitting: &dyn Fn(&[Fact]) -> Option<T>,
    schema_of: fn(&T) -> &Schema,
) -> Option<Understanding<T>> {
    let making_inputs = |facts: &[Fact]| fitting(facts).filter(|own| Generator::new(schema_of(own)).is_ok());
    let (described, facts) = match making_inputs(&reader.facts) {
        Some(described) => (described, reader.facts.clone()),
        None => {
            let simpler = suspects(reader).find_map(|(source, kept)| Some((making_inputs(&kept)?, kept, source)));
            unread.extend(simpler.iter().map(|(.., source)| source));
            simpler
                .map(|(own, kept, _)| (own, kept))
                .or_else(|| Some((fitting(&reader.facts)?, reader.facts.clone())))?
        }
    };
    let shown = |index: &usize| sentences[*index].shown.clone();
    let premises = story.unmet_premises(&facts);
    unread.sort_unstable();
    let unchecked = distinct(unread.iter().map(shown).chain(premises));
    let counted = distinct(reader.sources.iter().flatten().map(shown).chain(unchecked.iter().cloned()));
    Some(Understanding {
        guesses: schema_of(&described).guesses().len(),
        described,
        unchecked,
        sentences: counted.len(),
    })
}

/// The last few sentences that gave a rule, each with the facts that remain without its rules.
fn suspects(reader: &Reader) -> impl Iterator<Item = (usize, Vec<Fact>)> {
    let sourced = || reader.facts.iter().zip(&reader.sources);
    let of_rules = sourced().filter(|(fact, _)| !fact.is_bound()).rev().filter_map(|(_, source)| *source);
    let without = move |source: usize| {
        let kept = sourced().filter(|(fact, own)| **own != Some(source) || fact.is_bound());
        (source, kept.map(|(fact, _)| fact.clone()).collect())
    };
    distinct(of_rules).into_iter().take(MOST_SUSPECTS).map(without)
}
