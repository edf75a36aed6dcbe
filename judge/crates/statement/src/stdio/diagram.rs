//! Reads a picture of the input, as AtCoder draws one: a line of symbols for each line, and dots for more of the same.

use super::choices::Choices;
use super::forms::with_open_quotes;
use super::outline::{Mention, Step};
use crate::formula::{Formula, Range, apply};
use crate::grammar::{self, Chart, generalised};
use crate::notation;

/// The most lines that one repetition is drawn with.
const LONGEST_PERIOD: usize = 4;

/// Its symbols, runs and literals. Empty for a line of dots.
type Row = Vec<Formula>;

pub struct Diagram {
    /// The first is the whole input. The others show one test or query.
    blocks: Vec<Vec<Row>>,
    says_tests: bool,
}

pub fn is_diagram_line(line: &str) -> bool {
    is!(line, r"(?:<symbol>|<quoted>|[-+\d….:|?! ])+")
}

impl Diagram {
    pub fn of(paragraphs: &[String]) -> Option<Self> {
        let first = paragraphs.iter().position(|line| is_diagram_line(line))?;
        let says = |rule, text: &String| {
            notation::sentences(text).into_iter().any(|text| grammar::chart(text).find(rule, 0).is_some())
        };
        let is_announced = first == 0 || says("ANNOUNCES_PICTURE", &paragraphs[first - 1]);
        if !is_announced {
            return None;
        }
        let mut blocks = Vec::new();
        for lines in paragraphs[first..].chunk_by(|a, b| is_diagram_line(a) == is_diagram_line(b)) {
            match is_diagram_line(&lines[0]) {
                true => blocks.push(rows(lines)),
                false => blocks.extend(lines.iter().flat_map(|line| quoted_forms(line)).map(|form| vec![form])),
            }
        }
        Some(Self { blocks, says_tests: paragraphs.iter().any(|text| says("TEST", text)) })
    }

    pub fn steps(&self, choices: &mut Choices) -> Option<Vec<Step>> {
        let mut steps = block(&self.blocks[0], choices)?;
        let mut details = self.blocks[1..].concat();
        if details.is_empty() || !choices.whether(true) {
            return Some(steps);
        }
        let is_tagged = |row: &Row| matches!(row.first(), Some(Formula::Number(_) | Formula::Text(_)));
        let has_forms = details.iter().filter(|row| is_tagged(row)).count() > 1;
        let body = if has_forms {
            details.retain(is_tagged);
            let mut forms: Vec<(Formula, Vec<String>, Vec<Step>)> = Vec::new();
            for row in details.iter() {
                if forms.iter().all(|(tag, ..)| *tag != row[0]) {
                    forms.push((row[0].clone(), Vec::new(), line(&row[1..], choices)));
                }
            }
            vec![Step::Either(Mention::default(), forms)]
        } else {
            block(&details, choices)?
        };
        let (range, place) = place_for_details(&steps)?;
        let is_tests = !has_forms && (self.says_tests || details.len() > 1);
        steps.splice(place, [Step::Repeat { range: Some(range), is_tests, body }]);
        Some(steps)
    }
}

fn rows(lines: &[String]) -> Vec<Row> {
    // In a matrix that starts with `a_{11}`, no subscripts have a comma between them.
    let lacks_commas = lines.iter().any(|line| line.contains("_{11}"));
    let mut rows = Vec::from_iter(
        lines.iter().map(|line| row(&grammar::chart(&if lacks_commas { with_commas(line) } else { line.clone() }))),
    );
    rows.dedup_by(|a, b| a.is_empty() && b.is_empty());
    rows
}

fn with_commas(line: &str) -> String {
    let separated = |found: &regex_lite::Captures| match crate::patterns::groups(found) {
        [row, letter, ""] => format!("_{{{row},${letter}"),
        [row, _, digit] => format!("_{{{row},{digit}"),
    };
    regex!(r"_\{(\d|\$\w) ?(?:\$?([a-z])|(\d))").replace_all(line, separated).into_owned()
}

/// What is no cell is left out, and the samples then tell whether it mattered.
fn row(chart: &Chart) -> Row {
    let mut cells = Vec::new();
    let mut at = 0;
    while at < chart.tokens.len() {
        let cell = chart.longest("CELL", at);
        cells.extend(cell.map(|(_, cell)| cell.clone()));
        at = cell.map_or(at + 1, |(end, _)| *end);
    }
    // A tag is quoted with the values after it, as in `2 x`.
    if let [Formula::Text(text)] = &cells[..]
        && text.contains(' ')
    {
        return quoted_forms(&notation::plain(&format!("`{text}`"))).concat();
    }
    cells
}

/// The forms of a query that a sentence lists in quotes.
fn quoted_forms(text: &str) -> Vec<Row> {
    let chart = Chart::new(with_open_quotes(grammar::chart(text).tokens));
    let forms =
        (0..chart.tokens.len()).filter_map(|at| chart.longest("QUOTED_FORM", at).filter(|_| chart.tokens[at].is("«")));
    forms.map(|(_, form)| form.split("list").to_vec()).collect()
}

/// How often the test or query comes, and the steps that it replaces: lines such as `case_1`, or none at the end.
fn place_for_details(steps: &[Step]) -> Option<(Range, std::ops::Range<usize>)> {
    let stand_in = steps.iter().enumerate().rev().find_map(|(at, step)| {
        let Step::Repeat { range, body, .. } = step else { return None };
        let [Step::Value(only), Step::LineEnd] = &body[..] else { return None };
        (only.range.is_none() && (only.base()?.len() > 2 || at + 1 == steps.len()))
            .then_some((range.clone()?, at..at + 1))
    });
    stand_in.or_else(|| {
        let [.., Step::Value(count), Step::LineEnd] = steps else { return None };
        Some((Range::of_count(apply("symbol", count.symbol.clone())), steps.len()..steps.len()))
    })
}

fn block(rows: &[Row], choices: &mut Choices) -> Option<Vec<Step>> {
    let mut steps = Vec::new();
    let mut rest = rows;
    while let Some(dots) = rest.iter().position(Vec::is_empty) {
        let (before, after) = (&rest[..dots], &rest[dots + 1..]);
        let most = LONGEST_PERIOD.min(before.len()).min(after.len());
        let period = (1..=most).find(|&period| are_alike(&before[dots - period..], &after[..period]))?;
        let start = dots - period * repetitions(before.rchunks_exact(period), -1);
        let end = period * repetitions(after.chunks_exact(period), 1);
        steps.extend(before[..start].iter().flat_map(|row| line(row, choices)));
        steps.push(repeat(&before[start..start + period], &after[end - period..end], choices)?);
        rest = &after[end..];
    }
    steps.extend(rest.iter().flat_map(|row| line(row, choices)));
    Some(steps)
}

/// Its name and subscripts. Those of a run are its item's.
fn symbol(cell: &Formula) -> &[Formula] {
    match cell.parts() {
        ("run", [item, ..]) => symbol(item),
        (_, parts) => parts,
    }
}

fn range(cell: &Formula) -> Option<Range> {
    let ("run", [_, first, last]) = cell.parts() else { return None };
    Some(Range { first: first.clone(), last: last.clone() })
}

/// Whether they have the same variables, whatever their subscripts.
fn are_alike(ours: &[Row], theirs: &[Row]) -> bool {
    let bases = |row: &Row| {
        let mut bases = Vec::from_iter(
            row.iter().map(symbol).filter_map(|own| Some((own.first()?.as_name()?.to_lowercase(), own.len()))),
        );
        bases.dedup();
        bases
    };
    ours.iter().map(bases).eq(theirs.iter().map(bases))
}

/// The first subscript that differs between two repetitions, in each.
fn indices(ours: &[Row], theirs: &[Row]) -> Option<Range> {
    let pairs = ours[0].iter().zip(&theirs[0]);
    let mut subscripts = pairs.flat_map(|(ours, theirs)| symbol(ours).iter().zip(symbol(theirs)).skip(1));
    let differing = subscripts.find(|(ours, theirs)| ours != theirs && ![ours, theirs].contains(&&&Formula::Each));
    differing.map(|(first, last)| Range { first: first.clone(), last: last.clone() })
}

/// How many of the groups, from the dots outward, go on by `step`.
fn repetitions<'a>(groups: impl Iterator<Item = &'a [Row]>, step: i128) -> usize {
    let groups = Vec::from_iter(groups);
    let goes_on = |pair: &&[&[Row]]| {
        are_alike(pair[0], pair[1]) && indices(pair[0], pair[1]).is_some_and(|own| own.first.plus(step) == own.last)
    };
    1 + groups.windows(2).take_while(goes_on).count()
}

fn line(row: &[Formula], choices: &mut Choices) -> Vec<Step> {
    row.iter().map(|cell| step(cell, symbol(cell).to_vec(), range(cell), choices)).chain([Step::LineEnd]).collect()
}

fn step(cell: &Formula, symbol: Vec<Formula>, range: Option<Range>, choices: &mut Choices) -> Step {
    match cell {
        Formula::Text(text) => Step::Literal(text.clone()),
        Formula::Number(number) => Step::Literal(number.to_string()),
        _ => Step::Value(Mention {
            symbol,
            is_text: range.is_some() && choices.whether(false),
            range,
            ..Mention::default()
        }),
    }
}

fn repeat(first: &[Row], last: &[Row], choices: &mut Choices) -> Option<Step> {
    let rows = indices(first, last)?;
    let mut body = Vec::new();
    for (first, last) in first.iter().zip(last) {
        // The last row of a triangle has fewer cells, or the first.
        let longer = if last.len() == 1 && range(&last[0]).is_some() { last } else { first };
        for (at, cell) in longer.iter().enumerate() {
            let (symbol, range) = repeated(first.get(at)?, last.get(at).unwrap_or(cell), &rows.first);
            body.push(step(cell, symbol, range, choices));
        }
        body.push(Step::LineEnd);
    }
    Some(Step::Repeat { range: Some(rows), is_tests: false, body })
}

/// A cell, from how it is drawn in the first repetition, whose number is `from`, and in the last.
fn repeated(first: &Formula, last: &Formula, from: &Formula) -> (Vec<Formula>, Option<Range>) {
    let [ours, theirs] = [first, last].map(symbol);
    let running = [ours, theirs].iter().find_map(|own| own.iter().position(|subscript| *subscript == Formula::Each));
    // At the tip of a triangle, an array has one element and no dots.
    let ends = |cell: &Formula| {
        range(cell).or_else(|| symbol(cell).get(running?).map(|only| Range { first: only.clone(), last: only.clone() }))
    };
    let in_any_row = |first: Range, last: Range| Range {
        first: in_any_row(first.first, &last.first, from),
        last: in_any_row(first.last, &last.last, from),
    };
    let is_fixed = |at: usize| at == 0 || (Some(at) != running && ours.get(at) == theirs.get(at));
    let symbol = ours.iter().enumerate().map(|(at, part)| if is_fixed(at) { part.clone() } else { Formula::Each });
    (symbol.collect(), ends(first).zip(ends(last)).map(|(first, last)| in_any_row(first, last)))
}

/// An end of an array may rise or fall by one with each row, or be a value of the row.
fn in_any_row(first: Formula, last: &Formula, from: &Formula) -> Formula {
    let row = apply("symbol", [Formula::Name("i".into())]);
    match (first.as_whole(), last.as_whole(), from.as_whole()) {
        (Some(first), None, Some(from)) => row.plus(first - from),
        (None, Some(_), Some(from)) => first.plus(from).to("-", &row),
        _ => generalised(&first, last).map_or(first, |(general, _)| general),
    }
}
