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

use super::cycles::Cycles;
use super::ida_star::{ByF, IdaStar, IterativeDeepening};
use crate::search::{
    Algorithm, Begun, Child, Driver, Ending, EventIds, Halt, Limiter, Progress, with_driver,
};
use crate::{Cost, Guarantees, Problem, SearchError, StopReason, Strategy};

/// Short rounds spread new work quickly; long ones make the wait between rounds negligible.
const SHORTEST_ROUND: u64 = 1 << 6;
const LONGEST_ROUND: u64 = 1 << 19;
const TURN: u64 = 1 << 14;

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

impl<P> Strategy<P> for ParallelIdaStar
where
    P: Problem<State: Send, Code: Send, Action: Send> + Sync,
{
    fn name(&self) -> String {
        Strategy::<P>::name(&self.serial)
    }

    fn guarantees(&self) -> Guarantees {
        IdaStar::GUARANTEES
    }

    fn begin<'a>(&self, problem: &P) -> Result<Begun<'a, P>, SearchError>
    where
        P: 'a,
    {
        if self.serial.cycles == Some(Cycles::Table) {
            return Err(SearchError::Unsupported(
                "threads share no table: check cycles by path or by undo",
            ));
        }
        let pool = crate::threads::pool(self.threads)?;
        let workers = (0..self.threads + usize::from(self.threads > 1)).map(|_| Worker {
            passes: self.serial.passes(problem),
            progress: Progress { informed: true, ..Progress::default() },
            allowance: 0,
            has_overflowed: false,
        });
        Ok(Begun::bundled(Workers { workers: workers.collect(), pool, round: SHORTEST_ROUND }))
    }
}

/// Aligned so that no two workers write to one cache line.
#[repr(align(128))]
struct Worker<P: Problem> {
    passes: IterativeDeepening<P, ByF>,
    progress: Progress<P>,
    /// Expansions left in this round. A pause keeps them, so that it does not move the round's end.
    allowance: u64,
    /// Kept out of its progress, where the end of one pass would count as the end of the search.
    has_overflowed: bool,
}

impl<P: Problem> Worker<P> {
    /// Whether its part of this round is unfinished.
    fn is_busy(&self) -> bool {
        self.allowance > 0 || (self.passes.interrupted.is_some() && self.progress.error.is_none())
    }

    fn take_turn(&mut self, problem: &P, limiter: &mut Limiter) -> Ending {
        let mut turn = limiter.share(limiter.remaining().min(TURN), limiter.memory);
        let ending = with_driver(problem, &mut self.progress, &mut turn, &mut |driver| {
            let result = self.passes.finish_pass(driver);
            self.has_overflowed |= mem::take(&mut driver.progress.has_overflowed);
            result
        });
        limiter.settle(&turn);
        self.allowance =
            if matches!(ending, Ending::Paused(_)) { self.allowance - turn.spent() } else { 0 };
        ending
    }

    /// Hands every other waiting node to an idle worker, which gets about half of each depth's work.
    fn share_with(&mut self, idle: &mut Self) {
        let (busy, idle) = (&mut self.passes, &mut idle.passes);
        (idle.path, idle.threshold) = (busy.path.clone(), busy.threshold);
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

impl<P> Workers<P>
where
    P: Problem<State: Send, Code: Send, Action: Send> + Sync,
{
    /// Shares out the work and the allowance for a round. False if the pass is over.
    fn begin_round(&mut self) -> bool {
        let mut was_idle = false;
        for idle in 0..self.workers.len() {
            if self.workers[idle].passes.stack.is_empty() {
                was_idle = true;
                let tallest = (0..self.workers.len())
                    .max_by_key(|&index| self.workers[index].passes.stack.len())
                    .unwrap_or(idle);
                if let Ok([idle, tallest]) = self.workers.get_disjoint_mut([idle, tallest])
                    && tallest.passes.stack.len() > 1
                {
                    tallest.share_with(idle);
                }
            }
        }
        self.round = if was_idle { self.round / 2 } else { self.round * 2 }
            .clamp(SHORTEST_ROUND, LONGEST_ROUND);
        for worker in &mut self.workers {
            worker.allowance = if worker.passes.stack.is_empty() { 0 } else { self.round };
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
        let (problem, memory) = (driver.problem(), driver.limiter.memory / self.workers.len());
        let mut unshared = driver.limiter.remaining();
        let mut limiters: Vec<Limiter> = Vec::new();
        for worker in &mut self.workers {
            let share = worker.allowance.min(unshared);
            unshared -= share;
            limiters.push(driver.limiter.share(share, memory));
            (worker.progress.max_depth, worker.progress.max_cost) =
                (driver.progress.max_depth, driver.progress.max_cost);
        }
        let mut endings = vec![Ending::Exhausted; self.workers.len()];
        let turns = self.workers.iter_mut().zip(&mut limiters).zip(&mut endings);
        let turns =
            Mutex::new(VecDeque::from_iter(turns.filter(|((worker, _), _)| worker.is_busy())));
        let queue = || turns.lock().unwrap_or_else(PoisonError::into_inner);
        let next = || queue().pop_front();
        self.pool.broadcast(|_| {
            while let Some(((worker, limiter), ending)) = next() {
                *ending = worker.take_turn(problem, limiter);
                if *ending == Ending::Paused(StopReason::Expansions) && limiter.remaining() > 0 {
                    queue().push_back(((worker, limiter), ending));
                }
            }
        });

        limiters.iter().for_each(|limiter| driver.limiter.settle(limiter));
        self.merge_stats(&mut driver.progress);
        let unfinished = self.workers.iter().zip(endings).filter(|(worker, _)| worker.is_busy());
        match unfinished.map(|(_, ending)| ending).next() {
            // A worker ran dry with expansions in hand, which the others can have.
            Some(Ending::Paused(StopReason::Expansions)) if driver.limiter.remaining() > 0 => {
                Ok(())
            }
            Some(pause) => Err(Halt(pause)),
            None => self.verdict(driver),
        }
    }

    fn merge_stats(&mut self, all: &mut Progress<P>) {
        let (mut peak_frontier, mut bytes) = (0, 0);
        for Worker { progress, .. } in &mut self.workers {
            all.stats.generated += mem::take(&mut progress.stats.generated);
            all.stats.evaluated += mem::take(&mut progress.stats.evaluated);
            peak_frontier += progress.stats.peak_frontier;
            bytes += progress.stats.bytes;
        }
        (all.stats.peak_frontier, all.stats.bytes) = (peak_frontier, bytes);
    }

    /// Ties go to the first worker, however late it got there, so that pauses change nothing.
    fn merge_closest(&self, all: &mut Progress<P>) {
        for Worker { progress, .. } in self.workers.iter().rev() {
            if progress.closest.is_some() && progress.closest_h <= all.closest_h {
                all.closest_h = progress.closest_h;
                all.closest.clone_from(&progress.closest);
            }
        }
    }

    /// Every solution within a threshold is optimal, so the first worker's will do.
    fn verdict(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        // Cuts wait for the end of a round, or a pause would decide whose reason comes first.
        for (f, reason) in self.workers.iter_mut().filter_map(|worker| worker.progress.cut.take()) {
            driver.progress.record_cut(f, reason);
        }
        driver.progress.has_overflowed |= self.workers.iter().any(|worker| worker.has_overflowed);
        let threshold = self.lower_bound().unwrap_or(P::Cost::ZERO);
        for Worker { progress, .. } in &mut self.workers {
            if let Some(error) = progress.error {
                return Err(driver.fail(error));
            }
            if let Some(solution) = progress.best.take() {
                return Err(driver.finish(solution, threshold, true));
            }
        }
        Ok(())
    }
}

impl<P> Algorithm<P> for Workers<P>
where
    P: Problem<State: Send, Code: Send, Action: Send> + Sync,
{
    fn start(&mut self, start: Child<P>, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        self.workers[0].passes.start(start, driver)
    }

    fn resume(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        loop {
            if driver.is_watched() {
                self.verdict(driver)?;
                for worker in &mut self.workers {
                    // Each stack shares a prefix only with the closest path of the progress that it last used.
                    worker.passes.path.shared_with_closest = 0;
                    let result = worker.passes.finish_pass(driver);
                    worker.passes.path.shared_with_closest = 0;
                    result?;
                    worker.allowance = 0;
                }
            }
            let result = self.finish_rounds(driver);
            self.merge_closest(&mut driver.progress);
            result?;
            let (leader, rest) = self.workers.split_at_mut(1);
            let leader = &mut leader[0];
            for (least, f) in
                rest.iter_mut().filter_map(|worker| worker.passes.next_threshold.take())
            {
                leader.passes.defer(least, f);
            }
            if !leader.passes.begin_pass(driver) {
                return Ok(());
            }
        }
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        self.workers[0].passes.lower_bound()
    }

    fn frontier_ids(&self, most: usize, ids: EventIds<'_>) -> Vec<u64> {
        self.workers[0].passes.frontier_ids(most, ids)
    }
}
