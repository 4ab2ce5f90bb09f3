//! A file that a command is asked to write.

use std::fs::OpenOptions;
use std::io;
use std::path::Path;

use crate::{InputError, write_whole};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Destination<'a>(&'a Path);

impl<'a> Destination<'a> {
    /// Refuses a path that cannot be written now, rather than after an hour of runs.
    pub fn new(path: &'a str) -> Result<Self, InputError> {
        let destination = Self(Path::new(path));
        destination.rehearse().map(|()| destination).map_err(|error| destination.blame(error))
    }

    fn rehearse(self) -> io::Result<()> {
        let path = self.0;
        if path.is_file() || path.is_dir() {
            OpenOptions::new().append(true).open(path)?;
            tempfile::tempfile_in(path.canonicalize()?.with_file_name("")).map(drop)
        } else if path.exists() {
            // Opening a pipe or a device would already be a use of it.
            Ok(())
        } else {
            std::fs::File::create_new(path).and_then(|_| std::fs::remove_file(path))
        }
    }

    pub fn write(self, text: &str) -> Result<(), InputError> {
        write_whole(self.0, &[text.trim_end().as_bytes(), b"\n"]).map_err(|error| self.blame(error))
    }

    fn blame(self, error: io::Error) -> InputError {
        InputError::new(format!("cannot be written: {error}")).in_file(&self.0.to_string_lossy())
    }
}
