//! How values stand to each other: distinct, alike, in order, a permutation.

use super::comparisons::compared;
use super::context::{Context, mapped};
use super::symbols::{as_tuple, size};
use crate::facts::{bare, bounds};
use crate::formula::{Formula, all_of, apply, whole};
use crate::inputs::{Inputs, Kind};

/// The values that a term has along its last axis. `None` for a lone number.
fn listed(inputs: &Inputs, term: &Formula) -> Option<Formula> {
    let term = as_tuple(inputs, term).unwrap_or_else(|| inputs.values(term));
    let (variable, indices) = *term.cells().first()?;
    let is_lone_word = inputs.kind(&term) == Kind::Word && inputs.depth(variable) == 0 && term.as_cell().is_some();
    let is_passed_in_calls = inputs.is_method && inputs.forms.iter().any(|form| form.variables.contains(&variable));
    match indices.last() {
        None if is_passed_in_calls && !is_lone_word => Some(term.clone()),
        _ if is_lone_word => Some(Formula::Cell(variable, [indices, &[Formula::Each]].concat())),
        Some(Formula::Each | Formula::Name(_)) if indices.len() > inputs.test_loops(variable) => Some(term.clone()),
        _ => None,
    }
}

fn with_last_index(term: &Formula, index: &Formula) -> Formula {
    term.replaced(&|part| {
        let (variable, indices) = part.as_cell()?;
        Some(Formula::Cell(variable, [indices.split_last()?.1, std::slice::from_ref(index)].concat()))
    })
}

/// A property of a list. Of a word it is about the characters, but only if no loop is around that.
fn property(inputs: &Inputs, name: &'static str, list: &Formula) -> Option<Formula> {
    let member = |cell: &Formula| {
        let (variable, indices) = cell.as_cell()?;
        match indices.len() > inputs.variables[variable].loops.len() {
            true => (indices.len() == 1).then(|| inputs.each(variable)),
            false => bare(inputs, cell),
        }
    };
    Some(apply(name, mapped(list.split("tuple"), member)?))
}

/// Whether the term was written as a whole matrix. A property sees only one row at a time.
fn is_matrix(inputs: &Inputs, term: &Formula) -> bool {
    let Some((variable, indices)) = term.as_cell() else { return false };
    let names_row = inputs.is_array(term) && indices.len() > inputs.test_loops(variable);
    let is_run_in_row = !inputs.is_method
        && indices.last() == Some(&Formula::Each)
        && indices.iter().any(|own| own.as_name().is_some());
    inputs.depth(variable) > 1 && inputs.variables[variable].columns.is_empty() && !names_row && !is_run_in_row
}

pub fn distinct(inputs: &Inputs, members: &[Formula]) -> Option<Formula> {
    if let [only] = members {
        return property(inputs, "distinct", &listed(inputs, only).filter(|_| !is_matrix(inputs, only))?);
    }
    // Of several arrays, it may mean each of them or all together, which no rule can say.
    if members.iter().any(|member| inputs.is_array(member)) {
        return None;
    }
    let mut claims = mapped(&pairs(members), |(ours, theirs)| compared(inputs, ours, "!=", theirs))?;
    // Beside a single number, a list's values are meant to differ from each other too.
    let lists = Vec::from_iter(
        members.iter().filter(|member| inputs.kind(member) != Kind::Word).filter_map(|member| listed(inputs, member)),
    );
    claims.extend(
        mapped(&lists, |list| property(inputs, "distinct", list))?.into_iter().filter(|_| lists.len() < members.len()),
    );
    Some(all_of(claims))
}

fn pairs(members: &[Formula]) -> Vec<(&Formula, &Formula)> {
    let with_later = |at: usize| members[at + 1..].iter().map(move |theirs| (&members[at], theirs));
    (0..members.len()).flat_map(with_later).collect()
}

/// Each two of some single numbers, which covers what else it may mean.
pub fn coprime(inputs: &Inputs, members: &[Formula]) -> Option<Formula> {
    let are_single = members.len() > 1 && members.iter().all(|member| !inputs.is_array(member));
    let of_pair =
        |(ours, theirs): (&Formula, &Formula)| apply("gcd", [ours.clone(), theirs.clone()]).to("==", &whole(1));
    are_single.then(|| all_of(pairs(members).into_iter().map(of_pair)))
}

/// Several sizes or values are equal, or all the sizes of rows are.
pub fn alike(inputs: &Inputs, members: &[Formula]) -> Option<Formula> {
    let of_rows = |member: &Formula| {
        let ("length" | "width", [rows @ Formula::Cell(variable, indices)]) = member.parts() else { return None };
        let [least, most] = ["min", "max"].map(|extreme| apply(extreme, [member.clone()]));
        let are_several = indices.len() > inputs.test_loops(*variable);
        are_several.then(|| if inputs.is_method { apply("rectangular", [rows.clone()]) } else { least.to("==", &most) })
    };
    let mut claims = Vec::from_iter(members.iter().filter_map(of_rows));
    claims.extend(mapped(&members[1..], |member| compared(inputs, member, "==", &members[0]))?);
    (!claims.is_empty()).then(|| all_of(claims))
}

/// Each is in this relation to the next.
pub fn ordered(inputs: &Inputs, members: &[Formula], relation: &'static str) -> Option<Formula> {
    if members.len() > 1
        && members.iter().all(|member| inputs.depth(member.as_cell().map_or(0, |(variable, _)| variable)) == 0)
    {
        return Some(all_of(mapped(&Vec::from_iter(members.windows(2)), |pair| {
            compared(inputs, &pair[0], relation, &pair[1])
        })?));
    }
    let index = Formula::Name("next".into());
    let in_order = |member: &Formula| {
        let list = listed(inputs, member).filter(|list| list.as_cell().is_some() && !is_matrix(inputs, member))?;
        let of_characters = [("<", "increasing"), ("<=", "sorted")].into_iter().find(|(own, _)| *own == relation);
        let as_property = of_characters.and_then(|(_, name)| property(inputs, name, &list));
        as_property
            .or_else(|| Some(with_last_index(&list, &index).to(relation, &with_last_index(&list, &index.plus(1)))))
    };
    Some(all_of(mapped(members, in_order)?))
}

/// With no bounds of its own it starts from 1, or else from 0.
pub fn permutation(context: &Context, term: &Formula, ends: Option<[Formula; 2]>) -> Option<Formula> {
    let inputs = context.inputs;
    let each = bare(inputs, &listed(inputs, term)?).filter(|each| inputs.kind(each) == Kind::Integer)?;
    let (variable, indices) = each.as_cell()?;
    let count = size(inputs, &Formula::Cell(variable, indices.split_last()?.1.to_vec()))?;
    let stated = bounds(&each, context.facts)
        .into_iter()
        .find_map(|(relation, low)| low.as_whole().filter(|low| relation == ">=" && (0..=1).contains(low)));
    let first = stated.unwrap_or(context.first_number());
    let [low, high] = ends.unwrap_or_else(|| [whole(first), count.plus(first - 1)]);
    let has_each = compared(inputs, &count, "==", &high.plus(1 - low.as_whole()?))?;
    Some(all_of([each.to(">=", &low), each.to("<=", &high), has_each, apply("permutation", [each.clone()])]))
}

pub fn symmetric(inputs: &Inputs, matrix: &Formula) -> Option<Formula> {
    let variable = matrix.as_cell()?.0;
    let outer = vec![Formula::Each; inputs.test_loops(variable)];
    let cell = |indices: [&str; 2]| {
        Formula::Cell(variable, [&outer[..], &indices.map(|index| Formula::Name(index.into()))].concat())
    };
    (inputs.depth(variable) + usize::from(inputs.kind(matrix) == Kind::Word) == 2)
        .then(|| cell(["i", "j"]).to("==", &cell(["j", "i"])))
}
