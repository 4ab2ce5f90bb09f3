//! The checker: does a problem keep its contracts, and does its heuristic tell the truth?

mod contracts;
mod estimates;
mod probe;
mod redundancy;
mod space;

use std::fmt;

use self::contracts::Walk;
use self::probe::{Probe, States, widened};
use self::space::{Edges, Space};
use crate::clock::Instant;
use crate::cost::Arithmetic;
use crate::problem::Predecessors;
use crate::search::Limiter;
use crate::{Budget, Cost, Problem, Reversible, Shape, StopReason};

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
    /// Two unlike states have one code, two codes have one number, or `state_of` does not undo `number`.
    CodeCollision,
    /// `successors` gave different answers for one state, or `successors_where` disagrees with it.
    UnstableSuccessors,
    /// `undoes` is true of a move that does not restore the state.
    FalseUndo,
    /// `predecessors` disagrees with `successors`, or `goals` with `is_goal`.
    PredecessorMismatch,
    /// A step or an estimate is negative or NaN, or a path's cost overflows.
    BadCost,
    /// `Shape` says that all steps cost the same, or can be taken back, and they do not or cannot.
    FalseShape,
    /// Skipping the moves that `is_redundant` names loses a state, or makes it dearer or deeper.
    FalseRedundancy,
    /// `locate` leaves a piece out, or puts it where its `Piece` cannot be.
    MisplacedPiece,
    /// A move has no image as cheap among the moves of a state with fewer pieces.
    FalseAbstraction,
    /// A move's image is charged to a pattern that does not hold the move's `payer`.
    FalsePayer,
    /// `goal_states` disagrees with `is_goal`, or is empty though a goal depends on more than the context.
    FalseGoals,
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
            Self::FalseRedundancy => "false-redundancy",
            Self::MisplacedPiece => "misplaced-piece",
            Self::FalseAbstraction => "false-abstraction",
            Self::FalsePayer => "false-payer",
            Self::FalseGoals => "false-goals",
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

/// [`Reversible`] as a value, so that one walk serves problems with and without it.
pub(crate) struct Backward<P: Problem> {
    pub goals: fn(&P) -> Vec<P::State>,
    predecessors: Predecessors<P>,
}

impl<P: Reversible> Backward<P> {
    pub fn new() -> Self {
        Self {
            goals: P::goals,
            predecessors: |problem, state, emit| problem.predecessors(state, emit),
        }
    }
}

/// What a problem says of itself.
struct Claims {
    shape: Shape,
    is_reversible: bool,
    numbers: Option<usize>,
    is_whole: bool,
    /// The greatest value of its cost type, [`widened`].
    greatest_cost: u128,
    cost_unit: f64,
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
        is_whole: P::Cost::WHOLE,
        greatest_cost: widened(P::Cost::GREATEST),
        cost_unit,
    };
    let mut states = States::new(problem, backward);
    examine(&mut states, &claims, budget).with(states.findings)
}

impl<S, A> Check<S, A> {
    /// The same verdicts with other findings.
    pub(crate) fn with<T, B>(&self, findings: Vec<Finding<T, B>>) -> Check<T, B> {
        let Self { states, stop_reason, admissible, consistent, informedness, .. } = *self;
        Check { states, stop_reason, admissible, consistent, informedness, findings }
    }
}

/// The findings stay with the probe.
fn examine(probe: &mut dyn Probe, claims: &Claims, budget: &Budget) -> Check<(), ()> {
    if claims.is_whole {
        examine_in::<i128>(probe, claims, budget)
    } else {
        examine_in::<f64>(probe, claims, budget)
    }
}

fn examine_in<C: Cost>(probe: &mut dyn Probe, claims: &Claims, budget: &Budget) -> Check<(), ()> {
    let (began, cost_unit) = (Instant::now(), claims.cost_unit);
    let mut space = Space::<C> {
        probe,
        nodes: Vec::new(),
        starts: 0,
        edges: Edges::new(),
        found: Vec::new(),
        cost_unit,
    };
    // A fifth of the time is kept for the distances.
    let for_walk = Budget { time: budget.time.map(|time| time / 5 * 4), ..budget.clone() };
    let stop_reason = Walk::new(&mut space, claims).run(&mut Limiter::new(&for_walk)).err();
    let time = budget.time.map(|time| time.saturating_sub(began.elapsed()));
    let the_rest = Budget { time, cancel: budget.cancel.clone(), ..Budget::new() };
    let judgement = estimates::judge(&mut space, stop_reason.is_none(), &the_rest);
    let stop_reason = stop_reason.or(judgement.stop_reason);

    let has = |kinds: &[Fault]| space.found.iter().any(|kind| kinds.contains(kind));
    // Distances mean nothing in a space whose states or costs are in doubt.
    let is_certain = stop_reason.is_none()
        && !has(&[Fault::CodeCollision, Fault::UnstableSuccessors, Fault::BadCost]);
    let verdict = |is_refuted: bool| (is_refuted || is_certain).then_some(!is_refuted);
    let is_inadmissible =
        has(&[Fault::Overestimate, Fault::GoalEstimate]) || judgement.has_false_none;
    Check {
        states: space.nodes.len() as u64,
        stop_reason,
        admissible: verdict(is_inadmissible),
        consistent: verdict(is_inadmissible || has(&[Fault::Inconsistency])),
        informedness: judgement.informedness,
        findings: Vec::new(),
    }
}
