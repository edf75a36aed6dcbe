//! Runs a problem's validators on each of its cases.

use std::path::Path;

use anyhow::Result;

use crate::events::{Event, LibraryEvent, Topic};
use crate::judging::{Validator, collect_in_order};
use crate::session::{Session, validators};
use judge_problem::{Case, Problem};
use judge_process::{Confinement, Launcher};
use judge_store as store;

/// With the problem's `validator`.
pub fn faults_by_users(session: &Session, problem: &Problem, path: &Path, cases: &[Case]) -> Result<Vec<String>> {
    let validator = match validators::build_users(session, problem, path) {
        Ok(validator) => validator,
        Err(error) => {
            session.engine.options.cancel.check()?;
            return Ok(vec![format!("{}: {error:#}", store::shown(problem.root()))]);
        }
    };
    let launcher = &mut session.host.launcher(Confinement::Submission)?;
    validators::accepts_anything(session, launcher, problem, &validator)?;
    let faults = objections(session, problem, &validator, cases)?;
    session.engine.events.send(Event::Library(LibraryEvent::Validated { validators: 1, cases: cases.len() }));
    Ok(faults)
}

/// With those of its package.
pub fn faults_by_jurys(session: &Session, problem: &Problem, cases: &[Case]) -> Result<Vec<String>> {
    let events = session.engine.events;
    let all = problem.package_validators();
    let mut faults = Vec::new();
    let mut ran = 0;
    for declared in all {
        if let Some(validator) = validators::build_jurys(session, problem, declared)? {
            faults.extend(objections(session, problem, &validator, cases)?);
            ran += 1;
        }
    }
    match ran {
        0 if all.is_empty() => events.warn(Topic::Problem, format!("{} has no input validators", problem.name)),
        0 => faults.push(format!("{}: none of its input validators can be run", store::shown(problem.root()))),
        _ => events.send(Event::Library(LibraryEvent::Validated { validators: ran, cases: cases.len() })),
    }
    Ok(faults)
}

fn objections(session: &Session, problem: &Problem, validator: &Validator, cases: &[Case]) -> Result<Vec<String>> {
    let workers = session.engine.options.jobs().min(cases.len()).max(1);
    let launchers = (0..workers).map(|_| session.host.launcher(Confinement::Submission));
    let mut launchers = launchers.collect::<Result<Vec<_>>>()?;
    let objection =
        |launcher: &mut Launcher, case: &Case| validators::objection(session, launcher, problem, validator, case);
    let objections = collect_in_order(&mut launchers, cases.iter(), objection, |_| {})?;
    Ok(objections.into_iter().flatten().collect())
}
