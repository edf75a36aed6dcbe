//! The number with the most divisors.

/// Their product is the last that fits in an `i64`.
const PRIMES: [i64; 15] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47];

/// Of those up to `most`.
pub fn most_divisible(most: i64) -> i64 {
    best(1, 1, &PRIMES, u32::MAX, most).1
}

/// The count of divisors, and the number. A larger prime never needs a greater exponent.
fn best(number: i64, divisors: u64, primes: &[i64], greatest_exponent: u32, most: i64) -> (u64, i64) {
    let Some((&prime, larger)) = primes.split_first() else { return (divisors, number) };
    let multiples = std::iter::successors(Some(number), |it| it.checked_mul(prime).filter(|&it| it <= most));
    let each = multiples.zip(0..=greatest_exponent).skip(1);
    let each =
        each.map(|(multiple, exponent)| best(multiple, divisors * u64::from(exponent + 1), larger, exponent, most));
    each.max().unwrap_or((divisors, number))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_known_ones() {
        assert_eq!([1, 13, 800_000].map(super::most_divisible), [1, 12, 720_720]);
    }
}
