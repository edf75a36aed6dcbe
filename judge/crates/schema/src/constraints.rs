//! A method's `constraints`.

use judge_value::{Parameter, Scalar, Type, Value, excerpt};

use super::alphabet::Alphabet;
use super::expression::{Expression, Function, Span};
use super::lexer::parse_all;
use super::syntax;

/// Of one parameter. On an array, a list or a tree, `range`, `length` and `chars` apply to each innermost element.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Constraint {
    pub count: Span,
    /// The count of each row of an array of arrays.
    pub width: Span,
    pub range: Span,
    pub length: Span,
    pub chars: Option<Alphabet>,
    /// No element of an innermost array, or character of a lone string, appears twice.
    pub distinct: bool,
    /// All the rows or strings of an array have one size.
    pub rectangular: bool,
    /// If each row has just these elements: their names, and what else holds of them.
    pub columns: Vec<(String, Constraint)>,
}

impl Constraint {
    pub const KEYS: [&str; 7] = ["count", "width", "range", "length", "chars", "distinct", "rectangular"];

    /// What a bound may name: the `variables`, which have these `constraints`, and then their columns.
    pub fn nameable(variables: &[Parameter], constraints: &[Self]) -> Vec<Parameter> {
        let mut nameable = variables.to_vec();
        for (variable, constraint) in variables.iter().zip(constraints) {
            let Some(kind) = Self::column_type(&variable.kind) else { continue };
            let names = constraint.columns.iter().map(|(name, _)| name.clone());
            nameable.extend(names.map(|name| Parameter { name, kind: kind.clone() }));
        }
        nameable
    }

    /// `None` if the type cannot have columns.
    pub fn column_type(kind: &Type) -> Option<&Type> {
        kind.element(0)?.element(0).filter(|column| !column.has_elements() && kind.nodes().is_none())
    }

    /// Sets one of [`Self::KEYS`] from its text, for a value of this type.
    pub fn set(&mut self, key: &str, text: &str, kind: &Type, nameable: &[Parameter]) -> Result<(), String> {
        if !applies(key, kind) {
            return Err(format!("{key} does not apply to the type {kind}"));
        }
        if !self.columns.is_empty() && ["width", "distinct"].contains(&key) {
            return Err(format!("{key} does not go with columns; a rule can speak of those"));
        }
        let truth = || Value::parse(Scalar::Bool, text).map(|value| value == Value::Bool(true));
        match key {
            "count" => self.count = span(text)?,
            "width" => self.width = span(text)?,
            "range" => self.range = span(text)?,
            "length" => self.length = span(text)?,
            "chars" => self.chars = Some(Alphabet::parse(text)?),
            "distinct" => self.distinct = truth()?,
            _ => self.rectangular = truth()?,
        }
        self.own_bounds().try_for_each(|bound| check_bound(bound, nameable))
    }

    /// Whether all that it says, apart from its columns, makes sense of this type.
    pub fn suits(&self, kind: &Type, nameable: &[Parameter]) -> bool {
        let [count, width, range, length] = self.spans().map(|span| *span != Span::default());
        let is_set = [count, width, range, length, self.chars.is_some(), self.distinct, self.rectangular];
        let keys_apply = Self::KEYS.into_iter().zip(is_set).all(|(key, is_set)| !is_set || applies(key, kind));
        keys_apply
            && !self.spans().into_iter().any(Span::is_empty)
            && self.own_bounds().all(|bound| check_bound(bound, nameable).is_ok())
    }

    fn spans(&self) -> [&Span; 4] {
        [&self.count, &self.width, &self.range, &self.length]
    }

    fn own_bounds(&self) -> impl Iterator<Item = &Expression> {
        self.spans().into_iter().flat_map(|span| span.low.iter().chain(&span.high))
    }

    /// All that its bounds name, and those of its columns.
    pub(crate) fn names(&self) -> Vec<&str> {
        let of_columns = self.columns.iter().flat_map(|(_, column)| column.names());
        self.own_bounds().flat_map(Expression::names).chain(of_columns).collect()
    }

    /// Without the bounds whose names are not all `known`.
    pub fn keep_bounds(&mut self, known: &impl Fn(&str) -> bool) {
        for span in [&mut self.count, &mut self.width, &mut self.range, &mut self.length] {
            span.low.retain(|bound| bound.names().into_iter().all(known));
            span.high.retain(|bound| bound.names().into_iter().all(known));
        }
        self.columns.iter_mut().for_each(|(_, column)| column.keep_bounds(known));
    }

    /// Each with what holds of all the columns.
    pub(crate) fn whole_columns(&self) -> Vec<(String, Self)> {
        let mut columns = self.columns.clone();
        for (_, column) in &mut columns {
            column.range.narrow(&self.range);
            column.length.narrow(&self.length);
            column.chars = column.chars.take().or(self.chars.clone());
        }
        columns
    }
}

fn is_number(kind: &Type) -> bool {
    matches!(kind.scalar(), Some(Scalar::Int | Scalar::Long | Scalar::Double))
}

fn is_string(kind: &Type) -> bool {
    kind.scalar() == Some(Scalar::String)
}

fn applies(key: &str, kind: &Type) -> bool {
    match key {
        "count" => kind.has_elements(),
        "width" => kind.depth() > 1,
        "range" => is_number(kind),
        "length" => is_string(kind),
        "chars" => is_string(kind) || kind.scalar() == Some(Scalar::Char),
        "distinct" => (kind.has_elements() && kind.scalar().is_some()) || is_string(kind),
        _ => kind.depth() > 1 || (kind.has_elements() && is_string(kind)),
    }
}

fn span(text: &str) -> Result<Span, String> {
    let compact: String = text.split_whitespace().collect();
    let advice =
        |cause: &str| format!("{}: {cause}; write a range such as 1..50, 0..n-1 or 1..count(a)", excerpt(text));
    if compact.split_once('-').is_some_and(|(low, high)| low.parse::<u64>().is_ok() && high.parse::<u64>().is_ok()) {
        return Err(advice("a range has two dots"));
    }
    // `max()` and `min()` are ends with no bounds.
    let compact = compact.replace("max()", "").replace("min()", "");
    if compact.is_empty() {
        return Ok(Span::default());
    }
    parse_all(&compact, syntax::span).map_err(|mistake| advice(&mistake.cause))
}

fn check_bound(bound: &Expression, nameable: &[Parameter]) -> Result<(), String> {
    let (name, suits): (_, fn(&Type) -> bool) = match bound {
        Expression::Number(_) => return Ok(()),
        Expression::Name(name) => (name, |kind| is_number(kind) && !kind.has_elements()),
        Expression::Binary(left, _, right) => {
            return check_bound(left, nameable).and_then(|()| check_bound(right, nameable));
        }
        Expression::Call(function, arguments) => match (function, &arguments[..]) {
            (Function::Count, [Expression::Name(name)]) => (name, Type::has_elements),
            (Function::Width, [Expression::Name(name)]) => (name, |kind| kind.depth() > 1),
            (Function::Length, [Expression::Name(name)]) => (name, is_string),
            (Function::Min | Function::Max, [_, _, ..]) | (Function::Abs, [_]) => {
                return arguments.iter().try_for_each(|argument| check_bound(argument, nameable));
            }
            _ => return Err(format!("{bound} is not a bound; a rule can say that")),
        },
        Expression::Text(_) => return Err(format!("{bound} is not a number")),
        _ => return Err(format!("{bound} is not a bound; a rule can say that")),
    };
    let named = nameable.iter().find(|parameter| parameter.name == *name);
    let kind = &named.ok_or_else(|| format!("{name} is not a bound; there is no such argument"))?.kind;
    if suits(kind) { Ok(()) } else { Err(format!("{bound} is not a number: {name} has the type {kind}")) }
}
