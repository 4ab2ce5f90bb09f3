//! The title that stands above an instance in its file.

use crate::numbered_lines;

pub(super) struct Titles<'a> {
    lines: Vec<&'a str>,
    comment: char,
}

impl<'a> Titles<'a> {
    pub fn new(text: &'a str, comment: char) -> Self {
        Self { lines: numbered_lines(text).map(|(_, line)| line.trim()).collect(), comment }
    }

    /// The nearest comment with words in it above this line. Whatever stands above the first
    /// instance is no data, so there a plain title counts too.
    pub fn above(&self, line: usize, is_first: bool) -> Option<String> {
        let above = self.lines.get(..line.checked_sub(1)?)?;
        let end = above.iter().rposition(|line| !line.is_empty())? + 1;
        let is_heading = |line: &str| {
            line.starts_with(self.comment)
                || (is_first && !line.is_empty() && !line.contains([',', ';', '\t']))
        };
        let start = above[..end].iter().rposition(|line| !is_heading(line)).map_or(0, |at| at + 1);
        // Comments that touch the instance before, and not this one, are about that one.
        if end < above.len() && start > 0 && !above[start - 1].is_empty() {
            return None;
        }
        let words = above[start..end].iter().rfind(|line| line.contains(char::is_alphanumeric))?;
        // A row that is commented out would bring its ignored columns with it.
        let marks = |text: &str| text.matches([',', ';', '\t']).count().min(2);
        let row_marks = marks(self.lines.get(line - 1)?);
        if row_marks > 0 && marks(words) >= row_marks {
            return None;
        }
        Some(words.trim_start_matches(self.comment).trim().to_owned())
    }
}
