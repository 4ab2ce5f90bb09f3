//! Depth-first branch and bound: go on after each solution, and prune what cannot beat it.

use super::Cycles;
use super::depth_first_loop::{DepthFirstLoop, Rule};
use super::stack::Entry;
use crate::cost::Ordered;
use crate::search::{Driver, Watch};
use crate::{Guarantees, Problem, Promise};

/// Depth-first branch and bound (Lawler and Wood 1966) finds better and better solutions in almost
/// no memory.
///
/// It tries children in order of `g + h`, and takes the cost bound as its first bound. It is
/// complete in a finite space, and its last solution is optimal if the heuristic is admissible.
/// Choose it when every path soon ends in a solution, as in tours and schedules.
#[derive(Clone, Copy, Debug, Default)]
pub struct BranchAndBound {
    pub(super) cycles: Option<Cycles>,
}

impl BranchAndBound {
    pub(super) const GUARANTEES: Guarantees = Guarantees {
        informed: true,
        complete: Promise::IfFinite,
        optimal: Promise::IfAdmissible,
        memory: "the path",
        choice: "it is the deepest node's child with the least f, and could beat the best solution",
    };

    /// Branch and bound.
    pub fn new() -> Self {
        Self::default()
    }

    /// Overrides the cycle check.
    #[must_use]
    pub fn cycles(self, cycles: Cycles) -> Self {
        Self { cycles: Some(cycles) }
    }
}

strategy!(BranchAndBound, for Problem, |self, problem|
    name: "branch-and-bound",
    begin: {
        // Before the first solution there is no threshold to end a long cycle.
        let usual = if problem.shape().is_tree { Cycles::Undo } else { Cycles::Path };
        DepthFirstLoop::new(BeatTheBest, self.cycles.unwrap_or(usual))
    }
);

struct BeatTheBest;

impl<P: Problem> Rule<P> for BeatTheBest {
    type Measure = u8;
    const INFORMED: bool = true;
    const GOES_ON: bool = true;

    fn is_optimal(&self) -> bool {
        true
    }

    fn arrange(_: &P, siblings: &mut [Entry<P>]) {
        siblings.sort_by_key(|node| Ordered(node.f()));
    }

    fn wants(&self, node: &Entry<P>, driver: &Driver<'_, P, impl Watch>) -> bool {
        driver.ledger.could_improve(node.f())
    }
}
