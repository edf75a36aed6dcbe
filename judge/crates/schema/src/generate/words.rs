//! Draws words, and places the letters that `occurs` asks for.

use judge_value::Value;

use super::numbers::Numbers;
use super::pattern::{Band, Odd, Pattern};
use crate::expression::Relation;
use crate::fold::Fold;
use crate::model::{Comparison, Condition, FieldId, ScopeId, Term};
use crate::squares;
use crate::state::State;

/// One to three of the letters, as a rule the first ones; or all of them.
pub fn some_letters(numbers: &mut Numbers, all: &[char]) -> Vec<char> {
    let mut letters = all.to_vec();
    if numbers.one_in(3) {
        numbers.rng.shuffle(&mut letters);
    }
    letters.truncate(numbers.pick(&[1, 2, 2, 2, 3, 3, usize::MAX, usize::MAX, usize::MAX]));
    letters.sort_unstable();
    letters
}

pub fn letters_in(band: Band, all: &[char]) -> Vec<char> {
    let (first, last) = band.of((0, all.len().saturating_sub(1) as i64));
    all.get(first as usize..=last as usize).unwrap_or_default().to_vec()
}

pub fn place_odd_letter(word: &mut [char], odd: Odd, alphabet: &[char]) {
    if let Some(letter) = word.get_mut(odd.position(word.len()))
        && let Ok(rank) = alphabet.binary_search(letter)
    {
        *letter = alphabet[odd.moved(rank as i64, (0, alphabet.len() as i64 - 1)) as usize];
    }
}

pub fn word(numbers: &mut Numbers, pattern: Pattern, letters: &[char], length: usize, is_distinct: bool) -> Vec<char> {
    let ranks = numbers.sequence(pattern, (0, letters.len() as i64 - 1), length, is_distinct);
    ranks.into_iter().map(|rank| letters[rank as usize]).collect()
}

/// Now and then makes the word a palindrome, periodic, a stretched motif, or in part a copy of an `earlier` one.
pub fn give_structure(numbers: &mut Numbers, word: &mut [char], earlier: &[char], alphabet: &[char]) {
    let length = word.len();
    match numbers.rng.u8(..13) {
        _ if length == 0 => {}
        0 => (0..length / 2).for_each(|at| word[length - 1 - at] = word[at]),
        1 => {
            let period = numbers.rng.usize(1..=length.div_ceil(2));
            (period..length).for_each(|at| word[at] = word[at - period]);
        }
        2..=5 if !earlier.is_empty() => copy_part(numbers, word, earlier, alphabet),
        6 | 7 => stretch_motif(numbers, word),
        _ => {}
    }
}

/// Now and then it also disturbs the copy.
fn copy_part(numbers: &mut Numbers, word: &mut [char], earlier: &[char], alphabet: &[char]) {
    let most = word.len().min(earlier.len());
    let copied = if numbers.one_in(3) { numbers.rng.usize(1..=most) } else { most };
    let mut start_within = |length: usize| {
        let anywhere = numbers.rng.usize(..=length - copied);
        numbers.pick(&[0, length - copied, anywhere])
    };
    let from = start_within(earlier.len());
    let to = start_within(word.len());
    word[to..to + copied].copy_from_slice(&earlier[from..from + copied]);
    let here = numbers.rng.usize(..word.len());
    let there = numbers.rng.usize(..word.len());
    match numbers.rng.u8(..7) {
        0 => word.swap(here, there),
        1 => word.rotate_left(here),
        2 => word.reverse(),
        3 => {
            let shift = numbers.rng.usize(..alphabet.len());
            let shifted = |letter: &char| (alphabet.partition_point(|other| other < letter) + shift) % alphabet.len();
            word.iter_mut().for_each(|letter| *letter = alphabet[shifted(letter)]);
        }
        _ => {}
    }
}

/// Its first few different letters again and again, each in a short run: `AARCC ARC AAARC`.
fn stretch_motif(numbers: &mut Numbers, word: &mut [char]) {
    let mut motif = Vec::new();
    for &letter in word.iter() {
        if !motif.contains(&letter) {
            motif.push(letter);
        }
    }
    motif.truncate(numbers.rng.usize(2..=4));
    let longest: Vec<usize> = motif.iter().map(|_| numbers.pick(&[1, 2, 4])).collect();
    let runs = motif.iter().zip(&longest).cycle();
    let letters = runs.flat_map(|(&letter, &longest)| std::iter::repeat_n(letter, numbers.rng.usize(1..=longest)));
    word.iter_mut().zip(letters).for_each(|(place, letter)| *place = letter);
}

/// A rule like `occurs(row, "S") == 1`, with the count on the left.
struct Quota<'a> {
    field: FieldId,
    letter: char,
    relation: Relation,
    amount: &'a Term,
}

fn quota(comparison: &Comparison) -> Option<Quota<'_>> {
    fn counted(term: &Term) -> Option<(FieldId, char)> {
        match term {
            Term::Total(total) if total.fold == Fold::Sum => counted(&total.term),
            Term::Occurs(place, text) if place.steps.is_empty() => Some((place.field, text.parse().ok()?)),
            _ => None,
        }
    }
    let Comparison { left, relation, right, .. } = comparison;
    if let Some((field, letter)) = counted(&left.term) {
        return Some(Quota { field, letter, relation: *relation, amount: &right.term });
    }
    let (field, letter) = counted(&right.term)?;
    Some(Quota { field, letter, relation: relation.mirrored(), amount: &left.term })
}

/// Changes letters at random places until the scope's quotas are met.
pub fn meet_quotas(numbers: &mut Numbers, state: &mut State, scope: ScopeId) {
    let schema = state.schema;
    let mut quotas = Vec::new();
    for rule in schema.rules.iter().filter(|rule| rule.checked_in == scope) {
        if let Condition::Comparison(comparison) = &rule.condition
            && comparison.path == schema.path(scope)
        {
            quotas.extend(quota(comparison));
        }
    }
    quotas.retain(|quota| schema.encloses(scope, schema.fields[quota.field].scope));
    let reserved: Vec<char> = quotas.iter().map(|quota| quota.letter).collect();
    for quota in &quotas {
        let alphabet = schema.fields[quota.field].domain.letters();
        if !alphabet.contains(&quota.letter) {
            continue;
        }
        let amount = state.least(quota.amount);
        let cells = state.cells_within(quota.field, scope);
        let words = &mut state.input.columns[quota.field][cells];
        let mut letters = squares::letters(words).concat();
        let others = alphabet.iter().copied().filter(|&letter| letter != quota.letter);
        let free: Vec<char> = others.clone().filter(|letter| !reserved.contains(letter)).collect();
        let fillers = if free.is_empty() { others.collect() } else { free };
        meet(numbers, &mut letters, quota, amount, &fillers);
        let mut letters = letters.into_iter();
        for word in words {
            *word = Value::String(letters.by_ref().take(word.length()).collect());
        }
        state.forget_all();
    }
}

/// `fillers` may be added or replaced.
fn meet(numbers: &mut Numbers, letters: &mut [char], quota: &Quota, amount: i64, fillers: &[char]) {
    let present = letters.iter().filter(|&&letter| letter == quota.letter).count() as i64;
    let wanted = match quota.relation {
        Relation::Less => present.min(amount.saturating_sub(1)),
        Relation::AtMost => present.min(amount),
        Relation::Equal => amount,
        Relation::Unequal => present,
        Relation::AtLeast => present.max(amount),
        Relation::Greater => present.max(amount.saturating_add(1)),
    };
    let is_replaceable =
        |&at: &usize| if wanted < present { letters[at] == quota.letter } else { fillers.contains(&letters[at]) };
    let mut places: Vec<usize> = (0..letters.len()).filter(is_replaceable).collect();
    numbers.rng.shuffle(&mut places);
    if fillers.is_empty() {
        return;
    }
    for at in places.into_iter().take(wanted.abs_diff(present) as usize) {
        letters[at] = if wanted < present { numbers.pick(fillers) } else { quota.letter };
    }
}
