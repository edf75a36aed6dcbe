//! Finds in few candidates how far an edit can go, since a large candidate takes long to run.

use std::ops::Range;

use super::search::Search;

/// A longer list is probed before it is gone through.
pub const LONG: i64 = 64;

/// Halves, quarters and so on of `size`, down to 1.
pub fn halvings(size: i64) -> impl Iterator<Item = i64> {
    std::iter::successors(Some(size), |&size| (size > 1).then_some((size + 1) / 2)).filter(|&size| size > 0)
}

/// The least amount, to within a `unit`, that `offer` gets taken with. The input fails with the amount `fails`.
pub fn bisect(search: &mut Search, mut fails: i128, unit: i128, offer: impl Fn(&mut Search, i128) -> bool) -> i128 {
    let mut passes = 0;
    while fails - passes > unit && !search.is_over {
        // While the ends are far apart, it halves the number of digits.
        let middle = if fails > 8 * passes.max(unit) {
            (fails as f64 * passes.max(unit) as f64).sqrt() as i128
        } else {
            (passes + fails) / 2
        };
        let middle = (middle / unit * unit).max(passes + unit);
        if middle < fails && offer(search, middle) { fails = middle } else { passes = middle }
    }
    fails
}

/// The longest run, of `count` places, that is worth offering. Where no short run is taken, no long one will be.
pub fn longest_run(search: &mut Search, count: i64, offer: impl Fn(&mut Search, Range<i64>) -> bool) -> i64 {
    if count <= LONG {
        return count;
    }
    let probes = (8000 / search.size.max(1) as i64).clamp(4, LONG);
    let is_taken = |search: &mut Search, lengths: &[i64]| {
        (0..probes).zip(lengths.iter().cycle()).any(|(probe, length)| {
            let start = (count - length) * (2 * probe + 1) / (2 * probes);
            offer(search, start..start + length)
        })
    };
    // A failure may need a multiple of 2 or 3, so those are tried, and the longer runs are multiples of both.
    if !is_taken(search, &[1, 2, 1, 3]) {
        return 0;
    }
    let mut lengths = [24, 1536].into_iter().filter(|length| 8 * length < count);
    lengths.find(|&length| !is_taken(search, &[length])).map_or(count, |length| length / 2)
}

/// Offers all the places, and then ever shorter runs of those that are left.
pub fn sweep(search: &mut Search, mut places: Vec<usize>, offer: impl Fn(&mut Search, &[usize]) -> bool) {
    if places.is_empty() || offer(search, &places) {
        return;
    }
    let probe = |search: &mut Search, run: Range<i64>| offer(search, &places[run.start as usize..run.end as usize]);
    for length in halvings(longest_run(search, places.len() as i64, probe)) {
        let mut misses = 0;
        let mut left = Vec::new();
        for run in places.chunks(length as usize) {
            if misses <= search.patience() && offer(search, run) {
                misses = 0;
            } else {
                misses += 1;
                left.extend(run);
            }
        }
        places = left;
    }
}
