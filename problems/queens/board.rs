//! Queens that are placed in advance.

use std::collections::HashMap;

use statewalk::InputError;

/// A row and a column.
pub(super) type Square = (usize, usize);

/// The squares in order and without repeats, if all are on the board and none attacks another.
pub(super) fn check_placed(n: usize, squares: &[Square]) -> Result<Vec<Square>, InputError> {
    let mut placed = squares.to_vec();
    placed.sort_unstable();
    placed.dedup();
    let mut holders = HashMap::new();
    for &(row, column) in &placed {
        if row >= n || column >= n {
            return Err(InputError::new(format!(
                "the square {row},{column} is off the {n}×{n} board: rows and columns count from 0"
            )));
        }
        let (rising, falling) = (row + column, 3 * n + row - column);
        let lines = [("row", row), ("column", column), ("diagonal", rising), ("diagonal", falling)];
        for line @ (kind, _) in lines {
            if let Some((other_row, other_column)) = holders.insert(line, (row, column)) {
                let queens = format!("the queens at {other_row},{other_column} and {row},{column}");
                return Err(InputError::new(format!("{queens} attack each other along a {kind}")));
            }
        }
    }
    Ok(placed)
}

/// The rows that have none of these queens.
pub(super) fn open_rows(n: usize, queens: &[Square]) -> impl Iterator<Item = usize> {
    (0..n).filter(|&row| queens.iter().all(|queen| queen.0 != row))
}

/// The squares of a row on which a queen can stand beside these, for `n` up to 64.
pub(super) fn open_squares(n: usize, queens: &[Square], row: usize) -> u64 {
    queens.iter().fold(((1_u128 << n) - 1) as u64, |open, &(their_row, column)| {
        let (queen, distance) = (1_u64 << column, row.abs_diff(their_row));
        let attacked = queen | (queen << distance) | (queen >> distance);
        open & if distance == 0 { queen } else { !attacked }
    })
}

/// Whether a queen can stand on the square beside these.
pub(super) fn is_open(n: usize, queens: &[Square], (row, column): Square) -> bool {
    open_squares(n, queens, row) >> column & 1 == 1
}
