//! One instance of any problem, and what it can be asked.

use std::ops::ControlFlow;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use pyo3::{PyTraverseError, PyVisit};
use statewalk::InputError;
use statewalk::job::{CountRequest, Failure, Instance, Many, Session};
use statewalk::lab::Status;

use crate::bundled::Bundled;
use crate::callbacks::catching;
use crate::held::Holder;
use crate::puzzle::Puzzle;
use crate::results::Results;
use crate::rules::Calls;
use crate::settings::Settings;
use crate::{faults, worker};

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
        work: impl FnOnce(&mut Session<'_>, &Instance, &Settings) -> Result<T, Failure> + Send + 'static,
    ) -> PyResult<T> {
        match &self.kind {
            Kind::Bundled(bundled, _) => {
                let bundled = bundled.clone();
                worker::run(py, move |host, cancel| {
                    work(
                        &mut bundled.session(&settings, host, cancel)?,
                        &bundled.instance,
                        &settings,
                    )
                })
            }
            Kind::Python(rules) => {
                let calls = Calls::new(rules.bind(py), Holder::default(), results.map(|it| &it.0))?;
                let work =
                    |session: &mut Session<'_>, instance: &_| work(session, instance, &settings);
                let puzzle = Puzzle(Arc::new(calls));
                catching(py, || puzzle.request(&settings, work))?.map_err(faults::exception)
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
        let (run, mismatch) =
            self.request(py, settings, Some(&results), move |session, instance, settings| {
                (session.lists_states, session.improves, session.draws) = (true, improve, show);
                let configuration = match any {
                    true => settings
                        .on_threads(&session.quickest(instance, settings.heuristic.as_deref())?)?,
                    false => settings.configuration(session, instance)?,
                };
                let mut run = session.solve(instance, &configuration)?;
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
        let runs =
            self.request(py, settings, Some(&results), move |session, instance, settings| {
                session.lists_states = true;
                let usual = if session.about.is_constraint { "dfs" } else { "astar" };
                let strategy = settings.strategy.as_deref().or(Some(usual));
                let serial =
                    session.configuration(instance, strategy, settings.heuristic.as_deref())?;
                let (many, mut runs) =
                    (if are_ranked { Many::Paths } else { Many::All }, Vec::new());
                let ending = session.solve_many(
                    instance,
                    &settings.on_threads(&serial)?,
                    many,
                    &mut |run| {
                        runs.push(run);
                        if runs.len() < limit {
                            ControlFlow::Continue(())
                        } else {
                            ControlFlow::Break(())
                        }
                    },
                )?;
                let is_cut_short = runs.len() < limit && ending.status == Status::Stopped;
                Ok(runs
                    .into_iter()
                    .chain(is_cut_short.then_some(ending))
                    .take(limit)
                    .collect::<Vec<_>>())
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
        let count = self.request(py, settings, None, move |session, instance, settings| {
            let (heuristic, mut request) = (settings.heuristic.as_deref(), CountRequest::default());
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
        })?;
        match count {
            Count::Solutions(count) => results.solutions(count),
            Count::Paths(count) => results.paths(count),
        }
    }

    fn check<'py>(&self, py: Python<'py>, settings: Settings) -> Row<'py> {
        let results = self.results(py);
        let (heuristic, check) =
            self.request(py, settings, Some(&results), |session, instance, settings| {
                session.check(instance, settings.heuristic.as_deref())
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
    Solutions(statewalk::job::Counted),
    Paths(statewalk::job::PathCount),
}
