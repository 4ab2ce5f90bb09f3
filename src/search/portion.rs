//! The children of a few nodes, made and looked up before their turn.
//!
//! Nothing is written to the tree meanwhile, so threads can each prepare a portion. Each step is a
//! pass over all the children, so that their look-ups wait on memory together.

use std::collections::VecDeque;

use hashbrown::DefaultHashBuilder;

use super::calls::{Successor, collect};
use super::lookup::{Arrival, Known};
use super::node::NodeId;
use super::table::Encoded;
use super::tree::Tree;
#[cfg(feature = "threads")]
use crate::Cost;
use crate::Problem;
use crate::cost::{Arithmetic, is_valid};

/// What is known of a child beforehand. The driver works out whatever is missing.
pub(crate) struct Hint<P: Problem> {
    pub(super) encoded: Option<Encoded<P>>,
    /// What the heuristic returned.
    pub(super) estimate: Option<Option<P::Cost>>,
}

/// A node, and how many of the portion's children are its own.
#[derive(Clone, Copy)]
pub(super) struct Family {
    pub node: NodeId,
    pub children: usize,
    /// Its other children, whose states were known by paths as good.
    pub duplicates: usize,
    /// And those that were evaluated, and found to be of no use.
    pub pruned: usize,
}

impl Family {
    pub fn of(node: NodeId) -> Self {
        Self { node, children: 0, duplicates: 0, pruned: 0 }
    }
}

// Threads write the lengths of neighbouring portions, which must not share a cache line.
#[repr(align(128))]
pub(crate) struct Portion<P: Problem> {
    /// Each family's last action, state and `g`, where the tree cannot be read.
    pub(super) parents: Vec<Successor<P>>,
    pub(super) families: VecDeque<Family>,
    pub(super) children: VecDeque<Successor<P>>,
    /// One for each child.
    pub(super) hints: VecDeque<Hint<P>>,
}

impl<P: Problem> Default for Portion<P> {
    fn default() -> Self {
        let (parents, families, children, hints) = Default::default();
        Self { parents, families, children, hints }
    }
}

/// How much of the driver's work on a child can be done early.
#[derive(Clone, Copy)]
pub(crate) enum Preparation {
    /// The search looks no child up as it is stored.
    Generate,
    Encode,
    /// The strategy wants no duplicate, unless it compares them by cost and this one is cheaper.
    DropDuplicates {
        by_cost: bool,
    },
}

/// For a strategy that evaluates each child first, and wants none that cannot beat the `best` cost.
#[cfg_attr(not(feature = "threads"), expect(dead_code, reason = "there is no team"))]
pub(crate) struct Pruning<'a, P: Problem> {
    pub problem: &'a P,
    pub best: Option<P::Cost>,
    pub hasher: DefaultHashBuilder,
}

impl<P: Problem> Portion<P> {
    #[inline(never)]
    pub(super) fn prepare(&mut self, problem: &P, tree: &Tree<P>, preparation: Preparation) {
        // A search would pass over these nodes, or end at them.
        self.families.retain(|&Family { node, .. }| {
            !tree.is_done_with(node) && !problem.is_goal(&tree[node].state)
        });
        for family in &mut self.families {
            let (node, before) = (&tree[family.node], self.children.len());
            collect(problem, &node.state, node.action.as_ref(), true, &mut self.children);
            family.children = self.children.len() - before;
        }
        let encodes = !matches!(preparation, Preparation::Generate);
        self.hints.extend(self.children.iter().map(|(_, state, _)| Hint {
            encoded: encodes.then(|| tree.encode(problem, state)),
            estimate: None,
        }));
        match preparation {
            Preparation::Generate => {}
            Preparation::Encode => tree.fetch_ahead(self.hashes(), true),
            Preparation::DropDuplicates { by_cost } => {
                tree.fetch_ahead(self.hashes(), by_cost);
                self.drop_duplicates(problem, tree, by_cost);
            }
        }
    }

    pub(super) fn hashes(&self) -> impl Iterator<Item = u32> {
        self.hints.iter().map(|hint| hint.encoded.as_ref().map_or(0, |encoded| encoded.hash))
    }

    /// Paths only get better, so a child that is a duplicate now would be one in its turn.
    fn drop_duplicates(&mut self, problem: &P, tree: &Tree<P>, by_cost: bool) {
        // The search may end at a goal, and would then never count the duplicates after it.
        let mut has_goal = NodeId::NONE;
        self.retain(|_, family, (_, state, step), hint| {
            let (parent, depth) = (family.node, tree.depth_below(family.node));
            let g =
                tree[parent].g.checked_sum(*step).filter(|_| is_valid(*step) && has_goal != parent);
            let look_up = |g| {
                tree.look_up(
                    problem,
                    state,
                    hint.encoded.as_ref(),
                    Arrival { g, depth, parent },
                    by_cost,
                )
            };
            let is_duplicate = g.map(|g| look_up(g).known) == Some(Known::AsGood);
            family.duplicates += usize::from(is_duplicate);
            if !is_duplicate && problem.is_goal(state) {
                has_goal = parent;
            }
            !is_duplicate
        });
    }

    /// Solutions only get better, so a child that is of no use now would be none in its turn.
    #[cfg(feature = "threads")]
    pub(super) fn prune(&mut self, Pruning { problem, best, hasher }: &Pruning<'_, P>) {
        let mut parents = std::mem::take(&mut self.parents);
        for (family, (last, parent, _)) in self.families.iter_mut().zip(&parents) {
            let before = self.children.len();
            collect(*problem, parent, last.as_ref(), true, &mut self.children);
            family.children = self.children.len() - before;
        }
        self.hints.extend(self.children.iter().map(|(_, state, _)| Hint {
            encoded: Some(Encoded::of_key(*problem, state, hasher)),
            estimate: Some(problem.heuristic(state)),
        }));
        self.retain(|place, family, (.., step), hint| {
            let Some(g) = parents[place].2.checked_sum(*step).filter(|_| is_valid(*step)) else {
                return true;
            };
            let is_of_use = |h| {
                !is_valid(h) || best.is_none_or(|best| g.saturating_sum(h).is_cheaper_than(best))
            };
            let is_kept = hint.estimate.flatten().is_some_and(is_of_use);
            family.pruned += usize::from(!is_kept);
            is_kept
        });
        parents.clear();
        self.parents = parents;
    }

    #[inline(always)]
    fn retain(
        &mut self,
        mut keeps: impl FnMut(usize, &mut Family, &Successor<P>, &Hint<P>) -> bool,
    ) {
        let (children, hints) = (self.children.make_contiguous(), self.hints.make_contiguous());
        let (mut first, mut kept) = (0, 0);
        for (place, family) in self.families.iter_mut().enumerate() {
            let (all, kept_before) = (first..first + family.children, kept);
            first = all.end;
            for index in all {
                if keeps(place, family, &children[index], &hints[index]) {
                    children.swap(kept, index);
                    hints.swap(kept, index);
                    kept += 1;
                }
            }
            family.children = kept - kept_before;
        }
        self.children.truncate(kept);
        self.hints.truncate(kept);
    }
}
