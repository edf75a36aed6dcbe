//! Cuts a statement at its headings.

use std::collections::HashSet;

use super::foreign;
use crate::document::Line;
use judge_value::literal::clean_paste;

/// In bytes.
const LONGEST_TITLE: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// The story, and whatever stands above it.
    Legend,
    Constraints,
    Input,
    Output,
    Interaction,
    Examples,
    SampleInput,
    SampleOutput,
    Other,
}

impl Role {
    pub fn is_sample(self) -> bool {
        matches!(self, Self::SampleInput | Self::SampleOutput)
    }
}

pub struct Section {
    pub role: Role,
    pub title: String,
    /// That of its title, unless it is English.
    pub language: Option<&'static str>,
    pub lines: Vec<Line>,
}

impl Section {
    pub fn text(&self) -> String {
        self.lines.iter().map(|line| format!("{}\n", line.text())).collect()
    }
}

pub fn split(lines: Vec<Line>) -> Vec<Section> {
    let mut sections = vec![Section { role: Role::Legend, title: String::new(), language: None, lines: Vec::new() }];
    let mut is_under_way = false;
    let mut has_reached_samples = false;
    for line in lines {
        let (title, language) = title_of(&line);
        let current = sections.last_mut().expect("the legend is there");
        let is_in_sample = has_reached_samples || matches!(current.role, Role::Input | Role::Output);
        let role = match (&line, role_of(&title)) {
            // A line of a sample may be any word.
            (Line::Copied(_), Some(role)) if is_in_sample && !may_end_sample(role, &title) => None,
            (Line::Heading(_), None) if is_under_way => Some(Role::Other),
            (_, role) => role,
        };
        match role {
            Some(role) => {
                is_under_way |= role != Role::Legend;
                has_reached_samples |= role == Role::Examples || role.is_sample();
                sections.push(Section { role, title, language, lines: Vec::new() })
            }
            None => current.lines.push(line),
        }
    }
    tell_samples(&mut sections);
    // A section may be there twice, or have its title twice.
    let mut seen = HashSet::new();
    sections.retain(|section| section.role.is_sample() || seen.insert((section.role, section.lines.clone())));
    sections
}

/// The line as an English title, and the language that it was in. It is empty if the line cannot be one.
fn title_of(line: &Line) -> (String, Option<&'static str>) {
    let text = line.text().trim();
    if matches!(line, Line::Block(_)) || text.len() > LONGEST_TITLE || !text.contains(char::is_alphabetic) {
        return (String::new(), None);
    }
    let text = clean_paste(text);
    let (title, language) =
        foreign::glossed(&text).map_or((text, None), |(english, language)| (english, Some(language)));
    (title.trim_end_matches([':', ' ']).into(), language)
}

/// Whether this line of text may head the input, the output or a sample.
pub fn heads_data(line: &str) -> bool {
    let title = || title_of(&Line::Copied(line.trim_matches([' ', '\t', '#', '*']).into())).0;
    let role = (line.len() <= LONGEST_TITLE).then(title).and_then(|title| role_of(&title));
    role.is_some_and(|role| role.is_sample() || matches!(role, Role::Input | Role::Output | Role::Examples))
}

fn may_end_sample(role: Role, title: &str) -> bool {
    role.is_sample()
        || matches!(role, Role::Input | Role::Output)
        || (role != Role::Legend && title.starts_with(char::is_uppercase))
}

fn role_of(title: &str) -> Option<Role> {
    if title.is_empty() {
        return None;
    }
    role_of_stream(title).or_else(|| match () {
        () if is!(title, r"problem statement|problem|description|statement|story") => Some(Role::Legend),
        () if is!(title, r"constraints?|constrains") => Some(Role::Constraints),
        () if is!(title, r"interaction(?: protocol)?|input and output|input/output") => Some(Role::Interaction),
        () if is!(title, r"(?:examples?|samples?|sample tests?)(?: ?#?\d+)?") => Some(Role::Examples),
        () => is!(title, r"notes?|explanation(?: \d+)?|partial scores?|subscores?|scoring|subtasks|hints?")
            .then_some(Role::Other),
    })
}

/// For a title that has "input" or "output" as its noun.
fn role_of_stream(title: &str) -> Option<Role> {
    let [sample, stream, number] = matched!(
        title,
        r"(sample |example |test )?(input|output)s?(?: format| specification)?( ?#?\d+| ?\(\d+\))?(?: ?copy)*"
    )?;
    let is_sample = !sample.is_empty() || !number.is_empty() || title.to_lowercase().ends_with("copy");
    Some(match (stream.eq_ignore_ascii_case("input"), is_sample) {
        (true, true) => Role::SampleInput,
        (true, false) => Role::Input,
        (false, true) => Role::SampleOutput,
        (false, false) => Role::Output,
    })
}

/// A bare "Input" or "Output" may head a description, a sample, or the name of a stream among the limits.
fn tell_samples(sections: &mut [Section]) {
    let mut is_among_examples = false;
    let mut previous = Role::Legend;
    let has_examples = sections.iter().any(|section| section.role == Role::Examples);
    for section in sections {
        let first = section.lines.iter().find(|line| !line.text().trim().is_empty());
        let names_stream = first.is_some_and(|line| names_stream(line.text()));
        let is_data = || match first {
            Some(Line::Block(text)) => !text.contains('$'),
            Some(Line::Copied(_)) if section.language.is_some() => !foreign::has_foreign_letters(&section.text()),
            Some(Line::Copied(_)) => !section.lines.iter().any(|line| describes_input(line.text())),
            _ => false,
        };
        section.role = match section.role {
            Role::Input | Role::Output if names_stream && previous == Role::Legend => Role::Legend,
            Role::Input if is_among_examples || (!has_examples && is_data()) => Role::SampleInput,
            Role::Output if previous == Role::SampleInput => Role::SampleOutput,
            other => other,
        };
        is_among_examples |= section.role == Role::Examples;
        previous = section.role;
    }
}

pub fn names_stream(line: &str) -> bool {
    line.len() <= LONGEST_TITLE && is!(line.trim(), r"standard (?:in|out)put|std(?:in|out)|\w+\.(?:txt|in|out)")
}

fn describes_input(line: &str) -> bool {
    let says_so = regex!(
        r"\b(?:lines?|contains|given|integers?|format|consists)\b.* .* ",
        r"|\w \w.* (?:lines?|contains|given|integers?|format|consists)\b"
    );
    says_so.is_match(line)
}
