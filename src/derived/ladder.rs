//! Tables that grow with the need for them.
//!
//! Nobody knows beforehand whether a table will repay its building. So each size has a price in nodes
//! searched, about what building it takes, and is built once the search has cost that much. Neither
//! then takes more than a few times as long as the other. Nodes are counted, not seconds, so that a
//! run repeats.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::check::Tests;
use super::puzzle::Puzzle;
use super::{Builder, Databases, DeriveError};
use crate::Cache;
use crate::search::Limiter;

/// The memory for each size of tables. The default size is among them, so its cache serves too.
const SIZES: [usize; 8] = [1 << 16, 1 << 18, 1 << 20, 1 << 22, 1 << 24, 1 << 26, 1 << 28, 1 << 30];
/// The bytes that are loaded from the cache in the time of one node.
const BYTES_LOADED: u64 = 128;

/// What the searches that share tables have in common.
#[derive(Clone, Default)]
pub(crate) struct Ladder {
    /// `None` for all cores.
    pub threads: Option<usize>,
    pub cache: Option<(Cache, String)>,
    shared: Arc<Mutex<Shared>>,
}

/// The state of the latest puzzle.
#[derive(Default)]
struct Shared {
    fingerprint: String,
    work: u64,
    /// How many sizes in a row were of no use.
    misses: u32,
    latest: Option<(usize, Databases)>,
}

/// Samples a puzzle, and tests it.
type Observe<'a, 'p> = &'a dyn Fn(Tests, &mut Limiter) -> Result<Puzzle<'p>, DeriveError>;

/// One search's way up a ladder.
pub(crate) struct Climb {
    ladder: Ladder,
    /// The puzzle's fingerprint, and the sizes that are in the cache.
    known: Option<(String, Vec<usize>)>,
    size: usize,
    work_counted: u64,
    has_built: bool,
}

impl Climb {
    pub fn new(ladder: &Ladder) -> Self {
        Self { ladder: ladder.clone(), known: None, size: 0, work_counted: 0, has_built: false }
    }

    /// The largest tables that the work so far pays for, with their size, if they are larger than the last.
    pub fn next(
        &mut self,
        puzzle: Observe<'_, '_>,
        work: u64,
        mut limiter: Limiter,
    ) -> Result<Option<(usize, Databases)>, DeriveError> {
        let mut builder = Builder::new();
        if let Some(threads) = self.ladder.threads {
            builder = builder.threads(threads);
        }
        if let Some((cache, edition)) = &self.ladder.cache {
            builder = builder.cache(cache.clone(), edition);
        }
        let (fingerprint, cached) = match &mut self.known {
            Some(known) => known,
            unknown => {
                let puzzle = puzzle(Tests::None, &mut limiter)?;
                limiter.poll()?;
                unknown.insert((puzzle.fingerprint(), builder.cached_sizes(&puzzle, &SIZES)))
            }
        };
        // The lock makes other searches wait for tables that they can share.
        let mut shared = self.ladder.lock();
        if shared.fingerprint != *fingerprint {
            *shared = Shared { fingerprint: fingerprint.clone(), ..Shared::default() };
        }
        shared.work += work - std::mem::replace(&mut self.work_counted, work);
        let at_hand = shared.latest.as_ref().map_or(0, |latest| latest.0);
        // Two sizes often choose the same patterns, so the first miss says nothing.
        let doubt = 4_u64.saturating_pow(shared.misses.saturating_sub(1));
        let price = |size: usize| match size {
            _ if size == at_hand => 0,
            _ if cached.contains(&size) => size as u64 / BYTES_LOADED,
            _ => (size as u64).saturating_mul(doubt),
        };
        let is_due = |&size: &usize| size <= limiter.memory / 2 && price(size) <= shared.work;
        let Some(size) = SIZES.into_iter().filter(|&size| size > self.size).rfind(is_due) else {
            return Ok(None);
        };
        if let Some((_, earlier)) = &shared.latest {
            builder = builder.reusing(earlier);
        }
        let databases =
            builder.memory(size).databases(&puzzle(Tests::All, &mut limiter)?, limiter)?;
        self.has_built = size > at_hand;
        // No larger size can do better than one table of all the pieces.
        self.size = if databases.is_exact { usize::MAX } else { size };
        if self.has_built {
            shared.latest = Some((size, databases.clone()));
        }
        Ok(Some((size, databases)))
    }

    /// Learns whether the last tables were of use. Those that are not make the next ones dearer.
    pub fn note_use(&mut self, is_used: bool) {
        let mut shared = self.ladder.lock();
        shared.misses = if is_used { 0 } else { shared.misses + u32::from(self.has_built) };
    }
}

impl Ladder {
    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
