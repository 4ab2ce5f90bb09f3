//! The driver's methods for strategies that keep their nodes in its tree.

use smallvec::SmallVec;

use super::{Driver, EventKind, Halt, Known, NodeId, NodeView, StopReason, Tag, Watch};
use crate::Problem;
use crate::cost::Arithmetic;

/// What the memory limit allows for each waiting node of a frontier that it cannot see.
const FRONTIER_ENTRY_BYTES: usize = 16;

/// A start or a successor that is not stored yet.
pub struct Child<P: Problem> {
    pub(crate) state: P::State,
    pub(crate) action: Option<P::Action>,
    pub(crate) g: P::Cost,
    pub(crate) parent: NodeId,
    pub(crate) tag: Tag,
}

impl<P: Problem> Child<P> {
    /// Its state.
    pub fn state(&self) -> &P::State {
        &self.state
    }

    /// The cost of the path to it.
    pub fn g(&self) -> P::Cost {
        self.g
    }

    #[inline]
    pub(crate) fn view(&self) -> NodeView<'_, P> {
        NodeView { state: &self.state, action: self.action.as_ref(), g: self.g, tag: self.tag }
    }
}

/// When a node is compared with the known states, and what makes it worth keeping.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lookup {
    /// Now: it is kept if its state is new.
    New,
    /// Now: it is kept if its state is new or its path is cheaper.
    Cheaper,
    /// When it is taken, by [`Driver::claim`].
    Later,
}

/// A node that was worth storing.
#[derive(Clone, Copy)]
pub(crate) struct Added<C> {
    pub id: NodeId,
    pub g: C,
    pub h: C,
    /// The worse node for the same state.
    pub replaces: Option<NodeId>,
}

impl<P: Problem, W: Watch> Driver<'_, P, W> {
    /// Generates a node's children, once the budget allows it. After a halt nothing has changed,
    /// and the same call can be made again. `waiting` is the size of the frontier.
    pub fn expand(
        &mut self,
        id: NodeId,
        waiting: usize,
    ) -> Result<impl Iterator<Item = Child<P>> + use<P, W>, Halt> {
        self.permit(waiting, || waiting * FRONTIER_ENTRY_BYTES)?;
        let mut children: SmallVec<[Child<P>; 4]> = SmallVec::new();
        self.expand_with(id, |_, child| {
            children.push(child);
            Ok(())
        })?;
        Ok(children.into_iter())
    }

    /// Stores a child unless its state is known, it is a dead end, or it is past a bound. Under a
    /// depth or cost bound, a known state is stored again if it now has more room.
    pub fn add_if_new(&mut self, child: Child<P>) -> Result<Option<NodeId>, Halt> {
        Ok(self.add(child, Lookup::New)?.map(|added| added.id))
    }

    /// Like [`add_if_new`](Self::add_if_new), but a cheaper path to a known state is stored too.
    /// The dearer node is then [superseded](Self::is_superseded).
    pub fn add_if_cheaper(&mut self, child: Child<P>) -> Result<Option<NodeId>, Halt> {
        Ok(self.add(child, Lookup::Cheaper)?.map(|added| added.id))
    }

    /// A node's state.
    #[inline]
    pub fn state(&self, id: NodeId) -> &P::State {
        &self.ledger.tree[id].state
    }

    /// The cost of the path to a node.
    #[inline]
    pub fn g(&self, id: NodeId) -> P::Cost {
        self.ledger.tree[id].g
    }

    /// The heuristic's estimate for a node; 0 if the strategy's guarantees say that it is uninformed.
    #[inline]
    pub fn h(&self, id: NodeId) -> P::Cost {
        self.trusted(self.problem.heuristic(self.state(id))).unwrap_or(P::Cost::GREATEST)
    }

    /// Whether a node's state is a goal.
    #[inline]
    pub fn is_goal(&self, id: NodeId) -> bool {
        self.problem.is_goal(self.state(id))
    }

    /// Whether a better node for the same state has been stored since. Skip it when it is taken.
    #[inline]
    pub fn is_superseded(&self, id: NodeId) -> bool {
        self.ledger.tree.is_superseded(id)
    }

    /// Ends the search with the path to this node. `optimal` says whether the algorithm guarantees
    /// it; the driver withdraws the claim if a bound cut something cheaper.
    pub fn solved(&mut self, id: NodeId, optimal: bool) -> Halt {
        self.emit_stored(EventKind::Goal, id);
        self.finish(self.ledger.tree.path_to(id), optimal)
    }

    /// Records that a node is thrown away, so that an empty frontier no longer proves anything.
    pub fn discard(&mut self, id: NodeId) {
        self.ledger.record_cut(self.g(id).saturating_sum(self.h(id)), StopReason::Discarded);
        self.emit_stored(EventKind::Discard, id);
    }

    #[inline]
    pub(crate) fn emit_stored(&mut self, kind: EventKind, id: NodeId) {
        if self.is_watched() {
            self.send(self.event(kind, self.ledger.tree.view(id)));
        }
    }

    /// Makes room for one expansion and pays for it. `other_bytes` is all memory but the tree's.
    #[inline(always)]
    pub(crate) fn permit(
        &mut self,
        waiting: usize,
        other_bytes: impl FnOnce() -> usize,
    ) -> Result<(), Halt> {
        if self.work_done() >= self.ledger.next_audit {
            self.audit(waiting, other_bytes())?;
        }
        self.ledger.stats.peak_frontier = self.ledger.stats.peak_frontier.max(waiting as u64);
        Ok(self.meter.tick()?)
    }

    /// Memory grows no faster than this does.
    #[inline(always)]
    fn work_done(&self) -> u64 {
        self.expanded() + self.ledger.tree.len() as u64
    }

    #[inline(never)]
    fn audit(&mut self, waiting: usize, other_bytes: usize) -> Result<(), Halt> {
        self.make_room(waiting, other_bytes)?;
        self.ledger.next_audit = self.work_done() + self.ledger.tree.slack() as u64;
        Ok(())
    }

    #[inline]
    pub(crate) fn make_room(&mut self, waiting: usize, other_bytes: usize) -> Result<(), Halt> {
        self.make_room_for(0, waiting, other_bytes)
    }

    /// Makes room for one expansion, and for `claims` more states in the table.
    #[inline]
    pub(crate) fn make_room_for(
        &mut self,
        claims: usize,
        waiting: usize,
        other_bytes: usize,
    ) -> Result<(), Halt> {
        if self.ledger.tree.is_nearly_full(claims) {
            let peak =
                self.ledger.tree.grow(claims, self.meter.memory.saturating_sub(other_bytes))?;
            self.weigh(waiting, peak + other_bytes)?;
        }
        self.weigh(waiting, self.ledger.tree.bytes() + other_bytes)
    }

    /// Closes a node, and counts it if its state was expanded before.
    #[inline]
    pub(crate) fn close_node(&mut self, id: NodeId) {
        if self.ledger.tree.close(id) {
            self.ledger.stats.reopened += 1;
            self.emit_stored(EventKind::Reopen, id);
        }
    }

    /// Expands a stored node after [`permit`](Self::permit), with no buffer in between.
    #[inline(always)]
    pub(crate) fn expand_with(
        &mut self,
        id: NodeId,
        visit: impl FnMut(&mut Self, Child<P>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.close_node(id);
        // Visiting may move the arena, so the parent is copied out of it.
        let node = &self.ledger.tree[id];
        let (state, action, g) = (node.state.clone(), node.action.clone(), node.g);
        let tag = if self.is_watched() { self.ledger.tree.tag(id) } else { Tag::default() };
        self.generate(NodeView { state: &state, action: action.as_ref(), g, tag }, id, visit)
    }

    #[inline(always)]
    pub(crate) fn add(
        &mut self,
        child: Child<P>,
        lookup: Lookup,
    ) -> Result<Option<Added<P::Cost>>, Halt> {
        self.add_as::<false>(child, lookup)
    }

    /// Whether [`add_as`](Self::add_as) may be told that the search is plain: it keeps a table, and
    /// no depths. That pays only where a look-up is as quick as an array's.
    #[inline(always)]
    pub(crate) fn is_plain(&self, id: NodeId) -> bool {
        let is_numbered = self.problem.number(&self.problem.encode(self.state(id))).is_some();
        is_numbered && !self.ledger.tree.tracks_depth && !self.ledger.shape.is_tree
    }

    #[inline(always)]
    pub(crate) fn add_as<const PLAIN: bool>(
        &mut self,
        child: Child<P>,
        lookup: Lookup,
    ) -> Result<Option<Added<P::Cost>>, Halt> {
        let depth = if PLAIN { 0 } else { self.ledger.tree.depth_below(child.parent) };
        let mut sighting = None;
        if lookup != Lookup::Later && (PLAIN || !self.ledger.shape.is_tree) {
            let by_cost = lookup == Lookup::Cheaper || self.ledger.has_cost_bound();
            let found = self.ledger.tree.look_up_as::<PLAIN>(
                self.problem,
                &child.state,
                child.g,
                depth,
                by_cost,
            );
            if !self.is_worth_keeping(found.known, child.view()) {
                return Ok(None);
            }
            sighting = Some(found);
        }
        let estimate = self.estimate(&child.state)?;
        let Some(h) = self.trusted(estimate) else {
            self.emit(EventKind::DeadEnd, child.view());
            return Ok(None);
        };
        let (g, f) = (child.g, child.g.saturating_sum(h));
        if self.ledger.broken_bound(f, depth).is_some() {
            self.cut_child(child, f, depth, lookup);
            return Ok(None);
        }
        let id = self.ledger.tree.push_as::<PLAIN>(self.problem, child, depth, self.is_watched());
        if estimate.is_some_and(|h| self.ledger.is_closest(h)) {
            self.ledger.tree.closest = id;
        }
        let replaces = sighting.and_then(|found| self.ledger.tree.index_as::<PLAIN>(id, found));
        Ok(Some(Added { id, g, h, replaces }))
    }

    /// A duplicate past a bound is no cut, so a postponed look-up is made now.
    #[cold]
    #[inline(never)]
    fn cut_child(&mut self, child: Child<P>, f: P::Cost, depth: u32, lookup: Lookup) {
        let tree = &self.ledger.tree;
        if lookup == Lookup::Later
            && tree.look_up(self.problem, &child.state, child.g, depth, true).known == Known::AsGood
        {
            self.is_worth_keeping(Known::AsGood, child.view());
        } else {
            self.cuts(child.view(), f, depth);
        }
    }

    /// Counts and announces the result of a look-up.
    #[inline(always)]
    pub(crate) fn is_worth_keeping(&mut self, known: Known, node: NodeView<'_, P>) -> bool {
        if let Some(kind) = self.count_duplicate(known) {
            self.emit(kind, node);
        }
        known != Known::AsGood
    }

    #[inline(always)]
    fn count_duplicate(&mut self, known: Known) -> Option<EventKind> {
        let kind = match known {
            Known::No => return None,
            Known::AsGood => EventKind::Duplicate,
            Known::Worse(_) => EventKind::Improve,
        };
        self.ledger.stats.duplicates += 1;
        Some(kind)
    }

    /// The look-up that [`Lookup::Later`] postponed: whether the node is the best for its state.
    #[inline]
    pub(crate) fn claim(&mut self, id: NodeId) -> bool {
        let tree = &mut self.ledger.tree;
        if tree.is_indexed(id) {
            return true;
        }
        let found = tree.look_up(self.problem, &tree[id].state, tree[id].g, tree.depth(id), true);
        if found.known != Known::AsGood {
            tree.index(id, found);
        }
        if let Some(kind) = self.count_duplicate(found.known) {
            self.emit_stored(kind, id);
        }
        found.known != Known::AsGood
    }
}
