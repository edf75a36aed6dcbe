//! Checks a property, such as `distinct` or `tree`, at the end of a scope.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Range;

use judge_value::{Value, counted};

use super::digraph::{Components, Digraph};
use super::model::{FieldId, Property, PropertyKind, Rule};
use super::state::{Key, State, integer_of, text_of};
use super::violation::{Violation, name_of};
use super::{brackets, squares};

fn first_repeat<T: Hash + Eq>(items: impl ExactSizeIterator<Item = T>) -> Option<(usize, usize)> {
    let mut seen = HashMap::with_capacity(items.len());
    items.enumerate().find_map(|(index, item)| Some((seen.insert(item, index)?, index)))
}

fn first_out_of_order<T: PartialOrd>(items: &[T], kind: PropertyKind) -> Option<usize> {
    let is_in_order = |pair: &[T]| pair[0] < pair[1] || (kind == PropertyKind::Sorted && pair[0] == pair[1]);
    items.windows(2).position(|pair| !is_in_order(pair)).map(|at| at + 1)
}

/// The number of the first vertex, or the least value of a permutation.
pub fn first_number(state: &mut State, property: &Property) -> i64 {
    let least = property.fields.iter().map(|&field| state.ranks(field).0).min().unwrap_or(1);
    // With no lower bound, there is only the usual one to go by.
    if least <= i32::MIN.into() { 1 } else { least }
}

pub fn check(state: &mut State, rule: &Rule, property: &Property) -> Result<(), Violation> {
    let first = property.fields[0];
    if state.schema.fields[first].scope == rule.checked_in {
        return check_characters(state, rule, property.kind, first);
    }
    let cells: Vec<Range<usize>> =
        property.fields.iter().map(|&field| state.cells_within(field, rule.checked_in)).collect();
    let mut rows = Rows { state, rule, property, count: cells[0].len(), cells };
    if rows.cells.iter().any(|cells| cells.len() != rows.count) {
        return Err(Violation::of_whole(format!("the arrays differ in length, which breaks {}", rule.text)));
    }
    match property.kind {
        PropertyKind::Distinct => rows.distinct(),
        PropertyKind::Permutation => rows.permutation(),
        PropertyKind::Sorted | PropertyKind::Increasing => rows.ordered(),
        PropertyKind::Simple => rows.simple(),
        PropertyKind::Symmetric | PropertyKind::Diagonal => rows.square(),
        PropertyKind::Tree | PropertyKind::Connected => rows.connected(),
        PropertyKind::Acyclic | PropertyKind::Forest => rows.without("it closes a cycle"),
        PropertyKind::Bipartite => rows.without("it closes a cycle of odd length"),
        PropertyKind::Reaches => rows.reaches(),
        PropertyKind::Brackets => unreachable!("it is checked in its word's own scope"),
    }
}

fn check_characters(state: &mut State, rule: &Rule, kind: PropertyKind, field: FieldId) -> Result<(), Violation> {
    let cell = (field, state.current[rule.checked_in]);
    let characters: Vec<char> = text_of(&state.input.columns[field][cell.1]).chars().collect();
    let fault = match kind {
        PropertyKind::Distinct => first_repeat(characters.iter())
            .map(|(first, second)| format!("repeats a character at {first} and {second}; they must be distinct")),
        PropertyKind::Brackets => brackets::unmatched(&characters).map(|at| {
            let number = at as i64 + state.schema.first_letter();
            format!(
                "has an unmatched {} at character {number}, which breaks {}",
                Value::Char(characters[at]),
                rule.text
            )
        }),
        _ => first_out_of_order(&characters, kind)
            .map(|at| format!("is out of order at character {at}, which breaks {}", rule.text)),
    };
    fault.map_or(Ok(()), |fault| Err(Violation::new(format!("{} {fault}", name_of(state, cell)), Some(cell))))
}

/// The values of a property's fields, side by side.
struct Rows<'a, 's> {
    state: &'a mut State<'s>,
    rule: &'a Rule,
    property: &'a Property,
    cells: Vec<Range<usize>>,
    count: usize,
}

impl Rows<'_, '_> {
    fn column(&self, index: usize) -> &[Value] {
        &self.state.input.columns[self.property.fields[index]][self.cells[index].clone()]
    }

    fn number(&self, index: usize, row: usize) -> i64 {
        integer_of(&self.column(index)[row])
    }

    fn names(&mut self, row: usize) -> String {
        let names = (0..self.cells.len())
            .map(|index| name_of(self.state, (self.property.fields[index], self.cells[index].start + row)));
        names.collect::<Vec<_>>().join(", ")
    }

    fn violation(&self, row: usize, message: String) -> Result<(), Violation> {
        Err(Violation::new(message, Some((self.property.fields[0], self.cells[0].start + row))))
    }

    /// "u, v is 3, 3: a loop, which breaks simple(u, v)".
    fn breaks(&mut self, row: usize, fault: &str) -> Result<(), Violation> {
        let values: Vec<String> =
            (0..self.cells.len()).map(|index| format!("{:.40}", self.column(index)[row].to_string())).collect();
        let message = format!("{} is {}: {fault}, which breaks {}", self.names(row), values.join(", "), self.rule.text);
        self.violation(row, message)
    }

    fn distinct(&mut self) -> Result<(), Violation> {
        let keys_of = |row: usize| Vec::from_iter((0..self.cells.len()).map(|index| Key::of(&self.column(index)[row])));
        let repeat = match self.cells.len() {
            1 => first_repeat(self.column(0).iter().map(Key::of)),
            _ => first_repeat((0..self.count).map(keys_of)),
        };
        let Some((earlier, row)) = repeat else { return Ok(()) };
        if !self.rule.is_constraint {
            return self.breaks(row, "a repeat");
        }
        let message = format!("{} repeats {}; the elements must be distinct", self.names(row), self.names(earlier));
        self.violation(row, message)
    }

    fn permutation(&mut self) -> Result<(), Violation> {
        let last = first_number(self.state, self.property).saturating_add(self.count as i64 - 1);
        let first = last - (self.count as i64 - 1);
        match (0..self.count).find(|&row| !(first..=last).contains(&self.number(0, row))) {
            Some(row) => self.breaks(row, &format!("outside {first}..{last}")),
            None => self.distinct(),
        }
    }

    fn ordered(&mut self) -> Result<(), Violation> {
        let Some(row) = first_out_of_order(self.column(0), self.property.kind) else { return Ok(()) };
        self.breaks(row, &format!("it follows {:.40}", self.column(0)[row - 1].to_string()))
    }

    fn edges(&self) -> Vec<[i64; 2]> {
        (0..self.count).map(|row| [self.number(0, row), self.number(1, row)]).collect()
    }

    /// The number of the first, and how many there are.
    fn vertices(&mut self) -> (i64, i64) {
        let count = self.property.vertices.as_ref().map_or(0, |count| self.state.least(count).max(0));
        (first_number(self.state, self.property), count)
    }

    fn without(&mut self, fault: &str) -> Result<(), Violation> {
        let (first, count) = self.vertices();
        let edges = self.edges();
        let is_vertex = |end: &i64| end.checked_sub(first).is_some_and(|from_zero| (0..count).contains(&from_zero));
        if let Some(row) = edges.iter().position(|edge| !edge.iter().all(is_vertex)) {
            return self.breaks(row, "there is no such vertex");
        }
        Digraph::new(&edges).faulty_edges(self.property.kind).first().map_or(Ok(()), |&row| self.breaks(row, fault))
    }

    fn reaches(&mut self) -> Result<(), Violation> {
        let Some(route) = &self.property.route else { return Ok(()) };
        let [source, first, last] = route.each_ref().map(|end| self.state.least(end));
        let Some(target) = Digraph::new(&self.edges()).unreached(source, first..=last) else { return Ok(()) };
        Err(Violation::of_whole(format!("no path leads from {source} to {target}, which breaks {}", self.rule.text)))
    }

    fn simple(&mut self) -> Result<(), Violation> {
        let edges = self.edges();
        if let Some(row) = edges.iter().position(|[a, b]| a == b) {
            return self.breaks(row, "a loop");
        }
        first_repeat(edges.iter().map(|&[a, b]| [a.min(b), a.max(b)]))
            .map_or(Ok(()), |(_, row)| self.breaks(row, "a repeated edge"))
    }

    fn square(&mut self) -> Result<(), Violation> {
        let rows = squares::letters(self.column(0));
        let mended = squares::mended(&rows, self.property);
        for (row, (written, wanted)) in rows.iter().zip(&mended).enumerate() {
            if written.len() != self.count {
                return self.breaks(row, "the rows do not make a square");
            }
            if let Some(column) = written.iter().zip(wanted).position(|(a, b)| a != b) {
                return self.breaks(row, &format!("character {} is not {}", column + 1, Value::Char(wanted[column])));
            }
        }
        Ok(())
    }

    fn connected(&mut self) -> Result<(), Violation> {
        let (first, vertices) = self.vertices();
        let vertices = vertices as usize;
        let whole = |fault: String| Err(Violation::of_whole(format!("{fault}, which breaks {}", self.rule.text)));
        let is_tree = self.property.kind == PropertyKind::Tree;
        if self.count + 1 < vertices || (is_tree && self.count + 1 != vertices) {
            return whole(format!("there are {vertices} vertices and {}", counted(self.count, "edge")));
        }
        let mut components = Components::new(vertices);
        for row in 0..self.count {
            let vertex = |end: usize| {
                let from_zero = self.number(end, row).checked_sub(first)?;
                usize::try_from(from_zero).ok().filter(|&vertex| vertex < vertices)
            };
            match vertex(0).zip(vertex(1)).map(|(a, b)| components.join(a, b)) {
                None => return self.breaks(row, "there is no such vertex"),
                Some(false) if is_tree => return self.breaks(row, "it closes a cycle"),
                Some(_) => {}
            }
        }
        let apart = (1..vertices).find(|&vertex| components.find(vertex) != components.find(0));
        apart.map_or(Ok(()), |vertex| whole(format!("no path leads from {first} to {}", first + vertex as i64)))
    }
}
