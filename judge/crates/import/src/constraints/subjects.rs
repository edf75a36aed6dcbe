//! Reads what a clause is about.

use super::facts::{Kind, Variable};
use super::lists::{listed, tuple};
use super::reader::Reader;
use super::terms::{Part, Term};

#[derive(Clone)]
pub struct Subject {
    pub terms: Vec<Term>,
    /// How many terms make one point or pair; 1 if they stand alone.
    pub width: usize,
}

impl Subject {
    pub fn of(variables: &[&Variable]) -> Option<Self> {
        let terms: Vec<Term> = variables.iter().map(|variable| Term::each(variable)).collect();
        (!terms.is_empty()).then_some(Self { terms, width: 1 })
    }

    /// `None` unless every term has what `part` asks for.
    pub fn map(&self, part: impl Fn(&Term) -> Option<Term>) -> Option<Self> {
        Some(Self { terms: self.terms.iter().map(part).collect::<Option<_>>()?, width: 1 })
    }

    pub fn elements(&self) -> Self {
        let terms = self.terms.iter().map(|term| Term { part: Part::Element, ..term.clone() });
        Self { terms: terms.collect(), width: 1 }
    }
}

impl Reader<'_> {
    pub fn subject(&self, text: &str) -> Option<Subject> {
        let text = text.trim().trim_end_matches(',');
        if let Some([whole]) = matched!(
            text,
            r"(?:<each>(?: of)? )?(?:the |its )?(?:\$\w-th )?(?:characters?|letters?|symbols?)(?: (?:of|in) (.+))?"
        ) {
            let words = if whole.is_empty() { self.described("each string")? } else { self.subject(whole)? };
            return words.map(|term| self.characters(term));
        }
        if let Some([whole]) = matched!(text, r"(?:the )?(?:lengths?|sizes?) of (.+)")
            && let Some(whole) = self.subject(whole)
        {
            return whole.map(|term| self.size(term));
        }
        if is!(text, r"(?:its|their) lengths?") {
            return self.described("each string")?.map(|term| self.length(term));
        }
        if let Some([whole, over_tests]) = matched!(
            text,
            r"(?:the )?(?:(?:total )?sum of (?:the )?lengths|(?:total|overall|summary) length) (?:of|in) (.+?)( over all tests)?"
        ) {
            let [length] = self.subject(whole)?.map(|term| self.length(term))?.terms.try_into().ok()?;
            return Some(Subject { terms: vec![Term::whole(self.sum(&length, !over_tests.is_empty())?)], width: 1 });
        }
        self.named(text).or_else(|| self.described(text))
    }

    fn characters(&self, term: &Term) -> Option<Term> {
        let variable = self.variable(&term.expression).filter(|variable| !variable.is_number())?;
        Some(Term { part: if variable.kind == Kind::Word { Part::Character } else { term.part }, ..term.clone() })
    }

    fn named(&self, text: &str) -> Option<Subject> {
        if let Some(terms) = self.terms(text) {
            return Some(Subject { terms, width: 1 });
        }
        let [list] = matched!(
            text,
            r"(?:(?:<each> )?(?:the )?(?:\$\w )?(?:given )?(?:[a-z]+ ){0,2}(?:pairs?|points?|coordinates|cells?|edges?|tuples?|triples?|locations?|positions?|squares?) )?(.+)"
        )?;
        let items = listed(list);
        let tuples: Option<Vec<Vec<&str>>> = items.iter().map(|item| tuple(item)).collect();
        let width = tuples.as_ref().and_then(|tuples| tuples.first()).map_or(1, Vec::len);
        let members = tuples.map_or(items, |tuples| tuples.concat());
        let terms: Vec<Term> = members.iter().map(|member| self.terms(member)).collect::<Option<Vec<_>>>()?.concat();
        (!terms.is_empty() && terms.len().is_multiple_of(width)).then_some(Subject { terms, width })
    }

    /// "Each string", "all the points": the latest variables of that kind.
    fn described(&self, text: &str) -> Option<Subject> {
        if let Some([names]) =
            matched!(text, r"(?:<each> )?(?:the )?(?:points?|cells?|pairs?) (?:represented|described|given) by (.+)")
        {
            let subject = self.named(names)?;
            return Some(Subject { width: subject.terms.len(), ..subject });
        }
        let [all, noun] = matched!(
            text,
            r"(?:(all|both)(?: of)? |(?:each|every|any)(?: of)? )?(?:the |these |this |those )?(?:\$\w(?:-th)? |two )?",
            r"(?:given |input |following |represented )?([a-z]+)(?: (?:of|in) (?:the|this) (?:array|sequence|list|line|matrix|table|permutation))?"
        )?;
        let noun = noun.to_lowercase();
        let variables = match noun.strip_suffix('s').unwrap_or(&noun) {
            "string" | "word" | "name" | "line" | "row" if !all.is_empty() && self.has_one_loop_of_words() => {
                self.variables.iter().filter(|variable| variable.kind == Kind::Word).collect()
            }
            "string" | "word" | "name" | "line" | "row" => self.latest(|variable| variable.kind == Kind::Word),
            "grid" | "field" | "board" | "map" | "maze" => {
                let rows = self.latest(|variable| variable.kind == Kind::Word && variable.depth() == 1);
                return Subject::of(&rows)?.map(|row| Some(Term::whole(row.expression.clone())));
            }
            "number" | "integer" | "value" | "coordinate" => self.latest(Variable::is_number),
            "element" | "array" | "sequence" => self.latest(|variable| variable.is_array),
            "it" | "they" | "them" | "each" | "all" => self.latest(|_| true),
            "point" | "pair" | "cell" | "position" | "segment" => return self.pairs(),
            _ => return None,
        };
        Subject::of(&variables)
    }

    fn has_one_loop_of_words(&self) -> bool {
        let mut loops = self.variables.iter().filter(|variable| variable.kind == Kind::Word).map(|word| &word.loops);
        loops.next().is_some_and(|first| loops.all(|other| other == first))
    }

    /// The two numbers on each line of the latest repeat, or two arrays of coordinates.
    fn pairs(&self) -> Option<Subject> {
        let row = self.latest(|variable| variable.depth() == 1 && variable.is_number());
        // Two arrays are pairs only if they are called x and y.
        let is_on_axis = |variable: &Variable, axis| variable.base.to_lowercase().contains(axis);
        let is_pair = matches!(row[..], [x, y] if x.loops == y.loops || (is_on_axis(x, 'x') && is_on_axis(y, 'y')));
        Some(Subject { width: 2, ..Subject::of(&row).filter(|_| is_pair)? })
    }
}
