//! Tests [`is_redundant`](crate::Problem::is_redundant) by what it is for: with those moves
//! skipped, every state near a node must still be reached as soon and as cheaply.

use hashbrown::HashMap;

use super::checker::Checker;
use super::finding::Fault;
use super::states::{List, Location, Source};
use crate::Cost;
use crate::search::NodeId;

/// One list for each step of a path.
const LISTS: [List; 4] = [List::Moves, List::Replies, List::Spare, List::Other];
const MOST_PATHS: usize = 20_000;

/// Where a path ends.
#[derive(Clone, Copy)]
struct End<C> {
    state: Location,
    code: u64,
    cost: C,
    is_skipped: bool,
}

impl<C: Cost> Checker<'_, C> {
    /// Pairs are tested at every node. An order that goes round in a circle shows only on longer
    /// paths, which are tried at ever fewer nodes.
    pub fn check_redundancy(&mut self, node: NodeId, code: u64, branching: usize) {
        let is_affordable = |&steps: &usize| {
            let is_sampled = (node.index() + 1).is_power_of_two();
            steps == 2 || (is_sampled && branching.saturating_pow(steps as u32) <= MOST_PATHS)
        };
        let root = End { state: Location::Node(node), code, cost: C::ZERO, is_skipped: false };
        for steps in (2..=LISTS.len()).take_while(is_affordable) {
            if self.has_found(&[Fault::FalseUndo]) {
                return;
            }
            let mut cheapest: HashMap<u64, C> = HashMap::new();
            self.each_path(root, &LISTS[..steps], &mut |_, end| {
                if !end.is_skipped {
                    let least = cheapest.entry(end.code).or_insert(end.cost);
                    *least = least.lesser(end.cost);
                }
            });
            self.each_path(root, &LISTS[..steps], &mut |checker, end| {
                if cheapest.get(&end.code).is_none_or(|&least| end.cost.is_cheaper_than(least)) {
                    let cost = checker.show(end.cost);
                    let detail = format!(
                        "{steps} moves reach the other state at cost {cost}, but not once the redundant ones are skipped"
                    );
                    checker.find(Fault::FalseRedundancy, node, Some(end.state), detail);
                }
            });
        }
    }

    /// Visits a path and each one that continues it, by at most a step for each list.
    fn each_path(&mut self, end: End<C>, lists: &[List], visit: &mut dyn FnMut(&mut Self, End<C>)) {
        visit(self, end);
        let Some((&list, deeper)) = lists.split_first() else { return };
        let mut steps = Vec::new();
        self.states.list(Source::Successors(end.state), list, &mut steps);
        for (index, step) in steps.iter().enumerate() {
            let next = End {
                state: Location::In(list, index),
                code: step.code,
                cost: end.cost.saturating_sum(C::from_rank(step.cost)),
                is_skipped: end.is_skipped || step.undoes || step.is_redundant,
            };
            self.each_path(next, deeper, visit);
        }
    }
}
