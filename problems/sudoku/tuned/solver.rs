//! The tuned solver as a constraint problem.

use statewalk::{ConstraintProblem, Picture, Shape, ShowChoices};

use super::super::sized::Alphabet;
use super::super::text::spelt;
use super::super::{Entry, Sudoku};
use super::bands::Candidates;

/// A [`Sudoku`] with the same solutions, found many times faster. Its choices are only the guesses.
///
/// ```
/// use statewalk::constraint::{self, Solutions};
/// use statewalk::problems::sudoku::TunedSudoku;
///
/// let clues = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// let puzzle = TunedSudoku::new(&clues.parse()?);
/// assert_eq!(constraint::first(&puzzle).unwrap().state.cells()[..9], [5, 3, 4, 6, 7, 8, 9, 1, 2]);
/// assert_eq!(Solutions::new(&puzzle).take(2).count(), 1);
/// # Ok::<(), statewalk::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TunedSudoku {
    clues: [u8; 81],
}

/// The clues, or after any choice a grid in which all is filled that needs no guess.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TunedGrid(Stage);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Stage {
    Clues([u8; 81]),
    Inferred(Candidates),
}

impl TunedSudoku {
    /// The same puzzle.
    pub fn new(puzzle: &Sudoku) -> Self {
        Self { clues: *puzzle.start().cells() }
    }
}

impl TunedGrid {
    /// The digits in reading order, with 0 for an empty cell.
    pub fn cells(&self) -> [u8; 81] {
        match &self.0 {
            Stage::Clues(clues) => *clues,
            Stage::Inferred(candidates) => candidates.cells(),
        }
    }

    /// `None` if the clues contradict each other.
    pub(super) fn candidates(&self) -> Option<Candidates> {
        match &self.0 {
            Stage::Clues(clues) => Candidates::of(clues).ok(),
            Stage::Inferred(candidates) => Some(*candidates),
        }
    }
}

impl ConstraintProblem for TunedSudoku {
    type State = TunedGrid;
    type Choice = Entry;

    fn start(&self) -> TunedGrid {
        TunedGrid(Stage::Clues(self.clues))
    }

    fn choices(&self, grid: &TunedGrid, mut emit: impl FnMut(Entry, TunedGrid)) {
        let Some(grid) = grid.candidates() else { return };
        // Where the clues need no guess, the one choice is of any empty cell's forced digit.
        let forced =
            || self.clues.iter().position(|&clue| clue == 0).map(|at| (at / 27, 1 << (at % 27)));
        let Some((band, bit)) = grid.cell_to_guess().or_else(forced) else { return };
        let cell = 27 * band as u8 + bit.trailing_zeros() as u8;
        for digit in grid.digits((band, bit)) {
            if let Ok(next) = grid.with((band, bit), digit) {
                emit(Entry { cell, digit: digit as u8 + 1 }, TunedGrid(Stage::Inferred(next)));
            }
        }
    }

    #[inline]
    fn remaining(&self, grid: &TunedGrid) -> u32 {
        match &grid.0 {
            Stage::Clues(clues) => clues.iter().filter(|&&clue| clue == 0).count() as u32,
            Stage::Inferred(candidates) => candidates.open_cells(),
        }
    }

    fn shape(&self) -> Shape {
        Shape::new().tree().reentrant()
    }
}

impl ShowChoices for TunedSudoku {
    fn show_state(&self, grid: &TunedGrid, _: &[Entry]) -> String {
        spelt(&grid.cells())
    }

    fn show_choice(&self, entry: &Entry) -> String {
        entry.to_string()
    }

    fn picture(&self, grid: &TunedGrid, _: &[Entry]) -> Picture {
        Alphabet::USUAL.drawn(&grid.cells(), 3)
    }
}
