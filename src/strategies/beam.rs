//! Beam search: breadth-first search that keeps only the best few nodes of each layer.

use std::collections::VecDeque;

use crate::cost::Arithmetic;
use crate::search::{Algorithm, Child, Driver, Halt, NodeId, least};
use crate::{Guarantees, Problem, SearchError};

/// Beam search (Lowerre 1976) keeps the `width` nodes with the least `g + h` at each depth.
///
/// It is neither complete nor optimal, and says "unsolvable" only if it threw nothing away. Memory
/// grows with width times depth. Choose it for spaces too large for anything else.
#[derive(Clone, Copy, Debug)]
pub struct Beam {
    width: usize,
}

impl Beam {
    pub(super) const GUARANTEES: Guarantees = Guarantees {
        informed: true,
        memory: "WIDTH × depth",
        choice: "it is next among the few best of its layer",
        ..Guarantees::NONE
    };

    /// Beam search that keeps this many nodes of each layer.
    pub fn new(width: usize) -> Self {
        Self { width }
    }
}

strategy!(Beam, for Problem, |self, _|
    name: format!("beam:{}", self.width),
    begin: match self.width {
        0 => return Err(SearchError::Unsupported("a beam needs a width of at least 1")),
        width => Layers { width, layer: VecDeque::new(), candidates: Vec::new() },
    }
);

struct Layers {
    width: usize,
    layer: VecDeque<NodeId>,
    /// The next layer, by the ranks of `f` and then `h`. A candidate enters the table only if it is kept, so a
    /// state that was thrown away can be reached again.
    candidates: Vec<(u128, u128, NodeId)>,
}

impl Layers {
    fn sort(&mut self) {
        self.candidates.sort_unstable();
    }

    fn first(&self, most: usize) -> Vec<NodeId> {
        let next_layer = least(self.candidates.iter(), most).into_iter().map(|&(.., node)| node);
        self.layer.iter().copied().chain(next_layer).take(most).collect()
    }

    fn keep_the_best<P: Problem>(&mut self, driver: &mut Driver<'_, P>) {
        self.sort();
        for (.., node) in self.candidates.drain(..) {
            if self.layer.len() == self.width {
                driver.discard(node);
            } else if driver.confirm(node) {
                self.layer.push_back(node);
            }
        }
    }
}

impl<P: Problem> Algorithm<P> for Layers {
    fn start(&mut self, child: Child<P>, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        if let Some(node) = driver.add_unconfirmed(child)? {
            self.candidates.push((driver.f(node).rank(), driver.h(node).rank(), node));
            if driver.is_goal(node) {
                return Err(driver.solved(node, false));
            }
        }
        Ok(())
    }

    fn resume(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        loop {
            if self.layer.is_empty() {
                // The table takes a whole layer at once, so it needs room for one.
                let waiting = self.candidates.len();
                driver.reserve(waiting.min(self.width), waiting)?;
                self.keep_the_best(driver);
            }
            let Some(&node) = self.layer.front() else { return Ok(()) };
            // A later node of the layer may dominate it.
            if driver.is_superseded(node) {
                self.layer.pop_front();
                continue;
            }
            let children = driver.expand(node, self.layer.len() + self.candidates.len())?;
            self.layer.pop_front();
            driver.start_each(children, self)?;
        }
    }

    fn frontier(&self, most: usize) -> Vec<NodeId> {
        self.first(most)
    }

    fn frontier_entry_bytes(&self) -> usize {
        size_of::<(u128, u128, NodeId)>()
    }

    fn uses_dominance(&self) -> bool {
        true
    }
}
