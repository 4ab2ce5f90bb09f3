//! A hash table of nodes, with linear probing.
//!
//! Codes are not stored. An entry is a node id and 32 bits of hash, which is enough to grow the table
//! and to reject nearly every mismatch. A large search waits on memory above all, and here a look-up
//! and its insertion touch one cache line, where a table with separate control bytes touches two.

use std::hint::select_unpredictable;

use super::node::NodeId;
use super::prefetch::prefetch;

#[derive(Clone, Copy)]
struct Entry {
    node: NodeId,
    hash: u32,
}

const VACANT: Entry = Entry { node: NodeId::NONE, hash: 0 };
/// The fewest slots, and how many are moved at a time.
const BLOCK: usize = 64;
/// A table with no more slots is quicker to clear than to make again.
const SMALL: usize = 1 << 12;
/// A table with fewer fits in the processor's cache. It is kept at most half full, since short probes
/// are worth more than its memory.
const LARGE: usize = 1 << 17;

#[derive(Default)]
pub(super) struct Hashed {
    /// None, or a power of two.
    slots: Vec<Entry>,
    /// How many more entries fit.
    room: usize,
}

fn capacity(slots: usize) -> usize {
    if slots < LARGE { slots / 2 } else { slots / 4 * 3 }
}

impl Hashed {
    /// Takes time in proportion to the entries, so a table that is far too large is let go.
    pub fn clear(&mut self) {
        if self.slots.len() > SMALL.max(16 * self.len()) {
            *self = Self::default();
        } else if self.len() > 0 {
            self.slots.fill(VACANT);
            self.room = capacity(self.slots.len());
        }
    }

    /// Keeps only the nodes that `keeps` accepts.
    pub fn retain(&mut self, keeps: &mut dyn FnMut(NodeId) -> bool) {
        for Entry { node, hash } in std::mem::take(self).slots {
            if node != NodeId::NONE && keeps(node) {
                self.set(self.find(hash, |_| false).0, hash, node);
            }
        }
    }

    pub fn len(&self) -> usize {
        capacity(self.slots.len()) - self.room
    }

    #[inline]
    pub fn room(&self) -> usize {
        self.room
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        size_of_val(&self.slots[..])
    }

    /// The high bits choose, so entries lie in order of hash, and growing moves them in one sweep.
    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    /// The slot of the node with this hash that `is_match` accepts, or else the slot for it.
    #[inline(always)]
    pub fn find(&self, hash: u32, is_match: impl Fn(NodeId) -> bool) -> (usize, Option<NodeId>) {
        let mut slot = self.home(hash);
        while let Some(entry) = self.slots.get(slot).filter(|entry| entry.node != NodeId::NONE) {
            if entry.hash == hash && is_match(entry.node) {
                return (slot, Some(entry.node));
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        (slot, None)
    }

    /// Whether it fits in the processor's nearest cache.
    #[inline(always)]
    pub fn is_small(&self) -> bool {
        self.slots.len() <= SMALL
    }

    /// Whether look-ups are likely to miss the processor's cache.
    #[inline(always)]
    pub fn is_large(&self) -> bool {
        self.slots.len() >= LARGE
    }

    /// Begins to fetch the slots at which [`find`](Self::find) will begin.
    #[inline(always)]
    pub fn fetch(&self, hash: u32) {
        self.fetch_home(hash);
        prefetch(&self.slots, self.home(hash) + 3);
    }

    /// The same for the first slot alone.
    #[inline(always)]
    pub fn fetch_home(&self, hash: u32) {
        prefetch(&self.slots, self.home(hash));
    }

    /// The node that [`find`](Self::find) will most likely compare, or else the first node. It
    /// takes no branch that depends on the table.
    #[inline(always)]
    pub fn likely_node(&self, hash: u32) -> NodeId {
        let nearest = self.slots[self.home(hash).min(self.slots.len() - 4)..][..4].iter();
        NodeId(
            nearest.fold(0, |node, entry| {
                select_unpredictable(entry.hash == hash, entry.node.0, node)
            }),
        )
    }

    /// The node in a slot that [`find`](Self::find) has just given.
    #[inline(always)]
    pub fn node_in(&self, slot: usize) -> Option<NodeId> {
        self.slots.get(slot)?.node.some()
    }

    /// Points a slot that [`find`](Self::find) has just given at a node.
    #[inline(always)]
    pub fn set(&mut self, slot: usize, hash: u32, node: NodeId) {
        match self.slots.get_mut(slot) {
            Some(entry) if entry.node != NodeId::NONE => entry.node = node,
            Some(entry) if self.room > 0 => {
                (*entry, self.room) = (Entry { node, hash }, self.room - 1)
            }
            _ => self.grow_for(hash, node),
        }
    }

    /// For an expansion that is wider than the room kept for it.
    #[cold]
    #[inline(never)]
    fn grow_for(&mut self, hash: u32, node: NodeId) {
        self.grow_to(self.slots_for(1));
        self.set(self.find(hash, |_| false).0, hash, node);
    }

    fn slots_for(&self, more: usize) -> usize {
        let mut slots = self.slots.len().max(BLOCK);
        while capacity(slots) < self.len() + more {
            slots *= 2;
        }
        slots
    }

    /// Makes room for `more` entries; false if the machine has none.
    pub fn try_reserve(&mut self, more: usize) -> bool {
        let length = self.slots_for(more);
        let has_room = self.slots.try_reserve_exact(length - self.slots.len()).is_ok();
        has_room.then(|| self.grow_to(length)).is_some()
    }

    /// Moves the entries where they lie, the last first, so that no second table is needed.
    fn grow_to(&mut self, length: usize) {
        let (before, mut put_off) = (self.slots.len(), Vec::new());
        self.room = capacity(length) - self.len();
        self.slots.resize(length, VACANT);
        for first in (0..before).step_by(BLOCK).rev() {
            // Which slots are vacant cannot be predicted, so the rest are gathered with no branch.
            let (mut entries, mut count) = ([VACANT; BLOCK], 0);
            for slot in &mut self.slots[first..first + BLOCK] {
                entries[count % BLOCK] = *slot;
                count += usize::from(std::mem::replace(slot, VACANT).node != NodeId::NONE);
            }
            for &entry in &entries[..count] {
                // A few at each end would probe among those that have yet to move.
                let (to, _) = self.find(entry.hash, |_| false);
                match (first..=to).contains(&self.home(entry.hash)) {
                    true => self.slots[to] = entry,
                    false => put_off.push(entry),
                }
            }
        }
        for entry in put_off {
            let (slot, _) = self.find(entry.hash, |_| false);
            self.slots[slot] = entry;
        }
    }
}
