//! The worker that runs this module. It never writes to the module's memory, so every call is safe.

use std::cell::RefCell;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use statewalk::InputError;
use statewalk::job::Failure;

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    pub safe fn milliseconds() -> f64;
    /// The next UTF-16 unit of the request or of a callback's reply, or −1 at its end.
    safe fn read() -> i32;
    /// Makes a callback. The text is its name, a space and its arguments.
    safe fn ask(text: *const u8, length: usize);
    safe fn finish(text: *const u8, length: usize);
}

/// Why a request has no answer.
#[derive(Deserialize, Serialize)]
pub struct Fault {
    message: String,
    /// The field of the page that holds it.
    file: Option<String>,
    line: Option<usize>,
}

impl Fault {
    pub fn new(message: &dyn ToString) -> Self {
        Self { message: message.to_string(), file: None, line: None }
    }
}

impl From<InputError> for Fault {
    fn from(error: InputError) -> Self {
        Self { message: error.to_string(), file: error.file, line: error.line }
    }
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Input(error) => error.into(),
            other => Self::new(&other),
        }
    }
}

thread_local! {
    static FAULT: RefCell<Option<Fault>> = const { RefCell::new(None) };
}

pub fn reply() -> String {
    String::from_utf16_lossy(&Vec::from_iter(std::iter::from_fn(|| read().try_into().ok())))
}

pub fn answer(text: &str) {
    finish(text.as_ptr(), text.len());
}

/// Calls the user's function with arguments in JSON. It gives `None` if that throws, or if one has thrown.
pub fn call<T: DeserializeOwned>(name: &str, arguments: &str) -> Option<T> {
    if has_thrown() {
        return None;
    }
    let question = format!("{name} [{arguments}]");
    ask(question.as_ptr(), question.len());
    let outcome = serde_json::from_str(&reply()).unwrap_or_else(|error| Err(Fault::new(&error)));
    outcome.map_err(|fault| FAULT.set(Some(fault))).ok()
}

pub fn has_thrown() -> bool {
    FAULT.with_borrow(Option::is_some)
}

pub fn take_fault() -> Option<Fault> {
    FAULT.take()
}
