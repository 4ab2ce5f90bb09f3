//! Breadth-first search: take the node that has waited longest.

use std::collections::VecDeque;

use crate::search::{Algorithm, Child, Driver, Halt, NodeId};
use crate::{Cost, Guarantees, Problem, Promise, Shape};

/// Breadth-first search (Moore 1959) finds the path with the fewest steps.
///
/// It is complete, and optimal if all steps cost the same. It keeps the code of every state that
/// it sees. Choose it for small spaces with no heuristic.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bfs {
    /// For closures that may not give the same moves twice.
    pub(crate) keeps_states: bool,
}

pub(crate) struct Queue<C> {
    frontier: VecDeque<NodeId>,
    /// The cost of the layer being expanded, if steps are equal and layers have one cost.
    layer_cost: Option<C>,
    keeps_states: bool,
}

impl<P: Problem> Algorithm<P> for Queue<P::Cost> {
    fn resume(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        while let Some(&node) = self.frontier.front() {
            self.layer_cost = self.layer_cost.and(Some(driver.g(node)));
            driver.look_ahead(node, || self.frontier.iter().copied().skip(1));
            driver.open(node, self.frontier.len())?;
            self.frontier.pop_front();
            while let Some(child) = driver.next_child_or_pause()? {
                self.start(child, driver)?;
            }
        }
        Ok(())
    }

    /// A child joins the frontier just as a start does.
    #[inline(always)]
    fn start(&mut self, child: Child<P>, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        if let Some(node) = driver.add_if_new(child)? {
            self.frontier.push_back(node);
            if driver.is_goal(node) {
                return Err(driver.solved(node, self.layer_cost.is_some()));
            }
        }
        Ok(())
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        self.layer_cost
    }

    fn frontier(&self, most: usize) -> Vec<NodeId> {
        self.frontier.iter().copied().take(most).collect()
    }

    fn forgets_expanded_nodes(&self) -> bool {
        !self.keeps_states
    }
}

impl<C: Cost> Queue<C> {
    pub fn new(shape: Shape) -> Self {
        let layer_cost = shape.has_equal_steps.then_some(C::ZERO);
        Self { frontier: VecDeque::new(), layer_cost, keeps_states: false }
    }
}

impl Bfs {
    pub(super) const GUARANTEES: Guarantees = Guarantees {
        complete: Promise::Yes,
        optimal: Promise::IfEqualSteps,
        choice: "it has waited longest",
        ..Guarantees::NONE
    };

    /// Breadth-first search.
    pub fn new() -> Self {
        Self::default()
    }

    /// Breadth-first search on this many threads, with the same answer and counts.
    #[cfg(feature = "threads")]
    pub fn threads(self, threads: usize) -> crate::OnThreads<Self> {
        crate::OnThreads::new(self, threads)
    }
}

strategy!(Bfs, for Problem, |self, problem|
    name: "bfs",
    begin: Queue { keeps_states: self.keeps_states, ..Queue::new(problem.shape()) }
);
