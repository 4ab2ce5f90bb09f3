//! All cheapest paths at once, as a graph.

use super::error::{PathsError, unless_failed};
use super::graph::Vertex;
use super::path_graph::PathCount;
use super::path_search::PathSearch;
use crate::cost::Arithmetic;
use crate::problem::moves;
use crate::search::{Algorithm, Ending, Limiter, Progress, Tree, with_driver};
use crate::{Budget, Problem};

/// Every cheapest path, held as a graph, so that they can be counted and examined without being
/// listed. [`AllCheapest`](crate::AllCheapest) lists them.
///
/// A path repeats no state, and ends at its first goal. Parallel moves make different paths, and
/// states with one code are one state. The heuristic must be admissible; one that is declared or
/// found not to be is left out.
///
/// ```
/// use statewalk::{Budget, CheapestPaths, FnProblem};
///
/// let moves = |&(x, y): &(u8, u8)| [('e', (x + 1, y), 1), ('s', (x, y + 1), 1)];
/// let blocks = FnProblem::new((0, 0), moves, |&corner| corner == (2, 2));
/// let paths = CheapestPaths::find(&blocks, &Budget::new())?;
/// assert_eq!((paths.cost(), paths.count()?, paths.is_unique()), (Some(4), 6, false));
/// assert_eq!((paths.states().count(), paths.moves().count()), (9, 12));
/// # Ok::<(), statewalk::PathsError>(())
/// ```
pub struct CheapestPaths<'a, P: Problem> {
    problem: &'a P,
    tree: Tree<P>,
    search: PathSearch<P>,
    count: PathCount,
}

impl<'a, P: Problem> CheapestPaths<'a, P> {
    /// Finds the graph. It takes a search to the end of A*'s last layer, and one pass more.
    pub fn find(problem: &'a P, budget: &Budget) -> Result<Self, PathsError> {
        let (mut limiter, mut informed) = (Limiter::new(budget), !problem.shape().can_overestimate);
        loop {
            let mut progress =
                Progress { informed, skips_heuristic: !informed, ..Progress::default() };
            let mut search = PathSearch::new();
            let mut share = limiter.share(limiter.remaining(), limiter.memory);
            let ending = with_driver(problem, &mut progress, &mut share, &mut |driver| {
                for start in problem.starts() {
                    if problem.why_unsolvable(&start).is_none() {
                        search.start(driver.root(start), driver)?;
                    }
                }
                search.resume(driver)
            });
            limiter.settle(&share);
            unless_failed(problem)?;
            progress.error.map_or(Ok(()), Err)?;
            if let Ending::Paused(reason) = ending {
                return Err(PathsError::Stopped(reason));
            }
            let overestimates = |(cost, f): (P::Cost, P::Cost)| cost.is_clearly_below(f);
            if !informed || !search.cost().zip(progress.layer).is_some_and(overestimates) {
                let count = search.graph.count();
                return Ok(Self { problem, tree: progress.tree, count, search });
            }
            informed = false;
        }
    }

    /// What each path costs; `None` if there is none.
    pub fn cost(&self) -> Option<P::Cost> {
        self.search.cost()
    }

    /// The exact number of paths. Free cycles add none, but the ways through them are walked one by
    /// one, so a large tangle of free moves gives [`PathsError::FreeCycles`].
    pub fn count(&self) -> Result<u128, PathsError> {
        self.count.paths
    }

    /// Whether there is exactly one path. It is known even where the count is not.
    pub fn is_unique(&self) -> bool {
        self.search.graph.has_one_path()
    }

    /// Each state on any path, once. After [`PathsError::FreeCycles`], the states on free detours
    /// that come back to a state are among them.
    pub fn states(&self) -> impl Iterator<Item = &P::State> {
        self.vertices().map(|vertex| self.state(vertex))
    }

    /// Each move on any path, once, as `(from, action, to)`; likewise with those of free detours.
    pub fn moves(&self) -> impl Iterator<Item = (&P::State, P::Action, P::State)> {
        let graph = &self.search.graph;
        self.vertices().flat_map(move |vertex| {
            let (from, edges) = (self.state(vertex), graph.moves.edges_of(vertex));
            let all = if edges.is_empty() { Vec::new() } else { moves(self.problem, from) };
            edges.filter(|&edge| self.count.has_edge[edge]).filter_map(move |edge| {
                let (action, to, _) = all.get(graph.places[edge] as usize)?.clone();
                (!self.problem.has_failed()).then_some((from, action, to))
            })
        })
    }

    fn vertices(&self) -> impl Iterator<Item = Vertex> {
        (0..).zip(&self.count.has_vertex).filter_map(|(vertex, has)| has.then_some(vertex))
    }

    fn state(&self, vertex: Vertex) -> &P::State {
        &self.tree[self.search.nodes[vertex as usize]].state
    }
}
