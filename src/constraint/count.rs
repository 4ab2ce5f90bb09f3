//! Counting: independent units of work, dealt to threads, shards and checkpoints.

#[cfg(feature = "files")]
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

#[cfg(feature = "files")]
use super::checkpoint::Checkpoint;
use super::schedule::{Progress, Schedule};
use super::{Backtracking, ConstraintProblem, Shard};
use crate::search::Meter;
use crate::{Budget, CancelToken, SearchError, StopReason};

/// Counts one unit, and reports to its [`Work`] as it goes.
pub type UnitCounter<'a> = Box<dyn FnMut(u64, &mut Work<'_>) -> Result<(), StopReason> + 'a>;

/// A count divided into independent units. [`Backtracking`] is one for any problem; implement this
/// for a hand-tuned one, and [`Count`] gives it threads, limits, shards and checkpoints.
pub trait Counter {
    /// Names the way the work is divided. Counters with one name must agree on every unit's count,
    /// so that their checkpoints and shards can be mixed.
    fn split(&self) -> String;

    /// How many units there are.
    fn units(&self) -> u64;

    /// What one thread runs on each of its units. It may own scratch memory.
    fn worker(&self) -> UnitCounter<'_>;
}

/// A unit's link to its count. Pass each error up with `?`. After one, `expand` always fails.
pub struct Work<'a> {
    /// Holds this thread's current ration of expansions.
    meter: Meter,
    rations: &'a Rations,
    /// Expansions paid for by earlier rations.
    spent_before: u64,
    solutions: u128,
    /// The limit on solutions, and the number found by all threads.
    limit: Option<(u64, &'a AtomicU64)>,
}

impl Work<'_> {
    /// Pays for expansions, or says why the unit must stop. Call it at least every millisecond.
    #[inline]
    pub fn expand(&mut self, nodes: u64) -> Result<(), StopReason> {
        self.meter.spend(nodes).or_else(|reason| self.expand_on_a_new_ration(nodes, reason))
    }

    #[cold]
    fn expand_on_a_new_ration(&mut self, nodes: u64, reason: StopReason) -> Result<(), StopReason> {
        if reason != StopReason::Expansions {
            return Err(reason);
        }
        self.spent_before += self.meter.spent();
        self.meter = self.meter.share(self.rations.draw(self.meter.overdraft()), 0);
        self.meter.spend(nodes)
    }

    /// Adds solutions, or says that there are enough.
    #[inline]
    pub fn found(&mut self, solutions: u64) -> Result<(), StopReason> {
        self.solutions += u128::from(solutions);
        match self.limit {
            Some((limit, all))
                if all.fetch_add(solutions, Ordering::Relaxed).saturating_add(solutions)
                    >= limit =>
            {
                self.meter.exhaust();
                Err(StopReason::Solutions)
            }
            _ => Ok(()),
        }
    }
}

/// The expansions that no thread has drawn yet. Threads work at different speeds, so even shares
/// would let the fastest stop the count with most of its budget unspent.
struct Rations {
    left: Mutex<u64>,
    threads: u64,
}

impl Rations {
    /// A small part of what is left once `overdraft` is paid; 0 if nothing is.
    fn draw(&self, overdraft: u64) -> u64 {
        let mut left = self.left.lock().unwrap_or_else(PoisonError::into_inner);
        *left = left.saturating_sub(overdraft);
        let ration = left.div_ceil(64 * self.threads);
        *left -= ration;
        ration
    }
}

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

/// Why a count could not run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CountError {
    /// The threads could not be started.
    #[error(transparent)]
    Threads(#[from] SearchError),
    /// The checkpoint cannot be read or written, is damaged, or belongs to another job.
    #[error("checkpoint {}: {cause}", path.display())]
    #[non_exhaustive]
    Checkpoint {
        /// The file, which is left as it was.
        path: std::path::PathBuf,
        /// What is wrong with it.
        cause: String,
    },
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
#[derive(Default)]
pub struct Count<'a> {
    budget: Budget,
    limit: Option<u64>,
    shard: Option<Shard>,
    #[cfg(feature = "files")]
    checkpoint: Option<(PathBuf, String)>,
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
    pub fn checkpoint(self, path: impl Into<PathBuf>, job: impl Into<String>) -> Self {
        Self { checkpoint: Some((path.into(), job.into())), ..self }
    }

    /// Calls `report(done, total)` at the start and after each unit.
    #[must_use]
    pub fn on_progress(self, report: &'a (dyn Fn(u64, u64) + Sync)) -> Self {
        Self { on_progress: Some(report), ..self }
    }

    /// Counts a problem's solutions on this thread.
    pub fn solutions_of(&self, problem: &impl ConstraintProblem) -> Result<Tally, CountError> {
        self.run(&Backtracking::new(problem))
    }

    /// Runs a counter on this thread.
    pub fn run(&self, counter: &dyn Counter) -> Result<Tally, CountError> {
        let dealer = Dealer::new(self, counter, 1)?;
        dealer.work(counter);
        dealer.finish()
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
        let pool = crate::threads::pool(threads)?;
        let dealer = Dealer::new(self, counter, threads as u64)?;
        pool.broadcast(|_| dealer.work(counter));
        dealer.finish()
    }
}

/// Hands out turns, and keeps the sums.
struct Dealer<'a> {
    settings: &'a Count<'a>,
    schedule: Schedule,
    began: Instant,
    meter: Meter,
    rations: Rations,
    /// The first thread to stop stops the rest.
    stop: CancelToken,
    found_by_all: AtomicU64,
    books: Mutex<Books>,
    #[cfg(feature = "files")]
    checkpoint: Option<Checkpoint>,
}

#[derive(Default)]
struct Books {
    progress: Progress,
    /// Turns that an earlier run left unfinished and no thread has taken yet.
    leftovers: Vec<u64>,
    /// Solutions in the turns that were stopped halfway. They are shown, but never saved.
    unsaved: u128,
    expanded: u64,
    stop_reason: Option<StopReason>,
}

impl<'a> Dealer<'a> {
    fn new(
        settings: &'a Count<'a>,
        counter: &dyn Counter,
        threads: u64,
    ) -> Result<Self, CountError> {
        let (began, shard) = (Instant::now(), settings.shard.unwrap_or(Shard::WHOLE));
        let schedule = Schedule::new(counter.units(), shard);
        #[cfg(feature = "files")]
        let (checkpoint, progress) = match &settings.checkpoint {
            Some((path, job)) => Checkpoint::open(path, job, counter, shard, schedule.turns())
                .map(|(file, progress)| (Some(file), progress))?,
            None => (None, Progress::default()),
        };
        #[cfg(not(feature = "files"))]
        let progress = Progress::default();

        let stop = CancelToken::new();
        let has_enough =
            settings.limit.is_some_and(|limit| progress.solutions >= u128::from(limit));
        let has_no_memory = settings.budget.memory == Some(0);
        settings.on_progress.inspect(|report| report(progress.finished(), schedule.turns()));
        Ok(Self {
            settings,
            schedule,
            began,
            meter: Meter::new(&settings.budget).also_stopped_by(&stop),
            rations: Rations {
                left: Mutex::new(settings.budget.expansions.unwrap_or(u64::MAX)),
                threads,
            },
            stop,
            found_by_all: AtomicU64::new(u64::try_from(progress.solutions).unwrap_or(u64::MAX)),
            books: Mutex::new(Books {
                leftovers: progress.unfinished.clone(),
                progress,
                stop_reason: has_enough
                    .then_some(StopReason::Solutions)
                    .or(has_no_memory.then_some(StopReason::Memory)),
                ..Books::default()
            }),
            #[cfg(feature = "files")]
            checkpoint,
        })
    }

    fn books(&self) -> MutexGuard<'_, Books> {
        self.books.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take_turn(&self) -> Option<u64> {
        let Books { progress, leftovers, stop_reason: None, .. } = &mut *self.books() else {
            return None;
        };
        leftovers.pop().or_else(|| {
            let turn = Some(progress.next).filter(|&turn| turn < self.schedule.turns())?;
            progress.next += 1;
            progress.unfinished.push(turn);
            Some(turn)
        })
    }

    fn work(&self, counter: &dyn Counter) {
        let mut work = Work {
            meter: self.meter.share(0, 0),
            rations: &self.rations,
            spent_before: 0,
            solutions: 0,
            limit: self.settings.limit.map(|limit| (limit, &self.found_by_all)),
        };
        let mut count_unit = counter.worker();
        while let Some(turn) = self.take_turn() {
            let result =
                self.schedule.unit(turn).map_or(Ok(()), |unit| count_unit(unit, &mut work));
            self.end_turn(turn, std::mem::take(&mut work.solutions), result);
        }
        self.books().expanded += work.spent_before + work.meter.spent();
    }

    fn end_turn(&self, turn: u64, solutions: u128, result: Result<(), StopReason>) {
        let mut books = self.books();
        if let Err(reason) = result {
            books.unsaved += solutions;
            books.stop_reason.get_or_insert(reason);
            return self.stop.cancel();
        }
        books.progress.solutions += solutions;
        books.progress.unfinished.retain(|&other| other != turn);
        let finished = books.progress.finished();
        drop(books);
        self.settings.on_progress.inspect(|report| report(finished, self.schedule.turns()));
        #[cfg(feature = "files")]
        if let Some(checkpoint) = &self.checkpoint
            && !checkpoint.save_if_due(|| self.books().progress.clone())
        {
            // Going on unsaved would break the promise that little work is repeated.
            self.books().stop_reason.get_or_insert(StopReason::Cancelled);
            self.stop.cancel();
        }
    }

    fn finish(self) -> Result<Tally, CountError> {
        let books = self.books();
        #[cfg(feature = "files")]
        if let Some(checkpoint) = &self.checkpoint {
            checkpoint.close(&books.progress)?;
        }
        let limit = self.settings.limit.map_or(u128::MAX, u128::from);
        Ok(Tally {
            solutions: (books.progress.solutions + books.unsaved).min(limit),
            stop_reason: books.stop_reason,
            expanded: books.expanded,
            elapsed: self.began.elapsed(),
        })
    }
}
