//! Restores what copying flattens: which letters are variables, their subscripts, and powers.

use std::collections::BTreeSet;

use super::powers::{flattening_warning, note_doubts, with_powers};
use judge_statement::is_diagram_line;
use judge_statement::notation::{self, follows_article};
use judge_statement::patterns::{first_group, rewritten};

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
            if is_read(index) {
                changes.extend(changed);
            }
        }
    }
    if !keeps_powers {
        note_doubts(&read, &mut changes);
    }
    flattening_warning(changes)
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
        let words = beside_signs.filter_map(|found| first_group(&found)).map(|word| word.trim_end_matches('_'));
        Self {
            arrays: numbered.map(|found| found[1].to_owned()).collect(),
            in_formulas: words.filter(|word| !is!(word, "min|max|and|or|if|is")).map(String::from).collect(),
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
        let is_in_formula = is_drawing || touches_formula(before, after);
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
                let parts = regex!(r"\d+|[a-z]").find_iter(subscript).map(|part| part.as_str());
                let parts = parts.map(|part| if is!(part, r"\d+") { part.to_owned() } else { format!("${part}") });
                Some(format!("${base}_{{{}}}", Vec::from_iter(parts).join(",")))
            }
            _ if is!(word, "min|max|and|or|if|for|th") => None,
            _ => (is_in_formula || (self.in_formulas.contains(word) && !is_english)).then(|| format!("${word}")),
        }
    }
}

/// Whether a word with this text on its two sides is part of a formula.
fn touches_formula(before: &str, after: &str) -> bool {
    let follows_sign = before.ends_with(['≤', '<', '≥', '>', '≠', '=', '|', '*', '+', '{', '^', '/', '…']);
    let precedes_sign = after.starts_with(['≤', '<', '≥', '>', '≠', '=', '|', '*', '+', '_', '^', '/', '∈']);
    let follows_item = regex!(r"(?:\S,|…, ?|\d)$").is_match(before);
    let precedes_item = regex!(r"^,[a-z…]").is_match(after);
    follows_sign || precedes_sign || follows_item || precedes_item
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
