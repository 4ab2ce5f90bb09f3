//! The files and the cache of the user's machine.

use std::env::{self, consts::OS};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::InputError;
use crate::cli::output::console;
use crate::job::Host;

/// The [`Host`] that reads files as the command does, and shares its cache. It prints nothing, but keeps what it
/// is told.
#[derive(Debug, Default)]
pub struct Machine {
    messages: Mutex<Vec<String>>,
}

impl Machine {
    /// What it has been told since this was last called.
    pub fn take_messages(&self) -> Vec<String> {
        std::mem::take(&mut self.messages.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// An empty variable counts as unset.
fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

pub(super) fn file_beside(other: &str, name: &str) -> Option<String> {
    let path = Path::new(other).with_file_name(name);
    (Path::new(other).is_file() && path.exists()).then(|| path.display().to_string())
}

impl Host for Machine {
    fn say(&self, message: &str) {
        self.messages.lock().unwrap_or_else(PoisonError::into_inner).push(message.to_owned());
    }

    fn read(&self, path: &str) -> Result<String, InputError> {
        console::read_text(path)
    }

    fn file_beside(&self, other: &str, name: &str) -> Option<String> {
        file_beside(other, name)
    }

    fn cache_folder(&self) -> Option<PathBuf> {
        let at_home = |folder| Some(env::home_dir().filter(|it| it.is_absolute())?.join(folder));
        let users = || match OS {
            "windows" => variable("LOCALAPPDATA"),
            "macos" => at_home("Library/Caches"),
            _ => variable("XDG_CACHE_HOME")
                .filter(|it| it.is_absolute())
                .or_else(|| at_home(".cache")),
        };
        variable("STATEWALK_CACHE").or_else(|| Some(users()?.join("statewalk")))
    }

    fn cache_limit(&self) -> Result<Option<u64>, InputError> {
        let Some(limit) = variable("STATEWALK_CACHE_LIMIT") else { return Ok(None) };
        let limit = limit.to_string_lossy();
        match limit.trim().parse::<f64>() {
            Ok(mebibytes @ 0.0..) => Ok(Some((mebibytes * f64::from(1 << 20)) as u64)),
            _ => Err(InputError::new(format!(
                "STATEWALK_CACHE_LIMIT is a number of MiB, not `{limit}`"
            ))),
        }
    }
}
