//! A node of a strategy that keeps its own, outside the driver's tree.

use crate::cost::Arithmetic;
use crate::search::{Child, Driver, Halt, NodeView, Solution, SolutionOf, Tag};
use crate::{Cost, Problem};

pub(crate) struct Entry<P: Problem> {
    pub state: P::State,
    pub action: Option<P::Action>,
    pub g: P::Cost,
    pub h: P::Cost,
    pub depth: u32,
    pub tag: Tag,
}

impl<P: Problem> Entry<P> {
    /// A child with its estimate, unless it is a dead end.
    #[inline]
    pub fn evaluate(
        child: Child<P>,
        depth: u32,
        driver: &mut Driver<'_, P>,
    ) -> Result<Option<Self>, Halt> {
        let (estimate, Child { state, action, g, tag, .. }) = (driver.evaluate(&child)?, child);
        Ok(estimate.map(|h| Self { state, action, g, h, depth, tag }))
    }

    /// The same for a successor of this node, in an informed search that nobody observes.
    #[inline(always)]
    pub fn child(
        &self,
        action: P::Action,
        state: P::State,
        step: P::Cost,
        driver: &mut Driver<'_, P>,
    ) -> Result<Option<Self>, Halt> {
        let Some(g) = driver.extend(self.g, step)? else { return Ok(None) };
        driver.progress.stats.generated += 1;
        let (depth, tag) = (self.depth + 1, Tag::default());
        Ok(driver.estimate(&state)?.map(|h| Self { state, action: Some(action), g, h, depth, tag }))
    }

    #[inline(always)]
    pub fn f(&self) -> P::Cost {
        self.g.saturating_sum(self.h)
    }

    #[inline(always)]
    pub fn view(&self) -> NodeView<'_, P> {
        NodeView { state: &self.state, action: self.action.as_ref(), g: self.g, tag: self.tag }
    }

    /// Appends nodes to a path, and returns their greatest `f`.
    #[inline(never)]
    pub fn extend_path(
        path: &mut SolutionOf<P>,
        nodes: &mut dyn Iterator<Item = &Self>,
    ) -> P::Cost {
        let mut greatest_f = P::Cost::ZERO;
        for node in nodes {
            path.push(&node.state, node.action.as_ref());
            (path.cost, greatest_f) = (node.g, greatest_f.greater(node.f()));
        }
        greatest_f
    }

    /// The path through these nodes from a start, and their greatest `f`.
    pub fn path_of(nodes: &mut dyn Iterator<Item = &Self>) -> (SolutionOf<P>, P::Cost) {
        let mut path = Solution::with_capacity(nodes.size_hint().0, P::Cost::ZERO);
        let greatest_f = Self::extend_path(&mut path, nodes);
        (path, greatest_f)
    }
}

impl<P: Problem> Clone for Entry<P> {
    #[inline]
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), action: self.action.clone(), ..*self }
    }
}
