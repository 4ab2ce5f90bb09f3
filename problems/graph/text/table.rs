//! Tables as spreadsheets and people save them. Each line is empty, a comment, a title, the header
//! or a row.

use statewalk::InputError;

use super::columns::{Column, Layout, Places, Row, group, titles};
use super::direction::{self, Directions};
use super::header::{FirstLines, Sample, comment, filled_lines, is_separator};
use super::networkx;
use super::numbers::looks_numeric;
use super::reading::{Line, MARKS, Notes, Read, Splitter, check_lengths, refuse};

const MOST_COLUMNS: usize = 1000;
/// Far above any row, even one that holds a road's geometry.
const MOST_BYTES_A_LINE: usize = 1 << 24;

/// What a line that is not read as a row is taken for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LineKind {
    Title,
    Comment,
    /// A row with only a node's name.
    Node,
    Header,
}

pub(super) struct Table<'a> {
    text: &'a str,
    pub layout: &'static Layout,
    pub separator: char,
    header: Option<Sample<'a>>,
    has_keys: bool,
    /// What `--columns` says.
    chosen: Option<&'a str>,
    columns: Vec<Column>,
    pub places: Places,
    pub directions: Directions,
}

impl<'a> Table<'a> {
    pub fn new(text: &'a str, layout: &'static Layout, chosen: Option<&'a str>) -> Read<Self> {
        check_lengths(text, MOST_BYTES_A_LINE)?;
        let (top, mut splitter) = (FirstLines::new(text, layout), Splitter::new(','));
        let choice = splitter.split(chosen.unwrap_or_default())?;
        let (named, has_keys, separator) = (top.header_with(&choice), top.has_keys, top.separator);
        let has_cost = choice.get(2).is_some_and(|cost| !cost.is_empty());
        let header = named.or_else(|| top.header(layout, has_cost)).filter(|_| !has_keys).cloned();
        let columns = match has_keys {
            true => networkx::columns(filled_lines(text), MOST_COLUMNS),
            false => top.columns(header.as_ref()),
        };
        let places = match chosen {
            Some(_) => Places::chosen(&choice, &columns),
            None if header.is_none() && !has_keys => Ok(layout.plain(columns.len())),
            None => layout.by_header(&columns, &direction::columns_of_direction(&columns)),
        };
        let first_line = header.as_ref().or(top.rows.first()).map_or(1, |it| it.line.number);
        let mut places = places.map_err(|error| error.at(first_line))?;
        let directions = Directions::new(text, &columns, &mut places, chosen.is_some());
        let directions = directions.map_err(|error| error.at(first_line))?;
        Ok(Self { text, layout, separator, header, has_keys, chosen, columns, places, directions })
    }

    /// Whether the order of the fields is all that says what they are.
    pub fn is_plain(&self) -> bool {
        self.header.is_none() && !self.has_keys && self.chosen.is_none()
    }

    /// Notes the columns whose use is not plain, and those that have none.
    pub fn note_columns(&self, notes: &mut Notes) {
        let Self { columns, places, layout, .. } = self;
        let mut note = |what: &str, places: Vec<usize>| {
            if !places.is_empty() {
                notes.add(&format!("{what} {}", titles(columns, &places, ", ")));
            }
        };
        let is_usual =
            |&at: &usize| group(&columns[at].name, layout.number).is_some_and(|it| it < 3);
        let number = places.number.filter(|place| !self.is_plain() && !is_usual(place));
        note(&format!("{} from", layout.number[0]), Vec::from_iter(number));
        note("direction from", Vec::from_iter(places.direction));
        note("cost of the way back from", Vec::from_iter(places.back));
        let is_empty = |at: usize| columns[at].name.is_empty() && columns[at].values.is_empty();
        note("ignored", places.spare(columns).into_iter().filter(|&at| !is_empty(at)).collect());
    }

    /// Calls `each` with every row, and returns the other lines that could hold something.
    pub fn read(
        &self,
        notes: &mut Notes,
        mut each: impl FnMut(&Row, &mut Notes) -> Read<()>,
    ) -> Read<Vec<(Line<'a>, LineKind)>> {
        let (mut splitter, mut is_first) = (Splitter::new(self.separator), true);
        let header_line = self.header.as_ref().map_or(0, |header| header.line.number);
        let mut read_line = |line: Line<'a>| {
            if line.number == header_line {
                let is_named = self.chosen.is_some_and(|it| it.contains(char::is_alphabetic));
                return Ok((!is_named && comment(line).is_none()).then_some(LineKind::Header));
            } else if comment(line).is_some() {
                return Ok(Some(LineKind::Comment).filter(|_| line.number > header_line));
            } else if line.number < header_line {
                return Ok(Some(LineKind::Title));
            }
            let (text, dictionary) =
                if self.has_keys { networkx::cut(line.text) } else { (line.text, None) };
            let fields = splitter.split(text.trim_end_matches(is_separator))?;
            let mut row = Row { line: line.number, fields };
            if row.fields.len() > MOST_COLUMNS {
                return refuse(format!("a table has at most {MOST_COLUMNS} columns"));
            } else if row.fields.iter().all(|field| field.is_empty()) {
                return Ok(None);
            } else if self.repeats_header(&row) {
                notes.add_line("skipped as a header:", line.number);
                return Ok(None);
            } else if let Some(kind) = self.lone_field(&row, is_first) {
                return Ok(Some(kind));
            } else if self.has_keys {
                networkx::spread(&mut row.fields, dictionary, &self.columns)?;
            }
            self.check(&row, std::mem::take(&mut is_first))?;
            each(&row, notes).map(|()| None)
        };
        let mut other_lines = Vec::new();
        for line in filled_lines(self.text) {
            let kind = read_line(line).map_err(|error: InputError| error.at(line.number))?;
            other_lines.extend(kind.map(|kind| (line, kind)));
        }
        Ok(other_lines)
    }

    fn repeats_header(&self, row: &Row) -> bool {
        self.header.as_ref().is_some_and(|Sample { fields, .. }| {
            fields.len() == row.fields.len()
                && fields.iter().zip(&row.fields).all(|(a, b)| a.eq_ignore_ascii_case(b))
        })
    }

    /// A row that has no more than its first node is that node, or above all others a title.
    fn lone_field(&self, row: &Row, is_first: bool) -> Option<LineKind> {
        let Places { nodes, number, .. } = &self.places;
        if nodes[1..].iter().chain(number).any(|&place| !row.get(place).is_empty()) {
            return None;
        }
        let (name, is_edges) = (row.get(nodes[0]), self.layout.is_of_edges());
        let is_alone = row.fields.iter().filter(|field| !field.is_empty()).count() == 1;
        let is_name = is_edges && !name.is_empty();
        match is_first && is_alone && self.header.is_none() && (!is_name || name.contains(' ')) {
            true => Some(LineKind::Title),
            false => is_name.then_some(LineKind::Node),
        }
    }

    /// Refuses a row that lacks a field, has one too many, or can be read in two ways.
    fn check(&self, row: &Row, is_first: bool) -> Read<()> {
        let Self { layout, places, columns, .. } = self;
        let (number, after) = (row.get(places.number), places.number.map(|place| place + 1));
        let needed = places.nodes.iter().copied().chain(places.number.filter(|_| !self.has_keys));
        let mut needed = needed.zip(layout.nodes.iter().chain([&layout.number]));
        let next = row.get(after.filter(|&at| columns.get(at).is_none_or(|it| it.name.is_empty())));
        // R writes no name over its column of row names, so the places may reach past the header.
        let has_stray_field = places.all().all(|place| place + 1 < row.fields.len())
            && self.header.as_ref().map_or(self.is_plain(), |Sample { line, fields }| {
                fields.len() < row.fields.len() && !line.text.ends_with(MARKS)
            });
        let cause = match needed.find(|&(place, _)| row.get(place).is_empty()) {
            Some((_, role)) => format!("`{}` is missing", role[0]),
            None if is_first && !number.is_empty() && !looks_numeric(number) => {
                format!("`{number}` is not a number, and no `# ` makes this line a title")
            }
            None if self.chosen.is_none() && looks_numeric(next) => {
                format!("this may be `{number}` or `{next}`, or have a decimal comma")
            }
            None if has_stray_field => "the row has too many fields".to_owned(),
            None => return Ok(()),
        };
        refuse(format!("{cause}: mend it, or {}", layout.remedy))
    }
}
