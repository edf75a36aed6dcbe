//! Brings the letters of words nearer to the first.

use judge_value::Value;

use super::runs::sweep;
use super::search::{Search, TINY};
use crate::input::Cell;
use crate::model::FieldId;
use crate::state::text_of;

/// The `cells` hold one word, and change together.
pub fn simplify_word(search: &mut Search, cells: &[Cell]) {
    let alphabet = search.domain(cells[0].0).letters().to_vec();
    if search.size <= TINY {
        try_shorter_words(search, cells, &alphabet);
    }
    for &simple in alphabet.iter().take(3) {
        let letters = search.letters(cells[0]);
        let places = (0..letters.len()).filter(|&place| letters[place] > simple).collect();
        sweep(search, places, |search, run| {
            let mut word = search.letters(cells[0]);
            for &place in run {
                word.get_mut(place).into_iter().for_each(|letter| *letter = simple);
            }
            offer_word(search, cells, &word)
        });
    }
}

fn offer_word(search: &mut Search, cells: &[Cell], word: &[char]) -> bool {
    let word = Value::String(word.iter().collect());
    search.offer_cells(cells.iter().map(|&cell| (cell, word.clone())))
}

/// Cutting alone gets stuck where only a different short word also fails.
fn try_shorter_words(search: &mut Search, cells: &[Cell], alphabet: &[char]) {
    let length = search.letters(cells[0]).len();
    for word in short_words(alphabet) {
        if word.len() < length && offer_word(search, cells, &word) {
            return;
        }
    }
}

/// Exchanges a letter with a simpler one in every word, which keeps equal words equal.
pub fn rename_letters(search: &mut Search) {
    let words: Vec<FieldId> = search.value_fields().into_iter().filter(|&field| search.is_word(field)).collect();
    let Some(alphabet) = words.first().map(|&field| search.domain(field).letters().to_vec()) else { return };
    for (index, &old) in alphabet.iter().enumerate() {
        let mut all_words = words.iter().flat_map(|&field| &search.best.columns[field]);
        if !all_words.any(|word| text_of(word).contains(old)) {
            continue;
        }
        for &new in &alphabet[..index.min(4)] {
            let swap = |columns: &mut [Vec<Value>]| {
                words.iter().for_each(|&field| swap_letters(&mut columns[field], old, new));
            };
            if search.offer_edit(swap) {
                break;
            }
        }
    }
}

fn swap_letters(words: &mut [Value], a: char, b: char) {
    let swapped = |letter| match letter {
        _ if letter == a => b,
        _ if letter == b => a,
        _ => letter,
    };
    for word in words {
        *word = Value::String(text_of(word).chars().map(swapped).collect());
    }
}

/// The first few words over an alphabet, shortest first.
fn short_words(alphabet: &[char]) -> Vec<Vec<char>> {
    const MOST: usize = 16;
    let mut words = vec![Vec::new()];
    let mut extended = 0;
    while !alphabet.is_empty() && words.len() + alphabet.len() <= MOST {
        let stem = words[extended].clone();
        words.extend(alphabet.iter().map(|&letter| [&stem[..], &[letter]].concat()));
        extended += 1;
    }
    words
}
