//! problem.yaml, read and written.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::ValueEnum;

use super::yaml::{self, Content, Fault, Node};
use super::{FileError, declaration, description, read_lenient};
use judge_problem::scoring::{Group, Member};
use judge_problem::{
    Answers, Checker, Compare, GeneratorCommand, Io, Method, NamedFiles, Origin, Problem, Protocol, Scalar, Signature,
    Tolerance, Value, excerpt, format_memory, format_time, parse_memory, parse_time,
};

/// The newest format that this judge reads.
const FORMAT: u32 = 1;

const KEYS: [&str; 24] = [
    "format",
    "url",
    "title",
    "io",
    "conventions",
    "class",
    "signature",
    "methods",
    "time_limit",
    "memory_limit",
    "files",
    "compare",
    "tolerance",
    "ignore_case",
    "several_answers",
    "checker",
    "interactor",
    "points",
    "reference",
    "generator",
    "layout",
    "rules",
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
        let [
            _,
            url,
            title,
            io,
            conventions,
            class,
            signature,
            methods,
            time,
            memory,
            files,
            compare,
            tolerance,
            ignore_case,
            several_answers,
            checker,
            interactor,
            points,
            reference,
            generator,
            layout,
            rules,
            constraints,
            unchecked,
        ] = fields;
        let mut problem = named_after(folder);
        let text = |node: Option<&Node>, key: &str| node.map(|node| Ok(node.text(&key)?.to_owned())).transpose();
        problem.origin = Origin { url: text(url, "url")?, title: text(title, "title")? };
        let signature = read_signature(root, io, declaration::Keys { conventions, class, signature, methods })?;
        problem.io = description::read(signature, constraints, layout, rules)?;
        if io.is_some_and(|io| io.text(&"io").is_ok_and(|io| io.eq_ignore_ascii_case("interactive"))) {
            problem.io.make_interactive(interactor.map(|node| read_checker(node, "interactor", folder)).transpose()?);
        } else if let Some(interactor) = interactor {
            return Err(interactor.fault("an interactor is for a problem with io: interactive"));
        }
        if let Some(time) = time {
            problem.limits.time = time.parsed(&"time_limit", parse_time)?;
        }
        if let Some(memory) = memory {
            problem.limits.memory = memory.parsed(&"memory_limit", parse_memory)?;
        }
        problem.answers.tolerance = tolerance.map(|node| node.parsed(&"tolerance", Tolerance::parse)).transpose()?;
        problem.answers.compare =
            compare.map(|node| node.parsed(&"compare", parse_compare)).transpose()?.unwrap_or_default();
        problem.files = files.map(|node| read_files(node, &problem.io)).transpose()?.unwrap_or_default();
        problem.answers.ignores_case = read_truth(ignore_case, "ignore_case")?;
        problem.answers.are_several = read_truth(several_answers, "several_answers")?;
        problem.checker = checker.map(|node| read_checker(node, "checker", folder)).transpose()?;
        problem.scoring = points.map(read_points).transpose()?.map(Arc::new);
        let reference = reference.map(|node| Ok(folder.join(node.text(&"reference")?))).transpose()?;
        problem.reference = reference.map(|path| path.canonicalize().unwrap_or(path));
        problem.generator =
            generator.map(|node| node.parsed(&"generator", |text| self::generator(folder, text))).transpose()?;
        for sentence in unchecked.map(|node| node.list(&"unchecked_constraints")).transpose()?.unwrap_or_default() {
            problem.unchecked.push(sentence.text(&"a sentence")?.to_owned());
        }
        Ok(problem)
    })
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

fn read_truth(node: Option<&Node>, key: &str) -> Result<bool, Fault> {
    let value = node.map(|node| node.parsed(&key, |text| Value::parse(Scalar::Bool, text))).transpose()?;
    Ok(value == Some(Value::Bool(true)))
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

/// `text` is a path below `folder`, or else that and its arguments, as a shell would split them.
pub fn generator(folder: &Path, text: &str) -> Result<GeneratorCommand, String> {
    let mut words = match folder.join(text).exists() {
        true => vec![text.to_owned()],
        false => shlex::split(text).ok_or("a quote is never closed")?,
    };
    if words.is_empty() {
        return Err("it names no program".into());
    }
    Ok(GeneratorCommand { source: folder.join(words.remove(0)), arguments: words })
}

pub fn render(problem: &Problem) -> String {
    let mut out = format!("format: {FORMAT}\n");
    for (key, text) in [("url", &problem.origin.url), ("title", &problem.origin.title)] {
        if let Some(text) = text {
            let _ = writeln!(out, "{key}: {}", Value::String(text.clone()));
        }
    }
    let _ = match &problem.io {
        Io::Call(Method { signature, .. }) => write!(out, "{}", declaration::render(signature)),
        Io::Stdio { .. } => writeln!(out, "io: stdio"),
        Io::Interactive { .. } => writeln!(out, "io: interactive"),
    };
    let (time, memory) = (format_time(problem.limits.time), format_memory(problem.limits.memory));
    let _ = writeln!(out, "time_limit: {}\nmemory_limit: {}", time.replace(' ', ""), memory.replace(' ', ""));
    let files = [("input", &problem.files.input), ("output", &problem.files.output)].into_iter();
    let files: Vec<String> =
        files.filter_map(|(key, name)| Some(format!("{key}: {}", Value::String(name.clone()?)))).collect();
    if !files.is_empty() {
        let _ = writeln!(out, "files: {{{}}}", files.join(", "));
    }
    out.push_str(&render_answers(problem.answers));
    out.push_str(&render_programs(problem));
    out.push_str(&description::render(&problem.io));
    out + &description::render_list("unchecked_constraints", &problem.unchecked)
}

/// What is called, and with which inputs.
pub fn render_method(io: &Io) -> String {
    io.signature().map(declaration::render).unwrap_or_default() + &description::render(io)
}

pub fn render_answers(answers: Answers) -> String {
    let lines = [
        (answers.compare != Compare::Tokens).then(|| format!("compare: {}\n", answers.compare.name())),
        answers.tolerance.map(|tolerance| format!("tolerance: {tolerance}\n")),
        answers.ignores_case.then(|| "ignore_case: true\n".into()),
        answers.are_several.then(|| "several_answers: true\n".into()),
    ];
    lines.into_iter().flatten().collect()
}

/// With paths from the problem's folder, so that the two can move together.
fn render_programs(problem: &Problem) -> String {
    let absolute = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let relative = |path: &Path| {
        let relative = pathdiff::diff_paths(absolute(path), absolute(&problem.folder));
        relative.unwrap_or_else(|| absolute(path)).display().to_string()
    };
    let mut out = String::new();
    for (key, Checker { source, protocol }) in problem.referees() {
        let _ = writeln!(out, "{key}: {{source: {}, protocol: {}}}", Value::String(relative(source)), protocol.name());
    }
    if let Some(reference) = &problem.reference {
        let _ = writeln!(out, "reference: {}", Value::String(relative(reference)));
    }
    if let Some(GeneratorCommand { source, arguments }) = &problem.generator {
        let source = relative(source);
        let words = [&source].into_iter().chain(arguments).map(String::as_str);
        let _ = writeln!(out, "generator: {}", Value::String(shlex::try_join(words).unwrap_or_default()));
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;
    use judge_problem::arbitrary::linked;

    #[test]
    fn a_problem_reads_back() {
        let folder = tempfile::tempdir().unwrap();
        let mut method = Io::Call(linked());
        method.add_rule("sum(a) <= min(n, 20)").unwrap();
        let mut text = Io::default();
        text.set_layout("  n=1..9 # rows\nrepeat n { s=chars(\"#.\", n) }").unwrap();
        text.add_rule("occurs(s, \"#\") >= 1").unwrap();
        for io in [method, text] {
            let problem = Problem {
                folder: folder.path().into(),
                io,
                unchecked: vec!["a: \"sorted\" # really".into()],
                answers: Answers {
                    compare: Compare::AnyOrder,
                    tolerance: Some(Tolerance::either(1e-6)),
                    ignores_case: true,
                    are_several: true,
                },
                generator: Some(generator(folder.path(), "'my gen.py' 10 'a b'").unwrap()),
                ..Problem::default()
            };
            let file = folder.path().join("problem.yaml");
            std::fs::write(&file, render(&problem)).unwrap();
            let back = read(&file).unwrap();
            assert_eq!((back.io, back.unchecked), (problem.io, problem.unchecked));
            assert_eq!((back.limits, back.answers), (problem.limits, problem.answers));
            assert_eq!(back.generator, problem.generator);
        }
    }
}
