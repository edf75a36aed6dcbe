//! Restores what copying flattens: which letters are variables, their subscripts, and powers.

use std::collections::BTreeSet;

use crate::notation::{self, follows_article};
use crate::patterns::{first_group, rewritten};
use crate::shape::is_diagram_line;

/// Rewrites the paragraphs of each section. Gives a note of the numbers that were changed in those that `is_read`.
pub fn restore(sections: &mut [Vec<String>], is_read: impl Fn(usize) -> bool) -> Option<String> {
    let read = (0..sections.len()).filter(|&index| is_read(index)).flat_map(|index| sections[index].clone());
    let read = read.collect::<Vec<_>>().join("\n");
    let names = Names::in_text(&read);
    let keeps_powers = sections.iter().flatten().any(|paragraph| regex!(r"10\^").is_match(paragraph));
    let mut changes = BTreeSet::new();
    for (index, section) in sections.iter_mut().enumerate() {
        for paragraph in section {
            let mut changed = BTreeSet::new();
            let text = if keeps_powers { paragraph.clone() } else { with_powers(paragraph, &mut changed) };
            *paragraph = names.marked(&text);
            changes.extend(changed.into_iter().filter(|_| is_read(index)));
        }
    }
    if !keeps_powers {
        note_doubts(&read, &mut changes);
    }
    let changes = Vec::from_iter(changes).join(", ");
    (!changes.is_empty()).then(|| format!("copying flattens formulas, so it read {changes}"))
}

/// Adds what may have been a power, and is taken as it stands.
pub fn note_doubts(text: &str, changes: &mut BTreeSet<String>) {
    let doubled = regex!(r"\b2[kmn]\b").find_iter(text).map(|found| found.as_str());
    changes.extend(doubled.map(|product| format!("{product} as 2*{} (not a power)", &product[1..])));
    for found in regex!(r"(?:[≤<]|\[\d, )(10[2-9]\d|10[1-9]00+|2[1-46][0-4])\b").captures_iter(text) {
        let start = format!("{} as", &found[1]);
        if &found[1] != "1024" && !changes.iter().any(|change| change.starts_with(&start)) {
            changes.insert(format!("{start} itself (not a power)"));
        }
    }
}

/// Only where a bound stands, and only those that no one writes as a bound.
pub fn with_powers(text: &str, changed: &mut BTreeSet<String>) -> String {
    let powers = [
        (regex!(r"(\*)(10)(\d{1,2})\b"), "^"),
        (regex!(r"(error\b.*|precision\b.*|)\b(10)(-\d{1,2})\b"), "^"),
        (regex!(r"(^-?|[≤<≥>=+(\[,-] ?|(?:exceeds?|than|most|and|to|between|from) )(10)([3-9]|1[0-8])\b"), "^"),
        (regex!(r"([≤<])([nm])([23])\b"), "^"),
        (regex!(r"(<)(2)(1[5-9]|2[0-9]|3[0-2]|6[0-4])\b"), "^"),
        (regex!(r"(≤|-|, )(2)(2[0-9]|3[0-2]|6[0-4])(-1\b|≤|, 2)"), "^"),
        (regex!(r"([≤<(, ])([a-z]\*?\([a-z][-+]1\))(2)\b"), "/"),
    ];
    powers.into_iter().fold(text.to_owned(), |text, (pattern, sign)| {
        let restored = pattern.replace_all(&text, |found: &regex_lite::Captures| {
            let is_difference = found[3].starts_with('-') && found[1].is_empty();
            if is_difference {
                return found[0].to_owned();
            }
            changed.insert(format!("{0}{1} as {0}{sign}{1}", &found[2], &found[3]));
            format!("{}{}{sign}{}{}", &found[1], &found[2], &found[3], found.get(4).map_or("", |after| after.as_str()))
        });
        restored.into_owned()
    })
}

struct Names {
    /// Those that have a subscript somewhere.
    arrays: BTreeSet<String>,
    /// The words that are part of a formula somewhere.
    in_formulas: BTreeSet<String>,
    /// Whether the copy shows subscripts as such.
    keeps_subscripts: bool,
}

impl Names {
    fn in_text(text: &str) -> Self {
        let numbered =
            regex!(r"(?-i)\b([A-Za-z]|id|query|case|test|Query)(?:\d|[ij]\b|ij\b|i[1-9]\b)").captures_iter(text);
        let beside_signs = regex!(r"[≤<≥>≠=|*]([a-z]\w*)|([a-z]\w*)[≤<≥>≠=|*_]|[≤<](?:\w+, ?)+([a-z]\w*), ?\w+[≤<]")
            .captures_iter(text);
        let words = beside_signs.filter_map(|found| first_group(&found));
        Self {
            arrays: numbered.map(|found| found[1].to_owned()).collect(),
            in_formulas: words
                .map(|word| word.trim_end_matches('_').to_owned())
                .filter(|word| !is!(word, "min|max|and|or|if|is"))
                .collect(),
            keeps_subscripts: text.contains("_{"),
        }
    }

    fn marked(&self, text: &str) -> String {
        let is_drawing = !regex!(r"(?-i)\b(?:[a-z]{3,}|[A-Z][a-z]{2,}|is|or)\b(?:[ ,.:]|$)").is_match(text)
            && !text.contains(['≤', '<', '=', '≠', '≥', '>']);
        let text = match is_drawing && !self.keeps_subscripts {
            // In a picture of the input, all that follows a name is its subscript.
            true => rewritten(
                text,
                &[
                    (regex!(r"(?-i)(\d)([A-Za-z]\d)"), "$1 $2"),
                    (
                        regex!(r"(?-i)\b([A-Za-z]|query|case|test|Query)([A-Z\d][\w,+-]*|[a-z][,+-][\w,+-]*)"),
                        "${1}_{$2}",
                    ),
                ],
            ),
            false => text.to_owned(),
        };
        let marked = notation::marked(&text, |word, before, after| self.meaning(word, before, after, is_drawing));
        if is_diagram_line(&marked) { marked } else { with_whole_subscripts(&marked) }
    }

    fn meaning(&self, word: &str, before: &str, after: &str, is_drawing: bool) -> Option<String> {
        let is_in_formula = is_drawing
            || before.ends_with(['≤', '<', '≥', '>', '≠', '=', '|', '*', '+', '{', '^', '/', '…'])
            || after.starts_with(['≤', '<', '≥', '>', '≠', '=', '|', '*', '+', '_', '^', '/', '∈'])
            || regex!(r"(?:\S,|…, ?|\d)$").is_match(before) && !before.ends_with(", ") | before.ends_with("…, ")
            || regex!(r"^,[a-z…]").is_match(after);
        let is_english =
            is!(word, r"a[mnst]|b[ey]|[dgnst]o|[hmw]e|i[fnst]|my|o[fnr]|u[ps]|th|st|nd|rd|min|max|and|for");
        if word.len() == 1 {
            let is_word = (word.eq_ignore_ascii_case("a") && follows_article(after))
                || after.starts_with(".e.")
                || before.ends_with("i.");
            return (is_in_formula || !is_word).then(|| format!("${word}"));
        }
        let split = matched!(word, r"(?-i)(id|[A-Za-z])(\d+|[a-zA-Z]|ij|[ij]\d|\d[a-zA-Z])")
            .filter(|[base, _]| self.arrays.contains(*base) && !self.keeps_subscripts);
        match split {
            Some([base, multiple]) if is!(multiple, r"\d[a-z]") => {
                Some(format!("${base}_{{{}${}}}", &multiple[..1], &multiple[1..]))
            }
            Some([base, subscript]) if is_in_formula || !is_english => {
                let parts = regex!(r"\d+|[a-z]").find_iter(subscript).map(|part| part.as_str().to_owned());
                Some(format!(
                    "${base}_{{{}}}",
                    parts
                        .map(|part| if is!(&part, r"\d+") { part } else { format!("${part}") })
                        .collect::<Vec<_>>()
                        .join(",")
                ))
            }
            _ if is!(word, "min|max|and|or|if|for|th") => None,
            _ => (is_in_formula || (self.in_formulas.contains(word) && !is_english)).then(|| format!("${word}")),
        }
    }
}

/// `a_i,j` has two subscripts. `a_n-1` ends an array, and `a_i+1` is the next element where `a_i` stands beside it.
fn with_whole_subscripts(text: &str) -> String {
    let text = rewritten(
        text,
        &[
            (regex!(r"_\{(\$[ij]|\d)\},(\$[ijnmkw]|\d)\b([^_≤<]|[≤<](?:[^$]|\$[^ijk]|$)|$)"), "_{$1,$2}$3"),
            (regex!(r"(…,? ?\$\w)_\{(\$\w)\}([-+]\d)\b"), "${1}_{$2$3}"),
            (regex!(r"(…,? ?\$\w)_\{(\d)\}(\$\w)\b"), "${1}_{$2$3}"),
        ],
    );
    let shifted = regex!(r"(\$\w)_\{\$i\}([-+]1)\b");
    let restored = shifted.replace_all(&text, |found: &regex_lite::Captures| {
        let element = format!("{}_{{$i}}", &found[1]);
        let is_beside = ['≤', '<', '≥', '>', '≠'].iter().any(|sign| {
            text.contains(&format!("{element}{sign}{}", &found[0]))
                || text.contains(&format!("{}{sign}{element}", &found[0]))
        });
        if is_beside { format!("{}_{{$i{}}}", &found[1], &found[2]) } else { found[0].to_owned() }
    });
    restored.into_owned()
}
