//! The engine as a whole: checking, generating and shrinking.

mod checking;
mod generating;
mod logic;
mod random_layouts;
mod recipes;
mod shrinking;

use judge_value::Signature;
use judge_value::literal::{Cursor, Notation};

use super::*;
use crate::arbitrary::{constrained, linked};

pub fn layout(text: &str, rules: &[&str]) -> Schema {
    let mut schema = Schema::of_layout(text).unwrap_or_else(|mistake| panic!("{mistake}"));
    for rule in rules {
        schema.add_rule(rule).unwrap_or_else(|mistake| panic!("{mistake}"));
    }
    schema
}

/// Empty if they are valid.
pub fn arguments_fault(method: &Method, text: &str) -> String {
    let arguments = Cursor::new(text, Notation::Typed).arguments(&method.signature).unwrap();
    method.check(&arguments).err().map(|violation| violation.message).unwrap_or_default()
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
