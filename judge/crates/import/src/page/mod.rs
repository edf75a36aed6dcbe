//! The statement of a problem that reads standard input: a saved page, Markdown, or text copied from a browser.

mod answers;
mod copied;
mod flattened;
mod foreign;
mod katex;
mod powers;
mod samples;
mod sections;
mod several;
mod site;
mod spacing;
pub mod story;

use anyhow::Result;

pub use foreign::language_of;
pub use powers::{flattening_warning, note_doubts, with_powers};
pub use spacing::{dedented, without_space_entities};

use super::document::{self, Line, Style};
use super::wording::{Wording, sentences_of};
use super::{Draft, Example, Identity, Input, size};
use judge_problem::{Compare, Data, Limits, format_memory, format_time, parse_memory, parse_time};
use judge_statement::{Parts, notation};
use sections::{Role, Section};

/// Later samples tell nothing new of how answers are judged.
const TELLING_SAMPLES: usize = 20;
const LONGEST_EXPLANATION: usize = 2000;

pub fn read(input: &Input) -> Option<Result<Draft>> {
    let text = spacing::restored(input.text);
    let lines = document::lines(&text, Style::Tex).unwrap_or_else(|| copied::lines(&text));
    let sections = sections::split(lines);
    let has = |roles: &[Role]| sections.iter().any(|section| roles.contains(&section.role));
    let is_statement = has(&[Role::SampleInput, Role::Interaction]) || (has(&[Role::Input]) && has(&[Role::Output]));
    is_statement.then(|| Ok(Draft { site: site::of(&text, &sections), ..draft(&sections, input)? }))
}

fn draft(sections: &[Section], input: &Input) -> Result<Draft> {
    let prose = sections.iter().filter(|section| !section.role.is_sample()).flat_map(|section| &section.lines);
    size::check_prose(prose.map(|line| line.text().len()).sum())?;
    let mut warnings = Vec::new();
    let language = sections.iter().filter(|section| section.role != Role::Other).find_map(|section| section.language);
    let statement = Statement::of(sections, language.is_some(), &mut warnings);
    let is_pasted_pair = statement.parts.input.is_empty() && statement.parts.legend.is_empty() && !input.path.exists();
    let picked = is_pasted_pair.then(input.target).and_then(Result::ok).filter(|problem| problem.io.is_stdio());
    let mut draft = match (title(sections), picked) {
        (Some(title), _) => Draft { identity: Identity::NameAndCase, ..Draft::of_title(&title) },
        (None, Some(problem)) => Draft::of_problem(&problem),
        (None, None) if input.is_named => Draft { identity: Identity::Cases, ..Draft::of_file(input.path) },
        (None, None) => Draft { identity: Identity::NameAndCase, ..Draft::of_file(input.path) },
    };
    (draft.limits, draft.limit_warning) = limits(&statement.all)?;
    if sections.iter().any(|section| section.role == Role::Interaction) || answers::is_interactive(&statement.all) {
        return Ok(Draft { is_interactive: true, ..draft });
    }
    let samples = samples::read(sections, &mut warnings)?;
    let wording = statement.wording(sections, &samples);
    (draft.answers, draft.no_answer) = answers::read(&wording);
    if language.is_some() || statement.output.is_empty() {
        draft.answers.compare = Compare::Unknown;
    }
    if let Some(language) = language {
        draft.answers.are_several |= several::may_be_several(&wording);
        warnings.push(format!("it is in {language}, so it gives no layout; the English statement would"));
    } else if !statement.parts.input.is_empty() {
        let inputs: Vec<&str> = samples.iter().map(|(input, _)| input.as_str()).collect();
        draft.layout = Some(judge_statement::describe(&statement.parts, &inputs));
    }
    let example = |(number, (input, output))| Example::new(Some(number), Data::Text(input), Data::Text(output));
    draft.examples = (1..).zip(samples).map(example).collect();
    Ok(Draft { warnings, ..draft })
}

/// Its paragraphs, in plain notation.
struct Statement {
    parts: Parts,
    output: Vec<String>,
    notes: Vec<String>,
    all: Vec<String>,
}

impl Statement {
    fn of(sections: &[Section], is_foreign: bool, warnings: &mut Vec<String>) -> Self {
        let prose: Vec<&Section> = sections.iter().filter(|section| !section.role.is_sample()).collect();
        let is_copied = prose.iter().flat_map(|section| &section.lines).all(|line| matches!(line, Line::Copied(_)));
        let texts: Vec<String> = prose.iter().map(|section| section.text()).collect();
        let is_doubled = katex::is_doubled(&texts.concat());
        let plain = |text: &String| {
            plain_paragraphs(&if is_copied { copied::unbroken(text, is_doubled) } else { text.clone() })
        };
        let mut paragraphs: Vec<Vec<String>> = texts.iter().map(plain).collect();
        if is_foreign {
            for paragraph in paragraphs.iter_mut().flatten() {
                if let Some((english, _)) = foreign::glossed(paragraph) {
                    *paragraph = english;
                }
            }
        } else if is_copied && !paragraphs.iter().flatten().any(|paragraph| paragraph.contains('$')) {
            let describes_input = |index: usize| matches!(prose[index].role, Role::Input | Role::Constraints);
            warnings.extend(flattened::restore(&mut paragraphs, describes_input));
        }
        let of = |role| {
            let own = prose.iter().zip(&paragraphs).filter(|(section, _)| section.role == role);
            own.flat_map(|(_, paragraphs)| paragraphs.clone()).collect()
        };
        let parts = Parts {
            legend: of(Role::Legend),
            constraints: of(Role::Constraints),
            input: of(Role::Input),
            elsewhere: [of(Role::Output), of(Role::Other)].concat(),
        };
        Self { parts, output: of(Role::Output), notes: of(Role::Other), all: paragraphs.concat() }
    }

    fn wording(&self, sections: &[Section], samples: &[(String, String)]) -> Wording {
        let outputs = sections.iter().filter(|section| section.role == Role::SampleOutput).take(TELLING_SAMPLES);
        let explanations = outputs.flat_map(|section| &section.lines).filter(|line| matches!(line, Line::Paragraph(_)));
        let explanations = explanations.take(TELLING_SAMPLES).map(Line::text);
        let short = explanations.filter(|text| text.len() < LONGEST_EXPLANATION).map(notation::plain);
        let notes = self.notes.iter().cloned().chain(short);
        Wording {
            legend: sentences_of(&self.parts.legend),
            output: sentences_of(&self.output),
            notes: sentences_of(&Vec::from_iter(notes)),
            sample_outputs: samples.iter().take(TELLING_SAMPLES).map(|(_, output)| output.clone()).collect(),
        }
    }
}

fn plain_paragraphs(text: &str) -> Vec<String> {
    text.lines().map(notation::plain).filter(|paragraph| !paragraph.is_empty()).collect()
}

/// "A. Theatre Square" or "A - Poisonous Cookies", just above the limits or at the top.
fn title(sections: &[Section]) -> Option<String> {
    let legend = sections.iter().take_while(|section| section.role == Role::Legend);
    let lines = Vec::from_iter(legend.flat_map(|section| &section.lines).filter(|line| !line.text().trim().is_empty()));
    let limits = lines.iter().position(|line| {
        let english = foreign::glossed(line.text());
        regex!(r"^\W*time limit").is_match(english.as_ref().map_or(line.text(), |(text, _)| text))
    });
    let above = &lines[..limits.unwrap_or(lines.len().min(1))];
    let mut nearest = above.iter().rev().take(4).map(|line| line.text().trim());
    let lettered = nearest.find_map(|text| matched!(text, r"((?-i:[A-Z]\d?|Ex)(?:\.| -) .{1,100}?)(?: ?editorial)?"));
    let heading = above.last().filter(|line| matches!(line, Line::Heading(_))).map(|line| line.text());
    lettered.map(|[title]| title).or(heading).map(String::from)
}

/// Also what to say of those that are absent.
fn limits(paragraphs: &[String]) -> Result<(Limits, Option<String>)> {
    let text = paragraphs.join(" ");
    let mut limits = Limits::default();
    let mut absent = Vec::new();
    match regex!(r"time limit(?: per test)?\W*(\d+(?:\.\d+)?) ?(ms|millisec|s)").captures(&text) {
        Some(found) => {
            let unit = if found[2].len() == 1 { "s" } else { "ms" };
            limits.time = parse_time(&format!("{}{unit}", &found[1])).map_err(anyhow::Error::msg)?;
        }
        None => absent.push(format!("no time limit, so it is {}", format_time(limits.time))),
    }
    match regex!(r"memory limit(?: per test)?\W*(\d+)(?:\.0+)? ?([kmg])").captures(&text) {
        Some(found) => {
            limits.memory = parse_memory(&format!("{}{}B", &found[1], &found[2])).map_err(anyhow::Error::msg)?
        }
        None => absent.push(format!("no memory limit, so it is {}", format_memory(limits.memory))),
    }
    Ok((limits, (!absent.is_empty()).then(|| format!("the text has {}", absent.join(", and ")))))
}
