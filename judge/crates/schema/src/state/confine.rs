//! Works back from what a term must come to, to what one value in it can be.
//!
//! The answer may hold values that will not do, but it leaves out none that will.

use super::{ANY, State};
use crate::expression::Relation;
use crate::fold::Fold;
use crate::model::{Comparison, FieldId, Place, ScopeId, Term};
use crate::number::{Interval, Number, Operator};
use crate::term::Total;

const ANYTHING: Interval = Interval::ALL_REALS;

/// For a word, its length.
#[derive(Clone, Copy)]
pub enum Target {
    Next(FieldId),
    /// Any one of the field's values, before anything is known.
    Every(FieldId),
}

impl State<'_> {
    pub fn confine_by(&mut self, comparison: &Comparison, target: Target) -> Interval {
        self.confine_below(&comparison.path, comparison, target)
    }

    fn confine_below(&mut self, path: &[ScopeId], comparison: &Comparison, target: Target) -> Interval {
        let Some((&scope, below)) = path.split_first() else {
            return self.confine_sides(&comparison.left.term, comparison.relation, &comparison.right.term, target);
        };
        if self.current[scope] != ANY {
            return self.confine_below(below, comparison, target);
        }
        let Some(instances) = self.instances(scope) else {
            let is_around = matches!(target, Target::Every(field) if self.schema.scopes[scope].fields.contains(&field));
            let applies = is_around || self.count(scope).low > Number::ZERO;
            return if applies { self.confine_below(below, comparison, target) } else { ANYTHING };
        };
        let each =
            instances.map(|at| self.in_instance(scope, at, |state| state.confine_below(below, comparison, target)));
        each.fold(ANYTHING, Interval::meet)
    }

    fn confine_sides(&mut self, left: &Term, relation: Relation, right: &Term, target: Target) -> Interval {
        if self.schema.is_text(left) || self.schema.is_text(right) {
            return ANYTHING;
        }
        let [a, b] = [self.evaluate(left), self.evaluate(right)];
        self.confine_both((left, a, related(a, relation, b)), (right, b, related(b, relation.mirrored(), a)), target)
    }

    /// Each is a term, what it can be, and what it must be.
    fn confine_both(&mut self, left: Operand, right: Operand, target: Target) -> Interval {
        let open = [left, right].into_iter().filter(|(_, possible, _)| !possible.is_point());
        open.map(|(term, _, wanted)| self.confine(term, ANYTHING.meet(wanted), target)).fold(ANYTHING, Interval::meet)
    }

    pub fn confine(&mut self, term: &Term, wanted: Interval, target: Target) -> Interval {
        let truth = (wanted.low > Number::ZERO).then_some(true).or((wanted.high < 1i64.into()).then_some(false));
        match (term, truth) {
            (Term::Value(place) | Term::Length(place), _) if self.is_target(place, target) => wanted,
            (Term::Binary(left, operator, right), _) => {
                let [a, b] = [self.evaluate(left), self.evaluate(right)];
                let [for_left, for_right] = operands(wanted, a, *operator, b);
                self.confine_both((left, a, for_left), (right, b, for_right), target)
            }
            (Term::Abs(term), _) => self.confine(term, Interval { low: wanted.negated().low, ..wanted }, target),
            (Term::Min(terms), _) => self.confine_each(terms, member(Fold::Min, wanted), target),
            (Term::Max(terms), _) => self.confine_each(terms, member(Fold::Max, wanted), target),
            (Term::Total(total), _) => {
                self.confine_count(total, wanted, target).meet(self.confine_member(total, wanted, target))
            }
            (Term::Compare(left, relation, right), Some(holds)) => {
                self.confine_sides(left, if holds { *relation } else { relation.opposite() }, right, target)
            }
            (Term::Not(term), Some(holds)) => self.confine(term, Interval::point(i64::from(!holds)), target),
            (Term::And(terms), Some(true)) | (Term::Or(terms), Some(false)) => self.confine_each(terms, wanted, target),
            (Term::And(terms), Some(false)) | (Term::Or(terms), Some(true)) => {
                let ways = Vec::from_iter(terms.iter().filter(|term| self.evaluate(term).overlaps(wanted)));
                ways.into_iter()
                    .map(|way| self.confine(way, wanted, target))
                    .reduce(Interval::union)
                    .unwrap_or(ANYTHING)
            }
            _ => ANYTHING,
        }
    }

    fn confine_each(&mut self, terms: &[Term], wanted: Interval, target: Target) -> Interval {
        terms.iter().map(|term| self.confine(term, wanted, target)).fold(ANYTHING, Interval::meet)
    }

    /// A sum is its count times something that each member could be.
    fn confine_count(&mut self, total: &Total, wanted: Interval, target: Target) -> Interval {
        let is_ahead = total.fold == Fold::Sum && !total.first_only && self.instances(total.over).is_none();
        let Some(count) = self.schema.count_of(total.over).filter(|_| is_ahead) else { return ANYTHING };
        let wanted = factor(wanted, Interval::ALL_WHOLES, self.term_in(total, ANY));
        // A negative count makes an empty loop.
        let low = if wanted.low > Number::ZERO { wanted.low } else { ANYTHING.low };
        self.confine(count, ANYTHING.meet(Interval { low, ..wanted }), target)
    }

    fn confine_member(&mut self, total: &Total, wanted: Interval, target: Target) -> Interval {
        let (others, instance) = match target {
            Target::Every(field) if !total.first_only && self.schema.scopes[total.over].fields.contains(&field) => {
                let one = Interval::point(1i64);
                let count = self.count(total.over).max(one).apply(Operator::Subtract, one);
                (total.fold.repeat(self.term_in(total, ANY), count), ANY)
            }
            _ => match self.total_apart(total) {
                (others, Some(current)) => (others, current),
                (_, None) => return ANYTHING,
            },
        };
        let wanted = match total.fold {
            Fold::Sum | Fold::Count => wanted.apply(Operator::Subtract, others),
            Fold::Product => factor(wanted, self.term_in(total, instance), others),
            fold => member(fold, wanted),
        };
        self.in_instance(total.over, instance, |state| state.confine(&total.term, ANYTHING.meet(wanted), target))
    }

    fn is_target(&mut self, place: &Place, target: Target) -> bool {
        match target {
            Target::Every(field) => place.field == field && place.steps.is_empty(),
            Target::Next(field) => {
                place.field == field && self.instance_of(place) == Some(self.input.columns[field].len())
            }
        }
    }
}

type Operand<'t> = (&'t Term, Interval, Interval);

/// What one of the numbers must be, for their least or greatest to be `wanted`.
fn member(fold: Fold, wanted: Interval) -> Interval {
    match fold {
        Fold::Min => Interval { low: wanted.low, ..ANYTHING },
        Fold::Max => Interval { high: wanted.high, ..ANYTHING },
        _ => ANYTHING,
    }
}

/// What `own` must be, to stand in this relation to something in `other`.
fn related(own: Interval, relation: Relation, other: Interval) -> Interval {
    let gap = Number::from(i64::from(own.is_whole() && other.is_whole()));
    match relation {
        Relation::Less => Interval { high: other.high.apply(Operator::Subtract, gap), ..ANYTHING },
        Relation::AtMost => Interval { high: other.high, ..ANYTHING },
        Relation::Equal => other,
        Relation::Unequal => ANYTHING,
        Relation::AtLeast => Interval { low: other.low, ..ANYTHING },
        Relation::Greater => Interval { low: other.low.apply(Operator::Add, gap), ..ANYTHING },
    }
}

/// What each of `a` and `b` must be, for the result to be `wanted`.
fn operands(wanted: Interval, a: Interval, operator: Operator, b: Interval) -> [Interval; 2] {
    use Operator::*;
    let one = Number::Whole(1);
    // With some slack for rounding.
    let up_to = |most: f64| Interval { high: Number::Real(most * (1.0 + 1e-9)), ..ANYTHING };
    match operator {
        Add => [wanted.apply(Subtract, b), wanted.apply(Subtract, a)],
        Subtract => [wanted.apply(Add, b), a.apply(Subtract, wanted)],
        Multiply => [factor(wanted, a, b), factor(wanted, b, a)],
        Divide if b.low > Number::ZERO => {
            [Interval { high: wanted.high.apply(Add, one), ..wanted }.apply(Multiply, b), ANYTHING]
        }
        Power if b.is_point() && b.low >= one && wanted.high >= Number::ZERO => {
            let roots = up_to(wanted.high.real().powf(1.0 / b.low.real()));
            let is_even = b.low.apply(Remainder, Number::Whole(2)) == Number::ZERO;
            [if is_even { roots.meet(roots.negated()) } else { roots }, ANYTHING]
        }
        Power if a.low > one && wanted.high >= one => [ANYTHING, up_to(wanted.high.real().log(a.low.real()))],
        Divide | Power | Remainder => [ANYTHING; 2],
    }
}

/// What `own` must be, for its product with something in `other` to be `wanted`.
fn factor(wanted: Interval, own: Interval, mut other: Interval) -> Interval {
    if matches!(other.low, Number::Whole(0)) && wanted.low > Number::ZERO {
        other.low = Number::Whole(1);
    }
    if other.low > Number::ZERO && own.is_whole() {
        return wanted.apply(Operator::Divide, other);
    }
    let quotient = wanted.to_real().apply(Operator::Divide, other);
    let [less, more] = [1.0 - 1e-9, 1.0 + 1e-9].map(Number::Real);
    quotient.apply(Operator::Multiply, Interval::between(less, more))
}
