//! Asks for a case at a terminal, and keeps what was typed.

use std::io::{self, Write};
use std::sync::mpsc;

use anyhow::{Result, bail};

use crate::problem::literal::parse_whole;
use crate::problem::{Data, Io, Method, Problem, Type, Value};
use crate::process::Cancel;
use crate::report::Terminal;
use crate::store;

pub struct Prompt<'a> {
    terminal: &'a Terminal,
    /// As `judge add` would read it from a pipe.
    typed: Option<String>,
    typed_output: String,
}

impl<'a> Prompt<'a> {
    pub fn new(terminal: &'a Terminal) -> Self {
        Self { terminal, typed: None, typed_output: String::new() }
    }

    pub fn was_used(&self) -> bool {
        self.typed.is_some()
    }

    pub fn text(&mut self) -> Result<String> {
        self.terminal.note("type or paste the input, then press Ctrl-D");
        Ok(self.typed.insert(until_interrupted(store::read_stdin)??).clone())
    }

    /// Each is asked for again until it keeps to the constraints.
    pub fn arguments(&mut self, method: &Method) -> Result<Vec<Value>> {
        let mut arguments = Vec::new();
        for parameter in &method.signature.parameters {
            let check = |value: &Value| method.check_start(&[&arguments[..], std::slice::from_ref(value)].concat());
            let value =
                self.ask(&parameter.name, &parameter.kind, false, |value| check(value).map_err(|own| own.message))?;
            arguments.extend(value);
            self.typed = Some(Value::lines(&arguments));
        }
        Ok(arguments)
    }

    /// `None` if it is left to the problem's reference.
    pub fn expected(&mut self, problem: &Problem) -> Result<Option<Data>> {
        let is_optional = problem.reference.is_some();
        let Io::Call(Method { signature, .. }) = &problem.io else {
            let or_none = if is_optional { " (with none, the reference gives it)" } else { "" };
            self.terminal.note(&format!("now the expected output, then Ctrl-D{or_none}"));
            self.typed_output = until_interrupted(store::read_stdin)??;
            return Ok(Some(Data::Text(self.typed_output.clone())).filter(|_| !self.typed_output.is_empty()));
        };
        let value = self.ask("expected", &signature.returns, is_optional, |_| Ok(()))?;
        self.typed.get_or_insert_default().extend(value.iter().map(|value| format!("Returns: {value}\n")));
        Ok(value.map(|value| Data::result(signature, &value)))
    }

    /// Writes what was typed to a file, and says how to go on from there.
    pub fn keep(&self, problem: &str) -> Result<()> {
        let Some(typed) = self.typed.as_ref().filter(|typed| !typed.trim().is_empty()) else { return Ok(()) };
        let saved = |text: &str, suffix| {
            let (mut file, path) = tempfile::Builder::new().prefix("judge-typed-").suffix(suffix).tempfile()?.keep()?;
            file.write_all(text.as_bytes())?;
            anyhow::Ok(shlex::try_quote(&path.to_string_lossy())?.into_owned())
        };
        let expected = (!self.typed_output.is_empty()).then(|| saved(&self.typed_output, ".out")).transpose()?;
        let expected = expected.map(|path| format!(" --expected \"$(cat {path})\"")).unwrap_or_default();
        let command =
            format!("judge add --problem {}{expected} < {}", shlex::try_quote(problem)?, saved(typed, ".in")?);
        self.terminal.note(&format!("what you typed is kept; mend it, and then run\n  {command}"));
        Ok(())
    }

    /// Asks until the answer is a value, or is empty and `is_optional`. An array may go on over several lines.
    fn ask(
        &self,
        name: &str,
        kind: &Type,
        is_optional: bool,
        check: impl Fn(&Value) -> Result<(), String>,
    ) -> Result<Option<Value>> {
        loop {
            write!(
                io::stderr(),
                "{name} ({kind}{}): ",
                if is_optional { ", or Enter for the reference's" } else { "" }
            )?;
            let mut typed = String::new();
            let is_open =
                |typed: &str| kind.is_array() && typed.starts_with(['{', '[']) && !typed.ends_with(['}', ']']);
            while typed.is_empty() || is_open(typed.trim()) {
                let Some(line) = until_interrupted(|| io::stdin().lines().next())? else {
                    bail!("no value for {name}")
                };
                typed += &(line? + "\n");
            }
            let text = typed.trim_end_matches(['\n', '\r']);
            let parsed =
                parse_whole(kind, text.strip_prefix("Returns: ").filter(|_| name == "expected").unwrap_or(text));
            match parsed.and_then(|value| check(&value).map(|()| value)) {
                _ if is_optional && text.is_empty() => return Ok(None),
                Ok(value) => return Ok(Some(value)),
                Err(cause) => self.terminal.error(&cause),
            }
        }
    }
}

/// A read that Ctrl-C ends with an error, so that what was typed before can be kept.
fn until_interrupted<T: Send + 'static>(read: fn() -> T) -> Result<T> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(read()).is_ok());
    Cancel::default().receive(&receiver)
}
