//! The driver's verbs for algorithms that keep their nodes in its tree.

use smallvec::SmallVec;

use super::driver::{Driver, Halt};
use super::event::EventKind;
use super::node::{Child, Mark, NodeId};
use super::report::StopReason;
use super::storing::Keep;
use crate::{Cost, Problem};

impl<P: Problem> Driver<'_, P> {
    /// Generates a node's children, once the budget allows it. After a halt nothing has changed,
    /// and the same call can be made again. `waiting` is the size of the frontier.
    pub fn expand(
        &mut self,
        id: NodeId,
        waiting: usize,
    ) -> Result<impl Iterator<Item = Child<P>> + use<P>, Halt> {
        self.open(id, waiting)?;
        let mut children: SmallVec<[Child<P>; 4]> = SmallVec::new();
        while let Some(child) = self.next_child()? {
            children.push(child);
        }
        Ok(children.into_iter())
    }

    /// [`expand`](Self::expand) without gathering the children: take each from
    /// [`next_child`](Self::next_child). After a halt nothing has changed.
    #[inline(always)]
    pub fn open(&mut self, id: NodeId, waiting: usize) -> Result<(), Halt> {
        self.prepare_expansion(waiting, || 0)?;
        self.drop_untaken_children();
        self.generate_from(id);
        Ok(())
    }

    /// Stores a child unless its state is known, it is a dead end, or it is past a bound. Under a
    /// depth or cost bound, a known state is stored again if it now has more room.
    #[inline(always)]
    pub fn add_if_new(&mut self, child: Child<P>) -> Result<Option<NodeId>, Halt> {
        self.store(child, Keep::New)
    }

    /// Like [`add_if_new`](Self::add_if_new), but a cheaper path to a known state is stored too.
    /// The dearer node is then [superseded](Self::is_superseded).
    pub fn add_if_cheaper(&mut self, child: Child<P>) -> Result<Option<NodeId>, Halt> {
        self.store_by_call(child, Keep::Cheaper)
    }

    /// Like [`add_if_cheaper`](Self::add_if_cheaper), but a child that cannot beat the best solution so far
    /// is pruned.
    #[inline(always)]
    pub(crate) fn add_if_promising(&mut self, child: Child<P>) -> Result<Option<NodeId>, Halt> {
        self.store(child, Keep::Promising)
    }

    /// Stores a child with no look-up. That waits for [`confirm`](Self::confirm), and until then
    /// the state is not known.
    pub fn add_unconfirmed(&mut self, child: Child<P>) -> Result<Option<NodeId>, Halt> {
        self.store_by_call(child, Keep::All)
    }

    /// Stores a child as A* does. That is [`add_if_cheaper`](Self::add_if_cheaper), or
    /// [`add_unconfirmed`](Self::add_unconfirmed) if the problem's duplicates are
    /// [rare](crate::Shape::rare_duplicates), since most nodes are never taken.
    #[inline(always)]
    pub fn add_lazily(&mut self, child: Child<P>) -> Result<Option<NodeId>, Halt> {
        match self.progress.shape.has_rare_duplicates {
            true => self.store(child, Keep::All),
            false => self.store(child, Keep::Cheaper),
        }
    }

    /// [`add_lazily`](Self::add_lazily) without a copy of it in the caller's loop, which builds sooner
    /// and runs a little slower.
    pub fn add_lazily_by_call(&mut self, child: Child<P>) -> Result<Option<NodeId>, Halt> {
        let is_lazy = self.progress.shape.has_rare_duplicates;
        self.store_by_call(child, if is_lazy { Keep::All } else { Keep::Cheaper })
    }

    /// Whether a node that is taken from the frontier is the best known for its state. If not, skip it.
    #[inline(always)]
    pub fn confirm(&mut self, id: NodeId) -> bool {
        match self.progress.tree[id].mark {
            Mark::Unindexed => self.progress.shape.is_tree || self.look_up_late(id),
            mark => mark != Mark::Superseded,
        }
    }

    /// Makes room in the table for this many nodes that are about to be confirmed at once, or
    /// pauses the search for want of memory.
    pub fn reserve(&mut self, nodes: usize, waiting: usize) -> Result<(), Halt> {
        self.make_room(nodes, waiting, 0)
    }

    /// A node's state.
    #[inline]
    pub fn state(&self, id: NodeId) -> &P::State {
        &self.progress.tree[id].state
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
            let parent = tree.nodes.parent(NodeId(tree.depths.len() as u32));
            tree.depths.push(parent.map_or(0, |parent| tree.depths[parent.index()] + 1));
        }
        tree.depths[id.index()].into()
    }

    /// The cost of the path to a node.
    #[inline]
    pub fn g(&self, id: NodeId) -> P::Cost {
        self.progress.tree[id].g
    }

    /// The heuristic's estimate for a node, lowered if `g + h` would overflow. It is 0 if the
    /// strategy's guarantees say that it is uninformed.
    #[inline]
    pub fn h(&self, id: NodeId) -> P::Cost {
        match self.progress.tree.newest {
            (newest, h) if newest == id => h,
            _ => self.progress.tree.estimates.get(id.index()).copied().unwrap_or(P::Cost::ZERO),
        }
    }

    /// `g + h`. No cost here is NaN, so all compare.
    #[inline]
    pub fn f(&self, id: NodeId) -> P::Cost {
        self.g(id) + self.h(id)
    }

    /// Whether a node's state is a goal.
    #[inline]
    pub fn is_goal(&self, id: NodeId) -> bool {
        self.problem.is_goal(self.state(id))
    }

    /// Whether a better node for the same state has been stored since. Skip it when it is taken.
    #[inline]
    pub fn is_superseded(&self, id: NodeId) -> bool {
        self.progress.tree.is_superseded(id)
    }

    /// The node, if any, that the one just stored has superseded.
    #[inline]
    pub fn superseded_by(&self, id: NodeId) -> Option<NodeId> {
        let (better, worse) = self.progress.tree.last_replacement;
        (better == id).then_some(worse)
    }

    /// The node that the table holds for a state. The states of a [tree](crate::Shape::tree) are not in it.
    pub fn node_for(&self, state: &P::State) -> Option<NodeId> {
        self.progress.tree.node_for(self.problem, state)
    }

    /// Ends the search with the path to this node. `optimal` says whether the algorithm guarantees
    /// it; the driver withdraws the claim if a bound cut something cheaper, or if the heuristic
    /// overestimated on the way.
    pub fn solved(&mut self, id: NodeId, optimal: bool) -> Halt {
        self.emit_stored(EventKind::Goal, id);
        match self.path_to(id) {
            Ok(path) => self.finish(path, self.greatest_f(id), optimal),
            Err(failure) => failure,
        }
    }

    /// Records the path to this node as the best so far, and lets the search go on. It pauses if
    /// the caller wants each solution.
    pub fn improved(&mut self, id: NodeId) -> Result<(), Halt> {
        self.emit_stored(EventKind::Goal, id);
        let path = self.path_to(id)?;
        self.go_on_after(path, self.greatest_f(id))
    }

    /// Whether a node cannot beat the best solution so far. If so it is pruned, so skip it.
    #[inline]
    pub fn prunes(&mut self, id: NodeId) -> bool {
        let is_pruned = !self.could_improve(self.f(id));
        if is_pruned {
            self.emit_stored(EventKind::Prune, id);
        }
        is_pruned
    }

    /// Records that a node is thrown away, so that an empty frontier no longer proves anything.
    pub fn discard(&mut self, id: NodeId) {
        self.progress.record_cut(self.f(id), StopReason::Discarded);
        self.emit_stored(EventKind::Discard, id);
    }

    #[inline(always)]
    fn drop_untaken_children(&mut self) {
        if !self.progress.successors.is_empty() {
            crate::cost::rarely();
            self.progress.successors.clear();
            self.progress.record_cut(self.progress.parent.1, StopReason::Discarded);
        }
    }

    /// Records as discarded whatever an algorithm that has run dry neither searched nor accounted for.
    pub(super) fn discard_the_unsearched(&mut self) {
        self.drop_untaken_children();
        let progress = &mut self.progress;
        if progress.children_back < progress.starts_given + progress.stats.generated {
            progress.record_cut(P::Cost::ZERO, StopReason::Discarded);
        }
        for id in (0..self.progress.tree.len() as u32).map(NodeId) {
            if !self.progress.tree.is_done_with(id) {
                self.progress.record_cut(self.f(id), StopReason::Discarded);
            }
        }
    }
}
