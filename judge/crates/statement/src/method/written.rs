//! Writes facts as a method's constraints, and as rules where those cannot hold them.

use std::collections::BTreeSet;

use judge_schema::{Constraint, Method};
use judge_value::{Parameter, Signature};

use crate::facts::{Fact, Ranges, alphabet, has_upper_bound, lacks_rule, printed, spelled, without_consequences};
use crate::formula::{Formula, apply, joined, whole};
use crate::inputs::{Inputs, Kind};

/// `None` if a fact does not suit its parameter's type. `parameters` has one for each variable.
pub fn method(signature: &Signature, inputs: &Inputs, parameters: &[Parameter], facts: &[Fact]) -> Option<Method> {
    let facts = Vec::from_iter(facts.iter().flat_map(|fact| without_lists(inputs, fact, facts)));
    let facts = with_one_model(facts);
    let mut said = BTreeSet::new();
    let mut constraints = Vec::new();
    for (variable, parameter) in parameters.iter().enumerate() {
        let mut constraint = Constraint::default();
        let keys = Keys { inputs, parameters, facts: &facts, variable };
        for (key, text) in keys.all(&mut said) {
            constraint.set(key, &text, &parameter.kind, parameters).ok()?;
        }
        constraints.push(constraint);
    }
    for (array, own) in inputs.variables.iter().enumerate() {
        constraints[array].columns =
            own.columns.iter().map(|&column| (parameters[column].name.clone(), constraints[column].clone())).collect();
    }
    constraints.truncate(signature.variables().len());
    let mut method = Method::new(signature.clone(), constraints).ok()?;
    let unsaid =
        facts.iter().enumerate().filter(|(index, _)| !said.contains(index)).filter_map(|(_, fact)| fact.rule());
    for rule in without_consequences(unsaid.collect()) {
        method.schema.add_rule(&printed(inputs, rule)).ok()?;
    }
    Some(method)
}

fn is_subject(side: &Formula) -> bool {
    side.as_cell().is_some() || ["count", "width", "length"].contains(&side.operator())
}

fn depth(side: &Formula) -> Option<usize> {
    side.cells().iter().map(|(_, indices)| indices.len()).max()
}

/// Of sizes and values that are all equal, one is drawn and each of the others is equal to that, with it on the right.
fn with_one_model(facts: Vec<Fact>) -> Vec<Fact> {
    let is_equation = |fact: &Fact| matches!(fact.rule().map(Formula::parts), Some(("==", sides)) if sides.iter().all(|side| is_subject(side) && side.is_bare()));
    let (equations, mut others): (Vec<Fact>, Vec<Fact>) = facts.into_iter().partition(is_equation);
    let mut groups: Vec<Vec<Formula>> = Vec::new();
    for (_, sides) in equations.iter().filter_map(Fact::rule).map(Formula::parts) {
        let mut group =
            groups.extract_if(.., |group| sides.iter().any(|side| group.contains(side))).flatten().collect::<Vec<_>>();
        group.extend(Vec::from_iter(sides.iter().filter(|side| !group.contains(side)).cloned()));
        groups.push(group);
    }
    for mut group in groups {
        group.sort_by_key(|side| (depth(side), !has_upper_bound(side, &others), side.cells()[0].0));
        others.extend(group[1..].iter().map(|side| Fact::Rule(side.to("==", &group[0]))));
    }
    others
}

/// Constraints have no list of values, so one becomes its bounds or its alphabet, and a rule if those allow more.
fn without_lists(inputs: &Inputs, fact: &Fact, facts: &[Fact]) -> Vec<Fact> {
    let between = |subject: Formula, sizes: &BTreeSet<i128>| {
        let ends = [(">=", sizes.first()), ("<=", sizes.last())];
        Vec::from_iter(
            ends.into_iter().filter_map(|(relation, end)| Some(Fact::Rule(subject.to(relation, &whole(*end?))))),
        )
    };
    let (variable, values) = match fact {
        Fact::OneOf(variable, values) => (*variable, values),
        Fact::Lacks(word, lacking) if alphabet(*word, facts).is_none() => {
            return vec![Fact::Rule(lacks_rule(inputs, *word, lacking))];
        }
        _ => return vec![fact.clone()],
    };
    let cell = inputs.each(variable);
    let texts = Vec::from_iter(
        values.iter().filter_map(|value| if let Formula::Text(text) = value { Some(text) } else { None }),
    );
    if texts.is_empty() {
        let numbers = BTreeSet::from_iter(values.iter().filter_map(Formula::as_whole));
        let has_gaps =
            numbers.first().zip(numbers.last()).is_none_or(|(low, high)| high - low >= numbers.len() as i128);
        let rule = Fact::Rule(joined("or", values.iter().map(|value| cell.to("==", value))));
        return between(cell, &numbers).into_iter().chain(has_gaps.then_some(rule)).collect();
    }
    let mut said = between(apply("length", [cell]), &texts.iter().map(|text| text.len() as i128).collect());
    said.push(Fact::Alphabet(variable, texts.iter().flat_map(|text| text.chars()).collect()));
    let pattern = Vec::from_iter(texts.iter().map(|text| regex_lite::escape(text))).join("|");
    let matches = apply("matches", [inputs.each(variable), Formula::Text(pattern)]);
    said.extend(texts.iter().any(|text| text.len() > 1).then_some(Fact::Rule(matches)));
    said
}

/// The keys of one variable's constraint.
struct Keys<'a> {
    inputs: &'a Inputs,
    parameters: &'a [Parameter],
    facts: &'a [Fact],
    variable: usize,
}

impl Keys<'_> {
    fn all(&self, said: &mut BTreeSet<usize>) -> Vec<(&'static str, String)> {
        let own = &self.inputs.variables[self.variable];
        let each = self.inputs.each(self.variable);
        let size = |function, depth| apply(function, [Formula::Cell(self.variable, vec![Formula::Each; depth])]);
        let is_list = self.parameters[self.variable].kind.has_elements();
        let subjects = [
            ("count", is_list.then(|| size("count", 0))),
            ("width", (own.loops.len() > 1 && own.columns.is_empty()).then(|| size("width", 1))),
            ("range", (own.is_number() && own.columns.is_empty()).then(|| each.clone())),
            ("length", (own.kind == Kind::Word && own.columns.is_empty()).then(|| size("length", own.loops.len()))),
        ];
        let rules =
            Vec::from_iter(self.facts.iter().enumerate().filter_map(|(index, fact)| Some((index, fact.rule()?))));
        let mut keys = Vec::new();
        for (key, subject) in subjects.into_iter().filter_map(|(key, subject)| Some((key, subject?))) {
            let may_bound = |relation: &str, bound: &Formula| self.may_bound(key, &subject, relation, bound);
            let (range, own) = Ranges { inputs: self.inputs, rules: &rules, may_bound: &may_bound }.of(&subject);
            said.extend(own);
            keys.extend((range != "..").then_some((key, range)));
        }
        keys.extend(alphabet(self.variable, self.facts).map(|allowed| ("chars", spelled(&allowed))));
        let distinct = Fact::Rule(apply("distinct", [each]));
        if let Some(index) =
            self.facts.iter().position(|fact| *fact == distinct).filter(|_| is_list || own.loops.is_empty())
        {
            said.insert(index);
            keys.push(("distinct", "true".into()));
        }
        keys.extend(
            (self.is_rectangular(self.variable) && own.columns.is_empty()).then(|| ("rectangular", "true".into())),
        );
        keys
    }

    fn is_rectangular(&self, variable: usize) -> bool {
        self.facts.contains(&Fact::Rectangular(variable))
    }

    /// A comparison of two values bounds only one of them, so that each can be drawn after the other.
    fn may_bound(&self, key: &str, subject: &Formula, relation: &str, bound: &Formula) -> bool {
        let own = &self.inputs.variables[self.variable];
        let is_single = |(variable, indices): &(usize, &[Formula])| {
            let is_in_same_row =
                key == "range" && own.arrays == 0 && self.inputs.variables[*variable].loops == own.loops;
            indices.is_empty() || is_in_same_row || (self.is_rectangular(*variable) && *variable != self.variable)
        };
        let parameter = &self.parameters[self.variable];
        let is_bound = Constraint::default()
            .set(key, &format!("..{}", printed(self.inputs, bound)), &parameter.kind, self.parameters)
            .is_ok();
        let takes_it = match relation {
            _ if !is_subject(bound) => true,
            "==" => self.facts.contains(&Fact::Rule(subject.to("==", bound))),
            _ if depth(subject) > depth(bound) && key == "range" => true,
            _ => relation.starts_with('<'),
        };
        is_bound && takes_it && bound.cells().iter().all(is_single)
    }
}
