//! The text report of `judge stress`.

use super::failure::Details;
use super::{Terminal, heading, safe, verdict};
use crate::judging::{KEPT_TEXT, Verdict};
use crate::stress::{Finding, Stress};
use judge_problem::counted;

/// `case` is the stored case that is shrunk, in place of a search.
pub fn begin(terminal: &Terminal, stress: &Stress, runs: u64, case: Option<&str>) {
    let contest = &stress.contest;
    let against =
        contest.reference.map_or("no reference".into(), |reference| format!("against {}", safe(&reference.label)));
    let work =
        case.map_or_else(|| format!("up to {}", counted(runs as usize, "run")), |case| format!("case {}", safe(case)));
    terminal.say(heading(&contest.submission.label, contest.judge.problem, &format!("{against}, {work}")));
}

pub fn end(terminal: &Terminal, stress: &Stress, finding: &Finding, case: Option<&str>) {
    if finding.skipped > 0 {
        terminal.say(skipped(finding));
    }
    let seed = stress.seed;
    let runs = counted(finding.runs as usize, "run");
    let Some(failure) = &finding.failure else {
        let looked_for = if stress.contest.can_tell_wrong_answers() { "failure" } else { "crash or exceeded limit" };
        let outcome = match case {
            Some(case) => format!("{} passes, so there is nothing to shrink", safe(case)),
            None => {
                format!("no {looked_for} in {runs} on {}; --seed {seed}", counted(finding.distinct, "distinct input"))
            }
        };
        return terminal.say(format!("{} {outcome}", verdict(Verdict::Accepted)));
    };
    let details = Details {
        problem: stress.contest.judge.problem,
        note: None,
        input: &failure.input,
        expected: failure.expected.as_ref(),
        result: &failure.result,
    };
    terminal.say(details.render(terminal.width, judge_store::size(&failure.input) < KEPT_TEXT));
    if !details.problem.unchecked.is_empty() && (case.is_none() || finding.shrink_runs > 0) {
        let sentences = details.problem.unchecked.iter().map(|sentence| format!("\n      - {}", safe(sentence)));
        terminal.say(format!(
            "    This input is valid only if these hold too, which the judge does not check:{}",
            String::from_iter(sentences)
        ));
    }
    let outcome = match (case, finding.shrink_runs) {
        (Some(case), 0) => format!("{}, as it is stored", safe(case)),
        (Some(case), more) => format!("{}, shrunk in {}", safe(case), counted(more as usize, "run")),
        (None, 0) => format!("the smallest failing input found in {runs}; --seed {seed}"),
        (None, more) => format!("a failing input found in {runs}, and shrunk in {more} more; --seed {seed}"),
    };
    terminal.say(format!("{} {outcome}", verdict(failure.result.verdict)));
}

fn skipped(finding: &Finding) -> String {
    let reached = finding.reached.map_or("it finished none".into(), |reached| {
        format!(
            "it finished up to {}, and numbers up to {}",
            counted(reached.size as usize, "value"),
            reached.magnitude
        )
    });
    let inputs = counted(finding.skipped as usize, "input");
    format!("Skipped {inputs} too large for the reference: {reached}.\nOn those, only crashes and limits were checked.")
}
