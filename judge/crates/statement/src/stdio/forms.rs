//! Opens the quotes around the form of a query, such as `1 l r`, so that the grammar can read its values.

use crate::grammar::{self, Token, TokenKind};
use crate::notation;

/// Quoted text with a space in it becomes its own tokens, between `«` and `»`.
pub fn with_open_quotes(tokens: Vec<Token>) -> Vec<Token> {
    let opened = |token: Token| {
        let Some((tag, values)) = token.text.split_once(' ').filter(|_| token.kind == TokenKind::Quoted) else {
            return vec![token];
        };
        let [open, close] = ["«", "»"].map(|sign| grammar::chart(sign).tokens);
        let as_formula = |text: &str| grammar::chart(&notation::plain(&format!("${text}$"))).tokens;
        // A line with no tag starts with a value.
        if is!(tag, r"(?-i)[a-z](?:_.*)?,?") {
            return [open, as_formula(&token.text), close].concat();
        }
        let tag = Token {
            text: tag.into(),
            kind: if is!(tag, r"\d+") { TokenKind::Number } else { TokenKind::Quoted },
            ..token.clone()
        };
        [open, vec![tag], as_formula(values), close].concat()
    };
    tokens.into_iter().flat_map(opened).collect()
}
