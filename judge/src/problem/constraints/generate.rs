//! Makes valid inputs from the constraints.

use std::collections::HashSet;

use fastrand::Rng;

use super::span::{Known, Measure};
use super::{Constraints, Rule, Span};
use crate::problem::{MAX_VALUES, Scalar, Signature, Type, Value};

/// A draw can break a rule that links arguments; after this many, the rules are taken to clash.
const ATTEMPTS: usize = 500;

/// How the elements of an array, or the characters of a string, relate to each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Random,
    Equal,
    Ascending,
    Descending,
    /// Nearly all the least value.
    Sparse,
    /// Nearly all the greatest value.
    Dense,
    /// The bounds, their neighbours and zero.
    Edges,
}

impl Shape {
    pub const ALL: [Self; 7] =
        [Self::Random, Self::Equal, Self::Ascending, Self::Descending, Self::Sparse, Self::Dense, Self::Edges];

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

#[derive(Clone, Copy)]
enum Size {
    /// Sizes vary, up to this far above their least.
    Within(i64),
    /// Each size is its greatest to this power.
    Scaled(f64, Shape),
}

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
            let needed = needed_keys(parameter.kind, rule);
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

    /// An input whose every size is its greatest to the power `scale`, from 0 to 1.
    pub fn scaled(&self, scale: f64, shape: Shape) -> Result<Vec<Value>, String> {
        self.input(&mut Rng::with_seed(scale.to_bits()), Size::Scaled(scale, shape))
    }

    fn input(&self, rng: &mut Rng, mut size: Size) -> Result<Vec<Value>, String> {
        let mut clash = String::new();
        for _ in 0..ATTEMPTS {
            let mut arguments = vec![None; self.order.len()];
            for &index in &self.order {
                let mut draw = Draw { rng, size, rule: &self.constraints.rules[index], is_size: self.is_size(index) };
                arguments[index] = Some(draw.argument(self.signature.parameters[index].kind, index, &arguments));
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
                Size::Scaled(..) if drawn > 100_000 => break,
                Size::Scaled(scale, _) => Size::Scaled(scale, Shape::Random),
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

fn needed_keys(kind: Type, rule: &Rule) -> Vec<&'static str> {
    let is_number = matches!(kind.scalar, Scalar::Int | Scalar::Long | Scalar::Double);
    let keys = [
        (kind.array && !rule.count.has_high(), "count: 1..50"),
        (is_number && !(rule.range.has_low() && rule.range.has_high()), "range: 1..100"),
        (kind.scalar == Scalar::String && !rule.length.has_high(), "length: 1..50"),
        (matches!(kind.scalar, Scalar::String | Scalar::Char) && rule.chars.is_none(), "chars: \"a-z\""),
    ];
    keys.into_iter().filter_map(|(needed, key)| needed.then_some(key)).collect()
}

/// The drawing of one argument.
struct Draw<'a> {
    rng: &'a mut Rng,
    size: Size,
    rule: &'a Rule,
    is_size: bool,
}

impl Draw<'_> {
    fn argument(&mut self, kind: Type, index: usize, earlier: &[Option<Value>]) -> Value {
        let known: Known = &|other| earlier[other].as_ref();
        if !kind.array {
            return match (kind.scalar, self.size) {
                (Scalar::Int | Scalar::Long, size) if self.is_size || matches!(size, Size::Scaled(..)) => {
                    let (low, high) = self.integers(kind.scalar, known);
                    Value::Int(self.extent(low, high))
                }
                _ => self.elements(kind.scalar, 1, false, known).swap_remove(0),
            };
        }
        let (low, mut high) = self.rule.count.wholes(known);
        if self.rule.distinct && !matches!(kind.scalar, Scalar::String | Scalar::Double) {
            let (least, greatest) = self.integers(kind.scalar, known);
            high = high.min(greatest.saturating_sub(least).saturating_add(1));
        }
        let count = self.extent(low.max(0), high).min(MAX_VALUES as i64 / 2) as usize;
        // An element's bounds may name the count of its own array, as in a square grid.
        let outline = Value::Array(vec![Value::Bool(false); count]);
        let known: Known = &|other| if other == index { Some(&outline) } else { earlier[other].as_ref() };
        Value::Array(self.elements(kind.scalar, count, true, known))
    }

    fn elements(&mut self, scalar: Scalar, count: usize, array: bool, known: Known) -> Vec<Value> {
        let distinct = array && self.rule.distinct;
        let convert = |draw: &mut Self, to_value: &dyn Fn(i64) -> Value| {
            let (low, high) = draw.integers(scalar, known);
            let (low, high) = draw.narrowed(low, high, if distinct { count } else { 0 });
            draw.sequence(low, high, count, distinct).into_iter().map(to_value).collect()
        };
        match scalar {
            Scalar::Int | Scalar::Long => convert(self, &Value::Int),
            Scalar::Bool => convert(self, &|bit| Value::Bool(bit == 1)),
            Scalar::Char => {
                let alphabet = self.alphabet();
                convert(self, &|at| Value::Char(alphabet[at as usize]))
            }
            Scalar::Double => {
                const STEPS: i64 = 1 << 30;
                let (low, high) = self.rule.range.reals(known);
                let round = !distinct && self.rng.bool();
                let steps = self.sequence(0, STEPS, count, distinct).into_iter();
                let reals = steps.map(|step| step as f64 / STEPS as f64).map(|part| low * (1.0 - part) + high * part);
                reals.map(|real| Value::Double(if round { real.round() } else { real }.max(low).min(high))).collect()
            }
            Scalar::String => self.strings(count, array, known),
        }
    }

    fn strings(&mut self, count: usize, array: bool, known: Known) -> Vec<Value> {
        let alphabet = self.alphabet();
        let distinct_characters = self.rule.distinct && !array;
        let (low, high) = self.rule.length.wholes(known);
        let room = if distinct_characters { alphabet.len() } else { 4 * MAX_VALUES / count.max(1) };
        let (low, high) = (low.clamp(0, room as i64), high.min(room as i64));
        let shared_length = (self.rule.rectangular || self.rng.u8(..4) == 0).then(|| self.extent(low, high));
        let mut strings: Vec<String> = Vec::new();
        let mut seen = HashSet::new();
        let all_equal = self.shape() == Shape::Equal;
        for attempt in 0..count * 20 {
            if strings.len() == count {
                break;
            }
            if let Some(first) = strings.first().filter(|_| all_equal && !self.rule.distinct) {
                strings.push(first.clone());
                continue;
            }
            if let (Size::Scaled(scale, _), true) = (self.size, attempt > strings.len()) {
                self.size = Size::Scaled(scale, Shape::Random);
            }
            let length = shared_length.unwrap_or_else(|| self.extent(low, high)) as usize;
            let (first, last) =
                self.narrowed(0, alphabet.len() as i64 - 1, if distinct_characters { length } else { 0 });
            let positions = self.sequence(first, last, length, distinct_characters);
            let text: String = positions.into_iter().map(|at| alphabet[at as usize]).collect();
            if !self.rule.distinct || seen.insert(text.clone()) {
                strings.push(text);
            }
        }
        strings.into_iter().map(Value::String).collect()
    }

    fn alphabet(&self) -> Vec<char> {
        self.rule.chars.iter().flat_map(|alphabet| alphabet.characters()).copied().collect()
    }

    /// The integers that stand for an element: itself, a truth, or a place in the alphabet.
    fn integers(&self, scalar: Scalar, known: Known) -> (i64, i64) {
        let (low, high) = self.rule.range.wholes(known);
        match scalar {
            Scalar::Int => (low.clamp(i32::MIN.into(), i32::MAX.into()), high.min(i32::MAX.into())),
            Scalar::Bool => (0, 1),
            Scalar::Char => (0, self.alphabet().iter().filter(|character| character.is_ascii()).count() as i64 - 1),
            _ => (low, high),
        }
    }

    fn shape(&mut self) -> Shape {
        match self.size {
            Size::Scaled(_, shape) => shape,
            Size::Within(_) if self.rng.u8(..3) == 0 => Shape::Random,
            Size::Within(_) => Shape::ALL[self.rng.usize(..Shape::ALL.len())],
        }
    }

    /// A count, a length, or a number that sets the size of the work.
    fn extent(&mut self, low: i64, high: i64) -> i64 {
        let high = high.max(low);
        match self.size {
            Size::Scaled(scale, _) if scale >= 1.0 => high,
            Size::Scaled(scale, _) => ((high.max(1) as f64).powf(scale).round() as i64).clamp(low, high),
            Size::Within(reach) => {
                let high = high.min(low.saturating_add(reach));
                match self.rng.u8(..8) {
                    0 => low,
                    1 | 2 => high,
                    _ => self.rng.i64(low..=high),
                }
            }
        }
    }

    /// Often a window of small values, since those collide and are easy to read.
    fn narrowed(&mut self, low: i64, high: i64, distinct: usize) -> (i64, i64) {
        let high = high.max(low);
        match self.size {
            Size::Within(reach) if reach < 16 || self.rng.bool() => {
                let (centre, reach) = (0.clamp(low, high), reach.max(distinct as i64));
                (low.max(centre.saturating_sub(reach)), high.min(centre.saturating_add(reach)))
            }
            _ => (low, high),
        }
    }

    fn sequence(&mut self, low: i64, high: i64, count: usize, distinct: bool) -> Vec<i64> {
        let shape = self.shape();
        let rng = &mut *self.rng;
        let first = rng.i64(low..=high);
        let edges = [low, high, low.saturating_add(1), high.saturating_sub(1), 0];
        let mut seen = HashSet::new();
        let mut next = |_| {
            let mut number = match shape {
                Shape::Equal => first,
                Shape::Sparse if rng.u8(..8) > 0 => low,
                Shape::Dense if rng.u8(..8) > 0 => high,
                Shape::Edges => edges[rng.usize(..edges.len())].clamp(low, high),
                _ => rng.i64(low..=high),
            };
            while distinct && seen.len() as u64 <= high.abs_diff(low) && !seen.insert(number) {
                number = rng.i64(low..=high);
            }
            number
        };
        let mut numbers: Vec<i64> = (0..count).map(&mut next).collect();
        match shape {
            Shape::Ascending => numbers.sort_unstable(),
            Shape::Descending => numbers.sort_unstable_by(|a, b| b.cmp(a)),
            _ => {}
        }
        numbers
    }
}

#[cfg(test)]
mod tests {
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
            let input = generator.scaled(1.0, shape).unwrap();
            assert_eq!((input[0].elements().len(), input[0].elements()[19].length(), input[5].length()), (20, 20, 26));
        }
        assert!((0..1000).all(|index| generator.varied(3, index).is_ok()));
    }

    #[test]
    fn rules_that_clash_are_reported() {
        let (signature, constraints) =
            constrained("int f(int[] a)", &[("a", "count", "5"), ("a", "range", "1..2"), ("a", "distinct", "true")]);
        let error = Generator::new(&signature, &constraints).unwrap().varied(1, 0).unwrap_err();
        assert!(error.contains("must be distinct"), "{error}");
    }
}
