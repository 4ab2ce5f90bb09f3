//! The two textbook counters. They are teaching material, and the baselines of the benchmarks.

use statewalk::constraint::{Counter, UnitCounter, Work};
use statewalk::{ConstraintProblem, StopReason};

use super::{Masks, Queens};

/// Counts the ways to fill `board` from `row` down, rescanning the board for each square.
///
/// ```
/// let mut board = vec![vec![false; 8]; 8];
/// assert_eq!(statewalk::problems::queens::plain::count_on_array(&mut board, 0), 92);
/// ```
pub fn count_on_array(board: &mut [Vec<bool>], row: usize) -> u64 {
    if row >= board.len() {
        return 1;
    }
    let mut solutions = 0;
    for column in 0..board[row].len() {
        if !is_attacked(board, row, column) {
            board[row][column] = true;
            solutions += count_on_array(board, row + 1);
            board[row][column] = false;
        }
    }
    solutions
}

fn is_attacked(board: &[Vec<bool>], row: usize, column: usize) -> bool {
    let has_queen = |row: usize, column: usize| board[row].get(column) == Some(&true);
    (1..=row).any(|up| has_queen(row - up, column))
        || (1..=row.min(column)).any(|up| has_queen(row - up, column - up))
        || (1..=row).any(|up| has_queen(row - up, column + up))
}

/// Counts the ways to fill the columns of `all` that are not in `cols`. The masks are as in [`Masks`].
///
/// ```
/// assert_eq!(statewalk::problems::queens::plain::count_on_masks(0b1111_1111, 0, 0, 0), 92);
/// ```
pub fn count_on_masks(all: u64, cols: u64, ld: u64, rd: u64) -> u64 {
    if cols == all {
        return 1;
    }
    let mut solutions = 0;
    let mut free = !(cols | ld | rd) & all;
    while free != 0 {
        let queen = free & free.wrapping_neg();
        free ^= queen;
        solutions += count_on_masks(all, cols | queen, (ld | queen) << 1, (rd | queen) >> 1);
    }
    solutions
}

/// The functions above cannot be stopped, so they are called only for this many rows at a time.
const ROWS_AT_A_TIME: u32 = 9;

/// A textbook counter with limits and progress. A unit is a square in each of the first two rows,
/// and an expansion is one call of the counter.
#[derive(Clone, Debug)]
pub struct PlainCounter {
    queens: Queens,
    uses_array: bool,
}

impl PlainCounter {
    /// [`count_on_array`] for `n` queens.
    pub fn array(n: usize) -> Result<Self, statewalk::InputError> {
        Ok(Self { queens: Queens::new(n)?, uses_array: true })
    }

    /// [`count_on_masks`] for `n` queens.
    pub fn bitmask(n: usize) -> Result<Self, statewalk::InputError> {
        Ok(Self { queens: Queens::new(n)?, uses_array: false })
    }

    fn unit_rows(&self) -> usize {
        self.queens.n.min(2)
    }

    fn descend(
        &self,
        unit: usize,
        board: &mut [Vec<bool>],
        row: usize,
        masks: Masks,
        work: &mut Work<'_>,
    ) -> Result<(), StopReason> {
        let Self { queens, uses_array } = self;
        if row >= self.unit_rows() && queens.remaining(&masks) <= ROWS_AT_A_TIME {
            work.expand(1)?;
            let Masks { cols, ld, rd } = masks;
            return work.found(if *uses_array {
                count_on_array(board, row)
            } else {
                count_on_masks(queens.all, cols, ld, rd)
            });
        }
        let mut result = Ok(());
        queens.choices(&masks, |column, next| {
            let column = usize::from(column);
            if result.is_ok()
                && (row >= self.unit_rows() || column == [unit / queens.n, unit % queens.n][row])
            {
                board[row][column] = true;
                result = self.descend(unit, board, row + 1, next, work);
                board[row][column] = false;
            }
        });
        result
    }
}

impl Counter for PlainCounter {
    fn split(&self) -> String {
        "first-two-rows-1".to_owned()
    }

    fn units(&self) -> u64 {
        (self.queens.n as u64).pow(self.unit_rows() as u32)
    }

    fn worker(&self) -> UnitCounter<'_> {
        let mut board = vec![vec![false; self.queens.n]; self.queens.n];
        Box::new(move |unit, work| {
            self.descend(unit as usize, &mut board, 0, Masks::default(), work)
        })
    }
}
