//! A LeetCode statement: copied from the page, or as HTML or Markdown. Its signature comes from code.

mod answers;
mod examples;
mod order;
mod retyping;
mod signature;
mod text;

use anyhow::{Context, Result, bail};

use super::{Draft, Identity, Input, size};
use judge_language::declarations::{self, Class};
use judge_problem::Problem;
use judge_statement::InputProse;
use judge_value::Signature;
use text::Statement;

pub fn read(input: &Input) -> Option<Result<Draft>> {
    if !input.text.contains("Input") || !input.text.contains("Output") {
        return None;
    }
    let statement = Statement::of(input.text);
    let first = *examples::starts(&statement.text).first()?;
    let is_for_stored = || (input.target)().is_ok_and(|problem| is_leetcode(&problem));
    let is_known = input.signature.is_some() || examples::is_in_its_notation(&statement.text[first..]);
    (is_known || (statement.legend().is_empty() && is_for_stored())).then(|| draft(&statement, input))
}

fn draft(statement: &Statement, input: &Input) -> Result<Draft> {
    if regex!(r"(?m)^\W*custom (?:judge|testing)").is_match(&statement.text) {
        bail!("LeetCode tests this problem with code of its own, and not by a call and its result");
    }
    size::check_prose(statement.prose_size())?;
    let classes: Vec<Class> = match input.signature {
        Some(code) => declarations::classes(code),
        None => statement.codes.iter().flat_map(|code| declarations::classes(code)).collect(),
    };
    let mut warnings = Vec::new();
    let prose = InputProse { sentences: statement.constraints(&mut warnings), legend: statement.legend().into() };
    let mut draft = match signature::find(&classes, &statement.text, &prose, &mut warnings)? {
        Some(signature) => new_problem(statement, signature),
        None if input.signature.is_some() => bail!("the file that --signature names declares no class with a method"),
        None => stored_problem(statement, input)?,
    };
    let signature = draft.signature.as_ref().context("no signature")?;
    draft.examples = examples::read(&statement.text, signature).map_err(|error| statement.located(error))?;
    if !statement.legend().is_empty() {
        (draft.answers, draft.no_answer) = answers::read(statement, signature, &draft.examples);
    } else {
        // Without a statement, the numbers are not the site's.
        draft.examples.iter_mut().for_each(|example| example.number = None);
    }
    Ok(Draft { prose, warnings, ..draft })
}

/// With no title, it is named after its method.
fn new_problem(statement: &Statement, signature: Signature) -> Draft {
    let own_name = signature.single().map_or(&signature.class, |method| &method.name);
    let in_words = regex!(r"(?-i)([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])").replace_all(own_name, "$1$3 $2$4");
    let mut draft = Draft::of_title(statement.title().unwrap_or(&in_words));
    draft.origin.url = statement.url.clone();
    Draft { identity: Identity::NameAndCase, signature: Some(signature), ..draft }
}

/// For examples that come with no code.
fn stored_problem(statement: &Statement, input: &Input) -> Result<Draft> {
    let by_title = statement.title().map(|title| Draft::of_title(title).name);
    let stored = match by_title {
        Some(name) => input.library.problems.iter().find(|problem| problem.name == name).cloned(),
        None => statement.legend().is_empty().then(input.target).and_then(Result::ok),
    };
    let stored = stored.filter(is_leetcode);
    stored.map(|problem| Draft::of_problem(&problem)).context(
        "a LeetCode statement does not say what the method is; paste the starter code below it, or give --signature FILE",
    )
}

fn is_leetcode(problem: &Problem) -> bool {
    problem.io.signature().is_some_and(Signature::is_leetcode)
}
