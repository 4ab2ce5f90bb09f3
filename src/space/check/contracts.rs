//! The breadth-first walk, which tests each contract of [`Problem`](crate::Problem) as it goes.

use std::hash::{BuildHasher, Hash, Hasher};

use super::checker::{Checker, Node};
use super::finding::Fault;
use super::states::List::{self, Moves, Other, Replies, Spare};
use super::states::Location::{self, In};
use super::states::{Facts, Source, Step};
use crate::cost::{self, is_valid};
use crate::search::{Limiter, NodeId};
use crate::{Cost, StopReason};

/// Interchangeable parts give a state more images than could ever be followed.
const MOST_IMAGES: usize = 1 << 18;

impl<C: Cost> Checker<'_, C> {
    pub fn walk(&mut self, limiter: &mut Limiter) -> Result<(), StopReason> {
        self.goals = self.list(Source::Goals, Other).iter().map(|goal| goal.code).collect();
        self.goals.sort_unstable();
        for index in 0..self.list(Source::Starts, Moves).len() {
            self.list(Source::Successors(In(Moves, index)), Replies);
            self.reach(index, NodeId::NONE, C::ZERO);
        }
        self.starts = self.nodes.len();
        let mut goals = (0..self.list(Source::Goals, Other).len()).map(|index| In(Other, index));
        if let Some(goal) = goals.find(|&it| self.starts > 0 && !self.states.facts(it).is_goal) {
            let detail = "`goals` lists the other state, and `is_goal` denies it";
            self.find(Fault::PredecessorMismatch, NodeId(0), Some(goal), detail);
        }
        let mut clock = limiter.clock();
        while self.graph.len() < self.nodes.len() {
            // The states' lists double unasked. Later the edges are turned round, and each node gets a distance.
            let bytes = (self.states.bytes() + self.graph.bytes()).saturating_mul(2);
            let bytes = bytes.saturating_add(self.nodes.len().saturating_mul(200));
            if self.states.has_failed() {
                return Err(StopReason::Failed);
            } else if bytes > limiter.memory {
                return Err(StopReason::Memory);
            }
            limiter.probe_memory(bytes, 0)?;
            limiter.tick()?;
            self.expand(NodeId(self.graph.len() as u32), &mut clock)?;
        }
        self.follow_images(&mut clock)
    }

    /// The walk has expanded one state of each code. A goal that lacks a symmetry of the moves may lie
    /// only beyond the others.
    fn follow_images(&mut self, clock: &mut Limiter) -> Result<(), StopReason> {
        while !self.has_found(&[Fault::CodeCollision])
            && !self.list(Source::NextImage, Other).is_empty()
        {
            if self.states.has_failed() {
                return Err(StopReason::Failed);
            } else if self.states.bytes().saturating_mul(2) > clock.memory {
                return Err(StopReason::Memory);
            }
            for index in 0..self.list(Source::Successors(In(Other, 0)), Moves).len() {
                clock.tick()?;
                self.list(Source::Successors(In(Moves, index)), Replies);
                if let Some(node) = self.states.node_for(index) {
                    self.compare(
                        node,
                        index,
                        self.states.facts(In(Moves, index)).is_goal,
                        self.hash_of_replies(),
                    );
                }
            }
        }
        Ok(())
    }

    /// It reads the clock at each move, since a node may have thousands, each with a slow estimate.
    fn expand(&mut self, node: NodeId, clock: &mut Limiter) -> Result<(), StopReason> {
        let (code, g) = (self.states.code(node), self.nodes[node.index()].g);
        let moves = self.list(Source::Successors(Location::Node(node)), Moves).len();
        if !self.is_stable(Location::Node(node), Moves) {
            let detail = "two calls of `successors` gave different moves";
            self.find(Fault::UnstableSuccessors, node, None, detail);
        }
        if self.claims.is_reversible {
            self.check_predecessors(node, code);
        }
        let mut has_redundant_pair = false;
        for index in 0..moves {
            clock.tick()?;
            let cost = self.cost(Moves, index);
            let replies = self.list(Source::Successors(In(Moves, index)), Replies);
            has_redundant_pair |= replies.iter().any(|reply| reply.is_redundant);
            self.check_undo(node, code, index);
            let sum = self.check_step(node, code, index, g, cost);
            let to = self.reach(index, node, sum.unwrap_or(g));
            if is_valid(cost) && cost < C::GREATEST {
                self.graph.add_edge(to.0, cost);
            }
        }
        self.graph.end_vertex();
        if has_redundant_pair {
            self.check_redundancy(node, code, moves);
        }
        Ok(())
    }

    fn cost(&self, list: List, index: usize) -> C {
        C::from_rank(self.lists[list as usize][index].cost)
    }

    /// The node for one of the moves, whose own moves are in [`Replies`].
    fn reach(&mut self, index: usize, parent: NodeId, g: C) -> NodeId {
        let (reached, moves) = (In(Moves, index), self.hash_of_replies());
        let Facts { h, is_goal, number } = self.states.facts(reached);
        let (node, is_new) = self.states.intern(index, parent);
        let depth = parent.some().map_or(0, |parent| self.nodes[parent.index()].depth + 1);
        if is_new {
            self.nodes.push(Node { h: C::ZERO, g, depth, moves, is_dead_end: false, is_goal });
        } else if self.claims.shape.is_layered && self.nodes[node.index()].depth != depth {
            let detail = "the step to the other state leads to no later layer";
            self.find(Fault::FalseShape, parent, Some(reached), detail);
        }
        let known = &mut self.nodes[node.index()];
        match h.map(C::from_rank) {
            None => known.is_dead_end = true,
            Some(h) if is_valid(h) => known.h = known.h.greater(h),
            Some(h) => self.find(Fault::BadCost, node, None, format!("h is {}", self.show(h))),
        }
        let code = self.lists[Moves as usize][index].code;
        if is_new {
            self.check_number(node, code, number);
            if is_goal && self.claims.is_reversible && self.goals.binary_search(&code).is_err() {
                let detail = "it is a goal that `goals` does not list";
                self.find(Fault::PredecessorMismatch, node, None, detail);
            }
        } else {
            self.compare(node, index, is_goal, moves);
        }
        node
    }

    fn hash_of_replies(&self) -> u64 {
        let mut hasher = self.hasher.build_hasher();
        self.lists[Replies as usize].iter().for_each(|it| (it.code, it.cost).hash(&mut hasher));
        hasher.finish()
    }

    /// Compares a node with one of the moves, which has its code. One whose own moves come in a new order is
    /// an image under some symmetry, and is kept to be followed.
    fn compare(&mut self, node: NodeId, index: usize, is_goal: bool, moves: u64) {
        let (known, other) = (&self.nodes[node.index()], Some(In(Moves, index)));
        let is_new_order = known.moves != moves && !self.images.contains(&(node, moves));
        if is_goal != known.is_goal {
            let detail = "it has the other state's code, but only one of them is a goal";
            self.find(Fault::CodeCollision, node, other, detail);
        } else if is_new_order && self.has_other_successors(node) {
            let detail = "it has the other state's code, but different successors";
            self.find(Fault::CodeCollision, node, other, detail);
        } else if is_new_order && self.images.len() < MOST_IMAGES {
            self.images.insert((node, moves));
            self.states.keep_image(index);
        }
    }

    fn check_number(&mut self, node: NodeId, code: u64, number: Option<usize>) {
        if let Some(other) = number.and_then(|number| self.numbers.insert(number, node)) {
            let detail = "it has the other state's number, but another code";
            self.find(Fault::CodeCollision, node, Some(Location::Node(other)), detail);
        }
        let Some(numbers) = self.claims.numbers else { return };
        let Some(number) = number.filter(|&number| number < numbers) else {
            return self.find(Fault::CodeCollision, node, None, "it has no number below `numbers`");
        };
        let given = self.list(Source::StateOf(number), Spare).first().map(|state| state.code);
        if given != Some(code) {
            let detail = format!("`state_of` its number, {number}, does not give it back");
            self.find(Fault::CodeCollision, node, given.map(|_| In(Spare, 0)), detail);
        }
    }

    /// Whether a node's successors are not those in [`Replies`]. Symmetric states may list the same
    /// ones in another order.
    fn has_other_successors(&mut self, node: NodeId) -> bool {
        let cheapest = |steps: &[Step]| {
            let mut steps = steps.to_vec();
            steps.sort_unstable_by_key(|step| (step.code, step.cost));
            steps.dedup_by_key(|step| step.code);
            steps
        };
        let own = cheapest(self.list(Source::Successors(Location::Node(node)), Spare));
        !are_same::<C>(&own, &cheapest(&self.lists[Replies as usize]))
            && self.is_stable(Location::Node(node), Spare)
    }

    /// Whether another call of `successors` gives what a list holds.
    fn is_stable(&mut self, state: Location, list: List) -> bool {
        self.list(Source::Successors(state), Other);
        are_same::<C>(&self.lists[list as usize], &self.lists[Other as usize])
    }

    /// Tests one move's cost and the shape's promises. Returns the path's cost, if it has one.
    fn check_step(&mut self, node: NodeId, code: u64, index: usize, g: C, cost: C) -> Option<C> {
        let (next, greatest) = (Some(In(Moves, index)), C::from_rank(self.claims.greatest_cost));
        let sum = g.checked_sum(cost).filter(|&sum| is_valid(cost) && sum <= greatest);
        let (shape, first_step) = (self.claims.shape, *self.first_step.get_or_insert(cost));
        let costs = || format!("the step to the other state costs {}", self.show(cost));
        if sum.is_none() {
            let why = if is_valid(cost) { ", which overflows the path's cost" } else { "" };
            self.find(Fault::BadCost, node, next, costs() + why);
        } else if self.has_found(&[Fault::FalseShape]) {
            return sum;
        } else if shape.has_equal_steps && !is_same(cost, first_step) {
            let detail = format!("{}, and an earlier one {}", costs(), self.show(first_step));
            self.find(Fault::FalseShape, node, next, detail);
        } else if shape.is_undirected && !has_step(&self.lists[Replies as usize], code, cost) {
            self.find(Fault::FalseShape, node, next, ONE_WAY);
        }
        sum
    }

    fn check_undo(&mut self, node: NodeId, code: u64, index: usize) {
        let replies = &self.lists[Replies as usize];
        if let Some(reply) = replies.iter().position(|reply| reply.undoes && reply.code != code) {
            let detail = "a move and the one said to undo it lead to the other state";
            self.find(Fault::FalseUndo, node, Some(In(Replies, reply)), detail);
        }
        self.list(Source::WantedAfter(index), Spare);
        let others = self.lists[Replies as usize].iter().filter(|reply| !reply.undoes);
        let next = In(Moves, index);
        if !are_same::<C>(others, &self.lists[Spare as usize]) && self.is_stable(next, Replies) {
            let detail =
                "in the other state, `successors_where` and `successors` gave different moves";
            self.find(Fault::UnstableSuccessors, node, Some(next), detail);
        }
    }

    fn check_predecessors(&mut self, node: NodeId, code: u64) {
        if let Some((next, cost)) = self.first_unmatched(Moves, Source::Predecessors, code) {
            let detail =
                format!("it leads to the other state at cost {cost}, which `predecessors` omits");
            self.find(Fault::PredecessorMismatch, node, Some(next), detail);
        }
        self.list(Source::Predecessors(Location::Node(node)), Other);
        if let Some((earlier, cost)) = self.first_unmatched(Other, Source::Successors, code) {
            let detail = format!(
                "`predecessors` gives the other state at cost {cost}, which has no such move"
            );
            self.find(Fault::PredecessorMismatch, node, Some(earlier), detail);
        }
    }

    /// A listed state, and its step's cost, if going `back` from it does not give this code at that cost.
    fn first_unmatched(
        &mut self,
        list: List,
        back: fn(Location) -> Source,
        code: u64,
    ) -> Option<(Location, String)> {
        (0..self.lists[list as usize].len()).find_map(|index| {
            let (state, cost) = (In(list, index), self.cost(list, index));
            (!has_step(self.list(back(state), Spare), code, cost)).then(|| (state, self.show(cost)))
        })
    }
}

pub(crate) const ONE_WAY: &str = "no move at the same cost takes back the step to the other state";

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
