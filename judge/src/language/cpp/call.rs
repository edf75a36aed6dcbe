//! The text that the compiler gets: the submission, then the call of its method.

use std::collections::BTreeSet;

use crate::problem::{Scalar, Signature, Type};

const HEADER: &str = include_str!("../../../drivers/cpp/call.hpp");

/// What the compiler calls the generated part.
pub const FILE_NAME: &str = "<judge>";

/// The submission under its own name and line numbers.
pub fn own_text(source: &[u8], name: &str) -> Vec<u8> {
    let escaped: String = name.bytes().map(|byte| format!("\\{byte:03o}")).collect();
    let mut text = format!("#line 1 \"{escaped}\"\n").into_bytes();
    let is_utf8 = str::from_utf8(source).is_ok();
    for line in source.split(|&byte| byte == b'\n') {
        text.extend(match line.trim_ascii_end() {
            // Plug-ins add these, and they would point messages at a file that is not there.
            line if line.trim_ascii_start().starts_with(b"#line ") => &[],
            // The second byte of some Shift-JIS characters is a backslash, which would join two lines.
            [.., 0x81..=0xfc, b'\\'] if !is_utf8 => &line[..line.trim_ascii_end().len() - 1],
            _ => line,
        });
        text.push(b'\n');
    }
    text
}

pub fn generate(signature: &Signature) -> String {
    let Signature { class, method, .. } = signature;
    let names: Vec<String> = (0..signature.parameters.len()).map(|index| format!("argument{index}")).collect();
    let declarations = names.iter().zip(signature.parameter_types());
    let declarations: String = declarations
        .map(|(name, kind)| {
            format!("    {} {name};\n    take({}(), {name});\n    pin(&{name});\n", holder(&kind), tag(&kind))
        })
        .collect();
    let (returns, listed) = (tag(&signature.returns), names.join(", "));
    let following: String = names.iter().map(|name| format!(", {name}")).collect();
    // The linker's --wrap sends the start-up here, and leaves a `main` of the submission's alone.
    let code = format!(
        "{HEADER}
namespace judge_driver {{
extern \"C\" int __wrap_main() {{
    ::{class}* judge_solution = create< ::{class}>();
{declarations}    judge_start_clock();
#if __cplusplus >= 201103L
    judge_driver::call(0, {returns}(), judge_solution{following});
#else
    reply({returns}(), judge_solution->{method}({listed}));
#endif
    return 0;
}}
}}
"
    )
    .replace("JUDGE_METHOD", method);
    let lines = code.lines().filter(|line| !line.starts_with(['#', '/']));
    let words =
        lines.flat_map(|line| line.split(|character: char| !character.is_ascii_alphanumeric() && character != '_'));
    let names: BTreeSet<&str> =
        words.filter(|word| word.starts_with(char::is_alphabetic) && word != class && word != method).collect();
    let undefinitions: String = names.iter().map(|name| format!("#undef {name}\n")).collect();
    format!("\n#line 1 \"{FILE_NAME}\"\n{undefinitions}{code}")
}

fn holder(kind: &Type) -> String {
    match kind {
        Type::Scalar(Scalar::String) => "std::string".into(),
        Type::Scalar(scalar) => scalar.to_string(),
        Type::Array(element) => match **element {
            Type::Scalar(Scalar::Int) => {
                "Widening<std::vector<int>, std::vector<long>, std::vector<long long> >".into()
            }
            Type::Scalar(Scalar::Long) => {
                "Widening<std::vector<long long>, std::vector<long>, std::vector<Unused> >".into()
            }
            _ => format!("std::vector<{} >", holder(element)),
        },
    }
}

fn tag(kind: &Type) -> String {
    match kind {
        Type::Scalar(Scalar::Int | Scalar::Long) => "Integer".into(),
        Type::Scalar(Scalar::Double) => "Real".into(),
        Type::Scalar(Scalar::Char) => "Character".into(),
        Type::Scalar(Scalar::Bool) => "Truth".into(),
        Type::Scalar(Scalar::String) => "Text".into(),
        Type::Array(element) => format!("Array<{} >", tag(element)),
    }
}
