//! Turns what the rules say of a list of edges into a graph to build, and plans the edges.

use std::collections::HashMap;

use super::draw::{Draw, Size};
use super::graphs::Graph;
use super::pattern::{Listing, TreeShape};
use crate::model::{Condition, FieldId, Property, PropertyKind, Role, Schema, Term};
use crate::properties::first_number;
use crate::state::State;

impl Draw<'_> {
    pub fn plan_graph(&mut self, state: &mut State, ends: [FieldId; 2], properties: &[&Property], count: usize) {
        let mut graph = self.graph(state, ends, properties, count);
        self.work += count;
        if let Some(at) = ends.iter().position(|&end| state.schema.fields[end].role == Role::Counter) {
            return self.plan_parents(state, graph, ends[at], ends[1 - at]);
        }
        let guards = self.room.guards;
        let mut admits = |edge: &[i64]| guards.allows_row(state, &ends, edge);
        if graph.is_acyclic || graph.route.is_some() {
            let [rises, falls] = [[0, 1], [1, 0]].map(|edge| admits(&edge.map(|end| graph.first + end)));
            graph.rises = (rises != falls).then_some(rises);
        }
        let edges = graph.build(&mut self.numbers, &mut admits);
        self.set_planned_rows(state, &ends, &edges);
    }

    fn graph(&mut self, state: &mut State, ends: [FieldId; 2], properties: &[&Property], count: usize) -> Graph {
        use PropertyKind::*;
        let has = |kind| properties.iter().any(|property| property.kind == kind);
        let graphs = || properties.iter().filter(|property| property.kind.is_of_graph());
        let least = state.ranks(ends[0]).0;
        let first = graphs().next().map_or(least, |any| first_number(state, any));
        let last = ends.iter().map(|&field| state.ranks(field).1).max().unwrap_or(first);
        let stated = graphs().find_map(|graph| graph.vertices.as_ref()).map(|count| state.least(count));
        let vertices = stated.unwrap_or(last.saturating_sub(first).saturating_add(1));
        let (shape, listing) = match self.size {
            Size::Large(recipe) => (recipe.tree, recipe.listing),
            Size::Varied { .. } => (self.numbers.pick(&TreeShape::USUAL), self.numbers.pick(&Listing::USUAL)),
        };
        let route =
            graphs().find_map(|graph| graph.route.as_ref()).map(|route| route.each_ref().map(|end| state.least(end)));
        let has_one_target = route.is_some_and(|[_, first, last]| first == last);
        let spans = has(Tree) || has(Connected) || has(Forest);
        // A program must also cope with vertices that no path leads to.
        let tree_size = match has_one_target && !spans && self.numbers.rng.bool() {
            true => self.numbers.rng.i64(2..=vertices.max(2)),
            false => vertices,
        };
        Graph {
            first,
            vertices,
            edges: count,
            tree: (spans || route.is_some() || shape != TreeShape::Random).then_some((shape, tree_size)),
            route: route.map(|[source, _, last_target]| [source, last_target]),
            rises: None,
            is_simple: has(Simple) || has(Distinct),
            is_acyclic: has(Acyclic),
            is_bipartite: has(Bipartite),
            is_forest: has(Forest),
            listing,
        }
    }

    /// Each turn gives the parent of the vertex that the counter is at, so the root is one that it passes over.
    fn plan_parents(&mut self, state: &mut State, graph: Graph, counter: FieldId, parent: FieldId) {
        let (first_child, last_child) = state.ranks(counter);
        let root = if graph.first < first_child { graph.first } else { graph.first + graph.vertices - 1 };
        let tree = Graph {
            tree: Some((graph.tree.map_or(TreeShape::Random, |(shape, _)| shape), graph.vertices)),
            edges: (graph.vertices - 1).clamp(0, graph.edges as i64) as usize,
            route: Some([root, root]),
            rises: depends_on(state.schema, parent, counter).then_some(root == graph.first),
            ..graph
        };
        let edges = tree.build(&mut self.numbers, &mut |_| true);
        let parents: HashMap<i64, i64> = edges.iter().map(|edge| (edge[1], edge[0])).collect();
        let rows = (first_child..=last_child).map(|child| vec![parents.get(&child).copied().unwrap_or(root)]);
        self.set_planned_rows(state, &[parent], &Vec::from_iter(rows));
    }
}

/// Whether a bound or a comparison holds the field against the counter, as in `p < i`.
fn depends_on(schema: &Schema, field: FieldId, counter: FieldId) -> bool {
    let bounds = schema.fields[field].domain.bounds().into_iter().flat_map(|bounds| bounds.terms());
    let names_both = |condition: &Condition| {
        let Condition::Comparison(comparison) = condition else { return false };
        let fields = Vec::from_iter(comparison.all_nodes().filter_map(Term::place).map(|place| place.field));
        let has_position =
            fields.contains(&counter) || comparison.all_nodes().any(|node| matches!(node, Term::Variable(_)));
        fields.contains(&field) && has_position
    };
    bounds.flat_map(Term::fields).any(|named| named == counter)
        || schema.rules.iter().any(|rule| names_both(&rule.condition))
}
