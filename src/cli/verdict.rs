//! How a command ends.

use crate::lab::Status;

/// How a command went. With many instances, the greatest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    Answered,
    /// Proved unsolvable, or a fault was found.
    Refuted,
    Stopped,
    Bad,
}

impl Verdict {
    pub fn exit_code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::Refuted => 1,
            Self::Bad => 2,
            Self::Stopped => 3,
        }
    }

    pub fn answered_if(is_complete: bool) -> Self {
        if is_complete { Self::Answered } else { Self::Stopped }
    }

    pub fn of(status: Status) -> Self {
        match status {
            Status::Solved => Self::Answered,
            Status::Unsolvable => Self::Refuted,
            Status::Stopped => Self::Stopped,
        }
    }
}
