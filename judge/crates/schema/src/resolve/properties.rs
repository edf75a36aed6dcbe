//! Looks up the arguments of a property, and checks that they suit it.

use std::collections::BTreeSet;

use super::{Misuse, Resolver, align};
use crate::brackets;
use crate::expression::Expression;
use crate::model::{Condition, FieldId, Property, PropertyKind, ROOT, Role, Schema, ScopeId, Term};

/// Each with the arguments that it takes.
pub const PROPERTIES: [(&str, PropertyKind, &str); 14] = [
    ("distinct", PropertyKind::Distinct, "a"),
    ("permutation", PropertyKind::Permutation, "a"),
    ("sorted", PropertyKind::Sorted, "a"),
    ("increasing", PropertyKind::Increasing, "a"),
    ("tree", PropertyKind::Tree, "n, u, v"),
    ("simple", PropertyKind::Simple, "u, v"),
    ("connected", PropertyKind::Connected, "n, u, v"),
    ("acyclic", PropertyKind::Acyclic, "n, u, v"),
    ("reaches", PropertyKind::Reaches, "u, v, 1, n"),
    ("bipartite", PropertyKind::Bipartite, "n, u, v"),
    ("forest", PropertyKind::Forest, "n, u, v"),
    ("brackets", PropertyKind::Brackets, "s"),
    ("symmetric", PropertyKind::Symmetric, "row"),
    ("diagonal", PropertyKind::Diagonal, "row, \"N\""),
];

/// With the scope to check it in.
pub fn property(
    resolver: &mut Resolver,
    kind: PropertyKind,
    arguments: &[Expression],
) -> Result<(ScopeId, Condition), Misuse> {
    let (name, _, example) = PROPERTIES.into_iter().find(|(_, other, _)| *other == kind).expect("every kind is listed");
    let misused = || Misuse::new(name, format!("expected {name}({example})"));
    if kind != PropertyKind::Distinct
        && arguments.len() != example.split(',').count() + usize::from(kind == PropertyKind::Reaches)
    {
        return Err(misused());
    }
    let (arguments, letter) = match arguments {
        [row, Expression::Text(letter)] if kind == PropertyKind::Diagonal => {
            (std::slice::from_ref(row), Some(letter.parse().map_err(|_| misused())?))
        }
        _ if kind == PropertyKind::Diagonal => return Err(misused()),
        _ => (arguments, None),
    };
    let (vertices, arguments) = arguments.split_at(usize::from(kind.counts_vertices()));
    let (names, route) = arguments.split_at(if kind == PropertyKind::Reaches { 2 } else { arguments.len() });
    let fields = names.iter().map(|argument| match argument {
        Expression::Name(name) => resolver.field(name),
        _ => Err(misused()),
    });
    let fields = fields.collect::<Result<Vec<_>, _>>()?;
    let checked_in = scope_around(resolver.schema, name, kind, &fields)?;
    let mut number = |expression: &Expression| {
        let mut term = resolver.number(expression)?;
        if term.goes_through_positions() {
            return Err(Misuse::new(name, format!("{name} takes plain arithmetic, not {expression}")));
        }
        align(resolver.schema, &mut term, checked_in).map(|()| term)
    };
    let vertices = vertices.first().map(&mut number).transpose()?;
    let route = route.iter().map(number).collect::<Result<Vec<Term>, _>>()?.try_into().ok();
    Ok((checked_in, Condition::Property(Property { kind, fields, vertices, route, letter })))
}

/// The scope that holds all the values of a property's fields. Fails unless the fields suit the property.
fn scope_around(schema: &Schema, name: &str, kind: PropertyKind, fields: &[FieldId]) -> Result<ScopeId, Misuse> {
    let mut outsides = BTreeSet::new();
    for field in fields.iter().map(|&field| &schema.fields[field]) {
        let misuse = |cause: &str| Misuse::new(&field.name, format!("{name} needs {} {cause}", field.name));
        if (kind.is_of_graph() || kind == PropertyKind::Permutation) && !field.domain.is_whole() {
            return Err(misuse("to be an integer in a range"));
        }
        if kind.is_of_square() && !(field.domain.is_word() && schema.loop_around(field.scope).is_some()) {
            return Err(misuse("to be a word in an array or a repeat"));
        }
        if kind == PropertyKind::Brackets {
            let letters = field.domain.letters();
            let suits = field.domain.is_word() && (letters.is_empty() || !brackets::pairs_in(letters).is_empty());
            return if suits { Ok(field.scope) } else { Err(misuse("to be a word whose alphabet has (), [] or {}")) };
        }
        let is_elsewhere = |&other: &FieldId| schema.fields[other].scope != field.scope;
        if field.role == Role::Counter && kind.is_of_graph() && fields.iter().any(is_elsewhere) {
            return Err(misuse("to count the array or the repeat of the other end"));
        }
        match schema.loop_around(field.scope) {
            Some(around) => outsides.insert(schema.scopes[around].parent),
            // Then it is about the word's characters.
            None if field.domain.is_word() && fields.len() == 1 => outsides.insert(field.scope),
            None => return Err(misuse("to be in an array or a repeat")),
        };
        if outsides.len() > 1 {
            return Err(misuse("to be in the same repeat as the others, or in an array beside theirs"));
        }
    }
    Ok(outsides.pop_first().unwrap_or(ROOT))
}
