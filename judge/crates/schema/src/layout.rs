//! Reads a layout: what a valid standard input looks like. docs/layouts.md has the language.

use judge_value::Value;
use winnow::Parser;
use winnow::combinator::{alt, eof, not, opt, peek, separated, terminated};
use winnow::token::{one_of, rest, take_till, take_while};

use super::alphabet::Alphabet;
use super::expression::{Expression, Span};
use super::forms;
use super::lexer::{
    Failure, Parsed, Text, check_depth, eat, is_next, keyword, name, parse_all, quoted, required, spaced, spaces,
    through, token, word,
};
use super::mistake::Mistake;
use super::model::{Bounds, Domain, Field, Node, ROOT, Repetition, Role, Schema, ScopeId, Term, Written};
use super::number::{Number, Operator};
use super::resolve::Resolver;
use super::sentinels;
use super::syntax::{expression, span};

const MAX_DECIMALS: i32 = 15;
const MAX_ITEMS: usize = 1000;

impl Schema {
    pub fn of_layout(layout: &str) -> Result<Self, Mistake> {
        let mut reader = Reader { schema: Self::empty(), items: 0 };
        parse_all(layout, |text: &mut Text| {
            reader.lines(text, ROOT)?;
            if text.is_empty() { Ok(()) } else { Err(Failure::at(text, "this } closes nothing")) }
        })?;
        Ok(Self { layout: Some(layout.trim().into()), ..reader.schema })
    }
}

/// Adds each item to the schema as it is read, so that a later one can name it.
struct Reader {
    schema: Schema,
    items: usize,
}

/// `n`, or `k in 2..n`.
struct Count<'a> {
    start: &'a str,
    counter: Option<&'a str>,
    span: Span,
}

impl Reader {
    /// Up to a `}` or the end, and there must be something.
    fn lines(&mut self, text: &mut Text, scope: ScopeId) -> Parsed<()> {
        let mut uncounted = Vec::new();
        loop {
            let comment = ('#', take_till(0.., '\n'));
            (spaces, opt(comment)).parse_next(text)?;
            if is_next(text, alt((eof, "}"))) {
                break;
            } else if eat(text, one_of([';', '\n'])) {
                self.end_line(scope);
            } else {
                let start = text.input;
                self.item(text, scope)?;
                if let [.., Node::Field(count), Node::Loop(repeat)] = self.schema.scopes[scope].nodes[..]
                    && self.schema.fields[count].role == Role::Count
                {
                    uncounted.push((repeat, start));
                }
            }
        }
        self.end_line(scope);
        for (repeat, start) in uncounted {
            let sentinel = sentinels::find(&self.schema, repeat).map_err(|cause| Failure::at(start, cause))?;
            self.schema.scopes[repeat].repetition.iter_mut().for_each(|it| it.sentinel = Some(sentinel.clone()));
        }
        let is_empty = self.schema.scopes[scope].nodes.is_empty();
        if is_empty { Err(Failure::expected(text, "an item, such as n=1..100")) } else { Ok(()) }
    }

    /// Does nothing on a line that has no item, or after a block.
    fn end_line(&mut self, scope: ScopeId) {
        let is_open = match self.schema.scopes[scope].nodes.last() {
            Some(Node::Field(_) | Node::Literal(_)) => true,
            Some(Node::Loop(inner)) => self.schema.is_array(*inner),
            Some(Node::LineEnd | Node::Either(_)) | None => false,
        };
        if is_open {
            self.schema.scopes[scope].nodes.push(Node::LineEnd);
        }
    }

    fn item(&mut self, text: &mut Text, scope: ScopeId) -> Parsed<()> {
        let start = text.input;
        text.state.operands = 0;
        self.items += 1;
        if self.items > MAX_ITEMS {
            return Err(Failure::at(start, format!("more than {MAX_ITEMS} items; use an array or a repeat")));
        }
        match opt(name).parse_next(text)? {
            Some(name) if text.starts_with(['=', '[']) => self.field(text, name, start, scope)?,
            Some("repeat") => return self.repeat(text, scope),
            Some("either") => return self.either(text, scope),
            Some(name) => {
                let what = format!("= after {name} (the word itself is written \"{name}\")");
                return Err(Failure::expected(text, &what));
            }
            None => self.schema.scopes[scope].nodes.push(Node::Literal(literal(text)?)),
        }
        let boundary = alt((eof.void(), one_of((char::is_whitespace, ';', '}')).void()));
        required("a space, a ; or the end of the line", peek(boundary)).parse_next(text)
    }

    /// Gives the place of its `{`.
    fn block<'a>(&mut self, text: &mut Text<'a>, scope: ScopeId) -> Parsed<&'a str> {
        let (_, open, _) = (white_space, peek(rest), required("{", '{')).parse_next(text)?;
        check_depth(self.schema.path(scope).len(), open)?;
        self.lines(text, scope)?;
        if eat(text, '}') { Ok(open) } else { Err(Failure::at(open, "this { is never closed; expected a }")) }
    }

    fn repeat(&mut self, text: &mut Text, scope: ScopeId) -> Parsed<()> {
        self.end_line(scope);
        let start = text.input;
        let inner = if is_next(text, spaced(alt((token("..").void(), (expression, token("..")).void())))) {
            let turns = spaced(span).parse_next(text)?;
            self.open_uncounted_loop(scope, &turns, start)?
        } else {
            let count = spaced(count).parse_next(text)?;
            self.open_loop(scope, &count, false)?
        };
        self.block(text, inner).map(drop)
    }

    /// Its count is a field all the same, so that it is generated and shrunk as any other is.
    fn open_uncounted_loop(&mut self, scope: ScopeId, turns: &Span, start: &str) -> Parsed<ScopeId> {
        check_fits(turns, 0, start)?;
        let bounds = self.bounds(turns, scope, start)?.with_least(Written::whole(0));
        let count = Field { name: "repeat".into(), scope, domain: Domain::Whole(bounds), role: Role::Count };
        let count = Term::of(self.schema.add_field(count));
        let repetition = Repetition { first: Term::whole(1), count, counter: None, is_array: false, sentinel: None };
        Ok(self.schema.add_scope(scope, Some(repetition)))
    }

    fn open_loop(&mut self, scope: ScopeId, count: &Count, is_array: bool) -> Parsed<ScopeId> {
        let bounds = self.bounds(&count.span, scope, count.start)?;
        let (first, last) = bounds.ends();
        let repetition = Repetition {
            count: match count.counter {
                Some(_) => Term::count_between(first.clone(), last),
                None => last,
            },
            first,
            counter: count.counter.map(|_| self.schema.fields.len()),
            is_array,
            sentinel: None,
        };
        let inner = self.schema.add_scope(scope, Some(repetition));
        if let Some(name) = count.counter {
            let domain = Domain::Whole(bounds);
            self.schema.add_field(Field { name: name.into(), scope: inner, domain, role: Role::Counter });
        }
        Ok(inner)
    }

    fn either(&mut self, text: &mut Text, scope: ScopeId) -> Parsed<()> {
        let mut forms = Vec::new();
        // A field after the last form may be called `or`.
        let or = || (white_space, keyword("or"), not(one_of(['=', '['])));
        while forms.is_empty() || eat(text, or()) {
            let form = self.schema.add_scope(scope, None);
            let open = self.block(text, form)?;
            forms::check(&self.schema, form, &forms).map_err(|cause| Failure::at(open, cause))?;
            forms.push(form);
        }
        if forms.len() < 2 {
            spaces(text)?;
            return Err(Failure::expected(text, "or { … }"));
        }
        self.schema.scopes[scope].nodes.push(Node::Either(forms));
        Ok(())
    }

    fn field(&mut self, text: &mut Text, name: &str, start: &str, mut scope: ScopeId) -> Parsed<()> {
        let is_taken = |field: &Field| {
            let is_array = self.schema.is_array(field.scope);
            let level = if is_array { self.schema.scopes[field.scope].parent } else { field.scope };
            field.name == name && !(is_array && field.role == Role::Counter) && self.schema.encloses(level, scope)
        };
        if self.schema.fields.iter().any(is_taken) {
            return Err(Failure::at(start, format!("{name} is already defined; expected a new name")));
        }
        if eat(text, '[') {
            let count = through("]", count).parse_next(text)?;
            scope = self.open_loop(scope, &count, true)?;
        }
        let what = if text.starts_with('[') { "= (a matrix is written repeat n { a[m]=0..9 })" } else { "=" };
        required(what, '=').parse_next(text)?;
        let domain = self.domain(text, scope)?;
        self.schema.add_field(Field { name: name.into(), scope, domain, role: Role::Value });
        Ok(())
    }

    fn domain(&mut self, text: &mut Text, scope: ScopeId) -> Parsed<Domain> {
        if eat(text, "chars(") {
            self.chars(text, scope)
        } else if eat(text, "oneof(") {
            choice(text)
        } else if eat(text, "real(") {
            self.real(text, scope)
        } else if is_next(text, one_of(['"', '\''])) {
            let start = text.input;
            let word = quoted(text)?;
            check_token(&word, start).map(|()| one_of_words(vec![word]))
        } else {
            self.integer(text, scope)
        }
    }

    fn integer(&mut self, text: &mut Text, scope: ScopeId) -> Parsed<Domain> {
        let start = text.input;
        let (span, typed) = span.with_taken().parse_next(text)?;
        if let Some(slip) = slip_in_integers(typed) {
            return Err(Failure::at(start, slip));
        }
        check_fits(&span, 0, start)?;
        Ok(Domain::Whole(self.bounds(&span, scope, start)?))
    }

    fn real(&mut self, text: &mut Text, scope: ScopeId) -> Parsed<Domain> {
        let start = text.input;
        let comma = required("a comma and the number of decimals, as in real(0..1, 3)", ',');
        let decimals = take_while(1.., '0'..='9').parse_to().verify(|&decimals: &i32| decimals <= MAX_DECIMALS);
        let what = format!("a number of decimals from 0 to {MAX_DECIMALS}");
        let (span, _, decimals) = through(")", (span, comma, required(&what, decimals))).parse_next(text)?;
        check_fits(&span, decimals, start)?;
        Ok(Domain::Real { bounds: self.bounds(&span, scope, start)?, decimals })
    }

    fn chars(&mut self, text: &mut Text, scope: ScopeId) -> Parsed<Domain> {
        let start = text.input;
        let letters = required("an alphabet, such as a-z", word);
        let comma = required("a comma and a length, as in chars(a-z, 1..50)", ',');
        let (letters, _, length_start, span) = through(")", (letters, comma, peek(rest), span)).parse_next(text)?;
        check_token(&letters, start)?;
        let is_quoted = start.trim_start().starts_with(['"', '\'']);
        if !is_quoted && (letters.contains("..") || (letters.starts_with('[') && letters.len() > 2)) {
            let cause = "write an alphabet as a-z or 0-9; if its dots or brackets are characters of it, quote it";
            return Err(Failure::at(start, cause));
        }
        let alphabet = Alphabet::parse(&letters).map_err(|cause| Failure::at(start, cause))?;
        let mut length = self.bounds(&span, scope, length_start)?;
        // An empty word leaves no token, so it can be read only where nothing else is allowed.
        if !span.is_exact() {
            let highs = length.high.iter().map(|bound| bound.term.clone());
            let least = Written { term: Term::Min(highs.chain([Term::whole(1)]).collect()), text: "1".into() };
            length = length.with_least(least);
        }
        Ok(Domain::Word { length, alphabet: Some(alphabet) })
    }

    fn bounds(&mut self, span: &Span, viewpoint: ScopeId, start: &str) -> Parsed<Bounds> {
        let resolved = Resolver::new(&mut self.schema, viewpoint).bounds(span);
        resolved.map_err(|misuse| Failure::at_name(start, &misuse.name, misuse.cause))
    }
}

/// Line breaks too.
fn white_space(text: &mut Text) -> Parsed<()> {
    take_while(0.., char::is_whitespace).void().parse_next(text)
}

fn literal(text: &mut Text) -> Parsed<String> {
    let start = text.input;
    let number = take_while(1.., ('0'..='9', '-')).map(String::from);
    let literal = required("an item, such as n=1..100, 1 or \"?\"", alt((quoted, number))).parse_next(text)?;
    check_token(&literal, start).map(|()| literal)
}

fn choice(text: &mut Text) -> Parsed<Domain> {
    let start = text.input;
    let words = separated(1.., required("a word or a number", word), token(','));
    let words: Vec<String> = through(")", words).parse_next(text)?;
    words.iter().try_for_each(|word| check_token(word, start))?;
    Ok(one_of_words(words))
}

fn one_of_words(words: Vec<String>) -> Domain {
    // 007 must print as it was written.
    let as_number = |word: &String| word.parse().ok().filter(|number: &i64| number.to_string() == *word);
    let numbers: Option<Vec<Value>> = words.iter().map(|word| as_number(word).map(Value::Int)).collect();
    let mut values = numbers.unwrap_or_else(|| words.iter().cloned().map(Value::String).collect());
    values.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
    values.dedup();
    Domain::Choice { values, written: words.join(", ") }
}

fn count<'a>(text: &mut Text<'a>) -> Parsed<Count<'a>> {
    let start = text.input;
    let counter = opt(terminated(name, keyword("in"))).parse_next(text)?;
    let span = match counter {
        Some(_) => span(text)?,
        None => Span { low: vec![Expression::whole(1)], high: vec![expression(text)?] },
    };
    spaces(text)?;
    if counter.is_none() && text.starts_with("..") {
        return Err(Failure::at(text, "expected one count, or a name for each step as in k in 2..n"));
    }
    if span.low.is_empty() || span.high.is_empty() {
        return Err(Failure::expected(text, "both ends of the range"));
    }
    Ok(Count { start, counter, span })
}

fn check_token(token: &str, start: &str) -> Parsed<()> {
    let is_one_word = !token.is_empty() && !token.contains(char::is_whitespace);
    if is_one_word { Ok(()) } else { Err(Failure::at(start, "expected one word, with no space in it")) }
}

fn check_fits(span: &Span, decimals: i32, start: &str) -> Parsed<()> {
    let unit = Number::Whole(10i128.pow(decimals as u32));
    let longs = Number::from(i64::MIN)..=Number::from(i64::MAX);
    let is_beyond = |bound: &Expression| match bound {
        Expression::Number(number) => !longs.contains(&number.apply(Operator::Multiply, unit)),
        _ => false,
    };
    if span.low.iter().chain(&span.high).any(is_beyond) {
        return Err(Failure::at(start, "expected a number that fits in 64 bits; a longer one is chars(0-9, 1..100)"));
    }
    Ok(())
}

/// What is valid arithmetic, and surely not what was meant.
fn slip_in_integers(typed: &str) -> Option<&'static str> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_decimal =
        |end: &str| end.trim_start_matches('-').split_once('.').is_some_and(|(a, b)| is_digits(a) && is_digits(b));
    if typed.split("..").any(is_decimal) {
        return Some("this is an integer; for decimals, write real(0..1, 3)");
    }
    let (low, _) = typed.split_once('-').filter(|_| !typed.contains(".."))?;
    is_digits(low).then_some("a range has two dots, as in 1..50")
}
