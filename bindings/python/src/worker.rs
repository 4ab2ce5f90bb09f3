//! Native work on a thread of its own. The caller waits without the interpreter's lock, and Ctrl-C ends
//! the wait at once, however long the work then takes to stop and to free its memory.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use pyo3::prelude::*;
use statewalk::CancelToken;
use statewalk::cli::Machine;
use statewalk::job::Failure;

use crate::faults::{self, SearchError};

const SIGNAL_PERIOD: Duration = Duration::from_millis(10);
/// As much as the command's own thread has.
const STACK_BYTES: usize = 8 << 20;

/// A result, and what the host was told on the way to it.
pub type Answer<T> = (Result<T, Failure>, Vec<String>);

pub fn spawn(work: impl FnOnce() + Send + 'static) -> PyResult<()> {
    Ok(std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).map(drop)?)
}

pub fn wait<T: Send>(
    py: Python<'_>,
    mut answer: Receiver<Answer<T>>,
    cancel: &CancelToken,
) -> PyResult<T> {
    loop {
        let receiver = &mut answer;
        match py.detach(move || receiver.recv_timeout(SIGNAL_PERIOD)) {
            Ok((result, messages)) => {
                faults::say(py, messages)?;
                return result.map_err(faults::exception);
            }
            Err(RecvTimeoutError::Timeout) => {
                py.check_signals().inspect_err(|_| cancel.cancel())?
            }
            Err(RecvTimeoutError::Disconnected) => {
                return Err(SearchError::new_err("the search's thread ended with no answer"));
            }
        }
    }
}

pub fn run<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Machine, &CancelToken) -> Result<T, Failure> + Send + 'static,
) -> PyResult<T> {
    let (cancel, (sender, answer)) = (CancelToken::new(), mpsc::channel());
    let token = cancel.clone();
    spawn(move || {
        let machine = Machine::default();
        _ = sender.send((work(&machine, &token), machine.take_messages()));
    })?;
    wait(py, answer, &cancel)
}
