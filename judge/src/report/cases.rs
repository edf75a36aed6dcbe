//! The text of `judge show`.

use colored::Colorize;
use unicode_width::UnicodeWidthStr;

use super::safe;
use super::table::{cell, padded};
use super::text::enough_for;
use judge_problem::{Case, Data, Problem};
use judge_store as store;

/// A line for each case: its name, and the start of its input and of its answer.
pub fn list(problem: &Problem, cases: &[Case], width: usize) -> String {
    let name_width = cases.iter().map(|case| case.name.width()).max().unwrap_or(0).min(40);
    let room = width.saturating_sub(name_width + 6).max(20);
    let start = |data: &Data, room: usize| {
        let text = text_of(problem, data, 4 * room as u64);
        let line = Vec::from_iter(text.trim().lines().take(room)).join(" / ");
        console::truncate_str(&safe(enough_for(&line, room)), room, "…").into_owned()
    };
    let line = |case: &Case| {
        let input = start(&case.input, room * 2 / 3);
        let answer = match &case.expected {
            Some(expected) => format!("{} {}", "→".dimmed(), start(expected, room / 3)),
            None => "(no answer)".dimmed().to_string(),
        };
        format!("{}  {input} {answer}", padded(&cell(&case.name), name_width))
    };
    Vec::from_iter(cases.iter().map(line)).join("\n")
}

pub fn whole(problem: &Problem, case: &Case) -> String {
    let text = |data| text_of(problem, data, u64::MAX);
    let files = store::files_of_case(problem, &case.name);
    let files = Vec::from_iter(files.iter().map(|file| store::shown(file))).join(", ");
    let parts = [
        ("note", case.note.clone()),
        ("input", Some(text(&case.input))),
        ("expected", case.expected.as_ref().map(text)),
    ];
    let parts = parts
        .into_iter()
        .filter_map(|(title, text)| Some(format!("\n{}\n{}", title.bold(), safe(text?.trim_end_matches('\n')))));
    safe(&files).dimmed().to_string() + &String::from_iter(parts)
}

/// A method's values, or up to `most` bytes of a text.
pub(super) fn text_of(problem: &Problem, data: &Data, most: u64) -> String {
    data.values().map_or_else(|| store::start_of(data, most), |values| problem.io.conventions().lines(&values))
}
