//! Finds keys that suit `earlier(…, x)` among those of earlier turns, since no search of a range would.

use fastrand::Rng;
use judge_value::Value;

use super::Guards;
use crate::model::{FieldId, ScopeId, Term};
use crate::state::{Key, State};
use crate::term::Earlier;
use crate::violation::fault;

/// The next values of some fields.
pub type Keys = Vec<(FieldId, Value)>;

/// For each guard, the earlier turns whose keys it may still take.
///
/// A turn that it refuses is dropped, which keeps a whole loop linear. The key comes back with the next turn that has it.
#[derive(Default)]
pub struct Recall {
    pools: Vec<Pool>,
}

#[derive(Clone, Default)]
struct Pool {
    /// Of one of the guard's `earlier`s, and of an entry of that.
    candidates: Vec<(usize, usize)>,
    /// How many entries of each have been added.
    seen: Vec<usize>,
}

impl Guards {
    /// The keys that are still to be chosen, and the guards that go by them. `fields` are in the current instance.
    pub fn open_keys(&self, state: &State, fields: impl Iterator<Item = FieldId>) -> (Vec<FieldId>, Vec<usize>) {
        let mut guards = Vec::from_iter(fields.flat_map(|field| &self.of_key[field]).copied());
        guards.sort_unstable();
        guards.dedup();
        let is_open = |&key: &FieldId| state.current[self.schema.fields[key].scope] == state.input.columns[key].len();
        let mut keys = Vec::from_iter(
            guards.iter().flat_map(|&guard| &self.all[guard].earlier).flat_map(key_fields).filter(is_open),
        );
        keys.sort_unstable();
        keys.dedup();
        (keys, guards)
    }

    pub fn is_key(&self, field: FieldId) -> bool {
        !self.of_key[field].is_empty()
    }

    /// The first of the guards that refuses these keys. With none given, that is keys which no turn has had.
    pub fn refusing(&self, state: &mut State, guards: &[usize], keys: &Keys) -> Option<usize> {
        keys.iter().for_each(|(field, value)| state.push(*field, value.clone()));
        state.supposes_new_keys = keys.is_empty();
        let refusing = guards.iter().copied().find(|&guard| !self.meet(state, &[guard]));
        state.supposes_new_keys = false;
        keys.iter().for_each(|(field, _)| _ = state.input.columns[*field].pop());
        refusing
    }

    /// Whether the value is within the field's bounds and its other guards.
    pub fn allows_value(&self, state: &mut State, field: FieldId, value: &Value) -> bool {
        let rank = self.schema.fields[field].domain.rank(value);
        fault(state, field, value).is_none() && self.allows(state, field, (rank, rank), u64::MAX)
    }
}

impl Recall {
    /// At the start of each pass through a loop.
    pub fn reset(&mut self, guards: &Guards, scope: ScopeId) {
        for (pool, guard) in self.pools.iter_mut().zip(&guards.all) {
            if guard.earlier.iter().any(|earlier| earlier.over == scope) {
                *pool = Pool::default();
            }
        }
    }

    /// Earlier values of the `open` keys, which `guard` and the `others` take.
    pub fn keys(
        &mut self,
        guards: &Guards,
        state: &mut State,
        (open, others): (&[FieldId], &[usize]),
        guard: usize,
        rng: &mut Rng,
    ) -> Option<Keys> {
        /// Keys that the guard takes and another does not stay, so they must not all be tried each time.
        const MOST_KEPT: usize = 8;
        self.pools.resize(guards.all.len(), Pool::default());
        let pool = &mut self.pools[guard];
        let all_earlier = &guards.all[guard].earlier;
        pool.seen.resize(all_earlier.len(), 0);
        for (which, earlier) in all_earlier.iter().enumerate() {
            let entries = state.entries(earlier).len();
            pool.candidates.extend((pool.seen[which]..entries).map(|entry| (which, entry)));
            pool.seen[which] = entries;
        }
        let mut kept = 0;
        while !pool.candidates.is_empty() && kept < MOST_KEPT {
            let at = rng.usize(..pool.candidates.len());
            let (which, entry) = pool.candidates[at];
            let old = key_fields(&all_earlier[which]).zip(state.entries(&all_earlier[which]).get(entry)?);
            let value = |(field, key): (FieldId, &Key)| Some((field, key.value(&guards.schema.fields[field].domain)?));
            let keys: Keys = old.filter(|(field, _)| open.contains(field)).filter_map(value).collect();
            if keys.is_empty() || guards.refusing(state, &[guard], &keys).is_some() {
                pool.candidates.swap_remove(at);
            } else if guards.refusing(state, others, &keys).is_none()
                && keys.iter().all(|(field, value)| guards.allows_value(state, *field, value))
            {
                return Some(keys);
            } else {
                kept += 1;
            }
        }
        None
    }
}

pub fn key_fields(earlier: &Earlier) -> impl Iterator<Item = FieldId> {
    earlier.keys.iter().filter_map(Term::place).map(|place| place.field)
}
