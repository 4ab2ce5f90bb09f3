//! Depth-first search: take the newest node.

use super::cycles::Cycles;
use super::entry::Entry;
use super::path::Path;
use crate::cost::Arithmetic;
use crate::search::{Algorithm, Child, Driver, EventIds, EventKind, Halt};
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
    stack: Vec<Entry<P>>,
    path: Path<P>,
    /// While the path's last node is being expanded, where its children begin on the stack.
    first_child: Option<usize>,
}

impl<P: Problem, R: Rule<P>> Algorithm<P> for DepthFirstSearch<P, R> {
    fn resume(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        loop {
            self.finish_expansion(driver)?;
            let Some(node) = self.stack.pop() else { return Ok(()) };
            if !self.is_worth_taking(&node, driver) {
                continue;
            }
            if driver.problem().is_goal(&node.state) {
                let (solution, greatest_f) = self.path.to_goal(&node, driver);
                match R::GOES_ON {
                    true => driver.improved(solution, greatest_f)?,
                    false => return Err(driver.finish(solution, greatest_f, false)),
                }
                continue;
            }
            if let Err(pause) = self.permit(&node, driver) {
                self.stack.push(node);
                return Err(pause);
            }
            driver.generate(node.view(), self.path.keeps_table());
            self.path.nodes.push(node);
            self.first_child = Some(self.stack.len());
        }
    }

    fn start(&mut self, start: Child<P>, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        if let Some(start) = Entry::evaluate(start, 0, driver)? {
            self.stack.push(start);
        }
        if driver.progress.starts.is_empty() {
            self.arrange(0, driver.problem());
        }
        Ok(())
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        let waiting = self.stack.iter().chain(self.first_child.and(self.path.nodes.last()));
        R::GOES_ON.then(|| waiting.map(Entry::f).fold(P::Cost::GREATEST, Arithmetic::lesser))
    }

    fn frontier_ids(&self, most: usize, _: EventIds<'_>) -> Vec<u64> {
        self.stack.iter().rev().take(most).map(|node| node.tag.id).collect()
    }
}

impl<P: Problem, R: Rule<P>> DepthFirstSearch<P, R> {
    pub fn new(rule: R, cycles: Cycles) -> Self {
        Self { rule, stack: Vec::new(), path: Path::new(cycles), first_child: None }
    }

    /// Stacks the children of the node that is being expanded, if one is. It may pause between two.
    #[inline(always)]
    fn finish_expansion(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        let Some(first_child) = self.first_child else { return Ok(()) };
        let depth = self.path.nodes.len() as u32;
        while let Some(child) = driver.next_child_or_pause()? {
            if let Some(child) = Entry::evaluate(child, depth, driver)? {
                self.stack.push(child);
            }
        }
        self.arrange(first_child, driver.problem());
        self.first_child = None;
        Ok(())
    }

    fn is_worth_taking(&mut self, node: &Entry<P>, driver: &mut Driver<'_, P>) -> bool {
        self.path.backtrack_to(node.depth);
        if self.path.repeats(node, driver) {
            return false;
        }
        if !self.rule.wants(node, driver) {
            driver.emit(EventKind::Prune, node.view());
            return false;
        }
        if driver.cuts(|| node.view(), node.g.saturating_sum(driver.trusted(node.h)), node.depth) {
            return false;
        }
        if driver.progress.is_closest(node.h) {
            self.path.record_closest(node, driver);
        }
        true
    }

    fn permit(&mut self, node: &Entry<P>, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        let waiting = self.stack.len() + 1;
        driver.weigh(waiting, self.path.bytes(node, waiting, driver.problem()))?;
        self.path.permit(node, waiting, driver)
    }

    /// Orders the siblings from `first` on, so that the one to try first is on top.
    fn arrange(&mut self, first: usize, problem: &P) {
        R::sort(problem, &mut self.stack[first..]);
        self.stack[first..].reverse();
    }
}

/// What tells one user of the loop from another.
pub(crate) trait Rule<P: Problem> {
    /// Whether it goes on after a solution, until none could be cheaper.
    const GOES_ON: bool;

    /// Puts siblings in the order in which they are tried, if that is not the order emitted.
    fn sort(_problem: &P, _siblings: &mut [Entry<P>]) {}

    /// Whether a node is still worth taking.
    fn wants(&mut self, _node: &Entry<P>, _driver: &Driver<'_, P>) -> bool {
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
    fn sort(problem: &P, siblings: &mut [Entry<P>]) {
        if let Some(goal) = siblings.iter().position(|node| problem.is_goal(&node.state)) {
            siblings.swap(0, goal);
        }
    }
}
