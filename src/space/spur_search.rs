//! A* from the end of a path's prefix, which Yen calls the spur.
//!
//! The prefix is put in as the first nodes of the search tree. A way back to one of them is then
//! dropped like any other duplicate, so no path has a loop.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::successors;

use super::PathsError;
use super::graph::Vertex;
use super::lazy_graph::{LazyGraph, Source};
use crate::cost::Ordered;
use crate::search::Limiter;
use crate::{Cost, SearchError, Stats, StopReason};

const NONE: u32 = u32::MAX;

/// A path from node 0.
#[derive(Clone, Copy)]
struct Label<C> {
    node: Vertex,
    edge: usize,
    parent: u32,
    g: C,
    /// The edge to a start is no step, so this is one more than its steps.
    edges: u32,
    /// The label that its node had before. Under a bound on depth, a dearer one may still matter.
    earlier: u32,
    is_expanded: bool,
}

/// The least `f` is taken first, then the greatest `g`, then the newest label.
type Waiting<C> = (Reverse<Ordered<C>>, Ordered<C>, u32);

pub(super) struct SpurSearch<C> {
    pub graph: LazyGraph<C>,
    pub max_depth: Option<u64>,
    pub max_cost: Option<C>,
    /// Why a path was left out, if one was.
    pub cut: Option<PathsError>,
    pub stats: Stats,
    labels: Vec<Label<C>>,
    /// Each node's latest label.
    latest: Vec<u32>,
    open: BinaryHeap<Waiting<C>>,
}

impl<C: Cost> SpurSearch<C> {
    pub fn new() -> Self {
        let (max_depth, max_cost, cut, stats, open) = Default::default();
        let root = Label {
            node: 0,
            edge: 0,
            parent: NONE,
            g: C::ZERO,
            edges: 0,
            earlier: NONE,
            is_expanded: false,
        };
        let (graph, labels, latest) = (LazyGraph::new(), vec![root], vec![0]);
        Self { graph, max_depth, max_cost, cut, stats, labels, latest, open }
    }

    /// Keeps this many edges of the last prefix, and goes on by these.
    pub fn set_prefix(&mut self, kept: usize, edges: &[usize]) {
        self.open.clear();
        for label in self.labels.drain(kept + 1..).rev() {
            self.latest[label.node as usize] = label.earlier;
        }
        for &edge in edges {
            self.store(self.child(self.labels.len() as u32 - 1, edge).0);
        }
    }

    /// The least `f` one step past the prefix, if there is such a step. The spur's edges are known.
    pub fn lower_bound(&mut self, banned: &[usize]) -> Option<C> {
        self.open_children(self.labels.len() as u32 - 1, banned);
        self.open.peek().map(|&(Reverse(Ordered(f)), ..)| f)
    }

    /// The cheapest path that begins with the prefix and goes on by no banned edge, with its cost.
    /// The caller holds `held` bytes.
    pub fn run(
        &mut self,
        banned: &[usize],
        source: &mut dyn Source<C>,
        limiter: &mut Limiter,
        held: usize,
    ) -> Result<Option<(C, Vec<usize>)>, PathsError> {
        let (spur, mut greatest_f) = (self.labels.len() as u32 - 1, C::ZERO);
        self.open.push((Reverse(Ordered(C::ZERO)), Ordered(C::ZERO), spur));
        while let Some((Reverse(Ordered(f)), _, index)) = self.open.pop() {
            let label = self.labels[index as usize];
            greatest_f = greatest_f.greater(f);
            if self.is_dominated(&label, index) {
                continue;
            } else if self.graph.nodes[label.node as usize].is_goal {
                if label.g.is_clearly_below(greatest_f) {
                    return Err(SearchError::BrokenContract("the heuristic overestimates").into());
                }
                return Ok(Some((label.g, self.path_to(label))));
            }
            self.pay(limiter, source.bytes(), held).map_err(PathsError::Stopped)?;
            let is_reopened = self.labels_of(label.node).any(|(_, other)| other.is_expanded);
            self.stats.reopened += u64::from(is_reopened);
            self.labels[index as usize].is_expanded = index != spur;
            self.graph.expand(label.node, source)?;
            self.open_children(index, if index == spur { banned } else { &[] });
        }
        Ok(None)
    }

    /// Pays for one expansion, and weighs the search with room for each list to double.
    fn pay(&mut self, limiter: &mut Limiter, states: usize, held: usize) -> Result<(), StopReason> {
        let lists = states + self.graph.bytes() + size_of_val(&self.latest[..]);
        let lists = lists + self.labels.len() * size_of::<(Label<C>, Waiting<C>)>();
        let bytes = lists.saturating_mul(2).saturating_add(held);
        self.stats.bytes = self.stats.bytes.max(bytes as u64);
        self.stats.peak_frontier = self.stats.peak_frontier.max(self.open.len() as u64 + 1);
        if bytes > limiter.memory {
            return Err(StopReason::Memory);
        }
        limiter.probe_memory(bytes, 0).and_then(|()| limiter.tick())?;
        self.stats.expanded += 1;
        Ok(())
    }

    fn open_children(&mut self, parent: u32, banned: &[usize]) {
        self.latest.resize(self.graph.nodes.len(), NONE);
        let edges = self.graph.edges_of(self.labels[parent as usize].node);
        for edge in edges.filter(|edge| !banned.contains(edge)) {
            let (child, overflows) = self.child(parent, edge);
            self.stats.generated += 1;
            let Some(h) = self.graph.nodes[child.node as usize].h else { continue };
            let f = child.g.saturating_sum(h);
            if self.is_dominated(&child, NONE) {
                self.stats.duplicates += 1;
            } else if self.max_depth.is_some_and(|most| u64::from(child.edges - 1) > most) {
                self.cut.get_or_insert(PathsError::Stopped(StopReason::DepthBound));
            } else if self.max_cost.is_some_and(|most| overflows || most.is_cheaper_than(f)) {
                self.cut.get_or_insert(PathsError::Stopped(StopReason::CostBound));
            } else if overflows {
                self.cut = Some(SearchError::CostOverflow.into());
            } else {
                self.open.push((Reverse(Ordered(f)), Ordered(child.g), self.labels.len() as u32));
                self.store(child);
            }
        }
    }

    /// A path with one more edge, and whether its cost overflows.
    fn child(&self, parent: u32, edge: usize) -> (Label<C>, bool) {
        let ((node, cost), from) = (self.graph.rows.edge(edge), &self.labels[parent as usize]);
        let (sum, earlier) = (from.g.checked_sum(cost), self.latest[node as usize]);
        let (g, edges) = (sum.unwrap_or(C::GREATEST), from.edges + 1);
        (Label { node, edge, parent, g, edges, earlier, is_expanded: false }, sum.is_none())
    }

    fn store(&mut self, label: Label<C>) {
        self.latest[label.node as usize] = self.labels.len() as u32;
        self.labels.push(label);
    }

    /// A node's labels with their indices, the latest first.
    fn labels_of(&self, node: Vertex) -> impl Iterator<Item = (u32, &Label<C>)> {
        let at = |index: u32| Some((index, self.labels.get(index as usize)?));
        successors(at(self.latest[node as usize]), move |(_, label)| at(label.earlier))
    }

    /// Whether a label other than the one at `index` reaches the same node as well.
    fn is_dominated(&self, label: &Label<C>, index: u32) -> bool {
        self.labels_of(label.node).take_while(|it| it.0 != index).any(|(_, other)| {
            !label.g.is_cheaper_than(other.g)
                && (self.max_depth.is_none() || other.edges <= label.edges)
        })
    }

    fn path_to(&self, end: Label<C>) -> Vec<usize> {
        let back = successors(Some(&end), |label| self.labels.get(label.parent as usize));
        let mut path: Vec<usize> = back.take(end.edges as usize).map(|label| label.edge).collect();
        path.reverse();
        path
    }
}
