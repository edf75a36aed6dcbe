//! Asks a problem's own program whether an answer is right.

use std::fs::File;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail};

use super::exchange::Answer;
use super::helper::run_helper;
use super::{CaseResult, KEPT_TEXT};
use judge_language::Program;
use judge_problem::scoring::Award;
use judge_problem::{Case, Conventions, Data, Limits, Protocol, excerpt};
use judge_process::{Ending, Files, Launcher, Outcome, files};
use judge_store as store;

pub struct BuiltChecker {
    pub program: Program,
    pub protocol: Protocol,
    pub limits: Limits,
    /// How it gets a method's values.
    pub conventions: Conventions,
    /// Whether the problem has a use for any score files that it writes.
    pub gives_scores: bool,
}

pub(super) enum Ruling {
    Right,
    Wrong,
    Points(f64),
}

/// What a checker or an interactor made of a run.
pub(super) struct Assessment {
    pub ruling: Ruling,
    pub said: String,
    pub award: Option<Award>,
}

impl Assessment {
    /// `full_marks` gets the points, and says what they are out of; `None` if any points fall short.
    pub fn objection(&self, role: &str, full_marks: impl FnOnce(f64) -> Option<f64>) -> Option<String> {
        let said = &self.said;
        match self.ruling {
            Ruling::Right => None,
            Ruling::Wrong if said.is_empty() => Some(format!("the {role} rejected the answer")),
            Ruling::Wrong => Some(format!("{role}: {said}")),
            Ruling::Points(points) => match full_marks(points) {
                Some(full) => (points < full).then(|| format!("scored {points} of {full}; {role}: {said}")),
                None => {
                    Some(format!("scored {points}, where the expected answer is accepted outright; {role}: {said}"))
                }
            },
        }
    }
}

/// 1 or 100, whichever `points` seems to be out of.
pub(super) fn usual_full_marks(points: f64) -> Option<f64> {
    Some(if points <= 1.0 { 1.0 } else { 100.0 })
}

impl BuiltChecker {
    /// The checker's message, if it rejects the answer. Its award goes into `result`.
    pub(super) fn check(
        &self,
        launcher: &mut Launcher,
        case: &Case,
        answer: &Answer,
        flags: &[String],
        result: &mut CaseResult,
    ) -> Result<Option<String>> {
        let output = match answer {
            Answer::Returned { value, .. } => as_text(self.conventions, value)?,
            Answer::Output(file) => file.try_clone()?,
        };
        let assessment = self
            .ask(launcher, case, &output, flags)
            .with_context(|| format!("the checker is broken, on case {}", case.name))?;
        result.award = assessment.award;
        result.checker_said.clone_from(&assessment.said);
        Ok(assessment.objection("checker", |points| self.full_marks(launcher, case, flags, points)))
    }

    /// As an input validator: what it has against the input, if anything.
    pub fn validate(&self, launcher: &mut Launcher, input: &Data, arguments: &[String]) -> Result<Option<String>> {
        let input = store::open(input)?;
        let files = Files { stdin: Some(&input), ..Files::default() };
        let outcome = run_helper(launcher, &self.program, self.limits, arguments, files)?;
        let is_valid = matches!(ruling(self.protocol, &outcome), Some(Ruling::Right));
        Ok((!is_valid).then(|| format!("{}\n{}", outcome.ending.describe(), everything_said(launcher, &outcome))))
    }

    /// What the expected answer scores.
    fn full_marks(&self, launcher: &mut Launcher, case: &Case, flags: &[String], points: f64) -> Option<f64> {
        let expected = as_text(self.conventions, &case.expected);
        let assessment = expected.and_then(|expected| self.ask(launcher, case, &expected, flags));
        match assessment.map(|own| own.ruling) {
            Ok(Ruling::Points(full)) if full > 0.0 => Some(full),
            Ok(Ruling::Right) => None,
            _ => usual_full_marks(points),
        }
    }

    fn ask(&self, launcher: &mut Launcher, case: &Case, output: &File, flags: &[String]) -> Result<Assessment> {
        let input = as_text(self.conventions, &case.input)?;
        let expected = as_text(self.conventions, &case.expected)?;
        let files = match self.protocol {
            Protocol::Testlib => Files { extra: vec![&input, &expected, output], ..Files::default() },
            Protocol::Kattis => Files { stdin: Some(output), extra: vec![&input, &expected], ..Files::default() },
        };
        let arguments = self.arguments(launcher, files::extra_file_name(2), flags);
        let outcome = run_helper(launcher, &self.program, self.limits, &arguments, files)?;
        self.assessment(launcher, &outcome)
    }

    /// The input and the expected answer are its first two extra files. Only testlib's protocol names the `output`.
    pub(super) fn arguments(&self, launcher: &Launcher, output: String, flags: &[String]) -> Vec<String> {
        let [input, expected] = [0, 1].map(files::extra_file_name);
        let files = match self.protocol {
            Protocol::Testlib => [input, output, expected],
            Protocol::Kattis => [input, expected, format!("{}/", launcher.scratch().display())],
        };
        [&files, flags].concat()
    }

    /// Whether it ended with anything but an outright refusal or a fault.
    pub(super) fn may_accept(&self, outcome: &Outcome) -> bool {
        outcome.exceeded.is_none() && matches!(ruling(self.protocol, outcome), Some(Ruling::Right | Ruling::Points(_)))
    }

    fn award(&self, launcher: &Launcher, ruling: &Ruling) -> Result<Option<Award>> {
        let number_in = |name: &str, allowed: RangeInclusive<f64>| {
            let path = launcher.scratch().join(name);
            if !path.exists() {
                return Ok(None);
            }
            let text = store::start_of(&Data::File(path), KEPT_TEXT);
            let number = text.trim().parse().ok().filter(|number| allowed.contains(number));
            number.map(Some).with_context(|| format!("{} wrote {} to {name}", self.program.label, excerpt(text.trim())))
        };
        Ok(match (ruling, self.protocol) {
            (Ruling::Points(points), _) => Some(Award::Points(*points)),
            (Ruling::Right, Protocol::Kattis) if self.gives_scores => {
                let share = number_in("score_multiplier.txt", 0.0..=1.0)?.map(Award::Share);
                number_in("score.txt", f64::MIN..=f64::MAX)?.map(Award::Points).or(share)
            }
            _ => None,
        })
    }

    /// For the job that `launcher` ran last.
    pub(super) fn assessment(&self, launcher: &Launcher, outcome: &Outcome) -> Result<Assessment> {
        let said = everything_said(launcher, outcome);
        // An uncaught exception in Python or Java also ends with status 1.
        let crashed =
            outcome.ending != Ending::SUCCESS && self.program.crash(outcome, launcher.scratch()).cause.is_some();
        let ending = format!("{} {}", self.program.label, outcome.ending.describe());
        match (ruling(self.protocol, outcome), outcome.ending) {
            (Some(ruling), _) if !crashed => Ok(Assessment { award: self.award(launcher, &ruling)?, ruling, said }),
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
        (Protocol::Testlib, 7) => {
            let points: f64 = reported("points ")?.split_whitespace().next()?.parse().ok()?;
            points.is_finite().then_some(Ruling::Points(points))
        }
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

fn as_text(conventions: Conventions, data: &Data) -> Result<File> {
    match data.values() {
        Some(values) => store::open(&Data::Text(conventions.lines(&values))),
        None => store::open(data),
    }
}
