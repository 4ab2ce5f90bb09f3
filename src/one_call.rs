//! Searches as plain functions of a start and closures.

use std::cell::RefCell;
use std::hash::Hash;

use crate::{
    AStar, Bfs, Budget, Cost, Distances, FnProblem, PathsError, Problem, Search, SearchError,
    UniformCost,
};

/// The states of a path, the start first, and its cost. `None` if no goal can be reached.
type Found<S, C> = Result<Option<(Vec<S>, C)>, PathsError>;

/// The path with the fewest steps, and their number. `successors` gives states.
///
/// ```
/// let (states, steps) = statewalk::bfs(&1, |&n| [n + 1, n * 2], |&n| n == 10)?.unwrap();
/// assert_eq!((states, steps), (vec![1, 2, 4, 5, 10], 4));
/// # Ok::<(), statewalk::PathsError>(())
/// ```
pub fn bfs<S: Clone + Eq + Hash, I: IntoIterator<Item = S>>(
    start: &S,
    mut successors: impl FnMut(&S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> Found<S, usize> {
    let steps = |state: &S| successors(state).into_iter().map(|next| (next, 1));
    finish(
        Search::new(Bfs { keeps_states: true }, &problem(start, steps, is_goal))
            .without_heuristic(),
    )
}

/// The cheapest path, and its cost. `successors` gives pairs of a state and a step's cost.
///
/// ```
/// let (states, cost) = statewalk::dijkstra(&1, |&n| [(n + 1, 1), (n * 2, 3)], |&n| n == 10)?.unwrap();
/// assert_eq!((states, cost), (vec![1, 2, 3, 4, 5, 10], 7));
/// # Ok::<(), statewalk::PathsError>(())
/// ```
pub fn dijkstra<S: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (S, C)>>(
    start: &S,
    successors: impl FnMut(&S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> Found<S, C> {
    finish(
        Search::new(UniformCost::new(), &problem(start, successors, is_goal)).without_heuristic(),
    )
}

/// [`dijkstra`], guided by an estimate of the cost to a goal. The path is the cheapest if that is
/// never too high.
///
/// ```
/// let moves = |&(x, y): &(i32, i32)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|next| (next, 1));
/// let found = statewalk::astar(&(0, 0), moves, |&(x, y)| x.abs_diff(4) + y.abs_diff(6), |&at| at == (4, 6))?;
/// assert_eq!(found.unwrap().1, 10);
/// # Ok::<(), statewalk::PathsError>(())
/// ```
pub fn astar<S: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (S, C)>>(
    start: &S,
    successors: impl FnMut(&S) -> I,
    heuristic: impl FnMut(&S) -> C,
    is_goal: impl FnMut(&S) -> bool,
) -> Found<S, C> {
    let heuristic = RefCell::new(heuristic);
    let estimate = |state: &S| Some(heuristic.borrow_mut()(state));
    finish(Search::new(AStar::new(), &problem(start, successors, is_goal).with_heuristic(estimate)))
}

/// The cost of reaching every state. `successors` gives pairs of a state and a step's cost. The
/// table is [partial](Distances::is_complete) only if the machine's memory ran out.
///
/// ```
/// let table = statewalk::distances(&0, |&hour| [((hour + 1) % 12, 1), ((hour + 5) % 12, 2)])?;
/// assert_eq!((table.len(), table.get(&11)), (12, Some(5)));
/// # Ok::<(), statewalk::SearchError>(())
/// ```
pub fn distances<S, C, I, F>(
    start: &S,
    successors: F,
) -> Result<Distances<impl Problem<State = S, Action = (), Cost = C> + use<S, C, I, F>>, SearchError>
where
    S: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item = (S, C)>,
    F: FnMut(&S) -> I,
{
    Distances::from_starts(problem(start, successors, |_| false), &Budget::new())
}

fn finish<P: Problem>(mut search: Search<'_, P>) -> Found<P::State, P::Cost> {
    match search.run(&Budget::new())?.outcome {
        crate::Outcome::Solved(path) => Ok(Some((path.states, path.cost))),
        crate::Outcome::Unsolvable { .. } => Ok(None),
        crate::Outcome::Stopped { reason, .. } => Err(PathsError::Stopped(reason)),
    }
}

/// The closures may change what they capture. None is called from inside another.
fn problem<S, C, I, F, G>(
    start: &S,
    successors: F,
    is_goal: G,
) -> impl Problem<State = S, Action = (), Cost = C> + use<S, C, I, F, G>
where
    S: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item = (S, C)>,
    F: FnMut(&S) -> I,
    G: FnMut(&S) -> bool,
{
    let (successors, is_goal) = (RefCell::new(successors), RefCell::new(is_goal));
    let steps = move |state: &S| {
        successors.borrow_mut()(state).into_iter().map(|(next, cost)| ((), next, cost))
    };
    FnProblem::new(start.clone(), steps, move |state| is_goal.borrow_mut()(state))
}
