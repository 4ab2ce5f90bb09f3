//! Weighted A*: take the node with the least `g + W × h`.

use super::best_first::{BestFirstSearch, Frontier};
use crate::cost::Arithmetic;
use crate::search::{Added, Driver, EventKind, Halt, Key, NodeId, OpenList};
use crate::{Cost, Guarantees, Problem, Promise, SearchError};

/// Weighted A* (Pohl 1970) trusts the heuristic more than A* does, and expands far less.
///
/// It is complete. With an admissible heuristic, its solution costs at most the weight times the
/// cheapest. It keeps every state that it sees. Choose it when A* is too slow and near-optimal will do.
#[derive(Clone, Copy, Debug)]
pub struct WeightedAStar {
    weight: f64,
}

impl WeightedAStar {
    pub(super) const GUARANTEES: Guarantees = Guarantees {
        informed: true,
        complete: Promise::Yes,
        optimal: Promise::WithinWeight,
        choice: "it has the least g + W × h on the frontier",
        ..Guarantees::NONE
    };

    /// Weighted A* with a weight of 1 or more.
    pub fn new(weight: f64) -> Self {
        Self { weight }
    }
}

strategy!(WeightedAStar, for Problem, |self, problem|
    name: format!("weighted-astar:{}", self.weight),
    begin: BestFirstSearch::reopening(Weighted::new(self.weight, false)?, problem.shape())
);

pub(super) struct Weighted<C> {
    open: OpenList<f64>,
    weight: f64,
    is_anytime: bool,
    /// The best lower bound so far.
    proved: C,
    /// Floats order integers exactly only below 2⁵³.
    is_exact: bool,
}

impl<C: Cost> Weighted<C> {
    pub fn new(weight: f64, is_anytime: bool) -> Result<Self, SearchError> {
        if !(weight >= 1.0 && weight.is_finite()) {
            return Err(SearchError::Unsupported("the weight must be a number of 1 or more"));
        }
        Ok(Self { open: OpenList::new(), weight, is_anytime, proved: C::ZERO, is_exact: true })
    }
}

impl<P: Problem> Frontier<P> for Weighted<P::Cost> {
    /// `g + W × h` and `h`.
    type Priority = (f64, f64);

    #[inline]
    fn push(&mut self, node: Added<P::Cost>, _: &Driver<'_, P>) {
        let priority = node.g.to_f64() + self.weight * node.h.to_f64();
        self.is_exact &= !P::Cost::WHOLE || priority < (1_u64 << f64::MANTISSA_DIGITS) as f64;
        self.open.insert(priority, node.h.to_f64(), node.id);
    }

    /// After a first solution, it prunes the nodes that cannot beat the best.
    fn pop(&mut self, driver: &mut Driver<'_, P>) -> Option<(Self::Priority, NodeId)> {
        loop {
            let Key { f: priority, h, id } = self.open.remove()?;
            if driver.progress.could_improve(driver.f(id)) {
                return Some(((priority, h), id));
            }
            driver.emit_stored(EventKind::Prune, id);
        }
    }

    fn put_back(&mut self, (priority, h): Self::Priority, node: NodeId) {
        self.open.insert(priority, h, node);
    }

    fn len(&self) -> usize {
        self.open.len()
    }

    fn bytes(&self) -> usize {
        self.open.bytes()
    }

    fn first(&self, most: usize) -> Vec<NodeId> {
        self.open.first(most)
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        Some(self.proved)
    }

    /// Every waiting node has `g + h ≥ (g + W × h) / W`.
    #[inline]
    fn note_taken(&mut self, (priority, _): Self::Priority, _: &mut Driver<'_, P>) {
        if priority.is_finite() {
            let bound = priority / self.weight * (1.0 - 4.0 * f64::EPSILON);
            self.proved = self.proved.greater(P::Cost::from_f64(if P::Cost::WHOLE {
                bound.ceil()
            } else {
                bound
            }));
        }
    }

    fn take_goal(&mut self, goal: NodeId, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        if !self.is_anytime {
            return Err(driver.solved(goal, self.weight == 1.0 && self.is_exact));
        }
        // The exact least `g + h` takes a scan, which is worth it once for each solution.
        let least_f =
            self.open.keys().iter().map(|key| driver.f(key.id)).reduce(Arithmetic::lesser);
        self.proved = self.proved.greater(least_f.unwrap_or(self.proved));
        driver.emit_stored(EventKind::Goal, goal);
        driver.improved(driver.progress.tree.path_to(goal), driver.greatest_f(goal))
    }
}
