//! Puts the pieces of a description together: which repeat, how often, and which say one thing twice.

use super::choices::Choices;
use super::outline::{Mention, Step};
use super::pieces::{Piece, as_size, is_of_new_line};
use crate::formula::{Formula, Range, whole};
use crate::meaning::singular;

const WORDS_FOR_TEST: [&str; 5] = ["test", "case", "testcase", "dataset", "scenario"];

/// That the pieces from here on repeat.
#[derive(Clone)]
struct Opening {
    count: Option<Formula>,
    /// What they describe, if they may be more than one line.
    noun: Option<String>,
}

/// A line of the input, or several forms of one.
#[derive(Clone)]
struct Line {
    openings: Vec<Opening>,
    piece: Piece,
    /// Those that go on with the same line.
    rest: Vec<Piece>,
    forms: Vec<Piece>,
}

pub fn steps(pieces: &[Piece], choices: &mut Choices) -> Option<Vec<Step>> {
    let has_forms = pieces.iter().filter_map(Piece::form).any(|tag| Some(tag) != pieces.iter().find_map(Piece::form))
        && choices.whether(true);
    let mut lines: Vec<Line> = Vec::new();
    for piece in pieces {
        match lines.last_mut() {
            Some(last) if piece.form().is_some() => last.forms.extend(has_forms.then(|| piece.clone())),
            Some(last) if piece.mark("same").is_some() => {
                last.rest.extend(choices.whether(true).then(|| piece.clone()))
            }
            _ if piece.mark("ending").is_some() => {}
            _ => add(&mut lines, piece, choices),
        }
    }
    lines.pop_if(|last| last.is_empty() && !choices.whether(last.is_of_lines()));
    let steps = Nesting { choices, earlier: Vec::new(), counts: Vec::new(), open: Vec::new() }.block(&lines)?;
    Some(match pieces.iter().find_map(|piece| piece.mark("ending")).filter(|_| choices.whether(true)) {
        Some(sentinel) => until(steps, sentinel, choices),
        None => steps,
    })
}

/// All of it comes again and again, or its last line does, until the end or a line of constants.
fn until(mut steps: Vec<Step>, sentinel: &[Formula], choices: &mut Choices) -> Vec<Step> {
    let last_line =
        steps.iter().rev().skip(1).position(|step| !matches!(step, Step::Value(_))).map(|back| steps.len() - 1 - back);
    let body = steps.split_off(choices.pick([0].into_iter().chain(last_line)).unwrap_or(0));
    let width = body.iter().take_while(|step| matches!(step, Step::Value(_))).count();
    let literals = Vec::from_iter(sentinel.iter().map(|part| match part {
        Formula::Text(text) => text.clone(),
        number => number.as_whole().unwrap_or(0).to_string(),
    }));
    // "A line of zeros" has one for each value.
    let times = if literals.len() == 1 && choices.whether(false) { width } else { 1 };
    let words = literals.iter().flat_map(|text| text.split(' ')).map(|word| Step::Literal(word.into()));
    steps.push(Step::Repeat { range: None, is_tests: steps.is_empty(), body });
    steps.extend(std::iter::repeat_n(words, times).flatten());
    steps
}

impl Line {
    fn is_empty(&self) -> bool {
        self.piece.phrases.is_empty() && self.forms.is_empty()
    }

    fn is_of_lines(&self) -> bool {
        ["lines", "next", "first", "only"].iter().any(|label| self.piece.mark(label).is_some())
    }
}

fn openings(piece: &Piece, is_first: bool) -> Vec<Opening> {
    let noun = |parts: &[Formula]| parts.last().and_then(Formula::as_name).map(singular);
    let counted = piece.mark("things").map(|parts| Opening { count: parts.first().cloned(), noun: noun(parts) });
    // A second "first line" is that of each test.
    let is_again_first =
        piece.mark("first").or(piece.mark("only")).is_some() && piece.mark("lines").is_none() && !is_first;
    // "The next q lines have the queries" opens no group besides those lines.
    let is_group = |noun: &Option<String>| piece.mark("lines").is_none() || noun.as_deref() == Some(WORDS_FOR_TEST[0]);
    let uncounted = piece.mark("group").map(noun).filter(is_group).or(is_again_first.then(|| Some(String::new())));
    let lines = piece
        .mark("lines")
        .filter(|parts| **parts != [whole(1)])
        .map(|parts| Opening { count: parts.first().cloned(), noun: None });
    let mut openings = Vec::new();
    counted
        .into_iter()
        .chain(uncounted.map(|noun| Opening { count: None, noun }))
        .chain(lines)
        .for_each(|own| open(&mut openings, own));
    openings
}

/// "Then t tests follow. Each test…" opens one block.
fn open(openings: &mut Vec<Opening>, new: Opening) {
    let is_test = |own: &Opening| own.noun.as_deref().is_some_and(|noun| WORDS_FOR_TEST.contains(&noun));
    match openings.last_mut() {
        Some(last)
            if new.count.is_none()
                || last.count == new.count
                || (last.count.is_none()
                    && (new.noun.is_some() || !is_test(last))
                    && last.noun.as_deref() != Some("")) =>
        {
            last.count = new.count.or(last.count.take());
            last.noun = last.noun.take().filter(|noun| !noun.is_empty()).or(new.noun);
        }
        _ => openings.push(new),
    }
}

fn add(lines: &mut Vec<Line>, piece: &Piece, choices: &mut Choices) {
    let mut line = Line {
        openings: openings(piece, lines.iter().all(Line::is_empty)),
        piece: piece.clone(),
        rest: Vec::new(),
        forms: Vec::new(),
    };
    let Some(last) = lines.last_mut() else {
        return lines.extend((!line.is_empty() || line.is_of_lines() || piece.mark("span").is_some()).then_some(line));
    };
    let own_count = piece.mark("lines").and_then(<[_]>::first);
    let has_same_count = own_count.is_some() && last.openings.last().and_then(|own| own.count.as_ref()) == own_count;
    let is_new = piece.marks.iter().any(is_of_new_line) && !(has_same_count && piece.mark("these").is_some());
    let is_unnamed = last.piece.awaits_names();
    let has_same_names = piece
        .phrases
        .iter()
        .flat_map(|own| own.bases())
        .all(|base| last.piece.phrases.iter().any(|own| own.bases().any(|other| other == base)));
    if let ([.., known], [naming]) = (&mut last.piece.phrases[..], &piece.phrases[..])
        && !is_new
        && known.is_named_by(naming)
    {
        return;
    }
    // "A test takes two lines" counts them only if they are all alike.
    let span = last
        .piece
        .mark("span")
        .and_then(<[_]>::first)
        .filter(|_| last.is_empty() && !is_new && piece.mark("each").is_some());
    line.openings.extend(span.map(|count| Opening { count: Some(count.clone()), noun: None }));
    let restates = has_same_names && !piece.awaits_names() && last.piece.phrases.len() == piece.phrases.len();
    let replaces = match () {
        () if last.is_empty() => {
            !last.is_of_lines() || choices.whether(!is_new || has_same_count || piece.mark("first").is_some())
        }
        () if !last.forms.is_empty() => false,
        () => {
            (!is_new || has_same_count)
                && !line.is_empty()
                && choices.whether(!is_new && (is_unnamed || restates) && piece.mark("group").is_none())
        }
    };
    if replaces {
        let earlier = Vec::from_iter(last.piece.phrases.iter().map(|phrase| phrase.number));
        std::mem::take(&mut line.openings).into_iter().for_each(|own| open(&mut last.openings, own));
        if line.is_empty() {
            return last.piece.marks.extend(piece.marks.iter().cloned());
        }
        line.piece.phrases.iter_mut().for_each(|phrase| phrase.renames.extend(&earlier));
        line.piece.place = last.piece.place;
        last.piece = line.piece;
    } else if !choices.whether(!is_new && !line.is_empty() && has_same_names && piece.mark("group").is_none()) {
        lines.push(line);
    } else {
        last.piece
            .phrases
            .iter_mut()
            .for_each(|own| own.renames.extend(piece.phrases.iter().map(|phrase| phrase.number)));
    }
}

struct Nesting<'a> {
    choices: &'a mut Choices,
    /// The values in sight that may count something.
    earlier: Vec<Mention>,
    /// The counts of the blocks so far.
    counts: Vec<Formula>,
    /// The nouns of those that are open.
    open: Vec<String>,
}

impl Nesting<'_> {
    fn block(&mut self, lines: &[Line]) -> Option<Vec<Step>> {
        let in_sight = self.earlier.len();
        let mut steps = Vec::new();
        let mut rest = lines.to_vec();
        while let Some(first) = rest.first_mut() {
            let tests =
                self.earlier.last().filter(|last| self.counts.is_empty() && steps.len() == 2 && counts_tests(last));
            if tests.is_some()
                && first
                    .openings
                    .first()
                    .is_none_or(|own| own.count.is_some() && own.count != Some(size(&self.earlier[0])))
                && self.choices.whether(true)
            {
                first.openings.insert(0, Opening { count: None, noun: Some(WORDS_FOR_TEST[0].into()) });
            }
            if first.openings.is_empty() {
                steps.extend(self.line(&rest.remove(0))?);
                continue;
            }
            let opening = first.openings.remove(0);
            let Some(count) = self.count(&opening)? else { continue };
            let lengths = 1..=rest.len();
            let length =
                if opening.noun.is_some() { self.choices.pick(lengths.rev()) } else { self.choices.pick(lengths) }?;
            let counter = self.earlier.iter().find(|own| size(own) == count);
            let is_alone = self.earlier.len() == 1
                && length > 1
                && length == rest.len()
                && counter.is_some_and(|own| is!(own.base().unwrap_or_default(), "[tq]"));
            let is_tests = is_alone
                || counter.is_some_and(counts_tests)
                || opening.noun.as_deref().is_some_and(|noun| WORDS_FOR_TEST.contains(&noun));
            self.counts.push(count.clone());
            self.open.push(if is_tests { WORDS_FOR_TEST[0].into() } else { opening.noun.unwrap_or_default() });
            let body = self.block(&Vec::from_iter(rest.drain(..length)))?;
            self.open.pop();
            steps.push(Step::Repeat { range: Some(Range::of_count(count)), is_tests, body });
        }
        self.earlier.truncate(in_sight);
        Some(steps)
    }

    /// The inner `None` is for words that turn out to open nothing.
    fn count(&mut self, opening: &Opening) -> Option<Option<Formula>> {
        if let Some(count) = &opening.count {
            // "The next 2n lines" may be n pairs of them.
            let halved = if let ("*", [factor, half]) = count.parts() {
                Some(half.clone()).filter(|_| *factor == whole(2))
            } else {
                None
            };
            let mut options = Vec::from_iter([Some(count.clone()), None].into_iter().chain(halved.map(Some)));
            options.rotate_left(usize::from(
                self.counts.first() == Some(count) && self.open.first().is_some_and(|noun| noun == WORDS_FOR_TEST[0]),
            ));
            return self.choices.pick(options);
        }
        let noun = opening.noun.clone().unwrap_or_default();
        let is_open = self.open.iter().any(|own| {
            *own == noun || noun.is_empty() || (WORDS_FOR_TEST.contains(&&*noun) && WORDS_FOR_TEST.contains(&&**own))
        });
        let mut unused = Vec::from_iter(self.earlier.iter().rev().filter(|own| !self.counts.contains(&size(own))));
        unused.sort_by_key(|own| (!own.counts.contains(&noun), !is!(own.base().unwrap_or_default(), "[tq]")));
        let mut options = Vec::from_iter(unused.into_iter().map(|own| Some(size(own))));
        options.insert(if is_open { 0 } else { options.len() }, None);
        self.choices.pick(options)
    }

    fn line(&mut self, line: &Line) -> Option<Vec<Step>> {
        let mut sizes = Vec::from_iter(self.earlier.iter().rev().map(size));
        sizes.sort_by_key(|own| {
            self.counts.first() == Some(own) && self.open.first().is_some_and(|noun| noun == WORDS_FOR_TEST[0])
        });
        let piece = if line.is_empty() { line.piece.with_unnamed_values() } else { line.piece.clone() };
        let mut steps = piece.steps(&sizes, self.choices)?;
        for piece in &line.rest {
            steps.extend(piece.steps(
                &Vec::from_iter(steps.iter().rev().filter_map(as_size).chain(sizes.iter().cloned())),
                self.choices,
            )?);
        }
        if !line.forms.is_empty() {
            return self.either(steps, &line.forms, &sizes, line.piece.place);
        }
        self.earlier.extend(
            steps.iter().filter_map(|step| {
                as_size(step).and(if let Step::Value(own) = step { Some(own.clone()) } else { None })
            }),
        );
        steps.push(Step::LineEnd);
        Some(steps)
    }

    /// `before` is what is said to be on each line: the tag, or else what comes before the queries.
    fn either(
        &mut self,
        mut before: Vec<Step>,
        pieces: &[Piece],
        sizes: &[Formula],
        place: usize,
    ) -> Option<Vec<Step>> {
        let is_before = !before.is_empty() && self.choices.whether(self.open.is_empty());
        let tag = match before.first() {
            Some(Step::Value(tag)) if !is_before => tag.clone(),
            _ => Mention { place, ..Mention::default() },
        };
        let mut forms: Vec<(Formula, Vec<String>, Vec<Step>)> = Vec::new();
        for piece in pieces {
            // The forms share their variables, so all have one place.
            let mut steps = Piece { place, ..piece.clone() }.steps(sizes, self.choices)?;
            let is_tag =
                |step: &Step| matches!(step, Step::Value(own) if own.base().is_some() && own.base() == tag.base());
            if steps.first().is_some_and(|first| matches!(first, Step::Literal(_)) || is_tag(first)) {
                steps.remove(0);
            }
            let value = piece.form()?;
            let words = [Vec::from_iter(value.names().into_iter().map(String::from)), piece.words.clone()].concat();
            let words =
                if let Formula::Text(tag) = &value { [vec![tag.to_lowercase()], words].concat() } else { words };
            match forms.iter_mut().find(|(own, ..)| *own == value) {
                Some((_, known, own)) => {
                    known.extend(words);
                    *own = if own.is_empty() { steps } else { own.clone() };
                }
                None => forms.push((value, words, steps)),
            }
        }
        let either = Step::Either(tag, forms);
        if !is_before {
            return Some(vec![either]);
        }
        let counts = Vec::from_iter(before.iter().rev().filter_map(as_size).chain(sizes.iter().cloned()));
        let range = Some(Range::of_count(self.choices.pick(counts)?));
        before.extend([Step::LineEnd, Step::Repeat { range, is_tests: false, body: vec![either] }]);
        Some(before)
    }
}

fn size(mention: &Mention) -> Formula {
    crate::formula::apply("symbol", mention.symbol.clone())
}

fn counts_tests(mention: &Mention) -> bool {
    mention.counts.iter().any(|noun| WORDS_FOR_TEST.contains(&noun.as_str()))
}
