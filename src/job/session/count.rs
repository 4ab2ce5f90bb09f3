//! Counting a constraint problem's solutions, or a path problem's cheapest paths.

use super::solve::NO_PATHS;
use super::{Need, Session};
use crate::StopReason;
use crate::clock::Instant;
use crate::constraint::{Count, Counter, Tally};
use crate::job::erased::Kind;
use crate::job::failure::refuse;
use crate::job::{CountRequest, Failure, Instance, PathCount};

/// The result of a count, or of one shard of it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "kit", derive(serde::Deserialize))]
#[non_exhaustive]
pub struct Counted {
    /// The problem's name.
    pub problem: String,
    /// The instance's name.
    pub instance: String,
    /// `counted` or `stopped`.
    pub status: String,
    /// Why it was stopped.
    pub reason: Option<String>,
    /// The exact count, or if it was stopped, the solutions found so far.
    pub solutions: u128,
    /// The method that counted, which `auto` chose.
    pub method: String,
    /// The threads that counted.
    pub threads: u64,
    /// Which part it is, if it is not the whole.
    pub shard: Option<String>,
    /// The time of the count.
    pub seconds: f64,
    /// How the work was divided. Only shards that agree on it add up.
    pub split: String,
    /// All that affects the count. Shards must agree on this too.
    pub job: String,
}

impl Counted {
    /// The `split` of a count that was stopped before its work was divided.
    pub(crate) const NOT_SPLIT: &str = "none:0";
    /// What ends the `job` of a fundamental count.
    pub(crate) const FUNDAMENTAL: &str = " fundamental";
}

impl Session<'_> {
    /// Counts the solutions of a constraint problem.
    pub fn count(
        &self,
        instance: &Instance,
        request: &CountRequest<'_>,
    ) -> Result<Counted, Failure> {
        let method = self.about.method(request.method.unwrap_or("auto"))?;
        let solver = self.about.solver(method);
        match &instance.counter {
            Some(prepare) if method != "generic" => {
                let (method, counter) =
                    prepare(&CountRequest { method: Some(method), ..*request })?;
                self.count_with(Ok(&*counter), method, Instant::now(), instance, request)
            }
            _ if request.is_fundamental => {
                refuse("the generic counter knows no symmetries, so it cannot honour --fundamental")
            }
            None if solver.is_some() && instance.solver.is_none() => {
                refuse(format!("{method} cannot count this instance"))
            }
            _ => self.count_generically(instance, solver.filter(|_| self.about.is_model), request),
        }
    }

    fn count_generically(
        &self,
        instance: &Instance,
        settings: Option<&str>,
        request: &CountRequest<'_>,
    ) -> Result<Counted, Failure> {
        self.with_job(instance, settings.unwrap_or("none"), Need::Everything, |job, limits| {
            let Kind::Constraint(problem) = job.kind() else {
                return refuse("this instance is not a constraint problem");
            };
            let (began, counter) = (Instant::now(), problem.counter(&limits.budget));
            let counter = counter.as_deref().map_err(|reason| *reason);
            self.count_with(counter, settings.unwrap_or("generic"), began, instance, request)
        })
    }

    fn count_with(
        &self,
        counter: Result<&(dyn Counter + Sync), StopReason>,
        method: &str,
        began: Instant,
        instance: &Instance,
        request: &CountRequest<'_>,
    ) -> Result<Counted, Failure> {
        let kind = if request.is_fundamental { Counted::FUNDAMENTAL } else { "" };
        let job = format!("{} {}{kind}", self.about.name, instance.identity);
        let progress = self.host.progress("counting");
        let report = |done: u64, total: u64| progress.set(done, total);
        let count =
            Count::new().within(&self.run_limits().budget).since(began).on_progress(&report);
        let count = request.limit.into_iter().fold(count, Count::limit);
        let count = request.shard.into_iter().fold(count, Count::shard);
        let count = match request.checkpoint {
            #[cfg(feature = "files")]
            Some(path) => count.checkpoint(path, &job),
            #[cfg(not(feature = "files"))]
            Some(_) => return refuse("a checkpoint needs the feature `files`"),
            None => count,
        };
        let threads = if cfg!(feature = "threads") { self.threads } else { 1 };
        let tally = match counter {
            #[cfg(feature = "threads")]
            Ok(counter) => count.run_parallel(counter, threads)?,
            #[cfg(not(feature = "threads"))]
            Ok(counter) => count.run(counter)?,
            Err(reason) => Tally::not_begun(reason, began),
        };
        Ok(Counted {
            problem: self.about.name.clone(),
            instance: instance.name.clone(),
            status: if tally.stop_reason.is_none() { "counted" } else { "stopped" }.to_owned(),
            reason: tally.stop_reason.map(|reason| reason.to_string()),
            solutions: tally.solutions,
            method: method.to_owned(),
            threads: threads as u64,
            shard: request.shard.map(|shard| shard.to_string()),
            seconds: tally.elapsed.as_secs_f64(),
            split: counter.map_or(Counted::NOT_SPLIT.to_owned(), |it| {
                format!("{}:{}", it.split(), it.units())
            }),
            job,
        })
    }

    /// Counts the cheapest paths of a path problem, up to a limit. `None` is the usual heuristic.
    pub fn count_paths(
        &self,
        instance: &Instance,
        heuristic: Option<&str>,
        limit: Option<u64>,
    ) -> Result<PathCount, Failure> {
        self.refuse_rewards("count")?;
        let heuristic = self.about.heuristic_for(instance, heuristic)?;
        let count = self.with_job(instance, &heuristic, Need::Everything, |job, limits| {
            let (Kind::Path(problem), began) = (job.kind(), Instant::now()) else {
                return Err(NO_PATHS.into());
            };
            let count = problem.count(&limits.budget, limit)?;
            Ok(PathCount { seconds: began.elapsed().as_secs_f64(), ..count })
        });
        let stopped = |limit| PathCount::stopped(crate::PathsError::Stopped(limit));
        let count = count.or_else(|failure| self.limit_reached(failure).map(stopped))?;
        Ok(PathCount { heuristic, ..count })
    }
}
