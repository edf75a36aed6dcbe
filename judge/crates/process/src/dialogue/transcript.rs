//! The end of a dialogue, in bounded memory.

use std::collections::VecDeque;

const KEPT_BYTES: usize = 8 << 10;
const KEPT_TURNS: usize = 100;

#[derive(Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Submission,
    Interactor,
}

#[derive(Clone, Default)]
pub struct Transcript {
    turns: VecDeque<(Side, Vec<u8>)>,
    /// Whether its start was dropped.
    pub is_cut: bool,
}

impl Transcript {
    pub(super) fn record(&mut self, side: Side, said: &[u8]) {
        match self.turns.back_mut() {
            _ if said.is_empty() => return,
            Some((last, text)) if *last == side => text.extend(said),
            _ => self.turns.push_back((side, said.to_vec())),
        }
        // A long turn keeps its end, and leaves room for the one that it answers.
        if let Some((_, text)) = self.turns.back_mut().filter(|(_, text)| text.len() > KEPT_BYTES / 2) {
            text.splice(..text.len() - KEPT_BYTES / 2, "…".bytes());
        }
        while self.turns.len() > KEPT_TURNS
            || self.turns.iter().rev().skip(2).map(|(_, text)| text.len()).sum::<usize>() > KEPT_BYTES
        {
            self.turns.pop_front();
            self.is_cut = true;
        }
    }

    /// All that one side said before the other spoke is one turn.
    pub fn turns(&self) -> impl Iterator<Item = (Side, String)> {
        self.turns.iter().map(|(side, text)| (*side, String::from_utf8_lossy(text).into_owned()))
    }
}
