//! Reads the files in `grammar/`, whose notation `grammar/lexicon.txt` explains.

use std::collections::HashMap;
use std::sync::LazyLock;

use winnow::combinator::{alt, delimited, opt, repeat, separated};
use winnow::token::{one_of, take_till, take_while};
use winnow::{Parser, Result};

const FILES: [&str; 9] = [
    include_str!("../../grammar/lexicon.txt"),
    include_str!("../../grammar/formulas.txt"),
    include_str!("../../grammar/things.txt"),
    include_str!("../../grammar/predicates.txt"),
    include_str!("../../grammar/clauses.txt"),
    include_str!("../../grammar/graphs.txt"),
    include_str!("../../grammar/remarks.txt"),
    include_str!("../../grammar/lines.txt"),
    include_str!("../../grammar/story.txt"),
];

/// These rules match one token by its kind, and have no productions.
pub const CLASSES: [&str; 9] = ["WORD", "SYMBOL", "LETTER", "NUMBER", "QUOTED", "SIGN", "ANY", "TIGHT", "END"];

pub static GRAMMAR: LazyLock<Grammar> = LazyLock::new(Grammar::read);

pub struct Grammar {
    /// The index of each rule. The classes come first.
    indices: Indices,
    pub productions: Vec<Vec<Production>>,
}

pub struct Production {
    pub item: Item,
    pub meaning: Option<Template>,
}

pub enum Item {
    Word(&'static str),
    /// With or without an `s`.
    Inflected(&'static str),
    /// With any ending.
    Stem(&'static str),
    /// With any start.
    Ending(&'static str),
    /// Its index, and the label by which a template takes its meaning.
    Rule(usize, &'static str),
    Sequence(Vec<Item>),
    Choice(Vec<Item>),
    Repeated(Box<Item>),
    /// It takes no token, and says whether the item must come next or must not.
    Ahead(Box<Item>, bool),
}

pub enum Template {
    Label(&'static str),
    Number(i128),
    Text(&'static str),
    Apply(&'static str, Vec<Template>),
}

type Text = &'static str;
type Indices = HashMap<Text, usize>;

impl Grammar {
    fn read() -> Self {
        let lines = FILES.iter().flat_map(|file| file.lines()).map(str::trim);
        let lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
        let mut indices = Indices::from_iter(CLASSES.into_iter().zip(0..));
        let mut bodies = Vec::new();
        let mut current = 0;
        for line in lines {
            let (name, body) = line.split_once(if line.starts_with('|') { "|" } else { " = " }).expect(line);
            if !name.is_empty() {
                let next = indices.len();
                current = *indices.entry(name).or_insert(next);
            }
            bodies.push((current, body));
        }
        let mut productions = Vec::from_iter(indices.iter().map(|_| Vec::new()));
        for (rule, body) in bodies {
            let (pattern, meaning) = body.split_once(" => ").map_or((body, None), |(a, b)| (a, Some(b.trim())));
            let item = (|text: &mut Text| choice(text, &indices)).parse(pattern).expect(body);
            let meaning = meaning.map(|meaning| template.parse(meaning).expect(body));
            productions[rule].push(Production { item, meaning });
        }
        Self { indices, productions }
    }

    pub fn index(&self, name: &str) -> usize {
        *self.indices.get(name).expect(name)
    }
}

fn choice(text: &mut Text, indices: &Indices) -> Result<Item> {
    let item = delimited(spaces, |text: &mut Text| item(text, indices), spaces);
    let sequence = repeat(1.., item).map(|items| unless_single(items, Item::Sequence));
    separated(1.., sequence, '|').map(|items| unless_single(items, Item::Choice)).parse_next(text)
}

fn unless_single(mut items: Vec<Item>, group: fn(Vec<Item>) -> Item) -> Item {
    if items.len() == 1 { items.remove(0) } else { group(items) }
}

fn item(text: &mut Text, indices: &Indices) -> Result<Item> {
    let atom = alt((
        delimited('(', |text: &mut Text| choice(text, indices), ')'),
        delimited('\'', take_till(1.., '\''), '\'').map(Item::Word),
        take_till(1.., [' ', '(', ')', '|', '?', '*', '+']).map(|word| terminal(word, indices)),
    ));
    let (prefix, item, suffix) = (opt(one_of(['!', '&'])), atom, opt(one_of(['?', '*', '+']))).parse_next(text)?;
    let optional = |item| Item::Choice(vec![item, Item::Sequence(Vec::new())]);
    Ok(match prefix.or(suffix) {
        Some('?') => optional(item),
        Some('*') => optional(Item::Repeated(item.into())),
        Some('+') => Item::Repeated(item.into()),
        Some(sign) => Item::Ahead(item.into(), sign == '&'),
        None => item,
    })
}

fn terminal(word: Text, indices: &Indices) -> Item {
    let name = word.trim_start_matches('_').trim_end_matches(|last: char| last.is_ascii_digit());
    match word.split_at_checked(word.len() - 1) {
        _ if is_label(name) => Item::Rule(*indices.get(name).expect(word), word),
        Some((stem, "~")) => Item::Inflected(stem),
        Some((stem, "-")) if !stem.is_empty() => Item::Stem(stem),
        _ if word.len() > 1 && word.starts_with('-') => Item::Ending(&word[1..]),
        _ => Item::Word(word),
    }
}

fn is_label(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_uppercase())
}

fn template(text: &mut Text) -> Result<Template> {
    let word = || take_till(1.., [' ', '(', ')']);
    let leaf = |word: Text| match word.parse() {
        Ok(number) => Template::Number(number),
        Err(_) if is_label(word) => Template::Label(word),
        Err(_) => Template::Apply(word, Vec::new()),
    };
    let applied = (word(), repeat(0.., delimited(spaces, template, spaces)));
    alt((
        delimited('(', applied, ')').map(|(operator, parts)| Template::Apply(operator, parts)),
        delimited('"', take_till(0.., '"'), '"').map(Template::Text),
        word().map(leaf),
    ))
    .parse_next(text)
}

fn spaces(text: &mut Text) -> Result<Text> {
    take_while(0.., ' ').parse_next(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether the item may take no token. `path` has the rules that wait for it at the same token.
    fn may_be_empty(item: &Item, path: &[usize], known: &mut HashMap<usize, bool>) -> bool {
        match item {
            Item::Word(_) | Item::Inflected(_) | Item::Stem(_) | Item::Ending(_) => false,
            Item::Rule(rule, label) if *rule < CLASSES.len() => ["TIGHT", "END"].contains(label),
            Item::Rule(rule, _) if known.contains_key(rule) => known[rule],
            Item::Rule(rule, label) => {
                assert!(!path.contains(rule), "{label} starts with itself");
                let path = [path, &[*rule]].concat();
                let empty =
                    GRAMMAR.productions[*rule].iter().filter(|own| may_be_empty(&own.item, &path, known)).count();
                *known.entry(*rule).or_insert(empty > 0)
            }
            Item::Sequence(items) => items.iter().all(|item| may_be_empty(item, path, known)),
            Item::Choice(items) => items.iter().filter(|item| may_be_empty(item, path, known)).count() > 0,
            Item::Repeated(item) => may_be_empty(item, path, known),
            Item::Ahead(item, _) => {
                may_be_empty(item, path, known);
                true
            }
        }
    }

    /// The chart would ask for such a rule while it works it out.
    #[test]
    fn no_rule_starts_with_itself() {
        let mut known = HashMap::new();
        for (name, &rule) in &GRAMMAR.indices {
            may_be_empty(&Item::Rule(rule, name), &[], &mut known);
        }
        assert_eq!(known.len() + CLASSES.len(), GRAMMAR.indices.len());
    }
}
