//! Sums and counts over positions.

use super::context::Context;
use crate::facts::{bare, index_range, is_plain};
use crate::formula::{Formula, Range, apply, whole};
use crate::inputs::{Inputs, Kind};

/// More characters than this are counted by position, and not one by one.
const MOST_OCCURRENCES: usize = 4;

/// The `sum`, `product`, `min`, `max` or `gcd` of a term over its positions in a test, or in all tests if it has no others.
pub fn total(context: &Context, function: &'static str, term: &Formula) -> Option<Formula> {
    let inputs = context.inputs;
    let term = bare(inputs, &inputs.values(term))?;
    let (variable, indices) = term.cells().into_iter().max_by_key(|(_, indices)| indices.len())?;
    let in_test = indices.len().saturating_sub(inputs.test_loops(variable));
    let levels = if context.is_over_tests || in_test == 0 { indices.len() } else { in_test };
    let is_number = !matches!(inputs.kind(&term), Kind::Word | Kind::Character);
    (levels > 0 && is_number).then(|| nested(function, levels, term.clone()))
}

fn nested(function: &'static str, levels: usize, term: Formula) -> Formula {
    (0..levels).fold(term, |inner, _| apply(function, [inner]))
}

/// The member with an index of its own for each axis from `outer` on, and those indices.
pub fn opened(member: &Formula, outer: usize) -> (Formula, Vec<String>) {
    let name = |axis: usize, index: &Formula| match index {
        Formula::Each if axis >= outer => Formula::Name(format!("any {axis}")),
        other => other.clone(),
    };
    let opened = member.replaced(&|part| {
        let (variable, indices) = part.as_cell()?;
        Some(Formula::Cell(variable, indices.iter().enumerate().map(|(axis, index)| name(axis, index)).collect()))
    });
    let indices = opened.cells().first().map_or(&[][..], |(_, indices)| indices.get(outer..).unwrap_or_default());
    let names = indices.iter().filter_map(Formula::as_name).map(String::from).collect();
    (opened, names)
}

/// For how many values of the indices the condition holds.
pub fn count(inputs: &Inputs, indices: &[String], condition: &Formula) -> Option<Formula> {
    let (innermost, outer) = indices.split_last()?;
    if is_plain(inputs, condition) {
        return Some(nested("sum", outer.len(), apply("count", [bare(inputs, condition)?])));
    }
    if let Some(occurrences) = occurrences(inputs, indices.len(), condition) {
        return Some(occurrences);
    }
    let Range { first, last } = index_range(inputs, condition, innermost)?;
    let count = apply("count", [apply("in", [Formula::Name(innermost.clone()), first, last]), condition.clone()]);
    let is_outer = |part: &Formula| part.as_name().is_some_and(|name| outer.iter().any(|own| own == name));
    Some(nested("sum", outer.len(), count.replaced(&|part| is_outer(part).then_some(Formula::Each))))
}

/// `occurs` covers the nearest loop around a word, so it serves only where that is meant.
fn occurrences(inputs: &Inputs, axes: usize, condition: &Formula) -> Option<Formula> {
    let ("among", [Formula::Cell(variable, _), Formula::Text(listed)]) = condition.parts() else { return None };
    let loops = inputs.variables[*variable].loops.len();
    let occurs = |character: char| apply("occurs", [inputs.each(*variable), Formula::Text(character.into())]);
    let sum = listed.chars().map(occurs).reduce(|sum, next| sum.to("+", &next))?;
    (axes == 1 + loops.min(1) && listed.len() <= MOST_OCCURRENCES).then_some(sum)
}

/// A count of at least one is `any`, which the generator meets directly.
pub fn simplified(claim: Formula) -> Formula {
    claim.replaced(&|part| {
        let (count, least) = match part.parts() {
            (">=", [count, least]) => (count, least.clone()),
            (">", [count, below]) => (count, below.plus(1)),
            _ => return None,
        };
        let is_of_condition = count.operator() == "count" && count.parts().1[0].as_cell().is_none();
        (is_of_condition && least == whole(1)).then(|| apply("any", count.parts().1.to_vec()))
    })
}
