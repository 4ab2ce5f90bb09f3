//! A graph that is held whole, as adjacency lists in one array.
//!
//! It knows nothing of problems, so work on it is compiled once for a type of cost.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::ops::Range;

use crate::cost::Ordered;
use crate::search::Limiter;
use crate::{Cost, StopReason};

pub(crate) type Vertex = u32;

/// It is built a vertex at a time, in order. An edge is named by its index.
pub(crate) struct Graph<C> {
    /// Where each vertex's edges begin, and where the last one's end.
    bounds: Vec<usize>,
    pub targets: Vec<Vertex>,
    /// Only the first, while all are equal.
    costs: Vec<C>,
}

impl<C> Default for Graph<C> {
    fn default() -> Self {
        Self { bounds: vec![0], targets: Vec::new(), costs: Vec::new() }
    }
}

impl<C: Cost> Graph<C> {
    /// The vertices whose edges are all added.
    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// Adds an edge from the vertex that is being built.
    #[inline]
    pub fn add_edge(&mut self, to: Vertex, cost: C) {
        if let [only] = self.costs[..]
            && only != cost
        {
            self.costs.resize(self.targets.len(), only);
            self.costs.push(cost);
        } else if self.costs.len() != 1 {
            self.costs.push(cost);
        }
        self.targets.push(to);
    }

    pub fn end_vertex(&mut self) {
        self.bounds.push(self.targets.len());
    }

    pub fn edges_of(&self, vertex: Vertex) -> Range<usize> {
        self.bounds[vertex as usize]..self.bounds[vertex as usize + 1]
    }

    /// An edge's target and cost.
    #[inline]
    pub fn edge(&self, edge: usize) -> (Vertex, C) {
        (self.targets[edge], self.costs[edge.min(self.costs.len() - 1)])
    }

    pub fn leaving(&self, vertex: Vertex) -> impl Iterator<Item = (Vertex, C)> {
        self.edges_of(vertex).map(|edge| self.edge(edge))
    }

    pub fn neighbours(&self, vertex: Vertex) -> &[Vertex] {
        &self.targets[self.edges_of(vertex)]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.bounds[..])
            + size_of_val(&self.targets[..])
            + size_of_val(&self.costs[..])
    }

    /// The edges of the finished vertices turned round, among this many: a counting sort by target.
    pub fn reversed(&self, vertices: usize) -> Self {
        let finished = &self.targets[..self.bounds[self.len()]];
        let mut bounds = vec![0; vertices + 1];
        finished.iter().for_each(|&to| bounds[to as usize] += 1);
        (0..vertices).for_each(|vertex| bounds[vertex + 1] += bounds[vertex]);
        let (mut targets, mut costs) = (vec![0; finished.len()], self.costs.clone());
        for from in 0..self.len() as Vertex {
            for edge in self.edges_of(from) {
                let place = &mut bounds[self.targets[edge] as usize];
                *place -= 1;
                targets[*place] = from;
                if costs.len() > 1 {
                    costs[*place] = self.costs[edge];
                }
            }
        }
        Self { bounds, targets, costs }
    }

    /// Each vertex's distance from the nearest root, by Dijkstra's algorithm, or breadth first if
    /// all costs are equal. Sums saturate. If the clock stops it, the distances are upper bounds.
    pub fn distances_from(
        &self,
        roots: Vec<Vertex>,
        clock: &mut Limiter,
    ) -> (Vec<Option<C>>, Option<StopReason>) {
        let mut distances = vec![None; self.len()];
        roots.iter().for_each(|&root| distances[root as usize] = Some(C::ZERO));
        let mut queue: VecDeque<_> = roots.into_iter().map(|it| (Ordered(C::ZERO), it)).collect();
        let mut heap = BinaryHeap::<Reverse<_>>::new();
        while let Some((Ordered(g), from)) = queue.pop_front().or_else(|| Some(heap.pop()?.0)) {
            if let Err(reason) = clock.tick() {
                return (distances, Some(reason));
            } else if distances[from as usize] != Some(g) {
                continue;
            }
            for (to, cost) in self.leaving(from) {
                let (g, known) = (g.saturating_sum(cost), &mut distances[to as usize]);
                if known.is_none_or(|known| g < known) {
                    *known = Some(g);
                    match self.costs.len() {
                        1 => queue.push_back((Ordered(g), to)),
                        _ => heap.push(Reverse((Ordered(g), to))),
                    }
                }
            }
        }
        (distances, None)
    }
}
