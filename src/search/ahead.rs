//! Looking ahead: the nodes that will be expanded next are [prepared](Portion) in a batch.
//!
//! The strategy still takes its nodes one at a time and in its own order, so the answer and the
//! counts are those of a search that does not look ahead, on any number of threads.

use std::mem;
use std::sync::Arc;

use super::budget::Limiter;
use super::driver::Driver;
use super::node::{Child, NodeId};
use super::portion::{Family, Hint, Portion, Preparation};
use super::stages::Guide;
use super::tree::Tree;
use crate::Problem;

/// The nodes of a batch on one thread, whose children are enough to keep the memory busy.
const ALONE: Sizes = Sizes { batch: 32, portion: 32 };

/// How many nodes a batch has at most, and each of its portions.
#[derive(Clone, Copy)]
pub(crate) struct Sizes {
    pub batch: usize,
    pub portion: usize,
}

/// A batch, and what preparing it needs.
#[cfg_attr(not(feature = "threads"), expect(dead_code, reason = "there is no team"))]
pub(crate) struct Batch<'a, P: Problem> {
    pub(super) problem: &'a P,
    pub(super) tree: &'a Tree<P>,
    pub(super) portions: &'a mut [Portion<P>],
    pub(super) preparation: Preparation,
    /// `None` if no estimates are wanted.
    pub(super) guide: Option<&'a Option<Arc<dyn Guide<P>>>>,
    pub(super) limiter: &'a Limiter,
}

/// Threads that prepare batches. It is a trait so that only those who ask for them need `Sync`.
pub(crate) trait Team<P: Problem>: Send {
    fn sizes(&self) -> Sizes;
    fn prepare(&mut self, batch: Batch<'_, P>);
}

pub(crate) struct Ahead<P: Problem> {
    pub(super) team: Option<Box<dyn Team<P>>>,
    /// What is prepared, the next portion last. A new batch always comes before the others.
    waiting: Vec<Portion<P>>,
    spare: Vec<Portion<P>>,
    /// The children that wait, and how many the memory limit leaves room for.
    children: usize,
    pub(super) room: usize,
    /// Whether children are looked up only when they are taken.
    pub(super) is_lazy: bool,
    /// The node being expanded, if it was prepared, and its children's hints, the last first.
    parent: NodeId,
    hints: Vec<Hint<P>>,
}

impl<P: Problem> Default for Ahead<P> {
    fn default() -> Self {
        let (team, waiting, spare, hints) = Default::default();
        let parent = NodeId::NONE;
        Self { team, waiting, spare, children: 0, room: 0, is_lazy: false, parent, hints }
    }
}

impl<P: Problem> Ahead<P> {
    #[inline(always)]
    pub(super) fn hint_for(&mut self, child: &Child<P>) -> Hint<P> {
        let hint = self.hints.get_mut(child.later_siblings as usize);
        hint.filter(|_| child.parent == self.parent).map(mem::take).unwrap_or_default()
    }

    #[inline(always)]
    pub(super) fn drop_hints(&mut self) {
        self.hints.clear();
    }

    /// The node that is prepared to be next. Those that the search has passed over are dropped.
    #[inline]
    fn next(&mut self, tree: &Tree<P>) -> Option<NodeId> {
        loop {
            let portion = self.waiting.last_mut()?;
            match portion.families.front().copied() {
                Some(Family { node, children, .. }) if tree.is_done_with(node) => {
                    portion.families.pop_front();
                    portion.children.drain(..children);
                    portion.hints.drain(..children);
                    self.children -= children;
                }
                Some(family) => return Some(family.node),
                None => {
                    self.spare.extend(self.waiting.pop());
                    self.fetch_next(tree);
                }
            }
        }
    }

    /// Another core may have prepared the next portion, or this one long ago.
    fn fetch_next(&self, tree: &Tree<P>) {
        if let Some(portion) = self.waiting.last().filter(|_| self.team.is_some() && !self.is_lazy)
        {
            tree.fetch_ahead(portion.hashes());
        }
    }
}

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
        if self.may_look_ahead() && self.progress.ahead.next(&self.progress.tree) != Some(node) {
            self.prepare(node, &mut upcoming(), Preparation::DropDuplicates);
        }
    }

    /// An observer must see every duplicate.
    #[inline(always)]
    pub(super) fn may_look_ahead(&self) -> bool {
        let (ahead, table) = (&self.progress.ahead, &self.progress.tree.table);
        (ahead.team.is_some() || (table.hashed.is_large() && !ahead.is_lazy)) && !self.is_watched()
    }

    #[inline(never)]
    fn prepare(
        &mut self,
        node: NodeId,
        upcoming: &mut dyn Iterator<Item = NodeId>,
        preparation: Preparation,
    ) {
        let width = 1 + (self.progress.stats.generated / self.expanded().max(1)) as usize;
        let (progress, limiter) = (&mut self.progress, &self.limiter);
        let (ahead, tree) = (&mut progress.ahead, &progress.tree);
        let sizes = ahead.team.as_ref().map_or(ALONE, |team| team.sizes());
        let affordable = ahead.room.saturating_sub(ahead.children) / width;
        let most =
            sizes.batch.min(affordable).min(limiter.remaining().try_into().unwrap_or(usize::MAX));
        let (prepared, first) = (ahead.next(tree), ahead.waiting.len());
        let unprepared = upcoming.take_while(|&next| Some(next) != prepared);
        let nodes = [node].into_iter().chain(unprepared.take(most.saturating_sub(1)));
        let mut families = nodes.map(|node| Family { node, children: 0, duplicates: 0 }).peekable();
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

    /// Closes a node, and makes its prepared children the successors that come next. A strategy that
    /// does not look ahead has each node prepared alone. False if the node cannot be prepared.
    #[inline(never)]
    pub(super) fn take_prepared(&mut self, node: NodeId) -> bool {
        if self.progress.ahead.next(&self.progress.tree) != Some(node) {
            self.prepare(node, &mut std::iter::empty(), Preparation::Encode);
            if self.progress.ahead.next(&self.progress.tree) != Some(node) {
                return false;
            }
        }
        self.close(node);
        let (stats, ahead) = (&mut self.progress.stats, &mut self.progress.ahead);
        if let Some(portion) = ahead.waiting.last_mut()
            && let Some(Family { children, duplicates, .. }) = portion.families.pop_front()
        {
            self.progress.successors.extend(portion.children.drain(..children));
            ahead.hints.extend(portion.hints.drain(..children).rev());
            (ahead.parent, ahead.children) = (node, ahead.children - children);
            stats.generated += duplicates as u64;
            stats.duplicates += duplicates as u64;
            self.progress.children_back += duplicates as u64;
        }
        true
    }
}
