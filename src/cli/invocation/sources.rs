//! The files that a command reads, and what its page and its rows may say of them.

use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use crate::cli::output::console;

use crate::lab::wording::grouped;
use crate::{InputError, numbered_lines};

/// The most text that is kept, of all files together.
pub(crate) const MOST_BYTES_KEPT: usize = 1 << 20;

/// A file that was read.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Source {
    /// `-` is standard input.
    pub path: String,
    pub bytes: usize,
    pub crc32: u32,
    /// With plain line endings. `None` if it is withheld, too large, or has what a page cannot hold.
    pub text: Option<String>,
    /// The text, if it says no more than the names of its instances, which a page shows anyway.
    pub shown: Option<String>,
}

/// Reads files, and remembers them.
#[derive(Debug, Default)]
pub(crate) struct Sources(Mutex<Vec<Source>>);

impl Sources {
    pub fn known(&self) -> MutexGuard<'_, Vec<Source>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn read(&self, path: &str) -> Result<String, InputError> {
        let (text, mut known) = (console::read_text(path)?, self.known());
        if known.iter().all(|source| source.path != path) {
            let kept = known.iter().filter(|source| source.text.is_some());
            let room = MOST_BYTES_KEPT - kept.map(|source| source.bytes).sum::<usize>();
            known.push(Source::new(path, &text, room));
        }
        Ok(text)
    }

    /// `None` unless this file has been read.
    pub fn checksum(&self, path: &str) -> Option<u32> {
        self.known().iter().find(|source| source.path == path).map(|source| source.crc32)
    }
}

impl Source {
    fn new(path: &str, text: &str, room: usize) -> Self {
        let is_unprintable = |letter: char| letter.is_control() && !"\t\r\n".contains(letter);
        let is_kept = text.len() <= room && !text.contains(is_unprintable);
        let plain = || numbered_lines(text).flat_map(|(_, line)| [line, "\n"]).collect();
        Self {
            path: path.to_owned(),
            bytes: text.len(),
            crc32: crc32fast::hash(text.as_bytes()),
            text: is_kept.then(plain),
            shown: None,
        }
    }

    /// Sets [`shown`](Self::shown), if the lines are these names, as those of `generate` are.
    pub fn note_instances(&mut self, names: &[&str], comment: Option<char>) {
        let Some(text) = &self.text else { return };
        // Piped comments are emptied. A script must not write such a copy over a real file.
        let comment = comment.filter(|_| self.path == "-");
        let (mut shown, mut data) = (String::new(), Vec::new());
        for line in text.lines() {
            match comment.filter(|&start| line.trim_start().starts_with(start)) {
                Some(start) => shown.push(start),
                None => {
                    shown += line;
                    data.extend(Some(line.trim_end()).filter(|line| !line.is_empty()));
                }
            }
            shown.push('\n');
        }
        // The name of an instance of several lines has slashes between them.
        self.shown = (data.join("/") == names.join("/")).then_some(shown);
    }

    /// What a page can write of it.
    pub fn held(&self) -> Option<&String> {
        self.text.as_ref().or(self.shown.as_ref())
    }

    pub fn describe(&self) -> String {
        format!("{} bytes, CRC-32 {:08x}", grouped(self.bytes as u64), self.crc32)
    }
}
