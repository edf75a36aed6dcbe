//! A regular expression as a table, which tells whether the start of a word can still be made to match.

use std::collections::{BTreeSet, HashMap};

use super::number::Interval;
use super::pattern::{Piece, WordPattern};

/// Of each kind of state, and of lengths before the outlooks repeat. Past it, words are left to chance.
const MOST_STATES: usize = 2000;

#[derive(Debug)]
pub struct Automaton {
    alphabet: Vec<char>,
    /// By state and letter. A word starts in state 0.
    next: Vec<Vec<usize>>,
    /// By the number of letters to come, and by state: whether the word can fail to match, and whether it can match.
    outlooks: Vec<Vec<[bool; 2]>>,
    /// After the last of those, they go on from this one.
    cycle_start: usize,
}

impl Automaton {
    pub fn new(pattern: &WordPattern, alphabet: &[char]) -> Option<Self> {
        let mut paths = Paths { steps: vec![Step::default()] };
        let start = paths.add(&pattern.pieces(alphabet)?, END)?;
        let mut states = vec![paths.closure([start])];
        let mut numbers = HashMap::from([(states[0].clone(), 0)]);
        let mut next: Vec<Vec<usize>> = Vec::new();
        while next.len() < states.len() {
            let after = |letter| paths.after(&states[next.len()], letter);
            let reached = Vec::from_iter((0..alphabet.len()).map(after));
            let number = |state: BTreeSet<usize>| {
                *numbers.entry(state.clone()).or_insert_with(|| {
                    states.push(state);
                    states.len() - 1
                })
            };
            next.push(reached.into_iter().map(number).collect());
            if states.len() > MOST_STATES {
                return None;
            }
        }
        let at_end = states.iter().map(|state| [!state.contains(&END), state.contains(&END)]).collect();
        let (outlooks, cycle_start) = outlooks(&next, at_end)?;
        Some(Self { alphabet: alphabet.to_vec(), next, outlooks, cycle_start })
    }

    pub fn after(&self, state: usize, letters: &[char]) -> usize {
        letters.iter().fold(state, |state, letter| self.next[state][self.alphabet.binary_search(letter).unwrap_or(0)])
    }

    /// Whether the word matches, with this many letters still to come.
    pub fn outlook(&self, state: usize, left: Interval) -> Interval {
        let [fewest, most] = [left.low, left.high].map(|end| end.whole(f64::floor).max(0) as usize);
        let row = |left: usize| match left.checked_sub(self.cycle_start) {
            Some(past) => self.cycle_start + past % (self.outlooks.len() - self.cycle_start),
            None => left,
        };
        let mut each = (fewest..=most).take(self.outlooks.len()).map(|left| self.outlooks[row(left)][state]);
        let can_fail = each.clone().any(|[can_fail, _]| can_fail);
        let can_match = each.any(|[_, can_match]| can_match);
        Interval::between(i64::from(can_match && !can_fail), i64::from(can_match))
    }
}

type Outlooks = Vec<Vec<[bool; 2]>>;

fn outlooks(next: &[Vec<usize>], at_end: Vec<[bool; 2]>) -> Option<(Outlooks, usize)> {
    let targets = Vec::from_iter(next.iter().map(|row| BTreeSet::from_iter(row.iter().copied())));
    let mut outlooks = vec![at_end];
    let mut seen = HashMap::new();
    while outlooks.len() <= MOST_STATES {
        let last = &outlooks[outlooks.len() - 1];
        seen.insert(last.clone(), outlooks.len() - 1);
        let of_state = |targets: &BTreeSet<usize>| [0, 1].map(|way| targets.iter().any(|&target| last[target][way]));
        let longer = Vec::from_iter(targets.iter().map(of_state));
        if let Some(&cycle_start) = seen.get(&longer) {
            return Some((outlooks, cycle_start));
        }
        outlooks.push(longer);
    }
    None
}

/// The step at which a word has matched.
const END: usize = 0;

/// The ways through a pattern. A word may be at several steps at once.
struct Paths {
    steps: Vec<Step>,
}

#[derive(Default)]
struct Step {
    /// Whether it takes each letter of the alphabet. With `None`, it takes no letter and leads straight on.
    takes: Option<Vec<bool>>,
    next: Vec<usize>,
}

impl Paths {
    /// Gives the step at which the piece starts, where `next` follows it.
    fn add(&mut self, piece: &Piece, next: usize) -> Option<usize> {
        match piece {
            Piece::Letter(takes) => self.push(Some(takes.clone()), vec![next]),
            Piece::Either(sequences) => {
                let start = |pieces: &Vec<Piece>| pieces.iter().try_rfold(next, |next, piece| self.add(piece, next));
                let starts = sequences.iter().map(start).collect::<Option<_>>()?;
                self.push(None, starts)
            }
            Piece::Repeated { piece, least, most } => {
                let mut start = self.push(None, vec![next])?;
                match most {
                    None => {
                        let again = self.add(piece, start)?;
                        self.steps[start].next.push(again);
                    }
                    Some(most) => {
                        for _ in *least..*most {
                            let once_more = self.add(piece, start)?;
                            start = self.push(None, vec![once_more, next])?;
                        }
                    }
                }
                (0..*least).try_fold(start, |next, _| self.add(piece, next))
            }
        }
    }

    fn push(&mut self, takes: Option<Vec<bool>>, next: Vec<usize>) -> Option<usize> {
        self.steps.push(Step { takes, next });
        (self.steps.len() <= MOST_STATES).then(|| self.steps.len() - 1)
    }

    fn after(&self, steps: &BTreeSet<usize>, letter: usize) -> BTreeSet<usize> {
        let taking = steps
            .iter()
            .map(|&step| &self.steps[step])
            .filter(|step| step.takes.as_ref().is_some_and(|takes| takes[letter]));
        self.closure(taking.flat_map(|step| step.next.iter().copied()))
    }

    /// With all the steps that these lead straight on to.
    fn closure(&self, steps: impl IntoIterator<Item = usize>) -> BTreeSet<usize> {
        let mut pending = Vec::from_iter(steps);
        let mut reached = BTreeSet::new();
        while let Some(step) = pending.pop() {
            if reached.insert(step) && self.steps[step].takes.is_none() {
                pending.extend(&self.steps[step].next);
            }
        }
        reached
    }
}

#[cfg(test)]
mod tests {
    use judge_value::arbitrary;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(arbitrary::seeded())]

        #[test]
        fn it_agrees_with_the_expression(
            pieces in prop::collection::vec(
                prop::sample::select(&["a", "b", ".", "[^a]", "[]a]", "\\d", "(a|1)", "(?:b*a)", "|", "*", "+", "?", "{2}", "{1,2}", "{2,}"][..]),
                0..7,
            ),
        ) {
            let Ok(pattern) = WordPattern::parse(&pieces.concat()) else { return Ok(()) };
            let alphabet = ['1', 'a', 'b'];
            let automaton = Automaton::new(&pattern, &alphabet).unwrap();
            for length in 0..6 {
                let word = |number: usize| Vec::from_iter((0..length).map(|at| alphabet[number / 3usize.pow(at) % 3]));
                let mut results = Vec::new();
                for word in (0..3usize.pow(length)).map(word) {
                    let matches = Interval::point(i64::from(pattern.matches(&String::from_iter(&word))));
                    prop_assert_eq!(automaton.outlook(automaton.after(0, &word), Interval::point(0i64)), matches);
                    results.push(matches);
                }
                let all = results.into_iter().reduce(Interval::union);
                prop_assert_eq!(Some(automaton.outlook(0, Interval::point(length as usize))), all);
            }
        }
    }
}
