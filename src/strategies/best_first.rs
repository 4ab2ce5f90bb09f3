//! Greedy best-first search: take the node with the least `h`.

use std::cmp::Reverse;

use hashbrown::DefaultHashBuilder;
use priority_queue::PriorityQueue;

use crate::cost::Arithmetic;
use crate::search::{Algorithm, Child, Driver, Halt, NodeId, least};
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

impl<P: Problem> Algorithm<P> for Frontier {
    fn resume(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        while let Some((&node, _)) = self.queue.peek() {
            driver.open(node, self.queue.len())?;
            self.remove_first();
            while let Some(child) = driver.next_child_or_pause()? {
                self.start(child, driver)?;
            }
        }
        Ok(())
    }

    /// A child joins the frontier just as a start does. Any goal will do, so none waits its turn.
    fn start(&mut self, child: Child<P>, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        let added = match self.keeps_first_path {
            true => driver.add_if_new(child)?,
            false => driver.add_if_cheaper(child)?,
        };
        let Some(node) = added else { return Ok(()) };
        let (h, tie_break) = (driver.h(node), driver.problem().tie_break(driver.state(node)));
        self.insert((h.rank(), tie_break, node), driver.superseded_by(node));
        if driver.is_goal(node) { Err(driver.solved(node, false)) } else { Ok(()) }
    }

    fn frontier(&self, most: usize) -> Vec<NodeId> {
        self.first(most)
    }

    /// An entry, its hash, two heap positions, and an index that doubles unasked.
    fn frontier_entry_bytes(&self) -> usize {
        size_of::<(NodeId, Priority)>() + 7 * size_of::<usize>()
    }
}

/// The rank of `h`, the tie-break, and the node.
type Priority = (u128, u64, NodeId);

struct Frontier {
    /// An addressable queue: a node is taken out as soon as a cheaper one replaces it.
    queue: PriorityQueue<NodeId, Reverse<Priority>, DefaultHashBuilder>,
    keeps_first_path: bool,
}

/// Not generic, so that the queue is compiled once.
impl Frontier {
    fn insert(&mut self, priority: Priority, replaces: Option<NodeId>) {
        if let Some(dearer) = replaces {
            self.queue.remove(&dearer);
        }
        self.queue.push(priority.2, Reverse(priority));
    }

    fn remove_first(&mut self) {
        self.queue.pop();
    }

    fn first(&self, most: usize) -> Vec<NodeId> {
        let keys = self.queue.iter().map(|(_, priority)| priority.0);
        least(keys, most).into_iter().map(|(.., id)| id).collect()
    }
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
    begin: Frontier { queue: PriorityQueue::default(), keeps_first_path: self.keeps_first_path }
);
