//! Makes an input's values simpler: numbers nearer to zero, and letters nearer to the first.

use std::collections::BTreeMap;

use super::super::input::Cell;
use super::super::model::{Domain, FieldId, Role};
use super::super::state::{State, text_of};
use super::search::{Search, halvings};
use crate::Value;

/// Up to this size, an input gets the edits whose number grows with its square.
const TINY: u64 = 30;

impl Search<'_> {
    fn fields(&self) -> Vec<FieldId> {
        let fields = self.editor.schema.fields.iter().enumerate();
        fields.filter(|(_, field)| field.role == Role::Value).map(|(id, _)| id).collect()
    }

    fn domain(&self, field: FieldId) -> &Domain {
        &self.editor.schema.fields[field].domain
    }

    fn is_word(&self, field: FieldId) -> bool {
        self.domain(field).is_word()
    }

    /// `None` for a cell that an earlier edit has removed.
    fn rank(&self, (field, instance): Cell) -> Option<i64> {
        self.best.columns[field].get(instance).map(|value| self.domain(field).rank(value))
    }

    fn simplest_rank(&self, field: FieldId) -> i64 {
        let (low, high) = State::new(self.editor.schema).ranks(field);
        0.min(high).max(low)
    }

    fn simplest(&self, field: FieldId, value: &Value) -> Value {
        match self.domain(field).letters().first() {
            Some(first) => Value::String(first.to_string().repeat(value.length())),
            None if self.is_word(field) => value.clone(),
            None => self.domain(field).value(self.simplest_rank(field)),
        }
    }

    /// Those that are no dimension.
    fn number_cells(&self) -> Vec<Cell> {
        let fields =
            self.fields().into_iter().filter(|&field| !self.is_word(field) && !self.editor.is_dimension(field));
        fields.flat_map(|field| (0..self.best.columns[field].len()).map(move |instance| (field, instance))).collect()
    }

    pub fn simplify_everything(&mut self) {
        for field in self.fields() {
            if !self.editor.is_dimension(field) || self.is_word(field) {
                self.simplify_runs(field);
            }
        }
        if self.size <= 10 * TINY {
            self.lower_equal_values();
        }
        for field in self.fields() {
            let mut misses = 0;
            for instance in 0..self.best.columns[field].len() {
                let steps = self.steps;
                match self.is_word(field) {
                    true => self.simplify_word((field, instance)),
                    false => self.lower(&[(field, instance)], None),
                }
                misses = if self.steps > steps { 0 } else { misses + 1 };
                if misses > self.patience() || self.is_over {
                    break;
                }
            }
        }
    }

    /// Makes ever shorter runs of a column as simple as they can be.
    fn simplify_runs(&mut self, field: FieldId) {
        for length in halvings(self.best.columns[field].len() as i64).map(|length| length as usize) {
            let mut misses = 0;
            for start in (0..self.best.columns[field].len()).step_by(length) {
                let run = self.best.columns[field].iter().skip(start).take(length);
                let simplest: Vec<Value> = run.clone().map(|value| self.simplest(field, value)).collect();
                if run.eq(&simplest) {
                    continue;
                }
                let is_taken = self
                    .offer_edit(|columns| columns[field][start..start + simplest.len()].clone_from_slice(&simplest));
                misses = if is_taken { 0 } else { misses + 1 };
                if misses > self.patience() || self.is_over {
                    break;
                }
            }
        }
    }

    /// For failures that need two values to be equal.
    fn lower_equal_values(&mut self) {
        let mut groups: BTreeMap<i64, Vec<Cell>> = BTreeMap::new();
        for cell in self.number_cells() {
            groups.entry(self.rank(cell).unwrap_or(0)).or_default().push(cell);
        }
        for group in groups.values().filter(|group| group.len() > 1) {
            self.lower(group, None);
        }
    }

    /// Moves the cells toward their simplest as far as the first can go, and `raised` the other way by as much.
    fn lower(&mut self, cells: &[Cell], raised: Option<Cell>) {
        let moved: Option<Vec<(Cell, i128)>> =
            cells.iter().chain(&raised).map(|&cell| Some((cell, self.rank(cell)?.into()))).collect();
        let Some(moved) = moved else { return };
        let schema = self.editor.schema;
        let simplest = i128::from(self.simplest_rank(cells[0].0));
        let sign = (moved[0].1 - simplest).signum();
        let distance = (moved[0].1 - simplest).abs();
        let leave = |search: &mut Self, left: i128| {
            search.offer_edit(|columns| {
                for &(cell @ (field, instance), rank) in &moved {
                    let step = sign * (distance - left) * if Some(cell) == raised { -1 } else { 1 };
                    if let Some(value) = columns[field].get_mut(instance) {
                        *value = schema.fields[field]
                            .domain
                            .value((rank - step).clamp(i64::MIN.into(), i64::MAX.into()) as i64);
                    }
                }
            })
        };
        let unit = if let Domain::Real { decimals, .. } = self.domain(cells[0].0) {
            10i128.pow((*decimals).clamp(0, 18) as u32)
        } else {
            1
        };
        if distance == 0 || [0, unit, 2 * unit].into_iter().any(|left| left < distance && leave(self, left)) {
            return;
        }
        // Searching costs many runs, so a large input or a pair must first show that it can move at all.
        let is_worth_searching = (self.size <= TINY && cells.len() + raised.iter().len() == 1)
            || leave(self, distance - 1)
            || leave(self, (distance - 2).max(0));
        let mut passes = 0;
        let mut fails = distance;
        while is_worth_searching && fails - passes > unit && !self.is_over {
            let middle = if fails > 8 * passes.max(unit) {
                (fails as f64 * passes.max(unit) as f64).sqrt() as i128
            } else {
                (passes + fails) / 2
            };
            let middle = (middle / unit * unit).max(passes + unit);
            if middle < fails && leave(self, middle) { fails = middle } else { passes = middle }
        }
        // A real number is simpler with fewer decimals, even if that makes it larger.
        let steps = std::iter::successors(Some(unit), |step| Some(step / 10)).take_while(|&step| step > 1);
        let _ = steps
            .flat_map(|step| [fails / step * step, (fails / step + 1) * step])
            .any(|left| left != fails && leave(self, left));
    }

    fn simplify_word(&mut self, (field, instance): Cell) {
        let alphabet = self.domain(field).letters().to_vec();
        let letters = |search: &Self| {
            search.best.columns[field]
                .get(instance)
                .map_or(Vec::new(), |word| text_of(word).chars().collect::<Vec<char>>())
        };
        let respell = |search: &mut Self, word: Vec<char>| {
            word != letters(search)
                && instance < search.best.columns[field].len()
                && search.offer_edit(|columns| columns[field][instance] = Value::String(word.into_iter().collect()))
        };
        // Cutting alone gets stuck where only a different short word also fails.
        let length = letters(self).len();
        let _ = self.size <= TINY
            && short_words(&alphabet).into_iter().any(|word| word.len() < length && respell(self, word));
        for run in halvings(letters(self).len() as i64).map(|run| run as usize) {
            let mut misses = 0;
            for start in (0..letters(self).len()).step_by(run) {
                let is_taken = alphabet.iter().take(if run == 1 { 3 } else { 1 }).any(|&simple| {
                    let mut word = letters(self);
                    word.iter_mut().skip(start).take(run).for_each(|letter| *letter = simple.min(*letter));
                    respell(self, word)
                });
                misses = if is_taken { 0 } else { misses + 1 };
                if misses > self.patience() || self.is_over {
                    break;
                }
            }
        }
    }

    /// Edits of two things at once, which get a tiny input past the point where no single one helps.
    pub fn rearrange(&mut self) {
        if self.size > TINY {
            return;
        }
        self.rename_letters();
        let cells = self.number_cells();
        for (index, &first) in cells.iter().enumerate() {
            if let Some(negative @ ..0) = self.rank(first) {
                let positive = self.domain(first.0).value(negative.saturating_neg());
                self.offer_edit(|columns| columns[first.0][first.1] = positive);
            }
            for &second in &cells[index + 1..] {
                self.exchange(first, second, &cells);
                self.lower(&[first, second], None);
                if first.0 == second.0 {
                    self.lower(&[first], Some(second));
                }
            }
        }
    }

    /// Swaps two values; the instances that they are in; and the two as labels, wherever they stand.
    fn exchange(&mut self, first: Cell, second: Cell, all: &[Cell]) {
        let schema = self.editor.schema;
        let value = |search: &Self, (field, instance): Cell| search.best.columns[field].get(instance).cloned();
        let Some((a @ Value::Int(_), b @ Value::Int(_))) =
            value(self, first).zip(value(self, second)).filter(|(a, b)| a != b)
        else {
            return;
        };
        let relabel = |cells: &[Cell], columns: &mut [Vec<Value>]| {
            for &(field, instance) in cells {
                match columns[field].get_mut(instance) {
                    Some(value) if *value == a => *value = b.clone(),
                    Some(value) if *value == b => *value = a.clone(),
                    _ => {}
                }
            }
        };
        let beside =
            (0..schema.fields.len()).filter(|&field| schema.fields[field].scope == schema.fields[first.0].scope);
        let _ = self.offer_edit(|columns| relabel(&[first, second], columns))
            || self.offer_edit(|columns| relabel(all, columns))
            || (first.0 == second.0
                && self.offer_edit(|columns| beside.for_each(|field| columns[field].swap(first.1, second.1))));
    }

    /// Exchanges a letter with a simpler one in every word, which keeps equal words equal.
    fn rename_letters(&mut self) {
        let words: Vec<FieldId> = self.fields().into_iter().filter(|&field| self.is_word(field)).collect();
        let Some(alphabet) = words.first().map(|&field| self.domain(field).letters().to_vec()) else { return };
        for (index, &old) in alphabet.iter().enumerate() {
            let is_used =
                words.iter().flat_map(|&field| &self.best.columns[field]).any(|word| text_of(word).contains(old));
            let _ = is_used
                && alphabet[..index.min(4)].iter().any(|&new| {
                    let renamed = |letter| {
                        if letter == old {
                            new
                        } else if letter == new {
                            old
                        } else {
                            letter
                        }
                    };
                    self.offer_edit(|columns| {
                        for &field in &words {
                            columns[field]
                                .iter_mut()
                                .for_each(|word| *word = Value::String(text_of(word).chars().map(renamed).collect()));
                        }
                    })
                });
        }
    }
}

/// The first few words over an alphabet, shortest first.
fn short_words(alphabet: &[char]) -> Vec<Vec<char>> {
    const MOST: usize = 16;
    let mut words = vec![Vec::new()];
    let mut extended = 0;
    while !alphabet.is_empty() && words.len() + alphabet.len() <= MOST {
        let stem = words[extended].clone();
        words.extend(alphabet.iter().map(|&letter| [&stem[..], &[letter]].concat()));
        extended += 1;
    }
    words
}
