//! Words whose brackets balance. Any other character may stand anywhere.

use super::model::{FieldId, PropertyKind, Schema};

const PAIRS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('{', '}')];

fn closer_of(opener: char) -> Option<char> {
    PAIRS.into_iter().find(|pair| pair.0 == opener).map(|pair| pair.1)
}

pub fn is_bracket(letter: char) -> bool {
    PAIRS.into_iter().any(|(opener, closer)| letter == opener || letter == closer)
}

/// The pairs that the alphabet has both halves of.
pub fn pairs_in(alphabet: &[char]) -> Vec<(char, char)> {
    PAIRS.into_iter().filter(|(opener, closer)| alphabet.contains(opener) && alphabet.contains(closer)).collect()
}

/// The place of a bracket that has no partner.
pub fn unmatched(word: &[char]) -> Option<usize> {
    let mut open = Vec::new();
    for (at, &letter) in word.iter().enumerate().filter(|(_, letter)| is_bracket(**letter)) {
        match closer_of(letter) {
            Some(closer) => open.push((at, closer)),
            None if open.pop().is_some_and(|(_, closer)| closer == letter) => {}
            None => return Some(at),
        }
    }
    open.pop().map(|(at, _)| at)
}

/// If a rule asks it of the field, changes the letters that keep the word from balancing.
pub fn mend(schema: &Schema, field: FieldId, word: &mut [char]) {
    if !schema.properties().any(|(_, property)| property.kind == PropertyKind::Brackets && property.fields == [field]) {
        return;
    }
    let alphabet = schema.fields[field].domain.letters();
    let pairs = pairs_in(alphabet);
    let filler = alphabet.iter().copied().find(|&letter| !is_bracket(letter));
    let mut closers = Vec::new();
    for (left, letter) in (1..=word.len()).rev().zip(word) {
        let pair = pairs.iter().find(|(opener, closer)| letter == opener || letter == closer).or(pairs.first());
        let must_close = closers.len() == left;
        if !is_bracket(*letter) && !must_close {
            continue;
        }
        let opens = closers.is_empty() || closer_of(*letter).is_some();
        *letter = match pair.filter(|_| opens && closers.len() + 2 <= left) {
            Some(&(opener, closer)) => {
                closers.push(closer);
                opener
            }
            None => closers.pop().or(filler).unwrap_or(*letter),
        };
    }
}
