//! The search tree: nodes with links to their parents.
//!
//! A better path to a known state appends a new node and repoints the table. No node is ever
//! rewritten, so every recorded action belongs to the concrete state that it was made from, even
//! when symmetric states share a code.

use std::collections::VecDeque;
use std::iter::successors;
use std::ops::Index;

use super::calls::collect;
use super::event::{NodeView, Tag};
use super::fronts::Fronts;
use super::node::{Child, Mark, Node, NodeId};
use super::nodes::Nodes;
use super::report::{Solution, SolutionOf};
use super::table::Table;
use crate::cost::Arithmetic;
use crate::{Cost, Problem};

/// Where depth matters, a state can have several best nodes: one cheaper, another shallower.
#[derive(Clone, Copy)]
pub(super) struct Alternative {
    pub depth: u32,
    /// The node that the table held for this state before.
    pub previous: NodeId,
}

pub(crate) struct Tree<P: Problem> {
    pub(super) nodes: Nodes<P>,
    pub(super) table: Table<P::Cost>,
    pub(super) fronts: Fronts<P::Cost>,
    /// One for each node if `tracks_depth`, else empty.
    pub(super) alternatives: Vec<Alternative>,
    /// Each node's `h`, if `keeps_estimates`.
    pub(super) estimates: Vec<P::Cost>,
    /// The newest node and its `h`, which is kept in any case.
    pub(super) newest: (NodeId, P::Cost),
    /// The last node that superseded another, and that other.
    pub(super) last_replacement: (NodeId, NodeId),
    /// Depths: all of them under a dominance, and else as far as a strategy has asked for them.
    pub(super) depths: Vec<u32>,
    /// Event ids, as far as an observer has seen nodes.
    pub(super) event_ids: Vec<u64>,
    /// Room kept for copying a path out, which in a deep search is most of the tree.
    pub(super) path_bytes: usize,
    pub tracks_depth: bool,
    /// Whether the table holds fronts, and not nodes. It is tested only if the problem has a dominance.
    pub(super) uses_dominance: bool,
    pub keeps_estimates: bool,
    /// The node with the least `h`.
    pub closest: NodeId,
}

impl<P: Problem> Default for Tree<P> {
    fn default() -> Self {
        Self {
            nodes: Nodes::default(),
            table: Table::default(),
            fronts: Fronts::default(),
            uses_dominance: false,
            alternatives: Vec::new(),
            estimates: Vec::new(),
            newest: (NodeId::NONE, P::Cost::ZERO),
            last_replacement: (NodeId::NONE, NodeId::NONE),
            depths: Vec::new(),
            event_ids: Vec::new(),
            path_bytes: 0,
            tracks_depth: false,
            keeps_estimates: false,
            closest: NodeId::NONE,
        }
    }
}

impl<P: Problem> Index<NodeId> for Tree<P> {
    type Output = Node<P>;

    #[inline]
    fn index(&self, id: NodeId) -> &Node<P> {
        &self.nodes[id]
    }
}

impl<P: Problem> Tree<P> {
    /// Forgets every node and keeps the memory.
    pub fn clear(&mut self) {
        self.clear_table();
        self.nodes.clear();
        self.alternatives.clear();
        self.estimates.clear();
        self.depths.clear();
        self.event_ids.clear();
        (self.newest.0, self.last_replacement.0) = (NodeId::NONE, NodeId::NONE);
        (self.path_bytes, self.closest) = (0, NodeId::NONE);
    }

    pub(super) fn clear_table(&mut self) {
        self.table.clear(self.nodes.len());
        self.fronts.clear();
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The states in the order of their nodes, and the bytes that they take.
    pub fn into_states(self) -> (Vec<P::State>, usize) {
        let Nodes { whole, heap_bytes, .. } = { self }.nodes;
        let mut states: Vec<P::State> = whole.into_iter().map(|node| node.state).collect();
        states.shrink_to_fit();
        let bytes = size_of_val(&states[..]) + heap_bytes;
        (states, bytes)
    }

    /// Stores a node, outside the table.
    #[inline(always)]
    pub fn push(&mut self, problem: &P, child: Child<P>, depth: u32) -> NodeId {
        let (id, Child { state, action, g, parent, tag, .. }) = (NodeId(self.len() as u32), child);
        if tag.id != 0 {
            self.name_next_node(tag.id);
        }
        if self.tracks_depth {
            self.alternatives.push(Alternative { depth, previous: NodeId::NONE });
        }
        if P::HAS_DOMINANCE && self.uses_dominance {
            self.depths.push(depth);
        }
        self.nodes.push(problem, Node { state, action, g, parent, mark: Mark::Unindexed });
        id
    }

    #[cold]
    fn name_next_node(&mut self, event_id: u64) {
        self.event_ids.resize(self.nodes.len(), 0);
        self.event_ids.push(event_id);
    }

    /// A node's depth if depth is tracked, else 0.
    #[inline]
    pub fn depth(&self, id: NodeId) -> u32 {
        self.known_depth(id).unwrap_or(0)
    }

    /// The same for a child of `parent`.
    #[inline]
    pub fn depth_below(&self, parent: NodeId) -> u32 {
        self.known_depth(parent).map_or(0, |depth| depth + 1)
    }

    #[inline(always)]
    fn known_depth(&self, id: NodeId) -> Option<u32> {
        if P::HAS_DOMINANCE && self.uses_dominance {
            return self.depths.get(id.index()).copied();
        }
        self.alternatives.get(id.index()).map(|node| node.depth)
    }

    #[inline]
    pub fn is_superseded(&self, id: NodeId) -> bool {
        self[id].mark == Mark::Superseded
    }

    #[inline]
    pub fn is_closed(&self, id: NodeId) -> bool {
        self[id].mark == Mark::Closed
    }

    /// Whether it is expanded or superseded.
    #[inline]
    pub fn is_done_with(&self, id: NodeId) -> bool {
        self.nodes.get(id).is_none_or(|node| matches!(node.mark, Mark::Closed | Mark::Superseded))
    }

    /// One more than the greatest number of any state, or a little more; `None` if none has one.
    pub fn numbers_seen(&self) -> Option<usize> {
        self.table.numbers_seen()
    }

    /// Marks a node as expanded. Returns whether its state was expanded before.
    #[inline]
    pub fn close(&mut self, id: NodeId) -> bool {
        std::mem::replace(&mut self.nodes[id].mark, Mark::Closed) == Mark::Reopened
    }

    #[inline]
    pub fn event_id(&self, id: NodeId) -> u64 {
        self.event_ids.get(id.index()).copied().unwrap_or(0)
    }

    /// The event ids of those nodes that are not superseded.
    pub fn event_ids_of(&self, nodes: Vec<NodeId>) -> Vec<u64> {
        nodes
            .into_iter()
            .filter(|&id| !self.is_superseded(id))
            .map(|id| self.event_id(id))
            .collect()
    }

    pub fn view(&self, id: NodeId) -> NodeView<'_, P> {
        let node = &self[id];
        let tag = Tag { id: self.event_id(id), parent: self.event_id(node.parent) };
        NodeView { state: &node.state, action: node.action.as_ref(), g: node.g, tag }
    }

    /// A node, its parent, and so on up to a root.
    pub fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(id), |&id| self.nodes.parent(id))
    }

    /// No node on it may be forgotten.
    pub fn path_to(&self, id: NodeId) -> SolutionOf<P> {
        let mut path = Solution::with_capacity(self.ancestry(id).count(), self[id].g);
        for id in self.ancestry(id) {
            path.push(&self[id].state, self[id].action.as_ref());
        }
        path.states.reverse();
        path.actions.reverse();
        path
    }

    /// The path to any node. Where nodes are forgotten, each move is the first that leads to the next
    /// code, as it was in the search. `None` if there is no such move any more.
    pub fn replayed_path_to(&self, problem: &P, id: NodeId) -> Option<SolutionOf<P>> {
        if self.nodes.forgotten() == 0 {
            return Some(self.path_to(id));
        }
        let mut way: Vec<NodeId> = self.ancestry(id).collect();
        let (mut path, mut moves) =
            (Solution::with_capacity(way.len(), P::Cost::ZERO), VecDeque::new());
        path.push(self.nodes.start(way.pop()?), None);
        while let Some(next) = way.pop() {
            collect(problem, path.end(), path.actions.last(), true, &mut moves);
            let code = self.nodes.code(problem, next);
            let (action, state, cost) = moves.drain(..).find_map(|(action, state, step)| {
                let cost = path.cost.checked_sum(step)?;
                (problem.borrow_code(&state) == code).then_some((action, state, cost))
            })?;
            path.push(&state, action.as_ref());
            path.cost = cost;
        }
        Some(path)
    }
}
