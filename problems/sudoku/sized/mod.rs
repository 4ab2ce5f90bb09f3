//! Sudoku of any size from 4×4 to 25×25, as an exact cover.

mod alphabet;
#[cfg(feature = "cli")]
mod generate;
mod rules;

pub(super) use alphabet::{Alphabet, Mark};
#[cfg(feature = "cli")]
pub(super) use generate::generate;
pub use rules::SizedSudoku;
pub(super) use rules::{SIDES, usual_box_rows};
