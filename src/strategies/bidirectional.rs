//! Bidirectional uniform-cost search.
//!
//! The first meeting of the two sides need not be the best. The search stops only when the least
//! `g` of the two frontiers sum to at least the best meeting, since any other path must pass
//! through both.

use std::mem;

use crate::cost::Arithmetic;
use crate::problem::cheapest_move;
use crate::search::{
    Algorithm, Child, Driver, Ending, EventIds, EventKind, Halt, Keep, NodeId, OpenList, Tree,
};
use crate::{Cost, Guarantees, Promise, Reversible, SearchError};

/// Bidirectional search (Pohl 1971) runs uniform cost from the starts and from the goals.
///
/// It needs a [`Reversible`] problem. It is complete, and optimal if the heuristic is admissible:
/// the heuristic only prunes the forward side. It keeps every state that it sees, often about the
/// square root of what one side would. Choose it when there is no good heuristic.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Bidirectional;

impl Bidirectional {
    pub(super) const GUARANTEES: Guarantees = Guarantees {
        informed: true,
        complete: Promise::Yes,
        optimal: Promise::IfAdmissible,
        choice: "it has the least g on the side with the smaller frontier",
        ..Guarantees::NONE
    };

    /// Bidirectional search.
    pub fn new() -> Self {
        Self
    }
}

strategy!(Bidirectional, for Reversible, |self, _|
    name: "bidirectional",
    begin: TwoSides { open: [OpenList::new(), OpenList::new()], other_tree: Tree::default(), proved: P::Cost::ZERO }
);

const FORWARD: usize = 0;
const BACKWARD: usize = 1;

/// The driver works on one side at a time, and holds that side's tree: between steps, the forward.
struct TwoSides<P: Reversible> {
    open: [OpenList<P::Cost>; 2],
    other_tree: Tree<P>,
    proved: P::Cost,
}

impl<P: Reversible> Algorithm<P> for TwoSides<P> {
    fn resume(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        self.reach_forward_children(driver)?;
        while let Some((forward_g, forward)) = next(&mut self.open[FORWARD], &driver.progress.tree)
            && let Some((backward_g, backward)) = next(&mut self.open[BACKWARD], &self.other_tree)
        {
            self.proved = forward_g.saturating_sum(backward_g);
            if !driver.progress.could_improve(self.proved) {
                break;
            }
            if !driver.progress.could_improve(driver.f(forward)) {
                driver.emit_stored(EventKind::Prune, forward);
                self.open[FORWARD].remove();
            } else if self.smaller_side() == FORWARD {
                self.expand(forward, driver)?;
            } else {
                self.turn(driver);
                let expansion = self.expand(backward, driver);
                self.turn(driver);
                expansion?;
            }
        }
        if driver.progress.best.is_none() {
            return Ok(());
        }
        driver.progress.solutions += 1;
        Err(Halt(Ending::Solved { optimal: true }))
    }

    fn start(&mut self, start: Child<P>, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        if self.other_tree.len() == 0 {
            // Meetings are found in the tables, so even a tree needs them.
            driver.progress.shape.is_tree = false;
            self.other_tree.tracks_depth = driver.progress.tree.tracks_depth;
            self.turn(driver);
            let mut goals = driver.problem().goals().into_iter();
            let planting = goals.try_for_each(|goal| self.reach(driver.root(goal), driver));
            self.turn(driver);
            planting?;
        }
        self.reach(start, driver)
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        Some(self.proved)
    }

    fn frontier_ids(&self, most: usize, forward_ids: EventIds<'_>) -> Vec<u64> {
        let mut sides = [
            forward_ids(self.open[FORWARD].first(most)),
            self.other_tree.event_ids_of(self.open[BACKWARD].first(most)),
        ];
        sides.swap(0, self.smaller_side());
        let mut ids = sides.concat();
        ids.truncate(most);
        ids
    }
}

/// The next node of one side, with its `g`.
fn next<P: Reversible>(open: &mut OpenList<P::Cost>, tree: &Tree<P>) -> Option<(P::Cost, NodeId)> {
    loop {
        match open.peek() {
            Some((_, node)) if tree.is_superseded(node) => open.remove(),
            next => return next,
        };
    }
}

impl<P: Reversible> TwoSides<P> {
    fn smaller_side(&self) -> usize {
        if self.open[FORWARD].len() <= self.open[BACKWARD].len() { FORWARD } else { BACKWARD }
    }

    /// Gives the driver the other side.
    fn turn(&mut self, driver: &mut Driver<'_, P>) {
        mem::swap(&mut driver.progress.tree, &mut self.other_tree);
        driver.backward = !driver.backward;
    }

    fn expand(&mut self, node: NodeId, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        let [forward, backward] = &self.open;
        let other_bytes = || forward.bytes() + backward.bytes() + self.other_tree.bytes();
        driver.permit(forward.len() + backward.len(), other_bytes)?;
        self.open[usize::from(driver.backward)].remove();
        if !driver.backward {
            driver.generate_from(node);
            return self.reach_forward_children(driver);
        }
        driver.close(node);
        let (state, successors) =
            (&driver.progress.tree[node].state, &mut driver.progress.successors);
        driver
            .problem
            .predecessors(state, |earlier, step| successors.push_back((None, earlier, step)));
        while let Some(child) = driver.next_child()? {
            self.reach(child, driver)?;
        }
        Ok(())
    }

    /// Only this side makes estimates, so only it can pause in the middle of an expansion.
    fn reach_forward_children(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        while let Some(child) = driver.next_child_or_pause()? {
            self.reach(child, driver)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn reach(&mut self, child: Child<P>, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        let Some(node) = driver.add(child, Keep::Cheaper)? else { return Ok(()) };
        self.open[usize::from(driver.backward)].insert(node.g, P::Cost::ZERO, node.id);
        // The other side has several nodes for a state only under a depth bound.
        let mut meeting = self.other_tree.node_for(driver.problem(), driver.state(node.id));
        while let Some(other) = meeting {
            if driver.backward {
                self.turn(driver);
                let result = self.meet(other, node.id, driver);
                self.turn(driver);
                result?;
            } else {
                self.meet(node.id, other, driver)?;
            }
            meeting = self.other_tree.earlier_rival(other);
        }
        Ok(())
    }

    /// Records the path through two nodes for one state, if it is the best so far.
    #[inline(never)]
    fn meet(
        &self,
        forward: NodeId,
        backward: NodeId,
        driver: &mut Driver<'_, P>,
    ) -> Result<(), Halt> {
        let Some(cost) = driver.extend(driver.g(forward), self.other_tree[backward].g)? else {
            return Ok(());
        };
        let depth = driver.progress.tree.depth(forward) + self.other_tree.depth(backward);
        if let Some(bound) = driver.progress.broken_bound(cost, depth) {
            driver.progress.record_cut(cost, bound);
        } else if driver.progress.could_improve(cost) {
            driver.emit_stored(EventKind::Goal, forward);
            self.join(forward, backward, driver)?;
        }
        Ok(())
    }

    /// The backward side knows states but not actions, so its half is replayed forwards by codes.
    fn join(
        &self,
        forward: NodeId,
        backward: NodeId,
        driver: &mut Driver<'_, P>,
    ) -> Result<(), Halt> {
        let (problem, tree) = (driver.problem(), &self.other_tree);
        let (mut path, mut greatest_f) =
            (driver.progress.tree.path_to(forward), driver.greatest_f(forward));
        for next in tree.ancestry(backward).skip(1) {
            let Some((action, state, step)) = cheapest_move(problem, path.end(), &tree[next].state)
            else {
                let error = SearchError::BrokenContract("a predecessor has no move to its state");
                return Err(driver.fail(error));
            };
            let Some(cost) = driver.extend(path.cost, step)? else { return Ok(()) };
            path.cost = cost;
            let h = driver.estimate(&state)?.unwrap_or(P::Cost::GREATEST);
            greatest_f = greatest_f.greater(path.cost.saturating_sum(h));
            path.push(&state, Some(&action));
        }
        // It counts as a solution only when the search ends.
        driver.progress.record_solution(path, greatest_f);
        driver.progress.solutions -= 1;
        Ok(())
    }
}
