//! gettc's folder: a statement in `prob/`, and tests in `data/demo/` and `data/sys/`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::{Draft, Example, Input, located, statement};
use judge_language::pattern;
use judge_problem::literal::{Cursor, LiteralError, Notation, clean_paste};
use judge_problem::{Data, Value};
use judge_store as store;

fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<PathBuf> = paths.filter(|path| store::extension(path) == extension).collect();
    paths.sort_by(|a, b| store::natural_order(a, b));
    paths
}

pub fn is_folder(path: &Path) -> bool {
    path.join("data").is_dir() && !files_in(&path.join("prob"), "md").is_empty()
}

/// Whether it is one of the folders inside a gettc folder.
pub fn is_part(path: &Path) -> bool {
    path.is_dir() && path.parent().is_some_and(is_folder)
}

/// The statement alone stands for its folder.
pub fn read_statement(input: &Input) -> Option<Result<Draft>> {
    input.text.contains("- *Method signature*: `").then(|| {
        let path = std::path::absolute(input.path)?;
        read_folder(
            path.ancestors()
                .nth(2)
                .filter(|folder| is_folder(folder))
                .context("gettc keeps the tests apart: import the whole folder")?,
        )
    })
}

pub fn read_folder(folder: &Path) -> Result<Draft> {
    let markdown = clean_paste(&store::read_lenient(&files_in(&folder.join("prob"), "md")[0])?);
    let plain = pattern(r"(?m)^#+ |^- \*([A-Z][\w ]+)\*(:) `(.*)`|\*(\w+)\*").replace_all(&markdown, "$1$2$3$4");
    let (mut draft, examples_start) = statement::parse_definition(&plain)?;
    let signature = draft.signature.clone().context("no signature")?;
    // gettc turns braces into brackets even inside strings. The statement may tell which were meant.
    let mentions = |characters: [char; 2]| {
        characters.iter().any(|character| plain[..examples_start].contains(&format!("'{character}'")))
    };
    let (braces, brackets) = (mentions(['{', '}']), mentions(['[', ']']));
    for input in ["demo", "sys"].iter().flat_map(|part| files_in(&folder.join("data").join(part), "in")) {
        let read = || {
            let arguments = values(&input, |cursor| cursor.arguments(&signature))?;
            let result =
                values(&input.with_extension("out"), |cursor| Ok(vec![cursor.value(&signature.result_type(&[]))?]))?;
            let mut all = [arguments, result];
            for value in all.iter_mut().flatten().flat_map(Value::elements_mut) {
                match value {
                    Value::String(text) if text.contains(['[', ']']) && braces == brackets => {
                        return Err(located(
                            &input,
                            anyhow!("gettc may have turned braces into the brackets in its strings"),
                        ));
                    }
                    Value::String(text) if braces && !brackets => *text = text.replace('[', "{").replace(']', "}"),
                    Value::Char(bracket @ ('[' | ']')) if braces && !brackets => {
                        *bracket = if *bracket == '[' { '{' } else { '}' }
                    }
                    _ => {}
                }
            }
            let number = input.file_stem().and_then(|stem| stem.to_str()?.parse().ok());
            Ok(Example::new(
                number,
                Data::arguments(&signature, &all[0]),
                Data::result(signature.result_type(&[]), &all[1][0]),
            ))
        };
        match read() {
            Ok(example) => draft.examples.push(example),
            Err(error) => draft.warnings.push(format!("left out {error:#}")),
        }
    }
    Ok(draft)
}

fn values(path: &Path, read: impl FnOnce(&mut Cursor) -> Result<Vec<Value>, LiteralError>) -> Result<Vec<Value>> {
    let text = store::read_text(path)?;
    let mut cursor = Cursor::new(&text, Notation::Statement);
    read(&mut cursor).and_then(|values| cursor.end().map(|()| values)).map_err(|error| located(path, error.into()))
}
