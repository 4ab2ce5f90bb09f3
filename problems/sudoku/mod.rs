//! Sudoku, as a constraint problem on bitmasks of candidates: [`Sudoku`] to read, [`TunedSudoku`]
//! for speed, and [`SizedSudoku`] for other sizes than 9×9.

mod line;
mod plugin;
mod reader;
mod rules;
mod side;
mod sized;
mod spacers;
mod text;
mod tuned;
mod written;

pub use plugin::SudokuPlugin;
pub use reader::read_sudokus;
pub use rules::{Digits, Entry, Sudoku};
pub use sized::SizedSudoku;
pub use tuned::{TunedCounter, TunedGrid, TunedSudoku};
