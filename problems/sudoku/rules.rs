//! The rules. Each choice fills one cell: a forced one if there is any, else the most constrained.

use statewalk::{ConstraintProblem, InputError, Shape};

/// One bit for each digit; bit `d` is digit `d`.
const ALL_DIGITS: u16 = 0b11_1111_1110;

/// A cell's row, column and box, numbered together from 0 to 26.
fn units_of(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

/// A 9×9 Sudoku whose clues do not clash.
///
/// ```
/// use statewalk::constraint::{self, Count};
/// use statewalk::problems::sudoku::Sudoku;
///
/// let puzzle: Sudoku = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// assert!(constraint::first(&puzzle).unwrap().state.to_string().starts_with("534678912"));
/// assert_eq!(Count::new().limit(2).solutions_of(&puzzle)?.solutions, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sudoku {
    clues: Digits,
}

/// A grid, whole or in part. `Display` gives its 81 digits, with 0 for an empty cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Digits {
    pub(super) cells: [u8; 81],
    /// The digits in each row, column and box.
    used: [u16; 27],
    empty: u8,
}

/// A digit in a cell. `Display` counts rows and columns from 1: `r1c2=7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The cell, in reading order from 0.
    pub cell: u8,
    /// From 1 to 9.
    pub digit: u8,
}

impl ConstraintProblem for Sudoku {
    type State = Digits;
    type Choice = Entry;

    fn start(&self) -> Digits {
        self.clues.clone()
    }

    fn choices(&self, grid: &Digits, mut emit: impl FnMut(Entry, Digits)) {
        let (cell, mut digits) = grid.next_cell();
        while digits != 0 {
            let entry = Entry { cell: cell as u8, digit: digits.trailing_zeros() as u8 };
            digits &= digits - 1;
            emit(entry, grid.with(entry));
        }
    }

    fn remaining(&self, grid: &Digits) -> u32 {
        grid.empty.into()
    }

    fn shape(&self) -> Shape {
        Shape::new().tree().equal_steps()
    }
}

impl Digits {
    /// The digits in reading order, with 0 for an empty cell.
    pub fn cells(&self) -> &[u8; 81] {
        &self.cells
    }

    fn candidates(&self, cell: usize) -> u16 {
        units_of(cell).iter().fold(ALL_DIGITS, |digits, &unit| digits & !self.used[unit])
    }

    fn with(&self, Entry { cell, digit }: Entry) -> Self {
        let mut next = self.clone();
        next.cells[usize::from(cell)] = digit;
        units_of(cell.into()).into_iter().for_each(|unit| next.used[unit] |= 1 << digit);
        next.empty -= 1;
        next
    }

    /// The cell to fill next and the digits to try there; none at a dead end.
    fn next_cell(&self) -> (usize, u16) {
        let empty_cells = || (0..81).filter(|&cell| self.cells[cell] == 0);
        // The digits that fit at least one cell of each unit, and at least two.
        let (mut once, mut twice) = ([0; 27], [0; 27]);
        let mut most_constrained = (u32::MAX, 0, 0);
        for cell in empty_cells() {
            let digits = self.candidates(cell);
            if digits.count_ones() <= 1 {
                // A naked single, or a cell that nothing fits.
                return (cell, digits);
            }
            most_constrained = most_constrained.min((digits.count_ones(), cell, digits));
            for unit in units_of(cell) {
                twice[unit] |= once[unit] & digits;
                once[unit] |= digits;
            }
        }
        if (0..27).any(|unit| once[unit] | self.used[unit] != ALL_DIGITS) {
            return (0, 0);
        }
        // A hidden single: a digit that fits only one cell of a unit.
        let hidden = |cell: usize| {
            units_of(cell).iter().fold(0, |digits, &unit| digits | !twice[unit])
                & self.candidates(cell)
        };
        match empty_cells().map(|cell| (cell, hidden(cell))).find(|&(_, digits)| digits != 0) {
            Some((cell, digits)) => (cell, if digits.is_power_of_two() { digits } else { 0 }),
            None => (most_constrained.1, most_constrained.2),
        }
    }
}

impl Sudoku {
    /// A puzzle with these clues in reading order, and 0 for an empty cell.
    pub fn new(clues: &[u8; 81]) -> Result<Self, InputError> {
        let mut grid = Digits { cells: [0; 81], used: [0; 27], empty: 81 };
        for (cell, &digit) in clues.iter().enumerate().filter(|&(_, &digit)| digit > 0) {
            let entry = Entry { cell: cell as u8, digit };
            if digit > 9 {
                return Err(InputError::new(format!(
                    "the clue {entry} is not a digit from 1 to 9"
                )));
            }
            for earlier in (0..cell).filter(|&earlier| clues[earlier] == digit) {
                let is_shared = |&kind: &usize| units_of(earlier)[kind] == units_of(cell)[kind];
                if let Some(unit) = (0..3).find(is_shared).map(|it| ["row", "column", "box"][it]) {
                    let other = Entry { cell: earlier as u8, digit };
                    return Err(InputError::new(format!(
                        "the clues {other} and {entry} clash: they share a {unit}"
                    )));
                }
            }
            grid = grid.with(entry);
        }
        Ok(Self { clues: grid })
    }
}
