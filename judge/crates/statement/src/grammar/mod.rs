//! Parses a sentence by the rules in `grammar/`. It knows nothing of the input, so it gives every reading.

mod building;
mod chart;
mod rules;
mod tokens;

pub use building::generalised;
pub use chart::{Chart, MOST_TOKENS};
pub use tokens::{Kind as TokenKind, Token, tokens};

/// For text whose variables are marked, or are single letters.
pub fn chart(text: &str) -> Chart {
    Chart::new(tokens(text, &|_| None))
}

/// In digits or in words.
pub fn whole_number(text: &str) -> Option<i128> {
    chart(text).longest("FORMULA", 0)?.1.as_whole()
}
