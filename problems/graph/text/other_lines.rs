//! Lines that were not read as rows. Once the nodes are known, one that could be a row after all is
//! an error.

use super::super::names::Names;
use super::columns::{Row, group, key};
use super::numbers::looks_numeric;
use super::reading::{Line, MARKS, Notes, Read, Splitter};
use super::table::{LineKind, Table};

const TITLE: &str = "a title, or a row with other separators: mend it, or put `# ` before it";
const NODE: &str = "one node, or a row with other separators: mend it, or quote the name";
const HEADER: &str = "a header, or an edge: give --columns its names, or put from,to above it";
const COMMENT: &str = "a comment, or a row: quote its first field, or begin it with `## `";

impl Table<'_> {
    /// Refuses the first line that could be a row, notes the others, and returns the lone nodes.
    pub fn check_other_lines(
        &self,
        all: &[(Line, LineKind)],
        names: &Names,
        notes: &mut Notes,
    ) -> Read<Vec<String>> {
        let (mut splitter, mut lone) = (Splitter::new(self.separator), Vec::new());
        let is_node = |name: &&str| names.find(name).is_some();
        for &(line @ Line { text, .. }, kind) in all {
            let row = Row { line: line.number, fields: splitter.split(text).unwrap_or_default() };
            let ends = Vec::from_iter(self.places.nodes.iter().map(|&place| row.get(place)));
            let (first, number) = (row.get(0), row.get(self.places.number).trim_matches('#'));
            let refuse = |doubt: &str| Err(line.fault(format!("`{text:.60}` may be {doubt}")));
            // In `#A,B,1`, the mark puts a row out of use if `A` is a node.
            let marked = first.strip_prefix('#').filter(|it| it.starts_with(char::is_alphanumeric));
            let is_new = marked.is_some_and(|name| !is_node(&name)) && ends.iter().any(is_node);
            // A spreadsheet quotes a whole row that was pasted into one cell.
            let is_name = is_node(&ends[0]) || (text.contains('"') && !ends[0].contains(MARKS));
            let is_usual = key(ends[0]) == "from" || group(number, self.layout.number).is_some();
            let has_number = looks_numeric(number) || text.ends_with('}');
            let is_prose = ends.contains(&"") || !(has_number || number.is_empty());
            let could_be_row = |text: &str| self.could_be_row(text, kind, names);
            let action = match kind {
                LineKind::Title if could_be_row(text) => return refuse(TITLE),
                LineKind::Title => "skipped as a title:",
                LineKind::Node if !is_name && could_be_row(ends[0]) => return refuse(NODE),
                LineKind::Node => "a node and no edge on",
                LineKind::Header if is_usual => continue,
                LineKind::Header if ends.iter().any(is_node) => return refuse(HEADER),
                LineKind::Header => "skipped as a header:",
                LineKind::Comment if is_prose => continue,
                LineKind::Comment if is_new || is_node(&first) => return refuse(COMMENT),
                LineKind::Comment if has_number || marked.is_some() => "skipped as a comment:",
                _ => continue,
            };
            if kind == LineKind::Node {
                statewalk::check_decoded(ends[0]).map_err(|error| error.at(line.number))?;
                lone.push(ends[0].to_owned());
            }
            notes.add_line(action, line.number);
        }
        Ok(lone)
    }

    /// Whether a text has a row's nodes, or its form, when it is split at other separators. A title
    /// has that form too often, as `Romanian roads 2024` does, so it must also name a node.
    fn could_be_row(&self, text: &str, kind: LineKind, names: &Names) -> bool {
        let is_node = |name: &str| names.find(name.trim_matches([' ', '"'])).is_some();
        let has_marks = text.contains(MARKS);
        let parts = text.split(if has_marks { &MARKS[..] } else { &[' '] }).map(str::trim);
        let parts = Vec::from_iter(parts.filter(|part| !part.is_empty()));
        let (ends, rest) = parts.split_at(parts.len().min(self.places.nodes.len()));
        let nodes = ends.iter().filter(|name| is_node(name)).count();
        let has_number = rest.first().into_iter().chain(rest.last()).any(|it| looks_numeric(it));
        let has_form = has_number || (parts.len() == 2 && self.places.number.is_none());
        let estimate = text.trim().rsplit_once(' ');
        nodes == self.places.nodes.len()
            || estimate.is_some_and(|(name, h)| is_node(name) && looks_numeric(h))
            || (has_form && (nodes > 0 || kind == LineKind::Node))
            || (has_number && has_marks && self.layout.is_of_edges())
    }
}
