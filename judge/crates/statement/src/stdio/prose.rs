//! Reads a description of the input in sentences, as Codeforces writes one: which line holds what.

use std::rc::Rc;

use super::forms::with_open_quotes;
use super::glosses;
use super::pieces::{Phrase, Piece, is_of_new_line};
use crate::formula::{Formula, apply};
use crate::grammar::{self, Chart, Token, TokenKind};
use crate::notation;
use crate::sentence::{Aside, Passage, Role, Sentence, Topic, without_asides};

#[derive(Default)]
pub struct Prose {
    pub pieces: Vec<Piece>,
    pub sentences: Vec<Sentence>,
    /// The letters that name a value so far.
    declared: Vec<String>,
    phrases: usize,
}

/// A part of a sentence that starts a piece of the input.
struct Declaration {
    start: usize,
    end: usize,
    marks: Vec<Formula>,
    phrases: Vec<Formula>,
}

impl Prose {
    pub fn of(paragraphs: &[String]) -> Self {
        let mut prose = Self::default();
        for text in paragraphs.iter().flat_map(|paragraph| notation::sentences(paragraph)) {
            prose.add_sentence(text);
        }
        prose
    }

    fn add_sentence(&mut self, text: &str) {
        let shown = notation::readable(text);
        let tokens = grammar::chart(text).tokens;
        let (body, asides) = without_asides(&with_open_quotes(tokens.clone()), |_| true);
        let chart = Chart::new(body);
        let declarations = self.declarations(&chart);
        let Some(first) = declarations.first() else {
            // It may go on about the form that was last given.
            let form = self.pieces.last().and_then(Piece::form).filter(|_| chart.find("THIS_FORM", 0).is_some());
            let form = form.map(|tag| apply("type", [tag]));
            return self
                .sentences
                .push(Sentence { form, ..Sentence::of_claims(shown, tokens, self.pieces.len(), Role::Prose) });
        };
        if !Chart::new(chart.tokens[..first.start].to_vec()).is_all("BEFORE_LINE", 0) {
            self.sentences.push(Sentence::of_claims(
                shown.clone(),
                chart.tokens[..first.start].to_vec(),
                self.pieces.len(),
                Role::Prose,
            ));
        }
        for (at, declaration) in declarations.iter().enumerate() {
            let end = declarations.get(at + 1).map_or(chart.tokens.len(), |next| next.start);
            let is_own = |aside: &&Aside| (at == 0 || aside.after > declaration.start) && aside.after <= end;
            let tail = Chart::new(chart.tokens[declaration.end..end].to_vec());
            self.add_piece(declaration, tail, &Vec::from_iter(asides.iter().filter(is_own)), &shown);
        }
    }

    fn declarations(&self, chart: &Chart) -> Vec<Declaration> {
        let mut declarations: Vec<Declaration> = Vec::new();
        let mut at = 0;
        while at < chart.tokens.len() {
            let is_first = self.pieces.is_empty() && declarations.is_empty();
            let is_awaited = declarations.is_empty() && self.pieces.last().is_none_or(Piece::awaits_names);
            let start = if at == 0 { Some(0) } else { chart.longest("BEFORE_LATER_LINE", at).map(|(end, _)| *end) };
            let on_same_line = || self.on_same_line(chart, at, declarations.last()?);
            let found = self
                .form(chart, at)
                .filter(|_| !is_first)
                .or_else(|| self.line(chart, at, start?, is_awaited))
                .or_else(on_same_line);
            at = found.as_ref().map_or(at + 1, |found| found.end.max(at + 1));
            declarations.extend(found);
        }
        declarations
    }

    fn form(&self, chart: &Chart, start: usize) -> Option<Declaration> {
        let (end, form) = chart.longest(if start == 0 { "FIRST_FORM" } else { "FORM" }, start)?;
        let (phrase, marks) = form.split("list").split_last()?;
        Some(Declaration { start, end: *end, marks: marks.to_vec(), phrases: vec![phrase.clone()] })
    }

    /// Goes through the words that say where a line is, until they give its values. With none, they may announce it.
    fn line(&self, chart: &Chart, start: usize, mut at: usize, is_awaited: bool) -> Option<Declaration> {
        let mut marks: Vec<Formula> = Vec::new();
        let mut announcement = None;
        loop {
            let after_verb = chart.readings("HOLDS", at).iter().map(|(end, _)| ("PHRASE", *end));
            let mut openings = after_verb.chain([("BARE_PHRASE", at)]).filter(|_| is_awaited || !marks.is_empty());
            if let Some((end, phrases)) = openings.find_map(|(rule, at)| self.phrases(chart, rule, at)) {
                // "Each line has only letters" says more of a line that is known.
                let is_known = self.pieces.last().is_some_and(|last| !last.phrases.is_empty()) && start == 0;
                let says_more = is_known && Phrase::of(&phrases[0], 0).is_vague() && !marks.iter().any(is_of_new_line);
                // With no word of a line, only names are news.
                let is_idle = marks.is_empty() && is_known && Phrase::of(&phrases[0], 0).names.is_empty();
                return (!says_more && !is_idle).then_some(Declaration { start, end, marks, phrases });
            }
            if announcement.is_none()
                && marks.iter().any(announces)
                && chart.longest("AFTER_ANNOUNCEMENT", at).is_some()
            {
                announcement = Some(Declaration { start, end: at, marks: marks.clone(), phrases: Vec::new() });
            }
            let Some((end, mark)) = chart.longest("MARK", at).or_else(|| chart.longest("IDLE_MARK", at)) else { break };
            marks.extend_from_slice(mark.split("list"));
            at = *end;
        }
        let is_followed = |own: &Declaration| {
            own.marks.iter().any(|mark| mark.operator() != "things") || chart.find("FOLLOWS", start).is_some()
        };
        announcement.filter(is_followed)
    }

    /// "n — the number of rows, and m — the number of columns".
    fn on_same_line(&self, chart: &Chart, start: usize, earlier: &Declaration) -> Option<Declaration> {
        let (end, phrase) = chart.longest("PHRASE_AFTER_GLOSS", start).filter(|_| !earlier.phrases.is_empty())?;
        let known = Vec::from_iter(earlier.phrases.iter().map(|phrase| Phrase::of(phrase, 0)));
        let is_new = |base: &str| {
            !self.is_known(base) && known.iter().all(|own| !own.names.is_empty() && own.bases().all(|own| own != base))
        };
        let is_declaring =
            Phrase::of(phrase, 0).bases().all(is_new) && earlier.marks.iter().all(|mark| mark.operator() != "type");
        is_declaring.then(|| Declaration {
            start,
            end: *end,
            marks: vec![apply("same", [])],
            phrases: vec![phrase.clone()],
        })
    }

    fn phrases(&self, chart: &Chart, rule: &str, at: usize) -> Option<(usize, Vec<Formula>)> {
        let (mut end, first) = self.phrase(chart, rule, at)?;
        let mut phrases = vec![first];
        while let Some((next_end, next)) = self.phrase(chart, "NEXT_PHRASE", end) {
            end = next_end;
            phrases.push(next);
        }
        Some((end, phrases))
    }

    /// One with no noun such as "integer" must have new names.
    fn phrase(&self, chart: &Chart, rule: &str, at: usize) -> Option<(usize, Formula)> {
        let is_declaring = |(_, phrase): &&(usize, Formula)| {
            let phrase = Phrase::of(phrase, 0);
            phrase.kind.is_some()
                || phrase.bases().all(|base| !self.is_known(base))
                || phrase.names.iter().all(|name| name.operator() == "run")
        };
        chart.readings(rule, at).iter().find(is_declaring).cloned()
    }

    fn is_known(&self, base: &str) -> bool {
        self.declared.iter().any(|own| own == base) || ["i", "j"].contains(&base)
    }

    fn add_piece(&mut self, declaration: &Declaration, tail: Chart, asides: &[&Aside], shown: &str) {
        let mut phrases = Vec::from_iter(
            declaration.phrases.iter().zip(self.phrases..).map(|(tree, number)| Phrase::of(tree, number)),
        );
        self.phrases += phrases.len();
        self.declared.extend(phrases.iter().flat_map(Phrase::bases).map(String::from));
        // "Two integers (1≤a≤b≤9)" has its names further on.
        let mut fresh = Vec::from_iter(
            asides.iter().map(|aside| &*aside.chart).chain([&tail]).flat_map(|chart| self.fresh_names(chart)),
        );
        for phrase in phrases.iter_mut().filter(|phrase| phrase.names.is_empty()) {
            phrase.take_names(&mut fresh);
            self.declared.extend(phrase.bases().map(String::from));
        }
        let words = Vec::from_iter(tail.tokens.iter().map(|token: &Token| token.text.clone()));
        let piece = Piece {
            marks: declaration.marks.clone(),
            glosses: glosses::of(&tail),
            words,
            phrases,
            place: self.pieces.len() + 1,
        };
        let adjectives =
            piece.phrases.iter().flat_map(|phrase| phrase.adjectives.iter().map(|said| (phrase.number, said.clone())));
        let topic = piece.phrases.last().map_or(Topic::Latest, |last| Topic::Phrase(last.number));
        let asides = asides.iter().map(|aside| Passage::of_tail(aside.chart.clone(), topic));
        let passages = asides.chain([Passage::of_tail(Rc::new(tail), topic)]).collect();
        let sentence = Sentence {
            shown: shown.into(),
            place: piece.place,
            form: piece.form().map(|tag| apply("type", [tag])),
            adjectives: adjectives.collect(),
            ways: vec![passages],
        };
        self.sentences.push(sentence);
        self.pieces.push(piece);
    }

    /// The symbols and runs in the text that name nothing yet, each with whether it stands between bars.
    fn fresh_names(&self, chart: &Chart) -> Vec<(Formula, bool)> {
        let mut fresh = Vec::new();
        let mut at = 0;
        while at < chart.tokens.len() {
            let name = chart.longest("MENTION", at).filter(|_| chart.tokens[at].symbol.is_some());
            // In "2n", the input has no n.
            let name = name
                .filter(|_| !(at > 0 && chart.tokens[at].is_tight && chart.tokens[at - 1].kind == TokenKind::Number));
            let is_fresh = |name: &&Formula| name.names().first().is_some_and(|base| !self.is_known(base));
            let is_in_bars = at > 0 && chart.tokens[at - 1].is("|");
            fresh.extend(name.map(|(_, name)| name).filter(is_fresh).map(|name| (name.clone(), is_in_bars)));
            at = name.map_or(at + 1, |(end, _)| *end);
        }
        fresh
    }
}

/// Whether the mark may say that lines or tests follow.
fn announces(mark: &Formula) -> bool {
    ["lines", "next", "first", "only", "things", "span", "ending"].contains(&mark.operator())
}
