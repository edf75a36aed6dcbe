//! An input that is known by its recipe: what it is, what it costs, and how to print it.

use std::time::Duration;

use super::{duration, memory, safe};
use judge_engine::search::{Costly, Finding};
use judge_engine::timing::milliseconds;
use judge_problem::Verdict;
use judge_process::Usage;

const BEYOND_NOISE: f64 = 1.3;

pub const KINDS_TRIED: &str = "patterns, shapes and known attacks";

/// Each with its label. `generate` is the start of a `judge generate` command for this problem.
pub fn rows(finding: &Finding, generate: &str) -> Vec<(&'static str, String)> {
    let verdict =
        finding.failure.as_ref().filter(|_| finding.is_failure_described).map(|failure| failure.result.verdict);
    let mut rows = Vec::new();
    if let Some(Costly { usage, random: Some(random), .. }) = &finding.costliest
        && verdict.is_none()
        && usage.cpu < random.cpu.mul_f64(BEYOND_NOISE) + Duration::from_millis(3)
    {
        rows.push(("slowest", format!("none is much slower than a random input, which takes {}", time_of(*random))));
    } else if let Some(costly) = &finding.costliest {
        let cost = match (verdict, costly.random) {
            (None, _) => against_random(costly, time_of),
            (Some(_), None) => "a random input of the largest size is not valid".into(),
            (Some(verdict), Some(random)) => {
                let taken = if verdict == Verdict::MemoryLimit { memory_of(random) } else { time_of(random) };
                format!("a random input of the largest size takes {taken}")
            }
        };
        rows.extend(rows_of(if verdict.is_some() { "it is" } else { "slowest" }, costly, cost, generate));
    }
    if let Some(costly) = &finding.hungriest {
        rows.extend(rows_of("largest", costly, against_random(costly, memory_of), generate));
    }
    rows
}

fn against_random(costly: &Costly, cost_of: fn(Usage) -> String) -> String {
    let against = costly.random.map(|random| format!(", against {} for a random input", cost_of(random)));
    cost_of(costly.usage) + &against.unwrap_or_default()
}

fn time_of(usage: Usage) -> String {
    duration(milliseconds(usage.cpu))
}

fn memory_of(usage: Usage) -> String {
    memory(usage.memory)
}

fn rows_of(label: &'static str, costly: &Costly, cost: String, generate: &str) -> Vec<(&'static str, String)> {
    let recipe = shlex::try_quote(&costly.recipe).unwrap_or_default();
    let mut rows = vec![(label, safe(&costly.description)), ("cost", cost)];
    rows.extend(costly.remedy.map(|remedy| ("remedy", remedy.to_owned())));
    rows.push(("print it", safe(&format!("{generate} --recipe {recipe}"))));
    rows
}
