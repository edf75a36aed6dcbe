//! The drivers as a submission's crate holds them, for rustfmt and clippy.

#[path = "driver.rs"]
pub mod judge_driver;
pub mod leetcode;
pub mod list;
pub mod tree;

pub use leetcode::*;
