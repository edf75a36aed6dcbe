//! Pairs the items of two lists when "matches" is not an order, as under a tolerance.

use std::collections::{HashMap, VecDeque};

/// The first of `count` left items that no rearrangement gives a right item of its own.
pub fn first_unpaired(count: usize, matches: impl Fn(usize, usize) -> bool) -> Option<usize> {
    let mut left_of: Vec<Option<usize>> = (0..count).map(|at| matches(at, at).then_some(at)).collect();
    let unpaired: Vec<usize> = (0..count).filter(|&at| left_of[at].is_none()).collect();
    unpaired.into_iter().find(|&start| !make_room(start, &mut left_of, &matches))
}

/// Searches for a chain of pairs that ends at a free right item, and shifts each pair along it.
fn make_room(start: usize, left_of: &mut [Option<usize>], matches: &impl Fn(usize, usize) -> bool) -> bool {
    // For each right item: the left one that wants it, and the right item which that one holds now.
    let mut wanted_by: HashMap<usize, (usize, Option<usize>)> = HashMap::new();
    let mut queue = VecDeque::from([(start, None)]);
    while let Some((left, held)) = queue.pop_front() {
        for right in nearest_first(left, left_of.len()) {
            if wanted_by.contains_key(&right) || !matches(left, right) {
                continue;
            }
            wanted_by.insert(right, (left, held));
            let Some(holder) = left_of[right] else {
                let chain = std::iter::successors(Some(right), |right| wanted_by[right].1);
                chain.for_each(|right| left_of[right] = Some(wanted_by[&right].0));
                return true;
            };
            queue.push_back((holder, Some(right)));
        }
    }
    false
}

/// Both lists are sorted, so a partner is seldom far away.
fn nearest_first(centre: usize, count: usize) -> impl Iterator<Item = usize> {
    let both_sides = move |distance: usize| [centre.checked_sub(distance), Some(centre + distance + 1)];
    (0..count).flat_map(both_sides).flatten().filter(move |&at| at < count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_trying_every_order() {
        let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        for table in 0..1 << 9 {
            let matches = |left: usize, right: usize| (table >> (3 * left + right)) & 1 == 1;
            let is_possible = orders.iter().any(|order| (0..3).all(|left| matches(left, order[left])));
            assert_eq!(first_unpaired(3, matches).is_none(), is_possible, "{table:b}");
        }
    }
}
