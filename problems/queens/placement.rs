//! A queen in every row, and a count of the queens on every line.

use super::board::Square;

/// A queen in every row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement {
    pub(super) columns: Vec<u32>,
    /// The queens on each column, then on each diagonal of either kind.
    pub(super) on_line: Vec<u32>,
    pub(super) conflicts: u64,
    /// After a greedy start, at least one queen of every attacking pair, so that no repair has to
    /// scan the board.
    pub(super) suspects: Vec<usize>,
}

pub(super) fn lines(n: usize, (row, column): Square) -> [usize; 3] {
    [column, n + row + column, 4 * n + row - column]
}

impl Placement {
    /// Each row's column.
    pub fn columns(&self) -> &[u32] {
        &self.columns
    }

    pub(super) fn square(&self, row: usize) -> Square {
        (row, self.columns[row] as usize)
    }

    pub(super) fn is_attacked(&self, row: usize) -> bool {
        lines(self.columns.len(), self.square(row)).iter().any(|&line| self.on_line[line] > 1)
    }

    pub(super) fn put(&mut self, square: Square) {
        self.columns[square.0] = square.1 as u32;
        for line in lines(self.columns.len(), square) {
            self.conflicts += u64::from(self.on_line[line]);
            self.on_line[line] += 1;
        }
    }

    pub(super) fn lift(&mut self, row: usize) {
        for line in lines(self.columns.len(), self.square(row)) {
            self.on_line[line] -= 1;
            self.conflicts -= u64::from(self.on_line[line]);
        }
    }

    /// The change in conflicts if these rows' queens went to these squares.
    pub(super) fn change<const QUEENS: usize>(&self, targets: [Square; QUEENS]) -> i64 {
        let n = self.columns.len();
        let left = targets.map(|(row, _)| lines(n, self.square(row)));
        let entered = targets.map(|square| lines(n, square));
        let times = |line: usize, among: &[[usize; 3]]| {
            among.iter().flatten().filter(|&&other| other == line).count() as i64
        };
        let mut change = 0;
        for queen in 0..QUEENS {
            for line in left[queen] {
                change -= i64::from(self.on_line[line]) - 1 - times(line, &left[..queen]);
            }
            for line in entered[queen] {
                change += i64::from(self.on_line[line]) - times(line, &left)
                    + times(line, &entered[..queen]);
            }
        }
        change
    }
}
