//! Turns what a sentence means into facts, and facts into the text of ranges and rules.

mod fact;
mod lowering;
mod positions;
mod printing;
mod ranges;

pub use fact::{Fact, alphabet, bounds, choices, has_upper_bound};
pub use lowering::{lowered, without_consequences};
pub use positions::{bare, index_range, is_about_positions, is_plain};
pub use printing::{character_class, lacks_rule, printed, spelled};
pub use ranges::Ranges;
