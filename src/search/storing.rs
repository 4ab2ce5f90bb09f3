//! How the driver stores a child in its tree, and expands a stored node.

use super::budget::Limiter;
use super::calls::collect;
use super::driver::{Driver, Halt};
use super::event::{Event, EventKind, EventOf, NodeView};
use super::lookup::{Arrival, Known, Lookup};
use super::node::{Child, Mark, NodeId};
use super::progress::Progress;
use super::report::{SearchError, SolutionOf};
use super::tree::Tree;
use crate::cost::Arithmetic;
use crate::problem::Comparison;
use crate::{Cost, Problem};

/// Which children are stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    /// Those whose state is new.
    New,
    /// Those whose state is new, or whose path is cheaper.
    Cheaper,
    /// Those of them that could also beat the best solution so far.
    Promising,
    /// All. Each is looked up only when it is taken.
    All,
}

impl<P: Problem> Driver<'_, P> {
    /// Stores a child unless it is a duplicate, a dead end, or past a bound.
    #[inline(always)]
    pub(super) fn store(&mut self, child: Child<P>, keep: Keep) -> Result<Option<NodeId>, Halt> {
        self.progress.children_back += 1;
        let (problem, g, parent) = (self.problem, child.g, child.parent);
        let (depth, mut lookup, mut estimate) =
            (self.progress.tree.depth_below(parent), None, None);
        // A front takes longer to search than most estimates do.
        if P::HAS_DOMINANCE && keep == Keep::Promising {
            let Some(h) = self.estimate_to_keep(&child, keep)? else { return Ok(None) };
            estimate = Some(h);
        }
        let progress = &mut self.progress;
        if keep == Keep::All {
            progress.ahead.is_lazy = true;
        } else if !progress.shape.is_tree {
            let (by_cost, tree) = (keep != Keep::New || progress.has_cost_bound(), &progress.tree);
            let encoded = progress.ahead.hint_for(&child).and_then(|hint| hint.encoded.as_ref());
            let found =
                tree.look_up(problem, &child.state, encoded, Arrival { g, depth, parent }, by_cost);
            self.note_known(found.known, || child.view());
            if found.known.is_beaten() {
                return Ok(None);
            }
            lookup = Some(found);
        }
        if estimate.is_none() {
            estimate = self.estimate_to_keep(&child, keep)?;
        }
        let Some(estimate) = estimate else { return Ok(None) };
        let h = self.trusted(estimate).addable_to(g);
        if self.progress.broken_bound(g + h, depth).is_some() {
            self.cut(child, g + h, depth, keep);
            return Ok(None);
        }
        let Progress { ahead, tree, layer, .. } = &mut self.progress;
        // A node of the present layer will soon be taken, and looked up.
        if keep == Keep::All {
            tree.fetch_slot(problem, &child.state, g + h <= layer.unwrap_or(g));
        }
        let hint = ahead.hint_for(&child);
        let id = tree.push(problem, child, depth);
        if let Some(found) = lookup {
            let code = found.code.or_else(|| hint?.encoded.take()?.code);
            tree.index(problem, id, Lookup { code, ..found });
            self.supersede_the_beaten(id);
        }
        if self.progress.tree.keeps_estimates {
            self.progress.tree.estimates.push(h);
        }
        if self.is_closest(estimate) {
            self.progress.tree.closest = id;
        }
        self.progress.tree.newest = (id, h);
        Ok(Some(id))
    }

    /// A child's estimate, unless that shows it to be of no use.
    #[inline(always)]
    fn estimate_to_keep(&mut self, child: &Child<P>, keep: Keep) -> Result<Option<P::Cost>, Halt> {
        let early = self.progress.ahead.hint_for(child).and_then(|hint| hint.estimate);
        match self.estimate_child(child, early)? {
            Some(h)
                if keep == Keep::Promising && !self.could_improve(child.g.saturating_sum(h)) =>
            {
                self.emit(EventKind::Prune, child.view());
                Ok(None)
            }
            estimate => Ok(estimate),
        }
    }

    /// Counts and announces the nodes that one has just put out of its front.
    #[inline(always)]
    fn supersede_the_beaten(&mut self, id: NodeId) {
        while P::HAS_DOMINANCE
            && let Some(beaten) = self.progress.tree.fronts.beaten.pop()
        {
            let tree = &mut self.progress.tree;
            let was = std::mem::replace(&mut tree.nodes[beaten].mark, Mark::Superseded);
            if self.problem.comparison().are_same(&tree[id].state, &tree[beaten].state) {
                if matches!(was, Mark::Closed | Mark::Reopened) {
                    tree.nodes[id].mark = Mark::Reopened;
                }
                tree.last_replacement = (id, beaten);
                self.note_known_stored(Known::Worse(beaten), id);
            } else if matches!(was, Mark::Open | Mark::Reopened) {
                self.note_known_stored(Known::Dominated(id), beaten);
            }
        }
    }

    /// [`store`](Self::store), compiled once for the strategies where a call is small beside the
    /// rest of the work.
    #[inline(never)]
    pub(super) fn store_by_call(
        &mut self,
        child: Child<P>,
        keep: Keep,
    ) -> Result<Option<NodeId>, Halt> {
        self.store(child, keep)
    }

    /// A duplicate past a bound is no cut, so a postponed look-up is made now.
    #[cold]
    #[inline(never)]
    fn cut(&mut self, child: Child<P>, f: P::Cost, depth: u32, keep: Keep) {
        let (tree, arrival) =
            (&self.progress.tree, Arrival { g: child.g, depth, parent: child.parent });
        let known = (keep == Keep::All)
            .then(|| tree.look_up(self.problem, &child.state, None, arrival, true).known);
        if let Some(known) = known.filter(|known| known.is_beaten()) {
            self.note_known(known, || child.view());
        } else if let Some(bound) = self.progress.broken_bound(f, depth) {
            self.progress.record_cut(f, bound);
            self.emit(EventKind::Cut, child.view());
        }
    }

    /// Counts and announces a node whose look-up found its state.
    #[inline(always)]
    pub(super) fn note_known<'n>(&mut self, known: Known, node: impl FnOnce() -> NodeView<'n, P>)
    where
        P: 'n,
    {
        if self.count_known(known) && self.is_watched() {
            self.send(self.event_of_known(known, node()));
        }
    }

    #[inline(always)]
    fn note_known_stored(&mut self, known: Known, id: NodeId) {
        if self.count_known(known) && self.is_watched() {
            self.send(self.event_of_known(known, self.progress.tree.view(id)));
        }
    }

    /// False if there is nothing to count.
    #[inline(always)]
    fn count_known(&mut self, known: Known) -> bool {
        match known {
            Known::No => return false,
            Known::AsGood | Known::Worse(_) => self.progress.stats.duplicates += 1,
            Known::Dominated(_) => self.progress.stats.dominated += 1,
        }
        true
    }

    #[cold]
    fn event_of_known(&self, known: Known, node: NodeView<'_, P>) -> EventOf<P> {
        let (kind, beaten_by) = match known {
            Known::Dominated(by) => (EventKind::Dominated, Some(self.progress.tree.event_id(by))),
            Known::Worse(_) => (EventKind::Improve, None),
            Known::No | Known::AsGood => (EventKind::Duplicate, None),
        };
        Event { beaten_by, ..self.event(kind, node) }
    }

    /// The look-up that [`Keep::All`] postponed: whether the node is the best for its state.
    #[inline(always)]
    pub(super) fn look_up_late(&mut self, id: NodeId) -> bool {
        let tree = &mut self.progress.tree;
        let (node, depth) = (&tree[id], tree.depth(id));
        let arrival = Arrival { g: node.g, depth, parent: node.parent };
        let found = tree.look_up(self.problem, &node.state, None, arrival, true);
        let known = found.known;
        match known.is_beaten() {
            true => tree.nodes[id].mark = Mark::Superseded,
            // Nodes are not taken in order, so only the first codes could be kept.
            false => tree.index(self.problem, id, Lookup { code: None, ..found }),
        }
        self.note_known_stored(known, id);
        self.supersede_the_beaten(id);
        !known.is_beaten()
    }

    /// Makes room for one expansion and pays for it. `other_bytes` is the memory outside the tree
    /// and the frontier.
    #[inline(always)]
    pub(super) fn prepare_expansion(
        &mut self,
        waiting: usize,
        other_bytes: impl FnOnce() -> usize,
    ) -> Result<(), Halt> {
        if self.work_done() >= self.progress.next_weighing {
            self.make_room(0, waiting, other_bytes())?;
        }
        self.progress.stats.peak_frontier = self.progress.stats.peak_frontier.max(waiting as u64);
        self.spend_expansion()
    }

    /// Memory grows no faster than this does.
    #[inline(always)]
    fn work_done(&self) -> u64 {
        self.expanded() + self.progress.tree.len() as u64
    }

    /// Makes room for one expansion, and for `states` more in the table.
    #[inline(never)]
    pub(super) fn make_room(
        &mut self,
        states: usize,
        waiting: usize,
        other_bytes: usize,
    ) -> Result<(), Halt> {
        let other_bytes = other_bytes + waiting * self.progress.frontier_entry_bytes;
        let allowed = self.limiter.memory.saturating_sub(other_bytes);
        if let Some(last) = self.progress.parent.0.some().filter(|_| self.may_forget()) {
            self.progress.tree.nodes.forget_before(self.problem, last.index());
        }
        let peak = self.progress.tree.grow(self.problem, states, allowed)?;
        self.check_memory(waiting, peak + other_bytes)?;
        let slack = self.progress.tree.slack(allowed.saturating_sub(peak));
        self.progress.next_weighing = self.work_done() + slack as u64;
        self.progress.ahead.room = self.progress.tree.room_ahead(allowed.saturating_sub(peak));
        Ok(())
    }

    /// Under a bound a known state may be stored again, and a path is replayed by hashed codes.
    fn may_forget(&self) -> bool {
        let (progress, tree) = (&self.progress, &self.progress.tree);
        progress.forgets_expanded
            && !(tree.tracks_depth || progress.has_cost_bound() || progress.shape.is_tree)
            && tree.numbers_seen().is_none()
    }

    /// Closes a node whose expansion is paid for, and asks for its successors.
    #[inline(always)]
    pub(super) fn generate_from(&mut self, id: NodeId) {
        if !(self.may_look_ahead() && self.take_prepared(id)) {
            self.close(id);
            let (node, successors) = (&self.progress.tree[id], &mut self.progress.successors);
            collect(self.problem, &node.state, node.action.as_ref(), true, successors);
            if !(self.progress.ahead.is_lazy || self.progress.tree.table.hashed.is_small()) {
                self.encode_successors();
            }
        }
        self.note_width();
    }

    /// Makes a node the parent of the successors that come next.
    #[inline(always)]
    pub(super) fn close(&mut self, id: NodeId) {
        if self.progress.tree.close(id) {
            self.progress.stats.reopened += 1;
            self.emit_stored(EventKind::Reopen, id);
        }
        self.emit_stored(EventKind::Expand, id);
        self.progress.ahead.drop_hints();
        self.progress.parent = (id, self.g(id), self.progress.tree.event_id(id));
    }

    pub(super) fn path_to(&mut self, id: NodeId) -> Result<SolutionOf<P>, Halt> {
        let broken =
            SearchError::BrokenContract("`successors` gave other moves for the same state");
        self.progress.tree.replayed_path_to(self.problem, id).ok_or_else(|| self.fail(broken))
    }

    /// The greatest `g + h` on the way to a node. A* keeps no estimates, but has its layer.
    pub(super) fn greatest_f(&self, id: NodeId) -> P::Cost {
        let tree = &self.progress.tree;
        let on_path = tree.ancestry(id).map_while(|id| tree.nodes.get(id).map(|_| self.f(id)));
        on_path.fold(self.progress.layer.unwrap_or(P::Cost::ZERO), Arithmetic::greater)
    }

    #[inline(always)]
    pub(super) fn emit_stored(&mut self, kind: EventKind, id: NodeId) {
        if self.is_watched() {
            self.send_stored(kind, id);
        }
    }

    #[cold]
    #[inline(never)]
    fn send_stored(&mut self, kind: EventKind, id: NodeId) {
        self.send(self.event(kind, self.progress.tree.view(id)));
    }

    /// Puts every state in the table as it is stored, whatever the problem's shape.
    pub(crate) fn index_every_state(&mut self) {
        (self.progress.shape.is_tree, self.progress.shape.has_rare_duplicates) = (false, false);
    }

    /// Says that no path whose cost overflowed can matter.
    pub(crate) fn ignore_overflows(&mut self) {
        self.progress.has_overflowed = false;
    }

    pub(crate) fn tree(&self) -> &Tree<P> {
        &self.progress.tree
    }

    /// A limiter for work that is not counted as expansions.
    pub(crate) fn clock(&self) -> Limiter {
        self.limiter.clock()
    }
}
