//! A request's keywords, as a session's settings.

use std::time::Duration;

use pyo3::prelude::*;
use statewalk::job::Session;
use statewalk::{Budget, CancelToken, Cycles};

/// A `statewalk._options.Settings`, which has checked them.
#[derive(Clone, FromPyObject)]
pub struct Settings {
    pub strategy: Option<String>,
    pub heuristic: Option<String>,
    pub time_limit: Option<f64>,
    max_expanded: Option<u64>,
    memory_limit: Option<f64>,
    max_depth: Option<u64>,
    #[pyo3(attribute("cost_bound"))]
    max_cost: Option<String>,
    cycles: Option<String>,
    pub threads: Option<usize>,
    seed: u64,
}

impl Settings {
    pub fn memory(&self) -> usize {
        self.memory_limit.map_or(usize::MAX, |mebibytes| (mebibytes * f64::from(1 << 20)) as usize)
    }

    pub fn budget(&self, cancel: Option<&CancelToken>) -> Budget {
        let time =
            self.time_limit.map(|it| Duration::try_from_secs_f64(it).unwrap_or(Duration::MAX));
        let budget = time.into_iter().fold(Budget::new().memory(self.memory()), Budget::time);
        let budget = self.max_expanded.into_iter().fold(budget, Budget::expansions);
        cancel.into_iter().fold(budget, Budget::cancel)
    }

    /// Only a bundled problem has a token, and only that may take several threads.
    pub fn apply(&self, session: &mut Session<'_>, cancel: Option<&CancelToken>) {
        session.limits.budget = self.budget(cancel);
        session.limits.max_depth = self.max_depth;
        session.limits.max_cost = self.max_cost.as_ref().and_then(|bound| bound.parse().ok());
        session.seed = self.seed;
        session.cycles = self.cycles.as_deref().map(|name| match name {
            "table" => Cycles::Table,
            "path" => Cycles::Path,
            _ => Cycles::Undo,
        });
        if cancel.is_some() {
            let cores = || std::thread::available_parallelism().map_or(1, usize::from);
            session.threads = self.threads.unwrap_or_else(cores);
        }
    }
}
