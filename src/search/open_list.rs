//! The frontier of A* and its relatives: least `f`, then least `h`, then newest.
//!
//! Among equal `f`, the least `h` is the greatest `g`. Small whole costs go in buckets, where a
//! push and a pop take constant time. The first cost that does not fit moves everything to a heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::NodeId;
use crate::Cost;
use crate::cost::Ordered;

/// Buckets serve while every `f` is below this.
const BUCKET_RANGE: u64 = 4096;
/// …and while they number no more than this, most of which may be empty.
const MOST_BUCKETS: usize = 1 << 16;

type Key<C> = (Ordered<C>, Ordered<C>, Reverse<NodeId>);

pub(crate) struct OpenList<C> {
    buckets: Buckets,
    heap: BinaryHeap<Reverse<Key<C>>>,
    uses_heap: bool,
    len: usize,
}

impl<C: Cost> OpenList<C> {
    pub fn new() -> Self {
        Self { buckets: Buckets::default(), heap: BinaryHeap::new(), uses_heap: !C::WHOLE, len: 0 }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        // A bucket's spare capacity is at most its length.
        self.len * if self.uses_heap { size_of::<Key<C>>() } else { 2 * size_of::<NodeId>() }
    }

    #[inline(always)]
    pub fn push(&mut self, f: C, h: C, id: NodeId) {
        self.len += 1;
        if !self.uses_heap {
            if let (Some(f), Some(h)) = (f.to_whole(), h.to_whole())
                && f < BUCKET_RANGE
                && self.buckets.push(f as usize, h as usize, id)
            {
                return;
            }
            self.move_to_heap();
        }
        self.heap.push(Reverse((Ordered(f), Ordered(h), Reverse(id))));
    }

    #[cold]
    fn move_to_heap(&mut self) {
        self.heap = self.keys().map(Reverse).collect();
        self.buckets = Buckets::default();
        self.uses_heap = true;
    }

    /// The next node and its `f`.
    #[inline]
    pub fn peek(&self) -> Option<(C, NodeId)> {
        if self.uses_heap {
            self.heap.peek().map(|&Reverse((f, _, id))| (f.0, id.0))
        } else {
            self.buckets.peek().map(|id| (C::from_f64(self.buckets.least_f as u32 as f64), id))
        }
    }

    #[inline]
    pub fn pop(&mut self) {
        self.len -= 1;
        if self.uses_heap {
            self.heap.pop();
        } else {
            self.buckets.pop();
        }
    }

    fn keys(&self) -> impl Iterator<Item = Key<C>> {
        let cost = |index: usize| Ordered(C::from_f64(index as f64));
        let bucketed = self.buckets.layers.iter().enumerate().flat_map(move |(f, layer)| {
            let by_h = layer.by_h.iter().enumerate();
            by_h.flat_map(move |(h, ids)| {
                ids.iter().map(move |&id| (cost(f), cost(h), Reverse(id)))
            })
        });
        bucketed.chain(self.heap.iter().map(|entry| entry.0))
    }

    /// Every waiting node, in no order.
    pub fn ids(&self) -> impl Iterator<Item = NodeId> {
        self.keys().map(|(_, _, id)| id.0)
    }

    /// The next `most` nodes, in order.
    pub fn first(&self, most: usize) -> Vec<NodeId> {
        super::least(self.keys(), most).into_iter().map(|(_, _, id)| id.0).collect()
    }
}

/// A stack of nodes for each `f` and `h`.
#[derive(Default)]
struct Buckets {
    layers: Vec<Layer>,
    /// The first layer that holds a node, if any does.
    least_f: usize,
    count: usize,
}

#[derive(Default)]
struct Layer {
    by_h: Vec<Vec<NodeId>>,
    least_h: usize,
    len: usize,
}

impl Buckets {
    /// False if it would take too many buckets.
    #[inline(always)]
    fn push(&mut self, f: usize, h: usize, id: NodeId) -> bool {
        if self.layers.get(f).is_none_or(|layer| h >= layer.by_h.len()) && !self.add_bucket(f, h) {
            return false;
        }
        if f < self.least_f || self.layers.get(self.least_f).is_none_or(|layer| layer.len == 0) {
            self.least_f = f;
        }
        let layer = &mut self.layers[f];
        layer.least_h = if layer.len == 0 { h } else { layer.least_h.min(h) };
        layer.len += 1;
        layer.by_h[h].push(id);
        true
    }

    #[cold]
    fn add_bucket(&mut self, f: usize, h: usize) -> bool {
        if f >= self.layers.len() {
            self.layers.resize_with(f + 1, Layer::default);
        }
        self.count += h + 1 - self.layers[f].by_h.len();
        self.layers[f].by_h.resize_with(h + 1, Vec::new);
        self.count <= MOST_BUCKETS
    }

    #[inline]
    fn peek(&self) -> Option<NodeId> {
        let layer = self.layers.get(self.least_f)?;
        layer.by_h.get(layer.least_h)?.last().copied()
    }

    #[inline]
    fn pop(&mut self) {
        let layer = &mut self.layers[self.least_f];
        layer.by_h[layer.least_h].pop();
        layer.len -= 1;
        if layer.len == 0 {
            return self.leave_layer();
        }
        while layer.by_h[layer.least_h].is_empty() {
            layer.least_h += 1;
        }
    }

    fn leave_layer(&mut self) {
        // Large spent buckets are freed, or the memory limit would have to count them.
        for bucket in &mut self.layers[self.least_f].by_h {
            if bucket.capacity() > 64 {
                *bucket = Vec::new();
            }
        }
        while self.layers.get(self.least_f).is_some_and(|layer| layer.len == 0) {
            self.least_f += 1;
        }
    }
}
