//! The grammar of one sentence: a subject, a verb, and what is said of the subject.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::{Reader, characters};
use crate::language::pattern;
use crate::problem::Scalar;
use crate::problem::schema::{Expression, Function, Number, Span};

/// Matches all of a text, in any letter case.
macro_rules! matched {
    ($text:expr, $($part:literal),+) => {{
        static WHOLE: LazyLock<Regex> = LazyLock::new(|| pattern(concat!("(?i)^(?:", $($part),+, ")$")));
        WHOLE.captures($text)
    }};
}

/// What a sentence is about, in each argument that it names.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Whole,
    Elements,
    Characters,
    Count,
    Length,
}

fn group<'a>(found: &Captures<'a>, index: usize) -> &'a str {
    found.get(index).map_or("", |group| group.as_str())
}

impl Reader<'_> {
    pub(super) fn read(&mut self, sentence: &str) -> Option<()> {
        static NOISE: LazyLock<Regex> = LazyLock::new(|| {
            pattern(r"(?i) ?\((all )?quotes [^)]*\)|,? ?\(inclusive\)|,? inclusive(ly)?\b|,? respectively|\.$")
        });
        let plain = sentence.replace(['‘', '’'], "'").replace(['“', '”'], "\"").replace(['−', '–'], "-");
        NOISE.replace_all(&plain, "").split(". ").try_for_each(|sentence| self.with_definition(sentence.trim()))
    }

    fn with_definition(&mut self, sentence: &str) -> Option<()> {
        let Some(found) = matched!(sentence, r"(.*?),? \(?where (\w+) (?:is|will be|equals|denotes) (.*?)\)?") else {
            return self.clause(sentence);
        };
        let (main, variable, meaning) = (group(&found, 1), group(&found, 2), group(&found, 3));
        if self.parameter(variable).is_some() {
            return None;
        }
        if let Some(bound) = self.bound(meaning) {
            self.variables.insert(variable.into(), bound);
            return self.clause(main);
        }
        // "a will contain N elements, where N is between 1 and 50" both bounds the count and names it.
        let sized = matched!(
            main,
            r"(.*?) (?:will (?:each )?(?:contain|have|be)|contains|has) (?:exactly )?(\w+) (elements|characters)(?: long)?"
        )?;
        let (part, arguments) = self.subject(group(&sized, 1)).filter(|_| group(&sized, 2) == variable)?;
        let unit = group(&sized, 3);
        self.clause(&format!("{} has {meaning} {unit}", group(&sized, 1)))?;
        if part == Part::Elements {
            self.clause(&format!("{} has the same number of {unit}", group(&sized, 1)))?;
        } else if arguments.len() > 1 {
            self.same_size(part, &arguments, unit, None)?;
        }
        let name = &self.signature.parameters[arguments[0]].name;
        self.variables.insert(variable.into(), counting(unit).of(name));
        Some(())
    }

    fn clause(&mut self, clause: &str) -> Option<()> {
        let unique = matched!(
            clause,
            r"no two elements (?:of|in) (\w+) (?:will be|are) (?:equal|the same|identical)",
            r"|there (?:will be|are) no (?:duplicate|repeated) (?:elements|values|characters) in (\w+)",
            r"|(\w+) (?:will not|does not|will) (?:contain|have) (?:any |no )?(?:duplicate elements|repeated elements|duplicates|duplicate values)"
        );
        if let Some(found) = unique.filter(|_| ["no ", "not "].iter().any(|no| clause.to_lowercase().contains(no))) {
            let name: String = (1..=3).map(|index| group(&found, index)).collect();
            let part = if clause.contains(" characters ") { Part::Characters } else { Part::Elements };
            return self.predicate(part, &[self.parameter(&name)?], "distinct", false);
        }
        let found = matched!(
            clause,
            r"(.+?) (?:(?:will|must|should|can|may) )?(?:each |both |all |always )?(only )?",
            r"(be made up of|be composed of|be|is|are|contains?|have|has|consists?(?: only| entirely| solely)? of) (?:each |both |all )?(.+)"
        )?;
        let (part, arguments) = self.subject(group(&found, 1))?;
        let exhaustive = found.get(2).is_some() || group(&found, 3).ends_with(" of");
        let said = group(&found, 4);
        // "… and will contain only …" says two things of one subject.
        if let Some(both) = matched!(said, r"(.+?),? and (will .+|contains? .+|consists? .+)") {
            self.predicate(part, &arguments, group(&both, 1), exhaustive)?;
            return self.clause(&format!("{} {}", group(&found, 1), group(&both, 2)));
        }
        self.predicate(part, &arguments, said, exhaustive)
    }

    fn subject(&self, text: &str) -> Option<(Part, Vec<usize>)> {
        let found = matched!(
            text,
            r"(?:(?:(?:each|every|all|all of) )?(?:the )?(number of elements|number of characters|elements?|values?|",
            r"numbers?|integers?|strings?|characters?|length|size) (?:of|in) (?:(?:each|every|all|the|any) elements? (?:of|in) ())?|each of |both )?(?:both |each of )?(.+)"
        )?;
        let names = group(&found, 3).split([',', ' ']).filter(|word| !word.is_empty() && *word != "and");
        let arguments: Vec<usize> =
            names.map(|name| self.parameter(name)).collect::<Option<_>>().filter(|all: &Vec<_>| !all.is_empty())?;
        let of_array = found.get(2).is_none() && self.signature.parameters[arguments[0]].kind.is_array();
        let part = match group(&found, 1).to_lowercase().as_str() {
            "" => Part::Whole,
            "character" | "characters" => Part::Characters,
            "number of elements" | "length" | "size" if of_array => Part::Count,
            "number of characters" | "length" | "size" if !of_array => Part::Length,
            "number of elements" | "number of characters" => return None,
            _ if of_array => Part::Elements,
            "value" if found.get(2).is_none() => Part::Whole,
            _ => return None,
        };
        Some((part, arguments))
    }

    /// `exhaustive` says that the verb rules out whatever is not listed.
    fn predicate(&mut self, part: Part, arguments: &[usize], said: &str, exhaustive: bool) -> Option<()> {
        let is_array = |argument: &usize| self.signature.parameters[*argument].kind.is_array();
        if matched!(said, r"(?:pairwise |mutually )?(?:distinct|unique|different)").is_some() {
            let &[argument] = arguments else { return None };
            self.facts[argument].distinct = true;
            return (part == if is_array(&argument) { Part::Elements } else { Part::Characters }).then_some(());
        }
        let same = matched!(
            said,
            r"(?:exactly |of )?(?:the same|an equal|equal) (?:number of (elements|characters)|(length|size))(?: as (.+))?"
        );
        if let Some(found) = same {
            let whole_arrays = part == Part::Whole && arguments.iter().all(is_array);
            let unit = found.get(1).map_or(if whole_arrays { "elements" } else { "characters" }, |unit| unit.as_str());
            return self.same_size(part, arguments, unit, found.get(3).map(|other| other.as_str()));
        }
        if let Some(found) =
            matched!(said, r"(?:only )?(distinct|unique) (?:elements|values|integers)").filter(|_| part == Part::Whole)
        {
            return self.predicate(Part::Elements, arguments, group(&found, 1), false);
        }
        self.quantity(part, arguments, said).or_else(|| {
            let is_char =
                arguments.iter().all(|&argument| self.signature.parameters[argument].kind.scalar() == Scalar::Char);
            let lists_all =
                exhaustive || is_char || part == Part::Characters || said.split(' ').any(|word| word == "only");
            self.allow(arguments, said).filter(|()| lists_all && !matches!(part, Part::Count | Part::Length))
        })
    }

    fn allow(&mut self, arguments: &[usize], list: &str) -> Option<()> {
        let listed = characters::read(list)?;
        for &argument in arguments {
            let allowed = self.characters[argument].get_or_insert_with(|| listed.clone());
            allowed.retain(|character| listed.contains(character));
        }
        Some(())
    }

    fn same_size(&mut self, part: Part, arguments: &[usize], unit: &str, other: Option<&str>) -> Option<()> {
        let function = counting(unit);
        let of = |reader: &Self, argument: usize| function.of(&reader.signature.parameters[argument].name);
        let bound = match (other, part) {
            (Some(other), _) => match self.subject(other) {
                Some((Part::Whole, named))
                    if named.len() == 1
                        && self.signature.parameters[named[0]].kind.is_array() == (function == Function::Count) =>
                {
                    of(self, named[0])
                }
                _ => self.bound(other).filter(|_| other.contains(' '))?,
            },
            (None, Part::Elements) if function == Function::Length => {
                self.facts[arguments[0]].rectangular = true;
                of(self, arguments[0])
            }
            // The one that has bounds of its own sets the size of the others.
            (None, Part::Whole) if arguments.len() > 1 => {
                let bounded = arguments
                    .iter()
                    .find(|&&argument| self.span(part, argument, unit).is_some_and(|span| !span.high.is_empty()));
                of(self, *bounded.unwrap_or(&arguments[0]))
            }
            _ => return None,
        };
        for &argument in arguments {
            let is_itself = of(self, argument) == bound;
            let span = self.span(part, argument, unit)?;
            if !is_itself {
                span.narrow(&Span::exactly(bound.clone()));
            }
        }
        Some(())
    }

    /// "between 1 and 50 characters long", "at most n", "exactly 9 digits".
    fn quantity(&mut self, mut part: Part, arguments: &[usize], said: &str) -> Option<()> {
        let found = matched!(
            said,
            r"(?:(?:of )?(?:a )?(length) (?:of )?|(?:an? )?(?:integers?|numbers?|values?) )?(.+?)",
            r"(?: (elements?|characters?|strings?|integers?|numbers?|values?)",
            r"| ((?:(?:lower|upper)[ -]?case|letters|digits|capital) ?.*?))?(?: long| in length)?"
        )?;
        let interval = self.interval(group(&found, 2))?;
        let is_two_sided = !interval.low.is_empty() && !interval.high.is_empty();
        let unit = match (group(&found, 3).to_lowercase().as_str(), found.get(4)) {
            // "at least one digit" says nothing of the other characters.
            (_, Some(list)) => self.allow(arguments, list.as_str()).filter(|()| is_two_sided).map(|()| "characters")?,
            ("character" | "characters", _) => "characters",
            ("", _) => "",
            _ => "elements",
        };
        if found.get(1).is_some() {
            part = if part == Part::Whole && self.signature.parameters[arguments[0]].kind.is_array() {
                Part::Count
            } else {
                Part::Length
            };
        }
        arguments.iter().try_for_each(|&argument| self.span(part, argument, unit).map(|span| span.narrow(&interval)))
    }

    fn span(&mut self, part: Part, argument: usize, unit: &str) -> Option<&mut Span> {
        let facts = &mut self.facts[argument];
        match (part, self.signature.parameters[argument].kind.is_array(), unit) {
            (Part::Whole, true, "elements") | (Part::Count, _, "" | "elements") => Some(&mut facts.count),
            (Part::Whole, false, "characters")
            | (Part::Elements, _, "characters")
            | (Part::Length, _, "" | "characters") => Some(&mut facts.length),
            (Part::Whole, false, "") | (Part::Elements, _, "") => Some(&mut facts.range),
            _ => None,
        }
    }

    fn interval(&self, text: &str) -> Option<Span> {
        if let Some(found) = matched!(text, r"(?:between|from|in the range(?: of| from)?) (.+?) (?:and|to) (.+)") {
            return Some(Span { low: vec![self.bound(group(&found, 1))?], high: vec![self.bound(group(&found, 2))?] });
        }
        let found = matched!(
            text,
            r"(?:(at most|no more than|not more than|less than or equal to|no greater than)|(at least|greater than or equal to|no less than)",
            r"|(?:strictly )?(?:(less than|smaller than)|(greater than|larger than))|exactly|equal to)? ?(.+)"
        )?;
        let bound = self.bound(group(&found, 5))?;
        // Only among integers is "less than n" the same as "at most n-1".
        let all_whole = self.signature.parameters.iter().all(|parameter| parameter.kind.scalar() != Scalar::Double);
        Some(match (1..=4).find(|&index| found.get(index).is_some()) {
            Some(1) => Span { high: vec![bound], ..Span::default() },
            Some(2) => Span { low: vec![bound], ..Span::default() },
            Some(3) if all_whole => Span { high: vec![bound.plus(-1)], ..Span::default() },
            Some(4) if all_whole => Span { low: vec![bound.plus(1)], ..Span::default() },
            Some(_) => return None,
            None => Span::exactly(bound),
        })
    }

    fn bound(&self, text: &str) -> Option<Expression> {
        const WORDS: [&str; 11] =
            ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
        let text = text.trim().trim_end_matches(',');
        if let Some(found) = matched!(text, r"(-?\d{1,3}(?:,\d{3})+|-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)(?: \([-\d^*, ]+\))?")
        {
            return Expression::number(&group(&found, 1).replace(',', ""));
        }
        if let Some(found) = matched!(text, r"(-?)(?:(\d+) ?\* ?)?(\d+) ?\^ ?(\d+)(?: \([-\d,]+\))?") {
            let power = group(&found, 3).parse::<i128>().ok()?.checked_pow(group(&found, 4).parse().ok()?)?;
            let size = power.checked_mul(group(&found, 2).parse().unwrap_or(1))?;
            return Some(Expression::whole(if group(&found, 1) == "-" { -size } else { size }));
        }
        if let Some(found) = matched!(text, r"(.+?) ?(-|\+|minus|plus) ?(\d+|one)|\((.+)\)") {
            if let Some(inner) = found.get(4) {
                return self.bound(inner.as_str());
            }
            let Expression::Number(Number::Whole(offset)) = self.bound(group(&found, 3))? else { return None };
            let is_less = ["-", "minus"].contains(&group(&found, 2));
            return Some(self.bound(group(&found, 1))?.plus(if is_less { -offset } else { offset }));
        }
        if let Some(found) = matched!(
            text,
            r"(?:there are |the )?(?:(?:number of )?(?:the )?(elements|characters) (?:in|of)|(?:length|size) of) (\w+)"
        ) {
            let parameter = &self.signature.parameters[self.parameter(group(&found, 2))?];
            let unit = if parameter.kind.is_array() { "elements" } else { "characters" };

            return ["", unit].contains(&group(&found, 1)).then(|| counting(unit).of(&parameter.name));
        }
        let first_row = matched!(
            text,
            r"the (?:number of characters in|length of) (?:(each) element|the first element|element 0) of (\w+)"
        );
        if let Some(found) = first_row {
            let argument = self
                .parameter(group(&found, 2))
                .filter(|&argument| found.get(1).is_none() || self.facts[argument].rectangular)?;
            return Some(Function::Length.of(&self.signature.parameters[argument].name));
        }
        let exact = self.signature.parameter_names().contains(&text).then(|| Expression::Name(text.to_owned()));
        exact
            .or_else(|| self.variables.get(text).cloned())
            .or_else(|| Some(Expression::whole(WORDS.iter().position(|word| *word == text)? as i128)))
    }

    /// A name of several letters may have a capital at the start of a sentence.
    fn parameter(&self, name: &str) -> Option<usize> {
        let names = self.signature.parameter_names();
        names
            .iter()
            .position(|own| *own == name)
            .or_else(|| names.iter().position(|own| own.len() > 1 && own.eq_ignore_ascii_case(name)))
    }
}

fn counting(unit: &str) -> Function {
    if unit == "elements" { Function::Count } else { Function::Length }
}
