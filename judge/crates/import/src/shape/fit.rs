//! Finds the outline that the samples fit, and the reading of the constraints that they fit.

use super::outline::{Outline, Step};
use super::written::{self, Seen};
use super::{Parts, implied};
use crate::constraints::{Fact, Kind, Sentence, Sentences, Variable, characters_of};
use judge_schema::{Function, Relation, Schema};

/// With more arrays than this, either all of them or none are taken to be words.
const MOST_ARRAYS_TRIED: usize = 5;

pub struct Described {
    pub schema: Schema,
    /// The sentences that the schema does not say in full, of how many.
    pub unchecked: Vec<String>,
    pub sentences: usize,
}

pub fn fit(outlines: &[Vec<Step>], sentences: Sentences, parts: &Parts, samples: &[&str]) -> Result<Described, String> {
    let mut readings = outlines.iter().flat_map(|steps| spacings(steps).into_iter().map(move |joined| (steps, joined)));
    let fitted =
        readings.find_map(|(steps, joined)| with_kinds(Outline::new(steps, |step| joined.contains(&step))?, samples));
    let (mut outline, seen) = fitted.ok_or("the samples do not fit the description of the input, as it was read")?;
    let mut best =
        understood(&outline, &seen, &sentences, parts, samples).ok_or("no layout can say what the samples hold")?;
    // Digits may be a word, which only the sentences can tell.
    let doubtful = (0..outline.variables.len()).filter(|&index| may_be_word(&outline.variables[index], &sentences));
    for index in doubtful.collect::<Vec<_>>() {
        outline.variables[index].kind = Kind::Word;
        match understood(&outline, &seen, &sentences, parts, samples).filter(|other| other.gaps() < best.gaps()) {
            Some(better) => best = better,
            None => outline.variables[index].kind = Kind::Integer,
        }
    }
    Ok(best)
}

impl Described {
    fn gaps(&self) -> usize {
        self.unchecked.len() + self.schema.guesses().len()
    }
}

/// Each choice of the arrays that are written with no spaces, the fewest first.
fn spacings(steps: &[Step]) -> Vec<Vec<usize>> {
    let is_array = |&index: &usize| matches!(&steps[index], Step::Value(mention) if mention.range.is_some());
    let arrays: Vec<usize> = (0..steps.len()).filter(is_array).collect();
    if arrays.len() > MOST_ARRAYS_TRIED {
        return vec![Vec::new(), arrays];
    }
    let chosen =
        |mask: usize| Vec::from_iter((0..arrays.len()).filter(|bit| mask >> bit & 1 == 1).map(|bit| arrays[bit]));
    let mut choices: Vec<Vec<usize>> = (0..1 << arrays.len()).map(chosen).collect();
    choices.sort_by_key(Vec::len);
    choices
}

fn stated_lengths(outline: &Outline) -> Vec<Fact> {
    let lengths = outline.lengths.iter();
    lengths.map(|(name, length)| Fact::Compare(Function::Length.of(name), Relation::Equal, length.clone())).collect()
}

/// `None` unless each sample has the outline's values, on the outline's lines.
fn with_kinds(mut outline: Outline, samples: &[&str]) -> Option<(Outline, Vec<Seen>)> {
    let characters = samples.iter().flat_map(|sample| sample.chars()).filter(|own| !own.is_whitespace()).collect();
    let anything = vec![Seen { characters, decimals: 0 }; outline.variables.len()];
    let schema = written::schema(&outline, &stated_lengths(&outline), &anything)?;
    let mut tokens = vec![Vec::new(); outline.variables.len()];
    for sample in samples {
        let input = schema.read_text(sample).ok()?;
        if line_lengths(&schema.text_of(&input)) != line_lengths(sample) {
            return None;
        }
        for (tokens, variable) in tokens.iter_mut().zip(&outline.variables) {
            tokens.extend(schema.tokens_of(&input, &variable.name));
        }
    }
    let mut seen = Vec::new();
    for (variable, tokens) in outline.variables.iter_mut().zip(&tokens) {
        if outline.lengths.iter().all(|(name, _)| *name != variable.name) {
            variable.kind = kind_of(tokens);
        }
        let decimals = tokens.iter().filter_map(|token| Some(token.split_once('.')?.1.len() as i32)).max().unwrap_or(0);
        seen.push(Seen { characters: tokens.iter().flat_map(|token| token.chars()).collect(), decimals });
    }
    Some((outline, seen))
}

fn line_lengths(text: &str) -> Vec<usize> {
    text.lines().map(|line| line.split_whitespace().count()).filter(|&tokens| tokens > 0).collect()
}

fn kind_of(tokens: &[String]) -> Kind {
    let is_integer = |token: &String| token.parse::<i64>().is_ok_and(|number| number.to_string() == *token);
    match () {
        () if tokens.iter().all(is_integer) => Kind::Integer,
        () if tokens.iter().all(|token| is_integer(token) || is!(token, r"-?\d+\.\d+")) => Kind::Real,
        () => Kind::Word,
    }
}

fn may_be_word(variable: &Variable, sentences: &Sentences) -> bool {
    let symbol = format!("${}", variable.base);
    let is_sign = |clause: &String| {
        regex!(r"\b(?:string|character|length|consist|digit)|\||10\^\{?(?:19|[2-9]\d|\d{3})").is_match(clause)
            && (clause.contains(&symbol) || !clause.contains('$'))
    };
    variable.kind == Kind::Integer && sentences.all.iter().any(|sentence| sentence.clauses.iter().any(is_sign))
}

fn understood(
    outline: &Outline,
    seen: &[Seen],
    sentences: &Sentences,
    parts: &Parts,
    samples: &[&str],
) -> Option<Described> {
    let fitting = |facts: &[Fact]| {
        written::schema(outline, facts, seen)
            .filter(|schema| samples.iter().all(|sample| schema.read_text(sample).is_ok()))
    };
    let fits = |facts: &[Fact]| fitting(facts).is_some();
    let loops = outline.loops();
    let (facts, mut unchecked) = sentences.adopt(&outline.variables, &loops, stated_lengths(outline), fits);
    let understood = sentences.all.len() - unchecked.len();
    let place = outline.variables.iter().map(|variable| variable.place).max().unwrap_or(0);
    let assumed = implied::assumptions(parts, outline, &facts).into_iter().map(|clause| Sentence::of(&clause, place));
    let assumed = Sentences { all: assumed.collect(), ..*sentences };
    let (facts, _) = assumed.adopt(&outline.variables, &loops, facts, fits);
    let has_choices = |name: &String| facts.iter().any(|fact| matches!(fact, Fact::OneOf(own, _) if own == name));
    let words = outline.variables.iter().filter(|variable| variable.kind == Kind::Word).map(|variable| &variable.name);
    let unspelled = words.filter(|name| characters_of(name, &facts).is_none() && !has_choices(name));
    unchecked.extend(unspelled.map(|name| {
        format!("{name} has the form that the statement gives; the layout has only the samples' characters.")
    }));
    Some(Described { schema: fitting(&facts)?, sentences: understood + unchecked.len(), unchecked })
}
