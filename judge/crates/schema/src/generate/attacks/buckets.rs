//! Numbers that share one bucket, where a number is its own hash.

use super::Tables;
use crate::generate::pattern::Ranks;

/// Fewer in one bucket slow nothing down.
const FEWEST_WORTH_TRYING: i64 = 100;

/// A table that holds more than it has buckets would grow.
fn distinct(modulus: i64, (low, high): Ranks, count: usize) -> i64 {
    let in_range = high.div_euclid(modulus).saturating_sub(low.saturating_sub(1).div_euclid(modulus));
    in_range.min(modulus).min(count as i64)
}

/// The numbers of buckets that are worth an attack.
pub fn worst(tables: &Tables, ranks: Ranks, count: usize) -> Vec<i64> {
    let distinct = |modulus| distinct(modulus, ranks, count);
    // A growing table has this many buckets only once it has outgrown the number before.
    let reached = tables.growing.windows(2).filter(|pair| distinct(pair[1]) > pair[0]);
    // Before that, it is quick. After that, each number walks the whole bucket.
    let cost = |pair: &&[i64]| (count as i64 - pair[0]) * distinct(pair[1]);
    let growing = reached.max_by_key(cost).map(|pair| pair[1]);
    let all = growing.into_iter().chain(tables.fixed.iter().copied());
    all.filter(|&modulus| distinct(modulus) >= FEWEST_WORTH_TRYING).collect()
}

pub fn colliding(modulus: i64, ranks @ (low, high): Ranks, count: usize) -> Vec<i64> {
    let distinct = distinct(modulus, ranks, count);
    let first = low.saturating_sub(1).div_euclid(modulus) + 1;
    // A negative number is hashed as unsigned, and so leaves another remainder.
    let first = first.max(0.min(high.div_euclid(modulus) - distinct + 1));
    (first..first + distinct).map(|factor| factor.saturating_mul(modulus)).cycle().take(count).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_must_grow_to_the_modulus_and_no_further() {
        let tables =
            Tables { growing: vec![5087, 10273, 20753, 42043, 85229], fixed: vec![1 << 29], ..Tables::default() };
        assert_eq!(worst(&tables, (1, 1_000_000_000), 200_000), [42043]);
        assert_eq!(worst(&tables, (1, 1_000_000_000), 12_000), [10273]);
        assert!(worst(&tables, (1, 1_000_000), 200_000).is_empty());
        assert_eq!(colliding(3, (1, 100), 5), [3, 6, 9, 3, 6]);
        assert_eq!(colliding(5, (-100, 100), 2), [0, 5]);
    }
}
