//! What a statement leaves to be understood of its words: how long they are, and which characters they have.

use std::collections::BTreeSet;

use super::Parts;
use super::samples::Seen;
use crate::facts::{alphabet, choices, has_upper_bound};
use crate::formula::{Formula, apply, joined, whole};
use crate::grammar::{self, TokenKind};
use crate::inputs::{Inputs, Kind};
use crate::notation;
use crate::reading::Reader;

const WORDS_FOR_LENGTH: [&str; 4] = ["length", "size", "width", "dimension"];
const WORDS_FOR_CHARACTER: [&str; 6] = ["character", "letter", "symbol", "column", "digit", "bracket"];

/// Gives a sentence for each word that has only the samples' characters.
pub fn complete(reader: &mut Reader, inputs: &Inputs, parts: &Parts, seen: &[Seen]) -> Vec<String> {
    let is_tag = |variable: usize| inputs.forms.iter().any(|form| form.tag == variable);
    let words = Vec::from_iter((0..seen.len()).filter(|&own| inputs.variables[own].kind == Kind::Word && !is_tag(own)));
    give_values(reader, inputs, parts);
    let mut unspelled = Vec::new();
    for &word in &words {
        if choices(word, &reader.facts).is_some() {
            continue;
        }
        give_length(reader, inputs, word);
        if alphabet(word, &reader.facts).is_none()
            && !give_alphabet(reader, inputs, word, parts, &seen[word].characters, words.len() == 1)
        {
            let name = &inputs.variables[word].name;
            unspelled.push(format!(
                "{name} has the form that the statement gives; the layout has only the samples' characters."
            ));
        }
    }
    unspelled
}

/// A statement that explains each value, as in "1 if the cell is black", has listed them.
fn give_values(reader: &mut Reader, inputs: &Inputs, parts: &Parts) {
    let is_open = |own: &usize| {
        inputs.variables[*own].kind == Kind::Integer
            && crate::facts::bounds(&inputs.each(*own), &reader.facts).is_empty()
            && choices(*own, &reader.facts).is_none()
    };
    let open = Vec::from_iter((0..inputs.variables.len()).filter(is_open));
    let mut values = BTreeSet::new();
    for chart in
        parts.input.iter().filter(|_| !open.is_empty()).flat_map(|text| notation::sentences(text)).map(grammar::chart)
    {
        values.extend((0..chart.tokens.len()).filter_map(|at| chart.longest("EXPLAINED_NUMBER", at)?.1.as_whole()));
    }
    for variable in open.into_iter().filter(|_| values.len() > 1) {
        reader.assume(&joined("or", values.iter().map(|value| inputs.each(variable).to("==", &whole(*value)))));
    }
}

/// A number that is called a length is the word's, if the samples agree. With no other bound, any earlier one may be.
fn give_length(reader: &mut Reader, inputs: &Inputs, word: usize) {
    let length = apply("length", [inputs.each(word)]);
    if crate::facts::bounds(&length, &reader.facts).iter().any(|(relation, _)| *relation == "==") {
        return;
    }
    let is_length = |size: usize| {
        let counts_characters = |(noun, count): &(String, Formula)| {
            WORDS_FOR_CHARACTER.contains(&noun.as_str()) && *count == inputs.each(size)
        };
        WORDS_FOR_LENGTH.iter().any(|noun| inputs.variables[size].is_called(noun))
            || inputs.counted.iter().any(counts_characters)
    };
    let is_open = !has_upper_bound(&length, &reader.facts);
    let is_in_sight = |own: &usize| {
        inputs.variables[*own].kind == Kind::Integer
            && inputs.variables[word].loops.starts_with(&inputs.variables[*own].loops)
    };
    let mut sizes = Vec::from_iter((0..word).rev().filter(is_in_sight).filter(|&size| is_open || is_length(size)));
    sizes.sort_by_key(|&size| !is_length(size));
    sizes.into_iter().any(|size| reader.assume(&apply("size", [inputs.each(word)]).to("==", &inputs.each(size))));
}

/// A statement that explains each character, as in "`#` is a wall", has listed them.
fn give_alphabet(
    reader: &mut Reader,
    inputs: &Inputs,
    word: usize,
    parts: &Parts,
    seen: &BTreeSet<char>,
    is_only_word: bool,
) -> bool {
    let quoted = |paragraphs: &[String]| {
        let tokens = paragraphs.iter().filter(|text| text.contains('`')).flat_map(|text| grammar::chart(text).tokens);
        BTreeSet::from_iter(
            tokens.filter(|token| token.kind == TokenKind::Quoted).filter_map(|token| token.text.parse::<char>().ok()),
        )
    };
    let in_input = &quoted(&parts.input) | &quoted(&parts.constraints);
    // Other words and the output have characters too, so only those that the samples show are sure.
    let allowed = if is_only_word && seen.is_subset(&in_input) { &in_input } else { seen };
    let among = apply("among", [Formula::Text(allowed.iter().collect())]);
    seen.is_subset(&(&in_input | &quoted(&parts.legend)))
        && reader.assume(&apply("is", [apply("characters", [inputs.each(word)]), among]))
}

/// Whether a number is in a sentence that was not understood, beside a word that is said of text.
pub fn may_be_word(inputs: &Inputs, variable: usize, unread: &[String]) -> bool {
    let own = &inputs.variables[variable];
    let is_count =
        inputs.loops.iter().any(|other| other.range.last.cells().iter().any(|(count, _)| *count == variable));
    let suggests_text = |sentence: &String| {
        let chart = grammar::chart(sentence);
        let names =
            |token: &grammar::Token| token.symbol.as_ref().and_then(|name| name.split('_').next()) == Some(&own.base);
        chart.find("OF_TEXT", 0).is_some()
            && (chart.tokens.iter().any(names) || chart.tokens.iter().all(|token| token.symbol.is_none()))
    };
    own.kind == Kind::Integer && !is_count && unread.iter().any(suggests_text)
}
