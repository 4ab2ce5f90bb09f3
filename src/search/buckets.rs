//! A queue for small whole costs: a stack of nodes for each `f` and `h`.

use super::node::NodeId;

/// Buckets serve while every `f` is below this,
const RANGE: usize = 4096;
/// and close to an earlier one,
const WIDEST_GAP: usize = 32;
/// and while they number no more than this, most of which may be empty.
const MOST_BUCKETS: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Buckets {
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
    /// False if the costs are too large or too scattered for buckets.
    #[inline(always)]
    pub fn push(&mut self, f: u64, h: u64, id: NodeId) -> bool {
        let (f, h) = (f.min(RANGE as u64) as usize, h.min(f) as usize);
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
        if f >= RANGE || (!self.layers.is_empty() && f > self.layers.len() + WIDEST_GAP) {
            return false;
        }
        if f >= self.layers.len() {
            self.layers.resize_with(f + 1, Layer::default);
        }
        self.count += h + 1 - self.layers[f].by_h.len();
        self.layers[f].by_h.resize_with(h + 1, Vec::new);
        self.count <= MOST_BUCKETS
    }

    /// The next node, after its `f` and `h`.
    #[inline(always)]
    pub fn peek(&mut self) -> Option<(usize, usize, NodeId)> {
        let layer = self.layers.get_mut(self.least_f)?;
        // The search for the least `h` waits until now, since a child usually comes before it.
        loop {
            match layer.by_h.get(layer.least_h)?.last() {
                Some(&id) => return Some((self.least_f, layer.least_h, id)),
                None => layer.least_h += 1,
            }
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(usize, usize, NodeId)> {
        let (f, h, id) = self.peek()?;
        let layer = &mut self.layers[f];
        layer.by_h[h].pop();
        layer.len -= 1;
        if layer.len == 0 {
            self.leave_layer();
        }
        Some((f, h, id))
    }

    /// The nodes, in the order in which they would be taken.
    pub fn in_order(&self) -> impl Iterator<Item = NodeId> {
        let layers = self.layers.iter().skip(self.least_f).filter(|layer| layer.len > 0);
        let buckets = layers.flat_map(|layer| &layer.by_h[layer.least_h..]);
        buckets.flat_map(|ids| ids.iter().rev().copied())
    }

    /// Every node with its `f` and `h`.
    pub fn entries(&self) -> Vec<(usize, usize, NodeId)> {
        let entries = self.layers.iter().enumerate().flat_map(|(f, layer)| {
            layer
                .by_h
                .iter()
                .enumerate()
                .flat_map(move |(h, ids)| ids.iter().map(move |&id| (f, h, id)))
        });
        entries.collect()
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
