//! Works out a layout from what a statement says of its standard input, and tries it on the samples.

mod choices;
mod diagram;
mod forms;
mod glosses;
mod nesting;
mod outline;
mod pieces;
mod prose;
mod samples;
mod unstated;
mod written;

use judge_schema::Schema;
use judge_value::excerpt;

pub use diagram::is_diagram_line;

use crate::facts::Fact;
use crate::inputs::Kind;
use crate::reading::Reader;
use crate::sentence::{Role, Sentence};
use crate::story::Story;
use crate::understanding::{Understanding, settled};
use crate::{grammar, notation};
use choices::Choices;
use diagram::Diagram;
use outline::{Node, Outline, Step};
use prose::Prose;
use samples::{Misfit, Sample, Seen};

/// A statement's paragraphs, in plain notation.
#[derive(Default)]
pub struct Parts {
    pub legend: Vec<String>,
    pub constraints: Vec<String>,
    pub input: Vec<String>,
    /// The output and the notes.
    pub elsewhere: Vec<String>,
}

/// Why there is no layout.
#[derive(Debug)]
pub struct Defeat {
    pub cause: String,
    /// The layout of the lines before that, if there are any.
    pub start: Option<String>,
}

struct Statement<'a> {
    parts: &'a Parts,
    sentences: Vec<Sentence>,
    story: &'a Story,
    samples: &'a [&'a str],
}

pub fn describe(parts: &Parts, samples: &[&str]) -> Result<Understanding<Schema>, Defeat> {
    let described = [&parts.input[..], &parts.constraints].concat();
    let story = Story::of(&parts.legend, &described, &parts.elsewhere, &|text| grammar::chart(text).tokens);
    let statement = |mut sentences: Vec<Sentence>, place| {
        sentences.extend(listed(&parts.constraints, place, Role::Constraint).into_iter().chain(story.promises(place)));
        Statement { parts, sentences, story: &story, samples }
    };
    let drawn = Diagram::of(&parts.input).map(|diagram| {
        let around = Vec::from_iter(parts.input.iter().filter(|line| !is_diagram_line(line)).cloned());
        statement(listed(&around, 0, Role::Prose), 0).fitted(&|choices| diagram.steps(choices))
    });
    if let Some(Ok(understanding)) = drawn {
        return Ok(understanding);
    }
    let Prose { pieces, sentences, .. } = Prose::of(&parts.input);
    let told = statement(sentences, pieces.len()).fitted(&|choices| nesting::steps(&pieces, choices));
    told.or_else(|defeat| drawn.unwrap_or(Err(defeat)))
}

/// A heading such as "For a query of the first kind:" holds for the items after it.
fn listed(paragraphs: &[String], place: usize, role: Role) -> Vec<Sentence> {
    let mut form = None;
    let mut sentences = Vec::new();
    for text in paragraphs.iter().flat_map(|paragraph| notation::sentences(paragraph)) {
        let chart = grammar::chart(text);
        match chart.longest("FORM_HEADING", 0) {
            Some((_, heading)) => form = Some(heading.clone()),
            None => sentences.push(Sentence {
                form: form.clone(),
                ..Sentence::of_claims(notation::readable(text), chart.tokens, place, role)
            }),
        }
    }
    sentences
}

impl Statement<'_> {
    fn fitted(&self, steps: &dyn Fn(&mut Choices) -> Option<Vec<Step>>) -> Result<Understanding<Schema>, Defeat> {
        let samples = Vec::from_iter(self.samples.iter().map(|text| Sample::new(text)));
        let texts = self.parts.input.iter().chain(&self.parts.constraints);
        let used = Vec::from_iter(
            texts.flat_map(|text| regex!(r"\$\w").find_iter(text)).map(|letter| letter.as_str()[1..].to_owned()),
        );
        let mut likeliest = None;
        let best = choices::best(|choices| {
            let outline = Outline::new(&steps(choices)?, &used).filter(|outline| !outline.nodes.is_empty())?;
            match samples::fit(&outline, &samples) {
                Ok((seen, surprises)) => Some(((outline, seen), surprises)),
                Err(misfit) => {
                    likeliest.get_or_insert((outline, misfit));
                    None
                }
            }
        });
        let Some((mut outline, seen)) = best else { return Err(self.defeat(likeliest)) };
        for (variable, seen) in
            outline.inputs.variables.iter_mut().zip(&seen).filter(|(own, _)| own.kind == Kind::Integer)
        {
            variable.kind = seen.kind;
        }
        self.story.inform(&mut outline.inputs);
        let no_layout = || Defeat { cause: "no layout can say what the samples hold".into(), start: None };
        let mut best = self.understood(&outline, &seen).ok_or_else(no_layout)?;
        // Digits may be a word, which only the sentences can tell.
        for index in 0..outline.inputs.variables.len() {
            if best.gaps() > 0 && unstated::may_be_word(&outline.inputs, index, &best.unchecked) {
                outline.inputs.variables[index].kind = Kind::Word;
                match self.understood(&outline, &seen).filter(|other| other.gaps() < best.gaps()) {
                    Some(better) => best = better,
                    None => outline.inputs.variables[index].kind = Kind::Integer,
                }
            }
        }
        Ok(best)
    }

    fn understood(&self, outline: &Outline, seen: &[Seen]) -> Option<Understanding<Schema>> {
        let fitting = |facts: &[Fact]| {
            written::schema(outline, facts, seen)
                .filter(|schema| self.samples.iter().all(|sample| schema.read_text(sample).is_ok()))
        };
        let fits = |facts: &[Fact]| fitting(facts).is_some();
        let mut reader = Reader::new(&outline.inputs, &fits);
        outline.lengths.iter().for_each(|length| _ = reader.assume(length));
        let unread = reader.read(&self.sentences, &self.story.assumptions);
        let unspelled = unstated::complete(&mut reader, &outline.inputs, self.parts, seen);
        let mut understanding = settled(&reader, &self.sentences, unread, self.story, &fitting, |schema| schema)?;
        understanding.sentences += unspelled.len();
        understanding.unchecked.extend(unspelled);
        Some(understanding)
    }

    fn defeat(&self, likeliest: Option<(Outline, Misfit)>) -> Defeat {
        let Some((mut outline, Misfit { sample, line, variables })) = likeliest else {
            let first = self.parts.input.iter().find(|text| !text.ends_with(':')).map(|text| notation::readable(text));
            let cause = format!("the input's first line, {}, is not understood", excerpt(&first.unwrap_or_default()));
            return Defeat { cause, start: None };
        };
        let text = self.samples[sample - 1].lines().nth(line - 1).unwrap_or_default();
        let cause =
            format!("line {line} of sample {sample}, {}, does not fit the description as it was read", excerpt(text));
        keep_start(&mut outline.nodes, variables);
        let seen = vec![Seen { characters: ('a'..='z').collect(), ..Seen::default() }; outline.inputs.variables.len()];
        let is_kept = |fact: &Fact| fact.rule().is_none_or(|rule| rule.cells().iter().all(|(own, _)| *own < variables));
        let fits = |facts: &[Fact]| facts.iter().all(is_kept) && written::schema(&outline, facts, &seen).is_some();
        let mut reader = Reader::new(&outline.inputs, &fits);
        reader.read(&self.sentences, &outline.lengths);
        Defeat {
            cause,
            start: Some(written::layout(&outline, &reader.facts, &seen).0).filter(|start| !start.is_empty()),
        }
    }
}

/// Without all from the first variable that was not reached.
fn keep_start(nodes: &mut Vec<Node>, variables: usize) {
    nodes.retain_mut(|node| match node {
        Node::Value { variable, .. } => *variable < variables,
        Node::Repeat(_, body) => {
            keep_start(body, variables);
            !body.is_empty()
        }
        Node::Literal(..) | Node::Either(_) => false,
    });
}
