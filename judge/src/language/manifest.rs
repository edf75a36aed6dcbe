//! What a crate's Cargo.toml says about building it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use toml::Table;

use crate::store::{self, FileError};

#[derive(Clone, Debug)]
pub struct Manifest {
    /// It need not exist.
    pub path: PathBuf,
    pub edition: Option<String>,
    /// The name under which `main.rs` uses `lib.rs`.
    pub library_name: Option<String>,
}

impl Manifest {
    pub fn of_crate(folder: &Path) -> Result<Self> {
        let folder = folder.canonicalize()?;
        let own = read(&folder)?;
        let mut edition = text_at(&own, &["package", "edition"]);
        if edition.is_none() && own.get("package").is_some_and(|package| package.get("edition").is_some()) {
            let mut above = folder.ancestors().flat_map(read);
            edition = above.find_map(|workspace| text_at(&workspace, &["workspace", "package", "edition"]));
        }
        let name = text_at(&own, &["lib", "name"]).or_else(|| text_at(&own, &["package", "name"]));
        Ok(Self { path: folder.join("Cargo.toml"), edition, library_name: name.map(|name| name.replace('-', "_")) })
    }
}

/// Empty if the folder has none.
fn read(folder: &Path) -> Result<Table, FileError> {
    let path = folder.join("Cargo.toml");
    if !path.exists() {
        return Ok(Table::new());
    }
    store::read_text(&path)?.parse().map_err(|error| FileError::new(&path, error))
}

fn text_at(table: &Table, keys: &[&str]) -> Option<String> {
    let value = keys[1..].iter().try_fold(table.get(keys[0])?, |value, key| value.get(key))?;
    value.as_str().map(String::from)
}
