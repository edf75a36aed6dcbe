//! Plain notation: the one form in which the prose and mathematics of every site are read.
//!
//! A variable has a `$` before it, a subscript is in braces, and each sign has one spelling:
//! `1≤$a_{$i}≤2*10^{5}`. A quoted text is between backticks, and hidden from every pattern.

mod quoted;
mod scripts;
mod tex;

pub use quoted::unquoted;
pub use scripts::spelled_scripts;

use super::patterns::rewritten;

/// Stands for a formula that is only a picture.
pub const PICTURE: char = '▣';

/// From text whose formulas are TeX between dollars, and whose code is between backticks.
pub fn plain(text: &str) -> String {
    let text = quoted::hidden(&spelled_scripts(text, |sign, script| format!("{sign}{{{script}}}")));
    let pieces = regex!(r"\$+|\\[()\[\]]").split(&text).enumerate();
    let converted: String = pieces.map(|(index, piece)| tex::convert(piece, index % 2 == 1)).collect();
    tidied(&converted)
}

/// Puts the `$` before variables in plain notation that came without. `meaning` gets a word and its two sides.
pub fn marked(text: &str, meaning: impl Fn(&str, &str, &str) -> Option<String>) -> String {
    let marked = regex!(r"(\$?)([a-z](?:[a-z\d]|_[a-z\d])*)").replace_all(text, |found: &regex_lite::Captures| {
        let word = found.get(2).expect("the word always takes part");
        let before = last_words(&text[..word.start()]);
        let after = &text[word.end()..];
        let is_exponent = before.ends_with(|last: char| last.is_ascii_digit()) && is!(word.as_str(), r"e\d*");
        let is_ending = regex!(r"\w['’]$").is_match(before);
        let is_free = found[1].is_empty() && !is_exponent && !is_ending;
        is_free.then(|| meaning(word.as_str(), before, after)).flatten().unwrap_or_else(|| found[0].to_owned())
    });
    tidied(&marked)
}

/// Enough to tell what a word means. Matching against all that comes before each word would take quadratic time.
fn last_words(text: &str) -> &str {
    const CHARACTERS: usize = 40;
    &text[text.char_indices().nth_back(CHARACTERS).map_or(0, |(at, _)| at)..]
}

/// Whether a lone "a" before this text is the article.
pub fn follows_article(after: &str) -> bool {
    let is_about_variable = regex!(
        r"^ (?:and|or|is|are|of|in|to|as|for|if|that|which|will|must|has|have|contains?|consists?|consisting",
        r"|does|do|can|may|with|where|denotes?|denoting|representing|equals|inclusive|lines|integers|both|each)\b"
    );
    regex!(r"^ (?:[a-z]{2}|[`\d]|[a-z]-)").is_match(after) && !is_about_variable.is_match(after)
}

fn tidied(text: &str) -> String {
    let text = rewritten(
        text,
        &[
            // Twice, since the groups of digits overlap.
            (regex!(r"(\d)(?:\x{2009}|\{,\})(\d{3})"), "$1$2"),
            (regex!(r"(\d)(?:\x{2009}|\{,\})(\d{3})"), "$1$2"),
            (regex!(r"[\s\x{2009}]+"), " "),
            (regex!(r"(\d), 000\b"), "${1}000"),
            (regex!(r"\.(?: ?\.)+"), "…"),
            (regex!(r"…+"), "…"),
            (regex!(r"[_^]\{ ?\}"), ""),
            (regex!(r"<="), "≤"),
            (regex!(r">="), "≥"),
            (regex!(r"!="), "≠"),
            (regex!(r" ?([≤<≥>≠=∈⇒^]) ?"), "$1"),
            (regex!(r"([(\[{]) "), "$1"),
            (regex!(r" ([)\]},;]|_\{)"), "$1"),
            (regex!(r"(\$\w+)\[([^\[\]]+)\]\[([^\[\]]+)\]"), "${1}_{$2,$3}"),
            (regex!(r"(\$\w+)\[([^\[\]]+)\]"), "${1}_{$2}"),
            (regex!(r"(\$\w)(?: ?- ?| |\^\{?\$?)th\b\}?"), "$1-th"),
            (regex!(r"\$?\b([ijk])'?th\b"), "$$$1-th"),
            (regex!(r"(?-i)_\{\$([ij]) ?\$?([ijnmNM])\}"), "_{$$$1,$$$2}"),
            (regex!(r"(?-i)_\{\$([ij])(\d)\}"), "_{$$$1,$2}"),
            (regex!(r"(\d)'(\d{3})\b"), "$1$2"),
        ],
    );
    let grouped = regex!(r"(^|[^\w.,{\[])([1-9]\d{0,2}(?:,\d{3})+|[1-9]\d{0,2}(?: \d{3})+)\b");
    let joined = grouped.replace_all(&text, |found: &regex_lite::Captures| {
        format!("{}{}", &found[1], found[2].replace([',', ' '], ""))
    });
    joined.trim().to_owned()
}

/// Splits plain notation at the ends of its sentences.
pub fn sentences(text: &str) -> Vec<&str> {
    let mut sentences = Vec::new();
    let mut start = 0;
    for end in regex!(r"(?-i)[^ .][.!?] [A-Z$]").find_iter(text) {
        let stop = end.end() - 2;
        let sentence = &text[start..stop];
        let is_in_brackets =
            sentence.matches('(').count() > sentence.matches(')').count() && text[stop..].contains(')');
        if !is_in_brackets && !regex!(r"\b(?:i\. ?e|e\. ?g|mr|mrs|dr|vs)\.$").is_match(sentence) {
            sentences.push(sentence);
            start = stop + 1;
        }
    }
    sentences.push(&text[start..]);
    sentences.retain(|sentence| sentence.contains(char::is_alphanumeric) || sentence.contains(PICTURE));
    sentences
}

/// Plain notation as a person would type it.
pub fn readable(text: &str) -> String {
    let text = rewritten(
        text,
        &[(regex!(r"\$"), ""), (regex!(r"([_^])\{(\w+)\}"), "$1$2"), (regex!(r"([≤<≥>≠=∈⇒])"), " $1 ")],
    );
    quoted::revealed(&text.replace(PICTURE, "[a formula in a picture]"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_formula_comes_out_alike() {
        for text in [
            r"$1 \leq a_i, b_{i+1} \le 200\,000$",
            r"$$$1\leqq a_i,\ b_{i + 1}≦2{}00{,}000$$$",
            r"\(1 <= a[i], b[i+1] <= 200,000\)",
        ] {
            assert_eq!(plain(text).replace(' ', ""), "1≤$a_{$i},$b_{$i+1}≤200000", "{text}");
        }
        assert_eq!(plain(r"$M \le \min\left(\frac{N(N-1)}2, 9\right)$"), "$M≤min((($N($N-1))/(2)), 9)");
    }

    #[test]
    fn quoted_text_is_not_read_as_notation() {
        let text = plain(r#"$s$ has '`$`', "a. B" or `<=`. So be it."#);
        assert_eq!(sentences(&text).len(), 2);
        assert_eq!(readable(&text), "s has `$`, `a. B` or `<=`. So be it.");
    }
}
