//! What is wrong with an input.

use std::fmt;

use super::input::Cell;
use super::model::{Comparison, Role, Term};
use super::state::{ANY, State};
use crate::problem::excerpt;

#[derive(Clone, Debug, PartialEq)]
pub struct Violation {
    pub message: String,
    /// In text, from 1.
    pub line: Option<usize>,
    /// Whether it breaks one of `rules`, and not a bound or one of `constraints`.
    pub is_of_rule: bool,
    pub(super) cell: Option<Cell>,
}

impl Violation {
    pub(super) fn new(message: String, cell: Option<Cell>) -> Self {
        Self { message, line: None, is_of_rule: false, cell }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(out, "line {line}: {}", self.message),
            None => out.write_str(&self.message),
        }
    }
}

impl std::error::Error for Violation {}

impl State<'_> {
    /// `n`, or `a[2]` for an element of an array in the current instance of its parent.
    pub fn name_of(&mut self, (field, instance): Cell) -> String {
        let field = &self.schema.fields[field];
        let array = self.schema.scopes[field.scope].repetition.as_ref().filter(|repetition| repetition.is_array);
        match (array.zip(self.instances(field.scope)), field.role) {
            (Some((array, range)), Role::Value) if range.contains(&instance) => {
                let first = self.evaluate(&array.first).low.whole(f64::floor);
                format!("{}[{}]", field.name, first.saturating_add((instance - range.start) as i64))
            }
            (_, Role::Width) => format!("{}[0]", field.name),
            _ => field.name.clone(),
        }
    }

    /// Says what each side came to, in the current instance.
    pub fn breach(&mut self, comparison: &Comparison, rule: &str) -> Violation {
        let sides = [&comparison.left, &comparison.right];
        let mut facts = Vec::new();
        for side in sides.into_iter().filter(|side| !side.is_constant()) {
            let name = match side.term {
                Term::Value(place) if self.schema.fields[place.field].role == Role::Value => {
                    self.name_of((place.field, self.instance_of(place)))
                }
                _ => side.text.clone(),
            };
            let value =
                self.word(&side.term).map_or_else(|| self.evaluate(&side.term).low.to_string(), |word| excerpt(&word));
            facts.push(format!("{name} is {value}"));
        }
        let places = sides.iter().flat_map(|side| side.term.leaves()).filter_map(Term::place);
        let last =
            places.map(|place| (place.field, self.instance_of(place))).filter(|&(_, instance)| instance != ANY).max();
        let subject = if facts.is_empty() { "every input".into() } else { facts.join(" and ") + ", which" };
        Violation::new(format!("{subject} breaks {rule}"), last)
    }
}
