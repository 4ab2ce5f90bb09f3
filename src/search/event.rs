//! What an observer sees.

use crate::Problem;

/// An [`Event`] of a search on `P`.
pub type EventOf<P> = Event<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

/// Something that happened to one node of the search tree.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event<S, A, C> {
    /// What happened.
    pub kind: EventKind,
    /// The node. Ids count from 1; a node made while nobody was observing has 0.
    pub id: u64,
    /// The node that it was generated from. `None` for a start.
    pub parent: Option<u64>,
    /// The node's state.
    pub state: S,
    /// The action that led to it. `None` for a start, and on the backward side.
    pub action: Option<A>,
    /// The cost of the path to it.
    pub g: C,
    /// The problem's estimate of the cost from it. `None` for a dead end.
    pub h: Option<C>,
    /// For [`EventKind::Pass`], the new limit on depth or on `g + h`. For
    /// [`EventKind::BackUp`], the new `f`, which is infinite if nothing is left below the node.
    pub threshold: Option<f64>,
    /// For [`EventKind::Dominated`], the node that beat it.
    pub beaten_by: Option<u64>,
    /// Whether the node belongs to the backward side of a bidirectional search.
    pub backward: bool,
}

/// The kinds of [`Event`]. Every node begins with `Start` or `Generate`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventKind {
    /// The node is a root of the tree.
    Start,
    /// Its successors are asked for.
    Expand,
    /// It is a successor of the node being expanded.
    Generate,
    /// It is dropped: its state is known by a path at least as good.
    Duplicate,
    /// It is kept: its state is known, but only by a worse path.
    Improve,
    /// Its state was expanded before, and is about to be expanded again.
    Reopen,
    /// It is dropped: its state is already on its own path.
    Cycle,
    /// It is dropped: the heuristic says that no goal can be reached.
    DeadEnd,
    /// It is dropped: it is past the depth or cost bound.
    Cut,
    /// It is dropped: it cannot beat the best solution so far.
    Prune,
    /// It is dropped for now: it is over this pass's threshold or outside its beam, or forgotten to save memory.
    Defer,
    /// It is thrown away for good, though it might lead to a goal.
    Discard,
    /// An iterative strategy begins a pass, from this start.
    Pass,
    /// It ends a solution.
    Goal,
    /// It now stands for the least `f` in a subtree that was forgotten, not for its own `g + h`.
    BackUp,
    /// It is dropped: another node is as cheap, and its state [dominates](crate::Dominance) this one's.
    Dominated,
}

/// A node's name in events. Both are 0 when nobody observes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tag {
    pub id: u64,
    pub parent: u64,
}

/// A node as the driver needs it, wherever a strategy stores it.
pub(crate) struct NodeView<'n, P: Problem> {
    pub state: &'n P::State,
    pub action: Option<&'n P::Action>,
    pub g: P::Cost,
    pub tag: Tag,
}

impl<P: Problem> Clone for NodeView<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: Problem> Copy for NodeView<'_, P> {}
