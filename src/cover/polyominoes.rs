//! Packing a board with polyominoes, as an exact cover.

use std::collections::BTreeSet;

use super::{ExactCover, ShowCover};
use crate::{InputError, Picture};

/// The twelve pentominoes under Golomb's names, for [`polyominoes`].
pub const PENTOMINOES: [(&str, &str); 12] = [
    ("F", ".##/##./.#."),
    ("I", "#####"),
    ("L", "####/#..."),
    ("N", "###./..##"),
    ("P", "###/##."),
    ("T", "###/.#./.#."),
    ("U", "#.#/###"),
    ("V", "#../#../###"),
    ("W", "#../##./.##"),
    ("X", ".#./###/.#."),
    ("Y", "####/.#.."),
    ("Z", "##./.#./.##"),
];

/// A row and a column.
type Cell = (isize, isize);

/// The problem of filling a board with named pieces, each used once, in any of its turns and
/// reflections.
///
/// The board and the pieces are drawn with `#` for a cell, `.` or a space for none, and `/` or a new
/// line between rows. An option is a piece's name and its cells, such as `r0c2`. Solutions that are
/// turns or reflections of each other all count, and so do exchanges of pieces that are alike.
///
/// ```
/// use statewalk::ShowChoices;
///
/// let packing = statewalk::cover::polyominoes("###/###", &[("L", "###/#.."), ("I", "##")])?;
/// assert_eq!(statewalk::constraint::Solutions::new(&packing).count(), 4);
/// let found = statewalk::constraint::first(&packing).unwrap();
/// assert_eq!(packing.picture(&found.state, &found.choices).to_string(), "L L L\nL I I");
/// # Ok::<(), statewalk::InputError>(())
/// ```
pub fn polyominoes(board: &str, pieces: &[(&str, &str)]) -> Result<ExactCover, InputError> {
    let board = cells("the board", board)?;
    let names = pieces.iter().map(|&(name, _)| name.to_owned());
    let mut cover = ExactCover::new(names.chain(board.iter().map(cell_name)), [])?;
    let mut placements = Vec::new();
    for &(name, drawing) in pieces {
        for turn in turns(cells(&format!("the piece `{name}`"), drawing)?) {
            for (top, left) in &board {
                let placed: Vec<Cell> =
                    turn.iter().map(|(row, column)| (top + row, left + column)).collect();
                if placed.iter().all(|cell| board.binary_search(cell).is_ok()) {
                    let cell_names = placed.iter().map(cell_name);
                    cover.add_option([name.to_owned()].into_iter().chain(cell_names))?;
                    placements.push((name.to_owned(), placed));
                }
            }
        }
    }
    Ok(cover.shown_by(Packing { board, placements }))
}

fn cell_name((row, column): &Cell) -> String {
    format!("r{row}c{column}")
}

/// The cells that are drawn, in reading order.
fn cells(what: &str, drawing: &str) -> Result<Vec<Cell>, InputError> {
    let refuse = |why: &str| Err(InputError::new(format!("{what} {why}")));
    let mut cells = Vec::new();
    for (row, line) in (0..).zip(drawing.lines().flat_map(|line| line.split('/'))) {
        for (column, mark) in (0..).zip(line.chars()) {
            match mark {
                '#' => cells.push((row, column)),
                '.' | ' ' => {}
                _ => return refuse(&format!("has `{mark}`: draw a cell as `#`, and none as `.`")),
            }
        }
    }
    if cells.is_empty() { refuse("has no cell: draw one as `#`") } else { Ok(cells) }
}

/// A piece's distinct turns and reflections in order, each with its first cell at (0, 0).
fn turns(mut turned: Vec<Cell>) -> BTreeSet<Vec<Cell>> {
    let mut all = BTreeSet::new();
    // Two reflections in turn make a quarter turn, so alternating them visits all eight.
    for reflection in 0..8 {
        for (row, column) in &mut turned {
            (*row, *column) = if reflection % 2 == 0 { (*column, *row) } else { (*row, -*column) };
        }
        turned.sort_unstable();
        let (top, left) = turned[0];
        all.insert(turned.iter().map(|(row, column)| (row - top, column - left)).collect());
    }
    all
}

struct Packing {
    board: Vec<Cell>,
    /// Each option's piece and cells.
    placements: Vec<(String, Vec<Cell>)>,
}

impl ShowCover for Packing {
    fn show_option(&self, option: usize) -> String {
        let show = |(name, cells): &(String, Vec<Cell>)| {
            cells.iter().fold(name.clone(), |text, cell| text + " " + &cell_name(cell))
        };
        self.placements.get(option).map(show).unwrap_or_default()
    }

    fn show_options(&self, options: &[usize]) -> String {
        self.picture(options).to_string().replace('\n', "/")
    }

    /// Each cell's piece; empty for an open cell, and a space off the board.
    fn picture(&self, options: &[usize]) -> Picture {
        let extent =
            |side: fn(&Cell) -> isize| self.board.iter().map(side).max().unwrap_or(0) as usize + 1;
        let mut rows = vec![vec![" ".to_owned(); extent(|cell| cell.1)]; extent(|cell| cell.0)];
        let placed = options.iter().filter_map(|&option| self.placements.get(option));
        let labels =
            placed.flat_map(|(name, cells)| cells.iter().map(move |cell| (cell, name.as_str())));
        for (&(row, column), label) in self.board.iter().map(|cell| (cell, "")).chain(labels) {
            rows[row as usize][column as usize] = label.to_owned();
        }
        Picture::Board(rows)
    }
}
