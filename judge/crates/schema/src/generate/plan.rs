//! Chooses a loop's values together, where a property or an order ties them to each other.

use std::collections::HashSet;

use judge_value::Value;

use super::draw::{Draw, Size};
use super::numbers::MOST_MISSES;
use super::pattern::{Pattern, Ranks, TreeShape};
use super::rehearsal::{forced_order, rearrange};
use crate::expression::Relation;
use crate::model::{Condition, FieldId, Property, PropertyKind, ROOT, Role, Schema, ScopeId};
use crate::properties::first_number;
use crate::state::State;

impl Draw<'_> {
    /// `fields` are those that the scope repeats.
    pub fn plan(&mut self, state: &mut State, scope: ScopeId, fields: &[FieldId]) {
        let schema = state.schema;
        let count = if scope == ROOT { 0 } else { state.instances(scope).map_or(0, |range| range.len()) };
        // An array beside an earlier one was planned with it.
        let mut fields = fields.to_vec();
        for (_, property) in schema.properties() {
            if property.fields.iter().any(|&field| field < schema.scopes[scope].fields.start) {
                fields.retain(|field| !property.fields.contains(field));
            }
        }
        fields.iter().for_each(|&field| self.restyle(field));
        if count == 0 {
            return;
        }
        let outside = std::mem::replace(&mut state.current[scope], state.finished[scope]);
        for &field in &fields {
            self.share_limits(state, field);
        }
        for &field in &fields {
            self.plan_field(state, field, count);
        }
        state.current[scope] = outside;
    }

    /// A property of several fields is planned with the first of them.
    fn plan_field(&mut self, state: &mut State, field: FieldId, count: usize) {
        let (low, high) = state.ranks(field);
        if low > high || !self.styles[field].planned.is_empty() {
            return;
        }
        let schema = state.schema;
        let first_drawn = |property: &Property| {
            property.fields.iter().copied().filter(|&field| schema.fields[field].role != Role::Counter).min()
        };
        let all = schema.properties().map(|(_, property)| property).filter(|it| it.kind != PropertyKind::Brackets);
        let properties: Vec<&Property> = all.filter(|property| first_drawn(property) == Some(field)).collect();
        let wants_shape = matches!(self.size, Size::Large(recipe) if recipe.tree != TreeShape::Random);
        let stated = properties.iter().find(|property| property.kind.is_of_graph());
        let shaped = || state.schema.edges().filter(|ends| wants_shape && ends[0] == field);
        if let Some(ends) = stated.map(|graph| [graph.fields[0], graph.fields[1]]).or_else(shaped) {
            self.plan_graph(state, ends, &properties, count);
        } else if let Some(rows) = properties.iter().find(|property| property.fields.len() > 1) {
            self.plan_rows(state, &rows.fields, count);
        } else if let Some(values) = self.rearranged(state, field, count).filter(|_| properties.is_empty()) {
            self.set_planned(state, field, values);
        } else {
            self.plan_column(state, field, &properties, count);
        }
    }

    /// The elements of an earlier array in another order, if the pattern asks for them and they fit.
    fn rearranged(&mut self, state: &State, field: FieldId, count: usize) -> Option<Vec<Value>> {
        let Pattern::Among(source) = self.styles[field].stream.pattern else { return None };
        let fields = &state.schema.fields;
        let cells = state.instances(fields[source].scope).filter(|cells| cells.len() == count)?;
        let is_alike = fields[source].domain == fields[field].domain && !fields[field].domain.is_word();
        let mut values = state.input.columns[source].get(cells).filter(|_| is_alike)?.to_vec();
        self.numbers.rng.shuffle(&mut values);
        Some(values)
    }

    /// Spreads a limit on a sum over the elements, though now and then the first ones take it all.
    fn share_limits(&mut self, state: &mut State, field: FieldId) {
        let (low, high) = state.ranks(field);
        if self.room.guards.is_size[field] || !self.room.guards.is_guarded(field) || low > high {
            return;
        }
        let fair = self.room.fair_share(state, field, (low, high));
        self.styles[field].cap = match self.size {
            // To reach a sum exactly, the values must lie on both sides of their share.
            Size::Large(_) if is_in_equation(state.schema, field) => {
                fair.saturating_mul(2).saturating_sub(low).saturating_add(1)
            }
            Size::Large(_) => fair,
            Size::Varied { .. } => {
                self.numbers.pick(&[fair, fair.saturating_add(fair.saturating_sub(low.max(0))), high])
            }
        };
    }

    fn set_planned(&mut self, state: &State, field: FieldId, planned: Vec<Value>) {
        self.styles[field].first_planned = state.input.columns[field].len();
        self.styles[field].planned = planned;
    }

    pub fn set_planned_rows(&mut self, state: &State, fields: &[FieldId], rows: &[Vec<i64>]) {
        for (index, &field) in fields.iter().enumerate() {
            let domain = &state.schema.fields[field].domain;
            self.set_planned(state, field, rows.iter().map(|row| domain.value(row[index])).collect());
        }
    }

    fn plan_column(&mut self, state: &mut State, field: FieldId, properties: &[&Property], count: usize) {
        use PropertyKind::*;
        let has = |kinds: &[PropertyKind]| properties.iter().find(|property| kinds.contains(&property.kind));
        let pattern = self.styles[field].stream.pattern;
        let guards = self.room.guards;
        let is_word = state.schema.fields[field].domain.is_word();
        let is_rehearsed = guards.has_rules_on_positions(field) && !is_word && !guards.is_size[field];
        let is_sorted = has(&[Sorted, Increasing]).is_some();
        let ranks = state.nonempty_ranks(field);
        let forced = if is_rehearsed && !is_sorted { forced_order(guards, state, field, ranks, count) } else { None };
        let order = if is_sorted { Pattern::Ascending } else { forced.map_or(pattern, |(order, _)| order) };
        let is_distinct =
            has(&[Distinct, Increasing, Permutation]).is_some() || forced.is_some_and(|(_, is_strict)| is_strict);
        let is_ordered = matches!(order, Pattern::Ascending | Pattern::Descending | Pattern::Shuffled)
            && !is_word
            && !self.room.guards.is_size[field];
        let attack = if let Pattern::Attack(attack) = pattern { Some(attack).filter(|_| !is_word) } else { None };
        if properties.is_empty() && !is_ordered && attack.is_none() {
            return;
        }
        if is_word {
            return self.plan_words(state, field, count, is_distinct, order);
        }
        let ranks = match has(&[Permutation]).map(|permutation| first_number(state, permutation)) {
            Some(first) => (first, first.saturating_add(count as i64 - 1)),
            None => self.window_of(state, field, if is_distinct { count } else { 1 }),
        };
        let as_rows = |ranks: Vec<i64>| Vec::from_iter(ranks.into_iter().map(|rank| vec![rank]));
        let aimed = attack.map(|attack| as_rows(attack.numbers(&mut self.numbers.rng, ranks, count)));
        let mut rows = match is_distinct {
            true => {
                let others = self.distinct_rows(state, &[field], &[ranks], count);
                let mut seen = HashSet::new();
                aimed.into_iter().flatten().chain(others).filter(|row| seen.insert(row[0])).take(count).collect()
            }
            false => aimed.unwrap_or_else(|| as_rows(self.numbers.sequence(pattern, ranks, count, false))),
        };
        self.numbers.arrange(&mut rows, order);
        if is_rehearsed && is_distinct && !is_sorted && forced.is_none() {
            rearrange(guards, state, field, &mut rows, &mut self.numbers.rng);
        }
        self.set_planned_rows(state, &[field], &rows);
    }

    fn window_of(&self, state: &mut State, field: FieldId, width: usize) -> Ranks {
        self.window(field, state.nonempty_ranks(field), width)
    }

    /// From the `windows` if those hold enough rows that the rules allow, else from the whole ranges.
    fn distinct_rows(
        &mut self,
        state: &mut State,
        fields: &[FieldId],
        windows: &[Ranks],
        count: usize,
    ) -> Vec<Vec<i64>> {
        let guards = self.room.guards;
        let pattern = self.styles[fields[0]].stream.pattern;
        let whole: Vec<Ranks> = fields.iter().map(|&field| state.nonempty_ranks(field)).collect();
        let mut admit = |row: &mut [i64]| {
            for ((rank, &field), &ranks) in row.iter_mut().zip(fields).zip(&whole) {
                *rank = guards.sifted(field, *rank, ranks);
            }
            guards.allows_row(state, fields, row)
        };
        let mut rows = self.numbers.distinct_rows(pattern, windows, count, &mut admit);
        if rows.len() < count && (pattern != Pattern::Uniform || windows != whole) {
            rows = self.numbers.distinct_rows(Pattern::Uniform, &whole, count, &mut admit);
        }
        if !matches!(pattern, Pattern::Ramp(_)) {
            self.numbers.rng.shuffle(&mut rows);
        }
        self.work += count;
        rows
    }

    fn plan_rows(&mut self, state: &mut State, fields: &[FieldId], count: usize) {
        if let Some(&word) = fields.iter().find(|&&field| state.schema.fields[field].domain.is_word()) {
            return self.plan_words(state, word, count, true, Pattern::Uniform);
        }
        let width = (2.0 * count as f64).powf(1.0 / fields.len() as f64).ceil() as usize;
        let windows: Vec<Ranks> = fields.iter().map(|&field| self.window_of(state, field, width)).collect();
        let mut rows = self.distinct_rows(state, fields, &windows, count);
        self.numbers.arrange(&mut rows, self.styles[fields[0]].stream.pattern);
        self.set_planned_rows(state, fields, &rows);
    }

    fn plan_words(&mut self, state: &mut State, field: FieldId, count: usize, is_distinct: bool, order: Pattern) {
        let (low, high) = state.ranks(field);
        let fair = self.room.fair_share(state, field, (low, high.max(low)));
        let mut words = Vec::new();
        let mut seen = HashSet::new();
        let mut last_hit = 0;
        for attempt in 0..30 * count + 100 {
            let repeats = attempt - words.len();
            if words.len() == count || (repeats > count + MOST_MISSES && attempt > last_hit + MOST_MISSES) {
                break;
            }
            let length = match self.size {
                Size::Large(recipe) if repeats <= count => {
                    self.room.size(state, &mut self.numbers, field, (low, fair), recipe).max(low)
                }
                Size::Varied { reach, .. } if repeats <= count => {
                    self.numbers.rng.i64(low..=fair.min(low.saturating_add(*reach)))
                }
                // The usual lengths give too few different words.
                _ => {
                    let longest = fair.max((low + 20).min(high)).min(low + 20 + count.ilog2() as i64);
                    self.numbers.rng.i64(low..=longest)
                }
            };
            if let Value::String(word) = self.word(state, field, length as usize, repeats > 0)
                && (!is_distinct || seen.insert(word.clone()))
            {
                words.push(word);
                last_hit = attempt;
            }
        }
        self.numbers.arrange(&mut words, order);
        self.set_planned(state, field, words.into_iter().map(Value::String).collect());
    }
}

fn is_in_equation(schema: &Schema, field: FieldId) -> bool {
    schema.rules.iter().any(|rule| match &rule.condition {
        Condition::Comparison(comparison) if comparison.relation == Relation::Equal => {
            [&comparison.left, &comparison.right].iter().any(|side| side.term.fields().contains(&field))
        }
        _ => false,
    })
}
