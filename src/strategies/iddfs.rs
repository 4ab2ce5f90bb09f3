//! Iterative deepening: depth-first passes under a rising limit on depth. The loop is IDA*'s.

use super::cycles::Cycles;
use super::ida_star::{IterativeDeepening, Measure};
use crate::search::PathNode;
use crate::{Guarantees, Problem, Promise};

/// Iterative deepening (Korf 1985) finds the path with the fewest steps, in almost no memory.
///
/// It is complete, and optimal if all steps cost the same. Choose it in place of BFS when memory is
/// short and few paths lead to the same state.
#[derive(Clone, Copy, Debug, Default)]
pub struct Iddfs {
    pub(super) cycles: Option<Cycles>,
}

impl Iddfs {
    pub(super) const GUARANTEES: Guarantees = Guarantees {
        informed: false,
        complete: Promise::Yes,
        optimal: Promise::IfEqualSteps,
        memory: "the path",
        choice: "it is the deepest untried node within this pass's depth limit",
    };

    /// Iterative deepening.
    pub fn new() -> Self {
        Self::default()
    }

    /// Overrides the cycle check.
    #[must_use]
    pub fn cycles(self, cycles: Cycles) -> Self {
        Self { cycles: Some(cycles) }
    }
}

strategy!(Iddfs, for Problem, |self, problem|
    name: "iddfs",
    begin: {
        let shape = problem.shape();
        IterativeDeepening::new(ByDepth { has_equal_steps: shape.has_equal_steps }, self.cycles.unwrap_or(Cycles::linear(shape)))
    }
);

struct ByDepth {
    has_equal_steps: bool,
}

impl<P: Problem> Measure<P> for ByDepth {
    type Value = u32;
    const IS_F: bool = false;

    fn is_optimal(&self) -> bool {
        self.has_equal_steps
    }

    /// A node at the limit is tested but not expanded: only a goal is taken there.
    #[inline(always)]
    fn of(problem: &P, node: &PathNode<P>) -> u32 {
        node.depth + u32::from(!problem.is_goal(&node.state))
    }
}
