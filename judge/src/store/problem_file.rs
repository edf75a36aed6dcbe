//! problem.yaml, read and written.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::yaml::{self, Content, Fault, Node};
use super::{FileError, case_file, read_lenient};
use crate::problem::constraints::{Rule, Span};
use crate::problem::{
    Checker, Constraints, Io, Method, Origin, Problem, Protocol, Signature, Value, excerpt, format_memory, format_time,
    parse_memory, parse_time, parse_tolerance,
};

/// The newest format that this judge reads.
const FORMAT: u32 = 1;

const KEYS: [&str; 13] = [
    "format",
    "url",
    "title",
    "io",
    "class",
    "signature",
    "time_limit",
    "memory_limit",
    "tolerance",
    "checker",
    "reference",
    "constraints",
    "unchecked_constraints",
];

pub fn is_problem_file(name: &std::ffi::OsStr) -> bool {
    name.eq_ignore_ascii_case("problem.yaml") || name.eq_ignore_ascii_case("problem.yml")
}

pub fn find(folder: &Path) -> Option<PathBuf> {
    let usual = folder.join("problem.yaml");
    if usual.symlink_metadata().is_ok() {
        return Some(usual);
    }
    folder.read_dir().ok()?.flatten().find(|entry| is_problem_file(&entry.file_name())).map(|entry| entry.path())
}

/// A problem with its folder's name, and all else as by default.
pub fn named_after(folder: &Path) -> Problem {
    let real = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    let name = real.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Problem { name, folder: folder.to_owned(), ..Problem::default() }
}

pub fn read(path: &Path) -> Result<Problem, FileError> {
    let folder = path.parent().unwrap_or(Path::new("."));
    yaml::read(path, |root| {
        // First, since a newer format may have keys that are unknown here.
        if let Some(format) = root.get("format") {
            format.parsed(&"format", |text| match text.parse() {
                Ok(FORMAT) => Ok(()),
                Ok(newer) if newer > FORMAT => {
                    Err(format!("{newer} is newer than this judge reads ({FORMAT}); upgrade the judge"))
                }
                _ => Err(format!("{} is not a format; write {FORMAT}", excerpt(text))),
            })?;
        }

        let fields = root.record("problem.yaml", KEYS)?.map(|field| field.filter(|node| !node.is_missing()));
        let [_, url, title, io, class, signature, time, memory, tolerance, checker, reference, constraints, unchecked] =
            fields;
        let mut problem = named_after(folder);
        let text = |node: Option<&Node>, key: &str| node.map(|node| Ok(node.text(&key)?.to_owned())).transpose();
        problem.origin = Origin { url: text(url, "url")?, title: text(title, "title")? };
        problem.io = match (read_signature(root, io, class, signature)?, constraints) {
            (Some(signature), Some(node)) => {
                Io::Call(Method { constraints: read_constraints(node, &signature)?, signature })
            }
            (Some(signature), None) => Io::call(signature),
            (None, Some(node)) => return Err(node.fault("constraints need a signature; this problem has io: stdio")),
            (None, None) => Io::Stdio,
        };
        if let Some(time) = time {
            problem.limits.time = time.parsed(&"time_limit", parse_time)?;
        }
        if let Some(memory) = memory {
            problem.limits.memory = memory.parsed(&"memory_limit", parse_memory)?;
        }
        problem.tolerance = tolerance.map(|node| node.parsed(&"tolerance", parse_tolerance)).transpose()?;
        problem.checker = checker.map(|node| read_checker(node, folder)).transpose()?;
        let reference = reference.map(|node| Ok(folder.join(node.text(&"reference")?))).transpose()?;
        problem.reference = reference.map(|path| path.canonicalize().unwrap_or(path));
        for sentence in unchecked.map(|node| node.list("unchecked_constraints")).transpose()?.unwrap_or_default() {
            problem.unchecked.push(sentence.text(&"a sentence")?.to_owned());
        }
        Ok(problem)
    })
}

fn read_signature(
    root: &Node,
    io: Option<&Node>,
    class: Option<&Node>,
    signature: Option<&Node>,
) -> Result<Option<Signature>, Fault> {
    match (io, class, signature) {
        (None, Some(class), Some(signature)) => {
            let class = class.parsed(&"class", Signature::identifier)?;
            signature.parsed(&"signature", |text| Signature::parse(&class, text)).map(Some)
        }
        (Some(io), None, None) => io.parsed(&"io", |text| match text.eq_ignore_ascii_case("stdio") {
            true => Ok(None),
            false if text.eq_ignore_ascii_case("interactive") => Err("interactive problems are not supported".into()),
            false => Err(format!("{} is unknown; write stdio", excerpt(text))),
        }),
        (Some(io), ..) => Err(io.fault("a problem has either io, or class and signature")),
        (None, Some(_), None) => Err(root.fault("missing key \"signature\"")),
        (None, None, _) => Err(root.fault("missing key \"class\" (a problem that reads standard input has io: stdio)")),
    }
}

fn read_checker(node: &Node, folder: &Path) -> Result<Checker, Fault> {
    let [source, protocol] = match node.content {
        Content::Text(_) => [Some(node), None],
        _ => node.record("checker", ["source", "protocol"])?,
    };
    let source = source.ok_or_else(|| node.fault("missing key \"source\" in checker"))?.text(&"source")?;
    let parse =
        |text: &str| Protocol::from_str(text, true).map_err(|_| format!("{} is not testlib or kattis", excerpt(text)));
    let protocol = protocol.map(|node| node.parsed(&"protocol", parse)).transpose()?;
    Ok(checker(folder.join(source), protocol))
}

/// With no `protocol`, it is told from the source.
pub fn checker(source: PathBuf, protocol: Option<Protocol>) -> Checker {
    let protocol = protocol.unwrap_or_else(|| Protocol::told_from(&read_lenient(&source).unwrap_or_default()));
    Checker { source, protocol }
}

fn read_constraints(node: &Node, signature: &Signature) -> Result<Constraints, Fault> {
    let mut constraints = Constraints::none(signature);
    let names = signature.parameter_names();
    for (index, rule) in node.fields("constraints", &names)?.into_iter().enumerate() {
        let Some(rule) = rule else { continue };
        for (key, value) in Rule::KEYS.into_iter().zip(rule.record(names[index], Rule::KEYS)?) {
            let Some(value) = value else { continue };
            let what = format!("{key} of {}", names[index]);
            let text = match &value.content {
                Content::List(ends) if ends.len() == 2 && key != "chars" => {
                    format!("{}..{}", ends[0].text(&what)?, ends[1].text(&what)?)
                }
                _ => value.text(&what)?.to_owned(),
            };
            constraints.rules[index]
                .set(key, &text, signature, index)
                .map_err(|cause| value.fault(format!("{what}: {cause}")))?;
        }
    }
    Ok(constraints)
}

/// Writes what a statement can say; `checker` and `reference` are the user's to add.
pub fn render(problem: &Problem) -> String {
    let mut out = format!("format: {FORMAT}\n");
    for (key, text) in [("url", &problem.origin.url), ("title", &problem.origin.title)] {
        if let Some(text) = text {
            let _ = writeln!(out, "{key}: {}", Value::String(text.clone()));
        }
    }
    let _ = match &problem.io {
        Io::Call(Method { signature, .. }) => {
            writeln!(out, "class: {}\nsignature: {signature}", case_file::key(&signature.class))
        }
        Io::Stdio => writeln!(out, "io: stdio"),
    };
    let (time, memory) = (format_time(problem.limits.time), format_memory(problem.limits.memory));
    let _ = writeln!(out, "time_limit: {}\nmemory_limit: {}", time.replace(' ', ""), memory.replace(' ', ""));
    if let Some(tolerance) = problem.tolerance {
        let _ = writeln!(out, "tolerance: {tolerance:e}");
    }
    let rules = match &problem.io {
        Io::Call(method) => render_constraints(method),
        Io::Stdio => String::new(),
    };
    let sentences = problem.unchecked.iter();
    let sentences: String = sentences.map(|sentence| format!("  - {}\n", Value::String(sentence.clone()))).collect();
    for (key, lines) in [("constraints", rules), ("unchecked_constraints", sentences)] {
        if !lines.is_empty() {
            out.extend([key, ":\n", &lines]);
        }
    }
    out
}

fn render_constraints(method: &Method) -> String {
    let rules = method.signature.parameter_names().into_iter().zip(&method.constraints.rules);
    let given = rules.filter(|(_, rule)| **rule != Rule::default());
    given.map(|(name, rule)| format!("  {}: {{{}}}\n", case_file::key(name), render_rule(rule))).collect()
}

fn render_rule(rule: &Rule) -> String {
    let span = |span: &Span| {
        let text = Some(span.to_string()).filter(|_| *span != Span::default())?;
        Some(if text.contains(',') { format!("\"{text}\"") } else { text })
    };
    let flag = |set: bool| set.then(|| "true".to_owned());
    let chars = rule.chars.as_ref().map(ToString::to_string);
    let values =
        [span(&rule.count), span(&rule.range), span(&rule.length), chars, flag(rule.distinct), flag(rule.rectangular)];
    let entries = Rule::KEYS.into_iter().zip(values).filter_map(|(key, value)| Some(format!("{key}: {}", value?)));
    entries.collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::constraints::tests::linked;

    #[test]
    fn a_problem_reads_back() {
        let (signature, constraints) = linked();
        let unchecked = vec!["a: \"sorted\" # really".into()];
        let problem = Problem {
            io: Io::Call(Method { signature, constraints }),
            unchecked,
            tolerance: Some(1e-6),
            ..Problem::default()
        };
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, render(&problem)).unwrap();
        let back = read(file.path()).unwrap();
        assert_eq!((back.io, back.unchecked), (problem.io, problem.unchecked));
        assert_eq!((back.limits, back.tolerance), (problem.limits, problem.tolerance));
    }
}
