//! Whether a node is beaten by one in its [front](super::fronts), and which of those it beats.
//!
//! A node that is dominated by a cheaper one is on no cheapest path. A tie needs care: a state
//! dominates its own child if the move between them is free, and may have no other way to a goal. So
//! a tie drops a node only if its last move cost something, or the other is at least as deep in a
//! [layered](crate::Shape::layered) problem. Only the second lets a newcomer drop a stored node.

use super::fronts::Front;
use super::lookup::{Arrival, Known, Lookup};
use super::node::NodeId;
use super::table::{Encoded, Slot};
use super::tree::Tree;
use crate::problem::Comparison;
use crate::{Cost, Problem};

/// Whether one state dominates another. A relation may leave out that a state dominates itself.
#[inline(always)]
fn covers<S, C>(comparison: &impl Comparison<S, C>, sample: &S) -> impl Fn(&S, &S) -> bool {
    let is_strict = !comparison.dominates(sample, sample);
    move |state, other| {
        comparison.dominates(state, other) || (is_strict && comparison.are_same(state, other))
    }
}

impl<P: Problem> Tree<P> {
    #[inline(always)]
    pub(super) fn hash_key(&self, problem: &P, state: &P::State) -> u32 {
        Encoded::of_key(problem, state, &self.table.hasher).hash
    }

    /// The slot for a state's key, and its front.
    #[inline(always)]
    pub(super) fn front_for(
        &self,
        problem: &P,
        state: &P::State,
        hash: u32,
    ) -> (usize, &[(P::Cost, NodeId)]) {
        let front = |index: NodeId| &self.fronts.all[index.index()][..];
        let first = |index: NodeId| &self[front(index)[0].1].state;
        let has_key = |index| problem.comparison().share_a_key(first(index), state);
        let (slot, found) = self.table.hashed.find(hash, has_key);
        (slot, found.map_or(&[], front))
    }

    /// Looks for a node that makes this path to a state needless.
    #[inline]
    pub(super) fn look_in_front(
        &self,
        problem: &P,
        state: &P::State,
        hash: u32,
        Arrival { g, depth, parent }: Arrival<P::Cost>,
    ) -> Lookup<P> {
        let ((slot, front), comparison) =
            (self.front_for(problem, state, hash), problem.comparison());
        let (price, covers) = (comparison.price(state, g), covers(&comparison, state));
        let wins_tie = |rival: NodeId| {
            (self.fronts.is_layered && self.depths[rival.index()] >= depth)
                || (!comparison.has_gains()
                    && parent.some().is_some_and(|it| self[it].g.is_cheaper_than(g)))
        };
        // The dearest of the cheaper nodes has usually bought the most.
        let cheaper = &front[..front.partition_point(|rival| !price.is_cheaper_than(rival.0))];
        let known = cheaper.iter().rev().find_map(|&(its_price, rival)| {
            let other = &self[rival].state;
            match covers(other, state) {
                false => None,
                true if comparison.are_same(other, state) => Some(Known::AsGood),
                true => (its_price.is_cheaper_than(price) || wins_tie(rival))
                    .then_some(Known::Dominated(rival)),
            }
        });
        Lookup {
            known: known.unwrap_or(Known::No),
            slot: Slot::Hashed { slot, hash, number: None },
            code: None,
        }
    }

    /// Puts a node in the front of this slot, and takes out those that it beats.
    #[inline]
    pub(super) fn join_front(&mut self, problem: &P, id: NodeId, slot: usize, hash: u32) {
        let (Self { fronts, nodes, depths, table, .. }, comparison) = (self, problem.comparison());
        let (state, depth) = (&nodes[id].state, depths[id.index()]);
        let price = comparison.price(state, nodes[id].g);
        fronts.beaten.clear();
        fronts.nodes += 1;
        let Some(index) = table.hashed.node_in(slot) else {
            table.hashed.set(slot, hash, NodeId(fronts.all.len() as u32));
            return fronts.all.push(Front::from_slice(&[(price, id)]));
        };
        let (front, covers) = (&mut fronts.all[index.index()], covers(&comparison, state));
        let place = front.partition_point(|rival| rival.0.is_cheaper_than(price));
        let mut kept = place;
        for index in place..front.len() {
            let (its_price, rival) = front[index];
            let wins_tie = || fronts.is_layered && depth >= depths[rival.index()];
            if (price.is_cheaper_than(its_price) || wins_tie())
                && covers(state, &nodes[rival].state)
            {
                fronts.beaten.push(rival);
            } else {
                (front[kept], kept) = (front[index], kept + 1);
            }
        }
        front.truncate(kept);
        front.insert(place, (price, id));
        fronts.nodes -= fronts.beaten.len();
    }
}
