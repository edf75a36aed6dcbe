//! Reads what a line holds: "two integers n and m", "n distinct integers a_1, …, a_n", "a string s of length n".

use super::outline::{Mention, Range};
use crate::constraints::may_restrict;
use crate::notation::{self, Symbol};
use judge_problem::schema::{Expression, Number};

pub struct Declared {
    pub values: Vec<Mention>,
    /// What the words around them say of them.
    pub clauses: Vec<String>,
    /// Whether the sentence has no names for them.
    pub are_unnamed: bool,
}

/// The letters that a description has used.
pub struct Symbols {
    declared: Vec<String>,
    /// Those that it never uses, for values that it does not name.
    spare: Vec<String>,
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
        let (inside, after) = (&rest[open + 1..close], rest.get(close + 1..).unwrap_or_default());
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

/// In an array or in rows, the subscripts that are letters go.
pub fn mention(mut symbol: Symbol, range: Option<Range>, place: usize, is_in_rows: bool) -> Mention {
    let is_running = is_in_rows || range.is_some();
    let is_index = |subscript: &Expression| match subscript {
        Expression::Name(name) => is!(name, r"[ij]+|each") || (is_running && is!(name, r"(?-i)[kq]")),
        _ => false,
    };
    symbol.subscripts.retain(|subscript| !is_index(subscript));
    Mention { symbol, range, place }
}

impl Symbols {
    pub fn new(paragraphs: &[String]) -> Self {
        let used: Vec<&str> = paragraphs
            .iter()
            .flat_map(|text| regex!(r"\$[a-z]").find_iter(text))
            .map(|found| &found.as_str()[1..])
            .collect();
        let spare = "zyxwvuhgfedcba"
            .chars()
            .map(String::from)
            .filter(|letter| !used.iter().any(|own| own.eq_ignore_ascii_case(letter)));
        Self { declared: Vec::new(), spare: spare.collect() }
    }

    pub fn add(&mut self, values: &[Mention]) {
        self.declared.extend(values.iter().map(|value| value.symbol.base.clone()));
        self.spare.retain(|letter| !self.declared.contains(letter));
    }

    pub fn unnamed(&mut self) -> Symbol {
        Symbol { base: self.spare.pop().unwrap_or_else(|| "value".into()), subscripts: Vec::new() }
    }

    fn spare(&self, number: usize) -> String {
        format!("${}", self.spare.iter().rev().nth(number).map_or("value", String::as_str))
    }

    /// The symbols in the text that name nothing yet.
    fn fresh<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let mut fresh: Vec<&str> = Vec::new();
        for found in regex!(r"(<symbol>)(-th)?").captures_iter(text).filter(|found| found.get(2).is_none()) {
            let symbol = found.get(1).map_or("", |symbol| symbol.as_str());
            let base = &symbol.split('_').next().unwrap_or(symbol)[1..];
            if !self.declared.iter().any(|own| own == base) && !is!(symbol, r"\$[ij]") && !fresh.contains(&symbol) {
                fresh.push(symbol);
            }
        }
        fresh
    }

    /// `text` follows the verb. `None` if it names no values.
    pub fn declare(&self, text: &str, asides: &[String], place: usize, is_in_rows: bool) -> Option<Declared> {
        let gloss = regex!(
            r" ?—| - [a-z]{2}|[,;]? (?:where|which|that|denot|represent|describ|mean|indicat|specify|correspond)\w*\b|, the\b|;"
        );
        let head_end = gloss.find(text).map_or(text.len(), |gloss| gloss.start());
        let mut reader = Contents {
            symbols: self,
            whole: [text, &asides.join(" ")].join(" "),
            place,
            is_in_rows,
            values: Vec::new(),
            clauses: Vec::new(),
        };
        // "The description of a road — two integers" has its values after the dash.
        let rest = reader.head(&text[..head_end]).map(|rest| format!("{rest}{}", &text[head_end..])).or_else(|| {
            let after = text[head_end..].strip_prefix(" —")?;
            let end = gloss.find(after).map_or(after.len(), |gloss| gloss.start());
            reader.head(after[..end].trim()).map(|rest| format!("{rest}{}", &after[end..]))
        })?;
        reader.remainder(&rest);
        let chains =
            notation::runs(text).into_iter().filter(|run| is!(&run.separator, "[<≤>≥]") && run.place.end <= head_end);
        reader.clauses.extend(chains.map(|run| text[run.place].to_owned()));
        let are_unnamed = reader.values.iter().all(|value| self.spare.contains(&value.symbol.base));
        Some(Declared { are_unnamed, values: reader.values, clauses: reader.clauses })
    }
}

struct Contents<'a> {
    symbols: &'a Symbols,
    /// With the asides, where a name may first appear.
    whole: String,
    place: usize,
    is_in_rows: bool,
    values: Vec<Mention>,
    clauses: Vec<String>,
}

impl Contents<'_> {
    /// Reads one group of values after another, and gives what is left.
    fn head<'t>(&mut self, mut text: &'t str) -> Option<&'t str> {
        text = self.group(text, true)?;
        while let Some(joint) = regex!(r"^,?(?: and| followed by| then|,)+(?: there (?:are|is))? ").find(text)
            && let Some(rest) = self.group(&text[joint.end()..], false)
        {
            text = rest;
        }
        Some(text)
    }

    fn group<'t>(&mut self, text: &'t str, is_first: bool) -> Option<&'t str> {
        let nouns = regex!(
            r"^(?<before>(?:[a-z'-]+,? |(?:<symbol>),? (?:of|consisting of|with) |[a-z]+: )*?)",
            r"(?:(?<count>a pair of|pair of|<numeral>|(?:<symbol>|[-+*^/(){}\d|]| [-+*] )+) )?",
            r"(?<adjectives>(?:(?:[a-z]+-[a-z]+|space|separated|positive|negative|non|distinct|different|unique|pairwise|integer|real|natural|even|odd|prime",
            r"|lowercase|uppercase|capital|small|latin|english|binary|decimal|single|more|sorted|nonempty|nonnegative|empty|whole),? )*)",
            r"(?<noun>integers?|numbers?|values?|elements|strings?|words?|characters?|letters?|symbols?|digits?)\b(?<of> of\b)?[:,]? ?"
        );
        let Some(found) =
            nouns.captures(text).filter(|found| !(found.name("of").is_some() && found["noun"].starts_with("number")))
        else {
            return self.without_noun(text, is_first);
        };
        let part = |name| found.name(name).map_or("", |part| part.as_str());
        let rest = &text[found.name("of").map_or(found[0].len(), |of| of.start())..];
        let (noun, adjectives) = (part("noun").to_lowercase(), part("adjectives"));
        let count = if part("count").ends_with("pair of") {
            Some(Expression::whole(2))
        } else {
            notation::parse(part("count"))
        };
        let (listed, after) = list(rest);
        let constant = match count {
            Some(Expression::Number(Number::Whole(count @ 1..=12))) => Some(count as usize),
            None => Some(listed.len().max(1)),
            _ => None,
        };
        let is_vague = count.is_none() && listed.is_empty() && (noun.ends_with('s') || !is_first);
        let goes_on_describing =
            !is_first && regex!(r"\b(?:of|with|consisting|containing|having)\b").is_match(part("before"));
        if is_vague || goes_on_describing || regex!(r"\bpairs of $").is_match(part("before")) {
            return None;
        }
        let start = self.values.len();
        let is_characters = is!(&noun, r"(?:character|letter|symbol|digit)s");
        let own_name = regex!("<symbol>").find(part("before")).map(|symbol| symbol.as_str());
        match (listed.first(), constant) {
            (Some((_, Some(_))), _) => self.named(&listed)?,
            (_, Some(count)) if listed.len() >= count => self.named(&listed)?,
            (None, Some(count)) if !is_characters && self.fresh().len() >= count => self.first_fresh(count)?,
            (None, Some(1)) => self.add(&self.symbols.spare(start), None)?,
            (None, Some(2 | 3)) if !is_characters && self.fresh().is_empty() => {
                (start..start + constant?).try_for_each(|number| self.add(&self.symbols.spare(number), None))?
            }
            _ => self.array(listed.first().map(|(symbol, _)| symbol.as_str()).or(own_name), count?)?,
        }
        self.qualify(start, part("before"), adjectives, &noun);
        Some(if listed.is_empty() && !rest.starts_with(' ') { &text[found.name("noun")?.end()..] } else { after })
    }

    /// "n", "the number of towns n", "the array a_1, …, a_n".
    fn without_noun<'t>(&mut self, text: &'t str, is_first: bool) -> Option<&'t str> {
        let before = regex!(r"^(?:[a-z'-]+[:,]? )*").find(text)?;
        let (listed, after) = list(&text[before.end()..]);
        let fresh = self.fresh();
        let is_fresh = |(symbol, range): &(String, Option<Range>)| {
            range.is_some() || fresh.contains(symbol) || (before.is_empty() && is_first)
        };
        let counts_things =
            regex!(r"^ [a-z]+s\b").is_match(after) && !listed.iter().all(|(symbol, _)| fresh.contains(symbol));
        if listed.is_empty() || !listed.iter().all(is_fresh) || counts_things {
            return None;
        }
        let start = self.values.len();
        self.named(&listed)?;
        self.qualify(start, before.as_str(), "", "");
        Some(after)
    }

    fn fresh(&self) -> Vec<String> {
        let is_taken = |symbol: &str| {
            let own = Symbol::parse(symbol).map(|own| mention(own, None, 0, self.is_in_rows).symbol);
            self.values.iter().any(|value| Some(&value.symbol) == own.as_ref())
        };
        self.symbols.fresh(&self.whole).into_iter().filter(|symbol| !is_taken(symbol)).map(String::from).collect()
    }

    fn first_fresh(&mut self, count: usize) -> Option<()> {
        self.fresh()[..count].iter().try_for_each(|symbol| self.add(symbol, None))
    }

    fn named(&mut self, listed: &[(String, Option<Range>)]) -> Option<()> {
        listed.iter().try_for_each(|(symbol, range)| self.add(symbol, range.clone()))
    }

    fn array(&mut self, name: Option<&str>, count: Expression) -> Option<()> {
        let runs = notation::runs(&self.whole);
        let later = runs
            .first()
            .map(|run| run.item.clone())
            .or_else(|| self.fresh().into_iter().find(|symbol| symbol.contains('_')));
        let symbol = name.map(String::from).or(later).unwrap_or_else(|| self.symbols.spare(self.values.len()));
        self.add(&symbol, Some(Range::of_count(count)))
    }

    fn add(&mut self, symbol: &str, range: Option<Range>) -> Option<()> {
        self.values.push(mention(Symbol::parse(symbol)?, range, self.place, self.is_in_rows));
        Some(())
    }

    /// The values from `start` on, as the subject of a clause.
    fn subject(&self, start: usize) -> String {
        let spelled = self.values[start..].iter().map(|Mention { symbol, range, .. }| {
            let fixed = symbol.subscripts.iter().map(notation::spelled);
            let row = range.as_ref().filter(|_| self.is_in_rows).map(|_| "$i".into());
            let subscripts: Vec<String> = fixed.chain(row).chain(range.as_ref().map(|_| "$each".into())).collect();
            if subscripts.is_empty() {
                format!("${}", symbol.base)
            } else {
                format!("${}_{{{}}}", symbol.base, subscripts.join(","))
            }
        });
        spelled.collect::<Vec<_>>().join(", ")
    }

    fn qualify(&mut self, start: usize, before: &str, adjectives: &str, noun: &str) {
        let subject = self.subject(start);
        let meaningful = regex!(
            r"\b(?:positive|non-? ?(?:negative|empty|zero|decreasing)|negative|natural|(?:pairwise )?(?:distinct|different|unique)",
            r"|even|odd|prime|sorted|increasing|binary|permutation)\b"
        );
        let words = format!("{before}{adjectives}");
        let is_counting = regex!(r"\b(?:number|length|size|amount) of\b").is_match(before);
        let qualities = meaningful.find_iter(&words).filter(|_| !is_counting);
        self.clauses.extend(qualities.map(|quality| format!("{subject} is {}", quality.as_str())));
        let class = regex!(r"\b(?:lower|upper|capital|small|latin|english)[a-z -]*")
            .find(&words)
            .map_or("", |class| class.as_str());
        match noun {
            "string" | "strings" | "word" | "words" if class.is_empty() => {
                self.clauses.push(format!("{subject} is a string"))
            }
            "string" | "strings" | "word" | "words" => {
                self.clauses.push(format!("{subject} consists of {class}letters"))
            }
            "letter" | "digit" => self.clauses.push(format!("{subject} is a {class}{noun}")),
            "letters" => self.clauses.push(format!("{subject} consists of {class}{noun}")),
            "digits" => self.clauses.push(format!("{subject} is between 0 and 9")),
            _ => {}
        }
    }

    /// What follows the values may say more of them, and then what they mean.
    fn remainder(&mut self, rest: &str) {
        let subject = self.subject(0);
        let is_array = self.values.iter().any(|value| value.range.is_some());
        let spacing = regex!(
            r",? ?(?:(?:all |each )?separated (?:by|with) (?:an? |one |single |exactly )*(?:white ?)?spaces?(?: character)?|without spaces?(?: between them)?|each\b(?:$|[,.])|(?:one )?per line|(?:in|on) each line|(?:is|are) given)"
        );
        let rest = spacing.replace_all(rest, "");
        let gloss = regex!(r" ?—| - [a-z]{2}|,? (?:denot|represent|describ|mean|indicat|specify|correspond)\w*\b|, the\b|[,;]? (?:where|which|that)\b(?: (?:is|are) the| \$)|;").find(&rest);
        let (qualifier, gloss) = rest.split_at(gloss.map_or(rest.len(), |gloss| gloss.start()));
        let trimmed = |text: &'_ str| text.trim_matches([' ', ',', ':', ';', '.', '—']).to_owned();
        if is_array && regex!(r"\bpermutation\b").is_match(gloss) {
            self.clauses.push(format!("{subject} is a permutation"));
        }
        let gloss = regex!(r"\bpermutations?\b").replace_all(gloss, "list");
        let says_contents = regex!(r"\b(?:length|consist\w*|characters?|symbols?|letters|digits|than|range|between|not?|without|each)\b|<quoted>|=|^ of \S*\d").is_match(qualifier);
        for (part, is_condition) in [(trimmed(qualifier), says_contents), (trimmed(&gloss), false)] {
            let own_clause = matched!(
                &part,
                r"(?:where|and|such that) (.*)|((?:[-\d$|]|each \w+ (?:is|of)|its).*(?:[≤<≥>≠=]| is ).*)"
            );
            match own_clause {
                _ if !is_condition && !may_restrict(&part) => {}
                Some(clause @ [_, _]) => self.clauses.push(clause.concat()),
                None => self
                    .clauses
                    .push(format!("{subject} is {}", regex!(r"^(?:each )?of (?:which|them) ").replace(&part, ""))),
            }
        }
    }
}

/// The symbols and arrays at the start of the text, and what follows them.
fn list(text: &str) -> (Vec<(String, Option<Range>)>, &str) {
    let runs = notation::runs(text);
    let mut listed = Vec::new();
    let mut end = 0;
    while let Some(found) = regex!(r"^(,? and |,? ?)\(?(<symbol>)\)?").captures(&text[end..]) {
        let start = end + found[1].len();
        let after = &text[end + found[0].len()..];
        match runs.iter().find(|run| (start..start + 2).contains(&run.place.start)) {
            Some(run) => {
                listed.push((run.item.clone(), Some(Range { first: run.first.clone(), last: run.last.clone() })));
                end = run.place.end;
            }
            // It starts a formula, or counts what comes next.
            None if !listed.is_empty()
                && regex!(r"^(?:[-+*≤<≥>≠=]| (?:[a-z-]+ )?(?:integers|numbers)\b| is\b)").is_match(after) =>
            {
                break;
            }
            None => {
                listed.push((found[2].to_owned(), None));
                end += found[0].len();
            }
        }
    }
    (listed, &text[end..])
}
