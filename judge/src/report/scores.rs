//! Scores: of one submission by group, and of many authors by problem.

use std::collections::BTreeSet;

use anyhow::Result;
use colored::Colorize;

use super::table::{Table, cell};
use crate::judging::SubmissionResult;
use judge_problem::scoring::{Score, rounded};
use judge_store::natural_order;

/// Beyond this, the table is left to `--format csv`.
const MOST_COLUMNS: usize = 30;

/// "30/100", or the points alone if there is no bound.
pub fn fraction(score: &Score) -> String {
    let most = score.most.map(|most| format!("/{}", rounded(most)));
    format!("{}{}", rounded(score.points), most.unwrap_or_default())
}

/// `None` if it has no groups.
pub fn by_group(score: &Score) -> Option<String> {
    let mut table = Table::new(&["group", ">score"]);
    let groups = score.below();
    for group in &groups {
        let is_full = group.is_accepted && group.most.is_none_or(|most| rounded(group.points) >= rounded(most));
        table.push([cell(&group.name), if is_full { fraction(group).green() } else { fraction(group).red() }]);
    }
    (!groups.is_empty()).then(|| table.text())
}

/// Each author's best score on each problem that anyone tried.
pub struct Standings<'a> {
    problems: Vec<&'a str>,
    rows: Vec<(&'a str, Vec<Option<f64>>)>,
}

impl<'a> Standings<'a> {
    /// `submissions` come each with its author. An author may have none.
    pub fn new(authors: &'a BTreeSet<String>, submissions: &[(&str, &'a SubmissionResult)]) -> Self {
        let problems = BTreeSet::from_iter(submissions.iter().map(|(_, own)| own.problem.name.as_str()));
        let mut problems = Vec::from_iter(problems);
        problems.sort_by(|a, b| natural_order(a, b));
        let row = |author: &'a String| {
            let own = Vec::from_iter(submissions.iter().filter(|(name, _)| name == author).map(|(_, own)| own));
            let best = |problem: &&str| {
                let tries = own.iter().filter(|own| own.problem.name == *problem);
                tries.max_by(|a, b| merit(a).total_cmp(&merit(b))).map(|own| own.score.points)
            };
            (author.as_str(), problems.iter().map(best).collect())
        };
        let mut rows: Vec<(&str, Vec<Option<f64>>)> = authors.iter().map(row).collect();
        rows.sort_by(|a, b| natural_order(a.0, b.0));
        Self { problems, rows }
    }

    /// `None` unless it compares authors: in one person's folder of solutions, each file has a problem to itself.
    pub fn text(&self) -> Option<String> {
        let entrants = |column: usize| self.rows.iter().filter(|(_, scores)| scores[column].is_some()).count();
        let is_shared = (0..self.problems.len()).any(|column| entrants(column) > 1);
        let is_named_after_problem = |author: &str| self.problems.iter().any(|own| own.eq_ignore_ascii_case(author));
        let entered = self.rows.iter().filter(|(_, scores)| scores.iter().any(Option::is_some));
        let has_people = entered.count() > 1 && !self.rows.iter().any(|(author, _)| is_named_after_problem(author));
        if !(is_shared || has_people) || self.problems.len() > MOST_COLUMNS {
            return None;
        }
        let columns = self.problems.iter().chain(&["total"]).map(|name| format!(">{}", cell(name).input));
        let mut table = Table::new(&Vec::from_iter(["author".to_owned()].into_iter().chain(columns)));
        for (author, scores) in &self.rows {
            table.push([cell(author)].into_iter().chain(with_total(scores, "-").map(|score| score.normal())));
        }
        Some(table.text())
    }

    pub fn csv(&self) -> Result<String> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(["author"].iter().chain(&self.problems).chain(&["total"]).map(|name| as_text(name)))?;
        for (author, scores) in &self.rows {
            writer.write_record([as_text(author)].into_iter().chain(with_total(scores, "")))?;
        }
        Ok(String::from_utf8(writer.into_inner()?)?.trim_end().to_owned())
    }
}

fn merit(submission: &SubmissionResult) -> f64 {
    match submission.problem.scoring.as_ref().is_some_and(|root| root.is_minimised) {
        true if submission.score.is_accepted => -submission.score.points,
        true => f64::NEG_INFINITY,
        false => submission.score.points,
    }
}

fn with_total(scores: &[Option<f64>], absent: &str) -> impl Iterator<Item = String> {
    let total = scores.iter().flatten().fold(0.0, |sum, points| sum + points);
    let all = scores.iter().copied().chain([Some(total)]);
    all.map(move |score| score.map_or(absent.into(), |points| rounded(points).to_string()))
}

/// A spreadsheet takes a cell that starts with one of these signs for a formula.
fn as_text(name: &str) -> String {
    let name = cell(name).input;
    if name.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{name}") } else { name }
}
