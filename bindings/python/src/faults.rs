//! Faults as Python's exceptions and warnings.

use pyo3::exceptions::{PyMemoryError, PyOSError};
use pyo3::exceptions::{PyOverflowError, PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use statewalk::job::Failure;

pyo3::create_exception!(
    statewalk,
    InputError,
    PyValueError,
    "An instance, a name or an option was refused."
);
pyo3::create_exception!(
    statewalk,
    SearchError,
    PyRuntimeError,
    "The puzzle breaks a contract, or does not suit the strategy."
);

/// A message of the command's, with `time_limit` for `--time-limit`, and no advice on Rust.
fn reworded(message: &str) -> String {
    let message = message.split("; for a puzzle of your own").next().unwrap_or(message);
    let keyword = |word: &str| {
        let option = word.strip_prefix("--").filter(|it| it.starts_with(char::is_lowercase))?;
        let end = option.find(|it: char| !it.is_lowercase() && it != '-').unwrap_or(option.len());
        Some(format!("`{}`{}", option[..end].replace('-', "_"), &option[end..]))
    };
    Vec::from_iter(message.split(' ').map(|word| keyword(word).unwrap_or(word.into()))).join(" ")
}

pub fn exception(failure: impl Into<Failure>) -> PyErr {
    let failure = failure.into();
    let message = reworded(&failure.to_string());
    match failure {
        Failure::Search(statewalk::SearchError::CostOverflow) => PyOverflowError::new_err(
            "a path costs too much: whole costs must add up to less than 2**64, and floats to a finite sum",
        ),
        Failure::Search(_) => SearchError::new_err(message),
        Failure::OutOfTime(_) => PyTimeoutError::new_err(message),
        Failure::OutOfMemory(_) => PyMemoryError::new_err(message),
        Failure::Output(_) => PyOSError::new_err(message),
        _ => InputError::new_err(message),
    }
}

/// Passes on what the command would say on standard error.
pub fn say(py: Python<'_>, messages: Vec<String>) -> PyResult<()> {
    messages.iter().try_for_each(|message| {
        py.import("statewalk._messages")?.call_method1("say", (reworded(message),)).map(drop)
    })
}

/// An object in a message, however large it is.
pub fn quoted(object: &Bound<'_, PyAny>) -> String {
    let brief = object.py().import("reprlib").and_then(|it| it.call_method1("repr", (object,)));
    brief.map_or_else(|_| "an object".to_owned(), |text| text.to_string())
}
