//! Tells primes quickly, since finding one for each element of an array takes dozens of tests.

/// The odd primes that are tried as factors, which rule out three odd numbers in four.
const SMALL_PRIMES: [u64; 17] = [3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61];
/// With these bases, the Miller-Rabin test leaves no doubt below 2^32 (Jaeschke) and 2^64 (Sinclair).
const BASES_FOR_32_BITS: [u64; 3] = [2, 7, 61];
const BASES_FOR_64_BITS: [u64; 7] = [2, 325, 9375, 28178, 450_775, 9_780_504, 1_795_265_022];

pub fn is_prime(number: u64) -> bool {
    if number < 3 || number.is_multiple_of(2) {
        return number == 2;
    }
    if SMALL_PRIMES.iter().any(|&prime| number.is_multiple_of(prime)) {
        return SMALL_PRIMES.contains(&number);
    }
    let bases: &[u64] = if number < 1 << 32 { &BASES_FOR_32_BITS } else { &BASES_FOR_64_BITS };
    let modulus = Montgomery::new(number);
    bases.iter().all(|&base| modulus.passes(base))
}

/// Arithmetic modulo an odd number, with no division. A residue is kept multiplied by 2^64.
struct Montgomery {
    modulus: u64,
    /// Of the modulus, modulo 2^64.
    inverse: u64,
}

impl Montgomery {
    fn new(modulus: u64) -> Self {
        // An odd number is its own inverse in three bits, and each of Newton's steps doubles them.
        let refine = |inverse: u64, _| inverse.wrapping_mul(2u64.wrapping_sub(modulus.wrapping_mul(inverse)));
        Self { modulus, inverse: (0..5).fold(modulus, refine) }
    }

    fn residue(&self, number: u64) -> u64 {
        ((u128::from(number) << 64) % u128::from(self.modulus)) as u64
    }

    fn multiply(&self, a: u64, b: u64) -> u64 {
        let product = u128::from(a) * u128::from(b);
        let multiple = u128::from((product as u64).wrapping_mul(self.inverse)) * u128::from(self.modulus);
        let (difference, is_negative) = ((product >> 64) as u64).overflowing_sub((multiple >> 64) as u64);
        if is_negative { difference.wrapping_add(self.modulus) } else { difference }
    }

    /// Whether the modulus is a strong probable prime to this base.
    fn passes(&self, base: u64) -> bool {
        let twos = (self.modulus - 1).trailing_zeros();
        let odd = (self.modulus - 1) >> twos;
        let [one, base] = [1, base].map(|number| self.residue(number));
        let power = (0..odd.ilog2()).rev().fold(base, |power, bit| {
            let square = self.multiply(power, power);
            if odd >> bit & 1 == 1 { self.multiply(square, base) } else { square }
        });
        let squares = std::iter::successors(Some(power), |&value| Some(self.multiply(value, value)));
        power == one || squares.take(twos as usize).any(|value| value == self.modulus - one)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_trial_division() {
        for number in (0..20_000).chain((1 << 32) - 300..(1 << 32) + 300u64) {
            let has_factor = (2..=number.isqrt()).any(|factor| number.is_multiple_of(factor));
            assert_eq!(is_prime(number), number > 1 && !has_factor, "{number}");
        }
    }

    #[test]
    fn strong_pseudoprimes_are_no_primes() {
        assert!([3_215_031_751, 4_759_123_141, 3_825_123_056_546_413_051].map(is_prime) == [false; 3]);
        assert!([(1 << 61) - 1, 999_999_999_999_999_989, u64::MAX - 58].map(is_prime) == [true; 3]);
    }
}
