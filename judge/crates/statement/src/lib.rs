//! Reads what a statement says of its input, on any site: text in, a schema and the sentences that it lacks out.
//!
//! `notation` gives all sites' mathematics one spelling. `grammar` parses a sentence by the rules in `grammar/`,
//! `meaning` looks a reading up among the input's variables, and `facts` finds the simplest way to say it.
//! `reading` adopts a fact only if every sample agrees with it.

#[macro_use]
pub mod patterns;

mod facts;
mod formula;
mod grammar;
mod inputs;
mod meaning;
mod method;
pub mod notation;
mod reading;
mod sentence;
mod stdio;
mod story;
mod understanding;

pub use grammar::whole_number;
pub use method::{InputProse, understand};
pub use stdio::{Defeat, Parts, describe, is_diagram_line};
pub use understanding::Understanding;
