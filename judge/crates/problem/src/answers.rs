//! Which answers count as the expected one.

use std::cmp::Ordering;

use super::order::lexicographic;
use super::{Nodes, Tolerance, Type, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Answers {
    pub compare: Compare,
    pub tolerance: Option<Tolerance>,
    pub ignores_case: bool,
    /// The statement allows more than one, so that only a checker can tell.
    pub are_several: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Compare {
    #[default]
    Tokens,
    Lines,
    Exact,
    AnyOrder,
    AnyOrderNested,
}

impl Compare {
    pub fn name(self) -> &'static str {
        match self {
            Self::Tokens => "tokens",
            Self::Lines => "lines",
            Self::Exact => "exact",
            Self::AnyOrder => "any-order",
            Self::AnyOrderNested => "any-order-nested",
        }
    }

    pub fn ignores_order(self) -> bool {
        matches!(self, Self::AnyOrder | Self::AnyOrderNested)
    }
}

impl Answers {
    /// Each setting that would accept more, in the words of problem.yaml, the mildest first.
    pub fn looser(self) -> Vec<(String, Self)> {
        let modes: &[Compare] = match self.compare {
            Compare::Exact => &[Compare::Lines, Compare::Tokens],
            Compare::Lines => &[Compare::Tokens],
            Compare::Tokens => &[Compare::AnyOrder, Compare::AnyOrderNested],
            Compare::AnyOrder => &[Compare::AnyOrderNested],
            Compare::AnyOrderNested => &[],
        };
        let any_case = (!self.ignores_case).then(|| ("ignore_case: true".into(), Self { ignores_case: true, ..self }));
        let with_mode = |&compare: &Compare| (format!("compare: {}", compare.name()), Self { compare, ..self });
        any_case.into_iter().chain(modes.iter().map(with_mode)).collect()
    }

    /// A method's result, without the differences that do not count.
    pub fn normalised(self, kind: &Type, value: Value) -> Value {
        // The order of calls, and of a tree's nodes, always counts.
        let is_sorted = self.compare.ignores_order() && !matches!(kind, Type::Tuple(_) | Type::Nodes(Nodes::Tree));
        match value {
            Value::String(text) if self.ignores_case => Value::String(text.to_ascii_lowercase()),
            Value::Char(letter) if self.ignores_case => Value::Char(letter.to_ascii_lowercase()),
            Value::Array(elements) => {
                let is_only_outer_sorted = is_sorted && self.compare == Compare::AnyOrder;
                let inner = if is_only_outer_sorted { Self { compare: Compare::Tokens, ..self } } else { self };
                let normalised = |(at, element)| inner.normalised(kind.element(at).unwrap_or(kind), element);
                let mut elements: Vec<Value> = elements.into_iter().enumerate().map(normalised).collect();
                if is_sorted {
                    elements.sort_by(in_total_order);
                }
                Value::Array(elements)
            }
            other => other,
        }
    }
}

fn in_total_order(a: &Value, b: &Value) -> Ordering {
    match (a, b) {
        (Value::Double(a), Value::Double(b)) => a.total_cmp(b),
        (Value::Array(a), Value::Array(b)) => lexicographic(a, b, in_total_order),
        _ => a.partial_cmp(b).unwrap_or(Ordering::Equal),
    }
}
