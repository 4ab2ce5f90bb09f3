//! A problem with rewards, written as closures.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use super::{Rewards, ShowRewards};
use crate::{Cost, Shape};

/// [`Rewards`] made of a start, a function for the moves, and a test of where one may stop. The state is its
/// own code. It has text forms if its states are `Debug` and its actions `Display`.
#[derive(Clone, Copy, Debug)]
pub struct FnRewards<S, F, T, B = NoBound> {
    start: S,
    moves: F,
    may_stop: T,
    bound: B,
    shape: Shape,
}

#[derive(Clone, Copy, Debug)]
pub struct NoBound;

/// A closure, or none. No other crate can name it.
pub trait Bound<S, G> {
    fn of(&self, state: &S) -> Option<G>;
}

impl<S, G> Bound<S, G> for NoBound {
    fn of(&self, _: &S) -> Option<G> {
        None
    }
}

impl<S, G, B: Fn(&S) -> G> Bound<S, G> for B {
    #[inline]
    fn of(&self, state: &S) -> Option<G> {
        Some(self(state))
    }
}

impl<S, F, T> FnRewards<S, F, T> {
    /// `moves` returns any collection or iterator of `(action, next state, gain)`. `may_stop` is `|_| true`
    /// if one may stop anywhere, and otherwise the goal test.
    pub fn new<I>(start: S, moves: F, may_stop: T) -> Self
    where
        F: Fn(&S) -> I,
        T: Fn(&S) -> bool,
    {
        Self { start, moves, may_stop, bound: NoBound, shape: Shape::new() }
    }

    /// Gives it a [bound](Rewards::bound) on what can still be gained.
    pub fn with_bound<G, B: Fn(&S) -> G>(self, bound: B) -> FnRewards<S, F, T, B> {
        let Self { start, moves, may_stop, shape, .. } = self;
        FnRewards { start, moves, may_stop, bound, shape }
    }
}

impl<S, F, T, B> FnRewards<S, F, T, B> {
    /// Says that every path to a state has the same number of moves.
    #[must_use]
    pub fn layered(self) -> Self {
        Self { shape: self.shape.layered(), ..self }
    }
}

impl<S, A, G, I, F, T, B> Rewards for FnRewards<S, F, T, B>
where
    S: Clone + Eq + Hash,
    A: Clone,
    G: Cost,
    I: IntoIterator<Item = (A, S, G)>,
    F: Fn(&S) -> I,
    T: Fn(&S) -> bool,
    B: Bound<S, G>,
{
    type State = S;
    type Code = S;
    type Action = A;
    type Gain = G;

    fn start(&self) -> S {
        self.start.clone()
    }

    fn encode(&self, state: &S) -> S {
        state.clone()
    }

    fn moves(&self, state: &S, mut emit: impl FnMut(A, S, G)) {
        (self.moves)(state).into_iter().for_each(|(action, next, gain)| emit(action, next, gain));
    }

    fn may_stop(&self, state: &S) -> bool {
        (self.may_stop)(state)
    }

    fn bound(&self, state: &S) -> Option<G> {
        self.bound.of(state)
    }

    fn shape(&self) -> Shape {
        self.shape
    }
}

impl<S, F, T, B> ShowRewards for FnRewards<S, F, T, B>
where
    Self: Rewards<State: Debug, Action: Display>,
{
    fn show_state(&self, state: &Self::State) -> String {
        format!("{state:?}")
    }

    fn show_action(&self, action: &Self::Action) -> String {
        action.to_string()
    }
}
