//! The traits that describe a problem with rewards.

use std::hash::Hash;

use crate::{Cost, Shape};

/// A state space in which moves gain something, and the most is wanted. [`Maximise`](super::Maximise)
/// searches it.
pub trait Rewards {
    /// What is fast to work on. It need not hold what has been gained.
    type State: Clone;
    /// A state's identity, as in [`Problem`](crate::Problem::Code).
    type Code: Clone + Eq + Hash;
    /// What a solution lists.
    type Action: Clone;
    /// An integer type or `f64`. A whole total must lie within ±2⁶².
    type Gain: Cost;

    /// Where the search begins, with nothing gained.
    fn start(&self) -> Self::State;

    /// The state's identity.
    fn encode(&self, state: &Self::State) -> Self::Code;

    /// Calls `emit(action, next state, gain)` for each move. A loss is a negative gain.
    fn moves(&self, state: &Self::State, emit: impl FnMut(Self::Action, Self::State, Self::Gain));

    /// Whether a solution may end here: always, or only at a goal. The moves may still lead on.
    fn may_stop(&self, state: &Self::State) -> bool;

    /// The most that can still be gained from here, or more. With none, every state is searched.
    fn bound(&self, _state: &Self::State) -> Option<Self::Gain> {
        None
    }

    /// Only [`layered`](Shape::layered) counts here. It saves time and memory.
    fn shape(&self) -> Shape {
        Shape::new()
    }

    /// The heap memory that a state owns, for the memory limit to count.
    fn heap_bytes(&self, _state: &Self::State) -> usize {
        0
    }

    /// Whether it has met a fault of its own, as in [`Problem`](crate::Problem::has_failed).
    #[inline(always)]
    fn has_failed(&self) -> bool {
        false
    }
}

/// The text forms of a problem with rewards, which the kit needs.
pub trait ShowRewards: Rewards {
    /// A state on one line.
    fn show_state(&self, state: &Self::State) -> String;

    /// An action as one word.
    fn show_action(&self, action: &Self::Action) -> String;
}
