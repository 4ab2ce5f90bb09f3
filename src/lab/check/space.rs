//! The part of a state space that the checker has seen, and its findings so far.

use super::{Fault, Finding};
use crate::Problem;
use crate::lab::Number;
use crate::search::{NodeId, Tree};

pub(super) struct Edge<C> {
    pub from: NodeId,
    pub to: NodeId,
    pub cost: C,
}

pub(super) struct Space<'a, P: Problem> {
    pub problem: &'a P,
    /// One node for each code, in breadth-first order.
    pub tree: Tree<P>,
    /// Each node's estimate; `None` for a dead end.
    pub estimates: Vec<Option<P::Cost>>,
    pub edges: Vec<Edge<P::Cost>>,
    pub starts: usize,
    pub findings: Vec<Finding<P::State, P::Action>>,
    /// Whether it was the heuristic that named a false dead end.
    pub has_false_none: bool,
    cost_unit: f64,
}

impl<'a, P: Problem> Space<'a, P> {
    pub fn new(problem: &'a P, cost_unit: f64) -> Self {
        let (estimates, edges, findings) = (Vec::new(), Vec::new(), Vec::new());
        Self {
            problem,
            tree: Tree::default(),
            estimates,
            edges,
            starts: 0,
            findings,
            has_false_none: false,
            cost_unit,
        }
    }

    pub fn len(&self) -> usize {
        self.estimates.len()
    }

    pub fn show(&self, cost: P::Cost) -> Number {
        Number::of(cost, self.cost_unit)
    }

    /// Keeps the first finding of each kind.
    pub fn find(
        &mut self,
        kind: Fault,
        node: NodeId,
        other: Option<&P::State>,
        detail: impl FnOnce(&Self) -> String,
    ) {
        if self.findings.iter().all(|finding| finding.kind != kind) {
            let (state, path) = (self.tree[node].state.clone(), self.tree.path_to(node).actions);
            self.findings.push(Finding {
                kind,
                state,
                path,
                other: other.cloned(),
                detail: detail(self),
            });
        }
    }
}
