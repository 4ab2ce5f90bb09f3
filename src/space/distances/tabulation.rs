//! The settings with which a table of distances is built.

use super::dijkstra::dijkstra;
use super::rooted::Rooted;
use super::walk::{Threads, Walk};
use super::{Distances, Store};
use crate::cost::{Arithmetic, is_valid};
use crate::search::Limiter;
use crate::{Budget, Cost, Problem, Reversible, SearchError};

/// Builds [`Distances`] on several threads, or with reports of progress.
///
/// ```
/// use statewalk::problems::eight_puzzle::EightPuzzle;
/// use statewalk::{Budget, Tabulation};
///
/// let puzzle: EightPuzzle = "1 2 3/4 5 6/7 8 _".parse()?;
/// let tabulation = Tabulation::to_goals(&puzzle).threads(2).on_progress(|states| eprint!("\r{states}"));
/// assert_eq!(tabulation.run(&Budget::new())?.len(), 181_440);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "call `run` to build the table"]
pub struct Tabulation<'a, P: Problem> {
    space: Rooted<P>,
    threads: Option<Threads<P>>,
    on_progress: Box<dyn FnMut(u64) + 'a>,
}

impl<'a, P: Problem> Tabulation<'a, P> {
    /// For the distances from the nearest start.
    pub fn from_starts(problem: P) -> Self {
        Self { space: Rooted::at_starts(problem), threads: None, on_progress: Box::new(|_| {}) }
    }

    /// For the distances to the nearest goal.
    pub fn to_goals(problem: P) -> Self
    where
        P: Reversible,
    {
        Self { space: Rooted::at_goals(problem), threads: None, on_progress: Box::new(|_| {}) }
    }

    /// Shares the work, if the problem has equal steps and gives [`state_of`](Problem::state_of).
    /// A complete table is the same on any number of threads.
    pub fn threads(self, count: usize) -> Self
    where
        P: Sync,
    {
        Self { threads: Some(Threads::new(count)), ..self }
    }

    /// Tells `report` the number of states so far, every few thousand expansions.
    pub fn on_progress(self, report: impl FnMut(u64) + 'a) -> Self {
        Self { on_progress: Box::new(report), ..self }
    }

    /// Builds the table. If the budget is spent, the table is partial.
    pub fn run(self, budget: &Budget) -> Result<Distances<P>, SearchError> {
        let Self { space, threads, mut on_progress } = self;
        if !space.problem.shape().has_equal_steps {
            return dijkstra(space, Limiter::new(budget), &mut *on_progress);
        }
        let (mut walk, mut first) = (Walk::new(&space, &mut *on_progress), Vec::new());
        // Every step is held to the cost of the first.
        let step = space.roots.iter().find_map(|root| {
            walk.steps.append(root, &mut first);
            Some(first.first()?.1)
        });
        (walk.threads, walk.steps.cost) = (threads, step);
        let (step, layers) = (step.unwrap_or(P::Cost::ZERO), walk.run(budget)?);
        if !is_valid(step) {
            return Err(SearchError::InvalidCost);
        }
        let mut costs = vec![P::Cost::ZERO];
        for depth in 1..layers.sizes().len() {
            costs.push(costs[depth - 1].checked_sum(step).ok_or(SearchError::CostOverflow)?);
        }
        let (len, radius, stop_reason) = (layers.len(), costs[costs.len() - 1], layers.stop_reason);
        Ok(Distances { space, store: Store::Layers(layers, costs), len, radius, stop_reason })
    }
}
