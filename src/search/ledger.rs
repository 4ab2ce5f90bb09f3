//! What the driver remembers between runs.

use super::{SearchError, Solution, SolutionOf, Stats, StopReason, Tree};
use crate::cost::Arithmetic;
use crate::{Cost, Problem, Shape};

pub(crate) struct Ledger<P: Problem> {
    pub stats: Stats,
    pub tree: Tree<P>,
    pub shape: Shape,
    /// Whether estimates may prune and bound.
    pub informed: bool,
    pub max_depth: u32,
    pub max_cost: P::Cost,
    /// Starts that the algorithm has not been given yet, the last first.
    pub starts: Vec<P::State>,
    pub least_start_h: Option<P::Cost>,
    /// The least `f` of any node that might lead to a goal and will never be searched, and the
    /// reason for the first such cut.
    pub cut: Option<(P::Cost, StopReason)>,
    pub best: Option<SolutionOf<P>>,
    pub solutions: u64,
    pub closest_h: Option<P::Cost>,
    /// The path to the least `h`, for algorithms that do not keep their nodes in the tree.
    pub closest: Option<SolutionOf<P>>,
    pub error: Option<SearchError>,
    pub last_id: u64,
    /// The amount of work at which the tree is next grown and weighed.
    pub next_audit: u64,
}

impl<P: Problem> Default for Ledger<P> {
    fn default() -> Self {
        Self {
            stats: Stats::default(),
            tree: Tree::default(),
            shape: Shape::new(),
            informed: false,
            max_depth: u32::MAX,
            max_cost: P::Cost::GREATEST,
            starts: Vec::new(),
            least_start_h: None,
            cut: None,
            best: None,
            solutions: 0,
            closest_h: None,
            closest: None,
            error: None,
            last_id: 0,
            next_audit: 0,
        }
    }
}

impl<P: Problem> Ledger<P> {
    #[inline]
    pub fn has_cost_bound(&self) -> bool {
        self.max_cost < P::Cost::GREATEST
    }

    /// The bound that a node is past, if any.
    #[inline]
    pub fn broken_bound(&self, f: P::Cost, depth: u32) -> Option<StopReason> {
        if self.max_cost.is_cheaper_than(f) {
            Some(StopReason::CostBound)
        } else {
            (depth > self.max_depth).then_some(StopReason::DepthBound)
        }
    }

    pub fn record_cut(&mut self, f: P::Cost, reason: StopReason) {
        let (least, _) = self.cut.get_or_insert((f, reason));
        *least = least.lesser(f);
    }

    /// Whether a node with this `f` could lead to a cheaper solution than the best so far.
    #[inline]
    pub fn could_improve(&self, f: P::Cost) -> bool {
        self.best.as_ref().is_none_or(|best| f.is_cheaper_than(best.cost))
    }

    /// Whether `h` is the least so far. If so, it is remembered as that.
    #[inline]
    pub fn is_closest(&mut self, h: P::Cost) -> bool {
        let is_closest = self.closest_h.is_none_or(|least| h < least);
        if is_closest {
            self.closest_h = Some(h);
        }
        is_closest
    }

    /// Replaces the closest path from its state number `shared` on. Copying only the new part keeps
    /// a long descent linear.
    pub fn replace_closest<'n>(
        &mut self,
        shared: usize,
        rest: impl Iterator<Item = (&'n P::State, Option<&'n P::Action>)>,
        cost: P::Cost,
    ) where
        P: 'n,
    {
        let path = self.closest.get_or_insert_with(|| Solution::along(std::iter::empty(), cost));
        path.states.truncate(shared);
        path.actions.truncate(shared.saturating_sub(1));
        path.extend(rest);
        path.cost = cost;
    }

    /// Combines what the algorithm has proved of the nodes that it keeps with what was cut.
    pub fn lower_bound(&self, of_algorithm: Option<P::Cost>) -> P::Cost {
        let mut bound = of_algorithm.unwrap_or(P::Cost::ZERO);
        if let Some((least_cut, _)) = self.cut {
            bound = bound.lesser(least_cut);
        }
        bound = bound.greater(self.least_start_h.unwrap_or(P::Cost::ZERO));
        self.best.as_ref().map_or(bound, |best| bound.lesser(best.cost))
    }
}
