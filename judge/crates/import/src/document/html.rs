//! Reads a page, as it is served or as a browser saves it once its formulas are drawn.

use std::borrow::Cow;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::{Line, Style};
use judge_statement::notation::PICTURE;

/// Browsers stop nesting at about this depth too.
const MAX_DEPTH: usize = 512;

/// What an element does to the text inside it.
#[derive(Clone, Copy, PartialEq)]
enum Effect {
    None,
    Hidden,
    Paragraph,
    Heading,
    Block,
    /// It stands between these two.
    Marked(&'static str, &'static str),
    TypedPower,
    /// Its items start with a dash.
    Constraints,
}

struct Page {
    style: Style,
    has_english: bool,
    lines: Vec<Line>,
    /// The line that is being written.
    text: String,
    open: Vec<(String, Effect)>,
    examples: usize,
}

pub fn lines(html: &str, style: Style) -> Vec<Line> {
    let has_english = html.contains("class=\"lang-en\"");
    let mut page = Page { style, has_english, lines: Vec::new(), text: String::new(), open: Vec::new(), examples: 0 };
    for token in tokens(html) {
        match token {
            Token::StartTag(tag) => page.start(&tag),
            Token::EndTag(tag) => page.end(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) => page.write(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    // A block that is never closed was cut short, and must not pass for a sample.
    match page.is_in(Effect::Block) {
        true => page.lines.push(Line::Paragraph(page.text)),
        false => page.finish(Line::Paragraph),
    }
    page.lines
}

/// What an entity stands for.
pub fn decoded(entity: &str) -> String {
    let Some(Token::String(text)) = tokens(entity).next() else { return entity.into() };
    String::from_utf8_lossy(&text).into_owned()
}

/// Those that a saved page gives for itself, in its head.
pub fn own_addresses(html: &str) -> impl Iterator<Item = String> {
    let head = tokens(html).take_while(|token| !matches!(token, Token::StartTag(tag) if **tag.name == *b"body"));
    head.filter_map(|token| match token {
        Token::StartTag(tag) if attribute(&tag, "property") == "og:url" => Some(attribute(&tag, "content").into()),
        Token::StartTag(tag) if attribute(&tag, "rel") == "canonical" => Some(attribute(&tag, "href").into()),
        _ => None,
    })
}

fn tokens(html: &str) -> impl Iterator<Item = Token> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).flatten()
}

fn attribute<'a>(tag: &'a StartTag<()>, key: &str) -> Cow<'a, str> {
    tag.attributes.get(key.as_bytes()).map(|value| String::from_utf8_lossy(value)).unwrap_or_default()
}

impl Page {
    fn start(&mut self, tag: &StartTag<()>) {
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        let classes = attribute(tag, "class");
        match name.as_str() {
            "br" if self.is_in(Effect::Block) => return self.write("\n"),
            "br" | "hr" => return self.break_line(),
            "img" if classes.contains("tex-formula") => return self.write(&PICTURE.to_string()),
            "img" | "meta" | "link" | "input" => return,
            _ if tag.self_closing || self.open.len() == MAX_DEPTH => return,
            _ => {}
        }
        let effect = self.effect(&name, &classes, &attribute(tag, "type"));
        match effect {
            Effect::Paragraph | Effect::Heading | Effect::Block => self.break_line(),
            Effect::Marked(opening, _) => self.write(opening),
            Effect::TypedPower => self.write("^("),
            _ => {}
        }
        self.write_label(&name, &classes);
        self.open.push((name, effect));
    }

    fn end(&mut self, name: &str) {
        let Some(depth) = self.open.iter().rposition(|(own, _)| own == name) else { return };
        while self.open.len() > depth {
            match self.open.pop().map_or(Effect::None, |(_, effect)| effect) {
                Effect::Paragraph => self.break_line(),
                Effect::Heading => self.finish(Line::Heading),
                Effect::Block => self.lines.push(Line::Block(std::mem::take(&mut self.text))),
                Effect::Marked(_, closing) => self.write(closing),
                Effect::TypedPower => self.end_typed_power(),
                _ => {}
            }
        }
    }

    fn effect(&self, name: &str, classes: &str, kind: &str) -> Effect {
        use Effect::Marked;
        let [formula, code, power, subscript] = match self.style {
            // Two formulas that touch must not look like the start of a displayed one.
            Style::Tex => [Marked("$", "$\u{200b}"), Marked("`", "`"), Marked("^{", "}"), Marked("_{", "}")],
            Style::Typed => [Effect::None, Effect::None, Effect::TypedPower, Marked("_", "")],
        };
        let has_class = |wanted: &[&str]| classes.split(' ').any(|class| wanted.contains(&class));
        let is_drawing = has_class(&["katex-html"]) || classes.contains("MathJax") || name == "mrow";
        let effect = match (name, classes) {
            ("script", _) if kind.starts_with("math/tex") => formula,
            ("script" | "style" | "title" | "button" | "textarea" | "select" | "nav" | "picture", _) => Effect::Hidden,
            _ if is_drawing || has_class(&["btn", "btn-copy", "input-output-copier"]) => Effect::Hidden,
            _ if self.has_english && has_class(&["lang-ja"]) => Effect::Hidden,
            (_, "tag" | "name data" | "prefix data") => Effect::Hidden,
            ("pre", _) | (_, "value data") => Effect::Block,
            ("var" | "annotation", _) => formula,
            _ if has_class(&["tex-span"]) => formula,
            ("h1" | "h2" | "h3" | "h4" | "h5" | "h6", _) => Effect::Heading,
            _ if has_class(&["section-title", "title", "h2"]) => Effect::Heading,
            ("code" | "tt", _) if !self.is_in(Effect::Block) => code,
            _ if has_class(&["tex-font-style-tt"]) => code,
            ("sup", _) => power,
            ("sub", _) => subscript,
            (_, "constraints") => Effect::Constraints,
            ("p" | "div" | "li" | "ul" | "ol" | "section" | "center" | "blockquote", _) => Effect::Paragraph,
            ("table" | "tr" | "td" | "th", _) | (_, "definition-value" | "limit-value") => Effect::Paragraph,
            _ => Effect::None,
        };
        let can_nest = [power, subscript, Effect::Paragraph].contains(&effect);
        if self.is_in(Effect::Hidden) || (self.is_in(effect) && !can_nest) { Effect::None } else { effect }
    }

    /// A single number or name needs no parentheses.
    fn end_typed_power(&mut self) {
        match self.text.rfind("^(") {
            Some(sign) if self.text[sign + "^(".len()..].trim().is_empty() => {
                self.text.replace_range(sign..sign + "^(".len(), "")
            }
            Some(sign) if is!(&self.text[sign..], r"\^\(-?\w+ ?") => _ = self.text.remove(sign + 1),
            _ => self.write(")"),
        }
    }

    /// What Greed's page, and some copies of Codeforces', say only by a class.
    fn write_label(&mut self, name: &str, classes: &str) {
        match classes {
            "testcase" => {
                self.lines.push(Line::Paragraph(format!("{})", self.examples)));
                self.examples += 1;
            }
            "prefix data" => self.write("Returns:"),
            _ if name == "li" && self.is_in(Effect::Constraints) => self.write("- "),
            _ => self.lines.extend(classes.strip_suffix("-specification").map(|title| Line::Heading(title.into()))),
        }
    }

    fn is_in(&self, effect: Effect) -> bool {
        self.open.iter().any(|(_, own)| *own == effect)
    }

    fn write(&mut self, text: &str) {
        if !self.is_in(Effect::Hidden) {
            self.text += &text.replace('\u{a0}', " ");
        }
    }

    fn break_line(&mut self) {
        match self.is_in(Effect::Block) {
            _ if self.is_in(Effect::Hidden) || self.is_in(Effect::Heading) => {}
            true if self.text.is_empty() || self.text.ends_with('\n') => {}
            true => self.text.push('\n'),
            false => self.finish(Line::Paragraph),
        }
    }

    fn finish(&mut self, line: fn(String) -> Line) {
        let written = std::mem::take(&mut self.text);
        let pieces: Vec<&str> = match self.style {
            Style::Tex => written.split_ascii_whitespace().collect(),
            Style::Typed => written.trim().lines().map(str::trim).collect(),
        };
        self.lines.extend((!pieces.is_empty()).then(|| line(pieces.join(" "))));
    }
}
