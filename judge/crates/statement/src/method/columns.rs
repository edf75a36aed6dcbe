//! Finds the arrays whose rows are records, as in "edges[i] = [u_i, v_i]".

use judge_schema::Constraint;
use judge_value::{Parameter, Signature, Value};
use regex_lite::Regex;

use crate::formula::distinct;

/// Wider rows that have no names for their elements are a grid's.
const WIDEST_UNNAMED: usize = 4;

/// What the statement calls each column of the parameter, without subscripts. Empty if its rows are no records.
pub fn bases(signature: &Signature, array: &Parameter, text: &str, examples: &[Vec<Value>]) -> Vec<String> {
    let bases = named(&array.name, text).unwrap_or_else(|| unnamed(&array.name, text));
    let calls = examples.iter().flat_map(|example| signature.calls_in(example));
    let passed = calls.flat_map(|(callable, arguments)| callable.parameters.iter().zip(arguments));
    let mut rows = passed.filter(|(own, _)| *own == array).flat_map(|(_, value)| value.elements());
    let fits = Constraint::column_type(&array.kind).is_some() && rows.all(|row| row.elements().len() == bases.len());
    if fits { bases } else { Vec::new() }
}

fn found<'a>(pattern: &str, text: &'a str) -> Option<regex_lite::Captures<'a>> {
    Regex::new(pattern).ok()?.captures(text)
}

fn named(array: &str, text: &str) -> Option<Vec<String>> {
    let row = format!(r"\b{array}(?:\[(\w)\] ?(?:==?|is)| is a pair|\[\w\] is a pair) ?[\[(]([\w, ]+)[\])]");
    let found = found(&row, text)?;
    let written = Vec::from_iter(found[2].split(',').map(str::trim));
    let index = found.get(1).map_or("i", |index| index.as_str());
    let are_subscripted = written.iter().all(|name| name.len() > 1 && name.ends_with(index));
    let base = |name: &&str| {
        Signature::identifier(if are_subscripted { name[..name.len() - 1].trim_end_matches('_') } else { name }).ok()
    };
    let bases: Vec<String> = written.iter().map(base).collect::<Option<_>>()?;
    (bases.len() > 1 && distinct(&bases).len() == bases.len()).then_some(bases)
}

/// Only where the statement tells the columns apart, or compares whole rows.
fn unnamed(array: &str, text: &str) -> Vec<String> {
    let width = found(&format!(r"\b{array}\[\w\]\.length ==? (?:\w+\[\w\]\.length ==? )?(\d)\b"), text)
        .and_then(|found| found[1].parse().ok());
    let is_needed = found(&format!(r"\b{array}\[[ij]\]\[\d\]|unique|distinct|repeated"), text).is_some();
    let width = width.filter(|width| is_needed && (2..=WIDEST_UNNAMED).contains(width)).unwrap_or(0);
    (0..width).map(|position| format!("{array}{position}")).collect()
}
