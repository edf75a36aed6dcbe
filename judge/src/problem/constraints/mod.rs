//! What makes an input valid. One definition drives checking, generating and shrinking.

mod alphabet;
mod draw;
mod generate;
mod shrink;
mod span;

use std::collections::HashMap;

pub use alphabet::Alphabet;
pub use draw::{Scale, Shape};
pub use generate::Generator;
pub use shrink::smaller_inputs;
pub use span::Span;

use super::{Scalar, Signature, Value, counted};
use span::Number;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Constraints {
    /// One for each parameter, in the signature's order.
    pub rules: Vec<Rule>,
}

/// On an array, `range`, `length` and `chars` apply to each element.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rule {
    pub count: Span,
    pub range: Span,
    pub length: Span,
    pub chars: Option<Alphabet>,
    /// No element of an array, or character of a lone string, appears twice.
    pub distinct: bool,
    /// All the strings of an array have one length.
    pub rectangular: bool,
}

#[derive(Debug, PartialEq)]
pub struct Violation {
    pub parameter: usize,
    pub element: Option<usize>,
    pub message: String,
}

impl Rule {
    pub const KEYS: [&str; 6] = ["count", "range", "length", "chars", "distinct", "rectangular"];

    /// Sets one of [`Self::KEYS`] from its text, for the signature's `parameter`.
    pub fn set(&mut self, key: &str, text: &str, signature: &Signature, parameter: usize) -> Result<(), String> {
        let kind = &signature.parameters[parameter].kind;
        let is_string = kind.scalar() == Scalar::String;
        let span = || Span::parse(text, signature);
        let truth = || Value::parse(Scalar::Bool, text).map(|value| value == Value::Bool(true));
        match key {
            "count" if kind.is_array() => self.count = span()?,
            "range" if matches!(kind.scalar(), Scalar::Int | Scalar::Long | Scalar::Double) => self.range = span()?,
            "length" if is_string => self.length = span()?,
            "chars" if is_string || kind.scalar() == Scalar::Char => self.chars = Some(Alphabet::parse(text)?),
            "distinct" if kind.is_array() || is_string => self.distinct = truth()?,
            "rectangular" if kind.is_array() && is_string => self.rectangular = truth()?,
            _ => return Err(format!("{key} does not apply to the type {kind}")),
        }
        Ok(())
    }

    fn spans(&self) -> [&Span; 3] {
        [&self.count, &self.range, &self.length]
    }

    /// What is wrong with one scalar, as the end of a sentence about it.
    fn fault(&self, element: &Value, arguments: &[Value]) -> Option<String> {
        let stray = |character: char| {
            let alphabet = self.chars.as_ref().filter(|alphabet| !alphabet.contains(character))?;
            Some(format!("has the character {}; only {alphabet}", Value::Char(character)))
        };
        match element {
            Value::String(text) => {
                let length = element.length();
                let broken = self.length.broken(Number::from(length), arguments);
                let too_long = broken.map(|bound| format!("has {}; {bound}", counted(length, "character")));
                too_long.or_else(|| text.chars().find_map(stray))
            }
            Value::Char(character) => stray(*character),
            _ => Some(format!("is {element}; {}", self.range.broken(Number::of(element)?, arguments)?)),
        }
    }

    /// The first fault of an argument, and the element that has it.
    fn violation(&self, name: &str, value: &Value, arguments: &[Value]) -> Option<(Option<usize>, String)> {
        let Value::Array(elements) = value else {
            let repeat = match value {
                Value::String(text) if self.distinct => first_repeat(text.chars()),
                _ => None,
            };
            let repeat = repeat
                .map(|(first, second)| format!("repeats a character at {first} and {second}; they must be distinct"));
            return self.fault(value, arguments).or(repeat).map(|fault| (None, fault));
        };
        if let Some(bound) = self.count.broken(Number::from(elements.len()), arguments) {
            return Some((None, format!("has {}; {bound}", counted(elements.len(), "element"))));
        }
        let width = elements.first().map_or(0, Value::length);
        for (index, element) in elements.iter().enumerate() {
            if let Some(fault) = self.fault(element, arguments) {
                return Some((Some(index), fault));
            }
            if self.rectangular && element.length() != width {
                let length = counted(element.length(), "character");
                return Some((Some(index), format!("has {length}; it must be as long as {name}[0], {width}")));
            }
        }
        let (first, second) = self.distinct.then(|| first_repeat(elements.iter().map(Value::to_string)))??;
        Some((Some(second), format!("repeats {name}[{first}]; the elements must be distinct")))
    }
}

fn first_repeat<T: std::hash::Hash + Eq>(items: impl Iterator<Item = T>) -> Option<(usize, usize)> {
    let mut seen = HashMap::new();
    items.enumerate().find_map(|(index, item)| Some((seen.insert(item, index)?, index)))
}

impl Constraints {
    /// Constraints that every input meets.
    pub fn none(signature: &Signature) -> Self {
        Self { rules: vec![Rule::default(); signature.parameters.len()] }
    }

    pub fn check(&self, signature: &Signature, arguments: &[Value]) -> Result<(), Violation> {
        for (parameter, (rule, value)) in self.rules.iter().zip(arguments).enumerate() {
            let name = &signature.parameters[parameter].name;
            if let Some((element, fault)) = rule.violation(name, value, arguments) {
                let index = element.map(|index| format!("[{index}]")).unwrap_or_default();
                return Err(Violation { parameter, element, message: format!("{name}{index} {fault}") });
            }
        }
        Ok(())
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::problem::literal::{Cursor, Notation};

    /// `rules` holds a parameter's name, a key and its text.
    pub fn constrained(signature: &str, rules: &[(&str, &str, &str)]) -> (Signature, Constraints) {
        let signature = Signature::parse("A", signature).unwrap();
        let mut constraints = Constraints::none(&signature);
        for (name, key, text) in rules {
            let index = signature.parameter_names().iter().position(|other| other == name).unwrap();
            constraints.rules[index].set(key, text, &signature, index).unwrap();
        }
        (signature, constraints)
    }

    pub fn linked() -> (Signature, Constraints) {
        constrained(
            "int f(int k, int[] a, int[] b, String[] grid, int n)",
            &[
                ("k", "range", "1..count(a)"),
                ("a", "count", "1..min(30, n)"),
                ("a", "range", "0..n-1"),
                ("a", "distinct", "true"),
                ("b", "count", "count(a)"),
                ("b", "range", "-10^9..1e9"),
                ("grid", "count", "1..9"),
                ("grid", "length", "1..9"),
                ("grid", "chars", "a-c"),
                ("grid", "rectangular", "true"),
                ("n", "range", "1..40"),
            ],
        )
    }

    #[test]
    fn each_rule_is_refused_by_name() {
        let (signature, constraints) = linked();
        let check = |text| {
            let arguments = Cursor::new(text, Notation::Typed).arguments(&signature).unwrap();
            constraints.check(&signature, &arguments).err().map(|violation| violation.message).unwrap_or_default()
        };
        assert_eq!(check("2 {0,1} {5,5} {ab,cc} 2"), "");
        assert_eq!(check("3 {0,1} {5,5} {ab,cc} 2"), "k is 3; at most count(a), which is 2");
        assert_eq!(check("0 {0,1} {5,5} {ab,cc} 2"), "k is 0; at least 1");
        assert_eq!(check("2 {0,2} {5,5} {ab,cc} 2"), "a[1] is 2; at most n-1, which is 1");
        assert_eq!(check("2 {1,1} {5,5} {ab,cc} 2"), "a[1] repeats a[0]; the elements must be distinct");
        assert_eq!(check("2 {0,1} {5} {ab,cc} 2"), "b has 1 element; exactly count(a), which is 2");
        assert_eq!(check("2 {0,1} {5,5} {ab,c} 2"), "grid[1] has 1 character; it must be as long as grid[0], 2");
        assert_eq!(check("2 {0,1} {5,5} {ab,c-} 2"), "grid[1] has the character '-'; only \"a-c\"");
    }
}
