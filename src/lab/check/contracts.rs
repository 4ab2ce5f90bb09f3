//! The breadth-first walk, which tests each contract of [`Problem`](crate::Problem) as it goes.

use std::hash::{BuildHasher, Hash, Hasher};

use hashbrown::{DefaultHashBuilder, HashMap};

use super::probe::{Facts, List, Source, Spot, Step};
use super::space::{Node, Space};
use super::{Claims, Fault, redundancy};
use crate::cost::{self, is_valid};
use crate::search::{Limiter, NodeId};
use crate::{Cost, StopReason};

pub(super) struct Walk<'s, 'a, C> {
    space: &'s mut Space<'a, C>,
    claims: &'s Claims,
    /// What is in each of the probe's lists.
    lists: [Vec<Step>; 4],
    /// The codes that `goals` lists, sorted.
    goals: Vec<u64>,
    numbers: HashMap<usize, NodeId>,
    first_step: Option<C>,
    hasher: DefaultHashBuilder,
}

impl<'s, 'a, C: Cost> Walk<'s, 'a, C> {
    pub fn new(space: &'s mut Space<'a, C>, claims: &'s Claims) -> Self {
        let (lists, goals, numbers, hasher) = Default::default();
        Self { space, claims, lists, goals, numbers, first_step: None, hasher }
    }

    pub fn run(mut self, limiter: &mut Limiter) -> Result<(), StopReason> {
        self.goals = self.list(Source::Goals, List::Other).iter().map(|goal| goal.code).collect();
        self.goals.sort_unstable();
        for index in 0..self.list(Source::Starts, List::Moves).len() {
            self.list(Source::Successors(Spot::In(List::Moves, index)), List::Replies);
            self.reach(index, NodeId::NONE, C::ZERO);
        }
        self.space.starts = self.space.nodes.len();
        let mut goals = (0..self.list(Source::Goals, List::Other).len())
            .map(|index| Spot::In(List::Other, index));
        if let Some(false_goal) =
            goals.find(|&goal| self.space.starts > 0 && !self.space.probe.facts(goal).is_goal)
        {
            let detail = format_args!("`goals` lists the other state, and `is_goal` denies it");
            self.space.find(Fault::PredecessorMismatch, NodeId(0), Some(false_goal), detail);
        }
        let mut clock = limiter.clock();
        while self.space.edges.ends.len() < self.space.nodes.len() {
            // The probe's lists double unasked. Later the edges are turned round, and each node gets a distance.
            let bytes = 2 * self.space.probe.bytes()
                + 2 * self.space.edges.bytes()
                + self.space.nodes.len() * 200;
            if bytes > limiter.memory {
                return Err(StopReason::Memory);
            }
            limiter.probe_memory(bytes, 0)?;
            limiter.tick()?;
            let expanded = self.expand(NodeId(self.space.edges.ends.len() as u32), &mut clock);
            expanded.inspect_err(|_| self.space.edges.drop_unfinished())?;
        }
        Ok(())
    }

    fn list(&mut self, source: Source, into: List) -> &[Step] {
        self.space.probe.list(source, into, &mut self.lists[into as usize]);
        &self.lists[into as usize]
    }

    /// It reads the clock at each move, since a node may have thousands, each with a slow estimate.
    fn expand(&mut self, node: NodeId, clock: &mut Limiter) -> Result<(), StopReason> {
        let (spot, code, g) =
            (Spot::Node(node), self.space.probe.code(node), self.space.nodes[node.index()].g);
        let moves = self.list(Source::Successors(spot), List::Moves).len();
        if !self.is_stable(spot, List::Moves) {
            let detail = format_args!("two calls of `successors` gave different moves");
            self.space.find(Fault::UnstableSuccessors, node, None, detail);
        }
        if self.claims.is_reversible {
            self.check_predecessors(node, code);
        }
        let mut has_redundant_pair = false;
        for index in 0..moves {
            clock.tick()?;
            let cost = C::from_rank(self.lists[List::Moves as usize][index].cost);
            let replies =
                self.list(Source::Successors(Spot::In(List::Moves, index)), List::Replies);
            has_redundant_pair |= replies.iter().any(|reply| reply.is_redundant);
            self.check_undo(node, code, index);
            let sum = self.check_step(node, code, index, g, cost);
            let to = self.reach(index, node, sum.unwrap_or(g));
            if is_valid(cost) && cost < C::GREATEST {
                self.space.edges.push(to, cost);
            }
        }
        self.space.edges.ends.push(self.space.edges.targets.len());
        if has_redundant_pair {
            redundancy::check(self.space, node, moves);
        }
        Ok(())
    }

    /// The node for one of the moves, whose own moves are in [`List::Replies`].
    fn reach(&mut self, index: usize, parent: NodeId, g: C) -> NodeId {
        let (spot, mut hasher) = (Spot::In(List::Moves, index), self.hasher.build_hasher());
        self.lists[List::Replies as usize]
            .iter()
            .for_each(|step| (step.code, step.cost).hash(&mut hasher));
        let (Facts { h, is_goal, number }, moves) = (self.space.probe.facts(spot), hasher.finish());
        let (node, is_new) = self.space.probe.intern(index, parent);
        if is_new {
            self.space.nodes.push(Node { h: C::ZERO, g, moves, is_dead_end: false, is_goal });
        }
        let known = &mut self.space.nodes[node.index()];
        let (is_known_goal, has_same_moves) = (known.is_goal, known.moves == moves);
        match h.map(C::from_rank) {
            None => known.is_dead_end = true,
            Some(h) if is_valid(h) => known.h = known.h.greater(h),
            Some(h) => self.space.find(
                Fault::BadCost,
                node,
                None,
                format_args!("h is {}", self.space.show(h)),
            ),
        }
        let code = self.lists[List::Moves as usize][index].code;
        if is_new {
            self.check_number(node, code, number);
            if is_goal && self.claims.is_reversible && self.goals.binary_search(&code).is_err() {
                let detail = format_args!("it is a goal that `goals` does not list");
                self.space.find(Fault::PredecessorMismatch, node, None, detail);
            }
        } else if is_goal != is_known_goal {
            let detail =
                format_args!("it has the other state's code, but only one of them is a goal");
            self.space.find(Fault::CodeCollision, node, Some(spot), detail);
        } else if !has_same_moves && self.has_other_successors(node) {
            let detail = format_args!("it has the other state's code, but different successors");
            self.space.find(Fault::CodeCollision, node, Some(spot), detail);
        }
        node
    }

    fn check_number(&mut self, node: NodeId, code: u64, number: Option<usize>) {
        if let Some(rival) = number.and_then(|number| self.numbers.insert(number, node)) {
            let detail = format_args!("it has the other state's number, but another code");
            self.space.find(Fault::CodeCollision, node, Some(Spot::Node(rival)), detail);
        }
        let Some(numbers) = self.claims.numbers else { return };
        let Some(number) = number.filter(|&number| number < numbers) else {
            return self.space.find(
                Fault::CodeCollision,
                node,
                None,
                format_args!("it has no number below `numbers`"),
            );
        };
        let given = self.list(Source::StateOf(number), List::Spare).first().map(|state| state.code);
        if given != Some(code) {
            let detail = format_args!("`state_of` its number, {number}, does not give it back");
            self.space.find(
                Fault::CodeCollision,
                node,
                given.map(|_| Spot::In(List::Spare, 0)),
                detail,
            );
        }
    }

    /// Whether a node's successors are not those in [`List::Replies`]. Symmetric states may list
    /// the same ones in another order.
    fn has_other_successors(&mut self, node: NodeId) -> bool {
        let cheapest = |steps: &[Step]| {
            let mut steps = steps.to_vec();
            steps.sort_unstable_by_key(|step| (step.code, step.cost));
            steps.dedup_by_key(|step| step.code);
            steps
        };
        let own = cheapest(self.list(Source::Successors(Spot::Node(node)), List::Spare));
        !are_same::<C>(&own, &cheapest(&self.lists[List::Replies as usize]))
            && self.is_stable(Spot::Node(node), List::Spare)
    }

    /// Whether another call of `successors` gives what a list holds.
    fn is_stable(&mut self, spot: Spot, list: List) -> bool {
        self.list(Source::Successors(spot), List::Other);
        are_same::<C>(&self.lists[list as usize], &self.lists[List::Other as usize])
    }

    /// Tests one move's cost and the shape's promises. Returns the path's cost, if it has one.
    fn check_step(&mut self, node: NodeId, code: u64, index: usize, g: C, cost: C) -> Option<C> {
        let (space, next) = (&mut *self.space, Some(Spot::In(List::Moves, index)));
        let sum = g
            .checked_sum(cost)
            .filter(|&sum| is_valid(cost) && sum <= C::from_rank(self.claims.greatest_cost));
        let (shape, first_step) = (self.claims.shape, *self.first_step.get_or_insert(cost));
        if sum.is_none() {
            let why = if is_valid(cost) { ", which overflows the path's cost" } else { "" };
            space.find(
                Fault::BadCost,
                node,
                next,
                format_args!("the step to the other state costs {}{why}", space.show(cost)),
            );
        } else if shape.has_equal_steps && !is_same(cost, first_step) {
            let (cost, first_step) = (space.show(cost), space.show(first_step));
            let detail = format_args!(
                "the step to the other state costs {cost}, and an earlier one {first_step}"
            );
            space.find(Fault::FalseShape, node, next, detail);
        } else if shape.is_undirected && !has_step(&self.lists[List::Replies as usize], code, cost)
        {
            let detail =
                format_args!("no move at the same cost takes back the step to the other state");
            space.find(Fault::FalseShape, node, next, detail);
        }
        sum
    }

    fn check_undo(&mut self, node: NodeId, code: u64, index: usize) {
        let replies = &self.lists[List::Replies as usize];
        if let Some(reply) = replies.iter().position(|reply| reply.undoes && reply.code != code) {
            let detail = format_args!("a move and the one said to undo it lead to the other state");
            self.space.find(Fault::FalseUndo, node, Some(Spot::In(List::Replies, reply)), detail);
        }
        self.list(Source::WantedAfter(index), List::Spare);
        let others = self.lists[List::Replies as usize].iter().filter(|reply| !reply.undoes);
        let next = Spot::In(List::Moves, index);
        if !are_same::<C>(others, &self.lists[List::Spare as usize])
            && self.is_stable(next, List::Replies)
        {
            let detail = format_args!(
                "in the other state, `successors_where` and `successors` gave different moves"
            );
            self.space.find(Fault::UnstableSuccessors, node, Some(next), detail);
        }
    }

    fn check_predecessors(&mut self, node: NodeId, code: u64) {
        for index in 0..self.lists[List::Moves as usize].len() {
            let (next, cost) = (
                Spot::In(List::Moves, index),
                C::from_rank(self.lists[List::Moves as usize][index].cost),
            );
            if !has_step(self.list(Source::Predecessors(next), List::Spare), code, cost) {
                let cost = self.space.show(cost);
                let detail = format_args!(
                    "it leads to the other state at cost {cost}, which `predecessors` omits"
                );
                self.space.find(Fault::PredecessorMismatch, node, Some(next), detail);
            }
        }
        for index in 0..self.list(Source::Predecessors(Spot::Node(node)), List::Other).len() {
            let (earlier, cost) = (
                Spot::In(List::Other, index),
                C::from_rank(self.lists[List::Other as usize][index].cost),
            );
            if !has_step(self.list(Source::Successors(earlier), List::Spare), code, cost) {
                let cost = self.space.show(cost);
                let detail = format_args!(
                    "`predecessors` gives the other state at cost {cost}, which has no such move"
                );
                self.space.find(Fault::PredecessorMismatch, node, Some(earlier), detail);
            }
        }
    }
}

/// The engine's tolerance assumes valid costs, and the checker meets negative ones.
fn is_same<C: Cost>(one: C, other: C) -> bool {
    one == other || cost::is_same(one, other)
}

fn has_step<C: Cost>(steps: &[Step], code: u64, cost: C) -> bool {
    steps.iter().any(|step| step.code == code && is_same(C::from_rank(step.cost), cost))
}

fn are_same<'l, C: Cost>(one: impl IntoIterator<Item = &'l Step>, other: &[Step]) -> bool {
    let mut other = other.iter();
    let is_next = |step: &Step| {
        other.next().is_some_and(|next| has_step(&[*next], step.code, C::from_rank(step.cost)))
    };
    one.into_iter().all(is_next) && other.next().is_none()
}
