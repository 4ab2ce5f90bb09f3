//! A layer on threads under a dominance, where whether a child is kept depends on all before it. The
//! other threads make and evaluate the children of the next nodes, while this one stores the last ones'.

use super::driver::{Driver, Halt};
use super::node::NodeId;
use super::portion::{Family, Portion, Pruning};
use crate::Problem;

/// A batch has this many portions, so that the thread which stores can share what is left of it.
const PORTIONS: usize = 8;
/// A smaller batch does not repay calling the others.
const FEWEST_NODES: usize = 32;

/// Copies of a layer's next nodes, which threads can read while the tree grows.
pub(crate) struct NextBatch<P: Problem> {
    pub nodes: usize,
    portions: Vec<Portion<P>>,
}

impl<P: Problem> Driver<'_, P> {
    /// The first of these nodes; or all, with nothing to prepare, if threads would not help.
    pub(crate) fn next_batch(&mut self, upcoming: &[NodeId]) -> NextBatch<P> {
        let may_overlap = P::HAS_DOMINANCE && !self.is_watched() && !self.may_overrun();
        let (affordable, progress) = (self.affordable_nodes(), &mut self.progress);
        let (ahead, tree) = (&mut progress.ahead, &progress.tree);
        let team = ahead.team.as_ref().filter(|_| may_overlap && tree.uses_dominance);
        let wanted = team.map_or(0, |team| team.sizes().batch.max(FEWEST_NODES).min(affordable));
        // A short layer takes a few turns too.
        let nodes = wanted.min(upcoming.len()).min(FEWEST_NODES.max(upcoming.len() / 2));
        if nodes == 0 || (nodes < FEWEST_NODES && ahead.next(tree).is_none()) {
            return NextBatch { nodes: upcoming.len(), portions: Vec::new() };
        }
        let copy = |nodes: &[NodeId]| {
            let mut portion: Portion<P> = ahead.spare.pop().unwrap_or_default();
            for &node in nodes.iter().filter(|&&node| !tree.is_done_with(node)) {
                portion.families.push_back(Family::of(node));
                let node = &tree[node];
                portion.parents.push((node.action.clone(), node.state.clone(), node.g));
            }
            portion
        };
        NextBatch {
            nodes,
            portions: upcoming[..nodes].chunks(nodes.div_ceil(PORTIONS)).map(copy).collect(),
        }
    }

    /// Prepares a batch to follow the nodes that are prepared already, which `meanwhile` expands.
    pub(crate) fn prepare_during(
        &mut self,
        NextBatch { mut portions, .. }: NextBatch<P>,
        meanwhile: &mut dyn FnMut(&mut Self) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let has_work = P::HAS_DOMINANCE && !portions.is_empty();
        let Some(mut team) = self.progress.ahead.team.take_if(|_| has_work) else {
            return meanwhile(self);
        };
        let (best, table) = (self.progress.best.as_ref(), &self.progress.tree.table);
        let (best, hasher) = (best.map(|best| best.cost), table.hasher.clone());
        let (pruning, mut ending) = (Pruning { problem: self.problem, best, hasher }, Ok(()));
        team.prune_during(&pruning, &mut portions, &mut || ending = meanwhile(self));
        let ahead = &mut self.progress.ahead;
        ahead.team = Some(team);
        ahead.children += portions.iter().map(|it| it.children.len()).sum::<usize>();
        ahead.waiting.splice(..0, portions.into_iter().rev());
        self.limiter.poll_next();
        ending
    }
}
