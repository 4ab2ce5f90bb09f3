//! The driver's methods for strategies that keep their nodes in its tree.

use smallvec::SmallVec;

use super::driver::{Driver, Halt, collect};
use super::duplicates::Known;
use super::event::{EventKind, NodeView};
use super::node::{Child, NodeId};
use super::report::StopReason;
use super::strategy::Algorithm;
use crate::cost::Arithmetic;
use crate::{Cost, Problem, Shape};

/// What the memory limit allows for each waiting node of a frontier that it cannot see.
pub(super) const FRONTIER_ENTRY_BYTES: usize = 16;

/// Which children are stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keep {
    /// Those whose state is new.
    New,
    /// Those whose state is new, or whose path is cheaper.
    Cheaper,
    /// All. Each is looked up only when it is taken, by [`Driver::claim`].
    All,
}

impl Keep {
    /// For a search that reopens states. Most generated states are never taken, so where duplicates
    /// are rare it pays to look up only those that are.
    #[inline]
    pub fn reopening(shape: Shape) -> Self {
        if shape.has_rare_duplicates && !shape.is_tree { Self::All } else { Self::Cheaper }
    }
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

    /// Gives each child to the algorithm's [`start`](Algorithm::start). Unlike a loop of your own,
    /// this can pause between two slow estimates. The rest are then given before the next
    /// [`resume`](Algorithm::resume), so take their parent off the frontier first.
    #[inline]
    pub fn start_each(
        &mut self,
        mut children: impl Iterator<Item = Child<P>>,
        algorithm: &mut impl Algorithm<P>,
    ) -> Result<(), Halt> {
        while let Some(child) = children.next() {
            if let Err(pause) = self.permit_estimate() {
                self.progress.postponed.push(child);
                self.progress.postponed.extend(children);
                return Err(pause);
            }
            algorithm.start(child, self)?;
        }
        Ok(())
    }

    /// Stores a child unless its state is known, it is a dead end, or it is past a bound. Under a
    /// depth or cost bound, a known state is stored again if it now has more room.
    pub fn add_if_new(&mut self, child: Child<P>) -> Result<Option<NodeId>, Halt> {
        self.progress.children_back += 1;
        Ok(self.add(child, Keep::New)?.map(|added| added.id))
    }

    /// Like [`add_if_new`](Self::add_if_new), but a cheaper path to a known state is stored too.
    /// The dearer node is then [superseded](Self::is_superseded).
    pub fn add_if_cheaper(&mut self, child: Child<P>) -> Result<Option<NodeId>, Halt> {
        self.progress.children_back += 1;
        Ok(self.add(child, Keep::Cheaper)?.map(|added| added.id))
    }

    /// A node's state.
    #[inline]
    pub fn state(&self, id: NodeId) -> &P::State {
        &self.progress.tree[id].state
    }

    /// The cost of the path to a node.
    #[inline]
    pub fn g(&self, id: NodeId) -> P::Cost {
        self.progress.tree[id].g
    }

    /// The heuristic's estimate for a node; 0 if the strategy's guarantees say that it is uninformed.
    #[inline]
    pub fn h(&self, id: NodeId) -> P::Cost {
        self.progress.tree.estimates.get(id.index()).copied().unwrap_or(P::Cost::ZERO)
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
        self.progress.tree.is_superseded(id)
    }

    /// Ends the search with the path to this node. `optimal` says whether the algorithm guarantees
    /// it; the driver withdraws the claim if a bound cut something cheaper, or if the heuristic
    /// overestimated on the way.
    pub fn solved(&mut self, id: NodeId, optimal: bool) -> Halt {
        self.emit_stored(EventKind::Goal, id);
        self.finish(self.progress.tree.path_to(id), self.greatest_f(id), optimal)
    }

    /// Records that a node is thrown away, so that an empty frontier no longer proves anything.
    pub fn discard(&mut self, id: NodeId) {
        self.progress.record_cut(self.f(id), StopReason::Discarded);
        self.emit_stored(EventKind::Discard, id);
    }

    /// The greatest `g + h` on the way to a node. A* keeps no estimates, but has its layer.
    pub(crate) fn greatest_f(&self, id: NodeId) -> P::Cost {
        let on_path = self.progress.tree.ancestry(id).map(|id| self.f(id));
        on_path.fold(self.progress.layer.unwrap_or(P::Cost::ZERO), Arithmetic::greater)
    }

    /// Makes room for one expansion and pays for it. `other_bytes` is all memory but the tree's.
    #[inline(always)]
    pub(crate) fn permit(
        &mut self,
        waiting: usize,
        other_bytes: impl FnOnce() -> usize,
    ) -> Result<(), Halt> {
        if self.work_done() >= self.progress.next_weighing {
            self.make_room(0, waiting, other_bytes())?;
        }
        self.progress.stats.peak_frontier = self.progress.stats.peak_frontier.max(waiting as u64);
        Ok(self.limiter.tick()?)
    }

    /// Memory grows no faster than this does.
    #[inline(always)]
    fn work_done(&self) -> u64 {
        self.expanded() + self.progress.tree.len() as u64
    }

    /// Makes room for one expansion, and for `states` more in the table.
    #[inline(never)]
    pub(crate) fn make_room(
        &mut self,
        states: usize,
        waiting: usize,
        other_bytes: usize,
    ) -> Result<(), Halt> {
        let allowed = self.limiter.memory.saturating_sub(other_bytes);
        let peak = self.progress.tree.grow(self.problem, states, allowed)?;
        self.weigh(waiting, peak + other_bytes)?;
        let slack = self.progress.tree.slack(allowed.saturating_sub(peak));
        self.progress.next_weighing = self.work_done() + slack as u64;
        Ok(())
    }

    /// Closes a node whose expansion is paid for, and asks for its successors.
    #[inline(always)]
    pub(crate) fn generate_from(&mut self, id: NodeId) {
        self.close(id);
        let node = &self.progress.tree[id];
        let successors = &mut self.progress.successors;
        collect(self.problem, &node.state, node.action.as_ref(), true, successors);
        self.note_width();
        if self.progress.tree.table.hashed.is_large() && !self.progress.shape.has_rare_duplicates {
            self.fetch_successors();
        }
    }

    #[inline(never)]
    fn fetch_successors(&self) {
        let states = self.progress.successors.iter().map(|(_, state, _)| state);
        self.progress.tree.fetch_ahead(self.problem, states);
    }

    /// Makes a node the parent of the successors that come next.
    #[inline(always)]
    pub(crate) fn close(&mut self, id: NodeId) {
        if self.progress.tree.close(id) {
            self.progress.stats.reopened += 1;
            self.emit_stored(EventKind::Reopen, id);
        }
        self.emit_stored(EventKind::Expand, id);
        self.progress.parent = (id, self.g(id), self.progress.tree.event_id(id));
    }

    /// [`admit`](Self::admit), compiled once for the strategies where a call is small beside the
    /// rest of the work.
    #[inline(never)]
    pub(crate) fn add(
        &mut self,
        child: Child<P>,
        keep: Keep,
    ) -> Result<Option<Added<P::Cost>>, Halt> {
        self.admit(child, keep)
    }

    /// Stores a child unless it is a duplicate, a dead end, or past a bound.
    #[inline(always)]
    pub(crate) fn admit(
        &mut self,
        child: Child<P>,
        keep: Keep,
    ) -> Result<Option<Added<P::Cost>>, Halt> {
        let (problem, g, progress) = (self.problem, child.g, &self.progress);
        let (depth, mut lookup) = (progress.tree.depth_below(child.parent), None);
        if keep != Keep::All && !progress.shape.is_tree {
            let by_cost = keep == Keep::Cheaper || progress.has_cost_bound();
            let found = progress.tree.look_up(problem, &child.state, g, depth, by_cost);
            if found.known == Known::AsGood {
                self.note_known(Known::AsGood, || child.view());
                return Ok(None);
            }
            self.note_known(found.known, || child.view());
            lookup = Some(found);
        }
        let Some(estimate) = self.evaluate(&child)? else { return Ok(None) };
        let h = self.trusted(estimate);
        if self.progress.broken_bound(g.saturating_sum(h), depth).is_some() {
            self.cut(child, g.saturating_sum(h), depth, keep);
            return Ok(None);
        }
        let id = self.progress.tree.push(problem, child, depth);
        let replaces = lookup.and_then(|found| self.progress.tree.index(id, found));
        if self.progress.tree.keeps_estimates {
            self.progress.tree.estimates.push(h);
        }
        if self.progress.is_closest(estimate) {
            self.progress.tree.closest = id;
        }
        Ok(Some(Added { id, g, h, replaces }))
    }

    /// A duplicate past a bound is no cut, so a postponed look-up is made now.
    #[cold]
    #[inline(never)]
    fn cut(&mut self, child: Child<P>, f: P::Cost, depth: u32, keep: Keep) {
        let tree = &self.progress.tree;
        if keep == Keep::All
            && tree.look_up(self.problem, &child.state, child.g, depth, true).known == Known::AsGood
        {
            self.note_known(Known::AsGood, || child.view());
        } else {
            self.cuts(|| child.view(), f, depth);
        }
    }

    /// Counts and announces a node whose look-up found its state.
    #[inline(always)]
    pub(crate) fn note_known<'n>(&mut self, known: Known, node: impl FnOnce() -> NodeView<'n, P>)
    where
        P: 'n,
    {
        if let Some(kind) = self.count_known(known).filter(|_| self.is_watched()) {
            self.emit(kind, node());
        }
    }

    #[inline(always)]
    fn count_known(&mut self, known: Known) -> Option<EventKind> {
        let kind = match known {
            Known::No => return None,
            Known::AsGood => EventKind::Duplicate,
            Known::Worse(_) => EventKind::Improve,
        };
        self.progress.stats.duplicates += 1;
        Some(kind)
    }

    /// The look-up that [`Keep::All`] postponed: whether the node is the best for its state.
    #[inline(never)]
    pub(crate) fn claim(&mut self, id: NodeId) -> bool {
        let tree = &mut self.progress.tree;
        if tree.is_indexed(id) {
            return true;
        }
        let found = tree.look_up(self.problem, &tree[id].state, tree[id].g, tree.depth(id), true);
        if found.known != Known::AsGood {
            tree.index(id, found);
        }
        if let Some(kind) = self.count_known(found.known) {
            self.emit_stored(kind, id);
        }
        found.known != Known::AsGood
    }

    #[inline(always)]
    pub(crate) fn emit_stored(&mut self, kind: EventKind, id: NodeId) {
        if self.is_watched() {
            self.send_stored(kind, id);
        }
    }

    #[cold]
    #[inline(never)]
    fn send_stored(&mut self, kind: EventKind, id: NodeId) {
        self.send(self.event(kind, self.progress.tree.view(id)));
    }
}
