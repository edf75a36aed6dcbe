//! What is wrong with an input, in words.

use std::cmp::Ordering;
use std::fmt;

use judge_value::{Value, counted};

use super::input::Cell;
use super::model::{Bounds, Domain, FieldId, Repetition, Role};
use super::number::Number;
use super::state::State;

#[derive(Clone, Debug, PartialEq)]
pub struct Violation {
    pub message: String,
    /// In text, from 1.
    pub line: Option<usize>,
    /// Whether it breaks one of `rules`, and not a bound or one of `constraints`.
    pub is_of_rule: bool,
    pub(crate) cell: Option<Cell>,
}

impl Violation {
    /// One that lies in no one value.
    pub fn of_whole(message: String) -> Self {
        Self::new(message, None)
    }

    pub(crate) fn new(message: String, cell: Option<Cell>) -> Self {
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

/// `n`, or `a[2]` for an element of an array in the current instance of its parent.
pub fn name_of(state: &mut State, (field, instance): Cell) -> String {
    let schema = state.schema;
    let field = &schema.fields[field];
    let is_node = schema.fields.iter().any(|other| other.role == Role::Depth && other.scope == field.scope);
    let mut name = field.name.clone();
    for scope in schema.path(field.scope).into_iter().filter(|&scope| !is_node || scope != field.scope) {
        let at = if scope == field.scope { instance } else { state.current[scope] };
        if let Some(array @ Repetition { is_array: true, .. }) = &schema.scopes[scope].repetition
            && let Some(elements) = state.instances(scope)
            && elements.contains(&at)
        {
            let number = state.least(&array.first).saturating_add((at - elements.start) as i64);
            name += &format!("[{number}]");
        }
    }
    match field.role {
        Role::Counter => field.name.clone(),
        Role::Count if schema.layout.is_some() => "the repeat".into(),
        Role::SharedLength | Role::Width if !schema.is_array(field.scope) => name + "[0]",
        _ if is_node => format!("a node of {name}"),
        _ => name,
    }
}

/// What is wrong with the field's next value, as the end of a sentence about it.
pub fn fault(state: &mut State, field: FieldId, value: &Value) -> Option<String> {
    let field = &state.schema.fields[field];
    match (&field.domain, value) {
        (Domain::Choice { values, .. }, _) if values.contains(value) => None,
        (Domain::Choice { written, .. }, Value::Char(_)) => Some(format!("has the character {value}; only {written}")),
        (Domain::Choice { written, .. }, _) => Some(format!("is {value}; one of {written}")),
        (Domain::Word { length, alphabet }, Value::String(text)) => {
            let characters = value.length();
            if let Some(bound) = broken_bound(state, length, characters.into()) {
                return Some(format!("has {}; {bound}", counted(characters, "character")));
            }
            let alphabet = alphabet.as_ref()?;
            let stray = text.chars().find(|&character| !alphabet.contains(character))?;
            Some(format!("has the character {}; only {alphabet}", Value::Char(stray)))
        }
        (domain, _) => {
            let bound = broken_bound(state, domain.bounds()?, Number::of(value)?)?;
            let count = domain.rank(value) as usize;
            Some(match field.role {
                Role::Count if state.schema.layout.is_some() => format!("has {}; {bound}", counted(count, "turn")),
                Role::Count | Role::Width => format!("has {}; {bound}", counted(count, "element")),
                Role::SharedLength => format!("has {}; {bound}", counted(count, "character")),
                Role::Value | Role::Counter | Role::Depth => format!("is {value}; {bound}"),
            })
        }
    }
}

/// The bound that `number` breaks, in words.
fn broken_bound(state: &mut State, bounds: &Bounds, number: Number) -> Option<String> {
    let below = bounds.low.iter().map(|bound| (bound, Ordering::Less, "at least"));
    let above = bounds.high.iter().map(|bound| (bound, Ordering::Greater, "at most"));
    for (bound, outside, words) in below.chain(above) {
        let limits = state.evaluate(&bound.term);
        if limits.is_missing() && bound.term.nodes().iter().any(|node| node.awaited_loop().is_some()) {
            return Some(format!("{words} {}, which is not there", bound.text));
        }
        let limit = if outside == Ordering::Less { limits.low } else { limits.high };
        if number.partial_cmp(&limit).is_none_or(|order| order == outside) {
            let is_exact = bounds.low.contains(bound) && bounds.high.contains(bound);
            let words = if is_exact { "exactly" } else { words };
            let source = if bound.is_constant() { String::new() } else { format!("{}, which is ", bound.text) };
            return Some(format!("{words} {source}{limit}"));
        }
    }
    None
}
