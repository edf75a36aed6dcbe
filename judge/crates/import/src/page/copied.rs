//! Text copied from a browser, which puts line breaks around formulas.

use super::katex;
use crate::document::Line;
use judge_statement::patterns::rewritten;

/// A label such as `Input:` gets a line of its own.
pub fn lines(text: &str) -> Vec<Line> {
    let text = regex!(r"(?m)^((?-i:Input|Output|Explanation):) +").replace_all(text, "$1\n");
    text.lines().map(|line| Line::Copied(line.into())).collect()
}

/// With a line for each paragraph, and TeX's marks wherever the copy shows what they were.
pub fn unbroken(text: &str, is_doubled: bool) -> String {
    // A dot that is a character of the input has lost its quotes.
    let text = regex!(r"(?m)([a-z,#]) \.([ ,]|\.?$)").replace_all(text, "$1 `.`$2");
    if is_doubled {
        return katex::undoubled(&text);
    }
    let mut text = katex::with_marks(&text);
    if regex!(r"(?m)^[≤<]$").is_match(&text) {
        text = without_token_breaks(&text);
    }
    // KaTeX breaks the line before a formula, and MathJax after it.
    rewritten(&text, &[(regex!(r"([ (])\n([^\n])"), "$1$2"), (regex!(r"\n([ ,;)]|\.(?: |\n|$)|: |-th)"), "$1")])
}

/// One of MathJax's styles puts each token on a line of its own.
fn without_token_breaks(text: &str) -> String {
    let lines: Vec<&str> = text.split('\n').collect();
    let is_token = |line: &str| line == " " || is!(line, r"\d+|min|max|\S");
    let mut out = String::new();
    for pair in lines.windows(2) {
        out += pair[0];
        out.extend((!is_token(pair[0]) || !is_token(pair[1])).then_some('\n'));
    }
    out + lines.last().unwrap_or(&"")
}
