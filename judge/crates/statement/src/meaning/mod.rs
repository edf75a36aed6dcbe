//! Looks up what a reading of a sentence names, and gives the claim that it makes of the input's variables.
//!
//! Each function gives `None` for a reading that makes no sense of this input, and the next one is tried.

mod arrangement;
mod claims;
mod comparisons;
mod context;
mod counting;
mod graphs;
mod nouns;
mod states;
mod symbols;
mod terms;

pub use claims::meaning;
pub use context::{Alias, Context, only};
pub use nouns::singular;
pub use terms::number;
