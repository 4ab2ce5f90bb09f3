//! The children of a few nodes, made and looked up before their turn.
//!
//! Nothing is written to the tree meanwhile, so threads can each prepare a portion. Each step is a
//! pass over all the children, so that their look-ups wait on memory together.

use std::collections::VecDeque;

use super::calls::{Successor, collect};
use super::duplicates::Known;
use super::node::NodeId;
use super::table::Encoded;
use super::tree::Tree;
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
}

pub(crate) struct Portion<P: Problem> {
    pub(super) families: VecDeque<Family>,
    pub(super) children: VecDeque<Successor<P>>,
    /// One for each child.
    pub(super) hints: VecDeque<Hint<P>>,
}

impl<P: Problem> Default for Portion<P> {
    fn default() -> Self {
        Self { families: VecDeque::new(), children: VecDeque::new(), hints: VecDeque::new() }
    }
}

/// How much of the driver's work on a child can be done early.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Preparation {
    /// The search looks no child up as it is stored.
    Generate,
    Encode,
    /// The strategy wants no duplicate, unless it compares them by cost and this one is cheaper.
    DropDuplicates {
        by_cost: bool,
    },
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
        let encodes = preparation != Preparation::Generate;
        self.hints.extend(self.children.iter().map(|(_, state, _)| Hint {
            encoded: encodes.then(|| tree.table.encode(problem, state)),
            estimate: None,
        }));
        if let Preparation::DropDuplicates { by_cost } = preparation {
            tree.fetch_ahead(self.hashes(), by_cost);
            self.drop_duplicates(problem, tree, by_cost);
        }
    }

    pub(super) fn hashes(&self) -> impl Iterator<Item = u32> {
        self.hints.iter().map(|hint| hint.encoded.as_ref().map_or(0, |encoded| encoded.hash))
    }

    /// Paths only get better, so a child that is a duplicate now would be one in its turn.
    fn drop_duplicates(&mut self, problem: &P, tree: &Tree<P>, by_cost: bool) {
        let (children, hints) = (self.children.make_contiguous(), self.hints.make_contiguous());
        let (mut first, mut kept) = (0, 0);
        for family in &mut self.families {
            let (g, depth) = (tree[family.node].g, tree.depth_below(family.node));
            // The search may end at a goal, and would then never count the duplicates after it.
            let mut follows_goal = false;
            for index in first..first + family.children {
                let ((_, state, step), hint) = (&children[index], hints[index].encoded.as_ref());
                let g = g.checked_sum(*step).filter(|_| is_valid(*step) && !follows_goal);
                let known = g.map(|g| tree.look_up(problem, state, hint, g, depth, by_cost).known);
                if known == Some(Known::AsGood) {
                    family.duplicates += 1;
                    continue;
                }
                follows_goal |= problem.is_goal(state);
                children.swap(kept, index);
                hints.swap(kept, index);
                kept += 1;
            }
            first += family.children;
            family.children -= family.duplicates;
        }
        self.children.truncate(kept);
        self.hints.truncate(kept);
    }
}
