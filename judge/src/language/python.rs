//! Python 3, by TopCoder's conventions.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};

use super::compilation::Compilation;
use super::program::{Invocation, Word};
use super::{CompileError, Facts, Language, Tool};
use crate::problem::{Scalar, Signature, Type};
use crate::process::Job;

const DRIVER: &str = include_str!("../../drivers/python/driver.py");
const BUILD: &str = include_str!("../../drivers/python/build.py");

/// Prints the real interpreter, its version, and the folders of its library and packages.
const PROBE: &str = "import os, sys; assert sys.version_info >= (3, 8), 'Python 3.8 or later is needed'; \
    print(os.path.realpath(sys.executable), sys.version.split()[0], sys.base_prefix + '/lib', os.path.dirname(os.__file__), \
    *[path for path in sys.path if path.endswith('-packages')], sep='\\n')";

/// Memory for each level of recursion allowed. 256 MB then allows a little over a million.
const BYTES_PER_FRAME: u64 = 256;

/// The driver ends as soon as it is told to stop, unless a RecursionError is on its way up, which can take this long.
const UNWINDING_TIME: Duration = Duration::from_secs(5);

const KEYWORDS: &str =
    "and as assert async await def del elif except from global in is lambda nonlocal not or pass raise self with yield";

pub struct Python;

impl Language for Python {
    fn facts(&self) -> Facts {
        Facts {
            id: "python",
            name: "Python",
            extensions: &["py"],
            takes_flags: false,
            install: "install Python 3 (sudo apt install python3), or set PYTHON",
        }
    }

    /// Asks once, since a version manager's shim can triple the time of every start.
    fn find_tool(&self) -> Result<Tool> {
        let answer = Tool::locate("PYTHON", &["python3", "python"])?.ask(&["-I", "-c", PROBE])?;
        let mut lines = answer.lines();
        let (path, version) = lines.next().zip(lines.next()).context("it does not answer as Python does")?;
        let runtime = lines.chain([path]).map(PathBuf::from).collect();
        Ok(Tool { command: vec![path.into()], version: format!("Python {version}"), runtime })
    }

    fn compile(&self, build: &mut Compilation) -> Result<Invocation> {
        let signature = build.signature.map(|signature| {
            let types =
                [signature.returns.clone()].into_iter().chain(signature.parameter_types()).map(|kind| spell(&kind));
            [signature.class.clone(), signature.method.clone()].into_iter().chain(types).collect::<Vec<_>>()
        });
        let packages: Vec<_> =
            build.tool.runtime.iter().filter(|path| path.to_string_lossy().ends_with("-packages")).collect();
        let plan = serde_json::json!({
            "name": build.source.shown,
            "folder": build.source.folder().to_string_lossy(),
            "signature": signature,
            "expected": build.signature.map(|signature| format!("expected: class {}: {}", signature.class, declaration(signature))),
            "packages": packages,
        });
        build.write("plan.json", plan.to_string())?;
        build.write("submission.py", &build.text)?;
        build.write("driver.py", DRIVER)?;
        let (script, folder) = (build.write("build.py", BUILD)?, build.folder.clone());
        let compiled = build.run(&folder, &["-I", "-S", &script], None)?;
        let inputs = std::fs::read_to_string(folder.join("inputs")).unwrap_or_default();
        build.note_inputs(&folder, inputs.lines().map(PathBuf::from));
        compiled.map_err(CompileError)?;
        // Debug prints must survive a kill, but a program's real output needs its buffer.
        let flags = if build.signature.is_some() { "-SBu" } else { "-SB" };
        let command = vec![Word::from(&build.tool.command[0]), flags.into(), Word::built("judge-driver.pyc")];
        let mut invocation = Invocation::with_libraries(command, &[]);
        invocation.readable.extend_from_slice(&build.tool.runtime);
        invocation.environment.extend(["PYTHONHASHSEED=0", "PYTHONUTF8=1"].map(String::from));
        Ok(Invocation { announces_start: true, ..invocation })
    }

    fn apply_limits(&self, job: &mut Job) {
        let recursion_limit = (job.allowance.memory / BYTES_PER_FRAME).min(1 << 30);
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
