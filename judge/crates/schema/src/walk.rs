//! The one pass through a schema. It takes each value from a [`Source`], and checks it.
//!
//! Reading, generating and editing differ only in their source, so none of them can give an invalid input.

use judge_value::{Value, counted};

use super::breach::breach;
use super::input::Input;
use super::model::{Comparison, Condition, FieldId, Node, ROOT, Schema, ScopeId};
use super::properties;
use super::state::{ANY, State};
use super::violation::{Violation, fault, name_of};

pub const MAX_COUNT: usize = 1 << 26;
/// A loop can be empty of tokens, so the end of the text does not bound it.
const MAX_EMPTY_ROWS: usize = 5_000_000;
/// That the quantifiers of all the rules go through, for one input.
const MAX_POSITIONS: u64 = 50_000_000;

pub trait Source {
    fn value(&mut self, state: &mut State, field: FieldId) -> Result<Value, Violation>;

    fn form(&mut self, _state: &mut State, forms: &[ScopeId]) -> Result<ScopeId, Violation> {
        Ok(forms[0])
    }

    fn literal(&mut self, _text: &str) -> Result<(), Violation> {
        Ok(())
    }

    /// Whether a loop with this sentinel is over. `None` from a source that gave its true count at the start.
    fn is_at(&mut self, _sentinel: &[String]) -> Option<bool> {
        None
    }

    /// Called once the scope's instances are known.
    fn begin_scope(&mut self, _state: &mut State, _scope: ScopeId) {}

    fn begin_instance(&mut self, _state: &mut State, _scope: ScopeId) {}

    /// A last chance to change an instance before its rules are checked.
    fn end_instance(&mut self, _state: &mut State, _scope: ScopeId) {}

    /// Whether to go through an instance again, after it has failed this many times.
    fn retries(&mut self, _failures: usize) -> bool {
        false
    }
}

pub fn walk(schema: &Schema, source: &mut impl Source) -> Result<Input, Violation> {
    let mut state = State::new(schema);
    source.begin_scope(&mut state, ROOT);
    instance(&mut state, source, ROOT)?;
    Ok(state.input)
}

fn instance(state: &mut State, source: &mut impl Source, scope: ScopeId) -> Result<(), Violation> {
    let schema = state.schema;
    let steps_before = state.steps;
    source.begin_instance(state, scope);
    for node in &schema.scopes[scope].nodes {
        match node {
            Node::Field(field) => {
                let value = source.value(state, *field)?;
                accept(state, *field, value)?;
                state.steps += usize::from(is_token(state, *field));
            }
            Node::Literal(text) => {
                source.literal(text)?;
                state.steps += 1;
            }
            Node::LineEnd => {}
            Node::Loop(inner) => {
                let count = state.count(*inner).low.whole(f64::floor) as usize;
                if count > MAX_COUNT {
                    let message = format!("a count is {count}; the judge takes at most {MAX_COUNT}");
                    return Err(Violation::of_whole(message));
                }
                reserve(state, *inner, count);
                instances(state, source, *inner)?;
            }
            Node::Either(forms) => {
                let chosen = source.form(state, forms)?;
                forms.iter().for_each(|&form| reserve(state, form, usize::from(form == chosen)));
                instances(state, source, chosen)?;
            }
        }
    }
    if state.steps == steps_before {
        count_empty_row(state)?;
    }
    source.end_instance(state, scope);
    check_rules(state, scope)
}

/// A word of no length leaves none.
fn is_token(state: &State, field: FieldId) -> bool {
    !matches!(state.input.columns[field].last(), Some(Value::String(word)) if word.is_empty())
}

fn count_empty_row(state: &mut State) -> Result<(), Violation> {
    state.steps += 1;
    state.empty_rows += 1;
    if state.empty_rows > MAX_EMPTY_ROWS {
        let message = format!("more than {MAX_EMPTY_ROWS} rows have no value, the most that the judge takes");
        return Err(Violation::of_whole(message));
    }
    Ok(())
}

fn accept(state: &mut State, field: FieldId, value: Value) -> Result<(), Violation> {
    if let Some(fault) = fault(state, field, &value) {
        let cell = (field, state.input.columns[field].len());
        return Err(Violation::new(format!("{} {fault}", name_of(state, cell)), Some(cell)));
    }
    state.push(field, value);
    Ok(())
}

fn reserve(state: &mut State, scope: ScopeId, count: usize) {
    state.input.ends[scope].push(state.finished[scope] + count);
}

fn instances(state: &mut State, source: &mut impl Source, scope: ScopeId) -> Result<(), Violation> {
    let range = state.instances(scope).unwrap_or_default();
    let repetition = state.schema.scopes[scope].repetition.as_ref();
    let counter = repetition.and_then(|repetition| Some((repetition.counter?, state.least(&repetition.first))));
    let sentinel = repetition.and_then(|repetition| repetition.sentinel.as_deref());
    source.begin_scope(state, scope);
    for (step, index) in (0..).zip(range.clone()) {
        if sentinel.and_then(|sentinel| source.is_at(sentinel)) == Some(true) {
            return end_early(state, scope, step);
        }
        for failures in 1.. {
            state.current[scope] = index;
            if let Some((field, first)) = counter {
                state.input.columns[field].push(Value::Int(first.saturating_add(step)));
            }
            match instance(state, source, scope) {
                Ok(()) => break,
                Err(_) if source.retries(failures) => roll_back(state, scope, index),
                Err(violation) => return Err(violation),
            }
        }
        state.finished[scope] = index + 1;
    }
    state.current[scope] = ANY;
    match sentinel.and_then(|sentinel| source.is_at(sentinel)) {
        Some(false) => Err(Violation::of_whole(format!("the repeat goes on after {}", counted(range.len(), "turn")))),
        _ => Ok(()),
    }
}

/// Gives a loop its true count, in place of the greatest that it could have had.
fn end_early(state: &mut State, scope: ScopeId, turns: i64) -> Result<(), Violation> {
    // The count comes just before the loop's own fields.
    let count = state.schema.scopes[scope].fields.start - 1;
    state.current[scope] = ANY;
    state.input.ends[scope].pop();
    reserve(state, scope, 0);
    state.input.columns[count].pop();
    accept(state, count, Value::Int(turns))
}

/// Leaves `scope` with `kept` instances.
fn roll_back(state: &mut State, scope: ScopeId, kept: usize) {
    let schema = state.schema;
    state.forget(scope, kept);
    state.finished[scope] = kept;
    state.current[scope] = ANY;
    for field in schema.scopes[scope].fields.clone().filter(|&field| schema.fields[field].scope == scope) {
        state.input.columns[field].truncate(kept);
    }
    for inner in (scope + 1..schema.scopes.len()).filter(|&inner| schema.scopes[inner].parent == scope) {
        state.input.ends[inner].truncate(kept);
        roll_back(state, inner, state.input.start(inner, kept));
    }
}

fn check_rules(state: &mut State, scope: ScopeId) -> Result<(), Violation> {
    for rule in state.schema.rules.iter().filter(|rule| rule.checked_in == scope) {
        let checked = match &rule.condition {
            Condition::Property(property) => properties::check(state, rule, property),
            Condition::Comparison(comparison) => check_comparison(state, comparison, &rule.text),
        };
        checked.map_err(|violation| Violation { is_of_rule: !rule.is_constraint, ..violation })?;
    }
    Ok(())
}

fn check_comparison(state: &mut State, comparison: &Comparison, rule: &str) -> Result<(), Violation> {
    state.positions_left = MAX_POSITIONS - state.positions_checked;
    state.ran_out_of_positions = false;
    let mut violation = None;
    state.allows(comparison, &mut |state| violation = Some(breach(state, comparison, rule)));
    state.positions_checked = MAX_POSITIONS - std::mem::take(&mut state.positions_left);
    if violation.is_none() && state.ran_out_of_positions {
        let message = format!("{rule} has more than {MAX_POSITIONS} positions here, the most that the judge checks");
        return Err(Violation::of_whole(message));
    }
    violation.map_or(Ok(()), Err)
}
