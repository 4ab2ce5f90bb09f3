//! Counting: independent units of work, given to threads, shards and checkpoints.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

#[cfg(feature = "files")]
use super::checkpoint::Checkpoint;
use super::counter::SharedLimits;
use super::schedule::{Progress, Schedule};
use super::{Backtracking, ConstraintProblem, CountError, Counter, Shard, Work};
use crate::clock::Instant;
use crate::search::Limiter;
use crate::{Budget, CancelToken, StopReason};

/// The result of a count.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The exact count, or if stopped, the solutions found so far.
    pub solutions: u128,
    /// Why the count is incomplete, if it is.
    pub stop_reason: Option<StopReason>,
    /// Nodes expanded in this run. A tuned counter's nodes are its own.
    pub expanded: u64,
    /// Wall-clock time of this run.
    pub elapsed: Duration,
}

impl Tally {
    /// A count that was stopped before its work was divided.
    pub(crate) fn not_begun(reason: StopReason, began: Instant) -> Self {
        Self { solutions: 0, stop_reason: Some(reason), expanded: 0, elapsed: began.elapsed() }
    }
}

/// The settings of a count.
///
/// ```
/// use statewalk::constraint::Count;
/// use statewalk::problems::queens::Queens;
///
/// let queens = Queens::new(8)?;
/// assert_eq!(Count::new().solutions_of(&queens)?.solutions, 92);
/// // A count that reaches its limit is stopped; one that does not has proved uniqueness.
/// assert!(Count::new().limit(2).solutions_of(&queens)?.stop_reason.is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Count<'a> {
    budget: Budget,
    /// When the clock started, if that was before the counter was made.
    began: Option<Instant>,
    limit: Option<u64>,
    shard: Option<Shard>,
    #[cfg(feature = "files")]
    checkpoint: Option<(std::path::PathBuf, String)>,
    on_progress: Option<&'a (dyn Fn(u64, u64) + Sync)>,
}

impl<'a> Count<'a> {
    /// A whole count with no limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Limits time and expansions, and sets a cancel token. All threads share the expansions.
    /// A count holds next to no memory, so only a memory limit of zero stops one.
    #[must_use]
    pub fn within(self, budget: &Budget) -> Self {
        Self { budget: budget.clone(), ..self }
    }

    /// Stops at this many solutions.
    #[must_use]
    pub fn limit(self, solutions: u64) -> Self {
        Self { limit: Some(solutions), ..self }
    }

    /// Counts one part. The parts are the same on every machine, and their counts add up.
    #[must_use]
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard: Some(shard), ..self }
    }

    /// Saves progress in `path` about every second and when the count ends, and resumes from it.
    /// `job` must name all that affects the count, so that another job's file is refused.
    #[cfg(feature = "files")]
    #[must_use]
    pub fn checkpoint(self, path: impl Into<std::path::PathBuf>, job: impl Into<String>) -> Self {
        Self { checkpoint: Some((path.into(), job.into())), ..self }
    }

    /// Calls `report(done, total)` at the start and after each unit.
    #[must_use]
    pub fn on_progress(self, report: &'a (dyn Fn(u64, u64) + Sync)) -> Self {
        Self { on_progress: Some(report), ..self }
    }

    /// Counts time from `began`, so that it includes the making of the counter.
    pub(crate) fn since(self, began: Instant) -> Self {
        Self { began: Some(began), ..self }
    }

    /// Counts a problem's solutions on this thread.
    pub fn solutions_of(&self, problem: &impl ConstraintProblem) -> Result<Tally, CountError> {
        let began = Instant::now();
        match Backtracking::within(problem, &self.budget) {
            Ok(counter) => self.clone().since(began).run(&counter),
            Err(reason) => Ok(Tally::not_begun(reason, began)),
        }
    }

    /// Runs a counter on this thread.
    pub fn run(&self, counter: &dyn Counter) -> Result<Tally, CountError> {
        let counting = Counting::new(self, counter, 1)?;
        counting.work(counter);
        counting.finish()
    }

    /// Runs a counter on several threads.
    ///
    /// ```
    /// use statewalk::constraint::{Backtracking, Count};
    /// use statewalk::problems::queens::Queens;
    ///
    /// let tally = Count::new().run_parallel(&Backtracking::new(&Queens::new(10)?), 2)?;
    /// assert_eq!(tally.solutions, 724);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg(feature = "threads")]
    pub fn run_parallel(
        &self,
        counter: &(dyn Counter + Sync),
        threads: usize,
    ) -> Result<Tally, CountError> {
        if threads == 1 {
            return self.run(counter);
        }
        let pool = crate::search::threads::pool(threads)?;
        let counting = Counting::new(self, counter, pool.current_num_threads() as u64)?;
        pool.broadcast(|_| counting.work(counter));
        counting.finish()
    }
}

/// A count under way. It hands out turns, and keeps the sums.
struct Counting<'a> {
    settings: &'a Count<'a>,
    schedule: Schedule,
    began: Instant,
    limits: SharedLimits,
    totals: Mutex<Totals>,
    #[cfg(feature = "files")]
    checkpoint: Option<Checkpoint>,
}

struct Totals {
    progress: Progress,
    /// Turns that an earlier run left unfinished and no thread has taken yet.
    leftovers: Vec<u64>,
    /// Solutions in the turns that were stopped halfway. They are shown, but never saved.
    unsaved: u128,
    expanded: u64,
    stop_reason: Option<StopReason>,
}

impl<'a> Counting<'a> {
    fn new(settings: &'a Count, counter: &dyn Counter, threads: u64) -> Result<Self, CountError> {
        let began = settings.began.unwrap_or_else(Instant::now);
        let shard = settings.shard.unwrap_or(Shard::WHOLE);
        let schedule = Schedule::new(counter.units(), shard);
        #[cfg(feature = "files")]
        let (checkpoint, progress) = match &settings.checkpoint {
            Some((path, job)) => Checkpoint::open(path, job, counter, shard, schedule.turns)
                .map(|(file, progress)| (Some(file), progress))?,
            None => (None, Progress::default()),
        };
        #[cfg(not(feature = "files"))]
        let progress = Progress::default();

        let mut budget = settings.budget.clone();
        budget.time = budget.time.map(|limit| limit.saturating_sub(began.elapsed()));
        let limits = SharedLimits {
            clock: Limiter::new(&budget),
            stop: CancelToken::new(),
            expansions: budget.expansions.unwrap_or(u64::MAX).into(),
            threads,
            most_solutions: settings.limit,
            found: u64::try_from(progress.solutions).unwrap_or(u64::MAX).into(),
        };
        let stop_reason = match settings.limit {
            Some(limit) if progress.solutions >= limit.into() => Some(StopReason::Solutions),
            _ => (budget.memory == Some(0)).then_some(StopReason::Memory),
        };
        settings.on_progress.inspect(|report| report(progress.finished(), schedule.turns));
        let leftovers = progress.unfinished.clone();
        Ok(Self {
            settings,
            schedule,
            began,
            limits,
            totals: Totals { progress, leftovers, unsaved: 0, expanded: 0, stop_reason }.into(),
            #[cfg(feature = "files")]
            checkpoint,
        })
    }

    fn totals(&self) -> MutexGuard<'_, Totals> {
        self.totals.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take_turn(&self) -> Option<u64> {
        let Totals { progress, leftovers, stop_reason: None, .. } = &mut *self.totals() else {
            return None;
        };
        leftovers.pop().or_else(|| {
            let turn = Some(progress.next).filter(|&turn| turn < self.schedule.turns)?;
            progress.next += 1;
            progress.unfinished.push(turn);
            Some(turn)
        })
    }

    fn work(&self, counter: &dyn Counter) {
        let (mut work, mut count_unit) = (Work::new(&self.limits), counter.worker());
        while let Some(turn) = self.take_turn() {
            let result = self.schedule.unit(turn).map_or(Ok(()), |it| count_unit(it, &mut work));
            self.end_turn(turn, std::mem::take(&mut work.solutions), result);
        }
        self.totals().expanded += work.expanded();
    }

    fn end_turn(&self, turn: u64, solutions: u128, result: Result<(), StopReason>) {
        let mut totals = self.totals();
        if let Err(reason) = result {
            totals.unsaved += solutions;
            totals.stop_reason.get_or_insert(reason);
            return self.limits.stop.cancel();
        }
        totals.progress.solutions += solutions;
        totals.progress.unfinished.retain(|&other| other != turn);
        let finished = totals.progress.finished();
        drop(totals);
        self.settings.on_progress.inspect(|report| report(finished, self.schedule.turns));
        #[cfg(feature = "files")]
        if let Some(checkpoint) = &self.checkpoint
            && !checkpoint.save_if_due(|| self.totals().progress.clone())
        {
            // Going on unsaved would break the promise that little work is repeated.
            self.totals().stop_reason.get_or_insert(StopReason::Cancelled);
            self.limits.stop.cancel();
        }
    }

    fn finish(self) -> Result<Tally, CountError> {
        let totals = self.totals();
        #[cfg(feature = "files")]
        if let Some(checkpoint) = &self.checkpoint {
            checkpoint.close(&totals.progress)?;
        }
        let limit = self.settings.limit.map_or(u128::MAX, u128::from);
        Ok(Tally {
            solutions: (totals.progress.solutions + totals.unsaved).min(limit),
            stop_reason: totals.stop_reason,
            expanded: totals.expanded,
            elapsed: self.began.elapsed(),
        })
    }
}
