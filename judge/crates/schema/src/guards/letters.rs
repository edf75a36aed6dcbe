//! Makes a word keep the rules on its letters, from left to right.

use fastrand::Rng;

use super::{Guards, wishes_aside};
use crate::model::FieldId;
use crate::state::{Spelling, State};

impl Guards {
    /// Replaces each letter that the field's next value cannot have: at random, or else by the first that will do.
    pub fn respell(&self, state: &mut State, field: FieldId, word: &mut Vec<char>, mut rng: Option<&mut Rng>) {
        let Some(scope) = self.schema.letters_of(field).filter(|_| !self.of_letters[field].is_empty()) else { return };
        let mut alphabet = self.schema.fields[field].domain.letters().to_vec();
        let drawn = word.clone();
        state.forget(scope, 0);
        state.spelling =
            Some(Spelling { field, letters: std::mem::take(word), done: 0, shown: 0, progress: Vec::new() });
        for (at, &wanted) in drawn.iter().enumerate() {
            state.in_instance(scope, at, |state| {
                state.spelling.iter_mut().for_each(|spelling| spelling.done = at);
                rng.iter_mut().for_each(|rng| self.make_wishes(state, scope, rng));
                let found = wishes_aside(state, |state| {
                    let others = shuffled(&mut alphabet, rng.as_deref_mut()).filter(|&other| other != wanted);
                    [wanted].into_iter().chain(others).find(|&letter| self.allows_letter(state, field, letter))
                });
                show(state, found.unwrap_or(wanted));
            });
        }
        *word = state.spelling.take().map_or(drawn, |spelling| spelling.letters);
    }

    fn allows_letter(&self, state: &mut State, field: FieldId, letter: char) -> bool {
        show(state, letter);
        self.meet(state, &self.of_letters[field]) && self.grants_wishes(state)
    }
}

fn show(state: &mut State, letter: char) {
    if let Some(spelling) = &mut state.spelling {
        spelling.letters[spelling.done] = letter;
        spelling.shown = spelling.done + 1;
    }
}

/// Only as far as they are asked for.
fn shuffled(letters: &mut [char], mut rng: Option<&mut Rng>) -> impl Iterator<Item = char> {
    (0..letters.len()).map(move |at| {
        rng.iter_mut().for_each(|rng| letters.swap(at, rng.usize(at..letters.len())));
        letters[at]
    })
}
