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

/// The command's options that its messages name.
const OPTIONS: &str = "any box checkpoint columns cycles definition domain estimates file fundamental goal \
    heuristic max-cost max-depth max-events max-expanded memory-limit method moves strategy threads time-limit undirected";

/// A message of the command's, with keywords for its options.
pub fn reworded(message: &str) -> String {
    OPTIONS.split(' ').fold(message.to_owned(), |message, option| {
        let (typed, keyword) = (format!("--{option}"), format!("{}=", option.replace('-', "_")));
        let message = message.replace("--any", "any=True");
        message.replace(&format!("{typed} "), &format!("{keyword} ")).replace(&typed, &keyword)
    })
}

pub fn exception(failure: impl Into<Failure>) -> PyErr {
    let failure = failure.into();
    let message = reworded(&failure.to_string());
    match failure {
        Failure::Search(statewalk::SearchError::CostOverflow) => PyOverflowError::new_err(
            "a path costs too much: whole costs must add up to less than 2**64",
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
