//! Reads a rule: a condition, or a property.

use std::collections::BTreeSet;

use winnow::Parser;
use winnow::combinator::{alt, opt, preceded, terminated};
use winnow::token::one_of;

use super::expression::{Connective, Expression, Function, Relation};
use super::lexer::{Failure, Parsed, Text, end, is_next, name, parse_all, spaced, through, token};
use super::mistake::Mistake;
use super::model::{Comparison, Condition, PropertyKind, ROOT, Role, Rule, Schema, ScopeId, Written};
use super::resolve::{Misuse, PROPERTIES, Resolver, align, home, level, property};
use super::syntax::{arguments, condition, expression};

const MAX_RULES: usize = 1000;

/// A rule, or one of the parts that its `and`s join.
pub enum Claim {
    Condition(Expression),
    Comparison(Expression, Relation, Expression),
    Property(PropertyKind, Vec<Expression>),
}

impl Schema {
    pub fn add_rule(&mut self, rule: &str) -> Result<(), Mistake> {
        let rule = rule.trim();
        if self.written_rules.len() == MAX_RULES {
            return Err(Mistake::new(rule, 0, format!("more than {MAX_RULES} rules")));
        }
        let misused = |misuse: Misuse| Failure::at_name(rule, &misuse.name, misuse.cause);
        parse_all(rule, |text: &mut Text| {
            let claims = spaced(claims).parse_next(text)?;
            claims.iter().try_for_each(|claim| self.add_claim(claim, rule, false)).map_err(misused)
        })?;
        self.written_rules.push(rule.into());
        Ok(())
    }

    /// Where a name is used in several places, such as two forms, a comparison is made of each.
    pub(crate) fn add_claim(&mut self, claim: &Claim, text: &str, is_constraint: bool) -> Result<(), Misuse> {
        let names = match claim {
            Claim::Condition(condition) => condition.names(),
            Claim::Comparison(left, _, right) => [left.names(), right.names()].concat(),
            Claim::Property(_, arguments) => arguments.iter().flat_map(Expression::names).collect(),
        };
        // Many loops have an `i`, and the other arguments tell which one is meant.
        let is_ambiguous = |name: &&&str| {
            let fields = self.named(name);
            fields.len() > 1
                && (names.len() == 1 || fields.iter().any(|&field| self.fields[field].role != Role::Counter))
        };
        if let (Claim::Property(..), Some(name)) = (claim, names.iter().find(is_ambiguous)) {
            let cause = format!("the layout has {name} in several places; rename those that this is not about");
            return Err(Misuse::new(name, cause));
        }
        let reused = names.into_iter().map(|name| self.named(name)).filter(|fields| fields.len() > 1);
        let mut viewpoints: BTreeSet<ScopeId> = reused.flatten().map(|field| self.fields[field].scope).collect();
        if viewpoints.is_empty() {
            viewpoints.insert(ROOT);
        }
        let earlier = self.rules.len();
        let mut misuse = None;
        for viewpoint in viewpoints {
            let mut resolver = Resolver::new(self, viewpoint);
            let resolved = match claim {
                Claim::Condition(condition) => logic(&mut resolver, condition),
                Claim::Comparison(left, relation, right) => comparison(&mut resolver, left, *relation, right),
                Claim::Property(kind, arguments) => property(&mut resolver, *kind, arguments),
            };
            match resolved {
                Ok((checked_in, condition)) => {
                    let rule = Rule { text: text.into(), checked_in, condition, is_constraint };
                    if !self.rules[earlier..].contains(&rule) {
                        self.rules.push(rule);
                    }
                }
                Err(error) => misuse = Some(error),
            }
        }
        // It is enough for the claim to make sense from one viewpoint.
        match misuse {
            Some(misuse) if self.rules.len() == earlier => Err(misuse),
            _ => Ok(()),
        }
    }
}

fn claims(text: &mut Text) -> Parsed<Vec<Claim>> {
    let claims = alt((property_claim.map(|claim| vec![claim]), condition.map(split))).parse_next(text)?;
    let is_property = matches!(claims[..], [Claim::Property(..)]);
    if is_next(text, one_of([',', ';'])) || (is_property && is_next(text, name)) {
        return Err(Failure::expected(text, "the end; write each rule on its own"));
    }
    if is_next(text, one_of(['&', '|'])) {
        return Err(Failure::expected(text, "one of the words and, or and implies"));
    }
    if matches!(&claims[..], [Claim::Condition(only)] if !only.is_condition()) {
        return Err(Failure::expected(text, "one of <, <=, ==, !=, >= and >"));
    }
    end(text).map(|()| claims)
}

/// Each part is checked as early as it can be, and names its own values when it fails.
fn split(condition: Expression) -> Vec<Claim> {
    match condition {
        Expression::Logic(left, Connective::And, right) => [*left, *right].into_iter().flat_map(split).collect(),
        Expression::Compare(left, relation, right) => vec![Claim::Comparison(*left, relation, *right)],
        Expression::Call(Function::All, mut inside) if inside.len() == 1 && inside[0].is_condition() => {
            split(inside.remove(0))
        }
        other => vec![Claim::Condition(other)],
    }
}

fn property_claim(text: &mut Text) -> Parsed<Claim> {
    let start = text.input;
    let name = terminated(name, '(').verify(|name: &str| Function::named(name).is_none()).parse_next(text)?;
    let Some(&(_, kind, _)) = PROPERTIES.iter().find(|(known, ..)| *known == name) else {
        let known = PROPERTIES.map(|(name, ..)| name).join(", ");
        let cause = format!("there is no property {name}; expected a comparison, or one of {known}, prime, matches");
        return Err(Failure::at(start, cause));
    };
    let inside = |text: &mut Text| {
        let mut arguments = arguments(text)?;
        if kind == PropertyKind::Reaches {
            // One target is a range of one.
            let last_target = opt(preceded(token(".."), expression)).parse_next(text)?;
            arguments.extend(last_target.or(arguments.last().cloned()));
        }
        Ok(Claim::Property(kind, arguments))
    };
    through(")", inside).parse_next(text)
}

fn logic(resolver: &mut Resolver, condition: &Expression) -> Result<(ScopeId, Condition), Misuse> {
    let written = Written { term: resolver.condition(condition)?, text: condition.to_string() };
    placed(resolver, Comparison::of_condition(written, Vec::new()))
}

fn comparison(
    resolver: &mut Resolver,
    left: &Expression,
    relation: Relation,
    right: &Expression,
) -> Result<(ScopeId, Condition), Misuse> {
    let [left_term, right_term] = resolver.sides(left, right)?;
    let left = Written { term: left_term, text: left.to_string() };
    let right = Written { term: right_term, text: right.to_string() };
    placed(resolver, Comparison { left, relation, right, path: Vec::new() })
}

/// Gives the comparison its path, and finds the scope to check it in.
fn placed(resolver: &Resolver, mut comparison: Comparison) -> Result<(ScopeId, Condition), Misuse> {
    let schema = &*resolver.schema;
    let home = home(schema, &[&comparison.left.term, &comparison.right.term]);
    align(schema, &mut comparison.left.term, home)?;
    align(schema, &mut comparison.right.term, home)?;
    comparison.path = schema.path(home);
    let nodes = [&comparison.left, &comparison.right].into_iter().flat_map(|side| side.term.nodes());
    let last_known = nodes.filter_map(|node| level(schema, node)).map(|(_, end)| end).max().unwrap_or(0);
    // A total may name what comes after its loop, so the scope must hold the last field too.
    let has_all = |scope: ScopeId| schema.scopes[scope].fields.end >= last_known;
    let is_awaited = |scope| comparison.all_nodes().any(|node| node.awaited_loop() == Some(scope));
    let candidates = comparison.path.iter().copied().take_while(|&scope| has_all(scope) && !is_awaited(scope));
    Ok((candidates.last().unwrap_or(ROOT), Condition::Comparison(comparison)))
}
