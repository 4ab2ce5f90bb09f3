//! How depth-first strategies avoid going round in circles.

use crate::{SearchError, Shape};

/// How a strategy recognises a state that it has met before. Each strategy chooses by the
/// problem's [`Shape`] unless told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cycles {
    /// Remember every state. It finds all duplicates, and memory is no longer linear.
    Table,
    /// Compare each state with those on its own path.
    Path,
    /// Only skip moves that undo the last. It is the fastest, and follows any longer cycle.
    Undo,
}

impl Cycles {
    /// The cheapest check that keeps memory linear and the search finite.
    pub(super) fn linear(shape: Shape) -> Self {
        if shape.is_tree || shape.is_undo_sufficient { Self::Undo } else { Self::Path }
    }

    /// Whether a strategy that forgets nodes, and so can keep no table, must check its path.
    pub(super) fn needs_path(chosen: Option<Self>, shape: Shape) -> Result<bool, SearchError> {
        match chosen.unwrap_or(Self::linear(shape)) {
            Self::Table => Err(SearchError::Unsupported(
                "RBFS and SMA* keep no table: check cycles by path or by undo",
            )),
            cycles => Ok(cycles == Self::Path),
        }
    }
}
