//! The table of known states: from a state's code to its best node.
//!
//! States are [`Hashed`] at first. Numbered ones move to an array once they would fill enough of
//! it, so a short search in a huge space never pays for that.

use std::borrow::Cow;
use std::hash::{BuildHasher, Hash};

use hashbrown::DefaultHashBuilder;

use super::hashed::Hashed;
use super::node::NodeId;
use super::nodes::Nodes;
use crate::problem::Comparison;
use crate::{Cost, Problem};

/// Ids and `base` each stay below this, so that their sum fits.
pub(super) const MOST_NODES: usize = (u32::MAX / 2) as usize;
/// An array pays if it has at most this many entries for each node stored.
const SPARSEST: usize = 8;

/// Where a code belongs.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    Numbered(usize),
    Hashed { slot: usize, hash: u32, number: Option<usize> },
}

/// A state's code, unless that can be borrowed from the state, and its hash.
pub(crate) struct Encoded<P: Problem> {
    pub code: Option<P::Code>,
    pub hash: u32,
}

impl<P: Problem> Encoded<P> {
    /// Under a dominance, states are filed by their keys.
    #[inline(always)]
    pub(super) fn of_key(problem: &P, state: &P::State, hasher: &DefaultHashBuilder) -> Self {
        Self { code: None, hash: mixed(problem.comparison().hash_key(state, hasher)) }
    }
}

/// Linear probing is slow unless the high bits are well mixed.
#[inline(always)]
fn mixed(hash: u64) -> u32 {
    (hash.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32
}

/// A state's slot, the node that it holds with its `g`, and the code if it was made and is hashed.
type Found<P> = (Slot, Option<(NodeId, <P as Problem>::Cost)>, Option<<P as Problem>::Code>);

pub(super) struct Table<C> {
    pub hashed: Hashed,
    pub hasher: DefaultHashBuilder,
    /// Each numbered state's `g`, and `base + id`. Raising `base` empties it without touching it.
    numbered: Vec<(C, u32)>,
    /// One more than the nodes of the earlier searches that used this table.
    base: u32,
    /// The greatest number of a hashed state.
    greatest_number: Option<usize>,
}

impl<C> Default for Table<C> {
    fn default() -> Self {
        let (hashed, hasher) = Default::default();
        Self { hashed, hasher, numbered: Vec::new(), base: 1, greatest_number: None }
    }
}

impl<C: Cost> Table<C> {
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

    /// Whether every state so far is in the array.
    pub fn is_array(&self) -> bool {
        !self.numbered.is_empty() && self.hashed.len() == 0
    }

    pub fn numbers_seen(&self) -> Option<usize> {
        let hashed = self.greatest_number.map(|number| number.saturating_add(1));
        hashed.or((!self.numbered.is_empty()).then_some(self.numbered.len()))
    }

    pub fn bytes(&self) -> usize {
        self.hashed.bytes() + size_of_val(&self.numbered[..])
    }

    /// Encodes a state, and begins to fetch its slot.
    #[inline(always)]
    pub fn encode<P: Problem>(&self, problem: &P, state: &P::State) -> Encoded<P> {
        let code = problem.borrow_code(state);
        let hash = self.hash(&*code);
        self.hashed.fetch(hash);
        Encoded { hash, code: owned(code) }
    }

    /// Looks up a state, which may be `encoded` already.
    #[inline(always)]
    pub fn find<P: Problem<Cost = C>>(
        &self,
        problem: &P,
        state: &P::State,
        encoded: Option<&Encoded<P>>,
        nodes: &Nodes<P>,
        wants_g: bool,
    ) -> Found<P> {
        let code = match encoded {
            Some(Encoded { code: Some(code), .. }) => Cow::Borrowed(code),
            _ => problem.borrow_code(state),
        };
        let number = problem.number(&code);
        if let Some(number) = number
            && let Some(&(g, stamp)) = self.numbered.get(number)
        {
            let node = stamp.checked_sub(self.base).map(NodeId);
            return (Slot::Numbered(number), node.map(|node| (node, g)), None);
        }
        let hash = encoded.map_or_else(|| self.hash(&*code), |encoded| encoded.hash);
        let (slot, found) = self.hashed.find(hash, |id| *nodes.code(problem, id) == *code);
        // Reading `g` may wait on memory.
        let found = found.map(|id| (id, if wants_g { nodes.g(id) } else { C::ZERO }));
        (Slot::Hashed { slot, hash, number }, found, owned(code))
    }

    #[inline(always)]
    pub fn hash(&self, code: &impl Hash) -> u32 {
        mixed(self.hasher.hash_one(code))
    }

    /// Points a slot that [`find`](Self::find) has just given at a node.
    #[inline(always)]
    pub fn set(&mut self, slot: Slot, node: NodeId, g: C) {
        match slot {
            Slot::Numbered(number) => self.numbered[number] = (g, self.base + node.0),
            Slot::Hashed { slot, hash, number } => {
                if number > self.greatest_number {
                    self.greatest_number = number;
                }
                self.hashed.set(slot, hash, node);
            }
        }
    }

    /// Lengthens the array to take in the hashed states, if that pays and `spare_bytes` allow it.
    pub fn number_if_dense<P: Problem<Cost = C>>(
        &mut self,
        problem: &P,
        nodes: &Nodes<P>,
        spare_bytes: usize,
    ) {
        let Some(greatest) = self.greatest_number else { return };
        // A quarter more, since the numbers seen so far are seldom the greatest.
        let length = greatest.saturating_add(1 + greatest / 4);
        let more = length - self.numbered.len();
        if length / SPARSEST > self.base as usize + nodes.len()
            || more > spare_bytes / size_of::<(C, u32)>()
            || self.numbered.try_reserve_exact(more).is_err()
        {
            return;
        }
        self.numbered.resize(length, (C::ZERO, 0));
        self.greatest_number = None;
        self.hashed.retain(&mut |id| {
            let number = problem.number(&nodes.code(problem, id));
            let entry = number.and_then(|number| self.numbered.get_mut(number));
            entry.map(|entry| *entry = (nodes.g(id), self.base + id.0)).is_none()
        });
    }
}

#[inline(always)]
fn owned<T: Clone>(code: Cow<'_, T>) -> Option<T> {
    match code {
        Cow::Owned(code) => Some(code),
        Cow::Borrowed(_) => None,
    }
}
