//! The engine's references to Python objects, and what becomes of them when a callback raises.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use pyo3::exceptions::PyRecursionError;
use pyo3::prelude::*;
use pyo3::types::PyNone;
use pyo3::{BoundObject, PyTraverseError, PyVisit};

/// So many objects are freed in a few milliseconds.
const FREED_AT_ONCE: usize = 20_000;

/// Python's own limit on recursion would let the engine's frames overflow the stack.
const MOST_NESTED: usize = 16;

thread_local! {
    static NESTED: Cell<usize> = const { Cell::new(0) };
    static HAS_RAISED: Cell<bool> = const { Cell::new(false) };
    /// The exception, and the references that the engine has let go since.
    static RAISED: RefCell<Option<(PyErr, Vec<Reference>)>> = const { RefCell::new(None) };
}

enum Reference {
    Own(Py<PyAny>),
    Listed(Arc<Py<PyAny>>),
}

/// A reference that the engine may clone. The default is Python's `None`.
#[derive(Default)]
pub struct Held(Option<Reference>);

impl Held {
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    #[inline]
    pub fn get<'a, 'py>(&'a self, py: Python<'py>) -> Option<&'a Bound<'py, PyAny>> {
        Some(match self.0.as_ref()? {
            Reference::Own(object) => object.bind(py),
            Reference::Listed(object) => object.bind(py),
        })
    }

    #[inline]
    pub fn object<'a, 'py>(&'a self, py: Python<'py>) -> Borrowed<'a, 'py, PyAny>
    where
        'py: 'a,
    {
        self.get(py).map_or_else(|| BoundObject::into_any(PyNone::get(py)), Bound::as_borrowed)
    }
}

impl Clone for Held {
    fn clone(&self) -> Self {
        Self(self.0.as_ref().map(|reference| match reference {
            Reference::Own(object) => Reference::Own(Python::attach(|py| object.clone_ref(py))),
            Reference::Listed(object) => Reference::Listed(object.clone()),
        }))
    }
}

impl Drop for Held {
    /// Freeing millions of states takes seconds, which Ctrl-C must not wait for.
    #[inline]
    fn drop(&mut self) {
        if self.0.is_some() && has_raised() {
            RAISED.with_borrow_mut(|raised| {
                raised.iter_mut().for_each(|(_, remains)| remains.extend(self.0.take()));
            });
        }
    }
}

/// Makes the references of one search. If Python is to own that search, they are listed for its garbage
/// collector, which could not otherwise free a puzzle that holds its own search.
#[derive(Clone, Default)]
pub struct Holder(Option<Arc<Mutex<List>>>);

type List = Vec<Weak<Py<PyAny>>>;

impl Holder {
    pub fn listing() -> Self {
        Self(Some(Arc::default()))
    }

    /// The memory that each reference takes apart from its object.
    pub fn overhead(&self) -> usize {
        if self.0.is_some() { 48 } else { 0 }
    }

    #[inline]
    pub fn hold(&self, object: Bound<'_, PyAny>) -> Held {
        let Some(list) = &self.0 else { return Held(Some(Reference::Own(object.unbind()))) };
        let (object, mut list) =
            (Arc::new(object.unbind()), list.lock().unwrap_or_else(PoisonError::into_inner));
        if list.len() == list.capacity() {
            list.retain(|listed| listed.strong_count() > 0);
            let alive = list.len();
            list.reserve(alive);
        }
        list.push(Arc::downgrade(&object));
        Held(Some(Reference::Listed(object)))
    }

    pub fn traverse(&self, visit: &PyVisit<'_>) -> Result<(), PyTraverseError> {
        let Some(Ok(list)) = self.0.as_ref().map(|list| list.try_lock()) else { return Ok(()) };
        list.iter().filter_map(Weak::upgrade).try_for_each(|object| visit.call(&*object))
    }
}

/// Whether a callback has raised during the innermost [`catching`] on this thread.
#[inline]
pub fn has_raised() -> bool {
    HAS_RAISED.get()
}

/// Makes a callback for the engine, which cannot take an exception. After one, no more are made.
#[inline]
pub fn call<T>(callback: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
    #[cold]
    fn keep(error: PyErr) {
        if !HAS_RAISED.replace(true) {
            RAISED.set(Some((error, Vec::new())));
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
    let Some((error, remains)) = RAISED.replace(outer.2) else {
        return Ok(answer.unwrap_or_else(|panic| resume_unwind(panic)));
    };
    if remains.len() > FREED_AT_ONCE {
        // If no thread can be had, they are freed here.
        _ = py
            .import("statewalk._memory")
            .and_then(|it| it.call_method1("free", (Remains(remains),)));
    }
    Err(error)
}

#[pyclass]
struct Remains(Vec<Reference>);

#[pymethods]
impl Remains {
    /// Returns whether any are left.
    fn free_some(&mut self) -> bool {
        self.0.truncate(self.0.len().saturating_sub(FREED_AT_ONCE));
        !self.0.is_empty()
    }
}
