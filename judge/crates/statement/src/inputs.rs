//! What an input is made of, as sentences see it. A layout's outline and a method's signature each make one.

use crate::formula::{Formula, Range, apply};

#[derive(Clone, Default)]
pub struct Inputs {
    pub variables: Vec<Variable>,
    pub loops: Vec<Loop>,
    pub is_method: bool,
    /// Whether the statement's graph has directions.
    pub is_directed: bool,
    /// The kinds of query, or a class's methods.
    pub forms: Vec<Form>,
    /// Each noun that the statement counts, as "m flights" does, with the count.
    pub counted: Vec<(String, Formula)>,
}

#[derive(Clone, Debug, Default)]
pub struct Variable {
    /// In the layout or the signature.
    pub name: String,
    /// In the statement, without subscripts. Empty if that gives it no name.
    pub base: String,
    /// The subscripts that are part of its name, as in `x_1` beside `x_2`.
    pub fixed: Vec<Formula>,
    pub kind: Kind,
    /// The repeats and arrays around it, outermost first. They are its axes, and a word has its characters for one more.
    pub loops: Vec<usize>,
    /// How many of those, from the last, are its own arrays.
    pub arrays: usize,
    /// How many of them, from the first, the statement writes no subscript for.
    pub unwritten: usize,
    /// What it adds to the last of those, as in `x_{i+1}` for the i-th line.
    pub shift: i128,
    /// The index that the statement gives a word's first character.
    pub first_character: i128,
    /// The sentence that brings it in. A later variable hides an earlier one of the same symbol.
    pub place: usize,
    /// The phrases that declare it, as "two integers" does.
    pub phrases: Vec<usize>,
    /// What the statement calls it: "height", or "node" for a tree or a list.
    pub nouns: Vec<String>,
    /// For a method's array of records: the variables that are its columns.
    pub columns: Vec<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Kind {
    #[default]
    Integer,
    Real,
    Word,
    Character,
    Truth,
}

#[derive(Clone, Debug)]
pub struct Loop {
    pub range: Range,
    /// Its name in a layout.
    pub counter: String,
    pub is_tests: bool,
    /// Whether it goes on until a constant, or the end of the input.
    pub is_uncounted: bool,
}

#[derive(Clone, Debug)]
pub struct Form {
    /// The variable that tells the forms apart, and its value in this one.
    pub tag: usize,
    pub value: Formula,
    pub variables: Vec<usize>,
    /// The words that describe it.
    pub words: Vec<String>,
}

impl Form {
    /// By a number, its first word, or a method's name.
    pub fn is_tagged(&self, written: &Formula) -> bool {
        let first_word = |tag: &Formula| match tag {
            Formula::Name(text) | Formula::Text(text) => text.split(' ').next().map(str::to_lowercase),
            number => number.as_whole().map(|number| number.to_string()),
        };
        first_word(&self.value) == first_word(written)
    }

    pub fn condition(&self, inputs: &Inputs) -> Formula {
        inputs.whole(self.tag).to("==", &self.value)
    }
}

impl Variable {
    pub fn is_number(&self) -> bool {
        matches!(self.kind, Kind::Integer | Kind::Real)
    }

    pub fn is_called(&self, noun: &str) -> bool {
        self.nouns.iter().any(|own| own == noun)
    }
}

impl Inputs {
    /// A variable in each repetition, with its own arrays whole.
    pub fn whole(&self, variable: usize) -> Formula {
        let own = &self.variables[variable];
        Formula::Cell(variable, vec![Formula::Each; own.loops.len() - own.arrays])
    }

    /// Each of a variable's values.
    pub fn each(&self, variable: usize) -> Formula {
        Formula::Cell(variable, vec![Formula::Each; self.variables[variable].loops.len()])
    }

    /// Each value in a cell, if that is an array.
    pub fn values(&self, term: &Formula) -> Formula {
        let Some((variable, indices)) = term.as_cell() else { return term.clone() };
        let mut indices = indices.to_vec();
        indices.resize(indices.len().max(self.variables[variable].loops.len()), Formula::Each);
        Formula::Cell(variable, indices)
    }

    pub fn variable(&self, term: &Formula) -> Option<&Variable> {
        Some(&self.variables[term.as_cell()?.0])
    }

    pub fn is_array(&self, term: &Formula) -> bool {
        term.as_cell().is_some_and(|(variable, indices)| indices.len() < self.variables[variable].loops.len())
    }

    /// The kind of each value in the term.
    pub fn kind(&self, term: &Formula) -> Kind {
        match term {
            Formula::Cell(variable, indices) if indices.len() > self.variables[*variable].loops.len() => {
                Kind::Character
            }
            Formula::Cell(variable, _) => self.variables[*variable].kind,
            Formula::Text(_) => Kind::Word,
            Formula::Number(_) if term.as_whole().is_none() => Kind::Real,
            _ if term.parts().1.iter().any(|part| self.kind(part) == Kind::Real) => Kind::Real,
            _ => Kind::Integer,
        }
    }

    /// How many of a variable's loops go over tests.
    pub fn test_loops(&self, variable: usize) -> usize {
        self.variables[variable].loops.iter().take_while(|&&own| self.loops[own].is_tests).count()
    }

    /// How many loops lie around a variable within one test.
    pub fn depth(&self, variable: usize) -> usize {
        self.variables[variable].loops.len() - self.test_loops(variable)
    }

    /// What the next index of a cell may be.
    pub fn next_axis(&self, variable: usize, indices: &[Formula]) -> Option<Range> {
        let own = &self.variables[variable];
        if let Some(&next) = own.loops.get(indices.len()) {
            return Some(self.loops[next].range.clone());
        }
        let length = apply("length", [Formula::Cell(variable, indices.to_vec())]);
        let range =
            Range { first: crate::formula::whole(own.first_character), last: length.plus(own.first_character - 1) };
        (own.kind == Kind::Word && indices.len() == own.loops.len()).then_some(range)
    }
}
