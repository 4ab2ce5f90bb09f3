//! Derived heuristics, against the true distances of small puzzles.

mod abstractions;
mod admissible;
#[path = "../../../benches/plain/burnt.rs"]
#[allow(dead_code)]
mod burnt;
#[cfg(feature = "files")]
mod cache;
#[path = "../../support/failing.rs"]
mod failing;
mod faults;
mod growing;
mod symmetries;
mod tokens;
