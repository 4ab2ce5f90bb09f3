//! What the checker reports.

use std::fmt;

use crate::{SearchError, StopReason};

/// What [`check`](super::check()) established.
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

    /// All that can be said of a problem that has failed.
    pub(crate) fn failed(start: S) -> Self {
        let (kind, detail) = (Fault::ProblemFailed, SearchError::ProblemFailed.to_string());
        let findings = vec![Finding { kind, state: start, path: Vec::new(), other: None, detail }];
        let (states, admissible, consistent, informedness) = Default::default();
        let stop_reason = Some(StopReason::Failed);
        Self { states, stop_reason, admissible, consistent, informedness, findings }
    }

    /// The same verdicts with other findings.
    pub(crate) fn with<T, B>(&self, findings: Vec<Finding<T, B>>) -> Check<T, B> {
        let Self { states, stop_reason, admissible, consistent, informedness, .. } = *self;
        Check { states, stop_reason, admissible, consistent, informedness, findings }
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
    /// `Shape` says that all steps cost the same, can be taken back or lead to the next layer, and one does not.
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
    /// `reflect` does not send each move to a move as cheap, and each goal to a goal.
    FalseSymmetry,
    /// A state is said to dominate one that is nearer a goal, or from which more can be gained.
    FalseDominance,
    /// More can be gained from a state than its [bound](crate::rewards::Rewards::bound) says.
    Underestimate,
    /// A cycle of moves gains something each time round.
    EndlessGain,
    /// The problem [has failed](crate::Problem::has_failed), so nothing else is found or confirmed.
    ProblemFailed,
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The variant's name, in lower case with hyphens.
        let name = format!("{self:?}");
        let letters = name.chars().flat_map(|it| [it.is_uppercase().then_some('-'), Some(it)]);
        formatter.pad(&letters.flatten().skip(1).collect::<String>().to_lowercase())
    }
}
