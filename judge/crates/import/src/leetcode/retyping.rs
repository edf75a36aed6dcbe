//! Python has one `int` and one `str`. The other languages need to know which are longs, and which are chars.

use super::examples;
use judge_language::pattern;
use judge_statement::{InputProse, understand};
use judge_value::{Callable, Scalar, Signature, Type, Value};

/// Statements write 2^31 as the bound of an int, though it is one too many.
const REACH_OF_INT: u64 = 1 << 31;

/// Goes by the examples and the constraints, and says what it changed.
pub fn retyped(signature: Signature, text: &str, prose: &InputProse, warnings: &mut Vec<String>) -> Signature {
    let mut widest = signature.clone();
    for kind in widest.constructor.iter_mut().chain(&mut widest.methods).flat_map(types_of) {
        *kind = kind.widened();
    }
    let examples = examples::read(text, &widest).unwrap_or_default();
    let cases = Vec::from_iter(examples.iter().filter_map(|own| own.case.input.values().zip(own.answer().value())));
    // Each call's name, and then its result and its arguments.
    let mut calls: Vec<(&str, Vec<&Value>)> = Vec::new();
    for (input, result) in &cases {
        let results = if widest.single().is_some() { std::slice::from_ref(result) } else { result.elements() };
        for ((callable, arguments), result) in widest.calls_in(input).into_iter().zip(results) {
            calls.push((&callable.name, [result].into_iter().chain(arguments).collect()));
        }
    }
    let inputs = Vec::from_iter(cases.iter().map(|(input, _)| input.clone()));
    let understood = understand(&widest, prose, &inputs).described;
    let mut retyped = signature.clone();
    for (call, callable) in retyped.constructor.iter_mut().chain(&mut retyped.methods).enumerate() {
        let own =
            Vec::from_iter(calls.iter().filter(|(name, _)| *name == callable.name).map(|(_, values)| &values[..]));
        retype(callable, &own, &prose.sentences.join("\n"), |argument| understood.schema.reach_of(call, argument));
    }
    if retyped != signature {
        warnings.push(format!("Python does not tell a long from an int, or a char from a string; it took {retyped}"));
    }
    let promises_int = regex!(r"\b(?:answers?|results?|outputs?)\b[^.\n]*\b32[- ]bit").is_match(text);
    let returns_int =
        retyped.methods.iter().any(|own| own.returns.scalar() == Some(Scalar::Int) && own.returns.nodes().is_none());
    Signature { has_long_results: returns_int && !promises_int, ..retyped }
}

fn types_of(callable: &mut Callable) -> impl Iterator<Item = &mut Type> {
    [&mut callable.returns].into_iter().chain(callable.parameters.iter_mut().map(|parameter| &mut parameter.kind))
}

fn retype(callable: &mut Callable, calls: &[&[&Value]], constraints: &str, reach_of: impl Fn(usize) -> Option<u64>) {
    let scalars = |at: usize| {
        calls.iter().flat_map(move |values| values[at].parts()).filter(|part| !matches!(part, Value::Array(_)))
    };
    let has_long = |at| scalars(at).any(|value| matches!(value, Value::Int(number) if i32::try_from(*number).is_err()));
    let is_char = |value: &Value| matches!(value, Value::String(text) if text.len() == 1);
    let are_chars = |at| scalars(at).next().is_some() && scalars(at).all(is_char);
    for (at, parameter) in (1..).zip(&mut callable.parameters) {
        let name = &parameter.name;
        let depth = parameter.kind.depth();
        let is_said = |regex: String| pattern(&regex).is_match(constraints);
        let is_beside_huge_bound =
            || is_said(format!(r"\b{name}\b.*(?:10\^1\d|[3-9] ?\* ?10\^9|2\^(?:3[2-9]|[4-6]\d))"));
        let is_huge = reach_of(at - 1).is_some_and(|reach| reach > REACH_OF_INT)
            || (reach_of(at - 1).is_none_or(|reach| reach <= 1) && is_beside_huge_bound());
        let has_length = is_said(format!(r"\b{name}(?:\[\w\]){{{depth}}}\.length")) || constraints.is_empty();
        match parameter.kind.scalar() {
            Some(Scalar::Int) if has_long(at) || is_huge => parameter.kind = parameter.kind.with_scalar(Scalar::Long),
            Some(Scalar::String) if are_chars(at) && !has_length => {
                parameter.kind = parameter.kind.with_scalar(Scalar::Char)
            }
            _ => {}
        }
    }
    let takes_chars = callable.parameters.iter().any(|parameter| parameter.kind.scalar() == Some(Scalar::Char));
    match callable.returns.scalar() {
        Some(Scalar::Int) if has_long(0) => callable.returns = callable.returns.with_scalar(Scalar::Long),
        Some(Scalar::String) if takes_chars && are_chars(0) => {
            callable.returns = callable.returns.with_scalar(Scalar::Char)
        }
        _ => {}
    }
}
