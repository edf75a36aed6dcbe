//! Finds the edges that a sentence is about, whatever it calls them, and what it says of them.

use super::context::{Context, mapped};
use super::nouns::{counted, singular};
use crate::facts::bounds;
use crate::formula::{Formula, all_of, apply, whole};
use crate::inputs::{Inputs, Kind};

#[derive(Clone)]
struct Graph {
    ends: [Formula; 2],
    vertices: Formula,
    first_vertex: i128,
    edges: Formula,
    /// Bounds for ends that the statement gives none.
    implied: Vec<Formula>,
}

/// `nouns` are the words that the sentence has for the graph or its edges, and `vertices` are those that it names.
pub fn claim(context: &Context, property: &str, nouns: &[&str], vertices: &[Formula]) -> Option<Formula> {
    let mut graphs = graphs(context);
    let named = Vec::from_iter(nouns.iter().filter_map(|noun| counted(context, &singular(noun))).flatten());
    let is_named = |graph: &Graph| graph.ends[1].as_cell().is_some_and(|(variable, _)| named.contains(&variable));
    if graphs.iter().any(is_named) {
        graphs.retain(is_named);
    }
    let is_spanning = |graph: &Graph| {
        graph.edges.plus(1) == graph.vertices
            || bounds(&graph.edges, context.facts).contains(&("==", &graph.vertices.plus(-1)))
    };
    if property == "tree" && graphs.iter().any(is_spanning) {
        graphs.retain(is_spanning);
        return Some(all_of(mapped(&graphs, |tree| said(context, tree, property, vertices))?));
    }
    match property {
        // A story that mentions a tree means these edges only if there is one fewer than vertices.
        "spanning" => graphs.iter().any(is_spanning).then(|| claim(context, "tree", nouns, vertices))?,
        // Of a tree that goes without saying, so it may be meant of the next edges.
        "simple" | "single" | "one-way" if context.is_strict && graphs.len() > 1 && is_spanning(&graphs[0]) => {
            Some(all_of(mapped(&graphs[..2], |graph| said(context, graph, property, vertices))?))
        }
        _ => said(context, graphs.first()?, property, vertices),
    }
}

fn said(context: &Context, graph: &Graph, property: &str, named: &[Formula]) -> Option<Formula> {
    let Graph { ends: [from, to], vertices, .. } = graph;
    let is_directed = context.inputs.is_directed;
    let of_graph = |name| apply(name, [vertices.clone(), from.clone(), to.clone()]);
    let of_edges = |name| apply(name, [from.clone(), to.clone()]);
    let every_vertex = whole(graph.first_vertex).to("..", &vertices.plus(graph.first_vertex - 1));
    let reaches = |from: &Formula, to: &Formula, start: &Formula, goal: &Formula| {
        apply("reaches", [from, to, start, goal].map(Clone::clone))
    };
    let is_parent_list = from.operator() == "counter";
    let has_earlier_parents = bounds(to, context.facts).iter().any(|(_, bound)| bound.shift().0 == Some(from));
    let claim = match (property, named) {
        ("tree" | "connected" | "acyclic", _) if is_parent_list && has_earlier_parents => all_of([]),
        ("tree" | "connected" | "acyclic", _) if is_parent_list => of_graph("tree"),
        _ if is_parent_list => return None,
        ("tree", _) => all_of([of_graph("tree")].into_iter().chain(as_children(context.inputs, graph))),
        ("weak", _) => of_graph("connected"),
        // Where the samples are not strongly connected, directions were only mentioned.
        ("connected" | "reaches", _) if !is_directed || (!context.is_strict && named.is_empty()) => {
            of_graph("connected")
        }
        ("connected", _) => {
            let start = whole(graph.first_vertex);
            all_of([reaches(from, to, &start, &every_vertex), reaches(to, from, &start, &every_vertex)])
        }
        ("reaches", [start, goal]) if start.operator() == "anywhere" => reaches(to, from, goal, &every_vertex),
        ("reaches", [start, goal]) if goal.operator() == "anywhere" => reaches(from, to, start, &every_vertex),
        ("reaches", [start, goal]) => reaches(from, to, start, goal),
        ("acyclic", _) if is_directed => of_graph("acyclic"),
        ("acyclic" | "forest", _) => of_graph("forest"),
        ("bipartite", _) => of_graph("bipartite"),
        ("loopless", _) => from.to("!=", to),
        ("simple", _) if is_directed => all_of([from.to("!=", to), of_edges("distinct")]),
        ("single", _) if is_directed || !context.is_strict => of_edges("distinct"),
        ("simple" | "single" | "one-way", _) => of_edges("simple"),
        _ => return None,
    };
    Some(all_of(graph.implied.iter().cloned().chain([claim])))
}

/// Where one end is called the parent, each vertex but the first is the other end once.
fn as_children(inputs: &Inputs, graph: &Graph) -> Vec<Formula> {
    let parent = graph.ends.iter().position(|end| inputs.variable(end).is_some_and(|own| own.is_called("parent")));
    let child = parent.map(|parent| &graph.ends[1 - parent]);
    child
        .into_iter()
        .flat_map(|child| [apply("distinct", [child.clone()]), child.to("!=", &whole(graph.first_vertex))])
        .collect()
}

/// Each pair of integers side by side that could be vertices, and each list of parents. The likeliest come first.
fn graphs(context: &Context) -> Vec<Graph> {
    let inputs = context.inputs;
    let mut ends = context.variables(|index, variable| {
        variable.kind == Kind::Integer
            && inputs.depth(index) == 1
            && inputs.forms.iter().all(|form| !form.variables.contains(&index))
    });
    // The queries that come after a sentence are not its edges.
    let is_declared = |end: &usize| inputs.variables[*end].place <= context.place;
    if ends.iter().any(is_declared) {
        ends.retain(is_declared);
    }
    let unlikeliness = |from: usize| match inputs.variables[from].base.to_lowercase().as_str() {
        "l" | "left" | "start" => 2,
        "u" | "v" | "from" => 0,
        _ => 1,
    };
    let mut pairs = Vec::from_iter(ends.windows(2).filter(|pair| pair[0] + 1 == pair[1]));
    pairs.sort_by_key(|pair| (&inputs.variables[pair[0]].loops, unlikeliness(pair[0])));
    let mut graphs = Vec::from_iter(pairs.into_iter().filter_map(|pair| of_pair(context, pair[0], pair[1])));
    // Ranges are edges only if nothing else is.
    let is_range = |graph: &Graph| graph.ends[0].as_cell().is_some_and(|(from, _)| unlikeliness(from) == 2);
    if !graphs.iter().all(is_range) {
        graphs.retain(|graph| !is_range(graph));
    }
    graphs.dedup_by_key(|graph| graph.ends[1].as_cell().map(|(variable, _)| inputs.variables[variable].loops.clone()));
    let has_edges = !graphs.is_empty();
    graphs.extend(ends.iter().filter(|_| !has_edges).filter_map(|&parent| of_parents(context, parent)));
    graphs
}

fn of_pair(context: &Context, from: usize, to: usize) -> Option<Graph> {
    let inputs = context.inputs;
    let ends = [inputs.each(from), inputs.each(to)];
    let [edges, other_count] = [from, to].map(|end| count_of(inputs, end));
    let stated = ends.each_ref().map(|end| numbering(context, end));
    let is_ordered = bounds(&ends[0], context.facts).iter().any(|(_, bound)| **bound == ends[1]);
    let has_no_bounds =
        ends.iter().all(|end| bounds(end, context.facts).iter().all(|(relation, _)| relation.starts_with(['>', '!'])));
    let lowest = ends.iter().flat_map(|end| bounds(end, context.facts)).find(|(relation, _)| *relation == ">=");
    let first_vertex = lowest.and_then(|(_, bound)| bound.as_whole()).unwrap_or(context.first_number());
    let vertices = match stated {
        [from, Some(to)] if is_ordered || from.as_ref() == Some(&to) => to.plus(1 - first_vertex),
        _ if has_no_bounds => vertex_count(inputs, &edges)?,
        _ => return None,
    };
    let in_range = |end: &Formula| [end.to(">=", &whole(first_vertex)), end.to("<=", &vertices.plus(first_vertex - 1))];
    let implied = ends.iter().filter(|_| has_no_bounds).flat_map(in_range).collect();
    let [own, other] = [from, to].map(|end| &inputs.variables[end]);
    let is_side_by_side =
        own.loops == other.loops || (own.arrays > 0 && other.arrays > 0 && (edges == other_count || inputs.is_method));
    is_side_by_side.then_some(Graph { ends, vertices, first_vertex, edges, implied })
}

/// `p_2, …, p_n`, where the position is the child.
fn of_parents(context: &Context, parent: usize) -> Option<Graph> {
    let inputs = context.inputs;
    let own = &inputs.loops[*inputs.variables[parent].loops.last()?];
    let edges = own.range.count();
    let ends = [apply("counter", [Formula::Text(own.counter.clone())]), inputs.each(parent)];
    let is_below_child = bounds(&ends[1], context.facts).iter().any(|(_, bound)| bound.shift().0 == Some(&ends[0]));
    let is_vertex = is_below_child
        || (own.range.first == whole(2) && numbering(context, &ends[1]).as_ref() == Some(&own.range.last));
    is_vertex.then(|| Graph { ends, vertices: edges.plus(1), first_vertex: 1, edges, implied: Vec::new() })
}

fn count_of(inputs: &Inputs, variable: usize) -> Formula {
    inputs.variables[variable].loops.last().map_or(whole(0), |&own| inputs.loops[own].range.count())
}

/// The number of the last vertex, if the end's upper bound is a size of the input.
fn numbering(context: &Context, end: &Formula) -> Option<Formula> {
    let is_size = |bound: &Formula| {
        let cells = bound.cells();
        !cells.is_empty()
            && cells.iter().all(|(variable, indices)| indices.len() == context.inputs.test_loops(*variable))
    };
    bounds(end, context.facts).into_iter().filter(|(_, bound)| is_size(bound)).find_map(|(relation, bound)| {
        match relation {
            "<=" => Some(bound.clone()),
            "<" => Some(bound.plus(-1)),
            _ => None,
        }
    })
}

/// For ends with no bounds: the n of n-1 edges, or else the variable that is called n.
fn vertex_count(inputs: &Inputs, edges: &Formula) -> Option<Formula> {
    let called_n = (0..inputs.variables.len())
        .find(|&own| inputs.variables[own].base.eq_ignore_ascii_case("n"))
        .map(|own| inputs.each(own));
    if edges.shift().1 == -1 { Some(edges.plus(1)) } else { called_n.filter(|count| count != edges) }
}
