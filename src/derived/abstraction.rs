//! A heuristic from a simpler problem that the user wrote.

use std::fmt::{self, Debug};
use std::sync::Arc;

use super::DeriveError;
use super::samples::{FEW, sample};
use crate::lab::Fault;
use crate::problem::{cheapest_move, moves};
use crate::search::Limiter;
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
pub struct Abstraction<S, C>(Arc<dyn Simpler<S, C>>);

trait Simpler<S, C>: Send + Sync {
    fn estimate(&self, state: &S) -> Option<C>;
    /// The least that the image of a move costs, if it has one.
    fn image_cost(&self, from: &S, to: &S) -> Option<C>;
}

impl<S: Debug + 'static, C: Cost> Abstraction<S, C> {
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
        let table = Distances::to_goals(simpler, budget)?;
        Self(Arc::new(Mapped { table, map })).verified(problem, Fault::FalseAbstraction)
    }

    /// The greatest of several estimates.
    pub fn maximum(parts: impl IntoIterator<Item = Self>) -> Self {
        Self(Arc::new(Combined { parts: parts.into_iter().collect(), combine: C::greater }))
    }

    /// The sum of several estimates. It is refused if a sampled move's images together cost more
    /// than it does.
    pub fn sum(
        problem: &impl Problem<State = S, Cost = C>,
        parts: impl IntoIterator<Item = Self>,
    ) -> Result<Self, DeriveError> {
        let sum = Combined { parts: parts.into_iter().collect(), combine: C::saturating_sum };
        Self(Arc::new(sum)).verified(problem, Fault::FalsePayer)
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
                let image = match self.0.image_cost(state, &next) {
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
        self.0.estimate(state)
    }
}

impl<S, C> Clone for Abstraction<S, C> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<S, C> Debug for Abstraction<S, C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Abstraction").finish_non_exhaustive()
    }
}

struct Mapped<A: Problem, M> {
    table: Distances<A>,
    map: M,
}

impl<S, A: Problem, M: Fn(&S) -> A::State> Simpler<S, A::Cost> for Mapped<A, M>
where
    Self: Send + Sync,
{
    fn estimate(&self, state: &S) -> Option<A::Cost> {
        self.table.estimate(&(self.map)(state))
    }

    fn image_cost(&self, from: &S, to: &S) -> Option<A::Cost> {
        let (simpler, from, to) = (self.table.problem(), (self.map)(from), (self.map)(to));
        match simpler.borrow_code(&from) == simpler.borrow_code(&to) {
            true => Some(A::Cost::ZERO),
            false => Some(cheapest_move(simpler, &from, &to)?.2),
        }
    }
}

struct Combined<S, C> {
    parts: Vec<Abstraction<S, C>>,
    combine: fn(C, C) -> C,
}

impl<S, C: Cost> Simpler<S, C> for Combined<S, C> {
    fn estimate(&self, state: &S) -> Option<C> {
        self.parts
            .iter()
            .try_fold(C::ZERO, |all, part| Some((self.combine)(all, part.estimate(state)?)))
    }

    fn image_cost(&self, from: &S, to: &S) -> Option<C> {
        self.parts
            .iter()
            .try_fold(C::ZERO, |all, part| Some((self.combine)(all, part.0.image_cost(from, to)?)))
    }
}
