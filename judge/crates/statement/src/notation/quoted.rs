//! Quoted text, moved to a private block of Unicode so that no pattern matches inside it.

use crate::patterns::first_group;

const PRIVATE: u32 = 0xf_0000;

pub fn hidden(text: &str) -> String {
    let quoted = regex!(
        r#"["'“‘«]`([^`]+)`["'”’»]|`([^`]+)`|["'“‘«]?\$*\\(?:texttt|mathtt)\{([^{}]+)\}\$*["'”’»]"#,
        r#"|\B["'“‘]\\?(.)["'”’]|\B["“«]([^"”»]{1,60})["”»]|\B['‘](\w+|\$+[^$]{1,3}\$+)['’]\B|\\(?:texttt|mathtt)\{([^{}]+)\}"#
    );
    let hide = |found: &regex_lite::Captures| {
        let inside = first_group(found).unwrap_or_default();
        let bare = if inside.len() > 1 { inside.replace(['$', '`'], "").replace("\\ ", " ") } else { inside.into() };
        let bare = if bare.len() > 1 { bare.trim().replace('\\', "") } else { bare };
        let bare = matched!(&bare, r#"["'](.+)["']"#).map_or(bare.as_str(), |[inside]| inside);
        let moved = bare.chars().map(|character| match character.is_ascii() {
            true => char::from_u32(PRIVATE + character as u32).unwrap_or(character),
            false => character,
        });
        // A dollar that the quotes held only one of still opens or closes a formula.
        let has_odd_dollar = found.get(3).is_some() && regex!(r"\$+").find_iter(&found[0]).count() == 1;
        format!("`{}`{}", String::from_iter(moved), if has_odd_dollar { "$" } else { "" })
    };
    quoted.replace_all(text, hide).into_owned()
}

pub fn revealed(text: &str) -> String {
    let reveal = |character: char| match (character as u32).checked_sub(PRIVATE) {
        Some(code @ ..128) => char::from(code as u8),
        _ => character,
    };
    text.chars().map(reveal).collect()
}

/// What stands between the backticks.
pub fn unquoted(quoted: &str) -> String {
    revealed(quoted.trim_matches('`'))
}
