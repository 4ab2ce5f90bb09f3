//! The nodes whose children are made before their turn, and who makes them.

use std::sync::Arc;

use super::budget::Limiter;
use super::calls::Guide;
use super::node::{Child, NodeId};
use super::portion::{Family, Hint, Portion, Preparation, Pruning};
use super::tree::Tree;
use crate::Problem;

/// How many nodes a batch has at least and at most, and each of its portions.
#[derive(Clone, Copy)]
pub(crate) struct Sizes {
    pub least: usize,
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
    /// The calling thread runs `first`, and then helps.
    fn prune_during(
        &mut self,
        rule: &Pruning<'_, P>,
        portions: &mut [Portion<P>],
        first: &mut dyn FnMut(),
    );
}

pub(crate) struct Ahead<P: Problem> {
    pub(super) team: Option<Box<dyn Team<P>>>,
    /// It stays true while the team is away at work.
    pub(super) has_team: bool,
    /// What is prepared, the next portion last. A new batch always comes before the others.
    pub(super) waiting: Vec<Portion<P>>,
    pub(super) spare: Vec<Portion<P>>,
    /// The children that wait, and how many the memory limit leaves room for.
    pub(super) children: usize,
    pub(super) room: usize,
    /// Whether children are looked up only when they are taken.
    pub(super) is_lazy: bool,
    /// The node being expanded, if it was prepared, and its children's hints, the last first.
    pub(super) parent: NodeId,
    pub(super) hints: Vec<Hint<P>>,
}

impl<P: Problem> Default for Ahead<P> {
    fn default() -> Self {
        let (team, waiting, spare, hints) = Default::default();
        let parent = NodeId::NONE;
        Self {
            team,
            has_team: false,
            waiting,
            spare,
            children: 0,
            room: 0,
            is_lazy: false,
            parent,
            hints,
        }
    }
}

impl<P: Problem> Ahead<P> {
    pub(super) fn hire(&mut self, team: Option<Box<dyn Team<P>>>) {
        (self.has_team, self.team) = (team.is_some(), team);
    }

    #[inline(always)]
    pub(super) fn hint_for(&mut self, child: &Child<P>) -> Option<&mut Hint<P>> {
        let hint = self.hints.get_mut(child.later_siblings as usize);
        hint.filter(|_| child.parent == self.parent)
    }

    #[inline(always)]
    pub(super) fn drop_hints(&mut self) {
        self.hints.clear();
    }

    /// Drops all that is prepared.
    pub(super) fn clear(&mut self) {
        self.spare.extend(self.waiting.drain(..).filter(|it| it.families.is_empty()));
        self.hints.clear();
        self.children = 0;
    }

    /// The node that is prepared to be next. Those that the search has passed over are dropped.
    #[inline]
    pub(super) fn next(&mut self, tree: &Tree<P>) -> Option<NodeId> {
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
    pub(super) fn fetch_next(&self, tree: &Tree<P>) {
        if let Some(portion) = self.waiting.last().filter(|_| self.has_team && !self.is_lazy) {
            portion.hashes().for_each(|hash| tree.table.hashed.fetch(hash));
        }
    }
}
