//! Keys that fill the slots that CPython probes for one small number, and then that number again and again.

use std::collections::HashSet;

use crate::generate::pattern::Ranks;

/// As in CPython's dictobject.c and setobject.c.
#[derive(Clone, Copy)]
pub struct Table {
    /// How many neighbours of a slot are tried before the next jump.
    neighbours: usize,
    /// The number of slots after this many keys have been added one by one.
    slots: fn(usize) -> usize,
}

pub const DICT: Table = Table { neighbours: 0, slots: |keys| (keys * 3).div_ceil(2).next_power_of_two().max(8) };
pub const SET: Table = Table { neighbours: 9, slots: slots_of_set };

fn slots_of_set(keys: usize) -> usize {
    let mut slots = 8;
    loop {
        let full = ((slots - 1) * 3usize).div_ceil(5);
        if keys < full {
            return slots;
        }
        slots = (full * if full > 50_000 { 2 } else { 4 } + 1).next_power_of_two();
    }
}

pub fn colliding(table: Table, (low, high): Ranks, count: usize) -> Vec<i64> {
    let victim = low.max(0);
    let mut keys = count / 2;
    while keys > 0 && ((table.slots)(keys + 1) as i64) >= high.saturating_sub(victim) {
        keys = keys * 7 / 8;
    }
    let slots = (table.slots)(keys + 1);
    let mask = slots - 1;
    let mut taken = HashSet::new();
    let mut all = Vec::with_capacity(count);
    let mut perturbation = victim as usize;
    let mut start = perturbation & mask;
    while all.len() < keys {
        let neighbours = if start + table.neighbours <= mask { table.neighbours } else { 0 };
        let new_slots = (start..=start + neighbours).filter(|&slot| taken.insert(slot));
        // The least key above the victim whose own slot this is.
        all.extend(new_slots.map(|slot| victim + 1 + (slot as i64 - victim - 1).rem_euclid(slots as i64)));
        perturbation >>= 5;
        start = (5 * start + 1).wrapping_add(perturbation) & mask;
    }
    all.truncate(keys);
    all.resize(count, victim);
    all
}
