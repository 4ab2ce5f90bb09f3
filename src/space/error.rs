//! A problem that has failed may have said anything, so no answer that rests on it is given.

use crate::{Problem, SearchError};

#[inline(always)]
pub(crate) fn unless_failed(problem: &impl Problem) -> Result<(), SearchError> {
    if problem.has_failed() { Err(SearchError::ProblemFailed) } else { Ok(()) }
}
