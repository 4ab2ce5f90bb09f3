//! Sudoku of any size from 4×4 to 25×25, as an exact cover.

mod alphabet;
mod generate;
mod rules;

pub(super) use alphabet::{Alphabet, Mark};
pub(super) use generate::generate;
pub use rules::SizedSudoku;
pub(super) use rules::{SIDES, usual_box_rows};
