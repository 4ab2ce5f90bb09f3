//! A*: take the node with the least `f = g + h`.

use super::best_first_loop::{BestFirstLoop, Goal, Order};
use crate::cost::Arithmetic;
use crate::search::{Added, Driver, Halt, Key, NodeId, OpenList, Watch};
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
}

strategy!(AStar, for Problem, |self, problem|
    name: "astar",
    begin: BestFirstLoop::reopening(LeastF::new(), problem.shape())
);

pub(super) struct LeastF<C> {
    open: OpenList<C>,
    /// The greatest `f` taken so far. An inconsistent heuristic can dip below it.
    layer: Option<C>,
}

impl<C: Cost> LeastF<C> {
    pub fn new() -> Self {
        Self { open: OpenList::new(), layer: None }
    }
}

impl<P: Problem> Order<P> for LeastF<P::Cost> {
    /// `f` and `h`.
    type Priority = (P::Cost, P::Cost);
    const IS_HOT: bool = true;

    #[inline]
    fn goal(&self) -> Goal {
        Goal::WhenTaken { optimal: true }
    }

    #[inline(always)]
    fn push(&mut self, node: Added<P::Cost>, _: &Driver<'_, P, impl Watch>) {
        self.open.push(node.g.saturating_sum(node.h), node.h, node.id);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(Self::Priority, NodeId)> {
        self.open.pop().map(|Key { f, h, id }| ((f, h), id))
    }

    #[inline(never)]
    fn put_back(&mut self, (f, h): Self::Priority, node: NodeId) {
        self.open.push(f, h, node);
    }

    fn sprint(&mut self, driver: &mut Driver<'_, P, impl Watch>) -> Result<NodeId, Halt> {
        self.layer
            .as_mut()
            .map_or(Ok(driver.ledger.tree.end()), |layer| driver.sprint(&mut self.open, layer))
    }

    fn open_list(&mut self) -> Option<&mut OpenList<P::Cost>> {
        Some(&mut self.open)
    }

    #[inline]
    fn len(&self) -> usize {
        self.open.len()
    }

    #[inline]
    fn bytes(&self) -> usize {
        self.open.bytes()
    }

    fn first(&self, most: usize) -> Vec<NodeId> {
        self.open.first(most)
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        Some(self.layer.unwrap_or(P::Cost::ZERO))
    }

    #[inline]
    fn on_take(&mut self, (f, _): Self::Priority, driver: &mut Driver<'_, P, impl Watch>) {
        if self.layer.is_none_or(|layer| layer.is_cheaper_than(f)) {
            self.layer = Some(f);
            driver.begin_layer();
        }
    }
}
