//! A word and its complement that have the same polynomial hash modulo 2^64, whatever the odd base.

/// From half of this length, the difference of their hashes has 64 factors of two.
pub const BLOCK: i64 = 2048;
/// Where a query that compares two blocks starts or ends, from 0 or from 1.
pub const EDGES: [i64; 7] = [0, 1, BLOCK - 1, BLOCK, BLOCK + 1, 2 * BLOCK - 1, 2 * BLOCK];

/// What is left after the last whole block is the same in both.
pub fn word(letters: &[char], length: usize, is_complement: bool) -> Vec<char> {
    let block = BLOCK as usize / 2;
    let in_blocks = length / block * block;
    let is_second = |at: usize| at < in_blocks && at.count_ones().is_multiple_of(2) == is_complement;
    (0..length).map(|at| letters[usize::from(is_second(at)) % letters.len()]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_two_differ_and_collide() {
        let [first, second] = [false, true].map(|is_complement| word(&['a', 'b'], 1500, is_complement));
        assert_ne!(first, second);
        for base in [31, 131, 1_000_003] {
            let hash =
                |word: &[char]| word.iter().fold(0u64, |hash, &it| hash.wrapping_mul(base).wrapping_add(it.into()));
            assert_eq!(hash(&first), hash(&second));
        }
    }
}
