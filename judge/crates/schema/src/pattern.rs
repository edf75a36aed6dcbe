//! A regular expression that must match all of a word.

use regex_lite::Regex;
use winnow::Parser;
use winnow::combinator::{alt, delimited, not, opt, preceded, repeat, separated};
use winnow::error::EmptyError;
use winnow::token::{any, none_of, one_of, take_until, take_while};

#[derive(Clone, Debug)]
pub struct WordPattern(Regex);

/// A part of a pattern.
pub enum Piece {
    /// Whether it takes each letter of an alphabet.
    Letter(Vec<bool>),
    /// One of several sequences.
    Either(Vec<Vec<Piece>>),
    Repeated {
        piece: Box<Piece>,
        least: usize,
        most: Option<usize>,
    },
}

impl WordPattern {
    pub fn parse(text: &str) -> Result<Self, String> {
        // Alone first, so that a stray bracket cannot pair with those added here.
        let whole = Regex::new(text).and_then(|_| Regex::new(&format!("(?s)^(?:{text})$")));
        whole.map(Self).map_err(|error| format!("this is not a regular expression: {error}"))
    }

    pub fn matches(&self, word: &str) -> bool {
        self.0.is_match(word)
    }

    /// `None` if it has flags, or looks at what lies around a letter.
    pub fn pieces(&self, alphabet: &[char]) -> Option<Piece> {
        let text = self.0.as_str().strip_prefix("(?s)^(?:")?.strip_suffix(")$")?;
        let text = text.strip_prefix('^').unwrap_or(text);
        let text = text.strip_suffix('$').filter(|text| !text.ends_with('\\')).unwrap_or(text);
        (|text: &mut &str| either(text, alphabet)).parse(text).ok()
    }
}

impl PartialEq for WordPattern {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_str() == other.0.as_str()
    }
}

/// The expression has been compiled, so its syntax is right and its depth is bounded.
fn either(text: &mut &str, alphabet: &[char]) -> Result<Piece, EmptyError> {
    let sequence = repeat::<_, _, Vec<Piece>, _, _>(0.., |text: &mut &str| repeated(text, alphabet));
    separated(1.., sequence, '|').map(Piece::Either).parse_next(text)
}

fn repeated(text: &mut &str, alphabet: &[char]) -> Result<Piece, EmptyError> {
    let group = delimited(('(', opt("?:")), |text: &mut &str| either(text, alphabet), ')');
    let mut piece = alt((group, one_letter.verify_map(|class| letters_of(class, alphabet)))).parse_next(text)?;
    // A `?` after one of these makes it lazy, which matches the same words.
    while let Some(((least, most), _)) = opt((repetitions, opt('?'))).parse_next(text)? {
        piece = Piece::Repeated { piece: piece.into(), least, most };
    }
    Ok(piece)
}

/// The least and the most.
fn repetitions(text: &mut &str) -> Result<(usize, Option<usize>), EmptyError> {
    let count = || take_while(1.., '0'..='9').parse_to::<usize>();
    let counts = (count(), opt(preceded(',', opt(count()))));
    let counted = delimited('{', counts, '}').map(|(least, most)| (least, most.unwrap_or(Some(least))));
    alt(('*'.value((0, None)), '+'.value((1, None)), '?'.value((0, Some(1))), counted)).parse_next(text)
}

/// A character, an escape, a dot or a class.
fn one_letter<'a>(text: &mut &'a str) -> Result<&'a str, EmptyError> {
    let escape = || ('\\', not(one_of(['b', 'B', 'A', 'z', '<', '>'])), any).void();
    let member = alt((("[:", take_until(0.., ":]"), ":]").void(), escape(), none_of(']').void()));
    let class = ('[', opt('^'), opt(']'), repeat::<_, _, (), _, _>(0.., member), ']').void();
    let plain = none_of(['(', ')', '|', '*', '+', '?', '{', '^', '$', '\\']).void();
    alt((class, escape(), plain)).take().parse_next(text)
}

fn letters_of(class: &str, alphabet: &[char]) -> Option<Piece> {
    let pattern = WordPattern::parse(class).ok()?;
    Some(Piece::Letter(alphabet.iter().map(|letter| pattern.matches(&letter.to_string())).collect()))
}
