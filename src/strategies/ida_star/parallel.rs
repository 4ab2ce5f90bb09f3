//! IDA* on several threads.
//!
//! Workers run the ordinary loop in rounds of a fixed number of expansions. Between rounds, an idle
//! worker takes half of the tallest stack, and the next pass begins when all are idle. Nothing is
//! shared during a round, so the path and the counters repeat from run to run.
//!
//! There is one worker more than there are threads, and they take short turns, so a slow core holds up
//! no round. Many more would balance as well, but would search more nodes before the first solution.

use std::collections::VecDeque;
use std::mem;
use std::sync::{Mutex, PoisonError};

use rayon_core::ThreadPool;

use super::{ByF, IdaStar, IterativeDeepening};
use crate::cost::Arithmetic;
use crate::search::{Algorithm, Child, Driver, Ending, EventIds, Halt, Share};
use crate::strategies::Cycles;
use crate::{Cost, Guarantees, Problem, SearchError, StopReason};

/// Short rounds spread new work quickly; long ones make the wait between rounds negligible.
const SHORTEST_ROUND: u64 = 1 << 6;
const LONGEST_ROUND: u64 = 1 << 19;
const TURN: u64 = 1 << 14;
const OUT_OF_EXPANSIONS: Ending = Ending::Paused(StopReason::Expansions);

/// [`IdaStar`] across threads, with the same guarantees. See [`IdaStar::threads`].
#[derive(Clone, Copy, Debug)]
pub struct ParallelIdaStar {
    serial: IdaStar,
    threads: usize,
}

impl IdaStar {
    /// IDA* on this many threads, for a problem that is `Sync`. An observed search uses one.
    pub fn threads(self, threads: usize) -> ParallelIdaStar {
        ParallelIdaStar { serial: self, threads }
    }
}

impl ParallelIdaStar {
    const GUARANTEES: Guarantees = IdaStar::GUARANTEES;
}

strategy!(ParallelIdaStar, for Shared, |self, problem|
    name: "ida-star",
    begin: {
        if self.serial.cycles == Some(Cycles::Table) {
            let refusal = "threads share no table: check cycles by path or by undo";
            return Err(SearchError::Unsupported(refusal));
        }
        let pool = crate::search::threads::pool(self.threads)?;
        let workers = (0..self.threads + usize::from(self.threads > 1))
            .map(|_| Worker { passes: self.serial.passes(problem), share: Share::new(), allowance: 0 });
        Workers { workers: workers.collect(), pool, round: SHORTEST_ROUND }
    }
);

/// A problem that threads can share.
pub trait Shared: Problem<State: Send, Code: Send, Action: Send> + Sync {}

impl<P: Problem<State: Send, Code: Send, Action: Send> + Sync> Shared for P {}

/// Aligned so that no two workers write to one cache line.
#[repr(align(128))]
struct Worker<P: Problem> {
    passes: IterativeDeepening<P, ByF>,
    share: Share<P>,
    /// Expansions left in this round. A pause keeps them, so that it does not move the round's end.
    allowance: u64,
}

impl<P: Problem> Worker<P> {
    /// Whether its part of this round is unfinished.
    fn is_busy(&self) -> bool {
        self.allowance > 0
            || (self.passes.pending.interrupted.is_some() && !self.share.has_failed())
    }

    fn waiting(&self) -> usize {
        self.passes.pending.stack.len()
    }

    fn take_turn(&mut self, problem: &P) -> Ending {
        let work = &mut |driver: &mut Driver<'_, P>| self.passes.search_waiting_nodes(driver);
        let (ending, spent) = self.share.run(problem, TURN, work);
        self.allowance =
            if matches!(ending, Ending::Paused(_)) { self.allowance - spent } else { 0 };
        ending
    }

    /// Hands every other waiting node to an idle worker, which gets about half of each depth's work.
    fn share_with(&mut self, idle: &mut Self) {
        idle.passes.threshold = self.passes.threshold;
        let (busy, idle) = (&mut self.passes.pending, &mut idle.passes.pending);
        idle.path = busy.path.clone();
        for (place, node) in mem::take(&mut busy.stack).into_iter().enumerate() {
            if place % 2 == 0 { &mut idle.stack } else { &mut busy.stack }.push(node);
        }
    }
}

struct Workers<P: Problem> {
    workers: Vec<Worker<P>>,
    pool: ThreadPool,
    round: u64,
}

impl<P: Shared> Workers<P> {
    /// Shares out the work and the allowance for a round. False if the pass is over.
    fn begin_round(&mut self) -> bool {
        let mut was_idle = false;
        for idle in 0..self.workers.len() {
            if self.workers[idle].waiting() == 0 {
                was_idle = true;
                let tallest = (0..self.workers.len())
                    .max_by_key(|&index| self.workers[index].waiting())
                    .unwrap_or(idle);
                if let Ok([idle, tallest]) = self.workers.get_disjoint_mut([idle, tallest])
                    && tallest.waiting() > 1
                {
                    tallest.share_with(idle);
                }
            }
        }
        self.round = if was_idle { self.round / 2 } else { self.round * 2 }
            .clamp(SHORTEST_ROUND, LONGEST_ROUND);
        for worker in &mut self.workers {
            worker.allowance = if worker.waiting() == 0 { 0 } else { self.round };
        }
        self.workers.iter().any(|worker| worker.allowance > 0)
    }

    fn finish_rounds(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        while self.workers.iter().any(Worker::is_busy) || self.begin_round() {
            self.work(driver)?;
        }
        Ok(())
    }

    /// Runs every worker until its allowance is spent, or the budget.
    fn work(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        let (problem, count) = (driver.problem(), self.workers.len());
        let mut unshared = driver.expansions_left();
        for worker in &mut self.workers {
            let expansions = worker.allowance.min(unshared);
            unshared -= expansions;
            driver.allot(&mut worker.share, expansions, count);
        }
        let mut endings = vec![Ending::Exhausted; count];
        let turns = self.workers.iter_mut().zip(&mut endings);
        let turns = Mutex::new(VecDeque::from_iter(turns.filter(|(worker, _)| worker.is_busy())));
        let queue = || turns.lock().unwrap_or_else(PoisonError::into_inner);
        let next = || queue().pop_front();
        self.pool.broadcast(|_| {
            while let Some((worker, ending)) = next() {
                *ending = worker.take_turn(problem);
                if *ending == OUT_OF_EXPANSIONS && worker.share.expansions_left() > 0 {
                    queue().push_back((worker, ending));
                }
            }
        });

        driver.add_up(&mut self.shares());
        let unfinished = self.workers.iter().zip(endings).find(|(worker, _)| worker.is_busy());
        match unfinished.map(|(_, ending)| ending) {
            // A worker ran dry with expansions in hand, which the others can have.
            Some(OUT_OF_EXPANSIONS) if driver.expansions_left() > 0 => Ok(()),
            Some(pause) => Err(Halt(pause)),
            None => self.verdict(driver),
        }
    }

    fn shares(&mut self) -> Vec<&mut Share<P>> {
        self.workers.iter_mut().map(|worker| &mut worker.share).collect()
    }

    fn verdict(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        let threshold = self.lower_bound().unwrap_or(P::Cost::ZERO);
        driver.take_verdict(&mut self.shares(), threshold)
    }
}

impl<P: Shared> Algorithm<P> for Workers<P> {
    fn start(&mut self, start: Child<P>, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        self.workers[0].passes.start(start, driver)
    }

    fn resume(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        loop {
            if driver.is_watched() {
                self.verdict(driver)?;
                for worker in &mut self.workers {
                    // A path shares a prefix only with the closest path of the driver that it last used.
                    worker.passes.pending.path.shared_with_closest = 0;
                    let result = worker.passes.search_waiting_nodes(driver);
                    worker.passes.pending.path.shared_with_closest = 0;
                    result?;
                    worker.allowance = 0;
                }
            }
            let result = self.finish_rounds(driver);
            driver.take_closest(&self.shares());
            result?;
            let passed_over = self.workers.iter_mut().map(|it| it.passes.next_threshold.take());
            let Some(threshold) = passed_over.flatten().reduce(Arithmetic::lesser) else {
                return Ok(());
            };
            let leader = &mut self.workers[0].passes;
            (leader.threshold, leader.next_bound) = (threshold, threshold);
            leader.begin_pass(driver);
        }
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        self.workers[0].passes.lower_bound()
    }

    fn frontier_ids(&self, most: usize, ids: EventIds<'_>) -> Vec<u64> {
        self.workers[0].passes.frontier_ids(most, ids)
    }
}
