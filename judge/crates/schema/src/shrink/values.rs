//! Makes an input's values simpler: numbers nearer to zero, and letters nearer to the first.

use judge_value::Value;

use super::columns::simplify_runs;
use super::runs::bisect;
use super::search::{Search, TINY, equal_groups};
use super::words::{rename_letters, simplify_word};
use crate::input::Cell;
use crate::model::Domain;

/// Cells that move together, as far as the first has to go to be simplest.
struct Shift {
    /// Each with the rank that it starts from.
    moved: Vec<(Cell, i128)>,
    /// One of them that goes the other way.
    raised: Option<Cell>,
    /// Of the first one's offset from its simplest rank.
    sign: i128,
    distance: i128,
}

/// Those of the plain fields that are words, or else are not.
fn cells(search: &Search, of_words: bool) -> Vec<Cell> {
    let fields = search.plain_fields().into_iter().filter(|&field| search.is_word(field) == of_words);
    fields.flat_map(|field| (0..search.best.columns[field].len()).map(move |instance| (field, instance))).collect()
}

pub fn simplify_everything(search: &mut Search) {
    for field in search.plain_fields() {
        simplify_runs(search, field);
    }
    // Some failures need values to stay equal.
    let numbers = equal_groups(cells(search, false), |cell| search.rank(cell));
    let words = equal_groups(cells(search, true), |cell| search.letters(cell));
    simplify_each(search, numbers);
    simplify_each(search, words);
    for field in search.plain_fields() {
        simplify_each(search, search.unsimplified(field).into_iter().map(|instance| vec![(field, instance)]).collect());
    }
}

/// If they are many, it would take long, and the input would be no easier to read.
fn simplify_each(search: &mut Search, groups: Vec<Vec<Cell>>) {
    if groups.len() > search.patience() {
        return;
    }
    for group in groups {
        match search.is_word(group[0].0) {
            true => simplify_word(search, &group),
            false => lower(search, &group, None),
        }
    }
}

/// Moves the cells toward their simplest as far as the first can go, and `raised` the other way by as much.
fn lower(search: &mut Search, cells: &[Cell], raised: Option<Cell>) {
    let Some(shift) = shift_of(search, cells, raised) else { return };
    let distance = shift.distance;
    let unit = match search.domain(cells[0].0) {
        Domain::Real { decimals, .. } => 10i128.pow((*decimals).clamp(0, 18) as u32),
        _ => 1,
    };
    if distance == 0 || [0, unit, 2 * unit].into_iter().any(|left| left < distance && offer_shift(search, &shift, left))
    {
        return;
    }
    // Searching costs many runs, so a large input or a pair must first show that it can move at all.
    let is_cheap = search.size <= TINY && shift.moved.len() == 1;
    let is_worth_searching =
        is_cheap || offer_shift(search, &shift, distance - 1) || offer_shift(search, &shift, (distance - 2).max(0));
    let left = if is_worth_searching {
        bisect(search, distance, unit, |search, left| offer_shift(search, &shift, left))
    } else {
        distance
    };
    round_off(search, &shift, left, unit);
}

/// `None` if an earlier edit has removed one of the cells.
fn shift_of(search: &Search, cells: &[Cell], raised: Option<Cell>) -> Option<Shift> {
    let ranked = cells.iter().chain(&raised).map(|&cell| Some((cell, search.rank(cell)?.into())));
    let moved: Vec<(Cell, i128)> = ranked.collect::<Option<_>>()?;
    let offset = moved[0].1 - i128::from(search.simplest_rank(cells[0].0));
    Some(Shift { moved, raised, sign: offset.signum(), distance: offset.abs() })
}

/// Offers the input in which the shift has this much of its distance left.
fn offer_shift(search: &mut Search, shift: &Shift, left: i128) -> bool {
    let schema = search.editor.schema;
    let step = shift.sign * (shift.distance - left);
    search.offer_cells(shift.moved.iter().map(|&(cell, rank)| {
        let rank = if Some(cell) == shift.raised { rank + step } else { rank - step };
        (cell, schema.fields[cell.0].domain.value(rank.clamp(i64::MIN.into(), i64::MAX.into()) as i64))
    }))
}

/// A real number is simpler with fewer decimals, even if that makes it larger.
fn round_off(search: &mut Search, shift: &Shift, left: i128, unit: i128) {
    let steps = std::iter::successors(Some(unit), |step| Some(step / 10)).take_while(|&step| step > 1);
    for rounded in steps.flat_map(|step| [left / step * step, (left / step + 1) * step]) {
        if rounded != left && offer_shift(search, shift, rounded) {
            return;
        }
    }
}

/// Edits of two things at once, which get a tiny input past the point where no single one helps.
pub fn rearrange(search: &mut Search) {
    if search.size > TINY {
        return;
    }
    rename_letters(search);
    let cells = cells(search, false);
    for (index, &first) in cells.iter().enumerate() {
        if let Some(negative @ ..0) = search.rank(first) {
            let positive = search.domain(first.0).value(negative.saturating_neg());
            search.offer_edit(|columns| columns[first.0][first.1] = positive);
        }
        for &second in &cells[index + 1..] {
            exchange(search, first, second, &cells);
            lower(search, &[first, second], None);
            if first.0 == second.0 {
                lower(search, &[first], Some(second));
            }
        }
    }
}

/// Swaps two values; the instances that they are in; and the two as labels, wherever they stand.
fn exchange(search: &mut Search, first: Cell, second: Cell, all: &[Cell]) {
    let schema = search.editor.schema;
    let value = |(field, instance): Cell| search.best.columns[field].get(instance).cloned();
    let (Some(a @ Value::Int(_)), Some(b @ Value::Int(_))) = (value(first), value(second)) else { return };
    if a == b {
        return;
    }
    let relabel = |cells: &[Cell], columns: &mut [Vec<Value>]| {
        for &(field, instance) in cells {
            match columns[field].get_mut(instance) {
                Some(value) if *value == a => *value = b.clone(),
                Some(value) if *value == b => *value = a.clone(),
                _ => {}
            }
        }
    };
    let beside = (0..schema.fields.len()).filter(|&field| schema.fields[field].scope == schema.fields[first.0].scope);
    let is_taken = search.offer_edit(|columns| relabel(&[first, second], columns))
        || search.offer_edit(|columns| relabel(all, columns));
    if !is_taken && first.0 == second.0 {
        search.offer_edit(|columns| beside.for_each(|field| columns[field].swap(first.1, second.1)));
    }
}
