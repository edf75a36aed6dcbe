//! The forms of an `either`, which are told apart by their first token.

use super::model::{Domain, Node, Role, Schema, ScopeId};
use super::state::State;
use super::token::{spelled, value_of};
use super::violation::fault;

/// Whether the form could start with `token`, going by what `state` knows.
pub fn can_start_with(state: &mut State, form: ScopeId, token: &str) -> bool {
    let schema = state.schema;
    match schema.scopes[form].nodes.first() {
        Some(Node::Literal(text)) => text == token,
        Some(&Node::Field(field)) => {
            value_of(&schema.fields[field].domain, token).is_ok_and(|value| fault(state, field, &value).is_none())
        }
        _ => false,
    }
}

/// Fails unless `form` can be told from each of the `earlier` ones.
pub fn check(schema: &Schema, form: ScopeId, earlier: &[ScopeId]) -> Result<(), &'static str> {
    let starts_with_token = match schema.scopes[form].nodes.first() {
        Some(&Node::Field(field)) => schema.fields[field].role == Role::Value,
        first => matches!(first, Some(Node::Literal(_))),
    };
    if !starts_with_token {
        return Err("expected the form to start with one value, such as 1 or \"?\"");
    }
    let state = &mut State::new(schema);
    let mut overlaps = |a, b| telling_tokens(state, a).iter().any(|token| can_start_with(state, b, token));
    match earlier.iter().any(|&other| overlaps(form, other) || overlaps(other, form)) {
        true => Err("this form can start as an earlier one does; expected a first item that tells them apart"),
        false => Ok(()),
    }
}

/// If two forms can start alike, then one of them can start with one of these of the other's.
fn telling_tokens(state: &mut State, form: ScopeId) -> Vec<String> {
    let field = match &state.schema.scopes[form].nodes[0] {
        Node::Literal(text) => return vec![text.clone()],
        &Node::Field(field) => field,
        _ => return Vec::new(),
    };
    let domain = &state.schema.fields[field].domain;
    let (low, high) = state.ranks(field);
    match domain {
        Domain::Choice { values, .. } => values.iter().map(|value| spelled(domain, value)).collect(),
        Domain::Word { .. } => {
            domain.letters().iter().map(|letter| letter.to_string().repeat(low.clamp(1, 1000) as usize)).collect()
        }
        Domain::Whole(_) | Domain::Real { .. } => [low, high].map(|rank| spelled(domain, &domain.value(rank))).into(),
    }
}
