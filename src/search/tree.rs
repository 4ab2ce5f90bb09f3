//! The node store: an arena of nodes with parent links, and the table over it.
//!
//! A better path to a known state appends a new node and repoints the table. No node is ever
//! rewritten, so every recorded action belongs to the concrete state that it was made from, even
//! when symmetric states share a code.

use std::iter::successors;
use std::ops::Index;

use super::table::{MOST_NODES, Numbered, Slot, Table};
use super::{Child, NodeView, Solution, SolutionOf, StopReason, Tag};
use crate::cost::is_same;
use crate::{Cost, Problem};

/// A node stored by a [`Driver`](super::Driver), and valid only with it. Later nodes have greater ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(crate) u32);

impl NodeId {
    pub(crate) const NONE: Self = Self(u32::MAX);

    #[inline]
    fn some(self) -> Option<Self> {
        (self != Self::NONE).then_some(self)
    }
}

pub(crate) struct Node<P: Problem> {
    pub state: P::State,
    pub action: Option<P::Action>,
    pub g: P::Cost,
    pub parent: NodeId,
    pub mark: Mark,
}

impl<P: Problem> Node<P> {
    /// Gives way to a better node for the same state. Returns that node's mark.
    #[inline(always)]
    pub fn supersede(&mut self) -> Mark {
        std::mem::replace(&mut self.mark, Mark::Superseded).successor()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mark {
    /// Not in the table.
    Unindexed,
    Open,
    /// Open, and its state was expanded by a worse path.
    Reopened,
    Closed,
    Superseded,
}

impl Mark {
    /// The mark of a better node for the same state.
    #[inline(always)]
    fn successor(self) -> Self {
        if matches!(self, Self::Closed | Self::Reopened) { Self::Reopened } else { Self::Open }
    }
}

/// Where depth matters, a state can have several best nodes: one cheaper, another shallower.
#[derive(Clone, Copy)]
struct Rival {
    depth: u32,
    /// The node that the table held for this state before.
    previous: NodeId,
}

/// Whether a node's state is known already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Known {
    No,
    /// By a path that is at least as good.
    AsGood,
    /// Only by paths that are worse in some way; this is the latest.
    Worse(NodeId),
}

/// The result of a look-up.
#[derive(Clone, Copy)]
pub(crate) struct Sighting {
    pub known: Known,
    slot: Slot,
    depth: Option<u32>,
}

/// The room kept free for the children of one expansion. A wider one grows the tree as it goes.
const HEADROOM: usize = 64;
/// The tree is weighed again after it has taken about this much: the least when near the limit.
const BYTES_UNWEIGHED: (usize, usize) = (1 << 12, 1 << 16);

pub(crate) struct Tree<P: Problem> {
    nodes: Vec<Node<P>>,
    table: Table<P::Cost>,
    /// One for each node if `tracks_depth`, else empty.
    rivals: Vec<Rival>,
    /// Event ids, as far as an observer has seen nodes.
    event_ids: Vec<u64>,
    heap_bytes: usize,
    /// Room kept for copying a path out, which in a deep search is most of the tree.
    path_bytes: usize,
    pub tracks_depth: bool,
    /// The node with the least `h`.
    pub closest: NodeId,
}

impl<P: Problem> Default for Tree<P> {
    fn default() -> Self {
        Self {
            nodes: Vec::new(),
            table: Table::new(),
            rivals: Vec::new(),
            event_ids: Vec::new(),
            heap_bytes: 0,
            path_bytes: 0,
            tracks_depth: false,
            closest: NodeId::NONE,
        }
    }
}

impl<P: Problem> Index<NodeId> for Tree<P> {
    type Output = Node<P>;

    #[inline]
    fn index(&self, id: NodeId) -> &Node<P> {
        &self.nodes[id.0 as usize]
    }
}

impl<P: Problem> Tree<P> {
    pub fn prepare(&mut self, tracks_depth: bool, memory_limit: usize) {
        self.tracks_depth = tracks_depth;
        self.table.allow_array(memory_limit);
    }

    /// Forgets every node and keeps the memory.
    pub fn clear(&mut self) {
        self.table.clear(self.nodes.len());
        self.nodes.clear();
        self.rivals.clear();
        self.event_ids.clear();
        (self.heap_bytes, self.path_bytes) = (0, 0);
        self.closest = NodeId::NONE;
    }

    /// A node's depth, if depth is tracked.
    #[inline]
    pub fn depth(&self, id: NodeId) -> Option<u32> {
        self.rivals.get(id.0 as usize).map(|rival| rival.depth)
    }

    /// The depth of a child of `parent`, if depth is tracked.
    #[inline]
    pub fn depth_below(&self, parent: NodeId) -> Option<u32> {
        self.tracks_depth.then(|| self.depth(parent).map_or(0, |depth| depth + 1))
    }

    #[inline(always)]
    fn find(&self, problem: &P, state: &P::State) -> (Slot, Option<(NodeId, P::Cost)>) {
        self.table.find(problem, &problem.encode(state), &self.nodes)
    }

    /// A node that the table holds, and its earlier rivals.
    fn with_rivals(&self, latest: Option<NodeId>) -> impl Iterator<Item = NodeId> {
        successors(latest, |id| self.rivals.get(id.0 as usize)?.previous.some())
    }

    /// Every node that may be the best for this state.
    pub fn nodes_for(&self, problem: &P, state: &P::State) -> impl Iterator<Item = NodeId> {
        self.with_rivals(self.find(problem, state).1.map(|(id, _)| id))
    }

    /// The first node that reached this state at this cost, if none has beaten it.
    pub fn twin(&self, problem: &P, state: &P::State, g: P::Cost) -> Option<NodeId> {
        self.nodes_for(problem, state).filter(|&id| is_same(self[id].g, g)).last()
    }

    /// Compares a path with the known ones to its state: by cost if `by_cost`, and by depth if
    /// that is tracked.
    #[inline(always)]
    pub fn look_up(
        &self,
        problem: &P,
        state: &P::State,
        g: P::Cost,
        depth: Option<u32>,
        by_cost: bool,
    ) -> Sighting {
        let (slot, latest) = self.find(problem, state);
        let known = latest.map_or(Known::No, |(latest, known_g)| {
            let is_as_good = match depth {
                Some(depth) => self.has_rival_as_good(latest, g, depth, by_cost),
                None => !(by_cost && g.is_cheaper_than(known_g)),
            };
            if is_as_good { Known::AsGood } else { Known::Worse(latest) }
        });
        Sighting { known, slot, depth }
    }

    #[inline]
    fn has_rival_as_good(&self, latest: NodeId, g: P::Cost, depth: u32, by_cost: bool) -> bool {
        self.with_rivals(Some(latest))
            .any(|id| self.depth(id) <= Some(depth) && !(by_cost && g.is_cheaper_than(self[id].g)))
    }

    /// Stores a node, outside the table.
    #[inline(always)]
    pub fn push(
        &mut self,
        problem: &P,
        child: Child<P>,
        depth: Option<u32>,
        is_watched: bool,
    ) -> NodeId {
        let id = self.propose(child, is_watched);
        self.accept(problem, id, depth);
        id
    }

    /// Writes a node at the end of the arena, to be accepted or withdrawn in turn.
    #[inline(always)]
    pub fn propose(&mut self, child: Child<P>, is_watched: bool) -> NodeId {
        let id = self.end();
        if is_watched {
            self.event_ids.resize(self.nodes.len(), 0);
            self.event_ids.push(child.tag.id);
        }
        let Child { state, action, g, parent, .. } = child;
        self.nodes.push(Node { state, action, g, parent, mark: Mark::Unindexed });
        id
    }

    /// The arena, the array of numbered states and the closest node, for a sprint.
    pub(super) fn parts(&mut self) -> (&mut Vec<Node<P>>, Numbered<'_, P::Cost>, &mut NodeId) {
        (&mut self.nodes, self.table.array(), &mut self.closest)
    }

    /// Accepts the first proposed node.
    #[inline(always)]
    pub fn accept(&mut self, problem: &P, id: NodeId, depth: Option<u32>) {
        if let Some(depth) = depth {
            self.rivals.push(Rival { depth, previous: NodeId::NONE });
        }
        self.heap_bytes += problem.heap_bytes(&self[id].state);
    }

    /// Exchanges two proposed nodes.
    #[inline(always)]
    pub fn swap(&mut self, first: NodeId, second: NodeId) {
        self.nodes.swap(first.0 as usize, second.0 as usize);
    }

    /// Withdraws the proposed nodes from this one on.
    #[inline(always)]
    pub fn withdraw(&mut self, first: NodeId) {
        self.nodes.truncate(first.0 as usize);
    }

    /// The id of the next node.
    #[inline(always)]
    pub fn end(&self) -> NodeId {
        NodeId(self.nodes.len() as u32)
    }

    /// Makes a node the table's entry for its state. Returns the node that it supersedes.
    #[inline(always)]
    pub fn index(&mut self, id: NodeId, sighting: Sighting) -> Option<NodeId> {
        let node = &mut self.nodes[id.0 as usize];
        node.mark = Mark::Open;
        self.table.set(sighting.slot, id, node.g);
        let Known::Worse(old) = sighting.known else { return None };
        self.nodes[id.0 as usize].mark = self[old].mark.successor();
        if sighting.depth.is_some() {
            self.rivals[id.0 as usize].previous = old;
            if self.depth(old) < sighting.depth || self[old].g.is_cheaper_than(self[id].g) {
                return None;
            }
        }
        self.nodes[old.0 as usize].mark = Mark::Superseded;
        Some(old)
    }

    /// Whether the table has found any state to be numbered.
    pub fn is_numbered(&self) -> bool {
        self.table.has_array()
    }

    #[inline]
    pub fn is_indexed(&self, id: NodeId) -> bool {
        self[id].mark != Mark::Unindexed
    }

    #[inline]
    pub fn is_superseded(&self, id: NodeId) -> bool {
        self[id].mark == Mark::Superseded
    }

    /// Marks a node as expanded. Returns whether its state was expanded before.
    #[inline]
    pub fn close(&mut self, id: NodeId) -> bool {
        std::mem::replace(&mut self.nodes[id.0 as usize].mark, Mark::Closed) == Mark::Reopened
    }

    pub fn tag(&self, id: NodeId) -> Tag {
        let event_id = |id: NodeId| self.event_ids.get(id.0 as usize).copied().unwrap_or(0);
        Tag { id: event_id(id), parent: event_id(self[id].parent) }
    }

    /// The event ids of those nodes that are not superseded.
    pub fn event_ids_of(&self, nodes: Vec<NodeId>) -> Vec<u64> {
        nodes.into_iter().filter(|&id| !self.is_superseded(id)).map(|id| self.tag(id).id).collect()
    }

    pub fn view(&self, id: NodeId) -> NodeView<'_, P> {
        let node = &self[id];
        NodeView { state: &node.state, action: node.action.as_ref(), g: node.g, tag: self.tag(id) }
    }

    /// A node, its parent, and so on up to a root.
    pub fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(id), |&id| self[id].parent.some())
    }

    pub fn path_to(&self, id: NodeId) -> SolutionOf<P> {
        let steps = self.ancestry(id).count();
        let mut path = Solution {
            states: Vec::with_capacity(steps),
            actions: Vec::with_capacity(steps),
            cost: self[id].g,
        };
        path.extend(self.ancestry(id).map(|id| (&self[id].state, self[id].action.as_ref())));
        path.states.reverse();
        path.actions.reverse();
        path
    }

    pub fn closest_path(&self) -> Option<SolutionOf<P>> {
        self.closest.some().map(|id| self.path_to(id))
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.nodes.capacity() * size_of::<Node<P>>()
            + self.rivals.len() * size_of::<Rival>()
            + self.event_ids.len() * size_of::<u64>()
            + self.table.bytes()
            + self.heap_bytes
            + self.path_bytes
    }

    /// Two copies, the search's and the report's, of the path to the closest or the newest node.
    fn weigh_path(&self) -> usize {
        let Some(newest) = self.nodes.len().checked_sub(1) else { return 0 };
        let ends = self.closest.some().into_iter().chain([NodeId(newest as u32)]);
        let steps = ends.map(|end| self.ancestry(end).count()).max().unwrap_or(0);
        let heap = self.heap_bytes / self.nodes.len();
        2 * steps * (size_of::<P::State>() + size_of::<P::Action>() + heap)
    }

    #[inline]
    pub fn is_nearly_full(&self, claims: usize) -> bool {
        self.nodes.capacity() - self.nodes.len() < HEADROOM || self.table.room() < HEADROOM + claims
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// How many nodes can be added before the tree must be grown or weighed again.
    pub fn slack(&self, spare_bytes: usize) -> usize {
        let in_table = if self.is_numbered() { usize::MAX } else { self.table.room() };
        let room = (self.nodes.capacity() - self.nodes.len()).min(in_table);
        let node_bytes = size_of::<Node<P>>() + self.heap_bytes / self.nodes.len().max(1);
        let unweighed = (spare_bytes / 16).clamp(BYTES_UNWEIGHED.0, BYTES_UNWEIGHED.1);
        room.saturating_sub(HEADROOM / 2).min(unweighed / node_bytes)
    }

    /// Grows whatever is nearly full, to at most `allowed` bytes in all. Returns the most bytes
    /// held meanwhile.
    #[cold]
    #[inline(never)]
    pub fn grow(&mut self, claims: usize, allowed: usize) -> Result<usize, StopReason> {
        self.path_bytes = self.weigh_path();
        let mut peak = 0;
        if self.table.room() < HEADROOM + claims {
            peak = self.bytes() + self.table.growth_bytes();
            if peak > allowed || !self.table.try_reserve(HEADROOM + claims) {
                return Err(StopReason::Memory);
            }
        }
        let spare = self.nodes.capacity() - self.nodes.len();
        if spare < HEADROOM {
            // A large arena grows by a quarter, so that little of the limit goes to unused room.
            let length = self.nodes.len();
            let wanted = (length / 4).max(length.min(1 << 14)).max(2 * HEADROOM);
            let affordable =
                spare + allowed.saturating_sub(self.bytes()) / 2 / size_of::<Node<P>>();
            let more = wanted.min(affordable).min(MOST_NODES.saturating_sub(length));
            let rivals = if self.tracks_depth { more } else { 0 };
            if more < HEADROOM
                || self.nodes.try_reserve_exact(more).is_err()
                || self.rivals.try_reserve(rivals).is_err()
            {
                return Err(StopReason::Memory);
            }
        }
        Ok(peak.max(self.bytes()))
    }
}
