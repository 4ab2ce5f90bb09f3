//! The driver's part in a search that changes its strategy or its heuristic on the way.

use std::mem::take;
use std::sync::Arc;

use super::algorithm::Algorithm;
use super::calls::Guide;
use super::driver::{Driver, Halt};
use super::progress::Progress;
use super::report::Stage;
use crate::Problem;

impl<P: Problem> Driver<'_, P> {
    /// Notes a stage, and gives it a heuristic that never overestimates.
    pub(crate) fn enter_stage(&mut self, stage: Stage, guide: Option<Arc<dyn Guide<P>>>) {
        let generated_before = self.progress.stats.generated;
        self.progress.stages.push(Stage { generated_before, ..stage });
        (self.progress.guide, self.progress.caveat) = (guide, None);
    }

    /// Forgets every node, and sets the starts aside for another algorithm. The counts, the bounds
    /// and the best solution stay. Returns the lower bound that the last algorithm has proved.
    pub(crate) fn start_again(&mut self, last: &dyn Algorithm<P>) -> P::Cost {
        let (problem, proved) = (self.problem, self.progress.lower_bound(last.lower_bound()));
        let mut before = take(&mut self.progress);
        let Progress { stats, informed, max_depth, max_cost, solutions, last_id, .. } = before;
        let (best, stages, shape) = (before.best.take(), take(&mut before.stages), problem.shape());
        let kept = Progress {
            stats,
            informed,
            max_depth,
            max_cost,
            solutions,
            last_id,
            ..Progress::default()
        };
        self.progress = Progress { best, stages, shape, run_began: before.run_began, ..kept };
        self.progress.ahead.hire(before.ahead.team);
        self.progress.set_starts_aside(problem);
        proved
    }

    /// Runs an algorithm for at most this many expansions, in the memory that `held` bytes leave.
    pub(crate) fn take_turn(
        &mut self,
        algorithm: &mut dyn Algorithm<P>,
        expansions: u64,
        held: usize,
    ) -> Result<(), Halt> {
        let whole = self.limiter.narrow(expansions, held);
        let ending = self.drive(algorithm);
        self.limiter.widen(whole);
        ending
    }

    pub(crate) fn generated(&self) -> u64 {
        self.progress.stats.generated
    }

    pub(crate) fn expansions_left(&self) -> u64 {
        self.limiter.remaining()
    }

    /// Counts memory that is held beside the search's own.
    pub(crate) fn note_bytes(&mut self, held: usize) {
        let bytes = (self.progress.tree.bytes() + held) as u64;
        self.progress.stats.bytes = self.progress.stats.bytes.max(bytes);
        self.progress.next_weighing = 0;
    }
}
