//! Lazy search that gives every other turn to the states that show something new.

use super::one_by_one::{OneByOne, Order};
use crate::advice::Advisor;
use crate::{Guarantees, Problem, Promise};

/// A search for novelty (Lipovetzky and Geffner 2017; Corrêa and Seipp 2025) gets out of the plateaus and traps
/// in which a greedy search goes through countless states that are all alike.
///
/// A state is a set of *features*. It is most novel if it is the first with its estimate to have one of them,
/// and next if it is the first to have a pair. A queue in that order takes turns with those of [`Lazy`](crate::Lazy).
/// The features are the bytes of the state's code, unless the search is [`advised`](Self::advised) or
/// [`by_pieces`](Self::by_pieces). It is complete in a finite space, and not optimal. Choose it when any solution
/// will do, and the heuristic is weak or misleading.
///
/// ```
/// use statewalk::{Bfs, FnProblem, Novelty, Strategy};
///
/// // Six dials, of which only the last matters. There is no heuristic.
/// let turns = |&dials: &[u8; 6]| {
///     (0..6).map(move |dial| (dial, std::array::from_fn(|it| dials[it] + u8::from(it == dial)), 1))
/// };
/// let safe = FnProblem::new([0; 6], turns, |dials| dials[5] == 20);
/// assert!(Novelty::new().solve(&safe)?.stats.evaluated < 2000);
/// assert!(Bfs::new().solve(&safe)?.stats.evaluated > 200_000);
/// # Ok::<(), statewalk::SearchError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Novelty;

impl Novelty {
    pub(crate) const ORDER: Order = Order { weight: None, seeks_novelty: true };
    pub(super) const GUARANTEES: Guarantees = Guarantees {
        informed: true,
        complete: Promise::IfFinite,
        choice: "it is first in the queue whose turn it is: by h, or by the new features that it showed",
        ..Guarantees::NONE
    };

    /// The search for novelty.
    pub fn new() -> Self {
        Self
    }
}

strategy!(Novelty, for Problem, |self, _|
    name: "novelty",
    begin: OneByOne::new(Self::ORDER, Advisor::SILENT)?
);
