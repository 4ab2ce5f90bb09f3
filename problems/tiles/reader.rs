//! Boards as people type and save them.

use std::str::FromStr;

use statewalk::{InputError, numbered_lines};

use super::Board;

const BLANKS: [&str; 7] = ["_", "x", "X", ".", "*", "-", "__"];

fn words(text: &str) -> Vec<&str> {
    let is_separator = |letter: char| letter.is_whitespace() || ",;:|[](){}\"'".contains(letter);
    text.split(is_separator).filter(|word| !word.is_empty()).collect()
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

fn tile(word: &str) -> Result<usize, InputError> {
    if BLANKS.contains(&word) {
        Ok(0)
    } else {
        // Data frames write whole numbers with a point.
        word.strip_suffix(".0").unwrap_or(word).parse().map_err(|_| not_a_tile(word))
    }
}

fn not_a_tile(word: &str) -> InputError {
    InputError::new(format!(
        "`{word}` is not a tile: tiles are numbers, and the blank is 0, _ or x"
    ))
}

/// Whether a word is tiles, alone or run together.
fn is_tiles(word: &str) -> bool {
    word.chars().all(|letter| letter.is_ascii_digit() || "/_xX.*-".contains(letter))
}

/// The tiles of one row. Where tiles have one digit they may be run together.
fn row(text: &str) -> Result<Vec<usize>, InputError> {
    match words(text)[..] {
        [word] if is_tiles(word) => (0..word.len()).map(|at| tile(&word[at..=at])).collect(),
        ref words => words.iter().map(|word| tile(word)).collect(),
    }
}

fn from_rows<'a>(rows: impl Iterator<Item = &'a str>) -> Result<Board, InputError> {
    let rows =
        rows.filter(|text| !words(text).is_empty()).map(row).collect::<Result<Vec<_>, _>>()?;
    let width = rows.first().map_or(0, Vec::len);
    if let Some(odd) = rows.iter().position(|row| row.len() != width) {
        return Err(InputError::new(format!(
            "row {} has {} tiles, but row 1 has {width}",
            odd + 1,
            rows[odd].len()
        )));
    }
    match rows.len() {
        0 => Err(InputError::new("the board is empty")),
        1 if width >= 4 && width.isqrt().pow(2) == width => Board::new(width.isqrt(), &rows[0]),
        1 => Err(InputError::new(format!(
            "{width} tiles make no square board: 3×3 has 9 and 4×4 has 16, with the blank; for a rectangle, put / between the rows"
        ))),
        _ => Board::new(width, &rows.concat()),
    }
}

/// The 8-puzzle's packed code: eight tiles, then the blank's position from 1 to 9.
fn from_code(code: &str) -> Result<Board, InputError> {
    let mut tiles = row(code)?;
    let position = tiles.pop().unwrap_or(1);
    tiles.insert(position - 1, 0);
    Board::new(3, &tiles).map_err(|error| InputError::new(format!("`{code}` has no blank, so it is read as a packed code, but in its first eight digits {}", error.message)))
}

/// Reads `2 3 1/5 _ 8/4 6 7`, `2,3,1,5,x,8,4,6,7`, `231508467`, rows on lines of their own, or the
/// 8-puzzle's packed code `231584675`.
impl FromStr for Board {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        match words(text)[..] {
            [code]
                if code.len() == 9 && code.bytes().all(|digit| (b'1'..=b'9').contains(&digit)) =>
            {
                from_code(code)
            }
            _ => from_rows(text.split(['/', '\n', '\r'])),
        }
    }
}

/// A board from a file, with the name or number that stood before it.
pub type NamedBoard = (Option<String>, Board);

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

/// Reads a file of boards: one a line, with an optional name first; or a size, then the rows; or just
/// the rows. `#` starts a comment, and a title or a header above the boards is skipped.
///
/// ```
/// let boards = statewalk::problems::tiles::read_boards("easy 1 2 3 0\n\n2\n0 1\n3 2 # a comment\n");
/// assert_eq!(boards[0], Ok((Some("easy".into()), "1 2/3 0".parse()?)));
/// assert_eq!(boards[1], Ok((None, "0 1/3 2".parse()?)));
/// # Ok::<(), statewalk::InputError>(())
/// ```
pub fn read_boards(text: &str) -> Vec<Result<NamedBoard, InputError>> {
    read_boards_by_line(text).into_iter().map(|(_, board)| board).collect()
}

/// [`read_boards`], with the line on which each begins.
pub(super) fn read_boards_by_line(text: &str) -> Vec<(usize, Result<NamedBoard, InputError>)> {
    let lines =
        numbered_lines(text).map(|(number, line)| Line { number, text: uncommented(line).trim() });
    let lines: Vec<Line<'_>> = lines.filter(|line| !words(line.text).is_empty()).collect();
    let mut rest = &lines[lines.iter().take_while(|line| is_title(line.text)).count()..];
    let mut boards = Vec::new();
    while let Some(first) = rest.first() {
        let (board, used) = read_next(rest);
        boards.push((first.number, board.map_err(|error| error.at(first.number))));
        rest = &rest[used..];
    }
    boards
}

/// A title has words in it, and too few digits after the first to be a mistyped board.
fn is_title(text: &str) -> bool {
    let words = words(text);
    let digits =
        words[1..].iter().flat_map(|word| word.chars()).filter(char::is_ascii_digit).count();
    let plain_words = words.iter().filter(|word| !is_tiles(word)).count();
    let is_prose = 2 * plain_words >= words.len() && plain_words >= 2;
    let is_numbered_header =
        words.iter().skip(1).zip(1..).all(|(word, column): (_, usize)| *word == column.to_string());
    // One slip leaves a board's cells as they were: a square of words, or of run-together digits.
    let is_mistyped = match words[..] {
        [word] => word.len() <= 11 && word.bytes().filter(u8::is_ascii_digit).count() >= 7,
        _ => plain_words == 1 && words.len().isqrt().pow(2) == words.len() && words.len() != 4,
    };
    (is_prose || (!is_tiles(words[0]) && !is_mistyped && (digits <= 4 || is_numbered_header)))
        && one_line(text).is_err()
}

/// The board that begins on the first line, and how many lines it takes.
fn read_next(lines: &[Line<'_>]) -> (Result<NamedBoard, InputError>, usize) {
    let block = |lines: &[Line<'_>]| {
        from_rows(lines.iter().map(|line| line.text)).map(|board| (None, board))
    };
    if let Some((sides, rows)) = size_line(lines) {
        return match lines.get(1).map(|line| line.text.parse::<Board>()) {
            Some(Ok(board)) if board.tiles().len() == sides[0] * sides[1] => (Ok((None, board)), 2),
            _ => (sized(sides, &lines[1..lines.len().min(1 + rows)]), lines.len().min(1 + rows)),
        };
    }
    // The most rows that make a board: the first rows of a board can be one only by chance.
    let width = row(lines[0].text).map_or(0, |row| row.len());
    let is_row = |line: &&Line<'_>| {
        width <= Board::MOST_SIDE && row(line.text).is_ok_and(|row| row.len() == width)
    };
    let rows = lines.iter().take(Board::MOST_SIDE).take_while(is_row).count();
    let has_large_tile = |lines: &[Line<'_>]| {
        lines
            .iter()
            .any(|line| row(line.text).is_ok_and(|row| row.iter().any(|&tile| tile > width)))
    };
    if has_large_tile(&lines[..rows.min(3)])
        && let Some((board, used)) =
            (2..=rows).rev().find_map(|used| block(&lines[..used]).ok().map(|board| (board, used)))
    {
        return (Ok(board), used);
    }
    let alone = one_line(lines[0].text);
    // Lines that are no boards by themselves, and that follow each other, are one faulty board.
    let is_part = |&(index, line): &(usize, &Line<'_>)| {
        line.number == lines[0].number + index
            && row(line.text).is_ok_and(|row| row.len().abs_diff(width) <= 1)
            && one_line(line.text).is_err()
    };
    let parts = if alone.is_err() && width <= Board::MOST_SIDE {
        lines.iter().enumerate().take(width.max(3)).take_while(is_part).count()
    } else {
        0
    };
    if parts > 1 && has_large_tile(&lines[..parts]) {
        (block(&lines[..parts]), parts)
    } else if alone.is_err() && ![4, 9].contains(&width) && lines[0].text.parse::<u64>().is_ok() {
        let message = format!(
            "`{}` is neither a board nor a size from 2 to {}",
            lines[0].text,
            Board::MOST_SIDE
        );
        (Err(InputError::new(message)), 1)
    } else {
        (alone, 1)
    }
}

/// The sides that the first line gives, as `4`, `3x4` or `3 4`, and the rows to expect.
fn size_line(lines: &[Line<'_>]) -> Option<([usize; 2], usize)> {
    let parts = words(lines[0].text);
    let numbers =
        parts.iter().flat_map(|word| word.split(['x', 'X', '×'])).filter(|word| !word.is_empty());
    let next_width = lines.get(1).and_then(|line| row(line.text).ok()).map(|row| row.len());
    match numbers.map(|word| word.parse::<usize>().ok()).collect::<Option<Vec<_>>>()?[..] {
        [side @ 2..=Board::MOST_SIDE]
            if parts[0] == side.to_string() && (side < 10 || next_width != Some(2)) =>
        {
            Some(([side, side], side))
        }
        // Two numbers above a row of two are a row themselves, unless an `x` joins them.
        [a @ 2..=Board::MOST_SIDE, b @ 2..=Board::MOST_SIDE]
            if next_width != Some(2) || lines[0].text.contains(['x', 'X', '×']) =>
        {
            next_width
                .filter(|&width| width == a || width == b || width == a * b)
                .map(|width| ([a, b], if width == a { b } else { a }))
        }
        _ => None,
    }
}

fn sized(sides: [usize; 2], rows: &[Line<'_>]) -> Result<NamedBoard, InputError> {
    let width = rows
        .first()
        .and_then(|line| row(line.text).ok())
        .map(|row| row.len())
        .filter(|width| sides.contains(width))
        .unwrap_or(sides[0]);
    for line in rows {
        let found = row(line.text).map_err(|error| error.at(line.number))?.len();
        if found != width {
            return Err(InputError::new(format!(
                "the row has {found} tiles, but the size above says {width}"
            ))
            .at(line.number));
        }
    }
    if rows.len() * width != sides[0] * sides[1] {
        return Err(InputError::new(format!(
            "the size is {}×{}, but {} rows follow",
            sides[0],
            sides[1],
            rows.len()
        )));
    }
    from_rows(rows.iter().map(|line| line.text)).map(|board| (None, board))
}

fn one_line(text: &str) -> Result<NamedBoard, InputError> {
    let whole = text.parse::<Board>().map(|board| (None, board));
    let words = words(text);
    // A name is the words before the tiles, or else one number.
    let in_name = words.iter().rposition(|word| !is_tiles(word)).map_or(1, |last| last + 1);
    let named = |in_name: usize| {
        let offset = words.get(in_name).map(|word| word.as_ptr().addr() - text.as_ptr().addr())?;
        Some(text[offset..].parse::<Board>().map(|board| (Some(words[..in_name].join(" ")), board)))
    };
    let count = words.len();
    match (whole, named(in_name), named(in_name + 1)) {
        (Ok(board), ..) | (_, Some(Ok(board)), _) => Ok(board),
        (_, _, Some(Ok(board))) if !is_tiles(words[0]) => Ok(board),
        // A word among the tiles is the fault, not the end of a name.
        _ if in_name >= 2 && is_tiles(words[in_name - 2]) => Err(not_a_tile(words[in_name - 1])),
        // Blame the reading that the line was most likely meant for.
        (_, Some(error), _)
            if !is_tiles(words[0])
                || (!text.contains('/') && (count - 1).isqrt().pow(2) == count - 1) =>
        {
            error
        }
        (error, ..) => error,
    }
}
