//! Restores the powers that copying flattens, as `10^9` is to `109`, and notes each guess for the user.

use std::collections::BTreeSet;

use judge_statement::patterns::groups;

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
    let mut text = text.to_owned();
    for (pattern, sign) in powers {
        let restored = |found: &regex_lite::Captures| {
            let [before, base, power, after] = groups(found);
            let is_difference = power.starts_with('-') && before.is_empty();
            if is_difference {
                return found[0].to_owned();
            }
            changed.insert(format!("{base}{power} as {base}{sign}{power}"));
            format!("{before}{base}{sign}{power}{after}")
        };
        text = pattern.replace_all(&text, restored).into_owned();
    }
    text
}

pub fn flattening_warning(changes: BTreeSet<String>) -> Option<String> {
    let changes = Vec::from_iter(changes).join(", ");
    (!changes.is_empty()).then(|| format!("copying flattens formulas, so it read {changes}"))
}
