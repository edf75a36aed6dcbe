//! Java: a file, whatever its name and package, and the classes beside it that it needs.

mod call;
pub(super) mod jdk;
mod leetcode;
mod outline;
mod paths;
mod prepared;

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::compilation::Compilation;
use super::program::{Invocation, Word};
use super::{Cause, CompileError, Crash, Facts, Language, Tool};
use jdk::JAVAC;
use judge_problem::{MB, Signature};
use judge_process::Job;
use leetcode::Gifts;
use outline::Outline;
use paths::SearchPaths;

/// The memory limit is the heap's; the JVM gets this much more for itself.
const JVM_MEMORY: u64 = 128 * MB;
/// An array lies whole in one generation, so the old one gets all of the limit, and the young one this part on top.
const YOUNG_GENERATION_PARTS: u64 = 16;

pub(super) const JAVA: &[&str] = &[
    "-XX:+IgnoreUnrecognizedVMOptions",
    // As on contest judges. G1 rounds large arrays up to whole regions, and its threads count toward the time limit.
    "-XX:+UseSerialGC",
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

pub struct Java;

impl Language for Java {
    fn facts(&self) -> Facts<'_> {
        Facts {
            id: "java",
            name: "Java",
            extensions: &["java"],
            takes_flags: true,
            has_driver: true,
            install: "install a JDK (sudo apt install default-jdk), or set JAVA_HOME",
        }
    }

    fn find_tool(&self, setting: Option<&str>) -> Result<Tool> {
        jdk::find(setting)
    }

    fn compile(&self, build: &mut Compilation) -> Result<Invocation> {
        let outline = Outline::of(&String::from_utf8_lossy(&build.text));
        let file_class = outline.public_type.as_deref().unwrap_or("Submission");
        let archive = prepared::install(build)?;
        let quick_start = archive.javac_flags();
        let mut flags = build.flags();
        flags.extend(quick_start.iter().map(String::as_str));
        let mut search = SearchPaths::take_from(&mut flags)?;
        let gifts = leetcode::gifts(build, &outline)?;
        let files = write_sources(build, &outline, file_class, &gifts)?;
        // Alone first, as a contest would: another solution beside it may be called Stack or Queue.
        let mut compiled = run_javac(build, &flags, &search, &files)?;
        let has_its_class = build.signature.is_none_or(|signature| outline.types.contains(&signature.class));
        if compiled.is_err()
            && has_its_class
            && let Some(root) = paths::own_tree(build.source.folder(), &outline)
        {
            search.sources.push(root);
            compiled = run_javac(build, &flags, &search, &files)?;
        }
        build.note_inputs(Path::new(""), search.inputs(&build.out));
        let printed = compiled.map_err(|printed| call::explain(&gifts.removed_from(&printed), build))?;
        if flags.iter().any(|flag| flag.starts_with("-Xlint")) {
            build.warnings = printed;
        }
        let class = match build.signature {
            Some(_) => call::CLASS.into(),
            None => main_class(build, &outline, file_class)?,
        };
        let class = outline.package.map(|package| format!("{package}.{class}")).unwrap_or(class);
        let mut invocation = invocation(build, &search, &class);
        invocation.aliases.push((format!("{file_class}.java"), build.source.shown.clone()));
        Ok(invocation)
    }

    fn apply_limits(&self, job: &mut Job) {
        let old = job.allowance.memory.max(8 * MB);
        let young = (old / YOUNG_GENERATION_PARTS).max(2 * MB);
        let sizes = [("-Xmx", old + young), ("-Xms", old + young), ("-Xmn", young), ("-Xss", old.min(1024 * MB) / 2)];
        job.command.splice(1..1, sizes.map(|(flag, bytes)| format!("{flag}{}k", bytes >> 10)));
        job.allowance.memory += young + JVM_MEMORY;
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
        call::template(signature)
    }
}

/// The submission's file comes first.
fn write_sources(build: &Compilation, outline: &Outline, file_class: &str, gifts: &Gifts) -> Result<Vec<String>> {
    let text = String::from_utf8_lossy(&build.text);
    let (package, rest) = text.split_at(outline.end_of_package);
    let mut files = vec![build.write(&format!("{file_class}.java"), format!("{package}{}{rest}", gifts.imports))?];
    if let Some(signature) = build.signature {
        let package = outline.package.as_ref().map(|package| format!("package {package};")).unwrap_or_default();
        let node_imports =
            outline.imports.iter().filter(|name| name.ends_with("Node")).map(|name| format!("import {name};"));
        let heading = package + &gifts.imports + &String::from_iter(node_imports);
        let caller = heading + &call::generate(signature, &text, outline);
        files.push(build.write(&format!("{}.java", call::CLASS), caller)?);
    }
    Ok([files, gifts.files.clone()].concat())
}

/// In the current folder, to which paths in the flags are relative.
fn run_javac(
    build: &mut Compilation,
    flags: &[&str],
    search: &SearchPaths,
    files: &[String],
) -> Result<Result<String, String>> {
    let out = build.path("out");
    let classes = paths::joined([&build.out].into_iter().chain(&search.classes));
    let sources = paths::joined([&build.out].into_iter().chain(&search.sources).chain(&search.classes));
    let mut arguments = [JAVAC, &["-d", &out, "-cp", &classes, "-sourcepath", &sources], flags].concat();
    arguments.extend(files.iter().map(String::as_str));
    let compiled = build.run(&std::env::current_dir()?, &arguments, None)?;
    let renamed = |printed: String| printed.replace(&files[0], &build.source.shown);
    Ok(compiled.map(renamed).map_err(renamed))
}

/// A class with a `main`. The likeliest sorts first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    lacks_arguments: bool,
    differs_from_file: bool,
    differs_from_main: bool,
    name: String,
}

/// Of the file's own classes whose constants name a `main`, the likeliest.
fn main_class(build: &Compilation, outline: &Outline, file_class: &str) -> Result<String> {
    let folder = build.out.join(outline.package.as_deref().unwrap_or_default().replace('.', "/"));
    let mut candidates = Vec::new();
    for class in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        let name = class.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let own_types = outline.types.iter().map(String::as_str).chain([file_class]);
        let is_own = own_types.into_iter().any(|own| name == own || name.starts_with(&format!("{own}$")));
        let constants = String::from_utf8_lossy(&fs::read(&class).unwrap_or_default()).into_owned();
        let takes_arguments = constants.contains("([Ljava/lang/String;)V");
        if is_own && constants.contains("\u{4}main") && (takes_arguments || jdk::has_simple_main(&build.tool)) {
            candidates.push(Candidate {
                lacks_arguments: !takes_arguments,
                differs_from_file: name != file_class,
                differs_from_main: name != "Main",
                name,
            });
        }
    }
    let no_main =
        || CompileError(format!("{}: no class has public static void main(String[] args)", build.source.shown));
    let may_inherit = outline.public_type.clone().filter(|_| outline.words.contains("extends"));
    Ok(candidates.into_iter().min().map(|likeliest| likeliest.name).or(may_inherit).ok_or_else(no_main)?)
}

fn invocation(build: &Compilation, search: &SearchPaths, class: &str) -> Invocation {
    let mut command = vec![Word::from(build.tool.path().with_file_name("java").to_string_lossy())];
    command.extend(JAVA.iter().map(Word::from));
    command.extend(build.flags().into_iter().filter(|flag| *flag == "--enable-preview").map(Word::from));
    command.extend(build.options.debug.then(|| "-ea".into()));
    let other_classes = search.classes.iter().map(|entry| format!(":{}", entry.display()));
    command.extend(["-cp".into(), Word::InBuild(String::new(), other_classes.collect())]);
    command.extend(build.signature.is_none().then(|| "judge.Start".into()));
    command.push(class.into());
    let mut invocation = Invocation::with_libraries(command, &[]);
    invocation.readable.extend(jdk::readable(&build.tool));
    invocation.readable.extend_from_slice(&search.classes);
    Invocation { announces_start: true, ..invocation }
}
