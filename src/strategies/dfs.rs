//! Depth-first search: take the newest node.

use super::cycles::Cycles;
use super::path::Path;
use crate::cost::Arithmetic;
use crate::search::{Algorithm, Child, Driver, EventIds, EventKind, Halt, PathNode};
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

/// The loop of DFS, and of branch and bound.
pub(crate) struct DepthFirstSearch<P: Problem, R> {
    rule: R,
    /// The waiting nodes, the next one last.
    stack: Vec<PathNode<P>>,
    path: Path<P>,
    /// Where the newest siblings begin on the stack, until they have been put in order.
    first_child: Option<usize>,
}

impl<P: Problem, R: Rule<P>> Algorithm<P> for DepthFirstSearch<P, R> {
    fn resume(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        while let Some(node) = self.pop(driver.problem()) {
            if !self.is_worth_taking(&node, driver) {
                continue;
            }
            if driver.problem().is_goal(&node.state) {
                let path = &mut self.path.nodes.iter().chain([&node]);
                match R::GOES_ON {
                    true => driver.improved_along(path)?,
                    false => return Err(driver.solved_along(path, false)),
                }
                continue;
            }
            // A spent budget pauses the search here, so the node goes back.
            if let Err(pause) = self.spend_expansion(&node, driver) {
                self.stack.push(node);
                return Err(pause);
            }
            driver.generate(&node, self.path.keeps_table());
            self.path.nodes.push(node);
            self.first_child = Some(self.stack.len());
            while let Some(child) = driver.next_child_or_pause()? {
                self.start(child, driver)?;
            }
        }
        Ok(())
    }

    /// A child joins the stack just as a start does.
    #[inline(always)]
    fn start(&mut self, child: Child<P>, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        if let Some(node) = driver.evaluate(child, self.path.nodes.len() as u32)? {
            self.stack.push(node);
        }
        Ok(())
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        let waiting = self.stack.iter().chain(self.first_child.and(self.path.nodes.last()));
        R::GOES_ON.then(|| waiting.map(PathNode::f).fold(P::Cost::GREATEST, Arithmetic::lesser))
    }

    fn uses_dominance(&self) -> bool {
        R::GOES_ON
    }

    fn frontier_ids(&self, most: usize, _: EventIds<'_>) -> Vec<u64> {
        self.stack.iter().rev().take(most).map(|node| node.tag.id).collect()
    }
}

impl<P: Problem, R: Rule<P>> DepthFirstSearch<P, R> {
    pub fn new(rule: R, cycles: Cycles) -> Self {
        Self { rule, stack: Vec::new(), path: Path::new(cycles), first_child: Some(0) }
    }

    /// The next node. New siblings are first turned over, so that the one to try first is on top.
    #[inline(always)]
    fn pop(&mut self, problem: &P) -> Option<PathNode<P>> {
        if let Some(first) = self.first_child.take() {
            R::sort(problem, &mut self.stack[first..]);
            self.stack[first..].reverse();
        }
        self.stack.pop()
    }

    fn is_worth_taking(&mut self, node: &PathNode<P>, driver: &mut Driver<'_, P>) -> bool {
        self.path.backtrack_to(node.depth);
        if self.path.repeats(node, driver) {
            return false;
        }
        if !self.rule.wants(node, driver) {
            driver.tell(EventKind::Prune, node);
            return false;
        }
        if driver.cuts(node) {
            return false;
        }
        if driver.is_closest(node.h) {
            self.path.record_closest(node, driver);
        }
        true
    }

    fn spend_expansion(
        &mut self,
        node: &PathNode<P>,
        driver: &mut Driver<'_, P>,
    ) -> Result<(), Halt> {
        let waiting = self.stack.len() + 1;
        driver.check_memory(waiting, self.path.bytes(node, waiting, driver.problem()))?;
        self.path.spend_expansion(node, waiting, driver)
    }
}

/// What tells one user of the loop from another.
pub(crate) trait Rule<P: Problem> {
    /// Whether it goes on after a solution, until none could be cheaper.
    const GOES_ON: bool;

    /// Puts siblings in the order in which they are tried, if that is not the order emitted.
    fn sort(_problem: &P, _siblings: &mut [PathNode<P>]) {}

    /// Whether a node is still worth taking.
    fn wants(&mut self, _node: &PathNode<P>, _driver: &Driver<'_, P>) -> bool {
        true
    }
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
        DepthFirstSearch::new(FirstGoal, self.cycles.unwrap_or(usual))
    }
);

struct FirstGoal;

impl<P: Problem> Rule<P> for FirstGoal {
    const GOES_ON: bool = false;

    /// A goal jumps the queue, which is to test for it when it is generated.
    fn sort(problem: &P, siblings: &mut [PathNode<P>]) {
        if let Some(goal) = siblings.iter().position(|node| problem.is_goal(&node.state)) {
            siblings.swap(0, goal);
        }
    }
}
