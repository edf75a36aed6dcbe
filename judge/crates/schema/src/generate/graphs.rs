//! Builds trees and graphs directly, since chance would hardly ever give one.

use std::collections::HashSet;

use super::numbers::Numbers;
use super::pattern::{Pattern, TreeShape};

pub struct Graph {
    /// The number of the first vertex.
    pub first: i64,
    pub vertices: i64,
    pub edges: usize,
    /// Whether it starts from a tree on all its vertices.
    pub spanning: Option<TreeShape>,
    pub is_simple: bool,
    /// Whether to leave the tree's vertices and edges in the order in which it grew.
    pub is_plain: bool,
}

impl Graph {
    /// `admits` says whether an edge may be written this way round.
    pub fn build(&self, numbers: &mut Numbers, admits: &mut dyn FnMut(&[i64]) -> bool) -> Vec<Vec<i64>> {
        let mut edges = self.spanning.map(|shape| self.tree(numbers, shape)).unwrap_or_default();
        edges.truncate(self.edges);
        for edge in edges.iter_mut().filter(|edge| !admits(edge)) {
            edge.reverse();
        }
        let unordered = |edge: &[i64]| [edge[0].min(edge[1]), edge[0].max(edge[1])];
        let mut taken: HashSet<[i64; 2]> = edges.iter().map(|edge| unordered(edge)).collect();
        let ranks = (self.first, self.first + (self.vertices - 1).max(0));
        let mut is_new = |edge: &mut [i64]| {
            admits(edge) && (!self.is_simple || (edge[0] != edge[1] && taken.insert(unordered(edge))))
        };
        let more = numbers.distinct_rows(Pattern::Uniform, &[ranks; 2], self.edges - edges.len(), &mut is_new);
        edges.extend(more);
        while !self.is_simple && !edges.is_empty() && edges.len() < self.edges {
            edges.push(edges[numbers.rng.usize(..edges.len())].clone());
        }
        if !self.is_plain {
            numbers.rng.shuffle(&mut edges);
        }
        edges
    }

    fn tree(&self, numbers: &mut Numbers, shape: TreeShape) -> Vec<Vec<i64>> {
        let count = self.vertices.clamp(0, self.edges as i64 + 1);
        let mut labels: Vec<i64> = (self.first..self.first + count).collect();
        if !self.is_plain {
            numbers.rng.shuffle(&mut labels);
        }
        let spine = (count as usize / 2).max(1);
        let mut edges = Vec::new();
        for child in 1..labels.len() {
            let parent = match shape {
                TreeShape::Random => numbers.rng.usize(..child),
                TreeShape::Path => child - 1,
                TreeShape::Star => 0,
                TreeShape::Caterpillar if child < spine => child - 1,
                TreeShape::Caterpillar => numbers.rng.usize(..spine),
                TreeShape::Binary => (child - 1) / 2,
            };
            let is_turned = !self.is_plain && numbers.rng.bool();
            let [from, to] = if is_turned { [child, parent] } else { [parent, child] };
            edges.push(vec![labels[from], labels[to]]);
        }
        edges
    }
}
