//! Tests of the real binary, with real compilers.

mod add;
mod as_written;
mod builds;
mod case_files;
mod choosing;
mod debug;
mod faults;
mod import;
mod layouts;
mod manual;
mod released;
mod report;
mod sandbox;
mod statements;
mod stdio;
mod stress;
mod stress_layouts;
mod support;
mod time;
mod toolchains;
mod types;
mod verdicts;
mod warm;
mod watch;
