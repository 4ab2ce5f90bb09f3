//! A search in progress, as a strategy writes it.

use std::marker::PhantomData;
use std::mem;

use super::batch::Team;
use super::driver::{Driver, Halt};
use super::node::{Child, NodeId};
use super::open_list::OpenList;
use crate::Problem;

/// A search in progress: a frontier and the loop that works on it.
///
/// The [`Driver`] does the rest: it stores nodes, enforces limits, counts and tells observers.
/// Pass each [`Halt`] up with `?`. A halt from [`Driver::expand`] is a pause, so take the node
/// off the frontier only after that call. `examples/10_own_strategy.rs` is a whole strategy,
/// and the bundled ones are written in the same way.
pub trait Algorithm<P: Problem> {
    /// Takes in a start. Called for each one before the first [`resume`](Self::resume), and for
    /// each child that [`Driver::start_each`] is given or [`Driver::next_child_or_pause`] leaves.
    fn start(&mut self, start: Child<P>, driver: &mut Driver<'_, P>) -> Result<(), Halt>;

    /// Searches until the driver halts it. `Ok` means that nothing is left to search. That is a
    /// proof that there is no solution only if every child was added or [pruned](Driver::prune),
    /// and every node expanded or superseded; otherwise the search counts as stopped. Pass a node
    /// that will not be searched to [`Driver::discard`], so that "optimal" is withdrawn too.
    fn resume(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt>;

    /// A cost that no solution still to be found is cheaper than.
    fn lower_bound(&self) -> Option<P::Cost> {
        None
    }

    /// The first `most` waiting nodes, in the order in which they would be taken. Traces show it.
    fn frontier(&self, _most: usize) -> Vec<NodeId> {
        Vec::new()
    }

    /// What the memory limit counts for each node that waits on the frontier.
    fn frontier_entry_bytes(&self) -> usize {
        16
    }

    /// Whether it reads [`Driver::h`] of any node but the newest. If not, no other is kept.
    fn rereads_estimates(&self) -> bool {
        true
    }

    /// Whether it expands nodes in the order in which they were stored, adds only those that are
    /// [new](Driver::add_if_new), and reads none again once the next is expanded. Their states are
    /// then forgotten, and a path is found again from their codes.
    fn forgets_expanded_nodes(&self) -> bool {
        false
    }

    /// Whether it wants only a cheapest path, and skips the nodes that are
    /// [superseded](Driver::is_superseded). The driver then drops those that others
    /// [dominate](crate::Dominance) too.
    fn uses_dominance(&self) -> bool {
        false
    }

    /// [`frontier`](Self::frontier) as event ids, for algorithms that store their own nodes.
    #[doc(hidden)]
    fn frontier_ids(&self, most: usize, ids: EventIds<'_>) -> Vec<u64> {
        ids(self.frontier(most))
    }

    /// The queue, if a [`Workspace`](crate::Workspace) can keep it for the next search.
    #[doc(hidden)]
    fn open_list(&mut self) -> Option<&mut OpenList<P::Cost>> {
        None
    }
}

/// Gives the event ids of nodes in the driver's tree.
pub(crate) type EventIds<'a> = &'a dyn Fn(Vec<NodeId>) -> Vec<u64>;

/// An [`Algorithm`] with its type erased, as [`Strategy::begin`](super::Strategy::begin) returns it.
pub struct Begun<'a, P: Problem, A: ?Sized = dyn Algorithm<P> + 'a> {
    pub(crate) algorithm: Box<A>,
    /// Whether the driver verifies that nothing was left out when the algorithm runs dry.
    is_verified: bool,
    pub(super) team: Option<Box<dyn Team<P>>>,
    problem: PhantomData<fn() -> &'a P>,
}

/// A [`Begun`] that can move to another thread.
pub type SendBegun<'a, P> = Begun<'a, P, dyn Algorithm<P> + Send + 'a>;

impl<'a, P: Problem> Begun<'a, P> {
    /// Wraps a search that has not started.
    pub fn new(algorithm: impl Algorithm<P> + 'a) -> Self {
        Self { algorithm: Box::new(algorithm), is_verified: true, team: None, problem: PhantomData }
    }
}

impl<'a, P: Problem> SendBegun<'a, P> {
    /// Wraps a search that has not started, and is `Send`.
    pub fn sendable(algorithm: impl Algorithm<P> + Send + 'a) -> Self {
        Self { algorithm: Box::new(algorithm), is_verified: true, team: None, problem: PhantomData }
    }
}

impl<P: Problem, A: Algorithm<P> + ?Sized> Begun<'_, P, A> {
    /// For the bundled algorithms, which account for whatever they leave out.
    pub(crate) fn unverified(self) -> Self {
        Self { is_verified: false, ..self }
    }

    pub(super) fn drive(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        if let Some(team) = self.team.take() {
            driver.progress.ahead.hire(Some(team));
        }
        driver.drive(&mut *self.algorithm)?;
        if self.is_verified {
            driver.discard_the_unsearched();
        }
        Ok(())
    }
}

impl<P: Problem> Driver<'_, P> {
    /// Hands over the starts and the children that a pause has left, then runs the loop.
    pub(super) fn drive(
        &mut self,
        algorithm: &mut (impl Algorithm<P> + ?Sized),
    ) -> Result<(), Halt> {
        self.progress.tree.keeps_estimates &= algorithm.rereads_estimates();
        self.progress.frontier_entry_bytes = algorithm.frontier_entry_bytes();
        self.progress.forgets_expanded = algorithm.forgets_expanded_nodes();
        // A table cannot change its kind once it holds a node.
        if P::HAS_DOMINANCE && algorithm.uses_dominance() && self.progress.tree.len() == 0 {
            self.progress.use_dominance();
        }
        self.give_starts(algorithm)?;
        let postponed = mem::take(&mut self.progress.postponed);
        self.start_each(postponed.into_iter(), algorithm)?;
        if mem::take(&mut self.progress.is_expansion_paused) {
            while let Some(child) = self.next_child_or_pause()? {
                algorithm.start(child, self)?;
            }
        }
        algorithm.resume(self)
    }

    pub(super) fn give_starts(
        &mut self,
        algorithm: &mut (impl Algorithm<P> + ?Sized),
    ) -> Result<(), Halt> {
        while let Some(state) = self.progress.starts.pop() {
            algorithm.start(self.root(state), self)?;
            if !self.progress.starts.is_empty() {
                self.check_clock()?;
            }
        }
        Ok(())
    }

    /// Gives each child to the algorithm's [`start`](Algorithm::start). Unlike a loop of your own,
    /// this can pause between two slow estimates. The rest are then given before the next
    /// [`resume`](Algorithm::resume), so take their parent off the frontier first.
    #[inline]
    pub fn start_each(
        &mut self,
        mut children: impl Iterator<Item = Child<P>>,
        algorithm: &mut (impl Algorithm<P> + ?Sized),
    ) -> Result<(), Halt> {
        while let Some(child) = children.next() {
            if let Err(pause) = self.check_clock() {
                self.progress.postponed.push(child);
                self.progress.postponed.extend(children);
                return Err(pause);
            }
            algorithm.start(child, self)?;
        }
        Ok(())
    }
}
