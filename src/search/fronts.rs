//! The table of a search that uses dominance: for each key, the *front* of nodes that none beats.

use smallvec::SmallVec;

use super::node::NodeId;
use super::prefetch::prefetch;

/// Nodes with their prices, the cheapest first. None is empty.
pub(super) type Front<C> = SmallVec<[(C, NodeId); 2]>;

/// The table's entries are indices of these.
pub(super) struct Fronts<C> {
    pub all: Vec<Front<C>>,
    pub nodes: usize,
    pub is_layered: bool,
    /// The nodes that the newest one has put out of its front.
    pub beaten: Vec<NodeId>,
}

impl<C> Default for Fronts<C> {
    fn default() -> Self {
        Self { all: Vec::new(), nodes: 0, is_layered: false, beaten: Vec::new() }
    }
}

impl<C> Fronts<C> {
    pub fn clear(&mut self) {
        self.all.clear();
        self.nodes = 0;
    }

    /// A long front has up to twice the room that it needs.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.all[..]) + 2 * (self.nodes - self.all.len()) * size_of::<(C, NodeId)>()
    }

    #[inline(always)]
    pub fn fetch(&self, front: NodeId) {
        prefetch(&self.all, front.index());
    }
}
