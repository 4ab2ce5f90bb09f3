//! The driver's part in a search that changes its strategy or its heuristic on the way.

use std::fmt;
use std::mem::take;
use std::sync::Arc;

use super::algorithm::Algorithm;
use super::driver::{Driver, Halt};
use super::progress::Progress;
use crate::Problem;

/// One of the searches that [`Auto`](crate::Auto) made. `Display` tells it in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage {
    /// The strategy's name.
    pub strategy: &'static str,
    /// Whether the problem's own heuristic was used, if only to find dead ends.
    pub uses_heuristic: bool,
    /// The [memory](crate::derived::Builder::memory) in which its tables were derived, if it had any.
    pub table_memory: Option<usize>,
    /// Whether the stage before it ran out of memory.
    pub follows_memory_limit: bool,
    /// The nodes that the earlier stages had generated.
    pub generated_before: u64,
}

impl Stage {
    pub(crate) fn table_mebibytes(&self) -> Option<f64> {
        self.table_memory.map(|bytes| bytes as f64 / f64::from(1 << 20))
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.strategy)?;
        if let Some(mebibytes) = self.table_mebibytes() {
            write!(formatter, " with tables in {mebibytes} MiB")?;
        }
        formatter.write_str(if self.follows_memory_limit { " once memory ran out" } else { "" })
    }
}

/// A heuristic in place of the problem's own.
pub(crate) trait Guide<P: Problem>: Send + Sync {
    fn estimate(&self, problem: &P, state: &P::State) -> Option<P::Cost>;
}

#[inline(always)]
pub(crate) fn heuristic<P: Problem>(
    problem: &P,
    guide: &Option<Arc<dyn Guide<P>>>,
    state: &P::State,
) -> Option<P::Cost> {
    match guide {
        None => problem.heuristic(state),
        Some(guide) => guide.estimate(problem, state),
    }
}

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
        self.progress = Progress { best, stages, shape, ..kept };
        self.progress.ahead.team = before.ahead.team;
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
        self.progress.next_weighing = 0;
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
    }
}
