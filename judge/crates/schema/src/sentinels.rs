//! A repeat that has no count in the input. It ends at the constants that follow it, or with the input.

use super::expression::Relation;
use super::model::{Comparison, Condition, FieldId, Node, Place, ROOT, Role, Rule, Schema, ScopeId, Term, Written};
use super::number::{Number, Operator};
use super::state::{State, text_of};
use super::term::Step;
use super::token::value_of;

/// The constants that end the loop, once the scope around it has all its nodes.
pub fn find(schema: &Schema, repeat: ScopeId) -> Result<Vec<String>, &'static str> {
    let outer = schema.scopes[repeat].parent;
    let mut after =
        schema.scopes[outer].nodes.iter().skip_while(|node| **node != Node::Loop(repeat)).skip(1).peekable();
    if outer == ROOT && after.peek().is_none() {
        return Ok(Vec::new());
    }
    let sentinel =
        Vec::from_iter(after.map_while(|node| if let Node::Literal(text) = node { Some(text.clone()) } else { None }));
    let starts_with_repeat = match schema.scopes[repeat].nodes[0] {
        Node::Field(field) => schema.fields[field].role == Role::Count,
        Node::Loop(inner) => !schema.is_array(inner),
        _ => false,
    };
    match (sentinel.is_empty(), starts_with_repeat) {
        (true, _) => {
            Err("nothing tells where this repeat ends; expected a constant after it, or the end of the layout")
        }
        (_, true) => Err("a repeat that a constant ends must start with a value, not with another repeat"),
        _ => Ok(sentinel),
    }
}

/// That no turn starts as its loop's sentinel does. Of an input that was read, this goes without saying.
pub fn rules(schema: &Schema) -> Vec<Rule> {
    let mut rules = Vec::new();
    for (id, scope) in schema.scopes.iter().enumerate() {
        let sentinel = scope.repetition.as_ref().and_then(|repetition| repetition.sentinel.as_ref());
        let Some(sentinel) = sentinel.filter(|sentinel| !sentinel.is_empty()) else { continue };
        for (checked_in, signs) in lookalikes(schema, id, sentinel, Vec::new()) {
            let looks_alike = Term::And(signs);
            if State::new(schema).evaluate(&looks_alike).high > Number::ZERO {
                let condition = Written { term: looks_alike.negated(), text: String::new() };
                rules.push(Rule {
                    text: format!("that only the end of the repeat is {}", sentinel.join(" ")),
                    checked_in,
                    condition: Condition::Comparison(Comparison::of_condition(condition, schema.path(checked_in))),
                    is_constraint: true,
                });
            }
        }
    }
    rules
}

/// For the scope or each of its forms, the `signs` that it starts with these tokens, as far as its nodes tell.
fn lookalikes(
    schema: &Schema,
    scope: ScopeId,
    mut tokens: &[String],
    mut signs: Vec<Term>,
) -> Vec<(ScopeId, Vec<Term>)> {
    for node in schema.scopes[scope].nodes.iter().filter(|node| **node != Node::LineEnd) {
        let [token, later @ ..] = tokens else { break };
        match node {
            Node::Literal(text) if text != token => return Vec::new(),
            Node::Literal(_) => {}
            Node::Field(field) if schema.fields[*field].role == Role::Value => {
                signs.push(is_token(schema, Place::of(*field), token))
            }
            Node::Either(forms) => {
                return forms.iter().flat_map(|&form| lookalikes(schema, form, tokens, signs.clone())).collect();
            }
            Node::Loop(array) if schema.is_array(*array) => {
                signs.extend(first_elements(schema, *array, tokens));
                break;
            }
            _ => break,
        }
        tokens = later;
    }
    vec![(scope, signs)]
}

/// That the elements which the array is sure to have are these tokens.
fn first_elements(schema: &Schema, array: ScopeId, tokens: &[String]) -> Vec<Term> {
    let Some(repetition) = &schema.scopes[array].repetition else { return Vec::new() };
    let field: FieldId = schema.scopes[array].fields.end - 1;
    let sure = State::new(schema).least(&repetition.count).max(1) as usize;
    let element = |(offset, token): (i128, &String)| {
        let index = repetition.first.clone().apply(Operator::Add, Term::whole(offset));
        is_token(schema, Place { steps: vec![Step { scope: array, index: Some(index) }], ..Place::of(field) }, token)
    };
    (0..).zip(tokens).take(sure).map(element).collect()
}

fn is_token(schema: &Schema, place: Place, token: &str) -> Term {
    let Ok(value) = value_of(&schema.fields[place.field].domain, token) else { return Term::whole(0) };
    let constant = Number::of(&value).map_or_else(|| Term::Text(text_of(&value).into()), Term::Constant);
    Term::Value(place).compare(Relation::Equal, constant)
}
