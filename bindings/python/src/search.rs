//! A search that Python pauses and steps.

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use pyo3::{PyTraverseError, PyVisit};
use statewalk::CancelToken;
use statewalk::cli::Machine;
use statewalk::job::{Configuration, Instance, Resumable};

use crate::callbacks::catching;
use crate::faults::{self, SearchError};
use crate::held::Holder;
use crate::problem::{Kind, Problem};
use crate::puzzle::Puzzle;
use crate::request::Bundled;
use crate::results::Results;
use crate::rules::Calls;
use crate::settings::Settings;
use crate::worker;

type Order = Box<dyn FnOnce(&mut dyn Resumable) + Send>;

enum Engine {
    Here(Box<dyn Resumable + Send>),
    /// A bundled problem stays on the thread that prepared it, which ends when this is dropped. A forked
    /// process has no such thread.
    OnWorker {
        orders: Sender<Order>,
        process: u32,
    },
}

#[pyclass(frozen)]
pub struct Search {
    engine: Mutex<Engine>,
    problem: String,
    instance: Arc<Instance>,
    configuration: Configuration,
    /// What the texts of its results stand for.
    objects: Py<PyDict>,
    holder: Holder,
}

#[pymethods]
impl Search {
    #[new]
    fn new(py: Python<'_>, problem: &Problem, settings: Settings) -> PyResult<Self> {
        let (holder, Results(objects)) = (Holder::listing(), problem.results(py));
        let (engine, instance, configuration) = match &problem.kind {
            Kind::Bundled(bundled, _) => {
                let (orders, configuration) = begin_on_worker(py, bundled.clone(), settings)?;
                (
                    Engine::OnWorker { orders, process: std::process::id() },
                    bundled.instance.clone(),
                    configuration,
                )
            }
            Kind::Python(rules) => {
                let puzzle =
                    Puzzle(Arc::new(Calls::new(rules.bind(py), holder.clone(), Some(&objects))?));
                let (search, configuration) = puzzle.request(py, &settings, |mut request| {
                    request.session.lists_states = true;
                    let configuration = request.configuration()?;
                    Ok((puzzle.search(&request.session, &configuration)?, configuration))
                })?;
                (Engine::Here(search), Arc::new(puzzle.instance()), configuration)
            }
        };
        let (engine, problem, objects) =
            (Mutex::new(engine), problem.name.clone(), objects.unbind());
        Ok(Self { engine, problem, instance, configuration, objects, holder })
    }

    /// With no settings, it only reports.
    fn run<'py>(
        &self,
        py: Python<'py>,
        settings: Option<Settings>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let run = move |search: &mut dyn Resumable, cancel: &CancelToken| {
            settings.iter().try_for_each(|it| search.run(&it.budget(Some(cancel))))?;
            search.report()
        };
        self.order(py, run, |results, run| {
            let mut run = self.configuration.label(run, &self.instance);
            (run.strategy, run.heuristic) = self.configuration.finishers(&run);
            results.report(&self.problem, &run)
        })
    }

    fn step<'py>(&self, py: Python<'py>, settings: Settings) -> PyResult<Vec<Bound<'py, PyTuple>>> {
        let step = move |search: &mut dyn Resumable, cancel: &CancelToken| {
            search.step(&settings.budget(Some(cancel)))
        };
        self.order(py, step, |results, events| events.iter().map(|it| results.event(it)).collect())
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.objects)?;
        self.holder.traverse(&visit)
    }
}

impl Search {
    fn order<'py, T: Send + 'static, U>(
        &self,
        py: Python<'py>,
        work: impl FnOnce(&mut dyn Resumable, &CancelToken) -> Result<T, statewalk::SearchError>
        + Send
        + 'static,
        convert: impl FnOnce(&Results<'py>, T) -> PyResult<U>,
    ) -> PyResult<U> {
        let is_busy = |_| SearchError::new_err("this search is already running");
        let (mut engine, cancel) = (self.engine.try_lock().map_err(is_busy)?, CancelToken::new());
        let results = Results(self.objects.bind(py).clone());
        match &mut *engine {
            Engine::Here(search) => {
                let answer = catching(py, || work(&mut **search, &cancel));
                let answer =
                    answer.and_then(|it| convert(&results, it.map_err(faults::exception)?));
                results.0.clear();
                answer
            }
            Engine::OnWorker { process, .. } if *process != std::process::id() => {
                Err(SearchError::new_err("this search belongs to the process that made it"))
            }
            Engine::OnWorker { orders, .. } => {
                let (token, (sender, answer)) = (cancel.clone(), mpsc::channel());
                _ = orders.send(Box::new(move |search| {
                    _ = sender.send((work(search, &token).map_err(Into::into), Vec::new()));
                }));
                convert(&results, worker::wait(py, answer, &cancel)?)
            }
        }
    }
}

/// Returns once the problem is prepared.
fn begin_on_worker(
    py: Python<'_>,
    bundled: Bundled,
    settings: Settings,
) -> PyResult<(Sender<Order>, Configuration)> {
    let (cancel, (sender, answer)) = (CancelToken::new(), mpsc::channel());
    let (token, (orders, received)) = (cancel.clone(), mpsc::channel::<Order>());
    worker::spawn(move || {
        let (machine, instance) = (Machine::default(), &bundled.instance);
        let serve = || {
            let mut request = bundled.request(&settings, &machine, &token)?;
            request.session.lists_states = true;
            let configuration = request.configuration()?;
            request.session.with_search(instance, &configuration, &mut |search| {
                _ = sender.send((Ok(configuration.clone()), machine.take_messages()));
                received.iter().for_each(|order| order(search));
            })
        };
        if let Err(failure) = serve() {
            _ = sender.send((Err(failure), machine.take_messages()));
        }
    })?;
    Ok((orders, worker::wait(py, answer, &cancel)?))
}
