//! The loop behind best-first search, uniform cost and the A* family. Each is only an [`Order`].

use crate::cost::Arithmetic;
use crate::search::{Added, Algorithm, Child, Driver, EventKind, Halt, Lookup, NodeId, Watch};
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
    type Priority;
    /// Whether the frontier is so quick that a call for each child would show.
    const IS_HOT: bool = false;

    fn goal(&self) -> Goal;
    fn push(&mut self, node: Added<P::Cost>, driver: &Driver<'_, P, impl Watch>);
    /// The next node, after its priority.
    fn peek(&mut self) -> Option<(Self::Priority, NodeId)>;
    fn pop(&mut self);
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

    #[inline(always)]
    fn reach<P: Problem, const PLAIN: bool>(
        &mut self,
        child: Child<P>,
        driver: &mut Driver<'_, P, impl Watch>,
    ) -> Result<(), Halt>
    where
        O: Order<P>,
    {
        if let Some(node) =
            driver.add_as::<PLAIN>(child, if PLAIN { Lookup::Cheaper } else { self.lookup })?
        {
            self.frontier.push(node, driver);
            if self.frontier.goal() == Goal::WhenGenerated && driver.is_goal(node.id) {
                return Err(driver.solved(node.id, false));
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn expand<P: Problem, W: Watch, const PLAIN: bool>(
        &mut self,
        node: NodeId,
        driver: &mut Driver<'_, P, W>,
    ) -> Result<(), Halt>
    where
        O: Order<P>,
    {
        // A copy of `reach` for each move is what makes A* fast, and what makes it slow to compile.
        driver.expand_with(
            node,
            #[inline(always)]
            |driver, child| {
                if const { O::IS_HOT && !W::ON && !cfg!(debug_assertions) } {
                    self.reach::<P, PLAIN>(child, driver)
                } else {
                    self.reach_by_call(child, driver)
                }
            },
        )
    }

    #[inline(never)]
    fn reach_by_call<P: Problem>(
        &mut self,
        child: Child<P>,
        driver: &mut Driver<'_, P, impl Watch>,
    ) -> Result<(), Halt>
    where
        O: Order<P>,
    {
        self.reach::<P, false>(child, driver)
    }

    /// Whether a node that is taken should be dropped unexpanded.
    #[inline(always)]
    fn is_obsolete<P: Problem>(&self, node: NodeId, driver: &mut Driver<'_, P, impl Watch>) -> bool
    where
        O: Order<P>,
    {
        if self.frontier.goal() == Goal::Improving
            && !driver.ledger.could_improve(driver.g(node).saturating_sum(driver.h(node)))
        {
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
        self.reach_by_call(start, driver)
    }

    fn resume(&mut self, driver: &mut Driver<'_, P, impl Watch>) -> Result<(), Halt> {
        while let Some((priority, node)) = self.frontier.peek() {
            if self.is_obsolete(node, driver) {
                self.frontier.pop();
                continue;
            }
            self.frontier.on_take(priority, driver);
            match self.frontier.goal() {
                Goal::WhenTaken { optimal } if driver.is_goal(node) => {
                    return Err(driver.solved(node, optimal));
                }
                Goal::Improving if driver.is_goal(node) => {
                    self.frontier.on_improvement(driver);
                    self.frontier.pop();
                    driver.emit_stored(EventKind::Goal, node);
                    driver.improved(driver.ledger.tree.path_to(node))?;
                }
                _ => {
                    driver.permit(self.frontier.len(), || self.frontier.bytes())?;
                    self.frontier.pop();
                    if !driver.is_watched()
                        && driver.is_plain(node)
                        && self.lookup == Lookup::Cheaper
                    {
                        self.expand::<P, _, true>(node, driver)?;
                    } else {
                        self.expand::<P, _, false>(node, driver)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        self.frontier.lower_bound()
    }

    fn frontier(&self, most: usize) -> Vec<NodeId> {
        self.frontier.first(most)
    }
}
