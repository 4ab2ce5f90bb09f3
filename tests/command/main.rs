//! The binary from end to end, on the 8-puzzle and N-Queens.
#![cfg(feature = "cli")]

mod bad_input;
mod checkpoints;
mod count;
mod inspect;
mod merge;
mod output;
mod process;
#[path = "../support/ran.rs"]
mod ran;
mod solve;
