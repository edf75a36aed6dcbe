//! The comparisons that follow from ranges and properties, and from the work of checking a rule.

use crate::brackets::is_bracket;
use crate::expression::Relation;
use crate::fold::Fold;
use crate::model::{
    Bounds, Comparison, Condition, Domain, FieldId, Place, Property, PropertyKind, ROOT, Role, Schema, ScopeId, Term,
    Written,
};
use crate::number::{Number, Operator};
use crate::sieve::Sieve;
use crate::state::State;
use crate::term::{Known, Quantified};

/// As the end of the fields that a comparison guards.
pub const ALL_FIELDS: FieldId = usize::MAX;
/// That one rule goes through in an input that is generated: a whole grid, or the pairs of 2,000 elements.
const MOST_POSITIONS: i128 = 5_000_000;

pub struct Implied {
    pub comparison: Comparison,
    pub text: String,
    /// Only the fields before this can help it.
    pub end: FieldId,
}

pub fn of_ranges_and_properties(schema: &mut Schema) -> Vec<Implied> {
    let properties = Vec::from_iter(schema.properties().map(|(rule, property)| (rule.clone(), property.clone())));
    let mut implier = Implier { schema, implied: Vec::new() };
    (0..implier.schema.fields.len()).for_each(|field| implier.add_range(field));
    for (rule, property) in &properties {
        property.fields.iter().for_each(|&field| implier.add_property(property, field, rule.checked_in, &rule.text));
    }
    implier.implied
}

pub fn of_work(schema: &mut Schema) -> Vec<Implied> {
    let mut implier = Implier { schema, implied: Vec::new() };
    for rule in implier.schema.rules.clone() {
        if let Condition::Comparison(comparison) = &rule.condition {
            implier.add_work(comparison, &rule.text);
        }
    }
    implier.implied
}

struct Implier<'a> {
    schema: &'a mut Schema,
    implied: Vec<Implied>,
}

impl Implier<'_> {
    fn imply(&mut self, left: Term, relation: Relation, right: Term, scope: ScopeId, text: &str, end: FieldId) {
        let [left, right] = [left, right].map(|term| Written { term, text: String::new() });
        let comparison = Comparison { left, relation, right, path: self.schema.path(scope) };
        self.implied.push(Implied { comparison, text: text.into(), end });
    }

    /// A rule on all pairs keeps the input small enough to be checked.
    fn add_work(&mut self, comparison: &Comparison, text: &str) {
        let each = [&comparison.left, &comparison.right].into_iter().filter_map(|side| self.work(&side.term));
        let Some(each) = each.reduce(|a, b| a.apply(Operator::Add, b)) else { return };
        let home = comparison.path.last().copied().unwrap_or(ROOT);
        let used = Written { term: self.schema.folded_within(Fold::Sum, each, home, ROOT), text: text.into() };
        let most = Written { term: Term::whole(MOST_POSITIONS), text: String::new() };
        if State::new(self.schema).evaluate(&used.term).high > Number::Whole(MOST_POSITIONS) {
            let comparison = Comparison { left: used, relation: Relation::AtMost, right: most, path: Vec::new() };
            let text = format!("{text} within {MOST_POSITIONS} positions");
            self.implied.push(Implied { comparison, text, end: ALL_FIELDS });
        }
    }

    /// About how many positions one evaluation goes through; `None` if there are none.
    fn work(&mut self, term: &Term) -> Option<Term> {
        match term {
            Term::Quantified(quantified) => {
                let Quantified { first, last, variable, body, .. } = (**quantified).clone();
                let count = Term::count_between(first.clone(), last.clone());
                let mut each = self.work(&body).unwrap_or(Term::whole(1));
                // A range that moves with the variable is counted where it is longest.
                let mut at_last = each.clone();
                each.substitute(variable, &first);
                at_last.substitute(variable, &last);
                Some(
                    count
                        .apply(Operator::Multiply, if each == at_last { each } else { Term::Max(vec![each, at_last]) }),
                )
            }
            Term::Total(total) => {
                let each = self.work(&total.term).or((total.known == Known::ByPosition).then(|| Term::whole(1)))?;
                Some(Term::Total(self.schema.total(Fold::Sum, total.over, each).into()))
            }
            _ => term.parts().into_iter().filter_map(|part| self.work(part)).reduce(|a, b| Term::Max(vec![a, b])),
        }
    }

    /// A range must not be empty.
    fn add_range(&mut self, id: FieldId) {
        let field = self.schema.fields[id].clone();
        let Some(bounds) = field.domain.bounds().filter(|_| field.role != Role::Counter) else { return };
        for low in &bounds.low {
            for high in bounds.high.iter().filter(|high| *high != low) {
                let text = format!("the range {}..{} of {}", low.text, high.text, field.name);
                self.imply(low.term.clone(), Relation::AtMost, high.term.clone(), field.scope, &text, id);
            }
        }
    }

    /// A property bounds how many values there can be.
    fn add_property(&mut self, property: &Property, field: FieldId, scope: ScopeId, text: &str) {
        let declared = self.schema.fields[field].clone();
        if property.kind == PropertyKind::Brackets {
            if declared.domain.letters().iter().all(|&letter| is_bracket(letter)) {
                let parity = Term::Length(Place::of(field)).apply(Operator::Remainder, Term::whole(2));
                self.imply(parity, Relation::Equal, Term::whole(0), scope, text, ALL_FIELDS);
            }
            return;
        }
        let Some(count) = self.schema.folded(Fold::Sum, Term::whole(1), declared.scope) else {
            // Outside any loop, it is about a word's characters.
            let letters = declared.domain.letters().len() as i128;
            if property.kind != PropertyKind::Sorted && letters > 0 {
                let length = Term::Length(Place::of(field));
                self.imply(length, Relation::AtMost, Term::whole(letters), scope, text, ALL_FIELDS);
            }
            return;
        };
        if let Some((relation, bound)) = self.bound_on_count(property) {
            let around = self.schema.loop_around(declared.scope);
            let end = around.map_or(field, |around| self.schema.scopes[around].fields.start);
            self.imply(count, relation, bound, scope, text, end);
        }
    }

    fn bound_on_count(&self, property: &Property) -> Option<(Relation, Term)> {
        use {Operator::*, PropertyKind::*};
        let less_one = |term: Term| term.apply(Subtract, Term::whole(1));
        match property.kind {
            Distinct | Permutation | Increasing => {
                let each = property.fields.iter().map(|&field| self.choices(field));
                let each: Vec<Term> = each.collect::<Option<_>>()?;
                let rows = each.into_iter().reduce(|a, b| a.apply(Multiply, b))?;
                Some((Relation::AtMost, rows))
            }
            Tree => Some((Relation::Equal, less_one(property.vertices.clone()?))),
            Connected => Some((Relation::AtLeast, less_one(property.vertices.clone()?))),
            Simple => {
                let vertices = self.vertices(property)?;
                let ordered_pairs = vertices.clone().apply(Multiply, less_one(vertices));
                Some((Relation::AtMost, ordered_pairs.apply(Divide, Term::whole(2))))
            }
            Forest => Some((Relation::AtMost, Term::Max(vec![less_one(property.vertices.clone()?), Term::whole(0)]))),
            Acyclic | Bipartite => {
                let vertices = property.vertices.clone()?;
                let has_no_repeats = self.schema.properties().any(|(_, other)| {
                    matches!(other.kind, Simple | Distinct)
                        && other.fields.iter().all(|end| property.fields.contains(end))
                });
                let pairs = match property.kind {
                    Acyclic => vertices.clone().apply(Multiply, less_one(vertices)).apply(Divide, Term::whole(2)),
                    _ => vertices.apply(Power, Term::whole(2)).apply(Divide, Term::whole(4)),
                };
                Some((
                    Relation::AtMost,
                    if has_no_repeats { pairs } else { pairs.apply(Multiply, Term::whole(i64::MAX.into())) },
                ))
            }
            Reaches => {
                let [source, first, last] = property.route.clone()?;
                let is_elsewhere = source.compare(Relation::Unequal, first.clone());
                let all_targets_but_one = last.clone().apply(Subtract, first.clone());
                let has_target = Term::And(vec![is_elsewhere, first.compare(Relation::AtMost, last)]);
                Some((Relation::AtLeast, Term::Max(vec![all_targets_but_one, has_target])))
            }
            Sorted | Symmetric | Diagonal | Brackets => None,
        }
    }

    fn choices(&self, field: FieldId) -> Option<Term> {
        let all = choices(&self.schema.fields[field].domain)?;
        let Some(sieve) = Sieve::of_field(self.schema, field) else { return Some(all) };
        Some(Term::Min(vec![all, Term::whole(sieve.most_within(State::new(self.schema).ranks(field)))]))
    }

    fn vertices(&self, graph: &Property) -> Option<Term> {
        let ends = graph.fields.iter().map(|&field| ends(&self.schema.fields[field].domain));
        let (lows, highs) = ends.collect::<Option<(Vec<_>, Vec<_>)>>()?;
        Some(Term::count_between(Term::Min(lows), Term::Max(highs)))
    }
}

fn ends(domain: &Domain) -> Option<(Term, Term)> {
    domain.bounds().filter(|bounds| !bounds.low.is_empty() && !bounds.high.is_empty()).map(Bounds::ends)
}

/// At least as many as the values that a field can have.
fn choices(domain: &Domain) -> Option<Term> {
    match domain {
        Domain::Choice { values, .. } => Some(Term::whole(values.len() as i128)),
        Domain::Whole(_) => ends(domain).map(|(low, high)| Term::count_between(low, high)),
        Domain::Word { length, alphabet: Some(_) } if length.low == length.high => {
            Some(Term::whole(domain.letters().len() as i128).apply(Operator::Power, ends(domain)?.1))
        }
        Domain::Word { .. } | Domain::Real { .. } => None,
    }
}
