//! What a statement says of its input outside the sections that describe that.

use std::collections::BTreeSet;

use super::Parts;
use super::outline::{Item, Outline};
use crate::import::constraints::{Fact, Kind, Sentence, Variable};
use crate::import::notation;
use crate::problem::schema::{Function, Relation};

fn legend(parts: &Parts) -> impl Iterator<Item = &str> {
    parts.legend.iter().flat_map(|paragraph| notation::sentences(paragraph))
}

fn everywhere(parts: &Parts) -> impl Iterator<Item = &String> {
    parts.legend.iter().chain(&parts.constraints).chain(&parts.input)
}

pub fn is_directed(parts: &Parts) -> bool {
    everywhere(parts).any(|text| regex!(r"\b(?:directed|one-way|unidirectional|oriented)\b").is_match(text))
        && !everywhere(parts)
            .any(|text| regex!(r"\b(?:undirected|non-?directed|bidirectional|two-way)\b").is_match(text))
}

/// The promises in the story. One that the constraints are said to bring about adds nothing to them.
pub fn guarantees(parts: &Parts, place: usize) -> Vec<Sentence> {
    let is_promise = |text: &&str| {
        regex!(r"(?:\bis|\bare|'s) (?:also )?guaranteed\b").is_match(text)
            && !regex!(r"\bwhether\b|\b(?:under|from|by) (?:the|these) (?:given )?constraints").is_match(text)
            && !parts.input.iter().any(|paragraph| paragraph.contains(text))
    };
    legend(parts).filter(is_promise).map(|text| Sentence::of(text, place)).collect()
}

/// Clauses for what the story takes for granted. Each counts only if every sample agrees with it.
pub fn assumptions(parts: &Parts, outline: &Outline, facts: &[Fact]) -> Vec<String> {
    [of_graph(parts, outline), of_permutations(parts, &outline.variables), of_lengths(parts, &outline.variables, facts)]
        .concat()
}

fn of_graph(parts: &Parts, outline: &Outline) -> Vec<String> {
    let says = |pattern: &regex_lite::Regex| legend(parts).any(|text| pattern.is_match(text));
    let is_whole = everywhere(parts).any(|text| regex!(r"\btree\b|\breach|\bconnected\b").is_match(text));
    let counts = outline
        .items
        .iter()
        .filter_map(|item| if let Item::Repeat(rows) = item { Some(rows.range.count().to_string()) } else { None });
    // With m edges, the samples may be trees by chance.
    let has_one_less = counts.into_iter().take_while(|count| !is!(count, "m")).any(|count| is!(&count, r"\w-1"));
    let claims = [
        (is_whole && has_one_less, "is a tree"),
        (says(regex!(r"\b(?:given|is|has|have) an? (?:[a-z]+,? )*connected,? (?:[a-z]+ )*graph")), "is connected"),
        (says(regex!(r"\b(?:given|is|has|have) an? (?:[a-z]+,? )*simple,? (?:[a-z]+ )*graph")), "is simple"),
        (says(regex!(r"(?:\bno|without|n't|\bnot) (?:[a-z-]+ ){0,4}(?:self[- ]?)?loops")), "has no loops"),
        (
            says(regex!(r"(?:\bno|without|n't|\bnot) (?:[a-z-]+ ){0,4}(?:multiple|parallel) edges")),
            "has no multiple edges",
        ),
    ];
    claims.into_iter().filter(|(is_said, _)| *is_said).map(|(_, said)| format!("the graph {said}")).collect()
}

fn of_permutations(parts: &Parts, variables: &[Variable]) -> Vec<String> {
    let named = legend(parts)
        .flat_map(|text| regex!(r"\bpermutations?(?: of [^$]*\$\w\)?)?[:,]? \(?\$(\w)").captures_iter(text));
    let named: Vec<String> = named.map(|found| found[1].to_owned()).collect();
    let arrays = variables.iter().filter(|variable| variable.is_array && named.contains(&variable.base));
    arrays.map(|array| format!("${} is a permutation", array.base)).collect()
}

/// For a word whose length nothing bounds, as after "a string S of length N".
fn of_lengths(parts: &Parts, variables: &[Variable], facts: &[Fact]) -> Vec<String> {
    let sizes = regex!(r"\blength (?:of |is )?(\$\w)\b|(\$\w) (?:[a-z]+ ){0,2}(?:characters|letters|columns)\b");
    let sizes = everywhere(parts).flat_map(|text| sizes.captures_iter(text));
    let mut sizes: BTreeSet<&str> = sizes.filter_map(|found| Some(found.get(1).or(found.get(2))?.as_str())).collect();
    let glossed = parts.input.iter().flat_map(|text| notation::sentences(text));
    let glossed = glossed.filter(|text| {
        regex!(r"\b(?:length|width|size|number of (?:[a-z]+ and )?(?:characters|letters|columns))\b").is_match(text)
    });
    sizes.extend(glossed.flat_map(|text| regex!(r"\$[nmw]\b").find_iter(text)).map(|symbol| symbol.as_str()));
    let is_unbounded = |word: &&Variable| {
        let length = Function::Length.of(&word.name);
        let mut relations = facts.iter().filter_map(|fact| fact.about(&length));
        word.kind == Kind::Word
            && relations.all(|(relation, _)| matches!(relation, Relation::AtLeast | Relation::Greater))
    };
    let words = variables.iter().filter(is_unbounded);
    words.flat_map(|word| sizes.iter().map(|size| format!("|${}|={size}", word.base))).collect()
}
