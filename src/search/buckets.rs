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
    /// The first layer that holds a node, or else the number of layers.
    least_f: usize,
    count: usize,
}

#[derive(Default)]
struct Layer {
    by_h: Vec<Vec<NodeId>>,
    /// No earlier bucket holds a node.
    least_h: usize,
    len: usize,
}

impl Layer {
    /// The search for the least `h` waits until a node is wanted, since a child usually comes before it.
    #[inline(always)]
    fn find_least(&mut self) -> Option<usize> {
        while self.by_h.get(self.least_h)?.is_empty() {
            self.least_h += 1;
        }
        Some(self.least_h)
    }
}

impl Buckets {
    /// False if the costs are too large or too scattered for buckets.
    #[inline(always)]
    pub fn push(&mut self, f: u64, h: u64, id: NodeId) -> bool {
        let (f, h) = (f.min(RANGE as u64) as usize, h.min(f) as usize);
        let Some(layer) = self.layers.get_mut(f).filter(|layer| h < layer.by_h.len()) else {
            return self.add_bucket(f, h, id);
        };
        (self.least_f, layer.least_h) = (self.least_f.min(f), layer.least_h.min(h));
        layer.len += 1;
        layer.by_h[h].push(id);
        true
    }

    #[cold]
    #[inline(never)]
    fn add_bucket(&mut self, f: usize, h: usize, id: NodeId) -> bool {
        if f >= RANGE || (!self.layers.is_empty() && f > self.layers.len() + WIDEST_GAP) {
            return false;
        }
        if self.least_f == self.layers.len() {
            self.least_f = f;
        }
        if f >= self.layers.len() {
            self.layers.resize_with(f + 1, Layer::default);
        }
        self.count += h + 1 - self.layers[f].by_h.len();
        self.layers[f].by_h.resize_with(h + 1, Vec::new);
        self.count <= MOST_BUCKETS && self.push(f as u64, h as u64, id)
    }

    /// The next node, after its `f` and `h`.
    #[inline(always)]
    pub fn peek(&mut self) -> Option<(usize, usize, NodeId)> {
        let layer = self.layers.get_mut(self.least_f)?;
        Some((self.least_f, layer.find_least()?, *layer.by_h[layer.least_h].last()?))
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(usize, usize, NodeId)> {
        let (f, layer) = (self.least_f, self.layers.get_mut(self.least_f)?);
        let (h, id) = (layer.find_least()?, layer.by_h[layer.least_h].pop()?);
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
