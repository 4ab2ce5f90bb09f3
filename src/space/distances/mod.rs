//! The distance to every state.

mod cells;
mod dijkstra;
mod layers;
mod scan;
mod step;
mod tabulation;
mod walk;

pub use tabulation::Tabulation;

pub(crate) use layers::Layers;
pub(crate) use walk::Threads;
pub(crate) use walk::Walk;

pub(super) use self::dijkstra::Settled;
use crate::cost::Arithmetic;
use crate::problem::{Predecessors, cheapest_move};
use crate::search::Solution;
use crate::{Budget, Cost, Problem, Reversible, SearchError, SolutionOf, StopReason};

/// The distance of every state from the nearest start, or to the nearest goal.
///
/// The heuristic plays no part, and a path may pass through a goal. The table keeps its problem,
/// so pass `&problem` to keep that yourself. [`Tabulation`] adds threads and progress.
///
/// | the problem gives | each state takes |
/// |---|---|
/// | nothing more | a node in a hash table |
/// | [equal steps](crate::Shape::equal_steps) and a dense [`number`](Problem::number) | a byte, or more past 254 steps, and its place in the frontier |
/// | also [`numbers`](Problem::numbers) and [`state_of`](Problem::state_of) | that byte alone, and threads share the work |
/// | also [undirected](crate::Shape::undirected) moves | two bits, if bytes would pass 32 MiB or the memory limit |
///
/// Two bits hold a distance modulo 3, so there a look-up walks all the way to a start or a goal.
///
/// ```
/// use statewalk::{Budget, Distances, FnProblem};
///
/// let clock = FnProblem::new(0, |&hour| [('+', (hour + 1) % 12, 1), ('*', (hour + 5) % 12, 2)], |_| false);
/// let table = Distances::from_starts(&clock, &Budget::new())?;
/// assert_eq!((table.len(), table.get(&11)), (12, Some(5)));
/// assert_eq!(table.path(&10).unwrap().states, [0, 5, 10]);
/// assert_eq!(table.histogram()[..3], [(0, 1), (1, 1), (2, 2)]);
/// # Ok::<(), statewalk::SearchError>(())
/// ```
pub struct Distances<P: Problem> {
    space: Rooted<P>,
    store: Store<P>,
}

enum Store<P: Problem> {
    /// For equal steps, with the cost of each layer.
    Layers(Layers<P>, Vec<P::Cost>),
    Settled(Settled<P>),
}

/// A problem, the states at distance 0, and the way in which to go from them.
pub(crate) struct Rooted<P: Problem> {
    pub problem: P,
    pub roots: Vec<P::State>,
    /// `None` to go forwards.
    backward: Option<Predecessors<P>>,
}

impl<P: Problem> Rooted<P> {
    pub fn at_starts(problem: P) -> Self {
        Self { roots: problem.starts(), problem, backward: None }
    }

    fn at_goals(problem: P) -> Self
    where
        P: Reversible,
    {
        let backward: Predecessors<P> = |problem, state, emit| problem.predecessors(state, emit);
        Self { roots: problem.goals(), problem, backward: Some(backward) }
    }
}

impl<P: Problem> Distances<P> {
    /// The distances from the nearest start. If the budget is spent, the table is partial.
    pub fn from_starts(problem: P, budget: &Budget) -> Result<Self, SearchError> {
        Tabulation::from_starts(problem).run(budget)
    }

    /// The distances to the nearest goal. If the budget is spent, the table is partial.
    pub fn to_goals(problem: P, budget: &Budget) -> Result<Self, SearchError>
    where
        P: Reversible,
    {
        Tabulation::to_goals(problem).run(budget)
    }

    /// A state's distance. `None` if there is no path, or if a partial table has not proved one.
    #[inline]
    pub fn get(&self, state: &P::State) -> Option<P::Cost> {
        match &self.store {
            Store::Layers(layers, costs) => Some(costs[layers.depth(&self.space.problem, state)?]),
            Store::Settled(settled) => settled.get(&self.space, state),
        }
    }

    /// [`get`](Self::get), or for a state that a partial table lacks, a cost that its distance is
    /// not below. Of a table [to the goals](Self::to_goals), this is a consistent heuristic.
    ///
    /// ```
    /// use statewalk::problems::eight_puzzle::EightPuzzle;
    /// use statewalk::{AStar, Budget, Distances, Problem, Strategy};
    ///
    /// let puzzle: EightPuzzle = "2 3 1/5 _ 8/4 6 7".parse()?;
    /// let table = Distances::to_goals(&puzzle, &Budget::new().expansions(5000))?;
    /// let guided = (&puzzle).with_max_heuristic(|board| table.estimate(board));
    /// assert_eq!((table.is_complete(), AStar::new().solve(&guided)?.cost()), (false, Some(22)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn estimate(&self, state: &P::State) -> Option<P::Cost> {
        self.get(state).or_else(|| {
            self.stop_reason().map(|_| match &self.store {
                Store::Layers(_, costs) => costs.last().copied().unwrap_or(P::Cost::ZERO),
                Store::Settled(settled) => settled.radius,
            })
        })
    }

    /// A cheapest path from a start to the state, or from the state to a goal. A table of numbers
    /// keeps no parents, so from the starts of a directed space this walks the nearer states again.
    pub fn path(&self, state: &P::State) -> Option<SolutionOf<P>> {
        let way = match &self.store {
            Store::Layers(layers, _) => layers.way_to_root(&self.space, state)?,
            Store::Settled(settled) => settled.way_to_root(&self.space, state)?,
        };
        self.space.replay(state, way)
    }

    /// One state for each code, with its distance, in no stated order.
    pub fn iter(&self) -> impl Iterator<Item = (P::State, P::Cost)> {
        let states: Box<dyn Iterator<Item = _>> = match &self.store {
            Store::Layers(layers, costs) => {
                Box::new(layers.iter(&self.space).map(|(state, depth)| (state, costs[depth])))
            }
            Store::Settled(settled) => {
                Box::new(settled.iter().map(|(state, g)| (state.clone(), g)))
            }
        };
        states
    }

    /// Each distance with the number of states at it, the least first. In a partial table the last
    /// number may be short.
    pub fn histogram(&self) -> Vec<(P::Cost, u64)> {
        let counts: Vec<(u128, u64)> = match &self.store {
            Store::Layers(layers, costs) => {
                costs.iter().map(|cost| cost.rank()).zip(layers.sizes()).collect()
            }
            Store::Settled(settled) => settled.iter().map(|(_, g)| (g.rank(), 1)).collect(),
        };
        let is_same =
            |one, other| crate::cost::is_same(P::Cost::from_rank(one), P::Cost::from_rank(other));
        merged(counts, &is_same)
            .into_iter()
            .map(|(rank, count)| (P::Cost::from_rank(rank), count))
            .collect()
    }

    pub(crate) fn problem(&self) -> &P {
        &self.space.problem
    }

    /// The number of states that have a distance.
    pub fn len(&self) -> u64 {
        match &self.store {
            Store::Layers(layers, _) => layers.len(),
            Store::Settled(settled) => settled.len,
        }
    }

    /// Whether no state has one.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether every state with a path is in the table.
    pub fn is_complete(&self) -> bool {
        self.stop_reason().is_none()
    }

    /// Why the table is partial, if it is.
    pub fn stop_reason(&self) -> Option<StopReason> {
        match &self.store {
            Store::Layers(layers, _) => layers.stop_reason,
            Store::Settled(settled) => settled.stop_reason,
        }
    }

    /// The memory that the table holds.
    pub fn bytes(&self) -> usize {
        match &self.store {
            Store::Layers(layers, costs) => layers.bytes() + size_of_val(&costs[..]),
            Store::Settled(settled) => settled.bytes(),
        }
    }
}

/// Sorts counts by their distance's rank, and adds up those of one distance.
fn merged(mut counts: Vec<(u128, u64)>, is_same: &dyn Fn(u128, u128) -> bool) -> Vec<(u128, u64)> {
    counts.sort_unstable();
    counts.dedup_by(|later, first| {
        let is_same = is_same(first.0, later.0);
        first.1 += if is_same { later.1 } else { 0 };
        is_same
    });
    counts.shrink_to_fit();
    counts
}

impl<P: Problem> Rooted<P> {
    /// The path along a way from a state to a root, in the direction of its moves.
    pub(crate) fn replay(&self, state: &P::State, mut way: Vec<P::State>) -> Option<SolutionOf<P>> {
        let Self { problem, roots, backward } = self;
        // Symmetric states share a code, so the path is replayed from the very state it begins at.
        let first = match backward {
            Some(_) => state,
            None => {
                way.reverse();
                roots.iter().find(|it| problem.borrow_code(it) == problem.borrow_code(&way[0]))?
            }
        };
        let mut path = Solution::with_capacity(way.len(), P::Cost::ZERO);
        path.push(first, None);
        for next in &way[1..] {
            let (action, next, step) = cheapest_move(problem, path.end(), next)?;
            path.cost = path.cost.saturating_sum(step);
            path.push(&next, Some(&action));
        }
        Some(path)
    }
}
