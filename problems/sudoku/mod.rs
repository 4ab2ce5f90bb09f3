//! Sudoku, as a constraint problem on bitmasks of candidates.

#[cfg(feature = "cli")]
mod plugin;
mod reader;
mod rules;
mod text;

#[cfg(feature = "cli")]
pub use plugin::SudokuPlugin;
pub use reader::{NamedSudoku, read_sudokus};
pub use rules::{Digits, Entry, Sudoku};
