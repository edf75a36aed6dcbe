//! Reads what a sentence calls the values that it declares: "the number of cities and roads", "their heights".

use super::outline::Mention;
use crate::formula::Formula;
use crate::grammar::Chart;
use crate::meaning::singular;

#[derive(Clone, Default)]
pub struct Gloss {
    /// The value that it is said of, if it names one.
    base: Option<String>,
    pub nouns: Vec<String>,
    /// What the value is the number of.
    pub counts: Vec<String>,
}

impl Gloss {
    pub fn of(parts: &[Formula]) -> Self {
        let words = |label| {
            Vec::from_iter(parts.iter().filter(|part| part.operator() == label).flat_map(Formula::names).map(singular))
        };
        let base = parts.iter().find(|part| part.operator() == "symbol").map(|symbol| symbol.names()[0].to_owned());
        Self { base, nouns: words("noun"), counts: words("counts") }
    }

    pub fn give_to(&self, mention: &mut Mention) {
        mention.nouns.extend(self.nouns.iter().cloned());
        mention.counts.extend(self.counts.iter().cloned());
    }
}

pub fn of(tail: &Chart) -> Vec<Gloss> {
    let mut glosses: Vec<Gloss> = Vec::new();
    let mut at = 0;
    while at < tail.tokens.len() {
        let found = tail.longest("GLOSS_OF_VALUE", at);
        if let Some((_, parts)) = found {
            let mut gloss = Gloss::of(parts.split("list"));
            // In "the number of cities and roads", the roads are counted too.
            if glosses.last().is_some_and(|last| !last.counts.is_empty())
                && parts.split("list").iter().any(|part| part.operator() == "plural")
            {
                gloss.counts = std::mem::take(&mut gloss.nouns);
            }
            glosses.push(gloss);
        }
        at = found.map_or(at + 1, |(end, _)| *end);
    }
    glosses
}

/// One for each value in order, if there are as many, or else the first for all.
pub fn distribute(glosses: &[Gloss], mentions: &mut [Mention]) {
    let (named, unnamed): (Vec<&Gloss>, Vec<&Gloss>) = glosses.iter().partition(|gloss| gloss.base.is_some());
    let is_one_each = unnamed.len() >= mentions.len();
    for (at, mention) in mentions.iter_mut().enumerate() {
        let own = named.iter().find(|gloss| gloss.base.as_deref() == mention.base());
        let in_order = unnamed
            .get(if is_one_each { at } else { 0 })
            .filter(|gloss| is_one_each || at == 0 || gloss.counts.is_empty());
        own.or(in_order).into_iter().for_each(|gloss| gloss.give_to(mention));
    }
}
