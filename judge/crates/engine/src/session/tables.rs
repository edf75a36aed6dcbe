//! Finds out which hash tables a submission may use, so that a search can aim at them.

use anyhow::{Context, Result};

use super::Session;
use crate::judging::{HELPER_LIMITS, run_helper};
use crate::search::constants_in;
use judge_language::{Options, Source};
use judge_process::{Confinement, Files};
use judge_schema::Tables;

/// For a table that takes the low bits, and for Java's, which first mixes the high ones in.
const LOW_BITS: i64 = 1 << 16;
const JAVAS_LOW_BITS: i64 = LOW_BITS + 1;
/// The sizes that a table of one's own may have, and how many of those in a source are tried.
const PLAUSIBLE_SIZES: std::ops::RangeInclusive<i64> = 500..=5_000_000;
const MOST_CONSTANTS: usize = 3;

/// `count` is the greatest size in an input, for which the program may reserve room.
pub fn of(session: &Session, source: &Source, count: u64) -> Result<Tables> {
    let text = source.text();
    let constants = constants_in(&text).into_iter().filter(|constant| PLAUSIBLE_SIZES.contains(constant));
    let constants = Vec::from_iter(constants.take(MOST_CONSTANTS));
    let mut tables = Tables { are_pythons: source.language.facts().id == "python", ..Tables::default() };
    tables.fixed.push(if source.language.runs_on_jvm() { JAVAS_LOW_BITS } else { LOW_BITS });
    if let Some(probe) = source.probe_of_buckets() {
        let sizes = [count as i64, 2 * count as i64].into_iter().chain(constants.iter().copied());
        let reserved = sizes.filter(|size| text.contains("reserve") && PLAUSIBLE_SIZES.contains(size));
        let (growing, fixed) = ask(session, &probe, &Vec::from_iter(reserved.map(|size| size.to_string())))?;
        tables.growing = growing;
        tables.fixed.extend(fixed);
    }
    if text.contains('%') {
        tables.fixed.extend(constants);
    }
    Ok(tables)
}

fn ask(session: &Session, probe: &Source, sizes: &[String]) -> Result<(Vec<i64>, Vec<i64>)> {
    // Under flags for C++98 there are no such tables.
    let Ok(program) = session.compilers.build(probe, None, &Options::default())?.program else {
        return Ok(Default::default());
    };
    let launcher = &mut session.host.launcher(Confinement::Submission)?;
    let printed = run_helper(launcher, &program, HELPER_LIMITS, sizes, Files::default())?.stdout.text;
    let (growing, reserved) = printed.split_once('\n').context("the C++ library's hash tables could not be asked")?;
    let numbers = |line: &str| line.split_whitespace().flat_map(str::parse).collect();
    Ok((numbers(growing), numbers(reserved)))
}
