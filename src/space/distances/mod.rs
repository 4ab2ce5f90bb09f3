//! The distance to every state.

mod cells;
mod dijkstra;
mod layers;
mod rooted;
mod scan;
mod step;
mod tabulation;
mod walk;

pub use tabulation::Tabulation;

pub(crate) use layers::Layers;
pub(crate) use rooted::Rooted;
pub(crate) use walk::{Threads, Walk};

use self::layers::way_to_root;
use crate::cost::{Arithmetic, is_same};
use crate::search::{NodeId, Tree};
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
/// Look-ups call the problem. Once it [has failed](Problem::has_failed), they give no distance,
/// path or state, and an estimate of 0.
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
    len: u64,
    /// No state that the table lacks is nearer than this.
    radius: P::Cost,
    stop_reason: Option<StopReason>,
}

enum Store<P: Problem> {
    /// For equal steps, with the cost of each layer.
    Layers(Layers<P>, Vec<P::Cost>),
    /// The tree of a uniform-cost search. Only a node that was expanded has its final cost.
    Settled(Tree<Rooted<P>>),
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
        let distance = match &self.store {
            Store::Layers(layers, costs) => costs[layers.depth(self.problem(), state)?],
            Store::Settled(tree) => tree[self.settled(tree, state)?].g,
        };
        (!self.problem().has_failed()).then_some(distance)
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
        let estimate = self.get(state).or(self.stop_reason.map(|_| self.radius));
        if self.problem().has_failed() { Some(P::Cost::ZERO) } else { estimate }
    }

    /// A cheapest path from a start to the state, or from the state to a goal. A table of numbers
    /// keeps no parents, so from the starts of a directed space this walks the nearer states again.
    pub fn path(&self, state: &P::State) -> Option<SolutionOf<P>> {
        let way = match &self.store {
            Store::Layers(layers, _) => layers.way_to_root(&self.space, state)?,
            Store::Settled(tree) => way_to_root(tree, self.settled(tree, state)?),
        };
        self.space.replay(state, way)
    }

    /// One state for each code, with its distance, in no stated order.
    pub fn iter(&self) -> impl Iterator<Item = (P::State, P::Cost)> {
        let states: Box<dyn Iterator<Item = _>> = match &self.store {
            Store::Layers(layers, costs) => {
                Box::new(layers.iter(&self.space).map(|(state, depth)| (state, costs[depth])))
            }
            Store::Settled(tree) => {
                Box::new(closed(tree).map(|node| (tree[node].state.clone(), tree[node].g)))
            }
        };
        states.take_while(|_| !self.problem().has_failed())
    }

    /// Each distance with the number of states at it, the least first. In a partial table the last
    /// number may be short.
    pub fn histogram(&self) -> Vec<(P::Cost, u64)> {
        let counts: Vec<(u128, u64)> = match &self.store {
            Store::Layers(layers, costs) => {
                costs.iter().map(|cost| cost.rank()).zip(layers.sizes()).collect()
            }
            Store::Settled(tree) => closed(tree).map(|node| (tree[node].g.rank(), 1)).collect(),
        };
        let cost = P::Cost::from_rank;
        let merged = merged(counts, &|one, other| is_same(cost(one), cost(other)));
        merged.into_iter().map(|(rank, count)| (cost(rank), count)).collect()
    }

    pub(crate) fn problem(&self) -> &P {
        &self.space.problem
    }

    /// The number of states that have a distance.
    pub fn len(&self) -> u64 {
        self.len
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
        self.stop_reason
    }

    /// The memory that the table holds.
    pub fn bytes(&self) -> usize {
        match &self.store {
            Store::Layers(layers, costs) => layers.bytes() + size_of_val(&costs[..]),
            Store::Settled(tree) => tree.bytes(),
        }
    }

    #[inline]
    fn settled(&self, tree: &Tree<Rooted<P>>, state: &P::State) -> Option<NodeId> {
        tree.node_for(&self.space, state).filter(|&node| tree.is_closed(node))
    }
}

fn closed<P: Problem>(tree: &Tree<P>) -> impl Iterator<Item = NodeId> {
    (0..tree.len() as u32).map(NodeId).filter(|&node| tree.is_closed(node))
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
