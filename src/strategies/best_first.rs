//! Best-first search: take the best node of a frontier.
//!
//! A*, uniform cost, weighted A* and greedy search are this one loop. Each is only a [`Frontier`],
//! which says what "best" is.

use crate::cost::Arithmetic;
use crate::search::{Added, Algorithm, Child, Driver, Halt, Keep, NodeId, OpenList};
use crate::{Problem, Shape};

pub(crate) struct BestFirstSearch<F> {
    pub frontier: F,
    pub keep: Keep,
}

impl<P: Problem, F: Frontier<P>> Algorithm<P> for BestFirstSearch<F> {
    fn resume(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        // A pause may have come in the middle of an expansion.
        while let Some(child) = driver.next_child_or_pause()? {
            self.start(child, driver)?;
        }
        while let Some((priority, node)) = self.frontier.pop(driver) {
            if driver.is_superseded(node) || (self.keep == Keep::All && !driver.claim(node)) {
                continue;
            }
            self.frontier.note_taken(priority, driver);
            if !F::TESTS_CHILDREN && driver.is_goal(node) {
                self.frontier.take_goal(node, driver)?;
                continue;
            }
            if let Err(pause) = driver.permit(self.frontier.len() + 1, || self.frontier.bytes()) {
                self.frontier.put_back(priority, node);
                return Err(pause);
            }
            driver.generate_from(node);
            while let Some(child) = driver.next_child_or_pause()? {
                if let Some(child) = driver.admit(child, self.keep)? {
                    self.enqueue(child, driver)?;
                }
            }
        }
        // No path that overflowed ties with a goal below the greatest cost.
        if self.frontier.cheapest_goal().is_some_and(|cost| cost < P::Cost::GREATEST) {
            driver.progress.has_overflowed = false;
        }
        Ok(())
    }

    fn start(&mut self, start: Child<P>, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        driver.progress.tree.keeps_estimates &= self.frontier.reads_estimates();
        driver.add(start, self.keep)?.map_or(Ok(()), |start| self.enqueue(start, driver))
    }

    fn open_list(&mut self) -> Option<&mut OpenList<P::Cost>> {
        self.frontier.open_list()
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        self.frontier.lower_bound()
    }

    fn frontier(&self, most: usize) -> Vec<NodeId> {
        self.frontier.first(most)
    }
}

impl<F> BestFirstSearch<F> {
    /// Reopens states, so that an admissible heuristic is enough.
    pub fn reopening(frontier: F, shape: Shape) -> Self {
        Self { frontier, keep: Keep::reopening(shape) }
    }

    #[inline(always)]
    fn enqueue<P: Problem>(
        &mut self,
        node: Added<P::Cost>,
        driver: &mut Driver<'_, P>,
    ) -> Result<(), Halt>
    where
        F: Frontier<P>,
    {
        self.frontier.push(node, driver);
        if F::TESTS_CHILDREN && driver.is_goal(node.id) {
            self.frontier.take_goal(node.id, driver)?;
        }
        Ok(())
    }
}

/// The waiting nodes, in one strategy's order.
pub(crate) trait Frontier<P: Problem> {
    type Priority: Copy;
    /// Whether a goal is recognised when it is generated. Only waiting until it is taken is optimal.
    const TESTS_CHILDREN: bool = false;

    fn push(&mut self, node: Added<P::Cost>, driver: &Driver<'_, P>);
    /// Takes the next node that is still wanted, after its priority.
    fn pop(&mut self, driver: &mut Driver<'_, P>) -> Option<(Self::Priority, NodeId)>;
    /// Undoes [`pop`](Self::pop).
    fn put_back(&mut self, priority: Self::Priority, node: NodeId);
    /// Ends the search with a goal, or records it and lets the search go on.
    fn take_goal(&mut self, goal: NodeId, driver: &mut Driver<'_, P>) -> Result<(), Halt>;
    fn len(&self) -> usize;
    fn bytes(&self) -> usize;
    fn first(&self, most: usize) -> Vec<NodeId>;

    /// Called before a node is expanded or returned.
    fn note_taken(&mut self, _priority: Self::Priority, _driver: &mut Driver<'_, P>) {}

    /// A cost that no path through a waiting node is cheaper than.
    fn lower_bound(&self) -> Option<P::Cost> {
        None
    }

    /// The cost of a goal that it has taken, and has not given to the driver as a solution.
    fn cheapest_goal(&self) -> Option<P::Cost> {
        None
    }

    /// Whether it needs a stored node's `h`, beyond what its priority holds.
    fn reads_estimates(&self) -> bool {
        true
    }

    /// The queue, if a [`Workspace`](crate::Workspace) can keep it for the next search.
    fn open_list(&mut self) -> Option<&mut OpenList<P::Cost>> {
        None
    }
}
