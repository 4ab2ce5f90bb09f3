//! The bundled puzzles. Each is written against the public API alone, as a user's own would be.
//!
//! A plug-in's functions that make a job are `#[inline]`. A job holds every strategy, and this way it
//! is compiled only by a program that uses it.

pub mod eight_puzzle;
pub mod graph;
pub mod grid;
mod prefetch;
pub mod queens;
pub mod sudoku;
pub mod tiles;
