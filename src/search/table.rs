//! The table of known states: from a state's code to its best node. Numbered states are in an
//! array, and the rest are [`Hashed`].

use std::hash::BuildHasher;

use hashbrown::DefaultHashBuilder;

use super::NodeId;
use super::hashed::Hashed;
use super::tree::Node;
use crate::{Cost, Problem};

/// Where a code belongs.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    Numbered(usize),
    Hashed { slot: usize, hash: u32 },
}

pub(super) struct Table<C> {
    hashed: Hashed,
    hasher: DefaultHashBuilder,
    /// Each numbered state's `g`, and `base + id`. Raising `base` empties it without touching it.
    numbered: Vec<(C, u32)>,
    base: u32,
    /// States with this number or more are hashed, so one stray number cannot exhaust memory.
    numbers_allowed: usize,
}

/// The array of numbered states, lent to a sprint.
pub(super) struct Numbered<'a, C> {
    pub entries: &'a mut [(C, u32)],
    pub base: u32,
}

impl<C> Numbered<'_, C> {
    #[inline(always)]
    pub fn node(&self, stamp: u32) -> Option<NodeId> {
        stamp.checked_sub(self.base).map(NodeId)
    }

    #[inline(always)]
    pub fn stamp(&self, node: NodeId) -> u32 {
        self.base + node.0
    }
}

/// Ids and `base` each stay below this, so that their sum fits.
pub(super) const MOST_NODES: usize = (u32::MAX / 2) as usize;

impl<C: Cost> Table<C> {
    pub fn new() -> Self {
        Self {
            hashed: Hashed::default(),
            hasher: DefaultHashBuilder::default(),
            numbered: Vec::new(),
            base: 1,
            numbers_allowed: 0,
        }
    }

    /// Lets the array take a quarter of the memory limit, and at most 4 GiB.
    pub fn allow_array(&mut self, memory_limit: usize) {
        self.numbers_allowed = (memory_limit / 4).min(u32::MAX as usize) / size_of::<(C, u32)>();
        self.numbered.truncate(self.numbers_allowed);
    }

    /// Forgets every state and keeps the memory.
    pub fn clear(&mut self, nodes: usize) {
        self.hashed.clear();
        if self.base as usize + nodes < MOST_NODES {
            self.base += nodes as u32;
        } else {
            self.numbered.fill((C::ZERO, 0));
            self.base = 1;
        }
    }

    pub fn has_array(&self) -> bool {
        !self.numbered.is_empty()
    }

    pub fn array(&mut self) -> Numbered<'_, C> {
        Numbered { entries: &mut self.numbered, base: self.base }
    }

    /// A code's slot, and the node that it holds with its `g`.
    #[inline(always)]
    pub fn find<P: Problem<Cost = C>>(
        &self,
        problem: &P,
        code: &P::Code,
        nodes: &[Node<P>],
    ) -> (Slot, Option<(NodeId, C)>) {
        if let Some(number) = problem.number(code) {
            if let Some(&(g, stamp)) = self.numbered.get(number) {
                let node = stamp.checked_sub(self.base).map(NodeId);
                return (Slot::Numbered(number), node.map(|node| (node, g)));
            }
            if number < self.numbers_allowed {
                return (Slot::Numbered(number), None);
            }
        }
        let (hash, node) = (self.hash(code), |id: NodeId| &nodes[id.0 as usize]);
        let (slot, found) = self.hashed.find(hash, |id| problem.encode(&node(id).state) == *code);
        (Slot::Hashed { slot, hash }, found.map(|id| (id, node(id).g)))
    }

    #[inline(always)]
    fn hash(&self, code: &impl std::hash::Hash) -> u32 {
        // Linear probing is slow unless the high bits are well mixed.
        let wide = self.hasher.hash_one(code);
        (wide.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32
    }

    /// Points a slot that [`find`](Self::find) has just given at a node.
    #[inline(always)]
    pub fn set(&mut self, slot: Slot, node: NodeId, g: C) {
        match slot {
            Slot::Numbered(number) => match self.numbered.get_mut(number) {
                Some(entry) => *entry = (g, self.base + node.0),
                None => self.lengthen(number, (g, self.base + node.0)),
            },
            Slot::Hashed { slot, hash } => self.hashed.set(slot, hash, node),
        }
    }

    /// Fresh zeroed memory costs nothing until it is touched, which `resize` would do.
    #[cold]
    #[inline(never)]
    fn lengthen(&mut self, number: usize, entry: (C, u32)) {
        let length = (number + 1).max(self.numbered.len() * 2).min(self.numbers_allowed);
        let mut longer = vec![(C::ZERO, 0); length];
        longer[..self.numbered.len()].copy_from_slice(&self.numbered);
        longer[number] = entry;
        self.numbered = longer;
    }

    /// How many more states can be hashed without growing.
    #[inline]
    pub fn room(&self) -> usize {
        self.hashed.room()
    }

    /// About what the next hash table takes. The old one lives until it is filled.
    pub fn growth_bytes(&self) -> usize {
        2 * self.hashed.bytes()
    }

    /// Makes room for `more` hashed states; false if the machine has none.
    pub fn try_reserve(&mut self, more: usize) -> bool {
        self.hashed.try_reserve(more)
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.hashed.bytes() + size_of_val(&self.numbered[..])
    }
}
