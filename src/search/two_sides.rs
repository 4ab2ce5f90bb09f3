//! The driver's part in a bidirectional search: a second tree, and the paths where the two meet.

use std::mem;

use super::driver::{Driver, Ending, Halt};
use super::event::EventKind;
use super::node::{Child, NodeId};
use super::report::SearchError;
use super::tree::Tree;
use crate::Problem;
use crate::cost::Arithmetic;
use crate::problem::{Backward, cheapest_move};

/// The driver works on one side at a time, and holds that side's tree. This is the other,
/// with the way backwards.
pub(crate) struct OtherSide<P: Problem>(pub Tree<P>, pub Backward<P>);

impl<P: Problem> OtherSide<P> {
    /// Gives the driver the other side.
    pub fn turn(&mut self, driver: &mut Driver<'_, P>) {
        self.0.tracks_depth = driver.progress.tree.tracks_depth;
        mem::swap(&mut driver.progress.tree, &mut self.0);
        driver.backward = !driver.backward;
    }

    /// [`Driver::open`] on either side. A backward node's children are its predecessors.
    pub fn open(&self, id: NodeId, waiting: usize, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        driver.prepare_expansion(waiting, || self.0.bytes())?;
        if !driver.backward {
            driver.generate_from(id);
            return Ok(());
        }
        driver.close(id);
        let (state, children) = (&driver.progress.tree[id].state, &mut driver.progress.successors);
        let emit = &mut |earlier, step| children.push_back((None, earlier, step));
        (self.1.predecessors)(driver.problem, state, emit);
        Ok(())
    }

    /// Records the path through a new node and one for its state on this side, if that is the best so far.
    #[inline]
    pub fn meet(&mut self, id: NodeId, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        // A side has several nodes for a state only under a depth bound.
        let mut meeting = self.0.node_for(driver.problem, driver.state(id));
        while let Some(other) = meeting {
            if driver.backward {
                self.turn(driver);
                let result = self.join(other, id, driver);
                self.turn(driver);
                result?;
            } else {
                self.join(id, other, driver)?;
            }
            meeting = self.0.earlier_alternative(other);
        }
        Ok(())
    }

    /// The backward side knows states but not actions, so its half is replayed forwards by codes.
    #[inline(never)]
    fn join(
        &self,
        forward: NodeId,
        backward: NodeId,
        driver: &mut Driver<'_, P>,
    ) -> Result<(), Halt> {
        let (problem, tree) = (driver.problem, &self.0);
        let Some(cost) = driver.extend(driver.g(forward), tree[backward].g)? else { return Ok(()) };
        let depth = driver.progress.tree.depth(forward) + tree.depth(backward);
        if let Some(bound) = driver.progress.broken_bound(cost, depth) {
            driver.progress.record_cut(cost, bound);
            return Ok(());
        }
        if !driver.could_improve(cost) {
            return Ok(());
        }
        driver.emit_stored(EventKind::Goal, forward);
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
            let child = Child::new(state, Some(action), path.cost, forward);
            let h = driver.estimate_child(&child, None)?.unwrap_or(P::Cost::GREATEST);
            greatest_f = greatest_f.greater(path.cost.saturating_sum(h));
            path.push(&child.state, child.action.as_ref());
        }
        // It counts as a solution only when the search ends.
        driver.progress.record_solution(path, greatest_f);
        driver.progress.solutions -= 1;
        Ok(())
    }

    /// Ends the search with the best meeting as the cheapest path, if there was one.
    pub fn finish(&self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        if driver.progress.best.is_none() {
            return Ok(());
        }
        driver.progress.solutions += 1;
        Err(Halt(Ending::Solved { optimal: true }))
    }
}
