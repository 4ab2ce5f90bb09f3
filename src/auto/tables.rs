//! The tables' turn: get larger ones if the search has paid for them, and judge whether they help.

use std::sync::Arc;

use crate::derived::{self, Climb, Databases, DeriveError, Ladder, Pieces, Puzzle, Tests, sample};
use crate::problem::Backward;
use crate::search::{Driver, Guide, Halt, Limiter};
use crate::{Budget, Cost, Problem, SearchError, StopReason};

/// The states on which two heuristics are compared.
const SAMPLES: usize = 256;
/// A new stage repeats the work so far, so its tables must promise to divide the nodes by this much.
const LEAST_SAVING: f64 = 1.5;

pub(crate) const UNSOUND: SearchError =
    SearchError::BrokenContract("its pieces are not what it says; `check` gives an example");

/// [`Pieces`] as a value.
pub(crate) struct Deriving<P: Problem> {
    /// Samples the puzzle, and tests it.
    puzzle: for<'p> fn(&'p P, Tests, &mut Limiter) -> Result<Puzzle<'p>, DeriveError>,
    guide: fn(Databases) -> Arc<dyn Guide<P>>,
    goals: fn(&P) -> Vec<P::State>,
}

impl<P: Problem> Clone for Deriving<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: Problem> Copy for Deriving<P> {}

impl<P: Pieces + Sync> Deriving<P> {
    pub fn new() -> Self {
        Self { puzzle: derived::observe, guide: |tables| Arc::new(tables), goals: P::goal_states }
    }
}

impl<P: Problem> Deriving<P> {
    /// The way back from the goals, if they are listed and every move can be taken back.
    pub fn backward(&self, problem: &P) -> Result<Option<Backward<P>>, SearchError> {
        if !problem.shape().is_undirected || (self.goals)(problem).is_empty() {
            return Ok(None);
        }
        (self.puzzle)(problem, Tests::Goals, &mut Limiter::new(&Budget::new())).map_err(fault)?;
        Ok(Some(Backward::undirected(self.goals)))
    }
}

/// The greater of the tables' estimate and the problem's own.
impl<P: Pieces> Guide<P> for Databases {
    fn estimate(&self, problem: &P, state: &P::State) -> Option<P::Cost> {
        let derived = Self::estimate(self, problem, state)?;
        match problem.shape().can_overestimate {
            true => Some(derived),
            false => Some(crate::wrappers::greater_estimate(derived, problem.heuristic(state)?)),
        }
    }
}

fn fault(error: DeriveError) -> SearchError {
    if let DeriveError::Search(error) = error { error } else { UNSOUND }
}

/// Tables, the memory in which they were derived, and their estimates of the samples.
struct Rung {
    databases: Databases,
    memory: usize,
    estimates: Vec<Option<f64>>,
}

pub(super) struct Tables<P: Problem> {
    deriving: Deriving<P>,
    climb: Climb,
    samples: Vec<P::State>,
    /// The estimates of the samples that the search makes now.
    estimates: Vec<Option<f64>>,
    in_use: Option<Databases>,
    /// Larger ones, which a longer search may yet want.
    on_offer: Option<Rung>,
}

impl<P: Problem> Tables<P> {
    pub fn new(deriving: Deriving<P>, ladder: &Ladder) -> Self {
        let (samples, estimates, in_use, on_offer) = Default::default();
        Self { deriving, climb: Climb::new(ladder), samples, estimates, in_use, on_offer }
    }

    pub fn guide(&self) -> Option<Arc<dyn Guide<P>>> {
        self.in_use.clone().map(self.deriving.guide)
    }

    pub fn bytes(&self) -> usize {
        let on_offer = self.on_offer.as_ref().map(|rung| &rung.databases);
        self.in_use.iter().chain(on_offer).map(Databases::bytes).sum()
    }

    /// Gives the memory of the tables that it has changed to, if it has. No solution is cheaper than `bound`.
    pub fn take_turn(
        &mut self,
        bound: P::Cost,
        driver: &mut Driver<'_, P>,
    ) -> Result<Option<usize>, Halt> {
        let (problem, mut limiter, work) = (driver.problem(), driver.clock(), driver.generated());
        limiter.memory = limiter.memory.saturating_sub(driver.tree().bytes() + self.bytes());
        let puzzle =
            &|tests, limiter: &mut Limiter| (self.deriving.puzzle)(problem, tests, limiter);
        let is_new = match self.climb.next(puzzle, work, limiter) {
            Ok(Some((memory, databases))) => {
                let estimates = self.estimates_by(&databases, problem, &mut driver.clock());
                self.on_offer = Some(Rung { databases, memory, estimates });
                driver.note_bytes(self.bytes());
                true
            }
            Ok(None) | Err(DeriveError::Stopped(StopReason::Memory)) => false,
            // The next run searches first, or short runs would never do anything but begin the tables.
            Err(DeriveError::Stopped(reason)) => return Err(reason.into()),
            Err(error) => return Err(driver.fail(fault(error))),
        };
        let is_better =
            |rung: &mut Rung| helps(&self.estimates, &rung.estimates, bound.to_f64(), work);
        let taken = self.on_offer.take_if(is_better);
        if is_new {
            self.climb.note_use(taken.is_some());
        }
        Ok(taken.map(|Rung { databases, memory, estimates }| {
            (self.in_use, self.estimates) = (Some(databases), estimates);
            memory
        }))
    }

    fn estimates_by(
        &mut self,
        tables: &Databases,
        problem: &P,
        clock: &mut Limiter,
    ) -> Vec<Option<f64>> {
        if self.samples.is_empty() {
            let samples = sample(problem, problem.starts(), SAMPLES, clock);
            self.samples = samples.into_iter().map(|sample| sample.state).collect();
            let own = |state| match problem.shape().can_overestimate {
                true => Some(0.0),
                false => problem.heuristic(state).map(Cost::to_f64),
            };
            self.estimates = self.samples.iter().map(own).collect();
        }
        let guide = (self.deriving.guide)(tables.clone());
        self.samples.iter().map(|state| guide.estimate(problem, state).map(Cost::to_f64)).collect()
    }
}

/// The search has taken `work` nodes to get from the estimates to its bound. If it grows by one factor
/// for each unit of cost, higher estimates save it that factor for each unit that they rise.
fn helps(before: &[Option<f64>], after: &[Option<f64>], bound: f64, work: u64) -> bool {
    let mean = |estimates: &[Option<f64>]| {
        let dead_end = 2.0 * bound + 1.0;
        estimates.iter().map(|h| h.unwrap_or(dead_end)).sum::<f64>() / estimates.len() as f64
    };
    let (rise, gap) = (mean(after) - mean(before), bound - mean(before));
    rise > 0.0 && rise * (work as f64).ln() >= gap * LEAST_SAVING.ln()
}
