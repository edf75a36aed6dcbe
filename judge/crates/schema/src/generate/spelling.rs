//! Draws one word of an input, in its field's style and within its rules.

use judge_value::Value;

use super::attacks::{Attack, thue_morse_word};
use super::draw::{Draw, Mood};
use super::pattern::Pattern;
use super::words;
use crate::brackets;
use crate::model::{Field, FieldId, PropertyKind};
use crate::state::{State, text_of};

impl Draw<'_> {
    pub fn word(&mut self, state: &mut State, field: FieldId, length: usize, is_free: bool) -> Value {
        let Field { scope, domain, .. } = &state.schema.fields[field];
        let properties = state.schema.properties();
        let of_word = properties.filter(|(rule, property)| rule.checked_in == *scope && property.fields == [field]);
        let kinds = of_word.map(|(_, property)| property.kind).filter(|kind| *kind != PropertyKind::Brackets);
        let kinds = Vec::from_iter(kinds);
        let is_distinct = kinds.iter().any(|kind| *kind != PropertyKind::Sorted);
        let style = &self.styles[field];
        let is_loose = is_free || self.is_retrying;
        let letters = if is_loose || is_distinct { domain.letters() } else { &style.letters };
        let is_varied = self.size.is_varied();
        let pattern = match style.stream.pattern {
            _ if kinds.iter().any(|kind| *kind != PropertyKind::Distinct) => Pattern::Ascending,
            _ if is_loose || (is_varied && self.mood != Mood::Repetitive && self.numbers.rng.bool()) => {
                Pattern::Uniform
            }
            pattern => pattern,
        };
        let mut word = match pattern {
            Pattern::Attack(Attack::ThueMorse) if kinds.is_empty() => {
                thue_morse_word(letters, length, !self.words_drawn.is_multiple_of(2))
            }
            _ => words::word(&mut self.numbers, pattern, letters, length, is_distinct),
        };
        self.words_drawn += 1;
        if kinds.is_empty() && !is_loose {
            self.shape_word(state, field, &mut word);
        }
        brackets::mend(state.schema, field, &mut word);
        self.room.guards.respell(state, field, &mut word, Some(&mut self.numbers.rng));
        self.work += length;
        Value::String(word.into_iter().collect())
    }

    /// Gives a word that no rule orders what it takes from other words, and its odd letter.
    fn shape_word(&mut self, state: &State, field: FieldId, word: &mut [char]) {
        let alphabet = state.schema.fields[field].domain.letters();
        let is_letter = |letter: &char| alphabet.binary_search(letter).is_ok();
        if let Some(borrowed) = self.borrowed(state, field) {
            let letters: Vec<char> = text_of(borrowed).chars().filter(is_letter).take(word.len()).collect();
            word.iter_mut().zip(letters.iter().cycle()).for_each(|(place, letter)| *place = *letter);
        } else if self.size.is_varied() {
            let fits = self.earlier_word.iter().all(is_letter);
            words::give_structure(&mut self.numbers, word, if fits { &self.earlier_word } else { &[] }, alphabet);
            if self.earlier_word.is_empty() || self.numbers.rng.bool() {
                self.earlier_word = word.to_vec();
            }
        }
        if let Some((pattern, band)) = self.styles[field].later {
            let half = word.len() / 2;
            let later =
                words::word(&mut self.numbers, pattern, &words::letters_in(band, alphabet), word.len() - half, false);
            word[half..].copy_from_slice(&later);
        }
        if let Some(odd) = self.odd_here(state, field) {
            words::place_odd_letter(word, odd, alphabet);
        }
    }
}
