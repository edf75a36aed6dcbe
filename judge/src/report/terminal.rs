//! Standard output for reports, standard error for everything else.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, OnceLock};

use colored::{ColoredString, Colorize};
use indicatif::{ProgressBar, ProgressStyle};

use super::text::{safe, without_huge_lines};

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Color {
    #[default]
    Auto,
    Always,
    Never,
}

pub struct Terminal {
    /// In columns.
    pub width: usize,
    /// In rows, if the report goes to a terminal.
    pub height: Option<usize>,
    colours_stderr: bool,
    progress: Mutex<ProgressBar>,
    warned: Mutex<Vec<String>>,
    write_error: OnceLock<io::Error>,
}

impl Terminal {
    pub fn new(color: Color) -> Self {
        let refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        let colours = |is_terminal| color == Color::Always || (color == Color::Auto && is_terminal && !refused);
        colored::control::set_override(colours(io::stdout().is_terminal()));
        let size = terminal_size::terminal_size_of(io::stdout());
        let width = size.map_or(100, |(width, _)| width.0.into());
        let height = size.map_or(24, |(_, height)| height.0.into());
        Self {
            width: width.max(40),
            height: io::stdout().is_terminal().then_some(height),
            colours_stderr: colours(io::stderr().is_terminal()),
            progress: Mutex::new(ProgressBar::hidden()),
            warned: Mutex::default(),
            write_error: OnceLock::new(),
        }
    }

    fn bar(&self) -> ProgressBar {
        self.progress.lock().expect("nothing panics with the lock").clone()
    }

    /// Prints a line of the report. Text from outside must have been through [`safe`].
    pub fn say(&self, line: impl std::fmt::Display) {
        if self.write_error.get().is_none()
            && let Err(error) = self.bar().suspend(|| io::stdout().write_all(format!("{line}\n").as_bytes()))
        {
            let _ = self.write_error.set(error);
        }
    }

    /// How many rows `text` takes up here.
    pub fn rows(&self, text: &str) -> usize {
        text.lines().map(|line| console::measure_text_width(line).div_ceil(self.width).max(1)).sum()
    }

    /// It looks no further than it must, since `text` may be huge.
    pub fn fits(&self, text: &str, rows: usize) -> bool {
        text.lines().nth(rows).is_none() && self.rows(text) <= rows
    }

    /// As many of the first lines of `text` as fit in `rows`, and at least one.
    pub fn fitted(&self, text: &str, rows: usize) -> String {
        let mut used = 0;
        let mut kept = Vec::new();
        for line in text.lines() {
            let line = console::truncate_str(line, self.width * rows.clamp(1, 3), "…");
            used += self.rows(&line).max(1);
            if used > rows && !kept.is_empty() {
                break;
            }
            kept.push(line);
        }
        kept.join("\n")
    }

    /// A line for standard error that is neither a note nor a warning.
    pub fn aside(&self, line: impl std::fmt::Display) {
        let line = line.to_string();
        let line = if io::stderr().is_terminal() { line.into() } else { console::strip_ansi_codes(&line) };
        let _ = writeln!(io::stderr(), "{line}");
    }

    pub fn write_error(&self) -> Option<&io::Error> {
        self.write_error.get()
    }

    pub fn note(&self, text: &str) {
        self.tell("note".cyan(), text);
    }

    /// Says each thing once.
    pub fn warn(&self, text: &str) {
        let mut warned = self.warned.lock().expect("nothing panics with the lock");
        if !warned.iter().any(|earlier| earlier == text) {
            warned.push(text.to_owned());
            self.tell("warning".yellow(), text);
        }
    }

    pub fn error(&self, text: &str) {
        self.tell("error".red(), text);
    }

    fn tell(&self, kind: ColoredString, text: &str) {
        let kind = if self.colours_stderr { kind.bold() } else { kind.clear() };
        let _ = self.bar().suspend(|| writeln!(io::stderr(), "{kind}: {}", safe(&without_huge_lines(text.trim_end()))));
    }

    /// Shows progress while the result lives, if standard error is a terminal.
    pub fn progress(&self, activity: &str, total: Option<u64>) -> Progress {
        let template = match total {
            Some(Progress::SHARES) => "{msg} {bar:30} {percent}%",
            Some(_) => "{msg} {bar:30} {pos}/{len}",
            None => "{msg}",
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::new(total.unwrap_or(0)).with_style(style).with_message(safe(activity));
        bar.tick();
        *self.progress.lock().expect("nothing panics with the lock") = bar.clone();
        Progress(bar)
    }

    pub fn clear_screen(&self) {
        if io::stdout().is_terminal() {
            self.say("\x1b[2J\x1b[H");
        }
    }
}

pub struct Progress(ProgressBar);

impl Progress {
    /// The total of a bar that shows a percentage.
    pub const SHARES: u64 = u32::MAX as u64;

    pub fn advance(&self) {
        self.0.inc(1);
    }

    pub fn set_share(&self, share: f64) {
        self.0.set_position((share.min(1.0) * Self::SHARES as f64) as u64);
    }

    pub fn rename(&self, activity: &str) {
        self.0.set_message(safe(activity));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
