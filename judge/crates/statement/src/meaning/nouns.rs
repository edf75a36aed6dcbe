//! Finds the values that a noun stands for: "the heights", "all points", "each string".

use super::context::{Context, only};
use crate::facts::has_upper_bound;
use crate::formula::{Formula, apply};
use crate::inputs::{Inputs, Kind, Variable};

const WORDS_FOR_POSITION: [&str; 7] = ["coordinate", "position", "location", "point", "cell", "row", "column"];

pub fn singular(noun: &str) -> String {
    let endings = [
        ("ies", "y"),
        ("vertices", "vertex"),
        ("indices", "index"),
        ("xes", "x"),
        ("ches", "ch"),
        ("ss", "ss"),
        ("s", ""),
    ];
    let found = endings.iter().find_map(|(plural, one)| Some(format!("{}{one}", noun.strip_suffix(plural)?)));
    found.unwrap_or(noun.into())
}

/// The variables of a kind that the grammar names. With `is_every`, those of earlier sentences count too.
pub fn of_kind(context: &Context, kind: &str, is_every: bool) -> Option<Vec<Formula>> {
    let inputs = context.inputs;
    let all = context.variables(|index, variable| match kind {
        _ if !variable.columns.is_empty() || variable.name == judge_value::CALLS => false,
        "numbers" => variable.is_number(),
        "words" => matches!(variable.kind, Kind::Word | Kind::Character),
        "arrays" => variable.arrays > 0 || (inputs.depth(index) > 0 && fields(inputs, index).len() == 1),
        "grids" => inputs.depth(index) + usize::from(variable.kind == Kind::Word) == 2,
        "rows" => variable.arrays > 0 && inputs.depth(index) == 2,
        "nodes" => variable.is_called("node"),
        "coordinates" => is_coordinate(variable),
        _ => false,
    });
    let mut latest = context.latest(all.clone());
    // "The numbers" are those of a list, and not its size.
    let deepest = latest.iter().map(|&variable| inputs.depth(variable)).max();
    latest.retain(|&variable| kind != "numbers" || is_every || Some(inputs.depth(variable)) == deepest);
    // "All numbers are at most 9" leaves alone those that have bounds of their own.
    let is_open = |variable: usize| {
        inputs.variables[variable].place <= context.place && !has_upper_bound(&inputs.each(variable), context.facts)
    };
    let chosen = all.into_iter().filter(|variable| latest.contains(variable) || (is_every && is_open(*variable)));
    let cell = |variable| match kind {
        "arrays" | "grids" | "nodes" => Formula::Cell(variable, vec![Formula::Each; inputs.test_loops(variable)]),
        "rows" => Formula::Cell(variable, vec![Formula::Each; inputs.variables[variable].loops.len() - 1]),
        _ => inputs.each(variable),
    };
    Some(Vec::from_iter(chosen.map(cell))).filter(|cells| !cells.is_empty())
}

/// What "each salary" is where nothing is called so: the one list of numbers that still lacks a bound.
pub fn unbounded(context: &Context) -> Option<Formula> {
    let inputs = context.inputs;
    let is_open = |index: usize| !has_upper_bound(&inputs.each(index), context.facts);
    let is_in_sight = |own: &Variable| own.is_number() && own.place <= context.place && own.columns.is_empty();
    let open = context.variables(|index, own| is_in_sight(own) && inputs.depth(index) > 0 && is_open(index));
    Some(inputs.each(only(open)?))
}

fn is_coordinate(variable: &Variable) -> bool {
    variable.is_number() && (variable.is_called("coordinate") || is_named_as_axis(variable))
}

fn is_named_as_axis(variable: &Variable) -> bool {
    is!(&variable.base, "[xyz][a-z]?[0-9]?|[a-z][xyz]")
}

/// The values that the statement calls so, or else the rows that it counts so.
pub fn called(context: &Context, noun: &str) -> Option<Vec<Formula>> {
    let noun = singular(noun);
    let named = context.latest(context.variables(|_, variable| variable.is_called(&noun)));
    if named.is_empty() {
        return Some(vec![row(context.inputs, &counted(context, &noun)?)]);
    }
    Some(named.into_iter().map(|variable| context.inputs.each(variable)).collect())
}

/// The count that has all these words, so that "black cells" are not taken for "cells".
pub fn number_of(inputs: &Inputs, words: &[&str]) -> Option<Formula> {
    let has = |count: &Formula, word: &str| inputs.counted.contains(&(singular(word), count.clone()));
    inputs.counted.iter().map(|(_, count)| count).find(|count| words.iter().all(|word| has(count, word))).cloned()
}

/// The variables that stand side by side with this one, in a repeat or as columns.
pub fn fields(inputs: &Inputs, variable: usize) -> Vec<usize> {
    let loops = &inputs.variables[variable].loops;
    (0..inputs.variables.len()).filter(|&other| inputs.variables[other].loops == *loops).collect()
}

/// The variables of which there is one for each of these things, as there are two for each of "m flights".
pub fn counted(context: &Context, noun: &str) -> Option<Vec<usize>> {
    let inputs = context.inputs;
    let counts = Vec::from_iter(inputs.counted.iter().filter(|(own, _)| own == noun).map(|(_, count)| count));
    let is_counted =
        |own: &Variable| own.loops.last().is_some_and(|&last| counts.contains(&&inputs.loops[last].range.count()));
    let variables = context.latest(context.variables(|index, own| inputs.depth(index) == 1 && is_counted(own)));
    Some(variables).filter(|variables| !variables.is_empty())
}

fn row(inputs: &Inputs, variables: &[usize]) -> Formula {
    match variables {
        [only] => inputs.each(*only),
        _ => apply("tuple", variables.iter().map(|&variable| inputs.each(variable))),
    }
}

/// The two numbers on each line of the latest repeat, or in each row of a method's array.
pub fn pairs(context: &Context) -> Option<Vec<Formula>> {
    let pair = context
        .latest(context.variables(|index, own| context.inputs.depth(index) == 1 && own.arrays == 0 && own.is_number()));
    (pair.len() == 2).then(|| vec![row(context.inputs, &pair)])
}

/// Where each of these things is. With no noun, or an unknown one, they are the latest rows that tell.
pub fn positions(context: &Context, noun: Option<&str>) -> Option<Vec<Formula>> {
    let inputs = context.inputs;
    let in_lists = context.variables(|index, variable| inputs.depth(index) == 1 && variable.is_number());
    let on_axes =
        Vec::from_iter(in_lists.iter().copied().filter(|&variable| is_coordinate(&inputs.variables[variable])));
    let bound = noun.and_then(|noun| counted(context, &singular(noun)));
    let all = bound.unwrap_or_else(|| context.latest(if on_axes.is_empty() { in_lists } else { on_axes }));
    let those = |wanted: &dyn Fn(&Variable) -> bool| {
        Some(Vec::from_iter(all.iter().copied().filter(|&variable| wanted(&inputs.variables[variable]))))
            .filter(|own| !own.is_empty())
    };
    let is_placing = |variable: &Variable| WORDS_FOR_POSITION.iter().any(|word| variable.is_called(word));
    let likeliest_first: [&dyn Fn(&Variable) -> bool; 4] =
        [&is_named_as_axis, &is_coordinate, &is_placing, &|_| all.len() <= 2];
    let chosen = likeliest_first.into_iter().find_map(those)?;
    // Several lists of points must differ from each other too, which no property says.
    let first = &inputs.variables[chosen[0]];
    let is_one_list = chosen
        .iter()
        .all(|&own| inputs.variables[own].loops == first.loops || inputs.variables[own].base != first.base);
    (is_one_list && chosen.len() <= 3).then(|| vec![row(inputs, &chosen)])
}
