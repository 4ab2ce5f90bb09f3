//! A problem written as closures.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use crate::{Cost, Problem, Show};

/// A problem made of a start, a successor function and a goal test. The state is its own code.
/// It has text forms, as the kit needs, if its states are `Debug` and its actions `Display`.
///
/// It promises no [`Shape`](crate::Shape), so BFS does not call its answer optimal, and a memory
/// limit does not see what its states hold on the heap. For those, implement [`Problem`].
///
/// ```
/// use statewalk::{Bfs, FnProblem, Strategy};
///
/// let doubling = FnProblem::new(1, |&n| [("+1", n + 1, 1), ("×2", n * 2, 1)], |&n| n == 10);
/// let report = Bfs::new().solve(&doubling)?;
/// assert_eq!(report.solution().unwrap().states, [1, 2, 4, 5, 10]);
/// # Ok::<(), statewalk::SearchError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct FnProblem<S, F, G> {
    start: S,
    successors: F,
    is_goal: G,
}

impl<S, F, G> FnProblem<S, F, G> {
    /// `successors` returns any collection or iterator of `(action, next state, step cost)`.
    pub fn new<I>(start: S, successors: F, is_goal: G) -> Self
    where
        F: Fn(&S) -> I,
        G: Fn(&S) -> bool,
    {
        Self { start, successors, is_goal }
    }
}

impl<S, A, C, I, F, G> Problem for FnProblem<S, F, G>
where
    S: Clone + Eq + Hash,
    A: Clone,
    C: Cost,
    I: IntoIterator<Item = (A, S, C)>,
    F: Fn(&S) -> I,
    G: Fn(&S) -> bool,
{
    type State = S;
    type Code = S;
    type Action = A;
    type Cost = C;

    fn start(&self) -> S {
        self.start.clone()
    }

    fn encode(&self, state: &S) -> S {
        state.clone()
    }

    fn successors(&self, state: &S, mut emit: impl FnMut(A, S, C)) {
        for (action, next, cost) in (self.successors)(state) {
            emit(action, next, cost);
        }
    }

    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }
}

impl<S, F, G> Show for FnProblem<S, F, G>
where
    Self: Problem<State: Debug, Action: Display>,
{
    fn show_state(&self, state: &Self::State) -> String {
        format!("{state:?}")
    }

    fn show_action(&self, action: &Self::Action) -> String {
        action.to_string()
    }
}
