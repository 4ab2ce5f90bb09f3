//! Sudoku on the command line.

use statewalk::cli::{About, GenerateRequest, Input, Instance, Instances, Job, Plugin};
use statewalk::constraint::{self, Solutions};
use statewalk::{InputError, Random};

use super::{NamedSudoku, Sudoku, read_sudokus};

/// The `sudoku` problem.
#[derive(Clone, Copy, Debug)]
pub struct SudokuPlugin;

impl Plugin for SudokuPlugin {
    fn about(&self) -> About {
        About::new("sudoku", "Fill a 9×9 grid so that no digit repeats in a row, a column or a box")
            .instance("81 cells in reading order, with 0 or . for an empty one")
            .constraint(&[])
            .generates()
    }

    #[inline]
    fn read(&self, input: &Input<'_>) -> Result<Instances, InputError> {
        let puzzles = if input.file.is_some() {
            read_sudokus(input.text)
        } else {
            vec![input.text.parse().map(|puzzle| (None, puzzle))]
        };
        let instance = |(title, puzzle): NamedSudoku| {
            let cells = puzzle.to_string();
            Instance::new(title.unwrap_or(cells.clone()), move |_| {
                Ok(Job::constraint(puzzle.clone()))
            })
            .identity(cells)
        };
        Ok(puzzles.into_iter().map(|puzzle| puzzle.map(instance)).collect())
    }

    /// A puzzle with one solution, from which no clue can be taken.
    fn generate(
        &self,
        request: &GenerateRequest<'_>,
        random: &mut Random,
    ) -> Result<String, InputError> {
        if !["", "9", "9x9"].contains(&request.input.text) || request.moves.is_some() {
            return Err(InputError::new("a Sudoku is always 9×9, and is not made by --moves"));
        }
        // The three boxes on the diagonal share no line, so any filling of them can be completed.
        let mut clues = [0; 81];
        for corner in [0, 30, 60] {
            let mut digits: Vec<u8> = (1..=9).collect();
            random.shuffle(&mut digits);
            digits
                .into_iter()
                .enumerate()
                .for_each(|(index, digit)| clues[corner + index / 3 * 9 + index % 3] = digit);
        }
        clues =
            constraint::first(&Sudoku::new(&clues)?).map_or(clues, |found| *found.state.cells());
        let mut cells: Vec<usize> = (0..81).collect();
        random.shuffle(&mut cells);
        for cell in cells {
            let digit = std::mem::take(&mut clues[cell]);
            if Solutions::new(&Sudoku::new(&clues)?).nth(1).is_some() {
                clues[cell] = digit;
            }
        }
        Ok(Sudoku::new(&clues)?.to_string())
    }
}
