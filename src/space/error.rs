//! Why a question about a space has no answer.

use crate::{Problem, SearchError, StopReason};

/// Why a question about paths has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PathsError {
    /// The problem has a fault.
    #[error(transparent)]
    Search(#[from] SearchError),
    /// The budget was spent first.
    #[error("{0}")]
    Stopped(StopReason),
    /// There are 2¹²⁸ paths or more.
    #[error("there are too many cheapest paths for a count of 128 bits")]
    Overflow,
    /// Moves that cost nothing form cycles, with millions of loopless ways through them.
    #[error("free moves form cycles with too many ways through them to count")]
    FreeCycles,
}

/// A problem that has failed may have said anything, so no answer that rests on it is given.
#[inline(always)]
pub(crate) fn unless_failed(problem: &impl Problem) -> Result<(), SearchError> {
    if problem.has_failed() { Err(SearchError::ProblemFailed) } else { Ok(()) }
}
