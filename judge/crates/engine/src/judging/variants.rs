//! Other builds of a submission, which show what its own build hides. Each is made when it is first needed.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;

use super::{CaseResult, CaseRunner, Question};
use judge_language::{BuildKind, Fill, Location, Program, Source};
use judge_problem::Verdict;
use judge_process::{Cancelled, Launcher};
use judge_store as store;

/// A variant gets the shortest run, and this many times what the plain build took, up to the longest.
const SLOWDOWN: u32 = 40;
const SHORTEST_RUN: Duration = Duration::from_secs(1);
const LONGEST_RUN: Duration = Duration::from_secs(5);
const TIME_PER_MEGABYTE: Duration = Duration::from_secs(1);
/// A program that tosses a coin follows the fill this often by chance once in half a million times.
const ROUNDS_OF_FILLS: usize = 10;
/// What an `int`, a `long long` and a `bool` hold that were filled by GCC, by Clang, and by AddressSanitizer.
const GARBAGE: [&str; 9] = [
    "-16843010",
    "-72340172838076674",
    "value 254,",
    "-1431655766",
    "-6148914691236517206",
    "value 170,",
    "-1094795586",
    "-4702111234474983746",
    "value 190,",
];

pub struct Variants<'a> {
    source: &'a Source,
    build: Box<dyn Fn(BuildKind) -> Result<Program> + Send + Sync + 'a>,
    checked: OnceLock<Option<Program>>,
    filled: OnceLock<Option<[Program; 2]>>,
    /// Why a variant could not be built or started.
    trouble: OnceLock<String>,
    /// Whether one build has given two answers to one input.
    is_random: AtomicBool,
}

/// What the variants made of an input.
pub enum Probe {
    /// The checks objected, or the checked build failed as the plain one did.
    Objection(Diagnosis),
    /// The answer goes by what is in memory that was never set.
    Unset(Diagnosis),
    Clean,
    /// There is no checked build, or it passed a limit of its own.
    Unfinished,
}

pub struct Diagnosis {
    /// With the place, if that is known.
    pub sentence: String,
    pub location: Option<Location>,
}

impl<'a> Variants<'a> {
    pub fn new(source: &'a Source, build: impl Fn(BuildKind) -> Result<Program> + Send + Sync + 'a) -> Self {
        Self {
            source,
            build: Box::new(build),
            checked: OnceLock::new(),
            filled: OnceLock::new(),
            trouble: OnceLock::new(),
            is_random: AtomicBool::new(false),
        }
    }

    /// Whether its language has checks that a plain build goes without.
    pub fn exist(&self) -> bool {
        self.source.language.gains_from(BuildKind::Checked)
    }

    pub fn trouble(&self) -> Option<&str> {
        self.trouble.get().map(String::as_str)
    }

    pub fn checked(&self) -> Option<&Program> {
        self.checked.get_or_init(|| self.built(BuildKind::Checked)).as_ref()
    }

    fn built(&self, kind: BuildKind) -> Option<Program> {
        let built = self.source.language.gains_from(kind).then(|| (self.build)(kind))?;
        built.map_err(|error| self.note_trouble(&error)).ok()
    }

    fn note_trouble(&self, error: &anyhow::Error) {
        if !error.is::<Cancelled>() {
            self.trouble.get_or_init(|| format!("{error:#}"));
        }
    }

    /// `plain` is what the submission's own build made of the question. Without `traces`, the line may be missing.
    pub fn probe(
        &self,
        runner: &CaseRunner,
        launcher: &mut Launcher,
        question: Question,
        plain: &CaseResult,
        traces: bool,
    ) -> Result<Probe> {
        let Some(checked) = self.checked() else { return Ok(Probe::Unfinished) };
        let time = LONGEST_RUN.min(match plain.verdict.is_past_limit() {
            // It only has to get through the input, to where the time goes.
            true => {
                let reading = TIME_PER_MEGABYTE.mul_f64(store::size(question.input) as f64 / 1e6);
                SHORTEST_RUN.min(runner.problem.limits.time) + reading
            }
            false => SHORTEST_RUN + SLOWDOWN * plain.usage.cpu,
        });
        let prepared =
            |program: &Program| if traces { program.allowed(time) } else { program.allowed(time).without_traces() };
        let mut run = |program: &Program| match runner.observe(launcher, &prepared(program), question) {
            Ok(result) => Ok(Some(result)),
            Err(error) if error.is::<Cancelled>() => Err(error),
            Err(error) => {
                self.note_trouble(&error);
                Ok(None)
            }
        };
        let Some(result) = run(checked)? else { return Ok(Probe::Unfinished) };
        if result.verdict.is_past_limit() {
            let are_both_slow = [plain, &result].iter().all(|run| run.verdict == Verdict::TimeLimit);
            return Ok(result.location.filter(|_| are_both_slow).map_or(Probe::Unfinished, |location| {
                Probe::Objection(Diagnosis {
                    sentence: format!("it was stopped at {location}"),
                    location: Some(location),
                })
            }));
        }
        // Its frames are larger, so it can run out of stack where the plain build does not.
        let both_crashed = plain.crashed() && result.crashed() && plain.overflowed_stack() == result.overflowed_stack();
        if both_crashed || result.is_undefined() {
            return Ok(Probe::Objection(objection(result)));
        }
        if result.overflowed_stack() {
            return Ok(Probe::Unfinished);
        }
        if result.actual == plain.actual || runner.problem.io.is_interactive() {
            return Ok(Probe::Clean);
        }
        Ok(self.compare_fills(run)?.map_or(Probe::Clean, Probe::Unset))
    }

    /// Two builds may also differ by chance, by rounding or by addresses. These two differ in nothing but the fill.
    fn compare_fills(&self, mut run: impl FnMut(&Program) -> Result<Option<CaseResult>>) -> Result<Option<Diagnosis>> {
        let build =
            || Some([self.built(BuildKind::Filled(Fill::Zeros))?, self.built(BuildKind::Filled(Fill::Garbage))?]);
        let Some([zeros, garbage]) = self.filled.get_or_init(build) else { return Ok(None) };
        let mut first_answers = None;
        for _ in 0..ROUNDS_OF_FILLS {
            let Some((with_zeros, with_garbage)) = run(zeros)?.zip(run(garbage)?) else { return Ok(None) };
            if with_zeros.verdict.is_past_limit() || with_garbage.verdict.is_past_limit() {
                return Ok(None);
            }
            let answers = [with_zeros.actual, with_garbage.actual];
            if *first_answers.get_or_insert_with(|| answers.clone()) != answers {
                self.is_random.store(true, Relaxed);
            }
            if answers[0] == answers[1] || self.is_random.load(Relaxed) {
                return Ok(None);
            }
        }
        let lead = "its answer depends on a value that was never set";
        Ok(Some(match garbage.suspect() {
            Some((name, location)) => Diagnosis {
                sentence: format!("{lead}; the compiler suspects {name} at {location}"),
                location: Some(location),
            },
            None => Diagnosis { sentence: format!("{lead}, such as a local array with no = {{0}}"), location: None },
        }))
    }
}

fn objection(result: CaseResult) -> Diagnosis {
    let mut sentence = result.first_line().to_owned();
    if GARBAGE.iter().any(|garbage| sentence.contains(garbage)) {
        sentence = format!("a value was never set, which gives {sentence}");
    }
    Diagnosis { sentence, location: result.location }
}
