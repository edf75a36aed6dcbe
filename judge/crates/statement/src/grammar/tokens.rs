//! Cuts plain notation into words, symbols, numbers, quoted texts and signs.

use crate::notation::{follows_article, unquoted};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Word,
    /// One that cannot be a word.
    Symbol,
    Number,
    Quoted,
    Sign,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// A word is in lower case.
    pub text: String,
    /// As it is written, if it may name a variable. Where it may be a word too, the grammar decides.
    pub symbol: Option<String>,
    /// Whether no space stands before it.
    pub is_tight: bool,
}

/// Says which variable a word names, and with which subscript, as `from_i` names a column.
pub type Naming<'a> = &'a dyn Fn(&str) -> Option<(String, Option<String>)>;

const FORMULA_SIGNS: [char; 7] = ['≤', '<', '≥', '>', '=', '≠', '*'];

impl Token {
    fn new(kind: Kind, text: &str, is_tight: bool) -> Self {
        Self { kind, text: text.into(), symbol: None, is_tight }
    }

    fn symbol(name: &str, is_tight: bool) -> Self {
        Self { symbol: Some(name.into()), ..Self::new(Kind::Symbol, name, is_tight) }
    }

    pub fn is(&self, text: &str) -> bool {
        self.text == text && !matches!(self.kind, Kind::Symbol | Kind::Quoted)
    }
}

pub fn tokens(text: &str, naming: Naming) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut at = 0;
    while let Some(start) = text[at..].find(|next: char| !next.is_whitespace()).map(|spaces| at + spaces) {
        let is_tight = start == at && at > 0;
        let (kind, length) = scan(&text[start..]);
        at = start + length;
        let (before, written, after) = (&text[..start], &text[start..at], &text[at..]);
        match kind {
            Kind::Quoted => tokens.push(Token::new(kind, &unquoted(written), is_tight)),
            Kind::Word => add_word(&mut tokens, [before, written, after], is_tight, naming),
            // `==` is one sign, and a backslash is what remains of an unknown command.
            Kind::Sign if written == "\\" || (written == "=" && before.ends_with('=')) => {}
            _ => tokens.push(Token::new(kind, written, is_tight)),
        }
    }
    tokens
}

/// The kind and the length of the token that starts the text.
fn scan(text: &str) -> (Kind, usize) {
    let first = text.chars().next().unwrap_or_default();
    let length = |pattern: &regex_lite::Regex| pattern.find(text).map(|found| found.end());
    let found = match first {
        '`' => text[1..].find('`').map(|inside| (Kind::Quoted, inside + 2)),
        '0'..='9' => length(regex!(r"^\d+(?:\.\d+)?(?:e[-+]?\d+\b)?")).map(|length| (Kind::Number, length)),
        _ => length(regex!(r"^\$?[a-z](?:[a-z\d]|_[a-z\d])*(?:'t\b)?|^'(?:s|re|th)\b"))
            .map(|length| (Kind::Word, length)),
    };
    found.unwrap_or((Kind::Sign, first.len_utf8()))
}

fn add_word(tokens: &mut Vec<Token>, [before, written, after]: [&str; 3], is_tight: bool, naming: Naming) {
    let name = written.trim_start_matches('$');
    let lower = name.to_lowercase();
    let word = |text: &str| Token::new(Kind::Word, text, false);
    if let Some(verb) = lower.strip_suffix("n't").or((lower == "cannot").then_some("can")) {
        let irregular = [("wo", "will"), ("ca", "can")].into_iter().find(|(short, _)| *short == verb);
        return tokens.extend([word(irregular.map_or(verb, |(_, full)| full)), word("not")]);
    }
    match lower.as_str() {
        "'s" if tokens.last().is_some_and(|last| last.is("it") || last.is("there")) => return tokens.push(word("is")),
        "'re" => return tokens.push(word("are")),
        "'th" => return tokens.push(word("th")),
        "'s" => return,
        _ => {}
    }
    let named = naming(name);
    if let Some((base, Some(subscript))) = &named {
        tokens.push(Token::symbol(base, is_tight));
        return tokens.extend(self::tokens(&format!("_{{{subscript}}}"), &|_| None));
    }
    let is_marked = written.starts_with('$');
    let is_in_formula = before.ends_with(FORMULA_SIGNS) || after.starts_with(FORMULA_SIGNS) || after.starts_with('_');
    let is_code = name.contains('_') || (name.len() > 1 && name.bytes().all(|letter| letter.is_ascii_uppercase()));
    let is_article = lower == "a" && !is_marked && follows_article(after);
    let may_be_symbol = !is_article && (is_marked || is_in_formula || is_code || named.is_some() || name.len() == 1);
    // A hyphen inside a compound is no minus.
    let is_in_compound = is_tight && (lower == "th" || !(may_be_symbol || ["min", "max"].contains(&&*lower)));
    tokens.pop_if(|sign| is_in_compound && (sign.is("^") || (sign.is("-") && (sign.is_tight || lower == "th"))));
    let is_only_symbol = may_be_symbol && name.len() == 1 && (is_marked || lower == "a");
    let symbol = may_be_symbol.then(|| named.map_or(name.into(), |(base, _)| base));
    tokens
        .push(Token { symbol, ..Token::new(if is_only_symbol { Kind::Symbol } else { Kind::Word }, &lower, is_tight) });
}
