//! The fields of a table's lines.

use std::io::{Cursor, SeekFrom};

use super::{Read, refuse};
use csv::{Position, Reader, ReaderBuilder, StringRecord};
use statewalk::InputError;

/// The separators other than blanks, in order of preference: a comma may be a decimal one.
pub const MARKS: [char; 4] = ['\t', ';', ',', '|'];

/// A line without the bars at both its ends.
pub fn unframed(line: &str) -> &str {
    line.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|')).unwrap_or(line)
}

/// Splits one line at a time, so that a stray quote cannot swallow the lines below it.
pub struct Splitter {
    /// A space stands for any run of blanks.
    pub separator: char,
    reader: Reader<Cursor<Vec<u8>>>,
    record: StringRecord,
}

impl Splitter {
    pub fn new(separator: char) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(separator as u8).has_headers(false).flexible(true);
        Self { separator, reader: builder.from_reader(Cursor::default()), record: <_>::default() }
    }

    /// For the one of `marks` that these lines use most, or else for blanks.
    pub fn for_lines(lines: &[&str], marks: &[char]) -> Self {
        // One mark may be part of a name or a number, and two make a row.
        let uses = |line: &str, mark: char| {
            line.trim().split('"').step_by(2).flat_map(|part| part.matches(mark)).take(2).count()
        };
        let total = |&mark: &char| lines.iter().map(|line| uses(line, mark)).sum::<usize>();
        let commonest = marks.iter().copied().rev().max_by_key(total).filter(|&mark| {
            let (with, without): (Vec<&str>, _) = lines.iter().partition(|it| uses(it, mark) > 0);
            let spaced = without.iter().filter(|line| uses(line, ' ') + uses(line, '\t') > 0);
            with.len() >= spaced.count().max(1)
        });
        Self::new(commonest.unwrap_or(' '))
    }

    /// A line's fields, without their quotes and padding.
    pub fn split(&mut self, line: &str) -> Read<Vec<&str>> {
        let (separator, bytes) = (self.separator, self.reader.get_mut().get_mut());
        bytes.clear();
        for (index, part) in line.split('"').enumerate() {
            // A quote opens a field only as its first character.
            let unpadded = Some(part.trim_end_matches(' ')).filter(|it| it.ends_with(separator));
            bytes.extend((index > 0).then_some(b'"'));
            match (index % 2, separator) {
                (0, ' ') => bytes.extend(part.replace('\t', " ").bytes()),
                (0, _) if part.trim_matches(' ').is_empty() => {}
                (0, _) => bytes.extend(unpadded.unwrap_or(part).as_bytes()),
                _ => bytes.extend(part.as_bytes()),
            }
        }
        bytes.push(b'\n');
        self.reader.seek_raw(SeekFrom::Start(0), Position::new()).map_err(InputError::new)?;
        self.reader.read_record(&mut self.record).map_err(InputError::new)?;
        if self.record.as_slice().ends_with('\n') {
            return refuse("a quote opens here and is not closed on this line");
        }
        let fields = self.record.iter().map(str::trim);
        Ok(fields.filter(|field| separator != ' ' || !field.is_empty()).collect())
    }
}
