//! TopCoder SRM 376, "Unjumpers".
//!
//! Paint the squares in three repeating colours, 1, 2, 3, and call the XOR of the colours under
//! the pawns the board's *class*. One board reaches another exactly when both are empty, or
//! neither is and their classes are equal.
//!
//! **No move changes the class.** A superjump keeps a pawn's colour. A jump or an unjump flips
//! three squares in a row, and 1 ^ 2 ^ 3 = 0. Every move needs a pawn and leaves one, so the
//! empty board stands alone.
//!
//! **Boards of one class reach each other.** Superjumps slide the pawns of a colour to any
//! squares of that colour, so only the three counts matter. A jump trades two pawns of different
//! colours for one of the third, and an unjump undoes that. While two colours are present, a jump
//! lowers the total. With one colour, (k, 0, 0) goes to (k-1, 1, 1), (k-2, 0, 2), (k-3, 1, 1) and
//! (k-2, 0, 0) if k > 2. With at most 50 pawns on 100 squares there is always room. So a board
//! ends as one pawn (class 1, 2 or 3) or as two of a colour, which unjump to (1, 1, 1) (class 0).
//! Every move can be undone, so the way down from the target is a way up to it.

pub struct Unjumpers;

impl Unjumpers {
    /// Counts the `targets` that legal moves can reach from `start`.
    pub fn reachable_targets(start: String, targets: Vec<String>) -> i32 {
        let wanted = class(&start);
        let reachable = targets.iter().filter(|target| class(target) == wanted);
        reachable.count() as i32
    }
}

/// The XOR of the pawns' colours, or `None` for the empty board.
fn class(board: &str) -> Option<usize> {
    let pawns = board.match_indices('*');
    pawns.map(|(square, _)| square % 3 + 1).reduce(|a, b| a ^ b)
}

#[cfg(test)]
mod tests {
    use super::*;

    const WIDTH: i32 = 12;

    fn draw(board: u32) -> String {
        let square = |at| if board >> at & 1 == 1 { '*' } else { '.' };
        (0..WIDTH).map(square).collect()
    }

    /// The boards one move away, by the statement's rules alone.
    fn moves(board: u32) -> Vec<u32> {
        let pawn = |at: i32| (0..WIDTH).contains(&at) && board >> at & 1 == 1;
        let free = |at: i32| (0..WIDTH).contains(&at) && !pawn(at);
        let mut next = Vec::new();
        for from in (0..WIDTH).filter(|&at| pawn(at)) {
            for step in [-1, 1] {
                let (over, beyond, far) = (from + step, from + 2 * step, from + 3 * step);
                let lifted = board & !(1 << from);
                if pawn(over) && free(beyond) {
                    next.push(lifted & !(1 << over) | 1 << beyond);
                }
                if free(over) && free(beyond) {
                    next.push(lifted | 1 << over | 1 << beyond);
                }
                if free(far) {
                    next.push(lifted | 1 << far);
                }
            }
        }
        next
    }

    fn search(start: u32) -> Vec<bool> {
        let mut reached = vec![false; 1 << WIDTH];
        let mut pending = vec![start];
        while let Some(board) = pending.pop() {
            if !std::mem::replace(&mut reached[board as usize], true) {
                pending.extend(moves(board));
            }
        }
        reached
    }

    #[test]
    fn every_legal_move_keeps_the_class() {
        assert_eq!(moves(0b011), [0b100, 0b1010, 0b1101, 0b10001]);
        for board in 0..1 << WIDTH {
            for next in moves(board) {
                assert_eq!(class(&draw(board)), class(&draw(next)), "{}", draw(board));
            }
        }
    }

    /// As in the problem, layouts use the left half of the board and moves use all of it.
    #[test]
    fn an_exhaustive_search_agrees() {
        let layouts = 0..1 << (WIDTH / 2);
        for start in layouts.clone() {
            let reached = search(start);
            for target in layouts.clone() {
                let answer = Unjumpers::reachable_targets(draw(start), vec![draw(target)]);
                let searched = i32::from(reached[target as usize]);
                assert_eq!(answer, searched, "{} to {}", draw(start), draw(target));
            }
        }
    }

    #[test]
    fn repeated_targets_each_count() {
        let targets = ["*", "*..", ".", "*"].map(String::from).to_vec();
        assert_eq!(Unjumpers::reachable_targets("...*".into(), targets), 3);
    }
}
