//! Reads a statement's sentences clause by clause, and adopts what the samples agree with.

use std::collections::BTreeSet;

use crate::facts::{Fact, lowered};
use crate::formula::{Formula, apply, distinct};
use crate::grammar::Chart;
use crate::inputs::Inputs;
use crate::meaning::{Alias, Context, meaning};
use crate::sentence::{Passage, Role, Sentence, Topic};

/// A clause may need a letter or a bound that a later one gives.
const MOST_PASSES: usize = 3;
/// Each is tried together with all before it. No real statement has half as many.
const MOST_FACTS: usize = 200;

pub struct Reader<'a> {
    inputs: &'a Inputs,
    /// Whether a schema can say these facts, and every sample keeps to it.
    fits: &'a dyn Fn(&[Fact]) -> bool,
    pub facts: Vec<Fact>,
    /// For each fact, the index of the sentence that gave it.
    pub sources: Vec<Option<usize>>,
    aliases: Vec<Alias>,
    /// Of the sentence that is being read.
    source: Option<usize>,
    place: usize,
    form: Option<Formula>,
    topic: Vec<Formula>,
}

impl<'a> Reader<'a> {
    pub fn new(inputs: &'a Inputs, fits: &'a dyn Fn(&[Fact]) -> bool) -> Self {
        Self {
            inputs,
            fits,
            facts: Vec::new(),
            sources: Vec::new(),
            aliases: Vec::new(),
            source: None,
            place: 0,
            form: None,
            topic: Vec::new(),
        }
    }

    /// Gives the indices of the sentences that are not understood whole.
    /// The `assumptions` are what the story takes for granted: each counts if it fits, and is not missed if it does not.
    pub fn read(&mut self, sentences: &[Sentence], assumptions: &[Formula]) -> Vec<usize> {
        let mut unread = Vec::from_iter(0..sentences.len());
        let mut assumptions = Vec::from_iter(assumptions);
        for _ in 0..MOST_PASSES {
            let known = (self.facts.len(), self.aliases.len());
            unread.retain(|&index| !self.sentence(sentences, index));
            assumptions.retain(|assumption| !self.assume(assumption));
            if known == (self.facts.len(), self.aliases.len()) || (unread.is_empty() && assumptions.is_empty()) {
                break;
            }
        }
        // Of two wordings of one thing, either is enough.
        let is_restated = |index: usize| {
            let is_read = |other: usize| !unread.contains(&other) && self.sources.contains(&Some(other));
            let restates = |later: usize| sentences.get(later).is_some_and(Sentence::restates);
            (restates(index) && index > 0 && sentences[index - 1].is_claim() && is_read(index - 1))
                || (restates(index + 1) && sentences[index].is_claim() && is_read(index + 1))
        };
        unread.iter().copied().filter(|&index| !is_restated(index)).collect()
    }

    pub fn assume(&mut self, reading: &Formula) -> bool {
        (self.source, self.place, self.form) = (None, usize::MAX, None);
        self.adopt(reading)
    }

    fn sentence(&mut self, sentences: &[Sentence], index: usize) -> bool {
        let sentence = &sentences[index];
        (self.source, self.place) = (Some(index), sentence.place);
        self.form = sentence.form.as_ref().and_then(|form| meaning(&mut Context::new(self.inputs, &[]), form));
        let mut is_read = true;
        for (phrase, predicate) in &sentence.adjectives {
            self.topic = self.declared_by(Topic::Phrase(*phrase));
            is_read &= self.adopt(&apply("is", [apply("topic", []), predicate.clone()]));
        }
        // Where its parentheses are not part of its clauses, they are read apart.
        is_read
            & sentence
                .ways
                .iter()
                .any(|passages| passages.iter().fold(true, |is_read, passage| self.passage(passage) & is_read))
    }

    /// A word that is written as an array of characters is one value, and an array of words is several.
    fn declared_by(&self, topic: Topic) -> Vec<Formula> {
        let variables = self.inputs.variables.iter().enumerate();
        let latest = variables.clone().map(|(_, own)| own.place).filter(|&place| place <= self.place).max();
        let own = variables.filter(|(_, variable)| match topic {
            Topic::Phrase(phrase) => variable.phrases.contains(&phrase),
            Topic::Latest => Some(variable.place) == latest && self.place > 0,
        });
        own.map(|(index, own)| if own.is_number() { self.inputs.whole(index) } else { self.inputs.each(index) })
            .collect()
    }

    fn passage(&mut self, passage: &Passage) -> bool {
        self.topic = self.declared_by(passage.topic);
        let mut dead_ends = BTreeSet::new();
        if self.clauses(passage, 0, &mut dead_ends) {
            return true;
        }
        // After a clause that was not understood, only a bound is sure not to depend on it.
        let mut at = dead_ends.last().map_or(0, |last| last + 1);
        while at < passage.chart.tokens.len() {
            at = self.longest(&passage.chart, "BOUNDS", at).unwrap_or(at + 1);
        }
        false
    }

    /// Whether all from there on is understood. Words are read as a claim before they are passed over as a remark.
    fn clauses(&mut self, passage: &Passage, at: usize, dead_ends: &mut BTreeSet<usize>) -> bool {
        let chart = &passage.chart;
        if chart.is_end(at) || !dead_ends.insert(at) {
            return chart.is_end(at);
        }
        let [claim, remark] = match (passage.role, at) {
            (Role::Tail, _) => ["TAIL", "TAIL_REMARK"],
            (Role::Prose, 0) => ["FIRST", "FIRST_REMARK"],
            (Role::Constraint, 0) => ["FIRST", "LISTED_REMARK"],
            _ => ["LATER", "LATER_REMARK"],
        };
        // Of two wordings of one thing, either is enough.
        let is_restated = |end: usize| chart.is_all("RESTATEMENT", end);
        if let Some(end) = self.longest(chart, claim, at)
            && (self.clauses(passage, end, dead_ends) || is_restated(end))
        {
            return true;
        }
        let mut remarks = chart.readings(remark, at).iter().filter(|(end, _)| is_clause_end(chart, at, *end));
        if remarks.any(|(end, reading)| self.adopt(reading) && self.clauses(passage, *end, dead_ends)) {
            return true;
        }
        let known = self.facts.len();
        let restatement = chart.find("RESTATED_BY", at + 1).filter(|_| dead_ends.last() == Some(&at));
        restatement.is_some_and(|start| self.clauses(passage, start, dead_ends) && self.facts.len() > known)
    }

    /// Adopts the longest reading that makes sense, and gives its end.
    fn longest(&mut self, chart: &Chart, rule: &str, at: usize) -> Option<usize> {
        let mut whole = chart.readings(rule, at).iter().filter(|(end, _)| is_clause_end(chart, at, *end));
        whole.find(|(_, reading)| self.adopt(reading)).map(|(end, _)| *end)
    }

    fn adopt(&mut self, reading: &Formula) -> bool {
        let mut tried = None;
        for is_strict in [true, false] {
            let mut context = Context {
                aliases: self.aliases.clone(),
                place: self.place,
                topic: self.topic.clone(),
                form: self.form.clone(),
                is_strict,
                ..Context::new(self.inputs, &self.facts)
            };
            let Some(new) = meaning(&mut context, reading).and_then(|claim| lowered(self.inputs, &claim, is_strict))
            else {
                return false;
            };
            let Context { aliases, topic, .. } = context;
            let facts = distinct(self.facts.iter().cloned().chain(new));
            let is_untried = facts.len() <= MOST_FACTS && tried.as_ref() != Some(&facts);
            if facts.len() == self.facts.len() || (is_untried && (self.fits)(&facts)) {
                self.sources.resize(facts.len(), self.source);
                (self.facts, self.aliases, self.topic) = (facts, aliases, topic);
                return true;
            }
            tried = Some(facts);
        }
        false
    }
}

fn is_clause_end(chart: &Chart, start: usize, end: usize) -> bool {
    end > start && chart.longest("CLAUSE_END", end).is_some()
}
