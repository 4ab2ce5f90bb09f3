//! A cheapest solution with no choice to make.

mod stages;
mod tables;

use std::fmt;

use self::stages::{ParallelPasses, Stages};
pub(crate) use self::tables::{Deriving, UNSOUND};
use crate::derived::{Ladder, Pieces};
use crate::problem::Backward;
use crate::search::{Begun, SendBegun};
use crate::{Cache, Guarantees, Problem, Promise, Reversible, SearchError, SendStrategy, Strategy};

/// Finds a cheapest solution by whichever strategy suits what the problem offers, and goes on by IDA*
/// if memory runs out. The report's [`stages`](crate::Report::stages) say what it did.
///
/// | the problem has | it begins with |
/// |---|---|
/// | an estimate above 0 at a start | A*; or IDA*, if steps are equal, [undo suffices](crate::Shape::undo_suffices) and there is no dominance |
/// | else a [dominance](crate::Dominance) | uniform cost |
/// | else predecessors | bidirectional search |
/// | else equal steps | BFS |
/// | none of these | uniform cost |
///
/// A heuristic that [may overestimate](crate::Shape::may_overestimate) is left out. Rust cannot
/// detect a further trait, so [`reversible`](Self::reversible) and [`derived`](Self::derived) offer those.
///
/// ```
/// use statewalk::{Auto, FnProblem, Strategy};
///
/// let doubling = FnProblem::new(1, |&n| [("+1", n + 1, 1), ("×2", n * 2, 3)], |&n| n == 100);
/// let report = Auto::new().solve(&doubling)?;
/// assert_eq!((report.cost(), report.optimal), (Some(18), true));
/// assert_eq!(report.stages[0].strategy, "ucs");
/// # Ok::<(), statewalk::SearchError>(())
/// ```
pub struct Auto<P: Problem> {
    pub(crate) backward: Option<Backward<P>>,
    pub(crate) deriving: Option<Deriving<P>>,
    pub(crate) ladder: Ladder,
    parallel: Option<(ParallelPasses<P>, usize)>,
}

pub(crate) const GUARANTEES: Guarantees = Guarantees {
    informed: true,
    complete: Promise::Yes,
    optimal: Promise::IfAdmissible,
    memory: "what the limit allows",
    ..Guarantees::NONE
};

impl<P: Problem> Auto<P> {
    /// Uses only what [`Problem`] says.
    pub fn new() -> Self {
        Self { backward: None, deriving: None, ladder: Ladder::default(), parallel: None }
    }

    /// Lets it search from the goals too.
    #[must_use]
    pub fn reversible(self) -> Self
    where
        P: Reversible,
    {
        Self { backward: Some(Backward::new()), ..self }
    }

    /// Lets it derive tables from the puzzle's [`Pieces`]. They grow only as fast as the search has
    /// grown, and are used only if they raise the estimate enough. The puzzles that one `Auto` solves
    /// share their tables where they can, and their work counts together.
    #[must_use]
    pub fn derived(self) -> Self
    where
        P: Pieces + Sync,
    {
        Self { deriving: Some(Deriving::new()), ..self }
    }

    /// Keeps those tables as [`Builder::cache`](crate::derived::Builder::cache) does.
    #[must_use]
    pub fn cache(mut self, cache: impl Into<Cache>, edition: &str) -> Self {
        self.ladder.cache = Some((cache.into(), edition.to_owned()));
        self
    }

    /// Searches on this many threads. Tables are built on all cores in any case.
    #[cfg(feature = "threads")]
    pub fn threads(self, threads: usize) -> crate::OnThreads<Self>
    where
        P: Problem<State: Send + Sync, Code: Send + Sync, Action: Send + Sync> + Sync,
    {
        let passes: ParallelPasses<P> =
            |problem, threads, _| crate::IdaStar::new().threads(threads).begin_sendable(problem);
        let parallel = (threads > 1).then_some((passes, threads));
        crate::OnThreads::new(Self { parallel, ..self }, threads)
    }
}

impl<P: Problem> Default for Auto<P> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: Problem> Clone for Auto<P> {
    fn clone(&self) -> Self {
        Self { ladder: self.ladder.clone(), ..*self }
    }
}

impl<P: Problem> fmt::Debug for Auto<P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Auto").finish_non_exhaustive()
    }
}

impl<P: Problem> Strategy<P> for Auto<P> {
    fn name(&self) -> String {
        "auto".to_owned()
    }

    fn guarantees(&self) -> Guarantees {
        GUARANTEES
    }

    fn begin<'a>(&self, problem: &P) -> Result<Begun<'a, P>, SearchError>
    where
        P: 'a,
    {
        Ok(Begun::new(Stages::new(self.clone(), problem)?).unverified())
    }
}

impl<P: Problem<State: Send, Code: Send, Action: Send>> SendStrategy<P> for Auto<P> {
    fn begin_sendable<'a>(&self, problem: &P) -> Result<SendBegun<'a, P>, SearchError>
    where
        P: 'a,
    {
        Ok(Begun::sendable(Stages::new(self.clone(), problem)?).unverified())
    }
}
