//! `judge time`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::entries::Entry;
use super::session::Session;
use super::{Exit, Flags};
use crate::report::timing::Page;
use crate::report::{self, Progress, Terminal, json, plot};
use crate::timing::scale::{Growth, Scaling};
use crate::timing::{self, FEWEST_SAMPLES};
use judge_language::{CompileError, Program};
use judge_problem::Problem;
use judge_problem::schema::{Scale, Shape};
use judge_store as store;

/// Time a submission, or compare several
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  judge time a.cpp                how close to the limit, and where?\n  \
                        judge time a.cpp b.rs           which is faster?\n  \
                        judge time a.cpp --scale        will it pass on the largest input?")]
pub struct Time {
    /// Source files, crates or folders; the first is the baseline [default: the solution/ crate]
    #[arg(value_name = "SUBMISSION")]
    submissions: Vec<PathBuf>,
    /// Only these cases: a name, a folder or a glob; may repeat
    #[arg(long, value_name = "NAME", allow_hyphen_values = true, conflicts_with = "scale")]
    case: Vec<String>,
    /// Samples of each case [default: until stable, or 2 s for each submission]
    #[arg(long, value_name = "N")]
    runs: Option<NonZeroUsize>,
    /// Time generated inputs of growing size instead of the cases
    #[arg(long)]
    scale: bool,
    /// Also draw the result
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// The form of the report
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Markdown,
}

type Programs = [(String, Result<Program, CompileError>)];

impl Time {
    pub fn execute(&self, flags: &Flags, terminal: &Terminal) -> Result<Exit> {
        // A slip such as `--plot b.cpp` must not overwrite a solution.
        if let Some(path) = self.plot.as_deref().filter(|path| store::extension(path) != "svg") {
            bail!("--plot writes SVG, so {} must end in .svg", store::shown(path));
        }
        if self.format == Format::Markdown {
            colored::control::set_override(false);
        }
        let session = Session::open(flags, terminal)?;
        let mut matched = session.catalog.submissions(&self.submissions)?.matched;
        session.settle_time_limit(&mut matched[0].problem)?;
        let problem = &matched[0].problem;
        if let Some(other) = matched.iter().find(|other| other.problem.place() != problem.place()) {
            bail!(
                "{} solves {} and {} solves {}; time one problem at once",
                matched[0].source.label,
                problem.name,
                other.source.label,
                other.problem.name
            );
        }
        let building = terminal.progress("building…", None);
        let built = matched
            .iter()
            .map(|Entry { source, .. }| Ok((source.label.clone(), session.build(source, problem, false)?.program)));
        let programs = built.collect::<Result<Vec<_>>>()?;
        drop(building);
        let page = Page { terminal, markdown: self.format == Format::Markdown };
        let (picture, passed) = match self.scale {
            true => self.on_growing_inputs(&session, problem, &programs, &page)?,
            false => self.on_cases(&session, problem, &programs, &page)?,
        };
        if let Some(path) = &self.plot {
            std::fs::write(path, picture).with_context(|| format!("cannot write {}", store::shown(path)))?;
            terminal.note(&format!("drew {}", store::shown(path)));
        }
        Ok(Exit::from_passed(passed))
    }

    /// Returns the plot, and whether every submission passed.
    fn on_cases(
        &self,
        session: &Session,
        problem: &Problem,
        programs: &Programs,
        page: &Page,
    ) -> Result<(String, bool)> {
        let (terminal, judge) = (session.terminal, session.judge(problem)?);
        let cases = session.catalog.cases(&[problem], &self.case)?.remove(0);
        let progress = terminal.progress("timing", Some(Progress::SHARES));
        let timing = timing::measure(&judge, programs, &cases, self.runs.map(NonZeroUsize::get), |share| {
            progress.set_share(share)
        })?;
        drop(progress);
        match self.format {
            Format::Json => terminal.say(json::timing(&timing)),
            Format::Text | Format::Markdown => report::timing::render(page, problem, &timing, self.runs.is_some()),
        }
        if timing.passing().next().is_some() && timing.rounds < FEWEST_SAMPLES {
            terminal.warn(&format!(
                "a 95% interval takes {FEWEST_SAMPLES} runs; these show only the range, and no difference is claimed"
            ));
        } else if let Some(spread) = timing.noise() {
            terminal.warn(&format!(
                "the machine is noisy (±{:.0}%); close other programs, or raise --runs",
                spread * 100.0
            ));
        }
        Ok((plot::cases(problem, &timing), timing.passing().count() == programs.len()))
    }

    fn on_growing_inputs(
        &self,
        session: &Session,
        problem: &Problem,
        programs: &Programs,
        page: &Page,
    ) -> Result<(String, bool)> {
        let (terminal, generator) = (session.terminal, session.catalog.generator(problem)?);
        for shape in [Shape::Random, Shape::Many] {
            if let Ok(largest) = generator.scaled(Scale::FULL, shape.seed()) {
                session.catalog.warn_if_cut(&generator, &largest);
            }
        }
        let scaling = Scaling { judge: &session.judge(problem)?, generator, runs: self.runs.map(NonZeroUsize::get) };
        let growths = programs.iter().map(|(label, program)| {
            let progress = terminal.progress(label, Some(Progress::SHARES));
            match program {
                Ok(program) => scaling.measure(program, |share| progress.set_share(share)),
                Err(error) => Ok(Growth {
                    label: label.clone(),
                    unit: "",
                    points: Vec::new(),
                    failure: Some((None, error.into())),
                }),
            }
        });
        let growths = growths.collect::<Result<Vec<_>>>()?;
        match self.format {
            Format::Json => terminal.say(json::scale(&growths)),
            Format::Text | Format::Markdown => {
                report::scale::render(page, problem, &growths, &session.catalog.generate_command(problem))
            }
        }
        Ok((plot::scale(problem, &growths), growths.iter().all(|growth| growth.failure.is_none())))
    }
}
