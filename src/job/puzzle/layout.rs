//! How a file holds its instances.

use crate::job::Input;
use crate::numbered_lines;

pub(super) struct Layout {
    pub in_paragraphs: bool,
    pub comment: char,
}

impl Layout {
    /// Each instance's first line number and its text.
    pub fn instances(&self, input: &Input<'_>) -> Vec<(usize, String)> {
        if input.file.is_none() && !self.in_paragraphs {
            return vec![(1, input.text.trim().to_owned())];
        }
        let lines: Vec<(usize, &str)> = numbered_lines(input.text)
            .map(|(number, line)| {
                (number, if self.in_paragraphs { line.trim_end() } else { line.trim() })
            })
            .filter(|(_, line)| !line.trim_start().starts_with(self.comment))
            .collect();
        lines
            .chunk_by(|above, below| {
                self.in_paragraphs && !above.1.is_empty() && !below.1.is_empty()
            })
            .filter(|rows| !rows[0].1.is_empty())
            .map(|rows| (rows[0].0, rows.iter().map(|row| row.1).collect::<Vec<_>>().join("\n")))
            .collect()
    }
}
