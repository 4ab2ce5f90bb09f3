//! Python objects as states, codes and actions.

use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::callbacks::call;
use crate::faults::quoted;
use crate::held::{Held, Holder};

/// A hashable object, with its hash.
#[derive(Default)]
pub struct Code {
    pub key: Held,
    hash: u32,
    /// 0 until it is known whether its state is a goal, then 1 for no and 2 for yes. A large search asks thrice.
    goal: AtomicU8,
}

impl Clone for Code {
    fn clone(&self) -> Self {
        Self { key: self.key.clone(), hash: self.hash, goal: self.goal.load(Relaxed).into() }
    }
}

impl Code {
    /// `advice` says what to write if it cannot be hashed.
    #[inline(always)]
    pub fn new(key: Bound<'_, PyAny>, holder: &Holder, advice: &str) -> PyResult<Self> {
        let hash = key.hash().map_err(|cause| unhashable(&key, cause, advice))? as u64;
        // The high half of a product depends on every bit.
        let hash = (hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32;
        Ok(Self { key: holder.hold(key)?, hash, goal: 0.into() })
    }

    /// `ask` gives `None` if it raised.
    #[inline(always)]
    pub fn is_goal(&self, ask: impl FnOnce() -> Option<bool>) -> bool {
        if self.goal.load(Relaxed) == 0 {
            self.goal.store(ask().map_or(0, |is_goal| 1 + u8::from(is_goal)), Relaxed);
        }
        self.goal.load(Relaxed) == 2
    }

    pub fn has_hash_of(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

#[cold]
fn unhashable(key: &Bound<'_, PyAny>, cause: PyErr, advice: &str) -> PyErr {
    if !cause.is_instance_of::<PyTypeError>(key.py()) {
        return cause;
    }
    let error = PyTypeError::new_err(format!("{} is not hashable: {advice}", quoted(key)));
    error.set_cause(key.py(), Some(cause));
    error
}

impl Hash for Code {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u32(self.hash);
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
