//! Files of boards. A file has a board on each line, or else each board in rows.

use std::collections::BTreeSet;

use statewalk::{InputError, check_decoded};

use super::super::reading::{self, LINES_SAMPLED, Line, Notes, Read, Splitter, commonest, refuse};
use super::Board;
use super::notation::{cells, is_square, rows, stray_characters, tile, tiles, words};

/// A board from a file, with the name or number that stood before it.
type NamedBoard = (Option<String>, Board);

const MARKS: [char; 3] = ['\t', ';', ','];

/// Reads a file of boards: one a line, with an optional name first; or each in rows, under an
/// optional size. `#` starts a comment, and a title or a header above the boards is skipped.
///
/// ```
/// let boards = statewalk::problems::tiles::read_boards("easy 1 2 3 0 # a comment");
/// assert_eq!(boards, [Ok((Some("easy".into()), "1 2/3 0".parse()?))]);
/// # Ok::<(), statewalk::InputError>(())
/// ```
pub fn read_boards(text: &str) -> Vec<Result<NamedBoard, InputError>> {
    reading::each(read_boards_by_line(text, &mut Notes::default()), |(_, board)| board)
}

/// [`read_boards`], with the line on which each begins.
pub fn read_boards_by_line(text: &str, notes: &mut Notes) -> Read<Vec<(usize, Read<NamedBoard>)>> {
    let mut lines = reading::data_lines(text, needs_hash)?;
    lines.retain(|line| !reading::is_rule(line.text));
    // Between boards, a title must be like one at the top: `Goal` above a board is not.
    let (mut titles, mut is_top, mut header) = (BTreeSet::new(), true, "");
    for line in lines.iter_mut().filter(|line| !is_gap(line.text)) {
        let likeness = (reading::words(line.text).next(), reading::words(line.text).count());
        is_top = is_top && is_title(line.text);
        if is_top || (titles.contains(&likeness) && is_title(line.text)) {
            titles.insert(likeness);
            notes.skip(line.number);
            header = std::mem::take(&mut line.text);
        }
    }
    let data = lines.iter().map(|line| line.text).filter(|text| !is_gap(text));
    let top: Vec<&str> = data.take(LINES_SAMPLED).collect();
    let (is_in_rows, mut splitter) = (is_in_rows(&top), Splitter::for_lines(&top, &MARKS));
    let has_sizes = is_in_rows || top.first().is_some_and(|first| sides(first).is_some());
    let mut width = |it: &str| splitter.split(it.trim_end_matches(MARKS)).map_or(0, |it| it.len());
    let fitting = 1..=width(header);
    let is_header = top.iter().any(|text| text.contains(MARKS) && fitting.contains(&width(text)));
    let name_column = name_column(header, &mut splitter);
    let is_board = |tiles: &[&str]| tiles.len() > 3 && tiles.join(" ").parse::<Board>().is_ok();
    let has_extra = |row: Vec<&str>| !row.contains(&"") && is_board(&row[..row.len().max(1) - 1]);
    if !is_in_rows && top.iter().all(|text| splitter.split(text).is_ok_and(has_extra)) {
        return refuse("a number may follow each board: put it first, and / between the rows");
    }

    let (mut boards, mut rest) = (Vec::new(), &lines[..]);
    while let [line @ Line { text, .. }, below @ ..] = rest {
        let (board, used) = if is_gap(text) {
            (None, 1)
        } else if let Some(sides) = size(rest).filter(|_| has_sizes) {
            let (board, used) = under_size(sides, below);
            // The fault may be in the size, which must not then take the next board's rows.
            let is_doubtful = board.is_err() && used > 0;
            (Some(board), 1 + if is_doubtful { used.min(lines_of_board(below)) } else { used })
        } else if is_in_rows && !(has_row_marks(text) && could_be_board(split_name(text).1)) {
            let used = lines_of_board(rest);
            (Some(from_rows(&rest[..used], None)), used)
        } else {
            let mut field = || Some(words(splitter.split(text).ok()?.get(name_column?)?).join(" "));
            let name = is_header.then(|| field().filter(|name| !name.is_empty()));
            let board = on_one_line(text, &mut splitter, notes);
            (Some(board.map(|(first, board)| (name.unwrap_or(first), board))), 1)
        };
        boards.extend(board.map(|it| (line.number, it.map_err(|error| error.at(line.number)))));
        rest = &rest[used..];
    }
    Ok(boards)
}

fn is_gap(text: &str) -> bool {
    reading::words(text).next().is_none()
}

fn has_row_marks(text: &str) -> bool {
    rows(split_name(text).1).len() > 1
}

/// The different tiles among some cells.
fn distinct(cells: &[&str]) -> BTreeSet<usize> {
    cells.iter().filter_map(|cell| tile(cell)).collect()
}

/// Whether a text is a whole board, but for one cell at most.
fn could_be_board(text: &str) -> bool {
    let rows = rows(text);
    let (count, tiles) = (rows.concat().len(), distinct(&rows.concat()));
    let is_rectangle = rows.len() > 1 && rows.iter().all(|row| row.len() == rows[0].len());
    (is_square(count) || is_rectangle) && tiles.range(..count).count() + 1 >= count
}

/// Whether a `#` stands for a board's one missing tile, or would cut a row to a size or a lesser row.
fn needs_hash(text: &str) -> bool {
    let (tiles, width) = (distinct(&cells(text)), cells(text).len());
    let homes = BTreeSet::from_iter(tiles.iter().map(|tile| tile / width));
    let is_row = width > 2 && tiles.len() + 1 == width && homes.len() == 1 && !homes.contains(&0);
    let leaves_size = !text.contains(" # ") && text.split('#').next().and_then(sides).is_some();
    !text.contains(char::is_alphabetic) && (is_row || leaves_size || could_be_board(text))
}

fn is_title(text: &str) -> bool {
    let words = words(text);
    let is_numbered = (1..words.len()).all(|column| words[column] == column.to_string());
    (words.len() > 4 && is_numbered && stray_characters(words[0]) > 1)
        || (reading::is_title(text) && !could_be_board(split_name(text).1))
}

/// Whether more of the first cells are in rows than in whole boards. A row is too short for a board,
/// or has tiles that are too large for one of its length.
fn is_in_rows(top: &[&str]) -> bool {
    let (mut in_rows, mut in_boards) = (0, 0);
    for text in top {
        let (row, board) = (cells(text), split_name(text).1);
        let has_board = row.iter().any(|field| field.len() > 5 && could_be_board(field));
        if has_row_marks(text) || has_board || board.parse::<Board>().is_ok() {
            in_boards += rows(text).concat().len();
        } else if row.len() < 4 || distinct(&row).range(row.len()..).nth(1).is_some() {
            in_rows += if row.len() <= Board::MOST_SIDE { row.len() } else { 0 };
        }
    }
    in_rows >= in_boards.max(1) || top.is_empty()
}

fn sides(text: &str) -> Option<[usize; 2]> {
    reading::sides(text).filter(|&[a, b]| a.max(b) < 100)
}

/// The sides that the first line gives, unless it could be a row like the next.
fn size(lines: &[Line]) -> Option<[usize; 2]> {
    let (text, next) = (lines.first()?.text, lines[1..].iter().find(|line| !is_gap(line.text)));
    let [a, b] = sides(text).filter(|&[a, b]| a.min(b) >= 2)?;
    let width = next.map_or(0, |line| rows(line.text).concat().len());
    let is_alike = text.trim().contains([' ', '\t', ',', ';'])
        || next.is_some_and(|it| words(it.text).len() == 1);
    let row =
        with_blank(text, |count| count == width).map_or(0, |it| BTreeSet::from_iter(it).len());
    let fits = (a < 10 && words(text) == [a.to_string()]) || [a, b, a * b].contains(&width);
    (fits && !(is_alike && row == width)).then_some([a, b])
}

/// The board under its size, and how many lines it takes.
fn under_size([a, b]: [usize; 2], lines: &[Line]) -> (Read<NamedBoard>, usize) {
    let fault = |what: &str| refuse(format!("the size is {a}×{b}, but {what}"));
    let filled = (0..lines.len()).filter(|&index| !is_gap(lines[index].text));
    let mut widths = filled.clone().map(|index| rows(lines[index].text).concat().len()).peekable();
    // People write the sides in either order, so the rows decide which is the width.
    let (width, height) = match widths.peek() == Some(&(a * b)) {
        true => (a * b, 1),
        false if commonest(widths.take(a.min(b))) == Some(b) => (b, a),
        false => (a, b),
    };
    let Some(last) = filled.clone().nth(height - 1) else {
        return (fault("fewer rows follow"), lines.len());
    };
    let board = match (height, lines[last].text.parse::<Board>()) {
        (1, Ok(board)) if ![a, b].contains(&board.width()) => fault("no / marks such rows"),
        (1, board) => board.map(|board| (None, board)),
        _ => from_rows(&lines[..=last], Some(width)),
    };
    (board, last + 1)
}

/// How many lines the first board takes. The next begins where the tiles begin to repeat.
fn lines_of_board(lines: &[Line]) -> usize {
    let tiles_of = |row: &Line| distinct(&cells(row.text));
    let is_board = |rows: &[Line]| from_rows(rows, None).is_ok();
    let (mut seen, mut used) = (tiles_of(&lines[0]), 1);
    for _ in 1..2 * Board::MOST_SIDE {
        let gap = lines[used..].iter().take_while(|line| is_gap(line.text)).count();
        let below = &lines[used + gap..];
        let next = below.iter().take(1 + gap.min(1));
        let (old, new): (Vec<_>, Vec<_>) =
            next.flat_map(tiles_of).partition(|it| seen.contains(it));
        // Part of a board can be a smaller board by chance, so that alone does not end it.
        let may_end = gap > 0 || is_board(&lines[..used]);
        let has_board_of = |rows: usize| below.get(..rows).is_some_and(is_board);
        // A stray `#` can cost a board one of its rows.
        let is_next = !old.is_empty() && (has_board_of(used) || has_board_of(used + 1));
        let is_size = size(below).is_some() && !below[0].text.contains([' ', '\t', ',', ';']);
        if below.is_empty() || is_size || is_next || old.len() + usize::from(may_end) > new.len() {
            break;
        }
        seen.extend(tiles_of(&below[0]));
        used += gap + 1;
    }
    used
}

fn from_rows(lines: &[Line], width: Option<usize>) -> Read<NamedBoard> {
    let rows = lines.iter().filter(|line| !is_gap(line.text));
    let usual = || commonest(rows.clone().map(|row| cells(row.text).len()));
    let (width, mut all) = (width.or_else(usual).unwrap_or(0), Vec::new());
    for line in rows {
        let row = with_blank(line.text, |count| count == width).map_err(|it| it.at(line.number))?;
        if row.len() != width {
            return Err(line.fault(format!("the row has {} tiles, and not {width}", row.len())));
        }
        all.extend(row);
    }
    Ok((None, Board::new(width, &all)?))
}

/// A line's tiles. Where each has a field, an empty one is the blank if that many tiles would fit.
fn with_blank(text: &str, fits: impl Fn(usize) -> bool) -> Read<Vec<usize>> {
    let mut row = tiles(&cells(text))?;
    let mark = text.chars().find(|&letter| ",;|".contains(letter)).unwrap_or('\t');
    let fields: Vec<&str> = reading::unframed(text).split(mark).collect();
    let empty = fields.iter().position(|field| is_gap(field));
    if let Some(blank) = empty.filter(|_| fields.len() == row.len() + 1 && fits(fields.len())) {
        row.insert(blank, 0);
    }
    Ok(row)
}

/// The board on a line of its own. In a table it may have one field, with others beside it.
fn on_one_line(text: &str, splitter: &mut Splitter, notes: &mut Notes) -> Read<NamedBoard> {
    check_decoded(text)?;
    // Four digits are more likely a number than a board, and `102/143` is part of a large one.
    let shortest = if words(text).len() < 100 { 6 } else { 9 };
    let is_board = |field: &&str| field.len() >= shortest && could_be_board(field);
    let is_row = |field: &&str| words(field).len() > 1 && tiles(&words(field)).is_ok();
    let (boards, mut others): (Vec<_>, _) = splitter.split(text)?.into_iter().partition(is_board);
    others.retain(|field| !field.is_empty());
    let (name, board) = match boards[..] {
        [_, _, ..] => return refuse("here are two boards; give a goal with --goal"),
        [board] if text.contains(MARKS) && !others.iter().any(is_row) => {
            others.get(1).inspect(|_| notes.add("ignored the fields beside each board's name"));
            (others.first().copied().unwrap_or_default(), board)
        }
        _ => split_name(text),
    };
    let board = match with_blank(board, is_square) {
        Ok(tiles) if tiles.len() > cells(board).len() => Board::new(tiles.len().isqrt(), &tiles),
        _ => board.parse(),
    };
    Ok((Some(words(name).join(" ")).filter(|name| !name.is_empty()), board?))
}

/// Under a header, a board's name is in a column that is called so. Another may be private.
fn name_column(header: &str, splitter: &mut Splitter) -> Option<usize> {
    let is_name = |name: &&str| ["name", "id", "title", "label"].contains(&&*name.to_lowercase());
    splitter.split(header).ok()?.iter().position(is_name)
}

/// A line's name and its board. A name is some words, or a number, or some words and a number.
fn split_name(text: &str) -> (&str, &str) {
    let all = words(text);
    let split = |index: usize| match all.get(index).filter(|_| index > 0) {
        Some(word) => text.split_at(word.as_ptr().addr() - text.as_ptr().addr()),
        None => ("", text),
    };
    // After two tiles, a word is a mistyped tile.
    let tiles = all.windows(2).position(|pair| pair.iter().all(|word| stray_characters(word) == 0));
    let before = &all[..tiles.unwrap_or(all.len().saturating_sub(1))];
    let first =
        before.iter().rposition(|word| stray_characters(word) > 0).map_or(0, |last| last + 1);
    let is_numbered = match (&rows(split(first).1)[..], &all[first..]) {
        (_, [number, board]) => number.len() < board.len() && !number.contains('/'),
        ([top, next, ..], _) => top.len() == next.len() + 1,
        (_, words) => is_square(words.len().saturating_sub(1)),
    };
    split(first + usize::from(is_numbered))
}
