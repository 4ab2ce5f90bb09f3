//! The trait that describes a constraint problem.

use crate::{Picture, Shape};

/// A puzzle solved by making choices until none remains.
///
/// ```
/// use statewalk::ConstraintProblem;
/// use statewalk::constraint::{self, Count};
///
/// /// Strings of bits with no two ones in a row.
/// struct Sparse(u32);
///
/// impl ConstraintProblem for Sparse {
///     /// The length so far, and the last bit.
///     type State = (u32, bool);
///     type Choice = bool;
///
///     fn start(&self) -> (u32, bool) { (0, false) }
///     fn remaining(&self, &(length, _): &(u32, bool)) -> u32 { self.0 - length }
///     fn choices(&self, &(length, last): &(u32, bool), mut emit: impl FnMut(bool, (u32, bool))) {
///         if !last {
///             emit(true, (length + 1, true));
///         }
///         emit(false, (length + 1, false));
///     }
/// }
///
/// assert_eq!(constraint::first(&Sparse(3)).unwrap().choices, [true, false, true]);
/// assert_eq!(Count::new().solutions_of(&Sparse(10))?.solutions, 144);
/// # Ok::<(), constraint::CountError>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a constraint problem",
    note = "add `impl statewalk::ConstraintProblem for {Self}`, with `start`, `choices` and `remaining`"
)]
pub trait ConstraintProblem {
    /// What the remaining choices depend on. It need not record the earlier ones.
    type State: Clone;
    /// What a solution lists.
    type Choice: Clone;

    /// The state before any choice.
    fn start(&self) -> Self::State;

    /// Calls `emit(choice, next state)` for each consistent way to go on, in a fixed order.
    ///
    /// Each must lower [`remaining`](Self::remaining). Every sequence of choices counts as a
    /// solution of its own, so decide one variable at a time.
    fn choices(&self, state: &Self::State, emit: impl FnMut(Self::Choice, Self::State));

    /// How much is left to decide; 0 for a solution.
    fn remaining(&self, state: &Self::State) -> u32;

    /// What [`AsProblem`](super::AsProblem) tells the path strategies. Choices never form a cycle.
    /// If it is [`reentrant`](Shape::reentrant), a count calls `choices` from inside `emit`.
    fn shape(&self) -> Shape {
        Shape::new().undo_suffices()
    }

    /// The heap memory that a state owns, for the memory limit to count.
    fn heap_bytes(&self, _state: &Self::State) -> usize {
        0
    }

    /// Why there is no solution, if that is known without search. Searches need not ask, so
    /// [`choices`](Self::choices) must find none either.
    fn why_unsolvable(&self) -> Option<String> {
        None
    }

    /// A number that tells a state from others, the same in every process. A problem whose settings
    /// change its choices gives one, so that a count never mixes checkpoints or shards that were
    /// divided in different ways.
    fn fingerprint(&self, _state: &Self::State) -> Option<u64> {
        None
    }
}

/// A constraint problem's text forms. They get the choices made so far as well as the state.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not say how its states are shown",
    note = "add `impl statewalk::ShowChoices for {Self}`, with `show_state` and `show_choice`"
)]
pub trait ShowChoices: ConstraintProblem {
    /// A state on one line.
    fn show_state(&self, state: &Self::State, choices: &[Self::Choice]) -> String;

    /// A choice in a word or two.
    fn show_choice(&self, choice: &Self::Choice) -> String;

    /// A state as `--show` and traces draw it.
    fn picture(&self, state: &Self::State, choices: &[Self::Choice]) -> Picture {
        Picture::Text(self.show_state(state, choices))
    }

    /// A sentence that a trace gives as the key to its pictures or its costs.
    fn caption(&self) -> Option<String> {
        None
    }
}
