//! A square of words that is symmetric or has one letter on its diagonal, as an adjacency matrix is.

use judge_value::Value;

use super::model::{Property, ScopeId};
use super::state::{State, text_of};

pub fn letters(words: &[Value]) -> Vec<Vec<char>> {
    words.iter().map(|word| text_of(word).chars().collect()).collect()
}

/// What is above the diagonal stays.
pub fn mended(rows: &[Vec<char>], property: &Property) -> Vec<Vec<char>> {
    let wanted = |row: usize, column: usize| match property.letter {
        Some(letter) => (row == column).then_some(letter),
        None => rows.get(column)?.get(row).copied().filter(|_| column < row),
    };
    let mend = |(row, letters): (usize, &Vec<char>)| {
        letters.iter().enumerate().map(|(column, &letter)| wanted(row, column).unwrap_or(letter)).collect()
    };
    rows.iter().enumerate().map(mend).collect()
}

/// Makes the squares in the scope's current instance keep their rules.
pub fn mend(state: &mut State, scope: ScopeId) {
    let schema = state.schema;
    for (_, square) in
        schema.properties().filter(|(rule, property)| rule.checked_in == scope && property.kind.is_of_square())
    {
        let cells = state.cells_within(square.fields[0], scope);
        let words = &mut state.input.columns[square.fields[0]][cells];
        let rows = mended(&letters(words), square);
        words.iter_mut().zip(rows).for_each(|(word, row)| *word = Value::String(row.into_iter().collect()));
        state.forget_all();
    }
}
