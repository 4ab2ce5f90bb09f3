//! The driver's part in a parallel search: each worker's share of it, and their sum.

use std::mem;

use super::budget::{Budget, Limiter};
use super::driver::{Driver, Ending, Halt, Run, with_driver};
use super::progress::Progress;
use crate::Problem;

/// A worker's own counters, limits and findings, so that nothing is shared while it works.
pub(crate) struct Share<P: Problem> {
    progress: Progress<P>,
    limiter: Limiter,
    /// Kept apart, since the end of the worker's part would count as the end of the search.
    has_overflowed: bool,
}

impl<P: Problem> Share<P> {
    pub fn new() -> Self {
        let progress = Progress { informed: true, ..Progress::default() };
        Self { progress, limiter: Limiter::new(&Budget::new()), has_overflowed: false }
    }

    pub fn expansions_left(&self) -> u64 {
        self.limiter.remaining()
    }

    pub fn has_failed(&self) -> bool {
        self.progress.error.is_some()
    }

    /// Lends `work` a driver for at most this many expansions. Returns also how many it made.
    pub fn run<'a>(&mut self, problem: &'a P, most: u64, work: Run<'_, 'a, P>) -> (Ending, u64) {
        let mut turn = self.limiter.share(self.limiter.remaining().min(most), self.limiter.memory);
        let ending = with_driver(problem, &mut self.progress, &mut turn, &mut |driver| {
            let result = work(driver);
            self.has_overflowed |= mem::take(&mut driver.progress.has_overflowed);
            result
        });
        self.limiter.settle(&turn);
        (ending, turn.spent())
    }
}

impl<P: Problem> Driver<'_, P> {
    /// Gives one of this many workers its expansions, its part of the memory, and the bounds.
    pub(crate) fn allot(&self, share: &mut Share<P>, expansions: u64, workers: usize) {
        share.limiter = self.limiter.share(expansions, self.limiter.memory / workers);
        (share.progress.max_depth, share.progress.max_cost) = self.bounds();
        share.progress.guide.clone_from(&self.progress.guide);
    }

    /// Adds up the work done since [`allot`](Self::allot).
    pub(crate) fn add_up(&mut self, shares: &mut [&mut Share<P>]) {
        let all = &mut self.progress.stats;
        (all.peak_frontier, all.bytes) = (0, 0);
        for Share { progress, limiter, .. } in shares {
            self.limiter.settle(limiter);
            all.generated += mem::take(&mut progress.stats.generated);
            all.evaluated += mem::take(&mut progress.stats.evaluated);
            all.peak_frontier += progress.stats.peak_frontier;
            all.bytes += progress.stats.bytes;
        }
    }

    /// Ties go to the first worker, however late it got there, so that pauses change nothing.
    pub(crate) fn take_closest(&mut self, shares: &[&mut Share<P>]) {
        for Share { progress, .. } in shares.iter().rev() {
            if progress.closest.is_some() && progress.closest_h <= self.progress.closest_h {
                self.progress.closest_h = progress.closest_h;
                self.progress.closest.clone_from(&progress.closest);
            }
        }
    }

    /// Halts with the first worker's error or solution. Every solution within a threshold is optimal.
    pub(crate) fn take_verdict(
        &mut self,
        shares: &mut [&mut Share<P>],
        threshold: P::Cost,
    ) -> Result<(), Halt> {
        for share in shares.iter_mut() {
            // Cuts wait until now, or a pause would decide whose reason comes first.
            share.progress.cut.take().inspect(|&(f, reason)| self.progress.record_cut(f, reason));
            self.progress.has_overflowed |= share.has_overflowed;
        }
        for Share { progress, .. } in shares {
            if let Some(error) = progress.error {
                return Err(self.fail(error));
            }
            if let Some(solution) = progress.best.take() {
                return Err(self.finish(solution, threshold, true));
            }
        }
        Ok(())
    }
}
