//! The path of a depth-first search, and the checks on a node before it joins that path.

use super::cycles::Cycles;
use super::entry::Entry;
use super::path_set::PathSet;
use crate::Problem;
use crate::search::{Child, Driver, EventKind, Halt, Known, Lookup, NodeId};
use crate::search::{SolutionOf, Tag};

/// A node and its ancestors in a recursion. They are on the thread's stack already, so they are
/// copied to the [`Path`] only in the rare cases that need it.
pub(super) struct Trail<'a, P: Problem> {
    pub node: Entry<P>,
    pub parent: Option<&'a Trail<'a, P>>,
}

pub(super) struct Path<P: Problem> {
    /// The ancestors of the node at hand, the start first.
    pub nodes: Vec<Entry<P>>,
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

    /// Makes the nodes those that lead to the end of a trail.
    #[cold]
    pub fn retrace(&mut self, trail: &Trail<'_, P>) -> &mut Self {
        match trail.parent {
            Some(parent) => self.retrace(parent).nodes.push(parent.node.clone()),
            None => self.backtrack_to(trail.node.depth),
        }
        self
    }

    /// Whether a node is dropped as a repeated state.
    #[inline(always)]
    pub fn repeats(&mut self, node: &Entry<P>, driver: &mut Driver<'_, P>) -> bool {
        self.cycles != Cycles::Undo && self.is_repeated(node, driver)
    }

    #[cold]
    pub fn record_closest(&mut self, node: &Entry<P>, driver: &mut Driver<'_, P>) {
        let shared = std::mem::replace(&mut self.shared_with_closest, self.nodes.len());
        let closest = driver.progress.reroute_closest(shared, node.g);
        Entry::extend_path(closest, &mut self.nodes[shared..].iter().chain([node]));
    }

    /// Announces a goal. Returns the path to it, and the greatest `f` on that.
    #[cold]
    pub fn to_goal(&self, goal: &Entry<P>, driver: &mut Driver<'_, P>) -> (SolutionOf<P>, P::Cost) {
        driver.emit(EventKind::Goal, goal.view());
        Entry::path_of(&mut self.nodes.iter().chain([goal]))
    }

    /// Pays for a node's expansion, and remembers its state. After a halt nothing has changed.
    #[inline(always)]
    pub fn permit(
        &mut self,
        node: &Entry<P>,
        waiting: usize,
        driver: &mut Driver<'_, P>,
    ) -> Result<(), Halt> {
        match self.cycles {
            Cycles::Undo => Ok(driver.limiter.tick()?),
            _ => self.permit_and_remember(node, waiting, driver),
        }
    }

    /// The memory of the path to a node, and of a stack of this many others.
    pub fn bytes(&self, node: &Entry<P>, waiting: usize, problem: &P) -> usize {
        let (depth, heap) = (node.depth as usize, problem.heap_bytes(&node.state));
        // The path is also held as the closest, as the best, and in the report.
        let copies = 3 * (size_of::<P::State>() + size_of::<P::Action>() + heap);
        let codes = if self.cycles == Cycles::Path { self.codes.bytes() + depth * heap } else { 0 };
        (waiting + depth) * (size_of::<Entry<P>>() + heap) + depth * copies + codes
    }

    fn look_up(node: &Entry<P>, driver: &Driver<'_, P>) -> Lookup {
        let by_cost = driver.progress.informed || driver.progress.has_cost_bound();
        driver.progress.tree.look_up(driver.problem(), &node.state, node.g, node.depth, by_cost)
    }

    #[inline(never)]
    fn is_repeated(&mut self, node: &Entry<P>, driver: &mut Driver<'_, P>) -> bool {
        if self.cycles == Cycles::Table {
            let is_duplicate = Self::look_up(node, driver).known == Known::AsGood;
            if is_duplicate {
                driver.note_known(Known::AsGood, || node.view());
            }
            return is_duplicate;
        }
        self.codes.truncate(node.depth as usize);
        let is_cycle = self.codes.contains(&driver.problem().borrow_code(&node.state));
        if is_cycle {
            driver.emit(EventKind::Cycle, node.view());
        }
        is_cycle
    }

    #[inline(never)]
    fn permit_and_remember(
        &mut self,
        node: &Entry<P>,
        waiting: usize,
        driver: &mut Driver<'_, P>,
    ) -> Result<(), Halt> {
        let problem = driver.problem();
        if self.cycles == Cycles::Path {
            driver.limiter.tick()?;
            self.codes.push(problem.encode(&node.state));
            return Ok(());
        }
        driver.permit(0, || self.bytes(node, waiting, problem))?;
        let (found, state) = (Self::look_up(node, driver), node.state.clone());
        let copy =
            Child { state, action: None, g: node.g, parent: NodeId::NONE, tag: Tag::default() };
        let id = driver.progress.tree.push(problem, copy, node.depth);
        driver.progress.tree.index(id, found);
        if found.known != Known::No {
            driver.note_known(found.known, || node.view());
            driver.progress.stats.reopened += 1;
            driver.emit(EventKind::Reopen, node.view());
        }
        Ok(())
    }
}

impl<P: Problem> Clone for Path<P> {
    /// The copy shares nothing with the closest path of whoever takes it.
    fn clone(&self) -> Self {
        Self { nodes: self.nodes.clone(), codes: self.codes.clone(), ..Self::new(self.cycles) }
    }
}
