//! The order of an input's values, before anything is known of their ranges.

use std::cell::Cell;

use crate::formula::{Formula, Range, apply, whole};
use crate::inputs::{Form, Inputs, Kind, Loop, Variable};
use crate::meaning::{Context, number};

/// As the statement says it, with its symbols still to be looked up.
#[derive(Clone, Debug)]
pub enum Step {
    Value(Mention),
    Literal(String),
    LineEnd,
    /// With no range, it goes on until the literals that follow it, or the end.
    Repeat {
        range: Option<Range>,
        is_tests: bool,
        body: Vec<Step>,
    },
    /// The tag's name, and each form's tag, words and values.
    Either(Mention, Vec<(Formula, Vec<String>, Vec<Step>)>),
}

#[derive(Clone, Debug, Default)]
pub struct Mention {
    /// Its name and its subscripts. A value may have none.
    pub symbol: Vec<Formula>,
    /// If it is an array.
    pub range: Option<Range>,
    /// Whether it is text. An array of characters is then one word, unless it `is_spaced`.
    pub is_text: bool,
    pub is_spaced: bool,
    pub is_character: bool,
    pub place: usize,
    pub phrases: Vec<usize>,
    pub nouns: Vec<String>,
    /// What it is the number of.
    pub counts: Vec<String>,
}

impl Mention {
    pub fn base(&self) -> Option<&str> {
        self.symbol.first()?.as_name()
    }
}

#[derive(Clone, Debug)]
pub enum Node {
    Value {
        variable: usize,
        array: Option<usize>,
        length: Option<Formula>,
        breaks: Breaks,
    },
    Literal(String, Breaks),
    Repeat(usize, Vec<Node>),
    /// Each form, by its index in the inputs.
    Either(Vec<(usize, Vec<Node>)>),
}

/// Statements are loose about line breaks, so the samples have the last word.
#[derive(Clone, Debug, Default)]
pub struct Breaks {
    pub is_stated: bool,
    /// Whether a line ends after it, and between an array's elements.
    pub after: Cell<Option<bool>>,
    pub inside: Cell<Option<bool>>,
}

#[derive(Clone)]
pub struct Outline {
    pub nodes: Vec<Node>,
    pub inputs: Inputs,
    /// That the words which are written as arrays of characters are that long.
    pub lengths: Vec<Formula>,
}

struct Builder<'a> {
    inputs: Inputs,
    lengths: Vec<Formula>,
    /// The letters that the statement uses.
    used: &'a [String],
    open: Vec<usize>,
    /// The first variable of the either that is open. Its forms share their names.
    first_shared: Option<usize>,
}

impl Outline {
    /// `None` if a count names nothing.
    pub fn new(steps: &[Step], used: &[String]) -> Option<Self> {
        let mut builder =
            Builder { inputs: Inputs::default(), lengths: Vec::new(), used, open: Vec::new(), first_shared: None };
        let nodes = builder.nodes(steps)?;
        Some(Self { nodes, inputs: builder.inputs, lengths: builder.lengths })
    }
}

impl Builder<'_> {
    fn nodes(&mut self, steps: &[Step]) -> Option<Vec<Node>> {
        let mut nodes = Vec::new();
        for step in steps {
            match step {
                Step::Value(mention) => nodes.push(self.value(mention)?),
                Step::Literal(text) => nodes.push(Node::Literal(text.clone(), Breaks::default())),
                Step::LineEnd => {
                    if let Some(Node::Value { breaks, .. } | Node::Literal(_, breaks)) = nodes.last_mut() {
                        breaks.is_stated = true;
                    }
                }
                Step::Repeat { range, is_tests, body } => {
                    let counted = if let Some(range) = range { self.range(range)? } else { self.uncounted() };
                    let repeat = self.add_loop(counted, *is_tests && self.open.is_empty());
                    self.inputs.loops[repeat].is_uncounted = range.is_none();
                    self.open.push(repeat);
                    nodes.push(Node::Repeat(repeat, self.nodes(body).filter(|body| !body.is_empty())?));
                    self.open.pop();
                }
                Step::Either(tag, forms) => nodes.push(self.either(tag, forms)?),
            }
        }
        Some(nodes)
    }

    /// The count of a repeat is a value that sentences may bound, though it is not in the input.
    fn uncounted(&mut self) -> Range {
        let counts = ["test", "case", "testcase", "dataset", "line"].map(String::from).into();
        let count = self.variable(&Mention { counts, ..Mention::default() }, None);
        Range::of_count(self.inputs.each(count))
    }

    fn either(&mut self, tag: &Mention, forms: &[(Formula, Vec<String>, Vec<Step>)]) -> Option<Node> {
        let is_text = forms.iter().any(|(value, ..)| value.as_whole().is_none());
        let symbol = if tag.symbol.is_empty() { vec![Formula::Name("type".into())] } else { tag.symbol.clone() };
        let tag = self.variable(&Mention { symbol, is_text, range: None, ..tag.clone() }, None);
        self.first_shared = Some(tag + 1);
        let mut branches = Vec::new();
        for (value, words, steps) in forms {
            let nodes = self.nodes(steps)?;
            let variables = nodes
                .iter()
                .filter_map(|node| if let Node::Value { variable, .. } = node { Some(*variable) } else { None });
            let value =
                value.as_whole().filter(|_| is_text).map_or(value.clone(), |number| Formula::Text(number.to_string()));
            self.inputs.forms.push(Form { tag, value, variables: variables.collect(), words: words.clone() });
            branches.push((self.inputs.forms.len() - 1, nodes));
        }
        self.first_shared = None;
        Some(Node::Either(branches))
    }

    fn value(&mut self, mention: &Mention) -> Option<Node> {
        let joined = mention.range.as_ref().filter(|_| mention.is_text && !mention.is_spaced);
        let length = joined.and_then(|range| self.range(range));
        let array = match &mention.range {
            Some(range) if joined.is_none() => Some(self.range(range).map(|range| self.add_loop(range, false))?),
            _ => None,
        };
        let variable = self.variable(mention, array);
        if let Some(range) = joined {
            self.inputs.variables[variable].first_character = range.first.as_whole().unwrap_or(1);
            let count = length.as_ref().unwrap_or(range).count();
            self.lengths.push(apply("size", [self.inputs.each(variable)]).to("==", &count));
        }
        self.lengths
            .extend(mention.is_character.then(|| apply("size", [self.inputs.each(variable)]).to("==", &whole(1))));
        Some(Node::Value { variable, array, length: length.map(|range| range.count()), breaks: Breaks::default() })
    }

    fn variable(&mut self, mention: &Mention, array: Option<usize>) -> usize {
        let loops = Vec::from_iter(self.open.iter().copied().chain(array));
        let is_running = |subscript: &&Formula| {
            let is_index = |name: &&str| {
                is!(name, "(?-i)[ij]")
                    || (is!(name, "(?-i)[kq]")
                        && !loops.is_empty()
                        && self.inputs.variables.iter().all(|own| own.base != *name))
            };
            subscript.descendants().contains(&&Formula::Each) || subscript.names().iter().any(is_index)
        };
        let (running, fixed): (Vec<&Formula>, Vec<&Formula>) = mention.symbol.iter().skip(1).partition(is_running);
        let fixed = Vec::from_iter(fixed.into_iter().cloned());
        let base = mention.base().map_or_else(|| self.spare_letter(mention), String::from);
        let variables = &mut self.inputs.variables;
        let is_shared = |own: &Variable| {
            own.base == base
                && own.fixed == fixed
                && own.loops == loops
                && (own.kind == Kind::Word) == (mention.is_text && !mention.is_character)
        };
        if let Some(shared) =
            self.first_shared.and_then(|first| (first..variables.len()).find(|&at| is_shared(&variables[at])))
        {
            variables[shared].phrases.extend(&mention.phrases);
            return shared;
        }
        let is_joined = mention.range.is_some() && array.is_none();
        let written = running.len().saturating_sub(is_joined.into()).max(array.is_some().into());
        let variable = Variable {
            name: self.unused(&spelled(&base, &fixed)),
            base: mention.base().unwrap_or_default().into(),
            fixed,
            // Digits that stand apart are numbers, so the samples tell what a character is.
            kind: if mention.is_text && !mention.is_character { Kind::Word } else { Kind::Integer },
            arrays: array.is_some().into(),
            unwritten: loops.len().saturating_sub(written),
            loops,
            shift: running.last().map_or(0, |subscript| subscript.shift().1),
            first_character: 1,
            place: mention.place,
            phrases: mention.phrases.clone(),
            nouns: mention.nouns.clone(),
            columns: Vec::new(),
        };
        self.inputs.variables.push(variable);
        let index = self.inputs.variables.len() - 1;
        let count = self.inputs.each(index);
        self.inputs.counted.extend(mention.counts.iter().map(|noun| (noun.clone(), count.clone())));
        index
    }

    fn is_free(&self, name: &str) -> bool {
        self.inputs.variables.iter().all(|own| own.name != name)
            && self.inputs.loops.iter().all(|own| own.counter != name)
    }

    fn unused(&self, wanted: &str) -> String {
        let numbered = (2..).map(|number| format!("{wanted}_{number}"));
        [wanted.to_owned()].into_iter().chain(numbered).find(|name| self.is_free(name)).unwrap_or_default()
    }

    /// For a value that the statement does not name.
    fn spare_letter(&self, mention: &Mention) -> String {
        let letters = if mention.is_text { "stwuvabcdefgh" } else { "abcdefghuvwxyz" }.chars().map(String::from);
        let mut spare = letters
            .filter(|letter| self.is_free(letter) && !self.used.iter().any(|own| own.eq_ignore_ascii_case(letter)));
        spare.next().unwrap_or("value".into())
    }

    /// Each loop has a counter of its own, so that a rule about one is not made of another.
    fn add_loop(&mut self, range: Range, is_tests: bool) -> usize {
        let counter =
            ["i", "j"].map(|letter| self.unused(letter)).into_iter().min_by_key(String::len).unwrap_or_default();
        self.inputs.loops.push(Loop { range, counter, is_tests, is_uncounted: false });
        self.inputs.loops.len() - 1
    }

    fn range(&self, range: &Range) -> Option<Range> {
        Some(Range { first: self.count(&range.first)?, last: self.count(&range.last)? })
    }

    /// An index in it is the number of the row that it is in.
    fn count(&self, written: &Formula) -> Option<Formula> {
        let indices = ["i", "j"].into_iter().filter(|index| self.inputs.variables.iter().all(|own| own.base != *index));
        let context = Context { indices: indices.map(String::from).collect(), ..Context::new(&self.inputs, &[]) };
        let row =
            self.open.last().map(|&own| apply("counter", [Formula::Text(self.inputs.loops[own].counter.clone())]));
        let count = number(&context, written, &[])?.replaced(&|part| match part {
            Formula::Cell(variable, _) => Some(self.inputs.each(*variable)),
            Formula::Name(_) => row.clone(),
            _ => None,
        });
        let is_in_sight = |(variable, _): &(usize, _)| self.open.starts_with(&self.inputs.variables[*variable].loops);
        (count.names().is_empty() && count.cells().iter().all(is_in_sight)).then_some(count.clone())
    }
}

/// `x_{1}` is `x1`, and `x_{s}` is `x_s`.
fn spelled(base: &str, fixed: &[Formula]) -> String {
    let leaves = fixed
        .iter()
        .flat_map(Formula::descendants)
        .filter_map(|leaf| leaf.as_name().map(String::from).or_else(|| Some(leaf.as_whole()?.abs().to_string())));
    let subscripts = String::from_iter(leaves);
    format!("{base}{}{subscripts}", if subscripts.starts_with(char::is_alphabetic) { "_" } else { "" })
}
