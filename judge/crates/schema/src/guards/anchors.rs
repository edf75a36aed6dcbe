//! Restates a rule on positions as rules on each element, which take constant time to try.
//!
//! `all(i in 2..n: a[i] != a[i-1])` becomes "if this element's position is in 2..n, it differs from the one before", and
//! likewise for the one after. Checking goes by the rule as it was written.

use super::indices::{solution, steps_of};
use super::running::make_running;
use crate::expression::Relation;
use crate::fold::Fold;
use crate::model::{Comparison, ROOT, Role, Schema, ScopeId, Term, Written};
use crate::term::{Known, Quantified};

/// Each is tried at every element.
const MOST_ANCHORS: usize = 8;

/// A condition that must hold wherever the quantifiers and the premises around it lead.
#[derive(Clone)]
struct Duty {
    frames: Vec<Frame>,
    condition: Term,
}

#[derive(Clone)]
enum Frame {
    /// Its body is not used.
    ForAll(Box<Quantified>),
    Unless(Term),
}

/// `max(a) == k` needs an element that reaches k. As a count, it can come anywhere.
pub fn witness(schema: &mut Schema, comparison: &Comparison) -> Option<Comparison> {
    let Comparison { left, relation, right, path } = comparison;
    let (total, relation, bound) = match (&left.term, &right.term) {
        (Term::Total(total), bound) => (total, *relation, bound),
        (bound, Term::Total(total)) => (total, relation.mirrored(), bound),
        _ => return None,
    };
    let reaches = match (total.fold, relation) {
        (Fold::Max, Relation::Equal) => Relation::AtLeast,
        (Fold::Min, Relation::Equal) => Relation::AtMost,
        (Fold::Max, Relation::AtLeast | Relation::Greater) | (Fold::Min, Relation::AtMost | Relation::Less) => relation,
        _ => return None,
    };
    // In forms, a turn may have no value at all.
    let each = Some(&total.term).filter(|each| each.nodes().iter().all(|node| node.awaited_loop().is_none()))?;
    let count = schema.total(Fold::Count, total.over, each.clone().compare(reaches, bound.clone()));
    let is_known_first =
        count.known == Known::WithInstance && path.iter().all(|&scope| schema.encloses(scope, total.over));
    let term = Term::Total(count.into()).compare(Relation::AtLeast, Term::whole(1));
    is_known_first.then(|| Comparison::of_condition(Written { term, text: String::new() }, path.clone()))
}

/// What stands in for the comparison when looking ahead, each with whether it is anchored at an element.
pub fn restated(schema: &mut Schema, comparison: &Comparison) -> Vec<(Comparison, bool)> {
    let home = comparison.path.last().copied().unwrap_or(ROOT);
    let is_plain = |node: &Term| match node {
        Term::Quantified(_) | Term::Letter(..) | Term::Matches(..) => false,
        Term::Total(total) => total.known != Known::WithLoop,
        _ => {
            node.place().is_none_or(|place| place.steps.is_empty() && schema.fields[place.field].role != Role::Counter)
        }
    };
    if comparison.all_nodes().all(is_plain) {
        return vec![(comparison.clone(), false)];
    }
    let Comparison { left, relation, right, .. } = comparison;
    let whole = comparison.logic().cloned().unwrap_or_else(|| left.term.clone().compare(*relation, right.term.clone()));
    let mut conditions = Vec::new();
    for duty in duties(whole, Vec::new()) {
        let anchored = duty.anchored(schema, home);
        if anchored.is_empty() || !duty.frames.iter().any(|frame| matches!(frame, Frame::ForAll(_))) {
            conditions.push((duty.joined(), None));
        }
        conditions.extend(anchored.into_iter().map(|(condition, scope)| (condition, Some(scope))));
    }
    let finish = |(mut term, anchor): (Term, Option<ScopeId>)| {
        let scope = anchor.unwrap_or(home);
        make_running(schema, &mut term, scope);
        (Comparison::of_condition(Written { term, text: String::new() }, schema.path(scope)), anchor.is_some())
    };
    conditions.into_iter().map(finish).collect()
}

fn duties(condition: Term, mut frames: Vec<Frame>) -> Vec<Duty> {
    let has_all =
        |term: &Term| term.nodes().iter().any(|node| matches!(node, Term::Quantified(it) if it.fold == Fold::All));
    match condition {
        Term::And(terms) => terms.into_iter().flat_map(|term| duties(term, frames.clone())).collect(),
        Term::Quantified(mut all) if all.fold == Fold::All => {
            let body = std::mem::replace(&mut all.body, Term::whole(1));
            frames.push(Frame::ForAll(all));
            duties(body, frames)
        }
        Term::Or(mut terms) if terms.last().is_some_and(has_all) => {
            let last = terms.remove(terms.len() - 1);
            frames.extend(terms.into_iter().map(Frame::Unless));
            duties(last, frames)
        }
        condition => vec![Duty { frames, condition }],
    }
}

impl Duty {
    fn joined(self) -> Term {
        self.frames.into_iter().rfold(self.condition, |body, frame| match frame {
            Frame::ForAll(all) => Term::Quantified(Quantified { body, ..*all }.into()),
            Frame::Unless(excuse) => Term::Or(vec![excuse, body]),
        })
    }

    /// Once for each element that it names.
    fn anchored(&self, schema: &Schema, home: ScopeId) -> Vec<(Term, ScopeId)> {
        let mut anchored = Vec::new();
        for node in self.condition.nodes() {
            let steps = steps_of(node);
            let is_reachable = steps.first().is_some_and(|(scope, _)| schema.scopes[*scope].parent == home);
            let found = self.at(&steps).filter(|it| is_reachable && !anchored.contains(it));
            anchored.extend(found);
            if anchored.len() == MOST_ANCHORS {
                break;
            }
        }
        anchored
    }

    /// For the current instance, as far down the `steps` as their indices can be solved.
    fn at(&self, steps: &[(ScopeId, Option<&Term>)]) -> Option<(Term, ScopeId)> {
        let mut duty = self.clone();
        let mut solved: Vec<(usize, Term)> = Vec::new();
        let mut anchor = None;
        for &(scope, index) in steps {
            if let Some(mut index) = index.cloned() {
                solved.iter().for_each(|(variable, value)| index.substitute(*variable, value));
                match index.free_variables()[..] {
                    [] => duty.frames.insert(0, Frame::Unless(Term::Position(scope).compare(Relation::Unequal, index))),
                    [variable] => match duty.bind(variable, &index, scope) {
                        Some(value) => solved.push((variable, value)),
                        None => break,
                    },
                    _ => break,
                }
            }
            anchor = Some(scope);
        }
        Some((duty.joined(), anchor?))
    }

    /// Gives the variable the value at which `index` is the current position.
    fn bind(&mut self, variable: usize, index: &Term, scope: ScopeId) -> Option<Term> {
        let (at, all) = self.frames.iter().enumerate().find_map(|(at, frame)| match frame {
            Frame::ForAll(all) if all.variable == variable => Some((at, all)),
            _ => None,
        })?;
        let (value, is_in_range) = solution(all, index, scope)?;
        self.frames[at] = Frame::Unless(is_in_range.negated());
        for frame in &mut self.frames[at..] {
            match frame {
                Frame::ForAll(all) => {
                    [&mut all.first, &mut all.last].into_iter().for_each(|end| end.substitute(variable, &value))
                }
                Frame::Unless(excuse) => excuse.substitute(variable, &value),
            }
        }
        self.condition.substitute(variable, &value);
        Some(value)
    }
}
