//! The text report of `judge stress`.

use super::failure::Details;
use super::{Terminal, heading, verdict};
use crate::judging::Verdict;
use crate::problem::counted;
use crate::stress::{Finding, Stress};

pub fn begin(terminal: &Terminal, stress: &Stress, runs: u64) {
    let against = stress
        .reference
        .map_or("no reference".into(), |reference| format!("against {}", super::safe(&reference.label)));
    let detail = format!("{against}, up to {}", counted(runs as usize, "run"));
    terminal.say(heading(&stress.submission.label, stress.judge.problem, &detail));
}

pub fn end(terminal: &Terminal, stress: &Stress, finding: &Finding) {
    let seed = stress.seed;
    let Some(failure) = &finding.failure else {
        let looked_for = if stress.reference.is_some() { "failure" } else { "crash or exceeded limit" };
        let (runs, inputs) = (counted(finding.runs as usize, "run"), counted(finding.distinct, "distinct input"));
        return terminal
            .say(format!("{} no {looked_for} in {runs} on {inputs}; --seed {seed}", verdict(Verdict::Accepted)));
    };
    let details = Details {
        problem: stress.judge.problem,
        note: None,
        input: &failure.input,
        expected: failure.expected.as_ref(),
        result: &failure.result,
    };
    terminal.say(details.render(terminal.width, crate::store::size(&failure.input) < 4096));
    let runs = counted(finding.runs as usize, "run");
    terminal
        .say(format!("{} the smallest failing input found in {runs}; --seed {seed}", verdict(failure.result.verdict)));
}
