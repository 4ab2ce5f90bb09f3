//! A search from the user's side: begin it, run it, pause it, watch it.

use std::borrow::Borrow;
use std::collections::VecDeque;
use std::mem;

use super::algorithm::{Algorithm, Begun};
use super::budget::{Budget, Limiter};
use super::driver::{Ending, Observer, with_driver};
use super::event::EventOf;
use super::guarantees::Guarantees;
use super::progress::Progress;
use super::report::{Caveat, Found, Outcome, Report, ReportOf, SearchError, Stats, StopReason};
use crate::clock::Instant;
use crate::cost::{Arithmetic, is_valid};
use crate::{Cost, Problem};

type FoundOf<P> = Found<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

/// One strategy at work on one problem. It keeps its frontier between runs, and a search made in
/// several runs ends exactly as an unbroken one does.
///
/// ```
/// use std::time::Duration;
/// use statewalk::problems::eight_puzzle::EightPuzzle;
/// use statewalk::{AStar, Budget, Search, StopReason};
///
/// let puzzle: EightPuzzle = "8 6 7/2 5 4/3 _ 1".parse()?;
/// let mut search = Search::new(AStar::new(), &puzzle).max_depth(40);
/// let frame = Budget::new().time(Duration::from_millis(1));
/// let report = loop {
///     let report = search.run(&frame)?;
///     if report.stop_reason() != Some(StopReason::Time) {
///         break report;
///     }
///     // Draw a frame here.
/// };
/// assert_eq!(report.cost(), Some(31));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// The last two type parameters differ only in a [`SendSearch`].
pub struct Search<'a, P: Problem, A: ?Sized = dyn Algorithm<P> + 'a, H = Held<'a, P>> {
    problem: H,
    pub(super) begun: Result<Begun<'a, P, A>, SearchError>,
    pub(super) progress: Progress<P>,
    /// How the last run ended; `None` before the first.
    pub(super) ending: Option<Ending>,
    known_unsolvable: Option<String>,
    /// Events made by a step and not yet yielded.
    backlog: VecDeque<EventOf<P>>,
}

/// A [`Search`] that is `Send` if its problem is. [`Search::sendable`] makes one.
pub type SendSearch<'a, P> = Search<'a, P, dyn Algorithm<P> + Send + 'a, P>;

pub enum Held<'a, P> {
    Borrowed(&'a P),
    Owned(P),
}

impl<P> Borrow<P> for Held<'_, P> {
    fn borrow(&self) -> &P {
        match self {
            Self::Borrowed(problem) => problem,
            Self::Owned(problem) => problem,
        }
    }
}

impl<'a, P: Problem, A: Algorithm<P> + ?Sized, H: Borrow<P>> Search<'a, P, A, H> {
    pub(super) fn begun(
        begun: Result<Begun<'a, P, A>, SearchError>,
        Guarantees { informed, .. }: Guarantees,
        problem: H,
    ) -> Self {
        let shape = problem.borrow().shape();
        let caveat = (informed && shape.can_overestimate).then_some(Caveat::MayOverestimate);
        Self {
            begun,
            problem,
            progress: Progress { informed, shape, caveat, ..Progress::default() },
            ending: None,
            known_unsolvable: None,
            backlog: VecDeque::new(),
        }
    }

    /// Considers only paths of at most this many steps.
    #[must_use]
    pub fn max_depth(self, steps: u64) -> Self {
        self.configure(|progress| progress.max_depth = u32::try_from(steps).unwrap_or(u32::MAX))
    }

    /// Considers only paths of at most this cost.
    #[must_use]
    pub fn max_cost(self, cost: P::Cost) -> Self {
        self.configure(|progress| {
            progress.max_cost = cost;
            if !is_valid(cost) {
                progress.error = Some(SearchError::BAD_COST_BOUND);
            }
        })
    }

    /// Keeps an uninformed strategy from calling the heuristic at all. A stopped search then has
    /// no closest state to report.
    #[must_use]
    pub fn without_heuristic(self) -> Self {
        self.configure(|progress| match progress.informed {
            true => {
                progress.error =
                    Some(SearchError::Unsupported("an informed strategy needs its heuristic"))
            }
            false => progress.skips_heuristic = true,
        })
    }

    pub(super) fn configure(mut self, set: impl FnOnce(&mut Progress<P>)) -> Self {
        match self.ending {
            None => set(&mut self.progress),
            Some(_) => {
                self.progress.error = Some(SearchError::Unsupported(
                    "bounds and workspaces must be set before the first run",
                ))
            }
        }
        self
    }

    /// Searches until there is a verdict or the budget is spent. Call it again to go on.
    pub fn run(&mut self, budget: &Budget) -> Result<ReportOf<P>, SearchError> {
        self.advance(&mut Limiter::new(budget), None, false)?;
        Ok(self.report())
    }

    /// Like [`run`](Self::run), and tells `observer` everything that happens.
    pub fn observe(
        &mut self,
        budget: &Budget,
        mut observer: impl FnMut(EventOf<P>),
    ) -> Result<ReportOf<P>, SearchError> {
        self.advance(&mut Limiter::new(budget), Some(&mut observer), false)?;
        Ok(self.report())
    }

    /// Steps the search, one expansion at a time, as its events are asked for.
    ///
    /// ```
    /// use statewalk::{Bfs, EventKind, FnProblem, Search};
    ///
    /// let counting = FnProblem::new(0, |&n| [((), n + 1, 1)], |&n| n == 3);
    /// let mut expanded = Vec::new();
    /// for event in Search::new(Bfs::new(), &counting).events() {
    ///     let event = event?;
    ///     if event.kind == EventKind::Expand {
    ///         expanded.push(event.state);
    ///     }
    /// }
    /// assert_eq!(expanded, [0, 1, 2]);
    /// # Ok::<(), statewalk::SearchError>(())
    /// ```
    pub fn events(&mut self) -> impl Iterator<Item = Result<EventOf<P>, SearchError>> {
        let (mut is_over, mut error) = (false, None);
        std::iter::from_fn(move || {
            while self.backlog.is_empty() && !is_over {
                let mut backlog = mem::take(&mut self.backlog);
                let step = self
                    .step(&mut Limiter::new(&Budget::new()), &mut |event| backlog.push_back(event));
                (self.backlog, is_over, error) = (backlog, step != Ok(true), step.err());
            }
            self.backlog.pop_front().map(Ok).or_else(|| error.take().map(Err))
        })
    }

    /// Makes one expansion within `limiter`. Returns whether there can be another.
    pub(crate) fn step(
        &mut self,
        limiter: &mut Limiter,
        observer: Observer<'_, P>,
    ) -> Result<bool, SearchError> {
        let mut share = limiter.share(limiter.remaining().min(1), limiter.memory);
        self.advance(&mut share, Some(observer), false)?;
        limiter.settle(&share);
        Ok(self.ending == Some(Ending::Paused(StopReason::Expansions)) && limiter.remaining() > 0)
    }

    /// Yields each solution as it is found, under one budget for them all: better and better ones
    /// from [`AnytimeAStar`](crate::AnytimeAStar), [`AnytimeBeam`](crate::AnytimeBeam) and [`BranchAndBound`](crate::BranchAndBound),
    /// equally cheap ones from [`AllCheapest`](crate::AllCheapest), and at most one from the rest.
    /// [`report`](Self::report) then tells how the search ended.
    pub fn solutions(
        &mut self,
        budget: &Budget,
    ) -> impl Iterator<Item = Result<FoundOf<P>, SearchError>> + use<'_, 'a, P, A, H> {
        let mut limiter = Limiter::new(budget);
        let mut has_failed = false;
        std::iter::from_fn(move || {
            let before = self.progress.solutions;
            let mut share = limiter.share(limiter.remaining(), limiter.memory);
            if let Err(error) = self.advance(&mut share, None, true) {
                return (!mem::replace(&mut has_failed, true)).then_some(Err(error));
            }
            limiter.settle(&share);
            let solution =
                self.progress.best.clone().filter(|_| self.progress.solutions > before)?;
            let (optimal, lower_bound) = self.proof();
            Some(Ok(Found { solution, optimal, lower_bound, stats: self.progress.stats }))
        })
    }

    /// Runs a few expansions at a time, until the work done `is_enough`. Returns whether that stopped it.
    pub(crate) fn run_until(
        &mut self,
        budget: &Budget,
        is_enough: &dyn Fn(&Stats) -> bool,
    ) -> Result<bool, SearchError> {
        let mut limiter = Limiter::new(budget);
        loop {
            let few = 1 + self.progress.stats.expanded / 16;
            let mut share = limiter.share(limiter.remaining().min(few), limiter.memory);
            self.advance(&mut share, None, false)?;
            limiter.settle(&share);
            let can_go_on = self.ending == Some(Ending::Paused(StopReason::Expansions))
                && limiter.remaining() > 0;
            if !can_go_on || is_enough(&self.progress.stats) {
                return Ok(can_go_on);
            }
        }
    }

    /// Runs until there is a solution.
    pub(crate) fn run_to_first(&mut self, budget: &Budget) -> Result<(), SearchError> {
        self.advance(&mut Limiter::new(budget), None, true)
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.progress.stats
    }

    /// Where the search stands. One that has not run is stopped for want of expansions.
    pub fn report(&self) -> ReportOf<P> {
        let progress = &self.progress;
        let stopped = |reason: StopReason| Outcome::Stopped {
            reason,
            best: progress.best.clone(),
            closest: match progress.tree.closest.some() {
                Some(node) => progress.tree.replayed_path_to(self.problem.borrow(), node),
                None => progress.closest.clone(),
            },
        };
        let outcome = match (self.ending, &progress.best, progress.cut) {
            (None, ..) => stopped(StopReason::Expansions),
            (Some(Ending::Paused(reason)), ..) => stopped(reason),
            (Some(Ending::Failed), ..) => stopped(StopReason::Failed),
            (_, Some(best), _) => Outcome::Solved(best.clone()),
            (_, None, Some((_, reason))) => stopped(reason),
            (_, None, None) => {
                let searched =
                    "no goal can be reached: every state has been searched or is a dead end";
                let proof = self.known_unsolvable.as_deref().unwrap_or(searched).to_owned();
                Outcome::Unsolvable { proof }
            }
        };
        let (optimal, lower_bound) = self.proof();
        let lower_bound = (!matches!(outcome, Outcome::Unsolvable { .. })).then_some(lower_bound);
        let (caveat, stats, stages) = (progress.caveat, progress.stats, progress.stages.clone());
        let improvements = progress.improvements.clone();
        Report { outcome, optimal, lower_bound, caveat, stats, stages, improvements }
    }

    /// Whether the best solution is proved the cheapest, and the best lower bound.
    fn proof(&self) -> (bool, P::Cost) {
        let progress = &self.progress;
        let of_algorithm = match self.ending {
            Some(Ending::Failed) => return (false, P::Cost::ZERO),
            Some(Ending::Solved { optimal: true }) => Some(P::Cost::GREATEST),
            // Only a strategy that proves bounds has covered every cheaper path by running dry.
            Some(Ending::Exhausted) => self.algorithm_bound().map(|_| P::Cost::GREATEST),
            _ => self.algorithm_bound(),
        };
        let bound = progress.lower_bound(of_algorithm);
        let Some(best) = &progress.best else { return (false, bound) };
        let makes_no_claim =
            self.ending == Some(Ending::Solved { optimal: false }) && best.cost > P::Cost::ZERO;
        let optimal = !makes_no_claim && !bound.is_cheaper_than(best.cost);
        (optimal, if optimal { best.cost } else { bound })
    }

    fn algorithm_bound(&self) -> Option<P::Cost> {
        self.begun.as_ref().ok().filter(|_| self.ending.is_some())?.algorithm.lower_bound()
    }

    /// The event ids of the next `most` nodes that the strategy would take.
    pub(crate) fn frontier(&self, most: usize) -> Vec<u64> {
        let (Ok(begun), tree) = (&self.begun, &self.progress.tree) else { return Vec::new() };
        begun.algorithm.frontier_ids(most, &|nodes| tree.event_ids_of(nodes))
    }

    pub(crate) fn problem(&self) -> &P {
        self.problem.borrow()
    }

    pub(crate) fn advance(
        &mut self,
        limiter: &mut Limiter,
        mut observer: Option<Observer<'_, P>>,
        pauses_at_solutions: bool,
    ) -> Result<(), SearchError> {
        let began = *self.progress.run_began.insert(Instant::now());
        if self.ending.is_none() && self.begun.is_ok() {
            self.known_unsolvable = self.progress.set_starts_aside(self.problem.borrow());
            self.ending = self.known_unsolvable.is_some().then_some(Ending::Exhausted);
        }
        let algorithm = self.begun.as_mut().map_err(|error| *error)?;
        if self.progress.error.is_none() && matches!(self.ending, None | Some(Ending::Paused(_))) {
            let (problem, progress) = (self.problem.borrow(), &mut self.progress);
            self.ending = Some(with_driver(problem, progress, limiter, &mut |driver| {
                driver.observer = observer.take().map(|observer| observer as Observer<'_, P>);
                driver.pauses_at_solutions = pauses_at_solutions;
                algorithm.drive(driver)
            }));
            self.progress.stats.elapsed += began.elapsed();
        }
        if self.problem.borrow().has_failed() {
            self.progress.withdraw_everything();
            self.ending = Some(Ending::Failed);
        }
        self.progress.error.map_or(Ok(()), Err)
    }
}
