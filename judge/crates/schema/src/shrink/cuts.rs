//! Makes an input shorter.

use std::ops::Range;

use judge_value::Value;

use super::runs::{LONG, bisect, halvings, longest_run, sweep};
use super::search::{Search, Trial, equal_groups};
use crate::input::{Cell, Input};
use crate::model::{Domain, FieldId, ROOT, Role, Schema};
use crate::state::State;

fn size_in(schema: &Schema, input: &Input, (field, instance): Cell) -> i64 {
    input.columns[field].get(instance).map_or(0, |value| schema.fields[field].domain.rank(value))
}

/// The cells of a dimension that are above its least.
fn cuttable(search: &Search, field: FieldId) -> Vec<Cell> {
    let cells = (0..search.best.columns[field].len()).map(|instance| (field, instance));
    cells.filter(|&cell| search.rank(cell) > Some(search.simplest_rank(field))).collect()
}

/// Cuts the ends off what is long, and says whether anything still is.
pub fn trim_everything(search: &mut Search) -> bool {
    let long = |search: &Search, field| {
        Vec::from_iter(cuttable(search, field).into_iter().filter(|&cell| search.rank(cell) > Some(LONG)))
    };
    for field in search.dimensions() {
        if let few @ ([_] | [_, _]) = long(search, field).as_slice() {
            let has_indices = !search.editor.indices(field).is_empty();
            few.iter().for_each(|&cell| trim(search, &[cell], has_indices));
        }
    }
    search.dimensions().into_iter().any(|field| !long(search, field).is_empty())
}

/// Outer dimensions come first, so the tests that do not matter go before any is looked into.
pub fn cut_everything(search: &mut Search) {
    for field in search.dimensions() {
        if cuttable(search, field).len() > search.patience().min(LONG as usize) {
            empty_runs(search, field);
        }
        cut_each(search, cuttable(search, field).into_iter().map(|cell| vec![cell]).collect());
    }
}

/// For failures that need words, rows or arrays to stay equal, or equally long.
pub fn cut_equal_pieces(search: &mut Search) {
    let schema = search.editor.schema;
    let cells: Vec<Cell> = search.dimensions().into_iter().flat_map(|field| cuttable(search, field)).collect();
    let words = cells.iter().copied().filter(|&(field, _)| search.is_word(field));
    let mut groups = equal_groups(words, |cell| search.letters(cell));
    // A count stays apart from the counts inside its loop.
    let depth = |field: FieldId| (!search.is_word(field)).then(|| schema.path(schema.fields[field].scope).len());
    groups.extend(equal_groups(cells, |cell| (search.rank(cell), depth(cell.0))));
    // Each cell of a group costs a pass through the input.
    groups.retain(|group| group.len() <= search.patience());
    cut_each(search, groups);
}

fn cut_each(search: &mut Search, groups: Vec<Vec<Cell>>) {
    let mut misses_before = search.misses;
    for group in groups.iter().take(search.patience()) {
        let steps = search.steps;
        cut_dimension(search, group);
        if search.steps > steps {
            misses_before = search.misses;
        } else if search.misses - misses_before > search.patience().pow(2) / 4 {
            return;
        }
    }
}

/// Gives many instances of a dimension their least size at once.
fn empty_runs(search: &mut Search, field: FieldId) {
    let nothing = if search.is_word(field) { Value::String(String::new()) } else { search.domain(field).value(0) };
    let instances = cuttable(search, field).into_iter().map(|(_, instance)| instance).collect();
    sweep(search, instances, |search, run| {
        search.offer_cells(run.iter().map(|&instance| ((field, instance), nothing.clone())))
    });
}

/// The least of the cells' sizes.
fn size_of(search: &Search, cells: &[Cell]) -> i64 {
    cells.iter().map(|&cell| search.rank(cell).unwrap_or(0)).min().unwrap_or(0)
}

/// Offers the input without those of the positions that it has, in each of the cells.
fn offer_cut(search: &mut Search, cells: &[Cell], positions: Range<i64>, renumbers: bool) -> bool {
    if search.is_over {
        return false;
    }
    let cut = |input: &Input, cell| {
        let end = positions.end.min(size_in(search.editor.schema, input, cell));
        (positions.start < end).then(|| search.editor.cut(input, cell, positions.start..end, renumbers))?
    };
    let first = cut(&search.best, cells[0]);
    let candidate = first.and_then(|first| cells[1..].iter().try_fold(first, |input, &cell| cut(&input, cell)));
    search.offer(candidate)
}

/// Removes the same positions from each of the cells: as much of the ends as can go, then ever shorter runs.
fn cut_dimension(search: &mut Search, cells: &[Cell]) {
    let has_indices = cells.iter().any(|cell| !search.editor.indices(cell.0).is_empty());
    let renumbered = |search: &mut Search, positions| offer_cut(search, cells, positions, has_indices);
    if size_of(search, cells) > LONG {
        trim(search, cells, has_indices);
    }
    let size = size_of(search, cells);
    let longest = if search.last == Trial::TooLarge { size } else { longest_run(search, size, renumbered) };
    if longest == 0 {
        return;
    }
    for length in halvings(longest).take_while(|&length| length > 3).chain([3, 2, 1]) {
        let mut was_too_large = false;
        // Short runs are tried at every place, since a failure may need a multiple of 2 or 3.
        let stride = if length <= 3 && search.size < 100 { 1 } else { length };
        let mut end = size_of(search, cells);
        let mut misses = 0;
        while end > 0 && misses < search.patience() && !search.is_over {
            let positions = (end - length).max(0)..end;
            let is_cut = renumbered(search, positions.clone())
                || (has_indices && offer_cut(search, cells, positions.clone(), false));
            was_too_large |= search.last == Trial::TooLarge;
            misses = if is_cut { 0 } else { misses + 1 };
            let next_end = if is_cut { positions.start } else { end - stride };
            end = next_end.min(size_of(search, cells));
        }
        if was_too_large && matches!(*cells, [cell] if keep_only(search, cell, length)) {
            return cut_dimension(search, cells);
        }
    }
}

/// Bisects for what the failure needs of the end, and then of the start.
fn trim(search: &mut Search, cells: &[Cell], renumbers: bool) {
    let keep_first = |search: &mut Search, kept: i64| offer_cut(search, cells, kept..size_of(search, cells), renumbers);
    let keep_last =
        |search: &mut Search, kept: i64| offer_cut(search, cells, 0..size_of(search, cells) - kept, renumbers);
    if keep_first(search, 0) {
        return;
    }
    // A failure may need a multiple of 2 or 3.
    for step in 1..=3 {
        keep_fewest(search, cells, step, keep_first);
        if search.last == Trial::TooLarge {
            return;
        }
    }
    if keep_fewest(search, cells, 1, keep_last) {
        // Both ends are needed now, and may be all that is.
        offer_cut(search, cells, 1..size_of(search, cells) - 1, renumbers);
    }
}

/// Takes off a multiple of `step`, and says whether it could.
fn keep_fewest(search: &mut Search, cells: &[Cell], step: i64, keep: impl Fn(&mut Search, i64) -> bool) -> bool {
    let kept = size_of(search, cells) - step;
    let is_shorter = kept > 0 && keep(search, kept);
    if is_shorter {
        bisect(search, (kept / step).into(), 1, |search, steps| keep(search, steps as i64 * step + kept % step));
    }
    is_shorter
}

/// For an input that the reference cannot take whole: tries each run on its own.
fn keep_only(search: &mut Search, cell: Cell, length: i64) -> bool {
    let size = search.rank(cell).unwrap_or(0);
    for start in (0..size).step_by(length as usize) {
        let without_end = search.editor.cut(&search.best, cell, (start + length).min(size)..size, true);
        let run = without_end.and_then(|input| {
            let before = 0..start.min(size_in(search.editor.schema, &input, cell));
            search.editor.cut(&input, cell, before, true)
        });
        if search.offer(run) {
            return true;
        }
        if search.last == Trial::TooLarge || search.is_over {
            break;
        }
    }
    false
}

/// A failure that needs a large total needs fewer values if each is at an end of its range.
pub fn cut_with_extreme_values(search: &mut Search) -> bool {
    let schema = search.editor.schema;
    let is_repeated_number = |&field: &FieldId| {
        let declared = &schema.fields[field];
        declared.scope != ROOT
            && declared.role == Role::Value
            && !search.editor.is_dimension(field)
            && matches!(declared.domain, Domain::Whole(_) | Domain::Real { .. })
            && !search.unsimplified(field).is_empty()
            && !schema.properties().any(|(_, property)| property.kind.is_of_graph() && property.fields.contains(&field))
    };
    let fields: Vec<FieldId> = (0..schema.fields.len()).filter(is_repeated_number).collect();
    let groups = fields.chunks(1).chain((fields.len() > 1).then_some(&fields[..]));
    for (group, is_high) in groups.flat_map(|group| [(group, true), (group, false)]) {
        let mut extreme = search.best.clone();
        for &field in group {
            let (low, high) = State::new(schema).ranks(field);
            extreme.columns[field].fill(schema.fields[field].domain.value(if is_high { high } else { low }));
        }
        for field in search.dimensions() {
            let cells = (0..extreme.columns[field].len()).map(|instance| (field, instance));
            let longest = cells.map(|cell| (size_in(schema, &extreme, cell), cell)).max();
            if let Some((size @ 1.., cell)) = longest
                && search.offer(search.editor.cut(&extreme, cell, size - 1..size, false))
            {
                return true;
            }
        }
    }
    false
}
