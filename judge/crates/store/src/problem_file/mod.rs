//! problem.yaml, read and written.

mod editing;
mod reading;
mod writing;

use std::path::{Path, PathBuf};

use super::read_lenient;
use judge_problem::{Checker, GeneratorCommand, Problem, Protocol};

pub use editing::{ProblemFile, create};
pub use reading::{parse_points, read};
pub use writing::{render_keys, render_method};

/// The newest format that this judge reads.
const FORMAT: u32 = 1;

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

/// With no `protocol`, it is told from the source.
pub fn checker(source: PathBuf, protocol: Option<Protocol>) -> Checker {
    let told = || Protocol::told_from(&read_lenient(&source).unwrap_or_default());
    Checker { protocol: protocol.unwrap_or_else(told), is_protocol_stated: protocol.is_some(), source }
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

#[cfg(test)]
mod tests {
    use super::*;
    use judge_problem::{Answers, Compare, Io, Tolerance};
    use judge_schema::arbitrary::linked;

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
                validator: Some(folder.path().join("my valid.py")),
                ..Problem::default()
            };
            let file = folder.path().join("problem.yaml");
            std::fs::write(&file, writing::render(&problem)).unwrap();
            let back = read(&file).unwrap();
            assert_eq!((back.io, back.unchecked), (problem.io, problem.unchecked));
            assert_eq!((back.limits, back.answers), (problem.limits, problem.answers));
            assert_eq!((back.generator, back.validator), (problem.generator, problem.validator));
        }
    }
}
