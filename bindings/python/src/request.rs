//! One request on one instance of any problem.

use std::sync::{Arc, LazyLock};

use pyo3::prelude::*;
use statewalk::job::{Catalogue, Configuration, Failure, Host, Instance, Session, Silent};
use statewalk::lab::Run;
use statewalk::{CancelToken, InputError, problems};

use crate::callbacks::catching;
use crate::faults;
use crate::puzzle::Puzzle;
use crate::settings::Settings;

pub struct Request<'a> {
    pub session: Session<'a>,
    pub instance: &'a Instance,
    pub settings: &'a Settings,
    /// `None` for a bundled problem.
    pub puzzle: Option<&'a Puzzle>,
}

impl Request<'_> {
    pub fn heuristic(&self) -> Option<&str> {
        self.settings.heuristic.as_deref()
    }

    /// The strategy and the heuristic that were asked for.
    pub fn configuration(&self) -> Result<Configuration, InputError> {
        let strategy = self.settings.strategy.as_deref();
        self.on_threads(&self.session.configuration(self.instance, strategy, self.heuristic())?)
    }

    pub fn on_threads(&self, serial: &Configuration) -> Result<Configuration, InputError> {
        serial.on_threads(self.settings.threads.unwrap_or(1))
    }

    pub fn comparison(
        &self,
        strategies: &[String],
        heuristics: &[String],
    ) -> Result<Vec<Configuration>, InputError> {
        let [strategies, heuristics] =
            [strategies, heuristics].map(|names| Vec::from_iter(names.iter().map(String::as_str)));
        let serial = self.session.comparison(self.instance, &strategies, &heuristics)?;
        if let ([strategy, ..], [heuristic, ..]) = (&strategies[..], &heuristics[..])
            && serial.iter().all(|it| it.names().1 == "none")
        {
            // A comparison drops a heuristic that no strategy can use, and this refuses it.
            self.session.configuration(self.instance, Some(strategy), Some(heuristic))?;
        }
        serial.iter().map(|it| self.on_threads(it)).collect()
    }

    /// Makes one search.
    pub fn solve(&self, configuration: &Configuration) -> Result<Run, Failure> {
        match self.puzzle {
            Some(puzzle) => {
                Ok(configuration.label(puzzle.solve(&self.session, configuration)?, self.instance))
            }
            None => self.session.solve(self.instance, configuration),
        }
    }
}

impl Puzzle {
    /// Makes a request on this thread.
    pub fn request<T>(
        &self,
        py: Python<'_>,
        settings: &Settings,
        work: impl FnOnce(Request<'_>) -> Result<T, Failure>,
    ) -> PyResult<T> {
        let (catalogue, instance) = (Catalogue::new().with(self.clone()), &self.instance());
        let mut session = catalogue.open(&self.0.name, &Silent).map_err(faults::exception)?;
        settings.apply(&mut session, None);
        let request = Request { session, instance, settings, puzzle: Some(self) };
        catching(py, || work(request))?.map_err(faults::exception)
    }
}

pub static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(problems::catalogue);

/// One instance of a bundled problem.
#[derive(Clone)]
pub struct Bundled {
    pub problem: String,
    pub instance: Arc<Instance>,
}

impl Bundled {
    pub fn request<'a>(
        &'a self,
        settings: &'a Settings,
        host: &'a dyn Host,
        cancel: &CancelToken,
    ) -> Result<Request<'a>, InputError> {
        let mut session = CATALOGUE.open(&self.problem, host)?;
        settings.apply(&mut session, Some(cancel));
        Ok(Request { session, instance: &self.instance, settings, puzzle: None })
    }
}
