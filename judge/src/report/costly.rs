//! An input that is known by its recipe: what it is, what it costs, and how to print it.

use std::time::Duration;

use super::{duration, memory, safe};
use judge_engine::search::{Costly, Finding};
use judge_engine::timing::milliseconds;
use judge_problem::Verdict;

const BEYOND_NOISE: f64 = 1.3;

pub const KINDS_TRIED: &str = "patterns, shapes and known attacks";

/// Each with its label. `generate` is the start of a `judge generate` command for this problem.
pub fn rows(finding: &Finding, generate: &str) -> Vec<(&'static str, String)> {
    let verdict =
        finding.failure.as_ref().filter(|_| finding.is_failure_described).map(|failure| failure.result.verdict);
    let mut rows = Vec::new();
    if let Some(costly) = &finding.costliest
        && verdict.is_none()
        && costly.usage.cpu < costly.random.cpu.mul_f64(BEYOND_NOISE) + Duration::from_millis(3)
    {
        rows.push((
            "slowest",
            format!("none is much slower than a random input, which takes {}", time_of_random(costly)),
        ));
    } else if let Some(costly) = &finding.costliest {
        let cost = match verdict {
            Some(Verdict::MemoryLimit) => {
                format!("a random input of the largest size takes {}", memory(costly.random.memory))
            }
            Some(_) => format!("a random input of the largest size takes {}", time_of_random(costly)),
            None => format!(
                "{}, against {} for a random input",
                duration(milliseconds(costly.usage.cpu)),
                time_of_random(costly)
            ),
        };
        rows.extend(rows_of(if verdict.is_some() { "it is" } else { "slowest" }, costly, cost, generate));
    }
    if let Some(costly) = &finding.hungriest {
        let cost =
            format!("{}, against {} for a random input", memory(costly.usage.memory), memory(costly.random.memory));
        rows.extend(rows_of("largest", costly, cost, generate));
    }
    rows
}

fn time_of_random(costly: &Costly) -> String {
    duration(milliseconds(costly.random.cpu))
}

fn rows_of(label: &'static str, costly: &Costly, cost: String, generate: &str) -> Vec<(&'static str, String)> {
    let recipe = shlex::try_quote(&costly.recipe).unwrap_or_default();
    let mut rows = vec![(label, safe(&costly.description)), ("cost", cost)];
    rows.extend(costly.remedy.map(|remedy| ("remedy", remedy.to_owned())));
    rows.push(("print it", safe(&format!("{generate} --recipe {recipe}"))));
    rows
}
