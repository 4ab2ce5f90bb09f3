//! Uniform-cost search: take the node with the least `g`. It is A* with `h` read as 0.

use super::astar::{AStarSearch, Unweighted};
use crate::{Cost, Guarantees, Problem, Promise};

/// Uniform-cost search (Dijkstra 1959) finds the cheapest path with no heuristic.
///
/// It is complete and optimal, and keeps every state that it sees. Choose it when steps differ in
/// cost and there is no estimate, or as the referee of a heuristic in doubt.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct UniformCost;

impl UniformCost {
    pub(super) const GUARANTEES: Guarantees = Guarantees {
        complete: Promise::Yes,
        optimal: Promise::Yes,
        choice: "it has the least g on the frontier",
        ..Guarantees::NONE
    };

    /// Uniform-cost search.
    pub fn new() -> Self {
        Self
    }

    /// Uniform cost on this many threads, with the same answer and counts.
    #[cfg(feature = "threads")]
    pub fn threads(self, threads: usize) -> crate::OnThreads<Self> {
        crate::OnThreads::new(self, threads)
    }
}

strategy!(UniformCost, for Problem, |self, _|
    name: "ucs",
    begin: AStarSearch::new(Unweighted(P::Cost::ZERO))
);
