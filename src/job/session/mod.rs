//! One problem at work: its settings, and preparing its instances within them.

mod configuration;
mod count;
mod folders;
mod inspect;
mod names;
mod pausing;
mod reading;
mod solve;
mod titles;
mod turns;

use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

pub use configuration::Configuration;
pub use count::Counted;
#[cfg(feature = "kit")]
pub(crate) use reading::Files;
pub use solve::Many;

use super::erased::{Aim, Choice, Plan, Runnable};
use super::plugin::{LatestTables, Options};
use super::{About, Failure, Host, Instance, Plugin, Request};
use crate::derived::Ladder;
use crate::lab::Limits;
use crate::{CancelToken, Cycles, InputError, StopReason};

/// One problem of a [`Catalogue`](super::Catalogue), with the settings under which its instances
/// are read and run. Several threads may run them at once.
pub struct Session<'a> {
    /// The problem's description.
    pub about: &'a About,
    /// What each run may spend. Its time applies once more to preparing a heuristic.
    pub limits: Limits,
    /// The threads for preparing, counting and exploring; at first 1, so that none is spawned.
    pub threads: usize,
    /// How many runs divide the limit on memory between them; at first 1.
    pub runs_at_once: usize,
    /// The time for a run if the limits set none. It does not limit preparation.
    pub usual_time: Option<Duration>,
    /// Whether the [quickest](Self::quickest) searches spend the rest of a time limit on better solutions; at first on.
    pub improves: bool,
    /// Fixes anything random.
    pub seed: u64,
    /// Overrides how a repeated state is recognised.
    pub cycles: Option<Cycles>,
    /// Whether each solution gets a [drawing](crate::lab::Run::drawing).
    pub draws: bool,
    /// Whether each path gets its [states](crate::lab::Run::states).
    pub lists_states: bool,
    pub(crate) plugin: &'a dyn Plugin,
    pub(crate) options: Options,
    host: &'a dyn Host,
    derived: LatestTables,
    ladder: Ladder,
}

/// Whether a request needs every state and path, or only the cheapest solution.
#[derive(Clone, Copy, PartialEq)]
enum Need {
    Cheapest,
    Everything,
}

impl<'a> Session<'a> {
    pub(super) fn new(about: &'a About, plugin: &'a dyn Plugin, host: &'a dyn Host) -> Self {
        Self {
            about,
            limits: Limits::default(),
            threads: 1,
            runs_at_once: 1,
            usual_time: None,
            improves: true,
            seed: 0,
            cycles: None,
            draws: false,
            lists_states: false,
            plugin,
            options: Options::new(),
            host,
            derived: LatestTables::default(),
            ladder: Ladder::default(),
        }
    }

    /// Gives one of the problem's [own options](About::options), for what is read from now on.
    /// A flag's value is empty. An option that repeats keeps its earlier values.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), InputError> {
        let offered = &self.about.options;
        let unknown = || InputError::unknown("option", name, offered.iter().map(|it| &it.name));
        let option = offered.iter().find(|option| option.name == name).ok_or_else(unknown)?;
        let values = self.options.entry(name.to_owned()).or_default();
        values.retain(|_| option.repeats);
        values.push(value.to_owned());
        Ok(())
    }

    /// The limits of one run.
    pub(crate) fn run_limits(&self) -> Limits {
        let mut limits = self.limits.clone();
        limits.budget.time = limits.budget.time.or(self.usual_time);
        limits.budget.memory = limits.budget.memory.map(|bytes| bytes / self.runs_at_once.max(1));
        limits
    }

    /// With rewards, stopping is one more move to the engine.
    fn search_limits(&self) -> Limits {
        let limits = self.run_limits();
        let max_depth = limits.max_depth.map(|it| it.saturating_add(self.about.has_rewards.into()));
        Limits { max_depth, ..limits }
    }

    fn plan<'c>(&self, strategy: &'c Choice, limits: Limits) -> Plan<'c> {
        Plan {
            strategy,
            limits,
            threads: 1,
            seed: self.seed,
            draws: self.draws,
            lists_states: self.lists_states,
            tables: None,
            aim: Aim::Verdict,
            shortens: false,
        }
    }

    /// Is cancelled with the session, or when preparing has taken too long.
    fn preparation_token(&self) -> CancelToken {
        let budget = &self.limits.budget;
        budget.cancel.clone().unwrap_or_default().expiring_after(budget.time)
    }

    /// Prepares a problem, and gives it to `run` with the limits that its tables leave. Every request
    /// passes here, so that none can answer for a problem that has failed.
    fn with_job<T>(
        &self,
        instance: &Instance,
        heuristic: &str,
        need: Need,
        run: impl FnOnce(&dyn Runnable, Limits) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let (job, limits) = self.prepare(instance, heuristic, need)?;
        let answer = run(&*job, limits);
        job.failure().map_or(answer, |failure| Err(failure.into()))
    }

    /// Refuses what is defined only for costs.
    fn refuse_rewards(&self, what: &str) -> Result<(), InputError> {
        match self.about.has_rewards {
            true => Err(InputError::new(format!(
                "{what} needs costs, and {} has rewards",
                self.about.name
            ))),
            false => Ok(()),
        }
    }

    fn prepare(
        &self,
        instance: &Instance,
        heuristic: &str,
        need: Need,
    ) -> Result<(Box<dyn Runnable>, Limits), Failure> {
        let (mut limits, cancel) = (self.search_limits(), self.preparation_token());
        let (is_out_of_memory, held) = (AtomicBool::new(false), AtomicUsize::new(0));
        let (heuristic, parameter) = self.about.split_heuristic(heuristic);
        let job = (instance.prepare)(&Request {
            heuristic,
            parameter,
            seed: self.seed,
            threads: self.threads,
            cancel: &cancel,
            memory: limits.budget.memory.unwrap_or(usize::MAX),
            shared_memory: self.limits.budget.memory.unwrap_or(usize::MAX),
            is_exhaustive: need == Need::Everything,
            host: self.host,
            held: &held,
            is_out_of_memory: &is_out_of_memory,
            derived: &self.derived,
        });
        let is_cancelled = || limits.budget.cancel.as_ref().is_some_and(CancelToken::is_cancelled);
        let job = job.map_err(|error| match error {
            _ if is_out_of_memory.into_inner() => Failure::OutOfMemory(error),
            _ if cancel.is_cancelled() && !is_cancelled() => Failure::OutOfTime(error),
            _ => error.into(),
        })?;
        limits.budget.memory =
            limits.budget.memory.map(|all| all.saturating_sub(held.into_inner()));
        Ok((job.0, limits))
    }

    /// The limit that ended a preparation, which the host is told of. Any other failure stays one.
    fn limit_reached(&self, failure: Failure) -> Result<StopReason, Failure> {
        let Some(limit) = failure.limit() else { return Err(failure) };
        self.host.say(&failure.to_string());
        Ok(limit)
    }
}
