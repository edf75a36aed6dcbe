//! The JSON that the Competitive Companion browser extension sends.

use anyhow::{Result, bail};
use serde::Deserialize;

use super::{Draft, Example, Input};
use crate::problem::{Data, parse_memory, parse_time};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Task {
    name: String,
    url: Option<String>,
    #[serde(default)]
    interactive: bool,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In megabytes.
    memory_limit: Option<f64>,
    tests: Vec<Test>,
    input: Option<Stream>,
    output: Option<Stream>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: String,
}

#[derive(Deserialize)]
struct Stream {
    r#type: String,
}

pub fn read(input: &Input) -> Option<Result<Draft>> {
    let keys = ["\"timeLimit\"", "\"memoryLimit\"", "\"tests\":"];
    (input.text.trim_start().starts_with('{') && keys.iter().any(|key| input.text.contains(key)))
        .then(|| draft(input.text))
}

fn draft(text: &str) -> Result<Draft> {
    let task: Task = serde_json::from_str(text)?;
    if task.interactive {
        bail!("{} is an interactive problem, and those are not supported", task.name);
    }
    let mut draft = Draft::of_title(&task.name);
    draft.origin.url = task.url.filter(|url| !url.is_empty());
    if let Some(time) = task.time_limit {
        draft.limits.time = parse_time(&format!("{time}ms")).map_err(anyhow::Error::msg)?;
    }
    if let Some(memory) = task.memory_limit {
        draft.limits.memory = parse_memory(&memory.to_string()).map_err(anyhow::Error::msg)?;
    }
    if [task.input, task.output].iter().flatten().any(|stream| !stream.r#type.starts_with("std")) {
        draft.warnings.push("the contest uses named files; here a solution must use standard input and output".into());
    }
    let text_of = |text: &str| Data::Text(text.replace("\r\n", "\n"));
    let tests = (1..).zip(task.tests);
    draft.examples =
        tests.map(|(number, test)| Example::new(Some(number), text_of(&test.input), text_of(&test.output))).collect();
    Ok(draft)
}
