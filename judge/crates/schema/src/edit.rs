//! Changes an input, and carries the change through: counts follow their arrays, and values their bounds.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use judge_value::Value;

use super::digraph::{Components, Digraph};
use super::guards::Guards;
use super::input::{Cell, Input};
use super::measures::influences;
use super::model::{Domain, FieldId, Property, PropertyKind, Role, Schema, ScopeId};
use super::properties::first_number;
use super::replay::{Cut, replay};
use super::state::{State, integer_of, text_of};

const MOST_VERTICES: i64 = 10_000_000;

pub struct Editor<'a> {
    guards: &'a Guards,
    pub schema: &'a Schema,
}

impl<'a> Editor<'a> {
    pub fn new(guards: &'a Guards) -> Self {
        Self { guards, schema: &guards.schema }
    }

    /// Whether the field is a number of positions that can be cut out: a count, a length, or a number of vertices.
    pub fn is_dimension(&self, field: FieldId) -> bool {
        self.guards.is_size[field] && self.schema.fields[field].role != Role::Counter
    }

    /// The valid input that is nearest to `edited`, if there is one.
    pub fn repair(&self, edited: &Input) -> Option<Input> {
        replay(self.guards, edited, &Cut::default())
    }

    /// Removes these positions, from 0, of the dimension in `cell` from everything that it measures.
    ///
    /// With `renumbers`, values that it bounds are taken for positions, and keep pointing at the same things.
    pub fn cut(
        &self,
        input: &Input,
        cell @ (field, instance): Cell,
        positions: Range<i64>,
        renumbers: bool,
    ) -> Option<Input> {
        let mut edited = input.clone();
        let value = &mut edited.columns[field][instance];
        let domain = &self.schema.fields[field].domain;
        let size = domain.rank(value);
        *value = match domain {
            Domain::Word { .. } => without_letters(value, &positions),
            _ => domain.value(size - (positions.end - positions.start)),
        };
        let mut cut = Cut { size, positions, dropped: HashSet::new() };
        if renumbers {
            self.contract_graphs(&mut edited, cell, &mut cut);
            self.renumber(&mut edited, cell, &cut.positions);
        }
        replay(self.guards, &edited, &cut)
    }

    /// The fields whose upper bound depends on a dimension.
    pub fn indices(&self, dimension: FieldId) -> Vec<FieldId> {
        let is_index = |&field: &FieldId| match &self.schema.fields[field].domain {
            Domain::Whole(bounds) if self.schema.fields[field].role == Role::Value && !self.guards.is_size[field] => {
                let is_vertex = self.graphs_of(dimension).any(|graph| graph.fields.contains(&field));
                is_vertex || influences(self.schema, bounds.high.iter().map(|bound| &bound.term)).contains(&dimension)
            }
            _ => false,
        };
        let scope = self.schema.fields[dimension].scope;
        let is_inside = |&field: &FieldId| self.schema.encloses(scope, self.schema.fields[field].scope);
        (0..self.schema.fields.len()).filter(is_inside).filter(is_index).collect()
    }

    fn graphs_of(&self, dimension: FieldId) -> impl Iterator<Item = &'a Property> {
        let schema = self.schema;
        let graphs = schema.properties().filter(move |(rule, property)| {
            property.kind.is_of_graph() && rule.checked_in == schema.fields[dimension].scope
        });
        graphs.map(|(_, graph)| graph).filter(move |graph| {
            let highs = schema.fields[graph.fields[0]].domain.bounds().into_iter().flat_map(|bounds| &bounds.high);
            influences(schema, highs.map(|bound| &bound.term).chain(&graph.vertices)).contains(&dimension)
        })
    }

    fn renumber(&self, input: &mut Input, (dimension, instance): Cell, positions: &Range<i64>) {
        let indices = self.indices(dimension);
        let state = &mut State::new(self.schema);
        let first = indices.iter().map(|&field| state.ranks(field).0).min().unwrap_or(1).clamp(0, 1);
        for field in indices {
            let cells = input.cells_within(self.schema, field, self.schema.fields[dimension].scope, instance);
            for value in &mut input.columns[field][cells] {
                let Value::Int(number) = value else { continue };
                if *number >= positions.end + first {
                    *number -= positions.end - positions.start;
                } else if *number >= positions.start + first {
                    *number = first + (positions.start - 1).max(0);
                }
            }
        }
    }

    /// Merges each vertex that goes into a neighbour, so that a tree stays a tree.
    fn contract_graphs(&self, input: &mut Input, (dimension, instance): Cell, cut: &mut Cut) {
        if cut.size > MOST_VERTICES {
            return;
        }
        let mut graphs: BTreeMap<&[FieldId], Vec<&Property>> = BTreeMap::new();
        self.graphs_of(dimension).for_each(|graph| graphs.entry(&graph.fields).or_default().push(graph));
        for properties in graphs.values() {
            self.contract_graph(input, properties, (dimension, instance), cut);
        }
    }

    /// The `properties` are all of the same edges.
    fn contract_graph(&self, input: &mut Input, properties: &[&Property], (dimension, instance): Cell, cut: &mut Cut) {
        use PropertyKind::*;
        let graph = properties[0];
        let has = |kinds: &[PropertyKind]| properties.iter().any(|property| kinds.contains(&property.kind));
        let child = graph.fields.iter().position(|&end| self.schema.fields[end].role == Role::Counter);
        let scope = self.schema.fields[dimension].scope;
        let first = first_number(&mut State::new(self.schema), graph);
        let cells = [0, 1].map(|end| input.cells_within(self.schema, graph.fields[end], scope, instance));
        let vertices = |end: usize| {
            let column = &input.columns[graph.fields[end]][cells[end].clone()];
            column.iter().map(move |value| integer_of(value) - first)
        };
        let edges: Vec<[i64; 2]> = vertices(0).zip(vertices(1)).map(|(a, b)| [a, b]).collect();
        if edges.iter().flatten().any(|vertex| !(0..=cut.size).contains(vertex)) {
            return;
        }
        let mut contracted = contract(&edges, cut, child, has(&[Simple]));
        for kind in [Acyclic, Bipartite].into_iter().filter(|&kind| has(&[kind])) {
            drop_faulty_edges(&mut contracted, kind);
        }
        for (row, edge) in contracted.iter().enumerate() {
            for (end, &field) in graph.fields.iter().enumerate() {
                let cell = cells[end].start + row;
                match edge {
                    Some(edge) => input.columns[field][cell] = Value::Int(edge[end] + first),
                    None => _ = cut.dropped.insert((self.schema.fields[field].scope, cell)),
                }
            }
        }
        let dropped = contracted.iter().filter(|edge| edge.is_none()).count() as i64;
        if let Some(count) = self.edge_count(self.schema.fields[graph.fields[0]].scope, dimension)
            && let Value::Int(edges) = &mut input.columns[count][instance]
        {
            *edges -= dropped;
        }
    }

    /// The field that counts a loop, if that is not the dimension itself.
    fn edge_count(&self, edges: ScopeId, dimension: FieldId) -> Option<FieldId> {
        let scope = self.schema.fields[dimension].scope;
        let counts = self.schema.count_of(edges)?.fields();
        counts.into_iter().find(|&field| field != dimension && self.schema.fields[field].scope == scope)
    }
}

fn without_letters(word: &Value, positions: &Range<i64>) -> Value {
    let text = text_of(word);
    let kept = (0..).zip(text.chars()).filter(|(at, _)| !positions.contains(at));
    Value::String(kept.map(|(_, letter)| letter).collect())
}

/// Merging vertices may have closed cycles.
fn drop_faulty_edges(edges: &mut [Option<[i64; 2]>], kind: PropertyKind) {
    let (rows, kept): (Vec<usize>, Vec<[i64; 2]>) =
        (0..).zip(&*edges).filter_map(|(row, edge)| Some((row, (*edge)?))).unzip();
    Digraph::new(&kept).faulty_edges(kind).into_iter().for_each(|edge| edges[rows[edge]] = None);
}

/// Each edge between the vertices that stay; `None` for one that is gone.
/// If one end is a counter, it is the `child`, which merges into its parent.
fn contract(edges: &[[i64; 2]], cut: &Cut, child: Option<usize>, is_simple: bool) -> Vec<Option<[i64; 2]>> {
    let mut merged = Components::new(cut.size as usize + 1);
    let goes = |vertex: usize| cut.positions.contains(&(vertex as i64));
    let mut is_gone = vec![false; edges.len()];
    for (edge, is_gone) in edges.iter().zip(&mut is_gone) {
        let [a, b] = edge.map(|vertex| merged.find(vertex as usize));
        let (from, into) = match child {
            Some(child) => (edge[child] as usize, edge[1 - child] as usize),
            _ if goes(a) => (a, b),
            _ => (b, a),
        };
        *is_gone = goes(from);
        if *is_gone {
            merged.join(from, into);
        }
    }
    let mut seen = HashSet::new();
    let mut contracted = Vec::with_capacity(edges.len());
    for (edge, is_gone) in edges.iter().zip(is_gone) {
        let [a, b] = edge.map(|vertex| merged.find(vertex as usize) as i64);
        let mut is_new_pair = || a != b && seen.insert([a.min(b), a.max(b)]);
        let stays = !is_gone && (!is_simple || is_new_pair());
        contracted.push(stays.then_some([a, b]));
    }
    contracted
}
