//! Sentences in this project's own words, and what comes of them.

mod layouts;
mod methods;
mod remarks;
mod sentences;
mod support;
