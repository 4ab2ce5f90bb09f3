//! A heuristic from a simpler problem that the user wrote.

use std::fmt::{self, Debug};
use std::sync::Arc;

use super::DeriveError;
use super::samples::{FEW, sample};
use crate::problem::{cheapest_move, moves};
use crate::search::Limiter;
use crate::space::check::Fault;
use crate::space::unless_failed;
use crate::{Budget, Cost, Distances, Problem, Reversible};

/// The distances of a simpler problem, as a heuristic for states `S` with costs `C`.
///
/// ```
/// use statewalk::derived::Abstraction;
/// use statewalk::{AStar, Budget, FnProblem, Problem, Strategy};
///
/// let steps = |&(x, y): &(i32, i32)| [('>', (x + 1, y), 1), ('v', (x, y + 1), 1)];
/// let walk = FnProblem::new((0, 0), steps, |&at| at == (9, 9));
/// let line = || {
///     FnProblem::new(0, |&n| [((), n + 1, 1)], |&n| n == 9)
///         .with_predecessors([9], |&n| (n > 0).then_some((n - 1, 1)))
/// };
/// let across = Abstraction::new(&walk, line(), |&(x, _)| x, &Budget::new())?;
/// let down = Abstraction::new(&walk, line(), |&(_, y)| y, &Budget::new())?;
/// let both = Abstraction::sum(&walk, [across, down])?;
/// let report = AStar::new().solve(&walk.with_heuristic(|at| both.estimate(at)))?;
/// assert_eq!((report.cost(), report.stats.expanded), (Some(18), 18));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Abstraction<S, C> {
    estimate: Arc<Estimate<S, C>>,
    image_cost: Arc<ImageCost<S, C>>,
}

type Estimate<S, C> = dyn Fn(&S) -> Option<C> + Send + Sync;
/// The least that the image of a move costs, if it has one.
type ImageCost<S, C> = dyn Fn(&S, &S) -> Option<C> + Send + Sync;

impl<S: Clone + Debug + 'static, C: Cost> Abstraction<S, C> {
    /// Tabulates `simpler`, to whose states `map` sends those of `problem`. It is refused if a
    /// sampled move has no image as cheap, or a sampled goal's image is no goal. A table that the
    /// budget cuts short is weaker, and still admissible.
    pub fn new<A>(
        problem: &impl Problem<State = S, Cost = C>,
        simpler: A,
        map: impl Fn(&S) -> A::State + Send + Sync + 'static,
        budget: &Budget,
    ) -> Result<Self, DeriveError>
    where
        A: Reversible<Cost = C, State: Send + Sync, Code: Send + Sync, Action: Send + Sync>
            + Send
            + Sync
            + 'static,
    {
        let kept = Arc::new((Distances::to_goals(simpler, budget)?, map));
        let (for_estimates, for_images) = (kept.clone(), kept.clone());
        let estimate = Arc::new(move |state: &S| {
            let (table, map) = &*for_estimates;
            table.estimate(&map(state))
        });
        let image_cost = Arc::new(move |from: &S, to: &S| {
            let (table, map) = &*for_images;
            let (simpler, from, to) = (table.problem(), map(from), map(to));
            match simpler.borrow_code(&from) == simpler.borrow_code(&to) {
                true => Some(C::ZERO),
                false => Some(cheapest_move(simpler, &from, &to)?.2),
            }
        });
        let verified = Self { estimate, image_cost }.verified(problem, Fault::FalseAbstraction);
        unless_failed(problem).and(unless_failed(kept.0.problem()))?;
        verified
    }

    /// The greatest of several estimates.
    pub fn maximum(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::combined(parts.into_iter().collect(), C::greater)
    }

    /// The sum of several estimates. It is refused if a sampled move's images together cost more
    /// than it does.
    pub fn sum(
        problem: &impl Problem<State = S, Cost = C>,
        parts: impl IntoIterator<Item = Self>,
    ) -> Result<Self, DeriveError> {
        let sum = Self::combined(parts.into_iter().collect(), C::saturating_sum);
        let verified = sum.verified(problem, Fault::FalsePayer);
        unless_failed(problem)?;
        verified
    }

    fn combined(parts: Vec<Self>, combine: fn(C, C) -> C) -> Self {
        let (add, same) = (move |all, more: Option<C>| Some(combine(all, more?)), parts.clone());
        Self {
            estimate: Arc::new(move |state| {
                parts.iter().map(|part| part.estimate(state)).try_fold(C::ZERO, add)
            }),
            image_cost: Arc::new(move |from, to| {
                same.iter().map(|part| (part.image_cost)(from, to)).try_fold(C::ZERO, add)
            }),
        }
    }

    fn verified(
        self,
        problem: &impl Problem<State = S, Cost = C>,
        fault: Fault,
    ) -> Result<Self, DeriveError> {
        for sample in sample(problem, problem.starts(), 8 * FEW, &mut Limiter::new(&Budget::new()))
        {
            let state = &sample.state;
            if problem.is_goal(state) && self.estimate(state) != Some(C::ZERO) {
                let detail = format!("{state:?} is a goal, and its image is not");
                return Err(DeriveError::unsound(Fault::FalseGoals, detail));
            }
            for (_, next, cost) in moves(problem, state) {
                let image = match (self.image_cost)(state, &next) {
                    None => "no image".to_owned(),
                    Some(more) if cost.is_cheaper_than(more) => format!("images that cost {more}"),
                    Some(_) => continue,
                };
                let detail =
                    format!("the move from {state:?} to {next:?} costs {cost}, and has {image}");
                return Err(DeriveError::unsound(fault, detail));
            }
        }
        Ok(self)
    }
}

impl<S, C> Abstraction<S, C> {
    /// A cost that no way from this state to a goal is below, or `None` if there is no way.
    #[inline]
    pub fn estimate(&self, state: &S) -> Option<C> {
        (self.estimate)(state)
    }
}

impl<S, C> Debug for Abstraction<S, C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Abstraction").finish_non_exhaustive()
    }
}
