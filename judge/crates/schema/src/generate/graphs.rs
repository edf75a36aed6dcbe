//! Builds trees and graphs directly, since chance would hardly ever give one.

use std::collections::{HashMap, HashSet};

use super::numbers::Numbers;
use super::pattern::{Listing, Pattern, TreeShape};

/// How far apart the ends of a strip's other edges are, at first.
const STRIP_WIDTH: usize = 10;

pub struct Graph {
    /// The number of the first vertex.
    pub first: i64,
    pub vertices: i64,
    pub edges: usize,
    /// Whether it starts from a tree, and on how many vertices at most.
    pub tree: Option<(TreeShape, i64)>,
    /// The root, which the tree's edges then point away from, and another vertex that it must have.
    pub route: Option<[i64; 2]>,
    /// Whether the tree's edges must lead to greater numbers, or to lesser ones.
    pub rises: Option<bool>,
    pub is_simple: bool,
    pub is_acyclic: bool,
    pub is_bipartite: bool,
    pub is_forest: bool,
    pub listing: Listing,
}

impl Graph {
    /// `admits` says whether an edge may be written this way round.
    pub fn build(&self, numbers: &mut Numbers, admits: &mut dyn FnMut(&[i64]) -> bool) -> Vec<Vec<i64>> {
        let order = self.order(numbers);
        let pairs = self.tree.map(|(shape, _)| self.shaped(numbers, shape, self.tree_size())).unwrap_or_default();
        let sides = sides(&pairs, order.len());
        let is_directed = self.is_acyclic || self.route.is_some();
        let edge = |(parent, child): (usize, usize)| {
            let is_turned = self.listing == Listing::Turned || (self.listing == Listing::Jumbled && numbers.rng.bool());
            if is_turned && !is_directed {
                vec![order[child], order[parent]]
            } else {
                vec![order[parent], order[child]]
            }
        };
        let mut edges: Vec<Vec<i64>> = pairs.into_iter().map(edge).collect();
        for edge in edges.iter_mut().filter(|edge| !admits(edge)) {
            edge.reverse();
        }
        if edges.len() > self.edges {
            numbers.rng.shuffle(&mut edges);
            edges.truncate(self.edges);
        }
        let needs_places = self.is_acyclic || self.is_bipartite;
        let places: HashMap<i64, usize> = order.iter().copied().zip(0..).filter(|_| needs_places).collect();
        let place = |vertex: i64| places.get(&vertex).map_or(order.len() + (vertex - self.first) as usize, |&at| at);
        let side = |vertex: i64| sides.get(place(vertex)).map_or(vertex % 2 == 0, |&side| side);
        self.add_others(numbers, &mut edges, &mut |edge| {
            if self.is_acyclic && place(edge[0]) > place(edge[1]) {
                edge.reverse();
            }
            let is_barred =
                (self.is_acyclic && edge[0] == edge[1]) || (self.is_bipartite && side(edge[0]) == side(edge[1]));
            !is_barred && admits(edge)
        });
        match self.listing {
            Listing::Jumbled | Listing::Numbered => numbers.rng.shuffle(&mut edges),
            Listing::Backward => edges.reverse(),
            Listing::InOrder | Listing::Turned => {}
        }
        edges
    }

    /// At random, up to the number that is wanted. `admit` may turn an edge round.
    fn add_others(&self, numbers: &mut Numbers, edges: &mut Vec<Vec<i64>>, admit: &mut dyn FnMut(&mut [i64]) -> bool) {
        let unordered = |edge: &[i64]| [edge[0].min(edge[1]), edge[0].max(edge[1])];
        let mut taken: HashSet<[i64; 2]> = edges.iter().map(|edge| unordered(edge)).collect();
        let ranks = (self.first, self.first + (self.vertices - 1).max(0));
        let mut is_new = |edge: &mut [i64]| {
            admit(edge) && (!self.is_simple || (edge[0] != edge[1] && taken.insert(unordered(edge))))
        };
        let wanted = self.edges - edges.len();
        // Only half the pairs cross, so going through them all pays sooner.
        let asked = if self.is_bipartite { 2 * wanted } else { wanted };
        edges.extend(numbers.distinct_rows(Pattern::Uniform, &[ranks; 2], asked, &mut is_new).into_iter().take(wanted));
        while !self.is_simple && !edges.is_empty() && edges.len() < self.edges {
            edges.push(edges[numbers.rng.usize(..edges.len())].clone());
        }
    }

    /// A forest is a larger tree that loses some edges.
    fn tree_size(&self) -> usize {
        let edges = if self.is_forest && self.route.is_none() { 2 * self.edges } else { self.edges };
        self.tree.map_or(0, |(_, most)| most.min(self.vertices).clamp(0, edges as i64 + 1) as usize)
    }

    /// The tree's vertices, each after its parent, and then others. No edge of an acyclic graph goes against it.
    fn order(&self, numbers: &mut Numbers) -> Vec<i64> {
        let count = match self.is_acyclic || self.is_bipartite || self.route.is_some() {
            true => self.vertices.clamp(0, 2 * self.edges as i64 + 2),
            false => self.tree_size() as i64,
        };
        let mut order: Vec<i64> = (self.first..self.first + count).collect();
        match self.rises {
            None if self.listing == Listing::Jumbled => numbers.rng.shuffle(&mut order),
            Some(false) => order = (self.first + self.vertices - count..self.first + self.vertices).rev().collect(),
            _ => {}
        }
        if let Some([root, target]) = self.route.filter(|_| self.tree_size() > 0) {
            move_to(&mut order, root, 0);
            if !order[..self.tree_size()].contains(&target) {
                move_to(&mut order, target, self.tree_size() - 1);
            }
        }
        order
    }

    /// A tree on `count` places, and for a strip or a funnel as many more edges as are wanted.
    fn shaped(&self, numbers: &mut Numbers, shape: TreeShape, count: usize) -> Vec<(usize, usize)> {
        let spine = (count / 2).max(1);
        let mut parent_of = |child: usize| match shape {
            TreeShape::Random => numbers.rng.usize(..child),
            TreeShape::Path | TreeShape::Strip => child - 1,
            TreeShape::Star => 0,
            TreeShape::Caterpillar | TreeShape::Broom | TreeShape::Funnel if child < spine => child - 1,
            TreeShape::Caterpillar => numbers.rng.usize(..spine),
            TreeShape::Broom | TreeShape::Funnel => spine - 1,
            TreeShape::Binary => (child - 1) / 2,
        };
        let mut pairs = Vec::from_iter((1..count).map(|child| (parent_of(child), child)));
        let more = self.edges.saturating_sub(pairs.len());
        if self.is_bipartite && more > 0 && shape != TreeShape::Path {
            // Lopsided sides leave too few pairs for chance to find.
            let on_one_side = sides(&pairs, count).into_iter().filter(|&side| side).count();
            let crossings = on_one_side * (count - on_one_side);
            let has_room = crossings >= (2 * self.edges).max(count * count / 16);
            return if has_room { pairs } else { self.shaped(numbers, TreeShape::Path, count) };
        }
        if shape == TreeShape::Strip {
            let gaps = (2..=STRIP_WIDTH).rev().chain(STRIP_WIDTH + 1..count);
            let near = gaps.flat_map(|gap| (gap..count).map(move |far| (far - gap, far)));
            pairs.extend(near.take(more));
        }
        if shape == TreeShape::Funnel {
            let short_cuts = (0..spine.saturating_sub(2)).rev().map(|vertex| (vertex, spine - 1));
            // These lead nowhere new, as random ones would.
            let among_leaves = (1..count).flat_map(|gap| (spine + gap..count).map(move |far| (far - gap, far)));
            pairs.extend(short_cuts.chain(among_leaves).take(more));
        }
        pairs
    }
}

/// Of each place: a child's is not its parent's, and the others alternate.
fn sides(pairs: &[(usize, usize)], count: usize) -> Vec<bool> {
    let mut sides = Vec::from_iter((0..count).map(|place| place % 2 == 0));
    pairs.iter().for_each(|&(parent, child)| sides[child] = !sides[parent]);
    sides
}

/// The others keep their order.
fn move_to(order: &mut Vec<i64>, vertex: i64, place: usize) {
    order.retain(|&other| other != vertex);
    order.insert(place, vertex);
}
