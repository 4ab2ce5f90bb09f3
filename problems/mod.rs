//! The bundled puzzles. Each is written against the public API alone, as a user's own would be.

pub mod eight_puzzle;
pub mod graph;
pub mod grid;
pub mod queens;
pub mod sudoku;
pub mod tiles;
