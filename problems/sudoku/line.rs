//! The cells on one line of a Sudoku file, whatever the size of its grid.

use statewalk::InputError;

use super::super::reading::{self, Line, Read, Splitter, refuse};
use super::sized::{Alphabet, Mark, SIDES};

#[derive(Clone)]
pub(super) struct Cells<'a> {
    pub line: Line<'a>,
    /// `None` for a spreadsheet's empty field, which is an empty cell or a spacer.
    pub marks: Vec<Option<Mark>>,
    pub fault: Option<InputError>,
    /// Whether the cells are one field among others, such as a name, a rating or the solution.
    pub is_record: bool,
}

fn words(text: &str) -> Vec<&str> {
    let words = reading::words(text).flat_map(|word| word.split(['/', '+']));
    words.filter(|word| !word.is_empty()).collect()
}

fn is_cell(text: &&str) -> bool {
    Mark::of(text).is_some()
}

fn is_whole_grid(cells: usize) -> bool {
    SIDES.iter().any(|side| side * side == cells)
}

/// The text of each cell: a word where numbers may have two digits or a point, and else a character.
fn cells_of(text: &str) -> Vec<&str> {
    let words = words(text);
    let least = if words.iter().any(|word| word.ends_with(".0")) { 4 } else { 10 };
    if words.len() >= least && 2 * words.iter().copied().filter(is_cell).count() > words.len() {
        return words;
    }
    words.iter().flat_map(|word| word.split_inclusive(|_| true)).collect()
}

/// Whether a `#` stands for a cell that a puzzle lacks, or for a field of a spreadsheet.
pub(super) fn needs_hash(text: &str) -> bool {
    let lacks_one = |text: &str| text.contains('#') && is_whole_grid(cells_of(text).len());
    let is_field = text.split([',', ';', '\t']).skip(1).any(|field| field == "#");
    is_field
        || (!reading::is_title(text) && (lacks_one(text) || words(text).into_iter().any(lacks_one)))
}

/// The cells of the grid that is not full, if whole grids are single fields.
fn puzzle_among<'a>(fields: &[&'a str], is_table: bool) -> Result<Option<Vec<&'a str>>, String> {
    if let Some(number) = fields.iter().find(|it| it.contains("E+") && it.parse::<f64>().is_ok()) {
        return Err(format!("a spreadsheet has rounded a puzzle to `{number}`: save it as text"));
    }
    let is_long = |field: &&str| field.len() > 10 + field.matches(char::is_alphabetic).count() / 2;
    let mut grids: Vec<_> = fields.iter().copied().filter(is_long).map(cells_of).collect();
    let longest = grids.iter().map(Vec::len).max().unwrap_or(0);
    grids.retain(|grid| 3 * grid.len() > 2 * longest);
    if fields.len() < 2
        || grids.len() > 3
        || !(is_whole_grid(longest) || (is_table && longest > 54))
    {
        return Ok(None);
    }
    grids.retain(|grid| grid.iter().filter_map(|cell| Mark::of(cell)).any(Mark::may_be_empty));
    match grids.len() {
        0 => Err("there is a solution here, but no puzzle".to_owned()),
        1 => Ok(grids.pop()),
        _ => Err("there are two puzzles on this line; give each its own".to_owned()),
    }
}

/// The fields, if some are empty and most of the others are a cell each.
fn sheet_row<'a>(fields: &[&'a str]) -> Option<Vec<&'a str>> {
    let cells: Vec<&str> = fields.iter().map(|it| it.trim_matches(['[', ']', ' ', '"'])).collect();
    let filled = cells.iter().copied().filter(|cell| !cell.is_empty());
    let is_sheet = 2 * filled.clone().filter(is_cell).count() >= filled.count();
    (is_sheet && cells.len() >= 4 && cells.contains(&"")).then_some(cells)
}

impl<'a> Cells<'a> {
    pub fn new(line: Line<'a>, splitter: &mut Splitter) -> Self {
        let mut cells = Self { line, marks: Vec::new(), fault: None, is_record: false };
        Self { fault: cells.read(splitter).err().map(|error| error.at(line.number)), ..cells }
    }

    fn read(&mut self, splitter: &mut Splitter) -> Read<()> {
        let (text, is_table) = (self.line.text, splitter.separator != ' ');
        let fields = if is_table { splitter.split(reading::unframed(text))? } else { words(text) };
        let puzzle = puzzle_among(&fields, is_table).map_err(InputError::new)?;
        self.is_record = puzzle.is_some() && fields.iter().filter(|it| !it.is_empty()).count() > 1;
        let cells = puzzle.or_else(|| sheet_row(&fields)).unwrap_or_else(|| cells_of(text));
        self.marks = cells.iter().map(|cell| Mark::of(cell)).collect();
        let unknown = cells.iter().find(|cell| !cell.is_empty() && !is_cell(cell));
        unknown.map_or(Ok(()), |cell| refuse(format!("`{cell}` is not a cell")))
    }

    /// Its marks, with an empty field as an empty cell.
    pub fn written(&self) -> Vec<Mark> {
        self.marks.iter().map(|mark| mark.unwrap_or(Mark::Empty)).collect()
    }

    pub fn is_filled(&self) -> bool {
        self.fault.is_some() || self.marks.iter().any(Option::is_some)
    }

    /// Letters may be cells, so a line that is like a row or a puzzle of these sides is no title.
    pub fn is_title(&self, sides: &[usize]) -> bool {
        let (marks, count) = (self.written(), self.marks.len());
        let is_dotted = 4 * self.line.text.matches('.').count() >= count.max(5);
        let fits = |&side: &usize| {
            let is_whole = self.fault.is_none() && [side, side * side].contains(&count);
            (is_dotted && count.abs_diff(side) <= 3)
                || (is_whole && Alphabet::of(side, &marks).count_unknown(side, &marks) == 0)
        };
        reading::is_title(self.line.text) && !sides.iter().any(fits)
    }
}
