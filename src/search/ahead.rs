//! Looking ahead: the nodes that will be expanded next are prepared in a batch.
//!
//! The strategy still takes its nodes one at a time and in its own order, so the answer and the
//! counts are those of a search that does not look ahead, on any number of threads.

use std::iter::{empty, once};

use smallvec::SmallVec;

use super::batch::{Batch, Sizes};
use super::driver::Driver;
use super::node::NodeId;
use super::portion::{Family, Hint, Preparation};
use super::progress::Progress;
use crate::Problem;

/// The nodes of a batch on one thread, whose children are enough to keep the memory busy.
const ALONE: Sizes = Sizes { least: 4, batch: 32, portion: 32 };
/// About this many of the latest nodes are still in the cache.
const RECENT: usize = 1 << 12;

impl<P: Problem> Driver<'_, P> {
    /// Names the node that is about to be expanded, and those that will probably follow, in order.
    /// Their children are then made early: on the strategy's [threads](crate::OnThreads), or so that
    /// look-ups in a large table overlap. A wrong guess costs only time.
    ///
    /// A child whose state is known by a path as good may be counted as a duplicate and not given.
    #[inline(always)]
    pub fn look_ahead<I>(&mut self, node: NodeId, upcoming: impl FnOnce() -> I)
    where
        I: Iterator<Item = NodeId>,
    {
        let Progress { ahead, tree, .. } = &self.progress;
        if ahead.is_lazy && ahead.team.is_none() && node.index() + RECENT < tree.len() {
            // This node has waited long, so the next is probably out of the cache too.
            upcoming().next().inspect(|&next| tree.nodes.fetch(next, true));
        } else if self.may_look_ahead()
            && self.progress.ahead.next(&self.progress.tree) != Some(node)
        {
            self.prepare(node, &mut upcoming(), self.preparation());
        }
    }

    /// What can be done early for a strategy that looks ahead.
    fn preparation(&self) -> Preparation {
        let progress = &self.progress;
        match progress.tree.uses_dominance {
            // Whether a child counts as dominated or as a duplicate depends on those before it.
            true => Preparation::Encode,
            false => Preparation::DropDuplicates {
                by_cost: !progress.forgets_expanded || progress.has_cost_bound(),
            },
        }
    }

    /// Whether estimates that are made with no look at the clock could overrun a limit.
    pub(super) fn may_overrun(&self) -> bool {
        !self.progress.pace.is_quick() && self.limiter.can_interrupt()
    }

    /// How many more nodes' children the memory limit leaves room for.
    pub(super) fn affordable_nodes(&self) -> usize {
        let width = 1 + (self.generated() / self.expanded().max(1)) as usize;
        self.progress.ahead.room.saturating_sub(self.progress.ahead.children) / width
    }

    /// An observer must see every duplicate.
    #[inline(always)]
    pub(super) fn may_look_ahead(&self) -> bool {
        let (ahead, table) = (&self.progress.ahead, &self.progress.tree.table);
        (ahead.has_team || (!ahead.is_lazy && table.hashed.is_large())) && !self.is_watched()
    }

    #[inline(never)]
    fn prepare(
        &mut self,
        node: NodeId,
        upcoming: &mut dyn Iterator<Item = NodeId>,
        preparation: Preparation,
    ) {
        let (affordable, progress, limiter) =
            (self.affordable_nodes(), &mut self.progress, &self.limiter);
        let (ahead, tree) = (&mut progress.ahead, &progress.tree);
        let sizes = ahead.team.as_ref().map_or(ALONE, |team| team.sizes());
        let (prepared, first) = (ahead.next(tree), ahead.waiting.len());
        let mut nodes = once(node).chain(upcoming.take_while(|&next| Some(next) != prepared));
        let fewest: SmallVec<[NodeId; 16]> = nodes.by_ref().take(sizes.least).collect();
        if fewest.len() < sizes.least {
            return;
        }
        let most = limiter.remaining().min(sizes.batch.min(affordable) as u64).max(1);
        let nodes = fewest.into_iter().chain(nodes).take(most as usize);
        let mut families = nodes.map(Family::of).peekable();
        while families.peek().is_some() {
            let mut portion = ahead.spare.pop().unwrap_or_default();
            portion.families.extend(families.by_ref().take(sizes.portion));
            ahead.waiting.push(portion);
        }
        let (problem, portions) = (self.problem, &mut ahead.waiting[first..]);
        let is_looked_up = !ahead.is_lazy && !progress.shape.is_tree;
        let preparation = if is_looked_up { preparation } else { Preparation::Generate };
        let guide = (!progress.skips_heuristic).then_some(&progress.guide);
        match &mut ahead.team {
            Some(team) => {
                team.prepare(Batch { problem, tree, portions, preparation, guide, limiter })
            }
            None => portions.iter_mut().for_each(|it| it.prepare(problem, tree, preparation)),
        }
        ahead.waiting[first..].reverse();
        ahead.children += ahead.waiting[first..].iter().map(|it| it.children.len()).sum::<usize>();
        ahead.fetch_next(tree);
        if ahead.team.is_some() {
            // The batch may have been slow.
            self.limiter.poll_next();
        }
    }

    /// Encodes all the successors before any is looked up, so that the table is fetched meanwhile.
    #[inline(never)]
    pub(super) fn encode_successors(&mut self) {
        let Progress { ahead, tree, successors, parent, .. } = &mut self.progress;
        ahead.parent = parent.0;
        ahead.hints.extend(successors.iter().rev().map(|(_, state, _)| Hint {
            encoded: Some(tree.encode(self.problem, state)),
            estimate: None,
        }));
    }

    /// Closes a node, and makes its prepared children the successors that come next. A strategy that
    /// does not look ahead has each slow node prepared alone. False if the node is not prepared.
    #[inline(never)]
    pub(super) fn take_prepared(&mut self, node: NodeId) -> bool {
        if self.progress.ahead.next(&self.progress.tree) != Some(node) {
            self.prepare(node, &mut empty(), Preparation::Encode);
            if self.progress.ahead.next(&self.progress.tree) != Some(node) {
                return false;
            }
        }
        self.close(node);
        let (stats, ahead) = (&mut self.progress.stats, &mut self.progress.ahead);
        if let Some(portion) = ahead.waiting.last_mut()
            && let Some(Family { children, duplicates, pruned, .. }) = portion.families.pop_front()
        {
            self.progress.successors.extend(portion.children.drain(..children));
            ahead.hints.extend(portion.hints.drain(..children).rev());
            (ahead.parent, ahead.children) = (node, ahead.children - children);
            stats.generated += (duplicates + pruned) as u64;
            stats.evaluated += pruned as u64;
            stats.duplicates += duplicates as u64;
            self.progress.children_back += (duplicates + pruned) as u64;
        }
        true
    }
}
