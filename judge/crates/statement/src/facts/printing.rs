//! Spells a formula as a rule or a bound.

use std::collections::BTreeSet;

use judge_value::Value;

use crate::formula::{Formula, apply, distinct, is_relation};
use crate::inputs::Inputs;

pub fn printed(inputs: &Inputs, formula: &Formula) -> String {
    let is_free = |letter: &String| {
        inputs.variables.iter().all(|own| own.name != *letter) && inputs.loops.iter().all(|own| own.counter != *letter)
    };
    let letters = "ijkpqxyz".chars().map(String::from).chain((1..).map(|number| format!("i{number}"))).filter(is_free);
    let indices = distinct(formula.names()).into_iter().zip(letters).collect();
    Printer { inputs, indices }.text(formula)
}

struct Printer<'a> {
    inputs: &'a Inputs,
    /// Each index, and a letter for it that the layout does not use.
    indices: Vec<(&'a str, String)>,
}

impl Printer<'_> {
    fn text(&self, formula: &Formula) -> String {
        let (operator, parts) = match formula {
            Formula::Number(number) => return short(&number.to_string()),
            Formula::Text(text) => return Value::String(text.clone()).to_string(),
            Formula::Name(name) => {
                return self.indices.iter().filter(|(own, _)| own == name).map(|(_, letter)| &**letter).collect();
            }
            Formula::Each => return String::new(),
            Formula::Cell(variable, indices) => return self.cell(*variable, indices),
            Formula::Apply(operator, parts) => (*operator, &parts[..]),
        };
        let tightness = tightness(formula);
        match (operator, parts) {
            ("counter", [Formula::Text(name)]) => name.clone(),
            ("in", [index, first, last]) => {
                format!("{} in {}..{}", self.text(index), self.text(first), self.text(last))
            }
            ("..", [first, last]) => format!("{}..{}", self.text(first), self.text(last)),
            (_, [range, body]) if range.operator() == "in" => {
                format!("{operator}({}: {})", self.text(range), self.text(body))
            }
            // Only the whole array has a width. A row of it has a count.
            ("width", [Formula::Cell(_, indices)]) if indices.iter().any(|index| *index != Formula::Each) => {
                format!("count({})", self.text(&parts[0]))
            }
            ("among", [character, Formula::Text(listed)]) => match listed.chars().count() {
                1 => format!("{} == {}", self.text(character), self.text(&parts[1])),
                _ => format!("matches({}, {})", self.text(character), Value::String(character_class(listed, true))),
            },
            ("not", [claim]) => format!("not {}", self.grouped(claim, tightness)),
            ("and" | "or" | "implies", _) => Vec::from_iter(parts.iter().map(|part| self.grouped(part, tightness + 1)))
                .join(&format!(" {operator} ")),
            (_, [left, right]) if tightness < ATOMIC => {
                let space = if is_relation(operator) { " " } else { "" };
                let left = self.grouped(left, tightness + u8::from(operator == "^"));
                format!("{left}{space}{operator}{space}{}", self.grouped(right, tightness + 1))
            }
            _ => format!("{operator}({})", Vec::from_iter(parts.iter().map(|part| self.text(part))).join(", ")),
        }
    }

    fn grouped(&self, formula: &Formula, least: u8) -> String {
        if tightness(formula) < least { format!("({})", self.text(formula)) } else { self.text(formula) }
    }

    fn cell(&self, variable: usize, indices: &[Formula]) -> String {
        let own = &self.inputs.variables[variable];
        let first_in_rules = i128::from(!self.inputs.is_method);
        let written = indices.iter().enumerate().filter(|(_, index)| **index != Formula::Each).map(|(axis, index)| {
            let offset = if axis == own.loops.len() { first_in_rules - own.first_character } else { 0 };
            format!("[{}]", self.text(&index.plus(offset)))
        });
        own.name.clone() + &String::from_iter(written)
    }
}

const ATOMIC: u8 = 9;

fn tightness(formula: &Formula) -> u8 {
    match formula.operator() {
        "implies" => 1,
        "or" => 2,
        "and" => 3,
        "not" => 4,
        operator if is_relation(operator) || operator == "among" => 5,
        "+" | "-" => 6,
        "*" | "/" | "%" => 7,
        "^" => 8,
        _ if matches!(formula, Formula::Number(number) if number.real() < 0.0) => 6,
        _ => ATOMIC,
    }
}

/// 200000 is 2e5.
fn short(number: &str) -> String {
    match matched!(number, r"(-?[1-9][1-9]?)(0{4,18})") {
        Some([start, zeros]) => format!("{start}e{}", zeros.len()),
        None => number.into(),
    }
}

/// As an alphabet is written: with ranges, and any dash last so that it cannot make one.
pub fn spelled(characters: &BTreeSet<char>) -> String {
    let listed = Vec::from_iter(characters.iter().copied().filter(|&character| character != '-'));
    let runs =
        listed.chunk_by(|a, b| a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric() && *a as u32 + 1 == *b as u32);
    let spelled = runs.map(|run| match run {
        [first, _, _, .., last] => format!("{first}-{last}"),
        short => String::from_iter(short),
    });
    spelled.chain(characters.get(&'-').map(char::to_string)).collect()
}

/// For a pattern.
pub fn character_class(characters: &str, is_wanted: bool) -> String {
    let escaped = regex!(r"[\\\[\]^&~]").replace_all(&spelled(&characters.chars().collect()), r"\$0").into_owned();
    format!("[{}{escaped}]", if is_wanted { "" } else { "^" })
}

/// For a word with no alphabet to take the characters out of.
pub fn lacks_rule(inputs: &Inputs, word: usize, lacking: &BTreeSet<char>) -> Formula {
    let pattern = character_class(&String::from_iter(lacking), false) + "*";
    apply("matches", [inputs.each(word), Formula::Text(pattern)])
}
