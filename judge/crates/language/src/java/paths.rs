//! Where javac looks for the other classes that a submission uses.

use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::WalkDir;

use super::outline::Outline;
use judge_store as store;

#[derive(Default)]
pub struct SearchPaths {
    pub classes: Vec<PathBuf>,
    pub sources: Vec<PathBuf>,
}

impl SearchPaths {
    /// Takes the flags that set a path out of `flags`, since the judge adds paths of its own.
    pub fn take_from(flags: &mut Vec<&str>) -> Result<Self> {
        let mut paths = Self::default();
        let mut words = std::mem::take(flags).into_iter();
        while let Some(word) = words.next() {
            let (name, attached) = word.split_once('=').map_or((word, None), |(name, value)| (name, Some(value)));
            let list = match name {
                "-cp" | "-classpath" | "--class-path" => &mut paths.classes,
                "-sourcepath" | "--source-path" => &mut paths.sources,
                _ => {
                    flags.push(word);
                    continue;
                }
            };
            for entry in std::env::split_paths(attached.or_else(|| words.next()).unwrap_or_default()) {
                list.extend(expanded(&std::path::absolute(Path::new(".").join(entry))?));
            }
        }
        Ok(paths)
    }

    /// The jars, and the sources and classes that those in `out` were built from or against.
    pub fn inputs(&self, out: &Path) -> Vec<PathBuf> {
        let mut inputs: Vec<PathBuf> = self.classes.iter().flat_map(|entry| classes_in(entry)).collect();
        for class in classes_in(out) {
            let source = class.strip_prefix(out).unwrap_or(&class).with_extension("java");
            inputs.extend(self.sources.iter().chain(&self.classes).map(|root| root.join(&source)));
        }
        inputs
    }
}

/// The class files below a folder, or else the jar itself.
fn classes_in(entry: &Path) -> Vec<PathBuf> {
    let files = WalkDir::new(entry).into_iter().flatten().map(walkdir::DirEntry::into_path);
    let is_jar = |file: &Path| file == entry && file.is_file();
    files.filter(|file| is_jar(file) || store::extension(file) == "class").collect()
}

/// `lib/*` stands for the jars in `lib`.
fn expanded(entry: &Path) -> Vec<PathBuf> {
    let Some(folder) = entry.parent().filter(|_| entry.ends_with("*")) else { return vec![entry.to_owned()] };
    let files = folder.read_dir().into_iter().flatten().flatten().map(|file| file.path());
    files.filter(|file| store::extension(file) == "jar").collect()
}

/// The top of the source's own tree, if the source names a file or folder there.
pub fn own_tree(folder: &Path, outline: &Outline) -> Option<PathBuf> {
    let package = PathBuf::from(outline.package.as_deref().unwrap_or_default().replace('.', "/"));
    let depth = if folder.ends_with(&package) { package.iter().count() } else { 0 };
    let root = folder.ancestors().nth(depth)?;
    let mut others =
        outline.words.iter().filter(|word| word.starts_with(char::is_alphabetic) && !outline.types.contains(word));
    let is_there = |word: &String| root.join(word).is_dir() || folder.join(format!("{word}.java")).is_file();
    others.any(is_there).then(|| root.to_owned())
}

pub fn joined<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> String {
    paths.into_iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>().join(":")
}
