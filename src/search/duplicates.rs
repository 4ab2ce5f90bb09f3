//! Whether a path to a state is better than those that the tree has.

use std::hint::select_unpredictable;
use std::iter::successors;
use std::mem::needs_drop;

use super::lookup::{Arrival, Known, Lookup};
use super::node::{Child, Mark, NodeId};
use super::table::{Encoded, Slot};
use super::tree::Tree;
use crate::cost::is_same;
use crate::problem::Comparison;
use crate::{Cost, Problem};

impl<P: Problem> Tree<P> {
    /// Compares a path with the known ones to its state: by cost if `by_cost`, and by depth if
    /// that is tracked.
    #[inline(always)]
    pub fn look_up(
        &self,
        problem: &P,
        state: &P::State,
        encoded: Option<&Encoded<P>>,
        arrival: Arrival<P::Cost>,
        by_cost: bool,
    ) -> Lookup<P> {
        if P::HAS_DOMINANCE && self.uses_dominance {
            let hash = encoded.map_or_else(|| self.hash_key(problem, state), |it| it.hash);
            return self.look_in_front(problem, state, hash, arrival);
        }
        let Arrival { g, depth, .. } = arrival;
        let (slot, latest, code) = self.table.find(problem, state, encoded, &self.nodes, by_cost);
        let known = latest.map_or(Known::No, |(latest, known_g)| {
            let is_as_good = match self.tracks_depth {
                false => !(by_cost && g.is_cheaper_than(known_g)),
                true => self.has_alternative_as_good(latest, g, depth, by_cost),
            };
            if is_as_good { Known::AsGood } else { Known::Worse(latest) }
        });
        Lookup { known, slot, code }
    }

    /// What a look-up of this state will need. It begins to fetch the slot.
    #[inline(always)]
    pub fn encode(&self, problem: &P, state: &P::State) -> Encoded<P> {
        if P::HAS_DOMINANCE && self.uses_dominance {
            let encoded = Encoded::of_key(problem, state, &self.table.hasher);
            self.table.hashed.fetch(encoded.hash);
            return encoded;
        }
        self.table.encode(problem, state)
    }

    /// Fetches the nodes that the look-ups of these hashes will compare, so that they wait on memory
    /// together and not each in turn. Their slots were fetched as the states were encoded.
    #[inline(always)]
    pub fn fetch_ahead(&self, hashes: impl Iterator<Item = u32>, by_cost: bool) {
        if self.table.hashed.is_large() {
            for hash in hashes {
                let likely = self.table.hashed.likely_node(hash);
                if P::HAS_DOMINANCE && self.uses_dominance {
                    self.fronts.fetch(likely);
                } else {
                    self.nodes.fetch(likely, by_cost);
                }
            }
        }
    }

    /// Begins to fetch the slot of a state if it `is_due` to be looked up, which cannot be predicted.
    /// Only a small code is worth making for that.
    #[inline(always)]
    pub fn fetch_slot(&self, problem: &P, state: &P::State, is_due: bool) {
        if size_of::<P::Code>() <= 16 && !needs_drop::<P::Code>() {
            let hash = self.table.hash(&*problem.borrow_code(state));
            self.table.hashed.fetch_home(select_unpredictable(is_due, hash, 0));
        }
    }

    /// Encodes and fetches the states that [`intern_encoded`](Self::intern_encoded) will take.
    pub fn encode_ahead<'s>(
        &self,
        problem: &P,
        states: impl Iterator<Item = &'s P::State>,
        encoded: &mut Vec<Encoded<P>>,
    ) where
        P: 's,
    {
        if self.table.hashed.is_large() {
            encoded.extend(states.map(|state| self.table.encode(problem, state)));
            self.fetch_ahead(encoded.iter().map(|encoded| encoded.hash), false);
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
    pub fn index(&mut self, problem: &P, id: NodeId, lookup: Lookup<P>) {
        let node = &mut self.nodes[id];
        node.mark = Mark::Open;
        if P::HAS_DOMINANCE
            && self.uses_dominance
            && let Slot::Hashed { slot, hash, .. } = lookup.slot
        {
            return self.join_front(problem, id, slot, hash);
        }
        self.table.set(lookup.slot, id, node.g);
        if let (Slot::Hashed { number: None, .. }, Some(code)) = (lookup.slot, lookup.code) {
            self.nodes.keep_code(problem, id, code);
        }
        let Known::Worse(old) = lookup.known else { return };
        if matches!(self[old].mark, Mark::Closed | Mark::Reopened) {
            self.nodes[id].mark = Mark::Reopened;
        }
        if self.tracks_depth {
            self.alternatives[id.index()].previous = old;
            if self.depth(old) < self.depth(id) || self[old].g.is_cheaper_than(self[id].g) {
                return;
            }
        }
        self.nodes[old].mark = Mark::Superseded;
        self.last_replacement = (id, old);
    }

    /// The one node for a state, stored now if it is new, and whether it is. For walks that need
    /// no costs.
    pub fn intern(
        &mut self,
        problem: &P,
        state: P::State,
        action: Option<P::Action>,
        parent: NodeId,
    ) -> (NodeId, bool) {
        self.intern_encoded(problem, Child::new(state, action, P::Cost::ZERO, parent), None)
    }

    /// The same for a child whose state may be [encoded](Self::encode_ahead) already.
    #[inline(never)]
    pub fn intern_encoded(
        &mut self,
        problem: &P,
        child: Child<P>,
        encoded: Option<Encoded<P>>,
    ) -> (NodeId, bool) {
        let (slot, known, code) =
            self.table.find(problem, &child.state, encoded.as_ref(), &self.nodes, false);
        if let Some((known, _)) = known {
            return (known, false);
        }
        let (id, code) = (self.push(problem, child, 0), code.or(encoded.and_then(|it| it.code)));
        self.index(problem, id, Lookup { known: Known::No, slot, code });
        (id, true)
    }

    /// The node that the table holds for a state.
    pub fn node_for(&self, problem: &P, state: &P::State) -> Option<NodeId> {
        if P::HAS_DOMINANCE && self.uses_dominance {
            let mut front = self
                .front_for(problem, state, self.hash_key(problem, state))
                .1
                .iter()
                .map(|it| it.1);
            return front.find(|&id| problem.comparison().are_same(&self[id].state, state));
        }
        self.table.find(problem, state, None, &self.nodes, false).1.map(|(id, _)| id)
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
