//! Derives a package's time limit from its own submissions, where it states none.

use std::io::Write;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{Prepared, Session, packaged};
use crate::catalog::cases;
use crate::events::{Activity, Events, Topic};
use crate::judging::{Stopping, Suite};
use judge_language::{BuildKind, Cache, Source};
use judge_problem::filing::FiledSubmission;
use judge_problem::{Case, Limits, Problem, TimeRule, Verdict, format_time};
use judge_process::files;
use judge_store::{self as store, Library};

/// While they are being measured. One that needs more bounds nothing.
const PROVISIONAL_LIMIT: Duration = Duration::from_secs(60);
/// A change to any of these in a package may change its limit.
const MEASURED_PARTS: [&str; 6] =
    ["problem.yaml", "data", "submissions", "include", "output_validator", "output_validators"];

#[derive(Serialize, Deserialize)]
struct Slowest {
    submission: String,
    cpu: Duration,
}

/// A package, and those of its submissions that must finish within the limit.
struct Measuring<'a> {
    session: &'a Session<'a>,
    problem: Prepared<'a>,
    bounding: Vec<(FiledSubmission, Source)>,
}

pub fn derive(session: &Session, problem: &Problem, rule: TimeRule) -> Result<Duration> {
    let slowest = Measuring::open(session, problem).and_then(|measuring| measuring.slowest());
    let slowest =
        slowest.with_context(|| format!("cannot derive a time limit for {}; --time-limit sets one", problem.name))?;
    Ok(announced(session.engine.events, &problem.name, rule, slowest))
}

impl<'a> Measuring<'a> {
    /// Reads the package again: with all its cases, and without the overrides of this job.
    fn open(session: &'a Session, named: &Problem) -> Result<Self> {
        let mut library = Library::open(named.root(), session.engine.places)?;
        let mut problem = library.problems.pop().context("the package has changed")?;
        problem.limits.time = PROVISIONAL_LIMIT;
        let package = problem.package.clone().context("the package has changed")?;
        let mut bounding = Vec::new();
        for filed in &package.submissions {
            if filed.demands.iter().any(|demand| demand.bounds_time)
                && let Ok(source) = packaged::read_filed(session, filed, &package)?
            {
                bounding.push((filed.clone(), source));
            }
        }
        session.offer_flags(bounding.iter().map(|(_, source)| source));
        Ok(Self { session, problem: Prepared::new(session, problem), bounding })
    }

    fn slowest(&self) -> Result<Option<Slowest>> {
        if self.bounding.is_empty() {
            return Ok(None);
        }
        let key = self.cache_key()?;
        let cache = &self.session.compilers.cache;
        if let Some(known) = cache.open(&key).and_then(|file| serde_json::from_reader(file).ok()) {
            return Ok(Some(known));
        }
        let slowest = self.measure()?;
        if let Some(slowest) = &slowest {
            let _ = cache.put(&key, |file| file.write_all(&serde_json::to_vec(slowest)?));
        }
        Ok(slowest)
    }

    /// It changes with the package's files, and with the compilers and their flags.
    fn cache_key(&self) -> Result<String> {
        let mut stamps = Vec::new();
        for part in MEASURED_PARTS {
            stamps.extend(store::files_below(&self.problem.root().join(part))?.iter().map(|file| files::stamp(file)));
        }
        let mut tools = Vec::new();
        for (_, source) in &self.bounding {
            tools.push((self.session.compilers.identity(&*source.language)?, self.session.flags_for(source)?));
        }
        Ok(Cache::key_of(&format!("time limit {stamps:?} {tools:?}")))
    }

    fn measure(&self) -> Result<Option<Slowest>> {
        let Self { session, problem, bounding } = self;
        let events = session.engine.events;
        let runner = problem.runner()?;
        let cases = cases::of(events, problem, &[])?;
        let sources = Vec::from_iter(bounding.iter().map(|(_, source)| (problem, source)));
        let builds = Prepared::build_all(session, &sources, BuildKind::Plain)?;

        let deriving = events.begin_steps(Activity::DerivingTimeLimit, bounding.len());
        let mut times = Vec::new();
        for ((filed, _), built) in bounding.iter().zip(builds) {
            if let Ok(program) = built.program {
                let is_bounding =
                    |case: &&Case| filed.demands.iter().any(|demand| demand.bounds_time && demand.covers(&case.name));
                let suite = Suite::new(problem, cases.iter().filter(is_bounding).cloned().collect());
                let stopping = Stopping::At(&[Verdict::TimeLimit]);
                let results =
                    suite.judge(&runner, &program, None, session.engine.options.jobs(), stopping, |_, _| {})?;
                let used = results.iter().map(|(_, result)| result.usage.cpu);
                // One that fails everywhere says nothing of how long the work takes.
                if results.iter().any(|(_, result)| result.passed())
                    && let Some(cpu) = used.filter(|&cpu| cpu < PROVISIONAL_LIMIT).max()
                {
                    times.push(Slowest { submission: filed.name.clone(), cpu });
                }
            }
            deriving.step();
        }
        Ok(times.into_iter().max_by_key(|slowest| slowest.cpu))
    }
}

fn announced(events: &Events, name: &str, rule: TimeRule, slowest: Option<Slowest>) -> Duration {
    let Some(Slowest { submission, cpu }) = slowest else {
        let usual = Limits::default().time;
        let message = format!(
            "{name} states no time limit, and no accepted submission runs here to derive one; using {}",
            format_time(usual)
        );
        events.warn(Topic::Problem, message);
        return usual;
    };
    let limit = rule.limit(cpu);
    events.note(format!(
        "{name} states no time limit, so it is {}: {} times the {:.3} s of {submission}, rounded up",
        format_time(limit),
        rule.multiplier,
        cpu.as_secs_f64()
    ));
    limit
}
