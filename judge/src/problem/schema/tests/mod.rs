//! The engine as a whole: checking, generating and shrinking.

mod checking;
mod generating;
mod random_layouts;
mod shrinking;

use super::*;
use crate::problem::{Method, Signature};

pub fn layout(text: &str, rules: &[&str]) -> Schema {
    let mut schema = Schema::of_layout(text).unwrap_or_else(|mistake| panic!("{mistake}"));
    for rule in rules {
        schema.add_rule(rule).unwrap_or_else(|mistake| panic!("{mistake}"));
    }
    schema
}

pub fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

pub const EVERYTHING: &str = "t=1..10^4
repeat t {
  n=2..2*10^5 q=1..10^5
  a[n]=-10^9..10^9
  s=chars(a-z, n)
  repeat n-1 { u=1..n v=1..n }
  repeat q { either { 1 at=1..n x=0..9 } or { 2 l=1..n r=l..n } }
}";

/// `keys` holds a parameter's name, a key and its text.
pub fn constrained(signature: &str, keys: &[(&str, &str, &str)]) -> Method {
    let signature = Signature::parse("A", signature).unwrap();
    let variables = signature.variables();
    let mut constraints = vec![Constraint::default(); variables.len()];
    for (name, key, text) in keys {
        let index = variables.iter().position(|variable| variable.name == *name).unwrap();
        constraints[index].set(key, text, &variables[index].kind, &variables).unwrap();
    }
    Method::new(signature, constraints).unwrap()
}

pub fn linked() -> Method {
    constrained(
        "int f(int k, int[] a, int[] b, String[] grid, int n)",
        &[
            ("k", "range", "1..count(a)"),
            ("a", "count", "1..min(30, n)"),
            ("a", "range", "0..n-1"),
            ("a", "distinct", "true"),
            ("b", "count", "count(a)"),
            ("b", "range", "-10^9..1e9"),
            ("grid", "count", "1..9"),
            ("grid", "length", "1..9"),
            ("grid", "chars", "a-c"),
            ("grid", "rectangular", "true"),
            ("n", "range", "1..40"),
        ],
    )
}
