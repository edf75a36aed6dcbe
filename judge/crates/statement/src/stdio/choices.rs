//! Tries the ways in which a description may be meant, the likeliest first.

use std::collections::VecDeque;

/// Enough for any two departures from the likeliest reading of a long description, and three of a short one.
const MOST_TRIES: usize = 1500;

/// Answers each question that comes up while an outline is built. The first option is the likeliest.
#[derive(Default)]
pub struct Choices {
    /// The answers to the first questions. The others get their first option.
    given: Vec<usize>,
    /// How many options each question had.
    widths: Vec<usize>,
}

impl Choices {
    pub fn pick<T>(&mut self, options: impl IntoIterator<Item = T>) -> Option<T> {
        let mut options = Vec::from_iter(options);
        let answer = self.given.get(self.widths.len()).copied().unwrap_or(0);
        self.widths.push(options.len());
        (answer < options.len()).then(|| options.swap_remove(answer))
    }

    pub fn whether(&mut self, likelier: bool) -> bool {
        self.pick([likelier, !likelier]).unwrap_or(likelier)
    }
}

/// The best that `attempt` gives. It says how far off each result is, and each unlikely answer counts one more.
pub fn best<T>(mut attempt: impl FnMut(&mut Choices) -> Option<(T, usize)>) -> Option<T> {
    let mut waiting = VecDeque::from([Vec::new()]);
    let mut best: Option<(T, usize)> = None;
    for _ in 0..MOST_TRIES {
        let Some(given) = waiting.pop_front() else { break };
        let departures = given.iter().filter(|&&answer| answer > 0).count();
        if best.as_ref().is_some_and(|(_, cost)| *cost <= departures) {
            break;
        }
        let mut choices = Choices { given, widths: Vec::new() };
        if let Some((result, cost)) = attempt(&mut choices)
            && best.as_ref().is_none_or(|(_, least)| cost + departures < *least)
        {
            best = Some((result, cost + departures));
        }
        for (question, width) in choices.widths.iter().enumerate().skip(choices.given.len()) {
            let mut earlier = choices.given.clone();
            earlier.resize(question, 0);
            waiting.extend(
                (1..*width)
                    .map(|answer| [&earlier[..], &[answer]].concat())
                    .take(MOST_TRIES.saturating_sub(waiting.len())),
            );
        }
    }
    best.map(|(result, _)| result)
}
