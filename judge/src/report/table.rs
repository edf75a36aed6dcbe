//! Rows of cells, lined up for a terminal or written as Markdown.

use colored::{ColoredString, Colorize};
use unicode_width::UnicodeWidthStr;

use super::safe;

pub struct Table {
    /// A heading that starts with `>` makes its column flush right.
    headings: Vec<String>,
    rows: Vec<Vec<ColoredString>>,
}

/// Text from outside, fit for one cell.
pub fn cell(text: &str) -> ColoredString {
    safe(text).replace('\n', "\\n").replace('\t', "\\t").normal()
}

pub fn padded(cell: &ColoredString, width: usize) -> String {
    format!("{cell}{}", " ".repeat(width.saturating_sub(cell.input.width())))
}

/// Makes text stay text in Markdown.
pub fn markdown_text(text: &str) -> String {
    let mut escaped = String::new();
    for character in cell(text).chars() {
        if "\\`*_[]<>|&~#".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

impl Table {
    pub fn new(headings: &[impl ToString]) -> Self {
        Self { headings: headings.iter().map(ToString::to_string).collect(), rows: Vec::new() }
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = ColoredString>) {
        self.rows.push(row.into_iter().collect());
    }

    fn all_rows(&self) -> Vec<Vec<ColoredString>> {
        let headings = self.headings.iter().map(|heading| heading.strip_prefix('>').unwrap_or(heading).dimmed());
        [headings.collect()].into_iter().chain(self.rows.iter().cloned()).collect()
    }

    pub fn text(&self) -> String {
        let rows = self.all_rows();
        let width = |column: usize| {
            rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.input.width()).max().unwrap_or(0)
        };
        let widths: Vec<usize> = (0..self.headings.len()).map(width).collect();
        let lines = rows.iter().map(|row| {
            let cells = row.iter().zip(&widths).zip(&self.headings).map(|((cell, &width), heading)| {
                match heading.starts_with('>') {
                    true => format!("  {}{cell}", " ".repeat(width - cell.input.width())),
                    false => format!("  {}", padded(cell, width)),
                }
            });
            cells.collect::<String>().trim_end().to_owned()
        });
        lines.collect::<Vec<_>>().join("\n")
    }

    /// Leaves out the columns with no heading, which hold bars.
    pub fn markdown(&self) -> String {
        let line = |cells: Vec<String>| {
            let named = cells.into_iter().zip(&self.headings).filter(|(_, heading)| !heading.is_empty());
            named.fold("|".to_owned(), |line, (cell, _)| format!("{line} {cell} |"))
        };
        let rule = self.headings.iter().map(|heading| if heading.starts_with('>') { "--:" } else { "---" }.to_owned());
        let mut lines: Vec<String> =
            self.all_rows().iter().map(|row| line(row.iter().map(|cell| markdown_text(cell)).collect())).collect();
        lines.insert(1, line(rule.collect()));
        lines.join("\n")
    }
}
