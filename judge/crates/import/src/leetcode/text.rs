//! Turns each form of a statement into the text that a copy gives, and finds its parts.

use std::collections::BTreeSet;

use anyhow::anyhow;

use crate::document;
use crate::page::{dedented, flattening_warning, note_doubts, with_powers, without_space_entities};
use judge_statement::notation::spelled_scripts;
use judge_statement::patterns::rewritten;
use judge_value::literal::{LiteralError, clean_paste};

pub struct Statement {
    pub text: String,
    /// What its title links to.
    pub url: Option<String>,
    /// The parts of the source that may be starter code or a solution.
    pub codes: Vec<String>,
    /// Whether it had no markup, so that its lines are those of the source.
    is_copied: bool,
}

impl Statement {
    pub fn of(source: &str) -> Self {
        let source = dedented(&clean_paste(&without_space_entities(source)));
        let own = regex!(r"(?m)^(?:#+ Solutions?\b|<!-- description:end)").split(&source).next().unwrap_or_default();
        let typed = document::typed(own);
        let text = typed.as_deref().map_or_else(|| own.into(), clean_paste);
        let linked_title = regex!(r"(?m)^(?:#+ )?\[\d{1,4}\. .*\]\((https://[^\s)]+)\) *$").captures(own);
        let url = linked_title.map(|found| found[1].to_owned());

        let fenced = regex!(r"(?ms)^ *```[^\n]*\n(.*?)^ *```").captures_iter(&source).map(|found| found[1].to_owned());
        let class = regex!(r"(?m-i)^(?:public )?(?:class|struct|impl) \w+");
        let unfenced = [&source, &text].map(|whole| class.find(whole).map(|found| whole[found.start()..].to_owned()));
        let codes = fenced.chain(unfenced.into_iter().flatten()).collect();
        Self { text, url, codes, is_copied: typed.is_none() }
    }

    /// Without its number.
    pub fn title(&self) -> Option<&str> {
        let numbered = regex!(r"(?m)^\[?\d{1,4}\. +([^\n]{1,100}?)[ 🔒]*(?:\]\(https://[^\s)]+\))? *$");
        let title = numbered.captures(self.legend())?.get(1)?;
        // Further down, it is an item of a list.
        let above = self.legend()[..title.start()].rsplit("---").next()?;
        let is_item = title.as_str().ends_with('.') || regex!(r"(?m)[a-z][.:] *$").is_match(above);
        (!is_item).then_some(title.as_str())
    }

    /// In bytes: the legend, and the constraints with what follows them.
    pub fn prose_size(&self) -> usize {
        self.legend().len() + self.text.rfind("Constraints").map_or(0, |start| self.text.len() - start)
    }

    /// All before the examples.
    pub fn legend(&self) -> &str {
        let first_example = regex!(r"(?m-i)^\s*(?:Example ?\d*:?\s*$|Example ?\d*:|Input\b)").find(&self.text);
        self.text[..first_example.map_or(0, |found| found.start())].trim()
    }

    pub fn constraints(&self, warnings: &mut Vec<String>) -> Vec<String> {
        let list = self.under_constraints();
        if list.is_none() && !self.legend().is_empty() {
            warnings.push("found no list under Constraints:, so stress does not know the bounds".into());
        }
        let typed = |text: String| spelled_scripts(&text, |sign, script| format!("{sign}{script}"));
        let sentences = Vec::from_iter(items(list.unwrap_or_default()).map(typed));
        let keeps_powers = self.text.contains("10^") || sentences.iter().any(|sentence| sentence.contains("10^"));
        if !self.is_copied || keeps_powers {
            return sentences;
        }
        let mut changes = BTreeSet::new();
        let restored = sentences.iter().map(|sentence| unflattened(sentence, &mut changes)).collect();
        warnings.extend(flattening_warning(changes));
        restored
    }

    /// All that follows their heading, which in older statements is "Note".
    fn under_constraints(&self) -> Option<&str> {
        let after_legend = self.text.find(self.legend()).unwrap_or(0) + self.legend().len();
        let usual = regex!(r"(?m)^\W*Constraints\W*$");
        let heading = usual.find_at(&self.text, after_legend).or_else(|| usual.find(&self.text));
        let heading = heading.or_else(|| regex!(r"(?m)^\W*Notes?\W*$").find_at(&self.text, after_legend))?;
        Some(&self.text[heading.end()..])
    }

    /// Under markup, a line of the text is not one of the source.
    pub fn located(&self, error: LiteralError) -> anyhow::Error {
        if self.is_copied {
            return error.into();
        }
        let number = self.text.lines().take(error.line).filter(|line| line.trim_start().starts_with("Input")).count();
        anyhow!("example {number}: {}", error.cause)
    }
}

/// Of the list that `text` starts with, without their bullets.
fn items(text: &str) -> impl Iterator<Item = String> {
    let ends_list = regex!(
        r"^(?:follow[ -]?up|note(?::| that) this (?:question|problem)|example\b|seen this question|accepted$|hints?\b",
        r"|topics$|companies$|similar questions|discussion",
        r"|(?-i:(?:public )?class |struct |impl |use |import |from \w+ import )|/[/*]|#)"
    );
    let lines = text.lines().map(str::trim).filter(|line| !is!(line, r"(?:notes?:)?"));
    let items = lines.take_while(|line| !ends_list.is_match(line));
    items.map(|item| Vec::from_iter(regex!(r"^(?:[-*•]|\d\.) +").replace(item, "").split_whitespace()).join(" "))
}

/// With its powers, which [`with_powers`] finds in plain notation.
fn unflattened(sentence: &str, changes: &mut BTreeSet<String>) -> String {
    let tight = rewritten(
        sentence,
        &[
            (regex!(r" ?<= ?"), "≤"),
            (regex!(r" < "), "<"),
            (regex!(r"(\d) [*x×] (\d)"), "$1*$2"),
            (regex!(r"(\d) - 1\b"), "$1-1"),
        ],
    );
    let restored = with_powers(&tight, changes);
    note_doubts(&restored, changes);
    if restored == tight { sentence.into() } else { restored.replace('<', " < ").replace('≤', " <= ") }
}
