//! Which letters a description in prose has given to values, and which are free for those that it does not name.

use super::outline::Mention;
use crate::notation::Symbol;

/// The letters that a description has used.
pub struct Symbols {
    declared: Vec<String>,
    /// Those that it never uses, for values that it does not name.
    spare: Vec<String>,
}

impl Symbols {
    pub fn new(paragraphs: &[String]) -> Self {
        let used: Vec<&str> = paragraphs
            .iter()
            .flat_map(|text| regex!(r"\$[a-z]").find_iter(text))
            .map(|found| &found.as_str()[1..])
            .collect();
        let spare = "zyxwvuhgfedcba"
            .chars()
            .map(String::from)
            .filter(|letter| !used.iter().any(|own| own.eq_ignore_ascii_case(letter)));
        Self { declared: Vec::new(), spare: spare.collect() }
    }

    pub fn add(&mut self, values: &[Mention]) {
        self.declared.extend(values.iter().map(|value| value.symbol.base.clone()));
        self.spare.retain(|letter| !self.declared.contains(letter));
    }

    pub fn unnamed(&mut self) -> Symbol {
        Symbol { base: self.spare.pop().unwrap_or_else(|| "value".into()), subscripts: Vec::new() }
    }

    pub fn is_spare(&self, letter: &str) -> bool {
        self.spare.iter().any(|own| own == letter)
    }

    pub fn spare(&self, number: usize) -> String {
        format!("${}", self.spare.iter().rev().nth(number).map_or("value", String::as_str))
    }

    /// The symbols in the text that name nothing yet.
    pub fn fresh<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let mut fresh: Vec<&str> = Vec::new();
        for found in regex!(r"(<symbol>)(-th)?").captures_iter(text).filter(|found| found.get(2).is_none()) {
            let symbol = found.get(1).map_or("", |symbol| symbol.as_str());
            let base = &symbol.split('_').next().unwrap_or(symbol)[1..];
            if !self.declared.iter().any(|own| own == base) && !is!(symbol, r"\$[ij]") && !fresh.contains(&symbol) {
                fresh.push(symbol);
            }
        }
        fresh
    }
}
