//! The engine's references to Python objects.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyNone, PyString};
use pyo3::{BoundObject, PyTraverseError, PyVisit};

use crate::callbacks;

/// What a [`Listed`] reference takes: an object, its `Arc`, and a place in the list.
const LISTED_BYTES: usize = 32 + 32 + 16;

/// A reference that the engine may clone. It is one word, since a search copies nodes all the time. The default
/// holds nothing, and stands for `None`.
#[derive(Default)]
pub struct Held(Option<Py<PyAny>>);

/// It stands in for an object that a [`Holder`] has listed.
#[pyclass(frozen)]
struct Listed(Arc<Py<PyAny>>);

impl Held {
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    #[inline(always)]
    pub fn get<'a, 'py>(&'a self, py: Python<'py>) -> Option<&'a Bound<'py, PyAny>> {
        let object = self.0.as_ref()?.bind(py);
        Some(object.cast_exact::<Listed>().map_or(object, |listed| listed.get().0.bind(py)))
    }

    #[inline(always)]
    pub fn object<'a, 'py: 'a>(&'a self, py: Python<'py>) -> Borrowed<'a, 'py, PyAny> {
        self.get(py).map_or_else(|| BoundObject::into_any(PyNone::get(py)), Bound::as_borrowed)
    }
}

impl Clone for Held {
    fn clone(&self) -> Self {
        Self(self.0.as_ref().map(|object| Python::attach(|py| object.clone_ref(py))))
    }
}

impl Drop for Held {
    #[inline]
    fn drop(&mut self) {
        if let Some(object) = self.0.take() {
            callbacks::release(object);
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

    /// Numbers and texts are in no cycle.
    #[inline(always)]
    fn list_for(&self, object: &Bound<'_, PyAny>) -> Option<MutexGuard<'_, List>> {
        let is_plain =
            || object.is_exact_instance_of::<PyInt>() || object.is_exact_instance_of::<PyString>();
        Some(
            self.0.as_ref().filter(|_| !is_plain())?.lock().unwrap_or_else(PoisonError::into_inner),
        )
    }

    /// The memory that a reference to this object takes.
    pub fn overhead(&self, object: &Bound<'_, PyAny>) -> usize {
        self.list_for(object).map_or(0, |_| LISTED_BYTES)
    }

    #[inline(always)]
    pub fn hold(&self, object: Bound<'_, PyAny>) -> PyResult<Held> {
        Ok(Held(Some(match self.list_for(&object) {
            None => object.unbind(),
            Some(list) => listed(list, object)?,
        })))
    }

    pub fn traverse(&self, visit: &PyVisit<'_>) -> Result<(), PyTraverseError> {
        let Some(Ok(list)) = self.0.as_ref().map(|list| list.try_lock()) else { return Ok(()) };
        list.iter().filter_map(Weak::upgrade).try_for_each(|object| visit.call(&*object))
    }
}

fn listed(mut list: MutexGuard<'_, List>, object: Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
    let (py, shared) = (object.py(), Arc::new(object.unbind()));
    if list.len() == list.capacity() {
        list.retain(|listed| listed.strong_count() > 0);
        let alive = list.len();
        list.reserve(alive);
    }
    list.push(Arc::downgrade(&shared));
    drop(list);
    Ok(Py::new(py, Listed(shared))?.into_any())
}
