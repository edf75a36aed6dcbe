//! Draws integers: one at a time in a pattern, or a whole sequence.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;

use super::divisors::most_divisible;
use super::pattern::{Pattern, Ranks};
use crate::sieve::Sieve;

const REMEMBERED: usize = 32;
/// After so many random rows in a row are refused, next to none are left.
pub const MOST_MISSES: usize = 500;

/// A pattern, and what it has settled on so far.
#[derive(Clone)]
pub struct Stream {
    pub pattern: Pattern,
    favourites: Vec<i64>,
    drawn: usize,
}

impl From<Pattern> for Stream {
    fn from(pattern: Pattern) -> Self {
        Self { pattern, favourites: Vec::new(), drawn: 0 }
    }
}

pub struct Numbers<'a> {
    pub rng: Rng,
    /// Those in the programs' sources.
    constants: &'a [i64],
    /// Some earlier values of this input.
    earlier: Vec<i64>,
    /// The favourites of all streams, if they are to have the same ones.
    pub shared: Option<Vec<i64>>,
    /// By the number of bits of a bound.
    divisible: HashMap<u32, i64>,
}

impl<'a> Numbers<'a> {
    pub fn new(rng: Rng, constants: &'a [i64]) -> Self {
        Self { rng, constants, earlier: Vec::new(), shared: None, divisible: HashMap::new() }
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    pub fn remember(&mut self, number: i64) {
        match self.earlier.len() < REMEMBERED {
            true => self.earlier.push(number),
            false => self.earlier[self.rng.usize(..REMEMBERED)] = number,
        }
    }

    pub fn next(&mut self, stream: &mut Stream, ranks @ (low, high): Ranks) -> i64 {
        let number = match stream.pattern {
            Pattern::Sparse if !self.one_in(8) => low,
            Pattern::Dense if !self.one_in(8) => high,
            Pattern::Edges => self.edge(ranks),
            Pattern::Mixed => self.mixed(ranks),
            Pattern::Constant(rank) => rank,
            Pattern::Runs => {
                if stream.favourites.is_empty() || self.one_in(4) {
                    stream.favourites = vec![self.mixed(ranks)];
                }
                stream.favourites[0]
            }
            Pattern::Few(count) => {
                let index = self.rng.usize(..count);
                self.favourite(stream, index, ranks)
            }
            Pattern::Period(length) => self.favourite(stream, stream.drawn % length, ranks),
            Pattern::Ramp(step) => {
                let travelled = (stream.drawn as u128 * u128::from(step.unsigned_abs()) % count_of(ranks)) as u64;
                if step < 0 { high.saturating_sub_unsigned(travelled) } else { low.saturating_add_unsigned(travelled) }
            }
            Pattern::Shuffled => low.saturating_add((stream.drawn as u128 % count_of(ranks)) as i64),
            Pattern::Multiples(factor) => {
                let multiple = self.rng.i64(low..=high) / factor * factor;
                if multiple < low { multiple.saturating_add(factor) } else { multiple }
            }
            Pattern::Primes => {
                let most = if self.rng.bool() { high } else { self.rng.i64(low..=high) };
                prime_below(most).unwrap_or(high)
            }
            Pattern::Semiprimes => {
                let root = high.max(0).isqrt();
                let first = prime_below(self.rng.i64(root - root / 8..=root));
                first.and_then(|first| Some(first * prime_below(high / first)?)).unwrap_or(high)
            }
            Pattern::Divisible => {
                // Finding it takes long, so it serves every bound of about this size.
                *self.divisible.entry(high.max(1).ilog2()).or_insert_with(|| most_divisible(high))
            }
            _ => self.rng.i64(low..=high),
        };
        stream.drawn += 1;
        number.clamp(low, high)
    }

    fn favourite(&mut self, stream: &mut Stream, index: usize, ranks @ (low, high): Ranks) -> i64 {
        while stream.favourites.len() <= index {
            let suits = |number: &i64| (low..=high).contains(number) && !stream.favourites.contains(number);
            let shared = self.shared.iter().flatten().copied().find(suits);
            let favourite = shared.or_else(|| (0..4).map(|_| self.mixed(ranks)).find(suits)).unwrap_or(high);
            if let Some(all) = &mut self.shared
                && shared.is_none()
                && all.len() < REMEMBERED
            {
                all.push(favourite);
            }
            stream.favourites.push(favourite);
        }
        stream.favourites[index]
    }

    fn edge(&mut self, (low, high): Ranks) -> i64 {
        self.pick(&[low, low, high, high, low.saturating_add(1), high.saturating_sub(1), 0])
    }

    /// A number of a kind that breaks programs.
    pub fn mixed(&mut self, ranks @ (low, high): Ranks) -> i64 {
        let centre = 0.clamp(low, high);
        let sign: i64 = if low < 0 && self.rng.bool() { -1 } else { 1 };
        let nudge = self.pick(&[-1, 0, 0, 0, 1]);
        let bits = (high.abs_diff(low) as f64 + 1.0).log2() * self.rng.f64();
        let nudged = |number: Option<i64>| number?.checked_add(nudge);
        let number = match self.rng.u8(..14) {
            0 | 1 => Some(self.edge(ranks)),
            2 => centre.checked_add(sign * self.rng.i64(0..10)),
            3 | 4 => centre.checked_add(sign * bits.exp2() as i64),
            5 | 6 => nudged(self.earlier()),
            7 => nudged(self.combination()),
            8 => nudged(self.rng.choice(self.constants).map(|constant| sign * constant)),
            9 => {
                let base = self.pick(&[2i64, 10]);
                let exponent = (bits / (base as f64).log2()).round() as u32;
                nudged(base.checked_pow(exponent).map(|power| sign * power))
            }
            // Where an int, an unsigned int and a double's exact integers end.
            10 if high >= 1 << 31 => nudged(Some(sign << self.pick(&[31, 31, 32, 53]))),
            11 | 12 => {
                let most = self.pick(&[high, high, bits.exp2() as i64]);
                self.with_few_factors(most, nudge)
            }
            _ => None,
        };
        number.filter(|number| (low..=high).contains(number)).unwrap_or_else(|| self.rng.i64(low..=high))
    }

    /// A prime, a product of two, a neighbour of a square or a cube, or a prime's power times a small number; just below `most`.
    fn with_few_factors(&mut self, most: i64, nudge: i64) -> Option<i64> {
        let exponent = self.pick(&[1, 2, 2, 3]);
        let root = |number: i64| (number as f64).powf(1.0 / f64::from(exponent)) as i64;
        match self.rng.u8(..4) {
            0 => root(most).checked_pow(exponent)?.checked_add(nudge),
            1 => prime_below(root(most))?.checked_pow(exponent),
            2 => {
                let small = self.rng.i64(2..=6);
                prime_below(root(most / small))?.checked_pow(exponent)?.checked_mul(small)
            }
            _ => {
                let first = prime_below(most.checked_isqrt()?)?;
                first.checked_mul(prime_below(first - 1)?)
            }
        }
    }

    fn earlier(&mut self) -> Option<i64> {
        self.rng.choice(&self.earlier).copied()
    }

    /// Of two earlier values.
    fn combination(&mut self) -> Option<i64> {
        let (a, b) = self.earlier().zip(self.earlier())?;
        let small = self.rng.i64(2..=5);
        self.pick(&[
            a.checked_add(b),
            a.checked_sub(b),
            a.checked_mul(b),
            a.checked_mul(small),
            a.checked_div(small),
            a.checked_neg(),
        ])
    }

    /// Up to `count` different rows that `admit` takes, perhaps after mending them. Some follow the pattern.
    pub fn distinct_rows(
        &mut self,
        pattern: Pattern,
        ranges: &[Ranks],
        count: usize,
        admit: &mut dyn FnMut(&mut [i64]) -> bool,
    ) -> Vec<Vec<i64>> {
        let mut streams = vec![Stream::from(pattern); ranges.len()];
        let space = ranges.iter().map(|&ranks| count_of(ranks)).fold(1, u128::saturating_mul);
        // Where most rows are needed, chance would take too long to find the last ones.
        let mut all: Vec<u128> = if space <= 4 * count as u128 + 64 { (0..space).collect() } else { Vec::new() };
        self.rng.shuffle(&mut all);
        let tries = if all.is_empty() { 30 * count + 200 } else { all.len() };
        let patterned = match pattern {
            Pattern::Uniform => 0,
            Pattern::Ramp(_) | Pattern::Shuffled | Pattern::Multiples(_) => count,
            _ => count.min(1000),
        };
        let mut seen = HashSet::new();
        let mut rows = Vec::with_capacity(count);
        let mut last_hit = 0;
        for attempt in 0..patterned + tries {
            if rows.len() == count || (all.is_empty() && attempt > last_hit.max(patterned) + MOST_MISSES) {
                break;
            }
            let mut row: Vec<i64> = if attempt < patterned {
                ranges.iter().zip(&mut streams).map(|(&ranks, stream)| self.next(stream, ranks)).collect()
            } else if let Some(&number) = all.get(attempt - patterned) {
                row_numbered(number, ranges)
            } else {
                ranges.iter().map(|&(low, high)| self.rng.i64(low..=high)).collect()
            };
            if !seen.contains(&row) && admit(&mut row) && seen.insert(row.clone()) {
                rows.push(row);
                last_hit = attempt;
            }
        }
        rows
    }

    /// Fewer than `count` only if there are not that many distinct ones.
    pub fn sequence(&mut self, pattern: Pattern, ranks: Ranks, count: usize, is_distinct: bool) -> Vec<i64> {
        let mut stream = Stream::from(pattern);
        let mut numbers: Vec<i64> = match is_distinct {
            true => self.distinct_rows(pattern, &[ranks], count, &mut |_| true).concat(),
            false => (0..count).map(|_| self.next(&mut stream, ranks)).collect(),
        };
        self.arrange(&mut numbers, pattern);
        numbers
    }

    pub fn arrange<T: Ord>(&mut self, items: &mut [T], pattern: Pattern) {
        match pattern {
            Pattern::Ascending => items.sort_unstable(),
            Pattern::Descending => items.sort_unstable_by(|a, b| b.cmp(a)),
            Pattern::Shuffled => self.rng.shuffle(items),
            _ => {}
        }
    }
}

fn prime_below(number: i64) -> Option<i64> {
    Sieve::Primes.first(number, 2).filter(|_| number >= 2)
}

fn count_of((low, high): Ranks) -> u128 {
    u128::from(high.abs_diff(low)) + 1
}

/// Reads `number` as having a digit for each range.
fn row_numbered(mut number: u128, ranges: &[Ranks]) -> Vec<i64> {
    let mut row = Vec::with_capacity(ranges.len());
    for &ranks @ (low, _) in ranges {
        let base = count_of(ranks);
        row.push(low + (number % base) as i64);
        number /= base;
    }
    row
}
