//! The code that calls a submission's method, and Rust's spelling of a signature.

use crate::language::compilation::Compilation;
use crate::language::{CompileError, captured, pattern};
use crate::problem::{Scalar, Signature, Type};

const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum extern false final fn for gen \
    if impl in let loop macro match mod move mut override priv pub ref return static struct trait true try type typeof unsafe \
    unsized use virtual where while yield";

pub fn generate(signature: &Signature, source: &str, driver: &str) -> String {
    let defines = |name: &str| pattern(&format!(r"\bfn\s+{name}\b")).is_match(source);
    let snake = identifier(&signature.method);
    let method = if defines(&signature.method) && !defines(&snake) { &signature.method } else { &snake };
    let names: Vec<String> = (0..signature.parameters.len()).map(|index| format!("argument{index}")).collect();
    let reads = names.iter().zip(signature.parameter_types());
    let reads: String =
        reads.map(|(name, kind)| format!("let {name} = Argument::<{}>::read(&mut input);\n", spell(&kind))).collect();
    let (class, returns, names) = (&signature.class, spell(&signature.returns), names.join(", "));
    format!(
        "#[path = {driver:?}] mod judge_driver;
mod judge_call {{ use super::judge_driver::*; pub fn main() {{
let (mut input, output) = connect();
{reads}call::<{returns}, _>(output, move || crate::{class}::{method}({names}));
}} }}
fn main() {{ judge_call::main() }}
"
    )
}

/// The errors in the user's own files, or else what is wrong with the method's signature.
pub fn explain(printed: &str, build: &Compilation) -> CompileError {
    let generated = build.path("");
    let errors =
        printed.split("\n\n").filter(|message| !message.starts_with("error: aborting") && message.starts_with("error"));
    let (in_call, own): (Vec<&str>, Vec<&str>) =
        errors.partition(|error| captured(r"--> (.*)", error).is_some_and(|place| place.starts_with(&generated)));
    CompileError(match (build.signature, own.as_slice(), in_call.first()) {
        (Some(signature), [], Some(error)) => {
            let cause = error.lines().next().unwrap_or_default();
            let place = build.place_of(&format!(r"\bfn\s+({}|{})\b", identifier(&signature.method), signature.method));
            format!("{place}: {cause}\nexpected: impl {} {{ {} }}", signature.class, declaration(signature))
        }
        (_, [], _) => printed.to_owned(),
        _ => own.join("\n\n"),
    })
}

pub fn declaration(signature: &Signature) -> String {
    // `n` and `N` would be one name in snake case.
    let snakes: Vec<String> = signature.parameter_names().into_iter().map(identifier).collect();
    let clashes = |name: &str| snakes.iter().filter(|snake| **snake == identifier(name)).count() > 1;
    let parameters = signature
        .list(|name, kind| format!("{}: {}", if clashes(name) { name.into() } else { identifier(name) }, spell(kind)));
    format!("pub fn {}({parameters}) -> {}", identifier(&signature.method), spell(&signature.returns))
}

/// `reachableTargets` is `reachable_targets`, and `maxXORSum` is `max_xor_sum`.
fn identifier(name: &str) -> String {
    let split = pattern("([A-Z]+)([A-Z][a-z])").replace_all(name, "${1}_${2}").into_owned();
    let snake = pattern("([a-z0-9])([A-Z])").replace_all(&split, "${1}_${2}").to_lowercase();
    match snake.as_str() {
        "self" | "super" | "crate" => snake + "_",
        word if KEYWORDS.split(' ').any(|keyword| keyword == word) => format!("r#{word}"),
        _ => snake,
    }
}

fn spell(kind: &Type) -> String {
    match kind {
        Type::Scalar(Scalar::Int) => "i32".into(),
        Type::Scalar(Scalar::Long) => "i64".into(),
        Type::Scalar(Scalar::Double) => "f64".into(),
        Type::Scalar(Scalar::String) => "String".into(),
        Type::Scalar(same) => same.to_string(),
        Type::Array(element) => format!("Vec<{}>", spell(element)),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn names_become_snake_case() {
        let names = ["reachableTargets", "maxXORSum", "getK2", "N", "move"].map(super::identifier);
        assert_eq!(names, ["reachable_targets", "max_xor_sum", "get_k2", "n", "r#move"]);
    }
}
