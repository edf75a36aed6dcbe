//! Cuts lists, tuples and chains into their items.

/// The pieces between the signs that `is_sign` picks outside brackets, and those signs.
pub fn split_outside_brackets(text: &str, is_sign: impl Fn(char) -> bool) -> (Vec<&str>, Vec<char>) {
    let mut pieces = Vec::new();
    let mut signs = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    for (at, character) in text.char_indices() {
        match character {
            '(' | '{' | '[' => depth += 1,
            ')' | '}' | ']' => depth -= 1,
            _ if depth == 0 && is_sign(character) => {
                pieces.push(text[start..at].trim());
                signs.push(character);
                start = at + character.len_utf8();
            }
            _ => {}
        }
    }
    pieces.push(text[start..].trim());
    (pieces, signs)
}

/// "a, b and c".
pub fn listed(text: &str) -> Vec<&str> {
    let (pieces, _) = split_outside_brackets(text, |character| character == ',');
    let items = pieces.into_iter().flat_map(|piece| regex!(r"(?:^| )and ").split(piece));
    items.map(str::trim).filter(|item| !item.is_empty()).collect()
}

/// The members of `(x, y)`.
pub fn tuple(text: &str) -> Option<Vec<&str>> {
    let [inside] = matched!(text, r"[({]([^()]*)[)}]")?;
    Some(listed(inside)).filter(|members| members.len() > 1)
}
