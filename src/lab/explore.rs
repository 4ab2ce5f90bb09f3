//! Counting the reachable states by depth.

use super::Limits;
use crate::search::{Child, Driver, Ending, Halt, Ledger, Meter, NodeId, Unwatched, with_driver};
use crate::{Problem, SearchError, StopReason};

/// What [`explore`] saw.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exploration {
    /// The states seen.
    pub states: u64,
    /// How many of them are first reached in 0, 1, 2… steps. If stopped, the last may be short.
    pub depths: Vec<u64>,
    /// Why some states may be unseen. `None` if the walk is complete.
    pub stop_reason: Option<StopReason>,
}

/// Walks every state that the starts reach, breadth first, through goals and dead ends alike.
///
/// ```
/// use statewalk::{Budget, FnProblem, lab};
///
/// let clock = FnProblem::new(0, |&hour| [((), (hour + 1) % 12, 1), ((), (hour + 11) % 12, 1)], |_| false);
/// assert_eq!(lab::explore(&clock, Budget::new())?.depths, [1, 2, 2, 2, 2, 2, 1]);
/// # Ok::<(), statewalk::SearchError>(())
/// ```
pub fn explore<P: Problem>(
    problem: &P,
    limits: impl Into<Limits>,
) -> Result<Exploration, SearchError> {
    let limits: Limits = limits.into();
    if limits.max_cost.is_some() {
        return Err(SearchError::Unsupported("exploring counts steps, and takes no bound on cost"));
    }
    let (mut ledger, mut meter, mut depths) =
        (Ledger::default(), Meter::new(&limits.budget), Vec::new());
    ledger.tree.prepare(false, meter.memory);
    let ending = with_driver(problem, &mut ledger, &mut meter, |driver| {
        walk(driver, limits.max_depth, &mut depths)
    });
    depths.retain(|&count| count > 0);
    let stop_reason = if let Ending::Paused(reason) = ending { Some(reason) } else { None };
    ledger.error.map_or(Ok(Exploration { states: depths.iter().sum(), depths, stop_reason }), Err)
}

/// Nodes are stored in the order in which they are reached, so the tree is its own queue.
fn walk<P: Problem>(
    driver: &mut Driver<'_, P, Unwatched>,
    max_depth: Option<u64>,
    depths: &mut Vec<u64>,
) -> Result<(), Halt> {
    depths.push(0);
    for start in driver.problem().starts() {
        let root = driver.root(start);
        depths[0] += u64::from(driver.add_if_new(root)?.is_some());
    }
    let (mut next, mut children) = (0, Vec::new());
    while let Some(&layer @ 1..) = depths.last() {
        let depth = depths.len();
        depths.push(0);
        for _ in 0..layer {
            driver.permit(0, || size_of_val(&depths[..]))?;
            let parent = NodeId(next);
            driver.problem().successors(driver.state(parent), |_, state, _| children.push(state));
            for state in children.drain(..) {
                // Only steps are counted, so a long path's cost must not overflow.
                let child = Child { parent, ..driver.root(state) };
                if driver.add_if_new(child)?.is_some() {
                    if max_depth.is_some_and(|most| depth as u64 > most) {
                        return Err(StopReason::DepthBound.into());
                    }
                    depths[depth] += 1;
                }
            }
            next += 1;
        }
    }
    Ok(())
}
