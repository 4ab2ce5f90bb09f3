//! Distances over steps of any cost: uniform-cost search with no goal.

use super::rooted::Rooted;
use super::{Distances, Store};
use crate::search::{Algorithm, Ending, Limiter, Progress, with_driver};
use crate::space::error::unless_failed;
use crate::strategies::{AStarSearch, Unweighted};
use crate::{Cost, Problem, SearchError, StopReason};

/// Progress is reported after this many expansions.
const SLICE: u64 = 1 << 14;

pub(super) fn dijkstra<P: Problem>(
    space: Rooted<P>,
    mut limiter: Limiter,
    on_progress: &mut dyn FnMut(u64),
) -> Result<Distances<P>, SearchError> {
    let mut progress = Progress { skips_heuristic: true, ..Progress::default() };
    let mut search = AStarSearch::new(Unweighted(P::Cost::ZERO));
    let mut roots = space.starts().into_iter();
    let stop_reason = loop {
        let mut slice = limiter.share(limiter.remaining().min(SLICE), limiter.memory);
        let ending = with_driver(&space, &mut progress, &mut slice, &mut |driver| {
            roots.try_for_each(|root| search.start(driver.root(root), driver))?;
            search.resume(driver)
        });
        unless_failed(&space)?;
        limiter.settle(&slice);
        on_progress(progress.stats.expanded);
        match ending {
            Ending::Paused(StopReason::Expansions) if limiter.remaining() > 0 => {}
            Ending::Paused(reason) => break Some(reason),
            _ => break None,
        }
    };
    let (len, radius) = (progress.stats.expanded, progress.layer.unwrap_or(P::Cost::ZERO));
    progress.error.map_or(Ok(()), Err)?;
    Ok(Distances { space, store: Store::Settled(progress.tree), len, radius, stop_reason })
}
