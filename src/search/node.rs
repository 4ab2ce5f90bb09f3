//! A node of the search tree, before it is stored and after.

use super::event::{NodeView, Tag};
use crate::Problem;
use crate::cost::Arithmetic;

/// A node stored by a [`Driver`](super::Driver), and valid only with it. Later nodes have greater ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(crate) u32);

impl NodeId {
    pub(crate) const NONE: Self = Self(u32::MAX);

    #[inline]
    pub(crate) fn some(self) -> Option<Self> {
        (self != Self::NONE).then_some(self)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A start or a successor that is not stored yet.
pub struct Child<P: Problem> {
    pub(crate) state: P::State,
    pub(crate) action: Option<P::Action>,
    pub(crate) g: P::Cost,
    pub(crate) parent: NodeId,
    pub(crate) later_siblings: u32,
    pub(crate) tag: Tag,
}

impl<P: Problem> Child<P> {
    /// One that the driver did not generate.
    #[inline(always)]
    pub(crate) fn new(
        state: P::State,
        action: Option<P::Action>,
        g: P::Cost,
        parent: NodeId,
    ) -> Self {
        Self { state, action, g, parent, later_siblings: u32::MAX, tag: Tag::default() }
    }

    /// Its state.
    pub fn state(&self) -> &P::State {
        &self.state
    }

    /// The node that it was generated from. `None` for a start.
    pub fn parent(&self) -> Option<NodeId> {
        self.parent.some()
    }

    /// The action that led to it. `None` for a start.
    pub fn action(&self) -> Option<&P::Action> {
        self.action.as_ref()
    }

    /// The cost of the path to it.
    pub fn g(&self) -> P::Cost {
        self.g
    }

    #[inline]
    pub(crate) fn view(&self) -> NodeView<'_, P> {
        NodeView { state: &self.state, action: self.action.as_ref(), g: self.g, tag: self.tag }
    }
}

/// A node that an algorithm keeps itself, so that it can forget it. [`Driver::evaluate`](super::Driver::evaluate)
/// makes one.
pub struct PathNode<P: Problem> {
    /// Its state.
    pub state: P::State,
    /// The action that led to it. `None` for a start.
    pub action: Option<P::Action>,
    /// The cost of the path to it.
    pub g: P::Cost,
    /// The heuristic's estimate. In an uninformed search it serves only [`Driver::is_closest`](super::Driver::is_closest).
    pub h: P::Cost,
    /// The steps from a start.
    pub depth: u32,
    pub(crate) tag: Tag,
}

impl<P: Problem> PathNode<P> {
    /// `g + h`, or the greatest cost if that does not fit.
    #[inline(always)]
    pub fn f(&self) -> P::Cost {
        self.g.saturating_sum(self.h)
    }

    #[inline(always)]
    pub(super) fn view(&self) -> NodeView<'_, P> {
        NodeView { state: &self.state, action: self.action.as_ref(), g: self.g, tag: self.tag }
    }
}

impl<P: Problem> Clone for PathNode<P> {
    #[inline]
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), action: self.action.clone(), ..*self }
    }
}

pub(crate) struct Node<P: Problem> {
    pub state: P::State,
    pub action: Option<P::Action>,
    pub g: P::Cost,
    pub parent: NodeId,
    pub mark: Mark,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mark {
    /// Not in the table.
    Unindexed,
    Open,
    /// Open, and its state was expanded by a worse path.
    Reopened,
    Closed,
    /// A better node for the same state has been stored.
    Superseded,
}
