//! Anytime A*: weighted A* that goes on after its first solution.

use super::astar::AStarSearch;
use super::weighted_astar::Weighted;
use crate::{Guarantees, Problem, Promise};

/// Anytime A* (Hansen and Zhou 2007) finds a solution quickly, then better and better ones.
///
/// It prunes whatever cannot beat the best so far, so once its frontier is empty that solution is
/// optimal, given an admissible heuristic. It keeps every state that it sees. Choose it when there
/// is a deadline: a stopped run returns its best solution and a proven lower bound.
///
/// ```
/// use statewalk::problems::eight_puzzle::EightPuzzle;
/// use statewalk::{AnytimeAStar, Budget, Search};
///
/// let puzzle: EightPuzzle = "8 6 7/2 5 4/3 _ 1".parse()?;
/// let mut search = Search::new(AnytimeAStar::new(), &puzzle);
/// for found in search.solutions(&Budget::new()) {
///     let found = found?;
///     assert!(found.lower_bound <= 31 && 31 <= found.solution.cost);
/// }
/// assert!(search.report().optimal);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct AnytimeAStar {
    weight: f64,
}

impl AnytimeAStar {
    pub(super) const DEFAULT_WEIGHT: f64 = 3.0;
    pub(super) const GUARANTEES: Guarantees = Guarantees {
        informed: true,
        complete: Promise::Yes,
        optimal: Promise::IfAdmissible,
        choice: "it has the least g + W × h among the nodes that could beat the best solution",
        ..Guarantees::NONE
    };

    /// Anytime A* with a weight of 3.
    pub fn new() -> Self {
        Self { weight: Self::DEFAULT_WEIGHT }
    }

    /// Sets the weight, 1 or more. A greater one finds its first solution sooner.
    #[must_use]
    pub fn weight(self, weight: f64) -> Self {
        Self { weight }
    }
}

impl Default for AnytimeAStar {
    fn default() -> Self {
        Self::new()
    }
}

strategy!(AnytimeAStar, for Problem, |self, _|
    name: match self.weight {
        Self::DEFAULT_WEIGHT => "anytime-astar".to_owned(),
        weight => format!("anytime-astar:{weight}"),
    },
    begin: AStarSearch::new(Weighted::new(self.weight, true)?)
);
