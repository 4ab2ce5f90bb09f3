//! Files of puzzles of one size. A puzzle is on one line, or in rows under an optional title.

use std::str::FromStr;

use statewalk::InputError;

use super::super::reading::{
    self, LINES_SAMPLED, Line, MARKS, Notes, Read, Splitter, commonest, is_rule, refuse,
};
use super::line::{Cells, needs_hash};
use super::sized::{Alphabet, Mark, SIDES, usual_box_rows};
use super::spacers::{only_reading, readings};
use super::written::Written;
use super::{SizedSudoku, Sudoku, side};

/// The parts of a `.sdk` file that record a player's progress.
const PROGRESS_PARTS: [&str; 4] = ["[State]", "[PencilMarks]", "[Colors]", "[Colours]"];

type Grids = Vec<Read<Written>>;

/// Reads a file of 9×9 puzzles: 81 cells a line, or nine rows under an optional title, which may be
/// plain, framed or saved from a spreadsheet. An empty cell is `0`, `.`, `_`, `*`, `-`, `?` or `x`,
/// and `#` starts a comment. Each puzzle comes after its title, if it has one.
pub fn read_sudokus(text: &str) -> Vec<Result<(Option<String>, Sudoku), InputError>> {
    let named = |grid: Written| Ok((grid.title.clone(), grid.sudoku()?));
    reading::each(read(text, Some(9), &mut Notes::default()), |grid| named(grid?))
}

/// The grids of a text, whose side is found if it is not given.
pub fn read(text: &str, side: Option<usize>, notes: &mut Notes) -> Read<Grids> {
    let lines = without_progress(reading::data_lines(text, needs_hash)?, notes);
    let data = lines.iter().filter(|line| !line.text.is_empty() && !is_rule(line.text));
    let texts = data.clone().map(|line| line.text).filter(|text| !reading::is_title(text));
    let mut splitter = Splitter::for_lines(&Vec::from_iter(texts.take(LINES_SAMPLED)), &MARKS);
    let rows = data.map(|&line| Cells::new(line, &mut splitter));
    let rows = rows.filter(|row| !row.marks.is_empty() && !row.is_title(&SIDES));
    let top: Vec<Cells> = rows.take(LINES_SAMPLED).collect();
    let side = side.map_or_else(|| side::side(&top), Ok)?;
    let has_dashes = top.iter().any(|row| row.line.text.matches('-').count() > 1 && !row.is_record);

    let (mut grids, mut title, mut block) = (Vec::new(), None, Vec::new());
    for line in lines {
        let row = Cells::new(line, &mut splitter);
        let is_empty_row = has_dashes && row.marks.len() == side && !line.text.contains('+');
        let is_long = row.marks.is_empty() || row.marks.len() > side + side * side / 4;
        // In `,,NaN,` just below a row, the word is a faulty cell.
        let is_cell = line.text.starts_with(MARKS) && block.last().is_some_and(Cells::is_filled);
        let is_title = !is_cell && row.is_title(&[side]);
        if is_rule(line.text) && !is_empty_row {
            continue;
        } else if !(is_title || (is_long && row.is_filled())) {
            block.push(row);
            continue;
        }
        grids.extend(under_title(title.take(), &std::mem::take(&mut block), side, notes));
        match is_title {
            true => title = Some(line),
            false => grids.push(on_one_line(row, side, notes)),
        }
    }
    grids.extend(under_title(title, &block, side, notes));
    Ok(grids)
}

fn without_progress<'a>(mut lines: Vec<Line<'a>>, notes: &mut Notes) -> Vec<Line<'a>> {
    let (mut is_sdk, mut is_progress) = (false, false);
    lines.retain(|line| {
        let is_part = |name: &str| line.text.trim().eq_ignore_ascii_case(name);
        is_sdk |= is_part("[Puzzle]");
        if is_sdk && line.text.trim_start().starts_with('[') {
            let part = PROGRESS_PARTS.into_iter().find(|name| is_part(name));
            is_progress = part.inspect(|it| notes.add(&format!("skipped the {it} part"))).is_some();
        }
        !is_progress
    });
    lines
}

fn on_one_line(mut cells: Cells, side: usize, notes: &mut Notes) -> Read<Written> {
    if cells.is_record {
        notes.add("ignored the fields beside each puzzle");
    }
    while cells.marks.len() > side * side && cells.marks.pop_if(|it| it.is_none()).is_some() {}
    let marks = cells.fault.clone().map_or_else(|| Ok(cells.written()), Err)?;
    written(&[(cells.line, marks)], side, notes)
}

/// The grids in some rows, the first of them named by the title.
fn under_title(title: Option<Line>, rows: &[Cells], side: usize, notes: &mut Notes) -> Grids {
    // A blank line divides grids, unless the rows above it need those below, as between bands.
    let mut groups: Vec<Vec<&Cells>> = Vec::new();
    for paragraph in rows.split(|row| !row.is_filled() && row.marks.len() < side) {
        let (above, both) =
            groups.last().map_or((0, 0), |it| (it.len(), it.len() + paragraph.len()));
        match groups.last_mut().filter(|_| above % side > 0 && (both < side || both % side == 0)) {
            Some(group) => group.extend(paragraph),
            None => groups.push(paragraph.iter().collect()),
        }
    }
    groups.retain(|rows| rows.iter().any(|row| row.is_filled()));
    let mut grids: Grids = groups.iter().flat_map(|rows| in_rows(rows, side, notes)).collect();
    let is_padding = |letter: char| letter.is_whitespace() || ",;|\"'".contains(letter);
    match (title, grids.first_mut()) {
        (Some(it), Some(Ok(first))) => first.title = Some(it.text.trim_matches(is_padding).into()),
        (Some(title), None) => notes.skip(title.number),
        _ => {}
    }
    grids
}

fn in_rows(rows: &[&Cells], side: usize, notes: &mut Notes) -> Grids {
    let (line, is_filled) = (rows[0].line, Vec::from_iter(rows.iter().map(|row| row.is_filled())));
    let count = format!("a {side}×{side} Sudoku has {side} rows, and here are {}", rows.len());
    match (only_reading(readings(&is_filled, side), rows.len(), "row", notes), rows) {
        (Ok(Some(chosen)), _) => chosen.chunks(side).map(|it| grid(rows, it, notes)).collect(),
        (Ok(None), [only]) => vec![on_one_line((*only).clone(), side, notes)],
        (Ok(None), _) => vec![Err(fault(rows).unwrap_or(line.fault(count)))],
        (Err(error), _) => vec![Err(error.at(line.number))],
    }
}

fn fault(rows: &[&Cells]) -> Option<InputError> {
    rows.iter().find_map(|row| row.fault.clone())
}

/// The puzzle in the chosen rows, where `None` is an empty one.
fn grid(all: &[&Cells], chosen: &[Option<usize>], notes: &mut Notes) -> Read<Written> {
    let (side, rows) = (chosen.len(), Vec::from_iter(chosen.iter().flatten().map(|&at| all[at])));
    fault(&rows).map_or(Ok(()), Err)?;
    let width = commonest(rows.iter().map(|row| row.marks.len())).unwrap_or(0);
    let is_filled =
        |at: usize| rows.iter().any(|it| it.marks.len() == width && it.marks[at].is_some());
    let mut columns = readings(&Vec::from_iter((0..width).map(is_filled)), side);
    columns.retain(|columns| columns.len() == side);
    let columns = only_reading(columns, width, "column", notes);
    let columns = columns.map_err(|error| error.at(rows[0].line.number))?;
    let mut marked = Vec::new();
    for row in chosen.iter().map(|index| index.map(|at| all[at])) {
        let marks = match (row.map(Cells::written), &columns) {
            (None, _) => vec![Mark::Empty; side],
            (Some(marks), Some(columns)) if marks.len() == width => {
                columns.iter().map(|at| at.map_or(Mark::Empty, |at| marks[at])).collect()
            }
            (Some(marks), _) => marks,
        };
        let (line, count) = (row.unwrap_or(rows[0]).line, marks.len());
        if count != side {
            return Err(line.fault(format!("a row has {side} cells, and this one has {count}")));
        }
        marked.push((line, marks));
    }
    Ok(Written { box_rows: drawn_box_rows(&rows, side), ..written(&marked, side, notes)? })
}

/// A box has as many rows as there are boxes side by side, between bars or else between spaces.
fn drawn_box_rows(rows: &[&Cells], side: usize) -> Option<usize> {
    const BARS: &[char] = &['|', '!', '│', '║', '┃'];
    let dividers = if rows[0].line.text.contains(BARS) { BARS } else { &[' '] };
    let boxes = |row: &Cells| row.line.text.split(dividers).filter(|it| it.trim() != "").count();
    let heights = [usual_box_rows(side), side / usual_box_rows(side)];
    heights.into_iter().find(|&height| rows.iter().all(|row| boxes(row) == height))
}

fn written(rows: &[(Line, Vec<Mark>)], side: usize, notes: &mut Notes) -> Read<Written> {
    let all: Vec<Mark> = rows.iter().flat_map(|(_, marks)| marks.iter().copied()).collect();
    let (line, alphabet, mut clues) = (rows[0].0, Alphabet::of(side, &all), Vec::new());
    let values = format!("the values are {} to {}", alphabet.spell(1), alphabet.spell(side as u8));
    for (line, marks) in rows {
        for &mark in marks {
            let unknown = || line.fault(format!("`{mark}` is not a cell: {values}"));
            clues.push(alphabet.value(mark, side).ok_or_else(unknown)?);
        }
    }
    if all.len() != side * side {
        let size = format!("a {side}×{side} Sudoku has {} cells", side * side);
        return Err(line.fault(format!("{size}, and this one has {}", all.len())));
    } else if side > 9 && alphabet != Alphabet::USUAL {
        notes.add(&values);
    }
    Ok(Written { line: line.number, title: None, clues, alphabet, box_rows: None })
}

pub(super) fn only(grids: Grids) -> Read<Written> {
    match <[Written; 1]>::try_from(grids.into_iter().collect::<Result<Vec<_>, _>>()?) {
        Ok([only]) => Ok(only),
        Err(all) => refuse(format!("there are {} puzzles here, not one", all.len())),
    }
}

/// Reads one puzzle in any of the forms of [`read_sudokus`].
impl FromStr for Sudoku {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        only(read(text, Some(9), &mut Notes::default())?)?.sudoku()
    }
}

/// Reads one puzzle of any size, in the same forms. Its boxes are as drawn, or else wide. One that
/// can be solved only with tall boxes is refused.
impl FromStr for SizedSudoku {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let mut notes = Notes::default();
        let grid = only(read(text, None, &mut notes)?)?;
        grid.boxed(grid.box_rows, &mut notes)
    }
}
