//! Makes many values simple at a stroke. A failure that needs a large input seldom cares what is in it.

use judge_value::Value;

use super::runs::sweep;
use super::search::Search;
use crate::input::Input;
use crate::model::{FieldId, Node, PropertyKind, Role, ScopeId};

/// The ways to fill an input, simplest first. Each keeps to the properties.
#[derive(Clone, Copy, PartialEq)]
enum Filling {
    /// A graph starts as a star.
    Least,
    Path,
    /// Every array counts up, for a failure that needs many different values.
    Counting,
}

/// Offers the simplest inputs that have the same sizes.
pub fn simplify_all_at_once(search: &mut Search) {
    let schema = search.editor.schema;
    let has_graph = schema.properties().any(|(_, property)| property.kind.is_of_graph());
    for filling in [Filling::Least, if has_graph { Filling::Path } else { Filling::Counting }] {
        if search.offer(search.editor.repair(&filled(search, filling))) {
            break;
        }
    }
    for node in schema.scopes.iter().flat_map(|scope| &scope.nodes) {
        let Node::Either(forms) = node else { continue };
        for &form in forms {
            search.offer(search.editor.repair(&with_one_form(search, forms, form)));
        }
    }
}

/// Makes ever shorter runs of a column as simple as they can be.
pub fn simplify_runs(search: &mut Search, field: FieldId) {
    let simplest = search.simplifier(field);
    sweep(search, search.unsimplified(field), |search, run| {
        let values = run.iter().filter_map(|&instance| Some((instance, search.best.columns[field].get(instance)?)));
        let changes: Vec<_> = values.map(|(instance, value)| ((field, instance), simplest(value))).collect();
        search.offer_cells(changes)
    });
}

fn filled(search: &Search, filling: Filling) -> Input {
    let schema = search.editor.schema;
    let mut input = search.best.clone();
    for field in search.plain_fields() {
        let simplest = search.simplifier(field);
        input.columns[field].iter_mut().for_each(|value| *value = simplest(value));
        if let Some(array) = schema.loop_around(schema.fields[field].scope).filter(|_| filling == Filling::Counting) {
            fill_rows(search, &mut input, &[field], schema.scopes[array].parent, all_pairs);
        }
    }
    for (rule, property) in schema.properties().filter(|(_, property)| property.kind != PropertyKind::Sorted) {
        let rows = match filling {
            _ if !property.kind.is_of_graph() => all_pairs,
            Filling::Path => edges_from_a_path,
            Filling::Least | Filling::Counting => edges_from_a_star,
        };
        // The second end of these edges counts up, as a counter does.
        let mut fields = property.fields.clone();
        fields.sort_by_key(|&field| schema.fields[field].role == Role::Counter);
        fill_rows(search, &mut input, &fields, rule.checked_in, rows);
    }
    input
}

/// Different pairs of the numbers from a first to a last. One field takes the second of each.
type Pairs = Box<dyn Iterator<Item = [i64; 2]>>;

fn all_pairs(first: i64, last: i64) -> Pairs {
    Box::new((first..=last).flat_map(move |slow| (first..=last).map(move |fast| [slow, fast])))
}

fn edges_from_a_star(first: i64, last: i64) -> Pairs {
    Box::new((first..last).flat_map(move |from| (from + 1..=last).map(move |to| [from, to])))
}

fn edges_from_a_path(first: i64, last: i64) -> Pairs {
    let gaps = 1..=last.saturating_sub(first);
    Box::new(gaps.flat_map(move |gap| (first..=last - gap).map(move |from| [from, from + gap])))
}

/// Starts the rows anew in each instance of the scope, and stays within the numbers that it has.
fn fill_rows(search: &Search, input: &mut Input, fields: &[FieldId], scope: ScopeId, rows: fn(i64, i64) -> Pairs) {
    if !fields.iter().all(|&field| search.domain(field).is_whole()) {
        return;
    }
    let first = fields.iter().map(|&field| search.simplest_rank(field)).min().unwrap_or(0);
    for instance in 0..input.ends[scope].last().copied().unwrap_or(0) {
        let cells_of = |field| search.best.cells_within(search.editor.schema, field, scope, instance);
        let ranks = fields.iter().flat_map(|&field| cells_of(field).filter_map(move |cell| search.rank((field, cell))));
        let last = ranks.max().unwrap_or(first);
        for (&field, side) in fields.iter().rev().zip([1, 0]) {
            for (cell, row) in cells_of(field).zip(rows(first, last)) {
                input.columns[field][cell] = Value::Int(row[side]);
            }
        }
    }
}

/// Every choice among the `forms` falls on this one, with no values yet: a repair gives it the simplest.
fn with_one_form(search: &Search, forms: &[ScopeId], chosen: ScopeId) -> Input {
    let mut input = search.best.clone();
    for &form in forms {
        let choices = input.ends[form].len();
        input.ends[form] = (1..=choices).map(|made| if form == chosen { made } else { 0 }).collect();
        search.editor.schema.scopes[form].fields.clone().for_each(|field| input.columns[field].clear());
    }
    input
}
