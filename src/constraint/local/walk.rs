//! What the local strategies share: restarts, limits and counters.

use std::time::Instant;

use super::LocalProblem;
use crate::search::Meter;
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

/// No other crate can name this trait, which seals [`LocalStrategy`].
pub trait Sealed {}

impl Sealed for super::Annealing {}
impl Sealed for super::HillClimbing {}
impl Sealed for super::MinConflicts {}

/// One of the local search strategies.
pub trait LocalStrategy<L: LocalProblem>: Sealed {
    /// Searches until it has a solution, or has used its restarts or its budget. The first state is
    /// made before any limit applies.
    fn solve(&self, problem: &L, seed: u64, budget: &Budget) -> LocalReport<L::State>;
}

/// One state on its way.
pub(super) struct Walk<'a, L: LocalProblem> {
    pub problem: &'a L,
    pub state: L::State,
    pub conflicts: u64,
    pub random: Random,
    pub restarts: u32,
    meter: Meter,
    stats: Stats,
}

/// The best of some moves, with its change in conflicts.
type Best<L> = Option<(<L as LocalProblem>::Move, i64)>;

impl<'a, L: LocalProblem> Walk<'a, L> {
    /// Runs `attempt` from one fresh state after another.
    pub fn with_restarts(
        problem: &'a L,
        seed: u64,
        budget: &Budget,
        most_restarts: u32,
        fresh_state: fn(&L, &mut Random) -> L::State,
        attempt: impl Fn(&mut Self) -> Result<(), StopReason>,
    ) -> LocalReport<L::State> {
        let (began, meter, mut random) = (Instant::now(), Meter::new(budget), Random::new(seed));
        let state = fresh_state(problem, &mut random);
        let mut walk = Self {
            problem,
            conflicts: problem.conflicts(&state),
            state,
            random,
            restarts: 0,
            meter,
            stats: Stats::default(),
        };
        let stop_reason = loop {
            let result = walk
                .stats
                .weigh(1, problem.state_bytes(), &walk.meter)
                .and_then(|()| attempt(&mut walk));
            match result {
                _ if walk.conflicts == 0 => break None,
                Err(reason) => break Some(reason),
                Ok(()) if walk.restarts == most_restarts => break Some(StopReason::Discarded),
                Ok(()) => walk.restarts += 1,
            }
            walk.state = fresh_state(problem, &mut walk.random);
            walk.conflicts = problem.conflicts(&walk.state);
        };
        let stats = Stats { expanded: walk.meter.spent(), elapsed: began.elapsed(), ..walk.stats };
        LocalReport {
            state: walk.state,
            conflicts: walk.conflicts,
            stop_reason,
            restarts: walk.restarts,
            stats,
        }
    }

    /// Pays for one step.
    pub fn tick(&mut self) -> Result<(), StopReason> {
        self.meter.tick()
    }

    pub fn weigh(&mut self, step: &L::Move) -> i64 {
        self.stats.generated += 1;
        self.problem.change(&self.state, step)
    }

    pub fn apply(&mut self, step: L::Move, change: i64) {
        self.problem.apply(&mut self.state, step);
        self.conflicts = self.conflicts.saturating_add_signed(change);
    }

    /// Pays for a step, and finds the best move of all, or the best repair of one variable.
    pub fn best_move(&mut self, repairs_only: bool) -> Result<Best<L>, StopReason> {
        let Self { problem, state, random, meter, stats, .. } = self;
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
            if stats.generated.is_multiple_of(MOVES_PER_POLL) { meter.poll() } else { Ok(()) }
        };
        if repairs_only {
            problem.repairs(state, random).try_for_each(&mut consider)?;
        } else {
            problem.moves(state).try_for_each(&mut consider)?;
        }
        self.tick()?;
        Ok(best)
    }
}
