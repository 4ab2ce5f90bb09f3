//! What a counter offers to a count, and how it reports its work.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use crate::search::Limiter;
use crate::{CancelToken, StopReason};

/// Counts one unit, and reports to its [`Work`] as it goes.
pub type UnitCounter<'a> = Box<dyn FnMut(u64, &mut Work<'_>) -> Result<(), StopReason> + 'a>;

/// A count divided into independent units. [`Backtracking`](super::Backtracking) is one for any problem; implement this
/// for a hand-tuned one, and [`Count`](super::Count) gives it threads, limits, shards and checkpoints.
pub trait Counter {
    /// Names the way the work is divided. Counters with one name must agree on every unit's count,
    /// so that their checkpoints and shards can be mixed.
    fn split(&self) -> String;

    /// How many units there are.
    fn units(&self) -> u64;

    /// What one thread runs on each of its units. It may own scratch memory.
    fn worker(&self) -> UnitCounter<'_>;
}

/// A unit's link to its count. Pass each error up with `?`. After one, `expand` always fails.
pub struct Work<'a> {
    /// Holds the expansions that this thread has drawn.
    limiter: Limiter,
    shared: &'a SharedLimits,
    /// Expansions paid for from earlier draws.
    spent_before: u64,
    /// Those of the unit under way.
    pub(super) solutions: u128,
}

impl<'a> Work<'a> {
    pub(super) fn new(shared: &'a SharedLimits) -> Self {
        let limiter = shared.clock.share(0, 0).also_stopped_by(&shared.stop);
        Self { limiter, shared, spent_before: 0, solutions: 0 }
    }

    pub(super) fn expanded(&self) -> u64 {
        self.spent_before + self.limiter.spent()
    }

    /// Pays for expansions, or says why the unit must stop. Call it at least every millisecond.
    #[inline]
    pub fn expand(&mut self, nodes: u64) -> Result<(), StopReason> {
        self.limiter.spend(nodes).or_else(|reason| self.draw_and_expand(nodes, reason))
    }

    #[cold]
    fn draw_and_expand(&mut self, nodes: u64, reason: StopReason) -> Result<(), StopReason> {
        if reason != StopReason::Expansions {
            return Err(reason);
        }
        self.spent_before += self.limiter.spent();
        self.limiter = self.limiter.share(self.shared.draw(self.limiter.overdraft()), 0);
        self.limiter.spend(nodes)
    }

    /// Adds solutions, or says that there are enough.
    #[inline]
    pub fn found(&mut self, solutions: u64) -> Result<(), StopReason> {
        self.solutions += u128::from(solutions);
        let SharedLimits { most_solutions: Some(most), found, .. } = self.shared else {
            return Ok(());
        };
        if found.fetch_add(solutions, Ordering::Relaxed).saturating_add(solutions) < *most {
            return Ok(());
        }
        self.limiter.exhaust();
        Err(StopReason::Solutions)
    }
}

/// The limits that all the threads of a count keep to together.
pub(super) struct SharedLimits {
    pub clock: Limiter,
    /// The first thread to stop stops the rest.
    pub stop: CancelToken,
    /// The expansions that no thread has drawn yet. Threads work at different speeds, so even
    /// shares would let the fastest stop the count with most of its budget unspent.
    pub expansions: Mutex<u64>,
    pub threads: u64,
    pub most_solutions: Option<u64>,
    /// The solutions so far, if they are limited.
    pub found: AtomicU64,
}

impl SharedLimits {
    /// A small part of what is left once `overdraft` is paid; 0 if nothing is.
    fn draw(&self, overdraft: u64) -> u64 {
        let mut left = self.expansions.lock().unwrap_or_else(PoisonError::into_inner);
        *left = left.saturating_sub(overdraft);
        let part = left.div_ceil(64 * self.threads);
        *left -= part;
        part
    }
}
