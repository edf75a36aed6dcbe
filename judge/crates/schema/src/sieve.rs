//! Rules that let few of a field's values through, where the next one can be worked out and need not be searched for.

use super::expression::Relation;
use super::model::{Comparison, Condition, FieldId, Schema, Term};
use super::number::{Number, Operator};
use super::prime::is_prime;

#[derive(Clone, Copy)]
pub enum Sieve {
    Primes,
    Remainder { divisor: i128, remainder: i128 },
}

impl Sieve {
    pub fn of_field(schema: &Schema, field: FieldId) -> Option<Self> {
        let declared = Some(&schema.fields[field]).filter(|declared| declared.domain.is_whole())?;
        schema.rules.iter().find_map(|rule| match &rule.condition {
            Condition::Comparison(comparison) if comparison.path == schema.path(declared.scope) => {
                Self::of(comparison).filter(|(sifted, _)| *sifted == field).map(|(_, sieve)| sieve)
            }
            _ => None,
        })
    }

    /// Of a comparison like `prime(p)` or `x % 1000 == 0`.
    fn of(comparison: &Comparison) -> Option<(FieldId, Self)> {
        let (Relation::Equal, Term::Constant(Number::Whole(wanted))) = (comparison.relation, &comparison.right.term)
        else {
            return None;
        };
        let (sifted, sieve) = match &comparison.left.term {
            Term::Prime(term) if *wanted == 1 => (term, Self::Primes),
            Term::Binary(term, Operator::Remainder, divisor) => {
                let Term::Constant(Number::Whole(divisor @ 1..)) = **divisor else { return None };
                (term, Self::Remainder { divisor, remainder: wanted.rem_euclid(divisor) })
            }
            _ => return None,
        };
        let Term::Value(place) = &**sifted else { return None };
        place.steps.is_empty().then_some((place.field, sieve))
    }

    /// At least as many as pass in this range.
    pub fn most_within(self, (low, high): (i64, i64)) -> i128 {
        match self {
            // Rosser and Schoenfeld's bound.
            Self::Primes => (1.256 * high.max(2) as f64 / (high.max(2) as f64).ln()) as i128,
            Self::Remainder { divisor, .. } => (i128::from(high) - i128::from(low)) / divisor + 1,
        }
    }

    /// The first number that passes on the way from `from` to `to`.
    pub fn first(self, from: i64, to: i64) -> Option<i64> {
        let passes = |&number: &i64| is_prime(number as u64);
        match self {
            Self::Primes if to < from => (to.max(2)..=from).rfind(passes),
            Self::Primes => (from.max(2)..=to).find(passes),
            Self::Remainder { divisor, remainder } => {
                let past = (i128::from(from) - remainder).rem_euclid(divisor);
                let below = i128::from(from) - past;
                let first = if to < from || past == 0 { below } else { below.checked_add(divisor)? };
                i64::try_from(first).ok().filter(|first| (from.min(to)..=from.max(to)).contains(first))
            }
        }
    }
}
