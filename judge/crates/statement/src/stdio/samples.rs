//! Holds an outline against the samples, which tell where its lines break and what kind each value is.

use std::cell::Cell;
use std::collections::{BTreeSet, HashMap};

use super::outline::{Breaks, Node, Outline};
use crate::formula::{Formula, whole};
use crate::inputs::Kind;

pub struct Sample<'a> {
    tokens: Vec<Token<'a>>,
}

struct Token<'a> {
    text: &'a str,
    line: usize,
    ends_line: bool,
}

impl<'a> Sample<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut tokens = Vec::new();
        for (line, words) in (1..).zip(text.lines()) {
            tokens.extend(words.split_whitespace().map(|text| Token { text, line, ends_line: false }));
            tokens.last_mut().into_iter().for_each(|last| last.ends_line = true);
        }
        Self { tokens }
    }
}

/// What the samples show of a variable, for where the statement says nothing.
#[derive(Clone, Default)]
pub struct Seen {
    pub characters: BTreeSet<char>,
    pub decimals: usize,
    pub kind: Kind,
}

/// Where a sample stopped fitting.
#[derive(Clone, Copy)]
pub struct Misfit {
    /// Both from 1.
    pub sample: usize,
    pub line: usize,
    /// How many variables had been read on earlier lines.
    pub variables: usize,
}

/// Also how many line breaks are not where the statement puts them.
pub fn fit(outline: &Outline, samples: &[Sample]) -> Result<(Vec<Seen>, usize), Misfit> {
    let count = outline.inputs.variables.len();
    let mut seen = vec![Seen::default(); count];
    let mut surprises = 0;
    for (number, sample) in (1..).zip(samples) {
        let mut walk = Walk {
            outline,
            rest: &sample.tokens,
            seen: &mut seen,
            values: vec![None; count],
            counters: HashMap::new(),
            surprises: 0,
            read: 0,
            reached: 0,
            line: 1,
        };
        if walk.nodes(&outline.nodes).is_none() || !walk.rest.is_empty() {
            return Err(Misfit { sample: number, line: walk.line, variables: walk.read });
        }
        surprises += walk.surprises;
    }
    Ok((seen, surprises))
}

struct Walk<'a> {
    outline: &'a Outline,
    rest: &'a [Token<'a>],
    seen: &'a mut [Seen],
    /// The last token of each variable.
    values: Vec<Option<&'a str>>,
    counters: HashMap<&'a str, i128>,
    surprises: usize,
    /// How many variables have been reached, and how many of those before this line.
    reached: usize,
    read: usize,
    line: usize,
}

impl<'a> Walk<'a> {
    fn nodes(&mut self, nodes: &'a [Node]) -> Option<()> {
        for (at, node) in nodes.iter().enumerate() {
            // A layout's blocks are whole lines.
            let must_end = !matches!(nodes.get(at + 1), Some(Node::Value { .. } | Node::Literal(..)));
            match node {
                Node::Value { variable, array, length, breaks } => {
                    let last = self.value(*variable, *array, length.as_ref(), breaks)?;
                    // Before an array with no elements, the line may end early.
                    if let Some(token) =
                        last.filter(|_| nodes.get(at + 1).is_none_or(|next| self.size(next) != Some(0)))
                    {
                        self.note(token, &breaks.after, breaks.is_stated, must_end)?;
                    }
                }
                Node::Literal(text, breaks) => {
                    let token = self.take().filter(|token| token.text == text)?;
                    self.note(token, &breaks.after, breaks.is_stated, must_end)?;
                }
                Node::Repeat(own, body) => self.repeat(*own, body, &nodes[at + 1..])?,
                Node::Either(forms) => {
                    let token = self.take()?;
                    let is_its_tag = |value: &Formula| {
                        *value == Formula::Text(token.text.into())
                            || value.as_whole().is_some_and(|own| own.to_string() == token.text)
                    };
                    let (_, nodes) =
                        forms.iter().find(|(form, _)| is_its_tag(&self.outline.inputs.forms[*form].value))?;
                    self.note(token, &Cell::new(Some(nodes.is_empty())), nodes.is_empty(), false)?;
                    self.nodes(nodes)?;
                }
            }
        }
        Some(())
    }

    fn repeat(&mut self, own: usize, body: &'a [Node], following: &[Node]) -> Option<()> {
        let own = &self.outline.inputs.loops[own];
        if own.is_uncounted {
            let is_at = |(token, node): (&Token, &Node)| matches!(node, Node::Literal(text, _) if text == token.text);
            while !self.rest.is_empty() && (following.is_empty() || !self.rest.iter().zip(following).all(is_at)) {
                self.nodes(body)?;
            }
            return Some(());
        }
        let first = self.number(&own.range.first)?;
        for counter in first..first + self.count(&own.range.count())? {
            self.counters.insert(&own.counter, counter);
            self.nodes(body)?;
        }
        Some(())
    }

    /// How many tokens a value takes here.
    fn size(&self, node: &Node) -> Option<i128> {
        let Node::Value { array: Some(array), .. } = node else { return None };
        self.count(&self.outline.inputs.loops[*array].range.count())
    }

    /// Gives its last token, if it has any.
    fn value(
        &mut self,
        variable: usize,
        array: Option<usize>,
        length: Option<&Formula>,
        breaks: &Breaks,
    ) -> Option<Option<&'a Token<'a>>> {
        let length = length.map_or(Some(None), |length| self.number(length).map(Some))?;
        let count = match array {
            Some(array) => self.count(&self.outline.inputs.loops[array].range.count())?,
            None => (length != Some(0)).into(),
        };
        self.reached = self.reached.max(variable + 1);
        let mut last = None;
        for _ in 0..count {
            last.map_or(Some(()), |earlier| self.note(earlier, &breaks.inside, false, false))?;
            let token =
                self.take().filter(|token| length.is_none_or(|length| token.text.chars().count() as i128 == length))?;
            self.seen[variable].add(token.text);
            self.values[variable] = Some(token.text);
            last = Some(token);
        }
        Some(last)
    }

    fn take(&mut self) -> Option<&'a Token<'a>> {
        let (token, rest) = self.rest.split_first()?;
        (self.rest, self.line) = (rest, token.line);
        Some(token)
    }

    /// Fails if a line ends after the token here and not elsewhere, or the other way round.
    fn note(&mut self, token: &Token, known: &Cell<Option<bool>>, is_stated: bool, must_end: bool) -> Option<()> {
        if known.get().is_some_and(|ends_line| ends_line != token.ends_line) || (must_end && !token.ends_line) {
            return None;
        }
        self.surprises +=
            usize::from(known.replace(Some(token.ends_line)).is_none() && token.ends_line != is_stated && !must_end);
        if token.ends_line {
            (self.read, self.line) = (self.reached, self.rest.first().map_or(token.line, |next| next.line));
        }
        Some(())
    }

    /// No more than the tokens that are left allow, give or take rows with none.
    fn count(&self, count: &Formula) -> Option<i128> {
        self.number(count).filter(|count| (0..=2 * self.rest.len() as i128 + 2).contains(count))
    }

    fn number(&self, formula: &Formula) -> Option<i128> {
        let token = |cell: &Formula| self.values[cell.as_cell()?.0];
        let known = |part: &Formula| match part.parts() {
            ("counter", [Formula::Text(name)]) => self.counters.get(name.as_str()).copied(),
            ("length", [word]) => Some(token(word)?.chars().count() as i128),
            _ => token(part)?.parse::<i64>().ok().map(i128::from),
        };
        formula.replaced(&|part| known(part).map(whole)).as_whole()
    }
}

impl Seen {
    fn add(&mut self, token: &str) {
        self.characters.extend(token.chars());
        if token.parse::<i64>().is_ok_and(|number| number.to_string() == token) {
            return;
        }
        match token.split_once('.').filter(|_| self.kind != Kind::Word && is!(token, r"-?\d+\.\d+")) {
            Some((_, decimals)) => (self.kind, self.decimals) = (Kind::Real, self.decimals.max(decimals.len())),
            None => self.kind = Kind::Word,
        }
    }
}
