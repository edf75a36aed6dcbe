//! Elements, logic, quantifiers and `earlier`: what they accept, and what they say of the rest.

use super::*;

const ARRAY: &str = "n=0..9; a[n]=-9..9";
const GRID: &str = "h=1..9 w=1..9; repeat h { row=chars(\"#.\", w) }";
const QUERIES: &str = "q=1..9; repeat q { either { t=1 x=1..9 } or { t=2 x=1..9 } or { t=3 } }";

fn fault(text: &str, rule: &str, input: &str) -> String {
    layout(text, &[rule]).read_text(input).err().map(|violation| violation.message).unwrap_or_default()
}

#[test]
fn each_rule_takes_one_input_and_names_what_is_wrong_with_another() {
    let matrix = "n=1..9; repeat n { a[n]=0..9 }";
    let tests = "t=1..9; repeat t { n=1..9; a[n]=0..9; s=chars(0-9, 1..9) }";
    for (text, rule, valid, invalid, facts) in [
        (ARRAY, "a[1] == 1", "2 1 5", "2 5 1", "a[1] is 5, which"),
        (ARRAY, "a[n] > 0", "2 0 1", "0", "there is no a[0], which"),
        (ARRAY, "n > 1 implies a[2] > a[1]", "1 5", "2 5 5", "n is 2 and a[2] is 5 and a[1] is 5, which"),
        (ARRAY, "a == -1 or 1 <= a <= n", "2 -1 2", "2 -1 3", "a[2] is 3 and n is 2, which"),
        (ARRAY, "not (a == 0 or a == 1) and a < 5", "1 2", "1 1", "a[1] is 1, which"),
        (ARRAY, "all(i in 2..n: a[i] != a[i-1])", "3 1 2 1", "3 1 2 2", "a[3] is 2 and a[2] is 2, which"),
        (ARRAY, "any(i in 1..n: a[i] == i)", "2 5 2", "2 2 1", "the input"),
        (ARRAY, "count(i in 1..n: a[i] > i) == 1", "2 5 2", "2 5 5", "count(i in 1..n: a[i] > i) is 2, which"),
        (ARRAY, "all(i in 1..n: a[a[i]] == i)", "2 2 1", "2 2 2", "a[2] is 2, which"),
        (ARRAY, "any(a > 0)", "2 0 1", "0", "the input"),
        (ARRAY, "not all(a == a[1])", "2 0 1", "2 1 1", "the input"),
        (ARRAY, "count(a == max(a)) == 1", "3 1 1 2", "3 1 2 2", "count(a == max(a)) is 2, which"),
        (ARRAY, "min(a) >= 1", "0", "2 3 0", "min(a) is 0, which"),
        (ARRAY, "gcd(a) == 1", "3 6 -4 9", "2 6 -4", "gcd(a) is 2, which"),
        (ARRAY, "product(a) <= 12", "2 3 4", "2 -4 -4", "product(a) is 16, which"),
        ("a=1..9 b=1..9", "gcd(a, b) == 1 and not prime(a)", "4 9", "4 6", "gcd(a, b) is 2, which"),
        ("n=2..9; p[i in 2..n]=1..n", "p[2] == 1", "3 1 2", "3 2 1", "p[2] is 2, which"),
        ("m=1..9; repeat m { u=1..9 v=1..9 }", "u[1] == v[m]", "2 1 2 3 1", "1 1 2", "u[1] is 1 and v[1] is 2, which"),
        ("w[2]=chars(a-c, 1..2)", "w[1] < w[2] and w[2][1] != 'c'", "a b", "a ca", "w[2][1] is \"c\", which"),
        ("s=chars(aé, 1..9)", "s[2] == 'a'", "éa", "aé", "s[2] is \"é\", which"),
        (
            "k=1..26; s=chars(a-z, 1..9)",
            "all(i in 1..length(s): ord(s[i]) < ord('a')+k)",
            "2 ab",
            "2 ac",
            "s[2] is \"c\" and k is 2, which",
        ),
        (GRID, "all(i in 1..h: row[i][w] == '#')", "2 2 .# ##", "2 2 .# #.", "row[2][2] is \".\", which"),
        (
            matrix,
            "all(i in 1..n: all(j in 1..n: a[i][j] == a[j][i]))",
            "2 0 1 1 0",
            "2 0 1 2 0",
            "a[1][2] is 1 and a[2][1] is 2, which",
        ),
        (
            "n=2..9; repeat i in 1..n-1 { d[j in i+1..n]=0..9 }",
            "d[2][3] == 7",
            "3 1 2 7",
            "3 7 7 1",
            "d[2][3] is 1, which",
        ),
        (tests, "a[1] == 0", "2 1 0 5 2 0 1 5", "2 1 0 5 2 1 0 5", "a[1] is 1, which"),
        (tests, "s[1] != '0'", "2 1 0 50 1 0 5", "2 1 0 5 1 0 05", "s[1] is \"0\", which"),
        (tests, "sum(count(a == 0)) <= 1", "2 1 0 5 1 1 5", "2 1 0 5 1 0 5", "sum(count(a == 0)) is 2, which"),
        (QUERIES, "t == 2 implies x == 1", "2 1 5 2 1", "1 2 5", "t is 2 and x is 5, which"),
        (QUERIES, "count(x == 5) == 2", "3 1 5 3 2 5", "2 1 5 3", "count(x == 5) is 1, which"),
        (QUERIES, "t[q] == 3", "2 1 5 3", "2 3 1 5", "t[2] is 1, which"),
        (QUERIES, "t == 3 implies earlier(t == 1) > earlier(t == 3)", "2 1 5 3", "3 1 5 3 3", "t is 3, which"),
        (
            QUERIES,
            "t == 2 implies earlier(t == 1, x) > earlier(t == 2, x)",
            "3 1 5 3 2 5",
            "2 1 5 2 4",
            "t is 2 and x is 4, which",
        ),
        (
            "either { op='add' x=1..9 } or { op='pop' }",
            "op == 'add' implies x > 1",
            "pop",
            "add 1",
            "op is \"add\" and x is 1, which",
        ),
    ] {
        assert_eq!(fault(text, rule, valid), "", "{rule}");
        assert_eq!(fault(text, rule, invalid), format!("{facts} breaks {rule}"));
    }
}

#[test]
fn a_bound_may_be_an_element_or_an_aggregate() {
    let schema = layout("n=0..9; a[n]=1..9; l=max(a)..9 r=1..a[n]", &[]);
    assert!(schema.read_text("2 5 3 5 3").is_ok());
    let fault = |input| schema.read_text(input).unwrap_err().message;
    assert_eq!(fault("2 5 3 5 4"), "r is 4; at most a[n], which is 3");
    assert_eq!(fault("2 5 3 4 3"), "l is 4; at least max(a), which is 5");
    assert_eq!(fault("0 1 1"), "r is 1; at most a[n], which is not there");
}

#[test]
fn a_method_counts_from_zero() {
    let mut method = constrained("int f(int[][] g, String[] w, String s)", &[]);
    for rule in ["g[0][1] == 2", "w[1][0] == s[0]", "length(w[0]) == 1"] {
        method.schema.add_rule(rule).unwrap();
    }
    let fault = |text| arguments_fault(&method, text);
    assert_eq!(fault("{{1,2}} {a,bc} bd"), "");
    assert_eq!(fault("{{2,1}} {a,bc} bd"), "g[0][1] is 1, which breaks g[0][1] == 2");
    assert_eq!(fault("{{1,2}} {a} bd"), "there is no w[1][0] and s[0] is \"b\", which breaks w[1][0] == s[0]");
}

#[test]
fn a_column_has_its_name_and_its_number() {
    let signature = Signature::parse("A", "int f(int[][] edges)").unwrap();
    let columns = ["u", "v"].map(|name| (name.into(), Constraint::default())).into();
    let mut method = Method::new(signature, vec![Constraint { columns, ..Constraint::default() }]).unwrap();
    method.schema.add_rule("all(i in 1..count(edges)-1: u[i] == edges[i-1][1])").unwrap();
    assert_eq!(arguments_fault(&method, "{{1,2},{2,3}}"), "");
    assert!(arguments_fault(&method, "{{1,2},{3,3}}").starts_with("u[1] is 3 and v[0] is 2"));
    assert!(method.schema.add_rule("edges[0][2] == 1").unwrap_err().cause.contains("edges has columns"));
    let generator = Generator::new(&method.schema).unwrap();
    let largest = method.schema.arguments_of(&method.signature, &generator.scaled(Scale::FULL, 0).unwrap());
    assert_eq!((largest[0].elements().len(), method.check(&largest)), (100, Ok(())));
}

#[test]
fn the_words_of_logic_may_be_names() {
    let rules = ["not < and", "not - 1 <= all", "any + earlier > or", "not not == implies"];
    let schema = layout("not=1..9 and=1..9 all=1..9 any=1..9 earlier=1..9 or=1..9 implies=1..not+1", &rules);
    assert!(schema.read_text("1 2 1 1 1 1 2").is_ok());
    assert!(schema.read_text("1 2 1 1 1 1 1").is_err());
}

#[test]
fn a_misused_rule_is_named_at_its_place() {
    for (marked, cause) in [
        ("|n[1] == 1", "n is one value"),
        ("|a[1][2] == 1", "a takes one index"),
        ("a[|i] == 1", "i is not defined"),
        ("n > 1 and |a", "a is not a condition"),
        ("all(i in 1|: a[i] > 0)", "expected a range"),
        ("all(i in 1..n |a[i] > 0)", "expected :"),
        ("|min(i in 1..n: a[i]) > 0", "only all, any, count and sum"),
        ("|any(n > 1)", "any needs an array or a repeat"),
        ("|earlier(a > max(a)) == 0", "a > max(a) must be known"),
        ("distinct(a) |and n > 1", "expected the end"),
    ] {
        let mistake = layout(ARRAY, &[]).add_rule(&marked.replace('|', "")).unwrap_err().to_string();
        let caret = format!("\n    {}^", " ".repeat(marked.find('|').unwrap()));
        assert!(mistake.starts_with(cause) && mistake.ends_with(&caret), "{mistake}");
    }
}

#[test]
fn what_would_take_too_long_is_refused() {
    let refusal = fault("n=1..1e18", "all(i in 2..n: n % i != 1)", "1000000000000");
    assert!(refusal.contains("the most that the judge checks"), "{refusal}");
    let chains = format!("{}1{} > 0", "(0 < ".repeat(40), " < 2)".repeat(40));
    assert!(layout(ARRAY, &[]).add_rule(&chains).unwrap_err().cause.contains("operands"));
    let counts = format!("{}t{} > 0", "count(t + ".repeat(30), " > 0)".repeat(30));
    assert!(layout(QUERIES, &[]).add_rule(&counts).is_err());
    let sums = format!("{}a{} > 0", "sum(a + ".repeat(9), ")".repeat(9));
    assert!(layout(ARRAY, &[]).add_rule(&sums).unwrap_err().cause.contains("at most 8 deep"));
}
