//! What a look-up in the table asks, and what it finds.

use super::node::NodeId;
use super::table::Slot;
use crate::Problem;

/// Whether a node's state is known already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Known {
    No,
    /// By a path that is at least as good.
    AsGood,
    /// Only by paths that are worse in some way; this is the latest.
    Worse(NodeId),
    /// Perhaps not, but this node dominates it.
    Dominated(NodeId),
}

impl Known {
    /// Whether the path is of no use.
    #[inline(always)]
    pub fn is_beaten(self) -> bool {
        matches!(self, Self::AsGood | Self::Dominated(_))
    }
}

/// How a state was reached.
#[derive(Clone, Copy)]
pub(crate) struct Arrival<C> {
    pub g: C,
    pub depth: u32,
    /// `NONE` if there is none in the tree.
    pub parent: NodeId,
}

/// What a look-up found, and where.
pub(crate) struct Lookup<P: Problem> {
    pub known: Known,
    pub(super) slot: Slot,
    /// The state's code, if it had to be made.
    pub code: Option<P::Code>,
}
