//! What a sentence says, in the terms of a layout, a constraint or a rule.

use std::collections::BTreeSet;

use crate::formula::{Formula, is_relation};

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    /// Some become bounds. One that holds in one form of a query is `implies`, after that form's condition.
    Rule(Formula),
    /// A word has only these characters.
    Alphabet(usize, BTreeSet<char>),
    /// It has none of these.
    Lacks(usize, BTreeSet<char>),
    OneOf(usize, Vec<Formula>),
    Decimals(usize, i128),
    /// All the strings or rows of a method's array have one size.
    Rectangular(usize),
}

impl Fact {
    /// Whether it is about one value alone.
    pub fn is_bound(&self) -> bool {
        self.rule().is_none_or(|rule| {
            is_relation(rule.operator())
                && rule.operator() != "!="
                && rule
                    .parts()
                    .1
                    .iter()
                    .all(|side| side.cells().len() < 2 && side.operator() != "%" && side.names().is_empty())
        })
    }

    pub fn rule(&self) -> Option<&Formula> {
        if let Self::Rule(rule) = self { Some(rule) } else { None }
    }
}

/// The characters that every fact allows, if one says which a word has.
pub fn alphabet(variable: usize, facts: &[Fact]) -> Option<BTreeSet<char>> {
    let stated = facts.iter().filter_map(|fact| match fact {
        Fact::Alphabet(own, allowed) if *own == variable => Some(allowed.clone()),
        _ => None,
    });
    let lacking = facts.iter().filter_map(|fact| match fact {
        Fact::Lacks(own, lacking) if *own == variable => Some(lacking),
        _ => None,
    });
    Some(lacking.fold(stated.reduce(|a, b| &a & &b)?, |allowed, lacking| &allowed - lacking))
}

/// The values that every list allows, if there is one.
pub fn choices(variable: usize, facts: &[Fact]) -> Option<Vec<Formula>> {
    let lists = facts.iter().filter_map(|fact| match fact {
        Fact::OneOf(own, values) if *own == variable => Some(values.clone()),
        _ => None,
    });
    lists.reduce(|ours, theirs| ours.into_iter().filter(|value| theirs.contains(value)).collect())
}

/// What the comparisons among the facts say of the subject.
pub fn bounds<'a>(subject: &Formula, facts: &'a [Fact]) -> Vec<(&'static str, &'a Formula)> {
    facts.iter().filter_map(|fact| fact.rule()?.about(subject)).collect()
}

pub fn has_upper_bound(subject: &Formula, facts: &[Fact]) -> bool {
    let is_listed = subject.as_cell().is_some_and(|(variable, _)| choices(variable, facts).is_some());
    is_listed || bounds(subject, facts).iter().any(|(relation, _)| ["<", "<=", "=="].contains(relation))
}
