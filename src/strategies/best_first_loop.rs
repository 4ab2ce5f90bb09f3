//! The loop behind best-first search, uniform cost and the A* family. Each is only an [`Order`].

use crate::search::{
    Added, Algorithm, Child, Driver, EventKind, Halt, Lookup, NodeId, OpenList, Watch,
};
use crate::{Problem, Shape};

/// When a strategy looks for a goal, and what it makes of one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// Stop as soon as one is generated.
    WhenGenerated,
    /// Stop when one is taken.
    WhenTaken { optimal: bool },
    /// Record each one that is taken, and go on looking for a cheaper one.
    Improving,
}

/// A frontier that hands out nodes in one strategy's order.
pub(super) trait Order<P: Problem> {
    type Priority: Copy;
    /// Whether the frontier is so quick that a call for each child would show. It must not look for
    /// goals when they are generated.
    const IS_HOT: bool = false;

    fn goal(&self) -> Goal;
    fn push(&mut self, node: Added<P::Cost>, driver: &Driver<'_, P, impl Watch>);
    /// Takes the next node, after its priority.
    fn pop(&mut self) -> Option<(Self::Priority, NodeId)>;
    /// Undoes [`pop`](Self::pop).
    fn put_back(&mut self, priority: Self::Priority, node: NodeId);
    fn len(&self) -> usize;
    fn bytes(&self) -> usize;
    fn first(&self, most: usize) -> Vec<NodeId>;

    /// A cost that no path through a waiting node is cheaper than.
    fn lower_bound(&self) -> Option<P::Cost> {
        None
    }

    /// Called before the next node is expanded or returned.
    fn on_take(&mut self, _priority: Self::Priority, _driver: &mut Driver<'_, P, impl Watch>) {}

    /// Called when [`Goal::Improving`] has found a solution.
    fn on_improvement(&mut self, _driver: &Driver<'_, P, impl Watch>) {}

    /// See [`Driver::sprint`].
    fn sprint(&mut self, driver: &mut Driver<'_, P, impl Watch>) -> Result<NodeId, Halt> {
        Ok(driver.ledger.tree.end())
    }

    /// The queue, if a [`Workspace`](crate::Workspace) can keep it for the next search.
    fn open_list(&mut self) -> Option<&mut OpenList<P::Cost>> {
        None
    }
}

pub(super) struct BestFirstLoop<O> {
    frontier: O,
    lookup: Lookup,
}

impl<O> BestFirstLoop<O> {
    pub fn new(frontier: O, lookup: Lookup) -> Self {
        Self { frontier, lookup }
    }

    /// Reopens states, so that an admissible heuristic is enough. Most generated states are never
    /// taken, so where duplicates are rare it pays to look up only those that are.
    pub fn reopening(frontier: O, shape: Shape) -> Self {
        Self::new(
            frontier,
            if shape.has_rare_duplicates && !shape.is_tree {
                Lookup::Later
            } else {
                Lookup::Cheaper
            },
        )
    }

    #[inline(never)]
    fn reach<P: Problem>(
        &mut self,
        child: Child<P>,
        driver: &mut Driver<'_, P, impl Watch>,
    ) -> Result<(), Halt>
    where
        O: Order<P>,
    {
        if let Some(node) = driver.add(child, self.lookup)? {
            self.frontier.push(node, driver);
            if self.frontier.goal() == Goal::WhenGenerated && driver.is_goal(node.id) {
                return Err(driver.solved(node.id, false));
            }
        }
        Ok(())
    }

    fn search<P: Problem, W: Watch>(&mut self, driver: &mut Driver<'_, P, W>) -> Result<(), Halt>
    where
        O: Order<P>,
    {
        let sprints = self.lookup == Lookup::Cheaper && driver.can_sprint();
        while let Some((priority, node)) = self.frontier.pop() {
            if self.is_obsolete(node, driver) {
                continue;
            }
            self.frontier.on_take(priority, driver);
            let verdict = match self.frontier.goal() {
                Goal::WhenTaken { optimal } if driver.is_goal(node) => {
                    Err(driver.solved(node, optimal))
                }
                Goal::Improving if driver.is_goal(node) => {
                    self.frontier.on_improvement(driver);
                    driver.emit_stored(EventKind::Goal, node);
                    driver.improved(driver.ledger.tree.path_to(node))?;
                    continue;
                }
                _ => driver.permit(self.frontier.len() + 1, || self.frontier.bytes()),
            };
            if let Err(halt) = verdict {
                self.frontier.put_back(priority, node);
                return Err(halt);
            }
            if const { O::IS_HOT && !W::ON } {
                self.expand_quickly(node, sprints, driver)?;
            } else {
                driver.expand_with(node, |driver, child| self.reach(child, driver))?;
            }
        }
        Ok(())
    }

    /// Expands a node of an unobserved search, and then as many more as sprints can.
    #[inline(always)]
    fn expand_quickly<P: Problem>(
        &mut self,
        node: NodeId,
        sprints: bool,
        driver: &mut Driver<'_, P, impl Watch>,
    ) -> Result<(), Halt>
    where
        O: Order<P>,
    {
        let mut first = driver.propose_children(node)?;
        loop {
            driver.admit_all(
                first,
                self.lookup,
                #[inline(always)]
                |driver, child| self.frontier.push(child, driver),
            )?;
            if !sprints {
                return Ok(());
            }
            first = self.frontier.sprint(driver)?;
            if first == driver.ledger.tree.end() {
                return Ok(());
            }
        }
    }

    /// Whether a node that is taken should be dropped unexpanded.
    #[inline(always)]
    fn is_obsolete<P: Problem>(&self, node: NodeId, driver: &mut Driver<'_, P, impl Watch>) -> bool
    where
        O: Order<P>,
    {
        if self.frontier.goal() == Goal::Improving && !driver.ledger.could_improve(driver.f(node)) {
            driver.emit_stored(EventKind::Prune, node);
            return true;
        }
        driver.is_superseded(node) || (self.lookup == Lookup::Later && !driver.claim(node))
    }
}

impl<P: Problem, O: Order<P>> Algorithm<P> for BestFirstLoop<O> {
    fn start(
        &mut self,
        start: Child<P>,
        driver: &mut Driver<'_, P, impl Watch>,
    ) -> Result<(), Halt> {
        self.reach(start, driver)
    }

    fn resume(&mut self, driver: &mut Driver<'_, P, impl Watch>) -> Result<(), Halt> {
        self.search(driver)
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
