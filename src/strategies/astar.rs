//! A*: take the node with the least `f = g + h`. Uniform cost and weighted A* run this loop too.

use crate::cost::Arithmetic;
use crate::search::{Algorithm, Child, Driver, Halt, Key, NodeId, OpenList};
use crate::{Cost, Guarantees, Problem, Promise};

/// A* (Hart, Nilsson and Raphael 1968) finds the cheapest path, guided by a heuristic.
///
/// It is complete, and optimal if the heuristic is admissible. The heuristic need not be
/// consistent, since a state is reopened when a cheaper path to it turns up. Ties go to the
/// greater `g`, then to the newest node. It keeps every state that it sees; choose it whenever
/// they fit in memory.
///
/// ```
/// use statewalk::problems::eight_puzzle::EightPuzzle;
/// use statewalk::{AStar, Strategy};
///
/// let report = AStar::new().solve(&"8 6 7/2 5 4/3 _ 1".parse::<EightPuzzle>()?)?;
/// assert_eq!((report.cost(), report.optimal), (Some(31), true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct AStar;

impl<P: Problem, V: Variant<P>> Algorithm<P> for AStarSearch<P, V> {
    fn resume(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        while let Some(Key { f, h, id: node }) = self.open.pop() {
            // A cheaper path to the node's state may have turned up while it waited.
            if self.variant.prunes(f, node, driver) || !driver.confirm(node) {
                continue;
            }
            self.variant.note_least_f(f, driver);
            // Only now is a goal accepted: no node that still waits promises a cheaper one.
            if driver.is_goal(node) {
                self.variant.accept_goal(node, &self.open, driver)?;
                continue;
            }
            driver.look_ahead(node, || self.open.upcoming());
            // A spent budget pauses the search here, so the node goes back.
            driver.open(node, self.open.len() + 1).inspect_err(|_| self.open.insert(f, h, node))?;
            while let Some(child) = driver.next_child_or_pause()? {
                self.start(child, driver)?;
            }
        }
        Ok(())
    }

    /// A child joins the frontier just as a start does: if its state is new, or its path is cheaper.
    #[inline(always)]
    fn start(&mut self, child: Child<P>, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        let g = child.g();
        if let Some(node) = V::add(child, driver)? {
            let (g, h) = self.variant.weigh(g, driver.h(node));
            self.open.push(g + h, h, node);
        }
        Ok(())
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        Some(self.variant.lower_bound())
    }

    fn frontier(&self, most: usize) -> Vec<NodeId> {
        self.open.first(most)
    }

    fn frontier_entry_bytes(&self) -> usize {
        size_of::<Key<V::Priority>>()
    }

    fn rereads_estimates(&self) -> bool {
        V::REREADS_ESTIMATES
    }

    fn uses_dominance(&self) -> bool {
        V::USES_DOMINANCE
    }

    fn open_list(&mut self) -> Option<&mut OpenList<P::Cost>> {
        (&mut self.open as &mut dyn std::any::Any).downcast_mut()
    }
}

pub(crate) struct AStarSearch<P: Problem, V: Variant<P>> {
    open: OpenList<V::Priority>,
    pub variant: V,
}

impl<P: Problem, V: Variant<P>> AStarSearch<P, V> {
    pub fn new(variant: V) -> Self {
        Self { open: OpenList::new(), variant }
    }
}

/// Where A*'s relatives differ from it.
pub(crate) trait Variant<P: Problem> {
    type Priority: Cost;
    const REREADS_ESTIMATES: bool = false;
    const USES_DOMINANCE: bool = false;

    /// [`Driver::add_lazily`]. Only A* itself is worth a copy of that in its loop.
    #[inline(always)]
    fn add(child: Child<P>, driver: &mut Driver<'_, P>) -> Result<Option<NodeId>, Halt> {
        driver.add_lazily_by_call(child)
    }

    /// `g` and `h`, as they count towards `f`.
    fn weigh(&mut self, g: P::Cost, h: P::Cost) -> (Self::Priority, Self::Priority);

    /// Whether a node that has waited is no longer wanted.
    #[inline(always)]
    fn prunes(&self, _f: Self::Priority, _node: NodeId, _driver: &mut Driver<'_, P>) -> bool {
        false
    }

    /// Learns that no waiting node has an `f` below this one.
    fn note_least_f(&mut self, f: Self::Priority, driver: &mut Driver<'_, P>);

    /// Ends the search with a goal, or records it and lets the search go on.
    fn accept_goal(
        &mut self,
        goal: NodeId,
        _open: &OpenList<Self::Priority>,
        driver: &mut Driver<'_, P>,
    ) -> Result<(), Halt> {
        Err(driver.solved(goal, true))
    }

    /// A cost that no path through a waiting node is cheaper than.
    fn lower_bound(&self) -> P::Cost;
}

/// A* itself. It holds the greatest `f` taken so far.
pub(crate) struct Unweighted<C>(pub C);

impl<P: Problem> Variant<P> for Unweighted<P::Cost> {
    type Priority = P::Cost;
    const USES_DOMINANCE: bool = true;

    #[inline(always)]
    fn add(child: Child<P>, driver: &mut Driver<'_, P>) -> Result<Option<NodeId>, Halt> {
        driver.add_lazily(child)
    }

    #[inline(always)]
    fn weigh(&mut self, g: P::Cost, h: P::Cost) -> (P::Cost, P::Cost) {
        (g, h)
    }

    #[inline(always)]
    fn note_least_f(&mut self, f: P::Cost, driver: &mut Driver<'_, P>) {
        self.0 = self.0.greater(f);
        driver.reach_layer(f);
    }

    fn lower_bound(&self) -> P::Cost {
        self.0
    }
}

impl AStar {
    pub(super) const GUARANTEES: Guarantees = Guarantees {
        informed: true,
        complete: Promise::Yes,
        optimal: Promise::IfAdmissible,
        choice: "it has the least f = g + h on the frontier",
        ..Guarantees::NONE
    };

    /// A* search.
    pub fn new() -> Self {
        Self
    }

    /// A* on this many threads, with the same answer and counts.
    #[cfg(feature = "threads")]
    pub fn threads(self, threads: usize) -> crate::OnThreads<Self> {
        crate::OnThreads::new(self, threads)
    }
}

strategy!(AStar, for Problem, |self, _|
    name: "astar",
    begin: AStarSearch::new(Unweighted(P::Cost::ZERO))
);
