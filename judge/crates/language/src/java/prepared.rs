//! What every build with one JDK shares: the compiled drivers, and an archive of the classes that javac loads.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};

use super::jdk::{self, JAVAC};
use crate::compilation::Compilation;
use crate::step::Compiled;

const DRIVERS: [(&str, &str); 8] = [
    ("judge/Start.java", include_str!("../../drivers/java/Start.java")),
    ("judge/Driver.java", include_str!("../../drivers/java/Driver.java")),
    ("judge/Nodes.java", include_str!("../../drivers/java/Nodes.java")),
    ("judge/Warm.java", include_str!("../../drivers/java/Warm.java")),
    ("judge/Run.java", include_str!("../../drivers/java/Run.java")),
    ("judge/Streams.java", include_str!("../../drivers/java/Streams.java")),
    ("judge/Reloader.java", include_str!("../../drivers/java/Reloader.java")),
    ("judge/ClassFile.java", include_str!("../../drivers/java/ClassFile.java")),
];

const ARCHIVE: &str = "prepared/javac.jsa";

/// The build's own copy of the archive. It is large, so it goes as soon as javac has done.
pub struct Archive(PathBuf);

impl Archive {
    pub fn javac_flags(&self) -> Vec<String> {
        if !self.0.exists() {
            return Vec::new();
        }
        // The JVM passes over an archive that does not suit it, but would say so among javac's errors.
        vec![format!("-J-XX:SharedArchiveFile={}", self.0.display()), "-J-Xlog:disable".into()]
    }
}

impl Drop for Archive {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}

/// Puts the drivers among the build's classes.
pub fn install(build: &mut Compilation) -> Result<Archive> {
    let folder = build.folder.join("prepared");
    let archive = Archive(build.folder.join(ARCHIVE));
    let parts = DRIVERS.iter().map(|(_, text)| text).chain(JAVAC);
    let key = build.tool_key(&Vec::from_iter(parts.map(|part| part.as_bytes())));
    // No build should fail for lack of room for the archive.
    if build.cached(&key, &folder, make).is_err() {
        compile_drivers_alone(build)?;
    }
    let classes = build.out.join("judge");
    // An earlier attempt at this build may have left them.
    let _ = fs::remove_dir_all(&classes);
    fs::rename(folder.join("judge"), &classes).with_context(|| format!("cannot write {}", classes.display()))?;
    Ok(archive)
}

/// Trouble with the machine is an error, so that the cache does not keep a result without the archive.
fn make(build: &mut Compilation) -> Result<()> {
    let is_worth_archiving = jdk::can_archive_classes(&build.tool) && build.cache.check_writable().is_ok();
    let archiving = format!("-J-XX:ArchiveClassesAtExit={}", build.path(ARCHIVE));
    // Not every build of a JDK can make one.
    if is_worth_archiving && compile_drivers(build, &[&archiving])?.is_ok() {
        return Ok(());
    }
    compile_drivers_alone(build)
}

fn compile_drivers_alone(build: &mut Compilation) -> Result<()> {
    let _ = fs::remove_file(build.path(ARCHIVE));
    let compiled = compile_drivers(build, &[])?;
    compiled.map(drop).map_err(|printed| anyhow!("the judge's Java driver does not compile:\n{printed}"))
}

fn compile_drivers(build: &mut Compilation, flags: &[&str]) -> Result<Compiled> {
    let sources = DRIVERS.iter().map(|(name, text)| build.write(name, text)).collect::<Result<Vec<_>>>()?;
    let out = build.path("prepared");
    let mut arguments = [JAVAC, flags, &["-d", &out]].concat();
    arguments.extend(sources.iter().map(String::as_str));
    build.run(&build.folder.clone(), &arguments)
}
