//! Searches in the edges of an input, for the properties that speak of a whole graph.

use std::collections::HashMap;

use super::model::PropertyKind;

/// Vertices from 0, joined into components.
pub struct Components(Vec<usize>);

impl Components {
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    pub fn find(&mut self, mut vertex: usize) -> usize {
        while self.0[vertex] != vertex {
            self.0[vertex] = self.0[self.0[vertex]];
            vertex = self.0[vertex];
        }
        vertex
    }

    /// Makes `from` part of `into`, and says whether they were apart.
    pub fn join(&mut self, from: usize, into: usize) -> bool {
        let [from, into] = [from, into].map(|vertex| self.find(vertex));
        self.0[from] = into;
        from != into
    }
}

/// It has only the vertices that an edge has, so their numbers may be huge. Edges are given by their place in the list.
pub struct Digraph {
    vertices: HashMap<i64, usize>,
    edges: Vec<[usize; 2]>,
}

impl Digraph {
    pub fn new(numbered: &[[i64; 2]]) -> Self {
        let mut vertices = HashMap::new();
        let mut vertex = |number| {
            let next = vertices.len();
            *vertices.entry(number).or_insert(next)
        };
        let edges = numbered.iter().map(|edge| edge.map(&mut vertex)).collect();
        Self { vertices, edges }
    }

    /// Those that keep it from being acyclic, bipartite or a forest. There are none for other properties.
    pub fn faulty_edges(&self, kind: PropertyKind) -> Vec<usize> {
        match kind {
            PropertyKind::Acyclic => self.closing_directed_cycles(),
            PropertyKind::Bipartite => self.closing_odd_cycles(),
            PropertyKind::Forest => self.closing_cycles(),
            _ => Vec::new(),
        }
    }

    /// Whichever way its edges point.
    fn closing_cycles(&self) -> Vec<usize> {
        let mut components = Components::new(self.vertices.len());
        (0..self.edges.len()).filter(|&edge| !components.join(self.edges[edge][0], self.edges[edge][1])).collect()
    }

    /// Without these it is bipartite, and joins the same vertices.
    fn closing_odd_cycles(&self) -> Vec<usize> {
        // Each vertex is there twice, once for each side.
        let mut sides = Components::new(2 * self.vertices.len());
        let mut closing = Vec::new();
        for (edge, &[a, b]) in self.edges.iter().enumerate() {
            if sides.find(2 * a) == sides.find(2 * b) {
                closing.push(edge);
            } else {
                sides.join(2 * a, 2 * b + 1);
                sides.join(2 * a + 1, 2 * b);
            }
        }
        closing
    }

    /// Without these it is acyclic, and its least vertex reaches the same ones.
    fn closing_directed_cycles(&self) -> Vec<usize> {
        let mut unvisited = self.outgoing();
        let mut is_on_path = vec![false; unvisited.len()];
        let mut closing = Vec::new();
        let least = self.vertices.iter().min().map(|(_, &vertex)| vertex);
        for start in least.into_iter().chain(0..unvisited.len()) {
            let mut path = vec![start];
            while let Some(&vertex) = path.last() {
                let edge = unvisited[vertex].pop();
                is_on_path[vertex] = edge.is_some();
                match edge.map(|edge| self.edges[edge][1]) {
                    Some(next) if is_on_path[next] => closing.extend(edge),
                    Some(next) => path.push(next),
                    None => drop(path.pop()),
                }
            }
        }
        closing
    }

    /// The first of the `targets` that no path from `source` leads to.
    pub fn unreached(&self, source: i64, mut targets: impl Iterator<Item = i64>) -> Option<i64> {
        let mut unvisited = self.outgoing();
        let mut is_reached = vec![false; unvisited.len()];
        let mut pending = Vec::from_iter(self.vertices.get(&source).copied());
        while let Some(vertex) = pending.pop() {
            is_reached[vertex] = true;
            pending.extend(unvisited[vertex].drain(..).map(|edge| self.edges[edge][1]));
        }
        targets.find(|target| *target != source && self.vertices.get(target).is_none_or(|&vertex| !is_reached[vertex]))
    }

    fn outgoing(&self) -> Vec<Vec<usize>> {
        let mut outgoing = vec![Vec::new(); self.vertices.len()];
        self.edges.iter().enumerate().for_each(|(edge, &[from, _])| outgoing[from].push(edge));
        outgoing
    }
}
