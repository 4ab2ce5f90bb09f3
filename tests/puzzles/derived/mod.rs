//! Derived heuristics, against the true distances of small puzzles.

mod abstractions;
mod admissible;
#[cfg(feature = "files")]
mod cache;
#[path = "../../support/failing.rs"]
mod failing;
mod faults;
mod growing;
mod symmetries;
mod tokens;
