//! The driver's verbs for a search that takes a node's children one at a time, with others in between.

use super::calls::Successor;
use super::driver::{Driver, Halt};
use super::node::{Child, NodeId};
use super::storing::Keep;
use crate::Problem;

impl<P: Problem> Driver<'_, P> {
    /// Counts an expansion of a node, and leaves its successors to the algorithm. After a halt nothing has changed.
    pub(crate) fn open_in_part(
        &mut self,
        id: NodeId,
        waiting: usize,
        other_bytes: usize,
    ) -> Result<(), Halt> {
        // The algorithm's own memory may grow far faster than the tree, so it cannot wait for the next weighing.
        self.check_memory(waiting, self.progress.tree.bytes() + other_bytes)?;
        self.prepare_expansion(waiting, || other_bytes)?;
        self.close(id);
        Ok(())
    }

    /// A successor of that node as a child, unless its cost overflows.
    pub(crate) fn child_by(&mut self, successor: Successor<P>) -> Result<Option<Child<P>>, Halt> {
        self.progress.successors.push_back(successor);
        self.next_child()
    }

    pub(crate) fn add_if_new_by_call(&mut self, child: Child<P>) -> Result<Option<NodeId>, Halt> {
        self.store_by_call(child, Keep::New)
    }

    pub(crate) fn evaluated(&self) -> u64 {
        self.progress.stats.evaluated
    }
}
