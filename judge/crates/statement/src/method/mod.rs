//! Gives a method the constraints and rules that its statement's sentences say.

mod columns;
mod written;

use std::collections::BTreeSet;

use judge_schema::{Constraint, Method};
use judge_value::{CALLS, Parameter, Scalar, Signature, Value};

use crate::facts::Fact;
use crate::formula::{Formula, Range, apply, whole};
use crate::grammar::tokens;
use crate::inputs::{Form, Inputs, Kind, Loop, Variable};
use crate::meaning::{only, singular};
use crate::notation;
use crate::reading::Reader;
use crate::sentence::{Role, Sentence};
use crate::story::Story;
use crate::understanding::{Understanding, settled};

/// What a statement says of a method's input, as it is typed.
#[derive(Default)]
pub struct InputProse {
    /// Its constraints.
    pub sentences: Vec<String>,
    /// The text before its examples, if that may say more.
    pub legend: String,
}

pub fn understand(signature: &Signature, prose: &InputProse, examples: &[Vec<Value>]) -> Understanding<Method> {
    let (mut inputs, parameters) = inputs(signature, prose, examples);
    // A dollar is no formula here.
    let without_dollars = |text: &str| text.replace('$', "\u{ff04}").replace("'\u{ff04}'", "'$'");
    // A subscript that was lowered on the page has no braces in its text.
    let plain =
        |text: &str| notation::plain(&regex!(r"\b(\w+)_([ij][-+]1)\b").replace_all(&without_dollars(text), "$1[$2]"));
    let others = other_names(&inputs, &prose.sentences.join("\n"));
    let tokens = |text: &str| tokens(text, &|word| naming(&inputs, &others, word));
    let constraints = Vec::from_iter(prose.sentences.iter().map(|text| plain(text)));
    let mut sentences = Vec::new();
    for (shown, text) in prose.sentences.iter().zip(&constraints) {
        sentences.extend(
            notation::sentences(text)
                .into_iter()
                .map(|text| Sentence::of_claims(shown.clone(), tokens(text), 0, Role::Constraint)),
        );
    }
    let story = Story::of(&Vec::from_iter(prose.legend.lines().map(plain)), &constraints, &[], &tokens);
    sentences.extend(story.promises(0));
    story.inform(&mut inputs);
    let fitting = |facts: &[Fact]| {
        written::method(signature, &inputs, &parameters, facts)
            .filter(|method| examples.iter().all(|own| method.check(own).is_ok()))
    };
    let fits = |facts: &[Fact]| fitting(facts).is_some();
    let mut reader = Reader::new(&inputs, &fits);
    let unread = reader.read(&sentences, &story.assumptions);
    let understanding = settled(&reader, &sentences, unread, &story, &fitting, |method| &method.schema);
    understanding
        .unwrap_or_else(|| Understanding::of_nothing(Method::unconstrained(signature.clone()), &prose.sentences))
}

/// Also each variable's name and type: the parameters, and then the columns.
fn inputs(signature: &Signature, prose: &InputProse, examples: &[Vec<Value>]) -> (Inputs, Vec<Parameter>) {
    let mut inputs = Inputs { is_method: true, ..Inputs::default() };
    let mut parameters = signature.variables();
    for (index, parameter) in parameters.iter().enumerate() {
        let depth = parameter.kind.depth();
        let loops = (inputs.loops.len()..).take(depth).collect();
        for axis in 0..depth {
            let size =
                apply(if axis == 0 { "count" } else { "width" }, [Formula::Cell(index, vec![Formula::Each; axis])]);
            inputs.loops.push(Loop {
                range: Range { first: whole(0), last: size.plus(-1) },
                counter: String::new(),
                is_tests: false,
                is_uncounted: false,
            });
        }
        let nouns =
            parameter.kind.nodes().map(|nodes| vec!["node".into(), nodes.name().to_lowercase().replace("node", "")]);
        // A class's arguments are said of each call.
        let arrays = if parameter.name == CALLS { 0 } else { depth };
        inputs.variables.push(Variable {
            loops,
            arrays,
            nouns: nouns.unwrap_or_default(),
            ..variable(parameter, &parameter.name)
        });
    }
    let text = [std::slice::from_ref(&prose.legend), &prose.sentences].concat().join("\n");
    for (index, array) in signature.variables().iter().enumerate() {
        for base in columns::bases(signature, array, &text, examples) {
            let name = if parameters.iter().any(|own| own.name == base) {
                format!("{}_{base}", array.name)
            } else {
                base.clone()
            };
            let column = Parameter { name, kind: Constraint::column_type(&array.kind).unwrap_or(&array.kind).clone() };
            inputs.variables[index].columns.push(parameters.len());
            inputs
                .variables
                .push(Variable { loops: inputs.variables[index].loops[..1].to_vec(), ..variable(&column, &base) });
            parameters.push(column);
        }
        if array.kind.has_elements() {
            inputs
                .counted
                .push((singular(&array.name.to_lowercase()), apply("count", [Formula::Cell(index, Vec::new())])));
        }
    }
    for method in signature.methods.iter().filter(|_| signature.single().is_none()) {
        let position = |parameter: &Parameter| parameters.iter().position(|own| own.name == parameter.name);
        let variables = method.parameters.iter().filter_map(position).collect();
        let words =
            regex!(r"(?-i)[A-Za-z][a-z]*").find_iter(&method.name).map(|word| word.as_str().to_lowercase()).collect();
        inputs.forms.push(Form { tag: 0, value: Formula::Text(method.name.clone()), variables, words });
    }
    (inputs, parameters)
}

fn variable(parameter: &Parameter, base: &str) -> Variable {
    let kind = match parameter.kind.scalar() {
        Some(Scalar::Int | Scalar::Long) => Kind::Integer,
        Some(Scalar::Double) => Kind::Real,
        Some(Scalar::Char) => Kind::Character,
        Some(Scalar::Bool) => Kind::Truth,
        Some(Scalar::String) | None => Kind::Word,
    };
    Variable { name: parameter.name.clone(), base: base.into(), kind, ..Variable::default() }
}

/// What the constraints call a parameter that they never name, and the other words that they compare.
fn other_names(inputs: &Inputs, constraints: &str) -> Vec<(String, String)> {
    let is_base = |word: &&str| inputs.variables.iter().any(|own| own.base == *word);
    let found = |pattern: &regex_lite::Regex| {
        BTreeSet::from_iter(pattern.captures_iter(constraints).map(|found| found.extract::<1>().1[0]))
    };
    let words = found(regex!(r"(\w+)"));
    let unnamed = Vec::from_iter(inputs.variables.iter().filter(|own| !words.contains(&*own.base)));
    let arrays = Vec::from_iter(found(regex!(r"(\w+)(?:\[\w+\]|\.length)")).into_iter().filter(|word| !is_base(word)));
    let meant = |word: &str| {
        let is_renamed = |own: &Variable| own.arrays > 0 && arrays == [word];
        let fitting = unnamed.iter().filter(|own| is_renamed(own) || (word.len() > 2 && own.base.starts_with(word)));
        only(fitting.collect()).map_or(word.into(), |own| own.base.clone())
    };
    let compared = found(regex!(r" ([a-z]{2,}) ?<"));
    arrays.iter().chain(&compared).map(|word| (word.to_string(), meant(word))).collect()
}

/// The variable that a word names, and the subscript that is typed as part of it.
fn naming(inputs: &Inputs, others: &[(String, String)], word: &str) -> Option<(String, Option<String>)> {
    let bases = || inputs.variables.iter().filter(|own| own.name != CALLS).map(|own| &own.base);
    let is_column = |base: &str| inputs.variables.iter().any(|own| own.base == base && own.arrays < own.loops.len());
    let column = matched!(word, r"(?-i)(\w+?)_?([ij])").filter(|[base, _]| is_column(base));
    // Authors slip in a name's capitals, and in whether it is a plural.
    let stem = |name: &str| name.to_lowercase().trim_end_matches('s').to_owned();
    let exact = bases().find(|base| *base == word).map(|base| (base.clone(), None));
    let alike = bases().find(|base| base.len() > 1 && stem(base) == stem(word));
    let other = others.iter().find(|(own, _)| own == word).map(|(_, base)| base);
    exact
        .or(column.map(|[base, subscript]| (base.into(), Some(subscript.into()))))
        .or(alike.or(other).map(|base| (base.clone(), None)))
}
