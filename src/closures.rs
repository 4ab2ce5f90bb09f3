//! A problem written as closures.

use std::borrow::Cow;
use std::fmt::{Debug, Display};
use std::hash::Hash;

use crate::{Cost, Problem, Reversible, Show};

/// A problem made of a start, a successor function and a goal test. The state is its own code.
/// It has text forms, as the kit needs, if its states are `Debug` and its actions `Display`.
///
/// It promises no [`Shape`](crate::Shape), so BFS does not call its answer optimal, and a memory
/// limit does not see what its states hold on the heap. For those, implement [`Problem`].
/// [`with_heuristic`](Problem::with_heuristic) gives it an estimate, which can be declared to
/// [overestimate](crate::WithHeuristic::may_overestimate).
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
pub struct FnProblem<S, F, G, B = ()> {
    start: S,
    successors: F,
    is_goal: G,
    /// The goals and the predecessor function, once they are given.
    backward: B,
}

impl<S, F, G> FnProblem<S, F, G> {
    /// `successors` returns any collection or iterator of `(action, next state, step cost)`.
    pub fn new<I>(start: S, successors: F, is_goal: G) -> Self
    where
        F: Fn(&S) -> I,
        G: Fn(&S) -> bool,
    {
        Self { start, successors, is_goal, backward: () }
    }

    /// Makes it [`Reversible`]. `goals` are all the states that pass the goal test, and
    /// `predecessors` returns any collection or iterator of `(earlier state, step cost)`.
    ///
    /// ```
    /// use statewalk::{Bidirectional, FnProblem, Strategy};
    ///
    /// let line = FnProblem::new(0, |&n| [("+1", n + 1, 1), ("+7", n + 7, 2)], |&n| n == 30)
    ///     .with_predecessors([30], |&n| [(n - 1, 1), (n - 7, 2)]);
    /// assert_eq!(Bidirectional::new().solve(&line)?.cost(), Some(10));
    /// # Ok::<(), statewalk::SearchError>(())
    /// ```
    pub fn with_predecessors<I, B: Fn(&S) -> I>(
        self,
        goals: impl IntoIterator<Item = S>,
        predecessors: B,
    ) -> FnProblem<S, F, G, (Vec<S>, B)> {
        let Self { start, successors, is_goal, .. } = self;
        FnProblem {
            start,
            successors,
            is_goal,
            backward: (goals.into_iter().collect(), predecessors),
        }
    }
}

impl<S, A, C, I, F, G, B> Problem for FnProblem<S, F, G, B>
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

    #[inline]
    fn borrow_code<'s>(&self, state: &'s S) -> Cow<'s, S> {
        Cow::Borrowed(state)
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

impl<S: Clone, C, I, F, G, B> Reversible for FnProblem<S, F, G, (Vec<S>, B)>
where
    Self: Problem<State = S, Cost = C>,
    I: IntoIterator<Item = (S, C)>,
    B: Fn(&S) -> I,
{
    fn goals(&self) -> Vec<S> {
        self.backward.0.clone()
    }

    fn predecessors(&self, state: &S, mut emit: impl FnMut(S, C)) {
        for (earlier, cost) in (self.backward.1)(state) {
            emit(earlier, cost);
        }
    }
}

impl<S, F, G, B> Show for FnProblem<S, F, G, B>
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
