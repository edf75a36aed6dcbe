//! Which answers count as the expected one.

use std::cmp::Ordering;

use super::{Value, pairing, tokens};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Answers {
    pub compare: Compare,
    pub tolerance: Option<f64>,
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

/// Why two texts differ, in whatever order their lines are taken.
pub enum LineDifference {
    Count {
        expected: usize,
        actual: usize,
    },
    /// The first that has no partner once both are sorted.
    Line {
        expected: Vec<u8>,
        actual: Vec<u8>,
    },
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
    pub fn normalised(self, value: &Value) -> Value {
        match value {
            Value::String(text) if self.ignores_case => Value::String(text.to_ascii_lowercase()),
            Value::Char(letter) if self.ignores_case => Value::Char(letter.to_ascii_lowercase()),
            Value::Array(elements) => {
                let inner =
                    if self.compare == Compare::AnyOrder { Self { compare: Compare::Tokens, ..self } } else { self };
                let mut elements: Vec<Value> = elements.iter().map(|element| inner.normalised(element)).collect();
                if self.compare.ignores_order() {
                    elements.sort_by(in_total_order);
                }
                Value::Array(elements)
            }
            other => other.clone(),
        }
    }

    pub fn difference_in_any_order(self, expected: &[u8], actual: &[u8]) -> Option<LineDifference> {
        let expected = self.sorted_lines(expected);
        let actual = self.sorted_lines(actual);
        if expected.len() != actual.len() {
            return Some(LineDifference::Count { expected: expected.len(), actual: actual.len() });
        }
        let matches = |left: usize, right: usize| {
            let (wanted, got) = (&expected[left][..], &actual[right][..]);
            wanted == got || matches!(tokens::first_difference(wanted, got, self), Ok(None))
        };
        let unpaired = match self.tolerance {
            Some(_) => pairing::first_unpaired(expected.len(), matches),
            None => (0..expected.len()).find(|&at| !matches(at, at)),
        };
        unpaired.map(|at| LineDifference::Line { expected: expected[at].clone(), actual: actual[at].clone() })
    }

    /// The lines of a text that are not blank, in an order that does not depend on theirs.
    fn sorted_lines(self, text: &[u8]) -> Vec<Vec<u8>> {
        let tokens = |line: &'_ [u8]| {
            let words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
            let mut words: Vec<Vec<u8>> =
                words.map(|word| if self.ignores_case { word.to_ascii_lowercase() } else { word.to_vec() }).collect();
            if self.compare == Compare::AnyOrderNested {
                words.sort_by(|a, b| self.order_of_tokens(a, b));
            }
            words
        };
        let mut lines: Vec<Vec<Vec<u8>>> =
            text.split(|&byte| byte == b'\n').map(tokens).filter(|line| !line.is_empty()).collect();
        lines.sort_by(|a, b| {
            let mut orders = a.iter().zip(b).map(|(a, b)| self.order_of_tokens(a, b));
            orders.find(|order| order.is_ne()).unwrap_or(a.len().cmp(&b.len()))
        });
        lines.into_iter().map(|line| line.join(&b' ')).collect()
    }

    /// With a tolerance, `1.0` must sort where `1` does.
    fn order_of_tokens(self, a: &[u8], b: &[u8]) -> Ordering {
        let number = |token| self.tolerance.and_then(|_| str::from_utf8(token).ok()?.parse::<f64>().ok());
        match (number(a), number(b)) {
            (Some(a), Some(b)) => a.total_cmp(&b),
            (None, None) => a.cmp(b),
            (a, b) => a.is_some().cmp(&b.is_some()),
        }
    }
}

fn in_total_order(a: &Value, b: &Value) -> Ordering {
    match (a, b) {
        (Value::Double(a), Value::Double(b)) => a.total_cmp(b),
        (Value::Array(a), Value::Array(b)) => {
            let mut orders = a.iter().zip(b).map(|(a, b)| in_total_order(a, b));
            orders.find(|order| order.is_ne()).unwrap_or(a.len().cmp(&b.len()))
        }
        _ => a.partial_cmp(b).unwrap_or(Ordering::Equal),
    }
}
