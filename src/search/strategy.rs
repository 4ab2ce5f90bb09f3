//! A way to search, and the searches that it begins.

use super::algorithm::{Begun, SendBegun};
use super::budget::Budget;
use super::guarantees::Guarantees;
use super::report::{ReportOf, SearchError};
use super::run::{Held, Search, SendSearch};
use crate::Problem;

/// A way to search. The trait is dyn-compatible, so a comparison is a list of boxed strategies.
///
/// ```
/// use statewalk::problems::eight_puzzle::EightPuzzle;
/// use statewalk::{AStar, Bfs, IdaStar, Strategy};
///
/// let puzzle: EightPuzzle = "2 3 1/5 _ 8/4 6 7".parse()?;
/// let strategies: [&dyn Strategy<EightPuzzle>; 3] = [&Bfs::new(), &AStar::new(), &IdaStar::new()];
/// for strategy in strategies {
///     assert_eq!(strategy.solve(&puzzle)?.cost(), Some(22));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Strategy<P: Problem> {
    /// The name in tables and on the command line.
    fn name(&self) -> String;

    /// What the strategy promises, and on which conditions.
    fn guarantees(&self) -> Guarantees {
        Guarantees::NONE
    }

    /// Makes the empty frontier of a new search.
    fn begin<'a>(&self, problem: &P) -> Result<Begun<'a, P>, SearchError>
    where
        P: 'a;

    /// Searches with no limits. [`Search`] adds limits, observers and pauses.
    fn solve(&self, problem: &P) -> Result<ReportOf<P>, SearchError> {
        run_to_the_end(self.begin(problem), self.guarantees(), problem)
    }
}

/// Every strategy's vtable has `solve`, so its work is kept out of it.
#[inline(never)]
fn run_to_the_end<'a, P: Problem>(
    begun: Result<Begun<'a, P>, SearchError>,
    guarantees: Guarantees,
    problem: &'a P,
) -> Result<ReportOf<P>, SearchError> {
    Search::begun(begun, guarantees, Held::Borrowed(problem)).run(&Budget::new())
}

macro_rules! pointers_to_strategies {
    ($($pointer:ty),*) => {$(
        impl<P: Problem, S: Strategy<P> + ?Sized> Strategy<P> for $pointer {
            fn name(&self) -> String {
                S::name(self)
            }

            fn guarantees(&self) -> Guarantees {
                S::guarantees(self)
            }

            fn begin<'a>(&self, problem: &P) -> Result<Begun<'a, P>, SearchError>
            where
                P: 'a,
            {
                S::begin(self, problem)
            }
        }
    )*};
}

pointers_to_strategies!(&S, Box<S>);

/// A strategy whose search can move to another thread between runs: see [`Search::sendable`]. Every
/// bundled one is, if the problem's states, codes and actions are `Send`.
pub trait SendStrategy<P: Problem>: Strategy<P> {
    /// [`begin`](Strategy::begin), with [`Begun::sendable`] in place of [`Begun::new`].
    fn begin_sendable<'a>(&self, problem: &P) -> Result<SendBegun<'a, P>, SearchError>
    where
        P: 'a;
}

impl<'a, P: Problem> Search<'a, P> {
    /// A search that has not run yet.
    pub fn new(strategy: impl Strategy<P>, problem: &'a P) -> Self {
        Self::of(&strategy, problem)
    }

    /// A search that owns its problem, so that it can live in a struct from frame to frame.
    pub fn owning(strategy: impl Strategy<P>, problem: P) -> Self {
        Self::begun(strategy.begin(&problem), strategy.guarantees(), Held::Owned(problem))
    }

    pub(crate) fn of(strategy: &(impl Strategy<P> + ?Sized), problem: &'a P) -> Self {
        Self::begun(strategy.begin(problem), strategy.guarantees(), Held::Borrowed(problem))
    }
}

impl<'a, P: Problem> SendSearch<'a, P> {
    /// A search that is `Send` if its problem is. Give it `&problem` to keep the problem.
    ///
    /// ```
    /// use statewalk::{Budget, FnProblem, IdaStar, Search};
    ///
    /// let doubling = FnProblem::new(1, |&n| [("+1", n + 1, 1), ("×2", n * 2, 1)], |&n| n == 100);
    /// let mut search = Search::sendable(IdaStar::new(), doubling);
    /// search.run(&Budget::new().expansions(10))?;
    /// let report = std::thread::spawn(move || search.run(&Budget::new())).join().unwrap()?;
    /// assert_eq!(report.cost(), Some(8));
    /// # Ok::<(), statewalk::SearchError>(())
    /// ```
    pub fn sendable(strategy: impl SendStrategy<P>, problem: P) -> Self {
        Self::begun(strategy.begin_sendable(&problem), strategy.guarantees(), problem)
    }
}
