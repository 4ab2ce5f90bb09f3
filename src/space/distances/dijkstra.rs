//! Distances over steps of any cost: uniform-cost search with no goal.

use std::borrow::Cow;

use super::Rooted;
use crate::search::{Algorithm, Ending, Keep, Limiter, NodeId, Progress, Tree, with_driver};
use crate::strategies::{BestFirstSearch, LeastF};
use crate::{Cost, Problem, SearchError, StopReason};

/// Progress is reported after this many expansions.
const SLICE: u64 = 1 << 14;

/// The tree of that search. Only a node that was expanded has its final cost.
pub(in crate::space) struct Settled<P: Problem> {
    tree: Tree<Rooted<P>>,
    pub len: u64,
    /// No other state is nearer than this.
    pub radius: P::Cost,
    pub stop_reason: Option<StopReason>,
}

impl<P: Problem> Settled<P> {
    pub fn build(
        space: &Rooted<P>,
        mut limiter: Limiter,
        on_progress: &mut dyn FnMut(u64),
    ) -> Result<Self, SearchError> {
        let mut progress = Progress { skips_heuristic: true, ..Progress::default() };
        let mut search = BestFirstSearch { frontier: LeastF::new(), keep: Keep::Cheaper };
        let mut roots = space.starts().into_iter();
        let stop_reason = loop {
            let mut slice = limiter.share(limiter.remaining().min(SLICE), limiter.memory);
            let ending = with_driver(space, &mut progress, &mut slice, &mut |driver| {
                roots.try_for_each(|root| search.start(driver.root(root), driver))?;
                search.resume(driver)
            });
            limiter.settle(&slice);
            on_progress(progress.stats.expanded);
            match ending {
                Ending::Paused(StopReason::Expansions) if limiter.remaining() > 0 => {}
                Ending::Paused(reason) => break Some(reason),
                _ => break None,
            }
        };
        let (len, radius) = (progress.stats.expanded, progress.layer.unwrap_or(P::Cost::ZERO));
        progress.error.map_or(Ok(Self { tree: progress.tree, len, radius, stop_reason }), Err)
    }

    #[inline]
    fn node(&self, space: &Rooted<P>, state: &P::State) -> Option<NodeId> {
        self.tree.node_for(space, state).filter(|&node| self.tree.is_closed(node))
    }

    #[inline]
    pub fn get(&self, space: &Rooted<P>, state: &P::State) -> Option<P::Cost> {
        Some(self.tree[self.node(space, state)?].g)
    }

    pub fn way_to_root(&self, space: &Rooted<P>, state: &P::State) -> Option<Vec<P::State>> {
        Some(
            self.tree
                .ancestry(self.node(space, state)?)
                .map(|node| self.tree[node].state.clone())
                .collect(),
        )
    }

    pub fn iter(&self) -> impl Iterator<Item = (&P::State, P::Cost)> {
        let closed =
            (0..self.tree.len() as u32).map(NodeId).filter(|&node| self.tree.is_closed(node));
        closed.map(|node| (&self.tree[node].state, self.tree[node].g))
    }

    pub fn bytes(&self) -> usize {
        self.tree.bytes()
    }
}

impl<P: Problem> Problem for Rooted<P> {
    type State = P::State;
    type Code = P::Code;
    /// Paths are replayed, so no node spends memory on one.
    type Action = ();
    type Cost = P::Cost;

    fn start(&self) -> P::State {
        self.problem.start()
    }

    fn starts(&self) -> Vec<P::State> {
        self.roots.clone()
    }

    fn is_goal(&self, _: &P::State) -> bool {
        false
    }

    #[inline(always)]
    fn successors(&self, state: &P::State, mut emit: impl FnMut((), P::State, P::Cost)) {
        match self.backward {
            None => self.problem.successors(state, |_, next, cost| emit((), next, cost)),
            Some(predecessors) => {
                predecessors(&self.problem, state, &mut |earlier, cost| emit((), earlier, cost))
            }
        }
    }

    fn encode(&self, state: &P::State) -> P::Code {
        self.problem.encode(state)
    }

    #[inline(always)]
    fn borrow_code<'s>(&self, state: &'s P::State) -> Cow<'s, P::Code> {
        self.problem.borrow_code(state)
    }

    #[inline(always)]
    fn number(&self, code: &P::Code) -> Option<usize> {
        self.problem.number(code)
    }

    #[inline(always)]
    fn heap_bytes(&self, state: &P::State) -> usize {
        self.problem.heap_bytes(state)
    }
}
