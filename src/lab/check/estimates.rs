//! The heuristic against true distances.
//!
//! Distances come from Dijkstra's algorithm, backwards from the goals over the edges seen. After a
//! partial walk they are upper bounds, so an estimate above one is still an overestimate.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Fault;
use super::space::Space;
use crate::cost::{Arithmetic, Ordered};
use crate::search::NodeId;
use crate::{Cost, Problem};

/// Adds the findings about the heuristic, and returns how well informed it is.
pub(super) fn judge<P: Problem>(space: &mut Space<'_, P>, is_complete: bool) -> Option<f64> {
    find_inconsistency(space);
    let mut edges = std::mem::take(&mut space.edges);
    edges.sort_unstable_by_key(|edge| edge.to);
    let nodes = (0..space.len() as u32).map(NodeId);
    let goals = nodes.filter(|&node| space.problem.is_goal(&space.tree[node].state));
    let mut queue: BinaryHeap<_> =
        goals.map(|goal| Reverse((Ordered(P::Cost::ZERO), goal))).collect();
    let mut distances: Vec<Option<P::Cost>> = vec![None; space.len()];
    queue.iter().for_each(|&Reverse((zero, goal))| distances[goal.0 as usize] = Some(zero.0));

    let (mut ratios, mut rated) = (0.0, 0_u64);
    while let Some(Reverse((Ordered(distance), node))) = queue.pop() {
        if distances[node.0 as usize] != Some(distance) {
            continue;
        }
        judge_state(space, node, distance, is_complete);
        if let Some(h) = space.estimates[node.0 as usize].filter(|_| distance > P::Cost::ZERO) {
            (ratios, rated) = (ratios + h.to_f64() / distance.to_f64(), rated + 1);
        }
        for edge in edges[edges.partition_point(|edge| edge.to < node)..]
            .iter()
            .take_while(|edge| edge.to == node)
        {
            let (through, known) =
                (distance.saturating_sum(edge.cost), &mut distances[edge.from.0 as usize]);
            if known.is_none_or(|known| through < known) {
                *known = Some(through);
                queue.push(Reverse((Ordered(through), edge.from)));
            }
        }
    }
    (rated > 0).then(|| ratios / rated as f64)
}

fn judge_state<P: Problem>(
    space: &mut Space<'_, P>,
    node: NodeId,
    distance: P::Cost,
    is_exact: bool,
) {
    let (state, truth) = (&space.tree[node].state, space.show(distance));
    let is_goal = space.problem.is_goal(state);
    let excuse =
        if (node.0 as usize) < space.starts { space.problem.why_unsolvable(state) } else { None };
    match space.estimates[node.0 as usize] {
        None => {
            space.has_false_none = true;
            space.find(Fault::FalseDeadEnd, node, None, |_| {
                format!("h calls it a dead end, but it reaches a goal at cost {truth}")
            });
        }
        Some(h) if is_goal && h > P::Cost::ZERO => {
            space.find(Fault::GoalEstimate, node, None, |space| {
                format!("h is {} at a goal", space.show(h))
            })
        }
        Some(h) if distance.is_cheaper_than(h) => {
            space.find(Fault::Overestimate, node, None, |space| {
                let doubt = if is_exact { "" } else { "cost of at most " };
                format!("h is {} against a true {doubt}{truth}", space.show(h))
            });
        }
        Some(_) => {}
    }
    if let Some(excuse) = excuse {
        space.find(Fault::FalseDeadEnd, node, None, |_| {
            format!("`why_unsolvable` says \"{excuse}\", but it reaches a goal at cost {truth}")
        });
    }
}

fn find_inconsistency<P: Problem>(space: &mut Space<'_, P>) {
    let estimate = |node: NodeId| space.estimates[node.0 as usize];
    let first = space.edges.iter().find_map(|edge| {
        let (before, after) = estimate(edge.from).zip(estimate(edge.to))?;
        edge.cost.saturating_sum(after).is_cheaper_than(before).then_some((
            edge.from,
            edge.to,
            [before, after, edge.cost],
        ))
    });
    if let Some((from, to, costs)) = first {
        let ([before, after, step], other) =
            (costs.map(|cost| space.show(cost)), space.tree[to].state.clone());
        let detail = format!(
            "h drops from {before} to {after} on the step to the other state, which costs {step}"
        );
        space.find(Fault::Inconsistency, from, Some(&other), |_| detail);
    }
}
