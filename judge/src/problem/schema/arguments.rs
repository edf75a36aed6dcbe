//! An input as a method's arguments.

use super::input::Input;
use super::model::{FieldId, Role, Schema};
use super::state::State;
use super::violation::Violation;
use super::walk::{Source, walk};
use crate::problem::{Signature, Value};

impl Schema {
    pub fn read_arguments(&self, signature: &Signature, values: &[Value]) -> Result<Input, Violation> {
        let parameters = self.fields.iter().map(|field| signature.position(&field.name).unwrap_or(0));
        walk(self, &mut Arguments { values, parameters: parameters.collect() })
    }

    pub fn arguments_of(&self, signature: &Signature, input: &Input) -> Vec<Value> {
        let values = signature.parameters.iter().map(|parameter| {
            let column = &input.columns[self.named(&parameter.name)[0]];
            if parameter.kind.is_array() { Value::Array(column.clone()) } else { column[0].clone() }
        });
        values.collect()
    }

    /// The parameter that a violation is in, and for an array, the element.
    pub fn culprit(&self, signature: &Signature, violation: &Violation) -> Option<(usize, Option<usize>)> {
        let (field, instance) = violation.cell?;
        let parameter = signature.position(&self.fields[field].name)?;
        let is_element = signature.parameters[parameter].kind.is_array() && self.fields[field].role != Role::Count;
        Some((parameter, is_element.then_some(instance)))
    }
}

struct Arguments<'a> {
    values: &'a [Value],
    /// Of each field.
    parameters: Vec<usize>,
}

impl Source for Arguments<'_> {
    fn value(&mut self, state: &mut State, field: FieldId) -> Result<Value, Violation> {
        let elements = self.values[self.parameters[field]].elements();
        Ok(match state.schema.fields[field].role {
            Role::Count => Value::Int(elements.len() as i64),
            Role::Width => {
                Value::Int(elements.first().map_or_else(|| state.ranks(field).0, |first| first.length() as i64))
            }
            Role::Value | Role::Counter => elements[state.input.columns[field].len()].clone(),
        })
    }
}
