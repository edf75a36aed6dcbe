//! Python 3, by TopCoder's conventions.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use super::compilation::Compilation;
use super::program::{Invocation, Word};
use super::{CompileError, Facts, Language, Tool};
use crate::problem::{Scalar, Signature, Type};
use crate::process::{Job, files};
use crate::store;

const DRIVER: &str = include_str!("../../drivers/python/driver.py");
const WARM: &str = include_str!("../../drivers/python/judge_warm.py");
const PROBE: &str = include_str!("../../drivers/python/probe.py");
const BUILD: &str = include_str!("../../drivers/python/build.py");

/// Memory for each level of recursion allowed. 256 MB then allows a little over a million.
const BYTES_PER_FRAME: u64 = 256;
/// With more, an endless recursion would run out of time before it overflowed. A program may raise the limit itself.
const MOST_FRAMES: u64 = 1 << 20;

/// The driver ends as soon as it is told to stop, unless a RecursionError is on its way up, which can take this long.
const UNWINDING_TIME: Duration = Duration::from_secs(5);

const KEYWORDS: &str =
    "and as assert async await def del elif except from global in is lambda nonlocal not or pass raise self with yield";

pub struct Python;

impl Language for Python {
    fn facts(&self) -> Facts<'_> {
        Facts {
            id: "python",
            name: "Python",
            extensions: &["py"],
            takes_flags: false,
            has_driver: true,
            install: "install Python 3 (sudo apt install python3), or set PYTHON",
        }
    }

    /// Asks once, since a version manager's shim can triple the time of every start.
    fn find_tool(&self, setting: Option<&str>) -> Result<Tool> {
        let answer = Tool::locate(Some("PYTHON"), setting, &["python3", "python"])?.ask(&["-c", PROBE])?;
        let facts =
            |kind: &'static str| answer.lines().filter_map(move |line| line.strip_prefix(kind)?.strip_prefix(' '));
        let (path, version) =
            facts("executable").zip(facts("version")).next().context("it does not answer as Python does")?;
        Ok(Tool {
            command: vec![path.into()],
            version: format!("Python {version}"),
            runtime: facts("libraries").chain([path]).map(PathBuf::from).collect(),
            module_path: facts("modules").map(PathBuf::from).collect(),
        })
    }

    fn compile(&self, build: &mut Compilation) -> Result<Invocation> {
        build.write("plan.json", plan(build).to_string())?;
        build.write("submission.py", &build.text)?;
        build.write("driver.py", DRIVER)?;
        build.write("judge_warm.py", WARM)?;
        let script = build.write("build.py", BUILD)?;
        let folder = build.folder.clone();
        let compiled = build.run(&folder, &["-I", "-S", &script], None)?;
        let inputs = std::fs::read_to_string(folder.join("inputs")).unwrap_or_default();
        build.note_inputs(&folder, inputs.lines().map(PathBuf::from));
        let modules = inputs.lines().map(Path::new).filter(|module| module.is_file());
        let sources: Vec<&Path> = modules.chain([build.source.path.as_path()]).collect();
        let invocation = invocation(build, &sources);
        compiled.map_err(|printed| CompileError(invocation.unalias(&printed)))?;
        Ok(invocation)
    }

    fn apply_limits(&self, job: &mut Job) {
        let recursion_limit = (job.allowance.memory / BYTES_PER_FRAME).min(MOST_FRAMES);
        job.command.push(recursion_limit.to_string());
        // The traceback of a RecursionError takes more memory than the recursion did.
        job.allowance.headroom = job.allowance.memory;
        job.allowance.grace = UNWINDING_TIME;
    }

    fn template(&self, signature: Option<&Signature>, _: &str) -> String {
        let Some(signature) = signature else {
            return "import sys\n\n\ndef main():\n    tokens = sys.stdin.read().split()\n\n\nmain()\n".into();
        };
        let empty = match signature.returns.scalar() {
            _ if signature.returns.is_array() => "()",
            Scalar::Int | Scalar::Long => "0",
            Scalar::Double => "0.0",
            Scalar::Char => "\" \"",
            Scalar::Bool => "False",
            Scalar::String => "\"\"",
        };
        format!("class {}:\n    {}:\n        return {empty}\n", signature.class, declaration(signature))
    }
}

/// What build.py is to do.
fn plan(build: &Compilation) -> serde_json::Value {
    let signature = build.signature.map(|signature| {
        let types = [signature.returns.clone()].into_iter().chain(signature.parameter_types()).map(|kind| spell(&kind));
        [signature.class.clone(), signature.method.clone()].into_iter().chain(types).collect::<Vec<_>>()
    });
    let expected =
        build.signature.map(|signature| format!("expected: class {}: {}", signature.class, declaration(signature)));
    serde_json::json!({"path": build.source.path, "signature": signature, "expected": expected, "module_path": build.tool.module_path})
}

/// The code keeps its real file names, and may read those files: `inspect` and numba do.
fn invocation(build: &Compilation, sources: &[&Path]) -> Invocation {
    // Debug prints must survive a kill, but a program's real output needs its buffer.
    let flags = if build.signature.is_some() { "-SBu" } else { "-SB" };
    let command = vec![Word::from(&build.tool.command[0]), flags.into(), Word::built("judge-driver.pyc")];
    let mut invocation = Invocation::with_libraries(command, &[]);
    invocation.environment.extend(["PYTHONHASHSEED=0", "PYTHONUTF8=1"].map(String::from));
    invocation.readable.extend(sources.iter().map(|source| source.to_path_buf()));
    invocation.readable.extend(build.tool.runtime.iter().chain(&build.tool.module_path).cloned());
    invocation.readable.extend(files::PROCESSOR_FACTS.map(PathBuf::from));
    invocation.aliases = sources.iter().map(|source| (source.display().to_string(), store::shown(source))).collect();
    // Since 3.14, it finds the size of its stack in its memory map.
    invocation.inspects_itself = true;
    invocation.announces_start = true;
    invocation.can_fork_itself = true;
    invocation
}

fn declaration(signature: &Signature) -> String {
    let names = signature.parameter_names().into_iter();
    let names = names
        .map(|name| format!(", {name}{}", if KEYWORDS.split(' ').any(|keyword| keyword == name) { "_" } else { "" }));
    format!("def {}(self{})", signature.method, names.collect::<String>())
}

/// As the driver knows the types.
fn spell(kind: &Type) -> String {
    match kind {
        Type::Scalar(Scalar::Long) => "long".into(),
        Type::Scalar(same) => same.to_string(),
        Type::Array(element) => spell(element) + "[]",
    }
}
