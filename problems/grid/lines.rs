//! Which lines of a maze's text are its rows, and what separates their cells.

use std::ops::Range;

use statewalk::InputError;

use super::super::reading::{self, LINES_SAMPLED, Line, Notes, Read, Splitter, commonest, refuse};
use super::legend::Meaning;
use super::{Legend, Map};

const COMMENT_MARKS: [char; 3] = ['#', ';', '/'];
/// A maze that is copied from a web page has these for its spaces.
const NO_BREAK_SPACE: char = '\u{a0}';
const QUOTES: [char; 2] = ['"', '\''];

pub(super) struct Row {
    pub line: usize,
    pub text: String,
}

impl Row {
    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    pub fn length(&self) -> usize {
        self.text.chars().count()
    }

    /// Its length without the spaces at its end.
    pub fn width(&self) -> usize {
        self.text.trim_end().chars().count()
    }

    pub fn cells(&self, columns: &Range<usize>) -> impl Iterator<Item = char> + use<'_> {
        self.text.chars().take(columns.end).skip(columns.start)
    }

    pub fn fault(&self, cause: impl ToString) -> InputError {
        InputError::new(cause).at(self.line)
    }
}

/// The rows, with one character for each cell. Blank lines are kept.
pub(super) fn rows(text: &str, legend: &Legend, notes: &mut Notes) -> Read<Vec<Row>> {
    const MOST_BYTES_A_CELL: usize = 16;
    reading::check_lengths(text, MOST_BYTES_A_CELL * Map::MOST_SIDE)?;
    let is_fence = |line: &Line| line.text.starts_with("```") && legend.meaning('`').is_none();
    let lines = reading::lines(text).filter(|line| !is_fence(line));
    let rows = lines.map(|it| Row { line: it.number, text: it.text.replace(NO_BREAK_SPACE, " ") });
    let mut rows = without_brackets(without_remarks(rows.collect(), legend, notes)?, legend);
    remove_size(&mut rows, notes);
    remove_separators(&mut rows, legend, notes).map(|()| rows)
}

/// Whether the maze writes open ground with something other than a space.
pub(super) fn has_visible_ground(rows: &[Row], legend: &Legend) -> bool {
    let is_ground = |letter| matches!(legend.meaning(letter), None | Some(Meaning::Ground(_)));
    rows.iter().flat_map(|row| row.text.split_whitespace()).any(|cells| cells.contains(is_ground))
}

pub(super) fn visible(rows: &[Row]) -> impl Iterator<Item = &Row> {
    rows.iter().filter(|row| !row.is_blank())
}

/// Whether a line has a word: different letters that the legend does not name, among few cells.
fn has_word(row: &Row, legend: &Legend) -> bool {
    let spaced = row.text.trim_start_matches(COMMENT_MARKS).strip_prefix(' ');
    let text = spaced.or(row.text.strip_prefix(COMMENT_MARKS)).unwrap_or(&row.text);
    let is_named =
        |it: char| legend.meaning(it).is_some() || (legend.allows_others && it.is_numeric());
    let letters = Vec::from_iter(text.matches(|it: char| it.is_alphanumeric() && !is_named(it)));
    let cells = text.matches(|it: char| it != ' ' && !it.is_alphabetic() && is_named(it)).count();
    let is_comment = spaced.is_some() && row.text.starts_with(COMMENT_MARKS) && letters.len() > 3;
    let is_word = letters.iter().any(|it| *it != letters[0])
        && letters.concat().contains(char::is_alphabetic);
    is_word && (is_comment || letters.len() > 2 * cells)
}

/// Takes out titles above the rows, and comments anywhere, unless they could be rows.
fn without_remarks(rows: Vec<Row>, legend: &Legend, notes: &mut Notes) -> Read<Vec<Row>> {
    let width = commonest(visible(&rows).filter(|row| !has_word(row, legend)).map(Row::width));
    let (mut kept, mut is_above_rows) = (Vec::new(), true);
    for row in rows {
        let is_walled = row.text.trim_end().ends_with(|letter| legend.is_wall(letter));
        let is_comment = row.text.starts_with(COMMENT_MARKS) && !is_walled;
        let is_prose = width.is_some() && (is_above_rows || is_comment) && has_word(&row, legend);
        if is_prose && !(legend.allows_others && width == Some(row.width())) {
            notes.skip(row.line);
        } else if is_prose {
            let remedy = "write . for a row's open ground, or take a remark out";
            return Err(row.fault(format!("this could be a row or a remark: {remedy}")));
        } else {
            is_above_rows &= row.is_blank();
            kept.push(row);
        }
    }
    Ok(kept)
}

/// In a list of lists, a closing bracket ends a row.
fn without_brackets(rows: Vec<Row>, legend: &Legend) -> Vec<Row> {
    let is_list = visible(&rows).next().is_some_and(|row| row.text.trim().starts_with('['));
    if !is_list || legend.meaning('[').is_some() {
        return rows;
    }
    let mut inner = Vec::new();
    for row in rows {
        let pieces = row.text.split(']').map(|piece| piece.trim_matches(['[', ',', ' ', '\t']));
        for piece in pieces.filter(|piece| !piece.is_empty()) {
            inner.push(Row { line: row.line, text: piece.replace(QUOTES, "") });
        }
    }
    inner
}

/// Takes out a first line that gives the size of the rows below, in either order.
fn remove_size(rows: &mut Vec<Row>, notes: &mut Notes) {
    let Some(top) = rows.iter().position(|row| !row.is_blank()) else { return };
    let (first, below) = (&rows[top], &rows[top + 1..]);
    let Some(next) = visible(below).next() else { return };
    let Some(sides) = reading::sides(&first.text) else { return };
    let words = |text: &str| reading::words(text).count();
    let height = visible(below).count();
    let is_size = |width| sides == [width, height] || sides == [height, width];
    let is_like_next = (first.width(), words(&first.text)) == (next.width(), words(&next.text));
    if !is_like_next && (is_size(next.width()) || is_size(words(&next.text))) {
        notes.add(&format!("line {} is its size", first.line));
        rows.remove(top);
    }
}

/// A field's one character, or a space for an empty one. Programs write `1.0` or `1.` for `1`.
fn cell(field: &str) -> Read<char> {
    let field = field.trim_matches(QUOTES);
    let whole = field.strip_suffix(".0").or(field.strip_suffix('.'));
    match whole.filter(|it| it.parse::<u8>().is_ok()).unwrap_or(field) {
        "" => Ok(' '),
        bare => bare.parse().or_else(|_| refuse(format!("`{bare}` is not one cell"))),
    }
}

/// Leaves a character for each cell, where commas, semicolons, tabs or spaces separate them.
fn remove_separators(rows: &mut [Row], legend: &Legend, notes: &mut Notes) -> Read<()> {
    let top = Vec::from_iter(visible(rows).take(LINES_SAMPLED).map(|row| &*row.text));
    let count = |holds: &dyn Fn(&str) -> bool| top.iter().filter(|text| holds(text)).count();
    let is_used = |&it: &char| {
        legend.meaning(it).is_none() && 2 * count(&|text| text.contains(it)) > top.len()
    };
    let mut splitter = Splitter::for_lines(&top, &Vec::from_iter(",;\t".chars().filter(is_used)));
    let is_cell =
        |word: &str| cell(word).is_ok() || (legend.has_costs && word.parse::<f64>().is_ok());
    let spaced = count(&|text| text.trim().contains(' ') && text.split_whitespace().all(is_cell));
    // One row that differs from the rest is a faulty row.
    let is_spaced = spaced == top.len() || (spaced + 1 == top.len() && spaced >= 2);
    let is_split = splitter.separator != ' ' || (is_spaced && has_visible_ground(rows, legend));
    if !is_split && !has_spaced_wall(rows, legend)? {
        return Ok(());
    }
    for row in rows.iter_mut().filter(|row| !row.text.is_empty()) {
        let cells: Result<String, _> = match is_split {
            true => splitter.split(&row.text).and_then(|it| it.into_iter().map(cell).collect()),
            false => Ok(row.text.chars().step_by(2).collect()),
        };
        row.text = cells.map_err(|error| error.at(row.line))?;
    }
    let is_header = |row: &&Row| row.width() > 2 && "0123456789".starts_with(row.text.trim());
    if let Some(row) = visible(rows).next().filter(is_header) {
        return Err(
            row.fault("this may number the columns: take it out, or put nothing between cells")
        );
    }
    // A spreadsheet's empty row has all its separators.
    if has_visible_ground(rows, legend) {
        rows.iter_mut().filter(|row| row.is_blank()).for_each(|row| row.text.clear());
    }
    let names = [(',', "commas"), (';', "semicolons"), ('\t', "tabs")];
    let name = names.iter().find(|it| it.0 == splitter.separator).map_or("spaces", |it| it.1);
    notes.add(&format!("{name} separate its cells"));
    Ok(())
}

/// Whether a space follows each cell, where a cell may be a space too. Only a wall can show that.
fn has_spaced_wall(rows: &[Row], legend: &Legend) -> Read<bool> {
    let is_spaced = |row: &Row| row.text.chars().skip(1).step_by(2).all(|it| it == ' ');
    let is_full = |row: &&Row| row.width() + 1 == 2 * row.text.split_whitespace().count();
    let full = visible(rows).find(|row| row.width() > 1 && is_full(row));
    match full.filter(|_| visible(rows).all(is_spaced) && visible(rows).count() > 1) {
        Some(row) if row.text.matches(|letter| legend.is_wall(letter)).count() < 3 => {
            let doubt = "the spaces here could be open ground, or could separate cells";
            Err(row.fault(format!("{doubt}: write . for ground, and no spaces")))
        }
        full => Ok(full.is_some()),
    }
}
