//! A*: best-first search that takes the node with the least `f = g + h`. The loop is in
//! `best_first.rs`.

use super::best_first::{BestFirstSearch, Frontier};
use crate::cost::Arithmetic;
use crate::search::{Added, Driver, Halt, Key, NodeId, OpenList};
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
    begin: BestFirstSearch::reopening(LeastF::new(), problem.shape())
);

pub(crate) struct LeastF<C> {
    pub open: OpenList<C>,
    /// The greatest `f` taken so far.
    proved: C,
    /// Whether it goes on past the first goal, through every node that ties with it.
    finishes_its_layer: bool,
    /// That goal's cost.
    pub cheapest_goal: Option<C>,
}

impl<C: Cost> LeastF<C> {
    pub fn new() -> Self {
        Self {
            open: OpenList::new(),
            proved: C::ZERO,
            finishes_its_layer: false,
            cheapest_goal: None,
        }
    }

    /// A frontier that reaches every state on any cheapest path.
    pub fn finishing_its_layer() -> Self {
        Self { finishes_its_layer: true, ..Self::new() }
    }
}

impl<P: Problem> Frontier<P> for LeastF<P::Cost> {
    /// `f` and `h`.
    type Priority = (P::Cost, P::Cost);

    #[inline(always)]
    fn push(&mut self, node: Added<P::Cost>, _: &Driver<'_, P>) {
        self.open.push(node.g.saturating_sum(node.h), node.h, node.id);
    }

    #[inline(always)]
    fn pop(&mut self, _: &mut Driver<'_, P>) -> Option<(Self::Priority, NodeId)> {
        let Key { f, h, id } = self.open.pop()?;
        self.cheapest_goal.is_none_or(|cost| !cost.is_cheaper_than(f)).then_some(((f, h), id))
    }

    fn put_back(&mut self, (f, h): Self::Priority, node: NodeId) {
        self.open.insert(f, h, node);
    }

    #[inline(always)]
    fn note_taken(&mut self, (f, _): Self::Priority, driver: &mut Driver<'_, P>) {
        self.proved = self.proved.greater(f);
        driver.reach_layer(f);
    }

    /// Every waiting node promises as much or more, so no other path is cheaper.
    fn take_goal(&mut self, goal: NodeId, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        if !self.finishes_its_layer {
            return Err(driver.solved(goal, true));
        }
        self.cheapest_goal =
            Some(self.cheapest_goal.map_or(driver.g(goal), |cost| cost.lesser(driver.g(goal))));
        Ok(())
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        Some(self.proved)
    }

    fn cheapest_goal(&self) -> Option<P::Cost> {
        self.cheapest_goal
    }

    fn reads_estimates(&self) -> bool {
        false
    }

    fn open_list(&mut self) -> Option<&mut OpenList<P::Cost>> {
        Some(&mut self.open)
    }

    #[inline]
    fn len(&self) -> usize {
        self.open.len()
    }

    fn bytes(&self) -> usize {
        self.open.bytes()
    }

    fn first(&self, most: usize) -> Vec<NodeId> {
        self.open.first(most)
    }
}
