//! Java: one file, whatever its name and package.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::compilation::Compilation;
use super::program::{Invocation, Word};
use super::{Cause, CompileError, Crash, Facts, Language, Tool, captured, pattern};
use crate::problem::{MB, Scalar, Signature, Type};
use crate::process::{Job, files};

const DRIVER: &str = include_str!("../../drivers/java/Driver.java");
const START: &str = include_str!("../../drivers/java/Start.java");

/// The memory limit is the heap's; the JVM gets this much more for itself.
const JVM_MEMORY: u64 = 128 * MB;

/// G1 starts a fifth faster than the serial collector, since the JDK ships a ready-made heap for it,
/// and it lets one array fill the heap. Its threads count toward the time limit, so it gets few.
const JAVA: &[&str] = &[
    "-XX:+UseG1GC",
    "-XX:ParallelGCThreads=1",
    "-XX:ConcGCThreads=1",
    "-XX:-UsePerfData",
    // Otherwise the JVM's search of an overflowed stack takes more memory than the stack.
    "-XX:StackReservedPages=0",
    // With the heap full, no handler in Java can be relied on to run.
    "-XX:+ExitOnOutOfMemoryError",
    "-XX:+DisplayVMOutputToStderr",
    "-XX:MaxJavaStackTraceDepth=24",
    "-Dfile.encoding=UTF-8",
    "-Djava.io.tmpdir=.",
    "-DONLINE_JUDGE=true",
];

const JAVAC: &[&str] = &[
    "-J-XX:+UseSerialGC",
    "-J-XX:TieredStopAtLevel=1",
    "-J-XX:-UsePerfData",
    "-encoding",
    "UTF-8",
    "-proc:none",
    "-nowarn",
    "-cp",
    "out",
    "-d",
    "out",
];

pub struct Java;

impl Language for Java {
    fn facts(&self) -> Facts {
        Facts {
            id: "java",
            name: "Java",
            extensions: &["java"],
            takes_flags: true,
            install: "install a JDK (sudo apt install default-jdk), or set JAVA_HOME",
        }
    }

    fn find_tool(&self) -> Result<Tool> {
        let home = std::env::var("JAVA_HOME").ok().filter(|home| !home.is_empty());
        let name = home.map_or("javac".into(), |home| format!("{home}/bin/javac"));
        let mut javac = files::find_program(&name).with_context(|| format!("{name} was not found"))?.canonicalize()?;
        if !javac.with_file_name("../release").exists() {
            // A version manager's shim: only the JVM behind it knows where it lives.
            let settings =
                std::process::Command::new(javac.with_file_name("java")).arg("-XshowSettings:properties").output()?;
            let settings = String::from_utf8_lossy(&settings.stderr);
            javac = Path::new(captured("java.home = (.*)", &settings).context("java does not name its home")?)
                .join("bin/javac");
        }
        let home = javac.ancestors().nth(2).unwrap_or(&javac);
        let release = fs::read_to_string(home.join("release")).unwrap_or_default();
        // Distributions keep these in /etc.
        let settings = ["lib/jvm.cfg", "conf/security/java.security"].map(|name| home.join(name).canonicalize());
        let settings = settings.iter().flatten().filter_map(|file| file.parent());
        Ok(Tool {
            command: vec![javac.to_string_lossy().into_owned()],
            version: format!("javac {}", captured("JAVA_VERSION=\"(.*)\"", &release).unwrap_or_default()),
            runtime: settings.chain([home]).map(Path::to_owned).collect(),
        })
    }

    fn compile(&self, build: &mut Compilation) -> Result<Invocation> {
        let text = String::from_utf8_lossy(&build.text);
        let package = captured(r"(?m)^[ \t]*package[ \t]+([\w.]+)[ \t]*;", &text).map(String::from);
        let public = public_class(&text).unwrap_or_else(|| "Submission".into());
        let alias = format!("{public}.java");
        build.write(&alias, text.as_bytes())?;
        build.write("judge/Start.java", START)?;
        let mut arguments = [JAVAC, &build.flags(), &[&alias, "judge/Start.java"]].concat();
        if let Some(signature) = build.signature {
            build.write("judge/Driver.java", DRIVER)?;
            let heading = package.as_ref().map(|package| format!("package {package};")).unwrap_or_default();
            build.write("JudgeCall.java", heading + &call(signature))?;
            arguments.extend(["judge/Driver.java", "JudgeCall.java"]);
        }
        let compiled = build.run(&build.folder.clone(), &arguments, None)?;
        compiled.map_err(|printed| explain(&printed.replace(&alias, &build.source.shown), build))?;
        let classes = build.out.join(package.as_deref().unwrap_or_default().replace('.', "/"));
        let no_main =
            || CompileError(format!("{}: no class has public static void main(String[] args)", build.source.shown));
        let class = build
            .signature
            .map(|_| "JudgeCall".into())
            .or_else(|| main_class(&classes, &public))
            .ok_or_else(no_main)?;
        let mut command = vec![Word::from(build.tool.path().with_file_name("java").to_string_lossy())];
        command.extend(JAVA.iter().map(Word::from));
        command.extend([if build.options.debug { "-ea" } else { "-da" }.into(), "-cp".into(), Word::built("")]);
        command.extend(build.signature.is_none().then(|| "judge.Start".into()));
        command.push(package.map(|package| format!("{package}.{class}")).unwrap_or(class).into());
        let mut invocation = Invocation::with_libraries(command, &[]);
        invocation.readable.extend_from_slice(&build.tool.runtime);
        Ok(Invocation { aliases: vec![alias], announces_start: true, ..invocation })
    }

    fn apply_limits(&self, job: &mut Job) {
        let heap = job.allowance.memory.max(8 * MB) >> 10;
        let sizes = [format!("-Xmx{heap}k"), format!("-Xms{heap}k"), format!("-Xss{}k", heap.min(1 << 20) / 2)];
        job.command.splice(1..1, sizes);
        job.allowance.memory += JVM_MEMORY;
        job.allowance.stack = 8 * MB;
    }

    fn diagnose(&self, stderr: &str, _: &str) -> Option<Crash> {
        stderr.contains("Terminating due to java.lang.OutOfMemoryError").then(|| Crash::of(Cause::OutOfMemory))
    }

    fn template(&self, signature: Option<&Signature>, stem: &str) -> String {
        let Some(signature) = signature else {
            let class = Signature::identifier(stem).unwrap_or_else(|_| "Main".into());
            return format!(
                "import java.io.*;\nimport java.util.*;\n\npublic class {class} {{\n    \
                 public static void main(String[] args) throws IOException {{\n        \
                 BufferedReader in = new BufferedReader(new InputStreamReader(System.in));\n    }}\n}}\n"
            );
        };
        let empty = match signature.returns {
            Type::Array(_) => format!("new {} {{}}", spell(&signature.returns)),
            Type::Scalar(Scalar::String) => "\"\"".into(),
            Type::Scalar(Scalar::Bool) => "false".into(),
            _ => "0".into(),
        };
        let (class, method) = (&signature.class, declaration(signature));
        format!(
            "import java.util.*;\n\npublic class {class} {{\n    {method} {{\n        return {empty};\n    }}\n}}\n"
        )
    }
}

/// javac wants the file named after its public top-level class.
fn public_class(text: &str) -> Option<String> {
    let tokens = pattern(
        r#"//.*|(?s:/\*.*?\*/)|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[{}]|\bpublic\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+(\w+)"#,
    );
    let mut depth = 0;
    tokens.captures_iter(text).find_map(|token| {
        depth += i32::from(&token[0] == "{") - i32::from(&token[0] == "}");
        Some(token.get(1).filter(|_| depth == 0)?.as_str().to_owned())
    })
}

/// A class file that holds the name and type of `main`, the public one if it does.
fn main_class(out: &Path, public: &str) -> Option<String> {
    let classes = fs::read_dir(out).ok()?.flatten().map(|entry| entry.path());
    let with_main = classes.filter(|class| {
        let constants = String::from_utf8_lossy(&fs::read(class).unwrap_or_default()).into_owned();
        constants.contains("\u{4}main") && constants.contains("([Ljava/lang/String;)V")
    });
    let names = with_main.filter_map(|class| Some(class.file_stem()?.to_str()?.to_owned()));
    names.min_by_key(|name| (name != public, name != "Main", name.clone()))
}

fn call(signature: &Signature) -> String {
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
fn explain(printed: &str, build: &Compilation) -> CompileError {
    let (own, in_call) = printed.split_once("JudgeCall.java:").unwrap_or((printed, ""));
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

fn declaration(signature: &Signature) -> String {
    let parameters = signature.list(|name, kind| format!("{} {name}", spell(kind)));
    format!("public {} {}({parameters})", spell(&signature.returns), signature.method)
}

fn spell(kind: &Type) -> String {
    match kind {
        Type::Scalar(Scalar::Long) => "long".into(),
        Type::Scalar(Scalar::Bool) => "boolean".into(),
        Type::Scalar(Scalar::String) => "String".into(),
        Type::Scalar(same) => same.to_string(),
        Type::Array(element) => spell(element) + "[]",
    }
}
