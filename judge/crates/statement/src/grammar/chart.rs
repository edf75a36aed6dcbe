//! Finds every way in which a rule matches from a token on, and remembers it.

use std::cell::{Cell, OnceCell};

use judge_schema::Number;

use super::building::built;
use super::rules::{CLASSES, GRAMMAR, Item, Template};
use super::tokens::{Kind, Token};
use crate::formula::{Formula, whole};

/// The most meanings that are kept for one stretch of tokens. Earlier productions come first.
const MOST_READINGS: usize = 8;
/// No real sentence needs more, and these bound the time and the stack that any text takes.
const MOST_STEPS: usize = 2_000_000;
const MOST_DEPTH: usize = 120;
pub const MOST_TOKENS: usize = 250;

/// Where a match ends, and what it means.
pub type Reading = (usize, Formula);

type Memo<T> = OnceCell<Box<[T]>>;

pub struct Chart {
    pub tokens: Vec<Token>,
    is_skipped: Vec<bool>,
    /// For each position, and then for each rule.
    known: Vec<Memo<Memo<Reading>>>,
    steps: Cell<usize>,
    depth: Cell<usize>,
}

/// How far a production has come, with the meanings of its labelled parts.
#[derive(Clone, PartialEq)]
struct Progress {
    at: usize,
    found: Vec<(&'static str, Formula)>,
}

impl Chart {
    pub fn new(tokens: Vec<Token>) -> Self {
        let skipped = &GRAMMAR.productions[GRAMMAR.index("SKIPPED")];
        let is_skipped = |token| skipped.iter().any(|production| is_match(&production.item, token));
        Self {
            is_skipped: tokens.iter().map(is_skipped).collect(),
            known: vec![OnceCell::new(); tokens.len() + 1],
            tokens,
            steps: Cell::new(0),
            depth: Cell::new(0),
        }
    }

    /// The longest first.
    pub fn readings(&self, rule: &str, at: usize) -> &[Reading] {
        self.of_rule(GRAMMAR.index(rule), at)
    }

    pub fn longest(&self, rule: &str, at: usize) -> Option<&Reading> {
        self.readings(rule, at).first()
    }

    /// The first position from `from` on where the rule matches.
    pub fn find(&self, rule: &str, from: usize) -> Option<usize> {
        let rule = GRAMMAR.index(rule);
        (from..self.tokens.len()).find(|&at| !self.of_rule(rule, at).is_empty())
    }

    /// Whether the rule matches all from there on.
    pub fn is_all(&self, rule: &str, at: usize) -> bool {
        self.longest(rule, at).is_some_and(|(end, _)| self.is_end(*end))
    }

    pub fn is_end(&self, at: usize) -> bool {
        (at..self.tokens.len())
            .all(|at| self.is_skipped[at] || [".", ",", ";", ":"].iter().any(|sign| self.tokens[at].is(sign)))
    }

    fn of_rule(&self, rule: usize, at: usize) -> &[Reading] {
        if self.depth.get() == MOST_DEPTH || at > MOST_TOKENS {
            return &[];
        }
        let rules = self.known[at].get_or_init(|| vec![OnceCell::new(); GRAMMAR.productions.len()].into());
        rules[rule].get_or_init(|| {
            self.depth.update(|depth| depth + 1);
            let mut readings = match CLASSES.get(rule) {
                Some(class) => Vec::from_iter(self.of_class(class, at)),
                None => self.of_productions(rule, at),
            };
            self.depth.update(|depth| depth - 1);
            readings.sort_by_key(|(end, _)| std::cmp::Reverse(*end));
            readings.into()
        })
    }

    fn of_productions(&self, rule: usize, at: usize) -> Vec<Reading> {
        let mut readings = Vec::new();
        for production in &GRAMMAR.productions[rule] {
            let mut ends = Vec::new();
            self.advance(&production.item, &Progress { at, found: Vec::new() }, &mut ends);
            for Progress { at: end, found } in ends {
                let meaning = match &production.meaning {
                    Some(template) => filled(template, &found),
                    None => Some(found.into_iter().map(|(_, meaning)| meaning).collect()),
                };
                if let Some(meaning) = meaning.and_then(|parts| built("list", parts)) {
                    keep(&mut readings, (end, meaning), |(end, _)| *end);
                }
            }
        }
        readings
    }

    fn of_class(&self, class: &str, at: usize) -> Option<Reading> {
        let nothing = || built("list", Vec::new());
        match class {
            "ANY" => return nothing().filter(|_| at < self.tokens.len()).map(|nothing| (at + 1, nothing)),
            "TIGHT" => {
                return nothing()
                    .filter(|_| self.tokens.get(at).is_some_and(|next| next.is_tight))
                    .map(|nothing| (at, nothing));
            }
            "END" => return nothing().filter(|_| self.is_end(at)).map(|nothing| (self.tokens.len(), nothing)),
            _ => {}
        }
        let at = (at..self.tokens.len()).find(|&at| !self.is_skipped[at])?;
        let token = &self.tokens[at];
        let meaning = match (class, token.kind) {
            ("SYMBOL", _) => Formula::Name(token.symbol.clone()?),
            ("LETTER", _) => Formula::Name(token.symbol.clone().filter(|name| name.len() == 1)?),
            ("WORD", Kind::Word) => Formula::Name(token.text.clone()),
            ("NUMBER", Kind::Number) => number(&token.text)?,
            ("QUOTED", Kind::Quoted) | ("SIGN", Kind::Sign) => Formula::Text(token.text.clone()),
            _ => return None,
        };
        Some((at + 1, meaning))
    }

    /// Adds each way in which `from` can go on through the item.
    fn advance(&self, item: &Item, from: &Progress, out: &mut Vec<Progress>) {
        self.steps.update(|steps| steps + 1);
        if self.steps.get() > MOST_STEPS {
            return;
        }
        let mut add = |progress| keep(out, progress, |progress: &Progress| progress.at);
        match item {
            Item::Word(word) | Item::Inflected(word) | Item::Stem(word) | Item::Ending(word) => {
                if let Some(at) = self.matching(item, from.at, word) {
                    add(Progress { at: at + 1, found: from.found.clone() });
                }
            }
            Item::Rule(rule, label) => {
                for (end, meaning) in self.of_rule(*rule, from.at) {
                    let parts = meaning.split("list").iter().filter(|_| !label.starts_with('_'));
                    let parts = parts.map(|part| (*label, part.clone()));
                    add(Progress { at: *end, found: from.found.iter().cloned().chain(parts).collect() });
                }
            }
            Item::Choice(items) => items.iter().for_each(|item| self.advance(item, from, out)),
            Item::Sequence(items) => {
                let Some((first, rest)) = items.split_first() else { return add(from.clone()) };
                let mut reached = self.through(first, std::slice::from_ref(from));
                for item in rest {
                    if reached.is_empty() {
                        return;
                    }
                    reached = self.through(item, &reached);
                }
                reached.into_iter().for_each(add);
            }
            Item::Repeated(item) => {
                let mut reached = self.through(item, std::slice::from_ref(from));
                let mut next = 0;
                while let Some(progress) = reached.get(next).cloned() {
                    self.advance(item, &progress, &mut reached);
                    next += 1;
                }
                reached.into_iter().for_each(add);
            }
            Item::Ahead(item, is_wanted) => {
                if self.through(item, &[Progress { at: from.at, found: Vec::new() }]).is_empty() != *is_wanted {
                    add(from.clone());
                }
            }
        }
    }

    fn through(&self, item: &Item, from: &[Progress]) -> Vec<Progress> {
        let mut reached = Vec::new();
        from.iter().for_each(|progress| self.advance(item, progress, &mut reached));
        reached
    }

    /// The token that a terminal matches. A word may stand after a comma.
    fn matching(&self, terminal: &Item, from: usize, word: &str) -> Option<usize> {
        for (at, token) in (from..MOST_TOKENS).zip(&self.tokens[from..]) {
            if is_match(terminal, token) {
                return Some(at);
            }
            if !(self.is_skipped[at] || (token.is(",") && word.starts_with(char::is_alphabetic))) {
                break;
            }
        }
        None
    }
}

fn is_match(terminal: &Item, token: &Token) -> bool {
    match terminal {
        Item::Word(word) => token.is(word),
        Item::Inflected(word) => {
            token.kind == Kind::Word && matches!(token.text.strip_prefix(word), Some("" | "s" | "es"))
        }
        Item::Stem(stem) => token.kind == Kind::Word && token.text.starts_with(stem),
        Item::Ending(ending) => {
            token.kind == Kind::Word && token.text.len() > ending.len() + 2 && token.text.ends_with(ending)
        }
        Item::Choice(words) => words.iter().any(|word| is_match(word, token)),
        _ => false,
    }
}

/// Adds it, unless it is there or enough others end where it does.
fn keep<T: PartialEq>(kept: &mut Vec<T>, new: T, end: impl Fn(&T) -> usize) {
    let rivals = || kept.iter().filter(|other| end(other) == end(&new));
    if rivals().count() < MOST_READINGS && rivals().all(|other| *other != new) {
        kept.push(new);
    }
}

/// A label stands for all that it found, which may be nothing.
fn filled(template: &Template, found: &[(&str, Formula)]) -> Option<Vec<Formula>> {
    Some(match template {
        Template::Label(label) => found.iter().filter(|(own, _)| own == label).map(|(_, part)| part.clone()).collect(),
        Template::Number(number) => vec![whole(*number)],
        Template::Text(text) => vec![Formula::Text(text.to_string())],
        Template::Apply(operator, parts) => {
            let parts = parts.iter().map(|part| filled(part, found)).collect::<Option<Vec<_>>>()?;
            vec![built(operator, parts.concat())?]
        }
    })
}

/// `2e5` is an integer.
fn number(text: &str) -> Option<Formula> {
    let real = || Some(Formula::Number(Number::Real(text.parse().ok()?)).to("*", &whole(1)));
    text.parse().ok().map(whole).or_else(real)
}
