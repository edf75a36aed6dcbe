//! Reads problem.yaml.

use std::path::Path;
use std::sync::Arc;

use clap::ValueEnum;

use super::{FORMAT, checker, generator, named_after};
use crate::yaml::{self, Content, Fault, Node};
use crate::{FileError, declaration, description, read_text};
use judge_problem::scoring::{Group, Member};
use judge_problem::{
    Answers, Checker, Compare, Io, Limits, NamedFiles, Origin, Problem, Protocol, Site, Tolerance, parse_memory,
    parse_time,
};
use judge_value::{Scalar, Signature, Value, excerpt};

const KEYS: [&str; 27] = [
    "format",
    "url",
    "title",
    "io",
    "conventions",
    "class",
    "signature",
    "methods",
    "long_results",
    "time_limit",
    "memory_limit",
    "files",
    "compare",
    "tolerance",
    "ignore_case",
    "several_answers",
    "no_answer",
    "checker",
    "interactor",
    "points",
    "reference",
    "generator",
    "validator",
    "layout",
    "rules",
    "constraints",
    "unchecked_constraints",
];

/// The value under each of [`KEYS`].
struct Fields<'a>([Option<&'a Node>; KEYS.len()]);

impl<'a> Fields<'a> {
    fn get(&self, key: &str) -> Option<&'a Node> {
        let index = KEYS.iter().position(|known| *known == key).expect("the key is listed");
        self.0[index].filter(|node| !node.is_missing())
    }

    fn parsed<T>(&self, key: &str, parse: impl FnOnce(&str) -> Result<T, String>) -> Result<Option<T>, Fault> {
        self.get(key).map(|node| node.parsed(&key, parse)).transpose()
    }

    fn text(&self, key: &str) -> Result<Option<String>, Fault> {
        self.parsed(key, |text| Ok(text.to_owned()))
    }

    fn is_true(&self, key: &str) -> Result<bool, Fault> {
        Ok(self.parsed(key, |text| Value::parse(Scalar::Bool, text))? == Some(Value::Bool(true)))
    }

    fn referee(&self, key: &str, folder: &Path) -> Result<Option<Checker>, Fault> {
        self.get(key).map(|node| read_checker(node, key, folder)).transpose()
    }
}

pub fn read(path: &Path) -> Result<Problem, FileError> {
    read_from(path, &read_text(path)?)
}

/// As if the file held `text`.
pub fn read_from(path: &Path, text: &str) -> Result<Problem, FileError> {
    let folder = path.parent().unwrap_or(Path::new("."));
    yaml::read_from(path, text, |root| read_problem(root, folder))
}

fn read_problem(root: &Node, folder: &Path) -> Result<Problem, Fault> {
    // First, since a newer format may have keys that are unknown here.
    if let Some(format) = root.get("format") {
        format.parsed(&"format", check_format)?;
    }
    let fields = Fields(root.record("problem.yaml", KEYS)?);
    let io = read_io(root, &fields, folder)?;
    let program = |key| fields.parsed(key, |path| Ok(folder.join(path).canonicalize().unwrap_or(folder.join(path))));
    let mut problem = Problem {
        stated_site: if io.is_stdio() { fields.parsed("conventions", Site::parse)? } else { None },
        origin: Origin { url: fields.text("url")?, title: fields.text("title")? },
        limits: read_limits(&fields)?,
        answers: read_answers(&fields)?,
        no_answer: fields.get("no_answer").map(read_no_answer).transpose()?,
        files: fields.get("files").map(|node| read_files(node, &io)).transpose()?.unwrap_or_default(),
        checker: fields.referee("checker", folder)?,
        scoring: fields.get("points").map(read_points).transpose()?.map(Arc::new),
        reference: program("reference")?,
        generator: fields.parsed("generator", |text| generator(folder, text))?,
        validator: program("validator")?,
        unchecked: read_unchecked(&fields)?,
        io,
        ..named_after(folder)
    };
    // Kattis's default validator ignores letter case, unless a problem says otherwise.
    if problem.site() == Some(Site::Kattis) && fields.get("ignore_case").is_none() {
        problem.answers.ignores_case = true;
    }
    Ok(problem)
}

fn check_format(text: &str) -> Result<(), String> {
    match text.parse() {
        Ok(FORMAT) => Ok(()),
        Ok(newer) if newer > FORMAT => {
            Err(format!("{newer} is newer than this judge reads ({FORMAT}); upgrade the judge"))
        }
        _ => Err(format!("{} is not a format; write {FORMAT}", excerpt(text))),
    }
}

fn read_io(root: &Node, fields: &Fields, folder: &Path) -> Result<Io, Fault> {
    let keys = declaration::Keys {
        conventions: fields.get("conventions").filter(|_| fields.get("io").is_none()),
        class: fields.get("class"),
        signature: fields.get("signature"),
        methods: fields.get("methods"),
    };
    let has_long_results = fields.is_true("long_results")?;
    let signature = read_signature(root, fields.get("io"), keys)?;
    let signature = signature.map(|signature| Signature { has_long_results, ..signature });
    let mut io = description::read(signature, fields.get("constraints"), fields.get("layout"), fields.get("rules"))?;
    if fields.text("io")?.is_some_and(|kind| kind.eq_ignore_ascii_case("interactive")) {
        io.make_interactive(fields.referee("interactor", folder)?);
    } else if let Some(interactor) = fields.get("interactor") {
        return Err(interactor.fault("an interactor is for a problem with io: interactive"));
    }
    Ok(io)
}

fn read_limits(fields: &Fields) -> Result<Limits, Fault> {
    let usual = Limits::default();
    Ok(Limits {
        time: fields.parsed("time_limit", parse_time)?.unwrap_or(usual.time),
        memory: fields.parsed("memory_limit", parse_memory)?.unwrap_or(usual.memory),
    })
}

fn read_answers(fields: &Fields) -> Result<Answers, Fault> {
    Ok(Answers {
        tolerance: fields.parsed("tolerance", Tolerance::parse)?,
        compare: fields.parsed("compare", parse_compare)?.unwrap_or_default(),
        ignores_case: fields.is_true("ignore_case")?,
        are_several: fields.is_true("several_answers")?,
    })
}

/// A method's may be `[]`, which YAML takes for a list.
fn read_no_answer(node: &Node) -> Result<String, Fault> {
    if matches!(node.content, Content::Text(_)) {
        return node.text(&"no_answer").map(String::from);
    }
    let items = node.list(&"no_answer")?.into_iter().map(|item| item.text(&"no_answer"));
    Ok(format!("[{}]", items.collect::<Result<Vec<_>, _>>()?.join(", ")))
}

fn read_unchecked(fields: &Fields) -> Result<Vec<String>, Fault> {
    let Some(node) = fields.get("unchecked_constraints") else { return Ok(Vec::new()) };
    let sentences = node.list(&"unchecked_constraints")?;
    sentences.into_iter().map(|sentence| sentence.text(&"a sentence").map(String::from)).collect()
}

fn parse_compare(text: &str) -> Result<Compare, String> {
    let known = Vec::from_iter(Compare::value_variants().iter().map(|mode| mode.name())).join(", ");
    Compare::from_str(&text.replace('_', "-"), true).map_err(|_| format!("{} is not one of {known}", excerpt(text)))
}

fn read_files(node: &Node, io: &Io) -> Result<NamedFiles, Fault> {
    if !matches!(io, Io::Stdio { .. }) {
        return Err(node.fault("files are for a problem with io: stdio"));
    }
    let [input, output] = node.record("files", ["input", "output"])?;
    let name = |node: Option<&Node>| node.map(|node| node.text(&"a file's name").map(String::from)).transpose();
    NamedFiles::new(name(input)?, name(output)?).map_err(|cause| node.fault(format!("files: {cause}")))
}

/// The groups have no cases yet.
fn read_points(node: &Node) -> Result<Group, Fault> {
    let mut root = Group::default();
    for (key, value) in node.entries("points")? {
        let folder = key.text(&"a folder")?.trim_start_matches("./").trim_end_matches('/');
        if root.groups().iter().any(|earlier| earlier.name == folder) {
            return Err(key.fault(format!("duplicate key {}", excerpt(folder))));
        }
        let points = value.parsed(&folder, parse_points)?;
        root.members.push(Member::Group(Group::all_or_nothing(folder.into(), points, [])));
    }
    if root.members.is_empty() { Err(node.fault("points names no folder")) } else { Ok(root) }
}

pub fn parse_points(text: &str) -> Result<f64, String> {
    let points = text.trim().parse().ok().filter(|points: &f64| points.is_finite() && *points >= 0.0);
    points.ok_or_else(|| format!("{} is not a number of points", excerpt(text)))
}

fn read_signature(root: &Node, io: Option<&Node>, keys: declaration::Keys) -> Result<Option<Signature>, Fault> {
    match io {
        None => keys.read(root).map(Some),
        Some(io) if keys.are_absent() => io.parsed(&"io", |text| match text.to_ascii_lowercase().as_str() {
            "stdio" | "interactive" => Ok(None),
            _ => Err(format!("{} is unknown; write stdio or interactive", excerpt(text))),
        }),
        Some(io) => Err(io.fault("a problem has either io, or class and signature")),
    }
}

fn read_checker(node: &Node, key: &str, folder: &Path) -> Result<Checker, Fault> {
    let [source, protocol] = match node.content {
        Content::Text(_) => [Some(node), None],
        _ => node.record(key, ["source", "protocol"])?,
    };
    let source = source.ok_or_else(|| node.fault(format!("missing key \"source\" in {key}")))?.text(&"source")?;
    let parse = |text: &str| {
        Protocol::from_str(text, true).map_err(|_| format!("{} is not testlib, kattis or cms", excerpt(text)))
    };
    let protocol = protocol.map(|node| node.parsed(&"protocol", parse)).transpose()?;
    Ok(checker(folder.join(source), protocol))
}
