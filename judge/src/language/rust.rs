//! Rust: one file, or a crate with no dependencies.

use std::fs::File;

use anyhow::Result;

use super::compilation::{Compilation, prerequisites};
use super::program::{Invocation, Word};
use super::{Cause, CompileError, Crash, Facts, Language, Tool, captured, pattern};
use crate::problem::{Scalar, Signature, Type};
use crate::process::files;

const DRIVER: &str = include_str!("../../drivers/rust/driver.rs");

/// What rustc calls a source that it reads from standard input.
const ALIAS: &str = "<anon>";

const RELEASE: &[&str] = &["-Copt-level=3", "-Cstrip=symbols"];
const DEBUG: &[&str] = &["-Copt-level=1", "-g", "-Coverflow-checks=on", "-Cdebug-assertions=on"];
/// A static program starts in half the time.
const STATIC: &[&str] = &["-Ctarget-feature=+crt-static", "-Crelocation-model=static"];
const LIKELY_BUGS: &[&str] = &["-Awarnings", "--force-warn=unconditional_recursion", "--force-warn=unused_comparisons"];

const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum extern false final fn for gen \
    if impl in let loop macro match mod move mut override priv pub ref return static struct trait true try type typeof unsafe \
    unsized use virtual where while yield";

pub struct Rust;

impl Language for Rust {
    fn facts(&self) -> Facts {
        Facts {
            id: "rust",
            name: "Rust",
            extensions: &["rs"],
            takes_flags: true,
            install: "install Rust from https://rustup.rs, or set RUSTC",
        }
    }

    fn find_tool(&self) -> Result<Tool> {
        let mut tool = Tool::locate("RUSTC", &["rustc"])?;
        // rustup's proxy picks a toolchain by folder, and adds to every start.
        if files::stamp(tool.path()) == files::stamp(&tool.path().with_file_name("rustup")) {
            tool.command[0] = tool.ask(&["--print", "sysroot"])? + "/bin/rustc";
        }
        tool.version = tool.ask(&["--version"])?;
        Ok(tool)
    }

    /// The source is the crate's root, so that its private items and inner attributes work. It is
    /// piped in with the driver appended, and compiled in its own folder, so that its modules are found.
    fn compile(&self, build: &mut Compilation) -> Result<Invocation> {
        let text = String::from_utf8_lossy(&build.text);
        // Piped source has no folder for these paths to be relative to.
        let includes = pattern(r#"(\binclude(?:_str|_bytes)?!\s*\(\s*")([^"/])"#);
        let prefix = build.source.folder().to_string_lossy().escape_debug().to_string();
        let mut text = includes
            .replace_all(&text, |found: &regex_lite::Captures| format!("{}{prefix}/{}", &found[1], &found[2]))
            .into_owned();
        if let Some(signature) = build.signature {
            let driver = build.write("driver.rs", DRIVER)?;
            let call = build.write("call.rs", call(signature, &text, &driver))?;
            let own_main = pattern(r"(?m)((?:^|[;}\]])[ \t]*(?:pub(?:\(\w+\))? +)?fn +)main(\s*\(\s*\))");
            text = format!("{}\ninclude!({call:?});", own_main.replace_all(&text, "${1}mai_${2}"));
        }
        let root = build.write("root.rs", text)?;
        let (flags, folder, inputs) = (build.flags(), build.source.folder(), build.path("out/program.d"));
        let manifest = folder.join("../Cargo.toml");
        let is_crate = build.source.label != build.source.shown;
        let settings = std::fs::read_to_string(&manifest).ok().filter(|_| is_crate).unwrap_or_default();
        let edition = format!("--edition={}", captured(r#"(?m)^edition *= *"(\d+)""#, &settings).unwrap_or("2021"));
        let out = build.path("out");
        let mut arguments =
            vec!["-", "--crate-name=program", "--crate-type=bin", "--emit=link,dep-info", "--out-dir", &out];
        arguments.extend((!flags.iter().any(|flag| flag.starts_with("--edition"))).then_some(edition.as_str()));
        arguments.extend([if build.options.debug { DEBUG } else { RELEASE }, LIKELY_BUGS, &flags].concat());
        let mut compiled = build.run(folder, &[&arguments, STATIC].concat(), Some(&File::open(&root)?))?;
        let is_static = compiled.is_ok();
        if compiled.as_ref().is_err_and(|printed| printed.contains("linking with")) {
            compiled = build.run(folder, &arguments, Some(&File::open(&root)?))?;
        }
        build.note_inputs(folder, prerequisites(&inputs).into_iter().chain(is_crate.then_some(manifest)));
        let compiled = compiled.map_err(|printed| explain(&printed, build))?;
        let warnings = compiled.split("\n\n").filter(|message| message.contains("-->"));
        build.warnings = warnings.collect::<Vec<_>>().join("\n\n").replace(ALIAS, &build.source.shown);
        let mut invocation = if is_static {
            Invocation::of_static_program()
        } else {
            Invocation::with_libraries(vec![Word::built("program")], &[])
        };
        // The runtime reads its memory map to recognise a stack overflow.
        invocation.inspects_itself = true;
        invocation.environment.extend(build.options.debug.then(|| "RUST_BACKTRACE=1".into()));
        // A backtrace puts the compiler's folder before the name.
        invocation.aliases = [format!("{}/{ALIAS}", folder.canonicalize()?.display()), ALIAS.into()]
            .map(|alias| (alias, build.source.shown.clone()))
            .into();
        Ok(invocation)
    }

    fn diagnose(&self, stderr: &str, file: &str) -> Option<Crash> {
        if pattern(r"(?m)memory allocation of \d+ bytes failed$").is_match(stderr) {
            return Some(Crash::of(Cause::OutOfMemory));
        }
        if stderr.contains("has overflowed its stack") {
            return Some(Crash::of(Cause::StackOverflow));
        }
        let panic = pattern(r"panicked at (.*:\d+):\d+:\n(.*)").captures(stderr)?;
        let cause = Cause::Other(format!("panic: {}", &panic[2]));
        // A panic inside the standard library leaves the user's line to the backtrace.
        match panic[1].starts_with("/rustc/") || panic[1].starts_with("library/") {
            true => Some(Crash::traced(cause, &stderr[panic.get(0)?.end()..], file)),
            false => Some(Crash { place: Some(panic[1].to_owned()), ..Crash::of(cause) }),
        }
    }

    fn template(&self, signature: Option<&Signature>, _: &str) -> String {
        let Some(signature) = signature else {
            return "fn main() {\n    let input = std::io::read_to_string(std::io::stdin()).unwrap();\n    \
                    let mut tokens = input.split_whitespace();\n}\n"
                .into();
        };
        let (class, method) = (&signature.class, declaration(signature));
        format!("pub struct {class};\n\nimpl {class} {{\n    {method} {{\n        Default::default()\n    }}\n}}\n")
    }
}

fn call(signature: &Signature, source: &str, driver: &str) -> String {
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
fn explain(printed: &str, build: &Compilation) -> CompileError {
    let (file, generated) = (&build.source.shown, build.path(""));
    let printed = printed.replace(ALIAS, file);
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
        (_, [], _) => printed,
        _ => own.join("\n\n"),
    })
}

fn declaration(signature: &Signature) -> String {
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
