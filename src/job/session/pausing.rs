//! Searches that a front pauses and steps.

use super::{Configuration, Need, Session};
use crate::Show;
use crate::job::failure::refuse;
use crate::job::{Failure, Instance, Resumable, Setup};

impl Session<'_> {
    /// Begins a search within the bounds on depth and cost, and lends it to `then`. It is one search on one
    /// thread: no other follows it, and `auto` derives no tables.
    pub fn with_search(
        &self,
        instance: &Instance,
        configuration: &Configuration,
        then: &mut dyn FnMut(&mut dyn Resumable),
    ) -> Result<(), Failure> {
        let Some((strategy, heuristic)) = self.as_path(configuration) else {
            return refuse(format!("{} cannot pause; try --strategy dfs", configuration.choice));
        };
        self.with_job(instance, heuristic, Need::Cheapest, |job, limits| {
            let memory = self.run_limits().budget.memory.zip(limits.budget.memory);
            let held = memory.map_or(0, |(all, left)| all - left);
            then(&mut *job.begin(&self.plan(&strategy, limits), held)?);
            Ok(())
        })
    }

    /// The same for a problem that the front has made itself, with the configuration's heuristic. This search owns
    /// its problem, and can move between threads.
    pub fn sendable_search<P>(
        &self,
        setup: Setup<P>,
        configuration: &Configuration,
    ) -> Result<Box<dyn Resumable + Send>, Failure>
    where
        P: Show<State: Send, Code: Send, Action: Send> + Send + 'static,
    {
        Ok(setup.begin_sendable(&self.plan(&configuration.choice, self.search_limits()))?)
    }
}
