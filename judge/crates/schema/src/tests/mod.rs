//! The engine as a whole: checking, generating and shrinking.

mod checking;
mod generating;
mod graphs;
mod guesses;
mod logic;
mod random_layouts;
mod random_rules;
mod recipes;
mod shrinking;
mod steering;

use fastrand::Rng;
use judge_value::Signature;
use judge_value::literal::{Cursor, Notation};

use super::*;
use crate::arbitrary::{constrained, constrained_by, linked};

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

pub fn verdict(fails: bool) -> Trial {
    if fails { Trial::Fails } else { Trial::Passes }
}

/// Shows `see` the text of small, large, mutated and shrunk inputs. Gives the largest of the random shape.
pub fn survey(schema: &Schema, see: &mut dyn FnMut(&str)) -> String {
    let generator = Generator::new(schema).unwrap_or_else(|cause| panic!("{:?}: {cause}", schema.written_rules));
    let rng = &mut Rng::with_seed(1);
    let mut see = |input: &Input| see(&schema.text_of(input));
    for reach in 0..100 {
        let input = generator.varied(rng, 1 + reach / 10, Extent::UNLIMITED);
        see(&input);
        see(&generator.mutated(rng, &input));
    }
    for shape in Shape::ALL {
        let (input, recipe) = generator.make(&generator.preset(Scale::FULL, shape.seed())).unwrap();
        assert!(recipe.scale.lengths > 0.95, "{:?} had to be smaller as {shape:?}", schema.written_rules);
        see(&input);
    }
    let largest = generator.scaled(Scale::FULL, Shape::Random.seed()).unwrap();
    let mut tries = 0;
    shrink(schema, largest.clone(), &mut |candidate| {
        see(candidate);
        tries += 1;
        if tries > 60 { Trial::Stop } else { verdict(rng.bool()) }
    });
    schema.text_of(&largest)
}

/// What the largest input shrinks to.
pub fn smallest(schema: &Schema, fails: impl Fn(&str) -> bool) -> String {
    let largest = Generator::new(schema).unwrap().scaled(Scale::FULL, Shape::Random.seed()).unwrap();
    assert!(fails(&schema.text_of(&largest)));
    schema.text_of(&shrink(schema, largest, &mut |input| verdict(fails(&schema.text_of(input)))))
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
