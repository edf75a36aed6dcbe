//! What every build with one JDK shares: the compiled drivers, and an archive of the classes that javac loads.

use std::fs;

use anyhow::{Context, Result, anyhow};

use super::jdk::{self, JAVAC};
use crate::compilation::Compilation;

const DRIVERS: [(&str, &str); 3] = [
    ("judge/Start.java", include_str!("../../drivers/java/Start.java")),
    ("judge/Driver.java", include_str!("../../drivers/java/Driver.java")),
    ("judge/Nodes.java", include_str!("../../drivers/java/Nodes.java")),
];

const ARCHIVE: &str = "prepared/javac.jsa";

/// Puts the drivers among the build's classes, and returns the flags that start javac from the archive.
pub fn install(build: &mut Compilation) -> Result<Vec<String>> {
    let folder = build.folder.join("prepared");
    let key = build.tool_key(&DRIVERS.map(|(_, text)| text.as_bytes()));
    // The archive is large, and no build should fail for lack of room for it.
    if build.cached(&key, &folder, make).is_err() {
        compile_drivers_alone(build)?;
    }
    let classes = build.out.join("judge");
    // An earlier attempt at this build may have left them.
    let _ = fs::remove_dir_all(&classes);
    fs::rename(folder.join("judge"), &classes).with_context(|| format!("cannot write {}", classes.display()))?;
    if !build.folder.join(ARCHIVE).exists() {
        return Ok(Vec::new());
    }
    // The JVM passes over an archive that does not suit it, but would say so among javac's errors.
    Ok(vec![format!("-J-XX:SharedArchiveFile={}", build.path(ARCHIVE)), "-J-Xlog:disable".into()])
}

fn make(build: &mut Compilation) -> Result<()> {
    let archiving = format!("-J-XX:ArchiveClassesAtExit={}", build.path(ARCHIVE));
    // Not every build of a JDK can make one.
    if jdk::can_archive_classes(&build.tool) && compile_drivers(build, &[&archiving]).is_ok() {
        return Ok(());
    }
    compile_drivers_alone(build)
}

fn compile_drivers_alone(build: &mut Compilation) -> Result<()> {
    let _ = fs::remove_file(build.path(ARCHIVE));
    compile_drivers(build, &[])
}

fn compile_drivers(build: &mut Compilation, flags: &[&str]) -> Result<()> {
    let sources = DRIVERS.iter().map(|(name, text)| build.write(name, text)).collect::<Result<Vec<_>>>()?;
    let out = build.path("prepared");
    let mut arguments = [JAVAC, flags, &["-d", &out]].concat();
    arguments.extend(sources.iter().map(String::as_str));
    let compiled = build.run(&build.folder.clone(), &arguments, None)?;
    compiled.map(drop).map_err(|printed| anyhow!("the judge's Java driver does not compile:\n{printed}"))
}
