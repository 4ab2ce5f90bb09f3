//! Counting the reachable states by depth.

use super::Limits;
use crate::space::{Layers, Rooted, Walk};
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
    let space = Rooted::at_starts(problem);
    Ok(layers(Walk::new(&space, &mut |_| {}), &limits.into())?.0)
}

/// Only steps are counted, whatever they cost.
pub(crate) fn layers<P: Problem>(
    mut walk: Walk<'_, P>,
    limits: &Limits,
) -> Result<(Exploration, Layers<P>), SearchError> {
    if limits.max_cost.is_some() {
        return Err(SearchError::Unsupported("exploring counts steps, and takes no bound on cost"));
    }
    walk.max_depth = limits.max_depth.unwrap_or(u64::MAX);
    let layers = walk.run(&limits.budget)?;
    let (states, depths) = (layers.len(), layers.sizes().collect());
    Ok((Exploration { states, depths, stop_reason: layers.stop_reason }, layers))
}
