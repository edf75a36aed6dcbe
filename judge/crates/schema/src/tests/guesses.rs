//! Open ranges get the bounds that follow from the rules, and guesses for the rest.

use super::*;

fn largest(schema: &Schema) -> Vec<i64> {
    numbers(&survey(schema, &mut |text| assert_eq!(schema.read_text(text).err(), None)))
}

#[test]
fn bounds_follow_from_rules() {
    let table: &[(&str, &[&str], &[i64])] = &[
        ("n=1..900 k=..; a[n]=0..9; b[k]=0", &["2 < 3*k <= count(a)"], &[900, 300]),
        ("a=1.. b=1..; x[a]=0; y[b]=0", &["a + b <= 100"], &[50, 50]),
        ("n=0.. m=0..; repeat n { a[m]=0 }", &["1 <= n*m <= 900"], &[30, 30]),
        ("t=1..; repeat t { n=1..; a[n]=.. }", &["sum(n) <= 700", "abs(a) <= 100"], &[1, 700]),
        ("x=1.. y=..50; a[x]=0", &["x < y"], &[49, 50]),
        ("n=1..; a[n]=0", &["n^2 <= 900"], &[30]),
        ("n=1..; a[n]=1..70", &["distinct(a)"], &[70]),
        ("n=1..500; p[n]=1..", &["permutation(p)"], &[500]),
        ("n=1..500; a[n]=..", &["a == -1 or 1 <= a <= n"], &[500]),
        ("n=1..9; k=1..n-1; s=chars(a-z, 1..)", &["length(s) <= n"], &[]),
        ("n=1..9 x=real(.., 2)", &["0 < x < n"], &[]),
    ];
    for (text, rules, start) in table {
        let schema = layout(text, rules);
        assert_eq!(schema.guesses(), [""; 0], "{text}");
        let made = largest(&schema);
        assert!(made.starts_with(start), "{text}: {made:?}");
    }
}

#[test]
fn the_rest_is_guessed_and_not_checked() {
    let schema = layout("k=1.. n=..; a[n]=..5; repeat 1.. { s=chars(a-z, 1..) }", &["k <= n"]);
    let guesses = [
        "n has no upper bound; 100 is a guess",
        "count(repeat) has no upper bound; 100 is a guess",
        "length(s) has no upper bound; 100 is a guess",
        "a has no lower bound; 1 is a guess",
    ];
    assert_eq!(schema.guesses(), guesses);
    assert!(largest(&schema).iter().all(|number| (1..=100).contains(number)));
    let beyond = schema.read_text(&format!("1 1 -77777 {}", "z".repeat(500))).unwrap();
    let is_long = |input: &Input| verdict(schema.text_of(input).matches('z').count() >= 200);
    assert_eq!(
        schema.text_of(&shrink(&schema, beyond, &mut |input| is_long(input))),
        format!("1 1\n0\n{}\n", "z".repeat(200))
    );
}

#[test]
fn a_guess_leaves_room_for_the_rules() {
    let schema = layout("a[3]=1..; x=.. y=..", &["sum(a) >= 20000", "x + y < 0"]);
    assert_eq!(schema.guesses()[0], "a has no upper bound; 10000 is a guess");
    assert!(Generator::new(&schema).is_ok());
}

#[test]
fn a_method_takes_no_bound_from_its_types() {
    let keys = [("nums", "count", "1..3000"), ("g", "range", "0..9"), ("g", "rectangular", "true")];
    let mut method = constrained("int f(int k, int[] nums, int[][] g, double d, char c, String s)", &keys);
    for rule in ["2 < 3*k <= count(nums)", "1 <= count(g) * width(g) <= 400", "nums < k"] {
        method.schema.add_rule(rule).unwrap();
    }
    let guesses = [
        "length(s) has no upper bound; 100 is a guess",
        "nums has no lower bound; 1 is a guess",
        "d has no lower bound; 1 is a guess",
        "d has no upper bound; 100 is a guess",
        "c has no alphabet; a-z is a guess",
        "s has no alphabet; a-z is a guess",
    ];
    assert_eq!(method.schema.guesses(), guesses);
    let generator = Generator::new(&method.schema).unwrap();
    for shape in Shape::ALL {
        let arguments =
            method.schema.arguments_of(&method.signature, &generator.scaled(Scale::FULL, shape.seed()).unwrap());
        assert_eq!(method.check(&arguments), Ok(()));
        assert_eq!(arguments[1].elements().len(), 3000, "{shape:?}");
    }
}
