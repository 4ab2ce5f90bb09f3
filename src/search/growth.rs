//! The tree's memory: what it holds, and how it grows within a limit.

use super::node::{Node, NodeId};
use super::report::StopReason;
use super::table::MOST_NODES;
use super::tree::Tree;
use crate::Problem;

/// The room kept free for the children of one expansion. A wider one grows the tree as it goes.
const HEADROOM: usize = 64;
/// The tree is weighed again after it has taken about this much: the least when near the limit.
const BYTES_UNWEIGHED: (usize, usize) = (1 << 12, 1 << 16);
const MOST_BYTES_AHEAD: usize = 4 << 20;

impl<P: Problem> Tree<P> {
    pub fn bytes(&self) -> usize {
        self.reserved_bytes()
            + size_of_val(&self.alternatives[..])
            + size_of_val(&self.estimates[..])
            + size_of_val(&self.depths[..])
            + size_of_val(&self.event_ids[..])
            + self.nodes.other_bytes()
            + self.fronts.bytes()
            + self.path_bytes
    }

    /// The part that [`grow`](Self::grow) asks the machine for beforehand.
    pub fn reserved_bytes(&self) -> usize {
        self.nodes.whole.capacity() * size_of::<Node<P>>() + self.table.bytes()
    }

    /// How many nodes can be added before the tree must be grown or weighed again.
    pub fn slack(&self, spare_bytes: usize) -> usize {
        let in_table = if self.table.is_array() { usize::MAX } else { self.table.hashed.room() };
        let room = self.spare_nodes().min(in_table);
        let unweighed = (spare_bytes / 16).clamp(BYTES_UNWEIGHED.0, BYTES_UNWEIGHED.1);
        room.saturating_sub(HEADROOM / 2).min(unweighed / self.node_bytes())
    }

    /// How many children may be made before their turn. They are too few to be weighed.
    pub fn room_ahead(&self, spare_bytes: usize) -> usize {
        (spare_bytes / 16).min(MOST_BYTES_AHEAD) / self.node_bytes()
    }

    fn spare_nodes(&self) -> usize {
        self.nodes.whole.capacity() - self.nodes.whole.len()
    }

    /// What a node takes on average, with its code.
    fn node_bytes(&self) -> usize {
        size_of::<Node<P>>() + self.nodes.other_bytes() / self.len().max(1)
    }

    /// Makes room for one expansion and `states` more in the table, in at most `allowed` bytes in
    /// all. Returns the most bytes held meanwhile.
    #[inline(never)]
    pub fn grow(
        &mut self,
        problem: &P,
        states: usize,
        allowed: usize,
    ) -> Result<usize, StopReason> {
        let spare_bytes = allowed.saturating_sub(self.bytes());
        self.table.number_if_dense(problem, &self.nodes, spare_bytes / 2);
        let (spare_nodes, mut peak) = (self.spare_nodes(), 0);
        if self.len() >= MOST_NODES {
            return Err(StopReason::Memory);
        }
        let is_table_full = self.table.hashed.room() < HEADROOM + states;
        if is_table_full || spare_nodes < HEADROOM {
            self.path_bytes = self.weigh_path();
        }
        if is_table_full {
            // The next table is twice as large. Where memory is ample, a small one skips a size.
            let hashed = &self.table.hashed;
            let skips = (1 << 14..(spare_bytes / 64).min(1 << 18)).contains(&hashed.bytes());
            let entries = (HEADROOM + states).max(if skips { 2 * hashed.len() } else { 0 });
            peak = self.bytes() + hashed.bytes();
            if peak > allowed || !self.table.hashed.try_reserve(entries) {
                return Err(StopReason::Memory);
            }
        }
        if spare_nodes < HEADROOM {
            // A large arena grows by a quarter, so that little of the limit goes to unused room.
            let whole = self.nodes.whole.len();
            let wanted = (whole / 4).max(whole.min(1 << 14)).max(2 * HEADROOM);
            let affordable = allowed.saturating_sub(self.bytes()) / 2 / size_of::<Node<P>>();
            let more =
                wanted.min(spare_nodes + affordable).min(MOST_NODES.saturating_sub(self.len()));
            let alternatives = if self.tracks_depth { more } else { 0 };
            if more < HEADROOM
                || self.nodes.whole.try_reserve_exact(more).is_err()
                || self.alternatives.try_reserve(alternatives).is_err()
            {
                return Err(StopReason::Memory);
            }
        }
        Ok(peak.max(self.bytes()))
    }

    /// Two copies, the search's and the report's, of the path to the closest or the newest node.
    fn weigh_path(&self) -> usize {
        let Some(newest) = self.len().checked_sub(1) else { return 0 };
        let steps_to = |end: NodeId| self.ancestry(end).count();
        let steps = steps_to(NodeId(newest as u32)).max(self.closest.some().map_or(0, steps_to));
        let heap_bytes = self.nodes.heap_bytes / self.nodes.whole.len().max(1);
        2 * steps * (size_of::<P::State>() + size_of::<P::Action>() + heap_bytes)
    }
}
