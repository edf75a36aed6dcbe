//! An expression whose names have been looked up. A condition is a term that comes to 1 or 0.

use std::sync::Arc;

use super::automaton::Automaton;
use super::expression::Relation;
use super::fold::Fold;
use super::number::{Number, Operator};
use super::pattern::WordPattern;

/// Both count in the order in which the input is read.
pub type FieldId = usize;
pub type ScopeId = usize;

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Constant(Number),
    Text(String),
    Value(Place),
    Length(Place),
    Occurs(Place, String),
    Matches(Place, Box<Matcher>),
    /// A word's character, as its code. The scope is that of the word's letters.
    Letter(Place, ScopeId, Box<Term>),
    /// The elements of a name that several forms share. At most one of them is there.
    Whichever(Vec<Term>),
    /// That of a quantifier, by how many others lie around it.
    Variable(usize),
    /// The number of the current instance of a loop, or of the current letter.
    Position(ScopeId),
    Binary(Box<Term>, Operator, Box<Term>),
    Min(Vec<Term>),
    Max(Vec<Term>),
    Gcd(Vec<Term>),
    Abs(Box<Term>),
    Prime(Box<Term>),
    Compare(Box<Term>, Relation, Box<Term>),
    Not(Box<Term>),
    And(Vec<Term>),
    Or(Vec<Term>),
    Total(Box<Total>),
    Quantified(Box<Quantified>),
    Earlier(Box<Earlier>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub field: FieldId,
    /// For an element of a neighbouring array: the loop whose position picks it.
    pub along: Option<ScopeId>,
    /// The way down to an element that indices pick. With none, it is the value in the current instance.
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub scope: ScopeId,
    /// `None` for a form.
    pub index: Option<Term>,
}

/// Where a state keeps what it has worked out of a term. It is no part of the term's meaning.
#[derive(Clone, Copy, Debug)]
pub struct Slot(pub usize);

impl PartialEq for Slot {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Debug)]
pub struct Matcher {
    pub pattern: WordPattern,
    /// A guard has it, to look ahead. Checking goes by the pattern.
    pub automaton: Option<(Slot, Arc<Automaton>)>,
}

impl PartialEq for Matcher {
    fn eq(&self, other: &Self) -> bool {
        self.pattern == other.pattern
    }
}

/// A term folded over the instances of a scope.
#[derive(Clone, Debug, PartialEq)]
pub struct Total {
    pub slot: Slot,
    pub fold: Fold,
    pub over: ScopeId,
    pub term: Term,
    pub first_only: bool,
    pub known: Known,
}

/// When a term has its last value in an instance of a loop.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Known {
    WithInstance,
    WithLoop,
    Later,
    /// It has another value at each position of a quantifier around it.
    ByPosition,
}

/// As in `all(i in 2..n: …)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Quantified {
    pub fold: Fold,
    pub variable: usize,
    pub first: Term,
    pub last: Term,
    pub body: Term,
    /// If it has one value in each instance of a scope: where that is kept, and the scope.
    pub kept: Option<(Slot, ScopeId)>,
}

/// How many earlier turns of a loop met a condition, with the keys as they are now.
#[derive(Clone, Debug, PartialEq)]
pub struct Earlier {
    pub slot: Slot,
    pub over: ScopeId,
    pub keys: Vec<Term>,
    pub turns: Vec<Turn>,
}

/// What the condition and the keys are in one kind of turn.
#[derive(Clone, Debug, PartialEq)]
pub struct Turn {
    /// The forms that it takes, from the loop down.
    pub forms: Vec<ScopeId>,
    pub condition: Term,
    pub keys: Vec<Term>,
}

impl Place {
    pub fn of(field: FieldId) -> Self {
        Self { field, along: None, steps: Vec::new() }
    }

    /// The outermost loop that an index picks from.
    pub fn indexed_loop(&self) -> Option<ScopeId> {
        self.steps.first().map(|step| step.scope)
    }
}

impl Term {
    pub fn whole(number: i128) -> Self {
        Self::Constant(Number::Whole(number))
    }

    pub fn of(field: FieldId) -> Self {
        Self::Value(Place::of(field))
    }

    pub fn apply(self, operator: Operator, other: Self) -> Self {
        Self::Binary(self.into(), operator, other.into())
    }

    pub fn compare(self, relation: Relation, other: Self) -> Self {
        Self::Compare(self.into(), relation, other.into())
    }

    /// How many integers there are from `first` to `last`, both included.
    pub fn count_between(first: Self, last: Self) -> Self {
        last.apply(Operator::Subtract, first).apply(Operator::Add, Self::whole(1))
    }

    /// The opposite condition, with the `not` as far inside as it goes.
    pub fn negated(self) -> Self {
        let each = |terms: Vec<Self>| terms.into_iter().map(Self::negated).collect();
        match self {
            Self::Not(term) => *term,
            Self::And(terms) => Self::Or(each(terms)),
            Self::Or(terms) => Self::And(each(terms)),
            // An element may be missing, and then neither a comparison nor its opposite holds. A count never is.
            Self::Compare(left, relation, right) if left.is_count() && matches!(*right, Self::Constant(_)) => {
                Self::Compare(left, relation.opposite(), right)
            }
            Self::Quantified(quantified) => {
                let fold = if quantified.fold == Fold::All { Fold::Any } else { Fold::All };
                Self::Quantified(Quantified { fold, body: quantified.body.negated(), ..*quantified }.into())
            }
            other => Self::Not(other.into()),
        }
    }

    pub fn is_count(&self) -> bool {
        matches!(self, Self::Total(total) if total.fold == Fold::Count)
    }

    /// Whether it is a comparison, or is made of conditions.
    pub fn is_logic(&self) -> bool {
        match self {
            Self::Compare(..) | Self::Not(_) | Self::And(_) | Self::Or(_) => true,
            Self::Quantified(quantified) => matches!(quantified.fold, Fold::All | Fold::Any),
            _ => false,
        }
    }

    pub fn place(&self) -> Option<&Place> {
        match self {
            Self::Value(place) | Self::Length(place) | Self::Occurs(place, _) => Some(place),
            Self::Matches(place, _) | Self::Letter(place, ..) => Some(place),
            _ => None,
        }
    }

    pub fn place_mut(&mut self) -> Option<&mut Place> {
        match self {
            Self::Value(place) | Self::Length(place) | Self::Occurs(place, _) => Some(place),
            Self::Matches(place, _) | Self::Letter(place, ..) => Some(place),
            _ => None,
        }
    }

    /// The terms that it is made of, apart from those that it takes in other instances.
    pub fn parts(&self) -> Vec<&Self> {
        fn indices(place: &Place) -> impl Iterator<Item = &Term> {
            place.steps.iter().filter_map(|step| step.index.as_ref())
        }
        match self {
            Self::Constant(_) | Self::Text(_) | Self::Variable(_) | Self::Position(_) | Self::Total(_) => Vec::new(),
            Self::Value(place) | Self::Length(place) | Self::Occurs(place, _) | Self::Matches(place, _) => {
                indices(place).collect()
            }
            Self::Letter(place, _, index) => indices(place).chain([&**index]).collect(),
            Self::Binary(left, _, right) | Self::Compare(left, _, right) => vec![left, right],
            Self::Min(terms) | Self::Max(terms) | Self::Gcd(terms) => terms.iter().collect(),
            Self::And(terms) | Self::Or(terms) | Self::Whichever(terms) => terms.iter().collect(),
            Self::Abs(term) | Self::Prime(term) | Self::Not(term) => vec![term],
            Self::Quantified(quantified) => vec![&quantified.first, &quantified.last, &quantified.body],
            Self::Earlier(earlier) => earlier.keys.iter().collect(),
        }
    }

    pub fn parts_mut(&mut self) -> Vec<&mut Self> {
        fn indices(place: &mut Place) -> impl Iterator<Item = &mut Term> {
            place.steps.iter_mut().filter_map(|step| step.index.as_mut())
        }
        match self {
            Self::Constant(_) | Self::Text(_) | Self::Variable(_) | Self::Position(_) | Self::Total(_) => Vec::new(),
            Self::Value(place) | Self::Length(place) | Self::Occurs(place, _) | Self::Matches(place, _) => {
                indices(place).collect()
            }
            Self::Letter(place, _, index) => indices(place).chain([&mut **index]).collect(),
            Self::Binary(left, _, right) | Self::Compare(left, _, right) => vec![left, right],
            Self::Min(terms) | Self::Max(terms) | Self::Gcd(terms) => terms.iter_mut().collect(),
            Self::And(terms) | Self::Or(terms) | Self::Whichever(terms) => terms.iter_mut().collect(),
            Self::Abs(term) | Self::Prime(term) | Self::Not(term) => vec![term],
            Self::Quantified(quantified) => vec![&mut quantified.first, &mut quantified.last, &mut quantified.body],
            Self::Earlier(earlier) => earlier.keys.iter_mut().collect(),
        }
    }

    /// Itself, its parts, their parts, and so on.
    pub fn nodes(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.parts().into_iter().flat_map(Self::nodes)).collect()
    }

    /// The same, with what it takes in other instances.
    pub fn all_nodes(&self) -> Vec<&Self> {
        let mut inside = self.parts();
        match self {
            Self::Total(total) => inside.push(&total.term),
            Self::Earlier(earlier) => {
                inside.extend(earlier.turns.iter().flat_map(|turn| turn.keys.iter().chain([&turn.condition])))
            }
            _ => {}
        }
        [self].into_iter().chain(inside.into_iter().flat_map(Self::all_nodes)).collect()
    }

    /// All that it names, inside totals too.
    pub fn fields(&self) -> Vec<FieldId> {
        self.all_nodes().into_iter().filter_map(Self::place).map(|place| place.field).collect()
    }

    /// Only a rule's own sides may, since their work is counted.
    pub fn goes_through_positions(&self) -> bool {
        self.all_nodes().iter().any(|node| matches!(node, Self::Quantified(_) | Self::Earlier(_)))
    }

    /// The variables that it has and does not bind.
    pub fn free_variables(&self) -> Vec<usize> {
        let nodes = self.all_nodes();
        let binds = |variable| nodes.iter().any(|node| matches!(node, Self::Quantified(it) if it.variable == variable));
        let variables = nodes.iter().filter_map(|node| if let Self::Variable(id) = node { Some(*id) } else { None });
        variables.filter(|&variable| !binds(variable)).collect()
    }

    pub fn substitute(&mut self, variable: usize, value: &Self) {
        match self {
            Self::Variable(own) if *own == variable => *self = value.clone(),
            Self::Total(total) => total.term.substitute(variable, value),
            _ => self.parts_mut().into_iter().for_each(|part| part.substitute(variable, value)),
        }
        // With `i` as `x+1`, `a[i-1]` is `a[x]`.
        if let Self::Binary(sum, outer @ (Operator::Add | Operator::Subtract), offset) = self
            && let Self::Binary(term, inner @ (Operator::Add | Operator::Subtract), undone) = &**sum
            && (inner != outer && undone == offset)
        {
            *self = (**term).clone();
        }
    }

    /// The loop that must end before this node is known.
    pub fn awaited_loop(&self) -> Option<ScopeId> {
        match self {
            Self::Total(total) => Some(total.over),
            _ => self.place()?.indexed_loop(),
        }
    }
}
