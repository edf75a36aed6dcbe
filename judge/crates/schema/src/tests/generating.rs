use judge_value::Value;

use super::*;

fn largest(schema: &Schema, shape: Shape) -> String {
    let text = schema.text_of(&Generator::new(schema).unwrap().scaled(Scale::FULL, shape.seed()).unwrap());
    assert_eq!(schema.read_text(&text).err(), None);
    text
}

fn largest_arguments(method: &Method, shape: Shape) -> Vec<Value> {
    let input = Generator::new(&method.schema).unwrap().scaled(Scale::FULL, shape.seed()).unwrap();
    method.schema.arguments_of(&method.signature, &input)
}

#[test]
fn every_type_and_shape_reaches_full_scale() {
    let method = constrained(
        "int f(String[] square, long[] a, double[] d, char c, bool[] b, String s)",
        &[
            ("square", "count", "1..20"),
            ("square", "length", "count(square)"),
            ("square", "chars", "NY"),
            ("square", "distinct", "true"),
            ("a", "count", "0..9"),
            ("a", "range", "-2^63..2^63-1"),
            ("d", "count", "3"),
            ("d", "range", "0.1..0.2"),
            ("c", "chars", "x"),
            ("b", "count", "..4"),
            ("s", "length", "1..50"),
            ("s", "chars", "a-z"),
            ("s", "distinct", "true"),
        ],
    );
    for shape in &Shape::ALL[..6] {
        let input = largest_arguments(&method, *shape);
        assert_eq!((input[0].elements().len(), input[0].elements()[19].length(), input[5].length()), (20, 20, 26));
    }
}

#[test]
fn numbers_take_both_ends_and_yield_to_counts() {
    let keys = [
        ("lo", "range", "-9..999"),
        ("hi", "range", "lo..999"),
        ("k", "range", "1..10^9"),
        ("a", "count", "k..5"),
        ("a", "range", "0"),
    ];
    let method = constrained("int f(int lo, int hi, int k, int[] a)", &keys);
    assert_eq!(largest_arguments(&method, Shape::Random)[3].elements().len(), 5);
    let method = constrained("int f(int lo, int hi)", &keys[..2]);
    assert_eq!(largest_arguments(&method, Shape::Ascending), [Value::Int(-9), Value::Int(999)]);
}

#[test]
fn a_wide_range_of_doubles_gives_small_fractions() {
    let method = constrained("int f(double x)", &[("x", "range", "0..1e9")]);
    let (generator, rng) = (Generator::new(&method.schema).unwrap(), &mut Rng::with_seed(1));
    let mut drawn = (0..200).map(|_| generator.varied(rng, 5, Extent::UNLIMITED).columns[0][0].clone());
    assert!(drawn.any(|value| matches!(value, Value::Double(0.01..0.5))));
}

#[test]
fn rules_that_cannot_hold_together_are_named() {
    let table: &[(&str, &[&str], &str)] = &[
        ("n=5..9; a[n]=1..2", &["distinct(a)"], "distinct(a)"),
        ("n=1..9", &["n > 9"], "n > 9"),
        ("t=3..9; repeat t { n=2..9 }", &["sum(n) <= 5"], "sum(n) <= 5"),
        ("a=1..9 b=1..9", &["a < b", "b < a"], "<"),
    ];
    for (text, rules, named) in table {
        let error = Generator::new(&layout(text, rules)).err().unwrap();
        assert!(error.contains(named), "{error}");
    }
}

#[test]
fn a_sum_is_reached_by_one_large_test_and_by_many_small_ones() {
    let schema = layout("t=1..1000; repeat t { n=1..5000; a[n]=1..9 }", &["sum(n) <= 5000"]);
    let [one, many] = [Shape::Random, Shape::Many].map(|shape| numbers(&largest(&schema, shape)));
    assert_eq!((one[0], one.len()), (1, 5002));
    assert_eq!((many[0], many.len()), (1000, 6001));
}

#[test]
fn trees_come_as_paths_and_stars() {
    let schema = layout("n=2..500; repeat n-1 { u=1..n v=1..n }", &["tree(n, u, v)"]);
    let greatest_degree = |shape| {
        let ends = numbers(&largest(&schema, shape)).split_off(1);
        (1..=500).map(|vertex| ends.iter().filter(|&&end| end == vertex).count()).max()
    };
    assert_eq!([Shape::Path, Shape::Star].map(greatest_degree), [Some(2), Some(499)]);
}

#[test]
fn the_usual_layouts_reach_their_bounds() {
    let graph = "n=1..300 m=0..900; repeat m { u=1..n v=1..n w=1..9 }";
    let table: &[(&str, &[&str], &[i64])] = &[
        (graph, &["simple(u, v)"], &[300, 900]),
        (graph, &["simple(u, v)", "connected(n, u, v)", "u < v"], &[300, 900]),
        ("n=2..40 m=1..n*(n-1)/2; repeat m { u=1..n v=1..n }", &["simple(u, v)"], &[40, 780]),
        ("n=1..999; p[n]=1..n", &["permutation(p)"], &[999]),
        ("n=1..999; a[n]=1..999", &["increasing(a)"], &[999]),
        ("n=1..999; repeat n { x=0..40 y=0..40 }", &["distinct(x, y)"], &[999]),
        (
            "h=1..900 w=1..900; repeat h { row=chars(\"#.S\", w) }",
            &["h*w <= 900", "occurs(row, \"S\") == 1"],
            &[30, 30],
        ),
        ("n=1..999; a[n]=1..999", &["sum(a) == 2000"], &[999]),
        ("n=2..1000; a[n]=1..9", &["n % 2 == 0"], &[1000]),
    ];
    for (text, rules, start) in table {
        for shape in Shape::ALL {
            let made = numbers(&largest(&layout(text, rules), shape));
            assert!(shape != Shape::Random || made.starts_with(start), "{text} {rules:?}: {:?}", &made[..2]);
        }
    }
}

#[test]
fn the_sources_constants_come_up() {
    let schema = layout("x=1..10^9", &[]);
    let mut generator = Generator::new(&schema).unwrap();
    generator.constants = vec![123_456];
    let rng = &mut Rng::with_seed(1);
    let drawn: Vec<i64> =
        (0..500).flat_map(|_| numbers(&schema.text_of(&generator.varied(rng, 5, Extent::UNLIMITED)))).collect();
    assert!([1, 123_455, 123_456, 123_457, 1_000_000_000].iter().all(|wanted| drawn.contains(wanted)));
}

#[test]
fn the_ends_of_an_int_come_up() {
    let schema = layout("x=-10^18..10^18", &[]);
    let generator = Generator::new(&schema).unwrap();
    let rng = &mut Rng::with_seed(1);
    let drawn: Vec<i64> =
        (0..5000).flat_map(|_| numbers(&schema.text_of(&generator.varied(rng, 5, Extent::UNLIMITED)))).collect();
    assert!([(1 << 31) - 1, 1 << 31, -(1 << 31), -(1 << 31) - 1].iter().all(|wanted| drawn.contains(wanted)));
}

#[test]
fn an_exact_sum_is_spread_over_the_array() {
    let made = numbers(&largest(&layout("n=2..1000; a[n]=oneof(-1, 1)", &["sum(a) == 0"]), Shape::Random));
    assert!(made[1..500].iter().sum::<i64>().abs() < 100);
}

#[test]
fn primes_and_adjacency_matrices_are_made_at_every_size() {
    let rules = ["prime(p)", "symmetric(row)", "diagonal(row, 'N')"];
    let schema = layout("n=1..60 p=10^8..10^9; repeat n { row=chars(NY, n) }", &rules);
    let largest = schema.text_of(&Generator::new(&schema).unwrap().scaled(Scale::FULL, Shape::Dense.seed()).unwrap());
    assert!(largest.starts_with("60 999999937\n") && largest.contains('Y'), "{largest}");
}

#[test]
fn arrays_of_rare_values_reach_full_size() {
    for rules in [
        &["prime(a)"][..],
        &["prime(a + 2)"],
        &["(a + n) % 1000000 == 0"],
        &["a % 1000000 == 7"],
        &["prime(a)", "distinct(a)"],
        &["a % 1000 == 0", "increasing(a)"],
    ] {
        let mut made = numbers(&largest(&layout("n=1..500; a[n]=1..10^18", rules), Shape::Random));
        made.sort_unstable();
        made.dedup();
        assert_eq!(made.len(), 501, "{rules:?}");
    }
}

#[test]
fn an_array_of_distinct_primes_yields_to_how_many_there_are() {
    let made = numbers(&largest(&layout("n=1..10^4; a[n]=1..10^4", &["distinct(a)", "prime(a)"]), Shape::Random));
    assert!((900..=1229).contains(&made[0]), "{}", made[0]);
}

/// Whether one of many small inputs is of this kind.
fn comes_up(text: &str, is_wanted: impl Fn(&str) -> bool) -> bool {
    let schema = layout(text, &[]);
    let generator = Generator::new(&schema).unwrap();
    let rng = &mut Rng::with_seed(1);
    (0..5000).any(|_| is_wanted(&schema.text_of(&generator.varied(rng, 8, Extent::UNLIMITED))))
}

#[test]
fn what_setters_put_in_their_tests_comes_up() {
    for number in [999_999_999_989, 999_983 * 999_983, 999_983 * 999_979, 9973i64.pow(3)] {
        assert!(comes_up("k=1..10^12", |text| numbers(text) == [number]), "{number}");
    }
    assert!(comes_up("x=1..10^9; repeat 4 { a=1..10^9 b=1..10^6 }", |text| {
        numbers(text)[1..] == [1_000_000_000, 1_000_000].repeat(4) && text.starts_with("1000000000\n")
    }));
    assert!(comes_up("a[12]=0..10^9", |text| {
        let array = numbers(text);
        !array.is_sorted() && (0..12).all(|number| array.contains(&number))
    }));
    assert!(comes_up("s=chars(a-z, 8) t=chars(a-z, 8)", |text| {
        let (s, t) = (&text.as_bytes()[..8], &text.as_bytes()[9..17]);
        let shifts = Vec::from_iter(s.iter().zip(t).map(|(from, to)| (to + 26 - from) % 26));
        shifts == [shifts[0]; 8] && shifts[0] > 3 && (1..5).all(|at| !s[..at].contains(&s[at]))
    }));
}
