//! Reads a list of characters in words: "lowercase letters ('a'-'z'), spaces and '?'".

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::language::pattern;
use crate::problem::schema::Alphabet;

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r#"(?i)^(?:(?:between |from )?['"](?<first>\w)['"] ?(?:-|to|through|\.\.\.?) ?['"](?<last>\w)['"]"#,
        r#"|between '(?<low>\w)' and '(?<high>\w)'|(?<bare>\w-\w)\b"#,
        r#"|['"]\\?(?<one>.)['"](?:'?s\b)?(?: ?\([a-z ]+\))?"#,
        r"|(?<class>(?:(?:lower|upper)[ -]?(?:case)? ?(?:and |or )?|capital |english |alphabetic |latin )*letters?|(?:decimal )?digits?|spaces?)\b",
        r"|(?:only|either|or|and|one|of|the|following|characters?|an?|from|in|set|inclusive)\b|[ ,:(){}\[\]]",
        r"|(?<noun>[a-z]+(?: [a-z]+)?) \(')",
    ))
});

/// `None` unless every word is accounted for.
pub fn read(mut text: &str) -> Option<BTreeSet<char>> {
    let mut characters = BTreeSet::new();
    while !text.is_empty() {
        let token = TOKEN.captures(text)?;
        let group = |name| token.name(name).map(|found| found.as_str());
        // A noun is only a name for the characters in the brackets after it.
        text = &text[group("noun").unwrap_or(&token[0]).len()..];
        let ends = group("first").zip(group("last")).or(group("low").zip(group("high")));
        let is_spelled_out = [" ('", "('", " (\"", " '", " between '", " from '", " (a-", " (A-", " (0-", " (1-"]
            .iter()
            .any(|start| text.starts_with(start));
        let range = match (ends, group("bare"), group("class")) {
            (Some((first, last)), ..) => format!("{first}-{last}"),
            (_, Some(bare), _) => bare.to_owned(),
            (.., Some(class)) if !is_spelled_out => class_range(&class.to_lowercase()).to_owned(),
            _ => {
                characters.extend(group("one").unwrap_or_default().chars());
                continue;
            }
        };
        let alphabet = Alphabet::parse(&range).ok().filter(|alphabet| !alphabet.contains('-'))?;
        characters.extend(alphabet.characters());
    }
    (!characters.is_empty()).then_some(characters)
}

fn class_range(class: &str) -> &'static str {
    match (class.contains("lower"), class.contains("upper") || class.contains("capital")) {
        _ if class.contains("digit") => "0-9",
        _ if class.contains("space") => " ",
        (true, false) => "a-z",
        (false, true) => "A-Z",
        _ => "A-Za-z",
    }
}

/// As `chars` is written: with ranges, and any dash last so that it cannot make one.
pub fn spell(characters: &BTreeSet<char>) -> String {
    let listed: Vec<char> = characters.iter().copied().filter(|&character| character != '-').collect();
    let runs =
        listed.chunk_by(|a, b| a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric() && *a as u32 + 1 == *b as u32);
    let spelled = runs.map(|run| match run {
        [first, _, _, .., last] => format!("{first}-{last}"),
        short => String::from_iter(short),
    });
    spelled.chain(characters.get(&'-').map(char::to_string)).collect()
}
