//! One input, kept as a column of values for each field.

use std::ops::Range;

use judge_value::Value;

use super::model::{Field, FieldId, ROOT, Role, Schema, ScopeId};

#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    /// A field has a value for each instance of its scope.
    pub(crate) columns: Vec<Vec<Value>>,
    /// For each scope, and each instance of its parent: how many instances the scope has had by the end of it.
    pub(crate) ends: Vec<Vec<usize>>,
}

/// A field, and an instance of its scope.
pub type Cell = (FieldId, usize);

/// By the name that the layout or the signature has for it.
pub struct NamedSize {
    pub name: String,
    pub total: u64,
}

/// How much work an input may be.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extent {
    /// Its values, with a word counted by its characters.
    pub size: u64,
    /// Its largest integer.
    pub magnitude: u64,
}

impl Extent {
    pub const UNLIMITED: Self = Self { size: u64::MAX, magnitude: u64::MAX };

    pub fn of<'a>(values: impl IntoIterator<Item = &'a Value>) -> Self {
        let mut extent = Self::default();
        for value in values {
            extent.size += value.length().max(1) as u64;
            if let Value::Int(number) = value {
                extent.magnitude = extent.magnitude.max(number.unsigned_abs());
            }
        }
        extent
    }

    /// For text that fits no schema.
    pub fn of_text(text: &str) -> Self {
        let value = |token: &str| token.parse().map_or_else(|_| Value::String(token.into()), Value::Int);
        let values: Vec<Value> = text.split_whitespace().map(value).collect();
        Self::of(&values)
    }

    pub fn max(self, other: Self) -> Self {
        Self { size: self.size.max(other.size), magnitude: self.magnitude.max(other.magnitude) }
    }

    pub fn is_within(self, most: Self) -> bool {
        self.size <= most.size && self.magnitude <= most.magnitude
    }
}

impl Input {
    pub(crate) fn empty(schema: &Schema) -> Self {
        let mut ends = vec![Vec::new(); schema.scopes.len()];
        ends[ROOT].push(1);
        Self { columns: vec![Vec::new(); schema.fields.len()], ends }
    }

    /// Those of `scope` in one instance of its parent; `None` if it has not been reached there.
    pub(crate) fn instances(&self, scope: ScopeId, parent: usize) -> Option<Range<usize>> {
        let end = *self.ends[scope].get(parent)?;
        Some(self.start(scope, parent)..end)
    }

    pub(crate) fn start(&self, scope: ScopeId, parent: usize) -> usize {
        parent.checked_sub(1).and_then(|earlier| self.ends[scope].get(earlier)).copied().unwrap_or(0)
    }

    /// The cells of `field` that lie in one instance of a scope around it.
    pub(crate) fn cells_within(
        &self,
        schema: &Schema,
        field: FieldId,
        outer: ScopeId,
        instance: usize,
    ) -> Range<usize> {
        let below = schema.path(schema.fields[field].scope).into_iter().filter(|&scope| scope > outer);
        below.fold(instance..instance + 1, |range, scope| self.start(scope, range.start)..self.start(scope, range.end))
    }

    /// Without the counters, and without a method's counts and widths.
    fn value_columns<'a>(&'a self, schema: &'a Schema) -> impl Iterator<Item = (&'a Vec<Value>, &'a Field)> {
        self.columns.iter().zip(&schema.fields).filter(|(_, field)| field.role == Role::Value)
    }

    pub fn extent(&self, schema: &Schema) -> Extent {
        let values = Extent::of(self.value_columns(schema).flat_map(|(column, _)| column));
        Extent { size: values.size.max(self.rows()), ..values }
    }

    /// Those of the loop that has most. If they are empty, they outnumber the values.
    fn rows(&self) -> u64 {
        self.ends[ROOT + 1..].iter().filter_map(|ends| ends.last()).max().map_or(0, |&rows| rows as u64)
    }

    /// Each integer that is in no array, with its largest value.
    pub fn lone_numbers(&self, schema: &Schema) -> Vec<NamedSize> {
        let lone =
            self.value_columns(schema).filter(|(_, field)| !schema.is_array(field.scope) && field.domain.is_whole());
        lone.map(|(column, field)| NamedSize { name: field.name.clone(), total: Extent::of(column).magnitude })
            .collect()
    }

    /// In elements and characters, leaving out the numbers that stand alone.
    pub fn length(&self, schema: &Schema) -> u64 {
        let values = self.value_columns(schema).flat_map(|(column, field)| {
            column.iter().filter(|value| field.scope != ROOT || matches!(value, Value::String(_)))
        });
        values.map(|value| value.length() as u64).sum::<u64>().max(self.rows())
    }
}
