//! Draws the values that `earlier(…, x)` goes by.

use judge_value::Value;

use super::draw::Draw;
use crate::guards::Keys;
use crate::model::{FieldId, ScopeId};
use crate::state::State;

/// Of new keys, before it turns to old ones.
const TRIES: usize = 12;

impl Draw<'_> {
    /// Whether a form that is on trial has keys that suit it. They are kept for it.
    pub fn has_keys(&mut self, state: &mut State, form: ScopeId) -> bool {
        let keys = self.find_keys(state, state.schema.scopes[form].fields.clone());
        self.next_keys = keys.clone().unwrap_or_default();
        keys.is_some()
    }

    pub fn key(&mut self, state: &mut State, field: FieldId) -> Option<Value> {
        let guards = self.room.guards;
        self.next_keys.retain(|(key, _)| *key >= field);
        let is_ready =
            self.next_keys.iter().any(|(key, value)| *key == field && guards.allows_value(state, field, value));
        let (_, keyed) = guards.open_keys(state, [field].into_iter());
        if !is_ready || guards.refusing(state, &keyed, &self.next_keys).is_some() {
            self.next_keys = self.find_keys(state, field..field + 1)?;
        }
        match self.next_keys.iter().position(|(key, _)| *key == field) {
            Some(at) => Some(self.next_keys.remove(at).1),
            None => self.drawn(state, field),
        }
    }

    /// All the keys that go with those among the `fields`, at once.
    fn find_keys(&mut self, state: &mut State, fields: std::ops::Range<FieldId>) -> Option<Keys> {
        let guards = self.room.guards;
        let (open, keyed) = guards.open_keys(state, fields);
        if open.is_empty() {
            return Some(Keys::new());
        }
        let mut refusing = guards.refusing(state, &keyed, &Keys::new());
        let was_retrying = self.is_retrying;
        for attempt in 0..if refusing.is_none() { TRIES } else { 0 } {
            self.is_retrying |= attempt > 0;
            let keys = self.new_keys(state, &open);
            self.is_retrying = was_retrying;
            refusing = guards.refusing(state, &keyed, keys.as_ref()?);
            if refusing.is_none() {
                return keys;
            }
        }
        self.recall.keys(guards, state, (&open, &keyed), refusing?, &mut self.numbers.rng)
    }

    /// Each is drawn with those before it in place.
    fn new_keys(&mut self, state: &mut State, fields: &[FieldId]) -> Option<Keys> {
        let Some((&field, later)) = fields.split_first() else { return Some(Keys::new()) };
        let value = self.drawn(state, field)?;
        state.push(field, value);
        let keys = self.new_keys(state, later);
        let value = state.input.columns[field].pop()?;
        Some([vec![(field, value)], keys?].concat())
    }
}
