//! A local judge for competitive programmers. docs/architecture.md is the map.

mod commands;
mod judging;
mod report;
mod stress;
mod timing;

fn main() -> std::process::ExitCode {
    judge_process::serve_if_launcher();
    judge_language::precompile_if_asked();
    judge_process::prepare_signals();
    commands::main()
}
