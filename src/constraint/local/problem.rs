//! The trait that describes a problem to local search.

use crate::{Random, StopReason};

/// The kind of state that a local search starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start {
    /// As from [`LocalProblem::random_state`].
    Random,
    /// A random state with few conflicts, from which min-conflicts starts.
    Greedy,
}

/// Complete states, the constraints that they break, and small changes to them.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be solved by local search",
    note = "add `impl statewalk::constraint::local::LocalProblem for {Self}`"
)]
pub trait LocalProblem {
    /// A value for every variable, and whatever makes [`change`](Self::change) fast.
    type State;
    /// A small change.
    type Move;

    /// A state chosen at random.
    fn random_state(&self, random: &mut Random) -> Self::State;

    /// How many constraints the state breaks; 0 for a solution.
    fn conflicts(&self, state: &Self::State) -> u64;

    /// Every move from the state.
    fn moves(&self, state: &Self::State) -> impl Iterator<Item = Self::Move>;

    /// How much a move would raise [`conflicts`](Self::conflicts).
    fn change(&self, state: &Self::State, step: &Self::Move) -> i64;

    /// Makes a move.
    fn apply(&self, state: &mut Self::State, step: Self::Move);

    /// One move at random, for annealing. The default lists them all, so it is worth replacing.
    fn random_move(&self, state: &Self::State, random: &mut Random) -> Option<Self::Move> {
        self.moves(state).nth(random.below(self.moves(state).count()))
    }

    /// A state to start from, by default a random one. Replace this to give a greedy state, or if a
    /// state takes long to make: call `poll` every few milliseconds, and pass its error up.
    fn try_start(
        &self,
        _start: Start,
        random: &mut Random,
        poll: &mut dyn FnMut() -> Result<(), StopReason>,
    ) -> Result<Self::State, StopReason> {
        poll().map(|()| self.random_state(random))
    }

    /// The moves of one conflicted variable, chosen at random, for min-conflicts.
    fn repairs(
        &self,
        state: &Self::State,
        _random: &mut Random,
    ) -> impl Iterator<Item = Self::Move> {
        self.moves(state)
    }

    /// The memory that a state takes, for the memory limit to refuse it beforehand.
    fn state_bytes(&self) -> usize {
        size_of::<Self::State>()
    }
}
