//! Finds the value or the letter that a term names.

use judge_value::Value;

use super::{ANY, State, text_of};
use crate::input::Cell;
use crate::model::{Domain, FieldId, Place, ROOT, ScopeId, Term};
use crate::number::{Interval, Number, Operator};
use crate::term::{Matcher, Step};

/// The next value of a word field, while its letters are chosen from left to right.
pub struct Spelling {
    pub field: FieldId,
    pub letters: Vec<char>,
    /// How many of them are settled, and how many are settled or on trial.
    pub done: usize,
    pub shown: usize,
    /// By the slot of an automaton: how many letters it has read, and the state that they led to.
    pub progress: Vec<(usize, usize)>,
}

impl State<'_> {
    /// `None` for an element that is not there.
    pub fn instance_of(&mut self, place: &Place) -> Option<usize> {
        if let Some(outermost) = place.indexed_loop() {
            let parent = self.current[self.schema.scopes[outermost].parent];
            return place.steps.iter().try_fold(parent, |parent, step| self.step(step, parent));
        }
        let scope = self.schema.fields[place.field].scope;
        let Some(along) = place.along.filter(|&along| self.current[along] != ANY) else {
            return Some(self.current[scope]);
        };
        let position = self.instances(along).map_or(0, |range| self.current[along] - range.start);
        Some(self.instances(scope).and_then(|mut range| range.nth(position)).unwrap_or(ANY))
    }

    fn step(&mut self, step: &Step, parent: usize) -> Option<usize> {
        let outer = self.schema.scopes[step.scope].parent;
        let instances = self.input.instances(step.scope, parent);
        let Some(index) = &step.index else { return instances.map_or(Some(ANY), |mut instances| instances.next()) };
        let index = self.evaluate(index);
        let (first, count) = self.within(outer, parent, &mut |state| {
            let count = instances.as_ref().map_or_else(|| state.count(step.scope), |all| Interval::point(all.len()));
            (state.first_number(step.scope), count)
        });
        let position = position_among(index.apply(Operator::Subtract, first), count)?;
        Some(instances.filter(|_| position != ANY).map_or(ANY, |instances| instances.start + position))
    }

    /// Runs `action` in this instance of a scope, and in those around it.
    fn within<T>(&mut self, scope: ScopeId, instance: usize, action: &mut dyn FnMut(&mut Self) -> T) -> T {
        if scope == ROOT || self.current[scope] == instance {
            return action(self);
        }
        if instance == ANY {
            return self.in_instance(scope, ANY, action);
        }
        let parent = self.input.ends[scope].partition_point(|&end| end <= instance);
        self.in_instance(scope, instance, |state| state.within(state.schema.scopes[scope].parent, parent, action))
    }

    /// That of the first instance of a loop, or of a word's first letter.
    fn first_number(&mut self, scope: ScopeId) -> Interval {
        match &self.schema.scopes[scope].repetition {
            Some(repetition) => self.evaluate(&repetition.first),
            None => Interval::point(self.schema.first_letter()),
        }
    }

    pub(super) fn position(&mut self, scope: ScopeId) -> Interval {
        let passed = match self.instances(scope).filter(|_| self.current[scope] != ANY) {
            Some(instances) => Interval::point(self.current[scope] - instances.start),
            None => Interval::between(0i64, (self.count(scope).high.whole(f64::floor) - 1).max(0)),
        };
        self.first_number(scope).apply(Operator::Add, passed)
    }

    fn read(&mut self, place: &Place, known: impl FnOnce(&Value) -> Interval) -> Result<Interval, usize> {
        let Some(instance) = self.instance_of(place) else { return Ok(Interval::MISSING) };
        self.input.columns[place.field].get(instance).map(known).ok_or(instance)
    }

    pub(super) fn number(&mut self, place: &Place) -> Interval {
        let known = self.read(place, |value| Number::of(value).map_or(Interval::ALL_REALS, Interval::point));
        known.unwrap_or_else(|instance| self.unknown(place, instance))
    }

    pub(super) fn length(&mut self, place: &Place) -> Interval {
        let Some(instance) = self.instance_of(place) else { return Interval::MISSING };
        self.length_of((place.field, instance)).map_or_else(|| self.unknown_length(place, instance), Interval::point)
    }

    pub(super) fn occurs(&mut self, place: &Place, wanted: &str) -> Interval {
        let known = self.read(place, |value| Interval::point(text_of(value).matches(wanted).count()));
        known.unwrap_or_else(|instance| Interval { low: Number::ZERO, ..self.unknown_length(place, instance) })
    }

    pub(super) fn matches(&mut self, place: &Place, matcher: &Matcher) -> Interval {
        let instance =
            match self.read(place, |value| Interval::point(i64::from(matcher.pattern.matches(&text_of(value))))) {
                Ok(known) => return if known.is_missing() { Interval::point(0i64) } else { known },
                Err(instance) => instance,
            };
        let Some((slot, automaton)) = &matcher.automaton else { return Interval::UNDECIDED };
        let is_spelled = self.spelling_of((place.field, instance)).is_some();
        let Some(spelling) = self.spelling.as_mut().filter(|_| is_spelled) else {
            return automaton.outlook(0, self.unknown_length(place, instance));
        };
        let Spelling { letters, done, shown, progress, .. } = spelling;
        progress.resize(self.schema.slots, (0, 0));
        let (read, state) = progress[slot.0];
        let settled = automaton.after(state, &letters[read..*done]);
        progress[slot.0] = (*done, settled);
        automaton.outlook(automaton.after(settled, &letters[*done..*shown]), Interval::point(letters.len() - *shown))
    }

    /// The code of a word's letter.
    pub(super) fn letter(&mut self, place: &Place, index: &Term) -> Interval {
        let Some(instance) = self.instance_of(place) else { return Interval::MISSING };
        let cell = (place.field, instance);
        let length = self.length_of(cell).map_or_else(|| self.unknown_length(place, instance), Interval::point);
        let from_zero = self.evaluate(index).apply(Operator::Subtract, Interval::point(self.schema.first_letter()));
        let Some(position) = position_among(from_zero, length) else { return Interval::MISSING };
        let known = match (self.input.columns[place.field].get(instance), self.spelling_of(cell)) {
            (Some(Value::String(word)), _) if self.is_wide[place.field] => word.chars().nth(position),
            (Some(Value::String(word)), _) => word.as_bytes().get(position).map(|&byte| byte.into()),
            (_, spelling) => spelling.and_then(|spelling| spelling.letters[..spelling.shown].get(position).copied()),
        };
        let alphabet = self.schema.fields[place.field].domain.letters();
        let first = known.or(alphabet.first().copied()).unwrap_or('\0');
        let last = known.or(alphabet.last().copied()).unwrap_or(char::MAX);
        Interval::between(first as i64, last as i64)
    }

    pub(super) fn spelling_of(&self, cell: Cell) -> Option<&Spelling> {
        self.spelling.as_ref().filter(|spelling| spelling.field == cell.0 && self.is_next(cell))
    }

    pub(super) fn length_of(&self, cell @ (field, instance): Cell) -> Option<usize> {
        match self.input.columns[field].get(instance) {
            Some(Value::String(word)) if !self.is_wide[field] => Some(word.len()),
            Some(value) => Some(value.length()),
            None => self.spelling_of(cell).map(|spelling| spelling.letters.len()),
        }
    }

    fn is_next(&self, (field, instance): Cell) -> bool {
        instance == self.input.columns[field].len()
    }

    pub(super) fn on_trial(&self, cell: Cell) -> Option<Interval> {
        self.trial.filter(|(field, _)| *field == cell.0 && self.is_next(cell)).map(|(_, interval)| interval)
    }

    fn unknown_length(&mut self, place: &Place, instance: usize) -> Interval {
        match self.schema.fields[place.field].domain {
            // Its trial is of ranks.
            Domain::Choice { .. } => self.hull(place.field),
            _ => self.unknown(place, instance),
        }
    }

    /// Of a value, or a word's length, that is not known yet.
    fn unknown(&mut self, place: &Place, instance: usize) -> Interval {
        let supposed = self.on_trial((place.field, instance)).or(self.assumed[place.field]);
        let is_current = instance != ANY && instance == self.current[self.schema.fields[place.field].scope];
        supposed.unwrap_or_else(|| self.hull_ahead(place.field, if is_current { &[] } else { &place.steps }))
    }

    /// The bounds of another element do not go by the values of the current one.
    fn hull_ahead(&mut self, field: FieldId, steps: &[Step]) -> Interval {
        match steps.split_first() {
            Some((step, below)) => self.in_instance(step.scope, ANY, |state| state.hull_ahead(field, below)),
            None => self.hull(field),
        }
    }
}

/// `None` if it lies outside the `count` things, and [`ANY`] if it is not known yet.
fn position_among(from_zero: Interval, count: Interval) -> Option<usize> {
    let may_be_inside = from_zero.high >= Number::ZERO && from_zero.low < count.high;
    let position = from_zero.low.whole(f64::floor);
    match from_zero.is_point() {
        true => (may_be_inside && from_zero.low == position.into()).then_some(position as usize),
        false => may_be_inside.then_some(ANY),
    }
}
