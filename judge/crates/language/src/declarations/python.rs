//! The declarations of Python, with their types from annotations or from a docstring.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::{Class, Declared, Family, annotated, count_optional, listed};
use crate::{captured, pattern};

/// With the lines of its body.
static CLASS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^class (\w+)(?:\(.*\))?:[ \t\r]*(?:#.*)?((?:\n(?:[ \t#].*|\r?$))*)"));
static METHOD: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^([ \t]+)def +(\w+) *\(((?s).*?)\)\s*(?:->([^:\n]+))?:"));

pub fn classes(text: &str) -> Vec<Class> {
    CLASS
        .captures_iter(text)
        .map(|found| Class { name: found[1].into(), methods: methods(&found[1], &found[2]), family: Family::Python })
        .collect()
}

fn methods(class: &str, text: &str) -> Vec<Declared> {
    let mut heads = Vec::from_iter(METHOD.captures_iter(text));
    let indent = heads.iter().map(|head| head[1].len()).min();
    heads.retain(|head| Some(head[1].len()) == indent);
    let places = Vec::from_iter(heads.iter().filter_map(|head| Some(head.get(0)?.range())));
    let ends = places.iter().skip(1).map(|next| next.start).chain([text.len()]);
    let bodies = places.iter().zip(ends).map(|(place, end)| &text[place.end..end]);
    heads.iter().zip(bodies).map(|(head, body)| method(class, head, body)).collect()
}

fn method(class: &str, head: &regex_lite::Captures, body: &str) -> Declared {
    let or_documented = |annotation: &str, field: &str| {
        let documented = || captured(&format!(r":{}: *(\S*)", regex_lite::escape(field)), body);
        Some(annotation.trim())
            .filter(|own| !own.is_empty())
            .or_else(documented)
            .unwrap_or_default()
            .replace("float", "double")
    };
    let parameter = |text| {
        let (name, annotation) = annotated(text);
        let kind = or_documented(&annotation, &format!("type {name}"));
        (name, kind)
    };
    let is_constructor = &head[2] == "__init__";
    let returns = head.get(4).map_or(if is_constructor { "None" } else { "" }, |returns| returns.as_str());
    Declared {
        name: if is_constructor { class } else { &head[2] }.into(),
        returns: or_documented(returns, "rtype"),
        parameters: listed(&head[3]).into_iter().filter(|own| *own != "self").map(parameter).collect(),
        optional: count_optional(&head[3]),
        is_private: head[2].starts_with('_') && !is_constructor,
        body: body.into(),
    }
}
