//! All that the layer asks of the world.

use std::path::PathBuf;

use crate::{Cache, InputError};

/// What a front lends to its requests. By default there are no messages, no files and no cache.
pub trait Host: Sync {
    /// Tells the user something, such as what a reader skipped.
    fn say(&self, _message: &str) {}

    /// Begins to show how far slow work has come.
    fn progress(&self, _label: &str) -> Box<dyn Progress> {
        Box::new(Silent)
    }

    /// The text of a file that is an input.
    fn read(&self, path: &str) -> Result<String, InputError> {
        Err(InputError::new("cannot be read: there are no files here").in_file(path))
    }

    /// The text of a file that may turn out to be of no use.
    fn peek(&self, path: &str) -> Result<String, InputError> {
        self.read(path)
    }

    /// The path of the file with this name beside another, if there is one.
    fn file_beside(&self, _other: &str, _name: &str) -> Option<String> {
        None
    }

    /// Where slow tables are kept. It is used only with the feature `files`.
    fn cache_folder(&self) -> Option<PathBuf> {
        None
    }

    /// How many bytes that folder may hold, if not 4 GiB.
    fn cache_limit(&self) -> Result<Option<u64>, InputError> {
        Ok(None)
    }

    /// A text that changes whenever the program does. Tables that are derived from rules in code
    /// are cached only under one.
    fn edition(&self) -> Option<&str> {
        None
    }
}

/// A sign of slow work, such as a bar. It goes when it is dropped.
pub trait Progress: Send + Sync {
    /// Says that `done` of `total` parts are finished. A `total` of `u64::MAX` is not known.
    fn set(&self, _done: u64, _total: u64) {}

    /// Removes it early.
    fn finish(&self) {}
}

/// The [`Host`] that has nothing to lend.
#[derive(Clone, Copy, Debug)]
pub struct Silent;

impl Host for Silent {}
impl Progress for Silent {}

/// What messages call a file.
pub(crate) fn file_name(path: &str) -> &str {
    if path == "-" { "standard input" } else { path }
}

/// The cache in the host's folder, with its limit.
#[cfg_attr(not(feature = "files"), expect(unused_variables, reason = "there is no cache"))]
pub(super) fn cache(host: &dyn Host) -> Result<Option<Cache>, InputError> {
    #[cfg(feature = "files")]
    if let (limit, Some(folder)) = (host.cache_limit()?, host.cache_folder()) {
        return Ok(Some(limit.into_iter().fold(Cache::new(folder), Cache::limit)));
    }
    Ok(None)
}
