//! Draws one argument at random, within its rule.

use std::collections::HashSet;

use fastrand::Rng;

use super::Rule;
use super::span::Known;
use crate::problem::{MAX_VALUES, Scalar, Type, Value};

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
pub enum Size {
    /// Sizes vary, up to this far above their least.
    Within(i64),
    Scaled(Scale, Shape),
}

/// Powers from 0 to 1 to which the greatest values are raised.
#[derive(Clone, Copy)]
pub struct Scale {
    /// For counts and lengths, and the arguments that bound them.
    pub lengths: f64,
    /// For the other integer arguments.
    pub numbers: f64,
}

impl Scale {
    pub const FULL: Self = Self { lengths: 1.0, numbers: 1.0 };
}

pub struct Draw<'a> {
    pub rng: &'a mut Rng,
    pub size: Size,
    pub rule: &'a Rule,
    /// Whether the argument's value bounds a count or a length.
    pub is_size: bool,
}

impl Draw<'_> {
    pub fn argument(&mut self, kind: &Type, index: usize, earlier: &[Option<Value>]) -> Value {
        let known: Known = &|other| earlier[other].as_ref();
        if !kind.is_array() {
            return match (kind.scalar(), self.size) {
                (Scalar::Int | Scalar::Long, _) if self.is_size => {
                    let (low, high) = self.integers(kind.scalar(), known);
                    Value::Int(self.extent(low, high))
                }
                (Scalar::Int | Scalar::Long, Size::Scaled(scale, shape)) => {
                    let (low, high) = self.integers(kind.scalar(), known);
                    Value::Int(self.scaled_number((low, high.max(low)), scale.numbers, shape, index))
                }
                _ => self.elements(kind.scalar(), 1, false, known).swap_remove(0),
            };
        }
        let (low, mut high) = self.rule.count.wholes(known);
        if self.rule.distinct && !matches!(kind.scalar(), Scalar::String | Scalar::Double) {
            let (least, greatest) = self.integers(kind.scalar(), known);
            high = high.min(greatest.saturating_sub(least).saturating_add(1));
        }
        let count = self.extent(low.max(0), high).min(MAX_VALUES as i64 / 2) as usize;
        // An element's bounds may name the count of its own array, as in a square grid.
        let outline = Value::Array(vec![Value::Bool(false); count]);
        let known: Known = &|other| if other == index { Some(&outline) } else { earlier[other].as_ref() };
        Value::Array(self.elements(kind.scalar(), count, true, known))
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
                let (mut low, mut high) = self.rule.range.reals(known);
                if let (Size::Within(reach), true) = (self.size, self.rng.bool()) {
                    let (centre, reach) = (0f64.max(low).min(high), (reach as f64).powf(2.0 * self.rng.f64() - 1.0));
                    (low, high) = (low.max(centre - reach), high.min(centre + reach));
                }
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
        let (low, high) = (low.clamp(0, room as i64), high.clamp(0, room as i64));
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
        let (low, high) = (low.min(high.max(0)), high.max(low.min(0)));
        match self.size {
            Size::Scaled(scale, Shape::Edges) if self.is_size => {
                raised(high, scale.lengths * self.rng.f64()).clamp(low, high)
            }
            Size::Scaled(scale, _) => raised(high, scale.lengths).clamp(low, high),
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

    /// Shapes set neighbouring arguments to opposite ends, since the work may lie in their difference.
    fn scaled_number(&mut self, (low, high): (i64, i64), power: f64, shape: Shape, index: usize) -> i64 {
        let power = if shape == Shape::Edges { power * self.rng.f64() } else { power };
        let [least, greatest] = [low, high].map(|end| raised(end, power).clamp(low, high));
        match (shape, index % 2) {
            (Shape::Ascending, 0) | (Shape::Descending, 1) => least,
            (Shape::Ascending | Shape::Descending, _) => greatest,
            (Shape::Sparse, _) => self.rng.i64(least.min(greatest)..=greatest.max(least)),
            _ if least.unsigned_abs() > greatest.unsigned_abs() => least,
            _ => greatest,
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

/// Keeps the sign, and is exact for the power 1.
fn raised(number: i64, power: f64) -> i64 {
    if power >= 1.0 { number } else { number.signum() * (number as f64).abs().powf(power).round() as i64 }
}
