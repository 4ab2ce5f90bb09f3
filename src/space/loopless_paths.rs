//! The paths that repeat no state, cheapest first.

use super::error::{PathsError, unless_failed};
use super::lazy_graph::States;
use super::yen::Yen;
use crate::clock::Instant;
use crate::{Budget, Problem, SolutionOf, Stats};

/// The paths from a start to a goal that repeat no state, lazily and cheapest first.
///
/// A path ends at its first goal, and parallel moves make different paths. Each path takes up to
/// one A* search for each step of the one before. The heuristic must be admissible: one that is
/// declared not to be is left out, and one that is found not to be is an error. The budget is for
/// all the paths, and an error is the last item.
///
/// ```
/// use statewalk::{Budget, FnProblem, LooplessPaths};
///
/// let roads = [('S', 'A', 1), ('S', 'B', 2), ('A', 'B', 1), ('A', 'G', 4), ('B', 'G', 1), ('B', 'A', 1)];
/// let leaving = |&town: &char| roads.into_iter().filter(move |road| road.0 == town).map(|(_, to, km)| ((), to, km));
/// let map = FnProblem::new('S', leaving, |&town| town == 'G');
/// let paths: Vec<_> = LooplessPaths::new(&map, &Budget::new()).take(10).collect::<Result<_, _>>()?;
/// assert_eq!(paths.iter().map(|path| path.cost).collect::<Vec<_>>(), [3, 3, 5, 7]);
/// # Ok::<(), statewalk::PathsError>(())
/// ```
pub struct LooplessPaths<'a, P: Problem> {
    states: States<'a, P>,
    yen: Yen<P::Cost>,
    has_ended: bool,
}

impl<'a, P: Problem> LooplessPaths<'a, P> {
    /// Starts the budget's clock, and searches for nothing yet.
    pub fn new(problem: &'a P, budget: &Budget) -> Self {
        Self { states: States::new(problem, budget), yen: Yen::new(budget), has_ended: false }
    }

    /// Considers only paths within these bounds.
    pub(crate) fn within(mut self, max_depth: Option<u64>, max_cost: Option<P::Cost>) -> Self {
        (self.yen.search.max_depth, self.yen.search.max_cost) = (max_depth, max_cost);
        self
    }

    /// The work of all its searches so far.
    pub fn stats(&self) -> Stats {
        Stats { evaluated: self.states.evaluated, ..self.yen.search.stats }
    }
}

impl<P: Problem> Iterator for LooplessPaths<'_, P> {
    type Item = Result<SolutionOf<P>, PathsError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let (began, states, yen) = (Instant::now(), &mut self.states, &mut self.yen);
        let path = yen.next(states).and_then(|edges| {
            Ok(edges.map(|edges| states.replay(&yen.search.graph, &edges)).transpose()?)
        });
        let path = unless_failed(states.problem).map_err(PathsError::from).and(path);
        yen.search.stats.elapsed += began.elapsed();
        self.has_ended = !matches!(path, Ok(Some(_)));
        path.transpose()
    }
}
