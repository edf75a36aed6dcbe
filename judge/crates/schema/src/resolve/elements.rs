//! Looks up `a[i]` and `row[i][j]`.

use judge_value::counted;

use super::{Misuse, Resolver};
use crate::expression::Expression;
use crate::model::{FieldId, Part, Place, Role, Schema, Term};
use crate::number::Number;
use crate::term::Step;

impl Resolver<'_> {
    pub(super) fn element(&mut self, name: &str, indices: &[Expression]) -> Result<Term, Misuse> {
        if let Some(column) = column_of(self.schema, name, indices)? {
            let row = self.number(&indices[0])?;
            return self.indexed(column, vec![row]);
        }
        let indices = indices.iter().map(|index| self.number(index)).collect::<Result<Vec<_>, _>>()?;
        let field = self.field(name)?;
        let element = self.indexed(field, indices.clone())?;
        if element.awaited_loop().is_none() || matches!(element, Term::Letter(..)) {
            return Ok(element);
        }
        let mut elements = Vec::new();
        for namesake in self.schema.named(name) {
            let of_namesake = self.indexed(namesake, indices.clone()).ok();
            elements.extend(of_namesake.filter(|other| {
                other.awaited_loop() == element.awaited_loop() && self.is_text(other) == self.is_text(&element)
            }));
        }
        Ok(if elements.len() > 1 { Term::Whichever(elements) } else { element })
    }

    /// `count(rows[i])`. Rows that have one size keep it outside their loop.
    pub(super) fn row_size(&mut self, name: &str, row: &Expression) -> Result<Term, Misuse> {
        let Some(Term::Value(width)) = self.size(name, Role::Width) else {
            return Err(Misuse::new(name, format!("count({name}[i]) needs a method's array of arrays")));
        };
        let row = self.number(row)?;
        match self.schema.is_array(self.schema.fields[width.field].scope) {
            true => self.indexed(width.field, vec![row]),
            false => Ok(Term::Value(width)),
        }
    }

    /// The indices go to the innermost loops. A word has one more than it has arrays around it, for its letter.
    fn indexed(&mut self, field: FieldId, mut indices: Vec<Term>) -> Result<Term, Misuse> {
        let schema = &mut *self.schema;
        let declared = &schema.fields[field];
        let path = schema.path(declared.scope);
        let arrays = path.iter().rev().take_while(|&&scope| schema.is_array(scope)).count();
        let letter = if declared.domain.is_word() && indices.len() > arrays { indices.pop() } else { None };
        let loops = path.iter().filter(|&&scope| schema.count_of(scope).is_some()).count();
        if indices.len() > loops {
            let name = &declared.name;
            let cause = match loops + usize::from(declared.domain.is_word()) {
                0 => format!("{name} is one value, and has no elements"),
                1 => format!("{name} takes one index"),
                _ => format!("{name} has too many indices; it lies in {}", counted(loops, "loop")),
            };
            return Err(Misuse::new(name, cause));
        }
        let mut steps = Vec::new();
        for &scope in path.iter().rev() {
            if indices.is_empty() {
                break;
            }
            steps.insert(0, Step { scope, index: schema.count_of(scope).and_then(|_| indices.pop()) });
        }
        let place = Place { steps, ..Place::of(field) };
        Ok(match letter {
            Some(index) => Term::Letter(place, schema.add_letters(field), index.into()),
            None => Term::Value(place),
        })
    }
}

/// The column that `edges[i][0]` picks, where a method's rows have columns.
fn column_of(schema: &Schema, name: &str, indices: &[Expression]) -> Result<Option<FieldId>, Misuse> {
    let is_named = |count: FieldId| schema.fields[count].name == name && schema.fields[count].role == Role::Count;
    let columns = schema.calls.iter().flat_map(|call| &call.arguments).find_map(|argument| match argument {
        Part::Array { count: Some(count), element, .. } if is_named(*count) => match &**element {
            Part::Row(columns) => Some(columns),
            _ => None,
        },
        _ => None,
    });
    let Some(columns) = columns else { return Ok(None) };
    match indices {
        [_, Expression::Number(Number::Whole(at))] if (0..columns.len() as i128).contains(at) => {
            Ok(Some(columns[*at as usize]))
        }
        _ => {
            let first = &schema.fields[columns[0]].name;
            Err(Misuse::new(name, format!("{name} has columns; expected one, as in {first}[i] or {name}[i][0]")))
        }
    }
}
