//! Asks a problem's own program whether an answer is right.

use std::fs::File;

use anyhow::{Context, Result, bail};

use super::exchange::Answer;
use super::{KEPT_TEXT, run_helper};
use crate::language::Program;
use crate::problem::{Case, Data, Protocol, Value};
use crate::process::{Ending, Files, Launcher, Outcome, files};
use crate::store;

pub struct BuiltChecker {
    pub program: Program,
    pub protocol: Protocol,
}

enum Ruling {
    Right,
    Wrong,
    Points(f64),
}

impl BuiltChecker {
    /// The checker's message, if it rejects the answer.
    pub(super) fn check(&self, launcher: &mut Launcher, case: &Case, answer: &Answer) -> Result<Option<String>> {
        let output = match answer {
            Answer::Returned { value, .. } => as_text(value)?,
            Answer::Output(file) => file.try_clone()?,
        };
        let (ruling, said) = self
            .ask(launcher, case, &output)
            .with_context(|| format!("the checker is broken, on case {}", case.name))?;
        Ok(match ruling {
            Ruling::Right => None,
            Ruling::Wrong if said.is_empty() => Some("the checker rejected the answer".into()),
            Ruling::Wrong => Some(format!("checker: {said}")),
            Ruling::Points(points) => match self.full_marks(launcher, case, points) {
                Some(full) => (points < full).then(|| format!("scored {points} of {full}; checker: {said}")),
                None => {
                    Some(format!("scored {points}, where the expected answer is accepted outright; checker: {said}"))
                }
            },
        })
    }

    /// What the expected answer scores. Failing that, 1 or 100, whichever `points` seems to be out of.
    /// `None` if the checker gives points only to answers that fall short.
    fn full_marks(&self, launcher: &mut Launcher, case: &Case, points: f64) -> Option<f64> {
        match as_text(&case.expected).and_then(|expected| self.ask(launcher, case, &expected)) {
            Ok((Ruling::Points(full), _)) if full > 0.0 => Some(full),
            Ok((Ruling::Right, _)) => None,
            _ if points <= 1.0 => Some(1.0),
            _ => Some(100.0),
        }
    }

    /// Its ruling, and what it said.
    fn ask(&self, launcher: &mut Launcher, case: &Case, output: &File) -> Result<(Ruling, String)> {
        let input = as_text(&case.input)?;
        let expected = as_text(&case.expected)?;
        let [first, second, third] = [0, 1, 2].map(files::extra_file_name);
        let (arguments, files) = match self.protocol {
            Protocol::Testlib => {
                ([first, second, third], Files { extra: vec![&input, output, &expected], ..Files::default() })
            }
            Protocol::Kattis => {
                let feedback = format!("{}/", launcher.scratch().display());
                (
                    [first, second, feedback],
                    Files { stdin: Some(output), extra: vec![&input, &expected], ..Files::default() },
                )
            }
        };
        let outcome = run_helper(launcher, &self.program, &arguments, files)?;
        let said = everything_said(launcher, &outcome);
        // An uncaught exception in Python or Java also ends with status 1.
        let crashed =
            outcome.ending != Ending::SUCCESS && self.program.crash(&outcome, launcher.scratch()).cause.is_some();
        let ending = format!("{} {}", self.program.label, outcome.ending.describe());
        match (ruling(self.protocol, &outcome), outcome.ending) {
            (Some(ruling), _) if !crashed => Ok((ruling, said)),
            (_, Ending::Exit(42 | 43)) if !crashed => bail!("{ending}; it seems to need the kattis protocol"),
            _ => bail!(
                "{ending}, under the {} protocol (set protocol, or --protocol, for the other)\n{said}",
                self.protocol.name()
            ),
        }
    }
}

/// `None` for an ending that the protocol does not have.
fn ruling(protocol: Protocol, outcome: &Outcome) -> Option<Ruling> {
    let Ending::Exit(status) = outcome.ending else { return None };
    let reported = |start| outcome.stderr.text.lines().find_map(|line| line.strip_prefix(start));
    match (protocol, status) {
        // testlib exits with the number that _pc was given, so only its report tells _pc(0) from _ok.
        (Protocol::Testlib, _) if reported("partially correct (").is_some() => Some(Ruling::Wrong),
        (Protocol::Testlib, 0) | (Protocol::Kattis, 42) => Some(Ruling::Right),
        (Protocol::Testlib, 1 | 2 | 4 | 8) | (Protocol::Kattis, 43) => Some(Ruling::Wrong),
        (Protocol::Testlib, 7) => reported("points ")?
            .split_whitespace()
            .next()?
            .parse()
            .ok()
            .filter(|points: &f64| points.is_finite())
            .map(Ruling::Points),
        _ => None,
    }
}

fn everything_said(launcher: &Launcher, outcome: &Outcome) -> String {
    let feedback = ["judgemessage.txt", "teammessage.txt", "judgeerror.txt"]
        .map(|name| store::start_of(&Data::File(launcher.scratch().join(name)), KEPT_TEXT));
    let texts = feedback.iter().chain([&outcome.stderr.text, &outcome.stdout.text]).map(|text| text.trim());
    let joined = texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n");
    joined.chars().take(KEPT_TEXT as usize).collect()
}

fn as_text(data: &Data) -> Result<File> {
    match data.values() {
        Some(values) => store::open(&Data::Text(Value::lines(&values))),
        None => store::open(data),
    }
}
