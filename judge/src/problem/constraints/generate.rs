//! Makes valid inputs from the constraints.

use fastrand::Rng;

use super::draw::{Draw, Scale, Shape, Size};
use super::span::Measure;
use super::{Constraints, Rule, Span};
use crate::problem::{Scalar, Signature, Type, Value};

/// A draw can break a rule that links arguments; after this many, the rules are taken to clash.
const ATTEMPTS: usize = 500;

pub struct Generator<'a> {
    signature: &'a Signature,
    constraints: &'a Constraints,
    /// Parameters, each after those that its bounds name.
    order: Vec<usize>,
}

impl<'a> Generator<'a> {
    /// Fails with the constraints to add, if any that it needs is missing.
    pub fn new(signature: &'a Signature, constraints: &'a Constraints) -> Result<Self, String> {
        let mut missing = String::new();
        for (parameter, rule) in signature.parameters.iter().zip(&constraints.rules) {
            let needed = needed_keys(&parameter.kind, rule);
            if !needed.is_empty() {
                missing += &format!("\n  {}: {{{}}}", parameter.name, needed.join(", "));
            }
        }
        if !missing.is_empty() {
            return Err(format!("add these, with the statement's bounds:\nconstraints:{missing}"));
        }
        let mut waiting: Vec<usize> = (0..constraints.rules.len()).collect();
        let mut order = Vec::new();
        while !waiting.is_empty() {
            let ready = waiting.iter().position(|&index| {
                let mut references = constraints.rules[index].spans().into_iter().flat_map(Span::references);
                references.all(|(other, _)| other == index || order.contains(&other))
            });
            order.push(waiting.remove(ready.unwrap_or(0)));
        }
        Ok(Self { signature, constraints, order })
    }

    /// The input for run `index`: tiny at first, then growing, then of every size.
    pub fn varied(&self, seed: u64, index: u64) -> Result<Vec<Value>, String> {
        let mut rng = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ index);
        let ceiling = (1.0 + index as f64 / 30.0).min(24.0);
        let bits = if rng.bool() { ceiling } else { ceiling * rng.f64() };
        self.input(&mut rng, Size::Within(bits.exp2() as i64))
    }

    pub fn scaled(&self, scale: Scale, shape: Shape) -> Result<Vec<Value>, String> {
        self.input(&mut Rng::with_seed((scale.lengths + scale.numbers).to_bits()), Size::Scaled(scale, shape))
    }

    fn input(&self, rng: &mut Rng, mut size: Size) -> Result<Vec<Value>, String> {
        let mut clash = String::new();
        for attempt in 0..ATTEMPTS {
            let mut arguments = vec![None; self.order.len()];
            for &index in &self.order {
                let mut draw = Draw { rng, size, rule: &self.constraints.rules[index], is_size: self.is_size(index) };
                arguments[index] = Some(draw.argument(&self.signature.parameters[index].kind, index, &arguments));
            }
            let arguments: Vec<Value> = arguments.into_iter().flatten().collect();
            match self.constraints.check(self.signature, &arguments) {
                Ok(()) => return Ok(arguments),
                Err(violation) => clash = violation.message,
            }
            let drawn: usize = arguments.iter().flat_map(Value::elements).map(Value::length).sum();
            size = match size {
                Size::Within(reach) if drawn > 10_000 => Size::Within(reach / 2),
                Size::Within(reach) => Size::Within(reach + 1),
                Size::Scaled(..) if drawn > 100_000 && attempt > 30 => break,
                // Edges also varies the numbers, whose greatest values may leave no room for the rest.
                Size::Scaled(scale, _) => Size::Scaled(scale, if attempt < 3 { Shape::Random } else { Shape::Edges }),
            };
        }
        Err(format!("found no input that meets all the constraints; in the last try, {clash}"))
    }

    /// Whether some count or length is bounded by this argument's value.
    fn is_size(&self, index: usize) -> bool {
        let sizes = self.constraints.rules.iter().flat_map(|rule| [&rule.count, &rule.length]);
        sizes.flat_map(Span::references).any(|reference| reference == (index, Measure::Value))
    }
}

fn needed_keys(kind: &Type, rule: &Rule) -> Vec<&'static str> {
    let is_number = matches!(kind.scalar(), Scalar::Int | Scalar::Long | Scalar::Double);
    let keys = [
        (kind.is_array() && !rule.count.has_high(), "count: 1..50"),
        (is_number && !(rule.range.has_low() && rule.range.has_high()), "range: 1..100"),
        (kind.scalar() == Scalar::String && !rule.length.has_high(), "length: 1..50"),
        (matches!(kind.scalar(), Scalar::String | Scalar::Char) && rule.chars.is_none(), "chars: \"a-z\""),
    ];
    keys.into_iter().filter_map(|(needed, key)| needed.then_some(key)).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::super::tests::{constrained, linked};
    use super::*;

    #[test]
    fn linked_arguments_reach_both_ends_of_their_bounds() {
        let (signature, constraints) = linked();
        let generator = Generator::new(&signature, &constraints).unwrap();
        let inputs: Vec<_> = (0..1000).map(|index| generator.varied(1, index).unwrap()).collect();
        let counts: HashSet<_> = inputs.iter().map(|input| input[1].elements().len()).collect();
        assert_eq!(counts, (1..=30).collect());
        assert!(inputs[..20].iter().all(|input| input[1].elements().len() <= 5));
        assert!(inputs.iter().any(|input| input[2].elements().contains(&Value::Int(-1_000_000_000))));
        assert_eq!(generator.varied(1, 500).unwrap(), inputs[500]);
        assert_ne!(generator.varied(2, 500).unwrap(), inputs[500]);
    }

    #[test]
    fn every_type_and_shape_reaches_full_scale() {
        let (signature, constraints) = constrained(
            "int f(String[] square, long[] a, double[] d, char c, bool[] b, String s)",
            &[
                ("square", "count", "1..20"),
                ("square", "length", "count(square)"),
                ("square", "chars", "NY"),
                ("square", "distinct", "true"),
                ("a", "count", "0..9"),
                ("a", "range", "-2^63..2^63-1"),
                ("d", "count", "3"),
                ("d", "range", "0.1..0.2"),
                ("c", "chars", "x"),
                ("b", "count", "..4"),
                ("s", "length", "1..50"),
                ("s", "chars", "a-z"),
                ("s", "distinct", "true"),
            ],
        );
        let generator = Generator::new(&signature, &constraints).unwrap();
        for shape in Shape::ALL {
            let input = generator.scaled(Scale::FULL, shape).unwrap();
            assert_eq!((input[0].elements().len(), input[0].elements()[19].length(), input[5].length()), (20, 20, 26));
        }
        assert!((0..1000).all(|index| generator.varied(3, index).is_ok()));
    }

    #[test]
    fn numbers_take_both_ends_and_yield_to_counts() {
        let rules = [
            ("lo", "range", "-9..999"),
            ("hi", "range", "lo..999"),
            ("k", "range", "1..10^9"),
            ("a", "count", "k..5"),
            ("a", "range", "0"),
        ];
        let (signature, constraints) = constrained("int f(int lo, int hi, int k, int[] a)", &rules);
        assert_eq!(
            Generator::new(&signature, &constraints).unwrap().scaled(Scale::FULL, Shape::Random).unwrap()[3]
                .elements()
                .len(),
            5
        );
        let (signature, constraints) = constrained("int f(int lo, int hi)", &rules[..2]);
        let input = Generator::new(&signature, &constraints).unwrap().scaled(Scale::FULL, Shape::Ascending);
        assert_eq!(input, Ok(vec![Value::Int(-9), Value::Int(999)]));
    }

    #[test]
    fn a_wide_range_of_doubles_gives_small_fractions() {
        let (signature, constraints) = constrained("int f(double x)", &[("x", "range", "0..1e9")]);
        let generator = Generator::new(&signature, &constraints).unwrap();
        assert!((0..200).any(|index| matches!(generator.varied(1, index).unwrap()[0], Value::Double(0.01..0.5))));
    }

    #[test]
    fn rules_that_clash_are_reported() {
        let (signature, constraints) =
            constrained("int f(int[] a)", &[("a", "count", "5"), ("a", "range", "1..2"), ("a", "distinct", "true")]);
        let error = Generator::new(&signature, &constraints).unwrap().varied(1, 0).unwrap_err();
        assert_eq!(
            error,
            "found no input that meets all the constraints; in the last try, a has 2 elements; exactly 5"
        );
    }
}
