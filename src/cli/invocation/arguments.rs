//! The parsed command line.

use std::ffi::OsString;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use clap::ArgMatches;
use clap::parser::ValueSource;

use crate::cli::output::Output;

/// A command's arguments. One that the command does not define reads as absent.
#[derive(Clone, Copy)]
pub(crate) struct Arguments<'a>(pub &'a ArgMatches);

impl<'a> Arguments<'a> {
    pub fn get<T: Clone + Send + Sync + 'static>(self, name: &str) -> Option<T> {
        self.0.try_get_one(name).ok().flatten().cloned()
    }

    pub fn text(self, name: &str) -> Option<&'a str> {
        self.texts(name).first().copied()
    }

    pub fn texts(self, name: &str) -> Vec<&'a str> {
        let values = self.0.try_get_many::<String>(name).ok().flatten();
        values.unwrap_or_default().map(String::as_str).collect()
    }

    /// Whether the user typed this option, whatever its default.
    pub fn is_given(self, name: &str) -> bool {
        self.0.ids().any(|id| id == name)
            && self.0.value_source(name) == Some(ValueSource::CommandLine)
    }

    pub fn flag(self, name: &str) -> bool {
        self.get(name).unwrap_or(false)
    }

    pub fn output(self) -> Output {
        Output::new(self.text("format"))
    }
}

static TYPED: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// Keeps the command's arguments, which under an interpreter are not the process's.
pub(crate) fn remember_typed(arguments: &[OsString]) {
    let program = arguments.first().and_then(|path| Path::new(path).file_name());
    let words = program.into_iter().chain(arguments.iter().skip(1).map(OsString::as_os_str));
    *TYPED.lock().unwrap_or_else(PoisonError::into_inner) =
        words.map(|word| word.to_string_lossy().into_owned()).collect();
}

/// The arguments, after the program's bare name.
pub(crate) fn typed_words() -> Vec<String> {
    TYPED.lock().unwrap_or_else(PoisonError::into_inner).clone()
}
