//! The class that calls a submission's method, and Java's spelling of a signature.

use crate::language::compilation::Compilation;
use crate::language::{CompileError, captured};
use crate::problem::{Scalar, Signature, Type};

pub const CLASS: &str = "JudgeCall";

pub fn generate(signature: &Signature) -> String {
    let full = |kind: &Type| spell(kind).replace("String", "java.lang.String");
    let names: Vec<String> = (0..signature.parameters.len()).map(|index| format!("argument{index}")).collect();
    let reads = names.iter().zip(signature.parameters.iter().map(|parameter| full(&parameter.kind)));
    let reads: String =
        reads.map(|(name, kind)| format!("{kind} {name} = ({kind}) driver.read({kind}.class);\n")).collect();
    let (Signature { class, method, .. }, returns, names) = (signature, full(&signature.returns), names.join(", "));
    format!(
        "class JudgeCall {{ public static void main(java.lang.String[] unused) throws java.lang.Throwable {{
judge.Start.begin();
judge.Driver driver = new judge.Driver();
{reads}{class} solution = new {class}();
driver.startClock();
{returns} result = solution.{method}({names});
driver.reply(driver.elapsed(), result);
}} }}
"
    )
}

/// The errors in the user's own file, or else what is wrong with the method's signature.
pub fn explain(printed: &str, build: &Compilation) -> CompileError {
    let (own, in_call) = printed.split_once(&build.path("JudgeCall.java:")).unwrap_or((printed, ""));
    let Some(signature) = build.signature.filter(|_| !own.contains(": error: ") && !in_call.is_empty()) else {
        return CompileError(own.into());
    };
    let file = build.place_of(&format!(r"[\w\]] +{} *\(", signature.method));
    let cause = captured(r"(error: .*)", in_call).unwrap_or_default();
    let symbol = captured(r"symbol: *(.*)", in_call).map(|symbol| format!(": {symbol}")).unwrap_or_default();
    CompileError(format!(
        "{file}: {cause}{symbol}\nexpected: class {} {{ {} }}",
        signature.class,
        declaration(signature)
    ))
}

pub fn declaration(signature: &Signature) -> String {
    let parameters = signature.list(|name, kind| format!("{} {name}", spell(kind)));
    format!("public {} {}({parameters})", spell(&signature.returns), signature.method)
}

pub fn spell(kind: &Type) -> String {
    match kind {
        Type::Scalar(Scalar::Long) => "long".into(),
        Type::Scalar(Scalar::Bool) => "boolean".into(),
        Type::Scalar(Scalar::String) => "String".into(),
        Type::Scalar(same) => same.to_string(),
        Type::Array(element) => spell(element) + "[]",
    }
}
