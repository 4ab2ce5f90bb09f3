//! The checker: does a problem keep its contracts, and does its heuristic tell the truth?

mod contracts;
mod estimates;
mod space;

use std::fmt;

use self::space::Space;
use crate::{Budget, Problem, Reversible, StopReason};

/// What [`check`] established.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Check<S, A> {
    /// The states seen.
    pub states: u64,
    /// Why some states may be unseen. `None` if the walk is complete.
    pub stop_reason: Option<StopReason>,
    /// Whether the heuristic never overestimates. `None` if the walk could not establish it.
    pub admissible: Option<bool>,
    /// Whether it never drops by more than a step costs. `None` likewise.
    pub consistent: Option<bool>,
    /// The mean of `h` over the true cost, from 0 for no guidance to 1 for perfect. After a
    /// partial walk it may be too low. `None` if no state seen leads to a goal at some cost.
    pub informedness: Option<f64>,
    /// A smallest example of each kind of fault.
    pub findings: Vec<Finding<S, A>>,
}

impl<S, A> Check<S, A> {
    /// Whether the whole space was seen, and nothing is wrong in it.
    pub fn is_confirmed(&self) -> bool {
        self.stop_reason.is_none() && self.findings.is_empty()
    }
}

/// An example of a fault. For a wrong estimate it is the one nearest a goal; for the rest, the one
/// nearest a start.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding<S, A> {
    /// What is wrong.
    pub kind: Fault,
    /// Where.
    pub state: S,
    /// The actions that lead there from a start.
    pub path: Vec<A>,
    /// The second state involved, if there is one.
    pub other: Option<S>,
    /// The particulars.
    pub detail: String,
}

/// The faults that the checker finds. `Display` gives the name used in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Fault {
    /// `h` is above the true cost, so "optimal" cannot be trusted.
    Overestimate,
    /// `h` drops by more than a step costs. A* stays optimal, but may reopen states.
    Inconsistency,
    /// `h` is not 0 at a goal.
    GoalEstimate,
    /// `h` or `why_unsolvable` rules out a state that reaches a goal.
    FalseDeadEnd,
    /// Two unlike states have one code, or two codes one number.
    CodeCollision,
    /// `successors` gave different answers for one state, or `successors_where` disagrees with it.
    UnstableSuccessors,
    /// `undoes` is true of a move that does not restore the state.
    FalseUndo,
    /// `predecessors` disagrees with `successors`, or `goals` with `is_goal`.
    PredecessorMismatch,
    /// A step or an estimate is negative or NaN, or a path's cost overflows.
    BadCost,
    /// `Shape` says that all steps cost the same, and they do not.
    FalseShape,
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Overestimate => "overestimate",
            Self::Inconsistency => "inconsistency",
            Self::GoalEstimate => "goal-estimate",
            Self::FalseDeadEnd => "false-dead-end",
            Self::CodeCollision => "code-collision",
            Self::UnstableSuccessors => "unstable-successors",
            Self::FalseUndo => "false-undo",
            Self::PredecessorMismatch => "predecessor-mismatch",
            Self::BadCost => "bad-cost",
            Self::FalseShape => "false-shape",
        })
    }
}

/// Walks the reachable states within a budget, computes their true distances, and tests the problem's
/// contracts and its heuristic. Every finding is real, even after a partial walk.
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

type Predecessors<P> = Vec<(<P as Problem>::State, <P as Problem>::Cost)>;

/// [`Reversible`] as a value, so that one walk serves problems with and without it.
pub(crate) struct Backward<P: Problem> {
    goals: fn(&P) -> Vec<P::State>,
    predecessors: fn(&P, &P::State) -> Predecessors<P>,
}

impl<P: Reversible> Backward<P> {
    pub fn new() -> Self {
        let predecessors = |problem: &P, state: &P::State| {
            let mut found = Vec::new();
            problem.predecessors(state, |earlier, cost| found.push((earlier, cost)));
            found
        };
        Self { goals: P::goals, predecessors }
    }
}

/// Costs in the findings' details are divided by `cost_unit`.
pub(crate) fn check_with<P: Problem>(
    problem: &P,
    budget: &Budget,
    backward: Option<Backward<P>>,
    cost_unit: f64,
) -> Check<P::State, P::Action> {
    let mut space = Space::new(problem, cost_unit);
    let stop_reason = contracts::walk(&mut space, budget, backward).err();
    let informedness = estimates::judge(&mut space, stop_reason.is_none());

    let has = |kinds: &[Fault]| space.findings.iter().any(|finding| kinds.contains(&finding.kind));
    // Distances mean nothing in a space whose states or costs are in doubt.
    let is_certain = stop_reason.is_none()
        && !has(&[Fault::CodeCollision, Fault::UnstableSuccessors, Fault::BadCost]);
    let verdict = |is_refuted: bool| (is_refuted || is_certain).then_some(!is_refuted);
    let is_inadmissible = has(&[Fault::Overestimate, Fault::GoalEstimate]) || space.has_false_none;
    let (admissible, consistent) =
        (verdict(is_inadmissible), verdict(is_inadmissible || has(&[Fault::Inconsistency])));
    space.findings.sort_by_key(|finding| finding.kind);
    Check {
        states: space.len() as u64,
        stop_reason,
        admissible,
        consistent,
        informedness,
        findings: space.findings,
    }
}
