//! Why a request has no answer.

use crate::constraint::CountError;
use crate::{InputError, SearchError, StopReason};

/// Why a request has no answer. A search that a limit stops has one, which says so.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// The instance, a name or a setting was refused.
    #[error(transparent)]
    Input(#[from] InputError),
    /// Preparing the problem was given up at the time limit.
    #[error("{0}, at the time limit; run once without --time-limit to let that finish")]
    OutOfTime(InputError),
    /// The same, at the memory limit.
    #[error("{0}; --memory-limit allows more")]
    OutOfMemory(InputError),
    /// The problem failed, or does not suit the strategy.
    #[error(transparent)]
    Search(#[from] SearchError),
    /// A count's threads or checkpoint could not be had.
    #[error(transparent)]
    Count(#[from] CountError),
    /// The front could not take a result.
    #[error("cannot write the results: {0}")]
    Output(#[from] std::io::Error),
}

impl Failure {
    /// The limit at which preparing the problem was given up, if it was.
    pub fn limit(&self) -> Option<StopReason> {
        match self {
            Self::OutOfTime(_) => Some(StopReason::Time),
            Self::OutOfMemory(_) => Some(StopReason::Memory),
            _ => None,
        }
    }
}

pub(crate) fn refuse<T>(message: impl ToString) -> Result<T, Failure> {
    Err(InputError::new(message).into())
}
