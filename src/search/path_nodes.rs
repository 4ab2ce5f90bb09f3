//! The driver's verbs for algorithms that keep their own nodes, so that they can forget them.

use std::collections::VecDeque;
use std::mem;

use super::calls::{Successor, collect, follows};
use super::driver::{Driver, Halt};
use super::event::{Event, EventKind, Tag};
use super::lookup::{Arrival, Known, Lookup};
use super::node::{Child, NodeId, PathNode};
use super::report::{Solution, SolutionOf, StopReason};
use crate::cost::Arithmetic;
use crate::{Cost, Problem};

/// The nodes of a path, in order.
type Nodes<'a, 'n, P> = &'a mut dyn Iterator<Item = &'n PathNode<P>>;

/// What a pause has left of an expansion: the driver's note of the parent, and the successors.
pub(crate) struct Expansion<P: Problem>((NodeId, P::Cost, u64), VecDeque<Successor<P>>);

impl<P: Problem> Driver<'_, P> {
    /// A child with its estimate, unless it is a dead end. The algorithm must now search it, or
    /// know it to be of no use, or [give it up](Self::give_up).
    #[inline]
    pub fn evaluate(&mut self, child: Child<P>, depth: u32) -> Result<Option<PathNode<P>>, Halt> {
        self.progress.children_back += 1;
        let estimate = self.estimate_child(&child, None)?;
        let Child { state, action, g, tag, .. } = child;
        Ok(estimate.map(|h| PathNode { state, action, g, h, depth, tag }))
    }

    /// Drops a child whose state is on its own path.
    pub fn drop_cycle(&mut self, child: Child<P>) {
        self.progress.children_back += 1;
        self.emit(EventKind::Cycle, child.view());
    }

    /// Whether a node is past the depth or cost bound. If so the cut is recorded, so skip it.
    #[inline(always)]
    pub fn cuts(&mut self, node: &PathNode<P>) -> bool {
        if self.progress.broken_bound(node.f(), node.depth).is_none() {
            return false;
        }
        self.cuts_by_trusted_f(node)
    }

    /// In an uninformed search, `h` cuts nothing.
    #[inline(never)]
    fn cuts_by_trusted_f(&mut self, node: &PathNode<P>) -> bool {
        let f = node.g.saturating_sum(self.trusted(node.h));
        let Some(bound) = self.progress.broken_bound(f, node.depth) else { return false };
        self.progress.record_cut(f, bound);
        self.tell(EventKind::Cut, node);
        true
    }

    /// Asks for a node's successors, after [`spend_expansion`](Self::spend_expansion). Take each from
    /// [`next_child`](Self::next_child). [Redundant](Problem::is_redundant) moves are skipped unless
    /// the algorithm keeps a table of known states.
    #[inline]
    pub fn generate(&mut self, node: &PathNode<P>, keeps_table: bool) {
        self.tell(EventKind::Expand, node);
        self.progress.parent = (NodeId::NONE, node.g, node.tag.id);
        let successors = &mut self.progress.successors;
        collect(self.problem, &node.state, node.action.as_ref(), keeps_table, successors);
        self.note_width();
    }

    /// Records that a node is thrown away, so that an empty frontier no longer proves anything.
    pub fn give_up(&mut self, node: &PathNode<P>) {
        let f = node.g.saturating_sum(self.trusted(node.h));
        self.progress.record_cut(f, StopReason::Discarded);
        self.tell(EventKind::Discard, node);
    }

    /// Tells an observer what became of a node.
    #[inline(always)]
    pub fn tell(&mut self, kind: EventKind, node: &PathNode<P>) {
        self.emit(kind, node.view());
    }

    /// Tells an observer of the `f` that a node now stands for. `None` if nothing is left below it.
    #[inline(always)]
    pub fn tell_backed_up(&mut self, node: &PathNode<P>, f: Option<P::Cost>) {
        if self.is_watched() {
            self.tell_threshold(EventKind::BackUp, node, f.map_or(f64::INFINITY, Cost::to_f64));
        }
    }

    #[cold]
    fn tell_threshold(&mut self, kind: EventKind, node: &PathNode<P>, threshold: f64) {
        self.send(Event { threshold: Some(threshold), ..self.event(kind, node.view()) });
    }

    /// [`solved`](Self::solved), with the nodes from a start to the goal.
    pub fn solved_along(&mut self, path: Nodes<'_, '_, P>, optimal: bool) -> Halt {
        let (solution, greatest_f) = self.reach_goal(path);
        self.finish(solution, greatest_f, optimal)
    }

    /// [`improved`](Self::improved), with the nodes from a start to the goal.
    pub fn improved_along(&mut self, path: Nodes<'_, '_, P>) -> Result<(), Halt> {
        let (solution, greatest_f) = self.reach_goal(path);
        self.go_on_after(solution, greatest_f)
    }

    /// Announces the end of a path as a goal. Returns the path, and the greatest `f` on it.
    #[inline(never)]
    fn reach_goal(&mut self, nodes: Nodes<'_, '_, P>) -> (SolutionOf<P>, P::Cost) {
        let mut path = Solution::with_capacity(nodes.size_hint().0, P::Cost::ZERO);
        let (mut greatest_f, mut goal) = (P::Cost::ZERO, None);
        for node in nodes {
            path.push(&node.state, node.action.as_ref());
            (path.cost, greatest_f, goal) = (node.g, greatest_f.greater(node.f()), Some(node));
        }
        goal.inspect(|goal| self.tell(EventKind::Goal, goal));
        (path, greatest_f)
    }

    /// Records the path to a node that [is the closest](Self::is_closest): the first `shared` nodes
    /// of the last such path, and then the rest. Copying only those keeps a long descent linear.
    #[inline(never)]
    pub fn closest_along(&mut self, shared: usize, rest: Nodes<'_, '_, P>) {
        let path = self.progress.closest.get_or_insert(Solution::with_capacity(0, P::Cost::ZERO));
        path.states.truncate(shared);
        path.actions.truncate(shared.saturating_sub(1));
        for node in rest {
            path.push(&node.state, node.action.as_ref());
            path.cost = node.g;
        }
    }
}

/// For [`Cycles::Table`](crate::Cycles::Table), which copies each expanded state to the tree.
impl<P: Problem> Driver<'_, P> {
    fn look_up(&self, node: &PathNode<P>) -> Lookup<P> {
        let by_cost = self.progress.informed || self.progress.has_cost_bound();
        let arrival = Arrival { g: node.g, depth: node.depth, parent: NodeId::NONE };
        self.progress.tree.look_up(self.problem, &node.state, None, arrival, by_cost)
    }

    /// Whether a node's state was remembered with a path that is as good.
    pub(crate) fn is_duplicate(&mut self, node: &PathNode<P>) -> bool {
        let known = self.look_up(node).known;
        if known.is_beaten() {
            self.note_known(known, || node.view());
        }
        known.is_beaten()
    }

    /// [`spend_expansion`](Self::spend_expansion), and remembers the node's state.
    pub(crate) fn spend_and_remember(
        &mut self,
        node: &PathNode<P>,
        other_bytes: impl FnOnce() -> usize,
    ) -> Result<(), Halt> {
        self.prepare_expansion(0, other_bytes)?;
        let found = self.look_up(node);
        let (known, copy) =
            (found.known, Child::new(node.state.clone(), None, node.g, NodeId::NONE));
        // A dominated node names the one that beat it.
        let tag = if P::HAS_DOMINANCE { node.tag } else { copy.tag };
        let id = self.progress.tree.push(self.problem, Child { tag, ..copy }, node.depth);
        self.progress.tree.index(self.problem, id, found);
        if known != Known::No {
            self.note_known(known, || node.view());
            self.progress.stats.reopened += 1;
            self.tell(EventKind::Reopen, node);
        }
        Ok(())
    }

    /// Empties the table. From now on, a shallower path is a better one if `by_depth`.
    pub(crate) fn forget_states(&mut self, by_depth: bool) {
        self.progress.tree.clear();
        self.progress.tree.tracks_depth |= by_depth;
        self.progress.next_weighing = 0;
    }
}

/// For the recursion of IDA*.
impl<P: Problem> Driver<'_, P> {
    /// Counts and announces a pass. The starts of all but the first are new roots.
    pub(crate) fn begin_pass(&mut self, starts: &mut [PathNode<P>], threshold: f64) {
        let last_pass = self.progress.stats.expanded_before_last_layer.replace(self.expanded());
        if self.is_watched() {
            for start in starts.iter_mut().filter(|_| last_pass.is_some()) {
                start.tag = self.root(start.state.clone()).tag;
            }
            self.tell_threshold(EventKind::Pass, &starts[0], threshold);
        }
    }

    /// [`solved_along`](Self::solved_along), when every cheapest path must reach `threshold`.
    pub(crate) fn solved_at(
        &mut self,
        threshold: P::Cost,
        path: Nodes<'_, '_, P>,
        optimal: bool,
    ) -> Halt {
        let (solution, greatest_f) = self.reach_goal(path);
        self.finish(solution, greatest_f.greater(threshold), optimal)
    }

    /// Takes the children that have not been given, so that the driver is free for other work.
    pub(crate) fn take_expansion(&mut self) -> Expansion<P> {
        Expansion(self.progress.parent, mem::take(&mut self.progress.successors))
    }

    /// Lets [`next_child`](Self::next_child) go on with them.
    pub(crate) fn restore_expansion(&mut self, Expansion(parent, successors): Expansion<P>) {
        (self.progress.parent, self.progress.successors) = (parent, successors);
    }

    /// Whether [`each_child`](Self::each_child) may be used. Events list a whole family before its
    /// first child's, and `successors` cannot pause between slow estimates. Nor does it look for a guide.
    pub(crate) fn may_reenter(&self) -> bool {
        let may_overrun = !self.progress.pace.is_quick() && self.limiter.can_interrupt();
        let is_plain = !self.is_watched() && self.progress.guide.is_none();
        self.problem.shape().is_reentrant && is_plain && !may_overrun
    }

    /// Gives `visit` each evaluated child from inside the problem's `successors`, as it is made.
    #[inline(always)]
    pub(crate) fn each_child(
        &mut self,
        node: &PathNode<P>,
        keeps_table: bool,
        mut visit: impl FnMut(Result<Option<PathNode<P>>, Halt>, &mut Self),
    ) {
        let problem = self.problem;
        problem.successors_where(
            &node.state,
            follows(problem, node.action.as_ref(), keeps_table),
            #[inline(always)]
            move |action, state, step| visit(self.child_of(node, action, state, step), self),
        );
    }

    #[inline(always)]
    fn child_of(
        &mut self,
        parent: &PathNode<P>,
        action: P::Action,
        state: P::State,
        step: P::Cost,
    ) -> Result<Option<PathNode<P>>, Halt> {
        let Some(g) = self.extend(parent.g, step)? else { return Ok(None) };
        self.progress.stats.generated += 1;
        let (action, depth, tag) = (Some(action), parent.depth + 1, Tag::default());
        Ok(self.estimate(&state)?.map(|h| PathNode { state, action, g, h, depth, tag }))
    }
}
