//! Works out a layout from what a statement says of its input, and tries it on the samples.

mod declaration;
mod diagram;
mod fit;
mod implied;
mod outline;
mod prose;
mod qualities;
mod ranges;
mod symbols;
mod written;

pub use diagram::is_diagram_line;
pub use fit::Described;

use super::constraints::{Sentence, Sentences};
use super::notation;

/// A statement's paragraphs, in plain notation.
#[derive(Default)]
pub struct Parts {
    pub legend: Vec<String>,
    pub constraints: Vec<String>,
    pub input: Vec<String>,
    /// The output and the notes.
    pub elsewhere: Vec<String>,
}

/// An error says why there is no layout.
pub fn describe(parts: &Parts, samples: &[&str]) -> Result<Described, String> {
    let (outlines, mut all) = match diagram::read(&parts.input) {
        Some(steps) => (Vec::from_iter(steps), diagram::sentences(&parts.input)),
        None => prose::read(&parts.input),
    };
    if outlines.is_empty() {
        return Err("the description of the input is not understood".into());
    }
    let last_place = all.iter().map(|sentence| sentence.place).max().unwrap_or(0);
    let listed = parts.constraints.iter().flat_map(|paragraph| notation::sentences(paragraph));
    all.extend(listed.map(|text| Sentence::of(text, last_place)));
    all.extend(implied::guarantees(parts, last_place));
    let sentences = Sentences { all, is_directed: implied::is_directed(parts) };
    fit::fit(&outlines, sentences, parts, samples)
}

#[cfg(test)]
mod tests;
