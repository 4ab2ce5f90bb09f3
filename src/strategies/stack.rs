//! The frontier of depth-first search.
//!
//! Each family of siblings lies together, in order, above its parent's family. A node stays where it
//! is while its subtree is searched, so nothing is copied to keep the path.

use crate::Problem;
use crate::cost::Arithmetic;
use crate::search::{Child, NodeView, Tag};

/// A node on a stack.
pub(super) struct Entry<P: Problem> {
    pub state: P::State,
    pub action: Option<P::Action>,
    pub g: P::Cost,
    pub h: P::Cost,
    pub depth: u32,
    pub id: u64,
}

impl<P: Problem> Entry<P> {
    #[inline(always)]
    pub fn new(child: Child<P>, h: P::Cost, depth: u32) -> Self {
        Self { state: child.state, action: child.action, g: child.g, h, depth, id: child.tag.id }
    }

    #[inline(always)]
    pub fn f(&self) -> P::Cost {
        self.g.saturating_sum(self.h)
    }

    #[inline(always)]
    pub fn view(&self, parent: u64) -> NodeView<'_, P> {
        NodeView {
            state: &self.state,
            action: self.action.as_ref(),
            g: self.g,
            tag: Tag { id: self.id, parent },
        }
    }

    pub fn step(&self) -> (&P::State, Option<&P::Action>) {
        (&self.state, self.action.as_ref())
    }
}

impl<P: Problem> Clone for Entry<P> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), action: self.action.clone(), ..*self }
    }
}

/// A node on the current path, and where its family ends.
#[derive(Clone, Copy)]
struct Ancestor {
    index: usize,
    family_end: usize,
}

pub(super) struct Stack<P: Problem> {
    pub nodes: Vec<Entry<P>>,
    ancestors: Vec<Ancestor>,
    /// The next node of the deepest family.
    next: usize,
    waiting: usize,
    /// How many ancestors have stayed on the path since this was last set.
    pub unchanged: usize,
}

impl<P: Problem> Default for Stack<P> {
    fn default() -> Self {
        Self { nodes: Vec::new(), ancestors: Vec::new(), next: 0, waiting: 0, unchanged: 0 }
    }
}

impl<P: Problem> Stack<P> {
    /// Takes the nodes pushed on an empty stack as the starts.
    pub fn begin(&mut self) {
        self.waiting = self.nodes.len();
    }

    /// How many nodes wait.
    pub fn len(&self) -> usize {
        self.waiting
    }

    /// Backtracks to the next waiting node. False if there is none, and the stack is then empty.
    #[inline(always)]
    pub fn advance(&mut self) -> bool {
        while self.next >= self.nodes.len() {
            let parent = self.ancestors.pop();
            self.nodes.truncate(parent.map_or(0, |parent| parent.family_end));
            self.next = parent.map_or(0, |parent| parent.index + 1);
            self.unchanged = self.unchanged.min(self.ancestors.len());
            if parent.is_none() {
                return false;
            }
        }
        true
    }

    /// The node that [`advance`](Self::advance) found.
    #[inline(always)]
    pub fn top(&self) -> &Entry<P> {
        &self.nodes[self.next]
    }

    /// Leaves the top node unexpanded.
    #[inline(always)]
    pub fn skip(&mut self) {
        self.next += 1;
        self.waiting -= 1;
    }

    /// Goes down to the top node's descendants, which have been pushed from `first` on. A dive
    /// pushes several families, the deepest first, each led by the parent of the one before.
    #[inline(always)]
    pub fn descend(&mut self, mut first: usize) {
        let Some(deepest) = self.nodes.get(first).map(|node| node.depth) else {
            return self.skip();
        };
        if deepest > self.top().depth + 1 {
            self.nodes[first..].sort_by_key(|node| node.depth);
        }
        self.waiting += self.nodes.len() - first;
        loop {
            self.ancestors.push(Ancestor { index: self.next, family_end: first });
            self.waiting -= 1;
            self.next = first;
            let depth = self.nodes[first].depth;
            if depth == deepest {
                return;
            }
            first += self.nodes[first..].partition_point(|node| node.depth == depth);
        }
    }

    /// The event id of the top node's parent.
    pub fn parent_id(&self) -> u64 {
        self.ancestors.last().map_or(0, |parent| self.nodes[parent.index].id)
    }

    /// The path to the top node, from this depth on.
    pub fn path_from(&self, depth: usize) -> impl Iterator<Item = (&P::State, Option<&P::Action>)> {
        let indices =
            self.ancestors[depth..].iter().map(|ancestor| ancestor.index).chain([self.next]);
        indices.map(|index| self.nodes[index].step())
    }

    /// The waiting nodes, in the order in which they will be taken.
    pub fn waiting(&self) -> impl Iterator<Item = &Entry<P>> {
        let later = self
            .ancestors
            .iter()
            .rev()
            .map(|ancestor| &self.nodes[ancestor.index + 1..ancestor.family_end]);
        self.nodes[self.next..].iter().chain(later.flatten())
    }

    /// A stack with the same path, and every other waiting node, beginning with the first or the second.
    #[cfg(feature = "threads")]
    pub fn half(&self, mut keeps_next: bool) -> Self {
        let mut half = Self::default();
        let mut keep = |nodes: &mut Vec<Entry<P>>, waiting: &[Entry<P>]| {
            for node in waiting {
                nodes.extend(keeps_next.then(|| node.clone()));
                keeps_next = !keeps_next;
            }
        };
        for ancestor in &self.ancestors {
            let index = half.nodes.len();
            half.nodes.push(self.nodes[ancestor.index].clone());
            keep(&mut half.nodes, &self.nodes[ancestor.index + 1..ancestor.family_end]);
            half.ancestors.push(Ancestor { index, family_end: half.nodes.len() });
        }
        half.next = half.nodes.len();
        keep(&mut half.nodes, &self.nodes[self.next..]);
        half.waiting = half.nodes.len() - half.ancestors.len();
        half
    }
}
