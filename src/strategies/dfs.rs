//! Depth-first search: take the newest node.

use super::Cycles;
use super::depth_first_loop::{DepthFirstLoop, Rule};
use super::stack::Entry;
use crate::{Guarantees, Problem, Promise};

/// Depth-first search (Tarjan 1972) follows one path as far as it goes, then backtracks.
///
/// It tries successors in the order emitted. It is complete in a finite space, and its solutions
/// can be very long. It keeps every state that it expands, or only its path if the space is a tree.
/// Choose it when all solutions lie at one depth, as in constraint problems.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dfs {
    pub(super) cycles: Option<Cycles>,
}

impl Dfs {
    pub(super) const GUARANTEES: Guarantees = Guarantees {
        complete: Promise::IfFinite,
        memory: "every state seen; in a tree, the path",
        choice: "it is the first untried child of the deepest node",
        ..Guarantees::NONE
    };

    /// Depth-first search.
    pub fn new() -> Self {
        Self::default()
    }

    /// Overrides the cycle check.
    #[must_use]
    pub fn cycles(self, cycles: Cycles) -> Self {
        Self { cycles: Some(cycles) }
    }
}

strategy!(Dfs, for Problem, |self, problem|
    name: "dfs",
    begin: {
        let usual = if problem.shape().is_tree { Cycles::Undo } else { Cycles::Table };
        DepthFirstLoop::new(Plunge, self.cycles.unwrap_or(usual))
    }
);

struct Plunge;

impl<P: Problem> Rule<P> for Plunge {
    type Measure = u8;
    const INFORMED: bool = false;

    fn is_optimal(&self) -> bool {
        false
    }

    /// A goal jumps the queue, which is to test for it when it is generated.
    fn arrange(problem: &P, siblings: &mut [Entry<P>]) {
        if let Some(goal) = siblings.iter().position(|node| problem.is_goal(&node.state)) {
            siblings[..=goal].rotate_right(1);
        }
    }
}
