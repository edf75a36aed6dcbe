//! Which fields a term depends on, and which make an input large.

use std::collections::BTreeSet;

use judge_value::Value;

use super::fold::Fold;
use super::input::{Input, NamedSize};
use super::model::{Field, FieldId, Node, Place, ROOT, Role, Schema, ScopeId, Term};
use super::number::Operator;
use super::state::State;

/// A number that bounds other values counts as a size, such as a graph's n, up to here.
const LARGEST_INDEXED_SIZE: i64 = 10_000_000;

/// In a run of ranges such as `b=a..a+1`, each doubles the work of looking ahead.
pub const MAX_BOUNDS_BEHIND: usize = 2000;

/// Whether few bounds stand behind the term, counting each as often as it is reached.
pub fn is_quick_to_bound(schema: &Schema, term: &Term) -> bool {
    let mut pending = term.fields();
    for _ in 0..=MAX_BOUNDS_BEHIND {
        let Some(field) = pending.pop() else { return true };
        if let Some(bounds) = schema.fields[field].domain.bounds() {
            pending.extend(bounds.terms().flat_map(Term::fields));
        }
    }
    false
}

/// The fields that the terms name, those that their bounds name, and so on.
pub fn influences<'a>(schema: &'a Schema, terms: impl IntoIterator<Item = &'a Term>) -> BTreeSet<FieldId> {
    let mut fields = BTreeSet::new();
    let mut pending: Vec<&Term> = terms.into_iter().flat_map(Term::all_nodes).collect();
    let mut loops = BTreeSet::new();
    while let Some(node) = pending.pop() {
        let indexed = node.place().into_iter().flat_map(|place| &place.steps).map(|step| step.scope);
        for scope in indexed.chain(node.awaited_loop()).filter(|&scope| loops.insert(scope)) {
            pending.extend(schema.count_of(scope).into_iter().flat_map(Term::all_nodes));
        }
        if let Some(place) = node.place()
            && fields.insert(place.field)
            && let Some(bounds) = schema.fields[place.field].domain.bounds()
        {
            pending.extend(bounds.terms().flat_map(Term::all_nodes));
        }
    }
    fields
}

/// Whether each field sets a count or a length.
pub fn sizes(schema: &Schema) -> Vec<bool> {
    let mut is_size = vec![false; schema.fields.len()];
    let counts = schema.scopes.iter().filter_map(|scope| scope.repetition.as_ref());
    for field in counts.flat_map(|repetition| repetition.count.fields()) {
        is_size[field] = true;
    }
    for (id, field) in schema.fields.iter().enumerate() {
        let Some(bounds) = field.domain.bounds() else { continue };
        let is_word = field.domain.is_word();
        is_size[id] |= is_word && (bounds.low != bounds.high || bounds.is_open[1]);
        for other in bounds.high.iter().flat_map(|bound| bound.term.fields()) {
            let is_indexed = schema.fields[other].domain.is_whole() && schema.fields[other].scope != field.scope;
            is_size[other] |= is_word || (is_indexed && State::new(schema).ranks(other).1 <= LARGEST_INDEXED_SIZE);
        }
    }
    is_size
}

impl Input {
    /// Each count and length.
    pub fn sizes(&self, schema: &Schema) -> Vec<NamedSize> {
        let size = |(column, field): (&Vec<Value>, &Field)| {
            let name = field.measure();
            let total = column.iter().map(|value| field.domain.rank(value).unsigned_abs()).fold(0, u64::saturating_add);
            NamedSize { name: if field.scope == ROOT { name } else { format!("sum({name})") }, total }
        };
        let columns = self.columns.iter().zip(&schema.fields).zip(sizes(schema));
        columns
            .filter(|((_, field), is_size)| *is_size && field.role != Role::Counter)
            .map(|(it, _)| size(it))
            .collect()
    }
}

/// The values and characters in one instance of the scope. A row with none still takes room, and counts as one.
pub fn size_of(schema: &mut Schema, scope: ScopeId) -> Term {
    let at_least_one = |term| Term::Max(vec![term, Term::whole(1)]);
    let mut singles = 0;
    let mut parts = Vec::new();
    for node in schema.scopes[scope].nodes.clone() {
        match node {
            Node::Field(field) if schema.fields[field].domain.is_word() => {
                parts.push(at_least_one(Term::Length(Place::of(field))))
            }
            Node::Field(field) => singles += i128::from(schema.fields[field].role == Role::Value),
            Node::Loop(inner) => parts.push(size_of_all(schema, inner)),
            // Each form may be left out, but one of them is there.
            Node::Either(forms) => {
                let each = forms.into_iter().map(|form| size_of_all(schema, form));
                let sum = each.reduce(|a, b| a.apply(Operator::Add, b));
                parts.extend(sum.map(at_least_one));
            }
            Node::Literal(_) | Node::LineEnd => {}
        }
    }
    let size = parts.into_iter().fold(Term::whole(singles), |sum, part| sum.apply(Operator::Add, part));
    if singles == 0 && schema.count_of(scope).is_some() { at_least_one(size) } else { size }
}

fn size_of_all(schema: &mut Schema, scope: ScopeId) -> Term {
    let each = size_of(schema, scope);
    Term::Total(schema.total(Fold::Sum, scope, each).into())
}
