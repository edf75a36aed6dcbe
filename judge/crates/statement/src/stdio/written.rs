//! Writes an outline and its facts as a layout and rules.

use std::collections::BTreeSet;

use judge_schema::Schema;
use judge_value::Value;

use super::outline::{Breaks, Node, Outline};
use super::samples::Seen;
use crate::facts::{Fact, Ranges, alphabet, choices, lacks_rule, printed, spelled, without_consequences};
use crate::formula::{Formula, apply};
use crate::inputs::{Inputs, Kind};

struct Writer<'a> {
    inputs: &'a Inputs,
    facts: &'a [Fact],
    seen: &'a [Seen],
    /// The variables and the counters that a bound may use.
    visible: Vec<Formula>,
    /// The condition of the form that is being written.
    form: Option<Formula>,
    /// The facts that the layout says in full.
    said: BTreeSet<usize>,
    /// The rules that it does not, once that is known.
    rules: Vec<Formula>,
}

/// `None` if a fact does not suit its variable. `seen` has one for each variable.
pub fn schema(outline: &Outline, facts: &[Fact], seen: &[Seen]) -> Option<Schema> {
    let (layout, rules) = layout(outline, facts, seen);
    let mut schema = Schema::of_layout(&layout).ok()?;
    rules.iter().try_for_each(|rule| schema.add_rule(rule)).ok()?;
    Some(schema)
}

pub fn layout(outline: &Outline, facts: &[Fact], seen: &[Seen]) -> (String, Vec<String>) {
    let inputs = &outline.inputs;
    let mut writer =
        Writer { inputs, facts, seen, visible: Vec::new(), form: None, said: BTreeSet::new(), rules: Vec::new() };
    // Which tags and counters need names depends on the rules that are left, so it is written twice.
    writer.lines(&outline.nodes);
    let unsaid = facts.iter().enumerate().filter(|(index, _)| !writer.said.contains(index));
    let unspelled = facts.iter().filter_map(|fact| match fact {
        Fact::Lacks(word, lacking) if alphabet(*word, facts).is_none() => Some(lacks_rule(inputs, *word, lacking)),
        _ => None,
    });
    writer.rules = without_consequences(unsaid.filter_map(|(_, fact)| fact.rule()).collect())
        .into_iter()
        .cloned()
        .chain(unspelled)
        .collect();
    let lines = writer.lines(&outline.nodes);
    (lines.join("\n"), writer.rules.iter().map(|rule| printed(inputs, rule)).collect())
}

impl Writer<'_> {
    fn lines(&mut self, nodes: &[Node]) -> Vec<String> {
        let in_sight = self.visible.len();
        let mut lines = Vec::new();
        let mut line = Vec::new();
        for node in nodes {
            let (item, breaks) = match node {
                Node::Value { variable, array: Some(array), breaks, .. } if breaks.inside.get() == Some(true) => {
                    let item = self.value(*variable, Some(*array));
                    (
                        block(
                            format!("repeat {}", self.count(*array)),
                            vec![format!("{}={item}", self.inputs.variables[*variable].name)],
                        ),
                        None,
                    )
                }
                Node::Value { variable, array, breaks, .. } => {
                    let size = array.map_or(String::new(), |array| format!("[{}]", self.count(array)));
                    (
                        vec![format!(
                            "{}{size}={}",
                            self.inputs.variables[*variable].name,
                            self.value(*variable, *array)
                        )],
                        Some(breaks),
                    )
                }
                Node::Literal(text, breaks) => (vec![literal(text)], Some(breaks)),
                Node::Repeat(own, body) => {
                    self.visible.push(self.counter(*own));
                    let body = self.lines(body);
                    self.visible.pop();
                    (block(format!("repeat {}", self.count(*own)), body), None)
                }
                Node::Either(forms) => (self.either(forms), None),
            };
            let ends_line = |breaks: &Breaks| breaks.after.get().unwrap_or(breaks.is_stated);
            if breaks.is_some() {
                line.extend(item.iter().cloned());
            }
            if breaks.is_none_or(ends_line) && !line.is_empty() {
                lines.push(std::mem::take(&mut line).join(" "));
            }
            lines.extend(item.into_iter().filter(|_| breaks.is_none()));
        }
        lines.extend((!line.is_empty()).then(|| line.join(" ")));
        self.visible.truncate(in_sight);
        lines
    }

    fn either(&mut self, forms: &[(usize, Vec<Node>)]) -> Vec<String> {
        let mut lines = Vec::new();
        for (form, nodes) in forms {
            let form = &self.inputs.forms[*form];
            self.form = Some(form.condition(self.inputs));
            // The forms say all the values that the tag has.
            let tag = self.inputs.each(form.tag);
            let bounds = self.facts.iter().enumerate().filter(|(_, fact)| {
                fact.rule().and_then(|rule| rule.about(&tag)).is_some_and(|(_, bound)| bound.is_constant())
            });
            self.said.extend(bounds.map(|(index, _)| index));
            let is_named = self.rules.iter().flat_map(Formula::cells).any(|(variable, _)| variable == form.tag);
            let tag = match (&form.value, printed(self.inputs, &tag)) {
                (Formula::Text(text), name) if is_named => format!("{name}=oneof({})", word(text)),
                (Formula::Text(text), _) => literal(text),
                (number, name) => {
                    format!("{}{}", if is_named { name + "=" } else { String::new() }, printed(self.inputs, number))
                }
            };
            let mut own = self.lines(nodes);
            own.resize(own.len().max(1), String::new());
            own[0] = format!("{tag} {}", own[0]).trim_end().into();
            lines.push(if lines.is_empty() { "either {" } else { "} or {" }.into());
            lines.extend(own.iter().map(|line| format!("  {line}")));
        }
        self.form = None;
        [lines, vec!["}".into()]].concat()
    }

    fn counter(&self, own: usize) -> Formula {
        apply("counter", [Formula::Text(self.inputs.loops[own].counter.clone())])
    }

    /// With its counter only if something uses that, or picks an element by the statement's numbering.
    fn count(&mut self, own: usize) -> String {
        let range = &self.inputs.loops[own].range;
        if self.inputs.loops[own].is_uncounted {
            return self.at_least_one(&range.last);
        }
        let counter = self.counter(own);
        let picks = |(variable, indices): (usize, &[Formula])| {
            self.inputs.variables[variable]
                .loops
                .iter()
                .zip(indices)
                .any(|(axis, index)| *axis == own && *index != Formula::Each)
        };
        let ends = self.inputs.loops.iter().flat_map(|other| [&other.range.first, &other.range.last]);
        let mut all = self.facts.iter().filter_map(Fact::rule).chain(ends);
        let is_needed = |formula: &Formula| {
            formula.descendants().contains(&&counter)
                || (range.first.as_whole() != Some(1) && formula.cells().into_iter().any(picks))
        };
        let text = |formula| printed(self.inputs, formula);
        match all.any(is_needed) {
            true => format!("{} in {}..{}", text(&counter), text(&range.first), text(&range.last)),
            false => text(&range.count()),
        }
    }

    fn value(&mut self, variable: usize, array: Option<usize>) -> String {
        let in_sight = self.visible.len();
        self.visible.extend(array.map(|array| self.counter(array)));
        let domain = self.domain(variable);
        self.visible.truncate(in_sight);
        self.visible.extend(array.is_none().then(|| self.inputs.each(variable)));
        domain
    }

    fn domain(&mut self, variable: usize) -> String {
        let cell = self.inputs.each(variable);
        if let Some(choices) = choices(variable, self.facts) {
            let spelled = choices
                .iter()
                .map(|choice| if let Formula::Text(text) = choice { word(text) } else { printed(self.inputs, choice) });
            return format!("oneof({})", Vec::from_iter(spelled).join(", "));
        }
        match self.inputs.variables[variable].kind {
            Kind::Word => {
                let mut letters =
                    alphabet(variable, self.facts).unwrap_or_else(|| self.seen[variable].characters.clone());
                // A layout's word has no space in it.
                letters.remove(&' ');
                format!("chars({}, {})", word(&spelled(&letters)), self.at_least_one(&apply("length", [cell])))
            }
            Kind::Real => {
                let stated = self.facts.iter().find_map(|fact| {
                    if let Fact::Decimals(own, count) = fact { (*own == variable).then_some(*count) } else { None }
                });
                format!("real({}, {})", self.range(&cell), stated.unwrap_or(self.seen[variable].decimals as i128))
            }
            _ => self.range(&cell),
        }
    }

    fn at_least_one(&mut self, size: &Formula) -> String {
        let range = self.range(size);
        if range.starts_with("..") { format!("1{range}") } else { range }
    }

    fn range(&mut self, subject: &Formula) -> String {
        let here = |rule: &'_ Formula| -> Formula {
            match rule.parts() {
                ("implies", [condition, bound]) if Some(condition) == self.form.as_ref() => bound.clone(),
                _ => rule.clone(),
            }
        };
        let rules =
            Vec::from_iter(self.facts.iter().enumerate().filter_map(|(index, fact)| Some((index, here(fact.rule()?)))));
        let rules = Vec::from_iter(rules.iter().map(|(index, rule)| (*index, rule)));
        let (range, said) =
            Ranges { inputs: self.inputs, rules: &rules, may_bound: &|_, bound| self.is_known(bound) }.of(subject);
        self.said.extend(said);
        range
    }

    fn is_known(&self, bound: &Formula) -> bool {
        match bound.parts() {
            _ if self.visible.contains(bound) || matches!(bound, Formula::Number(_)) => true,
            ("min" | "max", [_]) => false,
            ("+" | "-" | "*" | "/" | "%" | "^" | "min" | "max" | "abs" | "length", parts) => {
                parts.iter().all(|part| self.is_known(part))
            }
            _ => false,
        }
    }
}

/// A block of one line stays on the line that opens it.
fn block(head: String, body: Vec<String>) -> Vec<String> {
    match &body[..] {
        [only] if !only.contains('{') => vec![format!("{head} {{ {only} }}")],
        _ => [vec![format!("{head} {{")], body.iter().map(|line| format!("  {line}")).collect(), vec!["}".into()]]
            .concat(),
    }
}

fn literal(text: &str) -> String {
    if is!(text, r"-?\d+") { text.into() } else { Value::String(text.into()).to_string() }
}

/// In quotes unless it needs none.
fn word(text: &str) -> String {
    if is!(text, r"[\w-]+") { text.into() } else { Value::String(text.into()).to_string() }
}
