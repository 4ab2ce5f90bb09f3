//! Greedy best-first search: take the node with the least `h`.

use std::cmp::Reverse;

use hashbrown::DefaultHashBuilder;
use priority_queue::PriorityQueue;

use super::best_first::{BestFirstSearch, Frontier};
use crate::cost::Arithmetic;
use crate::search::{Added, Driver, Halt, Keep, NodeId, least};
use crate::{Guarantees, Problem, Promise};

/// Greedy best-first search (Doran and Michie 1966) heads for whatever looks closest to a goal.
///
/// It is complete in a finite space, and not optimal. Ties go to the least
/// [`tie_break`](Problem::tie_break), then to the oldest node. It keeps every state that it sees.
/// Choose it when any solution will do and the heuristic is good.
#[derive(Clone, Copy, Debug, Default)]
pub struct BestFirst {
    keeps_first_path: bool,
}

impl BestFirst {
    pub(super) const GUARANTEES: Guarantees = Guarantees {
        informed: true,
        complete: Promise::IfFinite,
        choice: "it has the least h on the frontier",
        ..Guarantees::NONE
    };

    /// Best-first search that reopens a state when it finds a cheaper path to it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps the first path to each state: fewer expansions, and longer solutions.
    #[must_use]
    pub fn without_reopening(self) -> Self {
        Self { keeps_first_path: true }
    }
}

strategy!(BestFirst, for Problem, |self, _|
    name: "best-first",
    begin: BestFirstSearch {
        frontier: LeastH::default(),
        keep: if self.keeps_first_path { Keep::New } else { Keep::Cheaper },
    }
);

/// The rank of `h`, the tie-break, and the node.
type Priority = Reverse<(u128, u64, NodeId)>;

/// An addressable queue: a node is taken out as soon as a cheaper one replaces it.
#[derive(Default)]
struct LeastH(PriorityQueue<NodeId, Priority, DefaultHashBuilder>);

/// Not generic, so that the queue is compiled once.
impl LeastH {
    fn insert(&mut self, priority: Priority, replaces: Option<NodeId>) {
        if let Some(dearer) = replaces {
            self.0.remove(&dearer);
        }
        self.0.push(priority.0.2, priority);
    }

    fn take(&mut self) -> Option<(Priority, NodeId)> {
        self.0.pop().map(|(id, priority)| (priority, id))
    }

    fn best(&self, most: usize) -> Vec<NodeId> {
        let keys = self.0.iter().map(|(_, priority)| priority.0);
        least(keys, most).into_iter().map(|(.., id)| id).collect()
    }
}

impl<P: Problem> Frontier<P> for LeastH {
    type Priority = Priority;
    const TESTS_CHILDREN: bool = true;

    fn push(&mut self, node: Added<P::Cost>, driver: &Driver<'_, P>) {
        let tie_break = driver.problem().tie_break(driver.state(node.id));
        self.insert(Reverse((node.h.rank(), tie_break, node.id)), node.replaces);
    }

    fn pop(&mut self, _: &mut Driver<'_, P>) -> Option<(Priority, NodeId)> {
        self.take()
    }

    fn put_back(&mut self, priority: Priority, _: NodeId) {
        self.insert(priority, None);
    }

    fn take_goal(&mut self, goal: NodeId, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        Err(driver.solved(goal, false))
    }

    fn len(&self) -> usize {
        self.0.len()
    }

    fn bytes(&self) -> usize {
        // An entry, its hash, two heap positions, and an index that doubles unasked.
        self.0.len() * (size_of::<(NodeId, Priority)>() + 7 * size_of::<usize>())
    }

    fn first(&self, most: usize) -> Vec<NodeId> {
        self.best(most)
    }
}
