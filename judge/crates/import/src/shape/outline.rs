//! The order of an input's values, before anything is known of their ranges.

use crate::constraints::{Kind, Variable};
use crate::notation::{Run, Symbol, product_of_letters};
use judge_problem::numbered;
use judge_schema::{Expression, Function, Operator};

/// In a range, the number of the row that it is in.
pub const ROW: &str = "#row";

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Value(Mention),
    Literal(String),
    LineEnd,
    Repeat {
        range: Range,
        is_tests: bool,
    },
    Either,
    Or,
    /// Of a repeat or an either.
    End,
}

impl Step {
    pub fn either(forms: &[Vec<Self>]) -> Vec<Self> {
        [vec![Self::Either], forms.join(&Self::Or), vec![Self::End]].concat()
    }

    pub fn repeat(range: Range, is_tests: bool, body: Vec<Self>) -> Vec<Self> {
        [vec![Self::Repeat { range, is_tests }], body, vec![Self::End]].concat()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    /// With only the subscripts that are part of its name.
    pub symbol: Symbol,
    /// If it is an array.
    pub range: Option<Range>,
    pub place: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Range {
    pub first: Expression,
    pub last: Expression,
}

impl Range {
    pub fn of_count(count: Expression) -> Self {
        Self { first: Expression::whole(1), last: count }
    }

    pub fn of_run(run: &Run) -> Self {
        Self { first: run.first.clone(), last: run.last.clone() }
    }

    pub fn count(&self) -> Expression {
        match self.first {
            Expression::Number(first) => self.last.clone().plus(1 - i128::from(first.whole(f64::floor))),
            _ => self.last.clone().apply(Operator::Subtract, self.first.clone()).plus(1),
        }
    }
}

/// A step whose symbols have been looked up.
pub enum Item {
    /// The variable's index, and its array.
    Value(usize, Option<Loop>),
    Literal(String),
    LineEnd,
    Repeat(Loop),
    Either,
    Or,
    End,
}

pub struct Loop {
    pub counter: String,
    pub range: Range,
}

pub struct Outline {
    pub items: Vec<Item>,
    /// Those that a count names are integers. The others are words until the samples tell.
    pub variables: Vec<Variable>,
    /// The words that a statement writes as arrays of characters, and their lengths.
    pub lengths: Vec<(String, Expression)>,
}

struct Builder<'a> {
    outline: Outline,
    steps: &'a [Step],
    /// The counter of each block that is open; `None` for an either.
    open: Vec<Option<String>>,
    counters: Vec<String>,
    is_in_tests: bool,
    /// The first variable of the either that is open. Its forms share their names.
    first_shared: Option<usize>,
}

impl Outline {
    /// The first and last index of each array and repeat.
    pub fn loops(&self) -> Vec<(Expression, Expression)> {
        let ends = |item: &Item| match item {
            Item::Value(_, Some(own)) | Item::Repeat(own) => Some((own.range.first.clone(), own.range.last.clone())),
            _ => None,
        };
        let words = self
            .lengths
            .iter()
            .flat_map(|(_, length)| [0, 1].map(|first| (Expression::whole(first), length.clone().plus(first - 1))));
        self.items.iter().filter_map(ends).chain(words).collect()
    }

    /// `is_joined` says which steps are arrays with no spaces between their elements.
    pub fn new(steps: &[Step], is_joined: impl Fn(usize) -> bool) -> Option<Self> {
        let outline = Self { items: Vec::new(), variables: Vec::new(), lengths: Vec::new() };
        let mut builder =
            Builder { outline, steps, open: Vec::new(), counters: Vec::new(), is_in_tests: false, first_shared: None };
        for (index, step) in steps.iter().enumerate() {
            let item = builder.item(step, is_joined(index))?;
            builder.outline.items.push(item);
        }
        Some(builder.outline)
    }
}

impl Builder<'_> {
    fn item(&mut self, step: &Step, is_joined: bool) -> Option<Item> {
        Some(match step {
            Step::Value(mention) => self.value(mention, is_joined)?,
            Step::Literal(text) => Item::Literal(text.clone()),
            Step::LineEnd => Item::LineEnd,
            Step::Repeat { range, is_tests } => {
                let repeat = self.new_loop(range)?;
                self.is_in_tests |= *is_tests && self.open.is_empty();
                self.open.push(Some(repeat.counter.clone()));
                Item::Repeat(repeat)
            }
            Step::Either => {
                self.open.push(None);
                self.first_shared = Some(self.outline.variables.len());
                Item::Either
            }
            Step::Or => Item::Or,
            Step::End => {
                let ends_either = self.open.pop()?.is_none();
                if ends_either {
                    self.first_shared = None;
                }
                self.is_in_tests &= !self.open.is_empty();
                Item::End
            }
        })
    }

    fn value(&mut self, mention: &Mention, is_joined: bool) -> Option<Item> {
        let array = match &mention.range {
            Some(range) if !is_joined => Some(self.new_loop(range)?),
            _ => None,
        };
        let is_same =
            |variable: &Variable| variable.base == mention.symbol.base && variable.fixed == mention.symbol.subscripts;
        let variables = &self.outline.variables;
        if let Some(shared) =
            self.first_shared.and_then(|first| (first..variables.len()).find(|&at| is_same(&variables[at])))
        {
            return Some(Item::Value(shared, array));
        }
        let name = self.unused(&spelled(&mention.symbol));
        if let Some(range) = mention.range.as_ref().filter(|_| is_joined) {
            let length = self.resolved_range(range)?.count();
            self.outline.lengths.push((name.clone(), length));
        }
        let around = self.open.iter().flatten().chain(array.as_ref().map(|array| &array.counter));
        self.outline.variables.push(Variable {
            name,
            base: mention.symbol.base.clone(),
            fixed: mention.symbol.subscripts.clone(),
            kind: Kind::Word,
            loops: around.cloned().collect(),
            is_array: array.is_some(),
            is_in_tests: self.is_in_tests,
            is_argument: false,
            place: mention.place,
        });
        Some(Item::Value(self.outline.variables.len() - 1, array))
    }

    fn unused(&self, wanted: &str) -> String {
        let is_free = |name: &String| {
            !self.counters.contains(name) && self.outline.variables.iter().all(|variable| variable.name != *name)
        };
        numbered(wanted, '_').find(is_free).unwrap_or_default()
    }

    /// Each loop has a counter of its own, so that a rule about one is not made of another.
    fn new_loop(&mut self, range: &Range) -> Option<Loop> {
        let range = self.resolved_range(range)?;
        let is_mentioned = |letter: &&str| {
            self.steps.iter().any(|step| matches!(step, Step::Value(own) if own.symbol.base == *letter))
        };
        let letters = ["i", "j", "k"].into_iter().filter(|letter| !is_mentioned(letter));
        let counter =
            letters.map(|letter| self.unused(letter)).min_by_key(String::len).unwrap_or_else(|| self.unused("at"));
        self.counters.push(counter.clone());
        Some(Loop { counter, range })
    }

    fn resolved_range(&mut self, range: &Range) -> Option<Range> {
        Some(Range { first: self.resolved(&range.first)?, last: self.resolved(&range.last)? })
    }

    fn resolved(&mut self, formula: &Expression) -> Option<Expression> {
        match formula {
            Expression::Number(_) => Some(formula.clone()),
            Expression::Name(name) if name == ROW => self.open.iter().flatten().last().cloned().map(Expression::Name),
            Expression::Name(name) => match self.earlier(formula) {
                Some(variable) => {
                    variable.kind = Kind::Integer;
                    Some(variable.expression())
                }
                None => self.resolved(&product_of_letters(name).filter(|_| name.len() == 2)?),
            },
            Expression::Binary(left, operator, right) => {
                Some(self.resolved(left)?.apply(*operator, self.resolved(right)?))
            }
            Expression::Call(Function::Abs, word) => Some(Function::Length.of(&self.earlier(&word[0])?.name)),
            _ => None,
        }
    }

    fn earlier(&mut self, formula: &Expression) -> Option<&mut Variable> {
        let symbol = Symbol::of(formula)?;
        let fits = |variable: &&mut Variable| {
            variable.base.eq_ignore_ascii_case(&symbol.base)
                && !variable.is_array
                && variable.fixed.iter().all(|fixed| symbol.subscripts.contains(fixed))
        };
        self.outline
            .variables
            .iter_mut()
            .filter(fits)
            .max_by_key(|variable| (variable.base == symbol.base, variable.fixed.len()))
    }
}

/// `x_{1}` is `x1`, and `x_{s}` is `x_s`.
fn spelled(symbol: &Symbol) -> String {
    let subscripts: String = symbol.subscripts.iter().map(Expression::to_string).collect();
    let subscripts: String = subscripts.chars().filter(char::is_ascii_alphanumeric).collect();
    let joint = if subscripts.starts_with(char::is_alphabetic) { "_" } else { "" };
    format!("{}{joint}{subscripts}", symbol.base)
}
