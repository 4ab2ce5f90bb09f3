//! Grids as people type and save them.

use std::str::FromStr;

use statewalk::{InputError, numbered_lines};

use super::Sudoku;

/// A puzzle from a file, with the title that stood before it.
pub type NamedSudoku = (Option<String>, Sudoku);

fn cell(letter: char) -> Option<u8> {
    match letter {
        '.' | '_' | '*' | '-' | 'x' | 'X' => Some(0),
        _ => letter.to_digit(10).map(|digit| digit as u8),
    }
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || ",;|/[]\"'│║".contains(letter)
}

/// The line up to its comment. A `#` that opens a field, as a spreadsheet's `#N/A` does, starts none.
fn uncommented(line: &str) -> &str {
    match line.split_once('#') {
        Some((text, rest))
            if !text.ends_with([',', ';']) || !rest.starts_with(char::is_uppercase) =>
        {
            text
        }
        _ => line,
    }
}

enum Line {
    Title(String),
    /// A gap between grids.
    Blank,
    /// A comment, or a rule drawn between rows.
    Decoration,
    /// Nine fields with nothing in them: an empty row, of the grid or of the spreadsheet.
    Vacant,
    Cells(Vec<u8>),
    Faulty(InputError),
}

fn classify(line: &str) -> Line {
    let text = uncommented(line);
    // In a spreadsheet, or a grid with a bar beside every cell, an empty field is an empty cell.
    let unframed =
        text.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|')).unwrap_or(text);
    let fields: Vec<&str> =
        unframed.split([',', ';', '\t', '|']).map(|field| field.trim().trim_matches('"')).collect();
    let one_each: Option<Vec<u8>> = fields
        .iter()
        .map(|field| field.parse().map_or(field.is_empty().then_some(0), cell))
        .collect();
    let cells: Vec<u8> = text.chars().filter_map(cell).collect();
    let letters =
        text.chars().filter(|&letter| letter.is_alphabetic() && cell(letter).is_none()).count();
    let whole = text
        .split(is_separator)
        .find(|word| word.len() == 81)
        .and_then(|word| word.chars().map(cell).collect());
    // A word among a spreadsheet's digits is a faulty cell, not a title.
    let has_digit_field =
        fields.iter().any(|field| field.parse::<u8>().is_ok_and(|digit| digit <= 9));
    let is_table_row = fields.len() >= 9 && has_digit_field;
    match (one_each, whole) {
        _ if [9, 10].contains(&fields.len()) && fields.iter().all(|field| field.is_empty()) => {
            Line::Vacant
        }
        _ if line.chars().all(is_separator) => Line::Blank,
        _ if text.chars().all(|letter| {
            is_separator(letter) || "-+=".contains(letter) || ('─'..='╿').contains(&letter)
        }) =>
        {
            Line::Decoration
        }
        (Some(cells), _) if [9, 81].contains(&cells.len()) => Line::Cells(cells),
        (Some(padded), _) if padded.len() == 10 && cells.len() < 9 => Line::Cells(padded),
        // A name, a rating or a solution may stand beside 81 cells.
        (_, Some(cells)) => Line::Cells(cells),
        _ if !is_table_row && letters >= 2 && 2 * letters >= cells.len() => {
            Line::Title(text.trim_matches(is_separator).to_owned())
        }
        _ => match text
            .chars()
            .find(|&letter| cell(letter).is_none() && !is_separator(letter) && letter != '+')
        {
            Some(letter) => Line::Faulty(InputError::new(format!(
                "`{letter}` is not a cell: write 1 to 9, or 0 or . for an empty one"
            ))),
            None => Line::Cells(cells),
        },
    }
}

/// A row of a grid that is written on nine lines.
struct Row {
    line: usize,
    /// `None` if it is [`Line::Vacant`].
    cells: Option<Result<Vec<u8>, InputError>>,
    follows_gap: bool,
}

fn puzzle(cells: &[u8]) -> Result<Sudoku, InputError> {
    Sudoku::new(cells.try_into().map_err(|_| {
        InputError::new(format!("a Sudoku has 81 cells, and this one has {}", cells.len()))
    })?)
}

fn grid(rows: &[Row]) -> Result<Sudoku, InputError> {
    // A separator may end each row. If only some have it, it may as well be a slip inside them.
    let mut filled = rows.iter().filter_map(|row| row.cells.as_ref()?.as_ref().ok());
    let is_padded = filled.all(|row| row.get(9..) == Some(&[0]) || !row.contains(&0));
    let mut cells = Vec::new();
    for Row { line, cells: row, .. } in rows {
        let mut row = row.clone().unwrap_or(Ok(vec![0; 9])).map_err(|error| error.at(*line))?;
        if is_padded && row.get(9..) == Some(&[0]) {
            row.pop();
        }
        if row.len() != 9 && rows.len() > 1 {
            return Err(InputError::new(format!(
                "a row has 9 cells, and this one has {}",
                row.len()
            ))
            .at(*line));
        }
        cells.extend(row);
    }
    puzzle(&cells).map_err(|error| error.at(rows[0].line))
}

/// Divides the rows under one title into grids. If they do not come in nines, only gaps tell where
/// a grid ends, and no grid is guessed at.
fn grids(mut rows: Vec<Row>) -> Vec<Result<Sudoku, InputError>> {
    if !rows.len().is_multiple_of(9) || rows.iter().all(|row| row.cells.is_none()) {
        rows.retain(|row| row.cells.is_some());
    }
    if rows.len().is_multiple_of(9) {
        rows.chunks(9).map(grid).collect()
    } else {
        rows.chunk_by(|_, next| !next.follows_gap).map(grid).collect()
    }
}

/// Reads a file of puzzles: 81 cells a line, or nine rows under an optional title, plain or drawn with
/// `|`, `-` and `+`. An empty cell is `0`, `.`, `_`, `*` or `x`, and `#` starts a comment.
pub fn read_sudokus(text: &str) -> Vec<Result<NamedSudoku, InputError>> {
    let (mut puzzles, mut rows, mut title, mut follows_gap) = (Vec::new(), Vec::new(), None, false);
    let lines = numbered_lines(text).map(|(number, line)| (number, line.len(), classify(line)));
    for (line, length, kind) in lines.chain([(0, 0, Line::Title(String::new()))]) {
        let mut finish_rows = || {
            puzzles.extend(
                grids(std::mem::take(&mut rows)).into_iter().map(|grid| Ok((title.take(), grid?))),
            )
        };
        let cells = match kind {
            Line::Title(next) => {
                finish_rows();
                title = Some(next);
                continue;
            }
            Line::Blank | Line::Decoration => {
                follows_gap |= matches!(kind, Line::Blank);
                continue;
            }
            Line::Vacant => None,
            Line::Cells(cells) => Some(Ok(cells)),
            Line::Faulty(error) => Some(Err(error)),
        };
        match cells {
            // A line much longer than a row was meant as a whole puzzle.
            Some(cells) if cells.as_ref().map_or(length > 60, |cells| cells.len() > 27) => {
                finish_rows();
                puzzles.push(
                    cells
                        .and_then(|cells| Ok((None, puzzle(&cells)?)))
                        .map_err(|error| error.at(line)),
                );
            }
            cells => rows.push(Row { line, cells, follows_gap: std::mem::take(&mut follows_gap) }),
        }
    }
    puzzles
}

/// Reads one puzzle in any of the forms of [`read_sudokus`].
impl FromStr for Sudoku {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let mut puzzles = read_sudokus(text).into_iter().collect::<Result<Vec<_>, _>>()?;
        match (puzzles.pop(), puzzles.len()) {
            (Some((_, only)), 0) => Ok(only),
            (Some(_), others) => {
                Err(InputError::new(format!("there are {} puzzles here, not one", others + 1)))
            }
            (None, _) => Err(InputError::new(
                "a Sudoku has 81 cells, with 0 or . for an empty one, and here are none",
            )),
        }
    }
}
