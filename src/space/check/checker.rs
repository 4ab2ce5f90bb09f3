//! The part of a state space that the checker has seen, and its findings so far.

use std::fmt::Display;

use hashbrown::{DefaultHashBuilder, HashMap, HashSet};

use super::finding::Fault;
use super::states::{List, Location, Source, States, Step};
use crate::search::NodeId;
use crate::space::graph::Graph;
use crate::{Cost, Shape};

/// What a problem says of itself.
pub(super) struct Claims {
    pub shape: Shape,
    pub is_reversible: bool,
    pub numbers: Option<usize>,
    /// The greatest value of its cost type, [widened](super::states::widened).
    pub greatest_cost: u128,
    pub cost_unit: f64,
}

/// What is known of one code.
pub(super) struct Node<C> {
    /// The greatest estimate of its states, which is the one at risk. Unused for a dead end.
    pub h: C,
    pub g: C,
    pub depth: u32,
    /// A hash of its successors' codes and costs, in their order.
    pub moves: u64,
    pub is_dead_end: bool,
    pub is_goal: bool,
}

/// Costs are `i128` or `f64`, so that the checker is compiled twice, not for each problem.
pub(super) struct Checker<'a, C> {
    pub states: &'a mut dyn States,
    pub claims: &'a Claims,
    /// What is in each of the lists of states.
    pub lists: [Vec<Step>; 4],
    /// In breadth-first order, so the starts come first.
    pub nodes: Vec<Node<C>>,
    pub starts: usize,
    pub graph: Graph<C>,
    pub found: Vec<Fault>,
    /// The codes that `goals` lists, sorted.
    pub goals: Vec<u64>,
    pub numbers: HashMap<usize, NodeId>,
    /// The nodes, with each other order of their moves that has been seen.
    pub images: HashSet<(NodeId, u64)>,
    pub first_step: Option<C>,
    pub hasher: DefaultHashBuilder,
}

impl<'a, C: Cost> Checker<'a, C> {
    pub fn new(states: &'a mut dyn States, claims: &'a Claims) -> Self {
        Self {
            states,
            claims,
            lists: Default::default(),
            nodes: Vec::new(),
            starts: 0,
            graph: Graph::default(),
            found: Vec::new(),
            goals: Vec::new(),
            numbers: HashMap::new(),
            images: HashSet::new(),
            first_step: None,
            hasher: DefaultHashBuilder::default(),
        }
    }

    pub fn list(&mut self, source: Source, into: List) -> &[Step] {
        self.states.list(source, into, &mut self.lists[into as usize]);
        &self.lists[into as usize]
    }

    /// A float gets twelve significant digits, which hides the rounding of its sums.
    pub fn show(&self, cost: C) -> String {
        let real = cost.to_f64() / self.claims.cost_unit;
        match C::WHOLE && self.claims.cost_unit == 1.0 {
            true => cost.to_string(),
            false => format!("{real:.11e}").parse().unwrap_or(real).to_string(),
        }
    }

    pub fn has_found(&self, kinds: &[Fault]) -> bool {
        self.found.iter().any(|kind| kinds.contains(kind))
    }

    /// Keeps the first finding of each kind.
    #[cold]
    pub fn find(&mut self, kind: Fault, node: NodeId, other: Option<Location>, why: impl Display) {
        if !self.has_found(&[kind]) {
            self.found.push(kind);
            self.states.record(kind, node, other, why.to_string());
        }
    }
}
