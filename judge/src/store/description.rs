//! The keys of problem.yaml that say what a valid input is: `constraints`, `layout` and `rules`.

use super::case_file;
use super::yaml::{Content, Fault, Node};
use crate::problem::schema::{Constraint, Span};
use crate::problem::{Io, Method, Signature, Value};

pub fn read(
    signature: Option<Signature>,
    constraints: Option<&Node>,
    layout: Option<&Node>,
    rules: Option<&Node>,
) -> Result<Io, Fault> {
    let mut io = match (signature, constraints) {
        (Some(signature), Some(node)) => {
            let constraints = read_constraints(node, &signature)?;
            Io::Call(Method::new(signature, constraints).map_err(|cause| node.fault(cause))?)
        }
        (Some(signature), None) => Io::Call(Method::unconstrained(signature)),
        (None, Some(node)) => return Err(node.fault("constraints need a signature; with io: stdio, write a layout")),
        (None, None) => Io::default(),
    };
    if let Some(node) = layout {
        io.set_layout(node.lines("layout")?).map_err(|cause| node.fault(format!("layout: {cause}")))?;
    }
    for (node, text) in rules.map(read_rules).transpose()?.unwrap_or_default() {
        io.add_rule(&text).map_err(|cause| node.fault(format!("rules: {cause}")))?;
    }
    Ok(io)
}

/// A list, or text with a rule on each line.
fn read_rules(node: &Node) -> Result<Vec<(&Node, String)>, Fault> {
    if matches!(node.content, Content::Text(_) | Content::Lines(_)) {
        let lines = node.lines("rules")?.lines().filter(|line| !line.trim().is_empty());
        return Ok(lines.map(|line| (node, line.to_owned())).collect());
    }
    let mut rules: Vec<(&Node, String)> = Vec::new();
    for item in node.list("rules")? {
        let text = item.whole_text(&"a rule")?;
        match rules.last_mut() {
            // YAML splits `[tree(n, u, v)]` at each comma.
            Some((_, open)) if open.matches('(').count() > open.matches(')').count() => open.extend([", ", text]),
            _ => rules.push((item, text.to_owned())),
        }
    }
    Ok(rules)
}

fn read_constraints(node: &Node, signature: &Signature) -> Result<Vec<Constraint>, Fault> {
    let names = signature.parameter_names();
    let mut constraints = vec![Constraint::default(); names.len()];
    for (index, keys) in node.fields("constraints", &names)?.into_iter().enumerate() {
        let Some(keys) = keys else { continue };
        for (key, value) in Constraint::KEYS.into_iter().zip(keys.record(names[index], Constraint::KEYS)?) {
            let Some(value) = value else { continue };
            let what = format!("{key} of {}", names[index]);
            let text = match &value.content {
                Content::List(ends) if ends.len() == 2 && key != "chars" => {
                    format!("{}..{}", ends[0].text(&what)?, ends[1].text(&what)?)
                }
                _ => value.text(&what)?.to_owned(),
            };
            constraints[index]
                .set(key, &text, signature, index)
                .map_err(|cause| value.fault(format!("{what}: {cause}")))?;
        }
    }
    Ok(constraints)
}

pub fn render(io: &Io) -> String {
    let Some(schema) = io.schema() else { return String::new() };
    let shape = match io {
        Io::Call(method) => section("constraints:", render_constraints(method)),
        Io::Stdio { .. } | Io::Interactive { .. } => {
            let lines = schema.layout.iter().flat_map(|layout| layout.lines());
            section("layout: |", lines.map(|line| format!("  {line}\n")).collect())
        }
    };
    shape + &render_list("rules", &schema.written_rules)
}

pub fn render_list(key: &str, items: &[String]) -> String {
    let lines = items.iter().map(|item| format!("  - {}\n", Value::String(item.clone())));
    section(&format!("{key}:"), lines.collect())
}

fn section(heading: &str, lines: String) -> String {
    if lines.is_empty() { lines } else { format!("{heading}\n{lines}") }
}

fn render_constraints(method: &Method) -> String {
    let named = method.signature.parameter_names().into_iter().zip(&method.constraints);
    let given = named.filter(|(_, constraint)| **constraint != Constraint::default());
    given
        .map(|(name, constraint)| format!("  {}: {{{}}}\n", case_file::key(name), render_constraint(constraint)))
        .collect()
}

fn render_constraint(constraint: &Constraint) -> String {
    let span = |span: &Span| {
        let text = Some(span.to_string()).filter(|_| *span != Span::default())?;
        Some(if text.contains(',') { format!("\"{text}\"") } else { text })
    };
    let flag = |set: bool| set.then(|| "true".to_owned());
    let Constraint { count, range, length, chars, distinct, rectangular } = constraint;
    let chars = chars.as_ref().map(ToString::to_string);
    let values = [span(count), span(range), span(length), chars, flag(*distinct), flag(*rectangular)];
    let entries =
        Constraint::KEYS.into_iter().zip(values).filter_map(|(key, value)| Some(format!("{key}: {}", value?)));
    entries.collect::<Vec<_>>().join(", ")
}
