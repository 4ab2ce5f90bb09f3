//! IDA*: depth-first passes under a rising threshold on `f = g + h`. Iterative deepening runs this
//! loop too. How the recursion pauses is in `ida_star/pausing.rs`.

#[cfg(feature = "threads")]
mod parallel;
mod pausing;

#[cfg(feature = "threads")]
pub use parallel::ParallelIdaStar;
use pausing::{Call, Pending};

use super::cycles::Cycles;
use crate::cost::{Arithmetic, rarely};
use crate::search::{Algorithm, Child, Driver, EventIds, Halt, PathNode};
use crate::{Cost, Guarantees, Problem, Promise};

/// IDA* (Korf 1985) finds the cheapest path in almost no memory.
///
/// Each pass raises the threshold to the least `f` that the last one passed over. It is complete,
/// and optimal if the heuristic is admissible. Choose it when A* runs out of memory, costs take few
/// values, and few paths lead to the same state: sliding tiles, not maps.
#[derive(Clone, Copy, Debug, Default)]
pub struct IdaStar {
    pub(super) cycles: Option<Cycles>,
}

impl<P: Problem, M: Measure<P>> IterativeDeepening<P, M> {
    /// Makes one pass after another, until one finds a goal or passes nothing over.
    fn deepen(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        while let Some(next_threshold) = self.next_threshold.take() {
            self.threshold = next_threshold;
            self.begin_pass(driver);
            self.search_waiting_nodes(driver)?;
        }
        Ok(())
    }

    /// Searches below a node, as far as the threshold allows.
    #[inline(never)]
    fn search(&mut self, call: &Call<'_, P>, driver: &mut Driver<'_, P>) {
        if !self.enter(call, driver) {
            return;
        }
        if driver.problem().is_goal(&call.node.state) {
            return self.solved(call, driver);
        }
        self.for_each_child_within_threshold(call, driver, |this, child, driver| {
            this.search(&Call { node: child, caller: Some(call) }, driver);
        });
    }

    /// Whether this pass takes a node. The least `f` that it passes over is the next threshold.
    #[inline(always)]
    fn is_within_threshold(&mut self, node: &PathNode<P>, problem: &P) -> bool {
        let f = M::of(problem, node);
        if !self.threshold.is_cheaper_than(f) {
            return true;
        }
        if self.next_threshold.is_none_or(|least| f < least) {
            rarely();
            (self.next_threshold, self.next_bound) = (Some(f), M::least_cost(node));
        }
        false
    }
}

pub(crate) struct IterativeDeepening<P: Problem, M: Measure<P>> {
    measure: M,
    starts: Vec<PathNode<P>>,
    threshold: M::Value,
    next_threshold: Option<M::Value>,
    /// No solution is cheaper than this, by what earlier passes passed over. `None` before the first.
    bound: Option<P::Cost>,
    /// What this pass will have proved if it finds no goal.
    next_bound: P::Cost,
    pending: Pending<P>,
}

impl<P: Problem, M: Measure<P>> IterativeDeepening<P, M> {
    pub fn new(measure: M, cycles: Cycles) -> Self {
        Self {
            measure,
            starts: Vec::new(),
            threshold: M::Value::ZERO,
            next_threshold: None,
            bound: None,
            next_bound: P::Cost::ZERO,
            pending: Pending::new(cycles),
        }
    }
}

impl<P: Problem, M: Measure<P>> Algorithm<P> for IterativeDeepening<P, M> {
    fn resume(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        self.search_waiting_nodes(driver)?;
        self.deepen(driver)
    }

    /// The first threshold is the least `f` of a start.
    fn start(&mut self, start: Child<P>, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        if let Some(start) = driver.evaluate(start, 0)? {
            let f = M::of(driver.problem(), &start);
            if self.next_threshold.is_none_or(|least| f < least) {
                (self.next_threshold, self.next_bound) = (Some(f), M::least_cost(&start));
            }
            self.starts.push(start);
        }
        Ok(())
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        self.measure.is_optimal().then(|| self.bound.unwrap_or(P::Cost::GREATEST))
    }

    fn frontier_ids(&self, most: usize, _: EventIds<'_>) -> Vec<u64> {
        self.pending.stack.iter().rev().take(most).map(|node| node.tag.id).collect()
    }
}

/// What a pass's threshold limits: `f`, or for iterative deepening the depth.
pub(crate) trait Measure<P: Problem> {
    type Value: Cost;
    /// Whether that is `f`.
    const IS_F: bool;

    /// The least threshold under which a node is taken.
    fn of(problem: &P, node: &PathNode<P>) -> Self::Value;

    /// What a solution through a node must cost.
    #[inline(always)]
    fn least_cost(node: &PathNode<P>) -> P::Cost {
        if Self::IS_F { node.f() } else { node.g }
    }

    /// Whether the first solution is the cheapest.
    fn is_optimal(&self) -> bool;
}

pub(crate) struct ByF;

impl<P: Problem> Measure<P> for ByF {
    type Value = P::Cost;
    const IS_F: bool = true;

    #[inline(always)]
    fn of(_: &P, node: &PathNode<P>) -> P::Cost {
        node.f()
    }

    fn is_optimal(&self) -> bool {
        true
    }
}

impl IdaStar {
    pub(super) const GUARANTEES: Guarantees = Guarantees {
        informed: true,
        complete: Promise::Yes,
        optimal: Promise::IfAdmissible,
        memory: "the path",
        choice: "it is the deepest untried node with f within this pass's threshold",
    };

    /// IDA* on one thread.
    pub fn new() -> Self {
        Self::default()
    }

    /// Overrides the cycle check.
    #[must_use]
    pub fn cycles(self, cycles: Cycles) -> Self {
        Self { cycles: Some(cycles) }
    }

    pub(crate) fn passes<P: Problem>(&self, problem: &P) -> IterativeDeepening<P, ByF> {
        IterativeDeepening::new(ByF, self.cycles.unwrap_or(Cycles::linear(problem.shape())))
    }
}

strategy!(IdaStar, for Problem, |self, problem| name: "ida-star", begin: self.passes(problem));
