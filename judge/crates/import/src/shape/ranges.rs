//! Chooses which facts are the bounds of a value, and works out the bounds that they only imply.

use crate::constraints::{Fact, bounds};
use judge_schema::{Expression, Function, Number, Operator, Relation, Span};

/// How many comparisons an implied bound may pass through.
const LONGEST_CHAIN: usize = 8;

pub struct Ranges<'a> {
    pub facts: &'a [Fact],
    /// The names that a bound may use.
    pub visible: &'a [String],
    /// Whether a name is that of a real number.
    pub is_real: &'a dyn Fn(&str) -> bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Low,
    High,
}

impl Ranges<'_> {
    /// Also the indices of the facts that it says in full.
    pub fn of(&self, subject: &Expression) -> (Span, Vec<usize>) {
        let mut span = Span::default();
        let mut said = Vec::new();
        for (index, fact) in self.facts.iter().enumerate() {
            let Some((relation, bound)) = fact.about(subject).filter(|(_, bound)| self.is_known(bound)) else {
                continue;
            };
            if let Some(own) = bounds::span(relation, bound, self.is_whole(subject) && self.is_whole(bound)) {
                span.narrow(&own);
                said.push(index);
            }
        }
        for (side, ends) in [(Side::Low, &mut span.low), (Side::High, &mut span.high)] {
            keep_tightest_number(ends, side);
            if ends.is_empty() {
                ends.extend(self.implied(subject, side, &[]));
            }
        }
        (span, said)
    }

    fn is_whole(&self, expression: &Expression) -> bool {
        !expression.names().into_iter().any(self.is_real)
    }

    fn is_known(&self, expression: &Expression) -> bool {
        match expression {
            Expression::Number(_) => true,
            Expression::Name(name) => self.visible.contains(name),
            Expression::Binary(left, _, right) => self.is_known(left) && self.is_known(right),
            Expression::Call(Function::Sum | Function::Count | Function::Occurs, _) | Expression::Text(_) => false,
            Expression::Call(_, arguments) => arguments.iter().all(|argument| self.is_known(argument)),
            _ => false,
        }
    }

    /// From `k≤n` and `n≤9`, or from `n*m≤9`. `path` has the subjects that wait for it.
    fn implied(&self, subject: &Expression, side: Side, path: &[&Expression]) -> Option<Expression> {
        if path.len() > LONGEST_CHAIN || path.contains(&subject) {
            return None;
        }
        let path = [path, &[subject]].concat();
        let mut direct = self.facts.iter().filter_map(|fact| fact.about(subject));
        let by_comparison = direct.find_map(|(relation, bound)| {
            let is_whole = self.is_whole(subject) && self.is_whole(bound);
            self.end(relation, bound, is_whole, side, &path)
        });
        by_comparison.or_else(|| self.facts.iter().find_map(|fact| self.as_part(fact, subject, side, &path)))
    }

    /// From a fact about a sum or product that has the subject in it.
    fn as_part(&self, fact: &Fact, subject: &Expression, side: Side, path: &[&Expression]) -> Option<Expression> {
        let Fact::Compare(left, relation, right) = fact else { return None };
        let sides = [(left, *relation, right), (right, relation.mirrored(), left)];
        let (whole, relation, bound) = sides.into_iter().find(|(whole, ..)| grows_with(whole, subject))?;
        if side == Side::High {
            return self.end(relation, bound, false, side, path);
        }
        // A positive product has no factor that is 0.
        let least = self.end(relation, bound, true, side, path)?;
        let is_positive = matches!(least, Expression::Number(least) if least > Number::ZERO);
        let is_multiple =
            matches!(whole, Expression::Binary(factor, Operator::Multiply, _) if factor.names().is_empty());
        (is_positive && is_multiple).then(|| Expression::whole(1))
    }

    /// The end of a range that a comparison with `bound` gives, if it is on that side.
    fn end(
        &self,
        relation: Relation,
        bound: &Expression,
        is_whole: bool,
        side: Side,
        path: &[&Expression],
    ) -> Option<Expression> {
        let offset = match (relation, side) {
            (Relation::Equal, _) | (Relation::AtMost, Side::High) | (Relation::AtLeast, Side::Low) => 0,
            (Relation::Less, Side::High) => -i128::from(is_whole),
            (Relation::Greater, Side::Low) => i128::from(is_whole),
            _ => return None,
        };
        Some(self.extreme(bound, side, path)?.plus(offset))
    }

    /// The least or the greatest that an expression can be, in names that are known.
    fn extreme(&self, expression: &Expression, side: Side, path: &[&Expression]) -> Option<Expression> {
        let opposite = if side == Side::Low { Side::High } else { Side::Low };
        match expression {
            _ if self.is_known(expression) => Some(expression.clone()),
            Expression::Binary(left, operator, right) if *operator != Operator::Remainder => {
                let falls = matches!(operator, Operator::Subtract | Operator::Divide);
                let left = self.extreme(left, side, path)?;
                let right = self.extreme(right, if falls { opposite } else { side }, path)?;
                Some(left.apply(*operator, right))
            }
            Expression::Call(Function::Min, parts) if side == Side::High => {
                parts.iter().find_map(|part| self.extreme(part, side, path))
            }
            // Some bound must be written, and the rule that this comes from keeps the true one.
            Expression::Call(Function::Sum, _) if side == Side::High => {
                self.implied(expression, side, path).or(Some(Expression::whole(10i128.pow(18))))
            }
            Expression::Call(Function::Sum, parts) => self
                .extreme(&parts[0], side, path)
                .filter(|least| matches!(least, Expression::Number(number) if *number >= Number::ZERO)),
            _ => self.implied(expression, side, path),
        }
    }
}

/// Whether `whole` is a sum or product that has `part` in it.
fn grows_with(whole: &Expression, part: &Expression) -> bool {
    match whole {
        _ if whole == part => true,
        Expression::Binary(left, Operator::Add | Operator::Multiply, right) => {
            grows_with(left, part) || grows_with(right, part)
        }
        Expression::Binary(base, Operator::Power, _) => grows_with(base, part),
        Expression::Call(Function::Sum | Function::Max, parts) => parts.iter().any(|own| grows_with(own, part)),
        _ => false,
    }
}

fn keep_tightest_number(ends: &mut Vec<Expression>, side: Side) {
    let numbers = ends.iter().filter_map(|end| if let Expression::Number(number) = end { Some(*number) } else { None });
    let tightest = numbers.reduce(|a, b| if side == Side::Low { a.max(b) } else { a.min(b) });
    ends.retain(|end| !matches!(end, Expression::Number(number) if Some(*number) != tightest));
}
