//! The stored nodes, and their codes.
//!
//! A search that never returns to an expanded node lets it be *forgotten*. Only its code stays, to
//! find duplicates, and its parent, so that the path can be made again.

use std::borrow::Cow;
use std::mem::needs_drop;
use std::ops::{Index, IndexMut};

use super::node::{Node, NodeId};
use super::parents::Parents;
use super::prefetch::prefetch;
use crate::{Cost, Problem};

pub(crate) struct Nodes<P: Problem> {
    /// Those that are not forgotten, which are the latest.
    pub(super) whole: Vec<Node<P>>,
    /// The codes of the first nodes, so that a look-up encodes no stored state again.
    codes: Vec<P::Code>,
    parents: Parents,
    /// The forgotten nodes that have no parent.
    starts: Vec<(NodeId, P::State)>,
    /// What the states and the codes own.
    pub(super) heap_bytes: usize,
}

impl<P: Problem> Default for Nodes<P> {
    fn default() -> Self {
        let (whole, codes, parents, starts) = Default::default();
        Self { whole, codes, parents, starts, heap_bytes: 0 }
    }
}

impl<P: Problem> Index<NodeId> for Nodes<P> {
    type Output = Node<P>;

    #[inline(always)]
    fn index(&self, id: NodeId) -> &Node<P> {
        &self.whole[id.index() - self.parents.len()]
    }
}

impl<P: Problem> IndexMut<NodeId> for Nodes<P> {
    #[inline(always)]
    fn index_mut(&mut self, id: NodeId) -> &mut Node<P> {
        &mut self.whole[id.index() - self.parents.len()]
    }
}

impl<P: Problem> Nodes<P> {
    pub fn clear(&mut self) {
        self.whole.clear();
        self.codes.clear();
        self.parents = Parents::default();
        self.starts.clear();
        self.heap_bytes = 0;
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.parents.len() + self.whole.len()
    }

    /// How many of the first nodes are forgotten.
    pub fn forgotten(&self) -> usize {
        self.parents.len()
    }

    /// `None` if it is forgotten.
    #[inline(always)]
    pub fn get(&self, id: NodeId) -> Option<&Node<P>> {
        self.whole.get(id.index().wrapping_sub(self.parents.len()))
    }

    #[inline(always)]
    pub fn push(&mut self, problem: &P, node: Node<P>) {
        self.heap_bytes += problem.heap_bytes(&node.state);
        self.whole.push(node);
    }

    /// Keeps a node's code, if those of all earlier nodes are kept.
    #[inline(always)]
    pub fn keep_code(&mut self, problem: &P, id: NodeId, code: P::Code) {
        if self.codes.len() == id.index() {
            // No problem says what a code owns, so it is taken to be as large as its state.
            if needs_drop::<P::Code>() {
                self.heap_bytes += problem.heap_bytes(&self[id].state).max(size_of::<P::State>());
            }
            self.codes.push(code);
        }
    }

    #[inline(always)]
    pub fn code(&self, problem: &P, id: NodeId) -> Cow<'_, P::Code> {
        match self.codes.get(id.index()) {
            Some(code) => Cow::Borrowed(code),
            None => problem.borrow_code(&self[id].state),
        }
    }

    /// No path is cheaper than a forgotten node's.
    #[inline(always)]
    pub fn g(&self, id: NodeId) -> P::Cost {
        self.get(id).map_or(P::Cost::ZERO, |node| node.g)
    }

    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.get(id).map_or_else(|| self.parents.of(id), |node| node.parent).some()
    }

    /// The state of a node that has no parent.
    pub fn start(&self, id: NodeId) -> &P::State {
        let forgotten = self.starts.iter().find(|start| start.0 == id);
        forgotten.map_or_else(|| &self[id].state, |start| &start.1)
    }

    /// Begins to fetch what a look-up of this node will read.
    #[inline(always)]
    pub fn fetch(&self, id: NodeId, by_cost: bool) {
        prefetch(&self.codes, id.index());
        if by_cost || self.codes.len() <= id.index() {
            prefetch(&self.whole, id.index().wrapping_sub(self.parents.len()));
        }
    }

    /// Forgets the nodes before `end`, once they are enough to repay moving the rest.
    pub fn forget_before(&mut self, problem: &P, end: usize) {
        const FEWEST: usize = 1 << 12;
        let count = end.saturating_sub(self.forgotten());
        // A state that is its own code would only be copied.
        let saves_nothing = self.codes.len() < end && needs_drop::<P::State>();
        if count < FEWEST.max(self.whole.len() / 4) || saves_nothing {
            return;
        }
        let last = self.forgotten().checked_sub(1).map(|last| self.parents.of(NodeId(last as u32)));
        let parents = last.into_iter().chain(self.whole[..count].iter().map(|node| node.parent));
        if !parents.is_sorted_by_key(Parents::rank) {
            return;
        }
        for Node { state, parent, .. } in self.whole.drain(..count) {
            if self.codes.len() == self.parents.len() {
                self.codes.push(problem.encode(&state));
            }
            match parent.some() {
                Some(_) => self.heap_bytes -= problem.heap_bytes(&state).min(self.heap_bytes),
                None => self.starts.push((NodeId(self.parents.len() as u32), state)),
            }
            self.parents.push(parent);
        }
    }

    /// Takes out the other nodes. None may be forgotten.
    pub fn keep_only(&mut self, problem: &P, is_kept: &[bool]) {
        keep_only(&mut self.whole, is_kept);
        keep_only(&mut self.codes, is_kept);
        let of_states: usize = self.whole.iter().map(|node| problem.heap_bytes(&node.state)).sum();
        let of_codes = of_states.max(self.codes.len() * size_of::<P::State>());
        self.heap_bytes = of_states
            + if needs_drop::<P::Code>() && !self.codes.is_empty() { of_codes } else { 0 };
    }

    /// All but the whole nodes themselves.
    pub fn other_bytes(&self) -> usize {
        size_of_val(&self.codes[..])
            + self.parents.bytes()
            + size_of_val(&self.starts[..])
            + self.heap_bytes
    }
}

pub(super) fn keep_only<T>(items: &mut Vec<T>, is_kept: &[bool]) {
    let mut is_kept = is_kept.iter();
    items.retain(|_| is_kept.next() == Some(&true));
}
