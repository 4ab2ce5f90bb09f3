//! What a table's first lines show: its separator, its header and its columns.

use super::columns::{Column, Layout, Role, group, hints_at};
use super::networkx;
use super::numbers::{is_digits, looks_numeric};
use super::reading::{LINES_SAMPLED, Line, MARKS, Splitter, commonest, is_rule, lines};

pub(super) fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || MARKS.contains(&letter)
}

/// The lines that hold more than separators, and are not drawn as Markdown's rules and fences are.
pub(super) fn filled_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines(text).filter(|line| !line.text.chars().all(is_separator) && !is_rule(line.text))
}

/// What a comment says, if the line is one.
pub(super) fn comment(line: Line<'_>) -> Option<&str> {
    let text = line.text.trim_start_matches(' ');
    text.strip_prefix('#').or_else(|| text.strip_prefix("% ")).or((text == "%").then_some(""))
}

/// A line's fields, up to the last that is not empty.
#[derive(Clone)]
pub(super) struct Sample<'a> {
    pub line: Line<'a>,
    pub fields: Vec<String>,
}

pub(super) struct FirstLines<'a> {
    pub separator: char,
    /// Whether the rows end in networkx's dictionaries.
    pub has_keys: bool,
    /// The last comment above the first row, without its mark.
    comment: Option<Sample<'a>>,
    pub rows: Vec<Sample<'a>>,
}

impl<'a> FirstLines<'a> {
    pub fn new(text: &'a str, layout: &Layout) -> Self {
        // Lone names say nothing about the columns, and a file may begin with any number of them.
        let is_row = |line: &Line| {
            comment(*line).is_none() && line.text.trim_matches(is_separator).contains(is_separator)
        };
        let rows: Vec<Line> = filled_lines(text).filter(is_row).take(LINES_SAMPLED).collect();
        let heads = rows.iter().map(|it| networkx::cut(it.text).0.trim_end_matches(is_separator));
        let mut splitter = Splitter::for_lines(&Vec::from_iter(heads), &MARKS);
        // A line that cannot be split gets its error when the rows are read.
        let mut sample = |line: Line<'a>, text: &str| {
            let fields = splitter.split(text.trim_end_matches(is_separator)).ok()?;
            Some(Sample { line, fields: fields.into_iter().map(str::to_owned).collect() })
        };
        let keyed =
            rows.iter().filter(|it| layout.is_of_edges() && networkx::cut(it.text).1.is_some());
        let mut heads = keyed.filter_map(|&line| sample(line, networkx::cut(line.text).0));
        let has_keys = heads.any(|head| head.fields.len() == 2);
        let comments = filled_lines(text).map_while(|line| Some((line, comment(line)?)));
        let comment = comments.filter(|(_, text)| text.contains(char::is_alphanumeric)).last();
        let comment = comment.and_then(|(line, text)| sample(line, text));
        let rows = rows.into_iter().filter_map(|line| sample(line, line.text)).collect();
        Self { separator: splitter.separator, has_keys, comment, rows }
    }

    /// The columns, with their names in `header` and their first values below it.
    pub fn columns(&self, header: Option<&Sample>) -> Vec<Column> {
        let column = |name: &String| Column { name: name.clone(), values: Vec::new() };
        let mut columns = Vec::from_iter(header.iter().flat_map(|it| &it.fields).map(column));
        let is_data = |row: &&Sample| {
            header.is_none_or(|it| it.line.number < row.line.number && it.fields != row.fields)
                && row.fields.iter().filter(|field| !field.is_empty()).count() > 1
        };
        for row in self.rows.iter().filter(is_data) {
            columns.resize_with(columns.len().max(row.fields.len()), Column::default);
            let filled = columns.iter_mut().zip(&row.fields).filter(|(_, field)| !field.is_empty());
            filled.for_each(|(column, field)| column.values.push(field.clone()));
        }
        columns
    }

    /// The line that has all the `names` that `--columns` gives.
    pub fn header_with(&self, choice: &[&str]) -> Option<&Sample<'a>> {
        let names = choice.iter().filter(|item| !item.is_empty() && !is_digits(item));
        let has = |row: &Sample, name: &str| row.fields.iter().any(|it| it.to_lowercase() == name);
        let has_all = |row: &&Sample| names.clone().all(|name| has(row, &name.to_lowercase()));
        names.clone().next().and_then(|_| self.rows.iter().chain(&self.comment).find(has_all))
    }

    /// The line that names the nodes, or else one that cannot be a row since it names the number.
    pub fn header(&self, layout: &Layout, has_cost: bool) -> Option<&Sample<'a>> {
        let has = |row: &Sample, role: Role| row.fields.iter().any(|it| group(it, role).is_some());
        let is_wide = |row: &Sample| row.fields.len() > layout.nodes.len();
        let width = commonest(self.rows.iter().map(|row| row.fields.len()))?;
        // Below a row of two names, `start,end` is one more such row.
        let first_pair = self.rows.iter().find(|row| row.fields.len() == 2);
        let rows = self.rows.iter().filter(|row| is_wide(row)).chain(first_pair);
        // A comment that only describes the plain form lets its rows add a label.
        let is_plain = |line: &Sample| {
            let mut names = line.fields.iter();
            layout.nodes.iter().all(|role| names.next().is_some_and(|it| hints_at(it, role)))
                && names.enumerate().all(|(at, it)| at == 0 && group(it, layout.number).is_some())
        };
        let comment = self.comment.iter().filter(|it| it.fields.len() == width && !is_plain(it));
        let is_worded = |row: &&Sample| !row.fields.iter().any(|field| looks_numeric(field));
        // Between spaces, `From town to town` is a title.
        let aligned = rows.clone().filter(|row| self.separator != ' ' || row.fields.len() == width);
        let has_nodes = |row: &&Sample| layout.nodes.iter().all(|role| has(row, role));
        let known = aligned.clone().chain(comment.clone()).filter(is_worded).find(has_nodes);
        let has_number = |row: &&Sample| is_wide(row) && (has_cost || has(row, layout.number));
        let hints = aligned.chain(comment).filter(|row| {
            let has_hint = |role: &Role| row.fields.iter().any(|name| hints_at(name, role));
            layout.is_of_edges() && layout.nodes.iter().all(has_hint)
        });
        known.or_else(|| rows.filter(has_number).chain(hints).find(is_worded))
    }
}
