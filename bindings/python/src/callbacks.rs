//! Calling Python from the engine, which cannot take an exception, and what follows when one is raised.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Mutex;

use pyo3::exceptions::PyRecursionError;
use pyo3::ffi;
use pyo3::prelude::*;

/// Python's own limit on recursion would let the engine's frames overflow the stack.
const MOST_NESTED: usize = 16;
/// So many objects are freed in a few milliseconds.
const FREED_AT_ONCE: usize = 20_000;

thread_local! {
    static NESTED: Cell<usize> = const { Cell::new(0) };
    static HAS_RAISED: Cell<bool> = const { Cell::new(false) };
    static RAISED: Cell<Option<PyErr>> = const { Cell::new(None) };
    static REMAINS: RefCell<Remains> = RefCell::default();
}

/// `function.call1((argument,))`, less the tuple that this makes under the stable ABI before Python 3.12.
#[inline(always)]
#[allow(unsafe_code)]
pub fn apply<'py>(
    function: &Bound<'py, PyAny>,
    argument: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let end = std::ptr::null_mut::<ffi::PyObject>();
    // SAFETY: the `Bound`s show that the thread is attached and that both objects live. The list of arguments
    // ends with null, and the result is a new reference, or null with an exception set.
    unsafe {
        let result = ffi::PyObject_CallFunctionObjArgs(function.as_ptr(), argument.as_ptr(), end);
        Bound::from_owned_ptr_or_err(function.py(), result)
    }
}

/// Whether a callback has raised during the innermost [`catching`] on this thread.
#[inline]
pub fn has_raised() -> bool {
    HAS_RAISED.get()
}

/// Makes a callback, unless one has raised.
#[inline(always)]
pub fn call<T>(callback: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
    #[cold]
    fn keep(error: PyErr) {
        if !HAS_RAISED.replace(true) {
            RAISED.set(Some(error));
        }
    }
    if has_raised() { None } else { Python::attach(callback).map_err(keep).ok() }
}

/// Runs the engine, and raises what a [`call`] raised in place of its answer. A callback may search too.
pub fn catching<T>(py: Python<'_>, work: impl FnOnce() -> T) -> PyResult<T> {
    if NESTED.get() == MOST_NESTED {
        let message = format!("searches are running within each other, {MOST_NESTED} deep");
        return Err(PyRecursionError::new_err(message));
    }
    let outer = (NESTED.replace(NESTED.get() + 1), HAS_RAISED.replace(false), RAISED.take());
    let answer = catch_unwind(AssertUnwindSafe(work));
    NESTED.set(outer.0);
    HAS_RAISED.set(outer.1);
    let Some(error) = RAISED.replace(outer.2) else {
        return Ok(answer.unwrap_or_else(|panic| resume_unwind(panic)));
    };
    let remains = REMAINS.take();
    if remains.search.is_some() || remains.objects.len() > FREED_AT_ONCE {
        // If no thread can be had, they are freed here.
        _ = py.import("statewalk._memory").and_then(|it| it.call_method1("free", (remains,)));
    }
    Err(error)
}

/// What the engine has let go since a callback raised. Freeing millions of states takes seconds, which Ctrl-C
/// must not wait for.
#[pyclass]
#[derive(Default)]
struct Remains {
    search: Option<Mutex<Box<dyn Send>>>,
    objects: Vec<Py<PyAny>>,
}

#[pymethods]
impl Remains {
    /// Returns whether any are left. A search is first taken apart into its objects, which needs no lock.
    fn free_some(&mut self, py: Python<'_>) -> bool {
        if let Some(search) = self.search.take() {
            let objects = py.detach(|| {
                HAS_RAISED.set(true);
                drop(search);
                HAS_RAISED.set(false);
                REMAINS.take().objects
            });
            let few = std::mem::replace(&mut self.objects, objects);
            self.objects.extend(few);
        }
        self.objects.truncate(self.objects.len().saturating_sub(FREED_AT_ONCE));
        !self.objects.is_empty()
    }
}

#[inline]
pub fn release(object: Py<PyAny>) {
    if has_raised() {
        REMAINS.with_borrow_mut(|remains| remains.objects.push(object));
    }
}

/// Frees a search that has made so many expansions: later, if it is large and a callback has raised.
pub fn dispose(search: impl Send + 'static, expansions: usize) {
    if expansions > FREED_AT_ONCE && has_raised() {
        REMAINS.with_borrow_mut(|remains| remains.search.replace(Mutex::new(Box::new(search))));
    }
}
