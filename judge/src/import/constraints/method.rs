//! Gives a method the constraints and rules that its statement's sentences say.

use super::adoption::{Sentence, Sentences};
use super::facts::{Fact, Kind, Variable, characters_of};
use super::{bounds, characters};
use crate::import::notation;
use crate::problem::schema::{Alphabet, Constraint, Expression, Function, Relation, Span};
use crate::problem::{Method, Scalar, Signature, Value};

/// The method with its constraints, and the sentences that they do not express.
pub fn understand(signature: &Signature, sentences: &[String], inputs: &[Vec<Value>]) -> (Method, Vec<String>) {
    let variables = variables(signature);
    let sentence = |shown: &String| {
        let text = marked(&notation::plain(&shown.replace('$', "\u{ff04}").replace("'\u{ff04}'", "'$'")), signature);
        Sentence {
            shown: shown.clone(),
            clauses: notation::sentences(&text).into_iter().map(String::from).collect(),
            place: 0,
        }
    };
    let sentences = Sentences { all: sentences.iter().map(sentence).collect(), is_directed: false };
    let fits = |facts: &[Fact]| {
        method(signature, &variables, facts)
            .is_some_and(|method| inputs.iter().all(|input| method.check(input).is_ok()))
    };
    let (facts, unchecked) = sentences.adopt(&variables, &[], Vec::new(), fits);
    (method(signature, &variables, &facts).unwrap_or_else(|| Method::unconstrained(signature.clone())), unchecked)
}

fn variables(signature: &Signature) -> Vec<Variable> {
    let variables = signature.parameters.iter().map(|parameter| Variable {
        name: parameter.name.clone(),
        base: parameter.name.clone(),
        fixed: Vec::new(),
        kind: match parameter.kind.scalar() {
            Scalar::Int | Scalar::Long => Kind::Integer,
            Scalar::Double => Kind::Real,
            Scalar::String => Kind::Word,
            Scalar::Char => Kind::Character,
            Scalar::Bool => Kind::Truth,
        },
        loops: Vec::from_iter(parameter.kind.is_array().then(|| format!("the index of {}", parameter.name))),
        is_array: parameter.kind.is_array(),
        is_in_tests: false,
        place: 0,
    });
    variables.collect()
}

/// Parameters and lone letters are variables, unless they are there as words.
fn marked(text: &str, signature: &Signature) -> String {
    let names = signature.parameter_names();
    notation::marked(text, |word, before, after| {
        let starts_sentence = before.is_empty() || before.ends_with(". ");
        // Authors slip in a name's capitals, and in whether it is a plural.
        let stem = |name: &str| name.to_lowercase().trim_end_matches('s').to_owned();
        let is_subject = starts_sentence || regex!(r"\belements? (?:of|in) $").is_match(before);
        let alike = names.iter().find(|name| name.len() > 1 && is_subject && stem(name) == stem(word));
        let name = names.iter().find(|name| **name == word).or(alike).copied();
        let is_word = match word.to_lowercase().as_str() {
            "a" => notation::follows_article(after),
            "number" | "length" | "size" | "sum" | "total" | "value" | "range" => {
                after.starts_with(" of ") || regex!(r"\b(?:each|an?|the|same) $").is_match(before)
            }
            "elements" | "characters" | "letters" | "digits" | "numbers" | "values" | "spaces" | "points"
            | "strings" => {
                !starts_sentence
                    && !regex!(r"(?:(?:element|character|length|\w+s) (?:of|in)|\bas|\band|,) $").is_match(before)
            }
            _ => false,
        };
        name.or(Some(word).filter(|word| word.len() == 1)).filter(|_| !is_word).map(|name| format!("${name}"))
    })
}

/// `None` if a fact does not suit its parameter's type.
fn method(signature: &Signature, variables: &[Variable], facts: &[Fact]) -> Option<Method> {
    let mut constraints = vec![Constraint::default(); variables.len()];
    let mut rules = Vec::new();
    for fact in facts {
        match fact {
            Fact::Compare(left, relation, right) => {
                let is_bound = narrow(signature, &mut constraints, left, *relation, right)
                    .or_else(|| narrow(signature, &mut constraints, right, relation.mirrored(), left));
                rules.extend(fact.as_rule().filter(|_| is_bound.is_none()));
            }
            Fact::Property("distinct", arguments) if arguments.len() == 1 => {
                constraints[signature.position(arguments[0].names()[0])?].distinct = true
            }
            Fact::Property(..) => rules.extend(fact.as_rule()),
            Fact::Rectangular(name) => constraints[signature.position(name)?].rectangular = true,
            Fact::OneOf(name, values) if variables[signature.position(name)?].kind == Kind::Word => {
                let letters = values.iter().map(|value| value.parse().ok()).collect::<Option<_>>()?;
                let constraint = &mut constraints[signature.position(name)?];
                constraint.chars = Alphabet::parse(&characters::spell(&letters)).ok();
                constraint.length = Span::exactly(Expression::whole(1));
            }
            Fact::OneOf(name, values) => constraints[signature.position(name)?].range.narrow(&unbroken_range(values)?),
            Fact::Word(name) => (!variables[signature.position(name)?].is_number()).then_some(())?,
            Fact::Decimals(..) => return None,
            Fact::Characters(..) | Fact::Alias(..) => {}
        }
    }
    for (index, constraint) in constraints.iter_mut().enumerate() {
        let allowed = characters_of(&variables[index].name, facts);
        let alphabet = allowed.map(|allowed| Alphabet::parse(&characters::spell(&allowed))).transpose().ok()?;
        constraint.chars = constraint.chars.take().or(alphabet);
        constraint.suits(signature, index).then_some(())?;
    }
    let mut method = Method::new(signature.clone(), constraints).ok()?;
    rules.iter().try_for_each(|rule| method.schema.add_rule(rule)).ok()?;
    Some(method)
}

/// Puts a comparison among the constraints, if they can hold it.
fn narrow(
    signature: &Signature,
    constraints: &mut [Constraint],
    subject: &Expression,
    relation: Relation,
    bound: &Expression,
) -> Option<()> {
    let name = *subject.names().first()?;
    let index = signature.position(name)?;
    let mut narrowed = constraints[index].clone();
    let is_real = |name: &str| {
        signature.position(name).is_some_and(|at| signature.parameters[at].kind.scalar() == Scalar::Double)
    };
    let span = match subject {
        Expression::Name(_) => &mut narrowed.range,
        _ if *subject == Function::Count.of(name) => &mut narrowed.count,
        _ if *subject == Function::Length.of(name) => &mut narrowed.length,
        _ => return None,
    };
    // In a bound, the length of an array's strings is that of the first.
    let is_ragged = |name: &str| {
        let other = signature.position(name).filter(|&at| signature.parameters[at].kind.is_array());
        other.is_some_and(|at| !constraints[at].rectangular)
            && bound.to_string().contains(&Function::Length.of(name).to_string())
    };
    if bound.names().into_iter().any(is_ragged) {
        return None;
    }
    let is_whole = !is_real(name) && !bound.names().into_iter().any(is_real);
    span.narrow(&bounds::span(relation, bound, is_whole)?);
    narrowed.suits(signature, index).then(|| constraints[index] = narrowed)
}

/// "0, 1 or 2".
fn unbroken_range(values: &[String]) -> Option<Span> {
    let mut numbers: Vec<i128> = values.iter().map(|value| value.parse().ok()).collect::<Option<_>>()?;
    numbers.sort_unstable();
    let end = |number: &i128| vec![Expression::whole(*number)];
    let is_unbroken = numbers.windows(2).all(|pair| pair[0] + 1 == pair[1]);
    is_unbroken.then_some(Span { low: end(numbers.first()?), high: end(numbers.last()?) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::literal::{Cursor, Notation};
    use crate::problem::schema::tests::constrained;

    const SIGNATURE: &str = "int f(int n, int[] a, int[] b, String[] grid, String s)";

    fn understood(sentences: &[&str]) -> (Method, Vec<String>) {
        let signature = Signature::parse("A", SIGNATURE).unwrap();
        let example = Cursor::new("2 {0,1} {1,1} {ab,ba} a", Notation::Typed).arguments(&signature).unwrap();
        understand(&signature, &sentences.iter().map(|sentence| sentence.to_string()).collect::<Vec<_>>(), &[example])
    }

    #[test]
    fn common_sentences() {
        type Rules<'a> = &'a [(&'a str, &'a str, &'a str)];
        let table: &[(&str, Rules)] = &[
            ("n will be between 1 and 1,000,000,000 (10^9), inclusive.", &[("n", "range", "1..1000000000")]),
            ("n is less than the number of elements in grid + 1", &[("n", "range", "..count(grid)")]),
            ("a and b will each contain between 1 and 9 elements.", &[("a", "count", "1..9"), ("b", "count", "1..9")]),
            ("Each element of a will be between 0 and n-1, inclusive.", &[("a", "range", "0..n-1")]),
            ("b will contain the same number of elements as a.", &[("b", "count", "count(a)")]),
            ("No two elements of a will be equal.", &[("a", "distinct", "true")]),
            ("All elements of grid will have the same length.", &[("grid", "rectangular", "true")]),
            ("Each character in each element of grid will be 'a', 'b', '-' or a space.", &[("grid", "chars", " ab-")]),
            ("s will consist of lowercase letters ('a'-'e') and digits only.", &[("s", "chars", "0-9a-e")]),
            (
                "s will contain between 1 and 5 lowercase letters, inclusive.",
                &[("s", "length", "1..5"), ("s", "chars", "a-z")],
            ),
            (
                "Each element of grid will contain exactly M characters, where M is the number of elements in grid.",
                &[("grid", "length", "count(grid)")],
            ),
            ("a will contain K elements, where K is between 2 and 7, inclusive.", &[("a", "count", "2..7")]),
        ];
        for (sentence, rules) in table {
            assert_eq!(understood(&[sentence]), (constrained(SIGNATURE, rules), Vec::new()), "{sentence}");
        }
    }

    #[test]
    fn what_constraints_cannot_say_becomes_a_rule() {
        for (sentence, rules) in [
            ("n will be a prime, and will be even.", &["prime(n)", "n%2 == 0"][..]),
            ("The sum of all elements of a will not exceed 2*n.", &["sum(a) <= 2*n"]),
            ("For each i, a[i] will be less than or equal to b[i].", &["a <= b"]),
            ("The elements of a will be in strictly ascending order.", &["increasing(a)"]),
            ("b will be sorted in ascending order.", &["sorted(b)"]),
            ("At least one character in s will be 'a'.", &["occurs(s, \"a\") >= 1"]),
            ("For all i and j, grid[i][j] will be equal to grid[j][i].", &["symmetric(grid)"]),
            ("Character i of element i of grid will be 'a'.", &["diagonal(grid, \"a\")"]),
            ("All points represented by a and b will be distinct.", &["distinct(a, b)"]),
            ("Each element of grid will contain at least one 'a' or '^'.", &[r#"matches(grid, ".*[\\^a].*")"#]),
            ("grid will contain at least one lowercase letter.", &[r#"sum(matches(grid, ".*[a-z].*")) > 0"#]),
            ("No element of grid will end with '0'. For example, not \"10\".", &[r#"matches(grid, "(.*[^0])?")"#]),
            ("The first character of s will be a letter.", &[r#"matches(s, "[A-Za-z].*")"#]),
            (
                "s will not contain leading or consecutive spaces.",
                &[r#"matches(s, "([^ ].*)?")"#, r#"occurs(s, "  ") == 0"#],
            ),
            ("There will be exactly two 'a' characters in grid.", &["occurs(grid, \"a\") == 2"]),
        ] {
            let (method, unchecked) = understood(&[sentence]);
            assert_eq!(
                (&method.schema.written_rules[..], unchecked.len()),
                (&Vec::from_iter(rules.iter().map(|rule| rule.to_string()))[..], 0),
                "{sentence}"
            );
        }
    }

    #[test]
    fn anything_doubtful_stays_text() {
        for sentence in [
            "n will be between 3 and 9, inclusive.",
            "n will be between 1 and 9, inclusive, or will be lucky.",
            "n will be between 1 and 9, exclusive.",
            "n will be between 1 and M, inclusive.",
            "Each element of grid will contain exactly one 'a'.",
            "Element i of grid will not contain i.",
            "The first and last characters of s will be 'a' and 'b', respectively.",
            "The i-th character of the first element of grid will be 'a'.",
            "s will contain at least one letter that is found in grid.",
            "s will be between 0 and 9, inclusive.",
            "a and b will be distinct.",
            "All elements of a and grid will be distinct.",
            "Each element of b will be distinct.",
        ] {
            let (method, unchecked) = understood(&[sentence]);
            assert_eq!(unchecked, [sentence]);
            assert!(method.constraints.iter().all(|constraint| *constraint == Constraint::default()), "{sentence}");
        }
    }
}
