//! The checker's only code for each problem: it holds the states, and tells of them in numbers.
//!
//! Codes are told by their hashes. Unequal hashes prove unequal codes, so every finding is real.

use std::collections::VecDeque;
use std::hash::BuildHasher;

use hashbrown::DefaultHashBuilder;

use super::finding::{Fault, Finding};
use crate::cost::is_valid;
use crate::problem::{Backward, Comparison, each_move};
use crate::search::{NodeId, Successor, Tree, collect};
use crate::{Cost, Problem};

/// The lists of states that are held.
#[derive(Clone, Copy)]
pub(super) enum List {
    /// The moves of the node being expanded.
    Moves,
    /// The moves that follow one of those.
    Replies,
    Spare,
    Other,
}

/// Where a state is.
#[derive(Clone, Copy)]
pub(super) enum Location {
    Node(NodeId),
    In(List, usize),
}

/// What fills a list.
#[derive(Clone, Copy)]
pub(super) enum Source {
    Starts,
    Goals,
    Successors(Location),
    /// `successors_where`, after one of [`List::Moves`], less the moves that undo it.
    WantedAfter(usize),
    Predecessors(Location),
    StateOf(usize),
    /// The oldest of the [kept](States::keep_image) states, if any is left.
    NextImage,
}

/// A listed state's code, and the cost of the step to it: an `i128` or an `f64`, as a rank.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub code: u64,
    pub cost: u128,
    /// Whether it is said to undo the move before, or to be redundant after it.
    pub undoes: bool,
    pub is_redundant: bool,
}

pub(super) struct Facts {
    pub h: Option<u128>,
    pub is_goal: bool,
    pub number: Option<usize>,
}

/// A problem's states, with their types left behind.
pub(super) trait States {
    /// Fills a list, and `steps` with what is in it.
    fn list(&mut self, source: Source, into: List, steps: &mut Vec<Step>);
    fn code(&self, node: NodeId) -> u64;
    fn facts(&self, at: Location) -> Facts;
    fn why_unsolvable(&self, node: NodeId) -> Option<String>;
    /// The hash of a node's key, if the problem has a dominance that distances can test.
    fn key(&self, node: NodeId) -> Option<u64>;
    fn dominates(&self, node: NodeId, other: NodeId) -> bool;
    /// The node for one of [`List::Moves`], and whether it is new.
    fn intern(&mut self, index: usize, parent: NodeId) -> (NodeId, bool);
    /// Its node, if it has one.
    fn node_for(&self, index: usize) -> Option<NodeId>;
    fn keep_image(&mut self, index: usize);
    fn record(&mut self, kind: Fault, node: NodeId, other: Option<Location>, detail: String);
    fn bytes(&self) -> usize;
    fn has_failed(&self) -> bool;
}

pub(super) struct StatesOf<'a, P: Problem> {
    problem: &'a P,
    backward: Option<Backward<P>>,
    /// It is never grown on purpose, so it stays hashed: an array would merge the states of a
    /// wrong `number` before the walk could notice.
    tree: Tree<P>,
    lists: [VecDeque<Successor<P>>; 4],
    images: VecDeque<P::State>,
    hasher: DefaultHashBuilder,
    pub findings: Vec<Finding<P::State, P::Action>>,
}

impl<'a, P: Problem> StatesOf<'a, P> {
    pub fn new(problem: &'a P, backward: Option<Backward<P>>) -> Self {
        let (tree, lists, images, hasher, findings) = Default::default();
        Self { problem, backward, tree, lists, images, hasher, findings }
    }

    fn state(&self, at: Location) -> &P::State {
        match at {
            Location::Node(node) => &self.tree[node].state,
            Location::In(list, index) => &self.lists[list as usize][index].1,
        }
    }
}

/// The rank of the `i128` or the `f64` with this value, which may be negative or NaN.
pub(super) fn widened<C: Cost>(cost: C) -> u128 {
    match C::WHOLE {
        true if is_valid(cost) => cost.rank().min(i128::MAX as u128),
        true => cost.rank(),
        false => cost.to_f64().to_bits().into(),
    }
}

impl<P: Problem> States for StatesOf<'_, P> {
    fn list(&mut self, source: Source, into: List, steps: &mut Vec<Step>) {
        let (problem, mut list) = (self.problem, std::mem::take(&mut self.lists[into as usize]));
        let (mut states, mut last) = (Vec::new(), None);
        list.clear();
        match (source, &self.backward) {
            (Source::Successors(at), _) => {
                if let Location::In(list, index) = at {
                    last = self.lists[list as usize][index].0.as_ref();
                }
                each_move(problem, self.state(at), &mut |action, next, cost| {
                    list.push_back((Some(action), next, cost))
                });
            }
            (Source::WantedAfter(index), _) => {
                let (last, state, _) = &self.lists[List::Moves as usize][index];
                collect(problem, state, last.as_ref(), true, &mut list);
            }
            (Source::Predecessors(at), Some(backward)) => {
                (backward.predecessors)(problem, self.state(at), &mut |earlier, cost| {
                    list.push_back((None, earlier, cost))
                });
            }
            (Source::Starts, _) => states = problem.starts(),
            (Source::Goals, Some(backward)) => states = (backward.goals)(problem),
            (Source::StateOf(number), _) => states.extend(problem.state_of(number)),
            (Source::NextImage, _) => states.extend(self.images.pop_front()),
            (_, None) => {}
        }
        for state in states {
            list.push_back((None, state, P::Cost::ZERO));
        }
        if matches!(into, List::Moves) {
            self.tree.encode_ahead(
                problem,
                list.iter().map(|(_, state, _)| state),
                &mut Vec::new(),
            );
        }
        steps.clear();
        for (action, state, cost) in &list {
            let pair = last.zip(action.as_ref());
            steps.push(Step {
                code: self.hasher.hash_one(problem.borrow_code(state)),
                cost: widened(*cost),
                undoes: pair.is_some_and(|(last, next)| problem.undoes(last, next)),
                is_redundant: pair.is_some_and(|(last, next)| problem.is_redundant(last, next)),
            });
        }
        self.lists[into as usize] = list;
    }

    fn code(&self, node: NodeId) -> u64 {
        self.hasher.hash_one(self.problem.borrow_code(&self.tree[node].state))
    }

    fn facts(&self, at: Location) -> Facts {
        let (problem, state) = (self.problem, self.state(at));
        Facts {
            h: problem.heuristic(state).map(widened),
            is_goal: problem.is_goal(state),
            number: problem.number(&problem.borrow_code(state)),
        }
    }

    fn why_unsolvable(&self, node: NodeId) -> Option<String> {
        self.problem.why_unsolvable(&self.tree[node].state)
    }

    fn key(&self, node: NodeId) -> Option<u64> {
        let comparison = self.problem.comparison();
        (P::HAS_DOMINANCE && !comparison.has_gains())
            .then(|| comparison.hash_key(&self.tree[node].state, &self.hasher))
    }

    fn dominates(&self, node: NodeId, other: NodeId) -> bool {
        let (comparison, state, other) =
            (self.problem.comparison(), &self.tree[node].state, &self.tree[other].state);
        comparison.share_a_key(state, other) && comparison.dominates(state, other)
    }

    fn intern(&mut self, index: usize, parent: NodeId) -> (NodeId, bool) {
        let (action, state, _) = &self.lists[List::Moves as usize][index];
        self.tree.intern(self.problem, state.clone(), action.clone(), parent)
    }

    fn node_for(&self, index: usize) -> Option<NodeId> {
        self.tree.node_for(self.problem, self.state(Location::In(List::Moves, index)))
    }

    fn keep_image(&mut self, index: usize) {
        self.images.push_back(self.state(Location::In(List::Moves, index)).clone());
    }

    fn record(&mut self, kind: Fault, node: NodeId, other: Option<Location>, detail: String) {
        let (state, path) = (self.tree[node].state.clone(), self.tree.path_to(node).actions);
        let other = other.map(|at| self.state(at).clone());
        let place = self.findings.partition_point(|finding| finding.kind < kind);
        self.findings.insert(place, Finding { kind, state, path, other, detail });
    }

    fn bytes(&self) -> usize {
        let heap_bytes = self.images.front().map_or(0, |state| self.problem.heap_bytes(state));
        self.tree.bytes() + self.images.len() * (size_of::<P::State>() + heap_bytes)
    }

    fn has_failed(&self) -> bool {
        self.problem.has_failed()
    }
}
