//! Constrained methods for the tests.

use judge_value::Signature;

use super::{Constraint, Method};

/// `keys` holds a parameter's name, a key and its text.
pub fn constrained(signature: &str, keys: &[(&str, &str, &str)]) -> Method {
    constrained_by(Signature::parse("A", signature).unwrap(), keys)
}

pub fn constrained_by(signature: Signature, keys: &[(&str, &str, &str)]) -> Method {
    let variables = signature.variables();
    let mut constraints = vec![Constraint::default(); variables.len()];
    for (name, key, text) in keys {
        let index = variables.iter().position(|variable| variable.name == *name).unwrap();
        constraints[index].set(key, text, &variables[index].kind, &variables).unwrap();
    }
    Method::new(signature, constraints).unwrap()
}

/// A method whose parameters bound each other.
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
