//! The ways to make one number of many, on intervals.

use super::number::{Interval, Number, Operator};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fold {
    Sum,
    /// A sum of conditions, or of other counts.
    Count,
    Product,
    Min,
    Max,
    Gcd,
    All,
    Any,
}

impl Fold {
    /// Of no numbers. Any bound from below holds of their least, and any from above of their greatest.
    pub fn empty(self) -> Interval {
        match self {
            Self::Sum | Self::Count | Self::Gcd | Self::Any => Interval::point(0i64),
            Self::Product | Self::All => Interval::point(1i64),
            Self::Min => Interval::point(Interval::ALL_REALS.high),
            Self::Max => Interval::point(Interval::ALL_REALS.low),
        }
    }

    pub fn join(self, a: Interval, b: Interval) -> Interval {
        match self {
            Self::Sum | Self::Count => a.apply(Operator::Add, b),
            Self::Product => finite(a.apply(Operator::Multiply, b)),
            Self::Min | Self::All => a.min(b),
            Self::Max | Self::Any => a.max(b),
            Self::Gcd => gcd(a.abs(), b.abs()),
        }
    }

    /// Of `count` numbers that each lie in `each`.
    pub fn repeat(self, each: Interval, count: Interval) -> Interval {
        if count.high <= Number::ZERO {
            return self.empty();
        }
        let of_some = match self {
            Self::Sum | Self::Count => return each.apply(Operator::Multiply, count),
            Self::Product if each.low >= Number::ZERO => return finite(each.apply(Operator::Power, count)),
            Self::Product => {
                let most = finite(each.abs().apply(Operator::Power, count));
                return most.union(most.negated());
            }
            Self::Gcd if !each.is_point() => gcd(each.abs(), each.abs()),
            Self::Gcd => each.abs(),
            Self::Min | Self::Max | Self::All | Self::Any => each,
        };
        if count.low > Number::ZERO { of_some } else { of_some.union(self.empty()) }
    }
}

/// Infinity times a later zero would be no number.
fn finite(interval: Interval) -> Interval {
    interval.min(Fold::Min.empty()).max(Fold::Max.empty())
}

/// Neither is negative.
fn gcd(a: Interval, b: Interval) -> Interval {
    if let (Number::Whole(mut x), Number::Whole(mut y), true) = (a.low, b.low, a.is_point() && b.is_point()) {
        while y != 0 {
            (x, y) = (y, x % y);
        }
        return Interval::point(Number::Whole(x));
    }
    match [a, b].map(|side| side.low > Number::ZERO) {
        [true, true] => Interval::between(1i64, a.high.min(b.high)),
        [true, false] => Interval::between(1i64, a.high),
        [false, true] => Interval::between(1i64, b.high),
        [false, false] => Interval::between(0i64, a.high.max(b.high)),
    }
}

#[cfg(test)]
mod tests {
    use judge_value::arbitrary;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(arbitrary::seeded())]

        #[test]
        fn a_repeat_holds_every_result(numbers in prop::collection::vec(-4..7i64, 0..5), slack in 0..2i64) {
            let points = || numbers.iter().map(|&number| Interval::point(number));
            let each = points().reduce(Interval::union).unwrap_or(Interval::point(3i64));
            let count = Interval::between(numbers.len(), numbers.len() as i64 + slack);
            for fold in [Fold::Sum, Fold::Product, Fold::Min, Fold::Max, Fold::Gcd] {
                let result = points().fold(fold.empty(), |a, b| fold.join(a, b));
                let hull = fold.repeat(each, count);
                prop_assert!(result.is_point() && hull.low <= result.low && result.low <= hull.high, "{fold:?}");
            }
        }
    }
}
