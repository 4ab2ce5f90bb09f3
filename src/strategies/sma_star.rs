//! Simplified memory-bounded A*.
//!
//! The best node is the one with the least `f` that it can still offer: its own if it has never
//! been expanded, else that of its best forgotten successor. Expanding it brings back every
//! forgotten successor; then the worst leaves are forgotten until the rest fit.

use std::hash::BuildHasher;

use hashbrown::DefaultHashBuilder;

use super::cycles::Cycles;
use super::sma_memory::{Memory, Successor};
use crate::cost::Arithmetic;
use crate::search::{Algorithm, Child, Driver, EventIds, EventKind, Halt, PathNode};
use crate::{Cost, Guarantees, Problem, Promise, SearchError};

/// SMA* (Russell 1992) is A* that forgets its worst leaves when memory is full.
///
/// It is complete if a solution's path fits in the nodes allowed, and optimal if the cheapest
/// one's does and the heuristic is admissible. One expansion's children may exceed the allowance
/// for a moment. Choose it when memory is fixed and IDA* repeats too much.
#[derive(Clone, Copy, Debug)]
pub struct SmaStar {
    pub(super) nodes: usize,
    pub(super) cycles: Option<Cycles>,
}

impl SmaStar {
    pub(super) const GUARANTEES: Guarantees = Guarantees {
        informed: true,
        complete: Promise::IfPathFits,
        optimal: Promise::IfAdmissibleAndPathFits,
        memory: "NODES nodes",
        choice: "it offers the least f in memory, and is the deepest that does",
    };

    /// SMA* that keeps at most this many nodes.
    pub fn new(nodes: usize) -> Self {
        Self { nodes, cycles: None }
    }

    /// Overrides the cycle check: by path or by undo.
    #[must_use]
    pub fn cycles(self, cycles: Cycles) -> Self {
        Self { cycles: Some(cycles), ..self }
    }
}

strategy!(SmaStar, for Problem, |self, problem|
    name: format!("sma-star:{}", self.nodes),
    begin: BoundedTree::new(self.nodes, Cycles::needs_path(self.cycles, problem.shape())?)?
);

struct BoundedTree<P: Problem> {
    capacity: usize,
    memory: Memory,
    /// The nodes, at the places that the memory gives them.
    entries: Vec<PathNode<P>>,
    /// Present if cycles are checked.
    hasher: Option<DefaultHashBuilder>,
    /// The node that is being expanded, and the place of its next successor.
    expanding: Option<(usize, usize)>,
    proved: P::Cost,
}

impl<P: Problem> Algorithm<P> for BoundedTree<P> {
    fn resume(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        loop {
            if let Some((expanded, _)) = self.expanding.take() {
                self.memory.settle(expanded);
                while let Some(worst) = self.memory.worst_leaf_beyond(self.capacity) {
                    self.forget(worst, driver);
                }
            }
            let Some((f, node)) = self.memory.best() else { return Ok(()) };
            self.proved = self.proved.greater(P::Cost::from_rank(f));
            if driver.problem().is_goal(&self.entries[node].state) {
                let path = self.memory.path_to(node);
                let nodes = &mut path.iter().map(|&at| &self.entries[at]);
                return Err(driver.solved_along(nodes, true));
            }
            driver.check_memory(self.memory.waiting(), self.bytes(node, driver.problem()))?;
            driver.spend_expansion()?;
            driver.generate(&self.entries[node], false);
            if !self.memory.open(node, driver.children_left(), f) {
                let error = "a state's successors changed between calls";
                return Err(driver.fail(SearchError::BrokenContract(error)));
            }
            self.expanding = Some((node, 0));
            while let Some(child) = driver.next_child_or_pause()? {
                self.start(child, driver)?;
            }
        }
    }

    /// Takes in a start, or a successor that is not in memory or spent.
    fn start(&mut self, child: Child<P>, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        let Some((node, place)) = self.expanding else { return self.reach(child, None, 0, driver) };
        self.expanding = Some((node, place + 1));
        match self.memory.recall(node, place) {
            Successor::Forgotten(f) => self.reach(child, Some((node, place)), f, driver)?,
            _ => driver.prune(child),
        }
        Ok(())
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        Some(self.proved)
    }

    fn frontier_ids(&self, most: usize, _: EventIds<'_>) -> Vec<u64> {
        self.memory.first(most).into_iter().map(|node| self.entries[node].tag.id).collect()
    }
}

impl<P: Problem> BoundedTree<P> {
    fn new(capacity: usize, checks_path: bool) -> Result<Self, SearchError> {
        if capacity == 0 {
            return Err(SearchError::Unsupported("SMA* needs room for at least one node"));
        }
        let (memory, hasher) = (Memory::new(), checks_path.then(DefaultHashBuilder::default));
        Ok(Self {
            capacity,
            memory,
            entries: Vec::new(),
            hasher,
            expanding: None,
            proved: P::Cost::ZERO,
        })
    }

    /// Forgets a leaf. Its parent then offers the least `f` among its forgotten successors.
    fn forget(&mut self, leaf: usize, driver: &mut Driver<'_, P>) {
        driver.tell(EventKind::Defer, &self.entries[leaf]);
        let (parent, least_f) = self.memory.forget(leaf);
        driver.tell_backed_up(&self.entries[parent], least_f.map(P::Cost::from_rank));
    }

    /// Stores a child with an `f` of at least `inherited`, unless it is of no use.
    #[inline(never)]
    fn reach(
        &mut self,
        child: Child<P>,
        parent: Option<(usize, usize)>,
        inherited: u128,
        driver: &mut Driver<'_, P>,
    ) -> Result<(), Halt> {
        let problem = driver.problem();
        let code = || problem.borrow_code(child.state());
        let hash = self.hasher.as_ref().map(|hasher| hasher.hash_one(code()));
        let is_child = |node: usize| problem.borrow_code(&self.entries[node].state) == code();
        if hash
            .zip(parent)
            .is_some_and(|(hash, (parent, _))| self.memory.is_on_path(hash, parent, &is_child))
        {
            driver.drop_cycle(child);
            return Ok(());
        }
        let depth = parent.map_or(0, |(parent, _)| self.entries[parent].depth + 1);
        let Some(entry) = driver.evaluate(child, depth)? else { return Ok(()) };
        if driver.cuts(&entry) {
            return Ok(());
        }
        if depth as usize >= self.capacity {
            driver.give_up(&entry);
            return Ok(());
        }
        if entry.f().rank() < inherited {
            driver.tell_backed_up(&entry, Some(P::Cost::from_rank(inherited)));
        }
        let h = entry.h;
        let node = self.memory.add(parent, entry.f().rank().max(inherited), hash);
        match self.entries.get_mut(node) {
            Some(vacancy) => *vacancy = entry,
            None => self.entries.push(entry),
        }
        if driver.is_closest(h) {
            let (shared, rest) = self.memory.make_closest(node);
            driver.closest_along(shared, &mut rest.iter().map(|&at| &self.entries[at]));
        }
        Ok(())
    }

    fn bytes(&self, node: usize, problem: &P) -> usize {
        let heap = problem.heap_bytes(&self.entries[node].state);
        // The closest path is held twice more: by the driver, and in the report.
        let step = 2 * (size_of::<P::State>() + size_of::<P::Action>() + heap);
        self.memory.bytes(size_of::<PathNode<P>>() + heap, step)
    }
}
