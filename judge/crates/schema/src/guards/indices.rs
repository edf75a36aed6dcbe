//! Solves an index for the variable of its quantifier.

use crate::expression::Relation;
use crate::model::{ScopeId, Term};
use crate::number::{Number, Operator};
use crate::term::Quantified;

/// The scopes on the way to an element or a letter, with their indices.
pub fn steps_of(node: &Term) -> Vec<(ScopeId, Option<&Term>)> {
    let Some(place) = node.place().filter(|place| place.along.is_none()) else { return Vec::new() };
    let letter = if let Term::Letter(_, scope, index) = node { Some((*scope, Some(&**index))) } else { None };
    place.steps.iter().map(|step| (step.scope, step.index.as_ref())).chain(letter).collect()
}

/// The variable's value at which `index` is the scope's position, and the condition that it takes that value.
pub fn solution(quantified: &Quantified, index: &Term, scope: ScopeId) -> Option<(Term, Term)> {
    let value = inverse(index, Term::Position(scope))?;
    let mut conditions = vec![
        quantified.first.clone().compare(Relation::AtMost, value.clone()),
        value.clone().compare(Relation::AtMost, quantified.last.clone()),
    ];
    if value.nodes().iter().any(|node| matches!(node, Term::Binary(_, Operator::Divide, _))) {
        let mut reached = index.clone();
        reached.substitute(quantified.variable, &value);
        conditions.push(reached.compare(Relation::Equal, Term::Position(scope)));
    }
    Some((value, Term::And(conditions)))
}

/// What the one variable in `index` is, if that comes to `result`.
pub fn inverse(index: &Term, result: Term) -> Option<Term> {
    use Operator::*;
    let Term::Binary(left, operator, right) = index else {
        return matches!(index, Term::Variable(_)).then_some(result);
    };
    let is_on_left = right.free_variables().is_empty();
    let (inner, other) = if is_on_left { (left, (**right).clone()) } else { (right, (**left).clone()) };
    let result = match operator {
        Add => result.apply(Subtract, other),
        Subtract if is_on_left => result.apply(Add, other),
        Subtract => other.apply(Subtract, result),
        Multiply if matches!(other, Term::Constant(Number::Whole(1..))) => result.apply(Divide, other),
        _ => return None,
    };
    inverse(inner, result)
}
