//! Why a heuristic could not be derived.

use crate::space::check::Fault;
use crate::{SearchError, StopReason};

/// Why a heuristic could not be derived.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum DeriveError {
    /// The problem breaks a contract, so the tables might overestimate.
    #[error("the derived heuristic would be unsound ({fault}): {detail}")]
    Unsound {
        /// Which one.
        fault: Fault,
        /// The particulars.
        detail: String,
    },
    /// The pieces or the named patterns make no sense.
    #[error("{0}")]
    Invalid(String),
    /// The budget was spent first.
    #[error("the tables were not finished: {0}")]
    Stopped(StopReason),
    /// The abstract problem could not be searched.
    #[error(transparent)]
    Search(#[from] SearchError),
}

impl DeriveError {
    pub(super) fn unsound(fault: Fault, detail: impl ToString) -> Self {
        Self::Unsound { fault, detail: detail.to_string() }
    }
}

impl From<StopReason> for DeriveError {
    fn from(reason: StopReason) -> Self {
        Self::Stopped(reason)
    }
}
