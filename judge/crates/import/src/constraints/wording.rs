//! Brings the many ways of saying a thing down to the few that the grammar knows.

use crate::notation::{runs, spelled};
use crate::patterns::{Replacements, rewritten};

pub fn simplified(clause: &str) -> String {
    let text = rewritten(clause, &asides());
    let text = rewritten(&text, &tests());
    let (text, extents) = without_dots(&text);
    let text = rewritten(&text, &verbs());
    let text = rewritten(&text, &sizes());
    rewritten(&with_subscripts(&text), &articles()).trim().to_owned() + &extents
}

/// What adds nothing.
fn asides() -> Replacements {
    vec![
        (regex!(r"^\((.*)\.\)$"), "$1"),
        (regex!(r"^(.+?) ?≡ ?(\d+) ?\(?% ?(\d+)\)?$"), "($1)%$3=$2"),
        (
            regex!(
                r" ?\((?:(?:all )?quotes|without (?:the )?quotes|not necessarily|[01][- ](?:based|indexed)",
                r"|(?:fixed|added|updated) (?:at )?\d|<numeral> \w+illion|\|?<symbol>\|? (?:is|denotes) the length|= ?\d)[^)]*\)"
            ),
            "",
        ),
        (regex!(r"[.:;, ]+$"), ""),
        (
            regex!(
                r" \((?:(?:an?|<numeral>) (?:\w+illion|thousand)|fits in an? \w+)\)|(\d),( (?:elements|characters))"
            ),
            "$1$2",
        ),
        (
            regex!(
                r",? where <quoted> (?:is|denotes|represents|means) an? [a-z ]+(?:,? (?:and )?<quoted> (?:is|denotes|represents|means) an? [a-z ]+)*$"
            ),
            "",
        ),
        (regex!(r",? ?\((?:both )?inclusive\)|,? inclusive(?:ly)?\b|,? (?:respectively|correspondingly)"), ""),
        (regex!(r",? where \|<symbol>\|.* (?:is|are|denotes?) the lengths? of [^,]*(?:, \$\w)*(?: and \$\w)?$"), ""),
        (
            regex!(
                r"^(?:(?:also|additionally|moreover|besides|in addition|furthermore|similarly|here|note that|and|that is",
                r"|(?:for|in) (?:each|every) (?:query|test case)),? )+"
            ),
            "",
        ),
        (
            regex!(
                r"(?:^guarant\w+|\b(?:it is|it's|you are|we) (?:also )?guar[ae]nt\w+|\byou (?:may|can) (?:safely )?(?:assume|be sure)",
                r"|\badditional constraints? on (?:the )?input)(?:,? that)?[:,]? "
            ),
            "",
        ),
        (regex!(r",? (?:for|in) (?:each|every) query$| (?:over|across|in|for|among) all (?:the )?queries\b"), ""),
        (regex!(r"\b(?:always|also|indeed|(?:single[- ])?space[- ]separated|guaranteed to) "), ""),
    ]
}

/// A sum over the tests of an input says so just after what is summed.
fn tests() -> Replacements {
    vec![
        (
            regex!(
                r"[ ,(]*\b(?:(?:over|across|in|for|among|from|on) ?(?:all (?:of )?(?:the )?(?:\$\w )?|the )",
                r"(?:test ?cases|tests|cases|(?:sets of )?(?:input|test) data)(?: (?:in|of) (?:the|a|one|each|a single) (?:input(?: file)?|test))?",
                r"|in (?:a single|one) (?:input )?file)\)?"
            ),
            " over all tests",
        ),
        (regex!(r"^(?:for|in) (?:each|every|a single|one) (?:input(?: file)?|test(?: file)?), "), ""),
        (regex!(r"^(.*sum .*[\d}]) over all tests$"), "over all tests $1"),
        (regex!(r"^ ?over all tests,? (.*?) (is|does|will|won't|doesn't)\b"), "$1 over all tests $2"),
        (regex!(r" (?:given )?in (?:the |one |a single |each )?(?:input|test)(?: file| data)?\b( [^c]|$)"), "$1"),
    ]
}

/// A run becomes one of its items, and what its separator says. Also gives the range of each, in parentheses.
fn without_dots(text: &str) -> (String, String) {
    let mut text = text.to_owned();
    let mut extents = String::new();
    for run in runs(&text).into_iter().rev() {
        let item = &run.item;
        let order = match run.separator.as_str() {
            "<" => "increasing",
            "≤" => "sorted",
            ">" | "≥" => "decreasing",
            _ => "",
        };
        let stands_alone = run.place.len() == text.len();
        let sum = if run.separator == "+" { "∑" } else { "" };
        extents += &format!(" ({}≤$each≤{})", spelled(&run.first), spelled(&run.last));
        text.replace_range(run.place, &format!("{sum}{item}"));
        match order {
            "" => {}
            _ if stands_alone => text += &format!(" is {order}"),
            _ => text += &format!("; {item} is {order}"),
        }
    }
    let text = rewritten(
        &text,
        &[
            (regex!(r"[({](\d), ?(?:\d,? ?)*…,? ?(?:[^,()]+, ?)?((?:[^,(){}]|\{\d\})+)[)}]"), "$1 to $2"),
            (regex!(r"\b(\d), ?(?:\d,? ?)*…,? ?(?:or |and )?((?:\d|\$\w+|[-+*])+)"), "$1 to $2"),
            (regex!(r"(`.`), (?:`.`, )*…,? (?:or |and )?(`.`)"), "$1-$2"),
            (regex!(r"(^| )(?:<symbol>=)?\((<symbol>)\)"), "$1$2"),
        ],
    );
    (text, extents)
}

/// They become "is", "is not", "has" and "consists of".
fn verbs() -> Replacements {
    vec![
        (
            regex!(
                r"\b(?:doesn't|don't|do not|won't|will not|will never|cannot|can't|can not|must not|should not|never)\b"
            ),
            "does not",
        ),
        (regex!(r"\bwill (?:either |equal(?: to)? )(?:be )?"), "be "),
        (regex!(r"\b(?:will|must|should|shall) "), ""),
        (regex!(r"\b(?:can|may) (only|be either|be one of|be <quoted>.* or )"), "$1"),
        (regex!(r"\bdoes not (?:exceeds?|be (?:greater|more|larger) than)\b"), "is at most"),
        (regex!(r"\b(?:does not (?:be|equal)|(?:are|is) (?:not|does not)|aren't|isn't)\b"), "is not"),
        (regex!(r"\bdoes not (?:contain|have)(?: any)?\b"), "has no"),
        (regex!(r"\b(?:be|are|equals|lies?)(?: given as)?\b"), "is"),
        (regex!(r"\brepresents? (distinct|different|an? (?:[a-z-]+ )?(?:integer|number))\b"), "is $1"),
        (regex!(r"\bis not (?:the same|equal to the) (?:position|point|cell) as (\(.*\))$"), "≠$1"),
        (regex!(r"^(.+) is a divisor of (.+)$"), "$2 is divisible by $1"),
        (
            regex!(
                r"\b(?:does not (?:start|begin) with (?:an? )?(?:`\x{f0030}`|0|zero)|(?:starts?|begins?) with a non-zero digit)"
            ),
            "has no leading zeros",
        ),
        (regex!(r"\b(?:is )?(?:composed|made up|comprised|made) of\b"), "consists of"),
        (regex!(r"\b(?:only )?consists?(?: only| entirely| solely)? (?:of|from)(?: only)?\b"), "consists of"),
        (
            regex!(
                r"\b(?:only (?:contains?|has|have)|(?:contains?|has|have) only|has no (?:other )?characters (?:other than|except))\b"
            ),
            "consists of",
        ),
        (
            regex!(r"\b(?:only containing|containing only|(?:only )?consisting(?: only)? (?:of|from)(?: only)?)\b"),
            "consisting of",
        ),
        (regex!(r"\b(?:contains?|have)\b"), "has"),
        (regex!(r" (?:each|both|all|either) (is|has|consists)\b"), " $1"),
        (
            regex!(
                r"\b(?:no|not) (?:more|greater|larger|bigger|longer) than\b|\b(?:less|smaller) (?:than )?or equal(?: to)?|\bnot exceeding|\bup to\b"
            ),
            "at most",
        ),
        (
            regex!(
                r"\b(?:no|not) (?:less|fewer|smaller|shorter) than\b|\b(?:greater|more|larger) (?:than )?or equal(?: to)?"
            ),
            "at least",
        ),
        (regex!(r"\b(?:strictly )?(?:less|smaller|fewer) than\b"), "less than"),
        (regex!(r"\b(?:strictly )?(?:greater|larger|more|bigger) than\b"), "greater than"),
        (
            regex!(r"\b(?:in|within|from) (?:the )?(?:range|interval)(?: of| from| between)? \[([^,]+), ?([^\]]+)\]"),
            "between $1 and $2",
        ),
        (regex!(r"^(<symbol>) is between (\S+) and (\S+),? or (-?\d+)$"), "$1=$4 or $2≤$1≤$3"),
        (regex!(r"\b(?:upper|lower)case (<quoted>)"), "$1"),
        (
            regex!(
                r"(\bthe same number of (elements|characters)),? (?:and this \w+ is |a number |\()?(between [^()]*)\)?$"
            ),
            "$1 and $3 $2",
        ),
        (regex!(r"\bthe same length,? (?:and this length is )?(between .*)$"), "the same length and $1 characters"),
        (regex!(r"\bcharacters,? (?:all(?: of them)?|each(?: being)?) "), "characters and consists of "),
        (
            regex!(r"\b(?:(?:in|within) (?:the )?(?:range|interval)(?: of| from| between)?|between between)\b"),
            "between",
        ),
    ]
}

fn sizes() -> Replacements {
    vec![
        (regex!(r"\b(?:the )?(?:given )?(?:strings?|arrays?|sequences?|word|list) (\$)"), "$1"),
        (regex!(r" (?:and|or) (?:in|of) (each element)"), " and $1"),
        (regex!(r"(\$\w+) (and|or) (?:of|in) \$"), "$1 $2 $$"),
        (regex!(r"\bnumber of the "), "number of "),
        (regex!(r"\bnumber of (elements|characters) as (elements|characters) in\b"), "number of $1 as number of $2 in"),
        (
            regex!(r"\b(?:(?:total )?number of|there is) (?:elements|values|integers|strings|numbers) (?:of|in)\b"),
            "size of",
        ),
        (regex!(r"\b(?:number of|there is) (?:characters|digits|letters) (?:of|in)\b"), "length of"),
        (regex!(r"\bas (\$\w+) has (?:elements|characters)\b"), "as size of $1"),
    ]
}

/// "Each element of a and b" is `a_i` and `b_i`.
fn with_subscripts(text: &str) -> String {
    let elements = regex!(
        r"\b(?:(?:<each>(?: of)? )?(?:the )?(?:corresponding )?(?:elements?|values|numbers|integers|strings)",
        r"|<each> (?:value|number|integer|string|entry|row)) (?:of|in) (?:both |each of )?(\$\w+(?:(?:,? and |, ?)\$\w+)*)($|[^\w{])"
    );
    let text = rewritten(
        text,
        &[
            (
                regex!(
                    r"\b(?:the )?(?:element (\$[a-z]|0)|(\$[a-z])-th (?:element|value|number|string)) (?:of|in) (\$\w+)"
                ),
                "${3}_{$1$2}",
            ),
            (regex!(r"\bthe first element (?:of|in) (\$\w+)"), "${1}_{0}"),
            (regex!(r"^no (?:element|value) (?:of|in)\b"), "no elements of"),
        ],
    );
    let subscripted = |found: &regex_lite::Captures| {
        regex!(r"\$\w+").replace_all(&found[1], "${0}_{$$each}").into_owned() + &found[2]
    };
    elements.replace_all(&text, subscripted).into_owned()
}

fn articles() -> Replacements {
    vec![
        (regex!(r"\b(?:<each>(?: of)? )?(?:the )?(?:given )?(?:values?(?: of)?|numbers?|integers?|words) (\$)"), "$1"),
        (regex!(r"\babsolute (\$)"), "absolute value of $1"),
        (regex!(r"\b(?:(?:each|all|both)(?: of)?|every|any|the) (?:the )?([$(|])"), "$1"),
        (regex!(r"(<symbol>)'s\b"), "$1"),
    ]
}
