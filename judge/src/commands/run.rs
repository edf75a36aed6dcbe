//! `judge run`.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, bail};
use unicode_width::UnicodeWidthStr;

use super::entries::{Entry, Submissions};
use super::history::History;
use super::inputs::invalid_cases;
use super::session::Session;
use super::{Exit, Flags, watch};
use crate::judging::{CaseResult, CaseRunner, SubmissionResult, Verdict, in_order};
use crate::language::Source;
use crate::problem::scoring::Score;
use crate::problem::{Case, Problem};
use crate::process::Cancel;
use crate::report::run::{CaseLines, Focus, LISTED_CASES, first_failure, last_lines, overview, submission_line};
use crate::report::scores::Standings;
use crate::report::{self, Terminal, json, junit};

/// Judge files, or every submission in a folder (the default command)
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  judge run Unjumpers.cpp\n  judge run Unjumpers.cpp --case 7 --debug\n  judge run a.py --cases test/"
)]
pub struct Run {
    /// Source files, crates or folders [default: the solution/ crate beside cases/]
    #[arg(value_name = "SUBMISSION")]
    submissions: Vec<PathBuf>,
    /// Only these cases: a name (archived/07, or just 7), a folder or a glob; may repeat
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    case: Vec<String>,
    /// Stop a submission at its first failing case
    #[arg(long)]
    fail_fast: bool,
    /// Judge again whenever a source or a case changes
    #[arg(long)]
    watch: bool,
    /// Build with checks that explain crashes, and relax the limits to fit
    #[arg(long)]
    debug: bool,
    /// The form of the report
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Junit,
    /// Scores, by author and problem
    Csv,
}

/// A submission, and what it is judged with.
struct Task<'a> {
    source: &'a Source,
    judge: &'a CaseRunner<'a>,
    cases: &'a [Case],
}

impl Task<'_> {
    fn unjudged(&self) -> SubmissionResult<'_> {
        SubmissionResult {
            source: self.source,
            problem: self.judge.problem,
            total: self.cases.len(),
            compile_error: None,
            results: Vec::new(),
            score: Score::default(),
        }
    }
}

impl Run {
    pub fn execute(&self, flags: &Flags, terminal: &Terminal) -> Result<Exit> {
        if !self.watch {
            return self.once(flags, terminal, Cancel::default(), &History::default());
        }
        watch::repeat(&self.submissions, flags, terminal, |cancel, history| {
            if self.format == Format::Text {
                terminal.clear_screen();
            }
            self.once(flags, terminal, cancel, history)
        })
    }

    fn once(&self, flags: &Flags, terminal: &Terminal, cancel: Cancel, history: &History) -> Result<Exit> {
        let session = Session::with_cancel(flags, terminal, cancel)?;
        let Submissions { mut matched, unmatched, authors, any_folder } =
            session.catalog.submissions(&self.submissions)?;
        if self.debug {
            session.relax_limits(matched.iter_mut().map(|entry| &mut entry.problem));
        }

        let mut problems: Vec<&Problem> = matched.iter().map(|entry| &entry.problem).collect();
        problems.sort_by_key(|problem| problem.place());
        problems.dedup_by_key(|problem| problem.place());
        history.read_problems(&problems);
        history.read_files(matched.iter().map(|entry| entry.source.path.clone()));
        history.read_files(problems.iter().flat_map(|problem| problem.referees()).map(|(_, own)| own.source.clone()));
        session.aim_flags(matched.iter().map(|entry| &entry.source));
        // A missing compiler should stop the run before it starts.
        matched.iter().try_for_each(|entry| session.compilers.tool(entry.source.language).map(drop))?;
        let mut cases = session.catalog.cases(&problems, &self.case)?;
        for (problem, cases) in problems.iter().zip(&cases) {
            if let Some(fault) = problem.empty_group() {
                bail!("{}: {fault}", session.catalog.described_in(problem));
            }
            for fault in invalid_cases(problem, cases) {
                terminal.warn(&format!("judging an input that is not valid: {}/{fault}", problem.name));
            }
        }
        cases.iter_mut().for_each(|cases| history.put_failures_first(cases));
        let judges = problems.iter().map(|problem| session.judge(problem)).collect::<Result<Vec<_>>>()?;
        let tasks = matched.iter().map(|Entry { source, problem, .. }| {
            let at = problems.partition_point(|other| other.place() < problem.place());
            Task { source, judge: &judges[at], cases: &cases[at] }
        });
        let tasks: Vec<Task> = tasks.collect();
        let is_alone = tasks.len() == 1 && !any_folder;
        let all = match is_alone {
            true => vec![self.judge_one(&session, &tasks[0], history)?],
            false => self.judge_several(&session, &tasks, history)?,
        };
        let by_author: Vec<_> = matched.iter().map(|entry| entry.author.as_str()).zip(&all).collect();
        let standings = || Standings::new(&authors, &by_author);
        match self.format {
            Format::Text if is_alone => {}
            Format::Text => {
                overview(
                    terminal,
                    &all,
                    &unmatched,
                    (any_folder && self.case.is_empty()).then(standings).and_then(|own| own.text()),
                );
                if self.watches_screen(terminal) {
                    first_failure(terminal, &all);
                }
            }
            Format::Csv => {
                unmatched.iter().for_each(|label| {
                    terminal.warn(&format!("{label} matched no problem or language, and has no score"))
                });
                terminal.say(standings().csv()?);
            }
            Format::Json => terminal.say(json::run(&all, &unmatched)),
            Format::Junit => terminal.say(junit::render(&all)?),
        }
        Ok(Exit::from_passed(all.iter().all(|submission| submission.verdict() == Verdict::Accepted)))
    }

    fn watches_screen(&self, terminal: &Terminal) -> bool {
        self.watch && terminal.height.is_some()
    }

    fn judge_one<'a>(&self, session: &Session, task: &'a Task, history: &History) -> Result<SubmissionResult<'a>> {
        let (terminal, rerun) = (session.terminal, session.flags.rerun(self.debug));
        let is_text = self.format == Format::Text;
        let focus = match task.cases {
            [_] if !self.case.is_empty() => Focus::OneCase,
            _ if self.watches_screen(terminal) => Focus::FirstFailure,
            _ => Focus::All,
        };
        let mut lines = is_text.then(|| CaseLines::begin(terminal, &rerun, &task.unjudged(), task.cases, focus));
        let mut building = Some(terminal.progress("  building…", None));
        let mut progress: Option<report::Progress> = None;
        let submission = self.grade(session, task, session.flags.jobs(), history, |case, result| {
            if building.take().is_some() && (task.cases.len() > LISTED_CASES || !is_text) {
                progress = Some(terminal.progress("judging", Some(task.cases.len() as u64)));
            }
            progress.iter().for_each(report::Progress::advance);
            lines.iter_mut().for_each(|lines| lines.case(case, result));
        })?;
        drop((building, progress));
        if is_text {
            last_lines(
                terminal,
                &submission,
                if self.watch { Focus::FirstFailure } else { focus },
                self.case.is_empty(),
            );
        }
        Ok(submission)
    }

    fn judge_several<'a>(
        &self,
        session: &Session,
        tasks: &'a [Task],
        history: &History,
    ) -> Result<Vec<SubmissionResult<'a>>> {
        let (terminal, rerun, jobs) = (session.terminal, session.flags.rerun(self.debug), session.flags.jobs());
        let label_width =
            tasks.iter().map(|task| task.source.label.width()).max().unwrap_or(0).min(terminal.width - 34);
        let progress = terminal.progress("judging", Some(tasks.len() as u64));
        // Each worker is a share of the jobs.
        let count = jobs.min(tasks.len());
        let mut shares: Vec<usize> = (0..count).map(|worker| (jobs + worker) / count).collect();
        let mut all = Vec::new();
        let work = |jobs: &mut usize, task| self.grade(session, task, *jobs, history, |_, _| {});
        in_order(&mut shares, tasks.iter(), work, |submission| {
            if self.format == Format::Text {
                submission_line(terminal, &rerun, &submission, label_width);
            }
            progress.advance();
            all.push(submission);
            Ok(ControlFlow::Continue(()))
        })?;
        drop(progress);
        Ok(all)
    }

    fn grade<'a>(
        &self,
        session: &Session,
        task: &'a Task,
        jobs: usize,
        history: &History,
        mut on_result: impl FnMut(&Case, &CaseResult) + Send,
    ) -> Result<SubmissionResult<'a>> {
        let mut submission = task.unjudged();
        let built = session.build(task.source, task.judge.problem, self.debug)?;
        history.read_files(built.inputs);
        match built.program {
            Ok(program) => {
                submission.results =
                    task.judge.judge_all(&program, task.cases, jobs, self.fail_fast, |case, result| {
                        history.judged(case, result);
                        on_result(case, result);
                    })?;
            }
            Err(error) => {
                history.failed_to_compile(task.source);
                submission.compile_error = Some(error.0);
            }
        }
        submission.add_up()?;
        Ok(submission)
    }
}
