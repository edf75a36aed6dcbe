//! The one kind of tree: what the grammar makes of a phrase, and what that means once its symbols are looked up.

use std::rc::Rc;

use judge_schema::{Number, Operator};

#[derive(Clone, Debug, PartialEq)]
pub enum Formula {
    Number(Number),
    Text(String),
    /// A word or a letter of the statement. Among variables, it is an index such as `i`.
    Name(String),
    /// The index that stands for every position.
    Each,
    /// A variable of the input, with an index for each of its first few axes.
    Cell(usize, Vec<Formula>),
    /// An operator that rules have is spelled as they spell it. The grammar names the others.
    Apply(&'static str, Rc<[Formula]>),
}

const OPERATORS: [(&str, Operator); 6] = [
    ("+", Operator::Add),
    ("-", Operator::Subtract),
    ("*", Operator::Multiply),
    ("/", Operator::Divide),
    ("%", Operator::Remainder),
    ("^", Operator::Power),
];

/// Each relation, the one that holds with its sides exchanged, and the one that holds when it does not.
const RELATIONS: [[&str; 3]; 6] =
    [["<", ">", ">="], ["<=", ">=", ">"], ["==", "==", "!="], ["!=", "!=", "=="], [">=", "<=", "<"], [">", "<", "<="]];

pub fn is_arithmetic(operator: &str) -> bool {
    OPERATORS.iter().any(|(sign, _)| *sign == operator)
}

pub fn is_relation(operator: &str) -> bool {
    RELATIONS.iter().any(|[own, ..]| *own == operator)
}

pub fn mirrored(relation: &'static str) -> &'static str {
    RELATIONS.iter().find(|[own, ..]| *own == relation).map_or(relation, |[_, mirrored, _]| mirrored)
}

pub fn whole(number: i128) -> Formula {
    Formula::Number(Number::Whole(number))
}

pub fn apply(operator: &'static str, parts: impl IntoIterator<Item = Formula>) -> Formula {
    Formula::Apply(operator, parts.into_iter().collect())
}

/// Joins the parts by `and` or by `or`, flatly. With none, `and` always holds.
pub fn joined(operator: &'static str, parts: impl IntoIterator<Item = Formula>) -> Formula {
    let mut flat: Vec<Formula> = parts.into_iter().flat_map(|part| part.split(operator).to_vec()).collect();
    if flat.len() == 1 { flat.remove(0) } else { apply(operator, flat) }
}

pub fn all_of(parts: impl IntoIterator<Item = Formula>) -> Formula {
    joined("and", parts)
}

impl Formula {
    /// Its operator and what that applies to. A leaf has neither.
    pub fn parts(&self) -> (&'static str, &[Self]) {
        match self {
            Self::Apply(operator, parts) => (operator, parts),
            _ => ("", &[]),
        }
    }

    pub fn operator(&self) -> &'static str {
        self.parts().0
    }

    /// What the operator joins here, or else the formula alone.
    pub fn split(&self, operator: &str) -> &[Self] {
        if self.operator() == operator { self.parts().1 } else { std::slice::from_ref(self) }
    }

    /// Only one that is small enough to add to others.
    pub fn as_whole(&self) -> Option<i128> {
        let Self::Number(Number::Whole(number)) = self else { return None };
        Some(*number).filter(|number| number.unsigned_abs() < 1 << 120)
    }

    pub fn as_name(&self) -> Option<&str> {
        if let Self::Name(name) = self { Some(name) } else { None }
    }

    pub fn as_cell(&self) -> Option<(usize, &[Self])> {
        if let Self::Cell(variable, indices) = self { Some((*variable, indices)) } else { None }
    }

    /// Itself and all that is inside it, indices too.
    pub fn descendants(&self) -> Vec<&Self> {
        let inside = self.as_cell().map_or(self.parts().1, |(_, indices)| indices);
        [self].into_iter().chain(inside.iter().flat_map(Self::descendants)).collect()
    }

    pub fn cells(&self) -> Vec<(usize, &[Self])> {
        self.descendants().into_iter().filter_map(Self::as_cell).collect()
    }

    pub fn names(&self) -> Vec<&str> {
        self.descendants().into_iter().filter_map(Self::as_name).collect()
    }

    /// Whether it picks no element.
    pub fn is_bare(&self) -> bool {
        self.cells().iter().all(|(_, indices)| indices.iter().all(|index| *index == Self::Each))
    }

    pub fn is_constant(&self) -> bool {
        self.cells().is_empty() && self.names().is_empty()
    }

    /// With what `change` gives in place of each part, looking inside those for which it gives nothing.
    pub fn replaced(&self, change: &dyn Fn(&Self) -> Option<Self>) -> Self {
        let inner = |parts: &[Self]| Vec::from_iter(parts.iter().map(|part| part.replaced(change)));
        change(self).unwrap_or_else(|| match self {
            Self::Cell(variable, indices) => Self::Cell(*variable, inner(indices)),
            Self::Apply(operator, parts) => match &inner(parts)[..] {
                [left, right] => left.to(operator, right),
                parts => apply(operator, parts.to_vec()),
            },
            leaf => leaf.clone(),
        })
    }

    /// Applies an operator with two sides, and works out arithmetic on numbers.
    pub fn to(&self, operator: &'static str, other: &Self) -> Self {
        let arithmetic = OPERATORS.iter().find(|(sign, _)| *sign == operator);
        let result = match (self, arithmetic, other) {
            (Self::Number(left), Some((_, arithmetic)), Self::Number(right)) => left.apply(*arithmetic, *right),
            _ => return apply(operator, [self.clone(), other.clone()]),
        };
        match result {
            // A power such as 10^1000 must keep its digits.
            Number::Real(real) if !(..1e30).contains(&real.abs()) => apply(operator, [self.clone(), other.clone()]),
            // 2.5*10^5 is an integer.
            Number::Real(real) if real.abs() >= 1e3 && (real - real.round()).abs() < 1e-6 => {
                whole(real.round() as i128)
            }
            _ => Self::Number(result),
        }
    }

    /// `n-1` is `n` and -1. A number has no first part.
    pub fn shift(&self) -> (Option<&Self>, i128) {
        match self.parts() {
            (operator @ ("+" | "-"), [base, Self::Number(Number::Whole(number))]) => {
                let (base, earlier) = base.shift();
                (base, if operator == "+" { earlier.saturating_add(*number) } else { earlier.saturating_sub(*number) })
            }
            _ => self.as_whole().map_or((Some(self), 0), |number| (None, number)),
        }
    }

    pub fn plus(&self, offset: i128) -> Self {
        let (base, earlier) = self.shift();
        match (base, earlier.saturating_add(offset)) {
            (None, sum) => whole(sum),
            (Some(base), 0) => base.clone(),
            (Some(base), sum) => base.to(if sum > 0 { "+" } else { "-" }, &whole(sum.saturating_abs())),
        }
    }

    /// How much greater it is than the other, if that is a number.
    pub fn minus(&self, other: &Self) -> Option<i128> {
        let [(ours, offset), (theirs, other_offset)] = [self, other].map(Self::shift);
        (ours == theirs).then(|| offset.saturating_sub(other_offset))
    }

    /// What a comparison says of `subject`: the relation, and the other side.
    pub fn about(&self, subject: &Self) -> Option<(&'static str, &Self)> {
        match self.parts() {
            (relation, [left, right]) if is_relation(relation) && left == subject => Some((relation, right)),
            (relation, [left, right]) if is_relation(relation) && right == subject => Some((mirrored(relation), left)),
            _ => None,
        }
    }

    /// `None` for a property, whose denial no rule can say.
    pub fn negated(&self) -> Option<Self> {
        let each = |parts: &[Self]| parts.iter().map(Self::negated).collect::<Option<Vec<_>>>();
        match self.parts() {
            ("and", parts @ [_, ..]) => Some(joined("or", each(parts)?)),
            ("or", parts) => Some(all_of(each(parts)?)),
            ("not", [claim]) => Some(claim.clone()),
            ("among" | "matches" | "prime", _) => Some(apply("not", [self.clone()])),
            (relation, [left, right]) => Some(left.to(RELATIONS.iter().find(|[own, ..]| *own == relation)?[2], right)),
            _ => None,
        }
    }
}

/// The first and the last index of an array or a repeat.
#[derive(Clone, Debug, PartialEq)]
pub struct Range {
    pub first: Formula,
    pub last: Formula,
}

impl Range {
    pub fn of_count(count: Formula) -> Self {
        Self { first: whole(1), last: count }
    }

    pub fn count(&self) -> Formula {
        match self.first.shift() {
            (None, first) => self.last.plus(1 - first),
            (Some(base), offset) => self.last.to("-", base).plus(1 - offset),
        }
    }
}

/// The first of each that are equal, in their order.
pub fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    items.into_iter().for_each(|item| kept.extend((!kept.contains(&item)).then_some(item)));
    kept
}
