//! `judge stress`.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::session::Session;
use super::sources::read_source;
use super::{Exit, Flags, add};
use crate::judging::Verdict;
use crate::problem::{Case, Io};
use crate::report::{self, Terminal, json, safe};
use crate::stress::{self, DEFAULT_RUNS, Event, Finding, Inputs};

/// Find an input that breaks a submission, and shrink it
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  judge stress wrong.cpp --save\n  judge stress fast.cpp --against slow.py --generator gen.py"
)]
pub struct Stress {
    /// The source file or crate to test
    submission: PathBuf,
    /// The solution to trust [default: the problem's reference]
    #[arg(long, value_name = "SUBMISSION")]
    against: Option<PathBuf>,
    /// A program that gets a seed as its argument and prints one input [default: use the constraints]
    #[arg(long, value_name = "PROGRAM")]
    generator: Option<PathBuf>,
    /// Repeat an earlier search [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = DEFAULT_RUNS, value_parser = clap::value_parser!(u64).range(1..))]
    runs: u64,
    /// Add the failing input as a case
    #[arg(long)]
    save: bool,
    /// The form of the report
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Stress {
    pub fn execute(&self, flags: &Flags, terminal: &Terminal) -> Result<Exit> {
        let session = Session::open(flags, terminal)?;
        let source = read_source(&self.submission)?;
        let problem = &session.catalog.problem_for(Some(&source))?;
        let (seed, is_text) = (self.seed.unwrap_or_else(|| fastrand::u64(..1_000_000)), self.format == Format::Text);
        let trusted = self.against.as_ref().or(problem.reference.as_ref());
        if self.save && trusted.is_none() {
            bail!("--save needs the right answer: give --against SUBMISSION, or set reference in problem.yaml");
        }
        if trusted.is_some_and(|path| read_source(path).is_ok_and(|reference| reference.is_same_file(&source))) {
            terminal.warn(&format!(
                "{} is its own reference, so no wrong answer can be found; give --against SUBMISSION",
                source.label
            ));
        }
        let building = terminal.progress("building…", None);
        let generator = self.generator.as_ref().map(|path| session.helper("generator", path, problem)).transpose()?;
        let inputs = match (&generator, &problem.io) {
            (Some(program), _) => Inputs::Program(program),
            (None, Io::Call(method)) => Inputs::Constraints(&method.signature, session.generator(problem, method)?),
            (None, Io::Stdio) => {
                bail!("{} reads standard input, so its inputs must come from --generator PROGRAM", problem.name)
            }
        };
        let submission = match session.build(&source, problem, false)?.program {
            Ok(program) => program,
            Err(error) if is_text => {
                terminal.say(report::run::compile_error(&error.0, 60));
                terminal.say(format!(
                    "{} {} does not compile",
                    report::verdict(Verdict::CompileError),
                    safe(&source.label)
                ));
                return Ok(Exit::SubmissionFailed);
            }
            Err(error) => {
                terminal.say(json::stress_compile_error(seed, &error.0));
                return Ok(Exit::SubmissionFailed);
            }
        };
        let reference = trusted.map(|path| session.reference(path, problem)).transpose()?;
        let search = stress::Stress {
            judge: &session.judge(problem)?,
            submission: &submission,
            reference: reference.as_ref(),
            inputs,
            seed,
        };
        drop(building);
        if is_text {
            report::stress::begin(terminal, &search, self.runs);
        }
        let progress = terminal.progress("searching", Some(self.runs));
        let finding = search.run(self.runs, flags.jobs(), |event| match event {
            Event::Ran => progress.advance(),
            Event::Shrinking => progress.rename("shrinking"),
        })?;
        drop(progress);
        if let Some(error) = &finding.cut_short_by {
            terminal.error(&format!("the search for a smaller input ended early: {error:#}"));
        }
        if generator.is_some() && finding.distinct as u64 * 2 <= finding.runs {
            terminal.warn(&format!(
                "the generator repeats itself: {} of its {} inputs were distinct; does it use its argument as the seed?",
                finding.distinct, finding.runs
            ));
        }
        match self.format {
            Format::Text => report::stress::end(terminal, &search, &finding),
            Format::Json => terminal.say(json::stress(problem, seed, &finding)),
        }
        if self.save {
            self.save_failure(&session, &search, &finding)?;
        }
        Ok(Exit::from_passed(finding.failure.is_none()))
    }

    fn save_failure(&self, session: &Session, search: &stress::Stress, finding: &Finding) -> Result<()> {
        let Some((failure, expected)) =
            finding.failure.as_ref().and_then(|failure| Some((failure, failure.expected.clone()?)))
        else {
            return Ok(());
        };
        let note = format!("Found by stress: {} got {}.", search.submission.label, failure.result.verdict.code());
        let expected_from = search.reference.map(|reference| reference.label.clone());
        let case =
            Case { note: Some(note), expected_from, ..Case::new(String::new(), failure.input.clone(), expected) };
        let outcome = add::save(session, search.judge.problem, case, None)?;
        match self.format {
            Format::Text => session.terminal.say(safe(&outcome)),
            Format::Json => session.terminal.note(&outcome),
        }
        Ok(())
    }
}
