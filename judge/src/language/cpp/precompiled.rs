//! A precompiled `bits/stdc++.h`, which saves most of a build.
//!
//! Making one takes seconds, so a detached judge does it after the verdicts are out. GCC uses it only
//! where that changes nothing; otherwise it reads the shim beside it, which leads to the real header.

use std::fs::{self, File};
use std::path::Path;

use anyhow::Result;

use super::Cpp;
use crate::language::build::Build;
use crate::language::{Builder, Options, Source, cache, pattern};
use crate::process::{Cancel, files};

const FLAG: &str = "--internal-precompile";

/// With this many builds waiting for the header, as in a folder of solutions, making it pays at once.
const WORTH_WAITING: usize = 8;

/// Runs the compiler, with the header if it is ready.
pub fn compile_with_header(
    build: &mut Build,
    here: &Path,
    arguments: &[&str],
    flags: &[&str],
) -> Result<Result<String, String>> {
    let is_gcc = build.tool.version.contains("Free Software Foundation");
    // A flag that adds a search path could bring in another header of that name.
    let plain_flags = flags.iter().all(|flag| pattern(r"^-(std=|[ODUfWwgm]|pipe)").is_match(flag));
    if !(is_gcc && plain_flags && String::from_utf8_lossy(&build.text).contains("bits/stdc++.h")) {
        return build.run(here, arguments, None);
    }
    let key = key(build, flags);
    let cache = &build.builder.cache;
    if cache.open(&key).is_none() {
        let command = [FLAG].iter().chain(flags).map(|word| word.to_string()).collect();
        if build.builder.afterwards(command) != WORTH_WAITING || precompile(build, flags).is_err() {
            return build.run(here, arguments, None);
        }
    }
    let shim = build.write("precompiled/bits/stdc++.h", "#include_next <bits/stdc++.h>\n")?;
    let _ = files::symlink(cache.path(&key), format!("{shim}.gch"));
    let search = build.path("precompiled");
    match build.run(here, &[arguments, &["-isystem", &search]].concat(), None)? {
        Err(printed) if pattern(r"PCH|\.gch|precompiled header|internal compiler error").is_match(&printed) => {
            let _ = fs::remove_file(cache.path(&key));
            build.run(here, arguments, None)
        }
        result => Ok(result),
    }
}

fn key(build: &Build, flags: &[&str]) -> String {
    cache::key(&[build.tool.identity().as_bytes(), flags.join("\0").as_bytes()]) + ".gch"
}

fn precompile(build: &mut Build, flags: &[&str]) -> Result<()> {
    let (key, cache) = (key(build, flags), &build.builder.cache);
    let Some(_claim) = cache.claim(&key).filter(|_| cache.open(&key).is_none()) else { return Ok(()) };
    let (header, made) = (build.write("all.h", "#include <bits/stdc++.h>\n")?, build.path("all.gch"));
    let arguments = [flags, &["-x", "c++-header", &header, "-o", &made]].concat();
    if build.run(&build.folder.clone(), &arguments, None)?.is_ok() && cache.root.exists() {
        cache.put(&key, |entry| std::io::copy(&mut File::open(&made)?, entry).map(drop))?;
    }
    Ok(fs::remove_file(made)?)
}

/// If this process was started to make the header, makes it and exits.
pub fn precompile_if_asked() {
    if std::env::args_os().nth(1).is_none_or(|first| first != FLAG) {
        return;
    }
    let words: Vec<String> = std::env::args().skip(2).collect();
    let make = || {
        let builder = Builder::new(false, Cancel::default())?;
        let (source, options, tool) = (Source::empty(&Cpp), Options::default(), builder.tool(&Cpp)?);
        precompile(
            &mut Build::new(&builder, &source, None, &options, &tool)?,
            &words.iter().map(String::as_str).collect::<Vec<_>>(),
        )
    };
    std::process::exit(i32::from(make().is_err()));
}
