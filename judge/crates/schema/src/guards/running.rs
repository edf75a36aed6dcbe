//! Gives a guard's terms the form that can be kept up as values come: totals for `any` and `count`, tables for `matches`.

use super::indices::{inverse, solution, steps_of};
use crate::automaton::Automaton;
use crate::expression::Relation;
use crate::fold::Fold;
use crate::model::{Role, Schema, ScopeId, Term};
use crate::number::Operator;
use crate::state::State;
use crate::term::{Known, Quantified, Total};

/// Turns the quantifiers in a term of `home` into totals where it can, and shares no slot with the rule.
pub fn make_running(schema: &mut Schema, term: &mut Term, home: ScopeId) {
    shorten(schema, term);
    match term {
        Term::Quantified(quantified) => {
            quantified.kept = None;
            if let Some(total) = as_total(schema, quantified, home) {
                return *term = total;
            }
        }
        Term::Total(total) => {
            make_running(schema, &mut total.term, total.over);
            total.slot = schema.add_slot();
            // An interval for what lies ahead is good enough here.
            if total.known == Known::WithLoop {
                total.known = Known::WithInstance;
            }
        }
        Term::Matches(place, matcher) => {
            let alphabet = Some(schema.fields[place.field].domain.letters()).filter(|letters| !letters.is_empty());
            let automaton = alphabet.and_then(|alphabet| Automaton::new(&matcher.pattern, alphabet));
            matcher.automaton = automaton.map(|automaton| (schema.add_slot(), automaton.into()));
        }
        Term::Earlier(earlier) => earlier.slot = schema.add_slot(),
        _ => {}
    }
    term.parts_mut().into_iter().for_each(|part| make_running(schema, part, home));
}

/// A counter is its loop's position, and the element at that position is the current one.
fn shorten(schema: &Schema, term: &mut Term) {
    let Some(place) = term.place_mut() else { return };
    let current = place.steps.iter().take_while(|step| step.index == Some(Term::Position(step.scope))).count();
    place.steps.drain(..current);
    let field = &schema.fields[place.field];
    if field.role == Role::Counter && place.steps.is_empty() && place.along.is_none() {
        *term = Term::Position(field.scope);
    }
}

fn shorten_all(schema: &Schema, term: &mut Term) {
    shorten(schema, term);
    term.parts_mut().into_iter().for_each(|part| shorten_all(schema, part));
}

/// Over the loop of the last element that it names, since that one completes each position.
fn as_total(schema: &mut Schema, quantified: &Quantified, home: ScopeId) -> Option<Term> {
    let mut body = quantified.body.clone();
    shorten_all(schema, &mut body);
    let candidate = |node: &Term| {
        let (scope, index) = steps_of(node).first().and_then(|&(scope, index)| Some((scope, index?)))?;
        let suits = index.free_variables() == [quantified.variable] && schema.scopes[scope].parent == home;
        let (value, is_in_range) = solution(quantified, index, scope).filter(|_| suits)?;
        let lead = State::new(schema).least(&inverse(index, Term::whole(0))?).saturating_neg();
        Some(((node.place()?.field, lead), scope, value, is_in_range))
    };
    let (_, over, value, is_in_range) = body.nodes().into_iter().filter_map(candidate).max_by_key(|it| it.0)?;
    body.substitute(quantified.variable, &value);
    if !(body.free_variables().is_empty() && is_in_range.free_variables().is_empty()) {
        return None;
    }
    if quantified.fold == Fold::All {
        body = body.negated();
    }
    make_running(schema, &mut body, over);
    let is_yes_or_no = matches!(quantified.fold, Fold::All | Fold::Any);
    // One count through all the rows can be steered, and a count of rows that have one cannot.
    if let Term::Compare(count, Relation::AtLeast, least) = &body
        && is_yes_or_no
        && count.is_count()
        && **least == Term::whole(1)
    {
        body = (**count).clone();
    }
    let fold = if quantified.fold == Fold::Sum && !body.is_count() { Fold::Sum } else { Fold::Count };
    let term = is_in_range.apply(Operator::Multiply, body);
    let is_later = term.fields().iter().any(|&field| field >= schema.scopes[over].fields.end);
    let known = if is_later { Known::Later } else { Known::WithInstance };
    let total = Term::Total(Total { known, ..schema.total(fold, over, term) }.into());
    Some(match quantified.fold {
        Fold::All => total.compare(Relation::Equal, Term::whole(0)),
        Fold::Any => total.compare(Relation::AtLeast, Term::whole(1)),
        _ => total,
    })
}
