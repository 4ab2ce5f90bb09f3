//! How a file holds its instances.

use crate::job::Input;
use crate::numbered_lines;

/// How much of a file an instance takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    Line,
    Paragraph,
    File,
}

pub(super) struct Layout {
    pub extent: Extent,
    pub comment: char,
}

impl Layout {
    /// Each instance's first line number and its text.
    pub fn instances(&self, input: &Input<'_>) -> Vec<(usize, String)> {
        if self.extent == Extent::File {
            let lines = numbered_lines(input.text).map(|(_, line)| line.trim_end());
            let lines = lines
                .map(|line| if line.trim_start().starts_with(self.comment) { "" } else { line });
            return vec![(1, lines.collect::<Vec<_>>().join("\n").trim_end().to_owned())];
        }
        let in_paragraphs = self.extent == Extent::Paragraph;
        if input.file.is_none() && !in_paragraphs {
            return vec![(1, input.text.trim().to_owned())];
        }
        let lines: Vec<(usize, &str)> = numbered_lines(input.text)
            .map(|(number, line)| {
                (number, if in_paragraphs { line.trim_end() } else { line.trim() })
            })
            .filter(|(_, line)| !line.trim_start().starts_with(self.comment))
            .collect();
        lines
            .chunk_by(|above, below| in_paragraphs && !above.1.is_empty() && !below.1.is_empty())
            .filter(|rows| !rows[0].1.is_empty())
            .map(|rows| (rows[0].0, rows.iter().map(|row| row.1).collect::<Vec<_>>().join("\n")))
            .collect()
    }
}
