//! Reads expressions, ranges and conditions. Layouts, rules and constraints are all made of them.

use winnow::Parser;
use winnow::combinator::{self, Infix, Prefix, alt, cond, eof, not, opt, peek, preceded, separated, terminated};
use winnow::token::{one_of, take_while};

use super::expression::{Connective, Expression, Function, Positions, Relation, Span};
use super::lexer::{Failure, Parsed, Text, eat, is_next, keyword, name, parse_all, quoted, required, through, token};
use super::number::{Number, Operator};

/// In one item or rule. This bounds the depth of an expression, and so every recursion over it.
const MAX_OPERANDS: usize = 500;
/// Of comparisons in one rule, and of arguments to one function. Each is held against the others.
const MAX_PARTS: usize = 64;

const AN_OPERAND: &str = "a number or a name";
const MINUS: [char; 2] = ['-', '−'];

impl Expression {
    /// A number such as `12`, `-0.5` or `1e9`.
    pub fn number(text: &str) -> Option<Self> {
        parse_all(text, expression).ok().filter(|expression| matches!(expression, Self::Number(_)))
    }
}

/// An expression, or comparisons of them that `and`, `or`, `not` and `implies` join.
pub fn condition(text: &mut Text) -> Parsed<Expression> {
    joined(text, &[Connective::Implies, Connective::Or, Connective::And])
}

/// The connectives go from the loosest to the tightest.
fn joined(text: &mut Text, connectives: &[Connective]) -> Parsed<Expression> {
    let Some((&connective, tighter)) = connectives.split_first() else { return negation(text) };
    let left = joined(text, tighter)?;
    if !eat(text, keyword(connective.name())) {
        return Ok(left);
    }
    Ok(Expression::Logic(left.into(), connective, joined(text, connectives)?.into()))
}

fn negation(text: &mut Text) -> Parsed<Expression> {
    // Before an operator or an index, `not` is the name of a field.
    let start_of_operand = one_of((char::is_alphanumeric, ['_', '(', '"', '\'']));
    if !eat(text, (keyword("not"), peek(token(start_of_operand)))) {
        return chain(text);
    }
    count_operands(text, 1)?;
    Ok(Expression::Not(negation(text)?.into()))
}

/// `1 <= l < r` stands for `1 <= l and l < r`.
fn chain(text: &mut Text) -> Parsed<Expression> {
    let mut links = Vec::new();
    let mut left = expression(text)?;
    let mut copied = 0;
    while let Some(relation) = opt(relation).parse_next(text)? {
        if links.len() == MAX_PARTS {
            return Err(Failure::at(text, format!("more than {MAX_PARTS} comparisons in one rule")));
        }
        count_operands(text, copied)?;
        let before = text.state.operands;
        let right = expression(text)?;
        // Chains inside chains would double at each level.
        copied = text.state.operands - before - 1;
        links.push(Expression::Compare(left.into(), relation, right.clone().into()));
        left = right;
    }
    let and = |later: Expression, link: Expression| Expression::Logic(link.into(), Connective::And, later.into());
    Ok(links.into_iter().rev().reduce(and).unwrap_or(left))
}

fn relation(text: &mut Text) -> Parsed<Relation> {
    let sign = alt((
        alt(["<=", "≤"]).value(Relation::AtMost),
        alt([">=", "≥"]).value(Relation::AtLeast),
        alt(["==", "="]).value(Relation::Equal),
        alt(["!=", "≠"]).value(Relation::Unequal),
        "<".value(Relation::Less),
        ">".value(Relation::Greater),
    ));
    token(sign).parse_next(text)
}

/// `1..n`, either end of which may be left out, or one value.
pub fn span(text: &mut Text) -> Parsed<Span> {
    let start = text.input;
    let low = cond(!is_next(text, ".."), expression).parse_next(text)?;
    if let (false, Some(only)) = (eat(text, ".."), &low) {
        return Ok(Span::exactly(only.clone()));
    }
    if text.starts_with('.') {
        return Err(Failure::at(text, "a range has two dots, as in 1..50"));
    }
    eat(text, '=');
    let is_open = is_next(text, eof) || is_next(text, one_of((char::is_whitespace, [',', ';', ')', ']', '{', '}'])));
    let high = cond(!is_open, expression).parse_next(text)?;
    let bounds = |end: Option<Expression>, joined_by| match end {
        Some(Expression::Call(function, bounds)) if function == joined_by && bounds.len() > 1 => bounds,
        end => Vec::from_iter(end),
    };
    let span = Span { low: bounds(low, Function::Max), high: bounds(high, Function::Min) };
    if span.is_empty() { Err(Failure::at(start, format!("the range {span} is empty"))) } else { Ok(span) }
}

/// An operator with a higher number binds more tightly.
pub fn expression(text: &mut Text) -> Parsed<Expression> {
    use Operator::*;
    let negate = Prefix(3, |_, operand| Ok(Expression::whole(0).apply(Subtract, operand)));
    let prefix = required(AN_OPERAND, one_of(MINUS).value(negate));
    let infix = token(alt((
        alt(["^", "**"]).value(Infix::Right(4, |text, a, b| combine(text, a, Power, b))),
        one_of(['*', '×', '⋅', '·']).value(Infix::Left(2, |text, a, b| combine(text, a, Multiply, b))),
        '/'.value(Infix::Left(2, |text, a, b| combine(text, a, Divide, b))),
        '%'.value(Infix::Left(2, |text, a, b| combine(text, a, Remainder, b))),
        '+'.value(Infix::Left(1, |text, a, b| combine(text, a, Add, b))),
        one_of(MINUS).value(Infix::Left(1, |text, a, b| combine(text, a, Subtract, b))),
    )));
    combinator::expression(operand).prefix(prefix).infix(infix).parse_next(text)
}

fn combine(text: &mut Text, left: Expression, operator: Operator, right: Expression) -> Parsed<Expression> {
    match left.apply(operator, right) {
        Expression::Number(number) if !number.real().is_finite() => {
            Err(Failure::at(text, "this divides by zero, or is too large"))
        }
        combined => Ok(combined),
    }
}

/// It is tried before a prefix too, so every level of recursion is counted here.
fn operand(text: &mut Text) -> Parsed<Expression> {
    count_operands(text, 1)?;
    token(alt((atom, preceded('+', required(AN_OPERAND, atom))))).parse_next(text)
}

fn count_operands(text: &mut Text, more: usize) -> Parsed<()> {
    text.state.operands += more;
    if text.state.operands > MAX_OPERANDS {
        return Err(Failure::at(text, format!("more than {MAX_OPERANDS} operands in one item or rule")));
    }
    Ok(())
}

fn atom(text: &mut Text) -> Parsed<Expression> {
    alt((
        preceded('(', through(")", condition)),
        quoted.map(Expression::Text),
        call,
        name_or_element,
        number.map(Expression::Number),
    ))
    .parse_next(text)
}

fn name_or_element(text: &mut Text) -> Parsed<Expression> {
    let name = name(text)?.into();
    let indices: Vec<Expression> = combinator::repeat(0.., preceded('[', through("]", expression))).parse_next(text)?;
    Ok(if indices.is_empty() { Expression::Name(name) } else { Expression::Element(name, indices) })
}

fn call(text: &mut Text) -> Parsed<Expression> {
    let start = text.input;
    let name = terminated(name, '(').parse_next(text)?;
    let Some(function) = Function::named(name) else {
        let known = Function::WRITTEN.map(Function::name).join(", ");
        return Err(Failure::at(start, format!("there is no function {name}; expected one of {known}")));
    };
    let inside = |text: &mut Text| match opt(terminated(self::name, keyword("in"))).parse_next(text)? {
        Some(variable) => quantified(text, function, variable),
        None => Ok(Expression::Call(function, arguments(text)?)),
    };
    through(")", inside).parse_next(text)
}

/// What follows `all(i in`.
fn quantified(text: &mut Text, function: Function, variable: &str) -> Parsed<Expression> {
    let dots = required("a range, as in i in 1..n", "..");
    let (first, _, last, _, body) = (expression, dots, expression, required(":", ':'), condition).parse_next(text)?;
    Ok(Expression::Quantified(function, Positions { variable: variable.into(), first, last }.into(), body.into()))
}

/// Of a function or a property.
pub fn arguments(text: &mut Text) -> Parsed<Vec<Expression>> {
    let listed = separated(1..=MAX_PARTS, condition, token(',')).parse_next(text)?;
    if eat(text, ',') { Err(Failure::at(text, format!("more than {MAX_PARTS} arguments"))) } else { Ok(listed) }
}

/// `2e5` is an integer, and `2.0` is not.
fn number(text: &mut Text) -> Parsed<Number> {
    let start = text.input;
    let digits = |least: usize| take_while(least.., ('0'..='9', '_'));
    let fraction = |least| ('.', not('.'), digits(least)).take();
    let mantissa = alt((terminated(digits(1), opt(fraction(0))), fraction(1)));
    let exponent = (one_of(['e', 'E']), opt(one_of(['+', '-'])), one_of('0'..='9'), digits(0));
    let (exponent, written) = preceded(mantissa, opt(exponent)).with_taken().parse_next(text)?;
    let written = written.replace('_', "");
    let real = written.parse::<f64>().ok().filter(|real| real.is_finite());
    let real = real.ok_or_else(|| Failure::at(start, "this number is too large"))?;
    let is_whole = exponent.is_some() && real.fract() == 0.0 && real < 1e22;
    Ok(match written.parse() {
        Ok(exact) => Number::Whole(exact),
        Err(_) if is_whole => Number::Whole(real as i128),
        Err(_) => Number::Real(real),
    })
}

#[cfg(test)]
mod tests {
    use judge_value::arbitrary;
    use proptest::prelude::*;

    use super::*;
    use crate::lexer::spaced;
    use crate::mistake::Mistake;

    fn span(text: &str) -> Result<Span, Mistake> {
        parse_all(text, spaced(super::span))
    }

    #[test]
    fn numbers_are_exact_and_operators_bind_as_usual() {
        for (text, meaning) in [
            ("-10^18 .. 2^63-1", "-1000000000000000000..9223372036854775807"),
            (".5..2.5e5", "0.5..250000"),
            ("2*10**5+7/2-2^3^2", "199491"),
            ("max(1, k)..=min(n*(n-1)/2, 1_000)", "max(1, k)..min(n*(n-1)/2, 1000)"),
            ("..a-(b-c)%2", "..a-(b-c)%2"),
        ] {
            assert_eq!(span(text).unwrap().to_string(), meaning);
        }
        for bad in ["5..1", "1...5", "1..1,000", "1/0", "1e999", "root(n)", "+-5"] {
            assert!(span(bad).is_err(), "{bad}");
        }
        for endless in ["(", "n+", "n^", "-", "abs(", "--------(", "(not ", "a[", "all(i in 1..2: "] {
            let cause = span(&endless.repeat(9999)).unwrap_err().cause;
            assert!(cause.contains("operands") || cause.contains("nested deeper"), "{endless}: {cause}");
        }
    }

    proptest! {
        #![proptest_config(arbitrary::seeded())]

        #[test]
        fn whatever_is_accepted_prints_as_itself(text in arbitrary::noise(&["..", "n", "-", "9", "^", "*", "count(a)", "min(", ",", "(", ")", "[", "]", "<", " or ", "not "])) {
            if let Ok(read) = span(&text) {
                prop_assert_eq!(span(&read.to_string()), Ok(read));
            }
        }
    }
}
