//! What a clause is read against.

use crate::facts::Fact;
use crate::formula::Formula;
use crate::inputs::{Inputs, Variable};

/// A letter that is not in the input, as in "where N is the length of s".
pub type Alias = (String, Formula);

#[derive(Clone)]
pub struct Context<'a> {
    pub inputs: &'a Inputs,
    /// Those adopted so far.
    pub facts: &'a [Fact],
    pub aliases: Vec<Alias>,
    /// Which sentence the clause is in.
    pub place: usize,
    /// What "it" and "they" are: the values that the sentence declares, or the last subject.
    pub topic: Vec<Formula>,
    /// The condition of the type of query that the clause is about.
    pub form: Option<Formula>,
    /// The letters that the clause uses as subscripts.
    pub indices: Vec<String>,
    /// Whether its sums go over all the tests of an input.
    pub is_over_tests: bool,
    /// Whether to take the stricter of two meanings. That gives inputs that are valid under both.
    pub is_strict: bool,
}

impl<'a> Context<'a> {
    /// For a clause that comes after all the input's sentences.
    pub fn new(inputs: &'a Inputs, facts: &'a [Fact]) -> Self {
        Self {
            inputs,
            facts,
            aliases: Vec::new(),
            place: usize::MAX,
            topic: Vec::new(),
            form: None,
            indices: Vec::new(),
            is_over_tests: false,
            is_strict: true,
        }
    }

    pub fn alias(&self, name: &str) -> Option<&Formula> {
        self.aliases.iter().find(|(own, _)| own == name).map(|(_, meaning)| meaning)
    }

    /// Where a numbering starts if nothing says: 1 in the strict reading, and 0 in the other.
    pub fn first_number(&self) -> i128 {
        self.is_strict.into()
    }

    pub fn variables(&self, wanted: impl Fn(usize, &Variable) -> bool) -> Vec<usize> {
        let all = self.inputs.variables.iter().enumerate();
        all.filter(|(index, variable)| wanted(*index, variable)).map(|(index, _)| index).collect()
    }

    /// Of these variables, those that this sentence or the nearest before it brings in.
    pub fn latest(&self, mut variables: Vec<usize>) -> Vec<usize> {
        let distance = |variable: &usize| {
            let place = self.inputs.variables[*variable].place;
            (place > self.place, place.abs_diff(self.place))
        };
        let nearest = variables.iter().map(distance).min();
        variables.retain(|variable| Some(distance(variable)) == nearest);
        variables
    }
}

/// What `each` gives for all the items together.
pub fn gathered<T>(items: &[T], each: impl FnMut(&T) -> Option<Vec<Formula>>) -> Option<Vec<Formula>> {
    Some(items.iter().map(each).collect::<Option<Vec<_>>>()?.concat())
}

pub fn mapped<T>(items: &[T], each: impl FnMut(&T) -> Option<Formula>) -> Option<Vec<Formula>> {
    items.iter().map(each).collect()
}

pub fn only<T>(items: Vec<T>) -> Option<T> {
    let [only] = items.try_into().ok()?;
    Some(only)
}
