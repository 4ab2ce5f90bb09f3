//! Tables of distances.

use std::io;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use pyo3::{PyTraverseError, PyVisit};
use statewalk::job::Failure;
use statewalk::lab::Number;
use statewalk::{CancelToken, Distances, InputError, SearchError, StopReason, Tabulation};

use crate::callbacks::{catching, dispose, has_raised};
use crate::faults;
use crate::held::Holder;
use crate::numbers::to_python;
use crate::problem::Problem;
use crate::request::Request;
use crate::rules::{Calls, Rules, State};
use crate::settings::Settings;

type Object<'py> = Bound<'py, PyAny>;

/// About what a state takes in a list and then in a dictionary, apart from its text.
const BYTES_OF_AN_ENTRY: usize = 200;

/// The distances of a puzzle in Python.
#[pyclass(frozen)]
pub struct Table {
    distances: Distances<Rules>,
    calls: Arc<Calls>,
}

#[pymethods]
impl Table {
    #[new]
    fn new(rules: &Object<'_>, settings: Settings, to_goals: bool) -> PyResult<Self> {
        let calls = Arc::new(Calls::new(rules, Holder::listing(), None)?);
        let (mut blind, cancel) = (Rules::new(calls.clone(), "none"), CancelToken::new());
        // The engine would free a table that had failed there and then, so an exception only stops it.
        blind.tells_failure = false;
        let tabulation = if to_goals { Tabulation::to_goals } else { Tabulation::from_starts };
        let tabulation = tabulation(blind).on_progress(|_| {
            if has_raised() {
                cancel.cancel();
            }
        });
        let distances =
            catching(rules.py(), || match tabulation.run(&settings.budget(Some(&cancel)))? {
                table if has_raised() => {
                    dispose(table, calls.weights.expansions());
                    Err(SearchError::ProblemFailed)
                }
                table => Ok(table),
            })?;
        Ok(Self { distances: distances.map_err(faults::exception)?, calls })
    }

    #[getter]
    fn reason(&self) -> Option<String> {
        self.distances.stop_reason().map(|reason| reason.to_string())
    }

    fn __len__(&self) -> usize {
        self.distances.len() as usize
    }

    fn get<'py>(&self, state: Object<'py>) -> PyResult<Option<Object<'py>>> {
        self.look_up(state, Distances::get)
    }

    fn estimate<'py>(&self, state: Object<'py>) -> PyResult<Option<Object<'py>>> {
        self.look_up(state, Distances::estimate)
    }

    fn states<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let states = PyList::empty(py);
        let mut all = self.distances.iter();
        catching(py, || all.try_for_each(|(state, _)| states.append(state.object(py))))??;
        Ok(states)
    }

    fn histogram<'py>(&self, py: Python<'py>) -> Vec<(Object<'py>, u64)> {
        let counts = self.distances.histogram().into_iter();
        counts.map(|(distance, states)| (to_python(py, distance), states)).collect()
    }

    /// Its states, its actions and its cost.
    fn path<'py>(&self, state: Object<'py>) -> PyResult<Option<[Object<'py>; 3]>> {
        let (py, state) = (state.py(), self.calls.state(state)?);
        let Some(path) = catching(py, || self.distances.path(&state))? else { return Ok(None) };
        let states = PyList::new(py, path.states.iter().map(|state| state.object(py)))?;
        let actions = PyList::new(py, path.actions.iter().map(|action| action.0.object(py)))?;
        Ok(Some([states.into_any(), actions.into_any(), to_python(py, path.cost)]))
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.calls.holder.traverse(&visit)
    }
}

impl Table {
    fn look_up<'py>(
        &self,
        state: Object<'py>,
        ask: fn(&Distances<Rules>, &State) -> Option<Number>,
    ) -> PyResult<Option<Object<'py>>> {
        let (py, state) = (state.py(), self.calls.state(state)?);
        Ok(catching(py, || ask(&self.distances, &state))?.map(|it| to_python(py, it)))
    }
}

/// The distance of each state of a bundled problem, by its text, and why some may be missing.
#[pyfunction]
pub fn explore<'py>(
    py: Python<'py>,
    problem: &Problem,
    settings: Settings,
) -> PyResult<(Bound<'py, PyDict>, Option<String>)> {
    let (step, depths, reason) = problem.request(py, settings, None, list_depths)?;
    let distances = PyDict::new(py);
    for (state, depth) in depths {
        py.check_signals()?;
        distances.set_item(state, to_python(py, step).mul(depth)?)?;
    }
    Ok((distances, reason.map(|reason| reason.to_string())))
}

/// The cost of a step, each state with its depth, and the limit that was reached.
type Depths = (Number, Vec<(String, usize)>, Option<StopReason>);

fn list_depths(
    Request { session, instance, settings, .. }: Request<'_>,
) -> Result<Depths, Failure> {
    let unequal =
        || InputError::new("a bundled problem has distances only if its steps all cost the same");
    let step = session.step_cost(instance)?.ok_or_else(unequal)?;
    let (mut depths, mut bytes, mut is_full) = (Vec::new(), 0, false);
    let seen = session.explore(instance, &mut |seen, listing| {
        let listed = listing(&mut |state, depth| {
            bytes += 2 * state.len() + BYTES_OF_AN_ENTRY;
            if bytes > settings.memory() || seen.stop_reason == Some(StopReason::Cancelled) {
                return Err(io::ErrorKind::OutOfMemory.into());
            }
            depths.push((state.to_owned(), depth));
            Ok(())
        });
        is_full = listed.is_err();
    })?;
    Ok((step, depths, seen.stop_reason.or(is_full.then_some(StopReason::Memory))))
}
