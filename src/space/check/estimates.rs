//! The heuristic against true distances.
//!
//! Distances run backwards from the goals over the edges seen. After a partial walk they are upper
//! bounds, so an estimate above one is still an overestimate.

use super::checker::Checker;
use super::finding::{Check, Fault};
use super::states::Location;
use crate::search::{Limiter, NodeId};
use crate::space::graph::Vertex;
use crate::{Cost, StopReason};

impl<C: Cost> Checker<'_, C> {
    /// Tests the heuristic after a walk that ended so, and gives the verdicts.
    pub fn judge(mut self, walk: Result<(), StopReason>, clock: &mut Limiter) -> Check<(), ()> {
        let (distances, stop_reason) = match walk {
            Err(StopReason::Cancelled | StopReason::Failed) => (Vec::new(), None),
            _ => self.distances_to_goals(clock),
        };
        let stop_reason =
            walk.err().or(stop_reason).or_else(|| self.test_dominance(&distances, clock).err());
        let solvable = || (0..).zip(&distances).filter_map(|(node, it)| Some(((*it)?, node)));
        for kind in [Fault::FalseDeadEnd, Fault::GoalEstimate, Fault::Overestimate] {
            let at_fault = solvable().filter(|&(distance, node)| self.shows(kind, node, distance));
            if let Some((distance, node)) = at_fault.min_by(|one, other| one.0.order(other.0)) {
                let detail = self.describe(kind, node, distance, stop_reason.is_none());
                self.find(kind, NodeId(node), None, detail);
            }
        }
        let mut is_inadmissible = self.has_found(&[Fault::Overestimate, Fault::GoalEstimate]);
        let (mut ratios, mut rated) = (0.0, 0_u64);
        for (distance, known) in solvable().map(|(it, node)| (it, &self.nodes[node as usize])) {
            is_inadmissible |= known.is_dead_end;
            if !known.is_dead_end && distance > C::ZERO {
                (ratios, rated) = (ratios + known.h.to_f64() / distance.to_f64(), rated + 1);
            }
        }
        // Distances mean nothing in a space whose states or costs are in doubt.
        let is_certain = stop_reason.is_none()
            && !self.has_found(&[Fault::CodeCollision, Fault::UnstableSuccessors, Fault::BadCost]);
        let verdict = |is_refuted: bool| (is_refuted || is_certain).then_some(!is_refuted);
        Check {
            states: self.nodes.len() as u64,
            stop_reason,
            admissible: verdict(is_inadmissible),
            consistent: verdict(is_inadmissible || self.has_found(&[Fault::Inconsistency])),
            informedness: (rated > 0).then(|| ratios / rated as f64),
            findings: Vec::new(),
        }
    }

    /// It uses up the graph, and so first tests consistency.
    fn distances_to_goals(&mut self, clock: &mut Limiter) -> (Vec<Option<C>>, Option<StopReason>) {
        self.find_inconsistency();
        self.numbers = hashbrown::HashMap::new();
        self.graph = self.graph.reversed(self.nodes.len());
        let goals = (0..).zip(&self.nodes).filter(|(_, node)| node.is_goal).map(|(goal, _)| goal);
        self.graph.distances_from(goals.collect(), clock)
    }

    /// Whether a node at this distance from a goal is an example of a fault.
    fn shows(&self, kind: Fault, node: Vertex, distance: C) -> bool {
        let (known, is_start) = (&self.nodes[node as usize], (node as usize) < self.starts);
        let is_too_high = !known.is_dead_end && distance.is_cheaper_than(known.h);
        match kind {
            Fault::GoalEstimate => is_too_high && known.is_goal,
            Fault::Overestimate => is_too_high && !known.is_goal,
            _ => {
                known.is_dead_end || is_start && self.states.why_unsolvable(NodeId(node)).is_some()
            }
        }
    }

    fn describe(&self, kind: Fault, node: Vertex, distance: C, is_exact: bool) -> String {
        let known = &self.nodes[node as usize];
        let (h, truth) = (self.show(known.h), self.show(distance));
        match kind {
            Fault::GoalEstimate => format!("h is {h} at a goal"),
            Fault::Overestimate if is_exact => format!("h is {h} against a true {truth}"),
            Fault::Overestimate => format!("h is {h} against a true cost of at most {truth}"),
            _ if known.is_dead_end => {
                format!("h calls it a dead end, but it reaches a goal at cost {truth}")
            }
            _ => {
                let excuse = self.states.why_unsolvable(NodeId(node)).unwrap_or_default();
                format!("`why_unsolvable` says \"{excuse}\", but it reaches a goal at cost {truth}")
            }
        }
    }

    fn find_inconsistency(&mut self) {
        let h = |node: Vertex| {
            Some(&self.nodes[node as usize]).filter(|it| !it.is_dead_end).map(|it| it.h)
        };
        let first = (0..self.graph.len() as Vertex).find_map(|from| {
            let before = h(from).filter(|&h| h > C::ZERO)?;
            self.graph.leaving(from).find_map(|(to, step)| {
                let after = h(to).filter(|&h| step.saturating_sum(h).is_cheaper_than(before))?;
                Some((from, to, [before, after, step].map(|cost| self.show(cost))))
            })
        });
        if let Some((from, to, [before, after, step])) = first {
            let detail = format!(
                "h drops from {before} to {after} on the step to the other state, which costs {step}"
            );
            self.find(Fault::Inconsistency, NodeId(from), Some(Location::Node(NodeId(to))), detail);
        }
    }
}
