//! The loop of lazy search and of the search for novelty. In each turn, one queue's first node gives one more child.

use std::collections::VecDeque;
use std::ops::Range;

use super::alternation::{
    ALL, Alternation, NOVEL, PREFERRED, PREFERRED_BY_SUBGOALS, QUEUES, takes_only_preferred,
};
use super::novelty_table::NoveltyTable;
use super::weighted_astar::check_weight;
use crate::advice::Advisor;
use crate::search::{Algorithm, Child, Driver, Halt, NodeId, Successor, collect};
use crate::{Cost, Problem, SearchError};

/// What the nodes are sorted by.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Order {
    /// `g + W × h`, and not `h`.
    pub weight: Option<f64>,
    pub seeks_novelty: bool,
}

impl<P: Problem> Algorithm<P> for OneByOne<P> {
    fn resume(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        while let Some((queue, node)) = self.frontier.queues.next() {
            if driver.is_superseded(node) {
                self.frontier.queues.remove_first(queue);
                continue;
            }
            driver.check_clock()?;
            let bytes = self.frontier.bytes() + 2 * size_of_val(&self.preferred[..]);
            driver.open_in_part(node, self.frontier.queues.nodes(), bytes)?;
            self.frontier.queues.count_turn(queue);
            // A known state is not evaluated, so it does not use up the turn.
            let evaluated = driver.evaluated();
            loop {
                let (successor, is_last) = self.next_move(queue, node, driver);
                if is_last {
                    self.frontier.queues.remove_first(queue);
                }
                if let Some(child) = successor.map(|it| driver.child_by(it)).transpose()?.flatten()
                {
                    self.start(child, driver)?;
                }
                if is_last || driver.evaluated() > evaluated {
                    break;
                }
            }
        }
        Ok(())
    }

    fn start(&mut self, child: Child<P>, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        let Some(node) = driver.add_if_new_by_call(child)? else { return Ok(()) };
        if driver.is_goal(node) {
            return Err(driver.solved(node, false));
        }
        let (problem, state, frontier) = (driver.problem(), driver.state(node), &mut self.frontier);
        let first = self.preferred.len();
        (self.advisor.preferred)(problem, state, &mut self.preferred);
        let subgoals = frontier.order.seeks_novelty.then(|| {
            self.advisor.features(problem, state, &mut frontier.features);
            (self.advisor.subgoals_left)(problem, state)
        });
        let costs = [driver.g(node), driver.h(node)].map(Cost::to_f64);
        frontier.insert(
            node,
            costs,
            problem.tie_break(state),
            subgoals.flatten(),
            first..self.preferred.len(),
        );
        Ok(())
    }

    fn frontier(&self, most: usize) -> Vec<NodeId> {
        self.frontier.queues.first(most)
    }

    fn frontier_entry_bytes(&self) -> usize {
        0
    }

    fn rereads_estimates(&self) -> bool {
        false
    }
}

pub(super) struct OneByOne<P: Problem> {
    advisor: Advisor<P>,
    frontier: Frontier,
    /// The preferred moves of all nodes, end to end.
    preferred: Vec<P::Action>,
    /// For each queue, the node that it took last, and the moves that are left. Other nodes' are made again.
    at_hand: [(Option<NodeId>, VecDeque<Successor<P>>); QUEUES],
}

impl<P: Problem> OneByOne<P> {
    pub fn new(order: Order, advisor: Advisor<P>) -> Result<Self, SearchError> {
        if let Some(weight) = order.weight {
            check_weight(weight).map_err(SearchError::Unsupported)?;
        }
        let frontier = Frontier { order, ..Frontier::default() };
        Ok(Self { advisor, frontier, preferred: Vec::new(), at_hand: Default::default() })
    }

    /// The next move that a queue has not taken from a node, and whether there are no more.
    fn next_move(
        &mut self,
        queue: usize,
        node: NodeId,
        driver: &Driver<'_, P>,
    ) -> (Option<Successor<P>>, bool) {
        let ((owner, moves), visits) =
            (&mut self.at_hand[queue], &mut self.frontier.nodes[node.index()]);
        if owner.replace(node) != Some(node) {
            moves.clear();
            collect(driver.problem(), driver.state(node), driver.action(node), true, moves);
            if takes_only_preferred(queue) {
                let preferred = &self.preferred[visits.preferred.clone()];
                moves.retain(|it| {
                    it.0.as_ref().is_some_and(|action| (self.advisor.is_among)(action, preferred))
                });
            }
            moves.drain(..moves.len().min(visits.taken[queue] as usize));
        }
        visits.taken[queue] += 1;
        (moves.pop_front(), moves.is_empty())
    }
}

/// Not generic, so that it is compiled once.
#[derive(Default)]
struct Frontier {
    order: Order,
    queues: Alternation,
    nodes: Vec<Visits>,
    novelty: NoveltyTable,
    /// Those of the newest node.
    features: Vec<usize>,
}

struct Visits {
    /// How many of a node's moves each queue has taken.
    taken: [u32; QUEUES],
    preferred: Range<usize>,
}

impl Frontier {
    fn insert(
        &mut self,
        node: NodeId,
        [g, h]: [f64; 2],
        tie_break: u64,
        subgoals: Option<usize>,
        preferred: Range<usize>,
    ) {
        // Floats that are not negative are in the order of their bits.
        let [value, h] =
            [self.order.weight.map_or(h, |weight| g + weight * h), h].map(|it| it.abs().to_bits());
        let level = subgoals.map_or(h, |subgoals| subgoals as u64);
        self.queues.note_progress([h, level]);
        self.queues.push(ALL, [value, h, tie_break], node);
        if !preferred.is_empty() {
            self.queues.push(PREFERRED, [value, h, tie_break], node);
        }
        if !preferred.is_empty() && subgoals.is_some() {
            self.queues.push(PREFERRED_BY_SUBGOALS, [level, 0, 0], node);
        }
        if self.order.seeks_novelty {
            self.queues.push(
                NOVEL,
                [self.novelty.judge(level, &mut self.features), level, g.abs().to_bits()],
                node,
            );
        }
        self.nodes.push(Visits { taken: [0; QUEUES], preferred });
    }

    fn bytes(&self) -> usize {
        self.queues.bytes() + 2 * size_of_val(&self.nodes[..]) + self.novelty.bytes
    }
}
