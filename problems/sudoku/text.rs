//! How grids look.

use std::fmt;

use statewalk::{ConstraintProblem, Picture, ShowChoices};

use super::sized::Alphabet;
use super::{Digits, Entry, Sudoku};

impl fmt::Display for Entry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "r{}c{}={}", self.cell / 9 + 1, self.cell % 9 + 1, self.digit)
    }
}

impl fmt::Display for Digits {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&spelt(&self.cells))
    }
}

impl fmt::Display for Sudoku {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.start().fmt(formatter)
    }
}

impl ShowChoices for Sudoku {
    fn show_state(&self, grid: &Digits, _: &[Entry]) -> String {
        grid.to_string()
    }

    fn show_choice(&self, entry: &Entry) -> String {
        entry.to_string()
    }

    fn picture(&self, grid: &Digits, _: &[Entry]) -> Picture {
        Alphabet::USUAL.drawn(&grid.cells, 3)
    }
}

pub(super) fn spelt(cells: &[u8; 81]) -> String {
    cells.iter().map(|digit| char::from(b'0' + digit)).collect()
}
