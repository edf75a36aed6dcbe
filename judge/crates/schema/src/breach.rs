//! Says which values break a rule.

use judge_value::excerpt;

use super::fold::Fold;
use super::input::Cell;
use super::model::{Comparison, Role, Term};
use super::number::{Interval, Number};
use super::state::{ANY, State};
use super::violation::{Violation, name_of};

/// More would bury the rule.
const MOST_FACTS: usize = 6;

#[derive(Default)]
struct Evidence {
    facts: Vec<String>,
    last_read: Option<Cell>,
}

/// In the current instance.
pub fn breach(state: &mut State, comparison: &Comparison, rule: &str) -> Violation {
    let mut evidence = Evidence::default();
    let sides = [&comparison.left, &comparison.right];
    if let Some(condition) = comparison.logic() {
        evidence.gather(state, condition);
    } else {
        for side in sides.into_iter().filter(|side| !side.is_constant()) {
            let name = name(state, &side.term).unwrap_or_else(|| side.text.clone());
            evidence.state(state, &name, &side.term);
        }
        sides.iter().flat_map(|side| side.term.nodes()).for_each(|node| evidence.locate(state, node));
    }
    let subject = match (evidence.facts.is_empty(), sides.iter().all(|side| side.is_constant())) {
        (true, true) => "every input".into(),
        (true, false) => "the input".into(),
        (false, _) => evidence.facts.join(" and ") + ", which",
    };
    Violation::new(format!("{subject} breaks {rule}"), evidence.last_read)
}

impl Evidence {
    /// The values that a condition names. Under `all`, they are those at the first position where it fails.
    fn gather(&mut self, state: &mut State, term: &Term) {
        match term {
            Term::Quantified(all) if all.fold == Fold::All => {
                let positions = (state.least(&all.first)..=state.least(&all.last)).map(Interval::point);
                let mut checked = positions.take(state.positions_left as usize);
                let fails = |at: &Interval| state.at_position(all, *at, State::evaluate).high == Number::ZERO;
                if let Some(position) = checked.find(fails) {
                    state.at_position(all, position, |state, body| self.gather(state, body));
                }
            }
            Term::Quantified(_) => {}
            _ => match name(state, term) {
                Some(name) => {
                    self.state(state, &name, term);
                    self.locate(state, term);
                }
                None => term.parts().into_iter().for_each(|part| self.gather(state, part)),
            },
        }
    }

    fn state(&mut self, state: &mut State, name: &str, term: &Term) {
        let is_element = term.awaited_loop().is_some() || matches!(term, Term::Letter(..) | Term::Whichever(_));
        let fact = if is_element && state.is_missing(term) {
            format!("there is no {name}")
        } else if let Some(word) = state.word(term) {
            format!("{name} is {}", excerpt(&word))
        } else if let Some(methods) = state.schema.methods_of(term) {
            format!("{name} is {}", excerpt(methods[state.least(term) as usize - 1]))
        } else {
            format!("{name} is {}", state.evaluate(term).low)
        };
        if self.facts.len() < MOST_FACTS && !self.facts.contains(&fact) {
            self.facts.push(fact);
        }
    }

    fn locate(&mut self, state: &mut State, node: &Term) {
        let cell = node.place().and_then(|place| Some((place.field, state.instance_of(place)?)));
        self.last_read = self.last_read.max(cell.filter(|&(_, instance)| instance != ANY));
    }
}

/// Of a value or a letter, with the numbers that its indices come to.
fn name(state: &mut State, term: &Term) -> Option<String> {
    let place = match term {
        Term::Value(place) | Term::Letter(place, ..) => place,
        Term::Whichever(terms) => return name(state, &terms[0]),
        _ => return None,
    };
    let field = &state.schema.fields[place.field];
    if !matches!(field.role, Role::Value | Role::Counter) {
        return None;
    }
    let mut name = field.name.clone();
    if place.steps.is_empty() {
        let instance = state.instance_of(place)?;
        name = name_of(state, (place.field, instance));
    }
    Some(term.parts().into_iter().fold(name, |name, index| format!("{name}[{}]", state.evaluate(index).low)))
}
