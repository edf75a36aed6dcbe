//! The end of a dialogue, with who said what.

use colored::Colorize;

use super::diff::{Layout, clipped};
use super::safe;
use judge_process::dialogue::{Side, Transcript};

const LABEL_WIDTH: usize = 11;

pub fn rows(transcript: &Transcript, layout: Layout) -> Vec<String> {
    let mut rows = Vec::new();
    for (side, text) in transcript.turns() {
        let label = match side {
            Side::Submission => "submission>".cyan(),
            Side::Interactor => "interactor<".dimmed(),
        };
        rows.extend(safe(&text).lines().map(|line| format!("{label} {}", clipped(line, LABEL_WIDTH + 1, layout))));
        if let Some(last) = rows.last_mut().filter(|_| !text.ends_with('\n')) {
            *last += &" (no newline)".dimmed().to_string();
        }
    }
    let cut = rows.len().saturating_sub(layout.most_lines());
    let remark = match rows.is_empty() {
        true => Some("neither side said anything"),
        false => (cut > 0 || transcript.is_cut).then_some("… the start of the dialogue is cut"),
    };
    remark.map(|remark| remark.dimmed().to_string()).into_iter().chain(rows.split_off(cut)).collect()
}
