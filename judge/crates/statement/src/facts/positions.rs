//! Works out what a claim's indices range over. A rule needs none if it is about every position alike.

use crate::formula::{Formula, Range, apply, distinct};
use crate::inputs::Inputs;

/// One place where an index picks from a variable.
struct Use<'a> {
    variable: usize,
    /// The indices before it.
    outer: &'a [Formula],
    offset: i128,
}

fn uses<'a>(claim: &'a Formula, index: &str) -> Vec<Use<'a>> {
    let mut uses = Vec::new();
    for (variable, indices) in claim.cells() {
        for (axis, own) in indices.iter().enumerate() {
            if let (Some(base), offset) = own.shift()
                && base.as_name() == Some(index)
            {
                uses.push(Use { variable, outer: &indices[..axis], offset });
            }
        }
    }
    uses
}

/// The values of the index for which every element that the claim names exists.
pub fn index_range(inputs: &Inputs, claim: &Formula, index: &str) -> Option<Range> {
    let of_use = |Use { variable, outer, offset }: Use| {
        let Range { first, last } = inputs.next_axis(variable, outer)?;
        // The size of a row is that of the row that the outer indices pick.
        let in_row = |part: &Formula| {
            let (own, indices) = part.as_cell()?;
            let shares_loops =
                inputs.variables[variable].loops.starts_with(&inputs.variables[own].loops[..indices.len()]);
            // No rule can pick a word from a repeat, since `s[1]` is its letter. Every word's length covers that one's.
            if own == variable && inputs.variables[own].arrays == 0 {
                return Some(inputs.each(own));
            }
            Some(Formula::Cell(own, outer.get(..indices.len()).filter(|_| shares_loops)?.to_vec()))
        };
        Some(Range { first: first.plus(-offset), last: last.replaced(&in_row).plus(-offset) })
    };
    let mut uses = uses(claim, index);
    uses.sort_by_key(|own| own.outer.len());
    let ranges = uses.into_iter().map(of_use).collect::<Option<Vec<_>>>()?;
    ranges.into_iter().reduce(|ours, theirs| Range {
        first: if theirs.first.minus(&ours.first) > Some(0) { theirs.first } else { ours.first },
        last: if ours.last.minus(&theirs.last) > Some(0) { theirs.last } else { ours.last },
    })
}

/// Whether the claim speaks of every position alike, each once.
pub fn is_plain(inputs: &Inputs, claim: &Formula) -> bool {
    let cells = claim.cells();
    let is_general = |(variable, indices): &(usize, &[Formula])| {
        let is_index = |(axis, index): (usize, &Formula)| match index {
            Formula::Name(_) => !indices[..axis].contains(index),
            other => *other == Formula::Each,
        };
        indices.len() <= inputs.variables[*variable].loops.len() && indices.iter().enumerate().all(is_index)
    };
    let are_aligned = |ours: &[Formula], theirs: &[Formula]| {
        ours.iter().zip(theirs).all(|(a, b)| a == b || [a, b].contains(&&Formula::Each))
    };
    cells.iter().all(is_general)
        && cells.iter().all(|(_, ours)| cells.iter().all(|(_, theirs)| are_aligned(ours, theirs)))
}

/// A plain claim with no indices. An index that is used as a number becomes its loop's counter.
pub fn bare(inputs: &Inputs, claim: &Formula) -> Option<Formula> {
    let counter = |index: &str| {
        let Use { variable, outer, .. } = *uses(claim, index).first()?;
        let own = &inputs.loops[*inputs.variables[variable].loops.get(outer.len())?];
        (!inputs.is_method).then(|| apply("counter", [Formula::Text(own.counter.clone())]))
    };
    let bare = claim.replaced(&|part| match part {
        Formula::Cell(variable, indices) => Some(Formula::Cell(*variable, vec![Formula::Each; indices.len()])),
        Formula::Name(index) => counter(index),
        _ => None,
    });
    Some(bare).filter(|bare| is_plain(inputs, claim) && bare.names().is_empty())
}

/// The indices that no quantifier inside the claim binds, in the order in which they first pick.
pub fn free_indices(claim: &Formula) -> Vec<String> {
    let binders = claim.descendants().into_iter().filter(|part| part.operator() == "in");
    let bound = Vec::from_iter(binders.filter_map(|binder| binder.parts().1[0].as_name()));
    distinct(claim.names().into_iter().filter(|name| !bound.contains(name)).map(String::from))
}

/// As `1≤i` and `j≤k_i` are.
pub fn is_about_positions(claim: &Formula) -> bool {
    let (_, [left, right]) = claim.parts() else { return false };
    // In `p_i<i`, the index bounds a value.
    let is_bounded = |index: &Formula, bound: &Formula| {
        let picking =
            Vec::from_iter(bound.cells().into_iter().flat_map(|(_, indices)| indices).flat_map(Formula::names));
        index.cells().is_empty()
            && !index.names().is_empty()
            && index.names().iter().all(|name| !picking.contains(name))
    };
    is_bounded(left, right) || is_bounded(right, left)
}

/// Narrows the range by a condition such as `i≤n-1`, and says whether it was one of that kind.
pub fn narrow(range: &mut Range, index: &str, condition: &Formula) -> bool {
    let Some((relation, bound)) = condition.about(&Formula::Name(index.into())) else { return false };
    let (end, bound, inward) = match relation {
        _ if bound.cells().is_empty() && !bound.names().is_empty() => return false,
        ">=" => (&mut range.first, bound.clone(), 1),
        ">" => (&mut range.first, bound.plus(1), 1),
        "<=" => (&mut range.last, bound.clone(), -1),
        "<" => (&mut range.last, bound.plus(-1), -1),
        _ => return false,
    };
    // An end that cannot be compared is another name for the same size. At worst the claim then covers more.
    if bound.minus(end).is_some_and(|difference| difference * inward > 0) {
        *end = bound;
    }
    true
}

/// Names each `Each` that stands before an index that is written out. A layout's rule holds in each repeat anyway.
pub fn with_named_indices(inputs: &Inputs, claim: &Formula) -> Formula {
    claim.replaced(&|part| {
        let (variable, indices) = part.as_cell()?;
        let own = &inputs.variables[variable];
        let leading = indices.iter().take_while(|index| **index == Formula::Each).count();
        if leading == indices.len() && leading <= own.loops.len() {
            return None;
        }
        let implied = if inputs.is_method { 0 } else { leading.min(own.loops.len() - own.arrays) };
        let named = |(axis, index): (usize, &Formula)| match index {
            Formula::Each if axis >= implied => Formula::Name(format!("each {axis}")),
            other => other.clone(),
        };
        Some(Formula::Cell(variable, indices.iter().enumerate().map(named).collect()))
    })
}
