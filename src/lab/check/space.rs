//! The part of a state space that the checker has seen, and its findings so far.

use std::ops::Range;

use super::Fault;
use super::probe::{Probe, Spot};
use crate::lab::Number;
use crate::search::NodeId;
use crate::{Cost, Problem, Shape};

/// What is known of one code.
pub(super) struct Node<C> {
    /// The greatest estimate of its states, which is the one at risk. Unused for a dead end.
    pub h: C,
    pub g: C,
    /// A hash of its successors' codes and costs, in their order.
    pub moves: u64,
    pub is_dead_end: bool,
    pub is_goal: bool,
}

/// Costs are `i128` or `f64`, so that the checker is compiled twice, not for each problem.
pub(super) struct Space<'a, C> {
    pub probe: &'a mut dyn Probe,
    /// In breadth-first order, so the starts come first.
    pub nodes: Vec<Node<C>>,
    pub starts: usize,
    pub edges: Edges<C>,
    pub found: Vec<Fault>,
    pub cost_unit: f64,
}

impl<C: Cost> Space<'_, C> {
    pub fn show(&self, cost: C) -> Number {
        Number::of(cost, self.cost_unit)
    }

    /// Keeps the first finding of each kind.
    #[cold]
    pub fn find(
        &mut self,
        kind: Fault,
        node: NodeId,
        other: Option<Spot>,
        detail: std::fmt::Arguments<'_>,
    ) {
        if !self.found.contains(&kind) {
            self.found.push(kind);
            self.probe.record(kind, node, other, detail.to_string());
        }
    }
}

/// The edges of each node in turn.
pub(super) struct Edges<C> {
    /// Where each node's edges end.
    pub ends: Vec<usize>,
    pub targets: Vec<u32>,
    /// Only the first, while all are equal.
    costs: Vec<C>,
}

impl<C: Cost> Edges<C> {
    pub fn new() -> Self {
        Self { ends: Vec::new(), targets: Vec::new(), costs: Vec::new() }
    }

    /// Forgets the edges of a node whose expansion was given up.
    pub fn drop_unfinished(&mut self) {
        self.targets.truncate(self.ends.last().copied().unwrap_or(0));
        self.costs.truncate(self.targets.len());
    }

    pub fn push(&mut self, to: NodeId, cost: C) {
        if self.costs[..] != [cost] {
            self.costs.resize(self.targets.len(), self.costs.first().copied().unwrap_or(cost));
            self.costs.push(cost);
        }
        self.targets.push(to.0);
    }

    pub fn of(&self, node: usize) -> Range<usize> {
        node.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[node]
    }

    pub fn cost(&self, edge: usize) -> C {
        self.costs[edge.min(self.costs.len() - 1)]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.ends[..]) + size_of_val(&self.targets[..]) + size_of_val(&self.costs[..])
    }

    /// The same edges turned round, among this many nodes: a counting sort by target.
    pub fn reversed(&self, nodes: usize) -> Self {
        let mut ends = vec![0; nodes + 1];
        self.targets.iter().for_each(|&to| ends[to as usize + 1] += 1);
        (1..=nodes).for_each(|node| ends[node] += ends[node - 1]);
        let (mut targets, mut costs) = (vec![0; self.targets.len()], self.costs.clone());
        for from in 0..self.ends.len() {
            for edge in self.of(from) {
                let place = &mut ends[self.targets[edge] as usize];
                targets[*place] = from as u32;
                if costs.len() > 1 {
                    costs[*place] = self.costs[edge];
                }
                *place += 1;
            }
        }
        Self { ends, targets, costs }
    }
}

/// The edges as a problem that starts from these nodes.
pub(super) struct Graph<C> {
    pub edges: Edges<C>,
    pub starts: Vec<u32>,
}

impl<C: Cost> Problem for Graph<C> {
    type State = u32;
    type Code = u32;
    type Action = ();
    type Cost = C;

    fn start(&self) -> u32 {
        0
    }

    fn starts(&self) -> Vec<u32> {
        self.starts.clone()
    }

    fn encode(&self, &node: &u32) -> u32 {
        node
    }

    fn successors(&self, &node: &u32, mut emit: impl FnMut((), u32, C)) {
        self.edges
            .of(node as usize)
            .for_each(|edge| emit((), self.edges.targets[edge], self.edges.cost(edge)));
    }

    fn is_goal(&self, _: &u32) -> bool {
        false
    }

    fn shape(&self) -> Shape {
        Shape { has_equal_steps: self.edges.costs.len() <= 1, ..Shape::new() }
    }

    fn number(&self, &node: &u32) -> Option<usize> {
        Some(node as usize)
    }
}
