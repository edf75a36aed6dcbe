//! A method's `constraints`, and the schema that they make.

use super::alphabet::Alphabet;
use super::expression::{Expression, Function, Relation, Span};
use super::model::{
    Bounds, Domain, Field, FieldId, PropertyKind, ROOT, Repetition, Role, Schema, ScopeId, Term, Written,
};
use super::number::Number;
use super::resolve::Resolver;
use super::rules::Claim;
use super::state::State;
use super::syntax::Scanner;
use crate::problem::{Scalar, Signature, Type, Value, excerpt};

/// Of one parameter. On an array, `range`, `length` and `chars` apply to each element.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Constraint {
    pub count: Span,
    pub range: Span,
    pub length: Span,
    pub chars: Option<Alphabet>,
    /// No element of an array, or character of a lone string, appears twice.
    pub distinct: bool,
    /// All the strings of an array have one length.
    pub rectangular: bool,
}

impl Constraint {
    pub const KEYS: [&str; 6] = ["count", "range", "length", "chars", "distinct", "rectangular"];

    /// Sets one of [`Self::KEYS`] from its text, for the signature's `parameter`.
    pub fn set(&mut self, key: &str, text: &str, signature: &Signature, parameter: usize) -> Result<(), String> {
        let kind = &signature.parameters[parameter].kind;
        if !applies(key, kind) {
            return Err(format!("{key} does not apply to the type {kind}"));
        }
        let truth = || Value::parse(Scalar::Bool, text).map(|value| value == Value::Bool(true));
        match key {
            "count" => self.count = span(text)?,
            "range" => self.range = span(text)?,
            "length" => self.length = span(text)?,
            "chars" => self.chars = Some(Alphabet::parse(text)?),
            "distinct" => self.distinct = truth()?,
            _ => self.rectangular = truth()?,
        }
        self.bounds().try_for_each(|bound| check_bound(bound, signature))
    }

    /// Whether all that it says makes sense of the signature's `parameter`.
    pub fn suits(&self, signature: &Signature, parameter: usize) -> bool {
        let spans = [&self.count, &self.range, &self.length];
        let [count, range, length] = spans.map(|span| *span != Span::default());
        let is_set = [count, range, length, self.chars.is_some(), self.distinct, self.rectangular];
        let keys_apply = Self::KEYS
            .into_iter()
            .zip(is_set)
            .all(|(key, is_set)| !is_set || applies(key, &signature.parameters[parameter].kind));
        keys_apply
            && !spans.into_iter().any(Span::is_empty)
            && self.bounds().all(|bound| check_bound(bound, signature).is_ok())
    }

    fn bounds(&self) -> impl Iterator<Item = &Expression> {
        [&self.count, &self.range, &self.length].into_iter().flat_map(|span| span.low.iter().chain(&span.high))
    }

    /// The keys that generating needs and it lacks, each with an example.
    fn missing(&self, kind: &Type) -> Vec<&'static str> {
        let keys = [
            ("count", self.count.high.is_empty(), "count: 1..50"),
            ("range", self.range.low.is_empty() || self.range.high.is_empty(), "range: 1..100"),
            ("length", self.length.high.is_empty(), "length: 1..50"),
            ("chars", self.chars.is_none(), "chars: \"a-z\""),
        ];
        keys.into_iter()
            .filter_map(|(key, is_missing, example)| (is_missing && applies(key, kind)).then_some(example))
            .collect()
    }
}

fn is_number(kind: &Type) -> bool {
    matches!(kind.scalar(), Scalar::Int | Scalar::Long | Scalar::Double)
}

fn applies(key: &str, kind: &Type) -> bool {
    let is_string = kind.scalar() == Scalar::String;
    match key {
        "count" => kind.is_array(),
        "range" => is_number(kind),
        "length" => is_string,
        "chars" => is_string || kind.scalar() == Scalar::Char,
        "distinct" => kind.is_array() || is_string,
        _ => kind.is_array() && is_string,
    }
}

impl Expression {
    /// A number such as `12`, `-0.5` or `1e9`.
    pub fn number(text: &str) -> Option<Self> {
        let mut scanner = Scanner::new(text, false);
        let number = scanner.expression().ok().filter(|expression| matches!(expression, Self::Number(_)))?;
        scanner.end().ok().map(|()| number)
    }
}

fn span(text: &str) -> Result<Span, String> {
    let compact: String = text.split_whitespace().collect();
    let advice =
        |cause: &str| format!("{}: {cause}; write a range such as 1..50, 0..n-1 or 1..count(a)", excerpt(text));
    if compact.split_once('-').is_some_and(|(low, high)| low.parse::<u64>().is_ok() && high.parse::<u64>().is_ok()) {
        return Err(advice("a range has two dots"));
    }
    // `max()` and `min()` are ends with no bounds.
    let compact = compact.replace("max()", "").replace("min()", "");
    let mut scanner = Scanner::new(&compact, false);
    if compact.is_empty() {
        return Ok(Span::default());
    }
    scanner.span().and_then(|span| scanner.end().map(|()| span)).map_err(|mistake| advice(&mistake.cause))
}

fn check_bound(bound: &Expression, signature: &Signature) -> Result<(), String> {
    let (name, suits): (_, fn(&Type) -> bool) = match bound {
        Expression::Number(_) => return Ok(()),
        Expression::Name(name) => (name, |kind| is_number(kind) && !kind.is_array()),
        Expression::Binary(left, _, right) => {
            return check_bound(left, signature).and_then(|()| check_bound(right, signature));
        }
        Expression::Call(function, arguments) => match (function, &arguments[..]) {
            (Function::Count, [Expression::Name(name)]) => (name, Type::is_array),
            (Function::Length, [Expression::Name(name)]) => (name, |kind| kind.scalar() == Scalar::String),
            (Function::Min | Function::Max, [_, _, ..]) | (Function::Abs, [_]) => {
                return arguments.iter().try_for_each(|argument| check_bound(argument, signature));
            }
            _ => return Err(format!("{bound} is not a bound; a rule can say that")),
        },
        Expression::Text(_) => return Err(format!("{bound} is not a number")),
    };
    let parameter =
        signature.position(name).ok_or_else(|| format!("{name} is not a bound; there is no such argument"))?;
    let kind = &signature.parameters[parameter].kind;
    if suits(kind) { Ok(()) } else { Err(format!("{bound} is not a number: {name} has the type {kind}")) }
}

impl Schema {
    /// `constraints` has one for each parameter, and each [suits](Constraint::suits) it.
    pub fn of_method(signature: &Signature, constraints: &[Constraint]) -> Result<Self, String> {
        let mut builder = Builder { schema: Self::empty(), signature, later: Vec::new() };
        for parameter in dependency_order(signature, constraints) {
            builder.add_parameter(parameter, &constraints[parameter]);
        }
        for (claim, text) in &builder.later {
            builder.schema.add_claim(claim, text, true).map_err(|misuse| misuse.cause)?;
        }
        let lines = signature
            .parameters
            .iter()
            .zip(constraints)
            .map(|(parameter, constraint)| (parameter, constraint.missing(&parameter.kind)));
        let lines: String = lines
            .filter(|(_, keys)| !keys.is_empty())
            .map(|(parameter, keys)| format!("\n  {}: {{{}}}", parameter.name, keys.join(", ")))
            .collect();
        let missing =
            (!lines.is_empty()).then(|| format!("add these, with the statement's bounds:\nconstraints:{lines}"));
        Ok(Self { missing, ..builder.schema })
    }
}

/// Each parameter after those that its bounds name, as far as that can be.
fn dependency_order(signature: &Signature, constraints: &[Constraint]) -> Vec<usize> {
    let mut waiting: Vec<usize> = (0..constraints.len()).collect();
    let mut is_placed = vec![false; constraints.len()];
    let mut order = Vec::new();
    while !waiting.is_empty() {
        let is_ready = |&parameter: &usize| {
            let mut named =
                constraints[parameter].bounds().flat_map(Expression::names).filter_map(|name| signature.position(name));
            named.all(|other| other == parameter || is_placed[other])
        };
        let next = waiting.remove(waiting.iter().position(is_ready).unwrap_or(0));
        is_placed[next] = true;
        order.push(next);
    }
    order
}

struct Builder<'a> {
    schema: Schema,
    signature: &'a Signature,
    /// What can be said only once every field is there.
    later: Vec<(Claim, String)>,
}

impl Builder<'_> {
    fn add_parameter(&mut self, parameter: usize, constraint: &Constraint) {
        let name = &self.signature.parameters[parameter].name;
        let kind = &self.signature.parameters[parameter].kind;
        let mut scope = ROOT;
        let mut width = None;
        if kind.is_array() {
            let count = self.add_size(name, Role::Count, Function::Count.of(name), &constraint.count);
            if constraint.rectangular {
                width = Some(self.add_size(name, Role::Width, Function::Length.of(name), &constraint.length));
            }
            scope = self.schema.add_scope(
                ROOT,
                Some(Repetition { first: Term::whole(0), count: Term::of(count), counter: None, is_array: true }),
            );
        }
        let domain = match (kind.scalar(), width) {
            (Scalar::String, Some(width)) => {
                let first = Written { term: Term::of(width), text: format!("the length of {name}[0]") };
                Domain::Word {
                    length: Bounds { low: vec![first.clone()], high: vec![first] },
                    alphabet: constraint.chars.clone(),
                }
            }
            (Scalar::String, None) => Domain::Word {
                length: self.bounds(Function::Length.of(name), &constraint.length, scope),
                alphabet: constraint.chars.clone(),
            },
            (Scalar::Bool, _) => {
                Domain::Choice { values: vec![Value::Bool(false), Value::Bool(true)], written: "false, true".into() }
            }
            (Scalar::Char, _) => {
                let allowed = ('\0'..='\x7f')
                    .filter(|&character| constraint.chars.as_ref().is_none_or(|alphabet| alphabet.contains(character)));
                Domain::Choice {
                    values: allowed.map(Value::Char).collect(),
                    written: constraint.chars.as_ref().map(Alphabet::to_string).unwrap_or_default(),
                }
            }
            (scalar, _) => self.numbers(scalar, name, &constraint.range, scope),
        };
        let field = self.schema.add_field(Field { name: name.clone(), scope, domain, role: Role::Value });
        self.choose_decimals(field);
        if constraint.distinct {
            self.later.push((
                Claim::Property(PropertyKind::Distinct, vec![Expression::Name(name.clone())]),
                format!("distinct({name})"),
            ));
        }
    }

    fn numbers(&mut self, scalar: Scalar, name: &str, range: &Span, scope: ScopeId) -> Domain {
        let mut bounds = self.bounds(Expression::Name(name.into()), range, scope);
        if scalar == Scalar::Int {
            bounds.low.push(constant(i32::MIN.into()));
            bounds.high.push(constant(i32::MAX.into()));
        }
        if scalar == Scalar::Double { Domain::Real { bounds, decimals: 0 } } else { Domain::Whole(bounds) }
    }

    /// As many as a double holds exactly, over the field's whole range.
    fn choose_decimals(&mut self, field: FieldId) {
        const DIGITS: i32 = 14;
        if matches!(self.schema.fields[field].domain, Domain::Real { .. }) {
            let largest = State::new(&self.schema).hull(field).abs().high.real().max(1e-290);
            if let Domain::Real { decimals, .. } = &mut self.schema.fields[field].domain {
                *decimals = DIGITS - largest.log10().ceil() as i32;
            }
        }
    }

    fn add_size(&mut self, name: &str, role: Role, subject: Expression, span: &Span) -> FieldId {
        let mut bounds = self.bounds(subject, span, ROOT);
        bounds.low.push(constant(0));
        self.schema.add_field(Field { name: name.into(), scope: ROOT, domain: Domain::Whole(bounds), role })
    }

    /// A bound that names what comes later becomes a rule.
    fn bounds(&mut self, subject: Expression, span: &Span, viewpoint: ScopeId) -> Bounds {
        let mut bounds = Bounds::default();
        for (written, resolved, relation) in
            [(&span.low, &mut bounds.low, Relation::AtLeast), (&span.high, &mut bounds.high, Relation::AtMost)]
        {
            for bound in written.iter().map(|bound| with_first_lengths(bound, self.signature)) {
                match (Resolver { schema: &mut self.schema, viewpoint }).bound(&bound) {
                    Ok(bound) => resolved.push(bound),
                    Err(_) => self.later.push((
                        Claim::Comparison(subject.clone(), relation, bound.clone()),
                        format!("{subject} {relation} {bound}"),
                    )),
                }
            }
        }
        bounds
    }
}

fn constant(number: i64) -> Written {
    Written { term: Term::Constant(Number::from(number)), text: number.to_string() }
}

fn with_first_lengths(bound: &Expression, signature: &Signature) -> Expression {
    let convert = |inner: &Expression| with_first_lengths(inner, signature);
    let is_array =
        |name: &&str| signature.position(name).is_some_and(|parameter| signature.parameters[parameter].kind.is_array());
    match bound {
        Expression::Call(Function::Length, arguments) if bound.names().iter().any(is_array) => {
            Expression::Call(Function::FirstLength, arguments.clone())
        }
        Expression::Call(function, arguments) => Expression::Call(*function, arguments.iter().map(convert).collect()),
        Expression::Binary(left, operator, right) => {
            Expression::Binary(convert(left).into(), *operator, convert(right).into())
        }
        other => other.clone(),
    }
}
