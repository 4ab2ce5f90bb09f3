//! Sudoku by name.

use statewalk::constraint::{self, Solutions};
use statewalk::job::{About, ConstraintAbilities, CountRequest, GenerateRequest, Input, Instance};
use statewalk::job::{Instances, Method, Plugin};
use statewalk::{InputError, Random};

use super::super::reading::{Notes, sides};
use super::reader;
use super::sized::{self, SIDES, usual_box_rows};
use super::written::Written;
use super::{SizedSudoku, Sudoku, TunedCounter, TunedSudoku};

const SIZES: &str = "4, 6, 8, 9, 12, 16 or 25";

/// The `sudoku` problem.
#[derive(Clone, Copy, Debug)]
pub struct SudokuPlugin;

/// Those of a grid of side 9.
#[inline]
fn abilities() -> ConstraintAbilities<Sudoku> {
    ConstraintAbilities::new(|puzzle: &Sudoku| Ok(puzzle.clone()))
        .solver("tuned", TunedSudoku::new)
        .counters(&["tuned"], counter)
}

impl Plugin for SudokuPlugin {
    #[inline]
    fn about(&self) -> About {
        About::new("sudoku", "Fill a grid so that no value repeats in a row, a column or a box")
            .instance(
                "81 cells in reading order, with 0 or . for an empty one; or 16, 36, 64, 144, 256 or 625",
            )
            .option(
                "size",
                "N",
                &format!("The side of the grids, where a file could have two: {SIZES}"),
            )
            .option("box", "ROWSxCOLUMNS", "The shape of a box [default: as drawn, or else 2x3, 2x4 or 3x4]")
            .constraint(&abilities())
            .comments('#')
            .generator(generate)
    }

    #[inline]
    fn read(&self, input: &Input<'_>) -> Result<Instances, InputError> {
        let ((side, box_rows), mut notes) = (shape(input.value("size"), input)?, Notes::default());
        let mut grids = reader::read(input.text, side, &mut notes)?;
        if input.file.is_none() {
            grids = vec![reader::only(grids).map(|grid| Written { title: None, ..grid })];
        }
        let abilities = abilities();
        let mut instance = |grid: Written| {
            let instance = match grid.clues.len() {
                81 => usual(&grid, &abilities)?,
                _ => sized(&grid, box_rows, &mut notes)?,
            };
            Ok(instance.line(grid.line).title(grid.title))
        };
        let instances: Instances = grids.into_iter().map(|grid| instance(grid?)).collect();
        let count = instances.iter().flatten().count();
        input.say_each(&notes.remarks_on(count, "puzzle"));
        Ok(instances)
    }
}

/// A puzzle with one solution, from which no clue can be taken.
fn generate(request: &GenerateRequest<'_>, random: &mut Random) -> Result<String, InputError> {
    if request.moves.is_some() {
        return Err(InputError::new("a Sudoku is not made by --moves"));
    }
    let asked = Some(request.input.text).filter(|text| !text.is_empty());
    let (side, box_rows) = shape(asked.or(request.input.value("size")), &request.input)?;
    if let Some(side) = side.filter(|&side| side != 9) {
        let box_rows = box_rows.unwrap_or(usual_box_rows(side));
        return Ok(sized::generate(side, box_rows, random)?.to_string());
    }
    // The three boxes on the diagonal share no line, so any filling of them can be completed.
    let mut clues = [0; 81];
    for corner in [0, 30, 60] {
        let mut digits: Vec<u8> = (1..=9).collect();
        random.shuffle(&mut digits);
        for (index, digit) in digits.into_iter().enumerate() {
            clues[corner + index / 3 * 9 + index % 3] = digit;
        }
    }
    clues = constraint::first(&Sudoku::new(&clues)?).map_or(clues, |found| *found.state.cells());
    let mut cells: Vec<usize> = (0..81).collect();
    random.shuffle(&mut cells);
    for cell in cells {
        let digit = std::mem::take(&mut clues[cell]);
        if Solutions::new(&TunedSudoku::new(&Sudoku::new(&clues)?)).nth(1).is_some() {
            clues[cell] = digit;
        }
    }
    Ok(Sudoku::new(&clues)?.to_string())
}

/// The side and the height of a box, as far as a size and `--box` give them.
fn shape(
    size: Option<&str>,
    input: &Input<'_>,
) -> Result<(Option<usize>, Option<usize>), InputError> {
    let side = size.map(|text| {
        let side = sides(text).filter(|[a, b]| a == b && SIDES.contains(a)).map(|[side, _]| side);
        side.ok_or_else(|| {
            InputError::new(format!("`{text}` is not a size of Sudoku: choose {SIZES}"))
        })
    });
    let side = side.transpose()?;
    let Some(text) = input.value("box") else { return Ok((side, None)) };
    let fits = |&[rows, columns]: &[usize; 2]| {
        let cells = rows.saturating_mul(columns);
        rows > 1 && columns > 1 && SIDES.contains(&cells) && side.is_none_or(|side| side == cells)
    };
    let [rows, columns] = sides(text).filter(fits).ok_or_else(|| {
        let cells = side.map_or(SIZES.to_owned(), |side| side.to_string());
        InputError::new(format!("--box is ROWSxCOLUMNS with {cells} cells, and not `{text}`"))
    })?;
    Ok((Some(rows * columns), Some(rows)))
}

fn usual(grid: &Written, abilities: &ConstraintAbilities<Sudoku>) -> Result<Instance, InputError> {
    let puzzle = grid.sudoku()?;
    let cells = puzzle.to_string();
    Ok(abilities.instance(grid.title.clone().unwrap_or(cells.clone()), puzzle).identity(cells))
}

#[inline]
fn sized(
    grid: &Written,
    box_rows: Option<usize>,
    notes: &mut Notes,
) -> Result<Instance, InputError> {
    let (side, stated) = (grid.clues.len().isqrt(), box_rows.or(grid.box_rows));
    let (puzzle, low) = (grid.boxed(stated, notes)?, usual_box_rows(side));
    let cells = puzzle.to_string();
    let unusual =
        stated.filter(|&rows| rows != low).map(|rows| format!(" --box {rows}x{}", side / rows));
    let name = grid.title.clone().unwrap_or(cells.clone());
    Ok(ConstraintAbilities::new(SizedSudoku::cover)
        .instance(name, puzzle)
        .identity(cells + &unusual.unwrap_or_default()))
}

fn counter(puzzle: &Sudoku, request: &CountRequest<'_>) -> Result<Method, InputError> {
    if request.is_fundamental {
        return Err(InputError::new(
            "the tuned counter knows no symmetries, so it cannot honour --fundamental",
        ));
    }
    // Shards and checkpoints must be divided as the stored ones were.
    let is_stored = request.shard.is_some() || request.checkpoint.is_some();
    let divide = if is_stored { TunedCounter::split_as_generic } else { TunedCounter::new };
    Ok(("tuned", Box::new(divide(puzzle))))
}
