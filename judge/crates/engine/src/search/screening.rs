//! Decides when the validator sees an input: before the programs do, or only if something comes of it.
//!
//! A validator starts afresh each time, and so may take ten times as long as the programs that it guards.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

/// One slow start should not decide for the whole search.
const SLACK: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Screening(Mutex<Ledger>);

#[derive(Default)]
struct Ledger {
    /// What the programs spent on inputs that were then rejected.
    wasted: Duration,
    /// The inputs that needed no validating.
    spared: u32,
    asked: u32,
    spent_asking: Duration,
}

impl Screening {
    /// Whether putting it off has cost more than it has saved, as where a program hangs on invalid inputs.
    pub(super) fn should_ask_first(&self) -> bool {
        let ledger = self.ledger();
        ledger.wasted > ledger.spent_asking / ledger.asked.max(1) * ledger.spared + SLACK
    }

    /// Only for a small input, since no other is ever spared.
    pub(super) fn note_asked(&self, took: Duration) {
        let mut ledger = self.ledger();
        ledger.asked += 1;
        ledger.spent_asking += took;
    }

    pub(super) fn note_spared(&self) {
        self.ledger().spared += 1;
    }

    pub(super) fn note_wasted(&self, took: Duration) {
        self.ledger().wasted += took;
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.0.lock().expect("nothing panics with the lock")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_asks_first_once_waiting_has_not_paid() {
        let screening = Screening::default();
        screening.note_asked(Duration::from_millis(10));
        (0..100).for_each(|_| screening.note_spared());
        screening.note_wasted(Duration::from_secs(1));
        assert!(!screening.should_ask_first());
        screening.note_wasted(Duration::from_secs(1));
        assert!(screening.should_ask_first());
    }
}
