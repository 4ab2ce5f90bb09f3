//! Whether a path to a state is better than those that the tree has.

use std::hint::black_box;
use std::iter::successors;

use super::event::Tag;
use super::node::{Child, Mark, NodeId};
use super::table::Slot;
use super::tree::Tree;
use crate::cost::is_same;
use crate::{Cost, Problem};

/// Whether a node's state is known already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Known {
    No,
    /// By a path that is at least as good.
    AsGood,
    /// Only by paths that are worse in some way; this is the latest.
    Worse(NodeId),
}

/// What a look-up found, and where.
#[derive(Clone, Copy)]
pub(crate) struct Lookup {
    pub known: Known,
    slot: Slot,
}

impl<P: Problem> Tree<P> {
    /// Compares a path with the known ones to its state: by cost if `by_cost`, and by depth if
    /// that is tracked.
    #[inline(always)]
    pub fn look_up(
        &self,
        problem: &P,
        state: &P::State,
        g: P::Cost,
        depth: u32,
        by_cost: bool,
    ) -> Lookup {
        let (slot, latest) = self.table.find(problem, state, &self.nodes);
        let known = latest.map_or(Known::No, |(latest, known_g)| {
            let is_as_good = match self.tracks_depth {
                false => !(by_cost && g.is_cheaper_than(known_g)),
                true => self.has_alternative_as_good(latest, g, depth, by_cost),
            };
            if is_as_good { Known::AsGood } else { Known::Worse(latest) }
        });
        Lookup { known, slot }
    }

    /// Reads what the look-ups of these states will, so that they wait on memory together and not
    /// each in turn.
    #[inline(always)]
    pub fn fetch_ahead<'s>(&self, problem: &P, states: impl Iterator<Item = &'s P::State>)
    where
        P: 's,
    {
        if self.table.hashed.is_large() {
            for state in states {
                let node =
                    self.table.hashed.likely_node(self.table.hash(&*problem.borrow_code(state)));
                black_box(self.nodes.get(node.index()).map(|node| node.g));
            }
        }
    }

    fn has_alternative_as_good(
        &self,
        latest: NodeId,
        g: P::Cost,
        depth: u32,
        by_cost: bool,
    ) -> bool {
        self.with_alternatives(Some(latest))
            .any(|id| self.depth(id) <= depth && !(by_cost && g.is_cheaper_than(self[id].g)))
    }

    /// Makes a node the table's entry for its state.
    #[inline(always)]
    pub fn index(&mut self, id: NodeId, lookup: Lookup) {
        let node = &mut self.nodes[id.index()];
        node.mark = Mark::Open;
        self.table.set(lookup.slot, id, node.g);
        let Known::Worse(old) = lookup.known else { return };
        if matches!(self[old].mark, Mark::Closed | Mark::Reopened) {
            self.nodes[id.index()].mark = Mark::Reopened;
        }
        if self.tracks_depth {
            self.alternatives[id.index()].previous = old;
            if self.depth(old) < self.depth(id) || self[old].g.is_cheaper_than(self[id].g) {
                return;
            }
        }
        self.nodes[old.index()].mark = Mark::Superseded;
        self.last_replacement = (id, old);
    }

    /// The one node for a state, stored now if it is new, and whether it is. For walks that need
    /// no costs.
    #[inline(never)]
    pub fn intern(
        &mut self,
        problem: &P,
        state: P::State,
        action: Option<P::Action>,
        parent: NodeId,
    ) -> (NodeId, bool) {
        let (slot, known) = self.table.find(problem, &state, &self.nodes);
        if let Some((known, _)) = known {
            return (known, false);
        }
        let id = self.push(
            problem,
            Child { state, action, g: P::Cost::ZERO, parent, tag: Tag::default() },
            0,
        );
        self.table.set(slot, id, P::Cost::ZERO);
        (id, true)
    }

    /// The node that the table holds for a state.
    pub fn node_for(&self, problem: &P, state: &P::State) -> Option<NodeId> {
        self.table.find(problem, state, &self.nodes).1.map(|(id, _)| id)
    }

    /// The node that the table held for the same state before this one, if depth is tracked.
    pub fn earlier_alternative(&self, id: NodeId) -> Option<NodeId> {
        self.alternatives.get(id.index())?.previous.some()
    }

    fn with_alternatives(&self, latest: Option<NodeId>) -> impl Iterator<Item = NodeId> {
        successors(latest, |&id| self.earlier_alternative(id))
    }

    /// The first node that reached this state at this cost, if none has beaten it.
    pub fn node_at_cost(&self, problem: &P, state: &P::State, g: P::Cost) -> Option<NodeId> {
        self.with_alternatives(self.node_for(problem, state))
            .filter(|&id| is_same(self[id].g, g))
            .last()
    }
}
