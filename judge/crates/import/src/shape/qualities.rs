//! Turns the words around a line's values into clauses: those before them, after them, and in parentheses.

use super::outline::Mention;
use crate::constraints::may_restrict;
use crate::notation;

/// The values, as the subject of a clause.
pub fn subject(values: &[Mention], is_in_rows: bool) -> String {
    let spelled = |Mention { symbol, range, .. }: &Mention| {
        let mut subscripts = Vec::from_iter(symbol.subscripts.iter().map(notation::spelled));
        if range.is_some() {
            subscripts.extend(is_in_rows.then(|| "$i".into()));
            subscripts.push("$each".into());
        }
        if subscripts.is_empty() {
            format!("${}", symbol.base)
        } else {
            format!("${}_{{{}}}", symbol.base, subscripts.join(","))
        }
    };
    Vec::from_iter(values.iter().map(spelled)).join(", ")
}

/// `lead` is what stands before the count, the adjectives and the noun.
pub fn before(subject: &str, lead: &str, adjectives: &str, noun: &str) -> Vec<String> {
    let meaningful = regex!(
        r"\b(?:positive|non-? ?(?:negative|empty|zero|decreasing)|negative|natural|(?:pairwise )?(?:distinct|different|unique)",
        r"|even|odd|prime|sorted|increasing|binary|permutation)\b"
    );
    let words = format!("{lead}{adjectives}");
    let is_counting = regex!(r"\b(?:number|length|size|amount) of\b").is_match(lead);
    let qualities = meaningful.find_iter(&words).filter(|_| !is_counting);
    let mut clauses = Vec::from_iter(qualities.map(|quality| format!("{subject} is {}", quality.as_str())));
    let class = regex!(r"\b(?:lower|upper|capital|small|latin|english)[a-z -]*")
        .find(&words)
        .map_or("", |class| class.as_str());
    match noun {
        "string" | "strings" | "word" | "words" if class.is_empty() => clauses.push(format!("{subject} is a string")),
        "string" | "strings" | "word" | "words" | "letters" => {
            clauses.push(format!("{subject} consists of {class}letters"))
        }
        "letter" | "digit" => clauses.push(format!("{subject} is a {class}{noun}")),
        "digits" => clauses.push(format!("{subject} is between 0 and 9")),
        _ => {}
    }
    clauses
}

/// What follows the values may say more of them, and then what they mean.
pub fn after(values: &[Mention], is_in_rows: bool, rest: &str) -> Vec<String> {
    let subject = subject(values, is_in_rows);
    let is_array = values.iter().any(|value| value.range.is_some());
    let spacing = regex!(
        r",? ?(?:(?:all |each )?separated (?:by|with) (?:an? |one |single |exactly )*(?:white ?)?spaces?(?: character)?|without spaces?(?: between them)?|each\b(?:$|[,.])|(?:one )?per line|(?:in|on) each line|(?:is|are) given)"
    );
    let rest = spacing.replace_all(rest, "");
    let starts_gloss = regex!(
        r" ?—| - [a-z]{2}|,? (?:denot|represent|describ|mean|indicat|specify|correspond)\w*\b|, the\b",
        r"|[,;]? (?:where|which|that)\b(?: (?:is|are) the| \$)|;"
    );
    let (qualifier, gloss) = rest.split_at(starts_gloss.find(&rest).map_or(rest.len(), |found| found.start()));
    let mut clauses = Vec::new();
    if is_array && regex!(r"\bpermutation\b").is_match(gloss) {
        clauses.push(format!("{subject} is a permutation"));
    }
    let gloss = regex!(r"\bpermutations?\b").replace_all(gloss, "list");
    let says_contents = regex!(
        r"\b(?:length|consist\w*|characters?|symbols?|letters|digits|than|range|between|not?|without|each)\b",
        r"|<quoted>|=|^ of \S*\d"
    );
    for (part, is_condition) in [(qualifier, says_contents.is_match(qualifier)), (&gloss, false)] {
        let part = part.trim_matches([' ', ',', ':', ';', '.', '—']);
        if is_condition || may_restrict(part) {
            clauses.push(as_clause(&subject, part));
        }
    }
    clauses
}

/// The words may have a subject of their own.
fn as_clause(subject: &str, words: &str) -> String {
    match matched!(words, r"(?:where|and|such that) (.*)|((?:[-\d$|]|each \w+ (?:is|of)|its).*(?:[≤<≥>≠=]| is ).*)")
    {
        Some(clause @ [_, _]) => clause.concat(),
        None => format!("{subject} is {}", regex!(r"^(?:each )?of (?:which|them) ").replace(words, "")),
    }
}

/// The sentence without what it has in parentheses, and those of them that may restrict values.
pub fn without_asides(sentence: &str) -> (String, Vec<String>) {
    let mut body = String::new();
    let mut asides = Vec::new();
    let mut rest = sentence;
    while let Some(open) = rest.find('(') {
        let mut depth = 0;
        let closes = |character| {
            depth += i32::from(character == '(') - i32::from(character == ')');
            depth == 0
        };
        let close = rest[open..].find(closes).map_or(rest.len(), |length| open + length);
        let inside = &rest[open + 1..close];
        let after = rest.get(close + 1..).unwrap_or_default();
        let is_aside = regex!(r"[≤<≥>≠=∈▣`]|(?:^| )[a-z]{2,}\b").is_match(inside) && !rest[..open].ends_with("min");
        body += if is_aside { rest[..open].trim_end() } else { &rest[..rest.len() - after.len()] };
        if is_aside && (may_restrict(inside) || inside.contains('=')) {
            asides.push(inside.to_owned());
        }
        rest = after;
    }
    body += rest;
    // "An integer 1≤n≤9" names and bounds at once.
    let bounded = regex!(r"\b(integers?|numbers?) (-?\d[^ ≤<]*[≤<](\$[^≤<]+)[≤<][^ ,]*[^ ,.])");
    asides.extend(bounded.captures_iter(&body).map(|found| found[2].to_owned()));
    (bounded.replace_all(&body, "$1 $3").into_owned(), asides)
}
