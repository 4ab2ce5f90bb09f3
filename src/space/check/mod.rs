//! The checker: does a problem keep its contracts, and does its heuristic tell the truth?

mod checker;
mod contracts;
mod dominance;
mod estimates;
mod finding;
mod redundancy;
mod states;

pub(crate) use contracts::ONE_WAY;
pub(crate) use dominance::false_dominance;
pub use finding::{Check, Fault, Finding};

use self::checker::{Checker, Claims};
use self::states::{States, StatesOf, widened};
use crate::cost::Arithmetic;
use crate::problem::Backward;
use crate::search::Limiter;
use crate::{Budget, Cost, Problem, Reversible};

/// Walks the reachable states within a budget, computes their true distances, and tests the problem's
/// contracts, its heuristic and its dominance. Every finding is real, even after a partial walk.
///
/// ```
/// use statewalk::lab::{self, Fault};
/// use statewalk::{Budget, FnProblem, Problem};
///
/// let line = FnProblem::new(0_u32, |&n| (n < 9).then_some(((), n + 1, 1)), |&n| n == 9);
/// assert!(lab::check(&(&line).with_heuristic(|n| Some(9 - n)), &Budget::new()).is_confirmed());
///
/// let check = lab::check(&line.with_heuristic(|n| Some(2 * (9 - n))), &Budget::new());
/// assert_eq!((check.findings[0].kind, check.findings[0].state), (Fault::Overestimate, 8));
/// ```
pub fn check<P: Problem>(problem: &P, budget: &Budget) -> Check<P::State, P::Action> {
    check_with(problem, budget, None, 1.0)
}

/// Like [`check`], and tests `predecessors` and `goals` too.
pub fn check_reversible<P: Reversible>(problem: &P, budget: &Budget) -> Check<P::State, P::Action> {
    check_with(problem, budget, Some(Backward::new()), 1.0)
}

/// Costs in the findings' details are divided by `cost_unit`.
pub(crate) fn check_with<P: Problem>(
    problem: &P,
    budget: &Budget,
    backward: Option<Backward<P>>,
    cost_unit: f64,
) -> Check<P::State, P::Action> {
    let claims = Claims {
        shape: problem.shape(),
        is_reversible: backward.is_some(),
        numbers: problem.numbers(),
        greatest_cost: widened(P::Cost::GREATEST),
        cost_unit,
    };
    let mut states = StatesOf::new(problem, backward);
    let check = examine(&mut states, &claims, P::Cost::WHOLE, budget);
    if problem.has_failed() { Check::failed(problem.start()) } else { check.with(states.findings) }
}

/// The findings stay with the states.
fn examine(
    states: &mut dyn States,
    claims: &Claims,
    is_whole: bool,
    budget: &Budget,
) -> Check<(), ()> {
    fn run<C: Cost>(mut checker: Checker<'_, C>, budget: &Budget) -> Check<(), ()> {
        let mut clock = Limiter::new(budget).clock();
        // A fifth of the time is kept for the distances.
        let for_walk = Budget { time: budget.time.map(|time| time / 5 * 4), ..budget.clone() };
        let walk = checker.walk(&mut Limiter::new(&for_walk));
        checker.judge(walk, &mut clock)
    }
    match is_whole {
        true => run(Checker::<i128>::new(states, claims), budget),
        false => run(Checker::<f64>::new(states, claims), budget),
    }
}
