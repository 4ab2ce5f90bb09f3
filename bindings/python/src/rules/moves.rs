//! Reading the moves from a state, and weighing some of them for the memory limit.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use super::{Action, Calls, State};
use crate::callbacks::{apply, call};
use crate::faults::quoted;
use crate::held::Held;

/// A generator that never ends would otherwise fill the memory within one expansion.
const MOST_MOVES: usize = 2_000_000;
/// The states of one expansion in so many are weighed, and those of a few before.
const WEIGHING_PERIOD: usize = 1 << 11;
const FIRST_WEIGHED: [usize; 4] = [1, 8, 64, 512];
const MOST_WEIGHED: usize = 64;
const CHANGED_IN_PLACE: &str = "a move changed its state in place: change a copy, and yield that. \
    Copy the lists within it too";

/// Takes an action, the state that it leads to, and its cost or its gain.
pub trait Emit: FnMut(Action, State, &Bound<'_, PyAny>) -> PyResult<()> {}

impl<F: FnMut(Action, State, &Bound<'_, PyAny>) -> PyResult<()>> Emit for F {}

/// A method that yields moves, and what a message says that it must yield.
#[derive(Clone, Copy)]
struct Source<'a> {
    method: &'a Held,
    has_actions: bool,
    wanted: &'a str,
}

#[derive(Default)]
pub struct Weights {
    expansions: AtomicUsize,
    usual_bytes: AtomicUsize,
}

impl Weights {
    pub fn expansions(&self) -> usize {
        self.expansions.load(Relaxed)
    }

    /// What a recent state weighed, with its key and its action.
    #[inline]
    pub fn usual_bytes(&self) -> usize {
        self.usual_bytes.load(Relaxed)
    }

    /// States often grow as a search goes on, so a rise counts at once.
    fn note(&self, bytes: usize) {
        self.usual_bytes.store(self.usual_bytes().midpoint(bytes).max(bytes), Relaxed);
    }
}

impl Calls {
    #[inline(always)]
    pub fn each_move(&self, state: &State, emit: impl Emit) {
        let wanted = match self.has_rewards {
            true => "`moves` must yield tuples (action, next state, gain)",
            false => "`successors` must yield tuples (action, next state, cost)",
        };
        call(|py| {
            self.expand(
                py,
                Source { method: &self.successors, has_actions: true, wanted },
                state,
                emit,
            )
        });
    }

    pub fn each_predecessor(&self, state: &State, emit: impl Emit) {
        let wanted = "`predecessors` must yield tuples (earlier state, cost)";
        call(|py| {
            self.expand(
                py,
                Source { method: &self.predecessors, has_actions: false, wanted },
                state,
                emit,
            )
        });
    }

    fn expand(
        &self,
        py: Python<'_>,
        source: Source<'_>,
        state: &State,
        mut emit: impl Emit,
    ) -> PyResult<()> {
        // A built-in function would not notice Ctrl-C.
        py.check_signals()?;
        let expansions = self.weights.expansions() + 1;
        self.weights.expansions.store(expansions, Relaxed);
        if !(expansions.is_multiple_of(WEIGHING_PERIOD) || FIRST_WEIGHED.contains(&expansions)) {
            return self.read(py, source, state, emit);
        }
        let moves = self.read_and_weigh(py, source, state)?;
        if let Some((action, next, _)) =
            moves.first().filter(|_| expansions == 1 && source.has_actions)
        {
            let first = (state.object(py), action.0.object(py), next.object(py));
            self.rules.object(py).call_method1("question_order", first)?;
        }
        moves.into_iter().try_for_each(|(action, next, amount)| emit(action, next, amount.bind(py)))
    }

    /// It runs Python code, which also gives other threads a turn if the rules are all built-in functions.
    fn read_and_weigh(
        &self,
        py: Python<'_>,
        source: Source<'_>,
        state: &State,
    ) -> PyResult<Vec<(Action, State, Py<PyAny>)>> {
        let mut moves = Vec::new();
        self.read(py, source, state, |action, next, amount: &Bound<'_, PyAny>| {
            moves.push((action, next, amount.clone().unbind()));
            Ok(())
        })?;
        if !self.state(state.object(py).to_owned())?.code.has_hash_of(&state.code) {
            return Err(PyValueError::new_err(CHANGED_IN_PLACE));
        }
        // A move that stays put is never stored, and would lower the mean.
        let onward = Vec::from_iter(moves.iter().filter(|it| !it.1.code.has_hash_of(&state.code)));
        let sample = Vec::from_iter(onward.iter().step_by(onward.len() / MOST_WEIGHED + 1));
        let held =
            sample.iter().flat_map(|(action, next, _)| [&action.0, &next.code.key, &next.own]);
        let parts = Vec::from_iter(held.filter_map(|it| it.get(py)));
        let overhead: usize = parts.iter().map(|part| self.holder.overhead(part)).sum();
        let bytes: usize = self.rules.object(py).call_method1("weigh", (parts,))?.extract()?;
        (bytes + overhead).checked_div(sample.len()).inspect(|&each| self.weights.note(each));
        Ok(moves)
    }

    #[inline(always)]
    fn read(
        &self,
        py: Python<'_>,
        source: Source<'_>,
        from: &State,
        mut emit: impl Emit,
    ) -> PyResult<()> {
        let (state, place) = (from.object(py), usize::from(source.has_actions));
        let refusal = |found: &Bound<'_, PyAny>| {
            let (wanted, state, found) = (source.wanted, quoted(&state), quoted(found));
            PyTypeError::new_err(format!("{wanted}, but for {state} it gave {found}"))
        };
        let moves = apply(&source.method.object(py), &state)?;
        // An error with a traceback is from the user's own `__iter__`.
        let moves = moves
            .try_iter()
            .map_err(|error| error.traceback(py).map_or_else(|| refusal(&moves), |_| error))?;
        for (count, given) in (1..).zip(moves) {
            let given = given?;
            let parts = match given.cast_exact::<PyTuple>() {
                Ok(tuple) => tuple,
                Err(_) => &as_tuple(&given).ok_or_else(|| refusal(&given))?,
            };
            if parts.len() != place + 2 {
                return Err(refusal(&given));
            }
            let next = self.state(parts.get_item(place)?)?;
            if !next.code.has_hash_of(&from.code) && next.object(py).is(state) {
                return Err(PyValueError::new_err(CHANGED_IN_PLACE));
            }
            let action = if source.has_actions {
                self.holder.hold(parts.get_item(0)?)?
            } else {
                Held::default()
            };
            emit(Action(action), next, &*parts.get_borrowed_item(place + 1)?)?;
            if count % WEIGHING_PERIOD == 0 {
                py.check_signals()?;
            }
            if count > MOST_MOVES {
                let message = format!(
                    "{} has over {MOST_MOVES} moves: split a move into steps",
                    quoted(&state)
                );
                return Err(PyValueError::new_err(message));
            }
        }
        Ok(())
    }
}

/// A named tuple or a list.
#[cold]
fn as_tuple<'py>(given: &Bound<'py, PyAny>) -> Option<Bound<'py, PyTuple>> {
    given
        .cast::<PyTuple>()
        .cloned()
        .or_else(|_| given.cast::<PyList>().map(PyListMethods::to_tuple))
        .ok()
}
