//! Orders in which every pivot is next to the greatest of what is left.
//!
//! Such a partition only moves the pivot to the end, so the order can be built backward without sorting.

use crate::generate::pattern::Ranks;

pub fn against_middle(count: usize) -> Vec<usize> {
    let mut order = Vec::from_iter(0..count);
    for last in 1..count {
        order.swap(last / 2, last);
    }
    order
}

/// Of the first, the middle and the last. The last is the greatest, and the middle the next.
pub fn against_median(count: usize) -> Vec<usize> {
    let mut order = Vec::from_iter(0..count);
    for last in (2..count).filter(|last| last % 2 != count % 2) {
        order.swap(last / 2, last - 1);
    }
    order
}

/// Keeps the order, with ties only if the range is too narrow.
pub fn spread(order: Vec<usize>, (low, high): Ranks) -> Vec<i64> {
    let count = order.len() as u128;
    let width = count.min(u128::from(high.abs_diff(low)) + 1);
    order.into_iter().map(|place| low + (place as u128 * width / count) as i64).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The steps that Hoare's partitions take.
    fn steps(items: &mut [usize], pivot: fn(&[usize]) -> usize) -> usize {
        if items.len() < 2 {
            return 0;
        }
        let value = pivot(items);
        let (mut left, mut right) = (0, items.len());
        while left < right {
            left += items[left..].iter().take_while(|&&item| item < value).count();
            right -= items[..right].iter().rev().take_while(|&&item| item > value).count();
            if left < right {
                items.swap(left, right - 1);
                (left, right) = (left + 1, right - 1);
            }
        }
        items.len() + steps(&mut items[..right], pivot) + steps(&mut items[left..], pivot)
    }

    #[test]
    fn each_makes_its_quicksort_quadratic() {
        let middle = |items: &[usize]| items[(items.len() - 1) / 2];
        let median = |items: &[usize]| {
            let mut three = [items[0], items[(items.len() - 1) / 2], items[items.len() - 1]];
            three.sort_unstable();
            three[1]
        };
        for count in [1000, 1001] {
            assert!(steps(&mut against_middle(count), middle) > count * count / 3);
            assert!(steps(&mut against_median(count), median) > count * count / 5);
        }
    }
}
