//! Python objects as states, codes and actions.

use std::hash::{Hash, Hasher};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::faults::quoted;
use crate::held::{Held, Holder, call};

/// A hashable object, with its hash.
#[derive(Clone, Default)]
pub struct Code {
    pub key: Held,
    hash: isize,
}

impl Code {
    /// `advice` says what to write if it cannot be hashed.
    #[inline]
    pub fn new(key: Bound<'_, PyAny>, holder: &Holder, advice: &str) -> PyResult<Self> {
        match key.hash() {
            Ok(hash) => Ok(Self { key: holder.hold(key), hash }),
            Err(cause) if cause.is_instance_of::<PyTypeError>(key.py()) => {
                let error =
                    PyTypeError::new_err(format!("{} is not hashable: {advice}", quoted(&key)));
                error.set_cause(key.py(), Some(cause));
                Err(error)
            }
            Err(error) => Err(error),
        }
    }

    pub fn has_hash_of(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl Hash for Code {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_isize(self.hash);
    }
}

impl PartialEq for Code {
    /// As in a `dict`.
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let are_equal = |py: Python<'_>| {
            let (one, other) = (self.key.object(py), other.key.object(py));
            Ok(one.is(other) || one.eq(other)?)
        };
        self.has_hash_of(other) && call(are_equal) == Some(true)
    }
}

impl Eq for Code {}

#[derive(Clone, Default)]
pub struct State {
    pub code: Code,
    /// Holds nothing if the state is its own key.
    pub own: Held,
}

impl State {
    #[inline]
    pub fn object<'a, 'py: 'a>(&'a self, py: Python<'py>) -> Borrowed<'a, 'py, PyAny> {
        if self.own.is_empty() { self.code.key.object(py) } else { self.own.object(py) }
    }
}

#[derive(Clone, Default)]
pub struct Action(pub Held);

/// Only preferred moves are compared, and Python's rules name none.
impl PartialEq for Action {
    fn eq(&self, other: &Self) -> bool {
        Python::attach(|py| self.0.object(py).is(other.0.object(py)))
    }
}
