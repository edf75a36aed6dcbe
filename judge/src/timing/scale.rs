//! Time against the size of generated inputs.

use anyhow::{Result, anyhow};

use super::{Estimate, milliseconds, statistics};
use crate::judging::{Judge, Judged};
use crate::language::Program;
use crate::problem::constraints::{Generator, Shape};
use crate::problem::{Data, Signature, Value};

/// Sizes close in on the greatest, where the growth is measured.
const SCALES: [f64; 10] = [0.0, 0.25, 0.45, 0.6, 0.7, 0.78, 0.85, 0.91, 0.96, 1.0];
const SHAPES: [Shape; 6] =
    [Shape::Random, Shape::Equal, Shape::Ascending, Shape::Descending, Shape::Sparse, Shape::Dense];
/// In milliseconds; the clock itself takes a tenth of this.
const MEASURABLE: f64 = 0.002;

/// One size, in its slowest shape.
pub struct Point {
    pub size: u64,
    pub shape: Shape,
    pub method: Estimate,
    pub cpu: Estimate,
    pub memory: u64,
}

pub struct Growth {
    pub label: String,
    /// What the size counts.
    pub unit: &'static str,
    pub points: Vec<Point>,
    /// With the size and shape, unless it is a compile error.
    pub failure: Option<(Option<(u64, Shape)>, Judged)>,
}

impl Growth {
    /// The k in time = size^k, over the largest sizes.
    pub fn exponent(&self) -> Option<f64> {
        let (first, last) = self.points.first().zip(self.points.last())?;
        // A tiny input shows what any call costs in page faults and cold caches.
        let fixed = if first.size * 20 <= last.size { first.method.median } else { 0.0 };
        let measurable = self.points.iter().filter(|point| point.method.median >= MEASURABLE.max(3.0 * fixed));
        let points: Vec<_> = measurable.map(|point| (point.size as f64, point.method.median - fixed)).collect();
        statistics::exponent(&points[points.len().saturating_sub(5)..])
    }
}

/// Counts the elements and characters, or takes the largest number if there are none that grow.
fn size(input: &[Value], by_value: bool) -> u64 {
    let number = |value: &Value| if let Value::Int(number) = value { number.unsigned_abs() } else { 0 };
    let sequences = input.iter().filter(|value| matches!(value, Value::Array(_) | Value::String(_)));
    match by_value {
        true => input.iter().map(number).max().unwrap_or(0),
        false => sequences.flat_map(Value::elements).map(|element| element.length() as u64).sum(),
    }
}

pub fn measure(
    judge: &Judge,
    signature: &Signature,
    generator: &Generator,
    program: &Program,
    runs: Option<usize>,
    on_progress: impl Fn(f64),
) -> Result<Growth> {
    let mut launcher = judge.launchers(1)?.remove(0);
    let generate = |scale, shape| generator.scaled(scale, shape).map_err(|cause| anyhow!(cause));
    let by_value = size(&generate(0.0, Shape::Random)?, false) == size(&generate(1.0, Shape::Random)?, false);
    let unit = if by_value { "the largest argument" } else { "the input's length" };
    let mut growth = Growth { label: program.label.clone(), unit, points: Vec::new(), failure: None };
    for (step, scale) in SCALES.into_iter().enumerate() {
        let (mut slowest, mut inputs) = (None::<Point>, Vec::new());
        for shape in SHAPES {
            let values = generate(scale, shape)?;
            let (size, input) = (size(&values, by_value), Data::arguments(signature, &values));
            if inputs.contains(&input) {
                continue;
            }
            let mut samples: Vec<Judged> = Vec::new();
            let spent = |samples: &[Judged]| samples.iter().map(|judged| milliseconds(judged.usage.wall)).sum::<f64>();
            while runs.map_or(samples.len() < 7 && spent(&samples) < 150.0, |runs| samples.len() < runs) {
                let judged = judge.solve(&mut launcher, program, &input)?;
                if !judged.passed() {
                    growth.failure = Some((Some((size, shape)), judged));
                    return Ok(growth);
                }
                samples.push(Judged { actual: None, ..judged });
            }
            inputs.push(input);
            let method = Estimate::of(samples.iter().map(|judged| milliseconds(judged.method_time)));
            let cpu = Estimate::of(samples.iter().map(|judged| milliseconds(judged.usage.cpu)));
            let memory = samples.iter().map(|judged| judged.usage.memory).max().unwrap_or(0);
            if slowest.as_ref().is_none_or(|point| method.median > point.method.median) {
                slowest = Some(Point { size, shape, method, cpu, memory });
            }
        }
        growth.points.pop_if(|last| slowest.as_ref().is_some_and(|point| point.size == last.size));
        growth.points.extend(slowest);
        on_progress((step + 1) as f64 / SCALES.len() as f64);
    }
    Ok(growth)
}
