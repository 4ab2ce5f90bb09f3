//! One instance of any problem, and what it can be asked.

use std::ops::ControlFlow;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use pyo3::{PyTraverseError, PyVisit};
use statewalk::InputError;
use statewalk::job::{CountRequest, Counted, Failure, Instance, Many, PathCount};
use statewalk::lab::Status;

use crate::held::Holder;
use crate::puzzle::Puzzle;
use crate::request::{Bundled, Request};
use crate::results::Results;
use crate::rules::Calls;
use crate::settings::Settings;
use crate::{faults, worker};

/// About what a report takes, natively and in Python, and what each step of its path adds.
const REPORT_BYTES: usize = 3000;
const STEP_BYTES: usize = 300;

type Row<'py> = PyResult<Bound<'py, PyDict>>;

pub enum Kind {
    /// A graph has the nodes that its names stand for.
    Bundled(Bundled, Option<Py<PyDict>>),
    /// A `statewalk._rules.Rules`.
    Python(Py<PyAny>),
}

#[pyclass(frozen)]
pub struct Problem {
    pub kind: Kind,
    #[pyo3(get)]
    pub name: String,
}

impl Problem {
    pub fn bundled(problem: &str, instance: Instance, nodes: Option<Py<PyDict>>) -> Self {
        let bundled = Bundled { problem: problem.to_owned(), instance: Arc::new(instance) };
        Self { kind: Kind::Bundled(bundled, nodes), name: problem.to_owned() }
    }

    pub fn results<'py>(&self, py: Python<'py>) -> Results<'py> {
        match &self.kind {
            Kind::Bundled(_, Some(nodes)) => Results(nodes.bind(py).clone()),
            _ => Results(PyDict::new(py)),
        }
    }

    /// Python's rules run on the caller's thread, and others on a worker's. With `results`, the states and the
    /// actions in the answer are objects. Without, they are as the puzzle shows them.
    pub fn request<T: Send + 'static>(
        &self,
        py: Python<'_>,
        settings: Settings,
        results: Option<&Results<'_>>,
        work: impl FnOnce(Request<'_>) -> Result<T, Failure> + Send + 'static,
    ) -> PyResult<T> {
        match &self.kind {
            Kind::Bundled(bundled, _) => {
                let bundled = bundled.clone();
                worker::run(py, move |host, cancel| work(bundled.request(&settings, host, cancel)?))
            }
            Kind::Python(rules) => {
                let calls = Calls::new(rules.bind(py), Holder::default(), results.map(|it| &it.0))?;
                Puzzle(Arc::new(calls)).request(py, &settings, work)
            }
        }
    }
}

#[pymethods]
impl Problem {
    #[new]
    fn new(rules: Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self { name: rules.getattr("name")?.to_string(), kind: Kind::Python(rules.unbind()) })
    }

    #[getter]
    fn instance(&self) -> &str {
        match &self.kind {
            Kind::Bundled(bundled, _) => &bundled.instance.name,
            Kind::Python(_) => &self.name,
        }
    }

    fn solve<'py>(
        &self,
        py: Python<'py>,
        settings: Settings,
        any: bool,
        improve: bool,
        show: bool,
    ) -> Row<'py> {
        let results = self.results(py);
        let (run, mismatch) = self.request(py, settings, Some(&results), move |mut request| {
            let (session, instance) = (&mut request.session, request.instance);
            (session.lists_states, session.improves, session.draws) = (true, improve, show);
            let (configuration, mut run);
            if any {
                configuration = request
                    .on_threads(&request.session.quickest(instance, request.heuristic())?)?;
                run = request.session.solve(instance, &configuration)?;
            } else {
                configuration = request.configuration()?;
                run = request.solve(&configuration)?;
            }
            (run.strategy, run.heuristic) = configuration.finishers(&run);
            let mismatch = instance.mismatch(&run);
            Ok((run, mismatch))
        })?;
        faults::say(py, Vec::from_iter(mismatch))?;
        results.report(&self.name, &run)
    }

    /// A last report says so if a limit ended the list.
    fn solve_many<'py>(
        &self,
        py: Python<'py>,
        settings: Settings,
        are_ranked: bool,
        limit: usize,
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let results = self.results(py);
        let runs = self.request(py, settings, Some(&results), move |mut request| {
            request.session.lists_states = true;
            let Request { session, instance, .. } = &request;
            let strategy = if session.about.is_constraint { "dfs" } else { "astar" };
            let configuration =
                session.configuration(instance, Some(strategy), request.heuristic())?;
            let (many, mut runs) = (if are_ranked { Many::Paths } else { Many::All }, Vec::new());
            let mut room = Some(request.settings.memory());
            let ending = session.solve_many(instance, &configuration, many, &mut |run| {
                let steps = run.actions.as_ref().map_or(0, |actions| actions.iter().len());
                room = room.and_then(|it| it.checked_sub(REPORT_BYTES + STEP_BYTES * steps));
                runs.push(run);
                match runs.len() < limit && room.is_some() {
                    true => ControlFlow::Continue(()),
                    false => ControlFlow::Break(()),
                }
            })?;
            if room.is_none() {
                let full = format!("{} reports fill the memory limit: ask for fewer", runs.len());
                return Err(Failure::OutOfMemory(InputError::new(full)));
            }
            runs.extend((ending.status == Status::Stopped).then_some(ending));
            runs.truncate(limit);
            Ok(runs)
        })?;
        runs.iter()
            .map(|run| py.check_signals().and_then(|()| results.report(&self.name, run)))
            .collect()
    }

    fn count<'py>(
        &self,
        py: Python<'py>,
        settings: Settings,
        limit: Option<u64>,
        method: Option<String>,
        is_fundamental: bool,
    ) -> Row<'py> {
        let results = self.results(py);
        let count = self.request(
            py,
            settings,
            None,
            move |Request { session, instance, settings, .. }| {
                let (heuristic, mut request) =
                    (settings.heuristic.as_deref(), CountRequest::default());
                (request.method, request.limit, request.is_fundamental) =
                    (method.as_deref(), limit, is_fundamental);
                let refuse = |why: &str| Err(InputError::new(why).into());
                match session.about.is_constraint {
                    true if heuristic.is_some() => {
                        refuse("a constraint problem's count uses no heuristic")
                    }
                    true => Ok(Count::Solutions(session.count(instance, &request)?)),
                    false if method.is_some() || is_fundamental => {
                        refuse("a path problem's count takes neither --method nor --fundamental")
                    }
                    false => Ok(Count::Paths(session.count_paths(instance, heuristic, limit)?)),
                }
            },
        )?;
        match count {
            Count::Solutions(count) => results.solutions(count),
            Count::Paths(count) => results.paths(count),
        }
    }

    fn check<'py>(&self, py: Python<'py>, settings: Settings) -> Row<'py> {
        let results = self.results(py);
        let (heuristic, check) = self.request(py, settings, Some(&results), |request| {
            request.session.check(request.instance, request.heuristic())
        })?;
        results.check(&heuristic, &check)
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        match &self.kind {
            Kind::Bundled(_, nodes) => visit.call(nodes),
            Kind::Python(rules) => visit.call(rules),
        }
    }
}

enum Count {
    Solutions(Counted),
    Paths(PathCount),
}
