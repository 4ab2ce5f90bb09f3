//! Greedy best-first search: take the node with the least `h`.

use std::cmp::Reverse;

use hashbrown::DefaultHashBuilder;
use priority_queue::PriorityQueue;

use super::best_first_loop::{BestFirstLoop, Goal, Order};
use crate::cost::Ordered;
use crate::search::{Added, Driver, Lookup, NodeId, Watch, least};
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
    begin: BestFirstLoop::new(
        LeastH(PriorityQueue::with_default_hasher()),
        if self.keeps_first_path { Lookup::New } else { Lookup::Cheaper },
    )
);

type Priority<C> = Reverse<(Ordered<C>, u64, NodeId)>;

/// An addressable queue: a node is taken out as soon as a cheaper one replaces it.
struct LeastH<C>(PriorityQueue<NodeId, Priority<C>, DefaultHashBuilder>);

impl<P: Problem> Order<P> for LeastH<P::Cost> {
    type Priority = Priority<P::Cost>;

    fn goal(&self) -> Goal {
        Goal::WhenGenerated
    }

    fn push(&mut self, node: Added<P::Cost>, driver: &Driver<'_, P, impl Watch>) {
        if let Some(dearer) = node.replaces {
            self.0.remove(&dearer);
        }
        let tie_break = driver.problem().tie_break(driver.state(node.id));
        self.0.push(node.id, Reverse((Ordered(node.h), tie_break, node.id)));
    }

    fn pop(&mut self) -> Option<(Self::Priority, NodeId)> {
        self.0.pop().map(|(id, priority)| (priority, id))
    }

    fn put_back(&mut self, priority: Self::Priority, node: NodeId) {
        self.0.push(node, priority);
    }

    fn len(&self) -> usize {
        self.0.len()
    }

    fn bytes(&self) -> usize {
        // An entry, its hash, two heap positions, and an index that doubles unasked.
        self.0.len() * (size_of::<(NodeId, Priority<P::Cost>)>() + 7 * size_of::<usize>())
    }

    fn first(&self, most: usize) -> Vec<NodeId> {
        least(self.0.iter().map(|(_, priority)| priority.0), most)
            .into_iter()
            .map(|(.., id)| id)
            .collect()
    }
}
