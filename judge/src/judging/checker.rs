//! Asks a problem's own program whether an answer is right.

use std::fs::File;

use anyhow::{Context, Result, bail};

use super::exchange::Answer;
use super::{CaseRunner, KEPT_TEXT, run_helper};
use crate::language::Program;
use crate::problem::{Case, Data, Protocol};
use crate::process::{Ending, Files, Launcher, files};
use crate::store;

impl CaseRunner<'_> {
    /// The checker's message, if it rejects the answer.
    pub(super) fn check(
        &self,
        launcher: &mut Launcher,
        checker: &Program,
        case: &Case,
        answer: &Answer,
    ) -> Result<Option<String>> {
        let protocol = self.problem.checker.as_ref().map_or(Protocol::Testlib, |checker| checker.protocol);
        let (input, expected) = (as_text(&case.input)?, as_text(&case.expected)?);
        let output = match answer {
            Answer::Returned { value, .. } => as_text(value)?,
            Answer::Output(file) => file.try_clone()?,
        };
        let [first, second, third] = [0, 1, 2].map(files::extra_file_name);
        let (arguments, files) = match protocol {
            Protocol::Testlib => {
                ([first, second, third], Files { extra: vec![&input, &output, &expected], ..Files::default() })
            }
            Protocol::Kattis => {
                let feedback = format!("{}/", launcher.scratch().display());
                (
                    [first, second, feedback],
                    Files { stdin: Some(&output), stdout: None, extra: vec![&input, &expected] },
                )
            }
        };
        let broken = || format!("the checker is broken, on case {}", case.name);
        let outcome = run_helper(launcher, checker, &arguments, files).with_context(broken)?;
        let feedback = ["judgemessage.txt", "teammessage.txt", "judgeerror.txt"]
            .map(|name| store::start_of(&Data::File(launcher.scratch().join(name)), KEPT_TEXT));
        let said = feedback.iter().chain([&outcome.stderr.text, &outcome.stdout.text]).map(|text| text.trim());
        let said: String = said
            .filter(|text| !text.is_empty())
            .collect::<Vec<_>>()
            .join("\n")
            .chars()
            .take(KEPT_TEXT as usize)
            .collect();
        // An uncaught exception in Python or Java also ends with status 1.
        let crashed = outcome.ending != Ending::SUCCESS && checker.crash(&outcome, launcher.scratch()).cause.is_some();
        match (protocol, outcome.ending) {
            (Protocol::Testlib, Ending::Exit(0)) | (Protocol::Kattis, Ending::Exit(42)) => Ok(None),
            (Protocol::Testlib, Ending::Exit(1 | 2 | 4 | 8)) | (Protocol::Kattis, Ending::Exit(43)) if !crashed => {
                Ok(Some(if said.is_empty() {
                    "the checker rejected the answer".into()
                } else {
                    format!("checker: {said}")
                }))
            }
            (_, Ending::Exit(42 | 43)) if !crashed => {
                bail!(
                    "{}: {} {}; it seems to need the kattis protocol",
                    broken(),
                    checker.label,
                    outcome.ending.describe()
                )
            }
            (_, ending) => bail!(
                "{}: {} {}, under the {protocol} protocol\n{said}",
                broken(),
                checker.label,
                ending.describe(),
                protocol = format!("{protocol:?}").to_lowercase()
            ),
        }
    }
}

/// Values are written in statement notation, one a line.
fn as_text(data: &Data) -> Result<File> {
    match data.values() {
        Some(values) => store::open(&Data::Text(values.iter().map(|value| format!("{value}\n")).collect())),
        None => store::open(data),
    }
}
