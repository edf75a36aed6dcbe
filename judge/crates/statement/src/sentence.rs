//! A sentence, ready to be read against any outline of the input.

use std::rc::Rc;

use crate::formula::Formula;
use crate::grammar::{Chart, MOST_TOKENS, Token};

pub struct Sentence {
    /// As the user will see it if it is not understood.
    pub shown: String,
    /// Which of the input's sentences it is.
    pub place: usize,
    /// The type of query that it describes, as the grammar gives that.
    pub form: Option<Formula>,
    /// What stands before the values that it declares, with the number of their phrase.
    pub adjectives: Vec<(usize, Formula)>,
    /// It is understood if all the passages of one of these are.
    pub ways: Vec<Vec<Passage>>,
}

#[derive(Clone)]
pub struct Passage {
    pub chart: Rc<Chart>,
    pub role: Role,
    pub topic: Topic,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// Whole clauses, which may be explanations.
    Prose,
    /// An item in a list of constraints, which is there to restrict.
    Constraint,
    /// What follows a declaration or stands in parentheses. It may go on describing its topic.
    Tail,
}

/// What a passage is about where it names nothing.
#[derive(Clone, Copy)]
pub enum Topic {
    Phrase(usize),
    Latest,
}

/// What stands in parentheses, and how many other tokens come before it.
pub struct Aside {
    pub after: usize,
    pub chart: Rc<Chart>,
}

impl Passage {
    pub fn of_tail(chart: Rc<Chart>, topic: Topic) -> Self {
        Self { chart, role: Role::Tail, topic }
    }
}

impl Sentence {
    /// One that declares nothing.
    pub fn of_claims(shown: String, tokens: Vec<Token>, place: usize, role: Role) -> Self {
        let of_clauses = |tokens| Passage { chart: Rc::new(Chart::new(tokens)), role, topic: Topic::Latest };
        let (body, asides) = without_asides(&tokens, |_| true);
        let (with_formulas, _) = without_asides(&tokens, |aside| aside.is_all("IDLE_ASIDE", 0));
        let mut ways = vec![vec![of_clauses(with_formulas)]];
        if !asides.is_empty() {
            let asides = asides.into_iter().map(|aside| Passage::of_tail(aside.chart, Topic::Latest));
            ways.push([of_clauses(body)].into_iter().chain(asides).collect());
        }
        Self { shown, place, form: None, adjectives: Vec::new(), ways }
    }

    pub fn is_claim(&self) -> bool {
        self.ways[0].first().is_some_and(|passage| passage.role != Role::Tail)
    }

    /// Whether it starts with "in other words".
    pub fn restates(&self) -> bool {
        self.is_claim() && self.ways[0][0].chart.longest("RESTATING", 0).is_some()
    }
}

/// The tokens without the `wanted` parentheses, and those. Parentheses that are part of a formula or a tuple stay.
pub fn without_asides(tokens: &[Token], wanted: impl Fn(&Chart) -> bool) -> (Vec<Token>, Vec<Aside>) {
    let mut body = Vec::new();
    let mut asides = Vec::new();
    let mut rest = tokens;
    while let Some((first, after)) = rest.split_first() {
        let mut depth = 1;
        let closes = |token: &Token| {
            depth += i32::from(token.is("(")) - i32::from(token.is(")"));
            depth == 0
        };
        if first.is("(") && tokens.len() <= MOST_TOKENS {
            let length = after.iter().position(closes).unwrap_or(after.len());
            let chart = Chart::new(after[..length].to_vec());
            if !chart.is_all("NO_ASIDE", 0) && wanted(&chart) {
                asides.push(Aside { after: body.len(), chart: Rc::new(chart) });
                rest = after.get(length + 1..).unwrap_or_default();
                continue;
            }
        }
        body.push(first.clone());
        rest = after;
    }
    (body, asides)
}
