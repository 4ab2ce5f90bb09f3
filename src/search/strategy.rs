//! The two traits behind every strategy, and what a strategy promises.

use std::fmt;

use super::budget::Budget;
use super::driver::{Driver, Halt};
use super::node::{Child, NodeId};
use super::open_list::OpenList;
use super::report::{ReportOf, SearchError};
use super::run::Search;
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
        Search::of(self, problem).run(&Budget::new())
    }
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

/// A search in progress: a frontier and the loop that works on it.
///
/// The [`Driver`] does the rest: it stores nodes, enforces limits, counts and tells observers.
/// Pass each [`Halt`] up with `?`. A halt from [`Driver::expand`] is a pause, so take the node
/// off the frontier only after that call. `examples/10_own_strategy.rs` is a whole strategy,
/// and `examples/own_astar` is A* as fast as the bundled one.
pub trait Algorithm<P: Problem> {
    /// Takes in a start. Called for each one before the first [`resume`](Self::resume), and for
    /// each child that is passed to [`Driver::start_each`].
    fn start(&mut self, start: Child<P>, driver: &mut Driver<'_, P>) -> Result<(), Halt>;

    /// Searches until the driver halts it. `Ok` means that nothing is left to search. That is a
    /// proof that there is no solution only if every child was added or [pruned](Driver::prune),
    /// and every node expanded or superseded; otherwise the search counts as stopped. Pass a node
    /// that will not be searched to [`Driver::discard`], so that "optimal" is withdrawn too.
    fn resume(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt>;

    /// A cost that no solution still to be found is cheaper than.
    fn lower_bound(&self) -> Option<P::Cost> {
        None
    }

    /// The first `most` waiting nodes, in the order in which they would be taken. Traces show it.
    fn frontier(&self, _most: usize) -> Vec<NodeId> {
        Vec::new()
    }

    /// [`frontier`](Self::frontier) as event ids, for algorithms that store their own nodes.
    #[doc(hidden)]
    fn frontier_ids(&self, most: usize, ids: EventIds<'_>) -> Vec<u64> {
        ids(self.frontier(most))
    }

    /// The queue, if a [`Workspace`](crate::Workspace) can keep it for the next search.
    #[doc(hidden)]
    fn open_list(&mut self) -> Option<&mut OpenList<P::Cost>> {
        None
    }
}

/// Gives the event ids of nodes in the driver's tree.
pub(crate) type EventIds<'a> = &'a dyn Fn(Vec<NodeId>) -> Vec<u64>;

/// An [`Algorithm`] with its type erased, as [`Strategy::begin`] returns it.
pub struct Begun<'a, P: Problem> {
    pub(super) algorithm: Box<dyn Resumable<P> + 'a>,
    /// Whether the driver verifies that nothing was left out when the algorithm runs dry.
    is_verified: bool,
}

impl<'a, P: Problem> Begun<'a, P> {
    /// Wraps a search that has not started.
    pub fn new(algorithm: impl Algorithm<P> + 'a) -> Self {
        Self { algorithm: Box::new(algorithm), is_verified: true }
    }

    /// For the bundled algorithms, which record their own cuts.
    pub(crate) fn bundled(algorithm: impl Algorithm<P> + 'a) -> Self {
        Self { algorithm: Box::new(algorithm), is_verified: false }
    }

    pub(super) fn drive(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        self.algorithm.drive(driver)?;
        if self.is_verified {
            driver.discard_the_unsearched();
        }
        Ok(())
    }
}

/// [`Algorithm`] in a form that can be boxed.
pub(super) trait Resumable<P: Problem> {
    /// Hands over any starts and postponed children, then runs the loop.
    fn drive(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt>;
    fn bound(&self) -> Option<P::Cost>;
    fn waiting(&self, most: usize, ids: EventIds<'_>) -> Vec<u64>;
    fn queue(&mut self) -> Option<&mut OpenList<P::Cost>>;
}

impl<P: Problem, A: Algorithm<P>> Resumable<P> for A {
    fn drive(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        while let Some(state) = driver.progress.starts.pop() {
            driver.progress.starts_given += 1;
            self.start(driver.root(state), driver)?;
            if !driver.progress.starts.is_empty() {
                driver.permit_estimate()?;
            }
        }
        let postponed = std::mem::take(&mut driver.progress.postponed);
        driver.start_each(postponed.into_iter(), self)?;
        self.resume(driver)
    }

    fn bound(&self) -> Option<P::Cost> {
        self.lower_bound()
    }

    fn waiting(&self, most: usize, ids: EventIds<'_>) -> Vec<u64> {
        self.frontier_ids(most, ids)
    }

    fn queue(&mut self) -> Option<&mut OpenList<P::Cost>> {
        self.open_list()
    }
}

/// What a strategy promises. Start from [`Guarantees::NONE`] to state your own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Guarantees {
    /// Whether the heuristic guides or prunes the search.
    pub informed: bool,
    /// Whether it finds a solution when there is one.
    pub complete: Promise,
    /// Whether its solution is the cheapest.
    pub optimal: Promise,
    /// What its memory grows with.
    pub memory: &'static str,
    /// Which node it takes next, as the end of the sentence "It came next because…".
    pub choice: &'static str,
}

impl Guarantees {
    /// Promises nothing, and uses no heuristic.
    pub const NONE: Self = Self {
        informed: false,
        complete: Promise::No,
        optimal: Promise::No,
        memory: "every state seen",
        choice: "the strategy chose it",
    };
}

/// A guarantee and its condition. In an endless space, every one also assumes that steps cost at
/// least some fixed amount.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Promise {
    /// Not guaranteed.
    No,
    /// Guaranteed.
    Yes,
    /// If the space is finite.
    IfFinite,
    /// If all steps cost the same.
    IfEqualSteps,
    /// If the heuristic never overestimates.
    IfAdmissible,
    /// If the path fits in the nodes allowed.
    IfPathFits,
    /// If the heuristic never overestimates and the cheapest path fits in the nodes allowed.
    IfAdmissibleAndPathFits,
    /// At most the weight times the cheapest, if the heuristic never overestimates.
    WithinWeight,
}

impl fmt::Display for Promise {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::No => "no",
            Self::Yes => "yes",
            Self::IfFinite => "in a finite space",
            Self::IfEqualSteps => "if steps cost the same",
            Self::IfAdmissible => "if h is admissible",
            Self::IfPathFits => "if a path fits",
            Self::IfAdmissibleAndPathFits => "if h is admissible and the path fits",
            Self::WithinWeight => "within W times, if h is admissible",
        })
    }
}
