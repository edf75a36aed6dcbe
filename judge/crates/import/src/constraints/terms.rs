//! Looks up the symbols in a formula.

use super::facts::{Fact, Kind, Variable};
use super::reader::Reader;
use crate::notation::{self, Symbol};
use judge_schema::{Expression, Function, Operator};

/// The last subscript of a symbol that stands for the characters of a word.
const CHARACTER: &str = "char";

#[derive(Clone, Debug)]
pub struct Term {
    pub expression: Expression,
    pub part: Part,
    /// The subscripts that pick an element.
    pub indices: Vec<Expression>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Whole,
    Element,
    Character,
}

impl Term {
    pub fn whole(expression: Expression) -> Self {
        Self { expression, part: Part::Whole, indices: Vec::new() }
    }

    pub fn each(variable: &Variable) -> Self {
        let part = if variable.depth() > 0 { Part::Element } else { Part::Whole };
        Self { part, ..Self::whole(variable.expression()) }
    }
}

impl<'a> Reader<'a> {
    /// `x_i` may stand for several, such as `x_1` and `x_2`.
    pub fn terms(&self, text: &str) -> Option<Vec<Term>> {
        self.resolved(&notation::parse(text)?, &[])
    }

    /// Whether the subscript stands for every position.
    pub fn is_index(&self, subscript: &Expression) -> bool {
        let Expression::Name(name) = subscript else { return false };
        let is_taken = self.variables.iter().any(|variable| variable.base == *name && variable.fixed.is_empty());
        ["i", "j", "each", CHARACTER].contains(&name.as_str())
            || (is!(name, "(?-i)[a-z]") && !is_taken && self.alias(name).is_none())
    }

    /// Whether it is about every element, each once.
    pub fn is_general(&self, term: &Term) -> bool {
        let is_repeated = term.indices.iter().enumerate().any(|(at, index)| term.indices[..at].contains(index));
        !is_repeated && term.indices.iter().all(|index| self.is_index(index))
    }

    fn alias(&self, name: &str) -> Option<&Expression> {
        self.facts.iter().rev().find_map(|fact| match fact {
            Fact::Alias(own, meaning) if own == name => Some(meaning),
            _ => None,
        })
    }

    /// `beside` are the terms that it is compared with, whose indices it may use as numbers.
    pub fn resolved(&self, formula: &Expression, beside: &[Term]) -> Option<Vec<Term>> {
        match formula {
            Expression::Number(_) | Expression::Text(_) => Some(vec![Term::whole(formula.clone())]),
            Expression::Binary(..) if formula.names().is_empty() => Some(vec![Term::whole(formula.clone())]),
            Expression::Name(_) => self.symbol(&Symbol::of(formula)?, beside),
            Expression::Binary(left, operator, right) => {
                let left = self.single(left, beside)?;
                let right = self.single(right, &[beside, std::slice::from_ref(&left)].concat())?;
                let indices = shared_indices(&[left.clone(), right.clone()])?;
                Some(vec![Term { indices, ..Term::whole(left.expression.apply(*operator, right.expression)) }])
            }
            Expression::Call(function, arguments) => self.call(*function, arguments, beside),
            _ => None,
        }
    }

    fn single(&self, formula: &Expression, beside: &[Term]) -> Option<Term> {
        let [term] = self.resolved(formula, beside)?.try_into().ok()?;
        (self.is_general(&term) && term.part != Part::Character).then_some(term)
    }

    fn call(&self, function: Function, arguments: &[Expression], beside: &[Term]) -> Option<Vec<Term>> {
        if matches!(function, Function::Min | Function::Max) {
            let terms: Vec<Term> = arguments.iter().map(|each| self.single(each, beside)).collect::<Option<_>>()?;
            let indices = shared_indices(&terms)?;
            let call = Expression::Call(function, terms.into_iter().map(|term| term.expression).collect());
            return Some(vec![Term { indices, ..Term::whole(call) }]);
        }
        let terms = self.resolved(&arguments[0], beside)?;
        match function {
            Function::Sum => {
                let sums = terms.iter().map(|term| self.sum(term, arguments.len() > 1));
                let sum = added(sums.collect::<Option<_>>()?)?;
                let is_sum = terms.len() > 1 || matches!(sum, Expression::Call(Function::Sum, _));
                is_sum.then(|| vec![Term::whole(sum)])
            }
            Function::Occurs => terms.iter().map(|term| self.occurrences(term, &arguments[1])).collect(),
            Function::Length => terms.iter().map(|term| self.size(term)).collect(),
            _ => terms.iter().map(|term| self.between_bars(term)).collect(),
        }
    }

    pub fn between_bars(&self, term: &Term) -> Option<Term> {
        match self.variable(&term.expression) {
            Some(variable) if variable.kind == Kind::Word => self.size(term),
            _ => Some(Term {
                expression: Expression::Call(Function::Abs, vec![term.expression.clone()]),
                ..term.clone()
            }),
        }
    }

    pub fn count(&self, term: &Term) -> Option<Term> {
        let variable = self.variable(&term.expression).filter(|variable| variable.is_array)?;
        (term.part == Part::Whole).then(|| Term::whole(Function::Count.of(&variable.name)))
    }

    /// Of an array or a word.
    pub fn size(&self, term: &Term) -> Option<Term> {
        self.count(term).or_else(|| self.width(term)).or_else(|| self.length(term))
    }

    /// Of a row of a method's array of arrays.
    fn width(&self, term: &Term) -> Option<Term> {
        let variable = self.variable(&term.expression).filter(|variable| variable.is_nested_argument())?;
        let is_row = term.part == Part::Element && term.indices.len() <= 1;
        is_row.then(|| self.measure(Function::Width, variable, term))
    }

    pub fn length(&self, term: &Term) -> Option<Term> {
        let variable = self.variable(&term.expression).filter(|variable| variable.kind == Kind::Word)?;
        let is_one_word = term.part == Part::Element || (term.part == Part::Whole && !variable.is_array);
        is_one_word.then(|| self.measure(Function::Length, variable, term))
    }

    /// Where all the rows or words have one size, it does not matter which of them `term` picks.
    fn measure(&self, size: Function, variable: &Variable, term: &Term) -> Term {
        let stands_for_all = self.facts.contains(&Fact::Rectangular(variable.name.clone()));
        let indices = if stands_for_all { Vec::new() } else { term.indices.clone() };
        Term { indices, ..Term::whole(size.of(&variable.name)) }
    }

    /// A rule counts over the nearest loop, so that must be what is meant.
    pub fn occurrences(&self, term: &Term, text: &Expression) -> Option<Term> {
        let variable = self.variable(&term.expression).filter(|variable| variable.kind == Kind::Word)?;
        let is_nearest = variable.loops.is_empty() || (variable.depth() == 1 && term.part == Part::Whole);
        is_nearest.then(|| Term::whole(Expression::Call(Function::Occurs, vec![variable.expression(), text.clone()])))
    }

    pub fn sum(&self, term: &Term, is_over_tests: bool) -> Option<Expression> {
        let names = term.expression.names();
        let variables = self.variables.iter().filter(|variable| names.contains(&variable.name.as_str()));
        let deepest = variables.max_by_key(|variable| variable.loops.len())?;
        let levels = if is_over_tests || deepest.depth() == 0 { deepest.loops.len() } else { deepest.depth() };
        let levels = levels - usize::from(matches!(term.expression, Expression::Call(Function::Width, _)));
        let summed = (0..levels).fold(term.expression.clone(), |sum, _| Expression::Call(Function::Sum, vec![sum]));
        (self.is_general(term) && term.part != Part::Character).then_some(summed)
    }

    fn symbol(&self, symbol: &Symbol, beside: &[Term]) -> Option<Vec<Term>> {
        let name = &symbol.base;
        if let Some(terms) = self.mentioned(symbol, |base| base == name) {
            return Some(terms);
        }
        if !symbol.subscripts.is_empty() {
            return self.mentioned(symbol, |base| base.eq_ignore_ascii_case(name));
        }
        let meaning = self.alias(name).cloned().or_else(|| self.counter(name, beside));
        meaning.map(|meaning| vec![Term::whole(meaning)]).or_else(|| self.run_together(name, beside))
    }

    /// The counter of the loop that `index` picks an element of.
    fn counter(&self, index: &str, beside: &[Term]) -> Option<Expression> {
        beside.iter().find_map(|term| {
            let from_end = term.indices.iter().rev().position(|own| *own == Expression::Name(index.into()))?;
            let name = *term.expression.names().first()?;
            let variable = self.variables.iter().find(|variable| variable.name == name)?;
            Some(Expression::Name(variable.loops.iter().rev().nth(from_end)?.clone()))
        })
    }

    /// `HW` is a product.
    fn run_together(&self, name: &str, beside: &[Term]) -> Option<Vec<Term>> {
        let product = notation::product_of_letters(name).filter(|_| (2..=3).contains(&name.len()))?;
        self.resolved(&product, beside)
    }

    fn mentioned(&self, symbol: &Symbol, is_base: impl Fn(&str) -> bool) -> Option<Vec<Term>> {
        let namesakes = self.visible(is_base, !symbol.subscripts.is_empty());
        let exact = |variable: &Variable| {
            let mut indices = symbol.subscripts.clone();
            for fixed in &variable.fixed {
                indices.remove(indices.iter().rposition(|index| index == fixed)?);
            }
            term(variable, indices)
        };
        // Letters in place of the fixed subscripts, or no subscripts at all.
        let loose = |variable: &Variable| {
            let kept = symbol.subscripts.len().saturating_sub(variable.fixed.len());
            let (indices, letters) = symbol.subscripts.split_at(kept);
            term(variable, indices.to_vec()).filter(|_| letters.iter().all(|letter| self.is_index(letter)))
        };
        let (plain, numbered): (Vec<&Variable>, Vec<&Variable>) =
            namesakes.iter().partition(|variable| variable.fixed.is_empty());
        let readings: [Vec<Term>; 3] = [
            numbered.iter().copied().filter_map(exact).collect(),
            plain.iter().copied().filter_map(exact).collect(),
            numbered.iter().copied().filter_map(loose).collect(),
        ];
        let mut terms = readings.into_iter().find(|terms| !terms.is_empty())?;
        // With both `a` and `a_i` in the input, the subscript tells which.
        let depth = |term: &Term| self.variable(&term.expression).map_or(0, Variable::depth);
        if terms.iter().any(|term| depth(term) == term.indices.len()) {
            terms.retain(|term| depth(term) == term.indices.len());
        }
        Some(terms)
    }

    /// Of variables with one symbol, the last before this sentence, or else the first after it.
    fn visible(&self, is_base: impl Fn(&str) -> bool, has_subscripts: bool) -> Vec<&'a Variable> {
        let all: Vec<&Variable> = self.variables.iter().filter(|variable| is_base(&variable.base)).collect();
        let distance = |variable: &Variable| (variable.place > self.place, variable.place.abs_diff(self.place));
        let is_hidden = |own: &Variable| {
            // `a` and `a_i` may be two variables, where a subscript tells which is meant.
            let is_alike = |other: &Variable| {
                other.fixed == own.fixed && !(has_subscripts && other.depth() == 0 && own.depth() > 0)
            };
            all.iter().any(|other| is_alike(other) && distance(other) < distance(own))
        };
        all.iter().copied().filter(|variable| !is_hidden(variable)).collect()
    }
}

fn term(variable: &Variable, mut indices: Vec<Expression>) -> Option<Term> {
    let says_character = indices.pop_if(|last| *last == Expression::Name(CHARACTER.into())).is_some();
    let is_word = variable.kind == Kind::Word;
    let most_indices = if is_word { variable.depth() } else { variable.loops.len() };
    let has_extra = indices.len() > most_indices;
    let part = match () {
        () if says_character && variable.kind == Kind::Character => Part::Element,
        () if says_character || has_extra => Some(Part::Character).filter(|_| is_word)?,
        () if indices.is_empty() => Part::Whole,
        () => Part::Element,
    };
    Some(Term { expression: variable.expression(), part, indices })
}

/// `None` if there are no parts.
pub fn added(parts: Vec<Expression>) -> Option<Expression> {
    parts.into_iter().reduce(|sum, part| sum.apply(Operator::Add, part))
}

/// `None` if the terms speak of different elements, which no rule can.
pub fn shared_indices(terms: &[Term]) -> Option<Vec<Expression>> {
    let longest = terms.iter().map(|term| &term.indices).max_by_key(|indices| indices.len())?;
    let is_alike = |(own, other): (&Expression, &Expression)| {
        own == other || [own, other].contains(&&Expression::Name("each".into()))
    };
    terms.iter().all(|term| term.indices.iter().zip(longest).all(is_alike)).then(|| longest.clone())
}
