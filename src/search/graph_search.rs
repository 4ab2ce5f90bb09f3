//! The driver's methods for strategies that keep their nodes in its tree.

use smallvec::SmallVec;

use super::tree::Node;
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

    /// `g + h`, or the greatest cost if that does not fit. No cost here is NaN, so all compare.
    #[inline]
    pub fn f(&self, id: NodeId) -> P::Cost {
        self.g(id).saturating_sum(self.h(id))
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
        self.ledger.record_cut(self.f(id), StopReason::Discarded);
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
        let spare_bytes = self.meter.memory.saturating_sub(self.ledger.stats.bytes as usize);
        self.ledger.next_audit = self.work_done() + self.ledger.tree.slack(spare_bytes) as u64;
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

    /// Expands a stored node of an unobserved search, and only proposes its children. Returns the
    /// first. The code for each move is then tiny, and no child is copied twice.
    #[inline(always)]
    pub(crate) fn propose_children(&mut self, id: NodeId) -> Result<NodeId, Halt> {
        let first = self.ledger.tree.end();
        self.expand_with(
            id,
            #[inline(always)]
            |driver, child| {
                driver.ledger.tree.propose(child, false);
                Ok(())
            },
        )?;
        Ok(first)
    }

    /// Keeps and visits those proposed nodes, from `first` on, that [`add`](Self::add) would store.
    #[inline(always)]
    pub(crate) fn admit_all(
        &mut self,
        first: NodeId,
        lookup: Lookup,
        mut visit: impl FnMut(&Self, Added<P::Cost>),
    ) -> Result<(), Halt> {
        let mut place = first;
        for child in (first.0..self.ledger.tree.end().0).map(NodeId) {
            if child != place {
                self.ledger.tree.swap(child, place);
            }
            if let Some(added) = self.admit(place, lookup)? {
                visit(self, added);
                place.0 += 1;
            }
        }
        self.ledger.tree.withdraw(place);
        Ok(())
    }

    /// Stores a child if it is worth keeping.
    #[inline(always)]
    pub(crate) fn add(
        &mut self,
        child: Child<P>,
        lookup: Lookup,
    ) -> Result<Option<Added<P::Cost>>, Halt> {
        let id = self.ledger.tree.propose(child, self.is_watched());
        let added = self.admit(id, lookup)?;
        if added.is_none() {
            self.ledger.tree.withdraw(id);
        }
        Ok(added)
    }

    /// Accepts the first proposed node if it is worth keeping.
    #[inline(always)]
    fn admit(&mut self, id: NodeId, lookup: Lookup) -> Result<Option<Added<P::Cost>>, Halt> {
        let (problem, ledger) = (self.problem, &self.ledger);
        let Node { ref state, g, parent, .. } = ledger.tree[id];
        let depth = ledger.tree.depth_below(parent);
        let mut sighting = None;
        if lookup != Lookup::Later && !ledger.shape.is_tree {
            let by_cost = lookup == Lookup::Cheaper || ledger.has_cost_bound();
            let found = ledger.tree.look_up(problem, state, g, depth, by_cost);
            if !self.keeps(id, found.known) {
                return Ok(None);
            }
            sighting = Some(found);
        }
        let estimate = self.checked(problem.heuristic(self.state(id)))?;
        let Some(h) = self.trusted(estimate) else {
            self.emit_stored(EventKind::DeadEnd, id);
            return Ok(None);
        };
        if let Some(bound) = self.ledger.broken_bound(g.saturating_sum(h), depth.unwrap_or(0)) {
            self.cut_child(id, g.saturating_sum(h), bound, lookup);
            return Ok(None);
        }
        self.ledger.tree.accept(problem, id, depth);
        let replaces = sighting.and_then(|found| self.ledger.tree.index(id, found));
        if estimate.is_some_and(|h| self.ledger.is_closest(h)) {
            self.ledger.tree.closest = id;
        }
        Ok(Some(Added { id, g, h, replaces }))
    }

    /// A duplicate past a bound is no cut, so a postponed look-up is made now.
    #[cold]
    #[inline(never)]
    fn cut_child(&mut self, id: NodeId, f: P::Cost, bound: StopReason, lookup: Lookup) {
        let (tree, node) = (&self.ledger.tree, &self.ledger.tree[id]);
        let depth = tree.depth_below(node.parent);
        if lookup == Lookup::Later
            && tree.look_up(self.problem, &node.state, node.g, depth, true).known == Known::AsGood
        {
            self.keeps(id, Known::AsGood);
        } else {
            self.ledger.record_cut(f, bound);
            self.emit_stored(EventKind::Cut, id);
        }
    }

    /// [`is_worth_keeping`](Self::is_worth_keeping) for a node in the arena.
    #[inline(always)]
    fn keeps(&mut self, id: NodeId, known: Known) -> bool {
        if let Some(kind) = self.count_duplicate(known) {
            self.emit_stored(kind, id);
        }
        known != Known::AsGood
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
        self.keeps(id, found.known)
    }
}
