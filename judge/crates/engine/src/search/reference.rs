//! Watches the reference through a search: what it can finish, and whether it is at fault.

use anyhow::{Result, bail};

use super::finding::Finding;
use super::inputs::Proposal;
use super::matchup::{Examined, Matchup, ReferenceRun};
use super::reach::Reach;
use crate::judging::{CaseResult, Validity};
use judge_problem::Data;
use judge_schema::Extent;
use judge_store as store;

/// A reference that passes a limit this often, and has finished nothing, never will.
const HOPELESS: u64 = 5;

pub struct ReferenceWatch<'a> {
    matchup: &'a Matchup<'a>,
    seed: u64,
    /// Whether the inputs may break an unchecked constraint.
    may_be_invalid: bool,
    reach: Reach,
    /// What to say of the first input that it crashed on, and that may be invalid.
    first_doubt: Option<String>,
    /// What to say of the first input on which it passed a limit, and how often it has.
    too_slow: Option<(String, u64)>,
}

impl<'a> ReferenceWatch<'a> {
    pub fn new(matchup: &'a Matchup<'a>, seed: u64, may_be_invalid: bool) -> Self {
        let reach = Reach::new(matchup.runner.problem.limits.time);
        Self { matchup, seed, may_be_invalid, reach, first_doubt: None, too_slow: None }
    }

    /// It is not run beyond this.
    pub fn most(&self) -> Extent {
        self.reach.most
    }

    pub fn finished(&self) -> Option<Extent> {
        self.reach.finished
    }

    /// If it has failed on some inputs, and finished none.
    pub fn blame_for_no_answer(&self) -> Option<&String> {
        let blame = self.too_slow.as_ref().map(|(blame, _)| blame).or(self.first_doubt.as_ref());
        blame.filter(|_| self.reach.finished.is_none())
    }

    /// Says whether the submission's run on that input counts. With no failure to show, a fault of its own is an error.
    pub fn take_in(
        &mut self,
        examined: &Examined,
        proposal: &Proposal,
        has_failure: bool,
        finding: &mut Finding,
    ) -> Result<bool> {
        let Proposal { input, extent, .. } = proposal;
        let is_larger = self.reach.finished.is_some_and(|finished| !extent.is_within(finished));
        let may_be_invalid = self.may_be_invalid || matches!(examined.validity, Some(Validity::Unknown(_)));
        match &examined.reference_run {
            ReferenceRun::Answer { cpu, .. } => self.reach.note_finished(*extent, *cpu),
            ReferenceRun::PastLimit(result) if !result.overflowed_stack() || is_larger => {
                finding.skipped += 1;
                self.reach.note_too_slow(*extent);
                let blame = self.blame("finished no input, and first passed a limit", finding, result, input);
                let (blame, times) = self.too_slow.get_or_insert((blame, 0));
                *times += 1;
                if *times == HOPELESS && self.reach.finished.is_none() {
                    bail!("{blame}");
                }
            }
            ReferenceRun::Crashed(result) if may_be_invalid => {
                finding.doubted += 1;
                if self.first_doubt.is_none() {
                    self.first_doubt = Some(self.blame("finished no input, and first failed", finding, result, input));
                }
            }
            // On an input no larger than one that it finished, a recursion that overflows is at fault.
            ReferenceRun::Crashed(result) | ReferenceRun::PastLimit(result) if !has_failure => {
                bail!(self.blame("failed", finding, result, input))
            }
            ReferenceRun::Crashed(_) | ReferenceRun::PastLimit(_) => return Ok(false),
            ReferenceRun::NotAsked => finding.skipped += u64::from(self.matchup.reference.is_some()),
        }
        Ok(true)
    }

    fn blame(&self, what: &str, finding: &Finding, result: &CaseResult, input: &Data) -> String {
        let problem = self.matchup.runner.problem;
        let shown = match input.values() {
            Some(values) => Vec::from_iter(values.iter().map(|value| problem.io.conventions().spell(value))).join(" "),
            None => store::start_of(input, 1000),
        };
        let cut = if shown.chars().count() > 300 { "…" } else { "" };
        let is_surely_valid = self.matchup.runner.open_constraints().is_empty();
        let unless = if is_surely_valid { "" } else { ", unless the input breaks an unchecked constraint" };
        format!(
            "the reference {} {what} on run {} of seed {}, so the fault is the reference's{unless}\n  {}\n  input: {shown:.300}{cut}",
            self.matchup.reference.map_or("", |reference| &reference.label),
            finding.runs,
            self.seed,
            result.summary(),
        )
    }
}
