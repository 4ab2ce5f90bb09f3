//! The driver's public methods that only a strategy of your own needs, and the test of its claim
//! to have searched everything.

use super::driver::{Driver, Halt};
use super::event::EventKind;
use super::graph_search::{FRONTIER_ENTRY_BYTES, Keep};
use super::node::{Child, Mark, NodeId};
use super::report::StopReason;
use crate::{Cost, Problem};

impl<P: Problem> Driver<'_, P> {
    /// [`expand`](Self::expand) without gathering the children: take each from
    /// [`next_child`](Self::next_child). After a halt nothing has changed.
    #[inline(always)]
    pub fn open(&mut self, id: NodeId, waiting: usize) -> Result<(), Halt> {
        self.permit(waiting, || waiting * FRONTIER_ENTRY_BYTES)?;
        self.drop_untaken_children();
        self.generate_from(id);
        Ok(())
    }

    /// Stores a child as A* does. That is [`add_if_cheaper`](Self::add_if_cheaper), unless the
    /// problem's duplicates are [rare](crate::Shape::rare_duplicates): then the look-up waits for
    /// [`confirm`](Self::confirm), which most nodes never reach.
    #[inline(always)]
    pub fn add_lazily(&mut self, child: Child<P>) -> Result<Option<NodeId>, Halt> {
        self.progress.children_back += 1;
        Ok(self.admit(child, Keep::reopening(self.progress.shape))?.map(|added| added.id))
    }

    /// Whether a node that is taken from the frontier is the best known for its state. If not, skip it.
    #[inline]
    pub fn confirm(&mut self, id: NodeId) -> bool {
        if self.progress.tree[id].mark == Mark::Unindexed
            && !self.progress.shape.is_tree
            && !self.claim(id)
        {
            self.progress.tree.nodes[id.index()].mark = Mark::Superseded;
        }
        !self.is_superseded(id)
    }

    /// Drops a child on the strategy's word that the nodes it keeps lead to a solution as good as
    /// any through this one. Unlike a child that is simply dropped, it leaves "unsolvable" possible.
    pub fn prune(&mut self, child: Child<P>) {
        self.progress.children_back += 1;
        self.emit(EventKind::Prune, child.view());
    }

    /// The node that the table holds for a state. The states of a [tree](crate::Shape::tree) are not in it.
    pub fn node_for(&self, state: &P::State) -> Option<NodeId> {
        self.progress.tree.node_for(self.problem, state)
    }

    /// The node that a node was generated from. `None` for a start.
    #[inline]
    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.progress.tree[id].parent.some()
    }

    /// The action that led to a node. `None` for a start.
    #[inline]
    pub fn action(&self, id: NodeId) -> Option<&P::Action> {
        self.progress.tree[id].action.as_ref()
    }

    /// The steps from a start to a node. Depths are kept from the first call on, so each takes
    /// constant time on average.
    pub fn depth(&mut self, id: NodeId) -> u64 {
        let tree = &mut self.progress.tree;
        while tree.depths.len() <= id.index() {
            let parent = tree.nodes[tree.depths.len()].parent.some();
            tree.depths.push(parent.map_or(0, |parent| tree.depths[parent.index()] + 1));
        }
        tree.depths[id.index()].into()
    }

    #[inline(always)]
    fn drop_untaken_children(&mut self) {
        if !self.progress.successors.is_empty() {
            self.progress.successors.clear();
            self.progress.record_cut(self.progress.parent.1, StopReason::Discarded);
        }
    }

    /// Records as discarded whatever an algorithm that has run dry neither searched nor accounted for.
    pub(super) fn discard_the_unsearched(&mut self) {
        self.drop_untaken_children();
        if self.progress.children_back < self.progress.starts_given + self.progress.stats.generated
        {
            self.progress.record_cut(P::Cost::ZERO, StopReason::Discarded);
        }
        for id in (0..self.progress.tree.len() as u32).map(NodeId) {
            if !matches!(self.progress.tree[id].mark, Mark::Closed | Mark::Superseded) {
                self.progress.record_cut(self.f(id), StopReason::Discarded);
            }
        }
    }
}
