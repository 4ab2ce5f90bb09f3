//! A constraint problem as a path problem.

use std::borrow::Cow;
use std::hash::Hash;

use super::{ConstraintProblem, ShowChoices};
use crate::{Picture, Problem, Shape, Show};

/// Lets every strategy solve a [`ConstraintProblem`]. A step costs the drop in `remaining`, the
/// heuristic is `remaining`, and a state is its own code.
///
/// ```
/// use statewalk::problems::queens::Queens;
/// use statewalk::{AsProblem, Dfs, Strategy};
///
/// let report = Dfs::new().solve(&AsProblem(Queens::new(8)?))?;
/// assert_eq!(report.solution().unwrap().actions, [0, 4, 7, 5, 2, 6, 1, 3]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct AsProblem<C>(pub C);

impl<C: ConstraintProblem<State: Eq + Hash>> Problem for AsProblem<C> {
    type State = C::State;
    type Code = C::State;
    type Action = C::Choice;
    type Cost = u32;

    fn start(&self) -> C::State {
        self.0.start()
    }

    fn encode(&self, state: &C::State) -> C::State {
        state.clone()
    }

    fn borrow_code<'s>(&self, state: &'s C::State) -> Cow<'s, C::State> {
        Cow::Borrowed(state)
    }

    fn successors(&self, state: &C::State, mut emit: impl FnMut(C::Choice, C::State, u32)) {
        let before = self.0.remaining(state);
        if before > 0 {
            self.0.choices(state, |choice, next| {
                let drop = before.saturating_sub(self.0.remaining(&next));
                emit(choice, next, drop);
            });
        }
    }

    fn is_goal(&self, state: &C::State) -> bool {
        self.0.remaining(state) == 0
    }

    fn heuristic(&self, state: &C::State) -> Option<u32> {
        Some(self.0.remaining(state))
    }

    fn why_unsolvable(&self, _: &C::State) -> Option<String> {
        self.0.why_unsolvable()
    }

    fn shape(&self) -> Shape {
        self.0.shape()
    }

    fn heap_bytes(&self, state: &C::State) -> usize {
        self.0.heap_bytes(state)
    }
}

impl<C: ShowChoices<State: Eq + Hash>> Show for AsProblem<C> {
    fn show_state(&self, state: &C::State) -> String {
        self.0.show_state(state, &[])
    }

    fn show_action(&self, choice: &C::Choice) -> String {
        self.0.show_choice(choice)
    }

    fn picture(&self, state: &C::State) -> Picture {
        self.0.picture(state, &[])
    }

    fn caption(&self) -> Option<String> {
        self.0.caption()
    }

    fn show_reached(&self, state: &C::State, path: &dyn Fn() -> Vec<C::Choice>) -> String {
        self.0.show_state(state, &path())
    }

    fn picture_reached(&self, state: &C::State, path: &dyn Fn() -> Vec<C::Choice>) -> Picture {
        self.0.picture(state, &path())
    }
}
