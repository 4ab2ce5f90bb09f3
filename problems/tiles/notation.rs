//! One board as people type it.

use std::str::FromStr;

use statewalk::{InputError, check_decoded};

use super::super::reading::{self, Read, refuse};
use super::Board;

const BLANKS: [&str; 7] = ["_", "x", "X", ".", "*", "-", "__"];

pub(super) fn words(text: &str) -> Vec<&str> {
    reading::words(text).collect()
}

pub(super) fn tile(cell: &str) -> Option<usize> {
    // Data frames write whole numbers with a point.
    let whole = cell.strip_suffix(".0").unwrap_or(cell);
    if BLANKS.contains(&cell) { Some(0) } else { whole.parse().ok() }
}

pub(super) fn tiles(cells: &[&str]) -> Read<Vec<usize>> {
    const FORM: &str = "tiles are numbers, and the blank is 0, _ or x";
    let fault = |cell| check_decoded(cell).and(refuse(format!("`{cell}` is not a tile: {FORM}")));
    cells.iter().map(|cell| tile(cell).map_or_else(|| fault(cell), Ok)).collect()
}

/// How many characters of a word have no place among tiles.
pub(super) fn stray_characters(word: &str) -> usize {
    word.chars().filter(|&letter| !letter.is_ascii_digit() && !"/_xX.*-".contains(letter)).count()
}

/// The cells of one row. Where tiles have one digit they may be run together.
pub(super) fn cells(row: &str) -> Vec<&str> {
    match words(row)[..] {
        [word] if stray_characters(word) <= 1 => word.split_inclusive(|_| true).collect(),
        ref words => words.to_vec(),
    }
}

/// The cells of each row. Rows end at `/` or a line break, or else at a closing bracket, `;` or `|`,
/// if those stand between groups of tiles and not between single ones.
pub(super) fn rows(text: &str) -> Vec<Vec<&str>> {
    let split = |marks: &[char]| -> Vec<&str> {
        text.split(marks).filter(|row| !words(row).is_empty()).collect()
    };
    let (lines, groups) = (split(&['/', '\n', '\r']), split(&[']', ')', '}', ';', '|']));
    let is_grouped =
        lines.len() == 1 && groups.len() > 1 && groups.iter().any(|group| words(group).len() > 1);
    if is_grouped { groups } else { lines }.into_iter().map(cells).collect()
}

pub(super) fn is_square(cells: usize) -> bool {
    cells >= 4 && cells.isqrt().pow(2) == cells
}

fn from_rows(rows: &[Vec<&str>]) -> Read<Board> {
    let tiles = tiles(&rows.concat())?;
    let width = rows.first().map_or(0, Vec::len);
    if let Some(odd) = rows.iter().position(|row| row.len() != width) {
        let (row, length) = (odd + 1, rows[odd].len());
        return refuse(format!("row {row} has {length} tiles, but row 1 has {width}"));
    }
    match rows.len() {
        0 => refuse("the board is empty"),
        1 if is_square(width) => Board::new(width.isqrt(), &tiles),
        1 => refuse(format!(
            "{width} tiles make no square board: 3×3 has 9 and 4×4 has 16, with the blank; for a rectangle, put / between the rows"
        )),
        _ => Board::new(width, &tiles),
    }
}

/// The 8-puzzle's packed code: eight tiles, then the blank's position from 1 to 9.
fn from_code(code: &str) -> Read<Board> {
    let mut tiles = tiles(&cells(code))?;
    let position = tiles.pop().unwrap_or(1);
    tiles.insert(position - 1, 0);
    Board::new(3, &tiles).map_err(|error| InputError::new(format!("`{code}` has no blank, so it is read as a packed code, but in its first eight digits {}", error.message)))
}

/// Reads `2 3 1/5 _ 8/4 6 7`, `2,3,1,5,x,8,4,6,7`, `231508467`, `[[1, 2, 3], [4, 0, 5]]`, rows on
/// lines of their own, or the 8-puzzle's packed code `231584675`.
impl FromStr for Board {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        reading::check_lengths(text, 1 << 16)?;
        match words(text)[..] {
            [code] if code.len() == 9 && code.chars().all(|it| matches!(it, '1'..='9')) => {
                from_code(code)
            }
            _ => from_rows(&rows(text)),
        }
    }
}
