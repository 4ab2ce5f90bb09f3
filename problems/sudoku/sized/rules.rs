//! The rules: each cell has one value, and each row, column and box has each value once.

use std::collections::{BTreeSet, HashMap};
use std::fmt;

use statewalk::cover::{ExactCover, ShowCover};
use statewalk::{InputError, Picture};

use super::alphabet::Alphabet;

/// A Sudoku with a side of 4, 6, 8, 9, 12, 16 or 25, whose clues do not clash. `Display` gives its
/// cells on one line.
///
/// ```
/// use statewalk::ShowChoices;
/// use statewalk::problems::sudoku::SizedSudoku;
///
/// let cover = "1..4 ..1. .1.. 4..1".parse::<SizedSudoku>()?.cover()?;
/// let found = statewalk::constraint::first(&cover).unwrap();
/// assert_eq!(cover.show_state(&found.state, &found.choices), "1234341221434321");
/// # Ok::<(), statewalk::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SizedSudoku {
    side: usize,
    box_rows: usize,
    cells: Vec<u8>,
    alphabet: Alphabet,
}

pub const SIDES: [usize; 7] = [4, 6, 8, 9, 12, 16, 25];

/// The height of the boxes that are nearest to a square, and not higher than they are wide.
pub fn usual_box_rows(side: usize) -> usize {
    side.isqrt()
}

/// What a value in a cell settles: a kind of unit, its number, and the value.
type Item = (&'static str, usize, u8);

impl SizedSudoku {
    /// A puzzle with these clues in reading order, and 0 for an empty cell. Boxes that cannot be
    /// square are wide: 2×3, 2×4 or 3×4.
    pub fn new(clues: &[u8]) -> Result<Self, InputError> {
        Self::written_in(Alphabet::USUAL, clues, None)
    }

    pub(in super::super) fn written_in(
        alphabet: Alphabet,
        clues: &[u8],
        box_rows: Option<usize>,
    ) -> Result<Self, InputError> {
        let side = SIDES.into_iter().find(|side| side * side == clues.len()).ok_or_else(|| {
            InputError::new(format!("{} cells are no grid with a side of {SIDES:?}", clues.len()))
        })?;
        let box_rows = box_rows.unwrap_or(usual_box_rows(side));
        if !(2..side).contains(&box_rows) || !side.is_multiple_of(box_rows) {
            return Err(InputError::new(format!("boxes of {box_rows} rows do not divide {side}")));
        }
        if let Some(value) = clues.iter().find(|&&value| usize::from(value) > side) {
            return Err(InputError::new(format!("the clue {value} is not from 1 to {side}")));
        }
        let (puzzle, mut settled) =
            (Self { side, box_rows, cells: clues.to_vec(), alphabet }, HashMap::new());
        for clue in puzzle.clues() {
            for item @ (unit, ..) in puzzle.items(clue) {
                if let Some(other) = settled.insert(item, clue) {
                    let [other, clue] = [other, clue].map(|entry| puzzle.show_entry(entry));
                    let cause = format!("the clues {other} and {clue} clash: they share a {unit}");
                    return Err(InputError::new(cause));
                }
            }
        }
        Ok(puzzle)
    }

    /// The puzzle as an exact cover, which shows its states as grids. An option is a value for an
    /// empty cell.
    pub fn cover(&self) -> Result<ExactCover, InputError> {
        let settled: BTreeSet<Item> = self.clues().flat_map(|clue| self.items(clue)).collect();
        let open = |entry| self.items(entry).into_iter().filter(|item| !settled.contains(item));
        let name = |(unit, number, value): Item| format!("{unit}{number}.{value}");
        let entries = (0..self.cells.len())
            .flat_map(|cell| (1..=self.side as u8).map(move |value| (cell, value)));
        let items: BTreeSet<Item> = entries.clone().flat_map(open).collect();
        let options: Vec<_> = entries.filter(|&entry| open(entry).count() == 4).collect();
        let mut cover = ExactCover::new(items.into_iter().map(name), [])?;
        for &entry in &options {
            cover.add_option(self.items(entry).map(name))?;
        }
        Ok(cover.shown_by(Filling { puzzle: self.clone(), options }))
    }

    fn clues(&self) -> impl Iterator<Item = (usize, u8)> {
        self.cells.iter().copied().enumerate().filter(|&(_, value)| value > 0)
    }

    fn items(&self, (cell, value): (usize, u8)) -> [Item; 4] {
        let (row, column, height) = (cell / self.side, cell % self.side, self.box_rows);
        let square = row / height * height + column / (self.side / height);
        [("cell", cell, 0), ("row", row, value), ("column", column, value), ("box", square, value)]
    }

    fn show_entry(&self, (cell, value): (usize, u8)) -> String {
        format!("r{}c{}={}", cell / self.side + 1, cell % self.side + 1, self.alphabet.spell(value))
    }
}

impl fmt::Display for SizedSudoku {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells: Vec<String> =
            self.cells.iter().map(|&value| self.alphabet.spell(value)).collect();
        formatter.write_str(&cells.join(if self.alphabet.width(self.side) > 1 { " " } else { "" }))
    }
}

/// A puzzle, and the cell and value of each of its cover's options.
struct Filling {
    puzzle: SizedSudoku,
    options: Vec<(usize, u8)>,
}

impl Filling {
    fn grid(&self, options: &[usize]) -> SizedSudoku {
        let mut grid = self.puzzle.clone();
        for &(cell, value) in options.iter().filter_map(|&option| self.options.get(option)) {
            grid.cells[cell] = value;
        }
        grid
    }
}

impl ShowCover for Filling {
    fn show_option(&self, option: usize) -> String {
        self.options.get(option).map(|&entry| self.puzzle.show_entry(entry)).unwrap_or_default()
    }

    fn show_options(&self, options: &[usize]) -> String {
        self.grid(options).to_string()
    }

    fn picture(&self, options: &[usize]) -> Picture {
        self.puzzle.alphabet.drawn(&self.grid(options).cells, self.puzzle.box_rows)
    }
}
