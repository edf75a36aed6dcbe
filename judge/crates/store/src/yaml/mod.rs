//! Reads YAML into a tree in which every scalar is still the text that was typed.
//!
//! Only the problem's signature can say whether `007` is a number, so [`quoting`] first puts quotes
//! around every unquoted scalar, and serde_yaml then has nothing to guess.

mod editing;
mod quoting;
mod runs;
mod tree;

use std::path::Path;

pub use editing::{keys_with_values, with_entry};
pub use tree::{Content, Node};

use super::{FileError, read_text};
use judge_value::excerpt;

/// What is wrong, and the node where it is.
pub struct Fault {
    node: u32,
    cause: String,
}

/// Reads the file at `path` with `interpret`, and gives any fault its line.
pub fn read<T>(path: &Path, interpret: impl FnOnce(&Node) -> Result<T, Fault>) -> Result<T, FileError> {
    read_with(path, &|| quoted(path, &read_text(path)?), interpret)
}

/// The same, with the file's text at hand.
pub fn read_from<T>(
    path: &Path,
    typed: impl AsRef<str>,
    interpret: impl FnOnce(&Node) -> Result<T, Fault>,
) -> Result<T, FileError> {
    read_with(path, &|| quoted(path, typed.as_ref()), interpret)
}

/// The text may be large, so it is not kept beside the tree, but made again to place a fault.
fn read_with<T>(
    path: &Path,
    text: &dyn Fn() -> Result<String, FileError>,
    interpret: impl FnOnce(&Node) -> Result<T, Fault>,
) -> Result<T, FileError> {
    let fail = |(line, cause)| FileError { path: path.to_owned(), line, cause };
    let root = tree::parse(&text()?).map_err(fail)?;
    let interpreted = interpret(&root);
    drop(root);
    interpreted.or_else(|fault| Err(fail((tree::line_of(&text()?, fault.node), fault.cause))))
}

fn quoted(path: &Path, typed: &str) -> Result<String, FileError> {
    quoting::quote_scalars(typed).map_err(|(line, cause)| FileError { path: path.to_owned(), line: Some(line), cause })
}

impl Node {
    pub fn fault(&self, cause: impl ToString) -> Fault {
        Fault { node: self.number, cause: cause.to_string() }
    }

    pub fn is_missing(&self) -> bool {
        matches!(self.content, Content::Missing)
    }

    /// `what` names the node in a message.
    pub fn text(&self, what: &dyn std::fmt::Display) -> Result<&str, Fault> {
        let cause = match &self.content {
            Content::Text(text) => return Ok(text),
            Content::Lines(lines) => return Ok(&lines.folded),
            Content::Missing => "has no value; if it is empty or starts with #, quote this string",
            Content::List(_) => "should be one value, not a list; if it is text, quote this string",
            Content::Map(_) => "should be one value, not a mapping; if it is text, quote this string",
        };
        Err(self.fault(format!("{what} {cause}")))
    }

    /// Text of which every character counts, so that a `#` after it may not be meant as a comment.
    pub fn whole_text(&self, what: &dyn std::fmt::Display) -> Result<&str, Fault> {
        match self.may_be_cut {
            true => Err(self.fault(format!(
                "YAML ends {what} at its #; quote this string, or word the comment as in \"# a remark\""
            ))),
            false => self.text(what),
        }
    }

    /// A program's input or output, with its lines as they were typed.
    pub fn lines(&self, what: &str) -> Result<&str, Fault> {
        match &self.content {
            Content::Lines(lines) => Ok(&lines.typed),
            _ if self.may_be_cut => Err(self.fault(format!(
                "YAML ends {what} at its #; quote this string, or write \"{what}: |\" above its lines"
            ))),
            _ => self.text(&what),
        }
    }

    pub fn parsed<T>(
        &self,
        what: &dyn std::fmt::Display,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<T, Fault> {
        parse(self.text(what)?).map_err(|cause| self.fault(format!("{what}: {cause}")))
    }

    /// Also reads TopCoder's `{1, 2}`, which to YAML is a mapping with no values.
    pub fn list(&self, what: &dyn std::fmt::Display) -> Result<Vec<&Node>, Fault> {
        match &self.content {
            Content::List(items) => Ok(items.iter().collect()),
            Content::Map(entries) if entries.iter().all(|(_, value)| value.is_missing()) => {
                Ok(entries.iter().map(|(key, _)| key).collect())
            }
            _ => Err(self.fault(format!("{what} should be a list, such as [a, b] or []"))),
        }
    }

    /// A list, or text with an item on each line. An item may have commas between parentheses.
    pub fn formulas(&self, what: &str) -> Result<Vec<(&Node, String)>, Fault> {
        if matches!(self.content, Content::Text(_) | Content::Lines(_)) {
            let lines = self.lines(what)?.lines().filter(|line| !line.trim().is_empty());
            return Ok(lines.map(|line| (self, line.to_owned())).collect());
        }
        let mut formulas: Vec<(&Node, String)> = Vec::new();
        for item in self.list(&what)? {
            let text = item.whole_text(&format_args!("an item of {what}"))?;
            match formulas.last_mut() {
                // YAML splits `[tree(n, u, v)]` at each comma.
                Some((_, open)) if has_open_parenthesis(open) => open.extend([", ", text]),
                _ => formulas.push((item, text.to_owned())),
            }
        }
        Ok(formulas)
    }

    /// For keys that the user chooses.
    pub fn entries(&self, what: &str) -> Result<&[(Node, Node)], Fault> {
        match &self.content {
            Content::Map(entries) => Ok(entries),
            Content::Missing => Ok(&[]),
            _ => Err(self.fault(format!("{what} should be a mapping, such as {{a: 1, b: 2}}"))),
        }
    }

    /// The value under each of `keys`, which are the only ones allowed, in any letter case.
    pub fn fields(&self, what: &str, keys: &[&str]) -> Result<Vec<Option<&Node>>, Fault> {
        let known = || keys.join(", ");
        let no_mapping = |_| self.fault(format!("{what} should be a mapping with the keys {}", known()));
        let entries = self.entries(what).map_err(no_mapping)?;
        let mut values = vec![None; keys.len()];
        for (key, value) in entries {
            let name = key.text(&"a key")?.trim();
            let exact = keys.iter().position(|key| *key == name);
            let index = exact.or_else(|| keys.iter().position(|key| key.eq_ignore_ascii_case(name)));
            let index = index.ok_or_else(|| {
                key.fault(format!("unknown key {} in {what}; the keys are {}", excerpt(name), known()))
            })?;
            if values[index].replace(value).is_some() {
                return Err(key.fault(format!("duplicate key {}", excerpt(name))));
            }
        }
        Ok(values)
    }

    /// [`Self::fields`] for keys that are known in advance.
    pub fn record<const N: usize>(&self, what: &str, keys: [&str; N]) -> Result<[Option<&Node>; N], Fault> {
        let values = self.fields(what, &keys)?;
        Ok(std::array::from_fn(|index| values[index]))
    }

    /// The value under `key`, whatever the other keys are.
    pub fn get(&self, key: &str) -> Option<&Node> {
        let Content::Map(entries) = &self.content else { return None };
        let named = |node: &Node| matches!(&node.content, Content::Text(name) if name.eq_ignore_ascii_case(key));
        entries.iter().find(|(name, _)| named(name)).map(|(_, value)| value)
    }
}

/// One in quotes is a character of a word.
fn has_open_parenthesis(formula: &str) -> bool {
    let mut depth = 0;
    let mut quote = None;
    let mut characters = formula.chars();
    while let Some(character) = characters.next() {
        match (character, quote) {
            ('\\', Some(_)) => _ = characters.next(),
            (_, Some(_)) => quote = quote.filter(|own| *own != character),
            ('"' | '\'', None) => quote = Some(character),
            _ => depth += i32::from(character == '(') - i32::from(character == ')'),
        }
    }
    depth > 0
}
