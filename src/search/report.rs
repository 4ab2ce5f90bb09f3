//! What a search gives back.

use std::fmt;
use std::time::Duration;

use crate::Problem;

/// The [`Report`] of a search on `P`.
pub type ReportOf<P> = Report<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;
/// A [`Solution`] of `P`.
pub type SolutionOf<P> =
    Solution<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

/// How a run ended, and what it took.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report<S, A, C> {
    /// Solved, proved unsolvable, or stopped.
    pub outcome: Outcome<S, A, C>,
    /// True only if this run guarantees that no solution is cheaper, given an admissible heuristic
    /// and no step of negative cost.
    pub optimal: bool,
    /// No solution is cheaper than this, given an admissible heuristic. `None` when unsolvable.
    pub lower_bound: Option<C>,
    /// Why the heuristic cannot be trusted, so that it proves no bound and nothing optimal.
    pub caveat: Option<Caveat>,
    /// The work done since the search began.
    pub stats: Stats,
    /// The searches that [`Auto`](crate::Auto) made, in order. Empty for any other strategy.
    pub stages: Vec<Stage>,
    /// When an anytime strategy found each better solution, and its cost. Empty for any other strategy.
    pub improvements: Vec<(Duration, C)>,
}

/// One of the searches that [`Auto`](crate::Auto) made. `Display` tells it in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage {
    /// The strategy's name.
    pub strategy: &'static str,
    /// Whether the problem's own heuristic was used, if only to find dead ends.
    pub uses_heuristic: bool,
    /// The [memory](crate::derived::Builder::memory) in which its tables were derived, if it had any.
    pub table_memory: Option<usize>,
    /// Whether the stage before it ran out of memory.
    pub follows_memory_limit: bool,
    /// The nodes that the earlier stages had generated.
    pub generated_before: u64,
}

impl Stage {
    pub(crate) fn table_mebibytes(&self) -> Option<f64> {
        self.table_memory.map(|bytes| bytes as f64 / f64::from(1 << 20))
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.strategy)?;
        if let Some(mebibytes) = self.table_mebibytes() {
            write!(formatter, " with tables in {mebibytes} MiB")?;
        }
        formatter.write_str(if self.follows_memory_limit { " once memory ran out" } else { "" })
    }
}

impl<S, A, C: Copy> Report<S, A, C> {
    /// The best solution found, even if the search was then stopped.
    pub fn solution(&self) -> Option<&Solution<S, A, C>> {
        match &self.outcome {
            Outcome::Solved(solution) => Some(solution),
            Outcome::Stopped { best, .. } => best.as_ref(),
            Outcome::Unsolvable { .. } => None,
        }
    }

    /// The cost of [`solution`](Self::solution).
    pub fn cost(&self) -> Option<C> {
        self.solution().map(|solution| solution.cost)
    }

    /// Whether the search proved that there is no solution.
    pub fn is_unsolvable(&self) -> bool {
        matches!(self.outcome, Outcome::Unsolvable { .. })
    }

    /// Why the search stopped without a verdict, if it did.
    pub fn stop_reason(&self) -> Option<StopReason> {
        match self.outcome {
            Outcome::Stopped { reason, .. } => Some(reason),
            _ => None,
        }
    }
}

/// Why a run cannot assume that its heuristic is admissible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Caveat {
    /// The problem says so, with [`Shape::may_overestimate`](crate::Shape::may_overestimate).
    MayOverestimate,
    /// The solution costs less than the heuristic said that it must.
    Overestimates,
}

impl fmt::Display for Caveat {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::MayOverestimate => "the heuristic may overestimate",
            Self::Overestimates => {
                "the heuristic overestimates: this path costs less than it said that any could"
            }
        })
    }
}

/// The three ways in which a run ends.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outcome<S, A, C> {
    /// The strategy ran to its end, and this is its answer.
    Solved(Solution<S, A, C>),
    /// There is no solution.
    #[non_exhaustive]
    Unsolvable {
        /// How that is known.
        proof: String,
    },
    /// The search has no verdict.
    #[non_exhaustive]
    Stopped {
        /// What stopped it.
        reason: StopReason,
        /// The cheapest solution so far, from a strategy that goes on after its first.
        best: Option<Solution<S, A, C>>,
        /// The path to the state with the least `h` so far.
        closest: Option<Solution<S, A, C>>,
    },
}

/// A path from a start.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solution<S, A, C> {
    /// Every state on the path, the start first: one more than there are actions.
    pub states: Vec<S>,
    /// `actions[i]` leads from `states[i]` to `states[i + 1]`.
    pub actions: Vec<A>,
    /// The sum of the steps' costs.
    pub cost: C,
}

impl<S, A, C> Solution<S, A, C> {
    /// The state in which the path begins.
    pub fn start(&self) -> &S {
        &self.states[0]
    }

    /// The state in which the path ends.
    pub fn end(&self) -> &S {
        &self.states[self.states.len() - 1]
    }
}

impl<S: Clone, A: Clone, C> Solution<S, A, C> {
    /// A path with no states yet, and room for this many.
    pub(crate) fn with_capacity(states: usize, cost: C) -> Self {
        Self { states: Vec::with_capacity(states), actions: Vec::with_capacity(states), cost }
    }

    /// Adds a state, and the action that led to it unless it is the start.
    #[inline(never)]
    pub(crate) fn push(&mut self, state: &S, action: Option<&A>) {
        self.states.push(state.clone());
        if let Some(action) = action {
            self.actions.push(action.clone());
        }
    }
}

/// One of the solutions that [`Search::solutions`](crate::Search::solutions) yields.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Found<S, A, C> {
    /// The path.
    pub solution: Solution<S, A, C>,
    /// Whether it is already proved the cheapest.
    pub optimal: bool,
    /// No solution is cheaper than this, given an admissible heuristic.
    pub lower_bound: C,
    /// The work done up to this solution.
    pub stats: Stats,
}

/// Why a run has no verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StopReason {
    /// The budget's time is spent.
    Time,
    /// The budget's expansions are spent.
    Expansions,
    /// The budget's memory, or the machine's, is full.
    Memory,
    /// The token was cancelled.
    Cancelled,
    /// The depth bound cut paths, and the rest hold no solution.
    DepthBound,
    /// The cost bound cut paths, and the rest hold no solution.
    CostBound,
    /// The strategy threw states away, and the rest hold no solution.
    Discarded,
    /// As many solutions as were asked for have been found.
    Solutions,
    /// A run has returned a [`SearchError`].
    Failed,
}

impl fmt::Display for StopReason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Time => "the time limit was reached",
            Self::Expansions => "the limit on expansions was reached",
            Self::Memory => "the memory limit was reached",
            Self::Cancelled => "cancelled",
            Self::DepthBound => "no solution was found within the depth limit",
            Self::CostBound => "no solution was found within the cost limit",
            Self::Discarded => "the strategy threw states away and found no solution in the rest",
            Self::Failed => "the search failed",
            Self::Solutions => "the limit on solutions was reached",
        })
    }
}

/// The work that a search has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// States whose successors were asked for, the start included and the goal not.
    pub expanded: u64,
    /// Successors, less those that `undoes` skipped.
    pub generated: u64,
    /// Calls of the heuristic, apart from those that fill in an observer's events.
    pub evaluated: u64,
    /// Nodes whose look-up found a known state. 0 with no table.
    pub duplicates: u64,
    /// Nodes that were dropped unexpanded because another [dominates](crate::Dominance) them.
    pub dominated: u64,
    /// States expanded again after a better path was found. 0 with no table.
    pub reopened: u64,
    /// Expansions before the last `f` layer or pass began: the count that ties cannot change.
    /// `None` for strategies that have no layers.
    pub expanded_before_last_layer: Option<u64>,
    /// The most nodes that were waiting when one was taken.
    pub peak_frontier: u64,
    /// The most memory held in nodes, tables and frontiers.
    pub bytes: u64,
    /// Wall-clock time inside the search, pauses not counted.
    pub elapsed: Duration,
}

impl Stats {
    /// The work of this search, after that of an earlier one.
    pub(crate) fn after(self, earlier: Self) -> Self {
        Self {
            expanded: earlier.expanded + self.expanded,
            generated: earlier.generated + self.generated,
            evaluated: earlier.evaluated + self.evaluated,
            duplicates: earlier.duplicates + self.duplicates,
            dominated: earlier.dominated + self.dominated,
            reopened: earlier.reopened + self.reopened,
            expanded_before_last_layer: self
                .expanded_before_last_layer
                .map(|it| earlier.expanded + it),
            peak_frontier: earlier.peak_frontier.max(self.peak_frontier),
            bytes: earlier.bytes.max(self.bytes),
            elapsed: earlier.elapsed + self.elapsed,
        }
    }

    /// Records a search's size, and refuses it if that is over the memory limit.
    #[inline]
    pub(crate) fn weigh(
        &mut self,
        waiting: usize,
        bytes: usize,
        most_bytes: usize,
    ) -> Result<(), StopReason> {
        self.peak_frontier = self.peak_frontier.max(waiting as u64);
        self.bytes = self.bytes.max(bytes as u64);
        if bytes > most_bytes { Err(StopReason::Memory) } else { Ok(()) }
    }
}

/// A fault in the problem or in the strategy's settings. An unsolvable problem is not one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// A path's cost does not fit the cost type, and no solution was found without such a path.
    #[error("a path's cost overflows the cost type")]
    CostOverflow,
    /// A step costs less than nothing, or NaN.
    #[error("a step's cost is negative or NaN")]
    InvalidCost,
    /// An estimate is negative or NaN.
    #[error("the heuristic gave a negative value or NaN")]
    InvalidHeuristic,
    /// In a problem with [rewards](crate::rewards), a cycle of moves gains something each time round.
    #[error("a cycle of moves gains without end, so no solution is the best")]
    EndlessGain,
    /// The problem says that it [has failed](crate::Problem::has_failed).
    #[error("the problem failed while it was searched")]
    ProblemFailed,
    /// The problem broke a promise of its trait.
    #[error("the problem breaks its contract: {0}")]
    BrokenContract(&'static str),
    /// The strategy cannot run with these settings, or on this problem.
    #[error("{0}")]
    Unsupported(&'static str),
}

impl SearchError {
    pub(crate) const BAD_COST_BOUND: Self = Self::Unsupported("the cost bound is negative or NaN");
}
