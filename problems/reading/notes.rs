//! What a reader chose or skipped beyond the plain form, for the user to see.

use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Default)]
pub struct Notes {
    choices: Vec<String>,
    /// Each thing that was done with some lines, and their numbers.
    lines: BTreeMap<&'static str, BTreeSet<usize>>,
    pub warnings: Vec<String>,
}

impl Notes {
    pub fn add(&mut self, choice: &str) {
        if !self.choices.iter().any(|known| known == choice) {
            self.choices.push(choice.to_owned());
        }
    }

    pub fn add_line(&mut self, action: &'static str, line: usize) {
        self.lines.entry(action).or_default().insert(line);
    }

    pub fn skip(&mut self, line: usize) {
        self.add_line("skipped", line);
    }

    /// One line on what was `read` with all the notes, if there are any, and one for each warning.
    pub fn remarks(mut self, read: &str) -> Vec<String> {
        const MOST_LISTED: usize = 8;
        for (action, lines) in self.lines {
            let mut listed = Vec::from_iter(lines.iter().take(MOST_LISTED).map(usize::to_string));
            listed
                .extend((lines.len() > MOST_LISTED).then(|| format!("… ({} in all)", lines.len())));
            let noun = if lines.len() == 1 { "line" } else { "lines" };
            self.choices.push(format!("{action} {noun} {}", listed.join(", ")));
        }
        let summary = format!("read {read}; {}", self.choices.join("; "));
        let warnings = self.warnings.iter().map(|warning| format!("warning: {warning}"));
        (!self.choices.is_empty()).then_some(summary).into_iter().chain(warnings).collect()
    }

    /// The [`remarks`](Self::remarks) on so many things.
    pub fn remarks_on(self, count: usize, thing: &str) -> Vec<String> {
        self.remarks(&format!("{count} {thing}{}", if count == 1 { "" } else { "s" }))
    }
}
