//! A local judge for competitive programmers. docs/architecture.md is the map.

mod commands;
mod import;
mod judging;
mod language;
mod problem;
mod process;
mod report;
mod store;
mod stress;
mod timing;

fn main() -> std::process::ExitCode {
    process::serve_if_launcher();
    language::precompile_if_asked();
    process::prepare_signals();
    commands::main()
}
