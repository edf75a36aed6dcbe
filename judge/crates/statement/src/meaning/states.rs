//! The kinds of query, and what earlier ones have left for a later one to remove or ask about.

use super::context::{Context, only};
use super::nouns::fields;
use crate::facts::Fact;
use crate::formula::{Formula, all_of, apply, joined, whole};
use crate::inputs::{Form, Inputs, Kind};

const ADDING: [&str; 9] = ["add", "insert", "push", "append", "enqueue", "put", "create", "offer", "+"];
const REMOVING: [&str; 9] = ["remove", "delete", "erase", "pop", "dequeue", "poll", "extract", "discard", "-"];

pub fn is_of_type(context: &Context, written: &Formula) -> Option<Formula> {
    let inputs = context.inputs;
    let by_order = || inputs.forms.get(usize::try_from(written.as_whole()? - 1).ok()?);
    if let Some(form) = inputs.forms.iter().find(|form| form.is_tagged(written)).or_else(by_order) {
        return Some(form.condition(inputs));
    }
    // Queries of one shape have their type as a value.
    let tags = context.variables(|index, variable| {
        let is_first_of_row = inputs.depth(index) == 1 && variable.arrays == 0 && fields(inputs, index)[0] == index;
        variable.kind == Kind::Integer
            && is_first_of_row
            && (variable.is_called("type") || is!(&variable.base, "t|type|tp|op|c"))
    });
    Some(inputs.each(only(tags)?).to("==", &whole(written.as_whole()?)))
}

/// The first verb that describes a form says whether it adds or removes.
fn does(form: &Form, verbs: &[&str]) -> bool {
    let is_among = |word: &String, verbs: &[&str]| {
        verbs.iter().any(|verb| word.starts_with(verb) && (word == verb || verb.len() > 1))
    };
    let first = form.words.iter().find(|word| is_among(word, &ADDING) || is_among(word, &REMOVING));
    first.is_some_and(|word| is_among(word, verbs))
}

fn forms_that(inputs: &Inputs, verbs: &[&str]) -> Option<Formula> {
    let forms = inputs.forms.iter().filter(|form| does(form, verbs));
    let conditions = Vec::from_iter(forms.map(|form| form.condition(inputs)));
    (!conditions.is_empty()).then(|| joined("or", conditions))
}

/// That earlier queries have added these values more often than removed them, or that they have not.
/// With no values, it is about anything at all.
pub fn has_state(context: &Context, values: &[Formula], state: &str) -> Option<Formula> {
    let inputs = context.inputs;
    let earlier = |condition: Formula| {
        apply("earlier", [condition].into_iter().chain(values.iter().map(|value| in_its_query(inputs, value))))
    };
    // One removal may leave nothing of a value that was added twice.
    let removes_by_value = |form: &Form| !form.variables.is_empty() && does(form, &REMOVING);
    let is_absence = |part: &&Formula| matches!(part.parts(), ("==", [count, _]) if count.operator() == "earlier");
    let adds_once = context.facts.iter().filter_map(Fact::rule).any(|rule| rule.descendants().iter().any(is_absence));
    if values.is_empty() && !adds_once && inputs.forms.iter().any(removes_by_value) {
        return None;
    }
    let added = earlier(forms_that(inputs, &ADDING)?);
    let removed = forms_that(inputs, &REMOVING).map_or(whole(0), earlier);
    // What is there from the start would be missed.
    let has_initial_values =
        (0..inputs.variables.len()).any(|own| inputs.variables[own].arrays > 0 && !inputs.is_method);
    let is_wanted = state != "absent";
    let claim = match state {
        "present-in-set" if !adds_once && !removed.is_constant() => {
            all_of([added.to(">", &whole(0)), removed.to("==", &whole(0))])
        }
        _ => added.to(if is_wanted { ">" } else { "==" }, &removed),
    };
    let is_of_queries = values.iter().all(|value| {
        value.as_cell().is_some_and(|(own, _)| inputs.forms.iter().any(|form| form.variables.contains(&own)))
    });
    Some(claim).filter(|_| is_of_queries && (is_wanted || !has_initial_values))
}

fn in_its_query(inputs: &Inputs, value: &Formula) -> Formula {
    value.as_cell().map_or(value.clone(), |(variable, _)| inputs.each(variable))
}

/// The query that a sentence with no word of its type is about: its own, or those that remove.
pub fn default_condition(context: &Context) -> Option<Formula> {
    context.form.clone().or_else(|| forms_that(context.inputs, &REMOVING))
}
