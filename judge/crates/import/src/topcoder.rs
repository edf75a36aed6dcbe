//! A TopCoder statement: from the Arena, an archive page, or a comment in a source file.

use std::collections::HashMap;

use anyhow::{Context, Result, anyhow, bail};

use super::{Draft, Input, document, examples, size};
use judge_language::pattern;
use judge_problem::{parse_memory, parse_time};
use judge_statement::patterns::groups;
use judge_value::literal::{LiteralError, clean_paste};
use judge_value::{Signature, excerpt};

/// The Arena writes the first, and an archive page the second.
const DEFINITION_LABELS: [&str; 2] = ["Method signature", "Class Name:"];

pub fn read(input: &Input) -> Option<Result<Draft>> {
    if input.text.trim_start().starts_with('<') && input.text.contains("Method signature") {
        return Some(parse_page(input.text));
    }
    let text = clean_paste(input.text);
    has_definition(&text).then(|| parse(&text))
}

/// TopCoder's HTML, or Greed's.
fn parse_page(html: &str) -> Result<Draft> {
    let lower = html.to_ascii_lowercase();
    if lower.contains("<html") && !lower.contains("</html>") && !lower.contains("</body>") {
        bail!("the page is cut short at line {}, before its </html>", html.lines().count());
    }
    let text = clean_paste(document::typed(html).as_deref().unwrap_or(html));
    // The lines of the text are not those of the page, so name the example.
    parse(&text).map_err(|error| match error.downcast::<LiteralError>() {
        Ok(LiteralError { line, cause, .. }) => {
            let number_of = |line: &str| line.trim().strip_suffix(')')?.parse::<u32>().ok();
            let number = text.lines().take(line).filter_map(number_of).last();
            anyhow!("example {}: {cause}", number.unwrap_or(0))
        }
        Err(error) => error,
    })
}

fn has_definition(text: &str) -> bool {
    DEFINITION_LABELS.iter().any(|label| text.contains(label))
}

fn parse(text: &str) -> Result<Draft> {
    let text = uncommented(text);
    let (mut draft, start) = parse_definition(&text)?;
    let footer = regex!(
        r"(?m-i)^[ \t]*(?:This problem statement is the exclusive|Submissions are judged against|Coding Area\s*$",
        r"|\*/\s*$|(?:// *)?END CUT HERE)"
    );
    let end = footer.find_at(&text, start).map_or(text.len(), |footer| footer.start());
    let signature = draft.signature.as_ref().context("no signature")?;
    draft.examples = examples::read(&text[..end], start, signature)?;
    Ok(draft)
}

/// Everything but the examples, and where those start.
pub fn parse_definition(text: &str) -> Result<(Draft, usize)> {
    let definition = DEFINITION_LABELS.iter().find_map(|label| text.find(label)).unwrap_or(0);
    let Some((head_end, start)) = heading(text, definition, &["examples", "test cases"]) else {
        bail!("the text ends at line {}, before the Examples", text.trim_end().lines().count());
    };
    let head = &text[..head_end];
    let fields = fields(head);
    let field = |label: &str| fields.get(label).copied();

    let class = field("Class").or(field("Class Name")).context("the statement has no \"Class:\" line")?;
    let mut warnings = Vec::new();
    let declaration = match ["Method signature", "Return Type", "Method Name", "Arg Types"].map(field) {
        [Some(declaration), ..] => declaration.into(),
        [_, Some(returns), Some(name), Some(types)] => archived_declaration(text, returns, name, types, &mut warnings),
        _ => bail!("the statement has no \"Method signature:\" line"),
    };
    let signature = Signature::parse(class, &declaration)
        .map_err(|cause| anyhow!("the signature {}: {cause}", excerpt(&declaration)))?;
    let mut draft = Draft { warnings, ..Draft::of_class(signature) };

    let in_footer = regex!(r"(?-i)([\d.]+ s) / (\d+ MB) per case").captures(text).map(|found| groups(&found));
    if let Some(time) = field("Time limit (s)").or(in_footer.map(|[time, _]| time)) {
        draft.limits.time = parse_time(time).map_err(anyhow::Error::msg)?;
    }
    if let Some(memory) = field("Memory limit (MB)").or(in_footer.map(|[_, memory]| memory)) {
        draft.limits.memory = parse_memory(memory).map_err(anyhow::Error::msg)?;
    }
    if let Some((_, constraints)) = heading(head, definition, &["constraints"]) {
        size::check_prose(head.len() - constraints)?;
        draft.prose.sentences = sentences(&head[constraints..]);
    }
    Ok((draft, start))
}

/// Each label's last value, which some pastes put on the next line.
fn fields(head: &str) -> HashMap<&str, &str> {
    let field = regex!(
        r"(?m-i)^[ \t]*(Class Name|Class|Method signature|Method Name|Return Type|Arg Types",
        r"|Time limit \(s\)|Memory limit \(MB\))(?::|[ \t]*$)\s*(.*)"
    );
    field.captures_iter(head).map(|found| groups(&found)).map(|[label, value]| (label, value.trim())).collect()
}

/// An archive page names the arguments only at its foot.
fn archived_declaration(text: &str, returns: &str, method: &str, types: &str, warnings: &mut Vec<String>) -> String {
    let named = pattern(&format!(r"public method (.*?{} *\(.*?\))", regex_lite::escape(method)));
    if let Some(found) = named.captures(text) {
        return found[1].to_owned();
    }
    warnings.push("the text does not name the arguments, so they are arg1, arg2 and so on; is its end missing?".into());
    let types = types.trim_matches(['(', ')']).split_terminator(',');
    let parameters = (1..).zip(types).map(|(number, kind)| format!("{kind} arg{number}"));
    format!("{returns} {method}({})", Vec::from_iter(parameters).join(","))
}

/// The start and end of the first line after `from` that is one of `titles`.
fn heading(text: &str, from: usize, titles: &[&str]) -> Option<(usize, usize)> {
    let mut start = from;
    for line in text.get(from..)?.split_inclusive('\n') {
        let end = start + line.len();
        let words = line.trim().trim_end_matches(':');
        if titles.iter().any(|title| words.eq_ignore_ascii_case(title)) {
            return Some((start, end));
        }
        start = end;
    }
    None
}

/// One for each dash, or for each line if there are no dashes.
fn sentences(section: &str) -> Vec<String> {
    let has_dashes = section.trim_start().starts_with(['-', '•']);
    let mut sentences: Vec<String> = Vec::new();
    for line in section.lines().map(str::trim) {
        match (line.strip_prefix(['-', '•']), sentences.last_mut()) {
            (None, Some(open)) if has_dashes => open.extend([" ", line]),
            (rest, _) => sentences.push(rest.unwrap_or(line).to_owned()),
        }
    }
    let tidy = sentences.iter().map(|sentence| sentence.split_whitespace().collect::<Vec<_>>().join(" "));
    tidy.filter(|sentence| !sentence.is_empty()).collect()
}

/// If the statement is in a `//` or `#` comment, that comment without its marks. Lines keep their numbers.
fn uncommented(text: &str) -> String {
    let lines: Vec<&str> = text.lines().collect();
    let definition = lines.iter().position(|line| has_definition(line)).unwrap_or(0);
    let first = lines.get(definition).map_or("", |line| line.trim_start());
    let Some(mark) = ["//", "#"].into_iter().find(|mark| first.starts_with(mark)) else { return text.to_owned() };
    let is_code = |line: &&str| !line.trim().is_empty() && !line.trim_start().starts_with(mark);
    let end = lines[definition..].iter().position(is_code).map_or(lines.len(), |length| definition + length);
    let bare = lines[..end].iter().map(|line| line.trim_start().strip_prefix(mark).unwrap_or_default());
    Vec::from_iter(bare).join("\n")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use judge_problem::Data;
    use judge_value::{Value, arbitrary};

    const PIECES: &[&str] = &[
        "Class: A\nMethod signature: int f(String s, int[] a)\n",
        "Constraints\n",
        "- s will be ",
        "Examples\n",
        "0)\n",
        "\"x\"\n",
        "{1,\n",
        "2}\n",
        "Returns: 3\n",
        "// ",
        "\n",
        "Class Name: A\nReturn Type: int\nMethod Name: f\nArg Types: (",
    ];

    /// Statement notation has no way to write an invisible character.
    fn printable(value: &Value) -> bool {
        !value.to_string().replace("\\\\", "").replace("\\\"", "").replace("\\'", "").contains('\\')
    }

    proptest! {
        #![proptest_config(arbitrary::seeded())]

        #[test]
        fn noise_is_refused_or_has_examples(text in arbitrary::noise(PIECES)) {
            if let Ok(draft) = parse(&text) {
                prop_assert!((1..=text.matches("Returns:").count()).contains(&draft.examples.len()));
            }
        }

        #[test]
        fn examples_round_trip((kind, value) in arbitrary::typed_value().prop_filter("printable", |(kind, value)| kind.nodes().is_none() && printable(value))) {
            let text = format!(
                "Class: A\nMethod signature: {kind} f({kind} x)\nExamples\n0)\n{value}\nReturns: {value}\n7\nwhy\n1)\n{value}\nReturns: {value}"
            );
            let draft = parse(&text).unwrap();
            let packed = Data::result(kind, &value);
            let read: Vec<_> = draft.examples.iter().map(|example| (example.number, &example.case.input, example.answer())).collect();
            prop_assert_eq!(read, [(Some(0), &packed, &packed), (Some(1), &packed, &packed)]);
            prop_assert_eq!(draft.examples[0].case.note.as_deref(), Some("7\nwhy"));
        }
    }
}
