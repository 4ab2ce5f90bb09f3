//! IDA*: depth-first passes under a rising limit on `f = g + h`.

use super::Cycles;
use super::depth_first_loop::{DepthFirstLoop, Rule};
use super::stack::Entry;
use crate::{Guarantees, Problem, Promise};

/// IDA* (Korf 1985) finds the cheapest path in almost no memory.
///
/// Each pass raises the threshold to the least `f` that the last one passed over. It is complete,
/// and optimal if the heuristic is admissible. Choose it when A* runs out of memory, costs take few
/// values, and few paths lead to the same state: sliding tiles, not maps.
#[derive(Clone, Copy, Debug, Default)]
pub struct IdaStar {
    pub(super) cycles: Option<Cycles>,
}

impl IdaStar {
    pub(super) const GUARANTEES: Guarantees = Guarantees {
        informed: true,
        complete: Promise::Yes,
        optimal: Promise::IfAdmissible,
        memory: "the path",
        choice: "it is the deepest untried node with f within this pass's threshold",
    };

    /// IDA* on one thread.
    pub fn new() -> Self {
        Self::default()
    }

    /// Overrides the cycle check.
    #[must_use]
    pub fn cycles(self, cycles: Cycles) -> Self {
        Self { cycles: Some(cycles) }
    }

    pub(super) fn stack<P: Problem>(&self, problem: &P) -> DepthFirstLoop<P, ByF> {
        DepthFirstLoop::new(ByF, self.cycles.unwrap_or(Cycles::linear(problem.shape())))
    }
}

strategy!(IdaStar, for Problem, |self, problem| name: "ida-star", begin: self.stack(problem));

pub(super) struct ByF;

impl<P: Problem> Rule<P> for ByF {
    type Measure = P::Cost;
    const INFORMED: bool = true;
    const DEEPENS: bool = true;

    fn is_optimal(&self) -> bool {
        true
    }

    #[inline(always)]
    fn measure(_: &P, node: &Entry<P>) -> P::Cost {
        node.f()
    }
}
