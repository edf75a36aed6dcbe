//! Builds trees and graphs directly, since chance would hardly ever give one.

use std::collections::HashSet;

use super::numbers::Numbers;
use super::pattern::{Listing, Pattern, TreeShape};

/// How far apart the ends of a strip's other edges are, at first.
const STRIP_WIDTH: usize = 10;

pub struct Graph {
    /// The number of the first vertex.
    pub first: i64,
    pub vertices: i64,
    pub edges: usize,
    /// Whether it starts from a tree on all its vertices.
    pub spanning: Option<TreeShape>,
    pub is_simple: bool,
    pub listing: Listing,
}

impl Graph {
    /// `admits` says whether an edge may be written this way round.
    pub fn build(&self, numbers: &mut Numbers, admits: &mut dyn FnMut(&[i64]) -> bool) -> Vec<Vec<i64>> {
        let mut edges = self.spanning.map(|shape| self.shaped(numbers, shape)).unwrap_or_default();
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
        match self.listing {
            Listing::Jumbled | Listing::Numbered => numbers.rng.shuffle(&mut edges),
            Listing::Backward => edges.reverse(),
            Listing::InOrder | Listing::Turned => {}
        }
        edges
    }

    /// A tree, and for a strip or a funnel as many more edges as are wanted.
    fn shaped(&self, numbers: &mut Numbers, shape: TreeShape) -> Vec<Vec<i64>> {
        let count = self.vertices.clamp(0, self.edges as i64 + 1);
        let mut labels: Vec<i64> = (self.first..self.first + count).collect();
        if self.listing == Listing::Jumbled {
            numbers.rng.shuffle(&mut labels);
        }
        let spine = (count as usize / 2).max(1);
        let mut parent_of = |child: usize| match shape {
            TreeShape::Random => numbers.rng.usize(..child),
            TreeShape::Path | TreeShape::Strip => child - 1,
            TreeShape::Star => 0,
            TreeShape::Caterpillar | TreeShape::Broom | TreeShape::Funnel if child < spine => child - 1,
            TreeShape::Caterpillar => numbers.rng.usize(..spine),
            TreeShape::Broom | TreeShape::Funnel => spine - 1,
            TreeShape::Binary => (child - 1) / 2,
        };
        let mut pairs = Vec::from_iter((1..labels.len()).map(|child| (parent_of(child), child)));
        if shape == TreeShape::Strip {
            let gaps = (2..=STRIP_WIDTH).rev().chain(STRIP_WIDTH + 1..labels.len());
            let near = gaps.flat_map(|gap| (gap..labels.len()).map(move |far| (far - gap, far)));
            pairs.extend(near.take(self.edges - pairs.len()));
        }
        if shape == TreeShape::Funnel {
            let short_cuts = (0..spine.saturating_sub(2)).rev().map(|vertex| (vertex, spine - 1));
            // These lead nowhere new, as random ones would.
            let among_leaves =
                (1..labels.len()).flat_map(|gap| (spine + gap..labels.len()).map(move |far| (far - gap, far)));
            pairs.extend(short_cuts.chain(among_leaves).take(self.edges - pairs.len()));
        }
        let edge = |(parent, child): (usize, usize)| {
            let is_turned = self.listing == Listing::Turned || (self.listing == Listing::Jumbled && numbers.rng.bool());
            if is_turned { vec![labels[child], labels[parent]] } else { vec![labels[parent], labels[child]] }
        };
        pairs.into_iter().map(edge).collect()
    }
}
