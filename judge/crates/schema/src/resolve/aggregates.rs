//! Looks up what goes through many values: `sum`, `count`, the quantifiers, and `earlier`.

use super::{Misuse, Resolver, align, home, outside_loops};
use crate::expression::{Expression, Function, Positions, Relation};
use crate::fold::Fold;
use crate::model::{ScopeId, Term};
use crate::number::Operator;
use crate::term::{Earlier, Known, Quantified, Turn};

/// What some expressions mean in one scope.
struct Reading {
    scope: ScopeId,
    terms: Vec<Term>,
}

type Read<'r> = &'r dyn Fn(&mut Resolver) -> Result<Vec<Term>, Misuse>;

impl Resolver<'_> {
    /// Over the nearest loop around the names in `argument`.
    pub(super) fn aggregate(&mut self, function: Function, argument: &Expression) -> Result<Term, Misuse> {
        let fold = match function {
            Function::Sum if !argument.is_condition() => Fold::Sum,
            Function::Product => Fold::Product,
            Function::Min => Fold::Min,
            Function::Max => Fold::Max,
            Function::Gcd => Fold::Gcd,
            _ => Fold::Count,
        };
        let read = |resolver: &mut Resolver| {
            let term = if fold == Fold::Count { resolver.condition(argument)? } else { resolver.number(argument)? };
            Ok(vec![if function == Function::All { term.negated() } else { term }])
        };
        // As a comparison does, a sum holds for each form apart.
        let readings =
            if fold == Fold::Sum { vec![self.reading(&read)?] } else { self.readings(&argument.names(), &read)? };
        let around = self.schema.loop_around(readings[0].scope);
        let around = around.ok_or_else(|| outside_loops(function, &argument.to_string()))?;
        let fold = if fold == Fold::Sum && readings[0].terms[0].is_count() { Fold::Count } else { fold };
        let in_forms = readings
            .into_iter()
            .map(|mut reading| self.schema.folded_within(fold, reading.terms.remove(0), reading.scope, around));
        let in_turn = of_all_forms(fold, in_forms.collect());
        let total = Term::Total(self.schema.total(fold, around, in_turn).into());
        Ok(match function {
            Function::All => total.compare(Relation::Equal, Term::whole(0)),
            Function::Any => total.compare(Relation::AtLeast, Term::whole(1)),
            _ => total,
        })
    }

    pub(super) fn quantified(
        &mut self,
        function: Function,
        positions: &Positions,
        body: &Expression,
    ) -> Result<Term, Misuse> {
        let fold = match function {
            Function::All => Fold::All,
            Function::Any => Fold::Any,
            Function::Count => Fold::Count,
            Function::Sum => Fold::Sum,
            _ => return Err(Misuse::new(function.name(), "only all, any, count and sum take positions".into())),
        };
        let [first, last] = [self.number(&positions.first)?, self.number(&positions.last)?];
        let variable = self.variables.len();
        self.variables.push(positions.variable.clone());
        let body = if fold == Fold::Sum { self.number(body) } else { self.condition(body) };
        self.variables.pop();
        let mut quantified = Quantified { fold, variable, first, last, body: body?, kept: None };
        let whole = Term::Quantified(quantified.clone().into());
        if whole.free_variables().is_empty() {
            quantified.kept = Some((self.schema.add_slot(), home(self.schema, &[&whole])));
        }
        Ok(Term::Quantified(quantified.into()))
    }

    pub(super) fn earlier(&mut self, condition: &Expression, keys: &[Expression]) -> Result<Term, Misuse> {
        if let Some(key) = keys.iter().find(|key| !matches!(key, Expression::Name(_))) {
            return Err(Misuse::new(&key.to_string(), "expected a name, as in earlier(t == 1, x)".into()));
        }
        let keys_from =
            |resolver: &mut Resolver| keys.iter().map(|key| resolver.term(key)).collect::<Result<Vec<_>, _>>();
        let read = |resolver: &mut Resolver| Ok([keys_from(resolver)?, vec![resolver.condition(condition)?]].concat());
        let names = Vec::from_iter(keys.iter().chain([condition]).flat_map(Expression::names));
        let readings = self.readings(&names, &read)?;
        let over = self.schema.loop_around(readings[0].scope);
        let over = over.ok_or_else(|| outside_loops(Function::Earlier, &condition.to_string()))?;
        let mut turns = Vec::new();
        for Reading { scope, mut terms } in readings {
            if terms.iter().any(|term| self.schema.known(term, over) != Known::WithInstance) {
                return Err(Misuse::new("earlier", format!("{condition} must be known when each turn ends")));
            }
            let forms = self.schema.path(scope).split_off(self.schema.path(over).len());
            turns.push(Turn { forms, condition: terms.remove(keys.len()), keys: terms });
        }
        Ok(Term::Earlier(Earlier { slot: self.schema.add_slot(), over, keys: keys_from(self)?, turns }.into()))
    }

    fn reading(&mut self, read: Read) -> Result<Reading, Misuse> {
        let mut terms = read(self)?;
        let scope = home(self.schema, &Vec::from_iter(&terms));
        terms.iter_mut().try_for_each(|term| align(self.schema, term, scope))?;
        Ok(Reading { scope, terms })
    }

    /// One for each form of the same loop that has all the `names`. There is at least one.
    fn readings(&mut self, names: &[&str], read: Read) -> Result<Vec<Reading>, Misuse> {
        let own = self.viewpoint;
        let shared = names.iter().map(|name| self.schema.named(name)).filter(|fields| fields.len() > 1).flatten();
        let mut viewpoints = Vec::from_iter(shared.map(|field| self.schema.fields[field].scope));
        viewpoints.sort_unstable();
        viewpoints.dedup();
        let nearest = self.reading(read);
        let mut readings = Vec::new();
        for viewpoint in viewpoints {
            self.viewpoint = viewpoint;
            let is_new = |new: &Reading| readings.iter().all(|old: &Reading| old.scope != new.scope);
            let reading = self.reading(read).ok().filter(is_new);
            readings.extend(reading);
        }
        self.viewpoint = own;
        self.check_size()?;
        let around = self.schema.loop_around(nearest.as_ref().ok().or(readings.first()).map_or(own, |it| it.scope));
        readings.retain(|reading| self.schema.loop_around(reading.scope) == around);
        if readings.is_empty() { Ok(vec![nearest?]) } else { Ok(readings) }
    }
}

/// Of one turn, which takes only one of the forms.
fn of_all_forms(fold: Fold, mut terms: Vec<Term>) -> Term {
    match fold {
        _ if terms.len() == 1 => terms.remove(0),
        Fold::Min => Term::Min(terms),
        Fold::Gcd => Term::Gcd(terms),
        Fold::Product => terms.into_iter().fold(Term::whole(1), |a, b| a.apply(Operator::Multiply, b)),
        _ => Term::Max(terms),
    }
}
