//! The properties of graphs and of brackets, against plain definitions.

use super::*;

const EDGES: &str = "n=1..24 m=0..70; repeat m { u=1..n v=1..n }";

/// Whether a walk with an even, or an odd, number of edges leads from one vertex to another. None is empty.
fn walks(vertices: usize, edges: &[[usize; 2]]) -> Vec<Vec<[bool; 2]>> {
    let mut walks = vec![vec![[false; 2]; vertices + 1]; vertices + 1];
    for (start, from_start) in walks.iter_mut().enumerate() {
        let mut pending = vec![(start, 0)];
        while let Some((at, parity)) = pending.pop() {
            for &[_, next] in edges.iter().filter(|edge| edge[0] == at) {
                if !std::mem::replace(&mut from_start[next][1 - parity], true) {
                    pending.push((next, 1 - parity));
                }
            }
        }
    }
    walks
}

fn both_ways(edges: &[[usize; 2]]) -> Vec<[usize; 2]> {
    edges.iter().flat_map(|&[a, b]| [[a, b], [b, a]]).collect()
}

fn holds(rule: &str, text: &str) -> bool {
    let numbers = Vec::from_iter(numbers(text).into_iter().map(|number| number as usize));
    let n = numbers[0];
    let edges = Vec::from_iter(numbers[2..].chunks(2).map(|edge| [edge[0], edge[1]]));
    let [directed, undirected] = [walks(n, &edges), walks(n, &both_ways(&edges))];
    let is_joined = |walks: &[Vec<[bool; 2]>], a: usize, b: usize| a == b || walks[a][b] != [false; 2];
    let components = (1..=n).filter(|&a| (1..a).all(|b| !is_joined(&undirected, a, b))).count();
    match rule {
        "acyclic(n, u, v)" => (1..=n).all(|a| directed[a][a] == [false; 2]),
        "bipartite(n, u, v)" => (1..=n).all(|a| !undirected[a][a][1]),
        "forest(n, u, v)" => edges.len() + components == n,
        "connected(n, u, v)" => components == 1,
        "reaches(u, v, 1, n)" => is_joined(&directed, 1, n),
        "reaches(u, v, 1, 1..n)" => (1..=n).all(|b| is_joined(&directed, 1, b)),
        "simple(u, v)" => {
            (0..edges.len()).all(|at| both_ways(&edges).iter().filter(|it| **it == edges[at]).count() == 1)
        }
        "distinct(u, v)" => (0..edges.len()).all(|at| !edges[..at].contains(&edges[at])),
        _ => edges.iter().all(|[u, v]| u < v),
    }
}

const RULES: [&str; 5] =
    ["acyclic(n, u, v)", "bipartite(n, u, v)", "forest(n, u, v)", "reaches(u, v, 1, n)", "reaches(u, v, 1, 1..n)"];

#[test]
fn a_graph_is_accepted_just_if_it_has_the_property() {
    let free = layout(EDGES, &[]);
    let generator = Generator::new(&free).unwrap();
    let rng = &mut Rng::with_seed(1);
    for rule in RULES {
        let schema = layout(EDGES, &[rule]);
        for _ in 0..400 {
            let text = free.text_of(&generator.varied(rng, 6, Extent::UNLIMITED));
            assert_eq!(schema.read_text(&text).is_ok(), holds(rule, &text), "{rule}: {text}");
        }
    }
}

#[test]
fn graphs_are_built_with_their_properties_at_full_size() {
    let others = ["simple(u, v)", "distinct(u, v)", "connected(n, u, v)", "u < v", RULES[0]];
    for (rule, other) in RULES.into_iter().flat_map(|rule| others.map(|other| (rule, other))) {
        let mut check = |text: &str| assert!(holds(rule, text) && holds(other, text), "{rule}, {other}: {text}");
        let largest = survey(&layout(EDGES, &[rule, other]), &mut check);
        let edges = if rule.starts_with("forest") { 23 } else { 70 };
        assert_eq!(numbers(&largest)[..2], [24, edges], "{rule}, {other}");
    }
}

#[test]
fn the_densest_graphs_are_built() {
    let dense = "n=2..60 m=1..5000; repeat m { u=1..n v=1..n }";
    for (rule, edges) in [(RULES[0], 1770), (RULES[1], 900)] {
        let largest = survey(&layout(dense, &[rule, "simple(u, v)", "connected(n, u, v)"]), &mut |_| ());
        assert_eq!(numbers(&largest)[..2], [60, edges]);
    }
}

#[test]
fn a_graph_shrinks_with_its_property() {
    for rule in RULES {
        let smallest = smallest(&layout(EDGES, &[rule, "simple(u, v)"]), |text| numbers(text)[1] >= 2);
        assert_eq!(numbers(&smallest)[..2], [3, 2], "{rule}");
        let joined = layout("n=2..500 m=1..999; repeat m { u=1..n v=1..n }", &[rule, "connected(n, u, v)"]);
        assert_eq!(numbers(&super::smallest(&joined, |_| true))[..2], [2, 1], "{rule}");
    }
}

#[test]
fn parents_may_come_in_any_order() {
    let depth = |parents: &[i64], vertex: i64| {
        let upward = std::iter::successors(Some(vertex), |&at| (at > 1).then(|| parents[at as usize - 2]));
        upward.take(999).count()
    };
    let deepest = |text: &str| (1..=numbers(text)[0]).map(|vertex| depth(&numbers(text)[1..], vertex)).max().unwrap();
    for (parents, is_in_order) in [("p[i in 2..n]=1..n", false), ("p[i in 2..n]=1..i-1", true)] {
        let schema = layout(&format!("n=1..90; {parents}; z[i in 1..0*n]=0"), &["tree(n, i, p)"]);
        let largest = numbers(&survey(&schema, &mut |text| assert!(deepest(text) < 999, "{text}")));
        assert_eq!(largest[0], 90);
        assert_eq!((2..).zip(&largest[1..]).all(|(child, &parent)| parent < child), is_in_order);
        assert_eq!(numbers(&smallest(&schema, |text| deepest(text) >= 4)), [4, 1, 2, 3]);
    }
}

fn is_balanced(text: &str) -> bool {
    let mut word: String = text.chars().filter(|letter| "()[]{}".contains(*letter)).collect();
    for _ in 0..text.len() {
        word = word.replace("()", "").replace("[]", "").replace("{}", "");
    }
    word.is_empty()
}

#[test]
fn brackets_balance() {
    for alphabet in ["()", "()[]{}", "(a)"] {
        let text = format!("t=1..3; repeat t {{ n=1..41; s=chars(\"{alphabet}\", n) }}");
        let [free, schema] = [layout(&text, &[]), layout(&text, &["brackets(s)"])];
        survey(&free, &mut |text| assert_eq!(schema.read_text(text).is_ok(), text.lines().all(is_balanced), "{text}"));
        let largest = survey(&schema, &mut |text| assert!(text.lines().all(is_balanced), "{text}"));
        assert!(numbers(&largest)[1] >= 40);
    }
    let schema = layout("s=chars(\"()[]\", 1..500)", &["brackets(s)"]);
    assert_eq!(smallest(&schema, |text| text.contains("([")), "([])\n");
    let fault = schema.read_text("([)]").unwrap_err().message;
    assert_eq!(fault, "s has an unmatched ')' at character 3, which breaks brackets(s)");
}
