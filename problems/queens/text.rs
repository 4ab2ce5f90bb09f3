//! How placements look.

use std::fmt::{Display, Write};

use statewalk::{Picture, ShowChoices};

use super::{Masks, Queens};

impl ShowChoices for Queens {
    fn show_state(&self, _: &Masks, columns: &[u8]) -> String {
        spaced(columns)
    }

    fn show_choice(&self, column: &u8) -> String {
        column.to_string()
    }

    fn picture(&self, _: &Masks, columns: &[u8]) -> Picture {
        chessboard(self.n, |row| columns.get(row).map(|&column| usize::from(column)))
    }
}

/// Each row's column, with spaces between.
pub(super) fn spaced(columns: &[impl Display]) -> String {
    let mut text = String::new();
    for column in columns {
        let _ = write!(text, "{}{column}", if text.is_empty() { "" } else { " " });
    }
    text
}

pub(super) fn chessboard(n: usize, column_of: impl Fn(usize) -> Option<usize>) -> Picture {
    let square = |row: usize, column: usize| {
        if column_of(row) == Some(column) { "Q" } else { "" }.to_owned()
    };
    let row = |row: usize| (0..n).map(|column| square(row, column)).collect();
    Picture::Chessboard((0..n).map(row).collect())
}
