//! Picks the class and the methods that a statement's examples are for.

use anyhow::{Result, anyhow, bail};

use super::{examples, retyping};
use judge_language::declarations::{Class, Declared, Family};
use judge_statement::InputProse;
use judge_value::{Callable, Conventions, Signature, is_same_name};

const USUAL_CLASS: &str = "Solution";

/// `None` if there is no class to go by. A language that tells more types apart is preferred.
pub fn find(
    classes: &[Class],
    text: &str,
    prose: &InputProse,
    warnings: &mut Vec<String>,
) -> Result<Option<Signature>> {
    let calls = examples::calls(text);
    let called = calls.first().copied().filter(|name| classes.iter().any(|class| class.name == *name));
    let wanted = called.unwrap_or(USUAL_CLASS);
    let mut candidates =
        Vec::from_iter(classes.iter().filter(|class| class.name == wanted && !class.methods.is_empty()));
    candidates.sort_by_key(|class| class.family);
    if candidates.is_empty()
        && let Some(other) = classes.iter().rfind(|class| !class.methods.is_empty() && !class.name.ends_with("Node"))
    {
        bail!("the examples are not calls to {}, so LeetCode tests it with code of its own", other.name);
    }
    let mut first_error = None;
    for class in &candidates {
        let found = if called.is_some() { of_sequence(class, &calls, text) } else { of_one_call(class, text) };
        if let (Ok(signature), Some(_)) = (&found, called) {
            warnings.extend(left_out(class, signature));
        }
        match found {
            Ok(signature) if class.family == Family::Python => {
                return Ok(Some(retyping::retyped(signature, text, prose, warnings)));
            }
            Ok(signature) => return Ok(Some(signature)),
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    first_error.map_or(Ok(None), Err)
}

/// A warning of the public methods that did not become the problem's.
fn left_out(class: &Class, signature: &Signature) -> Option<String> {
    let is_kept = |name: &str| signature.callables().any(|kept| is_same_name(&kept.name, name));
    let others = class.methods.iter().filter(|own| !own.is_private && !is_kept(&own.name));
    let names = Vec::from_iter(others.map(|own| own.name.as_str())).join(", ");
    (!names.is_empty()).then(|| format!("took these for helpers, and left them out of the problem's methods: {names}"))
}

/// With the names that the other languages use.
fn callable(class: &Class, declared: &Declared) -> Result<Callable> {
    let mut callable = declared.callable().map_err(anyhow::Error::msg)?;
    if class.family == Family::Rust {
        let names = callable.parameters.iter_mut().map(|parameter| &mut parameter.name).chain([&mut callable.name]);
        for name in names {
            *name = regex!(r"\B_([a-z])")
                .replace_all(name, |found: &regex_lite::Captures| found[1].to_uppercase())
                .into_owned();
        }
    }
    Ok(callable)
}

/// Its methods that the examples call or the statement declares, and those others that are no helpers.
fn of_sequence(class: &Class, calls: &[&str], text: &str) -> Result<Signature> {
    let mut callables: Vec<Callable> = Vec::new();
    let mut methods = Vec::from_iter(&class.methods);
    methods.sort_by_key(|method| method.is_private);
    for declared in methods {
        let is_snake_case_of =
            |call: &str| class.family == Family::Rust && call != class.name && is_same_name(call, &declared.name);
        let called = calls.iter().find(|&&call| call == declared.name || is_snake_case_of(call));
        let own = match called {
            Some(name) => Some(Callable { name: name.to_string(), ..callable(class, declared)? }),
            None => callable(class, declared)
                .ok()
                .filter(|own| !class.is_helper(declared) || text.contains(&format!(" {}(", own.name))),
        };
        callables.extend(own.filter(|own| callables.iter().all(|other| other.name != own.name)));
    }
    Signature::of_class(&class.name, Conventions::LeetCode, callables).map_err(anyhow::Error::msg)
}

fn of_one_call(class: &Class, text: &str) -> Result<Signature> {
    let methods = class.methods.iter().filter(|method| method.name != class.name);
    let entries = Vec::from_iter(methods.filter(|method| class.is_entry(method) && !method.is_private));
    let of_method = |declared: &&Declared| {
        let signature = Signature::of_method(&class.name, Conventions::LeetCode, callable(class, declared)?);
        Ok(with_labels(signature.map_err(anyhow::Error::msg)?, text))
    };
    let mut signatures: Vec<Result<Signature>> = entries.iter().map(of_method).collect();
    let fits = |own: &Result<Signature>| own.as_ref().is_ok_and(|own| examples::read(text, own).is_ok());
    if signatures.iter().any(fits) {
        signatures.retain(fits);
    }
    if let [Ok(first), Ok(second), ..] = &signatures[..]
        && fits(&signatures[0])
    {
        bail!(
            "the examples fit both {} and {}; give --signature the starter code",
            first.methods[0].name,
            second.methods[0].name
        );
    }
    signatures.into_iter().next().unwrap_or_else(|| Err(anyhow!("{} has no public method", class.name)))
}

/// A solution may have renamed its parameters. The constraints use the statement's names.
fn with_labels(mut signature: Signature, text: &str) -> Signature {
    for (at, label) in examples::labels(text, &signature).into_iter().enumerate() {
        let label = label.and_then(|label| Signature::identifier(label).ok());
        if let Some(label) = label.filter(|label| !signature.input_names().contains(&label.as_str())) {
            signature.methods[0].parameters[at].name = label;
        }
    }
    signature
}
