//! What the local strategies share: restarts, limits and counters.

use super::{LocalProblem, Start};
use crate::clock::Instant;
use crate::search::Limiter;
use crate::{Budget, Random, Stats, StopReason};

/// A scan of a huge neighbourhood reads the clock after this many moves.
const MOVES_PER_POLL: u64 = 1 << 12;

/// How a local search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LocalReport<S> {
    /// The last state.
    pub state: S,
    /// The constraints that it breaks.
    pub conflicts: u64,
    /// Why the search gave up, if it did.
    pub stop_reason: Option<StopReason>,
    /// How often it started again.
    pub restarts: u32,
    /// `expanded` counts steps, and `generated` the moves weighed.
    pub stats: Stats,
}

impl<S> LocalReport<S> {
    /// Whether the state is a solution.
    pub fn is_solved(&self) -> bool {
        self.conflicts == 0
    }
}

/// What tells one local strategy from another. No other crate can name it, which seals [`LocalStrategy`].
pub trait Attempt<L: LocalProblem> {
    /// The kind of state that each attempt starts from, and the most restarts.
    fn plan(&self) -> (Start, u32);

    /// Changes the state until it is a solution, or it is time to start again.
    fn attempt(&self, walk: &mut Walk<'_, L>) -> Result<(), StopReason>;
}

/// One of the local search strategies.
pub trait LocalStrategy<L: LocalProblem>: Attempt<L> {
    /// Searches until it has a solution, or has used its restarts or its budget. The first state is
    /// made before any limit applies.
    fn solve(&self, problem: &L, seed: u64, budget: &Budget) -> LocalReport<L::State> {
        let (began, limiter) = (Instant::now(), Limiter::new(budget));
        let mut random = Random::new(seed);
        let state = problem.try_start(self.plan().0, &mut random, &mut || Ok(()));
        let state = state.unwrap_or_else(|_| problem.random_state(&mut random));
        Walk::new(problem, state, random, limiter).with_restarts(self, began)
    }

    /// [`solve`](Self::solve) with the first state under the budget too, for a problem so large that
    /// one state takes long to make. It fails if there is no time or memory for that state.
    fn try_solve(
        &self,
        problem: &L,
        seed: u64,
        budget: &Budget,
    ) -> Result<LocalReport<L::State>, StopReason> {
        let (began, limiter) = (Instant::now(), Limiter::new(budget));
        let mut random = Random::new(seed);
        let state = fresh_state(problem, self.plan().0, &mut random, &limiter)?;
        Ok(Walk::new(problem, state, random, limiter).with_restarts(self, began))
    }
}

fn fresh_state<L: LocalProblem>(
    problem: &L,
    start: Start,
    random: &mut Random,
    limiter: &Limiter,
) -> Result<L::State, StopReason> {
    if problem.state_bytes() > limiter.memory {
        return Err(StopReason::Memory);
    }
    // Making a state is no step, so it spends no expansions.
    let mut clock = limiter.clock();
    problem.try_start(start, random, &mut || clock.poll())
}

/// One state on its way.
pub struct Walk<'a, L: LocalProblem> {
    pub(super) problem: &'a L,
    pub(super) state: L::State,
    pub(super) conflicts: u64,
    pub(super) random: Random,
    pub(super) restarts: u32,
    /// Each step costs one expansion.
    pub(super) limiter: Limiter,
    stats: Stats,
}

/// The best of some moves, with its change in conflicts.
type Best<L> = Option<(<L as LocalProblem>::Move, i64)>;

impl<'a, L: LocalProblem> Walk<'a, L> {
    fn new(problem: &'a L, state: L::State, random: Random, limiter: Limiter) -> Self {
        let (conflicts, stats) = (problem.conflicts(&state), Stats::default());
        Self { problem, state, conflicts, random, restarts: 0, limiter, stats }
    }

    fn with_restarts<A: Attempt<L> + ?Sized>(
        mut self,
        strategy: &A,
        began: Instant,
    ) -> LocalReport<L::State> {
        let stop_reason = self.keep_trying(strategy).err().filter(|_| self.conflicts > 0);
        let Self { state, conflicts, restarts, limiter, stats, .. } = self;
        let stats = Stats { expanded: limiter.spent(), elapsed: began.elapsed(), ..stats };
        LocalReport { state, conflicts, stop_reason, restarts, stats }
    }

    fn keep_trying(&mut self, strategy: &(impl Attempt<L> + ?Sized)) -> Result<(), StopReason> {
        let (problem, (start, most_restarts)) = (self.problem, strategy.plan());
        self.stats.weigh(1, problem.state_bytes(), self.limiter.memory)?;
        loop {
            strategy.attempt(self)?;
            if self.conflicts == 0 {
                return Ok(());
            }
            if self.restarts == most_restarts {
                return Err(StopReason::Discarded);
            }
            self.state = fresh_state(problem, start, &mut self.random, &self.limiter)?;
            (self.conflicts, self.restarts) = (problem.conflicts(&self.state), self.restarts + 1);
        }
    }

    pub(super) fn weigh(&mut self, step: &L::Move) -> i64 {
        self.stats.generated += 1;
        self.problem.change(&self.state, step)
    }

    pub(super) fn apply(&mut self, step: L::Move, change: i64) {
        self.problem.apply(&mut self.state, step);
        self.conflicts = self.conflicts.saturating_add_signed(change);
    }

    /// Pays for a step, and finds the best move of all, or the best repair of one variable.
    pub(super) fn best_move(&mut self, repairs_only: bool) -> Result<Best<L>, StopReason> {
        let Self { problem, state, random, limiter, stats, .. } = self;
        let (mut best, mut ties) = (None, 0);
        let mut ties_random = Random::new(random.below(u32::MAX as usize) as u64);
        let mut consider = |step: L::Move| {
            stats.generated += 1;
            let change = problem.change(state, &step);
            let least = best.as_ref().map_or(i64::MAX, |&(_, least)| least);
            ties = if change < least { 1 } else { ties + usize::from(change == least) };
            // Each of the tied moves ends up chosen with equal chance.
            if change <= least && ties_random.below(ties) == 0 {
                best = Some((step, change));
            }
            if stats.generated.is_multiple_of(MOVES_PER_POLL) { limiter.poll() } else { Ok(()) }
        };
        if repairs_only {
            problem.repairs(state, random).try_for_each(&mut consider)?;
        } else {
            problem.moves(state).try_for_each(&mut consider)?;
        }
        self.limiter.tick()?;
        Ok(best)
    }
}
