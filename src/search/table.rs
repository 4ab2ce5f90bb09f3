//! The table of known states: from a state's code to its best node.
//!
//! Codes are not stored. A hashed entry is a node id and 32 bits of hash, which is enough to grow
//! the table and to reject nearly every mismatch; a match is confirmed against the node's own code.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::NodeId;
use crate::Problem;

/// Where a code belongs.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    Numbered(usize),
    Hashed(u32),
}

#[derive(Clone, Copy)]
struct Entry {
    node: NodeId,
    hash: u32,
}

/// Fills all 64 bits, since hashbrown reads both ends of a hash.
#[inline]
fn spread(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

#[derive(Default)]
pub(super) struct Table {
    hashed: HashTable<Entry>,
    hasher: DefaultHashBuilder,
    /// `base + 1 + id` for each numbered state. Raising `base` empties it without touching it.
    numbered: Vec<u32>,
    base: u32,
    /// States with this number or more are hashed, so one stray number cannot exhaust memory.
    numbers_allowed: usize,
}

/// Ids and `base` each stay below this, so that their sum fits.
pub(super) const MOST_NODES: usize = (u32::MAX / 2) as usize;

impl Table {
    /// Lets the array take a quarter of the memory limit.
    pub fn allow_array(&mut self, memory_limit: usize) {
        self.numbers_allowed = (memory_limit / 4 / size_of::<u32>()).min(1 << 30);
    }

    /// Forgets every state and keeps the memory.
    pub fn clear(&mut self, nodes: usize) {
        self.hashed.clear();
        if self.base as usize + nodes < MOST_NODES {
            self.base += nodes as u32;
        } else {
            self.numbered.fill(0);
            self.base = 0;
        }
    }

    #[inline(always)]
    pub fn find<P: Problem>(
        &self,
        problem: &P,
        code: &P::Code,
        code_of: impl Fn(NodeId) -> P::Code,
    ) -> (Slot, Option<NodeId>) {
        if let Some(number) = problem.number(code).filter(|&number| number < self.numbers_allowed) {
            let stamp = self.numbered.get(number).copied().unwrap_or(0);
            return (Slot::Numbered(number), stamp.checked_sub(self.base + 1).map(NodeId));
        }
        let hash = self.hash(code);
        let entry = self
            .hashed
            .find(spread(hash), |entry| entry.hash == hash && code_of(entry.node) == *code);
        (Slot::Hashed(hash), entry.map(|entry| entry.node))
    }

    #[inline(always)]
    fn hash(&self, code: &impl std::hash::Hash) -> u32 {
        let wide = self.hasher.hash_one(code);
        (wide ^ (wide >> 32)) as u32
    }

    /// Points a slot, which held `old`, at `node`.
    #[inline(always)]
    pub fn set(&mut self, slot: Slot, old: Option<NodeId>, node: NodeId) {
        match (slot, old) {
            (Slot::Numbered(number), _) => {
                if number >= self.numbered.len() {
                    self.lengthen(number);
                }
                self.numbered[number] = self.base + 1 + node.0;
            }
            (Slot::Hashed(hash), None) => {
                self.hashed
                    .insert_unique(spread(hash), Entry { node, hash }, |entry| spread(entry.hash));
            }
            (Slot::Hashed(hash), Some(old)) => {
                if let Some(entry) = self.hashed.find_mut(spread(hash), |entry| entry.node == old) {
                    entry.node = node;
                }
            }
        }
    }

    /// Fresh zeroed memory costs nothing until it is touched, which `resize` would do.
    #[cold]
    fn lengthen(&mut self, number: usize) {
        let mut longer =
            vec![0; (number + 1).max(self.numbered.len() * 2).min(self.numbers_allowed)];
        longer[..self.numbered.len()].copy_from_slice(&self.numbered);
        self.numbered = longer;
    }

    /// How many more states can be hashed without growing.
    #[inline]
    pub fn room(&self) -> usize {
        self.hashed.capacity() - self.hashed.len()
    }

    /// About what the next hash table takes. The old one lives until it is filled.
    pub fn growth_bytes(&self) -> usize {
        2 * self.hashed.allocation_size()
    }

    /// Makes room for `more` hashed states; false if the machine has none.
    pub fn try_reserve(&mut self, more: usize) -> bool {
        self.hashed.try_reserve(more, |entry| spread(entry.hash)).is_ok()
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.hashed.allocation_size() + self.numbered.len() * size_of::<u32>()
    }
}
