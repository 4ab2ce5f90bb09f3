//! The path of a depth-first search, and the checks on a node before it joins that path.

use super::cycles::Cycles;
use super::path_set::PathSet;
use crate::Problem;
use crate::search::{Driver, EventKind, Halt, PathNode};

pub(super) struct Path<P: Problem> {
    /// The ancestors of the node at hand, the start first.
    pub nodes: Vec<PathNode<P>>,
    pub cycles: Cycles,
    /// Their codes, if cycles are checked by path.
    codes: PathSet<P::Code>,
    /// How many of them begin the path to the closest state too.
    pub shared_with_closest: usize,
}

impl<P: Problem> Path<P> {
    pub fn new(cycles: Cycles) -> Self {
        Self { nodes: Vec::new(), cycles, codes: PathSet::new(), shared_with_closest: 0 }
    }

    #[inline(always)]
    pub fn keeps_table(&self) -> bool {
        self.cycles == Cycles::Table
    }

    /// Keeps only the ancestors of a node at this depth.
    #[inline(always)]
    pub fn backtrack_to(&mut self, depth: u32) {
        self.nodes.truncate(depth as usize);
        self.shared_with_closest = self.shared_with_closest.min(depth as usize);
    }

    /// Whether a node is dropped as a repeated state.
    #[inline(always)]
    pub fn repeats(&mut self, node: &PathNode<P>, driver: &mut Driver<'_, P>) -> bool {
        self.cycles != Cycles::Undo && self.is_repeated(node, driver)
    }

    #[cold]
    pub fn record_closest(&mut self, node: &PathNode<P>, driver: &mut Driver<'_, P>) {
        let shared = std::mem::replace(&mut self.shared_with_closest, self.nodes.len());
        driver.closest_along(shared, &mut self.nodes[shared..].iter().chain([node]));
    }

    /// Pays for a node's expansion, and remembers its state. After a halt nothing has changed.
    #[inline(always)]
    pub fn spend_expansion(
        &mut self,
        node: &PathNode<P>,
        waiting: usize,
        driver: &mut Driver<'_, P>,
    ) -> Result<(), Halt> {
        match self.cycles {
            Cycles::Undo => driver.spend_expansion(),
            _ => self.spend_and_remember(node, waiting, driver),
        }
    }

    /// The memory of the path to a node, and of a stack of this many others.
    pub fn bytes(&self, node: &PathNode<P>, waiting: usize, problem: &P) -> usize {
        let (depth, heap) = (node.depth as usize, problem.heap_bytes(&node.state));
        // The path is also held as the closest, as the best, and in the report.
        let copies = 3 * (size_of::<P::State>() + size_of::<P::Action>() + heap);
        let codes = if self.cycles == Cycles::Path { self.codes.bytes() + depth * heap } else { 0 };
        (waiting + depth) * (size_of::<PathNode<P>>() + heap) + depth * copies + codes
    }

    #[inline(never)]
    fn is_repeated(&mut self, node: &PathNode<P>, driver: &mut Driver<'_, P>) -> bool {
        if self.cycles == Cycles::Table {
            return driver.is_duplicate(node);
        }
        self.codes.truncate(node.depth as usize);
        let is_cycle = self.codes.contains(&driver.problem().borrow_code(&node.state));
        if is_cycle {
            driver.tell(EventKind::Cycle, node);
        }
        is_cycle
    }

    #[inline(never)]
    fn spend_and_remember(
        &mut self,
        node: &PathNode<P>,
        waiting: usize,
        driver: &mut Driver<'_, P>,
    ) -> Result<(), Halt> {
        let problem = driver.problem();
        if self.cycles == Cycles::Table {
            return driver.spend_and_remember(node, || self.bytes(node, waiting, problem));
        }
        driver.spend_expansion()?;
        self.codes.push(problem.encode(&node.state));
        Ok(())
    }
}

impl<P: Problem> Clone for Path<P> {
    /// The copy shares nothing with the closest path of whoever takes it.
    fn clone(&self) -> Self {
        Self { nodes: self.nodes.clone(), codes: self.codes.clone(), ..Self::new(self.cycles) }
    }
}
