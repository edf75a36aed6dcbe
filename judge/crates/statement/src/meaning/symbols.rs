//! Looks up a symbol, such as `a_{i,1}`.

use super::context::{Context, only};
use crate::formula::{Formula, apply, whole};
use crate::inputs::{Inputs, Kind};

/// A subscript as it is written, and what it means if it is an index.
pub type Subscript<'a> = (&'a Formula, Option<Formula>);

/// `x_i` may stand for several, such as `x_1` and `x_2`.
pub fn symbol(context: &Context, name: &str, subscripts: &[Subscript]) -> Option<Vec<Formula>> {
    if subscripts.is_empty() && context.indices.iter().any(|index| index == name) {
        return Some(vec![Formula::Name(name.into())]);
    }
    let alias = || context.alias(name).filter(|_| subscripts.is_empty()).map(|meaning| vec![meaning.clone()]);
    // Authors slip in their capitals, but `n` may be the size of `N`.
    let may_slip = !subscripts.is_empty() || !context.inputs.is_method;
    mentioned(context, &|base| base == name, subscripts)
        .or_else(alias)
        .or_else(|| mentioned(context, &|base| may_slip && base.eq_ignore_ascii_case(name), subscripts))
        .or_else(|| product_of_letters(context, name, subscripts))
        .or_else(|| unnamed(context, name, subscripts))
}

/// "n integers" may be called `a_i` only later, and "a string" `s`.
fn unnamed(context: &Context, name: &str, subscripts: &[Subscript]) -> Option<Vec<Formula>> {
    let cell = only(mentioned(context, &str::is_empty, subscripts)?)?;
    let is_word = context.inputs.kind(&cell) == Kind::Word && is!(name, "[st]");
    (is_word || !subscripts.is_empty()).then(|| vec![cell])
}

/// `HW` is `H*W`.
fn product_of_letters(context: &Context, name: &str, subscripts: &[Subscript]) -> Option<Vec<Formula>> {
    let (first, rest) = name.split_at_checked(1).filter(|_| (2..=3).contains(&name.len()))?;
    let (first, rest) = (only(symbol(context, first, &[])?)?, only(symbol(context, rest, subscripts)?)?);
    [&first, &rest]
        .iter()
        .all(|factor| context.inputs.kind(factor) == Kind::Integer)
        .then(|| vec![first.to("*", &rest)])
}

fn mentioned(context: &Context, is_base: &dyn Fn(&str) -> bool, subscripts: &[Subscript]) -> Option<Vec<Formula>> {
    let inputs = context.inputs;
    let namesakes = context.variables(|_, variable| is_base(&variable.base));
    let fixed = |variable: usize| &inputs.variables[variable].fixed;
    let exactly = |variable: usize| {
        let mut rest = subscripts.to_vec();
        for own in fixed(variable) {
            rest.remove(rest.iter().rposition(|(written, _)| *written == own)?);
        }
        Some(rest)
    };
    // Letters in place of the fixed subscripts, or none at all.
    let loosely = |variable: usize| {
        let (rest, letters) = subscripts.split_at(subscripts.len().saturating_sub(fixed(variable).len()));
        letters.iter().all(|(_, index)| matches!(index, Some(Formula::Name(_) | Formula::Each))).then(|| rest.to_vec())
    };
    let (plain, numbered): (Vec<usize>, Vec<usize>) =
        namesakes.iter().partition(|&&variable| fixed(variable).is_empty());
    [(&numbered, true), (&plain, true), (&numbered, false)].into_iter().find_map(|(variables, is_exact)| {
        let indices_of = |variable| if is_exact { exactly(variable) } else { loosely(variable) };
        let cells = |variable: usize| {
            let indices = indices_of(variable)?.into_iter().map(|(_, index)| index).collect::<Option<Vec<_>>>()?;
            picked(inputs, variable, &indices)
        };
        let mut fitting = Vec::from_iter(variables.iter().copied().filter(|&variable| cells(variable).is_some()));
        // With both `a` and `a_i` in the input, the subscript tells which is meant.
        let is_as_declared = |&variable: &usize| {
            let own = &inputs.variables[variable];
            indices_of(variable).is_some_and(|indices| indices.len() == own.loops.len() - own.unwritten)
        };
        if fitting.iter().any(|variable| is_as_declared(variable) && inputs.variables[*variable].place <= context.place)
        {
            fitting.retain(is_as_declared);
        }
        let is_latest = |variable: &usize| {
            context
                .latest(fitting.iter().copied().filter(|&other| fixed(other) == fixed(*variable)).collect())
                .contains(variable)
        };
        let nearest = Vec::from_iter(fitting.iter().copied().filter(is_latest));
        (!nearest.is_empty()).then(|| nearest.into_iter().filter_map(cells).flatten().collect())
    })
}

/// The indices go to the axes that the statement writes, and the repeats around those are taken whole.
fn picked(inputs: &Inputs, variable: usize, indices: &[Formula]) -> Option<Vec<Formula>> {
    let own = &inputs.variables[variable];
    if let ([row, column], [_, ..]) = (indices, &own.columns[..]) {
        let cell = |&column: &usize| Formula::Cell(column, vec![row.clone()]);
        return match column.as_whole() {
            Some(position) => Some(vec![cell(own.columns.get(usize::try_from(position).ok()?)?)]),
            None => Some(own.columns.iter().map(cell).collect()),
        };
    }
    let spare_axes = (own.loops.len() + usize::from(own.kind == Kind::Word)).checked_sub(indices.len())?;
    let mut all = [&vec![Formula::Each; own.unwritten.min(spare_axes)][..], indices].concat();
    if let Some(last @ Formula::Apply(..)) = all.get_mut(own.loops.len().saturating_sub(1)) {
        *last = last.plus(-own.shift);
    }
    // With no subscript, the rows of a grid are all of it.
    if indices.is_empty() && own.kind == Kind::Word {
        return Some(vec![Formula::Cell(variable, all)]);
    }
    all.resize(all.len().max(own.loops.len() - own.arrays), Formula::Each);
    Some(vec![Formula::Cell(variable, all)])
}

/// A row of a method's array of records is a tuple of its columns.
pub fn as_tuple(inputs: &Inputs, term: &Formula) -> Option<Formula> {
    let (variable, indices) = term.as_cell()?;
    let row = indices.first().unwrap_or(&Formula::Each);
    let columns = &inputs.variables[variable].columns;
    (!columns.is_empty())
        .then(|| apply("tuple", columns.iter().map(|&column| Formula::Cell(column, vec![row.clone()]))))
}

/// The number of elements of an array, or of characters of a word.
pub fn size(inputs: &Inputs, term: &Formula) -> Option<Formula> {
    let (variable, indices) = term.as_cell()?;
    // `grid[0].length` is said of every row.
    let is_first = |index: &Formula| inputs.is_method && *index == whole(0);
    let indices =
        Vec::from_iter(indices.iter().map(|index| if is_first(index) { Formula::Each } else { index.clone() }));
    match (&inputs.variables[variable].columns[..], indices.len()) {
        (columns @ [_, ..], 1) => Some(whole(columns.len() as i128)),
        _ if inputs.kind(term) == Kind::Character && !inputs.is_array(term) => Some(whole(1)),
        _ => Some(inputs.next_axis(variable, &indices)?.count()),
    }
}

/// Each element of an array, or each character of a word. A value in a repeat is an element already.
pub fn elements(inputs: &Inputs, term: &Formula) -> Option<Formula> {
    let (variable, indices) = term.as_cell()?;
    let is_one_of_many = !inputs.is_array(term) && inputs.depth(variable) > 0 && !inputs.is_method;
    match inputs.next_axis(variable, indices) {
        Some(_) if !is_one_of_many || indices.last() != Some(&Formula::Each) => each_in(term),
        _ => (inputs.depth(variable) > 0).then(|| term.clone()),
    }
}

pub fn characters(inputs: &Inputs, term: &Formula) -> Option<Formula> {
    let values = inputs.values(term);
    match inputs.kind(&values) {
        Kind::Word => each_in(&values),
        Kind::Character => Some(values),
        _ => None,
    }
}

/// The element at a position that counts from 0, or from the end if it is negative.
pub fn at(inputs: &Inputs, each: &Formula, position: &Formula) -> Option<Formula> {
    let (variable, indices) = each.as_cell()?;
    let (Formula::Each, outer) = indices.split_last()? else { return None };
    let range = inputs.next_axis(variable, outer)?;
    let index = match position.as_whole() {
        Some(position @ 0..) => range.first.plus(position),
        Some(from_end) => range.last.plus(from_end + 1),
        None => position.clone(),
    };
    Some(Formula::Cell(variable, [outer, &[index]].concat()))
}

fn each_in(term: &Formula) -> Option<Formula> {
    let (variable, indices) = term.as_cell()?;
    Some(Formula::Cell(variable, [indices, &[Formula::Each]].concat()))
}

/// The first and last row of a grid, and the first and last cell of each row.
pub fn border(inputs: &Inputs, grid: &Formula) -> Option<Vec<Formula>> {
    let rows = each_in(grid)?;
    let ends =
        |end: i128| Some([each_in(&at(inputs, &rows, &whole(end))?)?, at(inputs, &each_in(&rows)?, &whole(end))?]);
    Some([ends(0)?, ends(-1)?].concat())
}

pub fn corner(inputs: &Inputs, grid: &Formula, end: &Formula) -> Option<Formula> {
    at(inputs, &each_in(&at(inputs, &each_in(grid)?, end)?)?, end)
}
