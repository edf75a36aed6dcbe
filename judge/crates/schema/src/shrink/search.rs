//! The smallest failing input so far, and what it takes to replace it.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use judge_value::{Value, lexicographic};

use crate::edit::Editor;
use crate::input::{Cell, Input};
use crate::model::{Domain, FieldId, Role};
use crate::state::{State, text_of};

/// Values built in all, as candidates that may not even be valid.
const MOST_WORK: u64 = 150_000_000;

/// Up to this size, an input gets the edits whose number grows with its square.
pub const TINY: u64 = 30;

/// What became of a candidate.
#[derive(Clone, Copy, PartialEq)]
pub enum Trial {
    Fails,
    Passes,
    /// It is too large to tell.
    TooLarge,
    /// There is to be no more shrinking.
    Stop,
}

pub struct Search<'a> {
    pub editor: Editor<'a>,
    pub best: Input,
    pub size: u64,
    /// How often `best` has been replaced.
    pub steps: usize,
    /// How many candidates have come to nothing.
    pub misses: usize,
    /// What became of the last candidate.
    pub last: Trial,
    pub is_over: bool,
    simplest_ranks: Vec<i64>,
    work: u64,
    /// By their fingerprints. Different edits often give the same candidate.
    tried: HashMap<u64, Trial>,
    test: &'a mut dyn FnMut(&Input) -> Trial,
}

impl<'a> Search<'a> {
    pub fn new(editor: Editor<'a>, best: Input, test: &'a mut dyn FnMut(&Input) -> Trial) -> Self {
        let ranges = (0..editor.schema.fields.len()).map(|field| State::new(editor.schema).ranks(field));
        Self {
            simplest_ranks: ranges.map(|(low, high)| 0.min(high).max(low)).collect(),
            size: best.extent(editor.schema).size,
            editor,
            best,
            steps: 0,
            last: Trial::Fails,
            is_over: false,
            work: 0,
            misses: 0,
            tried: HashMap::new(),
            test,
        }
    }

    pub fn dimensions(&self) -> Vec<FieldId> {
        (0..self.editor.schema.fields.len()).filter(|&field| self.editor.is_dimension(field)).collect()
    }

    pub fn value_fields(&self) -> Vec<FieldId> {
        let fields = self.editor.schema.fields.iter().enumerate();
        fields.filter(|(_, field)| field.role == Role::Value).map(|(id, _)| id).collect()
    }

    /// Those whose values can change while the input keeps its size.
    pub fn plain_fields(&self) -> Vec<FieldId> {
        let is_plain = |&field: &FieldId| self.is_word(field) || !self.editor.is_dimension(field);
        self.value_fields().into_iter().filter(is_plain).collect()
    }

    /// For a word, its least length.
    pub fn simplest_rank(&self, field: FieldId) -> i64 {
        self.simplest_ranks[field]
    }

    /// Turns a value of the field into the simplest of the same size.
    pub fn simplifier(&self, field: FieldId) -> impl Fn(&Value) -> Value + use<'a> {
        let domain = &self.editor.schema.fields[field].domain;
        let rank = self.simplest_rank(field);
        move |value| match domain.letters().first() {
            Some(first) => Value::String(first.to_string().repeat(value.length())),
            None if domain.is_word() => value.clone(),
            None => domain.value(rank),
        }
    }

    /// The instances in which the field could be simpler.
    pub fn unsimplified(&self, field: FieldId) -> Vec<usize> {
        let simplest = self.simplifier(field);
        let column = &self.best.columns[field];
        (0..column.len()).filter(|&instance| column[instance] != simplest(&column[instance])).collect()
    }

    pub fn domain(&self, field: FieldId) -> &Domain {
        &self.editor.schema.fields[field].domain
    }

    pub fn is_word(&self, field: FieldId) -> bool {
        self.domain(field).is_word()
    }

    /// `None` for a cell that an earlier edit has removed.
    pub fn rank(&self, (field, instance): Cell) -> Option<i64> {
        self.best.columns[field].get(instance).map(|value| self.domain(field).rank(value))
    }

    /// Empty for a cell that an earlier edit has removed.
    pub fn letters(&self, (field, instance): Cell) -> Vec<char> {
        self.best.columns[field].get(instance).map_or(Vec::new(), |word| text_of(word).chars().collect())
    }

    /// How many candidates of one kind may come to nothing in a row. Each costs as much as the input is large.
    pub fn patience(&self) -> usize {
        (400_000 / self.size.max(1)).clamp(8, 150) as usize
    }

    /// Takes the candidate if it is simpler, and fails too. Since it must be simpler, shrinking ends.
    pub fn offer(&mut self, candidate: Option<Input>) -> bool {
        self.work += self.size + 50;
        self.last = Trial::Passes;
        if let Some(candidate) = candidate.filter(|_| !self.is_over) {
            let size = candidate.extent(self.editor.schema).size;
            if size.cmp(&self.size).then_with(|| compare(&candidate, &self.best)).is_lt() {
                self.last = *self.tried.entry(fingerprint(&candidate)).or_insert_with(|| (self.test)(&candidate));
            }
            if self.last == Trial::Fails {
                self.best = candidate;
                self.size = size;
                self.steps += 1;
            }
        }
        self.misses += usize::from(self.last != Trial::Fails);
        self.is_over |= self.last == Trial::Stop || self.work > MOST_WORK;
        self.last == Trial::Fails
    }

    /// Offers the best input with its columns changed by `edit`.
    pub fn offer_edit(&mut self, edit: impl FnOnce(&mut [Vec<Value>])) -> bool {
        if self.is_over {
            return false;
        }
        let mut edited = self.best.clone();
        edit(&mut edited.columns);
        self.offer(self.editor.repair(&edited))
    }

    /// Offers the best input with these values, in those of the cells that it still has.
    pub fn offer_cells(&mut self, changes: impl IntoIterator<Item = (Cell, Value)>) -> bool {
        self.offer_edit(|columns| {
            for ((field, instance), new) in changes {
                if let Some(value) = columns[field].get_mut(instance) {
                    *value = new;
                }
            }
        })
    }
}

/// Field by field, the simpler first.
fn compare(a: &Input, b: &Input) -> Ordering {
    lexicographic(&a.columns, &b.columns, |a, b| {
        a.len().cmp(&b.len()).then_with(|| lexicographic(a, b, compare_values))
    })
}

fn compare_values(a: &Value, b: &Value) -> Ordering {
    match (a, b) {
        _ if a == b => Ordering::Equal,
        (Value::Int(a), Value::Int(b)) => (a.unsigned_abs(), *a < 0).cmp(&(b.unsigned_abs(), *b < 0)),
        (Value::Double(a), Value::Double(b)) => {
            a.to_string().len().cmp(&b.to_string().len()).then(a.abs().total_cmp(&b.abs()))
        }
        (Value::String(a), Value::String(b)) => (a.len(), a).cmp(&(b.len(), b)),
        _ => a.partial_cmp(b).unwrap_or(Ordering::Equal),
    }
}

fn fingerprint(input: &Input) -> u64 {
    let hasher = &mut DefaultHasher::new();
    input.ends.hash(hasher);
    for value in input.columns.iter().flatten() {
        match value {
            Value::Int(number) => number.hash(hasher),
            other => text_of(other).hash(hasher),
        }
    }
    hasher.finish()
}

/// The groups of two or more cells that have the same key.
pub fn equal_groups<K: Ord>(cells: impl IntoIterator<Item = Cell>, key: impl Fn(Cell) -> K) -> Vec<Vec<Cell>> {
    let mut groups: BTreeMap<K, Vec<Cell>> = BTreeMap::new();
    for cell in cells {
        groups.entry(key(cell)).or_default().push(cell);
    }
    groups.into_values().filter(|group| group.len() > 1).collect()
}
