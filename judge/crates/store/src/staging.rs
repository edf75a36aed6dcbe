//! Copies of programs as a package wants them built: with its constants filled in, and its included files added.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::copies::copy_of;
use super::{FileError, files_below, is_header, read_bytes, visible_entries};

pub fn with_constants(text: String, constants: &[(String, String)]) -> String {
    constants.iter().fold(text, |text, (name, value)| text.replace(name, value))
}

/// A folder with the files of `program` and then those of `included`, or `None` if that would be the program as it is.
pub fn staged(program: &Path, included: Option<&Path>, constants: &[(String, String)]) -> Result<Option<PathBuf>> {
    if included.is_none() && constants.is_empty() {
        return Ok(None);
    }
    let own = files_of(program)?;
    let mut files = own.clone();
    files.extend(included.map(files_of).transpose()?.unwrap_or_default());
    for bytes in files.values_mut() {
        if let Ok(text) = String::from_utf8(bytes.clone()) {
            *bytes = with_constants(text, constants).into_bytes();
        }
    }
    if files == own {
        return Ok(None);
    }
    let original = folder_of(program);
    let mut key = blake3::Hasher::new();
    for (name, bytes) in &files {
        key.update(format!("{:?}", (original, name, bytes.len())).as_bytes()).update(bytes);
    }
    let fill = |folder: &Path| {
        for (name, bytes) in &files {
            fs::create_dir_all(folder.join(name).with_file_name(""))?;
            fs::write(folder.join(name), bytes)?;
        }
        Ok(())
    };
    copy_of(original, Path::new("program"), key.finalize().as_bytes(), fill).map(Some)
}

/// By their paths within it. A lone file comes with the headers beside it.
fn files_of(program: &Path) -> Result<BTreeMap<PathBuf, Vec<u8>>, FileError> {
    let folder = folder_of(program);
    let files = if program.is_dir() {
        files_below(program)
    } else {
        let headers = visible_entries(folder).into_iter().filter(|file| is_header(file));
        headers.chain([program.to_owned()]).collect()
    };
    files.iter().map(|file| Ok((file.strip_prefix(folder).unwrap_or(file).to_owned(), read_bytes(file)?))).collect()
}

fn folder_of(program: &Path) -> &Path {
    if program.is_dir() { program } else { program.parent().unwrap_or(program) }
}
