//! The schema that a method's `constraints` make.

use judge_value::{CALLS, Callable, MAX_VALUES, Nodes, Parameter, Scalar, Signature, Type, Value};

use super::alphabet::Alphabet;
use super::constraints::Constraint;
use super::expression::{Expression, Function, Relation, Span};
use super::model::{
    Bounds, Call, Domain, Field, FieldId, Node, Part, PropertyKind, ROOT, Repetition, Role, Schema, ScopeId, Term,
    Written,
};
use super::resolve::Resolver;
use super::rules::Claim;
use super::state::State;

impl Schema {
    /// `constraints` has one for each of the signature's variables, and each [suits](Constraint::suits) it.
    pub fn of_method(signature: &Signature, constraints: &[Constraint]) -> Result<Self, String> {
        let variables = signature.variables();
        let mut builder = Builder { schema: Self::empty(), variables: &variables, constraints, deferred: Vec::new() };
        match &signature.constructor {
            Some(constructor) => builder.add_sequence(constructor, &signature.methods),
            None => builder.add_call(&signature.methods[0], ROOT),
        }
        for (claim, text) in &builder.deferred {
            builder.schema.add_claim(claim, text, true).map_err(|misuse| misuse.cause)?;
        }
        Ok(builder.schema)
    }

    /// For a double: as many as it holds exactly, over the field's whole range.
    pub(crate) fn choose_decimals(&mut self, field: FieldId) {
        const DIGITS: i32 = 14;
        if matches!(self.fields[field].domain, Domain::Real { .. }) {
            let largest = State::new(self).hull(field).abs().high.real().max(1e-290);
            if let Domain::Real { decimals, .. } = &mut self.fields[field].domain {
                *decimals = DIGITS - largest.log10().ceil() as i32;
            }
        }
    }

    /// How far from zero the bounds let an argument's integers go, as far as it has bounds.
    /// `call` counts among the signature's callables.
    pub fn reach_of(&self, call: usize, argument: usize) -> Option<u64> {
        let mut part = &self.calls[call].arguments[argument];
        while let Part::Array { element, .. } = part {
            part = element;
        }
        let fields = match part {
            Part::Value(field) => std::slice::from_ref(field),
            Part::Row(fields) => fields,
            Part::Array { .. } | Part::Tree { .. } => &[],
        };
        let ends = fields.iter().flat_map(|&field| <[i64; 2]>::from(State::new(self).ranks(field)));
        ends.filter(|end| ![i64::MIN, i64::MAX].contains(end)).map(i64::unsigned_abs).max()
    }
}

/// Each after those that its bounds name, as far as that can be.
fn dependency_order(named: &[(String, Constraint)]) -> Vec<usize> {
    let mut waiting: Vec<usize> = (0..named.len()).collect();
    let mut order = Vec::new();
    while !waiting.is_empty() {
        let is_ready = |&at: &usize| {
            let names = named[at].1.names();
            waiting.iter().all(|&other| other == at || !names.contains(&named[other].0.as_str()))
        };
        let next = waiting.iter().position(is_ready).unwrap_or(0);
        order.push(waiting.remove(next));
    }
    order
}

struct Builder<'a> {
    schema: Schema,
    variables: &'a [Parameter],
    constraints: &'a [Constraint],
    /// What can be said only once every field is there.
    deferred: Vec<(Claim, String)>,
}

/// The argument whose fields are being added.
#[derive(Clone, Copy)]
struct Argument<'a> {
    name: &'a str,
    constraint: &'a Constraint,
    /// The width or the length that the elements at this level share.
    shared: Option<FieldId>,
    is_outermost: bool,
}

impl Builder<'_> {
    /// Methods share the constraint of a name, as far as they agree on its type.
    fn constraint_of(&self, parameter: &Parameter) -> Constraint {
        let named = self.variables.iter().zip(self.constraints).find(|(variable, _)| variable.name == parameter.name);
        match named {
            Some((variable, whole)) if variable.kind == parameter.kind => whole.clone(),
            Some((variable, whole)) if variable.kind.widened().scalar() == parameter.kind.widened().scalar() => {
                let Constraint { range, length, chars, .. } = whole.clone();
                Constraint { range, length, chars, ..Constraint::default() }
            }
            _ => Constraint::default(),
        }
    }

    fn add_sequence(&mut self, constructor: &Callable, methods: &[Callable]) {
        self.add_call(constructor, ROOT);
        let constraints = self.constraints;
        let count = self.add_size(CALLS, Role::Count, &constraints[0].count, ROOT);
        let turns = self.add_loop(count, ROOT, false);
        let mut forms = Vec::new();
        for (position, method) in (1..).zip(methods) {
            let scope = self.schema.add_scope(turns, None);
            // With this, even a call that has no arguments adds to an input's size.
            let domain = Domain::Choice { values: vec![Value::Int(position)], written: method.name.clone() };
            self.schema.add_field(Field { name: CALLS.into(), scope, domain, role: Role::Value });
            self.add_call(method, scope);
            forms.push(scope);
        }
        self.schema.scopes[turns].nodes.push(Node::Either(forms));
    }

    fn add_call(&mut self, callable: &Callable, scope: ScopeId) {
        let named = callable.parameters.iter().map(|parameter| (parameter.name.clone(), self.constraint_of(parameter)));
        let named = Vec::from_iter(named);
        let arguments = self.add_in_order(&named, |builder, at, argument| {
            if argument.constraint.distinct {
                let claim = Claim::Property(PropertyKind::Distinct, vec![Expression::Name(argument.name.into())]);
                builder.defer(claim, format!("distinct({})", argument.name));
            }
            builder.add_part(argument, &callable.parameters[at].kind, scope)
        });
        self.schema.calls.push(Call { scope, arguments });
    }

    /// What `add` gives for each, in the order of `named`.
    fn add_in_order<T>(
        &mut self,
        named: &[(String, Constraint)],
        mut add: impl FnMut(&mut Self, usize, Argument) -> T,
    ) -> Vec<T> {
        let mut added = Vec::new();
        for at in dependency_order(named) {
            let (name, constraint) = &named[at];
            added.push((at, add(self, at, Argument { name, constraint, shared: None, is_outermost: true })));
        }
        added.sort_by_key(|(at, _)| *at);
        added.into_iter().map(|(_, part)| part).collect()
    }

    fn add_part(&mut self, argument: Argument, kind: &Type, scope: ScopeId) -> Part {
        let Argument { name, constraint, .. } = argument;
        let Some(element) = kind.element(0) else { return Part::Value(self.add_value(argument, kind, scope)) };
        if !argument.is_outermost && !constraint.columns.is_empty() {
            let add_column = |builder: &mut Self, _, column: Argument| builder.add_value(column, element, scope);
            return Part::Row(self.add_in_order(&constraint.whole_columns(), add_column));
        }
        let size = match argument.shared {
            Some(shared) => shared,
            None if argument.is_outermost => self.add_size(name, Role::Count, &constraint.count, scope),
            None => self.add_size(name, Role::Width, &constraint.width, scope),
        };
        let count = Some(size).filter(|_| argument.shared.is_none());
        let is_rectangle = argument.is_outermost && constraint.rectangular && constraint.columns.is_empty();
        let shared = if !is_rectangle {
            None
        } else if element.has_elements() {
            Some(self.add_size(name, Role::Width, &constraint.width, scope))
        } else {
            Some(self.add_size(name, Role::SharedLength, &constraint.length, scope))
        };
        let scope = self.add_loop(size, scope, true);
        let inner = Argument { shared, is_outermost: false, ..argument };
        if *kind != Type::Nodes(Nodes::Tree) {
            return Part::Array { count, shared, scope, element: self.add_part(inner, element, scope).into() };
        }
        let value = self.add_value(inner, element, scope);
        let domain = Domain::Whole(Bounds::new(vec![Written::whole(0)], vec![Written::whole(MAX_VALUES as i64)]));
        let depth = self.schema.add_field(Field { name: name.into(), scope, domain, role: Role::Depth });
        Part::Tree { count, scope, value, depth }
    }

    fn add_loop(&mut self, count: FieldId, parent: ScopeId, is_array: bool) -> ScopeId {
        let repetition =
            Repetition { first: Term::whole(0), count: Term::of(count), counter: None, is_array, sentinel: None };
        self.schema.add_scope(parent, Some(repetition))
    }

    fn add_value(&mut self, argument: Argument, kind: &Type, scope: ScopeId) -> FieldId {
        let Argument { name, constraint, .. } = argument;
        let alphabet = constraint.chars.clone();
        let domain = match (kind.scalar().unwrap_or(Scalar::Int), argument.shared) {
            (Scalar::String, Some(shared)) => {
                let first = Written { term: Term::of(shared), text: format!("the length of {name}[0]") };
                Domain::Word { length: Bounds::new(vec![first.clone()], vec![first]), alphabet }
            }
            (Scalar::String, None) => {
                let length = self.bounds(Function::Length.of(name), &constraint.length, scope);
                Domain::Word { length: Bounds { is_open: [false, length.is_open[1]], ..length }, alphabet }
            }
            (Scalar::Bool, _) => {
                Domain::Choice { values: vec![Value::Bool(false), Value::Bool(true)], written: "false, true".into() }
            }
            (Scalar::Char, _) => {
                let is_allowed =
                    |character: &char| alphabet.as_ref().is_none_or(|alphabet| alphabet.contains(*character));
                Domain::Choice {
                    values: ('\0'..='\x7f').filter(is_allowed).map(Value::Char).collect(),
                    written: alphabet.as_ref().map(Alphabet::to_string).unwrap_or_default(),
                }
            }
            (scalar, _) => self.numbers(scalar, name, &constraint.range, scope),
        };
        let field = self.schema.add_field(Field { name: name.into(), scope, domain, role: Role::Value });
        self.schema.choose_decimals(field);
        field
    }

    fn numbers(&mut self, scalar: Scalar, name: &str, range: &Span, scope: ScopeId) -> Domain {
        let mut bounds = self.bounds(Expression::Name(name.into()), range, scope);
        if scalar == Scalar::Int {
            bounds.low.push(Written::whole(i32::MIN.into()));
            bounds.high.push(Written::whole(i32::MAX.into()));
        }
        if scalar == Scalar::Double { Domain::Real { bounds, decimals: 0 } } else { Domain::Whole(bounds) }
    }

    fn add_size(&mut self, name: &str, role: Role, span: &Span, scope: ScopeId) -> FieldId {
        let function = match role {
            Role::Count => Function::Count,
            Role::Width => Function::Width,
            _ => Function::Length,
        };
        let bounds = self.bounds(function.of(name), span, scope).with_least(Written::whole(0));
        self.schema.add_field(Field { name: name.into(), scope, domain: Domain::Whole(bounds), role })
    }

    /// A bound that names what comes later becomes a rule.
    fn bounds(&mut self, subject: Expression, span: &Span, viewpoint: ScopeId) -> Bounds {
        let [mut low, mut high] = [Vec::new(), Vec::new()];
        let ends = [(&span.low, &mut low, Relation::AtLeast), (&span.high, &mut high, Relation::AtMost)];
        for (written, resolved, relation) in ends {
            for bound in written.iter().map(|bound| with_first_lengths(bound, self.variables)) {
                match Resolver::new(&mut self.schema, viewpoint).bound(&bound) {
                    Ok(bound) => resolved.push(bound),
                    Err(_) => {
                        let text = format!("{subject} {relation} {bound}");
                        self.defer(Claim::Comparison(subject.clone(), relation, bound), text);
                    }
                }
            }
        }
        Bounds::new(low, high)
    }

    fn defer(&mut self, claim: Claim, text: String) {
        if self.deferred.iter().all(|(_, earlier)| *earlier != text) {
            self.deferred.push((claim, text));
        }
    }
}

fn with_first_lengths(bound: &Expression, variables: &[Parameter]) -> Expression {
    let convert = |inner: &Expression| with_first_lengths(inner, variables);
    let is_array =
        |name: &&str| variables.iter().any(|variable| variable.name == *name && variable.kind.has_elements());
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
