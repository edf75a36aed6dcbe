//! The parts of a statement that tell how its answers are judged.

use judge_statement::notation;

/// Sentences, as a person would type them.
#[derive(Default)]
pub struct Wording {
    pub legend: Vec<String>,
    pub output: Vec<String>,
    /// With the explanations of the samples.
    pub notes: Vec<String>,
    pub sample_outputs: Vec<String>,
}

impl Wording {
    pub fn sentences(&self) -> impl Iterator<Item = &str> {
        self.output.iter().chain(&self.legend).chain(&self.notes).map(String::as_str)
    }
}

/// From paragraphs in plain notation.
pub fn sentences_of(paragraphs: &[String]) -> Vec<String> {
    paragraphs.iter().flat_map(|paragraph| notation::sentences(paragraph)).map(notation::readable).collect()
}
