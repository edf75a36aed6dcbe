//! In which scope a term has one value.

use super::Misuse;
use crate::model::{FieldId, ROOT, Schema, ScopeId, Term};

/// The scope in which a node has one value, if its parts do, and how much of the input must be read to know it.
pub fn level(schema: &Schema, node: &Term) -> Option<(ScopeId, FieldId)> {
    if let Term::Earlier(earlier) = node {
        return Some((earlier.over, schema.scopes[earlier.over].fields.start + 1));
    }
    let Some(awaited) = node.awaited_loop() else {
        return node.place().map(|place| (schema.fields[place.field].scope, place.field + 1));
    };
    let awaited = &schema.scopes[awaited];
    Some((awaited.parent, node.fields().into_iter().map(|field| field + 1).fold(awaited.fields.end, usize::max)))
}

/// The scope in each instance of which the terms have one value: the deepest that they name, and the last of those.
pub fn home(schema: &Schema, terms: &[&Term]) -> ScopeId {
    let levels = terms.iter().flat_map(|term| term.nodes()).filter_map(|node| level(schema, node));
    levels.max_by_key(|&(scope, end)| (schema.path(scope).len(), end)).map_or(ROOT, |(scope, _)| scope)
}

/// Pairs the elements of neighbouring arrays with the instances of `home`, by position.
pub fn align(schema: &Schema, term: &mut Term, home: ScopeId) -> Result<(), Misuse> {
    if let Some((own, _)) = level(schema, term).filter(|&(own, _)| !schema.encloses(own, home)) {
        let is_loop = |scope: ScopeId| schema.scopes[scope].repetition.is_some();
        let is_neighbour = |&scope: &ScopeId| {
            is_loop(scope) && is_loop(own) && schema.scopes[scope].parent == schema.scopes[own].parent
        };
        match (term.place_mut(), schema.path(home).into_iter().find(is_neighbour)) {
            (Some(place), Some(neighbour)) if place.steps.is_empty() => place.along = Some(neighbour),
            _ => return Err(out_of_reach(schema, term)),
        }
    }
    if let Term::Quantified(quantified) = term {
        // Its own instance no longer tells which values it has.
        quantified.kept.take_if(|(_, own)| !schema.encloses(*own, home));
    }
    term.parts_mut().into_iter().try_for_each(|part| align(schema, part, home))
}

fn out_of_reach(schema: &Schema, term: &Term) -> Misuse {
    let name = term.fields().first().map_or("", |&field| &schema.fields[field].name);
    Misuse::new(name, format!("{name} has no one value here: it is inside another repeat, array or form"))
}
