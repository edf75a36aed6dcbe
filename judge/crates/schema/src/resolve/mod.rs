//! Looks up the names in an expression.

mod aggregates;
mod elements;
mod levels;
mod properties;

pub use levels::{align, home, level};
pub use properties::{PROPERTIES, property};

use crate::expression::{Connective, Expression, Function, Span};
use crate::fold::Fold;
use crate::measures::{MAX_BOUNDS_BEHIND, is_quick_to_bound};
use crate::model::{Bounds, FieldId, Place, Role, Schema, ScopeId, Term, Written};
use crate::number::Operator;
use crate::pattern::WordPattern;
use crate::term::{Matcher, Total};

/// A name that several forms share is looked up in each, which multiplies with every `count` around it.
const MAX_TERMS: usize = 20_000;
/// Of sums, counts and the like inside each other. Each doubles the work of looking ahead.
const MAX_NESTING: usize = 8;

/// What is wrong, and the name to point at.
#[derive(Debug)]
pub struct Misuse {
    pub name: String,
    pub cause: String,
}

impl Misuse {
    pub fn new(name: &str, cause: String) -> Self {
        Self { name: name.into(), cause }
    }
}

fn code_of(text: &str) -> Result<Term, Misuse> {
    let letter = text.parse::<char>().map_err(|_| Misuse::new(text, "expected one character".into()))?;
    Ok(Term::whole(u32::from(letter).into()))
}

pub struct Resolver<'a> {
    pub schema: &'a mut Schema,
    /// Where a name is used twice, the one that is seen from here counts.
    viewpoint: ScopeId,
    /// Those of the quantifiers around, outermost first.
    variables: Vec<String>,
    terms: usize,
    nesting: usize,
}

impl<'a> Resolver<'a> {
    pub fn new(schema: &'a mut Schema, viewpoint: ScopeId) -> Self {
        Self { schema, viewpoint, variables: Vec::new(), terms: 0, nesting: 0 }
    }

    pub fn field(&self, name: &str) -> Result<FieldId, Misuse> {
        self.nearest(&self.schema.named(name)).ok_or_else(|| {
            let mut known: Vec<&str> = self.schema.fields.iter().map(|field| field.name.as_str()).collect();
            known.dedup();
            let choices = if known.is_empty() { "a number".into() } else { format!("one of {}", known.join(", ")) };
            Misuse::new(name, format!("{name} is not defined before this; expected {choices}"))
        })
    }

    fn nearest(&self, fields: &[FieldId]) -> Option<FieldId> {
        let is_visible = |&&field: &&FieldId| self.schema.encloses(self.schema.fields[field].scope, self.viewpoint);
        fields.iter().rfind(is_visible).or(fields.last()).copied()
    }

    /// One of the sizes of a method's argument.
    fn size(&self, name: &str, role: Role) -> Option<Term> {
        let fields = self.schema.fields.iter().enumerate();
        let sizes = fields.filter(|(_, field)| field.name == name && field.role == role).map(|(id, _)| id);
        self.nearest(&Vec::from_iter(sizes)).map(Term::of)
    }

    /// For a field, or the count of a loop, that is being added at the viewpoint.
    pub fn bound(&mut self, expression: &Expression) -> Result<Written, Misuse> {
        let mut term = self.number(expression)?;
        align(self.schema, &mut term, self.viewpoint)?;
        let misplaced = |reason: &str| Misuse::new("", format!("{expression} {reason}; write this as a rule"));
        let nodes = term.all_nodes();
        if nodes.iter().filter_map(|node| node.awaited_loop()).any(|scope| self.schema.encloses(scope, self.viewpoint))
        {
            return Err(misplaced("is not known until its repeat ends"));
        }
        if term.goes_through_positions() {
            return Err(misplaced("goes through other positions"));
        }
        if !is_quick_to_bound(self.schema, &term) {
            return Err(misplaced(&format!("rests on more than {MAX_BOUNDS_BEHIND} other bounds")));
        }
        Ok(Written { term, text: expression.to_string() })
    }

    pub fn bounds(&mut self, span: &Span) -> Result<Bounds, Misuse> {
        let mut each = |bounds: &[Expression]| bounds.iter().map(|bound| self.bound(bound)).collect::<Result<_, _>>();
        Ok(Bounds::new(each(&span.low)?, each(&span.high)?))
    }

    fn is_text(&self, term: &Term) -> bool {
        self.schema.is_text(term) || matches!(term, Term::Letter(..))
    }

    pub fn number(&mut self, expression: &Expression) -> Result<Term, Misuse> {
        let term = self.term(expression)?;
        if self.is_text(&term) {
            let name = expression.to_string();
            return Err(Misuse::new(&name, format!("{name} is a word; expected a number, such as length({name})")));
        }
        Ok(term)
    }

    pub fn condition(&mut self, expression: &Expression) -> Result<Term, Misuse> {
        if !expression.is_condition() {
            let name = expression.to_string();
            return Err(Misuse::new(&name, format!("{name} is not a condition; expected one such as {name} != 0")));
        }
        self.term(expression)
    }

    /// Those of a comparison.
    pub fn sides(&mut self, left: &Expression, right: &Expression) -> Result<[Term; 2], Misuse> {
        let [left_term, right_term] = [self.term(left)?, self.term(right)?];
        let sides = [self.beside(&left_term, &right_term)?, self.beside(&right_term, &left_term)?];
        if sides == [None, None] && self.is_text(&left_term) != self.is_text(&right_term) {
            let cause = format!("{left} and {right} are a word and a number, which cannot be compared");
            return Err(Misuse::new("", cause));
        }
        let [left, right] = sides;
        Ok([left.unwrap_or(left_term), right.unwrap_or(right_term)])
    }

    /// The number that a text stands for beside a letter, or beside the method of a call.
    fn beside(&self, text: &Term, other: &Term) -> Result<Option<Term>, Misuse> {
        let Term::Text(text) = text else { return Ok(None) };
        if let Term::Letter(..) = other {
            return code_of(text).map(Some);
        }
        let Some(methods) = self.schema.methods_of(other) else { return Ok(None) };
        let unknown =
            || Misuse::new(text, format!("there is no method {text}; expected one of {}", methods.join(", ")));
        let position = methods.iter().position(|method| method == text).ok_or_else(unknown)?;
        Ok(Some(Term::whole(position as i128 + 1)))
    }

    fn check_size(&self) -> Result<(), Misuse> {
        let too_large = || Misuse::new("", format!("this has more than {MAX_TERMS} parts, with those for each form"));
        if self.terms > MAX_TERMS { Err(too_large()) } else { Ok(()) }
    }

    fn nested(&mut self, resolve: impl FnOnce(&mut Self) -> Result<Term, Misuse>) -> Result<Term, Misuse> {
        if self.nesting == MAX_NESTING {
            return Err(Misuse::new("", format!("sums, counts and the like nest at most {MAX_NESTING} deep")));
        }
        self.nesting += 1;
        let term = resolve(self);
        self.nesting -= 1;
        term
    }

    fn term(&mut self, expression: &Expression) -> Result<Term, Misuse> {
        self.terms += 1;
        self.check_size()?;
        Ok(match expression {
            Expression::Number(number) => Term::Constant(*number),
            Expression::Text(text) => Term::Text(text.clone()),
            Expression::Name(name) => match self.variables.iter().rposition(|variable| variable == name) {
                Some(variable) => Term::Variable(variable),
                None => Term::of(self.field(name)?),
            },
            Expression::Element(name, indices) => self.element(name, indices)?,
            Expression::Binary(left, operator, right) => self.number(left)?.apply(*operator, self.number(right)?),
            Expression::Call(function, arguments) => self.call(*function, arguments)?,
            Expression::Compare(left, relation, right) => {
                let [left, right] = self.sides(left, right)?;
                left.compare(*relation, right)
            }
            Expression::Not(condition) => self.condition(condition)?.negated(),
            Expression::Logic(left, connective, right) => {
                let [left, right] = [self.condition(left)?, self.condition(right)?];
                match connective {
                    Connective::And => Term::And(vec![left, right]),
                    Connective::Or => Term::Or(vec![left, right]),
                    Connective::Implies => Term::Or(vec![left.negated(), right]),
                }
            }
            Expression::Quantified(function, positions, body) => {
                self.nested(|inner| inner.quantified(*function, positions, body))?
            }
        })
    }

    fn call(&mut self, function: Function, arguments: &[Expression]) -> Result<Term, Misuse> {
        let mut numbers = || arguments.iter().map(|argument| self.number(argument)).collect::<Result<Vec<_>, _>>();
        match (function, arguments) {
            (Function::Min, [_, _, ..]) => Ok(Term::Min(numbers()?)),
            (Function::Max, [_, _, ..]) => Ok(Term::Max(numbers()?)),
            (Function::Gcd, [_, _, ..]) => Ok(Term::Gcd(numbers()?)),
            (Function::Abs, [argument]) => Ok(Term::Abs(self.number(argument)?.into())),
            (Function::Prime, [argument]) => Ok(Term::Prime(self.number(argument)?.into())),
            (Function::Length, [word]) => Ok(Term::Length(self.word(word)?)),
            (Function::Ord, [Expression::Text(text)]) => code_of(text),
            (Function::Ord, [character]) => match self.term(character)? {
                // The sum is a number, where the letter alone is text.
                letter @ Term::Letter(..) => Ok(letter.apply(Operator::Add, Term::whole(0))),
                _ => Err(Misuse::new("ord", "expected one character, as in ord(s[i])".into())),
            },
            (Function::FirstLength, [word]) => {
                let place = self.word(word)?;
                let total = self.schema.total(Fold::Sum, self.schema.fields[place.field].scope, Term::Length(place));
                Ok(Term::Total(Total { first_only: true, ..total }.into()))
            }
            (Function::Count, [Expression::Name(name)]) => self.count(name),
            (Function::Count, [Expression::Element(name, indices)]) if indices.len() == 1 => {
                self.row_size(name, &indices[0])
            }
            (Function::Width, [Expression::Name(name)]) => self.size(name, Role::Width).ok_or_else(|| {
                Misuse::new(name, format!("width needs {name} to be a method's array of arrays, with no columns"))
            }),
            (Function::Sum | Function::Product | Function::Min | Function::Max | Function::Gcd, [argument])
            | (Function::Count | Function::All | Function::Any, [argument]) => {
                self.nested(|inner| inner.aggregate(function, argument))
            }
            (Function::Earlier, [condition, keys @ ..]) => self.nested(|inner| inner.earlier(condition, keys)),
            (Function::Occurs, [word, Expression::Text(text)]) if !text.is_empty() => {
                let place = self.word(word)?;
                let scope = place.steps.is_empty().then_some(self.schema.fields[place.field].scope);
                let in_one = Term::Occurs(place, text.clone());
                Ok(scope.and_then(|scope| self.schema.folded(Fold::Sum, in_one.clone(), scope)).unwrap_or(in_one))
            }
            (Function::Matches, [word, Expression::Text(text)]) => {
                let pattern = WordPattern::parse(text).map_err(|cause| Misuse::new(text, cause))?;
                let place = self.word(word)?;
                self.schema.add_letters(place.field);
                Ok(Term::Matches(place, Matcher { pattern, automaton: None }.into()))
            }
            _ => {
                let example = match function {
                    Function::Occurs => "row, \"S\"",
                    Function::Matches => "s, \"[^0].*\"",
                    Function::All | Function::Any => "a > 0",
                    _ => "a",
                };
                Err(Misuse::new(function.name(), format!("expected {}({example})", function.name())))
            }
        }
    }

    fn word(&mut self, expression: &Expression) -> Result<Place, Misuse> {
        let name = expression.to_string();
        match self.term(expression)? {
            term if !self.is_text(&term) => {
                Err(Misuse::new(&name, format!("{name} is a number; expected a word (an array has a count)")))
            }
            Term::Value(place) => Ok(place),
            _ => Err(Misuse::new(&name, format!("expected the name of one word, found {name}"))),
        }
    }

    fn count(&mut self, name: &str) -> Result<Term, Misuse> {
        if let Some(count) = self.size(name, Role::Count) {
            return Ok(count);
        }
        let scope = self.schema.fields[self.field(name)?].scope;
        self.schema.folded(Fold::Sum, Term::whole(1), scope).ok_or_else(|| outside_loops(Function::Count, name))
    }
}

fn outside_loops(function: Function, argument: &str) -> Misuse {
    Misuse::new(function.name(), format!("{} needs an array or a repeat around {argument}", function.name()))
}
