//! Counting with the tuned solver.

use statewalk::StopReason;
use statewalk::constraint::{Backtracking, Counter, UnitCounter, Work};

use super::super::Sudoku;
use super::bands::Candidates;
use super::solver::{TunedGrid, TunedSudoku};

/// Counts a [`Sudoku`]'s solutions with the tuned solver.
///
/// ```
/// use statewalk::constraint::Count;
/// use statewalk::problems::sudoku::{Sudoku, TunedCounter};
///
/// let empty = Sudoku::new(&[0; 81])?;
/// assert_eq!(Count::new().limit(1000).run(&TunedCounter::new(&empty))?.solutions, 1000);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct TunedCounter {
    split: String,
    /// Each unit's grid; `None` for one with no solution.
    units: Vec<Option<Candidates>>,
}

impl TunedCounter {
    /// Divides the work in its own way, which is the quicker.
    pub fn new(puzzle: &Sudoku) -> Self {
        let tuned = TunedSudoku::new(puzzle);
        let units =
            Backtracking::new(&tuned).subtrees().iter().map(TunedGrid::candidates).collect();
        Self { split: "bands-1".to_owned(), units }
    }

    /// Divides the work as [`Backtracking`] does, so that the two can share checkpoints and shards.
    pub fn split_as_generic(puzzle: &Sudoku) -> Self {
        let generic = Backtracking::new(puzzle);
        let subtrees = generic.subtrees().iter().map(|grid| Candidates::of(grid.cells()).ok());
        Self { split: generic.split(), units: [None].into_iter().chain(subtrees).collect() }
    }
}

impl Counter for TunedCounter {
    fn split(&self) -> String {
        self.split.clone()
    }

    fn units(&self) -> u64 {
        self.units.len() as u64
    }

    fn worker(&self) -> UnitCounter<'_> {
        Box::new(|unit, work| {
            work.expand(1)?;
            let grid = self.units.get(unit as usize).and_then(Option::as_ref);
            grid.map_or(Ok(()), |grid| count(grid, work))
        })
    }
}

/// Each level fills a cell, so the recursion is at most 81 deep.
fn count(grid: &Candidates, work: &mut Work<'_>) -> Result<(), StopReason> {
    let Some(cell) = grid.cell_to_guess() else { return work.found(1) };
    work.expand(1)?;
    grid.digits(cell)
        .flat_map(|digit| grid.with(cell, digit))
        .try_for_each(|next| count(&next, work))
}
