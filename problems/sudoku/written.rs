//! From a grid as it was written to its puzzle.

use statewalk::constraint::Solutions;
use statewalk::{Budget, InputError};

use super::super::reading::{Notes, Read};
use super::sized::{Alphabet, usual_box_rows};
use super::{SizedSudoku, Sudoku};

/// A grid as it was written. Its clues may yet clash.
pub struct Written {
    pub line: usize,
    pub title: Option<String>,
    pub clues: Vec<u8>,
    pub alphabet: Alphabet,
    /// How high its boxes are, if they are drawn.
    pub box_rows: Option<usize>,
}

impl Written {
    pub fn sudoku(&self) -> Read<Sudoku> {
        let clues = self.clues[..].try_into().map_err(InputError::new);
        clues.and_then(Sudoku::new).map_err(|error| error.at(self.line))
    }

    /// The puzzle with boxes of this height, or else with wide ones.
    pub fn boxed(&self, box_rows: Option<usize>, notes: &mut Notes) -> Read<SizedSudoku> {
        let (side, puzzle) = (self.clues.len().isqrt(), self.sized(box_rows));
        let (low, high) = (usual_box_rows(side), side / usual_box_rows(side));
        if box_rows.is_none() && low < high {
            // Nothing says which way the boxes lie, so "unsolvable" must not rest on the usual way.
            if has_solution(&puzzle) == Some(false)
                && has_solution(&self.sized(Some(high))) != Some(false)
            {
                let cause = format!(
                    "this has no solution with boxes {low} rows high, and may be meant for tall ones: draw the boxes, or choose --box {high}x{low} or --box {low}x{high}"
                );
                return Err(InputError::new(cause).at(self.line));
            }
            notes.add(&format!("boxes are {low} rows high unless --box says otherwise"));
        }
        puzzle
    }

    fn sized(&self, box_rows: Option<usize>) -> Read<SizedSudoku> {
        SizedSudoku::written_in(self.alphabet, &self.clues, box_rows).map_err(|it| it.at(self.line))
    }
}

/// `None` if a short search cannot tell.
fn has_solution(puzzle: &Result<SizedSudoku, InputError>) -> Option<bool> {
    let Ok(cover) = puzzle.clone().and_then(|puzzle| puzzle.cover()) else { return Some(false) };
    let mut solutions = Solutions::new(&cover).within(&Budget::new().expansions(100_000));
    Some(solutions.next().is_some()).filter(|_| solutions.stop_reason().is_none())
}
