//! What has come of a statement's sentences.

use judge_schema::{Generator, Schema};

use crate::facts::Fact;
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
    let makes_inputs = |described: &T| Generator::new(schema_of(described)).is_ok();
    let mut described = fitting(&reader.facts)?;
    let mut facts = reader.facts.clone();
    if !makes_inputs(&described) {
        let of_rules = reader.facts.iter().zip(&reader.sources).filter(|(fact, _)| !fact.is_bound());
        let mut sources = Vec::from_iter(of_rules.rev().filter_map(|(_, source)| source.as_ref()));
        sources.dedup();
        let without = |source: &usize| {
            let is_kept = |(fact, own): &(&Fact, &Option<usize>)| own.as_ref() != Some(source) || fact.is_bound();
            let kept =
                Vec::from_iter(reader.facts.iter().zip(&reader.sources).filter(is_kept).map(|(fact, _)| fact.clone()));
            Some((fitting(&kept).filter(|own| kept.len() < facts.len() && makes_inputs(own))?, kept, *source))
        };
        if let Some((simpler, kept, source)) = sources.into_iter().take(MOST_SUSPECTS).find_map(without) {
            (described, facts) = (simpler, kept);
            unread.push(source);
        }
    }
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

fn distinct(sentences: impl Iterator<Item = String>) -> Vec<String> {
    let mut kept = Vec::new();
    sentences.for_each(|sentence| kept.extend((!kept.contains(&sentence)).then_some(sentence)));
    kept
}
