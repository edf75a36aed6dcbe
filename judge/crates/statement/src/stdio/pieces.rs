//! What one declaration says: where its values are, and which they are.

use super::choices::Choices;
use super::glosses::{self, Gloss};
use super::outline::{Mention, Step};
use crate::formula::{Formula, Range, apply, whole};

/// More values than this with no names are an array.
const MOST_UNNAMED: i128 = 4;

#[derive(Clone)]
pub struct Piece {
    /// What the grammar saw in the words before the values, such as `first`, `each` and `(lines n)`.
    pub marks: Vec<Formula>,
    /// Empty if it only announces lines or tests.
    pub phrases: Vec<Phrase>,
    pub glosses: Vec<Gloss>,
    /// Those after the values.
    pub words: Vec<String>,
    pub place: usize,
}

/// "Two integers n and m", "a string s", "the array a_1, …, a_n".
#[derive(Clone)]
pub struct Phrase {
    pub number: usize,
    /// The phrases that say the same values in other words.
    pub renames: Vec<usize>,
    /// `numbers`, `words`, `characters`, `pairs` or `list`.
    pub kind: Option<&'static str>,
    is_plural: bool,
    count: Option<Formula>,
    /// Symbols, runs and literals.
    pub names: Vec<Formula>,
    pub adjectives: Vec<Formula>,
    gloss: Gloss,
}

impl Piece {
    pub fn mark(&self, label: &str) -> Option<&[Formula]> {
        self.marks.iter().find(|mark| mark.operator() == label).map(|mark| mark.parts().1)
    }

    pub fn awaits_names(&self) -> bool {
        self.phrases.iter().all(|phrase| phrase.names.is_empty())
    }

    /// The tag of the form of query that it describes: its own first value, or else the type's number.
    pub fn form(&self) -> Option<Formula> {
        let stated = self.mark("type")?.first();
        let own =
            self.phrases.first().and_then(|phrase| phrase.names.first()).filter(|name| name.operator().is_empty());
        own.or(stated).cloned()
    }

    /// `sizes` are the earlier values that may count an array, the likeliest first.
    pub fn steps(&self, sizes: &[Formula], choices: &mut Choices) -> Option<Vec<Step>> {
        let mut steps = Vec::new();
        for (at, phrase) in self.phrases.iter().enumerate() {
            // What looks like one more value may be a gloss.
            if at > 0 && !choices.whether(true) {
                continue;
            }
            let own = steps.iter().rev().filter_map(as_size);
            steps.extend(phrase.steps(&Vec::from_iter(own.chain(sizes.iter().cloned())), choices)?);
        }
        let mut mentions = Vec::from_iter(
            steps.iter().filter_map(|step| if let Step::Value(own) = step { Some(own.clone()) } else { None }),
        );
        glosses::distribute(&self.glosses, &mut mentions);
        for (step, mention) in steps.iter_mut().filter(|step| matches!(step, Step::Value(_))).zip(mentions) {
            *step = Step::Value(Mention { place: self.place, ..mention });
        }
        Some(steps)
    }

    /// A line that is only announced holds one value, or an array.
    pub fn with_unnamed_values(&self) -> Self {
        let phrase = Phrase { is_plural: true, kind: Some("unknown"), ..Phrase::of(&apply("phrase", []), usize::MAX) };
        Self { phrases: vec![phrase], ..self.clone() }
    }
}

pub fn is_of_new_line(mark: &Formula) -> bool {
    ["next", "lines", "first", "then"].contains(&mark.operator())
}

pub fn as_size(step: &Step) -> Option<Formula> {
    let Step::Value(mention) = step else { return None };
    (mention.range.is_none() && !mention.is_text && !mention.symbol.is_empty())
        .then(|| apply("symbol", mention.symbol.clone()))
}

impl Phrase {
    pub fn of(tree: &Formula, number: usize) -> Self {
        let parts = tree.parts().1;
        let mut names = Vec::new();
        let labelled = |label| {
            parts.iter().filter(move |part| part.operator() == label).flat_map(|part| part.parts().1.iter().cloned())
        };
        for name in labelled("names") {
            // In "a_1, …, a_n, a_i being the age", the last is no further value.
            let is_known = |other: &Formula| {
                *other == name
                    || (other.operator() == "run"
                        && name.operator() != "run"
                        && other.names().first() == name.names().first())
            };
            names.extend((!names.iter().any(is_known)).then_some(name));
        }
        Self {
            number,
            renames: Vec::new(),
            kind: labelled("kind").next_back().map(|kind| kind.operator()),
            is_plural: parts.iter().any(|part| part.operator() == "plural"),
            count: labelled("count").next_back(),
            names,
            adjectives: labelled("said").collect(),
            gloss: Gloss::of(parts),
        }
    }

    /// Whether it says neither how many values there are nor what they are called.
    pub fn is_vague(&self) -> bool {
        self.names.is_empty() && self.count.is_none()
    }

    /// Takes the name from "the i-th of them is a_i", if it is an array that has none.
    pub fn is_named_by(&mut self, other: &Self) -> bool {
        let is_array = self.count.as_ref().is_some_and(|count| count.as_whole().is_none());
        let is_naming = is_array && self.names.is_empty() && other.count.is_none() && other.names.len() == 1;
        if is_naming {
            self.names = other.names.clone();
            self.renames.push(other.number);
        }
        is_naming
    }

    pub fn bases(&self) -> impl Iterator<Item = &str> {
        self.names.iter().filter_map(|name| name.names().first().copied())
    }

    /// From the names that come later in its sentence, if those suit it.
    pub fn take_names(&mut self, fresh: &mut Vec<(Formula, bool)>) {
        let is_text = matches!(self.kind, Some("words" | "characters"));
        let is_indexed = |name: &Formula| name.operator() == "run" || name.parts().1.len() > 1;
        let wanted = self
            .count
            .as_ref()
            .map_or(Some(1), Formula::as_whole)
            .filter(|&count| count <= MOST_UNNAMED && self.kind != Some("characters"));
        let mut suitable: Vec<Formula> = Vec::new();
        for (name, is_in_bars) in fresh.iter() {
            let is_new = suitable.iter().all(|other| other != name);
            suitable.extend(
                (is_new && (is_indexed(name) || *is_in_bars || (wanted.is_some() && !is_text))).then(|| name.clone()),
            );
        }
        let is_plural = self.is_plural && self.count.is_none();
        let taken = match wanted.map_or(1, |count| count as usize) {
            _ if is_plural => suitable.len(),
            count if count <= suitable.len() => count,
            _ => usize::from(suitable.len() == 1 && is_indexed(&suitable[0])),
        };
        self.names = suitable.drain(..taken).collect();
        fresh.retain(|(name, _)| !self.names.contains(name));
    }

    fn steps(&self, sizes: &[Formula], choices: &mut Choices) -> Option<Vec<Step>> {
        let listed = Vec::from_iter(self.names.iter().map(Some));
        let has_run = self.names.iter().any(|name| name.operator() == "run");
        let is_open = self.kind == Some("list") || (self.is_plural && listed.len() < 2);
        let stated = self.count.clone().map(|count| {
            if self.kind == Some("pairs") && listed.is_empty() { count.to("*", &whole(2)) } else { count }
        });
        // Each option is the names, and the size of the array that each is.
        let mut options = Vec::new();
        let one = listed.first().copied().flatten();
        match &stated {
            _ if has_run => options.extend(
                [(listed.clone(), None)]
                    .into_iter()
                    .chain(stated.iter().chain(sizes).map(|size| (listed.clone(), Some(size.clone())))),
            ),
            Some(count) if count.as_whole().is_some_and(|count| count <= listed.len() as i128) => {
                options.push((listed.clone(), None))
            }
            Some(count)
                if listed.is_empty()
                    && self.kind != Some("characters")
                    && count.as_whole().is_some_and(|count| count <= MOST_UNNAMED) =>
            {
                options.push((vec![None; count.as_whole()? as usize], None))
            }
            Some(_) if listed.len() > 1 => options.push((listed.clone(), None)),
            Some(count) => {
                options.extend([(vec![one], Some(count.clone())), (vec![one], None)]);
                // The other names of "two integers: a — the age, and b" come after its gloss.
                options.rotate_left(usize::from(
                    one.is_some() && count.as_whole().is_some_and(|count| count <= MOST_UNNAMED),
                ));
            }
            None if is_open => {
                let arrays = sizes.iter().map(|size| (vec![one], Some(size.clone())));
                let several =
                    (2..=MOST_UNNAMED as usize).filter(|_| one.is_none()).map(|count| (vec![None; count], None));
                options.extend([(vec![one], None)].into_iter().chain(arrays).chain(several));
            }
            None => options.push((if listed.is_empty() { vec![None] } else { listed.clone() }, None)),
        }
        let (names, size) = choices.pick(options)?;
        Some(names.into_iter().map(|name| self.step(name, size.clone(), choices)).collect())
    }

    fn step(&self, name: Option<&Formula>, size: Option<Formula>, choices: &mut Choices) -> Step {
        let (symbol, range) = match name.map(|name| (name, name.parts())) {
            Some((Formula::Text(text), _)) => return Step::Literal(text.clone()),
            Some((Formula::Number(number), _)) => return Step::Literal(number.to_string()),
            Some((_, ("run", [item, first, last]))) => {
                let sized =
                    size.map(|size| Range { first: first.clone(), last: size.plus(first.as_whole().unwrap_or(1) - 1) });
                (item.parts().1.to_vec(), sized.or(Some(Range { first: first.clone(), last: last.clone() })))
            }
            other => (other.map_or(Vec::new(), |(_, (_, parts))| parts.to_vec()), size.map(Range::of_count)),
        };
        let is_joined = range.is_some()
            && choices.whether(self.kind == Some("characters") || (self.kind == Some("words") && !self.is_plural));
        let is_text = is_joined || matches!(self.kind, Some("words" | "characters"));
        let mut mention = Mention {
            symbol,
            range,
            is_text,
            is_spaced: !is_joined,
            is_character: self.kind == Some("characters") && !is_joined,
            phrases: [&[self.number], &self.renames[..]].concat(),
            ..Mention::default()
        };
        self.gloss.give_to(&mut mention);
        Step::Value(mention)
    }
}
