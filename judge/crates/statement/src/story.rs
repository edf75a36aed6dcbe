//! What a statement says of its input outside the sections that describe that.

use crate::facts::Fact;
use crate::formula::{Formula, apply, distinct};
use crate::grammar::{Chart, Token};
use crate::inputs::Inputs;
use crate::meaning::{Context, number, singular};
use crate::notation;
use crate::sentence::{Role, Sentence};

#[derive(Default)]
pub struct Story {
    /// What it takes for granted, as in "you are given a tree".
    pub assumptions: Vec<Formula>,
    /// The sentences that promise something of the input.
    promises: Vec<(String, Vec<Token>)>,
    /// Each kind of condition that it puts on the input and the constraints never mention, with its sentence.
    premises: Vec<(&'static str, String)>,
    /// "m flights", as the count and the noun.
    counted: Vec<Formula>,
    /// A type of query, and its first verb.
    deeds: Vec<Formula>,
    is_directed: bool,
}

impl Story {
    /// The texts are paragraphs in plain notation.
    pub fn of(
        legend: &[String],
        constraints: &[String],
        elsewhere: &[String],
        tokens: &dyn Fn(&str) -> Vec<Token>,
    ) -> Self {
        let sentences = |paragraphs: &[String]| {
            let all = paragraphs.iter().flat_map(|paragraph| notation::sentences(paragraph));
            Vec::from_iter(all.map(|text| (notation::readable(text), Chart::new(tokens(text)))))
        };
        let [legend, constraints, elsewhere] = [legend, constraints, elsewhere].map(sentences);
        let everywhere = |rule| {
            Vec::from_iter(
                legend.iter().chain(&constraints).flat_map(|(_, chart)| found(chart, rule, 0..chart.tokens.len())),
            )
        };
        let mentioned = Vec::from_iter(
            constraints.iter().flat_map(|(_, chart)| found(chart, "MENTION_OF_PREMISE", 0..chart.tokens.len())),
        );
        let directions = everywhere("DIRECTION");
        let doubted = everywhere("DOUBTED");
        let mut story = Self {
            counted: everywhere("COUNTED"),
            deeds: legend.iter().flat_map(|(_, chart)| found(chart, "DEED", 0..1)).collect(),
            is_directed: !directions.is_empty() && directions.iter().all(|said| said.operator() == "directed"),
            ..Self::default()
        };
        let is_promise = |(shown, chart): &&(String, Chart)| {
            let is_new = constraints.iter().all(|(own, _)| own != shown);
            is_new && chart.find("PROMISE", 0).is_some() && chart.find("NO_PROMISE", 0).is_none()
        };
        // Beside the output, "this string" is no part of the input.
        let (named, vague): (Vec<_>, Vec<_>) =
            elsewhere.iter().filter(is_promise).partition(|(_, chart)| chart.find("REFERENCE", 0).is_some());
        let promises = legend.iter().filter(is_promise).chain(named);
        story.promises.extend(promises.map(|(shown, chart)| (shown.clone(), chart.tokens.clone())));
        story.premises.extend(vague.into_iter().map(|(shown, _)| ("output", shown.clone())));
        for (shown, chart) in &legend {
            let end = |start| chart.find("TASK", start).unwrap_or(chart.tokens.len());
            let part_from = |start: Option<usize>| start.map_or(0..0, |start| start..end(start + 1));
            let stated = chart.longest("GIVEN_FIRST", 0).map(|_| 0).or_else(|| chart.find("ARE_GIVEN", 0));
            let given = part_from(stated.or_else(|| chart.find("GIVEN", 0)));
            // "Non-decreasing" has no "decreasing" in it.
            let starts = part_from(stated).filter(|&at| at == 0 || !chart.tokens[at - 1].is("non"));
            let premises = [found(chart, "PREMISE", starts), found(chart, "ORIGIN", 0..chart.tokens.len())].concat();
            story.premises.extend(
                premises.iter().filter(|kind| !mentioned.contains(kind)).map(|kind| (kind.operator(), shown.clone())),
            );
            story.assumptions.extend([found(chart, "FEATURE", given), found(chart, "SETTING", 0..end(0))].concat());
        }
        for (_, chart) in &constraints {
            story.assumptions.extend(found(
                chart,
                "SETTING",
                0..chart.find("NO_GUARANTEE", 0).unwrap_or(chart.tokens.len()),
            ));
        }
        // Whatever the story calls it, n-1 edges that make a tree in every sample are taken to do so always.
        story.assumptions.push(apply("graph", [apply("spanning", [])]));
        story.assumptions.retain(|assumption| !doubted.contains(assumption));
        story
    }

    pub fn promises(&self, place: usize) -> impl Iterator<Item = Sentence> {
        self.promises
            .iter()
            .map(move |(shown, tokens)| Sentence::of_claims(shown.clone(), tokens.clone(), place, Role::Constraint))
    }

    /// Tells the inputs what the story calls things.
    pub fn inform(&self, inputs: &mut Inputs) {
        inputs.is_directed = self.is_directed;
        for deed in &self.deeds {
            let [tag, Formula::Name(verb)] = deed.parts().1 else { continue };
            inputs.forms.iter_mut().filter(|form| form.is_tagged(tag)).for_each(|form| form.words.push(verb.clone()));
        }
        for counted in &self.counted {
            let [count, nouns @ ..] = counted.parts().1 else { continue };
            let Some(count) = number(&Context::new(inputs, &[]), count, &[]) else { continue };
            inputs
                .counted
                .extend(nouns.iter().filter_map(Formula::as_name).map(|noun| (singular(noun), count.clone())));
        }
    }

    /// A kind of premise is named as the rule that would say it.
    pub fn unmet_premises(&self, facts: &[Fact]) -> Vec<String> {
        let says = |rule: &Formula, kind: &str| match (rule.operator(), kind) {
            ("increasing", "sorted" | "distinct")
            | ("permutation" | "simple", "distinct")
            | ("permutation", "exception")
            | ("brackets", "valid")
            | ("tree" | "forest", "acyclic") => true,
            (operator, _) => operator == kind || (operator == "all" && kind == "falling"),
        };
        let is_met = |kind: &str| facts.iter().filter_map(Fact::rule).any(|rule| says(rule, kind));
        self.premises.iter().filter(|(kind, _)| !is_met(kind)).map(|(_, shown)| shown.clone()).collect()
    }
}

/// The longest match of the rule from each of these positions.
fn found(chart: &Chart, rule: &str, positions: impl Iterator<Item = usize>) -> Vec<Formula> {
    let readings = positions.filter_map(|at| chart.longest(rule, at));
    distinct(readings.flat_map(|(_, reading)| reading.split("list")).cloned())
}
