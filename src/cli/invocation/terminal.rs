//! What the command lends to its requests: standard error, files and the cache.

use std::env;
use std::path::PathBuf;
use std::sync::OnceLock;

use super::machine::Machine;
use super::sources::Sources;
use crate::InputError;
use crate::cli::output::console::{self, Bar};
use crate::job::{Host, Progress};

#[derive(Default)]
pub(crate) struct Terminal {
    pub sources: Sources,
    machine: Machine,
    checksum: OnceLock<Option<String>>,
}

impl Host for Terminal {
    fn say(&self, message: &str) {
        console::say(message);
    }

    fn progress(&self, label: &str) -> Box<dyn Progress> {
        Box::new(Bar::new(label))
    }

    fn read(&self, path: &str) -> Result<String, InputError> {
        self.sources.read(path)
    }

    fn peek(&self, path: &str) -> Result<String, InputError> {
        self.machine.read(path)
    }

    fn file_beside(&self, other: &str, name: &str) -> Option<String> {
        self.machine.file_beside(other, name)
    }

    fn cache_folder(&self) -> Option<PathBuf> {
        self.machine.cache_folder()
    }

    fn cache_limit(&self) -> Result<Option<u64>, InputError> {
        self.machine.cache_limit()
    }

    fn edition(&self) -> Option<&str> {
        let checksum = || {
            let program = std::fs::read(env::current_exe().ok()?).ok()?;
            Some(format!("{} bytes, CRC {:08x}", program.len(), crc32fast::hash(&program)))
        };
        self.checksum.get_or_init(checksum).as_deref()
    }
}
