//! Simplified memory-bounded A*.
//!
//! A node remembers, for each of its successors, whether it is in memory, forgotten with a known
//! least `f`, or spent. The best node is the one with the least `f` that it can still offer: its own
//! if it has never been expanded, else that of its best forgotten successor. Expanding it brings
//! back every forgotten successor; then the worst leaves are forgotten until the rest fit.

use std::cmp::Reverse;
use std::hash::BuildHasher;
use std::iter::successors;

use hashbrown::{DefaultHashBuilder, HashMap};
use priority_queue::{DoublePriorityQueue, PriorityQueue};
use smallvec::SmallVec;

use super::Cycles;
use super::stack::Entry;
use crate::cost::{Arithmetic, Ordered};
use crate::search::{
    Algorithm, Child, Driver, EventIds, EventKind, Halt, NodeId, NodeView, Solution, Watch, least,
};
use crate::{Cost, Guarantees, Problem, Promise, SearchError, StopReason};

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

#[derive(Clone, Copy)]
enum Successor<C> {
    InMemory,
    Forgotten(C),
    Spent,
}

struct Node<P: Problem> {
    entry: Entry<P>,
    /// The parent, and this node's place among its successors.
    parent: Option<(usize, usize)>,
    /// Empty until the first expansion.
    successors: SmallVec<[Successor<P::Cost>; 4]>,
    /// Never reused, unlike the node's index.
    serial: u64,
}

/// The least `f` first, then the deepest, then the newest.
type Key<C> = (Ordered<C>, Reverse<u32>, Reverse<u64>);

struct BoundedTree<P: Problem> {
    capacity: usize,
    nodes: Vec<Node<P>>,
    vacant: Vec<usize>,
    /// Nodes that may be forgotten: the best is taken from one end, the worst from the other.
    leaves: DoublePriorityQueue<usize, Key<P::Cost>, DefaultHashBuilder>,
    /// Starts, and nodes with some successors in memory and some forgotten.
    pinned: PriorityQueue<usize, Reverse<Key<P::Cost>>, DefaultHashBuilder>,
    /// How many nodes in memory have each hash. Only a hit makes the cycle check walk the path.
    hashes: Option<HashMap<u64, u32>>,
    hasher: DefaultHashBuilder,
    starts: usize,
    serials: u64,
    closest_serials: Vec<u64>,
    proved: P::Cost,
}

impl<P: Problem> BoundedTree<P> {
    fn new(capacity: usize, checks_path: bool) -> Result<Self, SearchError> {
        if capacity == 0 {
            return Err(SearchError::Unsupported("SMA* needs room for at least one node"));
        }
        Ok(Self {
            capacity,
            nodes: Vec::new(),
            vacant: Vec::new(),
            leaves: DoublePriorityQueue::with_default_hasher(),
            pinned: PriorityQueue::with_default_hasher(),
            hashes: checks_path.then(HashMap::new),
            hasher: DefaultHashBuilder::default(),
            starts: 0,
            serials: 0,
            closest_serials: Vec::new(),
            proved: P::Cost::ZERO,
        })
    }

    fn ancestry(&self, index: usize) -> impl Iterator<Item = &Node<P>> {
        successors(Some(&self.nodes[index]), |node| {
            node.parent.map(|(parent, _)| &self.nodes[parent])
        })
    }

    fn view(&self, index: usize) -> NodeView<'_, P> {
        self.nodes[index]
            .entry
            .view(self.ancestry(index).nth(1).map_or(0, |parent| parent.entry.id))
    }

    fn best(&self) -> Option<(Key<P::Cost>, usize)> {
        let leaf = self.leaves.peek_min().map(|(&index, &key)| (key, index));
        leaf.into_iter().chain(self.pinned.peek().map(|(&index, key)| (key.0, index))).min()
    }

    fn is_on_path(&self, state: &P::State, index: usize, problem: &P) -> bool {
        let Some(hashes) = &self.hashes else { return false };
        let code = problem.encode(state);
        hashes.contains_key(&self.hasher.hash_one(&code))
            && self.ancestry(index).any(|node| problem.encode(&node.entry.state) == code)
    }

    fn enqueue(&mut self, index: usize, f: P::Cost, is_leaf: bool) {
        let node = &self.nodes[index];
        let key = (Ordered(f), Reverse(node.entry.depth), Reverse(node.serial));
        if is_leaf && node.parent.is_some() {
            self.leaves.push(index, key);
        } else {
            self.pinned.push(index, Reverse(key));
        }
    }

    /// Stores a child with an `f` of at least `inherited`, unless it is of no use.
    fn reach(
        &mut self,
        child: Child<P>,
        parent: Option<(usize, usize)>,
        inherited: P::Cost,
        driver: &mut Driver<'_, P, impl Watch>,
    ) -> Result<Successor<P::Cost>, Halt> {
        let problem = driver.problem();
        if parent.is_some_and(|(parent, _)| self.is_on_path(&child.state, parent, problem)) {
            driver.emit(EventKind::Cycle, child.view());
            return Ok(Successor::Spent);
        }
        let depth = parent.map_or(0, |(parent, _)| self.nodes[parent].entry.depth + 1);
        let Some(h) = driver.screen(child.view(), depth)? else { return Ok(Successor::Spent) };
        if depth as usize >= self.capacity {
            driver.ledger.record_cut(child.g.saturating_sum(h), StopReason::Discarded);
            driver.emit(EventKind::Discard, child.view());
            return Ok(Successor::Spent);
        }
        if let Some(hashes) = &mut self.hashes {
            *hashes.entry(self.hasher.hash_one(problem.encode(&child.state))).or_default() += 1;
        }
        self.serials += 1;
        let node = Node {
            entry: Entry::new(child, h, depth),
            parent,
            successors: SmallVec::new(),
            serial: self.serials,
        };
        let f = node.entry.f().greater(inherited);
        let index = self.vacant.pop().unwrap_or(self.nodes.len());
        match self.nodes.get_mut(index) {
            Some(vacancy) => *vacancy = node,
            None => self.nodes.push(node),
        }
        self.enqueue(index, f, true);
        if driver.ledger.is_closest(h) {
            self.record_closest(index, driver);
        }
        Ok(Successor::InMemory)
    }

    fn record_closest(&mut self, index: usize, driver: &mut Driver<'_, P, impl Watch>) {
        let mut serials = std::mem::take(&mut self.closest_serials);
        let is_new = |node: &&Node<P>| serials.get(node.entry.depth as usize) != Some(&node.serial);
        let new_part: Vec<&Node<P>> = self.ancestry(index).take_while(is_new).collect();
        let end = &self.nodes[index].entry;
        let shared = end.depth as usize + 1 - new_part.len();
        driver.ledger.replace_closest(
            shared,
            new_part.iter().rev().map(|node| node.entry.step()),
            end.g,
        );
        serials.truncate(shared);
        serials.extend(new_part.iter().rev().map(|node| node.serial));
        self.closest_serials = serials;
    }

    /// Generates the successors that are not in memory or spent.
    fn expand(
        &mut self,
        index: usize,
        f: P::Cost,
        driver: &mut Driver<'_, P, impl Watch>,
    ) -> Result<(), Halt> {
        let (entry, parent_id) = (self.nodes[index].entry.clone(), self.view(index).tag.parent);
        let mut place = 0;
        driver.generate(entry.view(parent_id), NodeId::NONE, |driver, child| {
            let successors = &mut self.nodes[index].successors;
            if place == successors.len() {
                successors.push(Successor::Forgotten(f));
            }
            if let Successor::Forgotten(least_f) = successors[place] {
                self.nodes[index].successors[place] =
                    self.reach(child, Some((index, place)), least_f, driver)?;
            } else {
                driver.emit(EventKind::Prune, child.view());
            }
            place += 1;
            Ok(())
        })?;
        if place < self.nodes[index].successors.len() {
            return Err(driver
                .fail(SearchError::BrokenContract("a state's successors changed between calls")));
        }
        Ok(())
    }

    /// Queues an expanded node by its best forgotten successor. A node with nothing left below it
    /// is removed, and its parent is settled in turn.
    fn settle(&mut self, mut index: usize, problem: &P) {
        loop {
            self.pinned.remove(&index);
            let (mut least_f, mut is_leaf) = (None, true);
            for &successor in &self.nodes[index].successors {
                match successor {
                    Successor::InMemory => is_leaf = false,
                    Successor::Forgotten(f) => least_f = Some(f.lesser(least_f.unwrap_or(f))),
                    Successor::Spent => {}
                }
            }
            match least_f {
                Some(f) => return self.enqueue(index, f, is_leaf),
                None if is_leaf => match self.remove(index, Successor::Spent, problem) {
                    Some(parent) => index = parent,
                    None => return,
                },
                None => return,
            }
        }
    }

    /// Frees a leaf that is in no queue, and returns its parent. Starts stay.
    fn remove(
        &mut self,
        index: usize,
        memory_of_it: Successor<P::Cost>,
        problem: &P,
    ) -> Option<usize> {
        let (parent, place) = self.nodes[index].parent?;
        if let Some(hashes) = &mut self.hashes {
            let hash = self.hasher.hash_one(problem.encode(&self.nodes[index].entry.state));
            hashes.entry(hash).and_replace_entry_with(|_, count| (count > 1).then(|| count - 1));
        }
        self.nodes[parent].successors[place] = memory_of_it;
        self.vacant.push(index);
        Some(parent)
    }

    fn forget_worst_leaves(&mut self, driver: &mut Driver<'_, P, impl Watch>) {
        // Only one start is on any path, so the others do not count.
        while self.nodes.len() - self.vacant.len() - (self.starts - 1) > self.capacity
            && let Some((worst, (Ordered(f), ..))) = self.leaves.pop_max()
        {
            driver.emit(EventKind::Defer, self.view(worst));
            if let Some(parent) = self.remove(worst, Successor::Forgotten(f), driver.problem()) {
                self.settle(parent, driver.problem());
            }
        }
    }

    fn bytes(&self, heap_bytes: usize) -> usize {
        // Each node is also in a queue, with its index and heap positions, and in `hashes`.
        let bookkeeping = size_of::<Key<P::Cost>>()
            + size_of::<usize>() * if self.hashes.is_some() { 14 } else { 8 };
        // The closest path is held twice more: in the ledger, and in the report.
        let step = size_of::<P::State>() + size_of::<P::Action>() + size_of::<u64>() + heap_bytes;
        self.nodes.len() * (size_of::<Node<P>>() + heap_bytes + bookkeeping)
            + self.closest_serials.len() * 2 * step
    }
}

impl<P: Problem> Algorithm<P> for BoundedTree<P> {
    fn start(
        &mut self,
        start: Child<P>,
        driver: &mut Driver<'_, P, impl Watch>,
    ) -> Result<(), Halt> {
        self.reach(start, None, P::Cost::ZERO, driver)?;
        self.starts = self.nodes.len();
        Ok(())
    }

    fn resume(&mut self, driver: &mut Driver<'_, P, impl Watch>) -> Result<(), Halt> {
        let problem = driver.problem();
        while let Some(((Ordered(f), ..), index)) = self.best() {
            self.proved = self.proved.greater(f);
            let entry = &self.nodes[index].entry;
            if problem.is_goal(&entry.state) {
                driver.emit(EventKind::Goal, self.view(index));
                let upwards: Vec<&Node<P>> = self.ancestry(index).collect();
                return Err(driver.finish(
                    Solution::along(upwards.iter().rev().map(|node| node.entry.step()), entry.g),
                    true,
                ));
            }
            driver.weigh(
                self.leaves.len() + self.pinned.len(),
                self.bytes(problem.heap_bytes(&entry.state)),
            )?;
            driver.meter.tick()?;
            self.leaves.remove(&index);
            self.expand(index, f, driver)?;
            self.settle(index, problem);
            self.forget_worst_leaves(driver);
        }
        Ok(())
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        Some(self.proved)
    }

    fn frontier_ids(&self, most: usize, _: EventIds<'_>) -> Vec<u64> {
        let leaves = self.leaves.iter().map(|(&index, &key)| (key, index));
        let keys = leaves.chain(self.pinned.iter().map(|(&index, key)| (key.0, index)));
        least(keys, most).into_iter().map(|(_, index)| self.nodes[index].entry.id).collect()
    }
}
