//! Reads expressions, ranges and words. Layouts, rules and constraints are all made of them.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::expression::{Expression, Function, Relation, Span};
use super::number::{Number, Operator};
use crate::excerpt;

/// Of brackets and operators in one expression, and of blocks.
const MAX_DEPTH: usize = 64;

/// A mistake, shown as its line with a caret under it.
#[derive(Debug, PartialEq)]
pub struct Mistake {
    /// From 1.
    pub line: usize,
    pub cause: String,
    before: String,
    after: String,
}

impl fmt::Display for Mistake {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { cause, before, after, .. } = self;
        write!(out, "{cause}\n    {before}{after}\n    {}^", " ".repeat(before.width()))
    }
}

pub struct Scanner<'a> {
    text: &'a str,
    pub at: usize,
    /// In a layout, a space outside brackets ends the item.
    pub skips_spaces: bool,
    depth: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, skips_spaces: bool) -> Self {
        Self { text, at: 0, skips_spaces, depth: 0 }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn skip_spaces(&mut self) {
        self.take_while(|next| next.is_whitespace() && next != '\n');
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|next| !wanted(next)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    fn next_token(&mut self) -> &'a str {
        if self.skips_spaces {
            self.skip_spaces();
        }
        self.rest()
    }

    pub fn eat(&mut self, expected: &str) -> bool {
        let is_next = self.next_token().starts_with(expected);
        self.at += if is_next { expected.len() } else { 0 };
        is_next
    }

    pub fn require(&mut self, expected: &str) -> Result<(), Mistake> {
        if self.eat(expected) { Ok(()) } else { Err(self.expected(expected)) }
    }

    pub fn end(&mut self) -> Result<(), Mistake> {
        if self.rest().trim().is_empty() { Ok(()) } else { Err(self.expected("an operator, or the end")) }
    }

    pub fn expected(&self, what: &str) -> Mistake {
        let found = match self.rest().split('\n').next().unwrap_or_default() {
            rest if rest.trim().is_empty() => "the end of the line".into(),
            rest if rest.starts_with(char::is_whitespace) && !self.skips_spaces => {
                "a space (those go only inside parentheses)".into()
            }
            rest => excerpt(rest.split_whitespace().next().unwrap_or(rest)),
        };
        self.mistake(self.at, format!("expected {what}, found {found}"))
    }

    pub fn mistake(&self, at: usize, cause: String) -> Mistake {
        const SHOWN: usize = 60;
        let (before, after) = self.text.split_at(at);
        let own_line: Vec<char> = before.rsplit('\n').next().unwrap_or_default().trim_start().chars().collect();
        Mistake {
            line: 1 + before.matches('\n').count(),
            cause,
            before: String::from_iter(&own_line[own_line.len().saturating_sub(SHOWN)..]).replace('\t', " "),
            after: after.chars().take_while(|&next| next != '\n').take(SHOWN).collect(),
        }
    }

    /// Points at the first `name` from `start` on, or else at `start`.
    pub fn mistake_in(&self, start: usize, name: &str, cause: String) -> Mistake {
        let text = &self.text[start..];
        let stands_alone = |&(at, _): &(usize, &str)| {
            !text[..at].ends_with(is_name_character) && !text[at + name.len()..].starts_with(is_name_character)
        };
        let found = text.match_indices(name).find(stands_alone).filter(|_| !name.is_empty());
        self.mistake(start + found.map_or(0, |(at, _)| at), cause)
    }

    /// Goes one level deeper, within the bound that keeps every later recursion safe.
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Mistake>) -> Result<T, Mistake> {
        let depth = self.depth;
        let read = self.deepen().and_then(|()| read(self));
        self.depth = depth;
        read
    }

    pub fn deepen(&mut self) -> Result<(), Mistake> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            Err(self.mistake(self.at, format!("nested deeper than {MAX_DEPTH} levels")))
        } else {
            Ok(())
        }
    }

    pub fn rise(&mut self) {
        self.depth -= 1;
    }

    /// Reads up to and through `close`, with spaces allowed.
    pub fn bracketed<T>(
        &mut self,
        close: &str,
        read: impl FnOnce(&mut Self) -> Result<T, Mistake>,
    ) -> Result<T, Mistake> {
        let outside = std::mem::replace(&mut self.skips_spaces, true);
        let inside = self.nested(read)?;
        self.require(close)?;
        self.skips_spaces = outside;
        Ok(inside)
    }

    /// Things with commas between, through the closing parenthesis.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T, Mistake>) -> Result<Vec<T>, Mistake> {
        self.bracketed(")", |scanner| {
            let mut items = vec![item(scanner)?];
            while scanner.eat(",") {
                items.push(item(scanner)?);
            }
            Ok(items)
        })
    }

    pub fn name(&mut self) -> Option<&'a str> {
        let starts_well = self.next_token().starts_with(|first: char| first.is_alphabetic() || first == '_');
        starts_well.then(|| self.take_while(is_name_character))
    }

    /// Text in quotes, or else up to a comma, a parenthesis or a space.
    pub fn word(&mut self, what: &str) -> Result<String, Mistake> {
        if let Some(text) = self.quoted()? {
            return Ok(text);
        }
        match self.take_while(|next| !next.is_whitespace() && !",()".contains(next)) {
            "" => Err(self.expected(what)),
            word => Ok(word.into()),
        }
    }

    pub fn quoted(&mut self) -> Result<Option<String>, Mistake> {
        let Some(open) = self.next_token().chars().next().filter(|first| "\"'“".contains(*first)) else {
            return Ok(None);
        };
        let close = if open == '“' { '”' } else { open };
        let mut characters = self.rest().chars();
        let mut text = String::new();
        characters.next();
        while let Some(character) = characters.next().filter(|&next| next != '\n') {
            if character == close {
                self.at = self.text.len() - characters.as_str().len();
                return Ok(Some(text));
            }
            text.extend(if character == '\\' { characters.next() } else { Some(character) });
        }
        Err(self.mistake(self.at, "this quote is never closed".into()))
    }

    pub fn relation(&mut self) -> Option<Relation> {
        use Relation::*;
        let signs = [
            ("<=", AtMost),
            ("≤", AtMost),
            (">=", AtLeast),
            ("≥", AtLeast),
            ("==", Equal),
            ("=", Equal),
            ("!=", Unequal),
            ("≠", Unequal),
            ("<", Less),
            (">", Greater),
        ];
        signs.into_iter().find_map(|(sign, relation)| self.eat(sign).then_some(relation))
    }

    /// `1..n`, either end of which may be left out, or one value.
    pub fn span(&mut self) -> Result<Span, Mistake> {
        let start = self.at;
        let low = (!self.next_token().starts_with("..")).then(|| self.expression()).transpose()?;
        if !self.eat("..") {
            return low.map(Span::exactly).ok_or_else(|| self.expected("a range"));
        }
        if self.rest().starts_with('.') {
            return Err(self.mistake(self.at, "a range has two dots, as in 1..50".into()));
        }
        self.eat("=");
        let is_open =
            self.next_token().chars().next().is_none_or(|next| next.is_whitespace() || ",;)]}".contains(next));
        let high = (!is_open).then(|| self.expression()).transpose()?;
        let each = |end: Option<Expression>, joined_by| match end {
            Some(Expression::Call(function, bounds)) if function == joined_by => bounds,
            end => Vec::from_iter(end),
        };
        let span = Span { low: each(low, Function::Max), high: each(high, Function::Min) };
        if span.is_empty() { Err(self.mistake(start, format!("the range {span} is empty"))) } else { Ok(span) }
    }

    pub fn expression(&mut self) -> Result<Expression, Mistake> {
        self.chain(&[("+", Operator::Add), ("-", Operator::Subtract), ("−", Operator::Subtract)], Self::product)
    }

    fn product(&mut self) -> Result<Expression, Mistake> {
        use Operator::*;
        self.chain(
            &[("*", Multiply), ("×", Multiply), ("⋅", Multiply), ("·", Multiply), ("/", Divide), ("%", Remainder)],
            Self::signed,
        )
    }

    fn chain(
        &mut self,
        operators: &[(&str, Operator)],
        operand: fn(&mut Self) -> Result<Expression, Mistake>,
    ) -> Result<Expression, Mistake> {
        self.nested(|scanner| {
            let mut left = operand(scanner)?;
            while let Some(&(_, operator)) = operators.iter().find(|(sign, _)| scanner.eat(sign)) {
                scanner.deepen()?;
                let right = operand(scanner)?;
                left = scanner.combined(left, operator, right)?;
            }
            Ok(left)
        })
    }

    fn combined(&self, left: Expression, operator: Operator, right: Expression) -> Result<Expression, Mistake> {
        match left.apply(operator, right) {
            Expression::Number(number) if !number.real().is_finite() => {
                Err(self.mistake(self.at, "this divides by zero, or is too large".into()))
            }
            combined => Ok(combined),
        }
    }

    fn signed(&mut self) -> Result<Expression, Mistake> {
        if self.eat("-") || self.eat("−") {
            return Ok(Expression::whole(0).apply(Operator::Subtract, self.nested(Self::signed)?));
        }
        self.eat("+");
        let base = self.atom()?;
        if !(self.eat("^") || self.eat("**")) {
            return Ok(base);
        }
        let power = self.nested(Self::signed)?;
        self.combined(base, Operator::Power, power)
    }

    fn atom(&mut self) -> Result<Expression, Mistake> {
        if self.eat("(") {
            return self.bracketed(")", Self::expression);
        }
        if let Some(text) = self.quoted()? {
            return Ok(Expression::Text(text));
        }
        let start = self.at;
        let Some(name) = self.name() else { return self.number().map(Expression::Number) };
        if !self.rest().starts_with('(') {
            return Ok(Expression::Name(name.into()));
        }
        let Some(function) = Function::WRITTEN.into_iter().find(|function| function.name() == name) else {
            let known = Function::WRITTEN.map(Function::name).join(", ");
            return Err(self.mistake(start, format!("there is no function {name}; expected one of {known}")));
        };
        self.require("(")?;
        Ok(Expression::Call(function, self.list(Self::expression)?))
    }

    /// `2e5` is an integer, and `2.0` is not.
    fn number(&mut self) -> Result<Number, Mistake> {
        let start = self.at;
        let digits = |scanner: &mut Self| scanner.take_while(|next| next.is_ascii_digit() || next == '_').len();
        let mut length = digits(self);
        let has_point = self.rest().starts_with('.') && !self.rest().starts_with("..");
        if has_point {
            self.at += 1;
            length += digits(self);
        }
        if length == 0 {
            self.at = start;
            return Err(self.expected("a number or a name"));
        }
        let exponent = self.rest().strip_prefix(['e', 'E']).map(|rest| rest.strip_prefix(['+', '-']).unwrap_or(rest));
        let exponent = exponent.filter(|rest| rest.starts_with(|first: char| first.is_ascii_digit()));
        if let Some(exponent) = exponent {
            self.at = self.text.len() - exponent.len();
            digits(self);
        }
        let written = self.text[start..self.at].replace('_', "");
        let real = written.parse::<f64>().ok().filter(|real| real.is_finite());
        let real = real.ok_or_else(|| self.mistake(start, "this number is too large".into()))?;
        let is_whole = exponent.is_some() && real.fract() == 0.0 && real < 1e22;
        Ok(written.parse().ok().or(is_whole.then_some(real as i128)).map_or(Number::Real(real), Number::Whole))
    }
}

fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::arbitrary;

    fn span(text: &str) -> Result<Span, Mistake> {
        let mut scanner = Scanner::new(text, true);
        scanner.span().and_then(|span| scanner.end().map(|()| span))
    }

    #[test]
    fn numbers_are_exact_and_operators_bind_as_usual() {
        for (text, meaning) in [
            ("-10^18 .. 2^63-1", "-1000000000000000000..9223372036854775807"),
            (".5..2.5e5", "0.5..250000"),
            ("2*10**5+7/2-2^3^2", "199491"),
            ("max(1, k)..=min(n*(n-1)/2, 1_000)", "max(1, k)..min(n*(n-1)/2, 1000)"),
            ("..a-(b-c)%2", "..a-(b-c)%2"),
        ] {
            assert_eq!(span(text).unwrap().to_string(), meaning);
        }
        for bad in ["5..1", "1...5", "1..1,000", "1/0", "1e999", "root(n)", &"(".repeat(9999), &"n+".repeat(9999)] {
            assert!(span(bad).is_err(), "{bad}");
        }
    }

    proptest! {
        #![proptest_config(arbitrary::seeded())]

        #[test]
        fn whatever_is_accepted_prints_as_itself(text in arbitrary::noise(&["..", "n", "-", "9", "^", "*", "count(a)", "min(", ",", "(", ")"])) {
            if let Ok(read) = span(&text) {
                prop_assert_eq!(span(&read.to_string()), Ok(read));
            }
        }
    }
}
