//! Simulated annealing.

use super::walk::{Attempt, Walk};
use super::{LocalProblem, LocalStrategy, Start};
use crate::StopReason;

/// The first attempt takes this many steps for each conflict that it starts with.
const STEPS_PER_CONFLICT: u64 = 2000;
/// It cools geometrically between these temperatures, in units of one conflict.
const HOT: f64 = 0.5;
const COLD: f64 = 0.05;

/// Simulated annealing (Kirkpatrick, Gelatt and Vecchi 1983) tries one random move at a time, and
/// accepts a worse state with a chance that falls as the temperature does.
///
/// Each restart cools half as fast as the last. Choose it when hill climbing sticks.
#[derive(Clone, Copy, Debug)]
pub struct Annealing {
    restarts: u32,
}

impl Annealing {
    /// Annealing with up to 8 restarts.
    pub fn new() -> Self {
        Self { restarts: 8 }
    }

    /// Gives up after this many fresh starts beyond the first.
    #[must_use]
    pub fn restarts(self, restarts: u32) -> Self {
        Self { restarts }
    }
}

impl Default for Annealing {
    fn default() -> Self {
        Self::new()
    }
}

impl<L: LocalProblem> LocalStrategy<L> for Annealing {}

impl<L: LocalProblem> Attempt<L> for Annealing {
    fn plan(&self) -> (Start, u32) {
        (Start::Random, self.restarts)
    }

    fn attempt(&self, walk: &mut Walk<'_, L>) -> Result<(), StopReason> {
        let slowness = 2_u64.saturating_pow(walk.restarts);
        let steps = walk.conflicts.saturating_mul(STEPS_PER_CONFLICT).saturating_mul(slowness);
        let (mut temperature, cooling) = (HOT, (COLD / HOT).powf(1.0 / steps as f64));
        for _ in 0..steps {
            walk.limiter.tick()?;
            let Some(step) = walk.problem.random_move(&walk.state, &mut walk.random) else { break };
            let change = walk.weigh(&step);
            if change <= 0 || walk.random.fraction() < (-change as f64 / temperature).exp() {
                walk.apply(step, change);
            }
            if walk.conflicts == 0 {
                break;
            }
            temperature *= cooling;
        }
        Ok(())
    }
}
