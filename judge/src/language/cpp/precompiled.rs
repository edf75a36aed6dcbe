//! A precompiled `bits/stdc++.h`, which saves most of a build.
//!
//! Making one takes seconds, so a detached judge does it after the verdicts are out. GCC uses it only
//! where that changes nothing; otherwise it reads the shim beside it, which leads to the real header.

use std::fs::{self, File};
use std::path::Path;

use anyhow::Result;

use crate::language::compilation::Compilation;
use crate::language::{cache, pattern};
use crate::process::files;

pub const FLAG: &str = "--internal-precompile";

/// With this many builds waiting for the header, as in a folder of solutions, making it pays at once.
const WORTH_WAITING: usize = 8;

/// Runs the compiler, with the header if it is ready.
pub fn compile_with_header(
    build: &mut Compilation,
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
    let cache = build.cache;
    if cache.open(&key).is_none() {
        let command = [FLAG].iter().chain(flags).map(|word| word.to_string()).collect();
        if build.deferred.request(command) != WORTH_WAITING || precompile(build, flags).is_err() {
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

fn key(build: &Compilation, flags: &[&str]) -> String {
    cache::key(&[build.tool.identity().as_bytes(), flags.join("\0").as_bytes()]) + ".gch"
}

pub fn precompile(build: &mut Compilation, flags: &[&str]) -> Result<()> {
    let key = key(build, flags);
    let cache = build.cache;
    let Some(_claim) = cache.claim(&key).filter(|_| cache.open(&key).is_none()) else { return Ok(()) };
    let (header, made) = (build.write("all.h", "#include <bits/stdc++.h>\n")?, build.path("all.gch"));
    let arguments = [flags, &["-x", "c++-header", &header, "-o", &made]].concat();
    if build.run(&build.folder.clone(), &arguments, None)?.is_ok() && cache.root.exists() {
        cache.put(&key, |entry| std::io::copy(&mut File::open(&made)?, entry).map(drop))?;
    }
    Ok(fs::remove_file(made)?)
}
