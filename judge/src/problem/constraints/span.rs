//! Inclusive ranges whose ends may depend on other arguments: `1..50`, `0..n-1`, `1..min(50, count(a))`.

use std::cmp::Ordering;
use std::fmt;

use crate::problem::{Scalar, Signature, Value, excerpt};

/// Integers stay exact, which a double would not keep them near 2^63.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Whole(i128),
    Real(f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Value,
    Count,
    /// Of a string, or of an array's first string.
    Length,
}

#[derive(Clone, Debug, PartialEq)]
enum Bound {
    Constant(Number),
    Argument { parameter: usize, name: String, measure: Measure, offset: i64 },
}

/// Every one of its bounds must hold. With none, anything goes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Span {
    low: Vec<Bound>,
    high: Vec<Bound>,
}

impl Number {
    pub fn of(value: &Value) -> Option<Self> {
        match *value {
            Value::Int(number) => Some(Self::Whole(number.into())),
            Value::Double(number) => Some(Self::Real(number)),
            _ => None,
        }
    }

    fn parse(text: &str) -> Option<Self> {
        let text = text.replace('_', "");
        if let Some((base, exponent)) = text.split_once('^') {
            let base: i128 = base.parse().ok()?;
            let power = base.checked_abs()?.checked_pow(exponent.parse().ok()?)?;
            return Some(Self::Whole(base.signum() * power));
        }
        let real = || text.parse().ok().filter(|real: &f64| real.is_finite()).map(Self::Real);
        text.parse().ok().map(Self::Whole).or_else(real)
    }

    fn plus(self, offset: i64) -> Self {
        match self {
            Self::Whole(number) => Self::Whole(number.saturating_add(offset.into())),
            Self::Real(number) => Self::Real(number + offset as f64),
        }
    }

    fn real(self) -> f64 {
        match self {
            Self::Whole(number) => number as f64,
            Self::Real(number) => number,
        }
    }

    fn whole(self, round: fn(f64) -> f64) -> i64 {
        match self {
            Self::Whole(number) => number.clamp(i64::MIN.into(), i64::MAX.into()) as i64,
            Self::Real(number) => round(number) as i64,
        }
    }

    fn compare(self, other: Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Whole(a), Self::Whole(b)) => Some(a.cmp(&b)),
            _ => self.real().partial_cmp(&other.real()),
        }
    }
}

impl From<usize> for Number {
    fn from(count: usize) -> Self {
        Self::Whole(count as i128)
    }
}

impl Bound {
    fn parse(text: &str, signature: &Signature) -> Result<Self, String> {
        if let Some(number) = Number::parse(text) {
            return Ok(Self::Constant(number));
        }
        let with_offset = text.rfind(['+', '-']).and_then(|at| Some((&text[..at], text[at..].parse().ok()?)));
        let (term, offset) = with_offset.unwrap_or((text, 0));
        // Only a power takes an offset: 1-50 is a mistyped range, not -49.
        if let Some(number) = Number::parse(term).filter(|_| term.contains('^')) {
            return Ok(Self::Constant(number.plus(offset)));
        }
        let (name, measure) = match (inside("count", term), inside("length", term)) {
            (Some(name), _) => (name, Measure::Count),
            (_, Some(name)) => (name, Measure::Length),
            _ => (term, Measure::Value),
        };
        let parameter = signature.parameter_names().iter().position(|other| *other == name).ok_or_else(|| {
            format!("{} is not a bound; write a range such as 1..50, 0..n-1 or 1..count(a)", excerpt(text))
        })?;
        let kind = &signature.parameters[parameter].kind;
        let applies = match measure {
            Measure::Value => !kind.is_array() && matches!(kind.scalar(), Scalar::Int | Scalar::Long | Scalar::Double),
            Measure::Count => kind.is_array(),
            Measure::Length => kind.scalar() == Scalar::String,
        };
        if !applies {
            return Err(format!("{term} is not a number: {name} has the type {kind}"));
        }
        Ok(Self::Argument { parameter, name: name.to_owned(), measure, offset })
    }

    /// `None` if it depends on an argument that is not known yet.
    fn evaluate(&self, known: Known) -> Option<Number> {
        let (value, measure, offset) = match self {
            Self::Constant(number) => return Some(*number),
            Self::Argument { parameter, measure, offset, .. } => (known(*parameter)?, measure, *offset),
        };
        let number = match measure {
            Measure::Value => Number::of(value)?,
            Measure::Count => value.elements().len().into(),
            Measure::Length => value.elements().first().map_or(0, Value::length).into(),
        };
        Some(number.plus(offset))
    }
}

/// Looks up an argument by its position.
pub type Known<'a, 'v> = &'a dyn Fn(usize) -> Option<&'v Value>;

fn inside<'a>(function: &str, text: &'a str) -> Option<&'a str> {
    text.strip_prefix(function)?.strip_prefix('(')?.strip_suffix(')')
}

impl Span {
    pub fn parse(text: &str, signature: &Signature) -> Result<Self, String> {
        let compact: String = text.split_whitespace().collect();
        let (low, high) = compact.split_once("..").unwrap_or((&compact, &compact));
        let side = |text: &str, function| -> Result<Vec<Bound>, String> {
            let bounds = inside(function, text).unwrap_or(text).split_terminator(',');
            match inside(function, text) {
                None if text.contains(',') => Err(format!("{} has a comma; write 1000 or 10^3", excerpt(text))),
                _ => bounds.map(|bound| Bound::parse(bound, signature)).collect(),
            }
        };
        if high.starts_with('.') {
            return Err(format!("{} has three dots; write a range such as 1..50", excerpt(text)));
        }
        let span = Self { low: side(low, "max")?, high: side(high.trim_start_matches('='), "min")? };
        match span.reals(&|_| None) {
            (low, high) if low > high => Err(format!("the range {span} is empty")),
            _ => Ok(span),
        }
    }

    /// The bound that `number` breaks, in words.
    pub(super) fn broken(&self, number: Number, arguments: &[Value]) -> Option<String> {
        let sides = [(&self.low, Ordering::Less, "at least"), (&self.high, Ordering::Greater, "at most")];
        sides.into_iter().find_map(|(bounds, outside, words)| {
            bounds.iter().find_map(|bound| {
                let limit = bound.evaluate(&|parameter| arguments.get(parameter))?;
                let words = if self.low == self.high { "exactly" } else { words };
                (number.compare(limit).unwrap_or(outside) == outside).then(|| match bound {
                    Bound::Constant(_) => format!("{words} {bound}"),
                    Bound::Argument { .. } => format!("{words} {bound}, which is {limit}"),
                })
            })
        })
    }

    pub(super) fn has_low(&self) -> bool {
        !self.low.is_empty()
    }

    pub(super) fn has_high(&self) -> bool {
        !self.high.is_empty()
    }

    /// The arguments that it depends on.
    pub(super) fn references(&self) -> impl Iterator<Item = (usize, Measure)> {
        self.low.iter().chain(&self.high).filter_map(|bound| match *bound {
            Bound::Argument { parameter, measure, .. } => Some((parameter, measure)),
            Bound::Constant(_) => None,
        })
    }

    /// The least and greatest integers in it, by the bounds that are known.
    pub(super) fn wholes(&self, known: Known) -> (i64, i64) {
        let lows = self.low.iter().filter_map(|bound| bound.evaluate(known));
        let highs = self.high.iter().filter_map(|bound| bound.evaluate(known));
        (
            lows.map(|low| low.whole(f64::ceil)).fold(i64::MIN, i64::max),
            highs.map(|high| high.whole(f64::floor)).fold(i64::MAX, i64::min),
        )
    }

    pub(super) fn reals(&self, known: Known) -> (f64, f64) {
        let lows = self.low.iter().filter_map(|bound| bound.evaluate(known));
        let highs = self.high.iter().filter_map(|bound| bound.evaluate(known));
        (lows.map(Number::real).fold(f64::MIN, f64::max), highs.map(Number::real).fold(f64::MAX, f64::min))
    }
}

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Whole(number) => write!(out, "{number}"),
            Self::Real(number) => write!(out, "{number:?}"),
        }
    }
}

impl fmt::Display for Bound {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (name, measure, offset) = match self {
            Self::Constant(number) => return number.fmt(out),
            Self::Argument { name, measure, offset, .. } => (name, measure, *offset),
        };
        match measure {
            Measure::Value => write!(out, "{name}")?,
            Measure::Count => write!(out, "count({name})")?,
            Measure::Length => write!(out, "length({name})")?,
        }
        if offset == 0 { Ok(()) } else { write!(out, "{offset:+}") }
    }
}

/// As [`Span::parse`] reads it.
impl fmt::Display for Span {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let side = |bounds: &[Bound], function| {
            let list = bounds.iter().map(Bound::to_string).collect::<Vec<_>>().join(", ");
            if bounds.len() > 1 { format!("{function}({list})") } else { list }
        };
        match self.low.as_slice() {
            [only] if self.low == self.high => only.fmt(out),
            _ => write!(out, "{}..{}", side(&self.low, "max"), side(&self.high, "min")),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::problem::arbitrary;

    fn parse(text: &str) -> Result<Span, String> {
        Span::parse(text, &Signature::parse("A", "int f(int n, int[] a)").unwrap())
    }

    #[test]
    fn bounds_are_exact() {
        assert_eq!(parse("-10^18 .. 2^63-1").unwrap().wholes(&|_| None), (-1_000_000_000_000_000_000, i64::MAX));
        assert_eq!(parse("0.5..1e9").unwrap().wholes(&|_| None), (1, 1_000_000_000));
        for bad in ["5..1", "1..m", "1..a", "1..count(n)", "1-50", "1..1,000", "1...5"] {
            assert!(parse(bad).is_err(), "{bad}");
        }
    }

    proptest! {
        #![proptest_config(arbitrary::seeded())]

        #[test]
        fn whatever_is_accepted_prints_as_itself(text in arbitrary::noise(&["..", "n", "-", "9", "^", "count(a)", "min(", ",", ")"])) {
            if let Ok(span) = parse(&text) {
                prop_assert_eq!(parse(&span.to_string()), Ok(span));
            }
        }
    }
}
